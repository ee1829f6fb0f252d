"""The log reader that ingest and search share."""

import re
from dataclasses import dataclass

from kb.text.masks import stable_words
from kb.text.roles import Role, role_of
from kb.text.skim import skim
from kb.text.tracebacks import Tracebacks
from kb.text.unwrap import messages

_CAUSE = re.compile(r"caused by:|[╰├]─▶", re.IGNORECASE)
_QUOTED_ERROR = re.compile(
    r"[\"`]([^\"`]{15,400})[\"`]"
    r"|(?<![\w.])((?:[\w.]{0,80}(?:Error|Exception)|error|fatal): \S.{5,})"
)
_ANNOUNCES_ERROR = re.compile(r"(?:last error|caused by):", re.IGNORECASE)
_FAILURES = (Role.ROOT, Role.GENERIC)


@dataclass(slots=True)
class Line:
    number: int
    """Where it first stands in the text, counted from 1."""
    text: str
    """As the program printed it, without wrapping."""
    words: list[str]
    masked: str
    role: Role
    count: int = 1
    is_source: bool = False
    """Whether it is a statement that a traceback quotes."""


@dataclass(slots=True)
class Log:
    lines: list[Line]
    """In order, with repeats folded."""

    def having(self, *roles: Role) -> list[Line]:
        return [line for line in self.lines if line.role in roles]

    @property
    def roots(self) -> list[Line]:
        """Errors that name a cause: the earliest first, but a `Caused by` chain from its end."""
        chains: list[list[Line]] = []
        for line in self.having(Role.ROOT):
            if chains and _CAUSE.match(line.text):
                chains[-1].insert(0, line)
            else:
                chains.append([line])
        return [line for chain in chains for line in chain]

    @property
    def errors(self) -> list[Line]:
        """The root errors, likeliest cause first; failing those, the next most telling lines."""
        lesser = self.having(Role.GENERIC) + self.having(Role.WARNING)
        return self.roots or lesser or self.having(Role.CASCADE)


def _with_roles(message: str, announced: bool) -> list[tuple[str, Role]]:
    role = role_of(message)
    if announced and role is Role.PLAIN:
        return [(message, Role.ROOT)]
    if role is Role.PROSE and (quoted := _QUOTED_ERROR.search(message)):
        error = quoted[1] or quoted[2]
        if (inner := role_of(error)) in _FAILURES:
            return [(message, role), (error, inner)]
    return [(message, role)]


def read_log(text: str) -> Log:
    """Unwrap, mask, fold and classify a paste or a code block. Linear in its length."""
    distinct: dict[str, Line] = {}
    announced, tracebacks = False, Tracebacks()
    for number, line in skim(text):
        for message in map(tracebacks.without_logger, messages(line)):
            is_source = tracebacks.is_source(message)
            words = stable_words(message)
            masked = " ".join(words).lower()
            if masked in distinct:
                distinct[masked].count += 1
            elif words and is_source:
                distinct[masked] = Line(number, message, words, masked, Role.PLAIN, is_source=True)
            elif words:
                (_, role), *quoted = _with_roles(message, announced)
                distinct[masked] = Line(number, message, words, masked, role)
                for error, role in quoted:
                    words = stable_words(error)
                    masked = " ".join(words).lower()
                    distinct.setdefault(masked, Line(number, error, words, masked, role))
            announced = _ANNOUNCES_ERROR.fullmatch(message) is not None
    return Log(list(distinct.values()))
