"""A PostgreSQL of the tests' own, and a knowledge base on each database."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from kb import KnowledgeBase


def _programs():
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return Path(found).resolve().parent


class Postgres:
    def __init__(self, folder):
        # Its programs refuse to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._folder = folder
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self._run("initdb", "--username=knownfix", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def _run(self, program, *arguments):
        command = [_programs() / program, "-D", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, timeout=120)

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder} -F"
        self._run("pg_ctl", "start", "--silent", "-l", self._folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--silent", "--mode=immediate")

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def new_database(self):
        import psycopg

        server, name = f"postgresql://knownfix@127.0.0.1:{self._port}", f"test_{uuid.uuid4().hex}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"


@pytest.fixture(scope="session")
def postgres():
    # Not under pytest's own folder, which no other user may enter.
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(Path(folder))
        server.start()
        yield server
        server.stop()


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def url(request):
    """The address of an empty database, or None for SQLite."""
    return request.getfixturevalue("postgres").new_database() if request.param != "sqlite" else None


@pytest.fixture
def open_kb(tmp_path, url):
    """Opens the test's store once more, as another process would."""
    with ExitStack() as stack:
        yield lambda model="none": stack.enter_context(
            KnowledgeBase(tmp_path / "data", model=model, database_url=url)
        )


@pytest.fixture
def kb(open_kb):
    return open_kb()
