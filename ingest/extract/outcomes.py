"""What a post refers to: the advice that its report is about, and the error that it answers."""

from collections.abc import Iterator
from math import log1p

from ingest.extract.discussion import Discussion, Reply, Row
from ingest.extract.labels import Label
from ingest.extract.posts import terms_of
from kb.models import log_odds

LEAST_REPORT = 0.06
LEAST_QUOTED = 0.25
_LEAST_PROVEN = 0.55
_ENOUGH_WORDS = 8
_OUTCOMES = (Label.WORKED, Label.FAILED)
_LOOK_BACK = 12
_ERROR_REACH = 6


def reports_in(discussion: Discussion) -> Iterator[tuple[Reply, Label]]:
    for reply in discussion.replies:
        for label in () if "other_subject" in reply.turn.cues else _OUTCOMES:
            if reply.best[label] >= LEAST_REPORT and reply.turn.sentences:
                yield reply, label


def subjects(discussion: Discussion, reporter: Reply, label: Label) -> dict[Reply, Row]:
    """The posts that a report could be about, the reporter's own among them."""
    replies, turn = discussion.replies, reporter.turn
    said = reporter.saying(label)
    is_mixed = min(reporter.best[Label.WORKED], reporter.best[Label.FAILED])
    named = terms_of(said.text if said else "") - replies[0].turn.terms
    words = turn.terms - replies[0].turn.terms
    near = replies[max(0, reporter.index - _LOOK_BACK) : reporter.index + 1]
    far = [r for r in replies[: near[0].index] if r.turn in turn.answers] if turn.answers else []
    rows, rounds, newer_remedy = {}, 0, 0.0
    for other in reversed(far + near):
        itself = other is reporter
        theirs = not itself and not other.turn.same_speaker(turn)
        remedy = other.best[Label.REMEDY]
        rows[other] = {
            "itself": itself,
            "itself_remedy": itself * remedy,
            "itself_and_empty": itself and reporter.says_nothing,
            "itself_and_failed": itself and label is Label.FAILED,
            "itself_and_thanks": itself and "thanks" in turn.cues,
            "itself_by_asker": itself and turn.by_asker,
            "itself_says_how": itself * (said.chance[Label.REMEDY] if said else 0),
            "itself_says_more": itself * log1p(min(len(words), _ENOUGH_WORDS)),
            "own_earlier_post": not itself and not theirs,
            "opening": other.index == 0,
            "other_incident": discussion.homes[other.turn] is not discussion.homes[turn],
            "remedy": log1p(20 * remedy) * (not itself),
            "addressed": other.turn in turn.answers,
            "mentioned": bool(said and f"@{other.turn.speaker}" in said.text.lower()),
            "distance": log1p(reporter.index - other.index),
            "rounds_ago": min(rounds, 3),
            "newer_remedy": newer_remedy,
            "shared_words": log1p(len(words & other.turn.terms)) * (not itself),
            "named_in_report": log1p(len(named & other.turn.terms)) * (not itself),
            "named_in_mixed_report": is_mixed * bool(named & other.turn.terms) * (not itself),
            "replied_to": other.turn.number == turn.post.reply_to and other.index > 0,
        }
        rounds += not itself and not theirs
        newer_remedy = max(newer_remedy, remedy * theirs)
    return rows


def witness_of(reply: Reply) -> Reply | None:
    """The post to quote for its having worked. A guess or a promise is no evidence."""
    for chance, witness in reply.support(Label.WORKED):
        said = witness.saying(Label.WORKED)
        is_sure = said and said.sentence and said.sentence.cues.isdisjoint(("hedge", "promised"))
        if chance >= LEAST_QUOTED and is_sure:
            return witness
    return None


def proof_of(reply: Reply) -> Row | None:
    """How plainly the thread shows that a post worked, where it may well have."""
    witness = witness_of(reply) if reply.worked >= _LEAST_PROVEN else None
    said = witness.saying(Label.WORKED) if witness else None
    if not (witness and said and said.sentence):
        return None
    cues = said.sentence.cues
    return {
        "worked": log_odds(reply.worked),
        "remedy": log_odds(reply.best[Label.REMEDY]),
        "quote": log_odds(said.chance[Label.WORKED]),
        "quote_is_plain": not cues.isdisjoint(("solved", "worked")),
        "quote_names_a_release": "shipped" in cues,
        "quote_has_doubts": not cues.isdisjoint(("partial", "contrast", "disowns", "failed")),
        "witness_length": log1p(len(witness.turn.prose)),
        "own_witness": witness is reply,
    }


def raised_before(discussion: Discussion, reply: Reply) -> tuple[Reply, Row] | None:
    """The nearest post with another error than the incident's, which the reply may answer."""
    episode, turn = discussion.homes[reply.turn], reply.turn
    opening = episode.turns[0]
    near = discussion.replies[max(1, reply.index - _ERROR_REACH) : reply.index + 1]
    near.sort(key=lambda other: (other.turn in turn.answers, other.index), reverse=True)
    for other in near:
        raised = other.turn
        if not (raised.logs and raised.log.roots) or raised.number <= opening.number:
            continue
        if episode.errors and episode.states(raised.log.roots[0]):
            continue
        error_terms = terms_of(raised.log.roots[0].text) - opening.terms
        return other, {
            "itself": other is reply,
            "distance": log1p(reply.index - other.index),
            "addressed": raised in turn.answers,
            "addresses_another": bool(turn.answers) and raised not in turn.answers,
            "same_speaker": raised.same_speaker(turn),
            "raised_by_asker": raised.by_asker,
            "called_new": "new_failure" in raised.cues,
            "after_a_success": other.best[Label.WORKED],
            "raised_late": log1p(other.index),
            "opening_has_error": bool(episode.errors),
            "names_the_error": log1p(len(error_terms & turn.terms)),
            "names_the_opening": log1p(len((opening.terms - raised.terms) & turn.terms)),
        }
    return None
