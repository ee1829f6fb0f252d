"""The benchmark's input, written once in the forms that both sides read."""

import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import fmean
from string import ascii_lowercase

from pydantic_core import to_json

from eval.baselines import thread_text
from eval.sets import Labelled, read_rows
from ingest.reading import read_paths
from kb import Thread
from kb.errors import InputError

COPIES = 9
_IDENTIFIER = re.compile(r"\b(?=[^\W_\d]*+[_\d])(\w{4,})")


@dataclass
class Corpus:
    name: str
    folder: Path
    queries: list[str]
    threads: int = 0

    @property
    def threads_file(self) -> Path:
        return self.folder / "threads.jsonl"

    @property
    def texts_file(self) -> Path:
        return self.folder / "texts.jsonl"

    @property
    def data(self) -> Path:
        return self.folder / "data"


def queries_in(folder: Path) -> list[str]:
    files = sorted(folder.rglob("queries.jsonl"))
    if not (texts := [row.text for file in files for row in read_rows(file, Labelled)]):
        raise InputError(f"{folder}: no queries.jsonl in or under it.")
    return texts


def threads_in(folder: Path) -> Iterator[Thread]:
    """Each once. A folder of accepted answers or of cases is another measurement's."""
    found = sorted({*folder.rglob("*.jsonl.gz"), *folder.rglob("threads.jsonl")})
    others = "accepted.jsonl", "cases.jsonl"
    files = [
        file
        for file in found
        if file.with_name("queries.jsonl").exists()
        or not any(file.with_name(name).exists() for name in others)
    ]
    if not files:
        raise InputError(f"{folder}: no threads.jsonl or *.jsonl.gz in or under it.")
    seen = set()
    for item in read_paths(files):
        if isinstance(item, Thread) and item.id not in seen:
            seen.add(item.id)
            yield item


def _copies(thread: Thread) -> Iterator[bytes]:
    """As other projects': half of the identifiers differ, so that the vocabulary grows too."""
    fields = thread.model_dump(exclude_defaults=True)
    title, *bodies = map(_IDENTIFIER.split, [thread.title, *(post.body for post in thread.posts)])
    hashes = {name: zlib.crc32(name.encode()) for text in (title, *bodies) for name in text[1::2]}
    for copy in range(1, COPIES + 1):
        own = {name: name + ascii_lowercase[copy] for name in hashes if hashes[name] >> copy & 1}
        for post, body in zip(fields["posts"], bodies, strict=True):
            post["body"] = "".join(map(own.get, body, body))
        names = {"id": f"{copy}-{thread.id}", "source": f"{copy}-{thread.source_name}"}
        names["title"] = f"{''.join(map(own.get, title, title))} ({copy})"
        yield to_json(fields | names | {"url": None, "links": []})


def write_copies(corpus: Corpus) -> list[Path]:
    """One file a copy: a thread that came just after its original would find every cache warm."""
    paths = [corpus.folder / f"copy-{copy}.jsonl" for copy in range(COPIES)]
    with ExitStack() as stack:
        files = [stack.enter_context(path.open("wb")) for path in paths]
        for line in stack.enter_context(corpus.threads_file.open("rb")):
            for file, copy in zip(files, _copies(Thread.model_validate_json(line)), strict=True):
                file.write(copy + b"\n")
    return paths


def written(corpus: Corpus, threads: Iterable[Thread], for_peer: bool = True) -> Corpus:
    corpus.folder.mkdir(parents=True)
    with (
        corpus.threads_file.open("w", encoding="utf-8") as threads_file,
        corpus.texts_file.open("w", encoding="utf-8") as texts_file,
    ):
        for thread in threads:
            corpus.threads += 1
            threads_file.write(thread.model_dump_json(exclude_defaults=True) + "\n")
            if for_peer:
                texts_file.write(json.dumps(thread_text(thread)) + "\n")
    return corpus


def _usual_length(folder: Path) -> float:
    return fmean(len(thread_text(thread)) for thread in threads_in(folder))


def corpora_in(folder: Path, work: Path) -> Iterator[Corpus]:
    """Of several labelled sets, the one with the longest threads; every tenth thread; all."""
    queries = queries_in(folder)
    if len(sets := sorted(path.parent for path in folder.rglob("queries.jsonl"))) > 1:
        longest = max(sets, key=_usual_length)
        yield written(Corpus(longest.name, work / "set", queries_in(longest)), threads_in(longest))
    whole = written(Corpus("all", work / "all", queries), threads_in(folder))
    with whole.threads_file.open("rb") as lines:
        threads = map(Thread.model_validate_json, islice(lines, None, None, 10))
        tenth = written(Corpus("a tenth", work / "tenth", queries), threads)
    yield tenth
    yield whole
