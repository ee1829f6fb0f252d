"""What knownfix reads (Thread), keeps (Incident, Fix) and says (Answer)."""

from typing import Any, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from kb import ids

Status = Literal["confirmed", "documented", "suggested", "failed"]
STATUSES: tuple[Status, ...] = get_args(Status)
Verdict = Literal["match", "related", "unknown"]
Markup = Literal["markdown", "html", "text"]
Environment = dict[str, list[str]]
LOCAL_SOURCE = "local"


class Record(BaseModel):
    # Validators are built on first use: a cold `knownfix search` needs only a few of them.
    model_config = ConfigDict(
        defer_build=True,
        coerce_numbers_to_str=True,
        json_schema_serialization_defaults_required=True,
    )


def _without_nulls(data: Any) -> Any:
    """Exporters write null for what they lack; that means the default."""
    if isinstance(data, dict) and None in data.values():
        return {key: value for key, value in data.items() if value is not None}
    return data


class Link(Record):
    """A pointer to another thread."""

    target: str = Field(description="The other thread's id or address, else its title.")
    kind: Literal["duplicate", "answer", "related"] = "related"
    post: int | None = Field(None, description="The post of this thread that holds the link.")

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, data: Any) -> Any:
        return {"target": data} if isinstance(data, str) else data


class Attachment(Record):
    """A text log attached to a post."""

    name: str
    text: str
    url: str | None = None


class Post(Record):
    # The default is no valid number, so that a real one is never left out as a default.
    number: int = Field(-1, ge=0, lt=2**63, description="Defaults to the post's position.")
    author: str | None = None
    author_url: str | None = None
    created_at: str | None = None
    body: str
    staff: bool = False
    likes: int = 0
    reply_to: int | None = None
    accepted: bool = False
    url: str | None = None
    licence: str | None = None
    attachments: list[Attachment] = []

    _drop_nulls = model_validator(mode="before")(_without_nulls)


class Thread(Record):
    id: str = Field(min_length=1, max_length=500)
    source: str | None = Field(None, max_length=500)
    url: str | None = None
    title: str = ""
    markup: Markup = "markdown"
    state: str | None = None
    tags: list[str] = []
    licence: str | None = None
    links: list[Link] = []
    posts: list[Post] = Field(min_length=1)

    _drop_nulls = model_validator(mode="before")(_without_nulls)

    @field_validator("id", "source")
    @classmethod
    def _printable(cls, name: str | None) -> str | None:
        if name is not None and not name.isprintable():
            raise ValueError("must not hold control characters")
        return name

    @model_validator(mode="after")
    def _number_posts(self) -> Self:
        previous = 0
        for post in self.posts:
            if "number" not in post.model_fields_set:
                post.number = previous + 1
            previous = post.number
        if len({post.number for post in self.posts}) < len(self.posts):
            raise ValueError("two posts have the same number")
        return self

    @property
    def source_name(self) -> str:
        """The stated source, else the one in the address, else the id's prefix."""
        if self.source:
            return ids.source_name(self.source)
        if self.url and (parts := ids.split_thread_url(self.url)):
            return parts[0]
        return self.id.rpartition("/")[0] or LOCAL_SOURCE


class Author(Record):
    name: str
    url: str | None = None


class Attribution(Record):
    """The credit that a source's licence asks for. Every door shows it beside the text."""

    site: str
    url: str | None = None
    authors: list[Author] = []
    licence: str
    licence_url: str | None = None
    note: str = "Excerpted and shortened."


class Fix(Record):
    id: str
    status: Status
    text: str
    commands: list[str] = []
    key_change: str | None = Field(None, description="The one flag or variable that changed.")
    evidence: str | None = Field(None, description="The words that show the status.")
    evidence_author: str | None = None
    evidence_post: int | None = None
    accepted: bool = Field(False, description="The forum marks this post as the answer.")
    thread_id: str
    post: int | None = None
    author: str | None = None
    url: str | None = None
    attribution: Attribution | None = None
    worked: int = Field(0, description="Votes that it worked.")
    did_not_work: int = 0
    corrected: bool = Field(False, description="A maintainer changed it.")


class Symptom(Record):
    summary: str
    errors: list[str] = []


class Incident(Record):
    id: str
    kind: Literal["extracted", "curated"] = "extracted"
    thread_id: str
    source: str = LOCAL_SOURCE
    title: str
    url: str | None = None
    post: int | None = Field(None, description="The post that first reports this failure.")
    symptom: Symptom
    environment: Environment = {}
    fixes: list[Fix] = []
    links: list[Link] = []
    attribution: Attribution | None = None
    hidden: bool = Field(False, description="A maintainer took it out of search.")

    @property
    def usable_fixes(self) -> list[Fix]:
        return [fix for fix in self.fixes if fix.status != "failed"]

    @property
    def status(self) -> str:
        """The best status among the fixes that did not fail, else `unsolved`."""
        statuses = (fix.status for fix in self.usable_fixes)
        return min(statuses, key=STATUSES.index, default="unsolved")


class ErrorLine(Record):
    line: int = Field(description="Where it is in the paste, counted from 1.")
    text: str


class Evidence(Record):
    paste: str
    known: str


class Report(Record):
    """Another thread about the same failure."""

    thread_id: str
    incident_id: str
    title: str
    url: str | None = None


class Result(Record):
    confidence: float = Field(ge=0, le=1, description="The probability of the same failure.")
    evidence: list[Evidence] = []
    also_seen: list[Report] = []
    incident: Incident


class Answer(Record):
    verdict: Verdict
    errors: list[ErrorLine] = []
    environment: Environment = Field({}, description="What the paste shows of its machine.")
    hint: str | None = None
    results: list[Result] = []


class Filters(Record):
    """Narrows a search or a listing. Every given field must hold."""

    source: str | None = None
    status: Literal["confirmed", "documented", "suggested", "unsolved"] | None = None
    environment: list[str] = Field(
        [], description="Each is a value (`A100`), a key (`nccl`) or both (`cuda=12`)."
    )
