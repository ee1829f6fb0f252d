"""Which incidents a search may find."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from kb.records import Filters, Incident
from kb.store.rows import digest, source_spellings, storable

TAGS = "tags"
"""The index's field for source and status, so that a filter by those needs no list of ids."""


def _source_tag(source: str) -> str:
    return digest(storable(source).encode())


def tags_of(incident: Incident) -> tuple[str, ...]:
    return _source_tag(incident.source), incident.status


@dataclass(frozen=True)
class Scope:
    tags: tuple[frozenset[str], ...] = ()
    """An incident needs one tag of each set."""
    ids: frozenset[str] | None = None
    """For a filter that tags cannot state."""

    @classmethod
    def by_tags(cls, filters: Filters) -> Self:
        """Of its source and status."""
        sources = frozenset(map(_source_tag, source_spellings(filters.source)))
        statuses = frozenset([filters.status] if filters.status else [])
        return cls(tuple(filter(None, (sources, statuses))))

    @property
    def is_empty(self) -> bool:
        return self.ids is not None and not self.ids

    def holds(self, id: str, tags: Collection[str]) -> bool:
        is_listed = self.ids is None or id in self.ids
        return is_listed and not any(each.isdisjoint(tags) for each in self.tags)


EVERYTHING, NOTHING = Scope(), Scope(ids=frozenset())
