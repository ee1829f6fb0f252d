"""What goes into a conversation, and what comes out."""

from typing import Literal

from pydantic import Field

from kb.records import Answer, Fix, Record


class Message(Record):
    role: Literal["user", "assistant"]
    content: str


class Reply(Record):
    reply: str = Field(description="Plain text. Send it back unchanged as an `assistant` message.")
    fix: Fix | None = Field(None, description="The fix that the reply offers or is about.")
    answer: Answer
