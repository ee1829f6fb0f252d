"""What the ranker needs of a fix, worked out once and kept with its incident's document."""

import re
from array import array
from math import log, log1p
from typing import NamedTuple, Self

from kb.models import log_odds
from kb.records import Environment, Fix, Incident
from kb.text.environment import read_environment
from kb.text.masks import stable_words
from kb.text.terms import term, term_hash, usual_shares

_ADDRESS = re.compile(r"https?://\S+")
_NAMED = re.compile(r"`[^`\n]{1,200}`|(?<!\w)--[\w-]{2,40}|\b[A-Z][A-Z0-9]{1,30}_\w{1,60}")
_VERSION = re.compile(r"(?<![\d.])\d{1,4}\.\d{1,3}(?!\d)")
_READER, _FIXED = re.compile(r"\b[Yy]ou\b"), re.compile(r"\b[Ff]ixed\b")
_CHANGE = re.compile(r"\b[0-9a-f]{7,40}\b|#\d\d|/pull/")
_BRIEF = 60
MOST_RANKED = 12
"""Of one incident's fixes."""
_MOST_READ = 900
_MOST_TERMS = 60
_NAMED_WEIGHT, _SETTING_WEIGHT, _COMMON_WEIGHT = 1.6, 3.0, 0.4
# A version in a fix is one to move to. Only these say whom the fix is for.
_AUDIENCE = ("platform", "os")
# For a fix that a person vouched for, or that an earlier release extracted.
_WORKED = {"confirmed": 0.9, "documented": 0.8, "suggested": 0.35, "failed": 0.02}
_REMEDY = 0.9


def setting_of(key_change: str | None) -> str:
    """The flag or variable, without its value."""
    return (key_change or "").replace(" ", "=").partition("=")[0].lower()


def _weighted_terms(fix: Fix) -> dict[str, float]:
    """What tells this remedy from others: above all, what it has the reader type."""
    text = _ADDRESS.sub(" ", fix.text[:_MOST_READ])
    typed = " ".join([*_NAMED.findall(text), *fix.commands])[:_MOST_READ]
    setting = setting_of(fix.key_change)
    usual, weights = usual_shares(), {}
    for part, weight in ((text, 1.0), (typed, _NAMED_WEIGHT), (setting, _SETTING_WEIGHT)):
        for name in (*map(term, stable_words(part)), *_VERSION.findall(part)):
            if (share := usual.get(name, 0)) < 0.1:
                weights[name] = weight * _COMMON_WEIGHT if share else weight
    return dict(sorted(weights.items(), key=lambda item: -item[1])[:_MOST_TERMS])


def _chances(fix: Fix) -> tuple[float, float]:
    """That it is a remedy, and that it worked."""
    is_vouched = fix.corrected or fix.worked_chance is None
    remedy = _REMEDY if is_vouched else fix.remedy_chance or 0
    worked = _WORKED[fix.status] if is_vouched else fix.worked_chance or 0
    # A forum's mark is as good as one more report that it worked.
    return (1 - (1 - remedy) / 3, 1 - (1 - worked) / 4) if fix.accepted else (remedy, worked)


class Traits(NamedTuple):
    """The features of a fix that are the same for any paste."""

    is_remedy: float
    remedy_chance: float
    worked: float
    worked_chance: float
    share_of_thread: float
    fixes_in_thread: float
    confirmed: bool
    failed: bool
    own_report: bool
    in_opening_post: bool
    is_brief: bool
    has_commands: bool
    many_commands: float
    has_setting: bool
    has_link: bool
    addresses_the_reader: bool
    asks: bool
    says_fixed: bool
    names_release: bool
    cites_a_change: bool
    """A commit or a pull request, and no version that holds it."""

    @classmethod
    def of(cls, fix: Fix, incident: Incident) -> Self:
        (remedy, worked), text = _chances(fix), fix.text[:_MOST_READ]
        rivals = incident.fixes[:MOST_RANKED]
        return cls(
            is_remedy=log_odds(remedy),
            remedy_chance=remedy,
            worked=log_odds(worked),
            worked_chance=worked,
            share_of_thread=worked / (sum(_chances(each)[1] for each in rivals) + 0.3),
            fixes_in_thread=log(len(rivals)),
            confirmed=fix.status in ("confirmed", "documented"),
            failed=fix.status == "failed",
            own_report=fix.evidence_post is not None and fix.evidence_post == fix.post,
            in_opening_post=fix.post == 1,
            is_brief=len(text) + sum(map(len, fix.commands)) < _BRIEF,
            has_commands=bool(fix.commands),
            many_commands=log1p(len(fix.commands)),
            has_setting=bool(fix.key_change),
            has_link="://" in text,
            addresses_the_reader=bool(_READER.search(text)),
            asks="?" in text,
            says_fixed=bool(_FIXED.search(text)),
            names_release=bool(fix.version),
            cites_a_change=bool(_CHANGE.search(text)) and not _VERSION.search(text),
        )


class FixFacts(NamedTuple):
    id: str
    status: str
    post: int
    error_post: int
    added: bool
    year: float
    change: str
    setting: str
    audience: Environment
    traits: bytes
    hashes: bytes
    weights: bytes

    @classmethod
    def of(cls, fix: Fix, incident: Incident) -> Self:
        terms = _weighted_terms(fix)
        named = read_environment("\n".join([fix.text, *fix.commands])[:_MOST_READ])
        day = re.match(r"(\d{4})-(\d\d)", fix.date or "")
        return cls(
            id=fix.id,
            status=fix.status,
            post=fix.post or 0,
            error_post=fix.error_post or incident.post or 0,
            added=fix.added,
            year=int(day[1]) + int(day[2]) / 12 if day else 0,
            change=fix.key_change or "",
            setting=setting_of(fix.key_change),
            audience={key: named[key] for key in _AUDIENCE if key in named},
            traits=array("f", Traits.of(fix, incident)).tobytes(),
            hashes=array("I", map(term_hash, terms)).tobytes(),
            weights=array("f", terms.values()).tobytes(),
        )
