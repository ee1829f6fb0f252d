"""Readers, extraction and sync. The names in `__all__` are the public library."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ingest.pipeline import Pipeline

__all__ = ["Pipeline"]


def __getattr__(name: str) -> Any:
    # On demand, so that an extraction worker does not load the store and the indexes.
    if name != "Pipeline":
        raise AttributeError(f"module 'ingest' has no attribute {name!r}")
    from ingest.pipeline import Pipeline

    return Pipeline
