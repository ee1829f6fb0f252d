"""The fitted numbers, kept in `weights.toml` and written by `knownfix eval --fit`."""

import math
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")


def _logistic(weights: Mapping[str, float], values: Mapping[str, float]) -> float:
    odds = sum(weights.get(name, 0) * value for name, value in values.items())
    return (1 + math.tanh(odds / 2)) / 2


@dataclass(frozen=True)
class Weights:
    log: dict[str, float]
    """Ranks the candidates of a paste that holds a printed error."""
    question: dict[str, float]
    """Ranks those of a paste in plain words."""
    likeness: dict[str, float]
    """Whether a candidate is enough like the paste to be its failure at all."""
    standing: dict[str, float]
    """Whether it, and no rival, is the one."""

    def scores(
        self, signals: Mapping[str, NDArray[np.floating]], question: bool
    ) -> NDArray[np.floating]:
        weights = self.question if question else self.log
        row = np.array([weights.get(name, 0) for name in signals])
        scores: NDArray[np.floating] = row @ np.array(list(signals.values()))
        return scores

    def confidence(self, likeness: Mapping[str, float], standing: Mapping[str, float]) -> float:
        """A product, so that being the best of a poor field cannot make up for being unlike."""
        return _logistic(self.likeness, likeness) * _logistic(self.standing, standing)

    def as_toml(self) -> str:
        lines = ["# Written by `knownfix eval --fit`. docs/evaluation.md has the method."]
        for section, weights in asdict(self).items():
            lines += ["", f"[{section}]", *(f"{n} = {w:.3f}" for n, w in weights.items())]
        return "\n".join(lines) + "\n"


@cache
def shipped_weights() -> Weights:
    return Weights(**tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))
