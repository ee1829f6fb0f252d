"""What the other candidates say of each one: by their links, and by being like it."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from kb.index.document import Document
from kb.models import Column, softmax
from kb.store.graph import Edge

_SHARPNESS, _ITSELF = 3, 0.4
_LEADERS = 6


def link_features(
    edges: Iterable[Edge], position: Mapping[str, int], fit: Column
) -> dict[str, Column]:
    """A thread that others point to gains the evidence of those that fit the query."""
    pointers, pooled, best, duplicates = np.zeros((4, len(fit)))
    for edge in edges:
        if (target := position.get(edge.target)) is not None:
            pointers[target] += 1
            if (origin := position.get(edge.origin)) is not None:
                pooled[target] += fit[origin]
                best[target] = max(best[target], fit[origin])
                if edge.kind == "duplicate":
                    duplicates[target] = max(duplicates[target], fit[origin])
    return {
        "pointed_to": np.log1p(pointers),
        "pooled_evidence": np.log1p(pooled),
        "pointer_fits_better": np.maximum(0, best - fit),
        "duplicate_fits": duplicates,
    }


def like_the_leaders(documents: Sequence[Document], fit: Column) -> Column:
    """The best candidates say in their own titles and errors what the paste is about."""
    count, weight = len(fit), softmax(fit * _SHARPNESS)
    # A leader that is like no other must not lose to a crowd of copies.
    weight[(-fit).argsort(kind="stable")[_LEADERS:]] = 0
    stated = [document.stated for document in documents]
    rows = np.repeat(np.arange(count), [len(each) // 4 for each in stated])
    # A rare collision costs less than sorting would.
    unit = (np.frombuffer(b"".join(stated), np.uint32) & 0xFFFF).astype(np.intp)
    values = np.log((count + 1) / np.bincount(unit)[unit])
    values /= np.sqrt(np.bincount(rows, values**2, count))[rows]
    given = values * weight[rows]
    from_others = np.bincount(rows, values * (np.bincount(unit, given)[unit] - given), count)
    likeness = np.maximum(from_others, 0) + _ITSELF * weight
    relative: Column = np.sqrt(likeness / likeness.max())
    return relative
