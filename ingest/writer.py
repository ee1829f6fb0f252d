"""Adds threads to a knowledge base, and extracts them again."""

import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from ingest.batches import Batches
from ingest.items import Item, Problem
from ingest.summary import Summary
from ingest.workers import Job, run_jobs
from kb import KnowledgeBase
from kb.index.analysis import Analyses
from kb.records import SavedCorrection, SourceState
from kb.store.rows import Prepared

_INDEX_EVERY = 4000


class Writer:
    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb = kb

    def add(
        self, items: Iterable[Item], *, source_state: SourceState | None = None, embed: bool = True
    ) -> Summary:
        """Add threads and entries, which are searchable when this returns.

        A partial copy of a thread is joined with the stored one. `source_state` is stored with
        the last item, never before.
        """
        summary = Summary()
        batches = Batches(self.kb, summary)
        # The last job is held back, to be stored together with the cursor.
        held: list[Prepared] | None = None
        of_held: Analyses = {}
        with self._indexing() as stored_more:
            for done, analyses in run_jobs(batches.jobs(items)):
                summary.problems += [item for item in done if isinstance(item, Problem)]
                if held is not None:
                    summary.count(self.kb.put(held, warn=summary.warn))
                    stored_more(len(held), of_held)
                    batches.stored_a_job()
                held, of_held = [item for item in done if isinstance(item, Prepared)], analyses
            if held or source_state:
                summary.count(self.kb.put(held or [], source_state, summary.warn))
                stored_more(0, of_held)
            if batches.corrections:
                self._merge(batches.corrections, summary)
        if embed:
            # A few threads must not wait for the vectors that a large ingest has yet to make.
            self.kb.embed(thread_ids=batches.few_ids)
        return summary

    def _merge(self, theirs: list[SavedCorrection], summary: Summary) -> None:
        for correction, outcome in zip(theirs, self.kb.merge_corrections(theirs), strict=True):
            summary.corrections += outcome == "added"
            if outcome is None:
                reason = "yours differs from the pack's, and is kept; undo it to take theirs"
                summary.warn(f"correction of {correction.target}", reason)

    def rebuild(
        self, *, embed: bool = True, on_threads: Callable[[int], None] | None = None
    ) -> Summary:
        """Extract every stored thread again. Votes and corrections stay."""
        summary = Summary()
        digests: deque[list[str]] = deque()

        def jobs() -> Iterator[Job]:
            for batch in self.kb.originals():
                job, read_as = [], []
                for original in batch:
                    try:
                        job.append((original.curated, zlib.decompress(original.body)))
                        read_as.append(original.digest)
                    except zlib.error:
                        reason = "its stored copy is damaged. Remove it, or restore a backup."
                        summary.problems.append(Problem(f"thread {original.id}", reason))
                digests.append(read_as)
                yield job

        with self._indexing() as stored_more:
            for done, analyses in run_jobs(jobs()):
                summary.problems += [item for item in done if isinstance(item, Problem)]
                pairs = zip(digests.popleft(), done, strict=True)
                rebuilt = [(read_as, item) for read_as, item in pairs if isinstance(item, Prepared)]
                self.kb.put_rebuilt(rebuilt)
                summary.updated += len(rebuilt)
                stored_more(len(rebuilt), analyses)
                if on_threads:
                    on_threads(len(done))
        if embed:
            self.kb.embed()
        return summary

    @contextmanager
    def _indexing(self) -> Iterator[Callable[[int, Analyses], None]]:
        """Index in the background while more is stored, and to the end afterwards."""
        running: Future[None] | None = None
        waiting = 0
        ready: Analyses = {}

        def stored_more(count: int, analyses: Analyses) -> None:
            nonlocal running, waiting, ready
            waiting += count
            # While the index lags, they would fill the memory.
            if waiting <= 2 * _INDEX_EVERY:
                ready |= analyses
            if waiting >= _INDEX_EVERY and (running is None or running.done()):
                running, waiting, ready = background.submit(self.kb.refresh, ready=ready), 0, {}

        # A failure in the background shows again in the last refresh, if it lasts.
        with ThreadPoolExecutor(1) as background:
            yield stored_more
        self.kb.refresh(ready=ready)
