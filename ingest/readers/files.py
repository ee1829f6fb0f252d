"""Walks files and folders, and hands each file to the reader that its content calls for."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from pydantic import ValidationError

from ingest.readers.base import Item, Problem
from ingest.readers.json_values import json_values
from ingest.readers.native import clean_dates, read_thread
from ingest.readers.stream import TextFile, open_text
from kb.errors import InputError, describe_invalid


def _read_file(file: TextFile, source: str | None) -> Iterator[Item]:
    if not file.head.strip():
        raise InputError("the file is empty")
    if re.match(r"\s*(\[\s*)?\{", file.head) or file.suffix in (".json", ".jsonl"):
        for line, value in json_values(file):
            try:
                if isinstance(value, InputError):
                    raise value
                if not isinstance(value, dict):
                    raise InputError("expected a JSON object")
                yield read_thread(value, source)
            except ValidationError as error:
                yield Problem(f"{file.path}:{line}", describe_invalid(error))
            except InputError as error:
                yield Problem(f"{file.path}:{line}", str(error))
    elif re.search(r"(?im)^incidents:", file.head) or file.suffix in (".yaml", ".yml"):
        from ingest.readers.runbook import read_runbook

        yield from read_runbook(file, source)
    else:
        from ingest.readers.browser import read_browser_copy

        yield clean_dates(read_browser_copy(file.read(), name=file.stem, source=source))


def read_paths(
    paths: Sequence[Path],
    *,
    source: str | None = None,
    on_bytes: Callable[[int], None] | None = None,
) -> Iterator[Item]:
    for given in paths:
        found = sorted(p for p in given.rglob("*") if p.is_file()) if given.is_dir() else [given]
        for path in found:
            try:
                with open_text(path, on_bytes) as file:
                    yield from _read_file(file, source)
            except InputError as error:
                yield Problem(str(path), str(error).removeprefix(f"{path}: "))
