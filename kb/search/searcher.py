"""From a paste to an Answer."""

from collections.abc import Collection
from functools import lru_cache

from kb.index.embedder import Embedder
from kb.index.protocol import WordIndex
from kb.index.scope import EVERYTHING, NOTHING, Scope
from kb.index.vectors import StoredVectors, VectorIndex
from kb.records import Answer, Environment, Filters, Incident
from kb.search.choice import Chooser, Option
from kb.search.corpus import Corpus, Pool
from kb.search.query import read_query
from kb.search.ranker import Ranker
from kb.search.remedies import group_remedies
from kb.search.results import assemble, offered_fix
from kb.search.retrieve import retrieve
from kb.search.verdict import Offer, decide, options_for, reconsidered
from kb.store import browsing, changelog, graph, reads
from kb.store.database import Database, Head

_CACHED_FILTERS = 4


def _option(offer: Offer) -> Option:
    symptom = offer.incident.symptom
    return Option(
        offered_fix(offer), offer.fix.error or next(iter(symptom.errors), symptom.summary)
    )


def search(
    text: str,
    corpus: Corpus,
    ranker: Ranker,
    limit: int,
    choose: Chooser | None = None,
    machine: Environment | None = None,
) -> Answer:
    query = read_query(text, corpus)
    if machine:
        query.environment |= machine
    candidates = retrieve(query, corpus)
    reports = ranker.rank_reports(query, candidates)
    fixes = ranker.rank_fixes(reports)
    remedies = ranker.with_chances(group_remedies(fixes), fixes)
    decision = decide(reports, remedies, corpus, ranker, limit)
    note = None
    if choose and (options := options_for(decision, remedies, corpus, ranker)):
        choice, note = choose(query, list(map(_option, options)))
        if choice:
            decision = reconsidered(decision, [options[position] for position in choice.order])
    answer = assemble(decision, reports, corpus)
    answer.llm = note
    return answer


class Searcher:
    """Opens the store and its indexes as a Corpus."""

    def __init__(
        self,
        database: Database,
        words: WordIndex,
        vectors: VectorIndex | StoredVectors,
        embedder: Embedder,
    ) -> None:
        self._database = database
        self._words = words
        self._vectors = vectors
        self._embedder = embedder
        self._passing = lru_cache(_CACHED_FILTERS)(self._ids_passing)

    def _ids_passing(self, filters: str, _head: Head) -> frozenset[str]:
        with self._database.reading() as connection:
            return frozenset(
                browsing.matching_ids(connection, Filters.model_validate_json(filters))
            )

    def _scope(self, filters: Filters, head: Head) -> Scope:
        if filters.environment:
            return Scope(ids=self._passing(filters.model_dump_json(), head))
        if not (filters.source or filters.status):
            return EVERYTHING
        with self._database.reading() as connection:
            return Scope.by_tags(filters) if browsing.holds_any(connection, filters) else NOTHING

    def _edges(self, incident_ids: Collection[str]) -> list[graph.Edge]:
        with self._database.reading() as connection:
            return graph.edges_touching(connection, incident_ids)

    def _records(self, incident_ids: Collection[str]) -> dict[str, Incident]:
        with self._database.reading() as connection:
            found = reads.incidents_by_id(connection, incident_ids)
        return {id: incident for id, incident in found.items() if not incident.hidden}

    def _lines(self, incident_ids: Collection[str]) -> dict[str, list[str]]:
        with self._database.reading() as connection:
            found = changelog.searchable_texts(connection, incident_ids)
        return {id: text.errors + text.log + text.reply_log for id, text in found.items()}

    def corpus(self, filters: Filters) -> Corpus:
        head = self._database.head()
        scope = self._scope(filters, head)

        def nearest(text: str, most: int, pool: Pool) -> dict[str, float]:
            if not (encoder := self._embedder.encoder()):
                return {}
            vector = encoder.encode([text])[0]
            if isinstance(self._vectors, StoredVectors):
                return self._vectors.closest(vector, most, pool())
            among = self._passing(filters.model_dump_json(), head) if scope.tags else scope.ids
            return self._vectors.nearest(vector, most, head, among)

        words = self._words.view(head)
        return Corpus(words, nearest, self._edges, self._records, self._lines, scope)
