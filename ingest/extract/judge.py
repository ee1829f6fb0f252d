"""Decide which replies are fixes, in what order, and with what status."""

from dataclasses import dataclass

from ingest.extract.features import Features, reply_features
from ingest.extract.model import Weights, chances
from ingest.extract.outcomes import Outcome, advice_behind, offers_something, read_outcomes
from ingest.extract.turns import Turn, terms_of
from ingest.extract.wording import Sentence
from kb.records import STATUSES, Status

_CLEAR_LEAD = 2.0
"""How many times likelier than any other a post must be for an "it works" to confirm it."""
_LIKELY = 0.3
_SHORT_THREAD = 15
_LONG_SHOT = 0.1
_MOST_SUGGESTED = 3
_MOST_FIXES = 8
_LOOK_AHEAD = 30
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


def _says_something(sentence: Sentence) -> bool:
    """More than "I have solved it"."""
    if sentence.cues & {"solved", "worked"}:
        return len(terms_of(sentence.text)) >= 2 or bool(sentence.words & {"CODE", "VERSION"})
    return len(sentence.words) > 3 and "glad" not in sentence.cues


def _has_substance(turn: Turn) -> bool:
    """Whether it holds more than questions, requests and courtesies."""
    if offers_something(turn) or any(map(_says_something, _statements(turn))):
        return True
    return any("URL" in each.words and "request" not in each.cues for each in turn.sentences)


def _only_points(turn: Turn) -> bool:
    return not turn.code and not turn.cues & {"advice", "cause", "shipped", "did"}


def _has_own_trouble(turn: Turn) -> bool:
    """Someone else with a problem, and not a helper."""
    if "me_too" in turn.cues and not turn.cues & {"advice", "solved"}:
        return True
    return any("i" in each.words and not each.cues & {"advice"} for each in turn.saying("failed")) and (
        turn.asks or "me_too" in turn.cues
    )


def _defers(turn: Turn) -> bool:
    """It only sends the reader to another thread, whose fix search will show instead."""
    if turn.code or turn.cues & {"advice", "cause", "shipped", "promised", "did", "gone"}:
        return False
    return any(each.references for each in turn.sentences) and len(turn.prose) < 400


def _proposes(turn: Turn) -> bool:
    """Whether its own words make it a fix."""
    if turn.cues & _SHIPS:
        return "failed" not in turn.cues or not turn.by_asker
    if turn.by_asker:
        explains = "wrap_up" in turn.cues and turn.cues & {"did", "cause", "advice"}
        return bool(explains) and "failed" not in turn.cues and not turn.log.roots
    if _has_own_trouble(turn):
        return False
    pointers = [each for each in turn.saying("refers") if "URL" in each.words]
    return bool(pointers or turn.cues & {"advice", "cause"})


def _is_welcomed(turn: Turn, row: Features) -> bool:
    """Whether the thread's response makes it a fix."""
    if turn.by_asker and "failed" in turn.cues and "solved" not in turn.cues:
        return False
    winds_up = turn.by_asker and turn.cues & {"wrap_up", "solved"} and not turn.asks
    welcomed = winds_up or any(map(row.get, _WELCOME))
    return bool(welcomed) and _has_substance(turn) and not (_has_own_trouble(turn) or _defers(turn))


def _last_words(outcomes: list[Outcome], chance: dict[Turn, float]) -> dict[Turn, Outcome]:
    """What was last said of each post, where the asker's word beats anyone else's."""
    said: dict[Turn, Outcome] = {}
    for outcome in sorted(outcomes, key=lambda each: each.reporter.by_asker):
        meant = [outcome.about] if outcome.about and _has_substance(outcome.about) else []
        if outcome.result == "failed":
            meant = [each for each in meant if each.cues & _CAN_FAIL]
        elif outcome.is_own:
            # Their own commands say more than a post that only pointed somewhere.
            pointed = outcome.reporter.code and all(map(_only_points, meant))
            meant = [outcome.reporter] if pointed else [*meant, outcome.reporter]
        if not meant:
            continue
        turn = max(meant, key=lambda each: chance.get(each, 1.0))
        earlier = said.get(turn)
        retracts = earlier and earlier.result != "failed" and outcome.reporter.by_asker
        if outcome.result != "failed" or earlier is None or retracts:
            said[turn] = outcome
    return said


