"""Choose among the offers by what the user has said, or find the fact that would decide."""

import re
from dataclasses import dataclass
from typing import ClassVar

from kb.chat.facts import Facts, fact_name, fact_names, likeness
from kb.chat.messages import Question
from kb.chat.offers import audience
from kb.records import Environment, Fix, Incident, Result

_CLOSE_SHARE = 0.4
_SAME_ERROR = 95
_WORTH_ASKING = 0.25
_ORDINALS = (r"\b(?:first|former|1st)\b", r"\b(?:second|latter|2nd|last)\b")
_BARE_VERSION = re.compile(r"\W*v?(\d{1,4}(?:\.\d{1,5}){0,3})\W*")


@dataclass(frozen=True)
class Candidate:
    result: Result
    fix: Fix
    home: Incident
    """The fix's own incident, which for a borrowed fix is not the result's."""
    error_likeness: float

    def is_close_to(self, other: "Candidate") -> bool:
        as_proven = self.fix.status != "suggested" or other.fix.status == "suggested"
        as_likely = self.result.confidence >= other.result.confidence * _CLOSE_SHARE
        same_error = self.error_likeness >= max(_SAME_ERROR, other.error_likeness)
        return as_proven and (as_likely or same_error)


def best_fitting(candidates: list[Candidate], stated: Facts) -> Candidate:
    """The first candidate, unless what the user has stated speaks for another."""
    first = candidates[0]
    if not stated:
        return first

    def is_eligible(candidate: Candidate) -> bool:
        if candidate.is_close_to(first):
            return True
        # A less likely fix is preferred only to one that is written for another platform.
        ours, firsts = (stated.agreement(audience(c.fix)) for c in (candidate, first))
        return ours > 0 and (firsts < 0 or candidate.result is first.result)

    def fit(candidate: Candidate) -> tuple[int, int]:
        # A report gains nothing by being silent about its machine.
        theirs = candidate.home.environment
        firsts = {key: values for key, values in first.home.environment.items() if key in theirs}
        lead = stated.agreement(theirs) - stated.agreement(firsts)
        return stated.agreement(audience(candidate.fix)), lead

    return max(filter(is_eligible, candidates), key=fit)


@dataclass(frozen=True)
class Fork:
    """Two close candidates, and the fact in which their reports differ."""

    OPENING: ClassVar[str] = "Two reports fit about equally well and have different fixes."

    key: str
    values: tuple[str, str]

    @property
    def question(self) -> Question:
        one, other = self.values
        text = f"{self.OPENING} What is your {fact_name(self.key)}: {one} or {other}?"
        return Question(text=text, choices=[one, other])

    def answered_by(self, typed: str) -> Environment:
        """Understands a bare `12.1` or "the second", which mean nothing without the question."""
        said = typed.lower()
        named = [
            value
            for value in self.values
            if re.search(rf"(?<![\w.]){re.escape(value.lower())}(?!\w)", said)
        ]
        if len(said.split()) <= 4:
            named = named or [
                value
                for value, ordinal in zip(self.values, _ORDINALS, strict=True)
                if re.search(ordinal, said)
            ]
        if not named and self.values[0][:1].isdigit() and (bare := _BARE_VERSION.fullmatch(said)):
            named = [bare[1]]
        return {self.key: named} if len(named) == 1 else {}


def fork(chosen: Candidate, candidates: list[Candidate], known: Facts) -> Fork | None:
    """The one unknown fact that would tell the chosen candidate from its closest rival."""
    rivals = (c for c in candidates if c.home.id != chosen.home.id and c.is_close_to(chosen))
    if (rival := next(rivals, None)) is None:
        return None
    if rival.result.confidence < _WORTH_ASKING and rival.error_likeness < _SAME_ERROR:
        return None
    ours, theirs = chosen.home.environment, rival.home.environment
    if known.agreement(ours) > known.agreement(theirs):
        return None
    differing = {
        key: likeness(key, ours[key], theirs[key])
        for key in ours
        if ours[key] and theirs.get(key) and key not in known.have and key not in known.lack
    }
    keys = [key for key, alike in differing.items() if alike < 1]
    if len(keys) > 1:
        # Any two machines differ in small ways. Of several differences, only a stark one counts.
        keys = [key for key in fact_names() if differing.get(key) == -1]
    return Fork(keys[0], (ours[keys[0]][0], theirs[keys[0]][0])) if keys else None
