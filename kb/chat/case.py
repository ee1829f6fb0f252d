"""The failure under discussion, rebuilt from the messages on every turn.

Each reply opens by saying how its message was understood, and names the fixes that it offers. So
earlier turns are read from the replies, and none is classified or searched again.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import pairwise

from kb import ids
from kb.chat.facts import Facts
from kb.chat.fork import Fork
from kb.chat.messages import Message
from kb.chat.utterance import Utterance, read_message
from kb.records import Fix

RESTARTED = "Starting afresh."
NEXT_FIX = "Here is the next fix."
RUN_OUT = "I have run out of known fixes."
GLAD = "Glad that it work"
PASTE = "Paste the error or the log, and I will look for the fix that worked for others."
PASTE_THE_NEW = "Paste the new error, and I will look that up."
DID_IT_HELP = "Did the fix help?"
OFFERED, LISTED_TOO = "This fix: ", "That fix: "

_ADDRESS = re.compile(
    rf"^({OFFERED}|{LISTED_TOO})\S{{0,500}}/incidents/([0-9a-f]{{15}})#(\2-\S{{1,60}})$", re.M
)
_MOST_LATER_REPORTS = 3
_MOST_STATEMENTS = 12
_MOST_FIXES = 30
_LONGEST_PREFACE = 1000


class Change(Enum):
    """What a message did to the case, and the words with which the reply says so."""

    REPLACED = "That is a different error, so I started a new search."
    MORE_TEXT = "I searched again with that added."
    MORE_FACTS = "Noted"
    OPENED = "What failed"
    NONE = ""


def address(fix: Fix, base_url: str) -> str:
    return f"{base_url.rstrip('/')}/incidents/{ids.incident_of(fix.id)}#{fix.id}"


def facts_in(said: Utterance, fork: Fork | None) -> Facts:
    return said.facts or Facts(fork.answered_by(said.typed) if fork else {})


@dataclass
class Case:
    reports: list[Utterance] = field(default_factory=list)
    """The messages that show or describe the failure: the first, and the latest."""
    stated: Facts = field(default_factory=Facts)
    shown: list[str] = field(default_factory=list)
    """Ids of fixes, in the order in which they came up."""
    offered: list[str] = field(default_factory=list)
    """Those that a reply led with, the latest last."""
    rejected: list[str] = field(default_factory=list)
    asked: Fork | None = None
    fork: Fork | None = None
    """What the last reply asked."""
    awaits_outcome: bool = False
    awaits_another: bool = False
    """The user has said that this failure is over, or that there is a new one."""

    @classmethod
    def after(cls, messages: Sequence[Message]) -> "Case":
        """Takes in every message but the last."""
        case = cls()
        statements: list[tuple[Utterance, Fork | None]] = []
        for message, following in pairwise(messages):
            if message.role == "assistant":
                case._note_reply(message.content)
                continue
            reply = following.content if following.role == "assistant" else None
            preface = (reply or "")[:_LONGEST_PREFACE].partition("\n")[0]
            if preface.startswith(RESTARTED):
                case, statements = cls(), []
            change = case._change_told_by(preface, answered=reply is not None)
            turned_down = NEXT_FIX in preface or RUN_OUT in preface
            if message.content.strip() and (change is not Change.NONE or turned_down):
                said = read_message(message.content)
                statements += [(said, case.fork)] * (change is not Change.NONE)
                case.take(said, change, turned_down)
        for said, fork in statements[-_MOST_STATEMENTS:]:
            case.stated = case.stated.then(facts_in(said, fork))
        return case

    def _change_told_by(self, preface: str, answered: bool) -> Change:
        if not self.reports:
            return Change.NONE if preface.endswith(PASTE) else Change.OPENED
        if not answered:
            return Change.MORE_TEXT
        told = (Change.REPLACED, Change.MORE_TEXT, Change.MORE_FACTS)
        return next((change for change in told if preface.startswith(change.value)), Change.NONE)

    def _note_reply(self, reply: str) -> None:
        found = _ADDRESS.findall(reply)[-_MOST_FIXES:]
        self.offered += [fix_id for label, _, fix_id in found if label == OFFERED][-1:]
        self.shown = list(dict.fromkeys([*self.shown, *(each[2] for each in found)]))[-_MOST_FIXES:]
        self.fork = Fork.asked_in(reply)
        self.asked = self.fork or self.asked
        self.awaits_outcome = reply.startswith(DID_IT_HELP)
        self.awaits_another |= reply.startswith((GLAD, PASTE_THE_NEW))

    def take(self, said: Utterance, change: Change, turned_down: bool) -> None:
        if change is Change.REPLACED:
            # The machine stays the same, so what was said about it is kept.
            self.reports, self.shown, self.offered, self.rejected = [], [], [], []
            self.asked = None
        elif turned_down:
            meant = self.shown if said.means_all else self.offered + self.named_in(said)
            self.rejected = list(dict.fromkeys(self.rejected + meant))[-_MOST_FIXES:]
        if change in (Change.OPENED, Change.REPLACED, Change.MORE_TEXT):
            self.reports.append(said)
            del self.reports[1:-_MOST_LATER_REPORTS]
        if turned_down or change not in (Change.NONE, Change.MORE_FACTS):
            self.awaits_another = False

    def named_in(self, said: Utterance) -> list[str]:
        """The fix that "the second one" means, if there is one."""
        if said.position is None:
            return []
        among = self.shown if said.position >= 0 else list(dict.fromkeys(self.offered))
        return among[said.position :][:1]

    @property
    def text(self) -> str:
        return "\n\n".join(report.text for report in self.reports)
