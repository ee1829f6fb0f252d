"""The fixes of the leading incidents, and the features by which (paste, fix) is scored."""

from dataclasses import dataclass, field
from math import log, log1p

import numpy as np

from kb.index.document import Document
from kb.index.fix_facts import FixFacts, Traits
from kb.models import Column, columns, softmax
from kb.records import Environment
from kb.search.likeness import Likeness
from kb.search.query import TERM, Query
from kb.search.reports import Reports

_MOST_INCIDENTS = 12
_MOST_ENTRIES = 4
_LEAST_SHARE = 0.0005
_OLDEST = 6
_MACHINE = ("gpu", "gpu_arch", "os", "platform")
# Below this, two texts have only the forum's ordinary words in common.
_UNLIKE, _ALIKE = 0.12, 0.55


@dataclass(slots=True, eq=False)
class Candidate:
    fix: FixFacts
    document: Document
    likeness: Likeness
    share: float
    """Its incident's, among all the candidates."""

    @property
    def is_curated(self) -> bool:
        """A person wrote it for this failure."""
        return self.document.curated or self.fix.added


@dataclass
class Fixes:
    candidates: list[Candidate] = field(default_factory=list)
    similarity: Column = field(default_factory=lambda: np.zeros((0, 0)))
    """From 0 to 1, of the wording of each two."""
    features: dict[str, Column] = field(default_factory=dict)
    is_question: bool = False
    familiarity: dict[str, float] = field(default_factory=dict)
    scores: Column = field(default_factory=lambda: np.zeros(0))


def _fit(ours: Environment, theirs: Environment) -> tuple[int, int]:
    """In how many facts of the machine the two agree, and differ."""
    same = [not set(ours[k]).isdisjoint(theirs[k]) for k in _MACHINE if k in ours and k in theirs]
    return sum(same), len(same) - sum(same)


def _suits(fix: FixFacts, machine: Environment) -> int:
    """Above 0 for a fix that names this platform or system, below for one that names another."""
    same, different = _fit(machine, fix.audience) if fix.audience else (0, 0)
    return same - different


def _in_order(document: Document, machine: Environment) -> list[FixFacts]:
    """Where an entry begins with another platform's fix, the one for this platform leads."""
    fixes = document.fixes
    if document.curated and fixes and _suits(fixes[0], machine) < 0:
        fixes.sort(key=lambda fix: _suits(fix, machine) <= 0)
    return fixes


def _for_the_paste(candidate: Candidate, query: Query, raised_late: float) -> dict[str, float]:
    """Above all, where the fix stands in its thread, against the error that the paste shares."""
    fix, document, likeness = candidate.fix, candidate.document, candidate.likeness
    before = [0] if fix.added else [fix.post - p for p in likeness.posts if p <= fix.post]
    answers_it = document.curated or fix.added or fix.error_post in likeness.posts
    return {
        "answers_the_error": likeness.alignment.agreement * answers_it,
        "answers_a_later_error": fix.error_post != document.post and not answers_it,
        "before_the_error": not before and not document.curated,
        "late_for_a_late_error": raised_late * log1p(max(0, fix.post - document.post)),
        "posts_after_the_error": log1p(min(before, default=0)),
        "already_applied": "=" in fix.change and fix.change in query.text,
        "for_this_platform": _suits(fix, query.environment),
    }


def _of_incident(reports: Reports, member: int, rank: int, share: float) -> dict[str, float]:
    same, different = _fit(reports.query.environment, reports.documents[member].environment)
    return reports.likenesses.of(member).features | {
        "report_score": log(share + _LEAST_SHARE),
        "report_rank": log1p(rank),
        "same_machine": same,
        "other_machine": different,
    }


