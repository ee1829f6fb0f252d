"""Cut a very long log down to the parts worth reading, in linear time."""

import re
from collections import Counter
from collections.abc import Iterator

from kb.text.roles import Role, cue_pattern, role_of
from kb.text.unwrap import has_prefix, messages, plain_text
from kb.text.wraps import Numbered, join_wrapped

LONGEST_LINE = 1500
_MOST_SPLIT = 400_000
_MOST_LINES = 600
_MOST_EXAMINED = 3000
_MOST_ERRORS = 40
# A line printed more often than a job has ranks is ordinary output.
_ROUTINE = 16
_EDGE, _BEFORE, _AFTER = 40, 20, 40
_REACH_BEFORE, _REACH_AFTER = 150, 350
_VOLATILE_CHARACTERS = b"0123456789abcdef"
_LOST_BREAK = re.compile(r" (?=\[?\d{4}-\d\d-\d\d[T ]\d\d:)")
_WORTH_READING = (Role.ROOT, Role.GENERIC, Role.WARNING)


def _lower(text: str) -> str:
    """Of ASCII letters alone, so that every position stays where it is."""
    return text.encode().lower().decode()


def _pieces(line: str) -> Iterator[str]:
    """The start of an overlong line, and the surroundings of each cue in it."""
    yield line[:LONGEST_LINE]
    lower, position = _lower(line), LONGEST_LINE - _REACH_AFTER
    while cue := cue_pattern().search(lower, position):
        position = cue.start() + _REACH_AFTER
        yield line[cue.start() - _REACH_BEFORE : position + _REACH_BEFORE].partition(" ")[2]


def _short_lines(lines: list[Numbered]) -> Iterator[Numbered]:
    for number, line in lines:
        if len(line) <= LONGEST_LINE:
            yield number, line
            continue
        for message in messages(line):
            for part in dict.fromkeys(
                _LOST_BREAK.sub("\n", message.replace("\\n", "\n")).split("\n")
            ):
                for piece in _pieces(part) if len(part) > LONGEST_LINE else (part,):
                    yield number, piece


def _both_ends(positions: list[int], most: int) -> list[int]:
    if len(positions) <= most:
        return positions
    return positions[: most // 2] + positions[-most // 2 :]


def _suspects_between(text: str, start: int, end: int) -> Iterator[Numbered]:
    """The first lines with a cue in a stretch of text."""
    lower, number, position = _lower(text[start:end]), text.count("\n", 0, start) + 1, 0
    for _ in range(_MOST_SPLIT // 4):
        if not (cue := cue_pattern().search(lower, position)):
            return
        opens = max(position, lower.rfind("\n", position, cue.start()) + 1)
        number += lower.count("\n", position, opens)
        position = lower.index("\n", cue.start())
        yield number, text[start + opens : start + position]


def _numbered_lines(text: str) -> list[Numbered]:
    """Millions of short lines would fill the memory, so of their middle only suspects are kept."""
    total = text.count("\n") + 1
    if total <= _MOST_SPLIT:
        return join_wrapped(text.split("\n"), has_prefix)
    *head, rest = text.split("\n", _MOST_SPLIT // 2)
    middle, *tail = rest.rsplit("\n", _MOST_SPLIT // 2)
    start = len(text) - len(rest)
    suspects = _suspects_between(text, start, start + len(middle) + 1)
    return [*enumerate(head, 1), *suspects, *enumerate(tail, total - len(tail) + 1)]


def skim(text: str) -> list[Numbered]:
    """All of a short log. Of a long one, its distinct errors and what is unusual around them."""
    lines = list(_short_lines(_numbered_lines(plain_text(text))))
    if len(lines) <= _MOST_LINES:
        return lines
    shapes = [line.encode().translate(None, _VOLATILE_CHARACTERS) for _, line in lines]
    first_of_shape = dict(zip(reversed(shapes), range(len(lines) - 1, -1, -1), strict=True))
    has_cue = cue_pattern().search
    suspects = sorted(i for i in first_of_shape.values() if has_cue(lines[i][1].lower()))
    by_role: dict[Role, list[int]] = {role: [] for role in _WORTH_READING}
    for position in _both_ends(suspects, _MOST_EXAMINED):
        for role in set(map(role_of, messages(lines[position][1]))) & by_role.keys():
            by_role[role].append(position)
    warnings = _both_ends(by_role.pop(Role.WARNING), _MOST_ERRORS)
    errors = [i for positions in by_role.values() for i in _both_ends(positions, _MOST_ERRORS)]
    if not errors:
        # A hang shows only in where the log stops.
        kept = {*range(_EDGE), *warnings, *range(len(lines) - _EDGE, len(lines))}
    else:
        around = {i for at in errors for i in range(max(0, at - _BEFORE), at + _AFTER)}
        around = {i for i in around if i < len(lines)} | {0}
        repeats = Counter(shapes)
        kept = {*errors, *(i for i in around if repeats[shapes[i]] <= _ROUTINE)}
    return [lines[position] for position in sorted(kept)]
