"""The app in a help channel: mentions, replies of its own, and the reaction that marks a fix."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property, partial
from typing import Any

from slack_sdk.errors import SlackApiError, SlackClientError

from ingest import Pipeline
from ingest.sources.slack.messages import ARCHIVES, OUR_BLOCK, Channel, File, Message, User
from kb import Filters, KnowledgeBase, ids
from kb.errors import InputError, KnownfixError
from kb.text.logs import read_log
from service.logs import log_crash
from service.settings import SlackSettings
from service.slack import replies
from service.slack.courier import outcome
from service.slack.incoming import message_text, split_source
from service.slack.web import cause_of, file_text, web_client

Event = dict[str, Any]
EVENTS = ("app_mention", "message", "reaction_added")
_log = logging.getLogger("knownfix")
_THREADS = 4
_MOST_FILES = 5
_MOST_MESSAGES = 1000
_NOTHING = "Mention me with an error, with a log attached, or in the thread of one."


class HelpChannel:
    def __init__(
        self,
        kb: KnowledgeBase,
        settings: SlackSettings,
        token: str,
        site: str | None,
        filters: Callable[[str | None], Filters],
    ) -> None:
        self._kb = kb
        self._settings = settings
        self._token = token
        self._site = site
        self._filters = filters
        self._slack = web_client(settings, token=token)
        self._pool = ThreadPoolExecutor(_THREADS, thread_name_prefix="slack-channel")

    def close(self) -> None:
        self._pool.shutdown()

    def receive(self, event: Event) -> None:
        """Returns at once, since Slack sends an event again after 3 seconds."""
        self._pool.submit(self._handle, event)

    def _handle(self, event: Event) -> None:
        try:
            (self._on_reaction if event["type"] == "reaction_added" else self._on_message)(event)
        except (SlackClientError, OSError) as error:
            _log.warning("Slack: an event in a channel was not handled (%s).", cause_of(error))
        except KnownfixError as error:
            _log.warning("Slack: an event in a channel was not handled. %s", error)
        except Exception as error:
            log_crash(error)

    @cached_property
    def _me(self) -> Any:
        return self._slack.auth_test()

    def _is_own(self, message: Message) -> bool:
        return bool(message.user == self._me["user_id"] or message.bot_id == self._me["bot_id"])

    def _post(self, channel: str, thread_ts: str, message: replies.Message) -> None:
        first, *rest = message["blocks"]
        self._slack.chat_postMessage(
            channel=channel,
            thread_ts=thread_ts,
            text=message["text"],
            blocks=[first | {"block_id": OUR_BLOCK}, *rest],
            unfurl_links=False,
            unfurl_media=False,
        )

    def _read_logs(self, message: Message) -> list[str]:
        """Puts each log's whole text in place of its preview. Returns what went wrong."""
        faults = []
        for file in _logs(message):
            try:
                stand_in = self._settings.base_url
                file.preview = file_text(file.url_private, file.name, self._token, stand_in)
            except InputError as error:
                faults.append(f"I could not read {error}.")
        return faults

    def _paste(self, raw: Event) -> tuple[str, list[str]]:
        message = Message.model_validate(raw)
        faults = self._read_logs(message)
        texts = [message_text(raw | {"files": []}), *(file.preview for file in _logs(message))]
        return "\n".join(filter(None, texts)), faults

    def _on_message(self, event: Event) -> None:
        channel, is_mention = event.get("channel", ""), event["type"] == "app_mention"
        if not (is_mention or channel in self._settings.channels):
            return
        message = Message.model_validate(event)
        is_reply = message.parent != message.ts
        # We post only in threads, so two apps cannot keep each other talking.
        if not message.is_written or self._is_own(message) or (message.bot_id and is_reply):
            return
        # In a listed channel a mention comes twice, the second time as a message.
        is_mention = is_mention or f"<@{self._me['user_id']}" in message.text
        if (is_reply and not is_mention) or not self._kb.claim_event(f"{channel} {message.ts}"):
            return
        if is_mention:
            self._post(channel, message.parent, outcome(partial(self._asked, event, message)))
        elif paste := self._paste(event)[0].strip():
            answer = self._kb.look_up(paste, filters=self._filters(None))
            # Most of what a channel says is no search.
            if answer.errors:
                self._kb.gaps.note(answer)
            if answer.verdict == "match":
                self._post(channel, message.ts, replies.in_thread(answer, self._site, message.ts))

    def _asked(self, event: Event, message: Message) -> replies.Message:
        text, faults = self._paste(event)
        source, paste = split_source(text)
        if paste.lower() == "help":
            raise InputError(" ".join([_NOTHING, *[replies.KEPT] * self._kb.gaps.keeping]))
        if message.parent != message.ts and not read_log(paste).errors:
            opening, more_faults = self._opening(event["channel"], message.parent)
            paste, faults = f"{opening}\n{paste}", faults + more_faults
        if not paste.strip():
            raise InputError(" ".join(faults) or _NOTHING)
        answer = self._kb.search(paste, filters=self._filters(source))
        return replies.in_thread(answer, self._site, message.parent, faults)

    def _opening(self, channel: str, ts: str) -> tuple[str, list[str]]:
        try:
            page = self._slack.conversations_replies(channel=channel, ts=ts, limit=1)
        except SlackApiError as error:
            return "", [f"I could not read this thread ({cause_of(error)}). {_NOTHING}"]
        return self._paste(page["messages"][0])

    def _thread_of(self, channel: str, ts: str) -> list[Message]:
        messages: list[Message] = []
        for page in self._slack.conversations_replies(channel=channel, ts=ts, limit=200):
            messages += map(Message.model_validate, page["messages"])
            if len(messages) > _MOST_MESSAGES:
                raise InputError(f"The thread has over {_MOST_MESSAGES} messages.")
        return messages

    def _name_of(self, user_id: str) -> str | None:
        try:
            user = User.model_validate(self._slack.users_info(user=user_id)["user"])
        except SlackApiError:
            return None
        return user.profile.shown or user.shown

    def _on_reaction(self, event: Event) -> None:
        reaction, item = event["reaction"].partition("::")[0], event["item"]
        channel, ts = item.get("channel"), item.get("ts")
        if reaction != self._settings.fix_reaction or channel not in self._settings.channels:
            return
        if not self._kb.claim_event(f"{channel} {ts} {event['event_ts']}"):
            return
        # A reaction names no thread, and asking for a reply gives that reply alone.
        marked = next((each for each in self._thread_of(channel, ts) if each.ts == ts), None)
        if not marked or marked.parent == ts or marked.bot_id:
            return
        messages = self._thread_of(channel, marked.parent)
        for message in messages:
            self._read_logs(message)
        address = f"{self._me['url'].rstrip('/')}/archives/{channel}"
        place = Channel(f"{ARCHIVES}/{channel}", address, cache(self._name_of), reaction)
        summary = Pipeline(self._kb).add([place.thread(marked.parent, messages)])
        if summary.failed:
            raise InputError(f"The thread was not stored: {summary.problems[0].reason}.")
        if not summary.unchanged:
            stored = self._kb.incidents_of(ids.thread_id(place.source, marked.parent))
            self._post(channel, marked.parent, replies.stored(stored, marked.number, self._site))


def _logs(message: Message) -> list[File]:
    return [file for file in message.files if file.is_log][:_MOST_FILES]
