"""What differs between SQLite and PostgreSQL when connecting."""

import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DisconnectionError

from kb.errors import InputError

LOCK_WAIT_SECONDS = 120
_CONNECT_SECONDS = 10
_LARGEST_IDLE_LOG = 64_000_000
_NO_ROOM_FOR_SHARED_MEMORY = ("SQLITE_IOERR_SHMOPEN", "SQLITE_IOERR_SHMSIZE")


class _FileConnection(sqlite3.Connection):
    inode: int | None = None
    read_only = False


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None


def _connect(path: Path, options: str = "") -> _FileConnection:
    connection = sqlite3.connect(
        f"{path.as_uri()}?{options}",
        LOCK_WAIT_SECONDS,
        uri=True,
        check_same_thread=False,
        factory=_FileConnection,
    )
    connection.inode, connection.read_only = _inode(path), bool(options)
    try:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(f"PRAGMA journal_size_limit = {_LARGEST_IDLE_LOG}")
    except sqlite3.Error as error:
        connection.close()
        if options or error.sqlite_errorname not in _NO_ROOM_FOR_SHARED_MEMORY:
            raise
        # Even a reader needs 32 kB of disk, unless it promises not to write.
        return _connect(path, "mode=ro&readonly_shm=1")
    return connection


def sqlite_engine(path: Path) -> Engine:
    path = path.absolute()
    engine = create_engine(
        URL.create("sqlite", database=str(path)), creator=lambda: _connect(path), max_overflow=-1
    )

    @event.listens_for(engine, "checkout")
    def follow_the_path(connection: Any, *_details: object) -> None:
        # A write to a file that was deleted or replaced would succeed, and be lost.
        if connection.inode != _inode(path):
            raise DisconnectionError

    @event.listens_for(engine, "checkin")
    def try_writing_next_time(connection: Any, record: Any) -> None:
        if connection is not None and connection.read_only:
            record.invalidate()

    return engine


def postgres_engine(address: str) -> Engine:
    try:
        url = make_url(address.strip())
    except (ArgumentError, ValueError):
        raise InputError("KNOWNFIX_DATABASE_URL is not a database URL") from None
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise InputError("KNOWNFIX_DATABASE_URL must start with postgresql://")
    if "@" in (url.host or ""):
        # The driver would print the rest of the password as an unknown host.
        raise InputError("KNOWNFIX_DATABASE_URL: write an @ in the password as %40")
    options = {"connect_timeout": str(_CONNECT_SECONDS), **url.query, "client_encoding": "utf8"}
    try:
        return create_engine(
            url.set(drivername="postgresql+psycopg", query=options),
            # After waiting for the write lock, a writer must see what the last one did.
            isolation_level="READ COMMITTED",
            pool_pre_ping=True,
            max_overflow=-1,
        )
    except ImportError as error:
        raise InputError("KNOWNFIX_DATABASE_URL needs knownfix's `postgres` extra") from error
    except ArgumentError:
        raise InputError("KNOWNFIX_DATABASE_URL names its hosts or ports wrongly") from None
