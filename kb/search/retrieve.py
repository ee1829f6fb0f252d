"""The incidents worth a closer look: by words, by error phrases, by meaning and by links."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Self

from kb.index.document import Document, line_key
from kb.index.protocol import WordView
from kb.search.corpus import Corpus
from kb.search.query import Query
from kb.store.graph import Edge
from kb.text.terms import phrases

_NEAREST, _SCORED_BY_MEANING = 60, 150
_BY_WORDS, _BY_HEADLINE, _BY_MEANING = 45, 25, 25
_ANSWERED, _CURATED = 10, 8
_JUST_UNDER = 0.9
_MOST_TERMS, _MOST_HEADLINE_TERMS = 30, 40
_MOST_RAREST_TERMS = 20
_LINES_LOOKED_UP, _LINE_WEIGHT = 3, 2
_CONTEXT_WEIGHT = 0.4
_PHRASE_WEIGHT = 0.6
_CAUSE_WEIGHT = 1.5
_LINKS_FOLLOWED_FROM = 12
_MOST_LINKED = 20


@dataclass(frozen=True)
class Hits:
    scores: dict[str, float] = field(default_factory=dict)
    """By incident, the best first."""
    unlisted: float = 0
    """The score to assume for any other."""

    @classmethod
    def cut_at(cls, most: int, scores: dict[str, float]) -> Self:
        """What a full list left out came just after its last. A short list left out nothing."""
        return cls(scores, min(scores.values()) * _JUST_UNDER if len(scores) == most else 0)

    def first(self, count: int) -> list[str]:
        return list(self.scores)[:count]


@dataclass(frozen=True)
class Candidates:
    documents: list[Document]
    by_words: Hits = Hits()
    by_headline: Hits = Hits()
    by_meaning: Hits = Hits()
    edges: list[Edge] = field(default_factory=list)


def _word_query(query: Query, view: WordView) -> dict[str, float]:
    stated = {name for row in query.error_rows for name in query.line_terms[row]}
    weights = {
        name: 1 if name in stated else _CONTEXT_WEIGHT
        for name in query.rarity
        if view.frequency(name)
    }
    best = sorted(weights, key=lambda name: -weights[name] * query.rarity[name])
    return {name: weights[name] for name in best[:_MOST_TERMS]}


def _headline_query(query: Query, view: WordView) -> dict[str, float]:
    """The rarest words and phrases of the errors, against titles and error lines alone."""
    worth: dict[str, float] = {}
    for row in query.error_rows:
        terms = query.line_terms[row]
        rarity = [query.rarity[name] if view.frequency(name) else None for name in terms]
        worth |= {name: r for name, r in zip(terms, rarity, strict=True) if r is not None}
        for phrase, left, right in zip(phrases(terms), rarity, rarity[1:], strict=False):
            if left is not None and right is not None:
                worth[phrase] = (left + right) * _PHRASE_WEIGHT
    lines = (line_key(query.lines[row].masked) for row in query.error_rows[:_LINES_LOOKED_UP])
    # The cause must not be crowded out by the rare words of what followed from it.
    cause = query.line_terms[query.error_rows[0]]
    worth |= {
        name: worth[name] * _CAUSE_WEIGHT for name in (*cause, *phrases(cause)) if name in worth
    }
    best = sorted(worth, key=lambda name: -worth[name])[:_MOST_HEADLINE_TERMS]
    return dict.fromkeys(lines, _LINE_WEIGHT) | dict.fromkeys(best, 1)


def retrieve(query: Query, corpus: Corpus) -> Candidates:
    view, scope = corpus.words, corpus.scope
    if not query.lines or not view.size:
        return Candidates([])
    headline = _headline_query(query, view)
    rarest = dict(islice(headline.items(), _MOST_RAREST_TERMS))
    queries = {
        "terms": (_word_query(query, view), _BY_WORDS),
        "headline": (headline, _BY_HEADLINE),
        "answered": (rarest, _ANSWERED),
        "curated": (rarest, _CURATED),
    }
    documents, (words, headlines, *_) = view.best(queries, scope)
    # On printed errors the vectors add nothing to the words, unless those find nothing.
    nearest = {}
    if query.is_question or not headlines:
        wider = {"terms": (queries["terms"][0], _SCORED_BY_MEANING)}
        nearest = corpus.nearest(query.gist, _NEAREST, lambda: view.best(wider, scope)[0])
    by_words, by_headline, by_meaning = map(
        Hits.cut_at, (_BY_WORDS, _BY_HEADLINE, _NEAREST), (words, headlines, nearest)
    )
    near = by_meaning.first(_BY_MEANING)
    edges = corpus.edges([*documents, *near]) if documents or near else []
    leading = {*by_words.first(_LINKS_FOLLOWED_FROM), *by_headline.first(_LINKS_FOLLOWED_FROM)}
    pointed_to = {edge.target for edge in edges if edge.origin in leading} - documents.keys()
    added = view.documents({*near, *sorted(pointed_to)[:_MOST_LINKED]} - documents.keys())
    documents |= {id: each for id, each in added.items() if scope.holds(id, each.tags)}
    # By id, so that a tie does not fall by the order of indexing.
    ordered = [documents[id] for id in sorted(documents)]
    return Candidates(ordered, by_words, by_headline, by_meaning, edges)
