"""Fold the reports of one failure into one group, and find whose fix each group may borrow."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from rapidfuzz import fuzz, process

from kb.index.document import Document
from kb.models import Column
from kb.search.alignment import align
from kb.search.features import Comparison
from kb.text.roles import Role

SOLVED = ("confirmed", "documented")

_CONSIDERED = 12
_MOST_LINES = 5
_SAME_TEXT = 70
_SAME_AGREEMENT = 0.85
_SIMILAR_AGREEMENT = 0.6
_SPECIFIC_RARITY = 3.0
_CLOSE_SHARE = 0.5
_CLOSE_SIGNAL = 0.1


@dataclass
class Group:
    members: list[int]
    """Positions among the candidates. The first heads the result."""
    share: float
    """The ranker's probability that one of them is the paste's failure."""
    closest: int
    """The member that is most like the paste."""
    confidence: float = 0


def _alike_pairs(heads: list[Document]) -> dict[tuple[str, str], tuple[str, str]]:
    """For two incidents, the likeliest cause of one and a line of the other that reads alike."""
    stating = [document for document in heads if document.own_errors]
    lines = [
        (p.id, line) for p in stating for line in islice(p.errors, min(p.own_errors, _MOST_LINES))
    ]
    causes = [next(iter(document.errors)) for document in stating]
    ratios = process.cdist(
        causes, [line for _, line in lines], scorer=fuzz.ratio, score_cutoff=_SAME_TEXT
    )
    rows, columns = ratios.nonzero()
    pairs = {}
    # From the least alike up, so that the closest pair of lines is the one kept.
    for at in ratios[rows, columns].argsort(kind="stable").tolist():
        one, (other, line) = stating[rows[at]], lines[columns[at]]
        pairs[one.id, other] = pairs[other, one.id] = causes[rows[at]], line
    return pairs


def _same_and_specific(lines: tuple[str, str], comparison: Comparison, same_fix: bool) -> bool:
    line = align(*lines, comparison.query.rarity_of)
    if same_fix:
        # One cure for two similar errors shows that they are one failure, reworded.
        similar = line.agreement >= _SIMILAR_AGREEMENT and line.shared >= _SPECIFIC_RARITY / 2
        return similar and not line.conflict
    return (
        line.agreement >= _SAME_AGREEMENT and line.shared >= _SPECIFIC_RARITY and not line.differs
    )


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


def _equal_evidence(earlier: Group, later: Group, comparison: Comparison) -> bool:
    """Whether the earlier one is ahead by little, or only by the lines around the failure."""
    if later.share >= earlier.share * _CLOSE_SHARE:
        return True
    pair = [earlier.members[0], later.members[0]]
    query = comparison.query
    failure = comparison.line_cover[pair][:, query.error_rows + query.rows(Role.FRAME)].mean(axis=1)
    pointed_to = comparison.features["pointed_to"][pair]
    return all(first - second < _CLOSE_SIGNAL for first, second in (failure, pointed_to))


def _merge(
    earlier: Group, later: Group, comparison: Comparison, lines: tuple[str, str], is_original: bool
) -> bool:
    """Fold `later` into `earlier` if those lines show one failure. Returns whether it did."""
    first, second = (comparison.documents[group.members[0]] for group in (earlier, later))
    both_solved = first.status in SOLVED and second.status in SOLVED
    # One message can have two causes, so two solved threads stay apart unless their fixes agree.
    same_fix = bool(first.setting) and first.setting == second.setting
    apart = both_solved and not same_fix
    if apart and not (first.curated or second.curated):
        return False
    if not _same_and_specific(lines, comparison, same_fix):
        return False
    leads = first.status not in SOLVED and second.status in SOLVED and not is_original
    if leads and _equal_evidence(earlier, later, comparison):
        earlier.members = later.members + earlier.members
    elif not apart:
        earlier.members += later.members
    # Even when it stays apart, a curated entry restates the failure and is no rival.
    earlier.share += later.share
    return not apart


def fold(comparison: Comparison, scores: Column) -> list[Group]:
    """The groups, in the order of their best members. At equal evidence a solved one is first."""
    documents = comparison.documents
    odds = np.exp(scores - scores.max())
    shares = (odds / odds.sum()).tolist()
    keys = [
        (-round(s, 3), p.status not in SOLVED)
        for s, p in zip(scores.tolist(), documents, strict=True)
    ]
    originals = _originals(comparison)
    by_head: dict[int, list[int]] = {}
    for candidate in sorted(range(len(documents)), key=keys.__getitem__):
        head = originals.get(candidate, candidate)
        members = by_head.setdefault(head, [head])
        if candidate != head:
            members.append(candidate)

    groups: list[Group] = []
    pointed_to = set(originals.values())
    alike = _alike_pairs([documents[head] for head in list(by_head)[:_CONSIDERED]])
    for rank, (head, members) in enumerate(by_head.items()):
        group = Group(
            members, sum(map(shares.__getitem__, members)), max(members, key=shares.__getitem__)
        )
        for earlier in groups if rank < _CONSIDERED else []:
            leader = earlier.members[0]
            lines = alike.get((documents[leader].id, documents[head].id))
            if lines and _merge(earlier, group, comparison, lines, leader in pointed_to):
                break
        else:
            groups.append(group)
    # A thread's other incidents come after every other thread's best.
    seen: set[str] = set()
    first: list[Group] = []
    again: list[Group] = []
    for group in groups:
        thread = documents[group.members[0]].thread_id
        (again if thread in seen else first).append(group)
        seen.add(thread)
    return first + again


def lenders_of(group: Group, comparison: Comparison) -> list[str]:
    """The incidents whose fixes the head may borrow: those it links to, then its own group."""
    head, *others = (comparison.documents[member].id for member in group.members)
    edges = comparison.candidates.edges
    answers = [edge.target for edge in edges if edge.origin == head and edge.kind != "related"]
    return list(dict.fromkeys(answers + others))
