"""The text by which an incident is found. It is stored beside the record, never shown whole."""

from collections.abc import Iterable, Sequence
from typing import Self

from kb.records import Entry, Record
from kb.text.logs import Line, Log, read_log
from kb.text.roles import Role

_MOST_PROSE = 6000
_MOST_LOG = 12000
_MOST_ERRORS = 30
_LONGEST_LINE = 400
_TELLING = (Role.ROOT, Role.GENERIC, Role.WARNING)


def _within_budget(logs: Iterable[Log]) -> list[Line]:
    """Distinct lines. Past the budget only errors are kept, since they often come last."""
    lines: dict[str, Line] = {}
    spent = 0
    for log in logs:
        for line in log.lines:
            budget = _MOST_LOG * 2 if line.role in _TELLING else _MOST_LOG
            if spent < budget and line.masked not in lines:
                lines[line.masked] = line
                spent += min(len(line.text), _LONGEST_LINE)
    return list(lines.values())


def _texts(lines: Iterable[Line], *roles: Role) -> list[str]:
    return [line.text[:_LONGEST_LINE] for line in lines if not roles or line.role in roles]


class Excerpts(Record):
    question: str = ""
    log: list[str] = []
    replies: str = ""
    reply_log: list[str] = []
    errors: list[str] = []
    """Every error line in the incident's posts, the opening post's first."""

    @property
    def is_cut(self) -> bool:
        return len(self.replies) >= _MOST_PROSE

    @classmethod
    def of(
        cls, question: str, logs: Sequence[Log], replies: str, reply_logs: Sequence[Log]
    ) -> Self:
        """From the prose and the code blocks of the opening post and of the later ones."""
        opening, later = _within_budget(logs), _within_budget(reply_logs)
        errors = dict.fromkeys(_texts(opening + later, *_TELLING))
        return cls(
            question=question[:_MOST_PROSE],
            log=_texts(opening),
            replies=replies[:_MOST_PROSE],
            reply_log=_texts(later),
            errors=list(errors)[:_MOST_ERRORS],
        )

    @classmethod
    def of_entry(cls, entry: Entry) -> Self:
        """An entry's error lines are errors because its author says so."""
        stated = [line for error in entry.errors for line in read_log(error).lines]
        steps = [step for fix in entry.fixes for step in fix.all_steps]
        return cls(
            question=entry.summary[:_MOST_PROSE],
            log=_texts(_within_budget([Log(stated), read_log(entry.log)])),
            replies=" ".join(step.text for step in steps if step.kind == "text")[:_MOST_PROSE],
            errors=_texts(stated)[:_MOST_ERRORS],
        )
