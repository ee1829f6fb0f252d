"""The messages and the dialog that Slack shows."""

from typing import Any

from kb import Answer, Fix, Incident
from kb.ids import incident_of
from kb.records import Attribution
from service.slack.blocks import (
    LONGEST_TEXT,
    Block,
    button,
    code,
    context,
    escape,
    link,
    markup,
    plain,
    section,
)
from service.slack.progress import Offer, Progress, error_line, offers_of

Message = dict[str, Any]
WORKED, DID_NOT_WORK, SHARE = "worked", "did_not_work", "share"
DIALOG, SHORTCUT = "paste", "find_a_fix"

_MOST_COMMANDS = 8
_MOST_THREADS = 3
_MOST_AUTHORS = 7
_LONGEST_QUOTE = 500
_LONGEST_NAME = 80
_KNOWN = "This failure is known."
_RELATED = "Not a sure match. This looks related, and may be a different failure."
_UNKNOWN = "Unknown: nothing in the knowledge base matches this."
_STATUS = {
    "confirmed": "Confirmed fix",
    "documented": "Documented fix",
    "suggested": "Suggested fix, which nobody confirmed",
}
_STATUS_IF_RELATED = {
    "confirmed": "What fixed that one",
    "documented": "The documented fix for that one",
    "suggested": "Suggested for that one, but not confirmed",
}


def _private(headline: str, *blocks: Block) -> Message:
    return {
        "response_type": "ephemeral",
        "text": headline,
        "blocks": [section(markup(f"*{headline}*")), *blocks],
    }


def notice(text: str) -> Message:
    said = plain(text)
    return {"response_type": "ephemeral", "text": said["text"], "blocks": [section(said)]}


def _title(incident: Incident) -> str:
    return link(incident.title or incident.symptom.summary, incident.url)


def _error(line: str) -> list[Block]:
    return [block] if line and (block := code(line)) else []


def _credit(attribution: Attribution) -> list[Block]:
    site, licence = link(attribution.site, attribution.url), attribution.licence
    parts = [
        markup(f"From {site}, under {link(licence, attribution.licence_url)}, by"),
        *(markup(link(author.name, author.url)) for author in attribution.authors[:_MOST_AUTHORS]),
    ]
    if not attribution.authors:
        parts[0]["text"] = parts[0]["text"].removesuffix(", by")
    if others := attribution.authors[_MOST_AUTHORS:]:
        parts.append(plain(", ".join(author.name for author in others)))
    return [context(*parts, plain(attribution.note, _LONGEST_QUOTE))]


def _credits(*records: Fix | Incident) -> list[Block]:
    distinct: list[Attribution] = []
    for record in records:
        if record.attribution and record.attribution not in distinct:
            distinct.append(record.attribution)
    return [block for attribution in distinct for block in _credit(attribution)]


def _commands(fix: Fix) -> list[Block]:
    blocks: list[Block] = []
    for command in filter(str.strip, fix.commands):
        if len(blocks) == _MOST_COMMANDS or not (block := code(command)):
            return [*blocks, context(plain("More commands are in the source. Read it first."))]
        blocks.append(block)
    return blocks


def _confirmation(fix: Fix) -> list[Block]:
    if not fix.evidence:
        return [context(plain("The forum marks this as the answer."))] if fix.accepted else []
    quote = " ".join(fix.evidence.split())
    quote = quote if len(quote) <= _LONGEST_QUOTE else quote[:_LONGEST_QUOTE] + "…"
    speaker = f" — {fix.evidence_author[:_LONGEST_NAME]}" if fix.evidence_author else ""
    return [section(plain(f"“{quote}”{speaker}"))]


def _origin(offer: Offer, site: str | None) -> Block:
    fix, incident, _ = offer
    borrowed = fix.thread_id != incident.thread_id
    parts = []
    if url := fix.url or (None if borrowed else incident.url):
        curated = incident.kind == "curated" and not borrowed
        parts.append(markup(link("The source of this summary" if curated else "The post", url)))
    if fix.author:
        parts.append(plain(f"by {fix.author}", _LONGEST_NAME))
    parts.append(plain(f"in {fix.thread_id if borrowed else incident.source}", _LONGEST_NAME))
    if site:
        parts.append(markup(link("Details", f"{site}/incidents/{incident_of(fix.id)}#{fix.id}")))
    if fix.worked or fix.did_not_work:
        parts.append(plain(f"Worked for {fix.worked}, not for {fix.did_not_work}."))
    if fix.corrected:
        parts.append(plain("Corrected by a maintainer."))
    return context(*parts)


