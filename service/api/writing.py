"""The routes that change the knowledge base."""

from typing import Annotated, Any

from fastapi import HTTPException, Query, Request, Response

from kb import ids
from kb.errors import InputError, NotFoundError
from kb.records import Entry, Fix, Incident, StoredCorrection
from kb.store.rows import redacted
from service.api.access import Right, client_of
from service.api.models import Feedback, NewCorrection, NewFix, NewIncident, NewThread, StoredThread
from service.api.routing import Kb, router_for, visible_incident

voting = router_for(Right.VOTE, "Feedback")
router = router_for(Right.WRITE, "Maintaining")
_REPLACED: dict[int | str, dict[str, Any]] = {
    200: {"model": StoredThread, "description": "A thread with that id was there already."}
}
_Replace = Annotated[
    bool, Query(description="If false, one that has no `id` gets 409 rather than replace another.")
]


@voting.post("/feedback")
def give_feedback(request: Request, kb: Kb, feedback: Feedback) -> Fix:
    """Say that a fix worked, or did not. A voter's later vote replaces their earlier one."""
    try:
        visible_incident(request, kb, ids.incident_of(feedback.fix_id))
    except NotFoundError:
        raise NotFoundError("No fix has that id.") from None
    if feedback.voter and request.state.maintainer:
        return kb.vote(feedback.fix_id, f"name:{feedback.voter}", feedback.worked)
    # A stranger could vote under any number of names, so an address has only a few.
    address = f"address:{client_of(request)}"
    return kb.vote(feedback.fix_id, address, feedback.worked, browser=feedback.voter)


@router.post("/incidents", status_code=201)
def add_incident(
    kb: Kb, incident: NewIncident, response: Response, replace: _Replace = True
) -> Incident:
    """Add a curated incident, or replace the one with its `id`, or else its title and errors."""
    entry = Entry.model_validate(redacted(incident.model_dump()))
    location = {"Location": f"/v1/incidents/{ids.incident_id(entry.thread_id, 1)}"}
    if not (replace or entry.id) and kb.entry(entry.thread_id) not in (None, entry):
        detail = "An incident with that title and those errors exists. Edit it, or add a fix."
        raise HTTPException(409, detail, location)
    response.headers.update(location)
    return kb.add_entry(entry)


@router.get("/incidents/{id}/entry")
def get_entry(kb: Kb, id: str) -> Entry:
    """A curated incident as it was written, with the `id` under which to send it back edited."""
    entry = kb.entry(kb.incident(id).thread_id)
    if entry is None:
        raise NotFoundError("That incident was extracted from a thread. Correct it instead.")
    return entry.model_copy(update={"id": entry.id or entry.thread_id.rpartition("/")[2]})


@router.post("/incidents/{id}/fixes", status_code=201)
def add_fix(kb: Kb, id: str, fix: NewFix) -> Fix:
    """Add a fix to any incident. It is listed, changed and withdrawn as a correction."""
    commands = [command for command in fix.commands if command.strip()]
    return kb.add_fix(id, fix.text.strip(), commands, fix.status, fix.url)


@router.post("/threads", status_code=201, responses=_REPLACED)
def add_thread(kb: Kb, thread: NewThread, response: Response) -> StoredThread:
    """Add a thread, or replace the one with the same id. It is searchable when this returns."""
    from ingest import Pipeline
    from ingest.sources.threads import clean_dates

    summary = Pipeline(kb).add([clean_dates(thread)])
    if summary.failed:
        raise InputError(f"The thread was not stored: {summary.problems[0].reason}.")
    if not summary.added:
        response.status_code = 200
    return StoredThread(
        id=thread.id,
        outcome="added" if summary.added else "updated" if summary.updated else "unchanged",
        incidents=kb.incidents_of(thread.id),
    )


@router.delete("/threads/{id:path}", status_code=204)
def delete_thread(kb: Kb, id: str) -> None:
    """Remove a thread, or a curated incident by its `thread_id`. Votes and corrections stay."""
    if not kb.remove_threads([id]):
        raise NotFoundError("No thread has that id.")


@router.post("/corrections")
def correct(kb: Kb, correction: NewCorrection) -> Incident:
    """Change a fix's text, commands or status, or hide an incident. No ingest undoes it."""
    return kb.correct(**correction.model_dump())


@router.get("/corrections")
def list_corrections(kb: Kb) -> list[StoredCorrection]:
    """Every correction, those whose target is gone included."""
    return kb.corrections()


@router.delete("/corrections/{target}", status_code=204)
def withdraw_correction(kb: Kb, target: str) -> None:
    """Put a fix or an incident back as it was, or delete an added fix."""
    kb.withdraw_correction(target)
