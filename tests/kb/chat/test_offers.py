from kb.chat import offers
from kb.records import Answer, Fix, Incident, Result, Symptom


def result(name, confidence, *fixes):
    fixes = [
        Fix(**{"id": f"{name}-{n}", "thread_id": name, "status": "confirmed"} | fix)
        for n, fix in enumerate(fixes)
    ]
    incident = Incident(id=name, thread_id=name, title="", symptom=Symptom(summary=""), fixes=fixes)
    return Result(confidence=confidence, incident=incident)


def offered(*results, verdict="match", **more):
    return [fix.id for _, fix in offers(Answer(verdict=verdict, results=list(results), **more))]


def test_an_unknown_failure_has_no_offers():
    assert offered(result("a", 0.2, {"text": "Reboot."}), verdict="unknown") == []


def test_a_related_result_with_no_line_in_common_is_not_offered():
    weak, errors = result("a", 0.2, {"text": "Reboot."}), [{"line": 1, "text": "OSError: no"}]
    assert offered(weak, verdict="related", errors=errors) == []


def test_failed_fixes_repeated_remedies_and_unlikely_results_are_left_out():
    assert offered(
        result(
            "a", 0.9, {"text": "Set X.", "key_change": "X=1"}, {"text": "No", "status": "failed"}
        ),
        result("b", 0.6, {"text": "Export X.", "key_change": "X=1"}, {"text": "Upgrade."}),
        result("c", 0.01, {"text": "Reinstall."}),
    ) == ["a-0", "b-1"]


def test_a_fix_for_the_platform_in_the_paste_leads_only_if_it_is_as_proven():
    docker, kubernetes = {"text": "Pass it to docker."}, {"text": "On Kubernetes, mount it."}
    there = {"environment": {"platform": ["Kubernetes"]}}
    assert offered(result("a", 0.9, docker, kubernetes), **there) == ["a-1", "a-0"]
    unproven = kubernetes | {"status": "suggested"}
    assert offered(result("a", 0.9, docker, unproven), **there) == ["a-0", "a-1"]
