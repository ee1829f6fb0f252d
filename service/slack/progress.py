"""What a reply's buttons carry. The paste is not stored, so this is all that a click knows."""

import re
from typing import NamedTuple, Self

from kb import Answer, Fix, Incident, KnowledgeBase
from kb.chat.offers import is_sure, offers
from kb.errors import NotFoundError
from kb.ids import incident_of
from kb.records import Record
from kb.text.redact import redact
from service.slack.blocks import size

_LONGEST_VALUE = 2000
_LONGEST_ERROR = 280
_MOST_OFFERS = 20


class Offer(NamedTuple):
    fix: Fix
    incident: Incident
    is_match: bool
    """Whether its incident is the same failure, and not only a related one."""


def offers_of(answer: Answer) -> list[Offer]:
    return [Offer(fix, result.incident, is_sure(answer, result)) for result, fix in offers(answer)]


def error_line(answer: Answer) -> str:
    """The one line of a paste that is shown again, without its secrets."""
    lines = [error.text for error in answer.errors]
    lines += [pair.paste for result in answer.results for pair in result.evidence]
    line = " ".join(redact(lines[0]).split()) if lines else ""
    line = "".join(filter(str.isprintable, line[: _LONGEST_ERROR + 1]))
    return line if len(line) <= _LONGEST_ERROR else line[:_LONGEST_ERROR] + "…"


class Progress(Record):
    error: str
    fixes: list[tuple[str, str, bool]]
    """The fix on show and those after it: its id, its incident's, and whether that matched."""
    thread_ts: str | None = None

    @classmethod
    def start(cls, answer: Answer, thread_ts: str | None) -> Self:
        fixes = [(fix.id, of.id, is_match) for fix, of, is_match in offers_of(answer)]
        progress = cls(error=error_line(answer), fixes=fixes[:_MOST_OFFERS], thread_ts=thread_ts)
        while size(progress.as_value()) > _LONGEST_VALUE:
            progress.fixes.pop()
        return progress

    def as_value(self) -> str:
        """JSON with nothing in it that Slack could take for markup, and change."""
        return re.sub("[<>&]", lambda sign: f"\\u{ord(sign[0]):04x}", self.model_dump_json())

    def current(self, kb: KnowledgeBase) -> Offer | None:
        """None if a maintainer has since removed it, hidden it or marked it as failed."""
        fix_id, incident_id, is_match = self.fixes[0]
        try:
            fix, incident = kb.fix(fix_id), kb.incident(incident_id)
            hidden = incident.hidden or kb.incident(incident_of(fix_id)).hidden
        except NotFoundError:
            return None
        return None if hidden or fix.status == "failed" else Offer(fix, incident, is_match)

    def advance(self, kb: KnowledgeBase) -> Offer | None:
        """Move on to the next fix that still stands."""
        while len(self.fixes) > 1:
            del self.fixes[0]
            if offer := self.current(kb):
                return offer
        return None
