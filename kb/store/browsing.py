"""The incidents that pass filters, and pages of them."""

import json
from functools import cache

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection, Select, Text, case, func, or_, select

from kb.records import STATUSES, Attribution, Filters, Fix, Incident, Page, Step, Symptom
from kb.store.facets import passing
from kb.store.reads import SHOWN, incidents_by_id
from kb.store.rows import source_spellings, storable
from kb.store.schema import incidents

_MOST_WORDS = 12


@cache
def _field_names() -> set[str]:
    records: list[type[BaseModel]] = [Incident, Symptom, Fix, Step, Attribution]
    return {name for record in records for name in record.model_fields}


def _holds(word: str) -> ColumnElement[bool]:
    """Whether the record's text has the word. The names of its JSON fields are not its text."""
    text: ColumnElement[str] = func.lower(SHOWN, type_=Text)
    for name in sorted(name for name in _field_names() if word.lower() in name)[:_MOST_WORDS]:
        text = func.replace(text, f'"{name}":', "", type_=Text)
    written = json.dumps(word, ensure_ascii=False)[1:-1]
    # SQLite lowers only ASCII letters.
    as_typed = "".join(letter.lower() if letter.isascii() else letter for letter in written)
    return or_(*(text.contains(form, autoescape=True) for form in {written.lower(), as_typed}))


def _narrowed(filters: Filters, hidden: bool) -> Select[str, str]:
    query = select(incidents.c.id, incidents.c.facets).where(incidents.c.hidden == hidden)
    if filters.source:
        query = query.where(incidents.c.source.in_(source_spellings(filters.source)))
    return query.where(incidents.c.status == filters.status) if filters.status else query


def _ids(connection: Connection, query: Select[str, str], filters: Filters) -> list[str]:
    passes = passing(filters.environment)
    return [id for id, facets in connection.execute(query) if passes(facets)]


def matching_ids(connection: Connection, filters: Filters) -> list[str]:
    return _ids(connection, _narrowed(filters, hidden=False), filters)


def holds_any(connection: Connection, filters: Filters) -> bool:
    """Of that source and status."""
    return bool(connection.scalar(select(_narrowed(filters, hidden=False).exists())))


def page(
    connection: Connection, filters: Filters, offset: int, limit: int, hidden: bool, text: str = ""
) -> Page:
    """With a text, those whose title or errors hold it come first."""
    query = _narrowed(filters, hidden)
    if words := storable(text).split()[:_MOST_WORDS]:
        gist = func.lower(incidents.c.gist, type_=Text)
        in_gist = gist.contains(" ".join(words).lower(), autoescape=True)
        query = query.where(*map(_holds, words)).order_by(in_gist.desc())
    best_first = case({name: rank for rank, name in enumerate(STATUSES)}, value=incidents.c.status)
    query = query.order_by(best_first.nulls_last(), incidents.c.thread_id, incidents.c.position)
    if words or filters.environment:
        every = _ids(connection, query, filters)
        total, ids = len(every), every[offset : offset + limit]
    else:
        counted = select(func.count()).select_from(query.order_by(None).subquery())
        total = connection.execute(counted).scalar_one()
        ids = list(connection.scalars(query.offset(min(offset, total)).limit(limit)))
    found = incidents_by_id(connection, ids)
    items = [found[id] for id in ids if id in found]
    return Page(items=items, total=total, offset=offset, limit=limit)
