"""What the word index holds for an incident, and how one moment of it is searched."""

import json
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

import tantivy
from tantivy import Occur, Query

from kb.index.document import FIELDS, Document
from kb.index.scope import EVERYTHING, TAGS, Scope

POSITION = "position"
_CACHED_FREQUENCIES = 1 << 16


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("id", tokenizer_name="raw", index_option="basic")
    for field in FIELDS:
        builder.add_text_field(field, tokenizer_name="whitespace", index_option="freq")
    builder.add_bytes_field("profile", stored=True)
    return builder.build()


SCHEMA = _schema()


def tantivy_document(
    id: str, stored: bytes, terms: Mapping[str, str] | None = None
) -> tantivy.Document:
    document = tantivy.Document()
    document.add_text("id", id)
    for field, text in (terms or {}).items():
        document.add_text(field, text)
    document.add_bytes("profile", stored)
    return document


def _one_of(ids: Collection[str]) -> Query:
    return Query.term_set_query(SCHEMA, "id", list(ids))


def _any_of(field: str, weights: Mapping[str, float]) -> Query:
    """Terms are never parsed, so a paste cannot act as a query."""
    clauses = []
    for term, weight in weights.items():
        clause = Query.term_query(SCHEMA, field, term, "freq")
        clauses.append((Occur.Should, clause if weight == 1 else Query.boost_query(clause, weight)))
    return Query.boolean_query(clauses)


def _conditions(scope: Scope) -> list[tuple[Occur, Query]]:
    needed = [_any_of(TAGS, dict.fromkeys(tags, 1)) for tags in scope.tags]
    needed += [] if scope.ids is None else [_one_of(scope.ids)]
    return [(Occur.Must, Query.const_score_query(each, 0)) for each in needed]


class TantivyView:
    """The index at one moment."""

    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher = searcher
        self.size = max(0, searcher.num_docs - 1)
        self.frequency = lru_cache(_CACHED_FREQUENCIES)(
            lambda term: searcher.doc_freq("terms", term)
        )
        # The position is a document, so that it is committed together with the changes.
        stored = self._by_id([POSITION])
        position: tuple[str, int] = json.loads(stored[0]) if stored else ("", 0)
        self.epoch, self.sequence = position

    def _stored(self, address: tantivy.DocAddress) -> bytes:
        data: bytes = self._searcher.doc(address)["profile"][0]
        return data

    def _by_id(self, ids: Collection[str]) -> list[bytes]:
        hits = self._searcher.search(_one_of(ids), len(ids), count=False).hits if ids else []
        return [self._stored(address) for _, address in hits]

    def expect(self, lines: Iterable[str]) -> None:
        pass

    def best(
        self,
        queries: Mapping[str, tuple[Mapping[str, float], int]],
        scope: Scope = EVERYTHING,
    ) -> tuple[dict[str, Document], list[dict[str, float]]]:
        loaded: dict[tuple[int, int], Document] = {}
        conditions, rankings = _conditions(scope), []
        for field, (weights, most) in queries.items():
            query = _any_of(field, weights)
            if conditions:
                query = Query.boolean_query([(Occur.Must, query), *conditions])
            ranking = {}
            for score, address in self._searcher.search(query, most, count=False).hits:
                key = address.segment_ord, address.doc
                if key not in loaded:
                    loaded[key] = Document.from_bytes(self._stored(address))
                ranking[loaded[key].id] = score
            rankings.append(ranking)
        return {found.id: found for found in loaded.values()}, rankings

    def documents(self, incident_ids: Collection[str]) -> dict[str, Document]:
        found = map(Document.from_bytes, self._by_id(incident_ids))
        return {each.id: each for each in found}
