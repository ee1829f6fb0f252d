"""Streams the records of a JSON file: one a line, the items of arrays, or whole documents."""

import io
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, TextIO

import ijson
from pydantic_core import from_json

from ingest.files.stream import MAX_RECORD_MB, MB, TextFile
from kb.errors import InputError

MAX_DEPTH = 200
_MAX_RECORD = MAX_RECORD_MB * MB
_TOO_DEEP = f"JSON nested deeper than the limit of {MAX_DEPTH} levels"
_TOO_LARGE = f"a JSON record larger than the limit of {MAX_RECORD_MB} MB"
_OPENING = re.compile(r"^[ \t]*[\[{]", re.MULTILINE)
# The parser refuses half a surrogate pair. An escaped backslash and a whole pair are passed over.
_HALF_A_PAIR = re.compile(r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.IGNORECASE)

# The line on which a record starts, and the record or why it cannot be read.
Located = tuple[int, Any]


def _events(stream: TextIO, line: int) -> Iterator[tuple[int, str, Any]]:
    """The parser is fed a line at a time, since it does not say where it is."""
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True)
    while True:
        text = stream.readline(MB)
        try:
            # A raw tab in a string is not valid, but is no reason to lose a thread.
            spaced = text.replace("\ufeff", " ").replace("\t", " ")
            data = _HALF_A_PAIR.sub(lambda found: found[1] or "?", spaced).encode()
            parser.send(data) if text else parser.close()
        except (ijson.JSONError, ValueError, ArithmeticError) as error:
            cause = str(error).partition("\n")[0].rpartition("error: ")[2].partition("\\n")[0]
            events.append(("error", f"not valid JSON: {cause.rstrip('.')}"))
        yield from ((line, event, value) for event, value in events)
        if not text:
            return
        yield line, "read", len(text)
        events.clear()
        line += text.endswith("\n")


def _documents(stream: TextIO, first_line: int = 1) -> Iterator[Located]:
    """Values and arrays, one after another as `gh api --paginate` and `jq` write them."""
    record, depth, arrays, size, start = ijson.ObjectBuilder(), 0, 0, 0, first_line
    for line, event, value in _events(stream, first_line):
        if event == "read":
            size += value
        elif not depth and event.endswith("_array"):
            arrays += 1 if event == "start_array" else -1
        elif event != "error":
            start = start if depth else line
            record.event(event, float(value) if isinstance(value, Decimal) else value)
            depth += event.startswith("start_") - event.startswith("end_")
            if not depth:
                yield start, record.value
                record, size = ijson.ObjectBuilder(), 0
        if event == "error" or size > _MAX_RECORD or depth + arrays > MAX_DEPTH:
            limit = _TOO_LARGE if size > _MAX_RECORD else _TOO_DEEP
            yield line, InputError(value if event == "error" else limit)
            return


def _skip_line(stream: TextIO) -> None:
    while (rest := stream.readline(MB)) and not rest.endswith("\n"):
        pass


def _lines(stream: TextIO) -> Iterator[Located]:
    number = 0
    while line := stream.readline(_MAX_RECORD + 1):
        number += 1
        if len(line) > _MAX_RECORD:
            yield number, InputError(_TOO_LARGE)
            if not line.endswith("\n"):
                _skip_line(stream)
        elif not line.isspace():
            try:
                value = from_json(line)
            except ValueError:
                value = None
            if isinstance(value, dict):
                yield number, value
                continue
            for located in _documents(io.StringIO(line.rstrip().rstrip(",")), number):
                yield located
                if not isinstance(located[1], dict):
                    break


def _is_a_document(head: str) -> bool:
    opening = _OPENING.search(head)
    first, _, rest = head[opening.start() if opening else 0 :].partition("\n")
    first, second = first.strip(), rest.lstrip().partition("\n")[0].strip()
    if first.startswith("["):
        return first == "[" or first.endswith(",") or not second.startswith('{"')
    return first.startswith("{") and (second == "{" or second.startswith(('"', "}")))


def json_values(file: TextFile) -> Iterator[Located]:
    """In JSON Lines a bad line costs only itself; in a document, the rest of the file."""
    return _documents(file.stream) if _is_a_document(file.head) else _lines(file.stream)


def lower_keys(record: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in record.items()}
