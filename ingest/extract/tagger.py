"""Tag each sentence and block of code: is it a remedy, or a report on how one turned out?"""

from collections import deque
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, repeat
from operator import is_

import numpy as np

from ingest.extract.discussion import Reply
from ingest.extract.labels import Label, Passage
from kb.models import Column, Scorer, sigmoid

POST = "post"
"""The part of the model that reads all of a post's words together."""


def _scales(rows: Sequence[Collection[str]], usual: int) -> Column:
    """A word counts for less among many, or a long text would be sure of everything."""
    scales: Column = np.sqrt((usual + 10) / (np.array([len(row) for row in rows]) + 10))
    return scales


def passage_scales(passages: Sequence[Passage]) -> Column:
    return _scales([passage.words for passage in passages], 20)


def post_scales(words: Sequence[Collection[str]]) -> Column:
    return _scales(words, 60)


class _Weights:
    """The scorers of all labels side by side, so that a word is looked up once."""

    def __init__(self, scorers: Sequence[Scorer]) -> None:
        self.scorers = scorers
        names = dict.fromkeys(chain.from_iterable(scorer.words for scorer in scorers))
        self._index = {name: i for i, name in enumerate(names, 1)}
        self._table = np.array([[0, *map(s.words.get, names, repeat(0.0))] for s in scorers])

    def sums(self, rows: Sequence[Collection[str]]) -> Column:
        """One line for each label."""
        found = np.fromiter(map(self._index.get, chain.from_iterable(rows), repeat(0)), np.intp)
        homes = np.arange(len(rows)).repeat(list(map(len, rows)))
        return np.array([np.bincount(homes, line[found], len(rows)) for line in self._table])


# Building one takes longer than tagging a thread.
_recent: deque[_Weights] = deque(maxlen=1)


def _weights(scorers: Sequence[Scorer]) -> _Weights:
    for weights in list(_recent):
        if all(map(is_, weights.scorers, scorers)):
            return weights
    _recent.append(weights := _Weights(scorers))
    return weights


def tag(replies: Sequence[Reply], scorers: Mapping[str, Scorer]) -> None:
    """Fill in the chances of a whole batch."""
    passages = [passage for reply in replies for passage in reply.passages]
    if not passages:
        return
    labels, sizes = list(Label), [len(reply.passages) for reply in replies]
    weights = _weights([scorers[label] for label in labels])
    scores = (
        weights.sums([passage.words for passage in passages]) * passage_scales(passages)
        + weights.sums([passage.facts for passage in passages])
        + weights.sums([reply.facts for reply in replies]).repeat(sizes, axis=1)
    ).T + [scorer.bias for scorer in weights.scorers]
    for passage, chances in zip(passages, sigmoid(scores).tolist(), strict=True):
        passage.chance = dict(zip(labels, chances, strict=True))
    words, whole = [reply.words for reply in replies], scorers[POST]
    scores = post_scales(words) * (whole.scores({}, words) - whole.bias) + whole.bias
    for reply, score in zip(replies, scores.tolist(), strict=True):
        reply.reads_as_remedy = score
