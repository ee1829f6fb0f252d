"""Fills in missing vectors while the server answers."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from kb import KnowledgeBase, KnownfixError


class _StoppedError(Exception):
    pass


@contextmanager
def filling_vectors(kb: KnowledgeBase) -> Iterator[None]:
    """On leaving, the batch in hand is finished. The next start does the rest."""
    stopping = threading.Event()

    def check(_done: int, _total: int) -> None:
        if stopping.is_set():
            raise _StoppedError

    def fill() -> None:
        try:
            kb.embed(check)
        except _StoppedError:
            pass
        except KnownfixError as error:
            logging.getLogger("knownfix").warning("Some vectors are still missing: %s", error)

    thread = threading.Thread(target=fill, name="vectors")
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
