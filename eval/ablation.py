"""What each feature of the reports' ranker is worth: refit without it, each forum left out."""

from collections.abc import Sequence

import numpy as np

from eval.examples import Example
from eval.fit_search import fit_reports
from eval.report import Ablation
from kb.models import Column, Model, softmax
from kb.search.folding import fold
from kb.search.ranker import Ranker


def _figures(logs: Sequence[Example], without: str | None) -> Column:
    first, first_five, losses = [], [], []
    for forum in dict.fromkeys(each.forum for each in logs):
        others = [each for each in logs if each.forum != forum and any(each.right)]
        ranker = Ranker(Model({"reports": fit_reports(others, without)}))
        for each in (each for each in logs if each.forum == forum):
            scores = ranker.score_reports(each.comparison).scores
            right = [each.right[group.members[0]] for group in fold(each.comparison, scores)[:5]]
            first.append(right[0])
            first_five.append(any(right))
            if any(each.right):
                losses.append(-np.log(softmax(scores)[each.right].sum()))
    return np.array([np.mean(first), np.mean(first_five), np.mean(losses)])


def ablate(examples: Sequence[Example]) -> dict[str, Ablation]:
    """The feature whose loss costs most comes first. Empty unless two forums can teach."""
    asked = [each for each in examples if each.variant == "asked" and each.comparison.documents]
    logs = [each for each in asked if each.names_all and not each.comparison.is_question]
    if len({each.forum for each in logs if any(each.right)}) < 2:
        return {}
    whole = _figures(logs, None)
    changes = {
        name: (_figures(logs, name) - whole).round(3).tolist()
        for name in logs[0].comparison.features
    }
    return {
        name: Ablation(hit_at_1=first, hit_at_5=five, log_loss=loss)
        for name, (first, five, loss) in sorted(changes.items(), key=lambda item: -item[1][2])
    }
