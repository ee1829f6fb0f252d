"""Candidates by words: a tantivy index that follows the store's change log.

Each commit brings the index to a state that the store has had, so none is ever half rebuilt.
"""

import json
import logging
import shutil
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import tantivy

from kb import memory
from kb.disk import space_advice
from kb.errors import StoreError
from kb.index.document import INDEX_VERSION
from kb.index.following import FOREVER, FollowingIndex, reaches
from kb.index.segments import DamagedIndexError, Segments, Stamps, unchanged
from kb.index.view import POSITION, SCHEMA, TantivyView, tantivy_document
from kb.store.database import Database, Head
from kb.store.turns import file_turn

_log = logging.getLogger("knownfix")
_WRITER_MEMORY = 64_000_000


def is_panic(error: BaseException) -> bool:
    """Rust's panics are no `Exception`, and their class cannot be imported."""
    return type(error).__name__ == "PanicException"


@contextmanager
def _failing_as(kind: type[Exception]) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        if not (isinstance(error, ValueError | OSError) or is_panic(error)):
            raise
        raise kind(str(error).partition("\n")[0][:200].rstrip(".")) from error


def _index_in(folder: Path) -> tantivy.Index:
    """A new one each time: an old one would not know the files that other processes wrote."""
    index = tantivy.Index(SCHEMA, str(folder))
    index.config_reader("manual")
    return index


class _WriteError(Exception):
    pass


class _Opened(NamedTuple):
    view: TantivyView
    meta: bytes
    stamps: Stamps


class TantivyIndex(FollowingIndex):
    def __init__(self, folder: Path, database: Database) -> None:
        super().__init__(database)
        self._folder = folder / f"words-{INDEX_VERSION}"
        self._segments = Segments(self._folder)
        # Outside the index's folder, which may be deleted while a writer holds the lock.
        self._lock_path = folder.with_suffix(".lock")
        self._opening = threading.Lock()
        self._opened: _Opened | None = None

    def is_untouched(self) -> bool:
        """Whether the files are still as they were when they were checked."""
        opened = self._opened
        return opened is not None and unchanged(opened.stamps)

    def _latest(self, head: Head) -> TantivyView | None:
        opened = self._opened
        if opened and reaches(opened.view, head) and unchanged(opened.stamps):
            return opened.view
        try:
            return self._open()
        except DamagedIndexError:
            # Or a writer has just merged a file away. Under the lock, that is certain.
            return None

    def repair(self, anyway: bool = False) -> str | None:
        """Check every byte, and rebuild the index if any is wrong. Returns what was wrong."""
        with self._write_lock():
            fault = None
            try:
                self._open(thorough=True)
            except DamagedIndexError as error:
                fault = str(error)
            self._catch_up(anew=anyway or fault is not None)
            return fault

    @contextmanager
    def _write_lock(self, patience: float = FOREVER) -> Iterator[bool]:
        with ExitStack() as stack:
            try:
                held = stack.enter_context(file_turn(self._lock_path, patience))
            except OSError as error:
                raise self._unwritable(error.strerror) from error
            yield held

    def _unwritable(self, cause: object) -> StoreError:
        advice = space_advice(self._lock_path.parent)
        return StoreError(f"The index in {self._folder} cannot be written: {cause}.{advice}")

    def _open(self, thorough: bool = False) -> TantivyView | None:
        """The last commit, from files whose checksums hold. None where there is no index."""
        with self._opening:
            opened, meta = self._opened, self._segments.meta()
            if opened and opened.meta == meta and not thorough and unchanged(opened.stamps):
                return opened.view
            self._opened = None
            while meta:
                try:
                    stamps = self._segments.verify(meta, thorough)
                    with _failing_as(DamagedIndexError), self._segments.lockable() as folder:
                        view = TantivyView(_index_in(folder).searcher())
                except DamagedIndexError:
                    if meta == self._segments.meta():
                        raise
                else:
                    if meta == self._segments.meta():
                        self._opened = _Opened(view, meta, stamps)
                        return view
                meta = self._segments.meta()
            return None

    def _catch_up(self, anew: bool = False) -> TantivyView:
        try:
            if anew:
                self._remove()
            return self._catch_up_once()
        except (DamagedIndexError, _WriteError):
            # The files may have been removed or damaged meanwhile.
            try:
                return self._catch_up_once(thorough=True)
            except (DamagedIndexError, _WriteError) as error:
                raise self._unwritable(error) from error

    def _catch_up_once(self, thorough: bool = False) -> TantivyView:
        try:
            view = self._open(thorough)
        except DamagedIndexError as error:
            _log.warning("The word index is damaged (%s). Rebuilding it from the store.", error)
            view = None
        head = self._database.head()
        if view and reaches(view, head):
            return view
        if view is None or self._changes_after(view) is None:
            self._remove()
            view = None
        try:
            with _failing_as(_WriteError):
                self._write(view.sequence if view else 0, head)
        finally:
            self._segments.remove_strays()
            # Each writer has new threads.
            memory.give_back()
        if (view := self._open()) is None:
            raise DamagedIndexError("it was removed")
        return view

    def _remove(self) -> None:
        """With the indexes of older releases. Those of newer ones stay: if two releases share
        a folder, they must not take turns at removing each other's."""
        with self._opening:
            self._opened = None
            for version in range(1, INDEX_VERSION):
                shutil.rmtree(self._folder.with_name(f"words-{version}"), ignore_errors=True)
            with _failing_as(_WriteError):
                self._segments.remove_all()

    def _write(self, sequence: int, head: Head) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        self._segments.unseal()
        self._segments.remove_strays()
        writer = _index_in(self._folder).writer(_WRITER_MEMORY, 1)
        try:
            for change in self._changes(sequence, head.last_change):
                if sequence:
                    writer.delete_documents_by_term("id", change.incident_id)
                if change.analysis:
                    writer.add_document(tantivy_document(change.incident_id, *change.analysis))
            writer.delete_documents_by_term("id", POSITION)
            position = json.dumps([head.epoch, head.last_change]).encode()
            writer.add_document(tantivy_document(POSITION, position))
            writer.commit()
        finally:
            writer.wait_merging_threads()
        self._segments.seal()
