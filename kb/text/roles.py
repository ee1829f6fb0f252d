"""Tell a root error from its cascade, teardown and advice. The patterns are in `logs.toml`."""

import re
from enum import StrEnum
from functools import cache

from kb.text.tables import compile_any, load_table


class Role(StrEnum):
    ROOT = "root"
    GENERIC = "generic"
    WARNING = "warning"
    CASCADE = "cascade"
    TEARDOWN = "teardown"
    ADVICE = "advice"
    FRAME = "frame"
    PROSE = "prose"
    PLAIN = "plain"


_DECIDING = (
    ("harmless", Role.PLAIN),
    ("advice", Role.ADVICE),
    ("teardown", Role.TEARDOWN),
    ("cascade", Role.CASCADE),
    ("generic", Role.GENERIC),
)
_PERSONAL = re.compile(
    r"(?:^|[ ,(])(?:I(?:'m|'ve|'d)? [a-z]+[ ,]|i(?:'m|'ve| am| get| have) |[Mm]y [a-zA-Z/]"
    r"|[Oo]ur [a-zA-Z]|[Aa]nyone |[Tt]hanks\b|Any ideas?\b|We [a-z])"
    r"|^(?:[Hh]ow|[Ww]hy|[Ww]hat|[Ii]s there|[Dd]oes|[Hh]as) [a-zA-Z]"
)
_LEVEL_REACH = 120
_LOG_OPENING = re.compile(r"\S{0,200}(?:[:\]]|WARN|ERROR|INFO)(?: |$)")


class _Rules:
    def __init__(self) -> None:
        table = load_table("logs")
        self.cues: list[str] = table["cues"]
        self.cue = re.compile(_trie_pattern(self.cues))
        self.frame = compile_any(table["frames"], "logs")
        self.deciding = [(compile_any(table[name], "logs"), role) for name, role in _DECIDING]
        self.root, self.quiet, self.warning, self.failure = (
            compile_any(table[name], "logs") for name in ("root", "quiet", "warning", "failure")
        )


def _trie_pattern(words: list[str]) -> str:
    """Grouped by first letter, so that `re` tries one branch at each position and not all."""
    tails: dict[str, list[str]] = {}
    for word in filter(None, words):
        tails.setdefault(word[0], []).append(re.escape(word[1:]))
    return "|".join(f"{re.escape(head)}(?:{'|'.join(rest)})" for head, rest in tails.items())


_rules = cache(_Rules)


def cue_pattern() -> re.Pattern[str]:
    """Finds, in lower-case text, every place where an error might be."""
    return _rules().cue


def is_prose(text: str) -> bool:
    """Whether a person wrote the line about their problem."""
    return text.count(" ") >= 3 and not _LOG_OPENING.match(text) and bool(_PERSONAL.search(text))


def is_routine(text: str) -> bool:
    """Whether the line was printed at a level below warning."""
    return _rules().quiet.search(text[:_LEVEL_REACH].lower()) is not None


def role_of(text: str) -> Role:
    """The role of one unwrapped line."""
    rules = _rules()
    if rules.frame.match(text):
        return Role.FRAME
    if is_prose(text):
        return Role.PROSE
    lower = text.lower()
    if not rules.cue.search(lower):
        return Role.PLAIN
    for pattern, role in rules.deciding:
        if pattern.search(lower):
            return role
    root = rules.root.search(lower)
    # The level that is printed first is the line's own; a later one is quoted in its message.
    head = lower[: root.start()] if root else lower[:_LEVEL_REACH]
    if root and not rules.warning.search(head):
        return Role.ROOT
    if not root and not rules.failure.search(lower):
        return Role.PLAIN
    if rules.warning.search(head):
        return Role.WARNING
    return Role.PLAIN if rules.quiet.search(head) else Role.ROOT
