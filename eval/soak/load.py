"""Many clients search a server on loopback while another process ingests."""

import random
import subprocess
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import httpx
import psutil

from eval.soak.commands import run, serving, start, write_threads
from kb import Thread
from kb.knowledge_base import BEHIND_NOTICE

_PATIENCE_SECONDS = 120
_MOST_REQUESTS_A_CLIENT = 20_000
_LONGEST_PASTE = 4000
_MEMORY_SAMPLES = 12


@dataclass
class Load:
    seconds: list[float] = field(default_factory=list)
    """Of each search that was answered."""
    behind: list[str] = field(default_factory=list)
    """The hints that said that the index was behind."""
    errors: list[str] = field(default_factory=list)
    megabytes: list[int] = field(default_factory=list)
    """The server's resident memory, at even intervals."""
    ingests: int = 0

    def __str__(self) -> str:
        ordered = sorted(self.seconds) or [0]
        p50, p95 = (ordered[int(len(ordered) * share)] * 1000 for share in (0.5, 0.95))
        return (
            f"{len(self.seconds)} searches during {self.ingests} ingests: "
            f"p50 {p50:.0f} ms, p95 {p95:.0f} ms, slowest {ordered[-1] * 1000:.0f} ms\n"
            f"{len(self.errors)} errors {dict(Counter(self.errors)) or ''}\n"
            f"{len(self.behind)} answers said that the index was behind\n"
            f"memory in MB: {' '.join(map(str, self.megabytes))}"
        )


def _search(url: str, pastes: Sequence[str], seed: int, until: float, load: Load) -> None:
    choose = random.Random(seed).choice
    with httpx.Client(base_url=url, trust_env=False, timeout=_PATIENCE_SECONDS) as client:
        for _ in range(_MOST_REQUESTS_A_CLIENT):
            if (started := time.monotonic()) > until:
                return
            try:
                reply = client.post("/v1/search", json={"text": choose(pastes)})
                hint = reply.raise_for_status().json()["hint"] or ""
            except httpx.HTTPError as error:
                load.errors.append(repr(error).partition("\\n")[0][:100])
                continue
            load.seconds.append(time.monotonic() - started)
            if hint.startswith(BEHIND_NOTICE):
                load.behind.append(hint)


def _keep_ingesting(data: Path, threads: Sequence[Thread], until: float, load: Load) -> None:
    """Each round changes every title, so that there is work to the end."""
    while time.monotonic() < until:
        load.ingests += 1
        changed = (t.model_copy(update={"title": f"{t.title} ({load.ingests})"}) for t in threads)
        source = write_threads(data.with_name("more.jsonl"), changed)
        with start(data, "ingest", source) as ingest:
            try:
                if ingest.wait(max(0, until - time.monotonic())):
                    load.errors.append("an ingest failed")
            except subprocess.TimeoutExpired:
                ingest.kill()


def under_load(threads: Sequence[Thread], folder: Path, clients: int, seconds: float) -> Load:
    """The server starts with half of the threads. The other half comes in meanwhile."""
    data, half, load = folder / "data", len(threads) // 2, Load()
    run(data, "ingest", write_threads(folder / "first.jsonl", threads[:half]))
    pastes = [f"{thread.title}\n{thread.posts[0].body}"[:_LONGEST_PASTE] for thread in threads]
    with serving(data) as (url, pid), ThreadPoolExecutor(clients + 1) as pool:
        until = time.monotonic() + seconds
        tasks = [pool.submit(_search, url, pastes, n, until, load) for n in range(clients)]
        tasks.append(pool.submit(_keep_ingesting, data, threads[half:], until, load))
        for left in range(_MEMORY_SAMPLES, 0, -1):
            time.sleep(max(0, until - time.monotonic()) / left)
            load.megabytes.append(psutil.Process(pid).memory_info().rss // 10**6)
        for task in tasks:
            task.result()
    return load
