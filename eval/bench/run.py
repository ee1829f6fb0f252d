"""Runs both sides, one measurement after another."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import TypeVar

import httpx
import psutil

from eval.bench.clients import latencies, searches_a_second
from eval.bench.corpus import Corpus, corpora_in, queries_in, threads_in, write_copies, written
from eval.bench.probes import seconds_of
from eval.bench.report import BenchReport, Figures, ScaleReport, Size
from eval.soak import commands
from kb import KnownfixError, Post, Thread
from kb.settings import NO_MODEL

Say = Callable[[str], None]
_Figures = TypeVar("_Figures", Figures, dict[int, float])

_REPEATS = 5
_PEER_REPEATS = 3
_SEARCHES = 1200
_PATIENCE_SECONDS = 60
_QUESTION = "why does the build hang after the upgrade"


def _peers_environment() -> dict[str, str]:
    """The command line keeps BLAS to one thread; the peer gets its defaults."""
    return {key: value for key, value in os.environ.items() if key != "OPENBLAS_NUM_THREADS"}


def _probe(name: str, *paths: Path, model: str | None = None) -> Figures:
    command = [sys.executable, "-m", "eval.bench.probes", name, *map(str, paths)]
    is_peer = name.startswith("peer")
    env = _peers_environment() if is_peer else commands.environment(model)
    # Ours tell their progress there; the peer's libraries draw bars.
    errors = subprocess.PIPE if is_peer else None
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=errors, text=True, env=env)
    if done.returncode:
        raise KnownfixError(f"The measurement {name} failed. {(done.stderr or '')[-1000:]}")
    figures: Figures = json.loads(done.stdout.splitlines()[-1])
    return figures


def _median_seconds(repeats: int, work: Callable[[], object]) -> float:
    return median(seconds_of(work) for _ in range(repeats))


def _served(url: str, pid: int, queries: list[str]) -> Figures:
    return latencies(url, queries) | {"memory": psutil.Process(pid).memory_info().rss}


def _told(say: Say, name: str, figures: _Figures) -> _Figures:
    """At once, so that a long run that is stopped has not been for nothing."""
    say(f"  {name}: " + ", ".join(f"{key} {value:.6g}" for key, value in figures.items()))
    return figures


def _searched(corpus: Corpus, ingest: Figures, say: Say, model: str | None = None) -> Size:
    _told(say, "ingest", ingest)
    with commands.serving(corpus.data, model=model) as server:
        search = _told(say, "search", _served(*server, corpus.queries))
    return Size(name=corpus.name, threads=int(ingest["threads"]), ingest=ingest, search=search)


def _measure_peer(corpus: Corpus) -> Figures:
    folder = corpus.folder / "peer"
    figures = _probe("peer_ingest", corpus.texts_file, folder)
    command, env = [sys.executable, "-m", "eval.bench.peer", str(folder)], _peers_environment()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
        try:
            if not (url := server.stdout and server.stdout.readline().strip()):
                raise KnownfixError("The peer's server did not start.")
            return figures | _served(url, server.pid, corpus.queries)
        finally:
            server.kill()


def _measure_workers(corpus: Corpus) -> dict[int, float]:
    rates = {}
    for workers in (1, 2):
        with commands.serving(corpus.data, workers) as (url, _):
            rates[workers] = searches_a_second(url, corpus.queries, _SEARCHES)
    return rates


def _measure_cold(corpus: Corpus, text: str) -> Figures:
    data, peer, paste = (corpus.folder / name for name in ("data", "peer", "paste.log"))
    paste.write_text(text, encoding="utf-8")
    return {
        "log": _median_seconds(_REPEATS, lambda: commands.run(data, "search", "--file", paste)),
        "question": _median_seconds(_REPEATS, lambda: commands.run(data, "search", _QUESTION)),
        "peer": _median_seconds(_PEER_REPEATS, lambda: _probe("peer_once", peer, paste)),
    }


def _measure_additions(corpus: Corpus) -> Figures:
    data = corpus.folder / "data"
    numbers = iter(range(2 * _REPEATS))
    with (
        commands.serving(data) as (url, _),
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

        first_thread(_QUESTION)
        return {
            "by_rest": _median_seconds(_REPEATS, lambda: add_and_find(by_rest)),
            "by_command": _median_seconds(_REPEATS, lambda: add_and_find(by_command)),
        }


def run_benchmark(folder: Path, say: Say) -> BenchReport:
    if find_spec("sentence_transformers") is None:
        raise ModuleNotFoundError(name="sentence_transformers")
    with tempfile.TemporaryDirectory() as work:
        sizes = []
        for corpus in corpora_in(folder, Path(work)):
            say(f"Measuring {corpus.name}, {corpus.threads} threads, in seconds and bytes...")
            ours = _searched(corpus, _probe("ingest", corpus.data, corpus.threads_file), say)
            sizes.append((ours, _told(say, "peer", _measure_peer(corpus))))
        by_length = sorted(corpus.queries, key=len)
        return BenchReport(
            cores=os.cpu_count() or 1,
            queries=len(by_length),
            sizes=sizes,
            cold=_told(say, "cold start", _measure_cold(corpus, by_length[len(by_length) // 2])),
            searches_a_second=_told(say, "searches a second by workers", _measure_workers(corpus)),
            long_pastes=_told(say, "long pastes", _probe("long_pastes", corpus.data)),
            additions=_told(say, "one more thread", _measure_additions(corpus)),
        )


def run_scale(folder: Path, say: Say) -> ScaleReport:
    """All the threads, and then nine varied copies of them on top; by words alone, with no peer."""
    with tempfile.TemporaryDirectory() as work:
        empty = Corpus("all", Path(work, "corpus"), queries_in(folder))
        corpus = written(empty, threads_in(folder), for_peer=False)
        copies = write_copies(corpus)
        say(f"Measuring all, {corpus.threads} threads, in seconds and bytes...")
        first = _probe("ingest", corpus.data, corpus.threads_file, model=NO_MODEL)
        small = _searched(corpus, first, say, NO_MODEL)
        say("Measuring ten times as many...")
        both = _probe("ingest", corpus.data, *copies, model=NO_MODEL)
        both |= {key: first[key] + both[key] for key in ("words", "whole")}
        both |= {key: max(first[key], both[key]) for key in ("memory", "worker_memory")}
        large = _searched(replace(corpus, name="ten times"), both, say, NO_MODEL)
    return ScaleReport(small=small, large=large)
