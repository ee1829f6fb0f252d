"""Applies the fitted model: to incidents, to their fixes, and to the remedies that those make."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from kb.models import Column, Features, Model, columns, sigmoid
from kb.search.features import Comparison
from kb.search.fixes import Fixes, gather_fixes
from kb.search.query import Query
from kb.search.remedies import Remedy, chance_features
from kb.search.reports import Reports
from kb.search.retrieve import Candidates

MODEL_FILE = Path(__file__).with_name("model.json")
PARTS = (
    "reports", "reports_for_question", "confidence", "sources", "fixes", "fixes_for_question",
    "chance", "chance_for_question", "chance_of_entry",
)  # fmt: skip


def part_for(name: str, is_question: bool) -> str:
    return f"{name}_for_question" if is_question else name


def chance_part(remedy: Remedy, is_question: bool) -> str:
    """An entry is written to be recognised by its lines, so likeness says more of it."""
    is_entry = remedy.best.is_curated and not is_question
    return "chance_of_entry" if is_entry else part_for("chance", is_question)


@dataclass(frozen=True)
class Ranker:
    model: Model

    @property
    def thresholds(self) -> Mapping[str, float]:
        return self.model.thresholds

    def _scores(self, part: str, features: Features) -> Column:
        """A part lists only the features that had any weight; one that is missing is an error."""
        scorer = self.model.parts[part]
        return scorer.scores({name: features[name] for name in scorer.weights if name in features})

    def rank_reports(self, query: Query, candidates: Candidates) -> Reports:
        return self.score_reports(Comparison(query, candidates))

    def score_reports(self, comparison: Comparison) -> Reports:
        if not comparison.documents:
            return Reports(comparison.query, comparison, np.zeros(0))
        part = part_for("reports", comparison.is_question)
        return Reports(comparison.query, comparison, self._scores(part, comparison.features))

    def rank_fixes(self, reports: Reports) -> Fixes:
        return self.score_fixes(self.gather_fixes(reports))

    def gather_fixes(self, reports: Reports) -> Fixes:
        """The report of the very failure is often not the one that holds its fix."""
        if not reports.documents:
            return Fixes()
        if reports.comparison.is_question:
            return gather_fixes(reports, reports.scores)
        return gather_fixes(reports, self._scores("sources", reports.comparison.features))

    def score_fixes(self, fixes: Fixes) -> Fixes:
        if fixes.candidates:
            scores = self._scores(part_for("fixes", fixes.is_question), fixes.features)
            fixes.scores = _in_authors_order(scores, fixes)
        return fixes

    def with_chances(self, remedies: list[Remedy], fixes: Fixes) -> list[Remedy]:
        parts = [chance_part(remedy, fixes.is_question) for remedy in remedies]
        table = chance_features(remedies, fixes) if remedies else {}
        chances = {part: sigmoid(self._scores(part, table)).tolist() for part in set(parts)}
        ceiling = 1.0
        for row, (remedy, part) in enumerate(zip(remedies, parts, strict=True)):
            remedy.chance = chances[part][row]
            # The scores were fitted to order one paste's fixes, and do that better than chances.
            if not remedy.best.is_curated:
                ceiling = remedy.chance = min(remedy.chance, ceiling)
        return remedies

    def confidences(self, rows: list[dict[str, float]]) -> list[float]:
        return list(sigmoid(self._scores("confidence", columns(rows))).tolist()) if rows else []


def _in_authors_order(scores: Column, fixes: Fixes) -> Column:
    """An entry lists its fixes as its author would try them, and they keep that order."""
    rows: dict[str, list[int]] = {}
    for row, candidate in enumerate(fixes.candidates):
        if candidate.document.curated:
            rows.setdefault(candidate.document.id, []).append(row)
    for own in rows.values():
        scores[own] = np.sort(scores[own])[::-1]
    return scores


@cache
def shipped_ranker() -> Ranker:
    return Ranker(Model.load(MODEL_FILE, PARTS))
