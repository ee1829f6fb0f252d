"""Why a write failed. SQLite and tantivy often say no more than that it did."""

import shutil
from pathlib import Path

_NEARLY_FULL = 50_000_000


def space_advice(folder: Path) -> str:
    """A sentence to end an error with, or nothing if the disk has room."""
    try:
        free = shutil.disk_usage(folder).free
    except OSError:
        return ""
    if free >= _NEARLY_FULL:
        return ""
    return f" The disk has {free / 1e6:.1f} MB free. Make room, then try again."
