"""Extraction, and the analysis for the word index, on all cores."""

import json
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from itertools import chain, islice

from pydantic import ValidationError

from ingest.extract import extract, redact_thread
from ingest.items import Problem
from kb import memory
from kb.errors import KnownfixError, describe_invalid
from kb.index.analysis import Analyses, analyse_threads
from kb.models import Model
from kb.records import Entry, Thread
from kb.store.rows import Prepared

Job = list[tuple[bool, bytes]]
"""Each item is whether it is curated, and its JSON."""
Done = list[Prepared | Problem]

_JOBS_WITHOUT_WORKERS = 2
_JOBS_PER_WORKER = 4
_MOST_WORKERS = 8
_WORKERS_ENVIRONMENT = {
    "PYTHONSAFEPATH": "1",
    # Full caches of terms pass loky's own limit, which takes 300 MB of growth for a leak.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e9",
}


def prepare(job: Job, model: Model | None = None) -> Done:
    try:
        threads = [
            redact_thread(Thread.model_validate_json(b)) for curated, b in job if not curated
        ]
        extracted = map(Prepared.of, threads, extract(threads, model))
        return [
            Prepared.of_entry(Entry.model_validate_json(body)) if curated else next(extracted)
            for curated, body in job
        ]
    except KnownfixError:
        raise
    except Exception as error:
        # One odd thread must not cost the rest of the file.
        if len(job) > 1:
            return [done for item in job for done in prepare([item], model)]
        curated, body = job[0]
        where = f"{'entry' if curated else 'thread'} {json.loads(body).get('id', 'without an id')}"
        cause = (
            describe_invalid(error) if isinstance(error, ValidationError) else type(error).__name__
        )
        return [Problem(where, f"extraction failed ({cause})")]


def _work(job: Job) -> tuple[Done, Analyses]:
    done = prepare(job)
    return done, analyse_threads(item for item in done if isinstance(item, Prepared))


def _start_worker(parent: int) -> None:
    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(0)

    memory.collect_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _run_in_workers(jobs: Iterator[Job]) -> Iterator[tuple[Done, Analyses]]:
    """Unlike multiprocessing's workers, loky's do not import the caller's script."""
    import loky

    count = min(loky.cpu_count(), _MOST_WORKERS)
    pool = loky.ProcessPoolExecutor(
        count, initializer=_start_worker, initargs=(os.getpid(),), env=_WORKERS_ENVIRONMENT
    )
    pending: deque[Future[tuple[Done, Analyses]]] = deque()
    try:
        for job in jobs:
            pending.append(pool.submit(_work, job))
            if len(pending) >= count * _JOBS_PER_WORKER:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except loky.BrokenProcessPool as error:
        raise KnownfixError("An extraction worker died. Run the command again.") from error
    finally:
        pool.shutdown(kill_workers=bool(pending))


def run_jobs(jobs: Iterable[Job]) -> Iterator[tuple[Done, Analyses]]:
    """The results in order. A small input is not worth starting workers for."""
    remaining = iter(jobs)
    first = list(islice(remaining, _JOBS_WITHOUT_WORKERS + 1))
    if len(first) > _JOBS_WITHOUT_WORKERS:
        yield from _run_in_workers(chain(first, remaining))
    else:
        yield from ((prepare(job), {}) for job in first)
