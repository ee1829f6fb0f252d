"""How like the paste one candidate is, in absolute terms, line against line."""

import re
from dataclasses import dataclass, field
from functools import cache
from math import log, log1p

import numpy as np
from rapidfuzz import fuzz, process

from kb.index.document import LONGEST_COMPARED, Document
from kb.search.alignment import (
    Alignment,
    align,
    conflicts,
    incidental_terms,
    is_bare_reason,
    names_another,
)
from kb.search.features import Comparison
from kb.search.query import DETAIL, Query
from kb.text.roles import Role
from kb.text.tables import compile_any, load_table
from kb.text.terms import term

_MOST_LINES, _ENTRY_LINES = 2, 6
_LEAST_COVER = 0.1
_FULL_RARITY = 2.5
_SAME_LINE = 88
_LEAST_FRAMES = 0.5
_CLOSE_ENOUGH = 0.85


@dataclass(frozen=True, slots=True)
class Likeness:
    row: int | None = None
    """The line of the paste that agrees best with one of the candidate's errors."""
    alignment: Alignment = field(default_factory=Alignment)
    posts: tuple[int, ...] = ()
    """Those that show that error."""
    conflict: bool = False
    """They give different codes or reasons, and so are different failures."""
    is_held: bool = False
    """The paste holds the candidate's line."""
    features: dict[str, float] = field(default_factory=dict)

    @property
    def is_anchored(self) -> bool:
        """A wrapper, a bare signal or a bare reason ties the paste to nothing in particular.

        Nor does a symptom with many causes, in other software.
        """
        if self.features["many_causes"] and self.features["other_software"]:
            return False
        return self.row is not None or self.features["frames_covered"] >= _LEAST_FRAMES


@cache
def _many_causes() -> re.Pattern[str]:
    return compile_any(load_table("verdicts")["many_causes"], "verdicts")


def _lacks_software(query: Query, document: Document) -> bool:
    """Whether the incident is about software of which the paste shows none."""
    software = document.environment.keys() - set(load_table("verdicts")["platform"])
    shown = (name in query.environment or term(name) in query.rarity for name in software)
    return bool(software) and not any(shown)


