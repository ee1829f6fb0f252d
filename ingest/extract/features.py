"""What the models know of a post. Every feature has a name that says what it is."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass, field
from math import log1p, prod

from ingest.extract.discussion import Discussion, Reply, Row
from ingest.extract.episodes import Episode
from ingest.extract.labels import Label
from ingest.extract.posts import terms_of
from kb.models import log_odds

_PLEASED = frozenset(("thanks", "praise"))
_DOUBTS = frozenset(("partial", "contrast", "disowns", "hedge", "will_try"))
_CURED = frozenset(("worked", "solved"))
_CHECKING = frozenset(("check", "verify", "confirm", "test"))
_BRIEF = 100
_CUES = ("request", "me_too", "closing", "shipped", "will_try", "cause", "thanks", "refers")


def _any_of(chances: list[float]) -> float:
    return 1 - prod(1 - chance for chance in chances)


def _cure(reply: Reply) -> float:
    """How surely one sentence names a remedy, and says that it worked."""
    said = ((p.chance[Label.REMEDY], p.sentence.cues) for p in reply.passages if p.sentence)
    return max((c for c, cues in said if cues & _CURED and "failed" not in cues), default=0)


def _own(reply: Reply, cure: float) -> Row:
    turn, best = reply.turn, reply.best
    remedies = [passage.chance[Label.REMEDY] for passage in reply.passages]
    questions = sum(sentence.asks for sentence in turn.sentences)
    return {f"cue_{cue}": cue in turn.cues for cue in _CUES} | {
        "remedy": log_odds(best[Label.REMEDY]),
        "reads_as_remedy": reply.reads_as_remedy,
        "remedy_chance": best[Label.REMEDY],
        "asks_for_a_check": any(not s.words.isdisjoint(_CHECKING) for s in turn.sentences),
        "states_a_cure": cure,
        "asker_states_a_cure": cure * turn.by_asker,
        "remedy_passages": log1p(sum(remedies)),
        "remedy_share": sum(remedies) / (len(remedies) + 1),
        "says_worked": best[Label.WORKED],
        "says_failed": best[Label.FAILED],
        "only_reports": max(best[Label.WORKED], best[Label.FAILED]) * (1 - best[Label.REMEDY]),
        "says_nothing": reply.says_nothing,
        "opening": reply.index == 0,
        "opening_says_worked": (reply.index == 0) * best[Label.WORKED] * best[Label.REMEDY],
        "by_asker": turn.by_asker,
        "asker_remedy": turn.by_asker * best[Label.REMEDY],
        "asker_says_worked": turn.by_asker * best[Label.WORKED],
        "length": log1p(len(turn.prose)),
        "questions": questions / max(1, len(turn.sentences)),
        "shows_code": bool(turn.code) or "`" in turn.prose,
        "shows_errors": bool(turn.logs and turn.log.roots),
        "links": "http" in turn.prose,
        "likes": log1p(max(0, min(turn.post.likes, 1000))),
    }


def _reported(reply: Reply) -> Row:
    worked, failed = reply.support(Label.WORKED), reply.support(Label.FAILED)
    others = [chance for chance, each in worked if each is not reply]
    after = worked[0][1].index if worked else reply.index
    either = _any_of([chance for chance, _ in worked])
    chance, witness = worked[0] if worked else (0, reply)
    setback, doubter = failed[0] if failed else (0, reply)
    return {
        "plain_success": chance * (witness is not reply and len(witness.turn.prose) < _BRIEF),
        "doubtful_success": chance * (not witness.turn.cues.isdisjoint(_DOUBTS)),
        "failure_of_another_kind": setback * ("new_failure" in doubter.turn.cues),
        "reported_worked": log_odds(either),
        "remedy_that_worked": either * reply.best[Label.REMEDY] ** 0.5,
        "worked_for_others": _any_of(others),
        "worked_for_asker": max((c for c, each in worked if each.turn.by_asker), default=0),
        "worked_for_itself": sum(chance for chance, each in worked if each is reply),
        "reported_failed": _any_of([chance for chance, _ in failed]),
        "odds_of_failure": log_odds(_any_of([chance for chance, _ in failed])),
        "surest_report": max((chance for chance, _ in worked), default=0) ** 2,
        "failed_afterwards": max((c for c, each in failed if each.index >= after), default=0),
    }


@dataclass
class _Sequel:
    """What the later posts say of one failure."""

    best: dict[Label, float] = field(default_factory=lambda: dict.fromkeys(Label, 0.0))
    answer: Reply | None = None
    """The asker's next post."""
    stuck: int = 0
    setbacks: int = 0
    cure: float = 0
    cure_terms: Set[str] = frozenset()

    def add(self, reply: Reply, cure: float) -> None:
        turn = reply.turn
        self.best = {label: max(chance, reply.best[label]) for label, chance in self.best.items()}
        if turn.by_asker:
            self.answer = reply
            self.stuck += turn.asks or bool(turn.logs and turn.log.roots)
            self.setbacks += "failed" in turn.cues
            if cure > self.cure:
                named = reply.saying(Label.REMEDY)
                self.cure, self.cure_terms = cure, terms_of(named.text if named else "")

    def cure_unlike(self, reply: Reply) -> float:
        """That the asker went on to a cure which this post does not name."""
        return self.cure * len(self.cure_terms - reply.turn.terms) / (len(self.cure_terms) + 1)


def post_features(discussion: Discussion) -> list[Row]:
    replies, homes = discussion.replies, discussion.homes
    opening, closed = replies[0].turn, (discussion.thread.state or "").lower() == "closed"
    top = [0, 0, *sorted(reply.best[Label.REMEDY] for reply in replies)][-2:]
    rows: list[Row] = []
    # What is said of another failure is no word on this one.
    sequels: dict[Episode, _Sequel] = defaultdict(_Sequel)
    for reply in reversed(replies):
        turn, best = reply.turn, reply.best
        later, cure = sequels[homes[turn]], _cure(reply)
        response = None if turn.by_asker else later.answer
        weight = 1 / (response.index - reply.index) if response else 0
        cues = response.turn.cues if response else set()
        rival = top[0] if best[Label.REMEDY] == top[1] else top[1]
        around = {
            "position": log1p(reply.index),
            "posts_after": log1p(len(replies) - 1 - reply.index),
            "closed": closed,
            "shares_words": log1p(len(turn.terms & opening.terms)) * (reply.index > 0),
            "rival_remedy": rival,
            "later_remedy": later.best[Label.REMEDY],
            "later_worked": later.best[Label.WORKED],
            "later_failed": later.best[Label.FAILED],
            "asker_stuck_later": log1p(later.stuck),
            "asker_fails_later": log1p(later.setbacks),
            "asker_cures_it_otherwise": later.cure_unlike(reply),
            "asker_responds": weight,
            "asker_is_pleased": weight * (not cues.isdisjoint(_PLEASED)),
            "asker_will_try": weight * ("will_try" in cues),
            "asker_then_works": weight * (response.best[Label.WORKED] if response else 0),
            "asker_then_fails": weight * (response.best[Label.FAILED] if response else 0),
            "asker_repeats_it": log1p(len(response.turn.terms & turn.terms)) if response else 0,
        }
        rows.append(_own(reply, cure) | _reported(reply) | around)
        later.add(reply, cure)
    return rows[::-1]
