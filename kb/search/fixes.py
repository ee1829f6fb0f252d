"""The fixes of the leading incidents, and the features by which (paste, fix) is scored."""

from dataclasses import dataclass, field
from functools import cached_property
from math import log, log1p

import numpy as np

from kb.index.document import Document
from kb.index.fix_facts import MANNERS, FixFacts
from kb.models import Column, columns, log_odds, softmax
from kb.records import Environment
from kb.search.likeness import Likeness
from kb.search.query import TERM
from kb.search.reports import Reports

_MOST_INCIDENTS = 12
_MOST_OF_ONE = 12
_MOST_ENTRIES = 4
_LEAST_SHARE = 0.0005
_OLDEST = 6
_BRIEF = 60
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
    features: dict[str, float]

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
    scores: Column = field(default_factory=lambda: np.zeros(0))
    is_question: bool = False
    familiarity: dict[str, float] = field(default_factory=dict)

    @cached_property
    def consensus(self) -> float:
        """How alike the likely fixes are."""
        shares = softmax(self.scores)
        return float(shares @ self.similarity @ shares - shares @ shares)


def _fit(ours: Environment, theirs: Environment) -> tuple[int, int]:
    """In how many facts of the machine the two agree, and differ."""
    same = [not set(ours[k]).isdisjoint(theirs[k]) for k in _MACHINE if k in ours and k in theirs]
    return sum(same), len(same) - sum(same)


def _placed(
    fix: FixFacts, document: Document, likeness: Likeness, raised_late: float
) -> dict[str, float]:
    """Where the fix stands in its thread, against the error that the paste shares with it."""
    agreement = likeness.alignment.agreement
    before = [0] if fix.added else [fix.post - p for p in likeness.posts if p <= fix.post]
    answers_it = document.curated or fix.added or fix.error_post in likeness.posts
    return {
        "answers_the_error": agreement * answers_it,
        "answers_a_later_error": fix.error_post != document.post and not answers_it,
        "before_the_error": not before and not document.curated,
        "late_for_a_late_error": raised_late * log1p(max(0, fix.post - document.post)),
        "posts_after_the_error": log1p(min(before, default=0)),
    }


def _of_incident(reports: Reports, member: int, rank: int) -> list[Candidate]:
    query, document = reports.query, reports.documents[member]
    likeness, share = reports.likenesses.of(member), reports.shares[member]
    fixes = document.fixes[:_MOST_OF_ONE]
    total = sum(fix.worked for fix in fixes)
    same, different = _fit(query.environment, document.environment)
    raised_late = float(reports.comparison.features["raised_late"][member])
    shared = likeness.features | {
        "report_score": log(share + _LEAST_SHARE),
        "report_rank": log1p(rank),
        "fixes_in_thread": log(len(fixes)),
        "same_machine": same,
        "other_machine": different,
    }
    candidates = []
    for place, fix in enumerate(fixes):
        audience = _fit(query.environment, fix.audience)
        own = {
            "is_remedy": log_odds(fix.remedy),
            "remedy_chance": fix.remedy,
            "worked": log_odds(fix.worked),
            "share_of_thread": fix.worked / (total + 0.3),
            "place_in_thread": log1p(place),
            "confirmed": fix.status in ("confirmed", "documented"),
            "failed": fix.status == "failed",
            "own_report": fix.is_own,
            "in_opening_post": fix.post == document.post and not document.curated,
            "is_brief": fix.size < _BRIEF,
            "has_commands": fix.commands > 0,
            "many_commands": log1p(fix.commands),
            "has_setting": bool(fix.change),
            **dict(zip(MANNERS, fix.manner, strict=True)),
            "names_release": bool(fix.version),
            "already_applied": "=" in fix.change and fix.change in query.text,
            "for_this_platform": audience[0] - audience[1],
        }
        features = shared | own | _placed(fix, document, likeness, raised_late)
        candidates.append(Candidate(fix, document, likeness, share, features))
    return candidates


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


def _agreement(candidates: list[Candidate], similarity: Column) -> dict[str, Column]:
    """What the other threads that are like the paste say of the same remedy."""
    threads = np.unique([c.document.thread_id for c in candidates], return_inverse=True)[1]
    alike = np.clip((similarity - _UNLIKE) / (_ALIKE - _UNLIKE), 0, 1)
    same_thread = threads[:, None] == threads[None]
    share, remedy, worked, failed, line = np.array(
        [
            (
                c.share,
                c.fix.remedy,
                c.fix.worked,
                c.fix.status == "failed",
                c.features["line_agrees"],
            )
            for c in candidates
        ]
    ).T
    near = (share / share.max()) ** 0.4
    by_thread = np.argsort(threads, kind="stable")
    starts = np.flatnonzero(np.diff(threads[by_thread], prepend=-1))

    def elsewhere(worth: Column) -> Column:
        """Each thread counts once."""
        table = (alike * ~same_thread * worth)[:, by_thread]
        counted: Column = np.log1p(np.maximum.reduceat(table, starts, axis=1).sum(axis=1))
        return counted

    return {
        "advised_elsewhere": elsewhere(near * remedy * (1 - failed)),
        "worked_elsewhere": elsewhere(near * worked),
        "agreed_for_this_error": elsewhere(line**2 * remedy * (1 - failed)),
        "failed_elsewhere": elsewhere(near * failed),
        "repeated_in_thread": np.log1p((alike * same_thread) @ remedy - remedy),
    }


def gather_fixes(reports: Reports) -> Fixes:
    documents = reports.documents
    answered = [i for i in reports.order if documents[i].status != "unsolved"]
    # A team's entry is weighed however many threads stand before it.
    entries = [i for i in answered[_MOST_INCIDENTS:] if documents[i].curated][:_MOST_ENTRIES]
    candidates = [
        candidate
        for rank, member in enumerate(answered[:_MOST_INCIDENTS] + entries)
        for candidate in _of_incident(reports, member, rank)
    ]
    if not candidates:
        return Fixes()
    similarity, named = _wording(reports, candidates)
    years = np.array([c.fix.year for c in candidates])
    age = np.where(years > 0, np.minimum(years.max() - years, _OLDEST), 0)
    comparison = reports.comparison
    members = np.array([comparison.position[c.document.id] for c in candidates])
    features = {name: column[members] for name, column in comparison.features.items()}
    features |= columns([c.features for c in candidates]) | named | {"age": age}
    features |= _agreement(candidates, similarity)
    return Fixes(
        candidates,
        similarity,
        features,
        is_question=comparison.is_question,
        familiarity=comparison.familiarity,
    )
