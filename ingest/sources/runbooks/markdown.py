"""Curated incidents in Markdown: a section or a table's row for each."""

import re
from collections.abc import Iterator

from pydantic import ValidationError

from ingest.files.stream import TextFile
from ingest.items import Item, Problem
from ingest.sources.runbooks.outline import (
    LIST_ITEM,
    RULE,
    Piece,
    Section,
    add_piece,
    pieces_of,
    plain,
    table_cells,
)
from ingest.sources.runbooks.table import (
    Header,
    environment_of,
    read_rows,
    roles_of,
    status_of,
)
from kb.errors import InputError, describe_invalid
from kb.records import LOCAL_SOURCE, Entry, EntryFix, Step
from kb.text.logs import read_log

MAX_MARKDOWN_MB = 8
_SHELLS = ("", "sh", "bash", "shell", "zsh", "console", "powershell", "cmd", "bat")
_OUTPUT = ("", "text", "txt", "plain", "plaintext", "log", "output", "pytb", "console")
_FAILURE = re.compile(
    r"Error\b|Exception|ERROR|WARN"
    r"|(?i:error:|fail|fatal|denied|refused|not found|no such|out of mem)"
)
_SHELL_SYNTAX = re.compile(r"(?m)<<|^\s|^(?:if|for|while|case|#)|[|&{(]$")
NO_FIX = (
    "the runbook yields no fix: give each section an `Error:` and a `Fix:`, "
    "or use a table with those columns"
)


def _steps(pieces: list[Piece]) -> Iterator[Step]:
    prose: list[Piece] = []
    for piece in [*pieces, Piece(0, "", "")]:
        is_command = re.fullmatch(r"\s*`[^`]+`", piece.text) is not None
        goes_on = prose and piece.line == prose[-1].line + 1 and not LIST_ITEM.match(piece.text)
        if prose and (piece.language is not None or is_command or not goes_on):
            text = " ".join(each.text.strip() for each in prose)
            yield Step(
                kind="text", text=text[found.end() :] if (found := LIST_ITEM.match(text)) else text
            )
            prose = []
        if is_command and piece.language is None:
            yield Step(kind="command", text=plain(piece.text))
        elif piece.language is None:
            prose.append(piece)
        elif piece.language not in _SHELLS:
            yield from [Step(kind="code", text=piece.text)] if piece.text.strip() else []
        else:
            yield from _commands(piece.text.strip())


def _commands(block: str) -> Iterator[Step]:
    """After a `$` prompt, the other lines are output. A script stays whole."""
    lines = [line for line in re.split(r"(?<!\\)\n", block) if line.strip()]
    if block.startswith("$ "):
        lines = [line[2:] for line in lines if line.startswith("$ ")]
    elif any(_SHELL_SYNTAX.search(line.partition("\\\n")[0]) for line in lines):
        lines = [block]
    return (Step(kind="command", text=line) for line in lines)


def _is_an_error(text: str) -> bool:
    return any(_FAILURE.search(line.text) for line in read_log(text).errors)


def _unlabelled(section: Section) -> None:
    """The error is the first code block, or else the heading, and what follows it is the fix."""
    pieces = section.pieces("")
    code = next((piece for piece in pieces if piece.language is not None), None)
    has_fix = bool(section.pieces("fix"))
    after = "summary" if has_fix else "fix"
    if code and (has_fix or code.language in _OUTPUT) and _is_an_error(code.text):
        at = pieces.index(code)
        section.parts[:1] = [("summary", pieces[:at]), ("error", [code]), (after, pieces[at + 1 :])]
    elif ": " in section.title and _is_an_error(section.title):
        section.parts[:1] = [("error", [Piece(section.line, section.title, "")]), (after, pieces)]


