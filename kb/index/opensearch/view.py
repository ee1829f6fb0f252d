"""What the cluster holds for an incident, and how it is searched."""

import base64
from collections.abc import Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from opensearchpy import OpenSearch

from kb.errors import ClusterError
from kb.index.document import FIELDS, Document
from kb.index.opensearch.cluster import reaching
from kb.index.scope import EVERYTHING, TAGS, Scope
from kb.text.terms import analysed

POSITION = "position"
MAPPINGS = {
    "dynamic": False,
    "_source": {"excludes": list(FIELDS)},
    "properties": {
        field: {"type": "text", "analyzer": "whitespace", "index_options": "freqs"}
        for field in FIELDS
    },
}
# Lucene leaves out BM25's constant factor of k1 + 1, and tantivy does not.
_TANTIVY_SCALE = 2.2
_CACHED_FREQUENCIES = 1 << 16
_SHARDS_AT_ONCE = 8


def source_of(document: bytes, terms: Mapping[str, str]) -> dict[str, str]:
    return {**terms, "document": base64.b64encode(document).decode()}


def _document(hit: Mapping[str, Any]) -> Document:
    return Document.from_bytes(base64.b64decode(hit["_source"]["document"]))


def _conditions(scope: Scope) -> list[dict[str, Any]]:
    listed = [] if scope.ids is None else [{"ids": {"values": list(scope.ids)}}]
    return [*({"terms": {TAGS: list(tags)}} for tags in scope.tags), *listed]


def _whole(reply: Mapping[str, Any]) -> Mapping[str, Any]:
    """An answer from only some of the shards could call a known failure unknown."""
    shards = reply.get("_shards", {})
    if (
        "error" in reply
        or reply.get("timed_out")
        or shards.get("successful") != shards.get("total")
    ):
        raise ClusterError("The OpenSearch cluster cannot search all of its shards.")
    return reply


class OpenSearchView:
    """Unlike tantivy's, it also sees what is fed after it was made."""

    def __init__(
        self, client: OpenSearch, alias: str, build: str, position: Mapping[str, Any]
    ) -> None:
        self._client, self._alias = client, alias
        self.build = build
        """The index that the alias names."""
        self.epoch: str = position["epoch"]
        self.sequence: int = position["sequence"]
        self.shards: int = position["shards"]
        self.size = self.count()
        self._frequencies: dict[str, int] = {}
        self._expected: list[str] = []

    def count(self) -> int:
        incidents = {"query": {"bool": {"must_not": {"ids": {"values": [POSITION]}}}}}
        return int(_whole(self._client.count(index=self._alias, body=incidents))["count"])

    def expect(self, lines: Iterable[str]) -> None:
        terms, parts, _ = analysed("\n".join(lines))
        unknown = {*terms.split(), *parts.split()} - self._frequencies.keys()
        self._expected = [*self._expected[-_CACHED_FREQUENCIES:], *unknown]

    def frequency(self, term: str) -> int:
        if (known := self._frequencies.get(term)) is not None:
            return known
        terms, self._expected = {term, *self._expected}, []
        found = dict.fromkeys(terms, 0)
        with reaching(), ThreadPoolExecutor(_SHARDS_AT_ONCE) as pool:
            for counted in pool.map(partial(self._count_in, " ".join(terms)), range(self.shards)):
                for name in counted.keys() & terms:
                    found[name] += counted[name].get("doc_freq", 0)
        if len(self._frequencies) > _CACHED_FREQUENCIES:
            self._frequencies = {}
        self._frequencies.update(found)
        return found[term]

    def _count_in(self, terms: str, shard: int) -> dict[str, dict[str, int]]:
        """The term vector of a made-up document reads the counts without a search."""
        body = {"doc": {"terms": terms}, "term_statistics": True, "positions": False}
        options = {"preference": f"_shards:{shard}", "filter_path": "**.doc_freq"}
        reply = self._client.termvectors(index=self._alias, body=body, params=options)
        return dict(reply.get("term_vectors", {}).get("terms", {}).get("terms", {}))

    def best(
        self,
        queries: Mapping[str, tuple[Mapping[str, float], int]],
        scope: Scope = EVERYTHING,
    ) -> tuple[dict[str, Document], list[dict[str, float]]]:
        conditions, searches = _conditions(scope), list[Any]()
        for field, (weights, most) in queries.items():
            # Terms are never parsed, so a paste cannot act as a query.
            clauses = [
                {"term": {field: {"value": term, "boost": weight * _TANTIVY_SCALE}}}
                for term, weight in weights.items()
            ]
            query = {"should": clauses or [{"match_none": {}}], "minimum_should_match": 1}
            body = {"query": {"bool": {**query, "filter": conditions}}, "size": most}
            # Rarity is taken over all shards, so that their number does not change a score.
            header = {"index": self._alias, "search_type": "dfs_query_then_fetch"}
            searches += header, {**body, "track_total_hits": False}
        with reaching():
            replies = self._client.msearch(body=searches)["responses"]
        found = [_whole(reply)["hits"]["hits"] for reply in replies]
        documents = self._loaded({hit["_id"]: hit for hits in found for hit in hits}.values())
        return documents, [{hit["_id"]: hit["_score"] for hit in hits} for hits in found]

    def documents(self, incident_ids: Collection[str]) -> dict[str, Document]:
        if not incident_ids:
            return {}
        with reaching():
            reply = self._client.mget(index=self._alias, body={"ids": list(incident_ids)})
        return self._loaded(hit for hit in reply["docs"] if _whole(hit)["found"])

    def _loaded(self, hits: Iterable[Mapping[str, Any]]) -> dict[str, Document]:
        documents = {document.id: document for document in map(_document, hits)}
        self.expect(line for document in documents.values() for line in document.compared_lines)
        return documents
