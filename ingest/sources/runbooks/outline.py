"""A Markdown runbook's sections, and the labelled parts of each."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from ingest.sources.runbooks.table import role_of
from kb.errors import InputError

MAX_LABELS = 100
_FENCE = re.compile(r"\s*(?:[-*] |\d+[.)] )?(`{3,}|~{3,}) ?([\w+-]*)[^`]*")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.*)")
RULE = re.compile(r"[\s|:]*+-[\s|:-]*+")
_LABEL = re.compile(
    r"\s*(?:[-*>] |\d+[.)] )?"
    r"(?:[*_]{0,2}([^\W\d][\w /()]{1,40}?)[*_]{0,2} ?:[*_]{0,2}(?:\s+|$)|\*\*([^*]{1,40})\*\*\s*$)"
)
LIST_ITEM = re.compile(r"^\s*(?:[-*+]|\d+[.)]) ")
_CODE_OR_COMMENT = re.compile(
    r"(?P<code>(?P<fence>```|~~~)(?s:.*?)(?:(?P=fence)|\Z)|`[^`\n]*`)|<!--(?s:(?!<!--).)*?-->"
)
_NOT_TO_DO = re.compile(r"(?i)\b(?:not|don.?t|didn.?t|never|avoid)\b")


@dataclass
class Piece:
    line: int
    text: str
    language: str | None = None
    """Set for a code block."""
    level: int = 0
    """Set for a heading."""


@dataclass
class Section:
    line: int
    title: str
    level: int
    parts: list[tuple[str, list[Piece]]] = field(default_factory=lambda: [("", [])])

    def pieces(self, *roles: str) -> list[Piece]:
        return [piece for role, pieces in self.parts if role in roles for piece in pieces]


def _without_comments(text: str) -> str:
    """Lines keep their numbers."""
    return _CODE_OR_COMMENT.sub(lambda found: found["code"] or "\n" * found[0].count("\n"), text)


def pieces_of(text: str) -> Iterator[Piece]:
    """Code blocks, headings and single lines of anything else."""
    lines, at = _without_comments(text).split("\n"), 0
    if lines[0].strip() == "---" and "---" in lines[1:50]:
        at = lines.index("---", 1) + 1
    while at < len(lines):
        start, line = at, lines[at].rstrip()
        after_blank = at == 0 or not lines[at - 1].strip() or lines[at - 1].endswith(":")
        at += 1
        if fence := _FENCE.fullmatch(line):
            while at < len(lines) and not lines[at].strip().startswith(fence[1]):
                at += 1
            yield Piece(
                start + 1, textwrap.dedent("\n".join(lines[start + 1 : at])), fence[2].lower()
            )
            at += 1
        elif after_blank and line.startswith(("    ", "\t")) and not LIST_ITEM.match(line):
            while at < len(lines) and lines[at].startswith(("    ", "\t")):
                at += 1
            yield Piece(start + 1, textwrap.dedent("\n".join(lines[start:at])), "")
        elif heading := _HEADING.match(line):
            yield Piece(at, heading[2].rstrip("# "), level=len(heading[1]))
        elif (
            line
            and after_blank
            and at < len(lines)
            and re.fullmatch(r"={3,}|-{3,}", lines[at].strip())
        ):
            yield Piece(at, line.strip(), level=1 + lines[at].startswith("-"))
            at += 1
        else:
            yield Piece(at, line)


def plain(text: str) -> str:
    """Without the marks around a whole line or cell."""
    text = text.strip().removeprefix("> ")
    return found[2].strip() if (found := re.fullmatch(r"(`+|\*\*)([^`*]+)\1", text)) else text


def table_cells(line: str) -> list[str]:
    inner = line.strip().removeprefix("|").removesuffix("|")
    cells = re.findall(r"((?:`[^`]{0,500}`|\\.|[^|])*)(?:\||$)", inner + "|")[:-1]
    return [
        "\n".join(map(plain, re.split(r"<br ?/?>", cell.replace("\\|", "|")))) for cell in cells
    ]


def _role(label: str) -> str | None:
    return role_of(label) if len(label) < 45 and ":" not in label.rstrip(":* ") else None


def add_piece(sections: list[Section], piece: Piece) -> None:
    section = sections[-1]
    if len(section.parts) > MAX_LABELS:
        raise InputError(
            f"line {piece.line}: a section with more than the limit of {MAX_LABELS} labels"
        )
    label = None if piece.language is not None else _LABEL.match(piece.text)
    role = _role(label[1] or label[2]) if label else None
    # `ERROR: no space left` below the label `Error:` is the error itself.
    if (
        role == "error"
        and section.parts[-1][0] in ("error", "symptom")
        and not section.parts[-1][1]
    ):
        role = None
    if piece.level:
        if part := _role(piece.text):
            section.parts.append((part, []))
        elif (
            piece.level > section.level
            and section.pieces("error", "symptom")
            and not section.pieces("fix")
        ):
            section.parts.append(("other", []))
        elif (
            piece.level > section.level + 1
            and section.parts[-1][0] == "fix"
            and not _NOT_TO_DO.search(piece.text)
        ):
            section.parts[-1][1].append(Piece(piece.line, f"{piece.text}:"))
        elif label and role in ("error", "symptom", "title"):
            sections.append(Section(piece.line, plain(piece.text[label.end() :]), piece.level))
        elif label and role:
            section.parts.append((role, [Piece(piece.line, piece.text[label.end() :])]))
        else:
            sections.append(Section(piece.line, plain(piece.text), piece.level))
            return
    elif label and role:
        rest = piece.text[label.end() :]
        section.parts.append((role, [Piece(piece.line, rest)] if rest else []))
    elif piece.text.strip() and not (piece.language is None and RULE.fullmatch(piece.text)):
        section.parts[-1][1].append(piece)
    # A second error after a fix is another incident under the same heading.
    role, pieces = section.parts[-1]
    if section is sections[-1] and role in ("error", "symptom") and section.pieces("fix"):
        section.parts.pop()
        sections.append(Section(piece.line, section.title, section.level, [(role, pieces)]))
