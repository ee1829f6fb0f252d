"""What the ranker needs of a fix, worked out once and kept with its incident's document."""

import re
from array import array
from typing import NamedTuple, Self

from kb.records import Environment, Fix, Incident
from kb.text.environment import read_environment
from kb.text.masks import stable_words
from kb.text.terms import term, term_hash, usual_shares

_ADDRESS = re.compile(r"https?://\S+")
_NAMED = re.compile(r"`[^`\n]{1,200}`|(?<!\w)--[\w-]{2,40}|\b[A-Z][A-Z0-9]{1,30}_\w{1,60}")
_VERSION = re.compile(r"(?<![\d.])\d{1,4}\.\d{1,3}(?!\d)")
MANNERS = {
    "has_link": re.compile("://"),
    "addresses_the_reader": re.compile(r"\b[Yy]ou\b"),
    "asks": re.compile(r"\?"),
    "says_fixed": re.compile(r"\b[Ff]ixed\b"),
    # A commit or a pull request, with no release that holds it.
    "cites_a_change": re.compile(r"(?s)\A(?!.*\d\.\d).*?(?:\b[0-9a-f]{7,40}\b|#\d\d|/pull/)"),
}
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


class FixFacts(NamedTuple):
    id: str
    status: str
    post: int
    error_post: int
    remedy: float
    worked: float
    added: bool
    is_own: bool
    """Its author is the one who says that it worked."""
    year: float
    size: int
    commands: int
    manner: tuple[bool, ...]
    """Whether it has each of `MANNERS`."""
    version: str
    change: str
    audience: Environment
    hashes: bytes
    weights: bytes

    @classmethod
    def of(cls, fix: Fix, incident: Incident) -> Self:
        terms = _weighted_terms(fix)
        named = read_environment("\n".join([fix.text, *fix.commands])[:_MOST_READ])
        is_vouched = fix.corrected or fix.worked_chance is None
        worked = _WORKED[fix.status] if is_vouched else fix.worked_chance or 0
        remedy = _REMEDY if is_vouched else fix.remedy_chance or 0
        day = re.match(r"(\d{4})-(\d\d)", fix.date or "")
        return cls(
            id=fix.id,
            status=fix.status,
            post=fix.post or 0,
            error_post=fix.error_post or incident.post or 0,
            # A forum's mark is as good as one more report that it worked.
            remedy=1 - (1 - remedy) / 3 if fix.accepted else remedy,
            worked=1 - (1 - worked) / 4 if fix.accepted else worked,
            added=fix.added,
            is_own=fix.evidence_post is not None and fix.evidence_post == fix.post,
            year=int(day[1]) + int(day[2]) / 12 if day else 0,
            size=len(fix.text) + sum(map(len, fix.commands)),
            commands=len(fix.commands),
            manner=tuple(bool(each.search(fix.text)) for each in MANNERS.values()),
            version=fix.version or "",
            change=fix.key_change or "",
            audience={key: named[key] for key in _AUDIENCE if key in named},
            hashes=array("I", map(term_hash, terms)).tobytes(),
            weights=array("f", terms.values()).tobytes(),
        )
