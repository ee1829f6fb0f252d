"""The bodies and queries that only the REST API has."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal, Self

from fastapi import Query
from pydantic import BaseModel, ConfigDict, Field, model_validator

from kb.chat import Message
from kb.knowledge_base import MOST_RESULTS
from kb.records import Correction, Entry, Filters, Incident, Record, Status, Thread
from service.api.problems import field_path

_Name = Annotated[str, Field(max_length=500)]
_Facets = Annotated[
    list[_Name], Field(max_length=20, description=Filters.model_fields["environment"].description)
]
_Llm = Annotated[bool, Field(description="False keeps it from the server's language model.")]
_Limit = Annotated[int, Field(ge=1, le=MOST_RESULTS, description="The most results to give.")]


_KINDS: list[tuple[Any, str]] = [
    (bool, "a boolean"),
    (int | float, "a number"),
    (str, "a string"),
    (list, "an array"),
    (dict | BaseModel, "an object"),
]


def _kind(value: object) -> str:
    return next((name for kind, name in _KINDS if isinstance(value, kind)), "null")


def _converted(given: Any, parsed: Any, *path: object) -> Iterator[str]:
    """Where validation changed a value's JSON type."""
    if _kind(given) != _kind(parsed):
        yield f"{field_path(path)} should be {_kind(parsed)}"
    elif isinstance(given, list):
        for index, pair in enumerate(zip(given, parsed, strict=False)):
            yield from _converted(*pair, *path, index)
    elif isinstance(given, dict):
        for name, value in dict(parsed).items():
            if name in given:
                yield from _converted(given[name], value, *path, name)


class _Input(Record):
    # FastAPI builds these under a filter of its own; built later, they make pydantic warn.
    model_config = ConfigDict(defer_build=False)


class _Body(_Input):
    """Records forgive a file its loose types. A request keeps to the published schema."""

    @model_validator(mode="wrap")
    @classmethod
    def _as_published(cls, given: Any, parse: Callable[[Any], Self]) -> Self:
        parsed = parse(given)
        if fault := next(_converted(given, parsed), None):
            raise ValueError(fault)
        return parsed


class RequestFilters(_Input):
    """Narrows a search or a listing. Every given field must hold."""

    model_config = ConfigDict(extra="forbid")

    source: _Name | None = Field(None, description="One source, as `/v1/stats` names it.")
    status: Literal["confirmed", "documented", "suggested", "unsolved"] | None = Field(
        None, description="The status of an incident's best fix."
    )
    environment: _Facets = []

    def plain(self) -> Filters:
        environment = [facet for facet in self.environment if facet]
        return Filters(source=self.source or None, status=self.status, environment=environment)


class _FilterQuery(RequestFilters):
    model_config = ConfigDict(extra="ignore")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, query: dict[str, Any]) -> dict[str, Any]:
        """A form sends `status=` for a choice that was not made."""
        return {name: value for name, value in query.items() if value != ""}


class _SearchQuery(_FilterQuery):
    limit: _Limit = 5
    llm: _Llm = True


class _PageQuery(_FilterQuery):
    hidden: bool = Field(False, description="List the hidden ones instead. Maintainers only.")
    q: _Name = Field("", description="Words that the record must hold, in any letter case.")
    offset: int = Field(0, ge=0)
    limit: int = Field(20, ge=1, le=100)


SearchQuery = Annotated[_SearchQuery, Query()]
PageQuery = Annotated[_PageQuery, Query()]


class SearchRequest(_Body):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(
        description="A log, a question, or both. It is neither stored nor logged.",
        json_schema_extra={"minLength": 1},
    )
    limit: _Limit = 5
    filters: RequestFilters | None = None
    llm: _Llm = True


class ChatRequest(_Body):
    messages: list[Message] = Field(
        min_length=1,
        max_length=200,
        description="The whole conversation, earlier replies included as `assistant`.",
    )
    filters: RequestFilters | None = None
    llm: _Llm = True


class Feedback(_Body):
    fix_id: _Name
    worked: bool
    voter: _Name | None = Field(
        None,
        description="Any stable name. Without it, the voter is the caller's address. For anyone "
        "but a maintainer, an address counts five times at most.",
    )


class NewThread(Thread, _Body):
    """A thread, as in the JSON Lines format."""


class NewCorrection(Correction, _Body):
    """A change to a fix (`text`, `commands`, `status`) or to an incident (`hidden`)."""

    reset_votes: bool = Field(False, description="Set its votes aside, if this rewrites the fix.")


class NewIncident(Entry, _Body):
    """An incident that a maintainer wrote. It keeps the stated status of each fix."""

    source: str = Field("maintainers", max_length=200, pattern=r"^[^\x00-\x1f]+$")


class NewFix(_Body):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(min_length=1, pattern=r"\S")
    commands: list[str] = Field([], description="Each may have several lines.")
    status: Status = "suggested"
    url: str | None = Field(None, description="Where it comes from.")


class FormattedPost(Record):
    number: int
    tree: list[Any] = Field(description="Texts, and `{tag, children}` of a few harmless tags.")


class StoredThread(Record):
    id: str
    outcome: Literal["added", "updated", "unchanged"]
    incidents: list[Incident] = Field(description="What was extracted from it.")


class Session(Record):
    read: bool
    vote: bool
    write: bool
    llm: str | None = Field(None, description="The language model that searches are sent to.")
    keeps_unanswered: bool = Field(description="The cause line of an unanswered search is kept.")


class Health(Record):
    status: Literal["ok"] = "ok"
