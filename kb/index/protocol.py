"""What search needs of a word index."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Protocol

from kb.index.document import Document
from kb.index.scope import EVERYTHING, Scope
from kb.store.database import Head


class WordView(Protocol):
    """The index at one moment."""

    @property
    def size(self) -> int: ...

    @property
    def frequency(self) -> Callable[[str], int]:
        """How many documents hold a term."""

    def expect(self, lines: Iterable[str]) -> None:
        """Their terms' frequencies will be asked for, so a remote index fetches them together."""

    def best(
        self,
        queries: Mapping[str, tuple[Mapping[str, float], int]],
        scope: Scope = EVERYTHING,
    ) -> tuple[dict[str, Document], list[dict[str, float]]]:
        """For each field's (weighted terms, count), the best ids by BM25; and their documents."""

    def documents(self, incident_ids: Collection[str]) -> dict[str, Document]: ...


class WordIndex(Protocol):
    def view(self, head: Head, wait: bool = False) -> WordView: ...
