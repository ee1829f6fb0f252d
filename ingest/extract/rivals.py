"""A second look at each post, once the odds of the others in its thread are roughly known."""

from collections.abc import Sequence
from math import log1p, sqrt

from ingest.extract.discussion import Reply, Row

_LEAST_RIVAL, _MOST_RIVALS = 0.15, 8


def _likeness(one: Reply, other: Reply, asked: set[str]) -> float:
    own, theirs = one.turn.terms, other.turn.terms
    return len((own & theirs) - asked) / (3 + sqrt(len(own) * len(theirs)))


def rival_features(
    replies: Sequence[Reply], remedy: Sequence[float], worked: Sequence[float]
) -> list[Row]:
    """From each post's first chance of being a remedy, and of being one that worked."""
    likely = [reply for reply in replies if remedy[reply.index] >= _LEAST_RIVAL]
    likely = sorted(likely, key=lambda reply: -remedy[reply.index])[:_MOST_RIVALS]
    remedies, successes, asked = sum(remedy), sum(worked), replies[0].turn.terms
    beside, rows = [0, *remedy, 0], []
    for at, reply in enumerate(replies):
        before, after, own = [0.0] * 4, [0.0] * 4, 0.0
        for other in likely:
            if other is not reply:
                chance, success = remedy[other.index], worked[other.index]
                alike = _likeness(reply, other, asked) if at and other.index else 0
                side = before if other.index < at else after
                side[:] = map(max, side, (chance, success, alike * chance, alike * success))
                if chance > own and other.turn.same_speaker(reply.turn):
                    own = chance
        rows.append(
            {
                "earlier_is_remedy": before[0],
                "earlier_has_worked": before[1],
                "repeats_a_remedy": before[2],
                "repeats_a_success": before[3],
                "later_is_remedy": after[0],
                "later_has_worked": after[1],
                "repeated_by_a_remedy": after[2],
                "repeated_by_a_success": after[3],
                "authors_other_remedy": own,
                "previous_is_remedy": beside[at],
                "next_is_remedy": beside[at + 2],
                "other_remedies": log1p(max(0, remedies - remedy[at])),
                "mean_of_others": (remedies - remedy[at]) / max(1, len(replies) - 1),
                "share_of_remedies": remedy[at] / (remedies + 0.2),
                "share_of_successes": worked[at] / (successes + 0.2),
            }
        )
    return rows
