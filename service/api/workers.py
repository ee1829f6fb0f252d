"""Several server processes on one port, under a parent that replaces any that dies."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection, wait
from pathlib import Path

from fastapi import FastAPI

from kb import KnowledgeBase, KnownfixError, memory
from service.api import server
from service.api.upkeep import keeping_up

MakeApp = Callable[[KnowledgeBase], FastAPI]
_log = logging.getLogger("knownfix")
_spawn = multiprocessing.get_context("spawn")
_POLL_SECONDS = 0.2


def _work(folder: Path, make_app: MakeApp, listener: socket.socket, parent: Connection) -> None:
    def stop_with_parent() -> None:
        wait([parent])
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=stop_with_parent, daemon=True).start()
    logging.basicConfig(format="knownfix: %(message)s")
    memory.collect_rarely()
    memory.share_heaps()
    try:
        if sys.platform == "linux":
            # The kernel then deals connections out. On one socket, one worker may take them all.
            host, port = listener.getsockname()[:2]
            listener.close()
            listener = server.bind(host, port, shared=True)
        with KnowledgeBase(folder) as kb:
            server.run(make_app(kb), listener, lambda _: parent.send("started"))
    except KnownfixError as error:
        sys.exit(f"knownfix: {error}")
    except KeyboardInterrupt:
        pass


class _Worker:
    """It stops, as on SIGTERM, when its pipe is closed: also if the parent is killed."""

    def __init__(self, folder: Path, make_app: MakeApp, listener: socket.socket) -> None:
        self.pipe, theirs = _spawn.Pipe()
        self.process = _spawn.Process(target=_work, args=(folder, make_app, listener, theirs))
        self.process.start()
        theirs.close()

    def has_started(self, stopping: threading.Event) -> bool:
        while not self.pipe.poll(_POLL_SECONDS):
            if stopping.is_set():
                return False
        try:
            return bool(self.pipe.recv())
        except (EOFError, OSError):
            return False


def run(kb: KnowledgeBase, make_app: MakeApp, listener: socket.socket, count: int) -> None:
    """Returns after Ctrl+C or SIGTERM, once every worker has answered its requests."""
    server.log_progress()
    stopping = threading.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: stopping.set())
    with tempfile.TemporaryDirectory(prefix="knownfix-metrics-") as counters:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = counters
        workers = [_Worker(kb.folder, make_app, listener) for _ in range(count)]
        try:
            if all(worker.has_started(stopping) for worker in workers):
                server.announce(listener)
            elif not stopping.is_set():
                raise KnownfixError("A worker could not start.")
            with keeping_up(kb):
                while not stopping.wait(_POLL_SECONDS):
                    for place, worker in enumerate(workers):
                        if not (worker.process.is_alive() or stopping.is_set()):
                            _log.warning("A worker ended. Starting another.")
                            workers[place] = _Worker(kb.folder, make_app, listener)
                            workers[place].has_started(stopping)
        finally:
            for worker in workers:
                worker.pipe.close()
            for worker in workers:
                worker.process.join()
