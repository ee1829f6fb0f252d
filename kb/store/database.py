"""Connections, transactions and the schema's version, for SQLite and PostgreSQL alike."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError

from kb.errors import InputError, StoreError
from kb.store import schema

STORE_FILE = "store.sqlite3"
_LOCK_WAIT_SECONDS = 120
_SCHEMA_LOCK = 0x6B6E6F776E
_HEAD = select(schema.head.c.epoch, schema.head.c.last_change, schema.head.c.last_vector)


class Head(NamedTuple):
    epoch: str
    last_change: int
    last_vector: int


def _sqlite_engine(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _LOCK_WAIT_SECONDS},
        max_overflow=-1,
    )

    @event.listens_for(engine, "connect")
    def sync_every_commit(connection: Any, _record: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")

    return engine


def _postgres_engine(address: str) -> Engine:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError) as error:
        raise InputError("KNOWNFIX_DATABASE_URL is not a database URL") from error
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise InputError("KNOWNFIX_DATABASE_URL must start with postgresql://")
    try:
        return create_engine(url.set(drivername="postgresql+psycopg"), pool_pre_ping=True)
    except ImportError as error:
        raise InputError("KNOWNFIX_DATABASE_URL needs knownfix's `postgres` extra") from error


class Database:
    def __init__(self, folder: Path, url: str | None = None) -> None:
        self.engine = _postgres_engine(url) if url else _sqlite_engine(folder / STORE_FILE)
        self.is_sqlite = not url
        self.name = "the PostgreSQL store" if url else str(folder / STORE_FILE)
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            # The driver's own message: SQLAlchemy's would add the statement's values.
            cause = str(error.orig).partition("\n")[0]
            raise StoreError(f"{self.name}: {cause}") from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One writer at a time, so that the change log's numbers are in commit order."""
        with self.reading() as connection, connection.begin():
            connection.execute(schema.head.update().values(epoch=schema.head.c.epoch))
            yield connection

    def head(self) -> Head:
        with self.reading() as connection:
            return Head(*connection.execute(_HEAD).one())

    def _open(self) -> None:
        with self.reading() as connection:
            if not inspect(connection).has_table(schema.head.name):
                self._create(connection)
            version = connection.execute(select(schema.head.c.schema_version)).scalar_one()
        if version > schema.SCHEMA_VERSION:
            raise StoreError(
                f"{self.name} was written by a newer knownfix (format {version}; this one reads "
                f"up to {schema.SCHEMA_VERSION}). Upgrade knownfix. The store was not changed."
            )

    def _create(self, connection: Connection) -> None:
        if self.is_sqlite:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})")
        # Another process may have won the lock first.
        if not inspect(connection).has_table(schema.head.name):
            schema.metadata.create_all(connection, checkfirst=False)
            connection.execute(
                schema.head.insert().values(
                    schema_version=schema.SCHEMA_VERSION,
                    epoch=uuid.uuid4().hex,
                    last_change=0,
                    last_vector=0,
                )
            )
        connection.commit()
