"""Search a line for any of many patterns, trying and compiling only those that could match.

Nearly every pattern needs some plain text, such as `denied`. Looking for that is much quicker
than running the pattern, and most patterns are then never compiled in a short run.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from kb.text.tables import compile_any, is_extended

_CLASS = r"\[\^?\]?(?:\\.|[^\]\\])*\]"
_REPEAT = r"(?:[?*+]|\{\d*,?\d*\})[?+]?"
_PLAIN = r"(?:[^\\\[(){|.^$?*+]|\\[^\w])"
_TOKEN = re.compile(
    rf"(?P<text>(?:{_PLAIN}(?![?*+{{]))+)|(?P<open>\((?:\?:)?)|(?P<close>\)(?:{_REPEAT})?)|(?P<bar>\|)"
    rf"|(?:{_CLASS}|\\(?:[xuU\d][\da-fA-F]*|N\{{[^}}]*\}}|.)|.)(?:{_REPEAT})?",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_Needs = list[str]
"""Every match holds one of these texts. The empty text stands for no need at all."""


def _rarity(needs: _Needs) -> float:
    return min(8, *map(len, needs)) - len(needs) / 4


def _alternatives(tokens: Iterator[re.Match[str]]) -> tuple[list[tuple[int, _Needs]], str]:
    """Where each alternative ends and what it needs, up to the bracket that closes them."""
    found: list[tuple[int, _Needs]] = []
    needs = [""]
    for token in tokens:
        kind, own = token.lastgroup, [""]
        if kind == "close":
            return [*found, (token.start(), needs)], token[0]
        if kind == "bar":
            found.append((token.start(), needs))
            needs = [""]
        elif kind == "text":
            own = [_ESCAPE.sub(r"\1", token[0]) if "\\" in token[0] else token[0]]
        elif kind == "open":
            inner, closing = _alternatives(tokens)
            # An optional group, a look-around or a flag promises nothing.
            if closing == ")" and not token.string.startswith("?", token.end()):
                own = [text for _, texts in inner for text in texts]
        if all(own) and (not needs[0] or _rarity(own) > _rarity(needs)):
            needs = own
    return [*found, (-1, needs)], ""


class _Pattern:
    def __init__(self, source: str, table: str, flags: int, at_start: bool) -> None:
        self._source, self._table, self._flags, self._at_start = source, table, flags, at_start

    @cached_property
    def find(self) -> Callable[[str], re.Match[str] | None]:
        compiled = compile_any([self._source], self._table, self._flags)
        return compiled.match if self._at_start else compiled.search


_Gates = dict[str, list[_Pattern]]
"""Patterns by a text that they need."""


class Patterns:
    """With `at_start`, each must match from the start of the line."""

    def __init__(
        self, patterns: list[str], table: str, flags: int = 0, *, at_start: bool = False
    ) -> None:
        if is_extended(table):
            # A user's bad pattern is reported now, and not by the first line that needs it.
            compile_any(patterns, table, flags)
        self._ignores_case = bool(flags & re.IGNORECASE)
        self._anywhere: _Gates = {}
        self._by_opening: dict[str, _Gates] = {}
        for source in patterns:
            start = 0
            for end, needs in _alternatives(_TOKEN.finditer(source))[0]:
                part, start = source[start : end if end >= 0 else None], end + 1
                is_anchored = at_start or (part.startswith("^") and not flags & re.MULTILINE)
                pattern = _Pattern(part, table, flags, is_anchored)
                first = _TOKEN.match(part, part.startswith("^")) if is_anchored else None
                gates = self._anywhere
                if first and first["text"] and not self._ignores_case:
                    gates = self._by_opening.setdefault(first[0].removeprefix("\\")[0], {})
                for text in dict.fromkeys(
                    map(str.casefold, needs) if self._ignores_case else needs
                ):
                    gates.setdefault(text, []).append(pattern)
        for gates in self._by_opening.values():
            for text, others in self._anywhere.items():
                gates[text] = gates[text] + others if text in gates else others

    def search(self, text: str) -> bool:
        gates = self._by_opening.get(text[:1], self._anywhere)
        plain = text.casefold() if self._ignores_case else text
        for needed in gates:
            if needed in plain:
                for pattern in gates[needed]:
                    if pattern.find(text):
                        return True
        return False

    def first(self, text: str) -> int | None:
        """Where the earliest match starts."""
        gates = self._by_opening.get(text[:1], self._anywhere)
        plain = text.casefold() if self._ignores_case else text
        found = [each.find(text) for needed in gates if needed in plain for each in gates[needed]]
        return min((match.start() for match in found if match), default=None)