def _fix_blocks(offer: Offer, error: str, site: str | None) -> list[Block]:
    fix, incident, is_match = offer
    status = (_STATUS if is_match else _STATUS_IF_RELATED)[fix.status]
    if fix.thread_id != incident.thread_id:
        status += " (from another thread about the same failure)"
    return [
        *_error(error),
        section(markup(f"{'Reported as' if is_match else 'Resembles'}: {_title(incident)}")),
        {"type": "divider"},
        section(markup(f"*{status}*")),
        section(plain(fix.text)),
        *_commands(fix),
        *_confirmation(fix),
        _origin(offer, site),
        *_credits(fix, incident),
    ]


def _buttons(progress: Progress, *actions: str) -> Block:
    labels = {WORKED: "Worked", DID_NOT_WORK: "Did not work", SHARE: "Share with channel"}
    value = progress.as_value()
    return {"type": "actions", "elements": [button(labels[name], name, value) for name in actions]}


def _threads(incidents: list[Incident]) -> list[Block]:
    return [
        block
        for incident in incidents[:_MOST_THREADS]
        for block in (section(markup(f"• {_title(incident)}")), *_credits(incident))
    ]


def answered(answer: Answer, site: str | None, thread_ts: str | None = None) -> Message:
    hint = [context(plain(answer.hint))] if answer.hint else []
    error, incidents = error_line(answer), [result.incident for result in answer.results]
    if answer.verdict == "unknown" or not incidents:
        return _private(_UNKNOWN, *_error(error), *hint)
    first = next(iter(offers_of(answer)), None)
    if answer.verdict == "match" and not (first and first.is_match):
        headline = "This failure has been reported, but no fix for it is known."
        above = _threads(incidents[:1])
        if first:
            above.append(section(markup(_RELATED)))
    elif first:
        headline, above = _KNOWN if first.is_match else _RELATED, []
    else:
        headline = "Not a sure match. These look related, and none of them has a fix."
        above = _threads(incidents)
    if not first:
        return _private(headline, *_error(error), *above, *hint)
    buttons = _buttons(Progress.start(answer, thread_ts), WORKED, DID_NOT_WORK, SHARE)
    return _private(headline, *above, *_fix_blocks(first, error, site), *hint, buttons)


def next_fix(offer: Offer, progress: Progress, site: str | None) -> Message:
    headline = "Here is the next fix for this failure." if offer.is_match else f"Next: {_RELATED}"
    buttons = _buttons(progress, WORKED, DID_NOT_WORK, SHARE)
    return _private(headline, *_fix_blocks(offer, progress.error, site), buttons)


def run_out(progress: Progress) -> Message:
    advice = "Try again with more of the log, or ask on the project's forum with this error."
    return _private(
        "I have no other fix to offer.", *_error(progress.error), context(plain(advice))
    )


def worked(offer: Offer, progress: Progress, site: str | None) -> Message:
    blocks = _fix_blocks(offer, progress.error, site)
    return _private("Noted: this worked for you.", *blocks, _buttons(progress, SHARE))


def shared(offer: Offer, progress: Progress, site: str | None, user: str) -> Message:
    who = f"<@{user}>" if user.isascii() and user.isalnum() else "Someone"
    what = "a fix for a known failure" if offer.is_match else "a related fix, not a sure match"
    headline = f"{who} shared {what}."
    return {
        "response_type": "in_channel",
        "replace_original": False,
        "unfurl_links": False,
        "text": headline,
        "blocks": [section(markup(headline)), *_fix_blocks(offer, progress.error, site)],
        **({"thread_ts": progress.thread_ts} if progress.thread_ts else {}),
    }


def usage(command: str) -> Message:
    name = escape(command, 32)
    lines = (
        f"`{name} ERROR` looks up an error or a log. Only you see the reply.",
        f"`{name} source:NAME ERROR` searches one source.",
        "In a thread, choose *Find a fix* from a message's menu.",
    )
    return _private("Paste an error, get the fix that worked.", section(markup("\n".join(lines))))


def dialog(metadata: str) -> Block:
    box = {
        "type": "plain_text_input",
        "action_id": DIALOG,
        "multiline": True,
        "max_length": LONGEST_TEXT,
    }
    return {
        "type": "modal",
        "callback_id": DIALOG,
        "private_metadata": metadata,
        "title": plain("Find a fix"),
        "submit": plain("Search"),
        "close": plain("Cancel"),
        "blocks": [
            {
                "type": "input",
                "block_id": DIALOG,
                "label": plain("The error, or the end of the log"),
                "hint": plain("Slack allows 3,000 characters here. Only you see the reply."),
                "element": box,
            }
        ],
    }
