"""What the store promises, on both databases."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from ingest import Pipeline
from kb import Entry, Filters, Incident, KnowledgeBase, Post, Thread
from kb.errors import InputError, NotFoundError, StoreError
from kb.records import SourceState
from kb.settings import DEFAULT_MODEL
from kb.store import changelog, reads, schema, writes
from kb.store.checks import store_faults
from kb.store.rows import Prepared
from tests.kb.samples import add, error_of, export, finds, first_fix, thread, threads

CURSOR = SourceState(
    name="forum.example", url="https://forum.example", kind="discourse", cursor={"page": 3}
)


def prepared(name):
    return Prepared.of_entry(Entry(id=name, title=f"The {name} job stops"))


def test_threads_come_back_as_they_went_in(kb):
    assert add(kb, 1, 2).added == 2
    assert list(kb.threads()) == [thread(1), thread(2)]
    assert kb.thread("forum.example/3") is None
    assert store_faults(kb._database) == []


def test_ingesting_again_changes_nothing(open_kb):
    kb = open_kb(DEFAULT_MODEL)
    add(kb, 1, 2)
    before = export(kb), kb._database.head()
    assert str(add(kb, 1, 2)) == "0 added, 0 updated, 2 unchanged, 0 skipped"
    assert (export(kb), kb._database.head()) == before


def test_a_changed_thread_replaces_its_incidents(kb):
    add(kb, 1, 2)
    assert Pipeline(kb).add([thread(1, error=9)]).updated == 1
    [incident] = kb.incidents_of(thread(1).id)
    assert incident.symptom.errors == [error_of(9)]
    assert finds(kb, 1, error=9)
    assert kb._words.view(kb._database.head()).size == 2


def test_a_removed_thread_leaves_nothing_behind(open_kb):
    kb = open_kb(DEFAULT_MODEL)
    add(kb, 1, 2)
    assert kb.remove_threads([thread(1).id, "forum.example/none"]) == 1
    held = kb.statistics()
    assert (held.threads, held.incidents, held.vectors) == (1, 1, 1)
    assert kb._vectors.follow(kb._database.head()) == 1
    assert not finds(kb, 1)
    assert store_faults(kb._database) == []


def test_votes_and_corrections_survive_ingest_and_rebuild(kb):
    add(kb, 1, 2)
    fix, hidden = first_fix(kb, 1), kb.incidents_of(thread(2).id)[0]
    kb.correct(fix.id, text="Restart it twice.")
    kb.vote(fix.id, "a", worked=True)
    kb.vote(fix.id, "b", worked=False)
    kb.correct(hidden.id, hidden=True)
    pipeline = Pipeline(kb)
    changed = [thread(n).model_copy(update={"state": "closed"}) for n in (1, 2)]
    for redo in (lambda: pipeline.add(changed), pipeline.rebuild):
        assert redo().updated == 2
        now = kb.fix(fix.id)
        assert (now.worked, now.did_not_work, now.text) == (1, 1, "Restart it twice.")
        assert kb.incident(hidden.id).hidden
        assert not finds(kb, 2)


def test_a_voter_counts_once_and_is_not_named(kb):
    add(kb, 1)
    fix = first_fix(kb, 1)
    kb.vote(fix.id, "name:someone", worked=True)
    now = kb.vote(fix.id, "name:someone", worked=False)
    assert (now.worked, now.did_not_work) == (0, 1)
    with kb._database.reading() as connection:
        assert "someone" not in str(connection.execute(schema.votes.select()).all())


def test_a_correction_whose_target_is_gone_is_listed_and_applies_on_its_return(kb):
    add(kb, 1)
    fix = first_fix(kb, 1)
    kb.correct(fix.id, text="Restart it twice.")
    kb.remove_threads([thread(1).id])
    assert [(c.target, c.orphaned) for c in kb.corrections()] == [(fix.id, True)]
    add(kb, 1)
    assert [c.orphaned for c in kb.corrections()] == [False]
    assert kb.fix(fix.id).text == "Restart it twice."


def test_corrections_merge_and_can_be_withdrawn(kb):
    add(kb, 1)
    fix = first_fix(kb, 1)
    kb.correct(fix.id, text="Restart it twice.")
    assert kb.correct(fix.id, status="failed").fixes[0].text == "Restart it twice."
    assert kb.browse(Filters(status="unsolved")).total == 1
    kb.withdraw_correction(fix.id)
    assert kb.fix(fix.id) == fix
    with pytest.raises(NotFoundError):
        kb.withdraw_correction(fix.id)
    with pytest.raises(InputError):
        kb.correct(fix.id, status="splendid")


def test_a_source_is_removed_with_its_cursor(kb):
    Pipeline(kb).add([thread(1), thread(2, source="other")], source_state=CURSOR)
    assert kb.source_state("https://forum.example/") == CURSOR
    assert kb.remove_source("forum.example") == 1
    assert [source.name for source in kb.sources()] == ["other"]


def test_a_failed_write_stores_nothing(kb):
    twice = prepared("first")
    twice.incidents.append(twice.incidents[0])
    with pytest.raises(StoreError):
        kb.put([prepared("second"), twice], CURSOR)
    assert kb.statistics().threads == 0
    assert kb.source_state(CURSOR.name) is None


def test_nul_in_text_is_kept(open_kb):
    kb = open_kb(DEFAULT_MODEL)
    body = (
        f"It fails\x00:\n\n```\n{error_of(1)} \x00 CUDA 12.1\n```\nSee [it](https://a.example/\x00)"
    )
    odd = Thread(
        id="odd/1", title="A \x00 in the job title", links=["x\x00y"], posts=[Post(body=body)]
    )
    state = CURSOR.model_copy(update={"cursor": {"mark": "\x00"}})
    assert Pipeline(kb).add([odd, thread(2)], source_state=state).added == 2
    entry = kb.add_entry(Entry(title="One \x00 more", environment={"gpu": ["A\x00"]}))
    fix = first_fix(kb, 2)
    kb.vote(fix.id, "\x00", worked=True)
    kb.correct(fix.id, text="a\x00b")
    assert (kb.thread("odd/1"), kb.source_state(state.name)) == (odd, state)
    assert (entry.title, kb.fix(fix.id).text) == ("One \x00 more", "a\x00b")


@pytest.mark.parametrize("odd", ["\x00", "\ud800", "%", "'; DROP TABLE threads; --"])
def test_odd_names_find_nothing(kb, odd):
    add(kb, 1)
    assert (kb.thread(odd), kb.incidents_of(odd), kb.thread_ids(odd)) == (None, [], [])
    assert kb.remove_threads([odd]) == kb.remove_source(odd) == 0
    assert kb.browse(Filters.model_construct(environment=[odd])).total == 0
    for look_up in (kb.incident, kb.fix, kb.withdraw_correction):
        with pytest.raises(NotFoundError):
            look_up(odd)


def test_the_order_is_that_of_the_ids_bytes(kb):
    names = ["B", "_", "a", "a-b", "ab", "é"]
    kb.put([prepared(name) for name in reversed(names)])
    assert [incident.thread_id for incident in kb.incidents()] == [f"local/{n}" for n in names]
    assert [each.thread_id for each in kb.browse(offset=1, limit=2).items] == ["local/_", "local/a"]


def test_a_later_writer_waits_for_an_earlier_one(kb, open_kb):
    """Else a follower could pass the earlier one's number before it was committed."""
    other = open_kb()
    with ThreadPoolExecutor(1) as pool:
        with kb._database.writing() as connection:
            writes.put_threads(connection, [prepared("slow")])
            later = pool.submit(other.put, [prepared("quick")])
            with pytest.raises(TimeoutError):
                later.result(0.3)
            assert other._database.head().last_change == 0
        later.result()
    with kb._database.reading() as connection:
        changes = changelog.changes_after(connection, 0, 10)
    records = [Incident.model_validate_json(change.content.record) for change in changes]
    assert [record.thread_id for record in records] == ["local/slow", "local/quick"]


