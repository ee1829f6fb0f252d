"""A forum post that asks for help, made from what the user has shown."""

import re

from kb.chat.facts import describe
from kb.chat.wording import shortened
from kb.records import Answer, Fix
from kb.text.redact import redact

_LONGEST_TITLE = 110
_LONGEST_LINE = 500
_LONGEST_ATTEMPT = 160
_MOST_LINES = 8
_HOME_FOLDER = re.compile(r"(?<![\w.])(/home/|/Users/|[A-Z]:\\Users\\)[^/\\\s]{1,64}")


def _public(text: str, most: int = _LONGEST_LINE) -> str:
    # Secrets go first: half of one is no longer recognised.
    return shortened(_HOME_FOLDER.sub(r"\1USER", redact(text)), most)


def _attempt(fix: Fix) -> str:
    """A post's own words, such as "this worked for me", say nothing of what was tried."""
    change = fix.key_change or next(iter(fix.commands), None)
    if fix.post is None or change is None:
        return _public(fix.text, _LONGEST_ATTEMPT)
    return f"`{_public(change, _LONGEST_ATTEMPT)}`"


def forum_post(answer: Answer, description: str, last_lines: list[str], tried: list[Fix]) -> str:
    """`last_lines` stand in for the errors, if none was recognised."""
    lines = [error.text for error in answer.errors][:_MOST_LINES] or last_lines[-_MOST_LINES:]
    headline = lines[0] if answer.errors else description or "".join(lines[-1:])
    log = "\n".join(map(_public, lines)).replace("```", "'''")
    environment = [_public(fact) for fact in describe(answer.environment)]
    attempts = [_attempt(fix) for fix in tried]
    sections = [
        f"Title: {_public(headline, _LONGEST_TITLE)}",
        _public(description) or "(Say what you ran, and what you expected.)",
        f"The error:\n\n```\n{log}\n```" if log else "",
        _bullets("Environment:", environment or ["(Add your system, hardware and versions.)"]),
        _bullets("Suggestions that did not solve it:", attempts),
    ]
    return "\n\n".join(filter(None, sections))


def _bullets(heading: str, items: list[str]) -> str:
    return "\n".join([heading, *(f"- {item}" for item in items)]) if items else ""