def _entry(section: Section, source: str | None) -> Entry | None:
    if not section.pieces("error", "symptom"):
        _unlabelled(section)

    def words(*roles: str) -> str:
        return " ".join(
            piece.text.strip() for piece in section.pieces(*roles) if piece.language is None
        )

    told = section.pieces("error", "symptom")
    blocks = [piece.text for piece in told if piece.language is not None]
    said = [plain(LIST_ITEM.sub("", piece.text)) for piece in told if piece.language is None]
    quoted = [
        text
        for line in said
        for text in re.findall(r"`([^`]{10,})`", line)
        if read_log(text).errors
    ]
    printed = [line for text in blocks for line in _error_lines(text)]
    loose = said if section.pieces("error") else [line for line in said if read_log(line).roots]
    errors = printed or quoted or _error_lines("\n".join(loose))
    other = set(said) - set(errors)
    link = re.search(r"https?://[^\s<>)]+", words("url"))
    fixes: list[list[Piece]] = []
    for role, pieces in section.parts:
        if role == "fix" or (role == "commands" and not fixes):
            fixes.append(list(pieces))
        elif role == "commands":
            fixes[-1] += pieces
    if not any(fixes):
        if told:
            raise InputError("the section has no fix")
        return None
    status = status_of(words("status"))
    return Entry(
        id=plain(words("id")) or None,
        source=source or LOCAL_SOURCE,
        title=words("title") or section.title,
        summary=" ".join(filter(None, [words("", "summary"), *(s for s in said if s in other)])),
        errors=errors,
        log="\n".join(
            text for text in blocks if len(_error_lines(text)) < len(text.strip().split("\n"))
        ),
        environment=environment_of(words("environment")),
        url=link[0] if link else None,
        fixes=[
            EntryFix(steps=steps, status=status) for fix in fixes if (steps := list(_steps(fix)))
        ],
    )


def _error_lines(block: str) -> list[str]:
    lines = [line.strip() for line in block.split("\n") if line.strip()]
    return lines if len(lines) < 3 else [line.text for line in read_log(block).errors[:3]] or lines


def read_markdown(file: TextFile, source: str | None) -> Iterator[Item]:
    pieces = list(pieces_of(file.read_typed(MAX_MARKDOWN_MB)))
    sections = [Section(1, file.stem, 0)]
    items: list[Item] = []
    at = 0
    while at < len(pieces):
        piece, at = pieces[at], at + 1
        is_table = (
            piece.language is None
            and "|" in piece.text
            and at < len(pieces)
            and RULE.fullmatch(pieces[at].text)
        )
        if is_table and (roles := roles_of(cells := table_cells(piece.text))):
            rows: list[tuple[int, list[str] | InputError]] = []
            while (
                (at := at + 1) < len(pieces)
                and "|" in pieces[at].text
                and pieces[at].language is None
            ):
                rows.append((pieces[at].line, table_cells(pieces[at].text)))
            items += read_rows(rows, Header(piece.line, "|", cells, roles), file.name, source)
        else:
            add_piece(sections, piece)
    guessed: list[int] = []
    for section in sections:
        where = f"{file.name}:{section.line}"
        try:
            is_labelled = bool(section.pieces("fix", "commands"))
            if entry := _entry(section, source):
                items.append(entry)
                guessed += [] if is_labelled else [section.line]
        except ValidationError as error:
            items.append(Problem(where, describe_invalid(error)))
        except InputError as error:
            items.append(
                Problem(where, str(error), "error" if section.pieces("fix") else "skipped")
            )
    if guessed:
        reason = (
            f"no `Fix:` in {len(guessed)} section(s), so all after the error is read as the fix"
        )
        items.append(Problem(f"{file.name}:{guessed[0]}", reason, "warning"))
    entries: dict[str, Entry] = {}
    for item in items:
        if not isinstance(item, Entry):
            yield item
        elif (first := entries.setdefault(item.thread_id, item)) is not item:
            if first.errors == item.errors:
                first.fixes += item.fixes
            else:
                yield Problem(file.name, f"two incidents have the id {item.id}")
    yield from entries.values()
    if not entries:
        is_contents = file.stem.lower() in ("readme", "index", "summary")
        yield Problem(file.name, NO_FIX, "skipped" if is_contents else "error")
