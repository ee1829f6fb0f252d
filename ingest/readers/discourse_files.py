"""Gathers the files of each Discourse topic, which may be several pages or several formats."""

from collections.abc import Iterable, Iterator

from ingest.readers.base import Item
from ingest.readers.copies import PartialThread, is_bare, joined
from ingest.readers.scratch import scratch_database
from kb.records import Thread

_SCHEMA = "CREATE TABLE copies (id, whole, bare, record); CREATE INDEX by_id ON copies (id);"


class TopicFiles:
    def __init__(self) -> None:
        self._database = scratch_database(_SCHEMA)

    def close(self) -> None:
        self._database.close()

    def add(self, items: Iterable[Item]) -> Iterator[Item]:
        """Keep the threads until `finish`, and pass the problems on."""
        for item in items:
            if isinstance(item, Thread):
                whole = not isinstance(item, PartialThread)
                row = [item.id, whole, is_bare(item), item.model_dump_json()]
                self._database.execute("INSERT INTO copies VALUES (?, ?, ?, ?)", row)
            else:
                yield item

    def finish(self) -> Iterator[Item]:
        topics = "SELECT id, max(whole), min(bare) FROM copies GROUP BY id ORDER BY min(rowid)"
        poorest_first = "SELECT record FROM copies WHERE id = ? ORDER BY whole, bare DESC, rowid"
        for thread_id, whole, bare in self._database.execute(topics):
            rows = self._database.execute(poorest_first, [thread_id])
            thread, *others = (Thread.model_validate_json(record) for (record,) in rows)
            for other in others:
                thread = joined(thread, other)
            yield thread if whole else PartialThread.of(thread, bare=bare)