class Likenesses:
    """Worked out on demand, since only the leading candidates need one."""

    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        query = comparison.query
        stated = [row for row in query.error_rows if query.lines[row].role is not Role.GENERIC]
        # With no error that the log reader knows, any line may be one that an incident knows.
        unrecognised = [] if query.rows(Role.ROOT) else query.rows(Role.PLAIN, Role.WARNING)
        rows = dict.fromkeys(stated + [r for r in unrecognised if not query.lines[r].is_source])
        # An entry's author knows better than the log reader which lines tell.
        others = [] if query.rows(Role.ROOT) else query.rows(*set(Role) - {Role.FRAME})
        self._entry_rows = list(dict.fromkeys([*query.error_rows, *others]))
        self._rows = [
            row
            for row in rows
            if not is_bare_reason(query.lines[row].masked)
            and query.lines[row].role is not Role.WRAPPER
        ]
        groups = query.error_rows, query.rows(Role.FRAME)
        weights = np.array([query.weights_in(rows) for rows in groups]) * (query.kinds != DETAIL)
        self._covered = (comparison.held @ weights.T / (weights.sum(axis=1) + 1)).tolist()
        self._line_rarity = np.sqrt(query.weights.sum(axis=1)).tolist()
        self._incidental: dict[int, set[str]] = {}
        self._alignments: dict[tuple[int, str], Alignment] = {}
        self._found: dict[int, Likeness] = {}

    def _aligned(self, row: int, known: str) -> Alignment:
        query = self.comparison.query
        if (row, known) not in self._alignments:
            if row not in self._incidental:
                self._incidental[row] = incidental_terms(query.lines[row])
            pasted, incidental = query.lines[row].masked[:LONGEST_COMPARED], self._incidental[row]
            self._alignments[row, known] = align(pasted, known, query.rarity_of, incidental)
        return self._alignments[row, known]

    def _best_pair(self, candidate: int) -> tuple[int | None, str, Alignment]:
        query, document = self.comparison.query, self.comparison.documents[candidate]
        cover = self.comparison.line_cover[candidate].tolist()
        rows = self._entry_rows if document.curated else self._rows
        rows = [row for row in rows if cover[row] > _LEAST_COVER]
        rows.sort(key=lambda r: (r != query.error_rows[0], -(cover[r] ** 2) * self._line_rarity[r]))
        best: tuple[int | None, str, Alignment] = None, "", Alignment()
        most = 0.0
        for row in rows[: _MOST_LINES + document.curated]:
            # Titles often quote the error; but a healthy line that equals a title shows nothing.
            is_quoted = row in query.error_rows and query.log.errors and not document.curated
            known = [*document.errors, document.title] if is_quoted else list(document.errors)
            pasted, tried = query.lines[row].masked, _ENTRY_LINES if document.curated else 1
            for line, _, _ in process.extract(pasted, known, scorer=fuzz.ratio, limit=tried):
                found = self._aligned(row, line)
                worth = found.agreement * min(1, found.shared / _FULL_RARITY) ** 0.5
                worth += document.curated and found.is_held
                worth *= (1 if row == query.error_rows[0] else 0.8) * (0.7 if found.differs else 1)
                if worth > most and (found.is_held or row in self._rows):
                    best, most = (row, line, found), worth
            if most > _CLOSE_ENOUGH:
                break
        return best

    def _measured(self, candidate: int) -> Likeness:
        comparison = self.comparison
        query, document = comparison.query, comparison.documents[candidate]
        row, known, line = (
            (None, "", Alignment()) if comparison.is_question else self._best_pair(candidate)
        )
        alike = process.extract(
            known, list(document.errors), scorer=fuzz.ratio, score_cutoff=_SAME_LINE
        )
        posts = tuple(post for each, _, _ in alike for post in document.errors[each])
        pasted = "" if row is None else query.lines[row].masked
        # The incident may give its reason on another line than the one that agrees.
        conflict = line.conflict or (
            not (document.curated and line.is_held)
            and pasted != known
            and conflicts(pasted, "\n".join(document.errors))
        )
        other_name = names_another(pasted, known)
        conflict |= other_name
        specific = min(1, line.shared / _FULL_RARITY)
        errors, frames = self._covered[candidate]
        is_vague = _many_causes().search(pasted or query.lines[query.error_rows[0]].masked)
        is_elsewhere = (document.curated or bool(is_vague)) and _lacks_software(query, document)
        is_held = line.is_held and not (conflict or (is_vague and is_elsewhere))
        features = {
            "line_agrees": line.agreement * specific,
            "line_agrees_wholly": line.agreement**4,
            "line_is_held": is_held,
            "line_is_rare": log1p(line.shared),
            "line_is_cause": line.agreement * (row == query.error_rows[0]),
            "line_is_symptom": line.agreement * (document.post in posts or not posts),
            "word_swapped": line.swapped / (1 + line.shared / _FULL_RARITY),
            "word_lacking": line.lacking * line.agreement,
            "name_missing": comparison.features["name_missing"][candidate],
            "conflict": conflict,
            "errors_covered": errors,
            "frames_covered": frames,
            "many_causes": bool(is_vague) and (is_elsewhere or not document.environment),
            "likeness": log(max(line.agreement * specific, frames) + 0.05),
            "words_covered": log(errors + 0.05),
            "meaning": comparison.features["meaning"][candidate] * comparison.is_question,
        }
        features["other_software"] = is_elsewhere
        return Likeness(row, line, posts or (document.post,), conflict, is_held, features)

    def of(self, candidate: int) -> Likeness:
        if candidate not in self._found:
            self._found[candidate] = self._measured(candidate)
        return self._found[candidate]
