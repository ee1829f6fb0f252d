"""How a word index follows the store's change log, wherever the index is kept."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

from kb.errors import StoreError
from kb.index.analysis import Analyses, Analysis, analyse
from kb.index.protocol import WordView
from kb.store import changelog
from kb.store.database import Database, Head

_log = logging.getLogger("knownfix")
_CHANGES_AT_ONCE = 500
# Another writer needs only a moment for this many changes, so a search waits for it.
_FEW_CHANGES = 50
_WAIT_FOR_FEW_SECONDS = 2
_RETRY_SECONDS = 5
FOREVER = -1


class FedView(WordView, Protocol):
    epoch: str
    sequence: int
    """The last of the store's changes that it holds."""


class Feed(NamedTuple):
    sequence: int
    incident_id: str
    analysis: Analysis | None
    """None if the incident was deleted or hidden."""


class _Lag(threading.local):
    changes = 0


class FollowingIndex(ABC):
    """Any process may feed it, one at a time. A rebuild is never seen half done."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._retry_at = 0.0
        self._lag = _Lag()
        self.ready: Analyses = {}
        """What other processes have worked out already. Feeding works out the rest."""

    @abstractmethod
    def _latest(self, head: Head) -> FedView | None:
        """What was last fed. None where there is no sound index."""

    @abstractmethod
    def _write_lock(self, patience: float = FOREVER) -> AbstractContextManager[bool]:
        """Gives whether the lock was won within that many seconds."""

    @abstractmethod
    def _catch_up(self) -> FedView:
        """Under the lock: feed what is missing, or rebuild."""

    @abstractmethod
    def repair(self, anyway: bool = False) -> str | None:
        """Rebuild the index if it is damaged. Returns what was wrong."""

    def is_untouched(self) -> bool:
        """Whether the last view can still be believed."""
        return True

    def check(self, head: Head) -> None:  # noqa: B027
        """Raises StoreError if it is out of reach. One on disk is rebuilt when needed."""

    def close(self) -> None:  # noqa: B027
        """Let go of any connections."""

    def take_lag(self) -> int:
        """The most changes missing from a view that this thread got, since it last asked."""
        changes, self._lag.changes = self._lag.changes, 0
        return changes

    def lag(self) -> int:
        """How many changes wait to be fed. It feeds none."""
        view = self._latest(self._database.head())
        if view and (lag := self._changes_after(view)) is not None:
            return lag
        with self._database.reading() as connection:
            return changelog.count_changes_after(connection, 0)

    def view(self, head: Head, wait: bool = False) -> FedView:
        """The index as of `head` or later. Unless told to wait, a search does not queue behind
        a long write, nor fail on a full disk: it gets the last commit, and `take_lag` tells."""
        view = self._latest(head)
        if view and reaches(view, head):
            return view
        lag = None if view is None else self._changes_after(view)
        if view and lag == 0:
            return view
        if wait or view is None or lag is None or not view.size:
            with self._write_lock():
                view = self._catch_up()
        elif newer := self._try_catching_up(_WAIT_FOR_FEW_SECONDS if lag <= _FEW_CHANGES else 0):
            view = newer
        else:
            self._lag.changes = max(self._lag.changes, lag)
            return view
        self._retry_at = 0.0
        return view

    def _try_catching_up(self, patience: float) -> FedView | None:
        if time.monotonic() < self._retry_at:
            return None
        try:
            with self._write_lock(patience) as held:
                return self._catch_up() if held else None
        except StoreError as error:
            if not self._retry_at:
                _log.warning("%s", error)
            self._retry_at = time.monotonic() + _RETRY_SECONDS
            return None

    def _changes_after(self, view: FedView) -> int | None:
        """None if the store's history does not lead through the view."""
        with self._database.reading() as connection:
            if view.epoch != self._database.head(connection).epoch:
                return None
            if not changelog.has_held(connection, view.sequence):
                return None
            return changelog.count_changes_after(connection, view.sequence)

    def _changes(self, sequence: int, goal: int) -> Iterator[Feed]:
        """Each incident at most once: one that changes again moves beyond the goal."""
        while sequence < goal:
            # Inside a reading, a damaged record is reported as one.
            with self._database.reading() as connection:
                changes = changelog.changes_after(connection, sequence, _CHANGES_AT_ONCE)
                feeds = [
                    Feed(number, id, content and (self.ready.get(content) or analyse(content)))
                    for number, id, content in changes
                    if number <= goal
                ]
            yield from feeds
            sequence = changes[-1].sequence if changes else goal


def reaches(view: FedView, head: Head) -> bool:
    return view.epoch == head.epoch and view.sequence == head.last_change
