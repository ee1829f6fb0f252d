import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.kb.wrappings import WRAPPINGS, buried_in, wrap

ERRORS = {
    "sample/1": "Error: ENOSPC: System limit for number of file watchers reached, watch '{path}'",
    "sample/4": 'ERROR:  could not resize shared memory segment "/PostgreSQL.{n}" to {n} bytes: '
    "No space left on device",
    "sample/6": "fatal: detected dubious ownership in repository at '{path}'",
    "sample/13": "nginx: [emerg] bind() to 10.0.{byte}.1:443 failed (13: Permission denied)",
}
names = st.text("bcdfgklmnprstvz", min_size=3, max_size=8)
paths = st.lists(names, min_size=1, max_size=4).map(lambda parts: "/" + "/".join(parts))


def first_thread(kb, text):
    return kb.search(text).results[0].incident.thread_id


@pytest.mark.parametrize("wrapping", WRAPPINGS)
@settings(max_examples=15)
@given(thread=st.sampled_from(sorted(ERRORS)), path=paths, n=st.integers(0, 10**9))
def test_the_same_error_gives_the_same_first_result(forum, wrapping, thread, path, n):
    error = ERRORS[thread].format(path=path, n=n, byte=n % 256)
    assert first_thread(forum, wrap(wrapping, error, n)) == thread


@settings(max_examples=4)
@given(thread=st.sampled_from(sorted(ERRORS)), seed=st.integers())
def test_an_error_anywhere_in_five_megabytes_is_a_match(forum, thread, seed):
    error = ERRORS[thread].format(path="/work/app", n=4096, byte=1)
    answer = forum.search(buried_in(5_000_000)(error, random.Random(seed)))
    assert (answer.verdict, answer.results[0].incident.thread_id) == ("match", thread)


@given(st.text(min_size=1, max_size=200).filter(str.strip))
def test_any_text_gets_an_answer_that_can_be_sent(forum, text):
    answer = forum.search(text)
    assert answer.verdict != "match"
    assert answer.model_dump_json()
