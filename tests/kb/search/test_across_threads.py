from ingest import Pipeline
from kb import Thread

ERROR = "BrokerError: partition lease heartbeat rejected by quorum arbiter during rebalance"
STARTUP = "\n".join(f"loading codec {name}" for name in ("snappy", "brotli", "zstandard", "lzma"))
WORKED = ("asker", "That fixed it, thanks.")


def thread(number, log, *replies, title="Broker trouble"):
    posts = [("asker", f"It stops with this:\n```\n{log}\n```"), *replies]
    return Thread(
        id=f"forum/{number}",
        title=title,
        posts=[{"author": author, "body": body} for author, body in posts],
    )


def solved(number, log, flag="--lease-seconds=90"):
    return thread(number, log, ("helper", f"Start it with `{flag}`."), WORKED)


def search(kb, text, *threads):
    Pipeline(kb).add(threads)
    return kb.search(text)


def test_reports_of_one_failure_fold_under_the_solved_one(kb):
    longer = f"{STARTUP}\n{ERROR}"
    answer = search(kb, longer, thread(1, longer), solved(2, ERROR), thread(3, ERROR))
    (result,) = answer.results
    assert (answer.verdict, result.incident.thread_id) == ("match", "forum/2")
    assert {report.thread_id for report in result.also_seen} == {"forum/1", "forum/3"}


def test_the_original_heads_its_duplicates(kb):
    original = thread(2, "rebalance never finishes", title="Arbiter design flaw")
    answer = search(kb, ERROR, thread(1, ERROR, ("helper", "Duplicate of #2")), original)
    result = answer.results[0]
    assert result.incident.thread_id == "forum/2"
    assert [report.thread_id for report in result.also_seen] == ["forum/1"]
    assert result.evidence[0].known == ERROR


def test_a_much_linked_thread_does_not_win_a_question_about_another(kb):
    hub = thread(1, STARTUP, title="Broker roadmap and known problems")
    pointers = [thread(n, STARTUP, ("helper", "See also #1")) for n in range(3, 30)]
    wanted = thread(2, STARTUP, title="Broker forgets its offsets on restart")
    answer = search(kb, "Why does my broker lose its position?", hub, wanted, *pointers)
    assert answer.results[0].incident.thread_id == "forum/2"


def test_an_unsolved_thread_borrows_the_fix_that_it_is_pointed_to(kb):
    pointer = thread(1, ERROR)
    pointer = Thread(**pointer.model_dump() | {"links": [{"target": "forum/2", "kind": "answer"}]})
    answer = search(kb, ERROR, pointer, solved(2, "error: consumer group evicted"))
    incident = answer.results[0].incident
    assert (incident.thread_id, incident.fixes[0].thread_id) == ("forum/1", "forum/2")
    assert kb.incident(incident.id).fixes == []


def test_a_hidden_incident_lends_nothing(kb):
    Pipeline(kb).add([thread(1, ERROR), solved(2, ERROR)])
    kb.correct(kb.incidents_of("forum/2")[0].id, hidden=True)
    (result,) = kb.search(ERROR).results
    assert (result.incident.fixes, result.also_seen) == ([], [])


def test_a_generic_error_links_nothing(kb):
    crash = "Segmentation fault (core dumped)"
    answer = search(kb, crash, thread(1, crash), solved(2, crash))
    unsolved = next(r for r in answer.results if r.incident.thread_id == "forum/1")
    assert (unsolved.incident.fixes, unsolved.also_seen) == ([], [])


def test_solved_threads_stay_apart_unless_their_fixes_agree(kb):
    threads = (
        solved(1, ERROR),
        solved(2, ERROR, "--lease-seconds=120"),
        solved(3, ERROR, "--no-tls"),
    )
    results = search(kb, ERROR, *threads).results
    assert sorted(len(result.also_seen) for result in results) == [0, 1]


def test_threads_that_call_each_other_duplicates_give_one_result(kb):
    pair = (thread(a, ERROR, ("helper", f"Duplicate of #{b}")) for a, b in ((1, 2), (2, 1)))
    (result,) = search(kb, ERROR, *pair).results
    assert len(result.also_seen) == 1
