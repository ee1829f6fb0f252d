"""From stable words to the terms that are indexed, and to their hashes."""

import re
import zlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from kb.text.masks import identifier_parts
from kb.text.tables import load_table

Hashes = NDArray[np.uint32]

_CACHED = 1 << 16
_PAIR_MULTIPLIER = np.uint32(0x9E3779B1)
_SHORTEST_STEM = 4
_SOURCE_LINE = re.compile(r"([\w-]{1,60}\.[a-z]{1,4}):(\d{1,6})")
_VERSION = re.compile(r"(?<![\d.])\d{1,4}\.\d{1,3}\.\d{1,4}(?![\d.])")
_VOLATILE_CHUNK = re.compile(r"[/\\]|\d\d")


@cache
def _synonyms() -> dict[str, str]:
    groups = [line.lower().split() for line in reversed(load_table("words")["synonyms"])]
    return {word: group[0] for group in groups for word in group}


@lru_cache(maxsize=_CACHED)
def term(word: str) -> str:
    """Lower case, without the ending that sets "fails", "failed" and "failing" apart."""
    lower = word.lower()
    lower = _synonyms().get(lower, lower)
    if lower.isalpha() and not lower.endswith("ss"):
        for ending in ("ing", "ed", "es", "s", "e"):
            if lower.endswith(ending) and len(lower) - len(ending) >= _SHORTEST_STEM:
                return lower[: -len(ending)]
    return lower


@lru_cache(maxsize=_CACHED)
def term_hash(term: str) -> int:
    return zlib.crc32(term.encode())


@lru_cache(maxsize=_CACHED)
def _part_terms(word: str) -> tuple[str, ...]:
    return tuple(map(term, identifier_parts(word)))


def part_terms(words: Iterable[str]) -> list[str]:
    """The terms inside the compound identifiers among `words`."""
    return list(chain.from_iterable(map(_part_terms, dict.fromkeys(words))))


def hashes(terms: Sequence[str]) -> Hashes:
    return np.fromiter(map(term_hash, terms), np.uint32, len(terms))


def pair_hashes(sequence: Hashes) -> Hashes:
    """One hash for each two neighbours."""
    return sequence[:-1] * _PAIR_MULTIPLIER + sequence[1:]


def phrases(terms: Sequence[str]) -> list[str]:
    """Each two neighbours as one term."""
    return list(map("+".join, pairwise(terms)))


@lru_cache(maxsize=_CACHED)
def _chunk_details(chunk: str) -> tuple[int, ...]:
    if not _VOLATILE_CHUNK.search(chunk):
        exact = [] if chunk.isalpha() else [chunk]
    else:
        exact = _VERSION.findall(chunk[-200:])
    exact += map(":".join, _SOURCE_LINE.findall(chunk[-200:]))
    return tuple(zlib.crc32(b"=" + detail.encode()) for detail in exact)


def detail_hashes(text: str) -> list[int]:
    """What masking drops but two runs of one build share: punctuation, source lines, versions."""
    chunks = set(text.replace('", line ', ":").split())
    return list(chain.from_iterable(map(_chunk_details, chunks)))
