"""BM25 by bm25s, and the half-and-half fusion that the baselines and the speed peer share."""

import logging
from collections.abc import Sequence
from typing import Any

import bm25s
import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]

FUSED = 100

# It sets its own logger to debug.
logging.getLogger("bm25s").setLevel(logging.WARNING)


def bm25_index(texts: Sequence[str]) -> Any:
    index = bm25s.BM25()
    index.index(bm25s.tokenize(list(texts), show_progress=False), show_progress=False)
    return index


def bm25_scores(index: Any, query: str) -> Scores:
    """Each query term counts once, which suits logs far better than counting repeats."""
    terms = sorted(set(bm25s.tokenize([query], return_ids=False, show_progress=False)[0]))
    found: Scores = index.get_scores(terms or [""])
    return found


def best_of(scores: Scores, most: int = FUSED) -> dict[int, float]:
    best = np.argpartition(-scores, min(most, len(scores) - 1))[:most]
    return {int(i): float(scores[i]) for i in sorted(best, key=lambda i: (-scores[i], i))}


def fused(*lists: dict[int, float]) -> list[int]:
    """Min-max scaled, with equal weights."""
    total: dict[int, float] = {}
    for scores in lists:
        low, high = min(scores.values()), max(scores.values())
        for position, score in scores.items():
            total[position] = total.get(position, 0) + (score - low) / (high - low + 1e-9)
    return sorted(total, key=lambda position: -total[position])
