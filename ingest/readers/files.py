"""Walks files and folders, and turns every failure to read one into a Problem."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from pydantic import ValidationError

from ingest.readers.base import Item, Problem
from ingest.readers.reading import Reading
from ingest.readers.stream import open_text, shown
from kb.errors import InputError, StoreError, describe_invalid

MOST_ERRORS_LISTED = 100
MOST_ERRORS = 10_000
_AN_ADDRESS = "an address, not a file; `knownfix sync URL` fetches a forum or a repository"
_CLUTTER = ("__macosx", "thumbs.db", "desktop.ini")


def _is_clutter(name: str, siblings: set[str]) -> bool:
    """Hidden files, and the folder of images that a browser saves beside a page."""
    of_a_page = name.endswith("_files") and f"{name.removesuffix('_files')}.html" in siblings
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER or of_a_page


def _walk(folder: Path) -> Iterator[Path | Problem]:
    unreadable: list[OSError] = []
    found = False
    for parent, folders, files in os.walk(folder, onerror=unreadable.append):
        siblings = set(files)
        folders[:] = sorted(name for name in folders if not _is_clutter(name, siblings))
        for path in (Path(parent, name) for name in folders):
            if path.is_symlink():
                yield Problem(shown(path), "a link to a folder; name it to read it", "skipped")
        for path in (Path(parent, n) for n in sorted(files) if not _is_clutter(n, siblings)):
            found = True
            regular = os.path.isfile(path)  # noqa: PTH113 (Path.is_file can raise)
            yield path if regular else Problem(shown(path), "not a regular file", "skipped")
    for error in unreadable:
        yield Problem(shown(Path(error.filename)), str(error.strerror).lower())
    if not (found or unreadable):
        yield Problem(shown(folder), "the folder holds no files")


def _read_file(
    path: Path, reading: Reading, on_bytes: Callable[[int], None] | None
) -> Iterator[Item]:
    name, errors, records = shown(path), 0, 0
    try:
        with open_text(path, on_bytes) as file:
            for item in reading.read(file):
                if not isinstance(item, Problem):
                    records += 1
                elif item.level == "error":
                    errors += 1
                    if errors > MOST_ERRORS + records:
                        raise InputError(f"given up at the limit of {MOST_ERRORS} bad records")
                    if errors > MOST_ERRORS_LISTED:
                        continue
                yield item
    except InputError as error:
        yield Problem(name, str(error).removeprefix(f"{name}: "))
    except ValidationError as error:
        yield Problem(name, describe_invalid(error))
    if errors > MOST_ERRORS_LISTED:
        yield Problem(name, f"{errors - MOST_ERRORS_LISTED} more bad records are not listed")


def read_paths(
    paths: Sequence[Path],
    *,
    source: str | None = None,
    on_bytes: Callable[[int], None] | None = None,
) -> Iterator[Item]:
    """Stream the threads and entries of files and folders. Bad input is yielded, not raised.

    `source` stands in where a file names none. `on_bytes` gets the size of each read from disk.
    """
    try:
        with Reading(source) as reading:
            for given in paths:
                for path in _walk(given) if os.path.isdir(given) else [given]:  # noqa: PTH112
                    if isinstance(path, Problem):
                        yield path
                    elif path.parts[:1] in (("http:",), ("https:",)):
                        yield Problem(shown(path).replace(":/", "://", 1), _AN_ADDRESS)
                    else:
                        yield from _read_file(path, reading, on_bytes)
            yield from reading.finish()
    except sqlite3.OperationalError as error:
        raise StoreError(
            f"Temporary space failed ({error}); set TMPDIR to a larger disk."
        ) from None
