"""Logistic regression on very many words, for models that are fitted again and again."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.optimize import minimize

from kb.models import Column, Scorer, log_odds, sigmoid

_FEWEST_USES = 3


def _solved(
    table: sparse.csr_array, right: Column, counts: Column, penalty: float, start: Column
) -> Column:
    """The last column is the bias."""
    penalties = np.append(np.full(table.shape[1] - 1, penalty), 1e-3)
    # Steps of each weight's own size reach the optimum in a fifth of the rounds.
    steps = 1 / np.sqrt(table.power(2).T @ (counts * (0.01 + 0.2 * right)) + 2 * penalties)

    def loss(scaled: Column) -> tuple[float, Column]:
        weights = scaled * steps
        scores = table @ weights
        value = counts @ (np.logaddexp(0, scores) - right * scores) + penalties @ weights**2
        slopes = table.T @ (counts * (sigmoid(scores) - right)) + 2 * penalties * weights
        return value, slopes * steps

    options = {"maxiter": 50, "maxcor": 6, "ftol": 5e-5}
    found = minimize(loss, start / steps, jac=True, method="L-BFGS-B", options=options)
    weights: Column = found.x * steps
    return weights


class WordTable:
    """Each row's words count for its scale, and its facts for one."""

    def __init__(
        self, words: Sequence[Collection[str]], scales: Column, facts: Sequence[Collection[str]]
    ) -> None:
        uses = Counter(chain.from_iterable(chain(words, facts)))
        self._names = sorted(name for name, used in uses.items() if used >= _FEWEST_USES)
        column = {name: i for i, name in enumerate(self._names)}

        def held(rows: Sequence[Collection[str]]) -> sparse.csr_array:
            cells = [sorted(column[name] for name in row if name in column) for row in rows]
            at = np.fromiter(chain.from_iterable(cells), dtype=np.int32)
            ends = np.cumsum([0, *map(len, cells)], dtype=np.int32)
            return sparse.csr_array((np.ones(len(at)), at, ends), shape=(len(rows), len(column)))

        table = sparse.diags_array(scales) @ held(words) + held(facts)
        self._table = sparse.hstack([table, np.ones((len(words), 1))], format="csr")

    def fit(self, right: ArrayLike, counts: ArrayLike, penalty: float, most: int) -> Scorer:
        """A row that counts for 0 is left out. The `most` words that move most rows are kept."""
        count = np.asarray(counts, dtype=float)
        rows = np.flatnonzero(count)
        table, wanted = self._table[rows], np.asarray(right, dtype=float)[rows]
        start = np.append(np.zeros(len(self._names)), log_odds(wanted.mean()))
        weights = _solved(table, wanted, count[rows], penalty, start)
        reach = abs(weights[:-1]) * table.power(2).sum(axis=0)[:-1] ** 0.25
        kept = np.sort(np.argsort(-reach, kind="stable")[:most])
        at = np.append(kept, -1)
        *found, bias = _solved(table[:, at], wanted, count[rows], penalty, weights[at]).tolist()
        words = {self._names[i]: round(weight, 2) for i, weight in zip(kept, found, strict=True)}
        return Scorer({}, round(bias, 3), {word: w for word, w in words.items() if w})
