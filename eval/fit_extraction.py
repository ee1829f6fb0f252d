"""Fit extraction's model, stage by stage, on labelled threads and on forums' accepted marks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from eval.keys import folded
from eval.threads import Remedy, ThreadKey
from eval.trainer import fit
from eval.word_table import WordTable
from ingest.extract.discussion import Discussion, Reply, Row
from ingest.extract.features import post_features
from ingest.extract.labels import Label, Passage
from ingest.extract.odds import link_reports, weigh_posts, with_accepted, with_rivals
from ingest.extract.outcomes import proof_of, raised_before, reports_in, subjects
from ingest.extract.steps import steps_in
from ingest.extract.tagger import POST, passage_scales, post_scales, tag
from kb.models import Model, Scorer, columns

# Each word model's penalty, and how many words it keeps.
_WORD_FITS = {
    Label.REMEDY: (2.5, 7000),
    Label.WORKED: (1.5, 4000),
    Label.FAILED: (1.5, 2500),
    POST: (2, 6000),
}
_PENALTY = 3
# Most forums have no likes, so a few could teach any weight for them.
_SIGNS = {"likes": 1}
# Keys name the essential sentences of a remedy, and not always all of them.
_UNNAMED = 0.3


@dataclass(eq=False)
class Lesson:
    """A thread with its key, or else with the post that its forum accepted."""

    forum: str
    discussion: Discussion
    key: ThreadKey | None = None
    accepted: int | None = None
    weight: float = 1
    """How much it counts towards the odds of posts."""
    labels: dict[Passage, set[Label]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for remedy in self.remedies:
            for reply in self.discussion.replies:
                if reply.turn.number in remedy.posts:
                    self._mark(reply, remedy.any, Label.REMEDY)
                    if remedy.result == "released" and reply.turn.number == remedy.posts[0]:
                        self._mark(reply, remedy.any, Label.WORKED)
                if reply.turn.number == remedy.by and remedy.quote:
                    self._mark(reply, [remedy.quote], _report(remedy))

    @property
    def remedies(self) -> list[Remedy]:
        return self.key.remedies if self.key else []

    def _mark(self, reply: Reply, strings: list[str], label: Label) -> None:
        texts = {passage: folded(passage.text) for passage in reply.passages}
        for string in map(folded, strings):
            half = max(len(string) // 2, 12)
            # A string may run across two sentences.
            for parts in ([string], [string[:half], string[-half:]]):
                if found := [p for p, text in texts.items() if any(s in text for s in parts)]:
                    for passage in found:
                        self.labels.setdefault(passage, set()).add(label)
                    break

    def given_in(self, reply: Reply) -> list[Remedy]:
        return [remedy for remedy in self.remedies if reply.turn.number in remedy.posts]


def _report(remedy: Remedy) -> Label:
    return Label.WORKED if remedy.worked else Label.FAILED


def _fit_taggers(
    lessons: Sequence[Lesson], forums: Sequence[str | None]
) -> dict[str | None, dict[str, Scorer]]:
    """For each forum, without it."""
    posts = [(each, reply) for each in lessons if each.key for reply in each.discussion.replies]
    passages = [(each, reply, passage) for each, reply in posts for passage in reply.passages]
    table = WordTable(
        [passage.words for _, _, passage in passages],
        passage_scales([passage for _, _, passage in passages]),
        [passage.facts + reply.facts for _, reply, passage in passages],
    )
    homes = np.array([lesson.forum for lesson, _, _ in passages])
    parts: dict[str | None, dict[str, Scorer]] = {forum: {} for forum in forums}
    for label in Label:
        right, counts = [], []
        for lesson, reply in posts:
            named = [label in lesson.labels.get(passage, ()) for passage in reply.passages]
            right += named
            counts += [_UNNAMED if any(named) and not each else 1 for each in named]
        for forum in forums:
            seen = np.array(counts) * (homes != forum)
            parts[forum][label.value] = table.fit(right, seen, *_WORD_FITS[label])
    words = [reply.words for _, reply in posts]
    table = WordTable(words, post_scales(words), [[]] * len(posts))
    right = [bool(lesson.given_in(reply)) for lesson, reply in posts]
    homes = np.array([lesson.forum for lesson, _ in posts])
    for forum in forums:
        parts[forum][POST] = table.fit(right, homes != forum, *_WORD_FITS[POST])
    return parts


def _fit_lists(lists: Sequence[tuple[list[Row], list[bool]]], counts: Sequence[float]) -> Scorer:
    table = columns([row for rows, _ in lists for row in rows])
    right = [each for _, marks in lists for each in marks]
    sizes = [len(rows) for rows, _ in lists]
    return fit(table, right, lists=sizes, counts=counts, penalty=_PENALTY, signs=_SIGNS)


def _subject_lists(lesson: Lesson) -> Iterator[tuple[list[Row], list[bool]]]:
    for reporter, label in reports_in(lesson.discussion):
        number = reporter.turn.number
        told = [
            r for r in lesson.remedies if (r.by or r.posts[0]) == number and r.result != "untried"
        ]
        if posts := {r.posts[0] for r in told if _report(r) is label}:
            rows = subjects(lesson.discussion, reporter, label)
            if any(marks := [reply.turn.number in posts for reply in rows]):
                yield list(rows.values()), marks


def _fit_accepted(lessons: Sequence[Lesson], tables: Mapping[Lesson, list[Row]]) -> Scorer:
    """Each forum counts alike, however many threads it has."""
    lists, forums = [], []
    for lesson in lessons:
        posts = {r.posts[0] for r in lesson.remedies if r.worked and not r.later_error}
        marks = [r.turn.number in {*posts, lesson.accepted} for r in lesson.discussion.replies]
        if any(marks):
            lists.append((tables[lesson], marks))
            forums.append((lesson.forum, lesson.key is None))
    sizes = {forum: forums.count(forum) for forum in set(forums)}
    return _fit_lists(lists, [min(1, 300 / sizes[forum]) for forum in forums])


def _fit_posts(lessons: Sequence[Lesson], tables: Mapping[Lesson, list[Row]]) -> dict[str, Scorer]:
    accepted = _fit_accepted(lessons, tables)
    keyed = [lesson for lesson in lessons if lesson.key]
    table = columns(with_accepted([tables[lesson] for lesson in keyed], accepted))
    given = [lesson.given_in(reply) for lesson in keyed for reply in lesson.discussion.replies]
    is_remedy = list(map(bool, given))
    counts = np.array([lesson.weight for lesson in keyed for _ in lesson.discussion.replies])
    worked = [any(r.worked for r in remedies) for remedies in given]
    failed = [{r.result for r in remedies} == {"failed"} for remedies in given]

    def fitted(right: list[bool], among: ArrayLike, signs: Mapping[str, int] | None) -> Scorer:
        return fit(table, right, counts=counts * among, penalty=_PENALTY, signs=signs)

    parts = {
        "first_remedy": fitted(is_remedy, 1, _SIGNS),
        "first_worked": fitted(worked, is_remedy, _SIGNS),
    }
    table = with_rivals([lesson.discussion for lesson in keyed], table, parts)
    parts["is_remedy"] = fitted(is_remedy, 1, _SIGNS)
    parts["has_worked"] = fitted(worked, is_remedy, _SIGNS)
    parts["has_failed"] = fitted(failed, is_remedy, None)
    later = [
        (raised[1], remedies[0].later_error is not None)
        for lesson in keyed
        for reply in lesson.discussion.replies
        if (remedies := lesson.given_in(reply))
        and (raised := raised_before(lesson.discussion, reply))
    ]
    rows, right = zip(*later, strict=True)
    return parts | {
        "accepted": accepted,
        "later_error": fit(columns(rows), right, penalty=_PENALTY),
    }


def _proof(lesson: Lesson) -> tuple[Row, bool] | None:
    """Of the post that would come first: it is right if it worked and its steps say how."""
    reply = max(lesson.discussion.replies, key=lambda each: each.worked)
    if not (proof := proof_of(reply)):
        return None
    text = folded(" ".join(step.text for step in steps_in(reply, "")))
    strings = (string for r in lesson.given_in(reply) if r.worked for string in r.any)
    return proof, any(folded(string) in text for string in strings)


def fit_extraction(
    lessons: Sequence[Lesson], thresholds: dict[str, float]
) -> dict[str | None, Model]:
    """For each forum a model fitted without it, and under None one fitted on all.

    The later stages learn from what a tagger says of forums that it has not seen, since that is
    what they will get from it.
    """
    forums = [*sorted({lesson.forum for lesson in lessons}), None]
    others = {forum: [each for each in lessons if each.forum != forum] for forum in forums}
    parts = _fit_taggers(lessons, forums)
    own = {forum: [each for each in lessons if each.forum == forum] for forum in forums}
    for forum in forums:
        tag([reply for each in own[forum] for reply in each.discussion.replies], parts[forum])
    lists = {lesson: list(_subject_lists(lesson)) for lesson in lessons if lesson.key}
    for forum in forums:
        seen = [each for lesson in others[forum] for each in lists.get(lesson, ())]
        parts[forum]["subject"] = _fit_lists(seen, [1] * len(seen))
        link_reports([lesson.discussion for lesson in own[forum]], parts[forum]["subject"])
    tables = {lesson: post_features(lesson.discussion) for lesson in lessons}
    for forum in forums:
        parts[forum] |= _fit_posts(others[forum], tables)
        if keyed := [lesson for lesson in own[forum] if lesson.key]:
            discussions = [lesson.discussion for lesson in keyed]
            weigh_posts(discussions, [tables[lesson] for lesson in keyed], parts[forum])
    proofs = {lesson: proof for lesson in lessons if lesson.key and (proof := _proof(lesson))}
    for forum in forums:
        shown = [lesson for lesson in others[forum] if lesson in proofs]
        rows, right = zip(*(proofs[lesson] for lesson in shown), strict=True)
        counts = [lesson.weight for lesson in shown]
        parts[forum]["proven"] = fit(columns(rows), right, counts=counts, penalty=_PENALTY)
    return {forum: Model(parts[forum], thresholds) for forum in forums}
