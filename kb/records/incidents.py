"""What knownfix keeps of a thread."""

from collections.abc import Sequence
from typing import Literal, Self, TypedDict, get_args

from pydantic import Field, model_validator

from kb.records.base import Record
from kb.records.threads import LOCAL_SOURCE, Link
from kb.text.cautions import caution_for
from kb.text.placeholders import placeholders_in

Status = Literal["confirmed", "documented", "suggested", "failed"]
STATUSES: tuple[Status, ...] = get_args(Status)
Environment = dict[str, list[str]]
# Larger numbers are GitHub's and Stack Exchange's ids, which no reader of the thread sees.
_LAST_POSITION = 9999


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


class Step(Record):
    kind: Literal["text", "command", "code"]
    text: str


def steps_of(text: str, commands: Sequence[str]) -> list[Step]:
    """For a fix that was given as a text and then its commands."""
    return [Step(kind="text", text=text), *(Step(kind="command", text=c) for c in commands)]


class Wording(TypedDict):
    steps: list[Step]
    text: str
    commands: list[str]
    caution: str | None
    placeholders: list[str]


def worded(steps: list[Step]) -> Wording:
    """The fields of a Fix that follow from its steps."""
    commands = [step.text for step in steps if step.kind != "text"]
    text = " ".join(step.text for step in steps if step.kind == "text")
    caution = caution_for(step.text for step in steps)
    return Wording(
        steps=steps,
        text=text or commands[0],
        commands=commands,
        caution=caution,
        placeholders=placeholders_in(
            (step.text for step in steps if step.kind == "command"),
            (step.text for step in steps if step.kind == "code"),
        ),
    )


class Fix(Record):
    id: str
    status: Status
    steps: list[Step] = Field([], description="Sentences, commands and code, in their order.")
    text: str
    commands: list[str] = []
    caution: str | None = Field(None, description="Why to think before running it.")
    placeholders: list[str] = Field([], description="The reader's to replace in its commands.")
    date: str | None = Field(None, description="The day on which it was written.")
    version: str | None = Field(None, description="The release that is said to mend it.")
    error: str | None = Field(None, description="The error line that it answers.")
    error_post: int | None = Field(None, description="The post that raised that error.")
    remedy_chance: float | None = Field(None, description="That it is a remedy, and no remark.")
    worked_chance: float | None = Field(None, description="That it worked in its thread.")
    key_change: str | None = Field(None, description="The one flag or variable that changed.")
    reproduced: str | None = Field(None, description="The release on which it was seen to work.")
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
    rewritten: bool = Field(False, description="Its words are no longer those of its post.")
    added: bool = Field(False, description="A maintainer added it to the incident.")

    @model_validator(mode="after")
    def _has_steps(self) -> Self:
        """Format 1 stored none."""
        if not self.steps:
            self.steps = steps_of(self.text, self.commands)
            self.caution = caution_for([self.text, *self.commands])
            self.placeholders = placeholders_in(self.commands)
        return self

    @property
    def place(self) -> str:
        """Where to find it without a link."""
        if self.post and self.post <= _LAST_POSITION:
            return f"{self.thread_id}, post {self.post}"
        return f"{self.thread_id}, a post by {self.author}" if self.author else self.thread_id


class PostError(Record):
    post: int
    text: str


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
    post_errors: list[PostError] = Field([], description="The errors that any of its posts show.")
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


def in_one_line(environment: Environment) -> str:
    return "; ".join(f"{key} {', '.join(values)}" for key, values in environment.items())
