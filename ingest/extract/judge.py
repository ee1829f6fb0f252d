"""Decide which replies are fixes, in what order, and with what status."""

from dataclasses import dataclass

from ingest.extract.features import Features, reply_features
from ingest.extract.model import Weights, chances
from ingest.extract.outcomes import Outcome, advice_behind, offers_something, read_outcomes
from ingest.extract.turns import Turn
from ingest.extract.wording import Sentence
from kb.records import STATUSES, Status

_CLEAR_LEAD = 2.0
"""How many times likelier than any other a post must be for an "it works" to confirm it."""
_LIKELY = 0.25
_MOST_SUGGESTED = 3
_MOST_FIXES = 8
_NO_ANSWER = frozenset(("greeting", "thanks", "closing", "request", "me_too", "will_try"))
_SHIPS = frozenset(("shipped", "promised", "gone"))
_CAN_FAIL = frozenset(("advice", "shipped", "promised", "solved"))
_WELCOME = ("likes", "response_thanks", "response_praise", "asker_says_it_solved")


@dataclass(slots=True, eq=False)
class Ruling:
    turn: Turn
    status: Status
    outcome: Outcome | None = None
    """The words that show the status."""
    advice: Turn | None = None
    """Where the advice stands, when this post only says that it worked."""


def _statements(turn: Turn) -> list[Sentence]:
    return [each for each in turn.sentences if not each.asks and each.cues.isdisjoint(_NO_ANSWER)]


def _has_substance(turn: Turn) -> bool:
    """Whether it holds more than questions, requests and courtesies."""
    if offers_something(turn) or any(len(each.words) > 3 for each in _statements(turn)):
        return True
    return any("URL" in each.words and "request" not in each.cues for each in turn.sentences)


def _proposes(turn: Turn) -> bool:
    """Whether its own words make it a fix."""
    if turn.cues & _SHIPS:
        return "failed" not in turn.cues or not turn.by_asker
    if turn.by_asker:
        explains = "wrap_up" in turn.cues and turn.cues & {"did", "cause", "advice"}
        return bool(explains) and "failed" not in turn.cues and not turn.log.roots
    if "me_too" in turn.cues:
        return bool(turn.cues & {"advice", "solved"}) and "failed" not in turn.cues
    pointers = [each for each in turn.saying("refers") if "URL" in each.words]
    return bool(pointers or turn.cues & {"advice", "cause", "solved"})


def _is_welcomed(turn: Turn, row: Features) -> bool:
    """Whether the thread's response makes it a fix."""
    if turn.by_asker and turn.cues & {"wrap_up", "solved"} and not turn.asks:
        return _has_substance(turn)
    return any(map(row.get, _WELCOME)) and _has_substance(turn) and "me_too" not in turn.cues


def _last_words(outcomes: list[Outcome], chance: dict[Turn, float]) -> dict[Turn, Outcome]:
    """What was last said of each post, where the asker's word beats anyone else's."""
    said: dict[Turn, Outcome] = {}
    for outcome in sorted(outcomes, key=lambda each: each.reporter.by_asker):
        meant = [outcome.about] if outcome.about and _has_substance(outcome.about) else []
        if outcome.result == "failed":
            meant = [each for each in meant if each.cues & _CAN_FAIL]
        elif outcome.is_own:
            meant.append(outcome.reporter)
        if not meant:
            continue
        turn = max(meant, key=lambda each: chance.get(each, 1.0))
        earlier = said.get(turn)
        retracts = earlier and earlier.result != "failed" and outcome.reporter.by_asker
        if outcome.result != "failed" or earlier is None or retracts:
            said[turn] = outcome
    return said


def _shipped(turn: Turn) -> Outcome | None:
    """A flat "fixed in 1.4"."""
    claims = [each for each in turn.saying("shipped") if "hedge" not in each.cues]
    return Outcome("worked", turn, claims[0], turn) if claims and "failed" not in turn.cues else None


def _accepted(turns: list[Turn], turn: Turn, outcomes: list[Outcome]) -> Ruling:
    successes = (each for each in outcomes if each.result == "worked")
    outcome = next((each for each in successes if turn in (each.about, each.reporter)), None)
    ruling = Ruling(turn, "confirmed", outcome)
    pleased = {"solved", "worked", "thanks", "praise"}
    own_words = sum(len(each.words) for each in _statements(turn) if not each.cues & pleased)
    if turn.cues & pleased and not offers_something(turn) and own_words < 12:
        ruling.advice = advice_behind(turns, turns.index(turn))
    return ruling


def _is_unmistakable(turn: Turn, outcome: Outcome) -> bool:
    """The reporter says that it is solved and shows how, with no one else's advice in play."""
    is_plain = "solved" in outcome.sentence.cues
    return is_plain and turn is outcome.reporter and outcome.about is None and bool(turn.code)


def _confirm(rulings: list[Ruling], chance: dict[Turn, float], is_closed: bool) -> None:
    """Raise suggestions to confirmed, unless another post could as well be what worked."""
    suggested = [each for each in rulings if each.status == "suggested"]
    praised = [each for each in suggested if each.outcome and each.outcome.result == "worked"]
    rivals = [each for each in suggested if not each.outcome]
    bar = _CLEAR_LEAD * max((chance.get(each.turn, 0.0) for each in rivals), default=0.0)
    for ruling in suggested:
        turn, outcome = ruling.turn, ruling.outcome
        if outcome and ruling in praised:
            if chance.get(turn, 1.0) >= bar or _is_unmistakable(turn, outcome):
                ruling.status = "confirmed"
        if is_closed and ruling.status == "suggested" and (shipped := _shipped(turn)):
            if outcome is None or ruling in praised:
                ruling.status, ruling.outcome = "confirmed", outcome or shipped


def judge(turns: list[Turn], is_closed: bool, weights: Weights) -> list[Ruling]:
    """The fixes among an incident's posts: accepted, confirmed, suggested and then failed."""
    outcomes = read_outcomes(turns)
    rows = reply_features(turns, outcomes)
    chance = chances(rows, weights)
    said = _last_words(outcomes, chance)
    accepted = [_accepted(turns, turn, outcomes) for turn in turns if turn.post.accepted]
    settled = {each for ruling in accepted for each in (ruling.turn, ruling.advice)}
    likely = min(max(chance.values(), default=0.0), _LIKELY)
    # A helper who is the first to show a failure may give its fix in the same post.
    candidates = turns[1:] if turns[0].by_asker else turns
    rulings = []
    for turn in sorted(candidates, key=lambda each: -chance.get(each, 1.0)):
        outcome = said.get(turn)
        is_likely = chance.get(turn, 0.0) >= likely
        if turn not in settled and (
            outcome or _proposes(turn) or (is_likely and _is_welcomed(turn, rows.get(turn, {})))
        ):
            failed = outcome is not None and outcome.result == "failed"
            rulings.append(Ruling(turn, "failed" if failed else "suggested", outcome))
    _confirm(rulings, chance, is_closed)
    rulings.sort(key=lambda ruling: STATUSES.index(ruling.status))
    surplus = {each.turn for each in [r for r in rulings if r.status == "suggested"][_MOST_SUGGESTED:]}
    return accepted + [each for each in rulings if each.turn not in surplus][:_MOST_FIXES]
