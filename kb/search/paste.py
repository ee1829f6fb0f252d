"""A paste, reduced to the lines and terms that are compared with incidents."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from kb.records import Environment
from kb.text.environment import read_environment
from kb.text.logs import Line, Log
from kb.text.masks import CODE_PREFIX
from kb.text.roles import Role
from kb.text.terms import hashes, pair_hashes, part_terms, term

_MOST = {Role.ROOT: 10, Role.GENERIC: 4, Role.WARNING: 4, Role.PROSE: 10, Role.FRAME: 40}
_MOST_OTHERS = 40
_MOST_WORDS = 80
_PART_WEIGHT = 0.3


def _telling_lines(log: Log) -> list[Line]:
    """A bounded choice: errors, frames and prose, then what stands closest to an error."""
    chosen: list[Line] = []
    for role, most in _MOST.items():
        lines = log.having(role)
        chosen += lines if len(lines) <= most else lines[: most * 2 // 3] + lines[-(most // 3) :]
    others = [line for line in log.lines if line.role not in _MOST]
    if len(others) > _MOST_OTHERS:
        anchors = [line.number for line in log.errors[:4]] or [log.lines[-1].number]
        others.sort(key=lambda line: min(abs(line.number - anchor) for anchor in anchors))
    return sorted(chosen + others[:_MOST_OTHERS], key=lambda line: line.number)


class Paste:
    """Its units are terms and pairs of neighbouring terms, each weighted by rarity."""

    def __init__(self, log: Log, rarity: Callable[[str], float]) -> None:
        self.log = log
        self.lines = _telling_lines(log)
        self.line_terms = [list(map(term, line.words[:_MOST_WORDS])) for line in self.lines]
        parts = [part_terms(line.words[:_MOST_WORDS]) for line in self.lines]
        terms = [name for names in self.line_terms + parts for name in names]
        self.rarity = {name: rarity(name) for name in set(terms)}
        self.terms = terms

        numbers = np.arange(len(self.lines))
        line_of = np.repeat(np.tile(numbers, 2), [len(t) for t in self.line_terms + parts])
        single = hashes(terms)
        weight = np.array([self.rarity[name] for name in terms], dtype=np.float32)
        whole = sum(map(len, self.line_terms))
        weight[whole:] *= _PART_WEIGHT
        neighbours = np.flatnonzero(line_of[: max(0, whole - 1)] == line_of[1:whole])
        pairs = pair_hashes(single[:whole])[neighbours]
        pair_weight = (weight[neighbours] + weight[neighbours + 1]) / 2

        self.units, unit_of = np.unique(np.concatenate([single, pairs]), return_inverse=True)
        self.unit_of_term = dict(zip(terms, unit_of.tolist(), strict=False))
        self.is_pair = np.zeros(len(self.units), dtype=bool)
        self.is_pair[unit_of[len(single) :]] = True
        self.weights = np.zeros((len(self.lines), len(self.units)), dtype=np.float32)
        """Of each unit in each line."""
        rows = np.concatenate([line_of, line_of[neighbours]])
        self.weights[rows[::-1], unit_of[::-1]] = np.concatenate([weight, pair_weight])[::-1]

    def rows(self, *roles: Role) -> list[int]:
        return [row for row, line in enumerate(self.lines) if line.role in roles]

    @cached_property
    def error_rows(self) -> list[int]:
        """The lines that state the failure: its errors, else the words of its author."""
        errors = {id(line) for line in self.log.errors}
        rows = [row for row, line in enumerate(self.lines) if id(line) in errors]
        return rows or self.rows(Role.PROSE) or list(range(len(self.lines)))[-3:]

    @cached_property
    def codes(self) -> set[str]:
        stated = (name for row in self.error_rows for name in self.line_terms[row])
        return {name for name in stated if name.startswith(CODE_PREFIX)}

    @cached_property
    def environment(self) -> Environment:
        return read_environment("\n".join(line.text for line in self.log.lines)[:60_000])
