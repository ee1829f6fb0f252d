import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb import Filters
from kb.chat import Message, converse
from kb.chat.case import Change
from kb.errors import InputError
from tests.kb.chat.forum import CODEC, LEDGER, SPOOL, THREAD, UNKNOWN
from tests.kb.chat.talking import launched, talk


def test_a_filter_limits_the_conversation_to_a_source(forum):
    (reply,) = talk(forum, LEDGER, filters=Filters(source="runbook"))
    assert reply.fix is None


@pytest.mark.parametrize(
    "messages",
    [[], [("user", " \n")], [("user", SPOOL), ("assistant", "hm")], [("user", "why")] * 201],
)
def test_bad_input_is_refused(forum, messages):
    with pytest.raises(InputError):
        converse(forum, [Message(role=role, content=content) for role, content in messages])


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from([SPOOL, CODEC, UNKNOWN, "no", "why", "on k8s", "worked", "start over"])
        | st.text(min_size=1).filter(str.strip),
        min_size=1,
        max_size=5,
    )
)
def test_any_conversation_gets_replies_that_offer_only_usable_fixes(forum, said):
    for reply in talk(forum, *said):
        assert reply.reply
        if reply.kind == "fix":
            assert reply.answer.verdict != "unknown"
            assert reply.fix.status != "failed"


def test_a_big_log_is_replaced_by_an_excerpt_that_gives_the_same_answer(forum):
    steps = [f"step {n} loss 0.{n}" for n in range(20_000)]
    log = "\n".join([*steps[:900], "CUDA Version: 11.8", *steps[900:], launched(SPOOL)])
    first, reply = talk(forum, log, "that didn't work")
    assert len(first.excerpt) < len(log) / 100
    assert reply.excerpt is None
    assert reply.fix.id == first.answer.fixes[1].id
    assert reply.answer.environment == first.answer.environment
    assert [error.text for error in reply.answer.errors] == [SPOOL]


@pytest.mark.parametrize("replied", [True, False])
def test_a_turn_costs_one_search_however_long_the_conversation(forum, monkeypatch, replied):
    messages = []
    for n in range(99):
        messages.append(Message(role="user", content=f"ValueError: {'ab'[n % 2] * n} is missing"))
        messages += [Message(role="assistant", content=Change.REPLACED.value)] * replied
    searched, encoded = [], []
    monkeypatch.setattr(forum, "on_answer", lambda answer, _: searched.append(answer))
    monkeypatch.setattr(forum, "sentence_vector", encoded.append)
    reply = converse(forum, [*messages, Message(role="user", content=f"now I get: {LEDGER}")])
    assert (len(searched), len(encoded), reply.fix.thread_id) == (1, 1, THREAD.id)
