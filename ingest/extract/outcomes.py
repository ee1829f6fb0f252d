"""Find where someone says how a piece of advice turned out, and which advice they mean."""

from dataclasses import dataclass
from typing import Literal

from ingest.extract.turns import Turn, terms_of
from ingest.extract.wording import Sentence

_LOOK_BACK = 12
_OFFERS = frozenset(("advice", "shipped", "promised", "refers", "cause", "did"))


@dataclass(frozen=True, slots=True)
class Outcome:
    result: Literal["worked", "partly", "failed"]
    reporter: Turn
    sentence: Sentence
    about: Turn | None
    """The advice that it most likely speaks of."""
    is_own: bool = False
    """The reporter also says what they themselves did."""


def offers_something(turn: Turn) -> bool:
    return not turn.cues.isdisjoint(_OFFERS) or (bool(turn.code) and not turn.log.errors)


def _only_asks(turn: Turn) -> bool:
    said = [each for each in turn.sentences if not each.cues & {"greeting", "thanks", "closing"}]
    return all(each.asks or "request" in each.cues for each in said) and not offers_something(turn)


def advice_behind(turns: list[Turn], index: int, words: set[str] | None = None) -> Turn | None:
    """The earlier post that `turns[index]` responds to, by address, shared words and nearness."""
    reporter = turns[index]
    words = (reporter.terms if words is None else words) - turns[0].terms
    best, best_score, rounds = None, 0.0, 0
    first = max(0 if not turns[0].by_asker else 1, index - _LOOK_BACK)
    for distance, turn in enumerate(reversed(turns[first:index])):
        if turn.same_speaker(reporter):
            rounds += 1
            continue
        score = 3.0 + offers_something(turn) + 0.5 * ("advice" in turn.cues)
        score += 2.5 * (turn in reporter.answers) + 0.7 * min(len(words & turn.terms), 4)
        score -= 0.25 * distance + 0.8 * min(rounds, 2) + 1.5 * _only_asks(turn)
        score -= 2.0 * ("me_too" in turn.cues)
        if score > best_score:
            best, best_score = turn, score
    return best


def _success(turn: Turn) -> Sentence | None:
    """The sentence that best says that it works, unless the post goes on to take that back."""
    claims = [each for each in turn.saying("solved", "worked") if not each.cues & {"will_try"}]
    claims = [each for each in claims if "failed" not in each.cues or _ends_well(each)]
    if not claims:
        return None
    claim = next((each for each in claims if "solved" in each.cues), claims[0])
    after = turn.sentences[turn.sentences.index(claim) + 1 :]
    if "solved" not in claim.cues:
        # A bare "works" amid other talk may be about anything.
        if any(each.cues & {"failed"} for each in turn.sentences) and len(claim.words) > 6:
            return None
        if len(claim.words) > 14 and not turn.cues & {"thanks", "praise"} and "did" not in claim.cues:
            return None
    return None if any("failed" in each.cues for each in after[-1:]) and len(after) > 1 else claim


def _ends_well(sentence: Sentence) -> bool:
    """As in "I had the same error, and this fixed it"."""
    return "solved" in sentence.cues and not sentence.words & {"still", "but", "not", "didnt", "doesnt"}


def _is_partial(turn: Turn, claim: Sentence) -> bool:
    following = turn.sentences[turn.sentences.index(claim) :][:2]
    return "partial" in claim.cues or any(
        "failed" in each.cues and not _ends_well(each) for each in following
    )


def _tells_own_fix(turn: Turn, claim: Sentence) -> bool:
    if turn.cues & {"did", "cause"} or (turn.code and not turn.log.roots):
        return True
    return "solved" in claim.cues and len(turn.terms) >= 5 and "thanks" not in turn.cues


def _outcomes_of(turns: list[Turn], index: int) -> list[Outcome]:
    turn = turns[index]
    found = []
    claim = _success(turn)
    setbacks = [each for each in turn.saying("failed") if each is not claim]
    if claim is not None:
        setbacks = [each for each in setbacks if turn.sentences.index(each) < turn.sentences.index(claim)]
    if turn.by_asker and not setbacks and claim is None and not turn.cues & {"thanks", "praise"}:
        advice = turns[index - 1].saying("advice")
        advised = terms_of(" ".join(each.text for each in advice))
        setbacks = [each for each in turn.saying("checked") if terms_of(each.text) & advised]
    if setbacks and (turn.by_asker or (turn.answers and "me_too" not in turn.cues)):
        found.append(Outcome("failed", turn, setbacks[0], advice_behind(turns, index)))
    if claim is None:
        return found
    is_own = _tells_own_fix(turn, claim)
    # From anyone but the asker, "works for me" most often means "I cannot reproduce it".
    relieved = "thanks" in turn.cues or ("solved" in claim.cues and not turn.post.staff)
    if turn.by_asker or relieved or "did" in claim.cues:
        about = advice_behind(turns, index, terms_of(claim.text) if setbacks else None)
        if found and about is found[0].about:
            if not is_own:
                found.pop()
            else:
                about = None
        result: Literal["partly", "worked"] = "partly" if _is_partial(turn, claim) else "worked"
        found.append(Outcome(result, turn, claim, about, is_own))
    return found


def read_outcomes(turns: list[Turn]) -> list[Outcome]:
    """In the order in which they were reported."""
    return [
        outcome
        for index, turn in enumerate(turns)
        if index and turn.cues & {"solved", "worked", "failed", "checked"}
        for outcome in _outcomes_of(turns, index)
    ]
