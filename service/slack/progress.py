"""What a reply's buttons carry. The paste is not stored, so this is all that a click knows."""

import re
from typing import NamedTuple, Self

from kb import Answer, Fix, KnowledgeBase
from kb.errors import NotFoundError
from kb.ids import incident_of
from kb.records import LISTED, OfferedFix, Record, in_one_line
from kb.text.redact import redact
from service.slack.blocks import size

_LONGEST_VALUE = 2000
_LONGEST_ERROR = 280
_LONGEST_NOTE = 100


class Offer(NamedTuple):
    fix: Fix
    title: str
    is_match: bool
    """Whether it is for the same failure, and not only a related one."""
    note: str = ""
    """Where else it worked, and what its reporters had in common."""


def _note(fix: OfferedFix) -> str:
    common = in_one_line(fix.in_common)
    note = ". ".join(filter(None, [fix.support, common and f"Seen with {common}"]))
    note = "".join(filter(str.isprintable, note))
    return note if len(note) <= _LONGEST_NOTE else note[:_LONGEST_NOTE] + "…"


def offers_of(answer: Answer) -> list[Offer]:
    known = answer.sure_fix and answer.sure_fix.incident_id
    return [Offer(fix, fix.title, fix.incident_id == known, _note(fix)) for fix in answer.fixes]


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
    """The button's fix and those still to try: its id, its incident's, and whether that matched."""
    notes: dict[str, str] = {}
    at_once: int = 1
    """How many of them a message shows."""
    thread_ts: str | None = None

    @classmethod
    def start(cls, answer: Answer, thread_ts: str | None) -> Self:
        offers = offers_of(answer)
        progress = cls(
            error=error_line(answer),
            fixes=[(offer.fix.id, incident_of(offer.fix.id), offer.is_match) for offer in offers],
            notes={offer.fix.id: offer.note for offer in offers if offer.note},
            at_once=1 if answer.sure_fix else LISTED,
            thread_ts=thread_ts,
        )
        while size(progress.as_value()) > _LONGEST_VALUE:
            if progress.notes:
                progress.notes.popitem()
            else:
                progress.fixes.pop()
        return progress

    def at(self, fix_id: str) -> Self:
        """For the buttons of one fix in a list."""
        fixes = sorted(self.fixes, key=lambda fix: fix[0] != fix_id)
        return self.model_copy(update={"fixes": fixes})

    def as_value(self) -> str:
        """JSON with nothing in it that Slack could take for markup, and change."""
        return re.sub("[<>&]", lambda sign: f"\\u{ord(sign[0]):04x}", self.model_dump_json())

    def _offer(self, kb: KnowledgeBase, fix_id: str, is_match: bool) -> Offer | None:
        try:
            fix, incident = kb.fix(fix_id), kb.incident(incident_of(fix_id))
        except NotFoundError:
            return None
        if incident.hidden or fix.status == "failed":
            return None
        return Offer(fix, incident.title, is_match, self.notes.get(fix_id, ""))

    def current(self, kb: KnowledgeBase) -> Offer | None:
        """None if a maintainer has since removed it, hidden it or marked it as failed."""
        fix_id, _, is_match = self.fixes[0]
        return self._offer(kb, fix_id, is_match)

    def advance(self, kb: KnowledgeBase) -> list[Offer]:
        """Move on, and give the next fixes that still stand."""
        later = [(fix, self._offer(kb, fix[0], fix[2])) for fix in self.fixes[1:]]
        self.fixes = [fix for fix, offer in later if offer]
        return [offer for _, offer in later if offer][: self.at_once]
