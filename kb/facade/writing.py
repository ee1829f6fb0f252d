"""Stores threads and entries, and keeps what people add."""

from collections.abc import Collection, Sequence

from kb import ids
from kb.errors import InputError
from kb.facade.reading import Reading
from kb.records import (
    TAKEN_BY_A_THREAD,
    Correction,
    Entry,
    Fix,
    Incident,
    SavedCorrection,
    SourceState,
)
from kb.store import corrections, events, reads, writes
from kb.store.edits import Warn, log_warning
from kb.store.rows import Prepared


class Writing(Reading):
    def put(
        self,
        batch: Sequence[Prepared],
        source_state: SourceState | None = None,
        warn: Warn = log_warning,
    ) -> list[writes.Outcome]:
        """Store threads, and a sync's cursor, in one transaction."""
        with self._database.writing() as connection:
            if source_state:
                writes.put_source(connection, source_state)
            return writes.put_threads(connection, batch, warn)

    def put_rebuilt(self, batch: Sequence[tuple[str, Prepared]]) -> None:
        """Replace each thread that still has the digest under which it was read."""
        with self._database.writing() as connection:
            writes.put_rebuilt(connection, batch)

    def add_entry(self, entry: Entry) -> Incident:
        """Add a curated incident, or replace the one with the same id."""
        if self.thread(entry.thread_id):
            raise InputError(f"The incident was not stored: {TAKEN_BY_A_THREAD}.")
        prepared = Prepared.of_entry(entry)
        self.put([prepared])
        self.refresh()
        self.embed(thread_ids=[prepared.id])
        return self.incident(prepared.incidents[0].id)

    def remove_threads(self, thread_ids: Collection[str]) -> int:
        """Returns how many there were. Their votes and corrections are kept."""
        with self._database.writing() as connection:
            removed = writes.remove_threads(connection, thread_ids)
        self.refresh()
        return removed

    def remove_source(self, name: str) -> int:
        """Remove a source's threads and its sync cursor. Returns how many threads there were."""
        name = ids.source_name(name)
        with self._database.writing() as connection:
            writes.forget_source(connection, name)
            removed = writes.remove_threads(connection, reads.thread_ids(connection, name))
        self.refresh()
        return removed

    def vote(self, fix_id: str, voter: str, worked: bool, *, browser: str | None = None) -> Fix:
        """Record that a fix worked, or did not. A voter counts once.

        `browser` is internal: by it, the server lets a few people at one address each count.
        """
        self.fix(fix_id)
        with self._database.writing() as connection:
            writes.put_vote(connection, fix_id, voter, worked, browser)
        return self.fix(fix_id)

    def correct(
        self,
        target: str,
        *,
        text: str | None = None,
        commands: list[str] | None = None,
        status: str | None = None,
        hidden: bool | None = None,
        reset_votes: bool = False,
    ) -> Incident:
        """Change a fix's text, commands or status, or hide an incident.

        With `reset_votes`, a fix that this rewrites has its votes set aside until it is undone.
        """
        incident_id = ids.incident_of(target)
        (self.incident if target == incident_id else self.fix)(target)
        changes = {"text": text, "commands": commands, "status": status, "hidden": hidden}
        correction = corrections.checked(Correction, target=target, **changes)
        with self._database.writing() as connection:
            corrections.put(connection, correction, reset_votes)
        return self.incident(incident_id)

    def add_fix(
        self,
        incident_id: str,
        text: str,
        commands: Sequence[str] = (),
        status: str = "suggested",
        url: str | None = None,
    ) -> Fix:
        """Add a fix to any incident. It is kept as a correction, which no ingest undoes."""
        target = ids.curated_fix_id(self.incident(incident_id).id, "\n".join([text, *commands]))
        written = {"text": text, "commands": list(commands), "status": status, "url": url}
        fix = corrections.checked(SavedCorrection, target=target, added=True, **written)
        with self._database.writing() as connection:
            fix_id = corrections.add_fix(connection, fix)
        return self.fix(fix_id)

    def merge_corrections(self, theirs: Sequence[SavedCorrection]) -> list[writes.Outcome | None]:
        """None for each whose target has another correction here, which stays."""
        with self._database.writing() as connection:
            return [corrections.merge(connection, correction) for correction in theirs]

    def withdraw_correction(self, target: str) -> None:
        with self._database.writing() as connection:
            corrections.withdraw(connection, target)

    def claim_event(self, event: str) -> bool:
        """True for the first caller, in any process, to name an event that may come again."""
        with self._database.writing() as connection:
            return events.claim(connection, event)
