"""Tag each sentence and block of code: is it a remedy, or a report on how one turned out?"""

from collections.abc import Collection, Mapping, Sequence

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


def _sums(scorer: Scorer, rows: Sequence[Collection[str]]) -> Column:
    return scorer.scores({}, rows) - scorer.bias


def tag(replies: Sequence[Reply], scorers: Mapping[str, Scorer]) -> None:
    """Fill in the chances of a whole batch."""
    passages = [passage for reply in replies for passage in reply.passages]
    if not passages:
        return
    words, facts = [each.words for each in passages], [each.facts for each in passages]
    settings, sizes = [each.setting for each in replies], [len(each.passages) for each in replies]
    scales = passage_scales(passages)
    for label in Label:
        scorer = scorers[label]
        scores = scorer.scores({}, settings).repeat(sizes)
        scores += scales * _sums(scorer, words) + _sums(scorer, facts)
        for passage, chance in zip(passages, sigmoid(scores).tolist(), strict=True):
            passage.chance[label] = chance
    words = [reply.words for reply in replies]
    scores = post_scales(words) * _sums(scorers[POST], words) + scorers[POST].bias
    for reply, score in zip(replies, scores.tolist(), strict=True):
        reply.reads_as_remedy = score
