"""Tell a root error from its cascade, teardown and advice. The patterns are in `logs.toml`."""

import re
from enum import StrEnum
from functools import cache

from kb.text.patterns import Patterns
from kb.text.tables import compile_any, load_table


class Role(StrEnum):
    ROOT = "root"
    GENERIC = "generic"
    WARNING = "warning"
    CASCADE = "cascade"
    TEARDOWN = "teardown"
    ADVICE = "advice"
    WRAPPER = "wrapper"
    FRAME = "frame"
    PROSE = "prose"
    PLAIN = "plain"


FAILURES = (Role.ROOT, Role.GENERIC)
_DECIDING = (
    ("harmless", Role.PLAIN),
    ("survivable", Role.WARNING),
    ("advice", Role.ADVICE),
    ("teardown", Role.TEARDOWN),
    ("cascade", Role.CASCADE),
    ("generic", Role.GENERIC),
)
_PERSONAL = re.compile(
    r"[ ,(](?:I(?:'m|'ve|'d)? [a-z]+[ ,]|i(?:'m|'ve| am| get| have) |[Mm]y [a-zA-Z/]"
    r"|[Oo]ur [a-zA-Z]|[Aa]nyone |[Tt]hanks\b|Any ideas?\b|We [a-z])"
)
_QUESTION = re.compile(r"(?:[Hh]ow|[Ww]hy|[Ww]hat|[Ii]s there|[Dd]oes|[Hh]as) [a-zA-Z]")
_LEVEL_REACH = 120
_LOG_OPENING = re.compile(r"\S{0,200}(?:[:\]]|WARN|ERROR|INFO)(?: |$)")
_LEVEL_LETTER = re.compile(r"\[?[ef](?:\d{4} \d| \S{1,200}:\d{1,6}\])")
_LONGEST_REPORT = 200
_MOST_NAMES = 3
_LETTERS = re.compile(r"[a-z]{2,}")
_NAME = re.compile(r"^\[[^\]]*\]|'[^' ]*'|\"[^\" ]*\"|(?<!\S)\S*?[a-z][/._-]\w\S*")
_NAMES_EXCEPTION = re.compile(r"[a-zA-Z](?:Error|Exception)\b")


class _Rules:
    def __init__(self) -> None:
        table = load_table("logs")
        self.cues: list[str] = table["cues"]
        self.cue = re.compile(_trie_pattern(self.cues))
        self.frame = compile_any(table["frames"], "logs")
        self.deciding = [(Patterns(table[name], "logs"), role) for name, role in _DECIDING]
        self.root, self.quiet, self.warning, self.failure = (
            Patterns(table[name], "logs") for name in ("root", "quiet", "warning", "failure")
        )
        self.wrapper, self.footer, self.notice = (
            Patterns(table[name], "logs", at_start=True) for name in ("wrapper", "footer", "notice")
        )
        self.not_relay = Patterns(table["not_relay"], "logs")
        self.launcher_frame = Patterns(table["launcher_frames"], "logs")
        self.reason, self.symptom, self.progress, self.relay = (
            Patterns(table[name], "logs") for name in ("reasons", "symptoms", "progress", "relay")
        )
        self.summary, self.aside = (
            Patterns(table[name], "logs") for name in ("summaries", "asides")
        )
        self.subjects, self.outcomes, filler = (
            frozenset(" ".join(table["reports"][name]).split())
            for name in ("subjects", "outcomes", "filler")
        )
        self.report_words = self.subjects | self.outcomes | filler


def _trie_pattern(words: list[str]) -> str:
    """Grouped by first letter, so that `re` tries one branch at each position and not all."""
    tails: dict[str, list[str]] = {}
    for word in filter(None, words):
        tails.setdefault(word[0], []).append(re.escape(word[1:]))
    return "|".join(f"{re.escape(head)}(?:{'|'.join(rest)})" for head, rest in tails.items())


rules = cache(_Rules)


def cue_pattern() -> re.Pattern[str]:
    """Finds, in lower-case text, every place where an error might be."""
    return rules().cue


def is_prose(text: str) -> bool:
    """Whether a person wrote the line about their problem."""
    is_personal = text.count(" ") >= 3 and (_QUESTION.match(text) or _PERSONAL.search(f" {text}"))
    return bool(is_personal) and not _LOG_OPENING.match(text)


def is_routine(text: str) -> bool:
    """Whether the line was printed at a level below warning."""
    return rules().quiet.search(text[:_LEVEL_REACH].lower())


def might_fail(lower: str) -> bool:
    """A quick test that every error passes."""
    return bool(rules().cue.search(lower) or _LEVEL_LETTER.match(lower))


def _only_reports_an_end(text: str) -> bool:
    """Whether it says that some job or process failed, and besides that only gives a name."""
    table = rules()
    if len(text) > _LONGEST_REPORT:
        return False
    words = _LETTERS.findall(lower := text.lower())
    if table.outcomes.isdisjoint(words) or table.subjects.isdisjoint(words):
        return False
    if _NAMES_EXCEPTION.search(text):
        return False
    words = _LETTERS.findall(_NAME.sub(" ", lower))
    ends = [at for at, word in enumerate(words) if word in table.outcomes]
    if not ends or table.subjects.isdisjoint(words):
        return False
    others = [at for at, word in enumerate(words) if word not in table.report_words]
    return len(others) <= _MOST_NAMES and all(
        at < ends[-1] and not table.cue.search(words[at]) for at in others
    )


def is_relay(text: str) -> bool:
    """Whether a line passes on a child's failure without its reason."""
    table, lower = rules(), text.lower()
    passes_on = table.relay.search(lower[-_LONGEST_REPORT:]) or _only_reports_an_end(text)
    return passes_on and not (table.reason.search(lower) or table.not_relay.search(lower))


def _by_level(lower: str) -> Role:
    table = rules()
    root = table.root.first(lower)
    if root is None and not table.failure.search(lower):
        return Role.PLAIN
    # The level that is printed first is the line's own; a later one is quoted in its message.
    head = lower[: _LEVEL_REACH if root is None else root]
    if table.warning.search(head):
        return Role.WARNING
    return Role.PLAIN if root is None and table.quiet.search(head) else Role.ROOT


def role_of(text: str) -> Role:
    """The role of one unwrapped line, as far as it shows without its neighbours."""
    table, lower = rules(), text.lower()
    if table.wrapper.search(lower):
        return Role.WRAPPER
    if table.frame.match(text):
        return Role.FRAME
    if is_prose(text):
        return Role.PROSE
    if not might_fail(lower):
        return Role.PLAIN
    for pattern, role in table.deciding:
        if pattern.search(lower):
            return role
    return Role.GENERIC if is_relay(text) else _by_level(lower)
