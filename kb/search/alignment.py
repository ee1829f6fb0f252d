"""How closely a pasted line and a known line say the same thing."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache, lru_cache

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel, MatchingBlock

from kb.index.document import ANY_WORDS
from kb.text.logs import Line
from kb.text.masks import codes_in, stable_words
from kb.text.tables import compile_any, load_table
from kb.text.terms import term

_MOST_WORDS = 80
_CACHED = 1024
_OWN_MESSAGE_WORDS, _LONG_MESSAGE_WORDS = 5, 15
_NEAR_WORD = 80
_HELD, _LEAST_HELD, _DECIDING_WORD, _LONG_MESSAGE = 0.85, 0.3, 0.45, 5
_LONGEST_SUBSTITUTION = 2
# What stands before or after the shared part is often a prefix, a location or a remark.
_OUTSIDE_WEIGHT = 0.4
_MOST_OUTSIDE = 1.0
# Paths, and the names of hosts and users.
_INCIDENTAL = re.compile(r"(?<!\S)[^\s/\\]*+[/\\]\S*|\b(?:host|node|user|server at|pod) \S+")
_AROUND_A_REASON = re.compile(r"(?:caused|by|os|error|errno|or|directory|on|device|code_\d+| )*+")
_EXCEPTION = re.compile(r"\b[a-z]{3,40}(?:error|exception)\b")


@dataclass(frozen=True, slots=True)
class Alignment:
    pasted: float = 0
    """The share of the pasted line that the known line has, in order and by rarity."""
    known: float = 0
    """The same share of the known line."""
    shared: float = 0
    """The summed rarity of what they share."""
    swapped: float = 0
    """The rarity of a word that stands where the other line has a different one."""
    conflict: bool = False
    lacking: float = 0
    """The rarity of the known line's rarest word that the pasted one lacks."""

    @property
    def differs(self) -> bool:
        return self.conflict or self.swapped > 0

    @property
    def is_held(self) -> bool:
        """Whether the pasted line has the known one in it. In a short message, each name counts."""
        odd = max(self.swapped, self.lacking * (self.shared < _LONG_MESSAGE))
        is_whole = self.known >= _HELD and self.shared >= _LEAST_HELD
        return is_whole and odd < _DECIDING_WORD and not self.conflict

    @property
    def agreement(self) -> float:
        return float((self.pasted * self.known) ** 0.5)


@cache
def _reasons() -> re.Pattern[str]:
    reasons = load_table("verdicts")["reasons"]
    return re.compile("|".join(re.escape(reason.lower()) for reason in reasons))


def is_bare_reason(masked: str) -> bool:
    """Whether the line gives a system's reason and not what failed, as any program might."""
    rest, found = _reasons().subn("", masked)
    return found > 0 and _AROUND_A_REASON.fullmatch(rest) is not None


@lru_cache(_CACHED)
def _distinguishing(pasted: str) -> tuple[set[str], set[str], set[str], str]:
    """Its codes, system reasons and exception types, and the message that follows those."""
    kinds, message = set(_EXCEPTION.findall(pasted)), _EXCEPTION.split(pasted)[-1]
    return set(codes_in(pasted)), set(_reasons().findall(pasted)), kinds, message


def conflicts(pasted: str, known: str) -> bool:
    """Whether they name different codes, exception types or system reasons."""
    codes, reasons, kinds, message = _distinguishing(pasted)
    # A long message, or the very same one, is one failure whichever exception carries it.
    is_repeated = message.count(" ") >= _OWN_MESSAGE_WORDS and message in known
    if is_repeated or pasted.count(" ") >= _LONG_MESSAGE_WORDS:
        kinds = set()
    finders = (codes, codes_in), (reasons, _reasons().findall), (kinds, _EXCEPTION.findall)
    return any(
        mine and (theirs := find(known)) and mine.isdisjoint(theirs) for mine, find in finders
    )


@cache
def _name_patterns() -> list[re.Pattern[str]]:
    return [compile_any([each], "verdicts") for each in load_table("verdicts")["names"]]


