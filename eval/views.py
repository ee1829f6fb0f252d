"""A knowledge base as if it lacked some threads, or held only a few incidents."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from functools import cache

from kb.index.document import Document
from kb.index.protocol import WordView
from kb.index.scope import EVERYTHING, Scope
from kb.search.corpus import Corpus, Pool
from kb.store.graph import Edge
from kb.text.terms import term_hash


def _holders(documents: Collection[Document]) -> Counter[int]:
    return Counter(unit for document in documents for unit in document.hashes.tolist())


class _Part:
    def __init__(
        self,
        whole: WordView,
        kept: Callable[[str], bool],
        size: int,
        frequency: Callable[[str], int],
    ) -> None:
        self._whole, self._kept = whole, kept
        self.size, self.frequency = size, cache(frequency)

    def expect(self, lines: Iterable[str]) -> None:
        self._whole.expect(lines)

    def best(
        self,
        queries: Mapping[str, tuple[Mapping[str, float], int]],
        scope: Scope = EVERYTHING,
    ) -> tuple[dict[str, Document], list[dict[str, float]]]:
        gone = 0 if scope.ids else self._whole.size - self.size
        wider = {field: (terms, most + gone) for field, (terms, most) in queries.items()}
        documents, hits = self._whole.best(wider, scope)
        cut = [
            dict([pair for pair in found.items() if self._kept(pair[0])][:most])
            for found, (_, most) in zip(hits, queries.values(), strict=True)
        ]
        return {id: documents[id] for found in cut for id in found}, cut

    def documents(self, incident_ids: Collection[str]) -> dict[str, Document]:
        return self._whole.documents(list(filter(self._kept, incident_ids)))


def _narrowed(corpus: Corpus, part: _Part, kept: Callable[[str], bool]) -> Corpus:
    def edges(ids: Collection[str]) -> list[Edge]:
        return [edge for edge in corpus.edges(ids) if kept(edge.origin) and kept(edge.target)]

    def nearest(text: str, most: int, pool: Pool) -> dict[str, float]:
        wider = corpus.nearest(text, most + min(most, corpus.words.size - part.size), pool)
        return dict([pair for pair in wider.items() if kept(pair[0])][:most])

    return replace(corpus, words=part, edges=edges, nearest=nearest)


def without(corpus: Corpus, incident_ids: Collection[str]) -> Corpus:
    whole = corpus.words
    gone = whole.documents(incident_ids)
    holders = _holders(gone.values())

    def kept(id: str) -> bool:
        return id not in gone

    def frequency(name: str) -> int:
        return max(0, whole.frequency(name) - holders[term_hash(name)])

    return _narrowed(corpus, _Part(whole, kept, whole.size - len(gone), frequency), kept)


def only(corpus: Corpus, incident_ids: Collection[str]) -> Corpus:
    """With rarity as so small a knowledge base would see it."""
    few = corpus.words.documents(incident_ids)
    holders = _holders(few.values())
    part = _Part(corpus.words, few.__contains__, len(few), lambda name: holders[term_hash(name)])
    return replace(_narrowed(corpus, part, few.__contains__), scope=Scope(ids=frozenset(few)))
