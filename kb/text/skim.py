"""Cut a very long log down to the parts worth reading, in linear time."""

from collections import Counter
from collections.abc import Iterator

from kb.text.roles import Role, cue_pattern, role_of
from kb.text.unwrap import messages
from kb.text.wraps import Numbered

LONGEST_LINE = 1500
_MOST_LINES = 600
_MOST_EXAMINED = 4000
_MOST_ERRORS = 40
# A line printed more often than a job has ranks is ordinary output.
_ROUTINE = 16
_EDGE, _BEFORE, _AFTER = 40, 20, 40
_REACH_BEFORE, _REACH_AFTER = 150, 350
_VOLATILE_CHARACTERS = b"0123456789abcdef"
_WORTH_READING = (Role.ROOT, Role.GENERIC, Role.WARNING)


def _pieces(line: str) -> Iterator[str]:
    """The start of an overlong line, and the surroundings of each cue in it."""
    yield line[:LONGEST_LINE]
    lower, position = line.lower(), LONGEST_LINE - _REACH_AFTER
    while cue := cue_pattern().search(lower, position):
        position = cue.start() + _REACH_AFTER
        yield line[cue.start() - _REACH_BEFORE : position + _REACH_BEFORE].partition(" ")[2]


def _short_lines(lines: list[Numbered]) -> Iterator[Numbered]:
    for number, line in lines:
        if len(line) <= LONGEST_LINE:
            yield number, line
            continue
        for message in messages(line):
            for part in message.split("\\n"):
                for piece in _pieces(part) if len(part) > LONGEST_LINE else (part,):
                    yield number, piece


def _both_ends(positions: list[int], most: int) -> list[int]:
    if len(positions) <= most:
        return positions
    return positions[: most // 2] + positions[-most // 2 :]


def skim(lines: list[Numbered]) -> list[Numbered]:
    """All of a short log. Of a long one, its distinct errors and what is unusual around them."""
    lines = list(_short_lines(lines))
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
