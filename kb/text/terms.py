"""From stable words to the terms that are indexed, and to their hashes."""

import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from kb.text.masks import identifier_parts

Hashes = NDArray[np.uint32]

_CACHED = 1 << 16
_PAIR_MULTIPLIER = np.uint32(0x9E3779B1)
_SHORTEST_STEM = 4


@lru_cache(maxsize=_CACHED)
def term(word: str) -> str:
    """Lower case, without the ending that sets "fails", "failed" and "failing" apart."""
    lower = word.lower()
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
