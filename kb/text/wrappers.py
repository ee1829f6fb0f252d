"""Find the lines of a launcher, scheduler, build tool or CI that only their place gives away."""

import re
from collections.abc import Iterator, Sequence

from kb.text.line import Line
from kb.text.roles import FAILURES, Role, is_relay, rules
from kb.text.tracebacks import Traceback

NEXT_LOG = "==> "
"""Opens each of several logs, as `tail` prints them."""
_STEP = ("##[group]Run ", "Run ")
_STEP_SETTINGS = re.compile(r"shell: \S|with:$")
_GROUP_END = "##[endgroup]"
_LONGEST_SCRIPT = 1000
_LONGEST_NOTICE = 12
_GITLAB = ("Running with gitlab-runner", 'Executing "step_script"')


def echoed_scripts(texts: Sequence[str]) -> Iterator[range]:
    """GitHub Actions prints a step's script, then its settings, before it runs it."""
    start, has_settings = None, False
    for position, text in enumerate(texts):
        if text.startswith(_STEP) and (start is None or text[0] == "#" or texts[start][0] != "#"):
            start, has_settings = position, False
        elif start is not None and position - start <= _LONGEST_SCRIPT:
            has_settings = has_settings or _STEP_SETTINGS.match(text) is not None
            # A copy from the web page has lost the marks of the group.
            if text.startswith(_GROUP_END if texts[start][0] == "#" else "shell: "):
                if has_settings:
                    yield range(start, position + 1)
                start = None


def _notice(following: list[Line]) -> list[Line]:
    """The rest of a paragraph, if a rule of dashes closes it."""
    ends = (n for n, line in enumerate(following) if line.text.startswith("-----"))
    return following[: next(ends, 0)]


def mark_launchers(lines: list[Line]) -> None:
    """Mark echoed scripts, and what follows a wrapper's line in its footer."""
    for script in echoed_scripts([line.text for line in lines]):
        for position in script:
            lines[position].role = Role.WRAPPER
    table, in_footer, echoes = rules(), False, False
    for position, line in enumerate(lines, 1):
        if line.role is Role.WRAPPER:
            in_footer, echoes = True, echoes or line.text.startswith(_GITLAB)
            if table.notice.search(line.text.lower()):
                for rest in _notice(lines[position : position + _LONGEST_NOTICE]):
                    rest.role = Role.WRAPPER
        elif echoes and line.text.startswith("$ "):
            line.role = Role.WRAPPER
        elif in_footer and line.words:
            in_footer = table.footer.search(line.text.lower())
            line.role = Role.WRAPPER if in_footer else line.role


def _is_launchers(traceback: Traceback) -> bool:
    frames = [line.text for line in traceback.lines if line.role is Role.FRAME]
    return bool(frames) and all(map(rules().launcher_frame.search, frames))


def mark_relays(lines: list[Line], tracebacks: list[Traceback]) -> None:
    """A report that a child failed is a wrapper, unless it is all that the log says."""
    failures = [line for line in lines if line.role in FAILURES]
    relays = [line for line in failures if line.role is Role.GENERIC and is_relay(line.text)]
    if len(relays) < len(failures):
        for line in relays:
            line.role = Role.WRAPPER
    relayed = set(map(id, relays))
    for traceback in tracebacks:
        end = traceback.exception
        is_silent = end is None or id(end) in relayed
        if (end and end.role is Role.WRAPPER) or (is_silent and _is_launchers(traceback)):
            for line in [*traceback.lines, *filter(None, [end])]:
                line.role = Role.WRAPPER
        elif traceback.cause:
            traceback.cause.is_chained = True
