"""What the ranker needs of an incident, worked out once and kept in the word index."""

import marshal
import re
import zlib
from dataclasses import dataclass
from enum import IntFlag
from itertools import islice
from typing import Self

import numpy as np
from numpy.typing import NDArray

from kb.index.fix_facts import MOST_RANKED, FixFacts, setting_of
from kb.index.scope import TAGS, tags_of
from kb.records import Environment, Incident
from kb.records.excerpts import Excerpts
from kb.text.masks import mask
from kb.text.roles import Role, role_of
from kb.text.terms import Hashes, analysed, phrases
from kb.text.unwrap import messages

# Raise it when the log reader, the terms or the document change: indexes then rebuild themselves.
INDEX_VERSION = 26
FIELDS = ("terms", "headline", "answered", "curated", TAGS)
"""Each holds terms with spaces between them. `answered` and `curated` repeat the headline of some
documents, so that those are found among any number of others."""
ANY_WORDS = "any_words"
"""Stands in a masked line for a curated message's `{{variable}}`."""
STARTER_SOURCE = "starter"
_VARIABLE = re.compile(r"\{\{[^{}\n]{0,60}\}\}")
_FEW_ERRORS, _MOST_ERRORS = 12, 40
# Several times quicker to load than JSON, and a search loads dozens.
_MARSHAL_FORMAT = 4
LONGEST_COMPARED = 250
_RECOGNISED = 30


class Place(IntFlag):
    """Where in an incident a term stands."""

    TITLE = 1
    SYMPTOM = 2
    LOG = 4
    QUESTION = 8
    REPLY_LOG = 16
    REPLIES = 32
    ERRORS = 64


_HEADLINE = (Place.TITLE, Place.ERRORS)
_SIZED = np.array([Place.SYMPTOM, Place.LOG, Place.LOG | Place.QUESTION, 255], np.uint8)[:, None]


def line_key(masked: str) -> str:
    """A whole line as one term, so that it is found however common its words are."""
    return f"={zlib.crc32(masked[:LONGEST_COMPARED].encode()):x}"


def _masked(line: str) -> str:
    """As the log reader would give it, since an entry's line may keep a prefix or be JSON."""
    return mask(" ".join(messages(_VARIABLE.sub(f" {ANY_WORDS} ", line).strip())))[
        :LONGEST_COMPARED
    ]


def _errors(incident: Incident, text: Excerpts) -> tuple[dict[str, list[int]], int]:
    """Masked lines with the posts that show them, and how many are the symptom's own."""
    stated = "\n".join(incident.symptom.errors).splitlines()[:_MOST_ERRORS]
    is_curated = incident.kind == "curated"
    specific = [line for line in stated if is_curated or role_of(line) is not Role.GENERIC]
    errors = {_masked(line): [incident.post or 0] for line in specific}
    own = len(errors)
    for error in incident.post_errors:
        errors.setdefault(mask(error.text)[:LONGEST_COMPARED], []).append(error.post)
    for line in text.errors[: _FEW_ERRORS * (not is_curated)]:
        errors.setdefault(mask(line)[:LONGEST_COMPARED], [incident.post or 0])
    return dict(islice(errors.items(), _MOST_ERRORS)), own


def _unexcerpted(incident: Incident, text: Excerpts) -> list[str]:
    """The excerpt of a long thread ends before its last fixes."""
    said = (fix.text for fix in incident.usable_fixes if text.is_cut)
    return [each for each in said if each[:_RECOGNISED] not in text.replies]


