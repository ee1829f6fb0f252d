"""Fit the ranker, stage by stage. The same examples always give the same weights."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from eval.examples import Example
from eval.trainer import fit, stacked
from kb.models import Features, Model, Scorer, columns
from kb.search.folding import fold
from kb.search.ranker import Ranker, chance_part, part_for
from kb.search.remedies import chance_features, group_remedies
from kb.search.reports import Reports

# A feature's direction is mostly known beforehand: it counts for a candidate, unless it is here.
_AGAINST = {
    "code_differs", "error_lines", "name_missing", "word_swapped", "word_lacking", "conflict",
    "many_causes", "other_software", "report_rank", "other_machine", "place_in_thread", "failed",
    "already_applied", "answers_a_later_error", "before_the_error", "posts_after_the_error",
    "failed_elsewhere", "opening_size", "size", "later_incident", "raised_late", "is_brief", "asks",
    "cites_a_change", "agrees_in_a_crowd",
}  # fmt: skip
_EITHER_WAY = {
    "fixes_in_thread", "own_report", "in_opening_post", "has_commands", "many_commands",
    "has_link", "names_release", "age", "is_question", "repeated_in_thread", "score",
    "paste_length",
}  # fmt: skip
# A team writes its entries in its own way, which the starter pack cannot teach.
_OF_A_POST = {
    "title_covered", "log_covered", "symptom_covered", "share_of_thread", "addresses_the_reader",
    "has_setting", "is_brief", "cites_a_change", "names_release", "pairs_known", "paste_length",
}  # fmt: skip
# However many threads share its line, an entry is as likely to help.
_UNUSED = {
    "chance_of_entry": {"report_score", "score", "share", *_OF_A_POST},
    "chance": {"share_of_entries"},
    "chance_for_question": {"share_of_entries"},
}
_PENALTIES = {"reports": 12, "sources": 12, "fixes": 35, "chance": 10, "confidence": 1}
# A small knowledge base seldom holds the answer to a paste.
_COUNTS = {
    "asked": 1,
    "removed": 1,
    "small": 1,
    "small and solved": 0.35,
    "foreign": 0.5,
    "entry": 1,
}
_PLACE_COUNTS = (1, 0.6, 0.4, 0.3, 0.2, 0.2)
_FEWEST = 20


@dataclass
class _Lesson:
    forum: str
    features: Features
    right: Sequence[bool]
    counts: Sequence[float]


@dataclass
class _Lessons:
    """What each part learns from, and for each forum the parts fitted without it."""

    start: Model
    forums: Sequence[str | None]
    by_part: dict[str, list[_Lesson]] = field(default_factory=lambda: defaultdict(list))
    parts: dict[str | None, dict[str, Scorer]] = field(default_factory=lambda: defaultdict(dict))

    def ranker(self, forum: str | None) -> Ranker:
        return Ranker(Model(self.start.parts | self.parts[forum], self.start.thresholds))

    def fit_gathered(self, listwise: bool) -> None:
        """A part with too few lessons keeps the weights that it had."""
        for part, lessons in self.by_part.items():
            for forum in self.forums:
                if len(seen := [each for each in lessons if each.forum != forum]) >= _FEWEST:
                    self.parts[forum][part] = _fitted(part, seen, listwise)
        self.by_part.clear()


def _fitted(part: str, lessons: Sequence[_Lesson], listwise: bool) -> Scorer:
    sizes = [len(each.right) for each in lessons]
    table = stacked([each.features for each in lessons])
    table = {name: table[name] for name in table if name not in _UNUSED.get(part, ())}
    signs = {name: 0 if name in _EITHER_WAY else -1 if name in _AGAINST else 1 for name in table}
    scorer = fit(
        table,
        np.concatenate([each.right for each in lessons]),
        lists=sizes if listwise else (),
        counts=np.concatenate([each.counts for each in lessons]),
        penalty=_PENALTIES[part.partition("_")[0]],
        signs=signs,
    )
    useful = {name: weight for name, weight in scorer.weights.items() if weight}
    return Scorer(useful or scorer.weights, scorer.bias)


def fit_reports(examples: Sequence[Example], without: str | None) -> Scorer:
    """The first stage alone, for logs, with one feature left out."""
    tables = ({n: v for n, v in e.comparison.features.items() if n != without} for e in examples)
    lessons = [_Lesson(e.forum, t, e.right, [1]) for e, t in zip(examples, tables, strict=True)]
    return _fitted("reports", lessons, listwise=True)


def _add_confidences(lessons: _Lessons, example: Example, reports: Reports) -> None:
    groups = fold(reports.comparison, reports.scores)[:2]
    rows = [reports.confidence_features(group.closest, group.share) for group in groups]
    right = [any(example.right[member] for member in group.members) for group in groups]
    lesson = _Lesson(example.forum, columns(rows), right, [1, 0.2][: len(groups)])
    lessons.by_part["confidence"].append(lesson)


def fit_rankers(examples: Sequence[Example], start: Model) -> Mapping[str | None, Ranker]:
    """For each forum a ranker fitted without it, and under None one fitted on all.

    A stage learns from what the earlier ones say of forums that they have not seen.
    """
    examples = [example for example in examples if example.comparison.documents]
    lessons = _Lessons(start, [*sorted({example.forum for example in examples}), None])
    for each in examples:
        if each.variant == "asked" and any(each.right):
            is_question = each.comparison.is_question
            part = part_for("reports", is_question) if each.names_all or is_question else "sources"
            lesson = _Lesson(each.forum, each.comparison.features, each.right, [1])
            lessons.by_part[part].append(lesson)
    lessons.fit_gathered(listwise=True)

    reports = {each: lessons.ranker(each.forum).score_reports(each.comparison) for each in examples}
    gathered = {e: lessons.ranker(e.forum).gather_fixes(reports[e]) for e in examples if e.helps}
    helping = {
        e: [bool(e.helps and e.helps(c.fix.id)) for c in gathered[e].candidates] for e in gathered
    }
    for each, fixes in gathered.items():
        if each.variant == "asked" and any(helping[each]):
            lesson = _Lesson(each.forum, fixes.features, helping[each], [1])
            lessons.by_part[part_for("fixes", fixes.is_question)].append(lesson)
    lessons.fit_gathered(listwise=True)

    for each, fixes in gathered.items():
        remedies = group_remedies(lessons.ranker(each.forum).score_fixes(fixes))
        table = chance_features(remedies, fixes) if remedies else {}
        for place, (remedy, count) in enumerate(zip(remedies, _PLACE_COUNTS, strict=False)):
            right, counts = [helping[each][remedy.rows[0]]], [count * _COUNTS[each.variant]]
            lesson = _Lesson(each.forum, {n: table[n][place] for n in table}, right, counts)
            lessons.by_part[chance_part(remedy, fixes.is_question)].append(lesson)
    for each in examples:
        if each.relevant is not None and (each.names_all or each.comparison.is_question):
            _add_confidences(lessons, each, reports[each])
    lessons.fit_gathered(listwise=False)
    return {forum: lessons.ranker(forum) for forum in lessons.forums}
