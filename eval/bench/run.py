"""Runs both sides, one measurement after another."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from statistics import median

import httpx
import psutil

from eval.bench.corpus import Corpus, queries_in, write_corpora
from eval.bench.probes import seconds_of
from eval.bench.report import BenchReport, Figures, Size
from eval.soak import commands
from kb import KnownfixError, Post, Thread

_REPEATS = 5
_PEER_REPEATS = 3
_PATIENCE_SECONDS = 60
_QUESTION = "why does the build hang after the upgrade"


def _probe(name: str, *paths: Path) -> Figures:
    command = [sys.executable, "-m", "eval.bench.probes", name, *map(str, paths)]
    # The command line keeps BLAS to one thread; the peer gets its defaults.
    own = "OPENBLAS_NUM_THREADS" if name.startswith("peer") else None
    env = {key: value for key, value in os.environ.items() if key != own}
    done = subprocess.run(command, capture_output=True, text=True, env=env, check=False)
    if done.returncode:
        raise KnownfixError(f"The measurement {name} failed: {done.stderr[-1000:]}")
    figures: Figures = json.loads(done.stdout.splitlines()[-1])
    return figures


def _median_seconds(repeats: int, work: Callable[[], object]) -> float:
    return median(seconds_of(work) for _ in range(repeats))


def _measure_size(corpus: Corpus, queries: Path) -> Size:
    data, peer = corpus.folder / "data", corpus.folder / "peer"
    return Size(
        threads=corpus.threads,
        ingest=_probe("ingest", corpus.threads_file, data),
        search=_probe("search", data, queries),
        peer_seconds_per_thread=_probe("peer_ingest", corpus.texts_file, peer)["per_thread"],
        peer_search=_probe("peer_search", peer, queries),
    )


def _measure_cold(corpus: Corpus, text: str) -> Figures:
    data, peer, paste = (corpus.folder / name for name in ("data", "peer", "paste.log"))
    paste.write_text(text, encoding="utf-8")
    return {
        "log": _median_seconds(_REPEATS, lambda: commands.run(data, "search", "--file", paste)),
        "question": _median_seconds(_REPEATS, lambda: commands.run(data, "search", _QUESTION)),
        "peer": _median_seconds(_PEER_REPEATS, lambda: _probe("peer_once", peer, paste)),
    }


def _measure_server(corpus: Corpus, queries: list[str]) -> Figures:
    data = corpus.folder / "data"
    numbers = iter(range(2 * _REPEATS))
    with (
        commands.serving(data) as (url, pid),
        httpx.Client(base_url=url, trust_env=False, timeout=_PATIENCE_SECONDS) as client,
    ):

        def first_thread(text: str) -> str | None:
            results = (
                client.post("/v1/search", json={"text": text}).raise_for_status().json()["results"]
            )
            return results[0]["incident"]["thread_id"] if results else None

        def add_and_find(add: Callable[[Thread], object]) -> None:
            number = next(numbers)
            error = f"error: the benchmark_probe_{number} widget refused to calibrate"
            add(Thread(id=f"bench/{number}", title=error, posts=[Post(body=f"```\n{error}\n```")]))
            deadline = time.monotonic() + _PATIENCE_SECONDS
            while first_thread(error) != f"bench/{number}":
                if time.monotonic() > deadline:
                    raise KnownfixError("The server never found the thread that was added.")

        def by_rest(thread: Thread) -> None:
            client.post(
                "/v1/threads", json=thread.model_dump(exclude_defaults=True)
            ).raise_for_status()

        def by_command(thread: Thread) -> None:
            commands.run(
                data, "ingest", commands.write_threads(data.with_name("one.jsonl"), [thread])
            )

        for text in (*queries, _QUESTION):
            first_thread(text)
        return {
            "memory": psutil.Process(pid).memory_info().rss,
            "by_rest": _median_seconds(_REPEATS, lambda: add_and_find(by_rest)),
            "by_command": _median_seconds(_REPEATS, lambda: add_and_find(by_command)),
        }


def run_benchmark(folder: Path, say: Callable[[str], None]) -> BenchReport:
    if find_spec("sentence_transformers") is None:
        raise ModuleNotFoundError(name="sentence_transformers")
    queries = queries_in(folder)
    with tempfile.TemporaryDirectory() as work:
        queries_file = Path(work, "queries.json")
        queries_file.write_text(json.dumps(queries), encoding="utf-8")
        tenth, whole = write_corpora(folder, Path(work))
        sizes = []
        for corpus in (tenth, whole):
            say(f"Ingest and search at {corpus.threads} threads...")
            sizes.append(_measure_size(corpus, queries_file))
        say("Cold starts, long pastes and the server...")
        return BenchReport(
            cores=os.cpu_count() or 1,
            queries=len(queries),
            tenth=sizes[0],
            whole=sizes[1],
            cold=_measure_cold(whole, sorted(queries, key=len)[len(queries) // 2]),
            long_pastes=_probe("long_pastes", whole.folder / "data"),
            server=_measure_server(whole, queries),
        )
