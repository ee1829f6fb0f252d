"""Candidates by words: a tantivy index that follows the store's change log."""

import json
import threading
from collections.abc import Collection, Iterable
from functools import lru_cache
from pathlib import Path

import tantivy
from filelock import FileLock, Timeout
from tantivy import Occur, Query

from kb.index.profile import Profile
from kb.store import changelog
from kb.store.database import Database, Head

# Raise it when the log reader, the terms or the profile change: indexes then rebuild themselves.
INDEX_VERSION = 1
_POSITION = "position"
_CHANGES_AT_ONCE = 500
_COMMIT_EVERY = 10_000
_WRITER_MEMORY = 64_000_000
_CACHED_FREQUENCIES = 1 << 16


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("id", tokenizer_name="raw", index_option="basic")
    builder.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    builder.add_bytes_field("profile", stored=True)
    return builder.build()


_SCHEMA = _schema()


def _document(id: str, profile: bytes, terms: Iterable[str] = ()) -> tantivy.Document:
    document = tantivy.Document()
    document.add_text("id", id)
    document.add_text("terms", " ".join(terms))
    document.add_bytes("profile", profile)
    return document


class WordView:
    """The index at one moment."""

    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher = searcher
        self.size = max(0, searcher.num_docs - 1)
        self.frequency = lru_cache(_CACHED_FREQUENCIES)(
            lambda term: searcher.doc_freq("terms", term)
        )
        # The position is a document, so that it is committed together with the changes.
        stored = self._stored(Query.term_query(_SCHEMA, "id", _POSITION), 1)
        position: tuple[str, int] = json.loads(stored[0][1]) if stored else ("", 0)
        self.epoch, self.sequence = position

    def _stored(self, query: Query, most: int) -> list[tuple[float, bytes]]:
        hits = self._searcher.search(query, most, count=False).hits
        return [(score, self._searcher.doc(address)["profile"][0]) for score, address in hits]

    def best(
        self, weights: dict[str, float], most: int, among: Collection[str] | None = None
    ) -> list[tuple[float, Profile]]:
        """By BM25. Terms are never parsed, so a paste cannot act as a query."""
        clauses = []
        for term, weight in weights.items():
            clause = Query.term_query(_SCHEMA, "terms", term, "freq")
            clauses.append(
                (Occur.Should, Query.boost_query(clause, weight) if weight != 1 else clause)
            )
        if not clauses:
            return []
        query = Query.boolean_query(clauses)
        if among is not None:
            allowed = Query.const_score_query(Query.term_set_query(_SCHEMA, "id", list(among)), 0)
            query = Query.boolean_query([(Occur.Must, query), (Occur.Must, allowed)])
        return [(score, Profile.from_bytes(data)) for score, data in self._stored(query, most)]

    def profiles(self, incident_ids: Collection[str]) -> list[Profile]:
        if not incident_ids:
            return []
        query = Query.term_set_query(_SCHEMA, "id", list(incident_ids))
        return [Profile.from_bytes(data) for _, data in self._stored(query, len(incident_ids))]

    def is_part_of(self, head: Head) -> bool:
        """Whether the store's history leads through this view."""
        return self.epoch == head.epoch and self.sequence <= head.last_change

    def reaches(self, head: Head) -> bool:
        return self.epoch == head.epoch and self.sequence == head.last_change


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
            self._index = tantivy.Index(_SCHEMA, str(self._folder))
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
                writer.delete_documents_by_term("id", _POSITION)
                writer.add_document(
                    _document(_POSITION, json.dumps([head.epoch, sequence]).encode())
                )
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
                    writer.add_document(_document(profile.id, profile.to_bytes(), terms))
            sequence = changes[-1].sequence if changes else goal
            if sequence >= goal:
                break
        return sequence
