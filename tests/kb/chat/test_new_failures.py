import pytest

from tests.kb.chat.forum import CODEC, LEDGER, ORPHAN, SPOOL, SPOOL_LOG, THREAD, UNKNOWN
from tests.kb.chat.talking import launched, talk


@pytest.mark.parametrize("vague", ["My nightly job died and I do not know why", "exit status 1"])
def test_a_further_log_refines_a_vague_start(forum, vague):
    first, reply = talk(forum, vague, f"here is the log:\n{SPOOL_LOG}")
    assert not first.sure
    assert reply.fix.title == "Quill cannot grow its spool"
    assert reply.error_lines == [32]


@pytest.mark.parametrize(
    "message",
    [
        LEDGER,
        f"That worked, but now I get:\n{LEDGER}",
        f"different problem: {LEDGER}",
        f"no. {LEDGER}",
    ],
)
def test_a_different_error_starts_a_new_search(forum, message):
    _, reply, last = talk(forum, SPOOL, message, "didn't work")
    assert "new search" in reply.reply
    assert reply.fix.thread_id == THREAD.id
    assert "Quill" not in last.reply


@pytest.mark.parametrize("old", [SPOOL, CODEC])
@pytest.mark.parametrize(("new", "kind"), [(UNKNOWN, "unknown"), (ORPHAN, "unsolved")])
def test_a_different_error_is_not_answered_with_the_old_fixes(forum, old, new, kind):
    _, reply = talk(forum, old, new)
    assert (reply.kind, reply.fix) == (kind, None)


@pytest.mark.parametrize("news", ["now I get a different error", "different error", "New error"])
def test_a_new_error_that_is_only_announced_is_asked_for(forum, news):
    _, reply = talk(forum, SPOOL, news)
    assert "Paste the new error" in reply.reply


@pytest.mark.parametrize(
    "message",
    [
        "it says No module named quince",
        "how do I fix list index out of range?",
        "why do I get connection refused?",
        "worked! but now I'm out of GPU memory",
        "that fixed it, but now the loss is NaN",
        "still failing, now with permission denied",
        "No CUDA GPUs are available",
        "Expected all rows to have one width, but found two",
        "npm ERR! code ERESOLVE",
    ],
)
def test_a_different_error_in_plain_words_starts_a_new_search(forum, message):
    _, reply = talk(forum, SPOOL, message)
    assert "new search" in reply.reply
    assert SPOOL not in [error.text for error in reply.answer.errors]


@pytest.mark.parametrize(
    "message",
    [
        "could this be an out of memory problem?",
        "the disk is not out of space",
        "I can't run that, permission denied",
        "sudo is not available here",
        "my admin rejected that change",
        "it worked and now it does not crash",
        "it worked but now it fails again",
    ],
)
def test_a_guess_or_an_obstacle_is_no_new_failure(forum, message):
    _, reply = talk(forum, SPOOL, message)
    assert reply.answer.results[0].incident.title == "Quill cannot grow its spool"
    assert "new search" not in reply.reply


@pytest.mark.parametrize("before", ["now I get a different error", "it worked", "new error"])
@pytest.mark.parametrize("vague", ["Segmentation fault (core dumped)", "the uploader hangs"])
def test_what_follows_an_announcement_or_a_success_is_a_new_failure(forum, before, vague):
    *_, reply = talk(forum, SPOOL, before, vague)
    assert "new search" in reply.reply
    assert not reply.sure


def test_a_paste_that_was_taken_for_more_of_the_same_can_be_set_apart(forum):
    crash = "Segmentation fault (core dumped)"
    _, added, _, reply = talk(forum, SPOOL, crash, "new error", crash)
    assert 'say "new error"' in added.reply
    assert "new search" in reply.reply
    assert [error.text for error in reply.answer.errors] == [crash]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SPOOL, LEDGER),
        ("ImportError: No module named 'wren'", "ImportError: No module named 'wrens'"),
    ],
)
def test_a_second_log_from_the_same_launcher_with_another_error_starts_anew(forum, old, new):
    _, reply = talk(forum, launched(old), launched(new))
    assert "new search" in reply.reply
    assert [error.text for error in reply.answer.errors] == [new]
