"""Rank one paste's candidates, and say how sure each place is."""

import math
from dataclasses import dataclass

from kb.search import verdict
from kb.search.candidates import Candidates
from kb.search.folding import Group, fold, lenders_of
from kb.search.likeness import Likeness, Likenesses
from kb.search.paste import Paste
from kb.search.signals import Comparison
from kb.search.weights import Weights

_SHARES = (0.001, 0.98)
_WIDEST_GAP = 4


@dataclass
class Placed:
    contest: "Contest"
    group: Group
    likeness: Likeness
    """Of the member that is most like the paste."""
    closest: int
    standing: dict[str, float]
    confidence: float

    @property
    def ids(self) -> list[str]:
        return [self.contest.comparison.profiles[member].id for member in self.group.members]

    @property
    def lenders(self) -> list[str]:
        return lenders_of(self.group, self.contest.comparison)


class Contest:
    """All that does not depend on the weights is worked out once, so that fitting can reuse it."""

    def __init__(self, paste: Paste, candidates: Candidates) -> None:
        self.paste = paste
        self.comparison = Comparison(paste, candidates)
        self.likenesses = Likenesses(self.comparison)

    def _standing(self, group: Group, groups: list[Group]) -> dict[str, float]:
        share = min(max(group.share, _SHARES[0]), _SHARES[1])
        rival = max((other.share for other in groups if other is not group), default=0)
        return {
            "bias": 1,
            "lead": math.log(share / (1 - share)),
            "gap": min(math.log(share / max(rival, _SHARES[0])), _WIDEST_GAP),
            "pointed_to": float(self.comparison.signals["pointed_to"][group.members[0]]),
        }

    def places(self, weights: Weights, most: int) -> list[Placed]:
        """The best groups. A confidence never exceeds the one above it."""
        scores = weights.scores(self.comparison.signals, self.paste.is_question)
        placed: list[Placed] = []
        groups = fold(self.comparison, scores)
        for group in groups[:most]:
            closest = max(group.members, key=lambda member: scores[member])
            likeness = self.likenesses.of(closest)
            standing = self._standing(group, groups)
            confidence = weights.confidence(likeness.evidence(), standing)
            if not verdict.can_match(self.paste, self.comparison.profiles[closest], likeness):
                confidence = verdict.held_back(confidence)
            if placed:
                confidence = min(confidence, placed[-1].confidence)
            placed.append(Placed(self, group, likeness, closest, standing, confidence))
        return placed
