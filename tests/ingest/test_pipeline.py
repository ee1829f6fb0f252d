import os
import subprocess
import sys
import time

import psutil
import pytest

from eval.soak.commands import write_threads
from eval.soak.forum import forum_of
from ingest import Pipeline, workers
from ingest.copies import PartialThread
from kb import Entry, KnowledgeBase, KnownfixError, Post, Thread
from kb.records import SourceState
from kb.store import schema
from tests.kb.samples import add, export, finds, thread, threads


@pytest.fixture
def kb(tmp_path):
    with KnowledgeBase(tmp_path / "data", model="none") as opened:
        yield opened


@pytest.fixture
def small_jobs(monkeypatch):
    """So that a few threads are enough to start the workers."""
    monkeypatch.setattr("ingest.batches._THREADS_PER_JOB", 3)


def test_a_bad_line_is_reported_and_the_rest_stored(kb, tmp_path):
    source = write_threads(tmp_path / "threads.jsonl", threads(2))
    source.write_text(source.read_text() + '{"id": "no posts"}\n')
    summary = Pipeline(kb).ingest(source)
    assert (str(summary), summary.failed) == ("2 added, 0 updated, 0 unchanged, 1 skipped", True)
    assert finds(kb, 1)


def test_workers_give_what_one_process_gives(kb, tmp_path, request):
    Pipeline(kb).add(threads(40))
    request.getfixturevalue("small_jobs")
    with KnowledgeBase(tmp_path / "other", model="none") as other:
        assert Pipeline(other).add(threads(40)).added == 40
        assert export(other) == export(kb)


@pytest.mark.parametrize("apart", [0, 4, 40])
def test_of_two_copies_the_later_wins_even_if_it_is_the_stored_one(kb, small_jobs, apart):
    add(kb, 1)
    Pipeline(kb).add([thread(1, error=2), *threads(apart, 100), thread(1)])
    assert kb.thread(thread(1).id) == thread(1)


@pytest.mark.parametrize("apart", [0, 4, 40])
def test_a_partial_copy_takes_nothing_from_a_fuller_one(kb, small_jobs, apart):
    whole = thread(1)
    first_chunk = PartialThread.of(whole.model_copy(update={"posts": whole.posts[:1]}))
    Pipeline(kb).add([whole, *threads(apart, 100), first_chunk])
    assert kb.thread(whole.id) == whole
    assert Pipeline(kb).add([first_chunk]).unchanged == 1


def test_a_whole_copy_may_drop_a_post(kb):
    add(kb, 1)
    Pipeline(kb).add([thread(1).model_copy(update={"posts": thread(1).posts[:1]})])
    assert len(kb.thread(thread(1).id).posts) == 1


def test_a_cursor_is_never_stored_ahead_of_its_threads(kb, small_jobs):
    def failing():
        yield from threads(30)
        raise ConnectionError

    state = SourceState(name="forum.example", url="https://forum.example", kind="discourse")
    with pytest.raises(ConnectionError):
        Pipeline(kb).add(failing(), source_state=state)
    assert kb.source_state(state.name) is None
    Pipeline(kb).add(threads(30), source_state=state)
    assert (kb.source_state(state.name), kb.statistics().threads) == (state, 30)


def test_input_is_stored_as_it_streams(kb, small_jobs):
    stored_at_the_end = []

    def stream():
        yield from threads(150)
        stored_at_the_end.append(kb.statistics().threads)

    Pipeline(kb).add(stream())
    assert stored_at_the_end[0] > 0


def test_a_thread_that_cannot_be_stored_costs_no_other(kb, monkeypatch):
    def extract(given, model, real=workers.extract):
        return 1 / 0 if any(each.id == thread(2).id for each in given) else real(given, model)

    monkeypatch.setattr(workers, "extract", extract)
    broken_text = Thread(id="odd/1", posts=[Post.model_construct(body="\ud800")])
    summary = Pipeline(kb).add([broken_text, *threads(3)])
    assert summary.added == 2
    assert [problem.where for problem in summary.problems] == [
        "thread odd/1",
        f"thread {thread(2).id}",
    ]


def test_a_worker_that_dies_is_reported(kb, small_jobs):
    def running():
        return [
            child for child in psutil.Process().children() if "LokyProcess" in str(child.cmdline())
        ]

    def stream():
        yield from threads(15)
        for worker in running():
            worker.kill()
        yield from threads(15, 15)

    with pytest.raises(KnownfixError, match="worker died"):
        Pipeline(kb).add(stream())
    assert running() == []


