"""What `Answer.fixes` offers, in what order, and how surely."""

import pytest

from ingest import Pipeline
from kb import Entry
from tests.kb.search.test_across_threads import ERROR, WORKED, search, solved, thread

MISSING = "ImportError: {}.so.1: cannot open shared object file: No such file or directory"
AT_START = "probe: error while loading shared libraries: {}.so.1: cannot open shared object file"


def entry(id, error, advice="Renew the lease by hand.", **fields):
    return Entry(id=id, errors=[error], fixes=[{"text": advice, "status": "confirmed"}], **fields)


def test_one_solved_thread_is_a_match_and_its_fix_leads_the_first_result(kb):
    answer = search(kb, ERROR, solved(1, ERROR))
    [fix] = answer.fixes
    assert (answer.verdict, fix.thread_id, fix.post, fix.agreeing) == ("match", "forum/1", 2, [])
    assert answer.results[0].incident.fixes[0].id == fix.id
    assert fix.incident_id == answer.results[0].incident.id


def test_agreement_makes_one_item_and_raises_its_chance(kb):
    alone = search(kb, ERROR, solved(1, ERROR)).fixes[0].chance
    answer = search(kb, ERROR, *(solved(n, ERROR) for n in range(2, 21)))
    [fix] = answer.fixes
    assert (answer.verdict, fix.chance > alone) == ("match", True)
    assert len(fix.agreeing) >= 4
    assert {each.status for each in fix.agreeing} == {"confirmed"}


def test_the_remedy_that_more_threads_give_comes_first(kb):
    threads = [
        solved(n, ERROR, "--no-tls" if n == 1 else "--lease-seconds=90") for n in range(1, 5)
    ]
    fixes = search(kb, ERROR, *threads).fixes
    assert [fix.key_change for fix in fixes] == ["--lease-seconds=90", "--no-tls"]


def test_a_failed_fix_is_not_offered_and_counts_against_its_remedy(kb):
    advice = ("helper", "Start it with `--no-tls`.")
    failures = [thread(n, ERROR, advice, ("asker", "That did not work.")) for n in (3, 4)]
    answer = search(kb, ERROR, solved(1, ERROR, "--no-tls"), solved(2, ERROR), *failures)
    assert [fix.thread_id for fix in answer.fixes] == ["forum/2", "forum/1"]


def test_one_solved_thread_among_two_hundred_unsolved_is_the_answer(kb):
    unsolved = [thread(n, ERROR) for n in range(200)]
    longer = "\n".join(["loading codec snappy", "joining group orders", ERROR])
    answer = search(kb, ERROR, *unsolved, solved(500, longer))
    assert answer.fixes[0].thread_id == "forum/500"


def test_a_teams_entry_leads_the_starter_packs_and_any_number_of_threads(kb):
    Pipeline(kb).add([entry("pack", ERROR, "Restart the arbiter.", source="starter")])
    Pipeline(kb).add([entry("ours", ERROR, source="runbook")])
    answer = search(kb, f"joining group\n{ERROR}", *(solved(n, ERROR) for n in range(80)))
    assert [fix.thread_id for fix in answer.fixes[:2]] == ["runbook/ours", "starter/pack"]
    assert (answer.verdict, answer.results[0].incident.thread_id) == ("match", "runbook/ours")


def test_an_entrys_fixes_keep_their_written_order(kb):
    fixes = [{"text": "Wait for the arbiter."}, {"text": "Replace it.", "status": "confirmed"}]
    Pipeline(kb).add([Entry(errors=[ERROR], fixes=fixes)])
    assert [fix.text for fix in kb.search(ERROR).fixes] == [fix["text"] for fix in fixes]


def test_a_variable_part_takes_any_words_and_a_literal_message_beats_it(kb):
    line = "QuotaError: tenant {} has used up its scratch allowance"
    Pipeline(kb).add(
        [entry("any", line.format("{{name}}")), entry("one", line.format("vision"), "Ask.")]
    )
    for name, wanted in (("speech team", "local/any"), ("vision", "local/one")):
        answer = kb.search(line.format(name))
        assert (answer.verdict, answer.fixes[0].thread_id) == ("match", wanted)


def test_the_thread_with_the_very_library_beats_look_alikes(kb):
    others = [solved(n, MISSING.format("libquince"), "--quince") for n in range(5)]
    answer = search(
        kb, MISSING.format("libmedlar"), *others, solved(9, MISSING.format("libmedlar"))
    )
    assert answer.fixes[0].thread_id == "forum/9"


@pytest.mark.parametrize(
    ("known", "pasted"),
    [
        (MISSING.format("libquince"), MISSING.format("libmedlar")),
        (AT_START.format("libquince"), AT_START.format("libmedlar")),
        ("Faulting module name: quince.dll", "Faulting module name: medlar.dll"),
        (
            "UploadError: registry answered with status 413",
            "UploadError: registry answered with status 500",
        ),
    ],
)
def test_an_entry_for_another_name_or_code_is_not_offered(kb, known, pasted):
    Pipeline(kb).add([entry("other", known)])
    answer = kb.search(pasted)
    assert (answer.verdict == "match", answer.fixes) == (False, [])


@pytest.mark.parametrize(
    ("known", "pasted"),
    [
        (MISSING.format("libquince"), AT_START.format("libquince")),
        (
            "LaneError: the arbiter withdrew a lease that was still in use",
            "RuntimeError: the arbiter withdrew a lease that was still in use",
        ),
    ],
)
def test_the_same_failure_under_another_prefix_or_exception_gets_its_fix(kb, known, pasted):
    assert search(kb, pasted, solved(1, known)).fixes[0].thread_id == "forum/1"


def test_a_common_line_that_stands_in_a_record_is_never_unknown(kb):
    line = "ERROR: request failed"
    assert search(kb, line, *(thread(n, line) for n in range(30))).verdict != "unknown"


def test_a_fix_for_an_error_raised_mid_thread_is_found_by_that_error(kb):
    other = "ssl.SSLError: wrong version number in record header"
    replies = (
        ("helper", "Start it with `--lease-seconds=90`."),
        WORKED,
        ("visitor", f"I get a different error:\n```\n{other}\n```"),
        ("helper", "@visitor you need to set `--tls-record-version=3`."),
    )
    assert search(kb, other, thread(1, ERROR, *replies)).fixes[0].post == 5
    assert kb.search(ERROR).fixes[0].post == 2


def test_a_question_gets_fixes_as_related(forum):
    answer = forum.search("Why does my remote shell get stuck when I leave it alone for a while?")
    assert (answer.verdict, answer.fixes[0].thread_id) == ("related", "sample/21")


def test_votes_move_a_fix_at_once(kb):
    first, second = search(kb, ERROR, solved(1, ERROR), solved(2, ERROR, "--no-tls")).fixes
    for voter in "abc":
        kb.vote(first.id, voter, worked=False)
    assert [fix.id for fix in kb.search(ERROR).fixes] == [second.id, first.id]
