"""Links between threads, resolved to incidents."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import BindParameter, Connection, bindparam, select, union

from kb.store.schema import aliases, incidents, links

_origin, _target = incidents.alias("origin"), incidents.alias("target")
_EDGES = (
    select(links.c.incident_id, _target.c.id, links.c.kind)
    .join(aliases, aliases.c.alias == links.c.alias)
    .join(_target, (_target.c.thread_id == aliases.c.thread_id) & (_target.c.position == 0))
    .join(_origin, _origin.c.id == links.c.incident_id)
    .where(_origin.c.thread_id != _target.c.thread_id, ~_origin.c.hidden, ~_target.c.hidden)
)
_IDS: BindParameter[list[str]] = bindparam("ids", expanding=True)
_TOUCHING = union(_EDGES.where(links.c.incident_id.in_(_IDS)), _EDGES.where(_target.c.id.in_(_IDS)))


class Edge(NamedTuple):
    origin: str
    target: str
    """The main incident of the linked thread."""
    kind: str


def edges_touching(connection: Connection, incident_ids: Collection[str]) -> list[Edge]:
    rows = connection.execute(_TOUCHING, {"ids": list(incident_ids)})
    return sorted(Edge(*row) for row in rows)
