"""A thread and its incidents, serialised for the store. Workers make these, so no SQL here."""

import hashlib
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from kb import ids
from kb.records import Entry, Incident, Record, Thread, with_feedback
from kb.records.excerpts import Excerpts
from kb.text.masks import stable_words
from kb.text.redact import redact

EXTRACTION_VERSION = 3
"""Raise it when `rebuild` would give stored threads better records. Users are then told."""
STORED_TYPE = np.dtype("<f2")
_LENGTH_TOLERANCE = 0.01
_GIST_WORDS, _GIST_ERROR, _GIST_QUESTION = 50, 120, 600
_FEWEST_TITLE_WORDS = 3
_LONGEST_ALIAS = 500


def storable(text: str) -> str:
    """PostgreSQL refuses NUL in text, and every database a lone surrogate."""
    return text.replace("\x00", "\ufffd").encode(errors="replace").decode()


def source_spellings(name: str | None) -> set[str]:
    """A source that came from an address is stored in lower case."""
    return {storable(name), storable(name).lower()} if name else set()


def serialised(record: Record) -> bytes:
    return record.model_dump_json(exclude_defaults=True).encode()


def digest(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()[:32]


def is_unit_vector(data: bytes) -> bool:
    if not isinstance(data, bytes) or len(data) % STORED_TYPE.itemsize:
        return False
    with np.errstate(invalid="ignore"):
        length = np.linalg.norm(np.frombuffer(data, STORED_TYPE).astype(np.float32))
    return bool(abs(length - 1) < _LENGTH_TOLERANCE)


def _title_alias(title: str) -> str | None:
    words = re.findall(r"\w+", title.lower())
    return f"title:{' '.join(words)}" if len(words) >= _FEWEST_TITLE_WORDS else None


def _link_alias(target: str) -> str:
    if parts := ids.split_thread_url(target):
        return ids.thread_id(*parts)
    return (" " in target and _title_alias(target)) or target


def _alias_keys(names: Sequence[str | None]) -> list[str]:
    return sorted({storable(name[:_LONGEST_ALIAS]) for name in names if name})


def _gist(incident: Incident, text: Excerpts) -> str:
    """One short text, in the words that a person would ask in: a raw log embeds poorly."""
    symptom = incident.symptom
    errors = [error[:_GIST_ERROR] for error in symptom.errors[:1]]
    parts = dict.fromkeys([incident.title, *errors, text.question[:_GIST_QUESTION]])
    return " ".join(stable_words("\n".join(parts))[:_GIST_WORDS])


def redacted(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: redacted(item) for key, item in value.items()}
    if isinstance(value, list):
        return [redacted(item) for item in value]
    return redact(value) if isinstance(value, str) else value


class Content(NamedTuple):
    """All that the word index reads of an incident, as it is stored."""

    record: str
    searchable: bytes
    is_main: bool


@dataclass(frozen=True, slots=True)
class PreparedIncident:
    id: str
    status: str
    facets: str
    gist: str
    record: str
    searchable: bytes
    links: list[tuple[str, str]]

    @classmethod
    def of(cls, incident: Incident, searchable: Excerpts) -> Self:
        pairs = [(key, value) for key, values in incident.environment.items() for value in values]
        links = {
            (alias, link.kind)
            for link in incident.links
            for alias in _alias_keys([_link_alias(link.target)])
        }
        return cls(
            id=incident.id,
            status=incident.status,
            facets=storable("".join(f"\n{key}={value}" for key, value in pairs).lower()),
            gist=_gist(incident, searchable),
            record=serialised(incident).decode(),
            searchable=zlib.compress(serialised(searchable), 1),
            links=sorted(links),
        )


@dataclass(frozen=True, slots=True)
class Prepared:
    id: str
    curated: bool
    source: str
    digest: str
    body: bytes
    aliases: list[str]
    incidents: list[PreparedIncident]
    extraction: int = EXTRACTION_VERSION

    @classmethod
    def of(cls, original: Thread | Entry, found: Sequence[tuple[Incident, Excerpts]]) -> Self:
        main = found[0][0]
        curated = isinstance(original, Entry)
        body = serialised(original)
        # An entry only summarises its link, so links to that address do not mean the entry.
        names = [] if curated else [_link_alias(main.url or ""), _title_alias(main.title)]
        return cls(
            id=main.thread_id,
            curated=curated,
            source=storable(main.source),
            digest=digest(body),
            body=zlib.compress(body, 1),
            aliases=_alias_keys([main.thread_id, *names]),
            incidents=[PreparedIncident.of(*pair) for pair in found],
        )

    @classmethod
    def of_entry(cls, entry: Entry) -> Self:
        entry = Entry.model_validate(redacted(entry.model_dump()))
        incident = with_feedback(entry.to_incident(), {}, {})
        return cls.of(entry, [(incident, Excerpts.of_entry(entry))])
