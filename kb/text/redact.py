"""Take tokens, keys and passwords out of text. The patterns are in `secrets.toml`."""

import re
from functools import cache

from kb.errors import InputError
from kb.text.tables import compile_any, load_table

REDACTED = "[REDACTED]"
_QUOTE = r"""(?:\\?["'“”‘’]|&quot;|&\#39;)"""
_ASSIGNED = re.compile(
    rf"""(?:{_QUOTE}?[ \t]{{0,3}}(?P<sign>=>|[:=])[ \t]{{0,3}}|(?P<space>[ ]))(?P<quote>{_QUOTE})?
    (?P<value>(?:[^\s"'“”‘’`<>&,;\\]|&(?!\w{{1,30}}[=;]|\#)){{3,2000}}+)""",
    re.VERBOSE,
)
_PLACEHOLDER = re.compile(
    r"[$%{<\[(=:/~]|[*x.…_-]+$|(?:your|my)[_-]?(?:pass|token|key|secret|api)|redacted"
    r"|(?:password|pass|token|secret|none|null|true|false)\W?$",
    re.IGNORECASE,
)
_CODE = re.compile(r"[A-Za-z_][\w.:]{0,200}[(\[]|[A-Za-z_]+(?:(?:\.|::)[A-Za-z_]+)+\W?$")
_SHORTEST_KEY = 16
_MOST_PASSES = 4


@cache
def _rules() -> list[tuple[list[str], re.Pattern[str]]]:
    try:
        return [
            (rule["cues"], compile_any([rule["pattern"]], "secrets"))
            for rule in load_table("secrets")["secrets"]
        ]
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError("secrets.toml: each rule needs `cues` and a `pattern`") from error


def _is_secret(found: re.Match[str], is_password: bool, is_flag: bool) -> bool:
    value = found["value"]
    if (found["space"] and not is_flag) or _PLACEHOLDER.match(value) or _CODE.match(value):
        return False
    has_digit = any(map(str.isdigit, value))
    if not is_password:
        return len(value) >= _SHORTEST_KEY and has_digit and "://" not in value
    # "password: incorrect" is a message, and "--password option" a sentence.
    return bool(found["quote"]) or found[0] == f"={value}" or not value.rstrip(".:)?!").isalpha()


def _secret_spans(text: str) -> list[tuple[int, int]]:
    lower = text.encode("ascii", "replace").decode().lower()
    spans = [
        found.span(found.lastindex or 0)
        for cues, pattern in _rules()
        if any(map(lower.__contains__, cues))
        for found in pattern.finditer(text)
        if not _PLACEHOLDER.match(found[found.lastindex or 0].lstrip("/"))
    ]
    names = load_table("secrets")["names"]
    for name in filter(lower.__contains__, names["passwords"] + names["keys"]):
        position = 0
        while name and (start := lower.find(name, position)) >= 0:
            position = start + len(name)
            if found := _ASSIGNED.match(text, position):
                word = lower[max(0, start - 30) : start].rpartition(" ")[2]
                if _is_secret(found, name in names["passwords"], word.startswith("--")):
                    spans.append(found.span("value"))
                    position = found.end()
    return spans


def redact(text: str) -> str:
    """The text with each secret replaced by `[REDACTED]`. Doing it again changes nothing."""
    # Taking one secret out can lay bare another that was glued to it.
    for _ in range(_MOST_PASSES):
        spans = _secret_spans(text)
        if not spans:
            break
        pieces, position = [], 0
        for start, end in sorted(spans):
            if start >= position:
                pieces += [text[position:start], REDACTED]
            position = max(position, start + len(text[start:end].rstrip()))
        text = "".join(pieces) + text[position:]
    return text
