"""Fit and score the choice of a log's causing line: `python -m eval.causes FOLDER...`."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer
from pydantic import BaseModel

from eval.cases import case_labels, is_kept_apart, plain_body
from eval.sets import LABELS, folders_in, read_rows, thread_files
from eval.trainer import fit, stacked
from kb import Thread
from kb.models import Model, Scorer
from kb.text import causes
from kb.text.logs import Line, Log, read_log
from kb.text.masks import mask
from kb.text.unwrap import messages, plain_text

_SIGNS = dict.fromkeys(["raised", "exception", "level", "fatal", "reason"], 1)
_SIGNS |= dict.fromkeys(["symptom", "heading", "routine", "summary", "aside", "like_earlier"], -1)
_SIGNS |= dict.fromkeys(["first_diagnostic", "first_raised", "internal"], 1)
_SIGNS |= dict.fromkeys(["absent_value", "quotes_earlier", "mid_sentence"], -1)
_SIGNS |= dict.fromkeys(["after_diagnostic", "long_before_raised"], -1)
_PENALTY, _WORD_PENALTY = 6, 12
_FITTED = ("cases", "whole logs")


class _WholeLog(BaseModel):
    """Line numbers in a thread's opening post. Each of `lines` states the one cause."""

    id: str
    log: tuple[int, int]
    lines: list[int]


class _Pasted(BaseModel):
    id: str
    log: str = ""
    line: str = ""
    root_error: str = ""


@dataclass
class Example:
    group: str
    forum: str
    log: Log
    keys: list[str]

    @classmethod
    def of(cls, group: str, id: str, log: str, keys: list[str]) -> "Example":
        masked = [mask(" ".join(messages(plain_text(key)))) for key in keys]
        return cls(group, id.partition("/")[0], read_log(log), list(filter(None, masked)))

    def is_cause(self, line: Line) -> bool:
        """The line holds a key, or is most of one: a key may have a prefix that the reader cuts."""
        own = line.masked
        return any(key in own or (own in key and 2 * len(own) >= len(key)) for key in self.keys)

    def is_found_by(self, scorer: Scorer) -> bool:
        errors = causes.ranked(self.log.lines, scorer) or self.log.errors
        return any(map(self.is_cause, errors[:1]))


def examples_in(folders: list[Path]) -> Iterator[Example]:
    whole = {label.id: label for label in read_rows(LABELS / "causes.jsonl", _WholeLog)}
    apart = set(whole)
    whole |= {label.id: label for label in read_rows(LABELS / "causes-fitted.jsonl", _WholeLog)}
    cases: dict[str, _Pasted] = {}
    threads: dict[str, Thread] = {}
    for folder in folders:
        for file in filter(Path.is_file, thread_files(folder) or sorted(folder.glob("*.jsonl.gz"))):
            wanted = (t for t in read_rows(file, Thread) if t.id in whole or t.id in case_labels())
            threads |= {thread.id: thread for thread in wanted}
        for file in folder.glob("cases.jsonl"):
            cases |= {case.id: case for case in read_rows(file, _Pasted)}
    for id, thread in threads.items():
        if label := whole.get(id):
            lines = ["", *plain_body(thread, thread.posts[0]).split("\n")]
            log = "\n".join(lines[label.log[0] : label.log[1] + 1])
            group = "whole logs, kept apart" if id in apart else "whole logs"
            yield Example.of(group, id, log, [lines[n] for n in label.lines])
        else:
            made = case_labels()[id].case_in(thread)
            cases[id] = _Pasted(id=id, log=made.log, line=made.line)
    for id, case in sorted(cases.items()):
        if case.root_error:
            yield Example.of("pastes with a root_error", id, case.log, [case.root_error])
        elif case.log and case.line and id not in whole:
            group = "cases, kept apart" if is_kept_apart(id) else "cases"
            yield Example.of(group, id, case.log, [case.line])


def fitted(examples: list[Example]) -> Scorer:
    tables, sizes, right, words = [], [], [], []
    forums_of: dict[str, set[str]] = defaultdict(set)
    for example in examples:
        roots, features, held = causes.described(example.log.lines)
        marks = list(map(example.is_cause, roots))
        if any(marks) and not all(marks):
            tables.append(features)
            sizes.append(len(roots))
            right += marks
            words += held
            for word in set().union(*held):
                forums_of[word].add(example.forum)
    # A word that only one forum uses teaches nothing about the next.
    shared = [{word for word in row if len(forums_of[word]) > 1} for row in words]
    return fit(
        stacked(tables),
        right,
        lists=sizes,
        words=shared,
        penalty=_PENALTY,
        word_penalty=_WORD_PENALTY,
        signs=_SIGNS,
    )


def main(
    folders: Annotated[list[Path], typer.Argument(help="Folders with threads or cases.jsonl.")],
    write: Annotated[bool, typer.Option(help="Save the weights in the package.")] = False,
    kept_apart: Annotated[bool, typer.Option(help="Also score the labels kept apart.")] = False,
) -> None:
    """Print how often the causing line comes first, with each log's forum left out of the fit."""
    examples = list(examples_in(folders_in(folders)))
    training = [example for example in examples if example.group in _FITTED]
    forums = {example.forum for example in training}
    if len(forums) < 2:
        raise typer.BadParameter("The folders must hold labelled cases of two forums or more.")
    overall = fitted(training)
    without = {forum: fitted([e for e in training if e.forum != forum]) for forum in forums}
    scored = [e for e in examples if kept_apart or not e.group.endswith("kept apart")]
    found = Counter(e.group for e in scored if e.is_found_by(without.get(e.forum, overall)))
    for group, total in sorted(Counter(example.group for example in scored).items()):
        typer.echo(f"{group}: {found[group] / total:.2f} ({found[group]} of {total})")
    if write:
        Model({"cause": overall}).save(causes.MODEL)


if __name__ == "__main__":
    typer.run(main)
