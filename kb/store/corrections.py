"""Maintainers' corrections, and the fixes that they add. Writes run in `Database.writing`."""

from datetime import UTC, datetime
from typing import Any, TypeVar

from pydantic import ValidationError
from sqlalchemy import Connection, select

from kb import ids
from kb.errors import ConflictError, InputError, NotFoundError, describe_invalid
from kb.records import (
    Correction,
    Fix,
    Incident,
    SavedCorrection,
    StoredCorrection,
    is_rewritten,
)
from kb.store import reads, writes
from kb.store.rows import digest, redacted, serialised, storable
from kb.store.schema import corrections, incidents

_C = TypeVar("_C", bound=Correction)


def checked(kind: type[_C], **fields: Any) -> _C:
    """Without secrets. Raises InputError."""
    try:
        return kind.model_validate(redacted(fields) | {"target": fields["target"]})
    except ValidationError as error:
        raise InputError(describe_invalid(error)) from error


def _today() -> str:
    return datetime.now(UTC).date().isoformat()


def _record(connection: Connection, incident_id: str) -> Incident | None:
    """As it was stored, without feedback."""
    record = connection.scalar(select(incidents.c.record).where(incidents.c.id == incident_id))
    return Incident.model_validate_json(record) if record else None


def _fix_in(incident: Incident | None, fix_id: str) -> Fix | None:
    return next((fix for fix in incident.fixes if fix.id == fix_id), None) if incident else None


def _shown(connection: Connection, incident_id: str) -> Incident | None:
    return reads.incidents_by_id(connection, [incident_id]).get(incident_id)


def _save(connection: Connection, correction: SavedCorrection) -> None:
    target, body = correction.target, serialised(correction).decode()
    incident_id = ids.incident_of(target)
    connection.execute(corrections.delete().where(corrections.c.target == target))
    connection.execute(
        corrections.insert().values(target=target, incident_id=incident_id, body=body)
    )
    writes.show_again(connection, incident_id)


def put(connection: Connection, correction: Correction, reset_votes: bool) -> None:
    """Merge it into any earlier correction of the same target."""
    target, incident_id = correction.target, ids.incident_of(correction.target)
    earlier = reads.correction(connection, target) or SavedCorrection(**correction.model_dump())
    saved = earlier.model_copy(update={**correction.changes(), "date": _today()})
    if shown := _fix_in(_shown(connection, incident_id), target):
        now = shown.model_copy(update=correction.changes())
        original = _fix_in(_record(connection, incident_id), target)
        if original and not is_rewritten(original, now):
            saved.revision = ""
        elif reset_votes and is_rewritten(shown, now):
            saved.revision = f"@{digest(repr([now.text, now.commands]).encode())[:8]}"
    _save(connection, saved)


def add_fix(connection: Connection, fix: SavedCorrection) -> str:
    """`fix.target` is the id that its words give it. Returns the one that it got."""
    incident = _shown(connection, ids.incident_of(fix.target))
    if incident is None:
        raise NotFoundError("No incident has that id.")
    if any((each.text, each.commands) == (fix.text, fix.commands) for each in incident.fixes):
        raise ConflictError("The incident has that fix already. Correct it to change its status.")
    target = fix.target
    # A fix that was edited since keeps the id of its first words.
    while _fix_in(incident, target):
        target = ids.curated_fix_id(incident.id, target)
    _save(connection, fix.model_copy(update={"target": target, "date": _today()}))
    return target


def merge(connection: Connection, correction: SavedCorrection) -> writes.Outcome | None:
    """Take in a colleague's. None if its target has another here, which stays."""
    correction = checked(SavedCorrection, **correction.model_dump())
    if (own := reads.correction(connection, correction.target)) is None:
        _save(connection, correction)
        return "added"
    return "unchanged" if own.changes() == correction.changes() else None


def withdraw(connection: Connection, target: str) -> None:
    this = corrections.c.target == storable(target)
    if not connection.execute(corrections.delete().where(this)).rowcount:
        raise NotFoundError("That target has no correction.")
    writes.show_again(connection, ids.incident_of(target))


def listed(connection: Connection, source: str | None = None) -> list[StoredCorrection]:
    query = (
        select(corrections.c.body, reads.SHOWN)
        .outerjoin(incidents, incidents.c.id == corrections.c.incident_id)
        .order_by(corrections.c.target)
    )
    if source:
        query = query.where(incidents.c.source == storable(source))
    found = []
    for body, record in connection.execute(query):
        correction = StoredCorrection.model_validate_json(body)
        incident = Incident.model_validate_json(record) if record else None
        targets = [incident.id, *(fix.id for fix in incident.fixes)] if incident else []
        correction.orphaned = correction.target not in targets
        correction.title = incident.title or incident.symptom.summary if incident else None
        found.append(correction)
    return found
