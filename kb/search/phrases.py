"""How long a stretch of each pasted line a candidate repeats word for word.

A message's own words are common and the names in it are rare, so rarity alone would judge two
lines by the part in which they may differ. An unbroken run of common words is as telling.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kb.search.query import Query

Column = NDArray[Any]

_ERROR_LINES = 5


def _longest_runs(query: Query, held: Column, telling: Column) -> Column:
    """For each candidate and line, the most that neighbouring pairs of terms add up to."""
    runs = np.zeros((len(held), len(query.lines)))
    kept = np.flatnonzero(telling[query.pair_units])
    if len(kept):
        units, rows = query.pair_units[kept], query.pair_rows[kept]
        opens_line = np.diff(rows, prepend=-1) > 0
        starts = opens_line | (np.diff(kept, prepend=-1) > 1)
        worth = held[:, units] * telling[units]
        total = worth.cumsum(axis=1)
        before = np.maximum.accumulate((total - worth) * (starts | (worth == 0)), axis=1)
        runs[:, rows[opens_line]] = np.maximum.reduceat(
            total - before, np.flatnonzero(opens_line), axis=1
        )
    return runs


def _of_the_best(values: Column) -> Column:
    shares: Column = values / (values.max(axis=0) + 0.3)
    return shares


def phrase_features(query: Query, held: Column, telling: Column) -> dict[str, Column]:
    """`telling` is each unit's worth, and 0 for one that no candidate holds."""
    runs, errors = _longest_runs(query, held, telling), query.error_rows[:_ERROR_LINES]
    pairs = query.pair_units[query.pair_rows == errors[0]]
    return {
        "cause_phrase": _of_the_best(runs[:, errors[0]]),
        "cause_phrase_length": np.log1p(runs[:, errors[0]]),
        "cause_pairs": held[:, pairs].sum(axis=1) / (np.count_nonzero(telling[pairs]) + 1),
        "error_phrases": _of_the_best(
            _of_the_best(runs[:, errors]) @ (1 / np.arange(1, len(errors) + 1))
        ),
        "paste_phrases": _of_the_best(np.linalg.norm(runs, axis=1)),
    }
