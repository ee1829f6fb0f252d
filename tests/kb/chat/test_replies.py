import pytest

from ingest import Pipeline
from kb import Thread
from tests.kb.chat.forum import LEDGER, ORPHAN, SPOOL, SPOOL_LOG, THREAD, UNKNOWN
from tests.kb.chat.talking import BASE, launched, talk
from tests.service.answers import FULL, answer_of


def test_the_first_reply_says_what_failed_the_fix_how_sure_and_who_confirmed(forum):
    (reply,) = talk(forum, LEDGER)
    incident = reply.answer.results[0].incident
    assert (reply.kind, reply.sure, reply.fix.status) == ("fix", True, "confirmed")
    for part in (
        f"What failed: {LEDGER}",
        "ledgerctl repair --rebuild-manifest",
        "% likely to help",
        'Confirmed by ana: "That fixed it',
        "Source: https://forum.example/t/",
        f"{BASE}/incidents/{incident.id}#{reply.fix.id}",
    ):
        assert part in reply.reply


def test_a_curated_fix_is_a_summary_of_its_link_and_error_lines_are_numbered(forum):
    (reply,) = talk(forum, SPOOL_LOG)
    assert "Summary of: https://wiki.example/spool" in reply.reply
    assert reply.error_lines == [31]


def test_an_unknown_failure_gets_no_fix_but_what_would_help(forum):
    (reply,) = talk(forum, UNKNOWN)
    assert (reply.kind, reply.fix) == ("unknown", None)
    assert "I don't know this failure" in reply.reply
    assert "What would help" in reply.reply


def test_a_known_failure_without_a_fix_says_so(forum):
    (reply,) = talk(forum, ORPHAN)
    assert (reply.kind, reply.fix) == ("unsolved", None)
    assert "did not help:\n- Reboot." in reply.reply


@pytest.mark.parametrize("ask", ["that didn't help", "draft a post", "I give up"])
def test_the_draft_has_the_errors_and_environment_but_no_secrets(forum, ask):
    secret = "hf_" + "aB3dE5gH7j" * 3 + "kLmN"
    first, _, reply = talk(forum, f"{UNKNOWN} token={secret}", "I'm on Ubuntu 24.04", ask)
    assert "marmalade reticulation" in reply.draft
    assert "Ubuntu 24.04" in reply.draft
    assert reply.draft in reply.reply
    assert secret not in first.reply + reply.reply
    assert "mira" not in reply.draft


def test_the_draft_of_a_failure_without_a_log_is_in_the_users_words(forum):
    words = "the kiln firmware update does not work on my bench"
    _, reply = talk(forum, words, "draft a post")
    assert reply.draft.startswith(f"Title: {words}")


def test_every_reply_that_quotes_a_licensed_thread_credits_it(kb):
    posts = [
        post.model_dump() | {"author_url": f"https://forum.example/users/{post.author}"}
        for post in THREAD.posts
    ]
    licensed = THREAD.model_dump() | {"licence": "CC BY-SA 4.0", "posts": posts}
    Pipeline(kb).add([Thread.model_validate(licensed)])
    for reply in talk(kb, LEDGER, "why?", "what else did they try?"):
        assert "CC BY-SA 4.0" in reply.reply
        assert "https://forum.example/users/" in reply.reply


@pytest.mark.parametrize(("number", "place"), [(2, "post 2"), (2233445566, "a post by ben")])
def test_a_fix_without_a_link_is_placed_by_position_or_else_by_author(kb, number, place):
    question, answer, _ = THREAD.posts
    posts = [question, answer.model_copy(update={"number": number})]
    Pipeline(kb).add([Thread(id="tracker/7", posts=posts)])
    assert f"Source: tracker/7, {place}" in talk(kb, LEDGER)[0].reply


def test_the_draft_names_a_tried_command_and_not_its_posts_words(forum):
    _, reply = talk(forum, LEDGER, "didn't work")
    assert "did not solve it:\n- `" in reply.draft
    assert "--rebuild-manifest`" in reply.draft


def test_the_draft_keeps_the_cause_under_its_top_frames(forum):
    _, reply = talk(forum, launched(UNKNOWN), "draft a post")
    assert 'train.py", line 9, in main\nFile "/opt/quill/spool.py", line 41, in grow\nZebra' in (
        reply.draft
    )


def test_a_fix_is_worded_with_its_caution_steps_and_support(forum, monkeypatch):
    monkeypatch.setattr(forum, "look_up", lambda *_, **__: answer_of("match", FULL))
    (reply,) = talk(forum, SPOOL)
    parts = [FULL.caution, *(step.text for step in FULL.steps), "Replace IMAGE", FULL.support]
    places = [reply.reply.index(part) for part in parts]
    assert places == sorted(places)
