"""Stable ids. Votes, corrections and links hang on them, so these rules never change."""

import hashlib
import re
from functools import lru_cache
from urllib.parse import urlsplit

# 60 bits, so that an incident's id is also a FAISS label.
_ID_DIGITS = 15
_THREAD_PATHS = (
    re.compile(r"(?P<base>/[^/]+/[^/]+)/(?:issues|pull|discussions)/(?P<id>\d+)(?:/|$)"),
    re.compile(r"(?P<base>.*?)/t/(?:(?!\d+(?:/|\.json|$))[^/]+/)?(?P<id>\d+)(?:/|\.json|$)"),
    re.compile(r"(?P<base>)/(?:questions|q)/(?P<id>\d+)(?:/|$)"),
)


def _short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_ID_DIGITS]


def source_name(address: str) -> str:
    """`https://Forum.example/base/` gives `forum.example/base`; a plain name stays as it is."""
    address = address.strip()
    try:
        parts = urlsplit(address)
    except ValueError:
        return address
    if parts.scheme not in ("http", "https"):
        return address.rstrip("/")
    host = parts.netloc.rpartition("@")[2].removeprefix("www.")
    return (host + parts.path).rstrip("/").lower()


def thread_id(source: str, native_id: str | int) -> str:
    return f"{source_name(source)}/{native_id}"


@lru_cache(maxsize=256)
def split_thread_url(url: str) -> tuple[str, str] | None:
    """The source and native id in a Discourse, GitHub or Stack Exchange thread's address."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    if parts.scheme in ("http", "https"):
        for pattern in _THREAD_PATHS:
            if found := pattern.match(parts.path):
                return source_name(f"https://{parts.netloc}{found['base']}"), found["id"]
    return None


def incident_id(thread: str, opening_post: int) -> str:
    return _short_hash(f"{thread}#{opening_post}")


def fix_id(incident: str, post_or_name: int | str) -> str:
    return f"{incident}-{post_or_name}"


def curated_fix_id(incident: str, text: str) -> str:
    """By text, not by position, so that reordering a runbook cannot move votes to another fix."""
    return f"{incident}-c{_short_hash(text)[:8]}"


def curated_id(source: str, key: str) -> str:
    """The thread id of an entry that was given no id."""
    return thread_id(source, _short_hash(key))


def incident_of(record_id: str) -> str:
    """The incident that a fix's id (or an incident's own) belongs to."""
    return record_id.partition("-")[0]
