"""Work out, for a batch of threads, how likely each post is to be a remedy and to have worked."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from ingest.extract.discussion import Discussion, Reply, Row
from ingest.extract.features import post_features
from ingest.extract.labels import Label
from ingest.extract.outcomes import proof_of, raised_before, reports_in, subjects
from ingest.extract.rivals import rival_features
from ingest.extract.tagger import POST, tag
from kb.models import Column, Model, Scorer, columns, sigmoid, softmax

MODEL_FILE = Path(__file__).with_name("model.json")
_OF_POSTS = ("accepted", "first_remedy", "first_worked", "is_remedy", "has_worked", "has_failed")
PARTS = (*Label, POST, "subject", "later_error", "proven", *_OF_POSTS)
# In log odds. Keys do not always say which error a remedy is for, so the score runs low.
_LEAST_LINK = -0.3


@cache
def shipped_model() -> Model:
    return Model.load(MODEL_FILE, PARTS)


def _shares(scorer: Scorer, lists: list[list[Row]]) -> Iterator[list[float]]:
    """Within each list, the chance that a row is the one."""
    scores = scorer.scores(columns([row for rows in lists for row in rows])) if lists else None
    start = 0
    for rows in lists:
        assert scores is not None
        yield softmax(scores[start : start + len(rows)]).tolist()
        start += len(rows)


def link_reports(discussions: Sequence[Discussion], scorer: Scorer) -> None:
    reports = [(r, label, subjects(d, r, label)) for d in discussions for r, label in reports_in(d)]
    shares = _shares(scorer, [list(rows.values()) for _, _, rows in reports])
    for (reporter, label, rows), chances in zip(reports, shares, strict=True):
        for subject, share in zip(rows, chances, strict=True):
            subject.reports.setdefault(label, []).append((share, reporter))


def with_accepted(tables: list[list[Row]], scorer: Scorer) -> list[Row]:
    """Adds the chance that a forum would mark each post as the answer, if it marked one."""
    return [
        row | {"likely_accepted": share}
        for rows, shares in zip(tables, _shares(scorer, tables), strict=True)
        for row, share in zip(rows, shares, strict=True)
    ]


def with_rivals(
    discussions: Sequence[Discussion], table: dict[str, Column], parts: Mapping[str, Scorer]
) -> dict[str, Column]:
    """Adds what a first weighing says of the other posts in each one's thread."""
    remedy = sigmoid(parts["first_remedy"].scores(table))
    worked = remedy * sigmoid(parts["first_worked"].scores(table))
    rows: list[Row] = []
    for discussion in discussions:
        own = slice(len(rows), len(rows) + len(discussion.replies))
        rows += rival_features(discussion.replies, remedy[own].tolist(), worked[own].tolist())
    return table | columns(rows)


def _link_errors(discussions: Sequence[Discussion], scorer: Scorer, least: float) -> None:
    found: list[tuple[Reply, Reply, Row]] = [
        (reply, *raised)
        for discussion in discussions
        for reply in discussion.replies
        if (reply.remedy >= least or reply.turn.post.accepted)
        and (raised := raised_before(discussion, reply))
    ]
    scores = scorer.scores(columns([row for _, _, row in found])).tolist() if found else []
    for (reply, raiser, _), score in zip(found, scores, strict=True):
        reply.answers = raiser if score > _LEAST_LINK else None
    for discussion in discussions:
        # Who raised an error and then replies to the advice on it still speaks of that error.
        answered = {each.turn: each.answers for each in discussion.replies if each.answers}
        for reply in discussion.replies if answered else ():
            meant = reply.turn.answers or [discussion.replies[max(0, reply.index - 1)].turn]
            raisers = (answered[turn] for turn in meant if turn in answered)
            own = (each for each in raisers if each.turn.same_speaker(reply.turn))
            reply.answers = reply.answers or next(own, None)


def weigh_posts(
    discussions: Sequence[Discussion], tables: list[list[Row]], parts: Mapping[str, Scorer]
) -> None:
    table = with_rivals(discussions, columns(with_accepted(tables, parts["accepted"])), parts)
    remedy, worked, failed = (
        sigmoid(parts[name].scores(table)).tolist()
        for name in ("is_remedy", "has_worked", "has_failed")
    )
    replies = (reply for discussion in discussions for reply in discussion.replies)
    for reply, is_remedy, has_worked, has_failed in zip(
        replies, remedy, worked, failed, strict=True
    ):
        # An outcome's chance is given that the post is a remedy.
        reply.remedy = is_remedy
        reply.worked, reply.failed = is_remedy * has_worked, is_remedy * has_failed


def _prove(replies: Sequence[Reply], scorer: Scorer) -> None:
    if proofs := {reply: proof for reply in replies if (proof := proof_of(reply))}:
        chances = sigmoid(scorer.scores(columns(list(proofs.values())))).tolist()
        for reply, chance in zip(proofs, chances, strict=True):
            reply.proven = chance


def weigh(discussions: Sequence[Discussion], model: Model) -> None:
    parts = model.parts
    replies = [reply for discussion in discussions for reply in discussion.replies]
    tag(replies, parts)
    link_reports(discussions, parts["subject"])
    weigh_posts(discussions, list(map(post_features, discussions)), parts)
    _prove(replies, parts["proven"])
    _link_errors(discussions, parts["later_error"], model.thresholds["kept"])
