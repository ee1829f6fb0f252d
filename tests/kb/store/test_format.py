"""What any release stored must open in every later one. A released format has a folder here."""

import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, select

from ingest import Pipeline
from kb import KnowledgeBase
from kb.settings import DEFAULT_MODEL
from kb.store import gaps, schema
from kb.store.backup import restore_backup
from kb.store.engines import postgres_engine, sqlite_engine
from tests.kb.samples import add, finds, first_fix, knownfix

FORMATS = sorted(Path(__file__).parent.glob("format*"))
each_format = pytest.mark.parametrize("fixture", FORMATS, ids=lambda folder: folder.name)


def as_far_as(now, then):
    """`now` without the fields that were added since."""
    if isinstance(then, dict):
        return {key: as_far_as(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [as_far_as(*pair) for pair in zip(now, then, strict=True)]
    return now


def contents_of(kb):
    """What a fixture's `contents.json` holds."""
    # Not by `kb.gaps.report`, which drops the old ones.
    with kb._database.reading() as connection:
        unanswered, days = gaps.most_asked(connection), gaps.days(connection)
    held = {
        "incidents": kb.incidents(),
        "threads": kb.threads(),
        "corrections": kb.corrections(),
        "cursors": [kb.source_state("forum.example")],
        "entries": [kb.entry("runbook/quota")],
        "gaps": [each.gap for each in unanswered],
        "days": days,
    }
    return {name: [record.model_dump(mode="json") for record in held[name]] for name in held}


def feedback_in(contents):
    fixes = (fix for incident in contents["incidents"] for fix in incident["fixes"])
    return {
        fix["id"]: [fix["worked"], fix["did_not_work"], fix["corrected"]]
        for fix in fixes
        if fix["worked"] or fix["did_not_work"] or fix["corrected"] or fix.get("added")
    }


def check_whole(kb, fixture):
    expected = json.loads((fixture / "contents.json").read_text(encoding="utf-8"))
    assert as_far_as(contents_of(kb), expected) == expected
    assert kb.statistics().vectors == kb.statistics().incidents
    assert {finding.state for finding in kb.examine() if "rebuild" not in finding.detail} == {"ok"}
    assert Pipeline(kb).add(list(kb.threads())).unchanged == 2
    assert Pipeline(kb).rebuild().updated == 3
    assert feedback_in(contents_of(kb)) == feedback_in(expected)
    found = kb.search("RuntimeError: DataLoader worker (pid 9) is killed by signal: Bus error.")
    assert found.results[0].incident.fixes[0].commands == ["docker run --shm-size=16g trainer"]
    assert kb.vote(first_fix(kb, 41).id, "first", worked=True).worked == 2
    add(kb, 5)
    assert finds(kb, 5)


def load(fixture, folder, url=None):
    """Put the fixture where `open_kb` looks."""
    folder.mkdir()
    if url:
        import psycopg

        with psycopg.connect(url) as connection:
            connection.execute((fixture / "postgres.sql").read_text(encoding="utf-8"))
        return
    with closing(sqlite3.connect(folder / "store.sqlite3")) as connection:
        connection.executescript((fixture / "store.sql").read_text(encoding="utf-8"))


@each_format
def test_a_stored_format_opens_whole(fixture, tmp_path, url, open_kb):
    load(fixture, tmp_path / "data", url)
    check_whole(open_kb(DEFAULT_MODEL), fixture)


@each_format
def test_a_backup_of_each_format_restores_whole(fixture, open_kb, url):
    kb = open_kb(DEFAULT_MODEL)
    restore_backup(fixture / "backup.sqlite3.gz", kb.folder, url, force=False)
    check_whole(kb, fixture)


@each_format
def test_the_migrations_lead_to_the_tables_of_a_new_store(fixture, tmp_path, url, open_kb):
    load(fixture, tmp_path / "data", url)
    with open_kb()._database.reading() as connection:
        assert connection.scalar(select(schema.head.c.schema_version)) == schema.SCHEMA_VERSION
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


KILLED_AFTER = """
import os, sys
from sqlalchemy import Engine, event
from kb import KnowledgeBase

@event.listens_for(Engine, "after_cursor_execute")
def kill(_connection, _cursor, statement, *_details):
    if statement.startswith(sys.argv[3]):
        os.kill(os.getpid(), 9)

KnowledgeBase(sys.argv[1], database_url=sys.argv[2])
"""


@pytest.mark.parametrize("statement", ["ALTER TABLE", "UPDATE head SET schema_version"])
def test_an_upgrade_that_is_killed_changes_nothing(tmp_path, url, open_kb, statement):
    load(FORMATS[0], tmp_path / "data", url)
    command = [sys.executable, "-c", KILLED_AFTER, tmp_path / "data", url or "", statement]
    assert subprocess.run(command, timeout=120).returncode == -9
    engine = postgres_engine(url) if url else sqlite_engine(tmp_path / "data/store.sqlite3")
    with engine.connect() as connection:
        assert connection.scalar(select(schema.head.c.schema_version)) == 1
        assert "extraction" not in [each["name"] for each in inspect(engine).get_columns("threads")]
    engine.dispose()
    assert open_kb().statistics().votes == 3


def test_of_processes_that_open_an_old_store_at_once_one_upgrades_it(tmp_path, url):
    def sources(_):
        return knownfix("sources", "--data", tmp_path / "data", KNOWNFIX_DATABASE_URL=url or "")

    load(FORMATS[0], tmp_path / "data", url)
    with ThreadPoolExecutor(3) as pool:
        assert [done.returncode for done in pool.map(sources, range(3))] == [0] * 3


def test_a_current_store_does_not_load_alembic(tmp_path):
    load(FORMATS[0], tmp_path / "data")
    search = "search", "Bus error", "--data", tmp_path / "data"
    runs = [knownfix(*search, PYTHONPROFILEIMPORTTIME="1") for _ in range(2)]
    assert ["alembic" in done.stderr for done in runs] == [True, False]


def test_the_user_is_told_to_rebuild_until_it_is_done(tmp_path):
    with KnowledgeBase(tmp_path, model="none") as kb:
        add(kb, 1, 2)
        assert kb.rebuild_advice() is None
        with kb._database.writing() as connection:
            connection.execute(schema.threads.update().values(extraction=0))
        done = knownfix("search", "Bus error", "--json", "--data", tmp_path)
        assert "2 threads were read by an older knownfix: `knownfix rebuild`" in done.stderr
        assert [each.part for each in kb.examine() if each.state == "warning"] == ["store"]
        assert knownfix("rebuild", "--data", tmp_path).stderr == ""
        assert kb.rebuild_advice() is None