def _wording(reports: Reports, candidates: list[Candidate]) -> tuple[Column, dict[str, Column]]:
    """How alike each two fixes are, and how far each names what the paste does."""
    query, count = reports.query, len(candidates)
    hashes = np.frombuffer(b"".join(c.fix.hashes for c in candidates), np.uint32)
    weights = np.frombuffer(b"".join(c.fix.weights for c in candidates), np.float32)
    rows = np.repeat(np.arange(count), [len(c.fix.hashes) // 4 for c in candidates])
    units, column, holders = np.unique(hashes, return_inverse=True, return_counts=True)
    at = query.units[:-1].searchsorted(units)
    is_term = (query.units[at] == units) & (query.kinds[at] == TERM)
    stated, anywhere = (
        query.weights_in(lines)[at] * is_term
        for lines in (query.error_rows[:2], list(range(len(query.lines))))
    )
    # Two fixes that only repeat the same error are not the same remedy.
    telling = (0.6 + 0.4 * np.log(count / holders) / log(count + 1)) * (1 - 0.5 * (stated > 0))
    values = weights * telling[column]
    values /= np.sqrt(np.bincount(rows, values**2, count))[rows]
    kept = holders[column] > 1
    table = np.zeros((count, int((holders > 1).sum())), dtype=np.float32)
    table[rows[kept], (holders > 1).cumsum()[column[kept]] - 1] = values[kept]
    similarity = (table @ table.T).astype(np.float64)
    np.fill_diagonal(similarity, 1)
    named = {"names_the_error": stated, "names_the_paste": anywhere}
    return similarity, {
        name: np.log1p(np.bincount(rows, rarity[column] ** 2, count))
        for name, rarity in named.items()
    }


def _agreement(
    candidates: list[Candidate], similarity: Column, features: dict[str, Column]
) -> dict[str, Column]:
    """What the other threads that are like the paste say of the same remedy."""
    numbers: dict[str, int] = {}
    threads = np.array([numbers.setdefault(c.document.thread_id, len(numbers)) for c in candidates])
    alike = np.clip((similarity - _UNLIKE) / (_ALIKE - _UNLIKE), 0, 1)
    same_thread = threads[:, None] == threads[None]
    share = np.array([candidate.share for candidate in candidates])
    remedy, worked, failed, line = (
        features[name] for name in ("remedy_chance", "worked_chance", "failed", "line_agrees")
    )
    near = (share / share.max()) ** 0.4
    by_thread = np.argsort(threads, kind="stable")
    starts = np.flatnonzero(np.diff(threads[by_thread], prepend=-1))
    alike_elsewhere = (alike * ~same_thread)[:, by_thread]

    def elsewhere(worth: Column) -> Column:
        """Each thread counts once."""
        table = alike_elsewhere * worth[by_thread]
        counted: Column = np.log1p(np.maximum.reduceat(table, starts, axis=1).sum(axis=1))
        return counted

    return {
        "advised_elsewhere": elsewhere(near * remedy * (1 - failed)),
        "worked_elsewhere": elsewhere(near * worked),
        "agreed_for_this_error": elsewhere(line**2 * remedy * (1 - failed)),
        "failed_elsewhere": elsewhere(near * failed),
        "repeated_in_thread": np.log1p((alike * same_thread) @ remedy - remedy),
    }


def gather_fixes(reports: Reports, scores: Column) -> Fixes:
    """`scores` say how likely each incident is to hold a fix that helps."""
    comparison, documents = reports.comparison, reports.documents
    order, shares = (-scores).argsort(kind="stable").tolist(), softmax(scores).tolist()
    answered = [i for i in order if documents[i].status != "unsolved"]
    # A team's entry is weighed however many threads stand before it.
    entries = [i for i in answered[_MOST_INCIDENTS:] if documents[i].curated][:_MOST_ENTRIES]
    members = answered[:_MOST_INCIDENTS] + entries
    listed = [
        (rank, place, fix)
        for rank, member in enumerate(members)
        for place, fix in enumerate(_in_order(documents[member], reports.query.environment))
    ]
    if not listed:
        return Fixes()
    incidents = [(documents[i], reports.likenesses.of(i), shares[i]) for i in members]
    candidates = [Candidate(fix, *incidents[rank]) for rank, _, fix in listed]
    ranks, places = np.array([each[:2] for each in listed]).T
    positions = np.array(members)[ranks]
    features = {name: column[positions] for name, column in comparison.features.items()}
    shared = columns([_of_incident(reports, i, rank, shares[i]) for rank, i in enumerate(members)])
    features |= {name: column[ranks] for name, column in shared.items()}
    traits = np.frombuffer(b"".join(c.fix.traits for c in candidates), np.float32)
    features |= zip(
        Traits._fields, traits.reshape(len(candidates), -1).T.astype(float), strict=True
    )
    features["place_in_thread"] = np.log1p(places)
    lateness = zip(candidates, features["raised_late"].tolist(), strict=True)
    features |= columns([_for_the_paste(c, reports.query, late) for c, late in lateness])
    years = np.array([c.fix.year for c in candidates])
    features["age"] = np.where(years > 0, np.minimum(years.max() - years, _OLDEST), 0)
    similarity, named = _wording(reports, candidates)
    features |= named | _agreement(candidates, similarity, features)
    return Fixes(candidates, similarity, features, comparison.is_question, comparison.familiarity)
