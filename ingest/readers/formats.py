"""Tells a file's format from how it starts."""

import re
from typing import Literal

from ingest.readers.stream import TextFile

Format = Literal["json", "page", "xml", "raw", "runbook", "spreadsheet", "browser"]

RAW_HEADER = re.compile(
    r"(?P<author>[^|\n]{0,100})\|(?P<date>[^|\n]{0,20}\d{4}[^|\n]{0,40})\| *#(?P<number>\d{1,9})"
)
_JSON = re.compile(r'(?:\[\s*)?\{\s*(?:["}]|$)|\[\s*\]\s*$|\[\s*\[\s*[\[{]')
_THREAD_LINE = re.compile(r'^\{ ?"(?=.*"posts" ?:)', re.MULTILINE)
_RUNBOOK = re.compile(r"^incidents:[ \t]*(?:$|#|\[)", re.MULTILINE | re.IGNORECASE)
_PROLOGUE = re.compile(r"(?:\s|<\?[^>]*>|<!--.*?-->)*+", re.DOTALL)
_ROOT = re.compile(r"<(?:!doctype\s+)?([\w-]+)", re.IGNORECASE)
# What does not parse is still reported as the format that its name promises.
_BY_SUFFIX: dict[str, Format] = {
    ".json": "json",
    ".jsonl": "json",
    ".ndjson": "json",
    ".html": "page",
    ".htm": "page",
    ".xml": "xml",
    ".yaml": "runbook",
    ".yml": "runbook",
    ".csv": "spreadsheet",
    ".tsv": "spreadsheet",
}


def xml_root(head: str) -> str:
    prologue = _PROLOGUE.match(head)
    found = _ROOT.match(head, prologue.end() if prologue else 0)
    return found[1].lower() if found else ""


def format_of(file: TextFile) -> Format:
    head = file.head.lstrip()
    if _JSON.match(head):
        return "json"
    root = xml_root(head)
    if root in ("html", "head", "body"):
        return "page"
    if head.startswith("<?xml") or (root and re.search(r"(?i)<row\s|<!entity", head)):
        return "xml"
    if RAW_HEADER.fullmatch(head.partition("\n")[0].strip()):
        return "raw"
    if _RUNBOOK.search(head):
        return "runbook"
    if file.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[file.suffix]
    if _THREAD_LINE.search(head):
        return "json"
    from ingest.readers.spreadsheet import find_header

    # Further down, and with tabs or bars, it is more likely a table in a post.
    header = find_header(head)
    is_sheet = header and header.line <= (5 if header.delimiter in ",;" else 1)
    return "spreadsheet" if is_sheet else "browser"