@lru_cache(_CACHED)
def _names(masked: str) -> tuple[frozenset[str], ...]:
    return tuple(frozenset(pattern.findall(masked)) for pattern in _name_patterns())


def names_another(pasted: str, known: str) -> bool:
    """Whether they name different libraries, headers, symbols or modules."""
    if not any(_names(pasted)):
        return False
    pairs = zip(_names(pasted), _names(known), strict=True)
    return any(mine and theirs - {ANY_WORDS} and mine.isdisjoint(theirs) for mine, theirs in pairs)


@lru_cache(_CACHED)
def _weighed(masked: str, rarity: Callable[[str], float]) -> tuple[list[str], list[float]]:
    terms = list(map(term, masked.split()[:_MOST_WORDS]))
    return terms, list(map(rarity, terms))


def align(
    pasted: str, known: str, rarity: Callable[[str], float], incidental: Collection[str] = ()
) -> Alignment:
    """Both lines are masked. `incidental` terms, such as a path's, may differ without harm."""
    (mine, my_weights), (theirs, their_weights) = _weighed(pasted, rarity), _weighed(known, rarity)
    if mine and pasted == known:
        shared = sum(my_weights)
        return Alignment(shared / (shared + 1e-6), shared / (shared + 1e-6), shared)
    # Both find a longest common sequence; the one in fewer pieces skips a prefix's stray words.
    forward = Indel.editops(mine, theirs).as_matching_blocks()
    backward = Indel.editops(mine[::-1], theirs[::-1]).as_matching_blocks()
    blocks = [b for b in forward if b.size]
    if len(backward) < len(forward):
        turned = (b for b in reversed(backward) if b.size)
        blocks = [
            MatchingBlock(len(mine) - b.a - b.size, len(theirs) - b.b - b.size, b.size)
            for b in turned
        ]
    if not blocks:
        return Alignment()
    shared = sum(sum(my_weights[b.a : b.a + b.size]) for b in blocks)
    my_rest = their_rest = swapped = 0.0
    starts = [(0, 0), *((b.a + b.size, b.b + b.size) for b in blocks)]
    ends = [*((b.a, b.b) for b in blocks), (len(mine), len(theirs))]
    for gap, ((a, b), (a_end, b_end)) in enumerate(zip(starts, ends, strict=True)):
        if a == a_end and b == b_end:
            continue
        my_gap, their_gap = sum(my_weights[a:a_end]), sum(their_weights[b:b_end])
        inside = 0 < gap < len(blocks)
        if a_end - a == 1 == b_end - b and fuzz.ratio(mine[a], theirs[b]) >= _NEAR_WORD:
            shared += min(my_gap, their_gap) * _NEAR_WORD / 100
            continue
        lengths = a_end - a, b_end - b
        replaced = gap > 0 and min(lengths) > 0
        if ANY_WORDS in theirs[b:b_end]:
            their_gap = sum(rarity(name) for name in theirs[b:b_end] if name != ANY_WORDS)
            replaced = inside = False
        elif all(name in incidental for name in mine[a:a_end]) and a_end > a:
            replaced = inside = False
        if replaced and max(lengths) <= _LONGEST_SUBSTITUTION:
            swapped = max(swapped, *my_weights[a:a_end])
        if not (inside or replaced):
            my_gap, their_gap = (
                min(g * _OUTSIDE_WEIGHT, _MOST_OUTSIDE) for g in (my_gap, their_gap)
            )
        my_rest += my_gap
        their_rest += their_gap
    # Releases rename the exception that carries a message.
    message = blocks[0].b if blocks[0].b and theirs[blocks[0].b - 1].endswith("error") else 0
    return Alignment(
        pasted=shared / (shared + my_rest + 1e-6),
        known=shared / (shared + their_rest + 1e-6),
        shared=shared,
        swapped=swapped,
        lacking=max(map(rarity, set(theirs[message:]).difference(mine, [ANY_WORDS])), default=0),
        conflict=conflicts(pasted, known),
    )


def incidental_terms(line: Line) -> set[str]:
    return set(map(term, stable_words(" ".join(_INCIDENTAL.findall(line.text)))))
