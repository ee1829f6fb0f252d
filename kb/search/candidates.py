"""The incidents worth a closer look: by words, by error phrases, by meaning and by links."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from kb.index.profile import Profile
from kb.index.view import WordView
from kb.search.paste import Paste
from kb.store.graph import Edge
from kb.text.terms import phrases

_BY_WORDS, _BY_HEADLINE, _BY_MEANING = 45, 25, 15
_MOST_TERMS, _MOST_HEADLINE_TERMS = 30, 40
_CONTEXT_WEIGHT = 0.4
_PHRASE_WEIGHT = 0.6
_LINKS_FOLLOWED_FROM = 12
_MOST_LINKED = 20


@dataclass
class Candidates:
    profiles: list[Profile]
    by_words: dict[str, float] = field(default_factory=dict)
    by_headline: dict[str, float] = field(default_factory=dict)
    by_meaning: dict[str, float] = field(default_factory=dict)
    edges: list[Edge] = field(default_factory=list)

    def keeping(self, wanted: Callable[[Profile], bool]) -> "Candidates":
        """As if the knowledge base held none of the others."""
        gone = {profile.id for profile in self.profiles if not wanted(profile)}
        by_words, by_headline, by_meaning = (
            {id: score for id, score in scores.items() if id not in gone}
            for scores in (self.by_words, self.by_headline, self.by_meaning)
        )
        return Candidates(
            [profile for profile in self.profiles if profile.id not in gone],
            by_words,
            by_headline,
            by_meaning,
            [edge for edge in self.edges if edge.origin not in gone and edge.target not in gone],
        )


def _word_query(paste: Paste, view: WordView) -> dict[str, float]:
    stated = {name for row in paste.error_rows for name in paste.line_terms[row]}
    weights = {
        name: 1 if name in stated else _CONTEXT_WEIGHT
        for name in paste.rarity
        if view.frequency(name)
    }
    best = sorted(weights, key=lambda name: -weights[name] * paste.rarity[name])
    return {name: weights[name] for name in best[:_MOST_TERMS]}


def _headline_query(paste: Paste, view: WordView) -> dict[str, float]:
    """The rarest words and phrases of the errors, against titles and error lines alone."""
    worth: dict[str, float] = {}
    for row in paste.error_rows:
        terms = paste.line_terms[row]
        rarity = [paste.rarity[name] if view.frequency(name) else None for name in terms]
        worth |= {name: r for name, r in zip(terms, rarity, strict=True) if r is not None}
        for phrase, left, right in zip(phrases(terms), rarity, rarity[1:], strict=False):
            if left is not None and right is not None:
                worth[phrase] = (left + right) * _PHRASE_WEIGHT
    return dict.fromkeys(sorted(worth, key=lambda name: -worth[name])[:_MOST_HEADLINE_TERMS], 1)


def gather(
    paste: Paste,
    view: WordView,
    by_meaning: dict[str, float],
    edges_touching: Callable[[Collection[str]], list[Edge]],
    among: Collection[str] | None,
) -> Candidates:
    queries = {
        "terms": (_word_query(paste, view), _BY_WORDS),
        "headline": (_headline_query(paste, view), _BY_HEADLINE),
    }
    profiles, (by_words, by_headline) = view.best(queries, among)
    near = list(by_meaning)[:_BY_MEANING]
    edges = edges_touching([*profiles, *near]) if profiles or near else []
    leading = {*list(by_words)[:_LINKS_FOLLOWED_FROM], *list(by_headline)[:_LINKS_FOLLOWED_FROM]}
    pointed_to = {edge.target for edge in edges if edge.origin in leading} - profiles.keys()
    linked = sorted(id for id in pointed_to if among is None or id in among)[:_MOST_LINKED]
    profiles |= view.profiles({*near, *linked} - profiles.keys())
    # By id, so that a tie does not fall by the order of indexing.
    ordered = [profiles[id] for id in sorted(profiles)]
    return Candidates(ordered, by_words, by_headline, by_meaning, edges)
