"""Fitted models. One file holds a model's features, weights and thresholds; `eval` writes it."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import repeat
from math import fsum, log
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kb.errors import ModelError

Column = NDArray[np.float64]
Features = Mapping[str, ArrayLike]
"""By name, one value for each row, or one for all rows."""


def columns(rows: Sequence[Mapping[str, float]]) -> dict[str, Column]:
    """Rows that list the same features in the same order, as a table."""
    table = np.array([list(row.values()) for row in rows], dtype=np.float64)
    return dict(zip(rows[0], table.T, strict=True))


def sigmoid(scores: ArrayLike) -> Column:
    chances: Column = (1 + np.tanh(np.asarray(scores, dtype=np.float64) / 2)) / 2
    return chances


def log_odds(chance: float) -> float:
    """Bounded, since a rounded chance may be 0 or 1."""
    return log((chance + 0.005) / (1.005 - chance))


def softmax(scores: Column) -> Column:
    odds: Column = np.exp(scores - scores.max())
    return odds / float(odds.sum())


@dataclass(frozen=True)
class Scorer:
    """A weighted sum of named features, and of the words that a row holds."""

    weights: dict[str, float]
    bias: float = 0
    words: dict[str, float] = field(default_factory=dict)

    def scores(self, features: Features, words: Sequence[Iterable[str]] = ()) -> Column:
        if odd := features.keys() ^ self.weights.keys():
            raise ModelError(f"The model and the code differ in features: {', '.join(sorted(odd))}")
        # Exactly, since the order of a set differs from run to run.
        by_words = [fsum(map(self.words.get, row, repeat(0.0))) for row in words]
        total: Column = np.array(by_words or 0.0)
        for name, weight in self.weights.items():
            total = total + weight * np.asarray(features[name], dtype=np.float64)
        return total + self.bias


@dataclass(frozen=True)
class Model:
    parts: dict[str, Scorer]
    thresholds: dict[str, float] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path, parts: Collection[str]) -> "Model":
        data = json.loads(path.read_bytes())
        if odd := data["parts"].keys() ^ set(parts):
            raise ModelError(f"{path} and the code differ in parts: {', '.join(sorted(odd))}")
        return cls({name: Scorer(**data["parts"][name]) for name in parts}, data["thresholds"])

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=0) + "\n", encoding="utf-8")
