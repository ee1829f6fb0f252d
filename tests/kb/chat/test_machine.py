import pytest

from tests.kb.chat.forum import CODEC, SPOOL
from tests.kb.chat.talking import talk


@pytest.mark.parametrize(
    "fact",
    [
        "I'm on Kubernetes with two A100s",
        "k8s, not Docker",
        "That didn't work, we run in Kubernetes",
    ],
)
def test_what_is_said_of_the_machine_goes_into_the_search(forum, fact):
    _, reply = talk(forum, SPOOL, fact)
    told = forum.look_up(SPOOL, machine=reply.answer.environment).fixes
    assert reply.answer.fixes == told
    assert "Kubernetes" in reply.preface
    assert reply.fix.text.startswith("On Kubernetes")
    assert reply.answer.environment["platform"] == ["Kubernetes"]
    assert [error.text for error in reply.answer.errors] == [SPOOL]


def test_search_weighs_a_machine_that_the_text_does_not_show(forum):
    def chance_of_the_dll(system):
        fixes = forum.look_up(CODEC, machine={"os": [system]}).fixes
        return next(each.chance for each in fixes if "wren.dll" in each.text)

    assert chance_of_the_dll("Windows 11") > chance_of_the_dll("Ubuntu 22.04")


def test_a_fact_that_changes_nothing_keeps_the_fix_and_never_revives_a_failed_one(forum):
    first, same, second, still = talk(forum, SPOOL, "CUDA 12.4", "no luck", "I have an H100")
    assert (same.fix.id, still.fix.id) == (first.fix.id, second.fix.id)
    assert "still this one" in same.reply
    assert still.answer.environment == {"cuda": ["12.4"], "gpu": ["H100"]}


@pytest.mark.parametrize(
    ("answer", "fix"),
    [
        ("Windows", "Copy wren.dll"),
        ("I'm on Ubuntu 22.04", "Install the"),
        ("linux", "Install the"),
    ],
)
def test_close_candidates_that_differ_by_one_fact_are_told_apart_by_asking(forum, answer, fix):
    first, reply = talk(forum, CODEC, answer)
    assert sorted(first.question.choices) == ["Ubuntu 22.04", "Windows 11"]
    assert "What is your operating system" in first.reply
    assert reply.fix.text.startswith(fix)
    assert reply.question is None


def test_a_question_can_be_answered_by_position(forum):
    first, reply = talk(forum, CODEC, "the second one")
    assert reply.answer.environment["os"] == first.question.choices[1:]
    assert reply.fix.id != first.fix.id


def test_a_fact_that_was_given_is_not_asked_for(forum):
    (reply,) = talk(forum, f"I am on Windows 11 and see this:\n{CODEC}")
    assert reply.question is None
    assert reply.fix == reply.answer.fixes[0]
