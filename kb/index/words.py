"""Candidates by words: a tantivy index that follows the store's change log."""

import json
import threading
from pathlib import Path

import tantivy
from filelock import FileLock, Timeout

from kb.index.profile import Profile
from kb.index.view import INDEX_VERSION, POSITION, SCHEMA, WordView, document
from kb.store import changelog
from kb.store.database import Database, Head

_CHANGES_AT_ONCE = 500
_COMMIT_EVERY = 10_000
_WRITER_MEMORY = 64_000_000


class WordIndex:
    def __init__(self, folder: Path, database: Database) -> None:
        self._folder = folder / f"words-{INDEX_VERSION}"
        self._write_lock = FileLock(folder / "words.lock")
        self._database = database
        self._opening = threading.Lock()
        self._index: tantivy.Index | None = None
        self._view: WordView | None = None

    def view(self, head: Head, wait: bool = False) -> WordView:
        """The index as of `head`. Unless told to wait, a search does not queue behind a writer
        that is already catching up: it gets that writer's last commit."""
        view = self._view
        if view is None or not view.reaches(head):
            view = self._reload()
        if view.reaches(head):
            return view
        usable = view.size > 0 and view.is_part_of(head)
        try:
            with self._write_lock.acquire(timeout=0 if usable and not wait else -1):
                return self._catch_up()
        except Timeout:
            return view

    def _open(self) -> tantivy.Index:
        if self._index is None:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._index = tantivy.Index(SCHEMA, str(self._folder))
            self._index.config_reader("manual")
        return self._index

    def _reload(self) -> WordView:
        with self._opening:
            index = self._open()
            index.reload()
            self._view = WordView(index.searcher())
            return self._view

    def _catch_up(self) -> WordView:
        view, head = self._reload(), self._database.head()
        if view.reaches(head):
            return view
        writer = self._open().writer(_WRITER_MEMORY, 1)
        try:
            sequence = view.sequence
            if not view.is_part_of(head):
                writer.delete_all_documents()
                sequence = 0
            while True:
                sequence = self._write_changes(writer, sequence, head.last_change)
                writer.delete_documents_by_term("id", POSITION)
                writer.add_document(document(POSITION, json.dumps([head.epoch, sequence]).encode()))
                writer.commit()
                if sequence >= head.last_change:
                    break
        finally:
            writer.wait_merging_threads()
        return self._reload()

    def _write_changes(self, writer: tantivy.IndexWriter, sequence: int, goal: int) -> int:
        """Write up to one commit's worth of changes. Returns the position reached."""
        for _ in range(_COMMIT_EVERY // _CHANGES_AT_ONCE):
            with self._database.reading() as connection:
                changes = changelog.changes_after(connection, sequence, _CHANGES_AT_ONCE)
            for change in changes:
                writer.delete_documents_by_term("id", change.incident_id)
                if change.content:
                    profile, terms = Profile.of(*change.content)
                    writer.add_document(document(profile.id, profile.to_bytes(), terms))
            sequence = changes[-1].sequence if changes else goal
            if sequence >= goal:
                break
        return sequence
