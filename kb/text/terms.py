"""From stable words to the terms that are indexed, and to their hashes."""

import re
import zlib
from array import array
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray
from Stemmer import Stemmer

from kb.text.masks import chunk_words, chunks_of, identifier_parts
from kb.text.tables import load_table

Hashes = NDArray[np.uint32]

_CACHED = 1 << 16
_PAIR_MULTIPLIER = np.uint32(0x9E3779B1)
_LONGEST_DETAIL = 100
_SOURCE_LINE = re.compile(r"(?<![\w-])[\w-]++\.[a-z]{1,4}:\d{1,6}")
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
    # A stemmer of its own, since one must not be shared between threads.
    return str(Stemmer("english", 0).stemWord(lower)) if lower.isalpha() else lower


@cache
def usual_shares() -> dict[str, float]:
    """For ordinary terms, the share of technical threads that hold them."""
    table = load_table("words")
    tiers = {"common": 1 / 20, "everywhere": 1 / 3}
    return {term(word): tiers[tier] for tier in tiers for word in " ".join(table[tier]).split()}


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


def _details(chunk: str) -> list[str]:
    if chunk.isalpha():
        return []
    if not _VOLATILE_CHUNK.search(chunk):
        return [chunk]
    end = chunk[-_LONGEST_DETAIL:]
    return _VERSION.findall(end) + _SOURCE_LINE.findall(end) if "." in end else []


def _packed(names: Iterable[str]) -> bytes:
    return array("I", map(zlib.crc32, map(str.encode, names))).tobytes()


@lru_cache(maxsize=_CACHED)
def _chunk_details(chunk: str) -> bytes:
    return _packed(f"={detail}" for detail in _details(chunk))


def detail_hashes(text: str) -> Hashes:
    """What masking drops but two runs of one build share: punctuation, source lines, versions."""
    return np.frombuffer(b"".join(map(_chunk_details, chunks_of(text))), np.uint32)


@lru_cache(maxsize=_CACHED * 2)
def _analysed_chunk(chunk: str) -> tuple[str, str, bytes, bytes]:
    words = chunk_words(chunk)
    terms, parts = list(map(term, words)), part_terms(words)
    extras = parts + [f"={detail}" for detail in _details(chunk)]
    return " ".join(terms), " ".join(parts), _packed(terms), _packed(extras)


def analysed(text: str) -> tuple[str, str, Hashes]:
    """A whole text's terms, their parts, and the hashes of those, of pairs and of details.

    The same as the functions above give, with one cache lookup a chunk: indexing spends its
    time here.
    """
    columns = list(zip(*map(_analysed_chunk, chunks_of(text)), strict=True)) or [()] * 4
    singles, extras = (np.frombuffer(b"".join(column), np.uint32) for column in columns[2:])
    every = np.concatenate([singles, pair_hashes(singles), extras])
    return " ".join(columns[0]), " ".join(columns[1]), every
