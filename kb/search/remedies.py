"""The same remedy from several threads is one item."""

from dataclasses import dataclass
from math import log

from rapidfuzz import fuzz

from kb.index.fix_facts import setting_of
from kb.models import log_odds, softmax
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
    chance: float = 0

    @property
    def best(self) -> Candidate:
        return self.members[0]

    @property
    def is_the_teams(self) -> bool:
        return self.precedence > 1

    @property
    def precedence(self) -> int:
        """A person's word on the very line comes first: the team's, then the starter pack's."""
        best = self.best
        is_starters = best.document.from_starter and not best.fix.added
        line = best.likeness.alignment
        is_held = best.likeness.is_held and (line.known >= _WHOLE or line.agreement >= _NEARLY)
        return (2 - is_starters) * (best.is_curated and is_held)


def same_remedy(one: Fix, other: Fix) -> bool:
    """For fixes of two different searches. Within one answer, all are distinct."""
    if one.key_change and other.key_change:
        return setting_of(one.key_change) == setting_of(other.key_change)
    if one.id == other.id or (one.commands and one.commands == other.commands):
        return True
    return one.commands == other.commands and fuzz.ratio(one.text, other.text) >= _SAME_TEXT


def _is_same(remedy: Remedy, candidate: Candidate, similarity: float) -> bool:
    first = remedy.best
    if first.document is candidate.document and first.document.curated:
        return False
    if first.fix.change and candidate.fix.change:
        return setting_of(first.fix.change) == setting_of(candidate.fix.change)
    return similarity >= _SAME


def group_remedies(fixes: Fixes) -> list[Remedy]:
    """The best first. A fix for another code or reason, or one that failed, is no part of any."""
    candidates = fixes.candidates
    if not candidates:
        return []
    shares, similarity = softmax(fixes.scores).tolist(), fixes.similarity.tolist()
    alone = [
        Remedy([row], [candidate], shares[row])
        for row, candidate in enumerate(candidates)
        if candidate.fix.status != "failed" and not candidate.likeness.conflict
    ]
    remedies: list[Remedy] = []
    for each in sorted(alone, key=lambda each: (-each.precedence, -each.share)):
        alike = similarity[each.rows[0]]
        same = next((r for r in remedies if _is_same(r, each.best, alike[r.rows[0]])), None)
        if same:
            same.rows += each.rows
            same.members += each.members
            same.share += each.share
        elif len(remedies) < _MOST_REMEDIES:
            remedies.append(each)
    return remedies


def chance_features(remedy: Remedy, fixes: Fixes) -> dict[str, float]:
    """A share says only that a remedy beats its rivals. These say whether any is likely to help."""
    row, best = remedy.rows[0], remedy.best
    threads = {member.document.thread_id for member in remedy.members}
    features = fixes.features
    entries = {c.document.id: c.share for c in fixes.candidates if c.is_curated}
    return best.likeness.features | {
        **{name: float(features[name][row]) for name in _KEPT},
        "score": float(fixes.scores[row]),
        "behind": float(fixes.scores.max() - fixes.scores[row]),
        "consensus": fixes.consensus,
        **fixes.familiarity,
        "share": log_odds(min(remedy.share, 0.97)),
        "threads": log(len(threads)),
        "best_line_of_any": max(member.features["line_agrees"] for member in remedy.members),
        "share_of_entries": log_odds(min(best.share / sum(entries.values(), 1e-12), 0.9)),
    }


_KEPT = (
    "report_score", "is_remedy", "worked", "confirmed", "place_in_thread", "answers_the_error",
    "advised_elsewhere", "worked_elsewhere", "agreed_for_this_error", "failed_elsewhere",
    "already_applied", "other_machine", "names_the_error", "names_release", "cause_pairs",
    "cause_phrase_length", "symptom_covered", "log_covered", "title_covered", "share_of_thread",
    "addresses_the_reader", "before_the_error", "later_incident", "has_setting", "remedy_chance",
    "cites_a_change", "is_brief",
)  # fmt: skip
