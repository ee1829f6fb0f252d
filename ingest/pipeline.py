"""Adds threads to a knowledge base, and extracts them again."""

import zlib
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from ingest.readers import read_paths
from ingest.readers.base import Item, Problem
from ingest.summary import Summary
from ingest.workers import Job, run_jobs
from kb import Entry, KnowledgeBase
from kb.inventory import SourceState
from kb.prepared import Prepared, digest, serialised
from kb.store import writes

_THREADS_PER_JOB = 200
_BYTES_PER_JOB = 4_000_000
_INDEX_EVERY = 4000

_Incoming = tuple[str, bool, bytes]


def _in_batches(items: Iterable[Item], summary: Summary) -> Iterator[list[_Incoming]]:
    batch: list[_Incoming] = []
    size = 0
    for item in items:
        if isinstance(item, Problem):
            summary.problems.append(item)
            continue
        body = serialised(item)
        batch.append(
            (item.thread_id, True, body) if isinstance(item, Entry) else (item.id, False, body)
        )
        size += len(body)
        if len(batch) == _THREADS_PER_JOB or size > _BYTES_PER_JOB:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class Pipeline:
    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb = kb

    def ingest(self, *paths: str | Path, source: str | None = None) -> Summary:
        """Add files and folders of any known format. Bad input is listed, not raised."""
        return self.add(read_paths([Path(path) for path in paths], source=source))

    def add(
        self, items: Iterable[Item], *, source_state: SourceState | None = None, embed: bool = True
    ) -> Summary:
        """Add threads and entries, which are searchable when this returns.

        `source_state` is stored with the last of them, never before.
        """
        summary = Summary()
        on_the_way: Counter[str] = Counter()
        job_ids: deque[list[str]] = deque()

        def changed_only() -> Iterator[Job]:
            for batch in _in_batches(items, summary):
                with self.kb.database.reading() as connection:
                    stored = writes.stored_digests(connection, [id for id, _, _ in batch])
                job, ids = [], []
                for id, curated, body in batch:
                    # An earlier copy that is still on its way will replace the stored one.
                    if id not in on_the_way and stored.get(id) == digest(body):
                        summary.unchanged += 1
                    else:
                        on_the_way[id] += 1
                        ids.append(id)
                        job.append((curated, body))
                if job:
                    job_ids.append(ids)
                    yield job

        held: list[Prepared] | None = None
        with self._indexing() as stored_more:
            for done in run_jobs(changed_only()):
                summary.problems += [item for item in done if isinstance(item, Problem)]
                if held is not None:
                    summary.count(self.kb.put(held))
                    stored_more(len(held))
                    on_the_way -= Counter(job_ids.popleft())
                held = [item for item in done if isinstance(item, Prepared)]
            if held or source_state:
                summary.count(self.kb.put(held or [], source_state))
        if embed:
            self.kb.embed()
        return summary

    def rebuild(
        self, *, embed: bool = True, on_threads: Callable[[int], None] | None = None
    ) -> Summary:
        """Extract every stored thread again. Votes and corrections stay."""
        summary = Summary()
        digests: deque[list[str]] = deque()

        def jobs() -> Iterator[Job]:
            for batch in self.kb.originals():
                digests.append([original.digest for original in batch])
                yield [(original.curated, zlib.decompress(original.body)) for original in batch]

        with self._indexing() as stored_more:
            for done in run_jobs(jobs()):
                summary.problems += [item for item in done if isinstance(item, Problem)]
                pairs = zip(digests.popleft(), done, strict=True)
                rebuilt = [(read_as, item) for read_as, item in pairs if isinstance(item, Prepared)]
                with self.kb.database.writing() as connection:
                    writes.put_rebuilt(connection, rebuilt)
                summary.updated += len(rebuilt)
                stored_more(len(rebuilt))
                if on_threads:
                    on_threads(len(done))
        if embed:
            self.kb.embed()
        return summary

    @contextmanager
    def _indexing(self) -> Iterator[Callable[[int], None]]:
        """Index in the background while more is stored, and to the end afterwards."""
        running: Future[None] | None = None
        waiting = 0

        def stored_more(count: int) -> None:
            nonlocal running, waiting
            waiting += count
            if waiting >= _INDEX_EVERY and (running is None or running.done()):
                running, waiting = background.submit(self.kb.refresh), 0

        # A failure in the background shows again in the last refresh, if it lasts.
        with ThreadPoolExecutor(1) as background:
            yield stored_more
        self.kb.refresh()
