"""From the messages so far to the next reply."""

from collections.abc import Sequence

from kb import ids
from kb.chat.messages import Message, Reply
from kb.chat.offers import offers
from kb.errors import InputError
from kb.knowledge_base import KnowledgeBase
from kb.records import Filters


def converse(
    kb: KnowledgeBase,
    messages: Sequence[Message],
    filters: Filters | None = None,
    base_url: str = "",
) -> Reply:
    """Answer the last message. Nothing is stored or logged."""
    if not messages or messages[-1].role != "user":
        raise InputError("The last message must be the user's.")
    answer = kb.search(next(m.content for m in messages if m.role == "user"), 5, filters)
    said = "\n".join(m.content for m in messages if m.role == "assistant")
    for _, fix in offers(answer):
        if (address := f"/incidents/{ids.incident_of(fix.id)}#{fix.id}\n") not in said:
            return Reply(reply=f"{fix.text}\n{base_url}{address}", fix=fix, answer=answer)
    return Reply(reply="I know no fix for this.", answer=answer)
