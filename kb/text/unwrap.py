"""Undo what terminals, launchers, log shippers and forums wrap around a program's output."""

import json
import re
from collections.abc import Iterator
from functools import cache

from kb.text.tables import compile_any, load_table

# A copy often loses the escape byte, or spells it out.
_WRITTEN_ESCAPES = (r"\^\[", r"\\x1b", r"\\u001b", r"\\033", "\ufffd", "␛")
# Each alternative opens with one plain character, so `re` skips ahead to those.
COLOUR = re.compile(
    r"\x1b(?:\[[0-9;?]{0,40}[A-Za-z]|\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)|\(B)|"
    + "".join(rf"{escape}\[[0-9;]{{0,20}}[mK]|" for escape in _WRITTEN_ESCAPES)
    + r"\[\d{1,2}(?:;\d{1,3}){0,5}m(?![\]s])"
)
_COLOUR_END = re.compile(r"\[[0-9;]{0,22}[mK]")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\u200b\ufeff\u202a-\u202e]")
_TYPOGRAPHY = {
    "“": '"', "”": '"', "‘": "'", "’": "'", "…": "...", "→": "->", "←": "<-", "–": "--", "—": "---",
    "\xa0": " ",
}  # fmt: skip
_MARKDOWN_LINK = re.compile(r"\[([^\[\]\s]{1,300})\]\([^()\s]{0,400}/[^()\s]{0,400}\)")
_RAY_REPEATS = re.compile(r" ?\[repeated \d{1,9}x across cluster\].*")
_MESSAGE_KEYS = ("log", "message", "msg", "MESSAGE", "textPayload", "event", "text", "line")
_DETAIL_KEYS = ("error", "err", "exception", "exc_info", "stack", "stacktrace", "stack_trace")


@cache
def _prefix() -> re.Pattern[str]:
    one = compile_any(load_table("logs")["prefixes"], "logs").pattern
    return re.compile(rf"(?:(?:{one})[ \t]*+){{1,8}}")


def has_prefix(line: str) -> bool:
    """Whether the line starts with a timestamp, a rank or the like."""
    return _prefix().match(line) is not None


def strip_prefix(line: str) -> str:
    line = line.strip()
    found = _prefix().match(line)
    return line[found.end() :] if found else line


def plain_text(text: str) -> str:
    """Without colours, control characters and curly typography. Lines keep their numbers."""
    if "\x1b" in text or _COLOUR_END.search(text):
        text = COLOUR.sub("", text)
    if not text.isascii():
        for typeset, typed in _TYPOGRAPHY.items():
            text = text.replace(typeset, typed)
    return _CONTROL.sub("", text.replace("\r\n", "\n"))


def _json_message(line: str) -> str | None:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    message = next((record[key] for key in _MESSAGE_KEYS if isinstance(record.get(key), str)), "")
    details = [record[key] for key in _DETAIL_KEYS if isinstance(record.get(key), str)]
    return plain_text("\n".join(filter(None, [message, *details]))) if message or details else None


def messages(line: str) -> Iterator[str]:
    """What the program itself printed on this line: usually one message, at times several."""
    for piece in dict.fromkeys(line.split("\r")) if "\r" in line else (line,):
        piece = strip_prefix(piece)
        if "x across cluster]" in piece:
            piece = _RAY_REPEATS.sub("", piece)
        if piece.startswith('{"') and (message := _json_message(piece)) is not None:
            yield from filter(None, map(strip_prefix, message.splitlines()))
        elif piece:
            yield _MARKDOWN_LINK.sub(r"\1", piece) if "](" in piece else piece
