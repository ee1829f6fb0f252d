"""Messages that go on in the next line, and errors that the line above announces."""

import re
from itertools import takewhile

from kb.text.line import Line
from kb.text.roles import FAILURES, Role, role_of

_LONGEST_MESSAGE = 600
_LONGEST_HEADING = 60
_MOST_PIECES = 8
_MOST_MESSAGES = 40
# These say nothing until the next line.
_OPENING = re.compile(
    r"(?:[\w.]{0,120}(?:Error|Exception)|what\(\)|Undefined symbols for architecture \w{1,20}):$"
    r"|.{0,400}(?:panicked at|thrown in) .{1,300}:\d{1,6}:$"
)
_TEST_RESULT = "--- FAIL: "
_TEST_MESSAGE = re.compile(r"\w{1,80}_test\.go:\d{1,6}: \S")
_PARAGRAPH = re.compile(r"CMake Error\b.{0,400}:$")
_BRANCH = re.compile(r"[×├╰]|x Failed|[|`]-> ")
_MARGIN = re.compile(r"[│|] +(?=\S)")
_PARSE_ERROR = re.compile(r"parse error at line \d{1,6}, column \d{1,6}$")
_EXCERPT = re.compile(r"[│ ]{0,9}\d{0,6} {0,4}\|")
_OWN_LINE = re.compile(
    r"(?:Original )?Traceback|Call Stack|CMake |--|\[std|[×├╰$]|[|`]-> |```"
    r"|(?:help|hint|note|error|warning):|[\w.]{0,120}(?:Error|Exception): "
)
_BARE_REASON = re.compile(r"(?:Caused by:|╰─▶) [A-Z][a-z ]{5,60}\.? \(os error \d{1,5}\)")
_LEVEL = re.compile(r"(?:error|fatal|warning|caused by)\b ?[:\]]", re.IGNORECASE)
_NEVER_JOINED = (Role.FRAME, Role.WRAPPER, Role.TEARDOWN)


def _can_follow(line: Line) -> bool:
    return not (
        line.role in _NEVER_JOINED or not line.words or _OWN_LINE.match(line.text.lstrip("│ "))
    )


def _adjoining(head: Line, following: list[Line]) -> list[Line]:
    """Those up to the next empty line."""
    return [line for n, line in enumerate(following, head.number + 1) if line.number == n]


def _wrapped_branch(head: Line, following: list[Line]) -> list[Line]:
    """Tools that draw a tree of causes wrap each one to the terminal, beside the tree's margin."""
    rest, last = [], head.text
    for line in _adjoining(head, following):
        is_cut = head.text[0] in "╰`" and len(last) > 50 and last[-1] not in ".):"
        is_cut = is_cut and line.role is not Role.GENERIC
        if not (_MARGIN.match(line.text) or is_cut) or not _can_follow(line):
            break
        rest.append(line)
        last = line.text
    return rest


def _rest_of(head: Line, following: list[Line]) -> list[Line]:
    """The lines that finish the message of `head`."""
    if _PARSE_ERROR.search(head.text[-60:]):
        after = [line for line in following[:5] if not _EXCERPT.match(line.text)][:1]
        return after if after and after[0] is not following[0] and _can_follow(after[0]) else []
    if _BARE_REASON.match(following[0].text) and head.role is Role.ROOT:
        return following[:1]
    if _BRANCH.match(head.text):
        return _wrapped_branch(head, following)
    if head.text[-1] != ":" or not _can_follow(following[0]):
        return []
    rest = following[:1]
    if _PARAGRAPH.match(head.text):
        for line in _adjoining(rest[0], following[1:]):
            if not _can_follow(line) or line.role is Role.ADVICE:
                break
            rest.append(line)
        return rest
    if _OPENING.match(head.text):
        return rest if rest[0].role is not Role.PROSE else []
    # A short heading introduces a list of reasons. A long line was only broken at its colon.
    is_broken = head.role is Role.ROOT and (head.is_raised or len(head.text) > _LONGEST_HEADING)
    return _adjoining(head, rest) if is_broken and not _LEVEL.search(rest[0].text) else []


def _announces(head: Line, line: Line) -> bool:
    """Under "Failed to resolve:" stands the reason, which need hold no word of failure."""
    if line.role is not Role.PLAIN or line.is_source or not _can_follow(line):
        return False
    is_sentence = len(line.words) >= 4 and line.text[-1] not in ":;{," and "=" not in line.text
    return head.role is Role.ROOT and line.number == head.number + 1 and is_sentence


def _mark_test_message(lines: list[Line], position: int) -> None:
    """A failed Go test's last message is its reason. It stands below the result, or above."""
    below = takewhile(
        lambda line: not line.text.startswith(("--- ", "=== ", "FAIL")),
        lines[position : position + _MOST_MESSAGES],
    )
    messages = [
        line
        for line in [*lines[max(0, position - 2) : position], *below]
        if _TEST_MESSAGE.match(line.text)
    ]
    if (
        messages
        and messages[-1].role is Role.PLAIN
        and all(line.role is not Role.ROOT for line in messages)
    ):
        messages[-1].role = Role.ROOT


def join_continued(lines: list[Line]) -> list[Line]:
    """The lines, with each message whole."""
    joined: set[int] = set()
    for position, head in enumerate(lines[:-1], 1):
        is_heading = head.text.endswith(":")
        if not (is_heading or head.role in FAILURES) or id(head) in joined:
            continue
        if head.role in (Role.WRAPPER, Role.WARNING) or head.is_source or not head.text:
            continue
        if head.text.startswith(_TEST_RESULT):
            _mark_test_message(lines, position)
        rest = _rest_of(head, lines[position : position + _MOST_PIECES])
        for line in rest:
            if len(head.text) < _LONGEST_MESSAGE:
                head.extend(line.text.lstrip("│| "))
                joined.add(id(line))
        if rest:
            role = role_of(head.text)
            head.role = role if role in (Role.GENERIC, Role.WRAPPER) else Role.ROOT
        elif is_heading and _announces(head, lines[position]):
            lines[position].role = Role.ROOT
    return [line for line in lines if id(line) not in joined] if joined else lines