def test_a_worker_whose_caches_fill_is_not_taken_for_a_leak(monkeypatch):
    def work(job):
        if job:
            sys.__dict__.setdefault("cached", b"x" * 400_000_000)
        time.sleep(0.6)  # loky looks once a second.
        return os.getpid()

    monkeypatch.setattr(workers, "_work", work)
    monkeypatch.setattr(workers, "_MOST_WORKERS", 1)
    assert len(set(workers.run_jobs([[], *[["fills"]] * 3]))) == 1


def test_a_secret_is_not_stored_and_its_thread_counts_as_unchanged(kb):
    leaky = Thread(id="a/1", posts=[Post(body="Cloning https://me:s3cr3t-pw@git.example fails")])
    assert [Pipeline(kb).add([leaky]).unchanged for _ in range(2)] == [0, 1]
    assert "s3cr3t" not in str(export(kb))


def test_rebuild_extracts_again(kb):
    add(kb, 1)
    before = export(kb)
    stale = before[0][0].model_copy(update={"fixes": []}).model_dump_json()
    with kb._database.writing() as connection:
        connection.execute(schema.incidents.update().values(record=stale))
    assert Pipeline(kb).rebuild().updated == 1
    assert export(kb) == before


def test_rebuild_does_not_undo_an_ingest_that_overtakes_it(kb, monkeypatch):
    add(kb, 1, 2)
    read_before = list(kb.originals())
    Pipeline(kb).add([thread(1, error=9)])
    kb.remove_threads([thread(2).id])
    with monkeypatch.context() as patch:
        patch.setattr(kb, "originals", lambda: read_before)
        Pipeline(kb).rebuild()
    assert list(kb.threads()) == [thread(1, error=9)]


def test_one_new_thread_does_not_wait_for_the_vectors_of_others(tmp_path):
    with KnowledgeBase(tmp_path) as kb:
        Pipeline(kb).add(threads(5), embed=False)
        add(kb, 5)
        assert (kb.statistics().vectors, kb.embed()) == (1, 5)


def test_sync_fetches_a_forum_and_remembers_it(kb, monkeypatch):
    monkeypatch.setenv("KNOWNFIX_SYNC_RATE", "100000")
    with forum_of(threads(3)) as forum:
        assert Pipeline(kb).sync(forum, limit=2).added == 2
        assert Pipeline(kb).sync().added == 1


def test_a_curated_incident_does_not_replace_a_thread(kb):
    add(kb, 1)
    source, _, number = thread(1).id.rpartition("/")
    summary = Pipeline(kb).add([Entry(id=number, source=source, title="Row one")])
    assert "a thread has that id" in summary.problems[0].reason
    assert kb.thread(thread(1).id) == thread(1)


def test_an_address_given_to_ingest_is_pointed_to_sync(kb):
    [problem] = Pipeline(kb).ingest("https://forum.example/t/1").problems
    assert str(problem).startswith("https://forum.example/t/1: an address")


def test_the_workers_analyse_for_the_index(kb, small_jobs, monkeypatch):
    monkeypatch.setattr("kb.index.following.analyse", None)
    Pipeline(kb).add(threads(20))
    assert finds(kb, 0) and finds(kb, 19)


def test_indexing_in_the_background_misses_nothing(kb, small_jobs, monkeypatch):
    monkeypatch.setattr("ingest.writer._INDEX_EVERY", 4)
    Pipeline(kb).add(threads(40))
    assert (kb.index_lag(), kb.corpus().words.size) == (0, 40)


def test_a_rebuild_indexes_the_corrected_record_and_not_the_workers(kb, monkeypatch):
    monkeypatch.setattr(workers, "_JOBS_WITHOUT_WORKERS", 0)
    add(kb, 1)
    [incident] = kb.incidents()
    kb.correct(incident.fixes[0].id, status="failed")
    Pipeline(kb).rebuild()
    assert kb.corpus().words.documents([incident.id])[incident.id].fixes[0].status == "failed"


def test_a_worker_loads_neither_the_store_nor_the_index():
    code = "import sys, ingest.workers; sys.exit(bool({'sqlalchemy', 'tantivy'} & {*sys.modules}))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
