"""Feeds the cluster from the store's change log."""

import re
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Any

from opensearchpy import NotFoundError, TransportError
from opensearchpy.helpers import bulk

from kb.index.document import INDEX_VERSION
from kb.index.following import FOREVER, FollowingIndex, reaches
from kb.index.opensearch.cluster import connect, reaching
from kb.index.opensearch.view import MAPPINGS, POSITION, OpenSearchView, source_of
from kb.settings import Settings
from kb.store.database import Database, Head
from kb.store.turns import feeding_turn

_WRITE_SECONDS = 120
_BULK_BYTES = 5_000_000
_BULK_RETRIES = 3
_SUPERSEDED = 409
_BUILD = re.compile(r"-(\d+)-[0-9a-f]{8}$")


class OpenSearchIndex(FollowingIndex):
    """Searches go through the alias `PREFIX-STORE-VERSION`. Each rebuild has its own index."""

    def __init__(self, database: Database, settings: Settings) -> None:
        super().__init__(database)
        assert settings.opensearch_url
        self._client = connect(settings.opensearch_url.get_secret_value())
        self._prefix, self._shards = settings.opensearch_prefix, settings.opensearch_shards
        self._view: OpenSearchView | None = None

    def close(self) -> None:
        self._client.close()

    def check(self, head: Head) -> None:
        if view := self._latest(head):
            with reaching():
                view.count()

    def repair(self, anyway: bool = False) -> str | None:
        """The cluster checks its own files."""
        with self._write_lock():
            self._view = None
            latest = self._latest(self._database.head())
            fault = None
            if latest and latest.shards != self._shards:
                fault = f"it had {latest.shards} shards, not {self._shards}"
            self._catch_up(anew=anyway or fault is not None)
            return fault

    def _write_lock(self, patience: float = FOREVER) -> AbstractContextManager[bool]:
        return feeding_turn(self._database, patience)

    def _alias(self, head: Head) -> str:
        return f"{self._prefix}-{head.store_id}-{INDEX_VERSION}"

    def _latest(self, head: Head) -> OpenSearchView | None:
        """Always asked of the cluster, so that no answer is given while it is down."""
        with reaching():
            try:
                found = self._client.get(index=self._alias(head), id=POSITION)
            except NotFoundError:
                return None
            view, position = self._view, found["_source"]
            if not (
                view and (view.build, view.sequence) == (found["_index"], position["sequence"])
            ):
                view = OpenSearchView(self._client, self._alias(head), found["_index"], position)
            self._view = view
            return view

    def _catch_up(self, anew: bool = False) -> OpenSearchView:
        head = self._database.head()
        view = None if anew else self._latest(head)
        if view and reaches(view, head):
            return view
        with reaching():
            if view and self._changes_after(view) is not None:
                self._feed(view.build, view.sequence, head, view.shards)
            else:
                self._rebuild(head)
        return self._latest(head) or self._catch_up()

    def _rebuild(self, head: Head) -> None:
        alias, indices = self._alias(head), self._client.indices
        build = f"{alias}-{uuid.uuid4().hex[:8]}"
        # Those of newer releases stay, so that two releases do not remove each other's.
        earlier = {
            name: alias in held["aliases"]
            for name, held in indices.get_alias(index=f"{self._prefix}-{head.store_id}-*").items()
            if (ours := _BUILD.search(name)) and int(ours[1]) <= INDEX_VERSION
        }
        settings = {"number_of_shards": self._shards, "auto_expand_replicas": "0-1"}
        body = {"settings": settings, "mappings": MAPPINGS, "aliases": {f"{build}-feed": {}}}
        # What killed rebuilds left goes first, to make room.
        for name in [
            name for name in earlier if name.startswith(f"{alias}-") and not earlier[name]
        ]:
            indices.delete(index=name, request_timeout=_WRITE_SECONDS)
            del earlier[name]
        indices.create(index=build, body=body, request_timeout=_WRITE_SECONDS)
        self._feed(build, 0, head, self._shards)
        switch = [{"add": {"index": build, "alias": alias}}]
        switch += [{"remove_index": {"index": name}} for name in earlier]
        indices.update_aliases(body={"actions": switch}, request_timeout=_WRITE_SECONDS)

    def _feed(self, build: str, sequence: int, head: Head, shards: int) -> None:
        """The position moves last, so the next feeder repeats whatever a killed one began."""
        self._send(build, self._actions(sequence, head))
        self._client.indices.refresh(index=build, request_timeout=_WRITE_SECONDS)
        position = {"epoch": head.epoch, "sequence": head.last_change, "shards": shards}
        self._send(build, iter([_action(POSITION, head.last_change, position)]))

    def _actions(self, sequence: int, head: Head) -> Iterator[dict[str, Any]]:
        for change in self._changes(sequence, head.last_change):
            if change.analysis or sequence:
                source = change.analysis and source_of(*change.analysis)
                yield _action(change.incident_id, change.sequence, source)

    def _send(self, build: str, actions: Iterator[dict[str, Any]]) -> None:
        # Through an alias: a write to a deleted index's own name would create it again, half full.
        _, refused = bulk(
            self._client,
            actions,
            index=f"{build}-feed",
            require_alias=True,
            max_chunk_bytes=_BULK_BYTES,
            max_retries=_BULK_RETRIES,
            raise_on_error=False,
            request_timeout=_WRITE_SECONDS,
        )
        for item in refused:
            [outcome] = item.values()
            if "error" in outcome and outcome["status"] != _SUPERSEDED:
                raise TransportError(outcome["status"], outcome["error"]["type"])


def _action(id: str, sequence: int, source: dict[str, Any] | None) -> dict[str, Any]:
    """Numbered by its change, so that a feeder that lost its turn cannot undo a later one."""
    versioned = {"_id": id, "version": sequence, "version_type": "external_gte"}
    return {**versioned, "_source": source} if source else {**versioned, "_op_type": "delete"}
