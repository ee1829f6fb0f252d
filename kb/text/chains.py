"""Chains of causes: each error says what was being done, and the next one why that failed."""

import re

from kb.text.line import Line
from kb.text.roles import FAILURES, Role, is_relay

_LINK = re.compile(
    r"(?:.{0,60}(?:[\]:] |[│|]\+) {0,9})?caused by: |[╰├]─▶|[|`]-> |---> \S{1,200}Exception\b",
    re.IGNORECASE,
)
# Under these, each line of the paragraph is a link.
_LISTS = ("Caused by:", "* What went wrong:")
_HEADINGS = (*_LISTS, "Last error:", "caused by:")
# These give only a place or a type, and leave the message to the next line.
_ANNOUNCEMENT = re.compile(
    r".{0,200}\b(?:last error|caused by):$|terminate called after throwing .{1,200}'$"
    r"|.{0,400}\b(?:error|failure):? (?:at|in):? \S{1,300}(?:, line |:)\d{1,6}$|.{0,200} because:$"
    r"|(?:fail|crit): [\w.]{1,200}\[\d{1,6}\]$",
    re.IGNORECASE,
)
_NO_LINK = re.compile(r"[-*`$]|(?:hint|help|note|warning|Stack backtrace|Traceback)\b")
_LONGEST_LIST = 8
_LONGEST_GAP = 3
_STATING = (Role.ROOT, Role.GENERIC, Role.PLAIN, Role.CASCADE)


def _states(line: Line) -> bool:
    return line.role in _STATING and bool(line.words) and not _NO_LINK.match(line.text)


def _announced(head: Line, following: list[Line]) -> list[Line]:
    """The links that have no mark of their own, but stand under `head`."""
    links: list[Line] = []
    if head.text in _LISTS:
        for number, line in enumerate(following, head.number + 1):
            if line.number != number or not _states(line):
                break
            if links and (line.role is Role.GENERIC or line.text.startswith(("error", "Caused"))):
                break
            links.append(line)
    if 0 < len(links) <= _LONGEST_LIST:
        return links
    if not (following and _ANNOUNCEMENT.match(head.text) and _states(line := following[0])):
        return []
    is_message = line.role is Role.ROOT or (line.role is not Role.GENERIC and len(line.words) > 2)
    return [line] if is_message and not _ANNOUNCEMENT.match(line.text) else []


def mark_chains(lines: list[Line]) -> None:
    """Mark the errors that a later one explains. A link is an error, whatever its words."""
    head: Line | None = None
    gap = 0
    for position, line in enumerate(lines, 1):
        text = line.text
        may_link = "aused by" in text or text.startswith(("╰", "├", "|", "`", "--->"))
        if line.is_link or (may_link and _LINK.match(text)):
            if head and gap <= _LONGEST_GAP:
                head.is_explained = True
            if line.role in (Role.PLAIN, Role.CASCADE) and not (line.is_source or is_relay(text)):
                line.role = Role.ROOT
            head, gap, line.is_link = line, 0, True
        elif line.role in FAILURES:
            head, gap = line, 0
        elif line.role not in (Role.FRAME, Role.WRAPPER):
            gap += 1
        if line.role in FAILURES or (line.role is Role.PLAIN and text.endswith(_HEADINGS)):
            for link in _announced(line, lines[position : position + _LONGEST_LIST + 1]):
                link.is_link = True
