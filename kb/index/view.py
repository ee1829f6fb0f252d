"""What the word index holds for an incident, and how one moment of it is searched."""

import json
from collections.abc import Collection, Mapping
from functools import lru_cache

import tantivy
from tantivy import Occur, Query

from kb.index.profile import Profile
from kb.store.database import Head

# Raise it when the log reader, the terms or the profile change: indexes then rebuild themselves.
INDEX_VERSION = 2
POSITION = "position"
_CACHED_FREQUENCIES = 1 << 16


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("id", tokenizer_name="raw", index_option="basic")
    builder.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    builder.add_text_field("headline", tokenizer_name="whitespace", index_option="freq")
    builder.add_bytes_field("profile", stored=True)
    return builder.build()


SCHEMA = _schema()


def document(
    id: str, profile: bytes, terms: Mapping[str, list[str]] | None = None
) -> tantivy.Document:
    document = tantivy.Document()
    document.add_text("id", id)
    for field, listed in (terms or {}).items():
        document.add_text(field, " ".join(listed))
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
        stored = self._stored(Query.term_query(SCHEMA, "id", POSITION), 1)
        position: tuple[str, int] = json.loads(stored[0][1]) if stored else ("", 0)
        self.epoch, self.sequence = position

    def _stored(self, query: Query, most: int) -> list[tuple[float, bytes]]:
        hits = self._searcher.search(query, most, count=False).hits
        return [(score, self._searcher.doc(address)["profile"][0]) for score, address in hits]

    def best(
        self,
        field: str,
        weights: Mapping[str, float],
        most: int,
        among: Collection[str] | None = None,
    ) -> list[tuple[float, Profile]]:
        """By BM25. Terms are never parsed, so a paste cannot act as a query."""
        clauses = []
        for term, weight in weights.items():
            clause = Query.term_query(SCHEMA, field, term, "freq")
            clauses.append(
                (Occur.Should, Query.boost_query(clause, weight) if weight != 1 else clause)
            )
        if not clauses:
            return []
        query = Query.boolean_query(clauses)
        if among is not None:
            allowed = Query.const_score_query(Query.term_set_query(SCHEMA, "id", list(among)), 0)
            query = Query.boolean_query([(Occur.Must, query), (Occur.Must, allowed)])
        return [(score, Profile.from_bytes(data)) for score, data in self._stored(query, most)]

    def profiles(self, incident_ids: Collection[str]) -> list[Profile]:
        if not incident_ids:
            return []
        query = Query.term_set_query(SCHEMA, "id", list(incident_ids))
        return [Profile.from_bytes(data) for _, data in self._stored(query, len(incident_ids))]

    def is_part_of(self, head: Head) -> bool:
        """Whether the store's history leads through this view."""
        return self.epoch == head.epoch and self.sequence <= head.last_change

    def reaches(self, head: Head) -> bool:
        return self.epoch == head.epoch and self.sequence == head.last_change
