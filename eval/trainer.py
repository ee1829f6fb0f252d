"""Fits every scorer in the product. The same rows always give the same weights."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.optimize import minimize

from kb.models import Column, Features, Scorer, sigmoid

_FEWEST_USES = 3


def stacked(tables: Sequence[Features]) -> dict[str, Column]:
    """Several tables as one."""
    return {name: np.hstack([table[name] for table in tables]) * 1.0 for name in tables[0]}


def _word_table(rows: Sequence[Collection[str]], count: int) -> tuple[list[str], sparse.csr_array]:
    uses = Counter(chain.from_iterable(rows))
    vocabulary = sorted(word for word, used in uses.items() if used >= _FEWEST_USES)
    column = {word: i for i, word in enumerate(vocabulary)}
    cells = [(i, column[word]) for i, row in enumerate(rows) for word in row if word in column]
    at = np.array(cells, dtype=int).reshape(-1, 2).T
    return vocabulary, sparse.csr_array((np.ones(len(cells)), at), shape=(count, len(vocabulary)))


def fit(
    features: Features,
    right: ArrayLike,
    *,
    lists: Sequence[int] = (),
    words: Sequence[Collection[str]] = (),
    counts: ArrayLike = 1,
    penalty: float = 1,
    word_penalty: float = 1,
    least_word: float = 0.03,
    signs: Mapping[str, int] | None = None,
) -> Scorer:
    """Logistic regression; or, given the sizes of `lists` of rows, a softmax over each list that
    raises the probability of a right row coming first. Each list needs a right row.

    `counts` weighs each row, or each list. `signs` fixes the direction of features, which keeps
    a few hundred examples from teaching accidents.
    """
    wanted, names = np.asarray(right, dtype=float), list(features)
    table = np.array([features[name] for name in names], dtype=float).reshape(-1, len(wanted)).T
    mean, spread = table.mean(axis=0), table.std(axis=0) + 0.01
    table = ((table - mean) / spread).astype(np.float32)
    vocabulary, held = _word_table(words, len(wanted))
    starts, cut = np.cumsum([0, *lists[:-1]]), len(names)
    penalties = np.repeat([penalty, word_penalty, 1e-3], [cut, len(vocabulary), 1])
    count = np.broadcast_to(np.asarray(counts, dtype=float), len(lists) or len(wanted))

    def loss(weights: Column) -> tuple[float, Column]:
        scores = table @ weights[:cut].astype(np.float32) + held @ weights[cut:-1] + weights[-1]
        if lists:
            odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(lists)) + 1e-30
            total, good = np.add.reduceat(odds, starts), np.add.reduceat(odds * wanted, starts)
            value = count @ np.log(total / good)
            slope = odds * ((count / total).repeat(lists) - wanted * (count / good).repeat(lists))
        else:
            value = count @ (np.logaddexp(0, scores) - wanted * scores)
            slope = count * (sigmoid(scores) - wanted)
        slopes = np.concatenate([slope.astype(np.float32) @ table, held.T @ slope, [slope.sum()]])
        return value + penalties @ weights**2, slopes + 2 * penalties * weights

    limits = {1: (0, None), -1: (None, 0), 0: (None, None)}
    bounds = [limits[(signs or {}).get(name, 0)] for name in names]
    bounds += [limits[0]] * (len(vocabulary) + 1)
    start, options = np.zeros(len(bounds)), {"maxiter": 300, "ftol": 1e-7}
    found = minimize(
        loss, start, jac=True, bounds=bounds if signs else None, method="L-BFGS-B", options=options
    ).x
    weights = (found[:cut] / spread).round(3) + 0.0
    by_word = zip(vocabulary, found[cut:-1].round(2).tolist(), strict=True)
    return Scorer(
        dict(zip(names, weights.tolist(), strict=True)),
        0 if lists else round(float(found[-1] - weights @ mean), 3),
        {word: weight for word, weight in by_word if abs(weight) >= least_word},
    )
