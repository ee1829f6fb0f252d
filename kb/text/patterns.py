"""Search a line for any of many patterns, without trying each one at each character."""

import re
from collections.abc import Iterator

from kb.text.tables import compile_any

_TOKEN = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|[()|]")
_LITERAL_START = re.compile(r"[a-z :,_](?![?*{])")


def _alternatives(pattern: str) -> Iterator[str]:
    """Split at each `|` that no bracket encloses."""
    depth = start = 0
    for token in _TOKEN.finditer(pattern):
        depth += (token[0] == "(") - (token[0] == ")")
        if token[0] == "|" and not depth:
            yield pattern[start : token.start()]
            start = token.end()
    yield pattern[start:]


class Patterns:
    """`re` speeds up a list of alternatives only if all open alike, so they are sorted by that."""

    def __init__(self, patterns: list[str], table: str, flags: int = 0) -> None:
        anchored, at_words, literal, others = [], [], [], []
        for part in (part for pattern in patterns for part in _alternatives(pattern)):
            if part.startswith("^") and not flags & re.MULTILINE:
                anchored.append(part[1:])
            elif part.startswith(r"\b"):
                at_words.append(part[2:])
            elif _LITERAL_START.match(part):
                literal.append(part)
            else:
                others.append(part)
        worded = [rf"\b(?:{'|'.join(at_words)})"] if at_words else []
        self._finders = [compile_any(anchored, table, flags).match] + [
            compile_any(group, table, flags).search for group in (literal, worded, others) if group
        ]

    def search(self, text: str) -> bool:
        return any(find(text) for find in self._finders)

    def first(self, text: str) -> int | None:
        """Where the earliest match starts."""
        return min((found.start() for find in self._finders if (found := find(text))), default=None)
