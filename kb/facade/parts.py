"""Opens the store, the indexes and the encoder, and keeps them in step."""

import logging
from collections.abc import Collection
from pathlib import Path

from kb.disk import RESTORE_PREFIX, clear_abandoned
from kb.errors import ClusterError, InputError, StoreError
from kb.index.analysis import Analyses
from kb.index.embedder import Embedder, Progress
from kb.index.encoder import Vectors
from kb.index.following import FollowingIndex
from kb.index.vectors import StoredVectors, VectorIndex
from kb.index.words import TantivyIndex
from kb.settings import DEFAULT_MODEL, Settings, read_settings, store_place
from kb.store.database import Database

_log = logging.getLogger("knownfix")
_INDEX_FOLDER = "index"


class Parts:
    def __init__(
        self, data: str | Path | None, model: str | None, database_url: str | None
    ) -> None:
        self.folder, database_url = store_place(data, database_url)
        indexes = self.folder.absolute() / _INDEX_FOLDER
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(
                f"{self.folder} cannot be the data folder: {error.strerror}"
            ) from error
        clear_abandoned(self.folder, RESTORE_PREFIX)
        self._database = Database(self.folder, database_url)
        self.store_name = self._database.name
        self._settings = read_settings(Settings)
        self._embedder = Embedder(self._database, model or self._settings.model)
        self.shares_index = self._settings.opensearch_url is not None
        """Whether the index is in a cluster. Then none is kept on disk."""
        self._words: FollowingIndex
        self._vectors: VectorIndex | StoredVectors
        if self.shares_index:
            self._words = _in_cluster(self._database, self._settings)
            self._vectors = StoredVectors(self._database, self._embedder)
        else:
            self._words = TantivyIndex(indexes, self._database)
            self._vectors = VectorIndex(indexes, self._database, self._embedder)
        self._outage_told = False

    def check_health(self) -> None:
        """Raises StoreError unless a search could be answered."""
        self._words.check(self._database.head())

    def index_lag(self) -> int:
        """How many changed incidents the word index has yet to take in."""
        return self._words.lag()

    def refresh(self, *, vectors: bool = False, ready: Analyses | None = None) -> None:
        """Bring the word index up to date now. A search would otherwise do it."""
        self._words.ready = ready or {}
        try:
            self._follow_words(wait=True)
        finally:
            self._words.ready = {}
        if vectors:
            self._follow_vectors()

    def _follow_words(self, wait: bool) -> None:
        """A write is whole once it is stored, so an outage of the cluster does not fail it."""
        try:
            self._words.view(self._database.head(), wait)
            self._outage_told = False
        except ClusterError as error:
            if not self._outage_told:
                _log.warning("%s Writes are stored, and the index will catch up.", error)
            self._outage_told = True

    def _follow_vectors(self) -> None:
        if isinstance(self._vectors, VectorIndex):
            self._vectors.follow(self._database.head())

    def embed(
        self, progress: Progress | None = None, *, thread_ids: Collection[str] | None = None
    ) -> int:
        """Fill in the missing vectors, of a few threads or of all. Returns how many."""
        filled = self._embedder.fill(progress, thread_ids)
        if filled:
            self._follow_vectors()
        return filled

    def sentence_vector(self, text: str) -> Vectors | None:
        """By the default encoder, for models that were fitted on it. None with any other."""
        encoder = self._embedder.encoder() if self._embedder.name == DEFAULT_MODEL else None
        return encoder.encode([text])[0] if encoder else None

    def warm_up(self) -> None:
        """Load the indexes and the model, so that the first search is as quick as the rest."""
        self._follow_words(wait=False)
        if self._embedder.encoder():
            self._follow_vectors()


def _in_cluster(database: Database, settings: Settings) -> FollowingIndex:
    try:
        from kb.index.opensearch.index import OpenSearchIndex

        return OpenSearchIndex(database, settings)
    except ImportError as error:
        raise InputError("KNOWNFIX_OPENSEARCH_URL needs knownfix's `opensearch` extra") from error
