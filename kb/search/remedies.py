"""The same remedy from several threads is one item."""

from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz

from kb.index.fix_facts import setting_of
from kb.models import Column, columns, log_odds, softmax
from kb.records import Fix
from kb.search.fixes import Candidate, Fixes

MOST_FIXES = 10
_SAME = 0.45
_SAME_TEXT = 85
_WHOLE, _NEARLY = 0.97, 0.85
_MOST_REMEDIES = 14


@dataclass(eq=False)
class Remedy:
    rows: list[int]
    """Among the fixes. The first is the one that is shown."""
    members: list[Candidate]
    share: float
    precedence: int
    chance: float = 0

    @property
    def best(self) -> Candidate:
        return self.members[0]

    @property
    def is_the_teams(self) -> bool:
        return self.precedence > 1


def _precedence(candidate: Candidate) -> int:
    """A person's word on the very line comes first: the team's, then the starter pack's."""
    if not (candidate.is_curated and candidate.likeness.is_held):
        return 0
    is_starters = candidate.document.from_starter and not candidate.fix.added
    line = candidate.likeness.alignment
    return (2 - is_starters) * (line.known >= _WHOLE or line.agreement >= _NEARLY)


def same_remedy(one: Fix, other: Fix) -> bool:
    """For fixes of two different searches. Within one answer, all are distinct."""
    if one.key_change and other.key_change:
        return setting_of(one.key_change) == setting_of(other.key_change)
    if one.id == other.id or (one.commands and one.commands == other.commands):
        return True
    return one.commands == other.commands and fuzz.ratio(one.text, other.text) >= _SAME_TEXT


def _is_same(first: Candidate, candidate: Candidate, similarity: float) -> bool:
    if first.document is candidate.document and first.document.curated:
        return False
    if first.fix.setting and candidate.fix.setting:
        return first.fix.setting == candidate.fix.setting
    return similarity >= _SAME


def group_remedies(fixes: Fixes) -> list[Remedy]:
    """The best first. A fix for another code or reason, or one that failed, is no part of any."""
    candidates = fixes.candidates
    if not candidates:
        return []
    shares = softmax(fixes.scores).tolist()
    usable = [
        (-_precedence(each), -shares[row], row)
        for row, each in enumerate(candidates)
        if each.fix.status != "failed" and not each.likeness.conflict
    ]
    rows = [row for *_, row in sorted(usable)]
    remedies: list[Remedy] = []
    while rows and len(remedies) < _MOST_REMEDIES:
        first, *rest = rows
        best, alike = candidates[first], fixes.similarity[first].tolist()
        same = [first, *(row for row in rest if _is_same(best, candidates[row], alike[row]))]
        members = [candidates[row] for row in same]
        remedies.append(Remedy(same, members, sum(shares[row] for row in same), _precedence(best)))
        rows = [row for row in rest if row not in same]
    return remedies


def chance_features(remedies: list[Remedy], fixes: Fixes) -> dict[str, Column]:
    """A share says only that a remedy beats its rivals. These say whether any is likely to help."""
    rows, features = np.array([remedy.rows[0] for remedy in remedies]), fixes.features
    entries = sum({c.document.id: c.share for c in fixes.candidates if c.is_curated}.values())
    own = [
        {
            "share": log_odds(min(remedy.share, 0.97)),
            "best_line_of_any": max(
                each.likeness.features["line_agrees"] for each in remedy.members
            ),
            "share_of_entries": log_odds(min(remedy.best.share / (entries + 1e-12), 0.9)),
            **fixes.familiarity,
        }
        for remedy in remedies
    ]
    kept = {name: features[name][rows] for name in (*remedies[0].best.likeness.features, *_KEPT)}
    return kept | columns(own) | {"score": fixes.scores[rows]}


_KEPT = (
    "report_score", "is_remedy", "worked", "confirmed", "place_in_thread", "answers_the_error",
    "advised_elsewhere", "worked_elsewhere", "agreed_for_this_error", "failed_elsewhere",
    "already_applied", "other_machine", "names_the_error", "names_release", "cause_pairs",
    "cause_phrase_length", "symptom_covered", "log_covered", "title_covered", "share_of_thread",
    "addresses_the_reader", "before_the_error", "later_incident", "has_setting", "remedy_chance",
    "cites_a_change", "is_brief",
)  # fmt: skip