def test_a_follower_misses_nothing_of_many_writers(kb, open_kb):
    def write(writer, name):
        for number in range(15):
            writer.put([prepared(f"{name}-{number}")])

    with ThreadPoolExecutor(4) as pool:
        tasks = [pool.submit(write, open_kb(), name) for name in "abcd"]
        while not all(task.done() for task in tasks):
            kb.refresh()
    assert [task.exception() for task in tasks] == [None] * 4
    assert kb._words.view(kb._database.head()).size == 60


def test_a_snapshot_does_not_see_later_writes(kb, open_kb):
    with kb._database.snapshot() as connection:
        open_kb().put([prepared("late")])
        assert reads.count(connection, schema.threads) == 0
    assert kb.statistics().threads == 1


def test_many_may_create_one_store_at_once(tmp_path, url):
    together = threading.Barrier(6)

    def create(number):
        together.wait()
        with KnowledgeBase(tmp_path / "new", model="none", database_url=url) as kb:
            Pipeline(kb).add(threads(5, number))
            return kb._database.head().epoch

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(create, range(6)))) == 1
    with KnowledgeBase(tmp_path / "new", model="none", database_url=url) as kb:
        assert kb.statistics().threads == kb._words.view(kb._database.head()).size == 10


def test_a_store_that_a_newer_release_has_upgraded_is_refused(kb, open_kb):
    add(kb, 1)
    with kb._database.writing() as connection:
        connection.execute(schema.head.update().values(schema_version=schema.SCHEMA_VERSION + 1))
    for use in (open_kb, lambda: kb.put([prepared("late")]), lambda: kb.search(error_of(1))):
        with pytest.raises(StoreError, match="newer knownfix"):
            use()
    assert list(kb.threads()) == [thread(1)]


def test_another_programs_tables_are_left_alone(kb, open_kb):
    with kb._database.reading() as connection:
        schema.metadata.drop_all(connection)
        connection.exec_driver_sql("CREATE TABLE votes (party TEXT)")
        connection.commit()
    with pytest.raises(StoreError, match="another program's table `votes`"):
        open_kb()


def test_a_damaged_record_is_reported_and_costs_a_rebuild_no_other(kb):
    add(kb, 1, 2)
    with kb._database.writing() as connection:
        broken = schema.threads.update().where(schema.threads.c.id == thread(1).id)
        connection.execute(broken.values(body=b"rubbish"))
    [fault] = store_faults(kb._database)
    assert fault.detail == "1 of the threads cannot be read, such as forum.example/1"
    for read in (lambda: kb.thread(thread(1).id), lambda: list(kb.threads())):
        with pytest.raises(StoreError, match="is damaged"):
            read()
    summary = Pipeline(kb).rebuild()
    assert (summary.updated, [p.where for p in summary.problems]) == (1, ["thread forum.example/1"])
