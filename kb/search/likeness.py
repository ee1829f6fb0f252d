"""How like the paste one candidate is, in absolute terms: the inputs of the confidence."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from kb.search.alignment import Alignment, best_alignment
from kb.search.paste import DETAIL
from kb.search.signals import Comparison
from kb.text.roles import Role

_MOST_LINES = 3
_LEAST_COVER = 0.15
_FULL_MASS = 2.5


@dataclass(frozen=True, slots=True)
class Likeness:
    row: int | None
    """The line of the paste that agrees best with one of the candidate's errors."""
    alignment: Alignment
    errors_covered: float
    frames_covered: float
    meaning: float

    def evidence(self) -> dict[str, float]:
        line = self.alignment
        return {
            "bias": 1,
            "line_agrees": line.agreement * min(1, line.mass / _FULL_MASS),
            "word_swapped": line.swapped,
            "errors_covered": self.errors_covered,
            "frames_covered": self.frames_covered,
            "meaning": self.meaning,
        }


class Likenesses:
    """Worked out on demand, since only the leading candidates need one."""

    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        paste = comparison.paste
        stated = [row for row in paste.error_rows if paste.lines[row].role is not Role.GENERIC]
        # With no error that the log reader knows, any line may be one that an incident knows.
        unrecognised = [] if paste.rows(Role.ROOT) else paste.rows(Role.PLAIN, Role.WARNING)
        self.rows = list(dict.fromkeys(stated + unrecognised))
        groups = paste.error_rows, paste.rows(Role.FRAME)
        weights = np.array([paste.weights_in(rows) for rows in groups]) * (paste.kinds != DETAIL)
        self._covered = comparison.held @ weights.T / (weights.sum(axis=1) + 1)
        self.of = cache(self._of)

    def line_alignment(self, candidate: int, row: int) -> Alignment:
        paste, profile = self.comparison.paste, self.comparison.profiles[candidate]
        # Titles often quote the error; but a healthy line that equals a title shows nothing.
        titles = [profile.title] if row in paste.error_rows and paste.log.errors else []
        return best_alignment(paste.lines[row], profile.errors + titles, paste.rarity_of)

    def _of(self, candidate: int) -> Likeness:
        comparison = self.comparison
        cover = comparison.line_cover[candidate]
        mass = comparison.paste.weights.sum(axis=1)
        rows = [row for row in self.rows if cover[row] > _LEAST_COVER]
        rows.sort(key=lambda row: -(cover[row] ** 2) * mass[row])
        aligned = [(row, self.line_alignment(candidate, row)) for row in rows[:_MOST_LINES]]
        row, alignment = max(
            aligned,
            key=lambda pair: pair[1].agreement * min(1, pair[1].mass / _FULL_MASS),
            default=(None, Alignment()),
        )
        errors, frames = self._covered[candidate].tolist()
        meaning = float(comparison.signals["meaning"][candidate]) * comparison.paste.is_question
        return Likeness(row, alignment, errors, frames, meaning)
