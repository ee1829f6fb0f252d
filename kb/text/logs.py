"""The log reader that ingest and search share."""

import re
from dataclasses import dataclass, field

from kb.text.causes import demote_survived, ranked, telling_wrappers
from kb.text.chains import mark_chains
from kb.text.continued import join_continued
from kb.text.line import Line
from kb.text.notebook import notebook_log
from kb.text.roles import FAILURES, Role, role_of
from kb.text.skim import skim
from kb.text.tracebacks import read_tracebacks, without_loggers
from kb.text.unwrap import messages
from kb.text.wrappers import mark_launchers, mark_relays

__all__ = ["Line", "Log", "read_log"]

_QUOTED_ERROR = re.compile(
    r"[\"`]([^\"`]{15,400})[\"`]"
    r"|(?<![\w.])((?:[\w.]{0,80}(?:Error|Exception)|error|fatal): \S.{5,})"
)


@dataclass(slots=True)
class Log:
    lines: list[Line]
    """In order, with repeats folded."""
    _roots: list[Line] | None = field(default=None, init=False, repr=False, compare=False)

    def having(self, *roles: Role) -> list[Line]:
        return [line for line in self.lines if line.role in roles]

    @property
    def roots(self) -> list[Line]:
        """Errors that name a cause, the likeliest reason for the run's end first."""
        if self._roots is None:
            self._roots = ranked(self.lines)
        return list(self._roots)

    @property
    def errors(self) -> list[Line]:
        """The root errors; failing those, the next most telling lines."""
        if stated := self.roots or self.having(Role.GENERIC):
            return stated
        facts, reports = telling_wrappers(self.having(Role.WRAPPER))
        return facts or self.having(Role.CASCADE) or self.having(Role.WARNING) or reports


def _classified(printed: list[tuple[int, str]]) -> list[Line]:
    lines, roles = [], {"": Role.PLAIN}
    for number, message in printed:
        line = Line.of(number, message)
        # Masking can make a launcher's line equal to the program's, as with an echoed command.
        key = line.masked and message[0] + line.masked
        line.role = roles[key] = roles.get(key) or role_of(message)
        lines.append(line)
        if line.role is Role.PROSE and (quoted := _QUOTED_ERROR.search(message)):
            error = quoted[1] or quoted[2]
            if (role := role_of(error)) in FAILURES:
                lines.append(Line.of(number, error, role))
    return lines


def _folded(lines: list[Line]) -> list[Line]:
    distinct: dict[tuple[str, bool], Line] = {}
    for line in lines:
        if not line.words:
            continue
        first = distinct.setdefault((line.masked, line.role is Role.WRAPPER), line)
        if first is not line:
            first.count += 1
            first.is_raised |= line.is_raised
            first.is_link |= line.is_link
            # A chain may end in a line that it also holds further up.
            first.is_explained = line.is_explained or (first.is_explained and not line.is_link)
            if line.role is Role.ROOT and not first.is_source:
                first.role = Role.ROOT
    return list(distinct.values())


def read_log(text: str) -> Log:
    """Unwrap, mask, classify and fold a paste or a code block. Linear in its length."""
    if (cells := notebook_log(text)) is None:
        kept = skim(text)
    else:
        at = text.count("\n", 0, max(0, text.find('"ename"'))) + 1
        kept = [(at, line) for _, line in skim(cells)]
    printed = [(number, message) for number, line in kept for message in messages(line)]
    lines = _classified(without_loggers(printed))
    mark_launchers(lines)
    tracebacks = read_tracebacks(lines)
    lines = join_continued(lines)
    mark_chains(lines)
    mark_relays(lines, tracebacks)
    demote_survived(lines)
    return Log(_folded(lines))
