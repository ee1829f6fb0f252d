import os
import subprocess
import sys

import pytest

from kb import Entry, KnowledgeBase
from kb.chat.intents import intent_of
from tests.kb.chat.forum import SPOOL
from tests.kb.chat.talking import talk
from tests.service.answers import answer_of, fix


@pytest.mark.parametrize(
    "no",
    [
        "That didn't work",
        "nope",
        "still the same error",
        "any other ideas?",
        f"Still: {SPOOL}",
        SPOOL,
    ],
)
def test_turning_fixes_down_walks_the_answers_list_then_runs_out(forum, no):
    fixes = forum.search(SPOOL).fixes
    *offered, last, again = talk(forum, SPOOL, *[no] * (len(fixes) + 1))
    assert len(fixes) >= 3
    assert [reply.fix for reply in offered] == fixes
    assert (last.kind, last.fix, again.kind) == ("exhausted", None, "exhausted")
    assert "run out" in last.reply
    assert SPOOL in last.draft
    assert "Keep the spool on disk." in last.draft


@pytest.mark.parametrize("why", ["Why?", "how do you know", "are you sure about that?"])
def test_why_gives_the_evidence_and_uses_up_no_fix(forum, why):
    first, reply, following = talk(forum, SPOOL, why, "didn't work")
    assert reply.fix == first.fix
    assert f"theirs: {SPOOL}" in reply.reply
    assert "lives in shared memory" in reply.reply
    assert following.fix == following.answer.fixes[1]


@pytest.mark.parametrize("ask", ["what else did they try?", "What didn't work for them?"])
def test_what_else_they_tried_lists_the_failed_attempts_and_uses_up_no_fix(forum, ask):
    _, reply, following = talk(forum, SPOOL, ask, "didn't work")
    assert "did not help:\n- Delete old checkpoints" in reply.reply
    assert following.fix == following.answer.fixes[1]


@pytest.mark.parametrize("thanks", ["it worked", "That fixed it, thanks!", "no more errors"])
def test_it_worked_is_about_the_last_fix_and_stores_nothing(forum, thanks):
    _, second, reply = talk(forum, SPOOL, "no", thanks)
    assert reply.reply.startswith("Glad")
    assert reply.fix == second.fix
    assert forum.statistics().votes == 0


@pytest.mark.parametrize("odd", ["what's the weather in Paris?", "purple monkey dishwasher", "???"])
def test_a_message_that_cannot_be_placed_gets_an_honest_reply_and_loses_nothing(forum, odd):
    _, reply, following = talk(forum, SPOOL, odd, "didn't work")
    assert reply.fix is None
    assert "don't understand" in reply.reply or "could not tell" in reply.reply
    assert following.fix == following.answer.fixes[1]


@pytest.mark.parametrize("opening", ["that didn't work", "why?", "hello", "it worked"])
def test_a_follow_up_with_nothing_before_it_asks_for_the_error(forum, opening):
    reply, following = talk(forum, opening, SPOOL)
    assert (reply.fix, reply.answer.results) == (None, [])
    assert "Paste the error" in reply.reply
    assert following.fix == forum.search(SPOOL).fixes[0]


@pytest.mark.parametrize(
    "no",
    [
        "I thought it worked but it didn't",
        "that only worked for a minute, then it crashed",
        "I wish it worked",
        "sorry, same",
        "Applied it successfully but training crashes",
        "It helped a bit but it crashes later",
        "It works on my colleague's machine but not on mine",
        "the error shows up even after this change",
        "The docker command works but training fails",
        "I tried to start over with a clean container, same error",
        "I get the error even with --shm-size=16g",
        "Tried the shm-size flag, job died after 2 minutes",
        "Hmm, 16g was not enough",
        "neither the first nor the second one worked",
    ],
)
def test_a_failure_however_it_is_told_gets_the_next_fix(forum, no):
    first, reply = talk(forum, SPOOL, no)
    assert reply.fix == next(each for each in reply.answer.fixes if each.id != first.fix.id)
    assert reply.answer.errors == first.answer.errors


@pytest.mark.parametrize(("which", "turn"), [("first", 0), ("second", 1), ("previous", 1)])
def test_success_is_credited_to_the_fix_that_is_named(forum, which, turn):
    replies = talk(forum, SPOOL, "no", "no", f"the {which} one worked after all")
    assert replies[-1].reply.startswith("Glad")
    assert replies[-1].fix == replies[turn].fix


def test_a_follow_up_in_doubt_is_asked_about_and_a_plain_yes_or_no_settles_it(forum, monkeypatch):
    doubts = "the blue lamp is on"
    monkeypatch.setattr(
        "kb.chat.turn.intent_of", lambda text, v: None if text == doubts else intent_of(text, v)
    )
    first, asked, no = talk(forum, SPOOL, doubts, "no")
    assert asked.reply.startswith("Did the fix help?")
    assert no.fix == first.answer.fixes[1]
    assert talk(forum, SPOOL, doubts, "yes")[-1].reply.startswith("Glad")


def test_without_a_sure_fix_three_are_listed_and_can_be_turned_down_together(forum, monkeypatch):
    fixes = [fix(n, key_change=f"KILN_{n}=1") for n in range(3, 8)]
    answer = answer_of("related", *fixes)
    monkeypatch.setattr(forum, "look_up", lambda *_, **__: answer)
    monkeypatch.setattr(forum, "incident", lambda _: answer.results[0].incident)
    first, one = talk(forum, SPOOL, "that didn't work")
    assert [each.text in first.reply for each in fixes] == [True] * 3 + [False] * 2
    assert (first.fix, first.sure, one.fix) == (fixes[0], False, fixes[1])
    assert talk(forum, SPOOL, "none of those worked")[1].fix == fixes[3]
    assert talk(forum, SPOOL, "the third one worked")[1].fix == fixes[2]


def test_follow_ups_are_understood_without_a_model(forum):
    with KnowledgeBase(forum.folder, model="none") as kb:
        first, second, last = talk(kb, SPOOL, "It helped a bit but it crashes later", "it worked")
    assert second.fix == first.answer.fixes[1]
    assert last.reply.startswith("Glad")


def test_the_patterns_of_a_users_table_go_before_the_classifier(tmp_path):
    (tmp_path / "chat.toml").write_text(
        "another = ['neuer fehler']\n[[intents]]\nname = 'failed'\npatterns = ['danke nein']"
    )
    code = (
        "from kb.chat.intents import intent_of as of\n"
        "print(of('Danke nein', None), of('neuer Fehler', None), of('it worked', None))"
    )
    variables = os.environ | {"KNOWNFIX_RULES": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", code], env=variables, text=True)
    assert printed.split() == ["failed", "another", "worked"]


def test_fixes_are_turned_down_and_credited_whatever_their_ids(kb):
    texts = {"shm-size": "Add memory.", "v1.2": "Upgrade Quill.", "n" * 60: "Ring the vendor."}
    fixes = [{"id": id, "text": text} for id, text in texts.items()]
    kb.add_entry(Entry(errors=[SPOOL], fixes=fixes))
    replies = talk(kb, SPOOL, "that didn't work", "that didn't work", "it worked")
    assert [reply.fix.text for reply in replies] == [*texts.values(), "Ring the vendor."]
