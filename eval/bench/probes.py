"""The measurements that run in a child process. Each prints one JSON object."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

_Item = TypeVar("_Item")
_MEGABYTE = 1_000_000
_TELL_EVERY = 20_000
_ERROR = "RuntimeError: CUDA error: device-side assert triggered"


def seconds_of(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _counted(items: Iterable[_Item]) -> Iterator[_Item]:
    started = time.perf_counter()
    for count, item in enumerate(items, 1):
        if not count % _TELL_EVERY:
            seconds = time.perf_counter() - started
            print(f"  {count} threads read after {seconds:.0f} s", file=sys.stderr, flush=True)
        yield item


def ingest(data: Path, *files: Path) -> dict[str, float]:
    import resource

    from ingest import Pipeline
    from ingest.reading import read_paths
    from kb import KnowledgeBase, memory

    memory.collect_rarely()  # As the command does.
    with KnowledgeBase(data, database_url="") as kb:
        words = seconds_of(lambda: Pipeline(kb).add(_counted(read_paths(files)), embed=False))
        whole = words + seconds_of(kb.embed)
        threads = kb.statistics().threads
    unit = 1 if sys.platform == "darwin" else 1024
    return {
        "threads": threads,
        "words": words,
        "whole": whole,
        "memory": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit,
        "worker_memory": resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit,
        "disk": sum(path.stat().st_size for path in data.rglob("*") if path.is_file()),
    }


def _training_log(size: int) -> list[str]:
    lines = [
        f"2025-01-01 10:{n // 60 % 60:02}:{n % 60:02} [rank{n % 8}] INFO step {n} "
        f"loss={1 / (n + 1):.5f} error_rate={n % 97 / 100} shard=/data/part-{n * 7919:x}.tar"
        for n in range(size // 100)
    ]
    lines.insert(len(lines) // 2, _ERROR)
    return lines


def long_pastes(data: Path) -> dict[str, float]:
    from kb import KnowledgeBase

    with KnowledgeBase(data, database_url="") as kb:
        kb.warm_up()
        kb.search(_ERROR)
        pastes = {
            f"{name} {size}": separator.join(_training_log(size * _MEGABYTE))
            for name, separator in (("lines", "\n"), ("one line", " "))
            for size in (2, 20)
        }
        return {
            name: min(seconds_of(partial(kb.search, text)) for _ in range(3))
            for name, text in pastes.items()
        }


def peer_ingest(texts: Path, folder: Path) -> dict[str, float]:
    from eval.bench.peer import build

    return {"per_thread": build(texts, folder)}


def peer_once(folder: Path, paste: Path) -> dict[str, float]:
    from eval.bench.peer import Peer

    return {"first": Peer(folder).search(paste.read_text(encoding="utf-8"))[0]}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*map(Path, sys.argv[2:]))))
