"""What a knowledge base holds."""

from collections.abc import Collection, Iterator

from kb import ids
from kb.errors import NotFoundError
from kb.facade.parts import Parts
from kb.records import (
    Entry,
    Filters,
    Fix,
    Incident,
    Page,
    Source,
    SourceState,
    Statistics,
    StoredCorrection,
    Thread,
)
from kb.store import browsing, corrections, reads, writes
from kb.store.rows import storable

_THREADS_AT_ONCE = 200


class Reading(Parts):
    def incident(self, incident_id: str) -> Incident:
        """One record, hidden or not."""
        with self._database.reading() as connection:
            found = reads.incidents_by_id(connection, [incident_id])
        if not found:
            raise NotFoundError("No incident has that id.")
        return found[incident_id]

    def fix(self, fix_id: str) -> Fix:
        with self._database.reading() as connection:
            found = reads.incidents_by_id(connection, [ids.incident_of(fix_id)])
        for incident in found.values():
            for fix in incident.fixes:
                if fix.id == fix_id:
                    return fix
        raise NotFoundError("No fix has that id.")

    def thread(self, thread_id: str) -> Thread | None:
        """A stored thread; None if there is none, as for a curated incident."""
        with self._database.reading() as connection:
            original = reads.original(connection, thread_id)
            parsed = original.parsed() if original else None
        return parsed if isinstance(parsed, Thread) else None

    def incidents_of(self, thread_id: str) -> list[Incident]:
        with self._database.reading() as connection:
            return reads.incidents_of_thread(connection, thread_id)

    def browse(
        self,
        filters: Filters | None = None,
        offset: int = 0,
        limit: int = 20,
        hidden: bool = False,
        text: str = "",
    ) -> Page:
        """Incidents by status, the best first. `hidden` lists the hidden ones in their place."""
        with self._database.reading() as connection:
            return browsing.page(connection, normalised(filters), offset, limit, hidden, text)

    def incidents(self) -> Iterator[Incident]:
        """Every incident in a stable order, a thread's main one first."""
        with self._database.reading() as connection:
            yield from reads.all_incidents(connection)

    def entry(self, thread_id: str) -> Entry | None:
        """A curated incident as it was written."""
        with self._database.reading() as connection:
            original = reads.original(connection, thread_id)
            written = reads.as_written(connection, original) if original else None
        return written if isinstance(written, Entry) else None

    def threads(self) -> Iterator[Thread]:
        return (each for each in self.written() if isinstance(each, Thread))

    def written(self, source: str | None = None) -> Iterator[Thread | Entry]:
        for batch in self.originals(source):
            # Inside a reading, a damaged record is reported as one.
            with self._database.reading() as connection:
                parsed = [reads.as_written(connection, original) for original in batch]
            yield from parsed

    def originals(self, source: str | None = None) -> Iterator[list[reads.Original]]:
        last_id = ""
        while True:
            with self._database.reading() as connection:
                batch = reads.originals_after(connection, last_id, _THREADS_AT_ONCE, source)
            if not batch:
                return
            yield batch
            last_id = batch[-1].id

    def statistics(self) -> Statistics:
        with self._database.snapshot() as connection:
            return reads.statistics(connection, self._embedder.model)

    def sources(self) -> list[Source]:
        with self._database.reading() as connection:
            return reads.sources(connection)

    def source_states(self) -> list[SourceState]:
        with self._database.reading() as connection:
            return list(reads.source_states(connection).values())

    def source_state(self, name: str) -> SourceState | None:
        with self._database.reading() as connection:
            return reads.source_states(connection).get(ids.source_name(name))

    def thread_ids(self, source: str) -> list[str]:
        with self._database.reading() as connection:
            return reads.thread_ids(connection, ids.source_name(source))

    def digests(self, thread_ids: Collection[str]) -> dict[str, str]:
        with self._database.reading() as connection:
            return writes.stored_digests(connection, thread_ids)

    def rebuild_advice(self) -> str | None:
        with self._database.reading() as connection:
            return reads.rebuild_advice(connection)

    def corrections(self, source: str | None = None) -> list[StoredCorrection]:
        with self._database.reading() as connection:
            return corrections.listed(connection, source)


def normalised(filters: Filters | None) -> Filters:
    if filters is None:
        return Filters()
    source = filters.source and ids.source_name(storable(filters.source))
    environment = list(map(storable, filters.environment))
    return filters.model_copy(update={"source": source, "environment": environment})