def _shipped(turn: Turn, turns: list[Turn]) -> Outcome | None:
    """A flat "fixed in 1.4" that nobody goes on to dispute."""
    claims = [
        each
        for each in turn.saying("shipped")
        if not each.cues & {"hedge", "promised"} and not each.asks and "but" not in each.words
    ]
    if claims and any("failed" in each.cues for each in turns[turns.index(turn) :][:_LOOK_AHEAD]):
        return None
    return Outcome("worked", turn, claims[0], turn) if claims else None


def _accepted(turns: list[Turn], turn: Turn, outcomes: list[Outcome]) -> Ruling:
    successes = (each for each in outcomes if each.result == "worked")
    outcome = next((each for each in successes if turn in (each.about, each.reporter)), None)
    ruling = Ruling(turn, "confirmed", outcome)
    pleased = {"solved", "worked", "thanks", "praise"}
    own_words = sum(len(each.words) for each in _statements(turn) if not each.cues & pleased)
    if turn.cues & pleased and not offers_something(turn) and own_words < 12:
        ruling.advice = advice_behind(turns, turns.index(turn))
    return ruling


def _is_unmistakable(outcome: Outcome, rivals: list[Ruling]) -> bool:
    """The reporter says that it is solved and how, with no one else's advice in play."""
    if outcome.about or "solved" not in outcome.sentence.cues or "hedge" in outcome.sentence.cues:
        return False
    if outcome.reporter.by_asker and all(each.turn.number > outcome.reporter.number for each in rivals):
        return True
    return "did" in outcome.sentence.cues


def _holds(outcome: Outcome, rivals: list[Ruling], setback: Outcome | None, leads: bool) -> bool:
    """Whether an "it works" was not taken back, and is clearly about the post that it is tied to."""
    reporter = outcome.reporter
    if setback and reporter.by_asker and reporter.number < setback.reporter.number:
        about_later_advice = setback.about is not None and setback.about.number > reporter.number
        return about_later_advice and _is_unmistakable(outcome, rivals)
    return leads or _is_unmistakable(outcome, rivals)


def _confirm(rulings: list[Ruling], outcomes: list[Outcome], chance: dict[Turn, float]) -> None:
    """Raise suggestions to confirmed, unless another post could as well be what worked."""
    last = next((each for each in reversed(outcomes) if each.reporter.by_asker), None)
    setback = last if last and last.result == "failed" else None
    rivals = [each for each in rulings if not each.outcome]
    best_rival = max((chance.get(each.turn, 0.0) for each in rivals), default=0.0)
    # In a long thread the chances are spread thin.
    bar = max(_CLEAR_LEAD * best_rival, _LIKELY * min(1.0, _SHORT_THREAD / max(1, len(chance))))
    for ruling in rulings:
        if ruling.outcome and ruling.outcome.result == "worked":
            if _holds(ruling.outcome, rivals, setback, chance.get(ruling.turn, 1.0) >= bar):
                ruling.status = "confirmed"


def _confirm_releases(rulings: list[Ruling], turns: list[Turn]) -> None:
    for ruling in rulings:
        undisputed = ruling.outcome is None or ruling.outcome.result == "worked"
        if ruling.status == "suggested" and undisputed and (shipped := _shipped(ruling.turn, turns)):
            ruling.status, ruling.outcome = "confirmed", ruling.outcome or shipped


def _without_long_shots(rulings: list[Ruling], chance: dict[Turn, float]) -> list[Ruling]:
    standing = [each for each in rulings if each.status != "failed"]
    floor = _LONG_SHOT * max((chance.get(each.turn, 0.0) for each in standing), default=0.0)
    suggested = [
        each
        for each in standing
        if each.status == "suggested"
        and (chance.get(each.turn, 1.0) >= floor or each.outcome or each.turn.cues & _SHIPS)
    ]
    kept = suggested[:_MOST_SUGGESTED]
    return [each for each in rulings if each.status != "suggested" or each in kept]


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
    _confirm(rulings, outcomes, chance)
    if is_closed:
        _confirm_releases(rulings, turns)
    rulings.sort(key=lambda ruling: STATUSES.index(ruling.status))
    return accepted + _without_long_shots(rulings, chance)[:_MOST_FIXES]
