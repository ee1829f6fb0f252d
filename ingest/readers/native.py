"""knownfix's own Thread format, which `export --threads` writes."""

from typing import Any

from pydantic import ValidationError

from ingest.readers.dates import clean_date
from kb import ids
from kb.records import Thread


def lower_keys(record: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in record.items()}


def _in_lower_case(record: dict[str, Any]) -> dict[str, Any]:
    record = lower_keys(record)
    if isinstance(record.get("markup"), str):
        record["markup"] = record["markup"].strip().lower() or None
    if isinstance(posts := record.get("posts"), list):
        record["posts"] = [lower_keys(post) if isinstance(post, dict) else post for post in posts]
    return record


def clean_dates(thread: Thread) -> Thread:
    for post in thread.posts:
        if (date := clean_date(post.created_at)) != post.created_at:
            post.created_at = date
    return thread


def read_thread(record: dict[str, Any], source: str | None) -> Thread:
    try:
        thread = Thread.model_validate(record)
    except ValidationError:
        thread = Thread.model_validate(_in_lower_case(record))
    if source and not thread.source and not ids.split_thread_url(thread.url or ""):
        thread.source = ids.source_name(source)
    return clean_dates(thread)
