"""From the messages so far to the next reply."""

from collections.abc import Sequence

from kb.chat.case import DID_IT_HELP, PASTE, PASTE_THE_NEW, RESTARTED, Case, Change, facts_in
from kb.chat.excerpt import excerpt
from kb.chat.facts import Facts, describe
from kb.chat.intents import Intent
from kb.chat.messages import Message, Question, Reply
from kb.chat.replies import Replies
from kb.chat.turn import Turn, read_turn
from kb.chat.utterance import Utterance, read_message
from kb.errors import InputError
from kb.knowledge_base import KnowledgeBase
from kb.records import Answer, Filters

MOST_MESSAGES = 200
_ABOUT_FIXES = (Intent.WHY, Intent.TRIED, Intent.REPEAT)
_NO_CASE = "I have no failure to go on yet."
_OPENINGS: dict[Intent | None, str] = {Intent.HELLO: "Hello.", Intent.RESTART: RESTARTED}
_STOCK: dict[Intent | None, str] = {
    Intent.WAIT: "Tell me how it goes. If it does not help, I will look for the next fix.",
    Intent.UNSURE: "That is fine. Go by what I found above, and tell me how it goes.",
    Intent.THANKS: "You are welcome. Tell me whether it worked, or paste another error.",
    Intent.HELLO: f"Hello. {PASTE}",
}
_UNPLACED = (
    "I don't understand that: I can only look up failures and say what the threads say. "
    'Tell me "that didn\'t work" or "it worked", ask "why?" or "what else did they try?", '
    "say what you run it on, or paste another log."
)
_DOUBT = f"{DID_IT_HELP} I could not tell from that. If there is a new error, paste it."
_SAME_ERROR = "That is the same error, so I take it that the fix did not help."
_STILL_BEST = "The best fix that I know is still this one."
_IF_ANOTHER = 'If that was another failure, say "new error" and paste it again.'


def converse(
    kb: KnowledgeBase,
    messages: Sequence[Message],
    filters: Filters | None = None,
    base_url: str = "",
    *,
    llm: bool = True,
) -> Reply:
    """Answer the last message. No message is stored or logged.

    `base_url` is where the page is served. It starts the permanent address of each fix.
    """
    _check(messages)
    case, said = Case.after(messages), read_message(messages[-1].content)
    turn, stated = read_turn(kb, case, said), case.stated
    if turn.intent is Intent.RESTART and turn.change is Change.NONE:
        case = Case()
    if turn.change is not Change.NONE:
        case.stated = stated.then(facts_in(said, case.fork))
    case.take(said, turn.change, turn.turns_down)
    answer = Answer(verdict="unknown")
    if case.reports:
        llm &= turn.change is not Change.NONE or turn.turns_down or turn.intent in _ABOUT_FIXES
        answer = kb.look_up(case.text, filters=filters, machine=case.stated.have, llm=llm)
    answer.environment = Facts(answer.environment).then(case.stated).have
    reply = _reply(Replies(kb, case, answer, base_url), turn, stated)
    is_news = turn.change in (Change.OPENED, Change.REPLACED)
    if is_news or said.has_paste:
        reply.error_lines = _error_lines(said, reply, alone=case.reports == [said])
    reply.excerpt = excerpt(said, answer.environment)
    # Each turn searches for the failure again, so only its news is counted.
    if is_news:
        kb.gaps.note(answer)
    elif reply.kind == "exhausted" and all(reply.reply != m.content for m in messages):
        kb.gaps.note_exhausted(answer)
    return reply


def _check(messages: Sequence[Message]) -> None:
    if not messages or messages[-1].role != "user":
        raise InputError("The last message must have the role `user`.")
    if not messages[-1].content.strip():
        raise InputError("The message is empty. Paste the error, or the end of the log.")
    if len(messages) > MOST_MESSAGES:
        raise InputError(f"A conversation holds at most {MOST_MESSAGES} messages. Start a new one.")


def _error_lines(said: Utterance, reply: Reply, alone: bool) -> list[int]:
    if alone:
        return sorted({error.line for error in reply.answer.errors})
    return sorted({line.number for line in said.log.errors[:5]})


def _noted(before: Facts, now: Facts) -> str:
    have = {key: values for key, values in now.have.items() if values != before.have.get(key)}
    lack = [
        value
        for key in now.lack
        if now.lack[key] != before.lack.get(key)
        for value in now.lack[key]
    ]
    parts = [*describe(have), *([f"not {', '.join(lack)}"] if lack else [])]
    return f"Noted ({'; '.join(parts)})." if parts else "Noted."


def _reply(replies: Replies, turn: Turn, stated_before: Facts) -> Reply:
    case, said, change = replies.case, turn.said, turn.change
    match change:
        case Change.OPENED:
            return replies.best(None)
        case Change.REPLACED:
            return replies.best(change.value)
        case Change.MORE_TEXT:
            return replies.best(change.value, f"{_STILL_BEST} {_IF_ANOTHER}", turn.turns_down)
        case Change.MORE_FACTS:
            return replies.best(_noted(stated_before, case.stated), _STILL_BEST, turn.turns_down)
    if not case.reports:
        return replies.say(f"{_OPENINGS.get(turn.intent, _NO_CASE)} {PASTE}")
    if turn.turns_down:
        return replies.best(_SAME_ERROR if turn.repeats else None, moves_on=True)
    match turn.intent:
        case Intent.ANOTHER:
            return replies.say(PASTE_THE_NEW)
        case Intent.WORKED:
            return replies.worked(case.named_in(said))
        case Intent.WHY:
            return replies.why()
        case Intent.TRIED:
            return replies.tried()
        case Intent.REPEAT:
            return replies.best(None)
        case Intent.DRAFT:
            return replies.draft()
        case None if case.offered:
            question = Question(text=_DOUBT, choices=["It worked", "That didn't work"])
            return replies.say(_DOUBT, question=question)
    return replies.say(_STOCK.get(turn.intent, _UNPLACED))
