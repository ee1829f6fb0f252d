"""Fold the reports of one failure into one group, and find whose fix each group may borrow."""

from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz, process

from kb.index.profile import Profile
from kb.search.alignment import align
from kb.search.signals import Column, Comparison

SOLVED = ("confirmed", "documented")

_CONSIDERED = 12
_SAME_TEXT = 70
_SAME_AGREEMENT = 0.85
_SPECIFIC_MASS = 3.0
# A solved report heads the result unless the ranker finds the other over twice as likely.
_EQUAL_EVIDENCE = 0.5


@dataclass
class Group:
    members: list[int]
    """Positions among the candidates. The first heads the result."""
    share: float
    """The ranker's probability that one of them is the paste's failure."""


def _same_failure(one: Profile, other: Profile, comparison: Comparison) -> bool:
    """Whether the likeliest cause of one is among the other's own errors, and is specific."""
    for first, second in ((one, other), (other, one)):
        if first.own_errors and second.own_errors:
            theirs = second.errors[: second.own_errors]
            close = process.extractOne(
                first.errors[0], theirs, scorer=fuzz.ratio, score_cutoff=_SAME_TEXT
            )
            line = close and align(first.errors[0], close[0], comparison.paste.rarity_of)
            if line and line.agreement >= _SAME_AGREEMENT and line.mass >= _SPECIFIC_MASS:
                return not (line.conflict or line.swapped)
    return False


def _originals(comparison: Comparison) -> dict[int, int]:
    """For each candidate marked as a duplicate, the candidate at the end of its chain."""
    position = comparison.position
    points_to: dict[int, int] = {}
    for edge in comparison.candidates.edges:
        if edge.kind == "duplicate" and edge.origin in position and edge.target in position:
            points_to.setdefault(position[edge.origin], position[edge.target])
    originals = {}
    for start in points_to:
        path = [start]
        while path[-1] in points_to and points_to[path[-1]] not in path:
            path.append(points_to[path[-1]])
        # Two threads may each call the other the original.
        circle = path[path.index(points_to[path[-1]]) :] if path[-1] in points_to else path[-1:]
        originals[start] = min(circle)
    return originals


def _merge(earlier: Group, later: Group, comparison: Comparison, is_original: bool) -> bool:
    """Fold `later` into `earlier` if they report one failure. Returns whether it did."""
    first, second = (comparison.profiles[group.members[0]] for group in (earlier, later))
    both_solved = first.status in SOLVED and second.status in SOLVED
    # One message can have two causes, so two solved threads stay apart unless their fixes agree.
    apart = both_solved and not (first.remedy and first.remedy == second.remedy)
    if (apart and not (first.curated or second.curated)) or not _same_failure(
        first, second, comparison
    ):
        return False
    leads = first.status not in SOLVED and second.status in SOLVED and not is_original
    if leads and later.share >= earlier.share * _EQUAL_EVIDENCE:
        earlier.members = later.members + earlier.members
    elif not apart:
        earlier.members += later.members
    # Even when it stays apart, a curated entry restates the failure and is no rival.
    earlier.share += later.share
    return not apart


def fold(comparison: Comparison, scores: Column) -> list[Group]:
    """The groups, in the order of their best members. At equal evidence a solved one is first."""
    profiles = comparison.profiles
    shares = np.exp(scores - scores.max())
    shares /= shares.sum()
    keys = [
        (-round(s, 3), p.status not in SOLVED)
        for s, p in zip(scores.tolist(), profiles, strict=True)
    ]
    originals = _originals(comparison)
    by_head: dict[int, list[int]] = {}
    for candidate in sorted(range(len(profiles)), key=keys.__getitem__):
        head = originals.get(candidate, candidate)
        members = by_head.setdefault(head, [head])
        if candidate != head:
            members.append(candidate)

    groups: list[Group] = []
    pointed_to = set(originals.values())
    for rank, members in enumerate(by_head.values()):
        group = Group(members, float(shares[members].sum()))
        earlier = groups if rank < _CONSIDERED else []
        if not any(_merge(e, group, comparison, e.members[0] in pointed_to) for e in earlier):
            groups.append(group)
    # A thread's other incidents come after every other thread's best.
    seen: set[str] = set()
    first: list[Group] = []
    again: list[Group] = []
    for group in groups:
        thread = profiles[group.members[0]].thread_id
        (again if thread in seen else first).append(group)
        seen.add(thread)
    return first + again


def lenders_of(group: Group, comparison: Comparison) -> list[str]:
    """The incidents whose fixes the head may borrow: those it links to, then its own group."""
    head, *others = (comparison.profiles[member].id for member in group.members)
    edges = comparison.candidates.edges
    answers = [edge.target for edge in edges if edge.origin == head and edge.kind != "related"]
    return list(dict.fromkeys(answers + others))
