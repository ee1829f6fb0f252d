"""Block Kit pieces that keep text as text, and keep within Slack's limits."""

import re
from typing import Any
from urllib.parse import quote

Block = dict[str, Any]
LONGEST_TEXT = 3000
_LONGEST_URL = 600
_LONGEST_LABEL = 200
_FENCE = "```"
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def size(text: str) -> int:
    """In UTF-16 units, the stricter way to count characters."""
    return len(text.encode("utf-16-le", "replace")) // 2


def escape(text: str, most: int | None = None) -> str:
    """Text that can mention nobody and link nowhere, cut to `most` characters once escaped."""
    text = _UNPRINTABLE.sub("", text)
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    if most is None or size(text) <= most:
        return text
    start = text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore")
    return re.sub(r"&[a-z]*\Z", "", start) + "…"


def link(label: str, url: str | None) -> str:
    """A mrkdwn link if the address is a web address, else the label alone."""
    label = escape(" ".join(label[: 5 * _LONGEST_LABEL].split()), _LONGEST_LABEL) or "link"
    if not url or not re.match(r"https?://[^/]", url, re.IGNORECASE | re.ASCII):
        return label
    target = escape(quote(url, safe=":/?#[]@!$&'()+,;=%", errors="replace"))
    return f"<{target}|{label}>" if len(target) <= _LONGEST_URL else label


def plain(text: str, most: int = LONGEST_TEXT) -> Block:
    """For other people's words: Slack formats nothing in them."""
    return {"type": "plain_text", "text": escape(text, most).strip() or "…", "emoji": False}


def markup(text: str) -> Block:
    """For our own words, with anything else in them passed through `escape` or `link`."""
    return {"type": "mrkdwn", "text": text, "verbatim": True}


def section(text: Block) -> Block:
    return {"type": "section", "text": text}


def context(*texts: Block) -> Block:
    return {"type": "context", "elements": list(texts)}


def code(text: str) -> Block | None:
    """None if it does not fit, since part of a command can do harm."""
    fenced = f"{_FENCE}\n{escape(text)}\n{_FENCE}"
    if size(fenced) > LONGEST_TEXT:
        return None
    # mrkdwn has no way to escape a fence.
    return section(plain(text) if _FENCE in escape(text) else markup(fenced))


def button(label: str, action: str, value: str) -> Block:
    return {"type": "button", "text": plain(label), "action_id": action, "value": value}
