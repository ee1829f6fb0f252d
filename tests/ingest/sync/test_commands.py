import json
import subprocess
import sys
from threading import Event

import pytest

from ingest.sync.removal import remove
from kb import KnowledgeBase
from kb.errors import NotFoundError
from tests.ingest.sync.sites import BROKEN, DROPPED, LOGIN_PAGE, Reply

KNOWNFIX = [sys.executable, "-c", "from service.cli.main import main; main()"]


def knownfix(data, *arguments):
    command = [*KNOWNFIX, *arguments, "--data", data]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def exported(kb):
    return list(kb.threads()), list(kb.incidents())


@pytest.mark.parametrize("kind", ["forum", "github"])
def test_a_killed_sync_run_again_equals_an_unbroken_one(
    kind, request, sync, kb, tmp_path, monkeypatch
):
    site = request.getfixturevalue(kind)
    for number in range(1, 51):
        site.add(
            number, replies=44 if number == 10 else 1, **{"pinned": True} if number == 1 else {}
        )
    sync(site.url)

    def thread(number):
        return rf"/{number}(\.json|/comments)"

    monkeypatch.setenv("KNOWNFIX_SYNC_RETRIES", "2")
    halfway, killed = Event(), Event()
    site.fail(thread(48), Reply(b"Slow down", 429, {"Retry-After": "0.1"}))
    site.fail(thread(45), BROKEN)
    site.fail(thread(40), LOGIN_PAGE)
    site.fail(thread(20), lambda: halfway.set() or (killed.wait(60) and None))
    site.fail(r"/10/(posts|comments.*after)", DROPPED)
    data = tmp_path / "broken"
    with subprocess.Popen([*KNOWNFIX, "sync", site.url, "--data", data]) as process:
        halfway.wait(60)
        process.kill()
    killed.set()
    site.requests.clear()
    assert knownfix(data, "sync").returncode == 0
    assert not site.asked(thread(50))
    with KnowledgeBase(data) as resumed:
        assert exported(resumed) == exported(kb)


def test_sync_sources_and_remove_from_the_command_line(forum, tmp_path, monkeypatch):
    monkeypatch.delenv("KNOWNFIX_MODEL")
    name = forum.url.removeprefix("http://")
    for number in (1, 2, 3):
        forum.add(number)
    assert knownfix(tmp_path, "sync").returncode == 2
    assert knownfix(tmp_path, "sync", forum.url, "--limit", "2").stdout.startswith("2 added")
    assert knownfix(tmp_path, "sources").stdout.splitlines()[1].split()[:3] == [name, "2", "2"]
    with KnowledgeBase(tmp_path) as kb:
        assert kb.statistics().vectors == 2
    forum.fail("", LOGIN_PAGE)
    assert knownfix(tmp_path, "sync").returncode == 1
    assert knownfix(tmp_path, "remove", f"{forum.url}/t/crash/3").stdout == "Removed 1 thread.\n"
    assert json.loads(knownfix(tmp_path, "sources", "--json").stdout)["threads"] == 1


def test_a_removed_thread_stays_away_and_a_removed_source_starts_afresh(forum, sync, kb):
    forum.add(1)
    forum.add(2)
    sync(forum.url)
    sync(f"{forum.url}/t/2")
    assert remove(kb, f"{forum.url}/t/2") == 1
    assert sync().added == 0
    assert remove(kb, forum.url) == 1
    assert kb.sources() == []
    with pytest.raises(NotFoundError):
        remove(kb, forum.url)
    assert sync(forum.url).added == 2
