"""A paste, reduced to the lines and terms that are compared with incidents."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from kb.records import Environment
from kb.search.corpus import Corpus
from kb.text.environment import read_environment
from kb.text.logs import Line, Log, read_log
from kb.text.roles import Role, is_routine
from kb.text.terms import detail_hashes, hashes, pair_hashes, part_terms, term

TERM, PAIR, DETAIL = range(3)

_MOST = {Role.ROOT: 10, Role.GENERIC: 4, Role.WARNING: 4, Role.PROSE: 10, Role.FRAME: 40}
_MOST_OTHERS = 40
_MOST_WORDS = 80
_PART_WEIGHT = 0.3
_MOST_TEXT = 60_000
_MOST_EMBEDDED_WORDS = 60
# Words and little else: no level, path, call or address.
_SENTENCE = re.compile(r"(?:[^\s:/\\=\[\]{}<>|]{1,40} ){2,}[^\s:/\\=\[\]{}<>|]{1,40}:?")
_KEYWORDS = re.compile(r"[a-zA-Z][\w-]{1,40} [a-zA-Z][\w-]{1,40}\??")


def _telling_lines(log: Log, errors: list[Line]) -> list[Line]:
    """A bounded choice: errors, frames and prose, then what stands closest to an error."""
    chosen: list[Line] = []
    for role, most in _MOST.items():
        lines = log.having(role)
        chosen += lines if len(lines) <= most else lines[: most * 2 // 3] + lines[-(most // 3) :]
    others = [line for line in log.lines if line.role not in _MOST]
    if log.having(Role.ROOT, Role.GENERIC):
        # Every run prints these, so they would favour whichever thread has the longest log.
        others = [line for line in others if not is_routine(line.text)]
    if len(others) > _MOST_OTHERS:
        anchors = [line.number for line in errors[:4]] or [1, log.lines[-1].number]
        others.sort(key=lambda line: min(abs(line.number - anchor) for anchor in anchors))
    distinct = {id(line): line for line in chosen + others[:_MOST_OTHERS] + errors[:4]}
    return sorted(distinct.values(), key=lambda line: line.number)


class Query:
    """Its units are terms, pairs of neighbouring terms, and exact details, as hashes."""

    def __init__(self, log: Log, rarity: Callable[[str], float]) -> None:
        self.log = log
        # What a launcher adds says nothing of the failure, unless it is all that there is.
        errors = set(map(id, log.errors))
        self._own = Log([x for x in log.lines if x.role is not Role.WRAPPER or id(x) in errors])
        self.lines = _telling_lines(self._own, log.errors)
        self.line_terms = [list(map(term, line.words[:_MOST_WORDS])) for line in self.lines]
        parts = [part_terms(line.words[:_MOST_WORDS]) for line in self.lines]
        details = [detail_hashes(line.text) for line in self.lines]
        terms = list(chain.from_iterable(self.line_terms + parts))
        self.rarity_of = rarity
        self.rarity = {name: rarity(name) for name in dict.fromkeys(terms)}

        rows = np.arange(len(self.lines))
        term_rows = np.repeat(np.tile(rows, 2), list(map(len, self.line_terms + parts)))
        singles = hashes(terms)
        weight = np.fromiter(map(self.rarity.__getitem__, terms), np.float32, len(terms))
        whole = sum(map(len, self.line_terms))
        weight[whole:] *= _PART_WEIGHT
        left = np.flatnonzero(term_rows[: max(0, whole - 1)] == term_rows[1:whole])
        exact = np.concatenate([singles[:0], *details])

        every = np.concatenate([singles, pair_hashes(singles[:whole])[left], exact])
        self.units, unit_of = np.unique(every, return_inverse=True)
        self.pair_units, self.pair_rows = unit_of[len(terms) :][: len(left)], term_rows[left]
        """The pairs in the paste's order, and the line of each."""
        self.kinds = np.zeros(len(self.units), dtype=np.uint8)
        self.kinds[unit_of] = np.repeat([TERM, PAIR, DETAIL], [len(terms), len(left), len(exact)])
        row_of = np.concatenate([term_rows, term_rows[left], rows.repeat(list(map(len, details)))])
        weights = np.concatenate(
            [weight, (weight[left] + weight[left + 1]) / 2, np.ones(len(exact))]
        )
        self.weights = np.zeros((len(self.lines), len(self.units)), dtype=np.float32)
        """Of each unit in each line, by rarity."""
        # Backwards, so that a whole word's weight overwrites that of the same term as a part.
        self.weights[row_of[::-1], unit_of[::-1]] = weights[::-1]

    def rows(self, *roles: Role) -> list[int]:
        return [row for row, line in enumerate(self.lines) if line.role in roles]

    def weights_in(self, rows: list[int]) -> NDArray[np.float32]:
        """Each unit's weight in those lines together."""
        found: NDArray[np.float32] = self.weights[rows].max(axis=0, initial=0)
        return found

    @cached_property
    def sentence_rows(self) -> list[int]:
        """What a person wrote: prose, and plain words that open the paste."""
        first = self.lines[0].text if self.lines else ""
        is_alone = [line.role for line in self.lines] == [Role.PLAIN]
        is_typed = _SENTENCE.fullmatch(first) or (is_alone and _KEYWORDS.fullmatch(first))
        return sorted({*([0] if is_typed else []), *self.rows(Role.PROSE)})

    @cached_property
    def is_question(self) -> bool:
        """Whether words, and no printed error, state the failure."""
        printed = set(self.rows(Role.ROOT, Role.GENERIC, Role.FRAME)) - set(self.sentence_rows)
        return bool(self.sentence_rows) and not printed and not self.log.having(Role.WRAPPER)

    @cached_property
    def error_rows(self) -> list[int]:
        """The lines that state the failure, the likeliest cause first."""
        if self.is_question:
            return self.sentence_rows
        row_of = {id(line): row for row, line in enumerate(self.lines)}
        rows = [row_of[id(line)] for line in self.log.errors if id(line) in row_of]
        # "It fails like this:" above a log is no error of its own.
        printed = [
            row for row in rows if row not in self.sentence_rows or ":" not in self.lines[row].text
        ]
        if rows and all(self.lines[row].role is Role.WRAPPER for row in rows):
            # The program's last words may be an error that the log reader does not know.
            last = self.rows(*set(Role) - {Role.WRAPPER, Role.FRAME})[::-1]
            return rows[:1] + [row for row in last if not self.lines[row].is_source][:2]
        return printed or rows or self.sentence_rows or list(range(len(self.lines)))[-3:]

    @property
    def gist(self) -> str:
        """What is embedded."""
        words = [word for row in self.error_rows for word in self.lines[row].words]
        return " ".join(words[:_MOST_EMBEDDED_WORDS])

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text for line in self._own.lines)[:_MOST_TEXT]

    @cached_property
    def environment(self) -> Environment:
        return read_environment(self.text)


def read_query(text: str, corpus: Corpus) -> Query:
    log = read_log(text)
    corpus.words.expect(" ".join(line.words) for line in log.lines)
    return Query(log, corpus.rarity)
