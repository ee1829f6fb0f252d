"""Packs: what `export --pack` writes, for a colleague's `ingest` to merge into what they have."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ingest.copies import PartialEntry, PartialThread
from ingest.files.stream import TextFile
from ingest.items import Item
from ingest.sources.base import Fields, Source
from kb import ids
from kb.errors import InputError, NotFoundError
from kb.records import Entry, Record, SavedCorrection, Thread

# Extraction workers import every source, and have no use for the store.
if TYPE_CHECKING:
    from kb import KnowledgeBase

_FORMAT: Literal[1] = 1


class _Line(Record):
    knownfix_pack: Literal[1]
    thread: Thread | None = None
    entry: Entry | None = None
    correction: SavedCorrection | None = None


class Packs(Source):
    formats = "packs"

    def claims_record(self, fields: Fields) -> bool:
        return "knownfix_pack" in fields

    def read_record(self, fields: Fields, file: TextFile) -> Iterator[Item]:
        if fields["knownfix_pack"] != _FORMAT:
            raise InputError("a pack of a newer knownfix; upgrade this one")
        line = _Line.model_validate(fields)
        if line.thread:
            yield PartialThread.of(line.thread)
        elif line.entry:
            yield PartialEntry.model_validate(dict(line.entry))
        elif line.correction:
            yield line.correction
        else:
            raise InputError("a pack's line holds a `thread`, an `entry` or a `correction`")


def _lines(kb: "KnowledgeBase", source: str | None) -> Iterator[_Line]:
    for record in kb.written(source):
        if isinstance(record, Thread):
            yield _Line(knownfix_pack=_FORMAT, thread=record)
        else:
            yield _Line(knownfix_pack=_FORMAT, entry=record)
    for listed in kb.corrections(source):
        correction = SavedCorrection(**listed.model_dump(exclude={"orphaned", "title"}))
        yield _Line(knownfix_pack=_FORMAT, correction=correction)


def write_pack(kb: "KnowledgeBase", path: Path, source: str | None = None) -> int:
    """Returns how many records it holds. The file appears only once it is whole."""
    names = [each.name for each in kb.sources() if each.threads]
    source = source and ids.source_name(source)
    if not names:
        raise NotFoundError(f"{kb.store_name} holds nothing to pack.")
    if source and source not in names:
        raise NotFoundError(f"No source has that name. There are: {', '.join(names)}.")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a file. Name the file to write.")
    partial, count = path.with_name(f".{path.name}.partial"), 0
    try:
        with gzip.open(partial, "wb", 6) if path.suffix == ".gz" else partial.open("wb") as file:
            for line in _lines(kb, source):
                file.write(line.model_dump_json(exclude_defaults=True).encode() + b"\n")
                count += 1
        partial.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from error
    finally:
        partial.unlink(missing_ok=True)
    return count
