"""All that a search reads, as of one moment."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from kb.index.protocol import WordView
from kb.index.scope import EVERYTHING, Scope, tags_of
from kb.records import Incident
from kb.search.rarity import rarity_in
from kb.store.graph import Edge

Pool = Callable[[], Collection[str]]
"""Gives incidents to choose from, where the vectors have no index of their own."""


@dataclass(frozen=True)
class Corpus:
    words: WordView
    nearest: Callable[[str, int, Pool], dict[str, float]]
    """So many incidents that are closest in meaning to a text."""
    edges: Callable[[Collection[str]], list[Edge]]
    """The links to and from some incidents."""
    records: Callable[[Collection[str]], Mapping[str, Incident]]
    """From the store, so that one which was deleted or hidden a moment ago is not shown."""
    lines: Callable[[Collection[str]], Mapping[str, list[str]]]
    """What some incidents' logs printed."""
    scope: Scope = EVERYTHING

    def records_in_scope(self, incident_ids: Collection[str]) -> dict[str, Incident]:
        found = self.records(incident_ids)
        return {id: each for id, each in found.items() if self.scope.holds(id, tags_of(each))}

    @property
    def rarity(self) -> Callable[[str], float]:
        return rarity_in(self.words.size, self.words.frequency)
