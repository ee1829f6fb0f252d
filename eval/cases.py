"""Real reports, each with the fixes that the rest of its forum holds for it."""

import html
import re
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from eval.keys import holds
from eval.sets import LABELS, read_rows
from kb import Fix, Post, Thread

_KEPT_APART = 3
_QUOTE = re.compile(r'<aside class="quote.*?</aside>|<blockquote>.*?</blockquote>', re.DOTALL)
_FENCE, _BREAK, _TAG = map(re.compile, (r"</?pre[^>]*>", r"<br ?/?>|</p>|</li>", r"<[^>]+>"))


class FixKey(BaseModel):
    posts: list[str] = []
    """As `thread#post`, or a curated entry's thread id."""
    any: list[str]
    anywhere: bool = False

    def is_given_by(self, fix: Fix) -> bool:
        place = fix.thread_id if fix.post is None else f"{fix.thread_id}#{fix.post}"
        return (self.anywhere or place in self.posts) and holds(fix, self.any)


class Case(BaseModel):
    """Up to three queries with one key. With no `fixes`, nothing should be offered."""

    id: str
    log: str = ""
    line: str = ""
    question: str = ""
    fixes: list[FixKey]
    kept_apart: bool = True
    """Nothing is fitted or tuned on it."""

    def queries(self) -> Iterator[tuple[str, str]]:
        kinds = {"log": self.log, "line": self.line, "question": self.question}
        return ((kind, text) for kind, text in kinds.items() if text.strip())

    def is_helped_by(self, fix: Fix) -> bool:
        return any(key.is_given_by(fix) for key in self.fixes)

    @property
    def threads(self) -> set[str]:
        return {post.partition("#")[0] for key in self.fixes for post in key.posts}


def is_kept_apart(id: str) -> bool:
    return zlib.crc32(id.encode()) % _KEPT_APART == 0


def without_tags(markup: str, gap: str = "") -> str:
    return html.unescape(_TAG.sub(gap, markup))


def plain_body(thread: Thread, post: Post) -> str:
    """As the labels count its lines."""
    body = post.body
    if thread.markup == "html":
        body = _BREAK.sub("\n", _FENCE.sub("\n```\n", _QUOTE.sub("[quote]", body)))
        body = without_tags(body)
    return body.replace("\r\n", "\n")


class CaseLabel(BaseModel):
    """The project's own labels hold no forum's text, but line numbers in the opening post."""

    id: str
    log: tuple[int, int]
    line: int
    question: str
    fixes: list[FixKey]

    def case_in(self, thread: Thread) -> Case:
        lines = plain_body(thread, thread.posts[0]).split("\n")
        log = [line for line in lines[self.log[0] - 1 : self.log[1]] if line.strip("` ")]
        return Case(
            id=self.id,
            log="\n".join(log),
            line=lines[self.line - 1].strip("`> \t"),
            question=self.question,
            fixes=self.fixes,
            kept_apart=is_kept_apart(self.id),
        )


@cache
def case_labels(folder: Path = LABELS / "cases") -> dict[str, CaseLabel]:
    files = sorted(folder.glob("*.jsonl"))
    return {label.id: label for file in files for label in read_rows(file, CaseLabel)}
