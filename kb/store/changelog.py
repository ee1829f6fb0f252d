"""What an index reads to follow the store."""

import zlib
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, exists, select

from kb.records.excerpts import Excerpts
from kb.store.reads import SHOWN, count
from kb.store.rows import Content
from kb.store.schema import changes, commits, incidents, searchables, vectors

_SEARCHABLES = select(searchables).where(
    searchables.c.incident_id.in_(bindparam("ids", expanding=True))
)


class Change(NamedTuple):
    sequence: int
    incident_id: str
    content: Content | None
    """None if it was deleted or hidden."""


class StoredVector(NamedTuple):
    sequence: int
    incident_id: str
    vector: bytes | None


def has_held(connection: Connection, number: int) -> bool:
    """Whether the store's history leads through that change or vector."""
    return number == 0 or count(connection, commits, commits.c.number == number) > 0


def count_changes_after(connection: Connection, sequence: int) -> int:
    return count(connection, changes, changes.c.sequence > sequence)


def changes_after(connection: Connection, sequence: int, most: int) -> list[Change]:
    query = (
        select(
            changes.c.sequence,
            changes.c.incident_id,
            SHOWN,
            searchables.c.body,
            incidents.c.position,
        )
        .outerjoin(incidents, (incidents.c.id == changes.c.incident_id) & ~incidents.c.hidden)
        .outerjoin(searchables, searchables.c.incident_id == incidents.c.id)
        .where(changes.c.sequence > sequence)
        .order_by(changes.c.sequence)
        .limit(most)
    )
    return [
        Change(number, id, Content(record, body, position == 0) if record else None)
        for number, id, record, body, position in connection.execute(query)
    ]


def changed_vectors(
    connection: Connection, model: str, sequence: int, most: int
) -> list[StoredVector]:
    """The present vector, if any, of each incident that changed after `sequence`."""
    its_own = (vectors.c.incident_id == changes.c.incident_id) & (vectors.c.model == model)
    query = (
        select(changes.c.sequence, changes.c.incident_id, vectors.c.vector)
        .outerjoin(vectors, its_own)
        .where(changes.c.sequence > sequence)
        .order_by(changes.c.sequence)
        .limit(most)
    )
    return [StoredVector(*row) for row in connection.execute(query)]


def new_vectors(connection: Connection, model: str, sequence: int, most: int) -> list[StoredVector]:
    query = (
        select(vectors.c.sequence, vectors.c.incident_id, vectors.c.vector)
        .where(vectors.c.sequence > sequence, vectors.c.model == model)
        .order_by(vectors.c.sequence)
        .limit(most)
    )
    return [StoredVector(*row) for row in connection.execute(query)]


def vectors_of(
    connection: Connection, model: str, incident_ids: Collection[str]
) -> dict[str, bytes]:
    wanted = vectors.c.model == model, vectors.c.incident_id.in_(incident_ids)
    rows = connection.execute(select(vectors.c.incident_id, vectors.c.vector).where(*wanted))
    return {row.incident_id: row.vector for row in rows}


def lacking_vector(model: str, thread_ids: Collection[str] | None) -> ColumnElement[bool]:
    lacks = ~exists().where(vectors.c.incident_id == incidents.c.id, vectors.c.model == model)
    return lacks if thread_ids is None else lacks & incidents.c.thread_id.in_(thread_ids)


def gists(
    connection: Connection, wanted: ColumnElement[bool], last_id: str, most: int
) -> dict[str, str]:
    """The texts to encode, by incident."""
    query = (
        select(incidents.c.id, incidents.c.gist)
        .where(incidents.c.id > last_id, wanted)
        .order_by(incidents.c.id)
        .limit(most)
    )
    return {row.id: row.gist for row in connection.execute(query)}


def searchable_texts(connection: Connection, incident_ids: Collection[str]) -> dict[str, Excerpts]:
    rows = connection.execute(_SEARCHABLES, {"ids": list(incident_ids)})
    return {id: Excerpts.model_validate_json(zlib.decompress(body)) for id, body in rows}
