"""Tell what a person typed from what they pasted, and what they mean. The rules: `chat.toml`."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property

from kb.chat.facts import Facts, read_facts
from kb.errors import InputError
from kb.text.logs import Log, read_log
from kb.text.roles import Role, is_prose, role_of
from kb.text.tables import compile_any, load_table


class Intent(StrEnum):
    FAILED = "failed"
    NEXT = "next"
    WORKED = "worked"
    WHY = "why"
    TRIED = "tried"
    REPEAT = "repeat"
    DRAFT = "draft"
    RESTART = "restart"
    WAIT = "wait"
    UNSURE = "unsure"
    THANKS = "thanks"
    HELLO = "hello"
    DETAIL = "detail"


_LONGEST_TALK = 600
# People write above and below a log, not in the middle of it.
_EDGE_LINES = 3
_MOST_LINES = 20
_NEGATED = re.compile(r"\b(did|does|do|is|was|has|have|had|are|were|could|would|should)nt\b")
_IRREGULAR = {
    "dint": "did not",
    "dosent": "does not",
    "didn": "did not",
    "wont": "will not",
    "cant": "can not",
    "cannot": "can not",
    "aint": "is not",
}
_WORD = re.compile(r"[^\W_]+")
_QUOTED = re.compile(r"(?<=[\"`“])[^\"`”]{15,}|(?<=: )\S.{14,}")
_REFERS_BACK = re.compile(
    r"\b(?:it|its|this|that|also|only|too|the (?:job|run|change|fix|error|crash))\b"
)
_CHATTY = re.compile(r"\b(?:i|it|its|that|we|you|your|still|again|same)\b")
_ORDINAL = re.compile(r"\b(first|second|third|previous) (?:one|fix|option|suggestion)\b")
_POSITIONS = {"first": 0, "second": 1, "third": 2, "previous": -2}
_FAILURES = (Role.ROOT, Role.GENERIC)


class _Rules:
    def __init__(self) -> None:
        table = load_table("chat")
        self.openers = set(table["openers"].split())
        self.filler = self.openers | set(table["filler"].split())
        self.printed, self.symptom, self.another = (
            compile_any(table[name], "chat") for name in ("printed", "symptoms", "another")
        )
        self.cause, self.guess, self.turn = (
            compile_any(table[name], "chat") for name in ("causes", "guesses", "turns")
        )
        try:
            self.intents = [
                (Intent(rule["name"]), compile_any(rule["patterns"], "chat"))
                for rule in table["intents"]
            ]
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"chat.toml: each intent needs `patterns` and a `name` from: {', '.join(Intent)}"
            ) from error


_rules = cache(_Rules)


def _normalised(text: str) -> str:
    words = re.sub("['’‘`´*]", "", text.lower()).split()
    return _NEGATED.sub(r"\1 not", " ".join(_IRREGULAR.get(word, word) for word in words))


def _intent_of(said: str) -> Intent | None:
    return next((intent for intent, pattern in _rules().intents if pattern.search(said)), None)


def _own_words(said: str) -> list[str]:
    """What is left without stock phrases and filler."""
    rules = _rules()
    stock = [rules.another, *(pattern for _, pattern in rules.intents)]
    spans = [found.span() for pattern in stock for found in pattern.finditer(said)]
    return [
        word[0]
        for word in _WORD.finditer(said)
        if word[0] not in rules.filler
        and not any(start < word.end() and word.start() < end for start, end in spans)
    ]


def _is_symptom(said: str) -> bool:
    return bool(_rules().symptom.search(said) or _rules().cause.search(said))


def mentions(text: str, phrase: str) -> bool:
    """Whether a line holds one of `Utterance.causes`."""
    return phrase in _normalised(text)


def _is_typed(text: str, alone: bool) -> bool:
    said = _normalised(text)
    first = _WORD.search(said)
    if is_prose(text) or (first and first[0] in _rules().openers and first[0] != "no"):
        return True
    if _intent_of(said) and (len(_own_words(said)) <= 1 or (alone and _CHATTY.search(said))):
        return True
    if _rules().another.search(said) and not _own_words(said):
        return True
    if alone and text.rstrip().endswith("?") and _rules().guess.match(said):
        return True
    return alone and role_of(text) in (Role.PLAIN, Role.PROSE)


def _split_line(line: str, alone: bool) -> tuple[str, str]:
    """The typed part and the pasted part, as of `still failing: OSError: ...`."""
    if len(line) > _LONGEST_TALK:
        return "", line
    start = len(line)
    if printed := _rules().printed.search(line):
        start = line.rfind(" ", 0, printed.start() + 2 * printed[0].startswith(": ")) + 1
    if (quoted := _QUOTED.search(line)) and quoted.start() < start:
        said = _normalised(quoted[0])
        if role_of(quoted[0]) in _FAILURES and len(_own_words(said)) > 1 and not _intent_of(said):
            start = quoted.start()
    typed = line[:start]
    if typed.strip() and _is_typed(typed, alone and start == len(line)):
        return typed, line[start:]
    return "", line


@dataclass
class Utterance:
    """One message of the user's."""

    text: str
    typed: str
    pasted: str
    """The text with the typed parts blanked, so that its lines keep their numbers."""

    @cached_property
    def _said(self) -> str:
        return _normalised(self.typed)

    @cached_property
    def intent(self) -> Intent | None:
        return _intent_of(self._said)

    @cached_property
    def log(self) -> Log:
        return read_log(self.pasted)

    @cached_property
    def facts(self) -> Facts:
        return read_facts(self.typed)

    @property
    def has_paste(self) -> bool:
        return bool(self.pasted.strip())

    @property
    def has_substance(self) -> bool:
        """Whether there is anything to look up, besides a stock phrase."""
        stock = self.intent is not None or self.announces_another
        return self.has_paste or bool(_own_words(self._said) if stock else _WORD.search(self._said))

    @property
    def describes_symptom(self) -> bool:
        return self.intent is Intent.DETAIL or _is_symptom(self._said)

    @property
    def is_a_guess(self) -> bool:
        return bool(_rules().guess.search(self._said))

    @cached_property
    def causes(self) -> list[str]:
        """Phrases such as `out of memory`, in what was typed and in the pasted errors."""
        typed = "" if self.is_a_guess else self._said
        printed = [line.text[:_LONGEST_TALK] for line in self.log.having(*_FAILURES)[:_MOST_LINES]]
        return [
            found[0]
            for text in (typed, *map(_normalised, printed))
            for found in _rules().cause.finditer(text)
        ]

    @property
    def position(self) -> int:
        """Which of the offered fixes it speaks of, as an index."""
        named = _ORDINAL.findall(self._said)
        return _POSITIONS[named[-1]] if named else -1

    @property
    def refers_back(self) -> bool:
        return bool(_REFERS_BACK.search(self._said))

    @cached_property
    def announces_another(self) -> bool:
        if _rules().another.search(self._said):
            return True
        turn = _rules().turn.search(self._said)
        rest = self._said[turn.end() :].strip() if turn else ""
        # "But now it works" and "but now it fails again" bring no news of another failure.
        return _is_symptom(rest) and _intent_of(rest) is None


def read_message(text: str) -> Utterance:
    lines = text.split("\n")
    filled = [number for number, line in enumerate(lines) if line.strip()]
    typed = []
    for number in sorted({*filled[:_EDGE_LINES], *filled[-_EDGE_LINES:]}):
        words, rest = _split_line(lines[number].strip(), alone=len(filled) == 1)
        if words:
            typed.append(words)
            lines[number] = rest
    return Utterance(text, "\n".join(typed), "\n".join(lines))