@dataclass(slots=True)
class Document:
    id: str
    thread_id: str
    url: str | None
    post: int
    status: str
    tags: tuple[str, ...]
    curated: bool
    from_starter: bool
    title: str
    errors: dict[str, list[int]]
    """Masked error lines, the symptom's first, each with the posts that show it."""
    own_errors: int
    """How many of those are the symptom's, and say more than a bare signal or a wrapper does."""
    environment: Environment
    setting: str
    """The name of the flag or variable that its best fix changes, if that is known."""
    sizes: tuple[int, ...]
    """How many of its hashes stand in its symptom, its log, its opening post, and anywhere."""
    stated: bytes
    """The hashes of its title and symptom."""
    packed_fixes: bytes
    hashes: Hashes
    """Of its terms and term pairs, ascending."""
    places: NDArray[np.uint8]

    @classmethod
    def of(
        cls, incident: Incident, text: Excerpts, main: bool
    ) -> tuple[Self, dict[str, list[str]]]:
        """The document, and the terms to index by field."""
        later_errors = (error.text for error in incident.post_errors)
        texts = {
            # A later incident is not what its thread's title is about.
            Place.TITLE: incident.title if main else incident.symptom.summary,
            Place.SYMPTOM: "\n".join(incident.symptom.errors),
            Place.LOG: "\n".join(text.log),
            Place.QUESTION: text.question,
            Place.REPLY_LOG: "\n".join(text.reply_log),
            Place.REPLIES: "\n".join([text.replies, *_unexcerpted(incident, text)]),
            Place.ERRORS: "\n".join(dict.fromkeys([*text.errors, *later_errors])),
        }
        curated = incident.kind == "curated"
        errors, own = _errors(incident, text)
        indexed: dict[str, list[str]] = {"terms": [], "headline": list(map(line_key, errors))}
        keys: list[NDArray[np.int64]] = [np.empty(0, np.int64)]
        for place, content in texts.items():
            if content:
                terms, parts, units = analysed(_VARIABLE.sub(" ", content) if curated else content)
                indexed["terms"] += terms, parts
                if place in _HEADLINE:
                    indexed["headline"] += terms, parts, *phrases(terms.split())
                keys.append(units.astype(np.int64) << 8 | place.value)
        if curated or incident.usable_fixes:
            indexed["curated" if curated else "answered"] = indexed["headline"]
        ordered = np.sort(np.concatenate(keys))
        every = (ordered >> 8).astype(np.uint32)
        first = np.flatnonzero(np.diff(every, prepend=~every[:1]))
        places = np.bitwise_or.reduceat(ordered.astype(np.uint8), first)
        change = next((fix.key_change for fix in incident.usable_fixes), None)
        ranked = incident.fixes[:MOST_RANKED]
        document = cls(
            id=incident.id,
            thread_id=incident.thread_id,
            url=incident.url,
            post=incident.post or 0,
            status=incident.status,
            tags=tags_of(incident),
            curated=curated,
            from_starter=curated and incident.source == STARTER_SOURCE,
            title=mask(texts[Place.TITLE])[:LONGEST_COMPARED],
            errors=errors,
            own_errors=own,
            environment=incident.environment,
            setting=setting_of(change),
            sizes=tuple(np.count_nonzero(places & _SIZED, axis=1).tolist()),
            stated=every[first[places & int(Place.TITLE | Place.SYMPTOM) > 0]].tobytes(),
            packed_fixes=marshal.dumps(
                [tuple(FixFacts.of(fix, incident)) for fix in ranked], _MARSHAL_FORMAT
            ),
            hashes=every[first],
            places=places,
        )
        return document, indexed | {TAGS: list(document.tags)}

    @property
    def compared_lines(self) -> list[str]:
        """Those whose terms the ranker weighs by rarity."""
        return [self.title, *self.errors]

    @property
    def fixes(self) -> list[FixFacts]:
        """Unpacked on demand, since only the leading candidates' are ranked."""
        return list(map(FixFacts._make, marshal.loads(self.packed_fixes)))

    def to_bytes(self) -> bytes:
        facts = [getattr(self, name) for name in self.__slots__[:-2]]
        size = len(self.hashes).to_bytes(4, "little")
        return (
            size
            + self.hashes.tobytes()
            + self.places.tobytes()
            + marshal.dumps(facts, _MARSHAL_FORMAT)
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        size = int.from_bytes(data[:4], "little")
        facts = marshal.loads(data[4 + 5 * size :])
        facts += (
            np.frombuffer(data, np.uint32, size, 4),
            np.frombuffer(data, np.uint8, size, 4 + 4 * size),
        )
        return cls(*facts)
