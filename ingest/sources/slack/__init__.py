"""Slack. An export has a folder for each conversation, with a file for each day."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from ingest.copies import PartialThread
from ingest.files.json_values import json_values, lower_keys
from ingest.files.scratch import scratch_database
from ingest.files.stream import TextFile, open_text, shown
from ingest.items import Item, Problem
from ingest.sources.base import SERVER_ERROR, Claim, Fields, Given, Source
from ingest.sources.payload import Payload, site_address
from ingest.sources.slack.messages import ARCHIVES, MESSAGE_URL, Channel, Message, User
from kb import ids
from kb.errors import InputError, describe_invalid

if TYPE_CHECKING:
    from ingest.sync.crawl import Site

_PRIVATE_LISTS = ("groups.json", "dms.json", "mpims.json")
_USER_LISTS = ("users.json", "org_users.json")
_LISTS = ("channels.json", *_PRIVATE_LISTS, *_USER_LISTS)
_UNUSED = re.compile(
    r"(?:integration_logs|canvases|file_conversations|huddle_transcripts|content_flags|canvas_in_the_conversation)\.json"
)
_LIST_START = re.compile(r'\s*\[\s*\]|.*?"id"\s*:\s*"[CGDUWB][A-Z0-9]+"', re.DOTALL | re.IGNORECASE)
_DIRECT = re.compile(r"D[A-Z0-9]{8,}|mpdm-.*")
_WORKSPACE = re.compile(r"https://(?!files\.|app\.)[\w.-]+\.slack\.com(?=/files/)")
_SCHEMA = """CREATE TABLE messages (folder, parent, ts, record, PRIMARY KEY (folder, parent, ts)
ON CONFLICT REPLACE);"""


class _Conversation(Payload):
    id: str
    name: str = ""
    is_private: bool = False
    is_im: bool = False
    is_mpim: bool = False


@dataclass
class _Export:
    conversations: dict[str, _Conversation] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    workspace: str | None = None
    is_whole: bool = False
    """Otherwise the user named a conversation's own folder or files."""

    def add(self, record: Any, file_name: str) -> None:
        if file_name in _USER_LISTS:
            user = User.model_validate(record)
            self.names[user.id] = user.profile.shown or user.shown
        else:
            each = _Conversation.model_validate(record)
            each.is_private |= each.is_im or each.is_mpim or file_name in _PRIVATE_LISTS
            self.conversations[each.name or each.id] = self.conversations[each.id] = each


class Slack(Source):
    formats = "a Slack export"

    def __init__(self, given: Given) -> None:
        super().__init__(given)
        self._wanted = {name.removeprefix("#").lower() for name in given.channels}
        self._database = scratch_database(_SCHEMA)
        self._exports: dict[Path, _Export] = {}
        self._folders: dict[Path, int] = {}

    def close(self) -> None:
        self._database.close()

    @staticmethod
    def site() -> "Site":
        from ingest.sources.slack.sync import SlackSite

        return SlackSite()

    @staticmethod
    def thread_id(url: str) -> str | None:
        if not (found := MESSAGE_URL.fullmatch(url)):
            return None
        source = f"{ARCHIVES}/{found[1]}"
        return (
            ids.thread_id(source, found[4] or f"{found[2]}.{found[3]}")
            if found[2]
            else ids.source_name(source)
        )

    def claim(self, file: TextFile) -> Claim:
        name = file.path.name.lower()
        is_list = name in _LISTS and _LIST_START.match(file.head)
        is_empty_day = re.fullmatch(r"[\d-]{10}\.json", name) and file.head.strip() == "[]"
        # Anyone might give a file that name. In an export it is read after channels.json.
        is_theirs = name == "lists.json" and file.path.absolute().parent in self._exports
        is_unused = is_empty_day or is_theirs or _UNUSED.fullmatch(name)
        return Claim.OWN_NAME if is_list or is_unused else Claim.NONE

    def _read_list(self, file: TextFile, export: _Export) -> Iterator[Problem]:
        for line, record in json_values(file):
            try:
                if isinstance(record, InputError):
                    yield Problem(f"{file.name}:{line}", str(record))
                else:
                    export.add(record, file.path.name.lower())
            except ValidationError as error:
                yield Problem(f"{file.name}:{line}", describe_invalid(error))

    def _export(self, root: Path) -> _Export:
        return self._exports.setdefault(root, _Export())

    def read(self, file: TextFile) -> Iterator[Item]:
        if (name := file.path.name.lower()) in _LISTS:
            export = self._export(file.path.absolute().parent)
            export.is_whole |= name not in _USER_LISTS
            yield from self._read_list(file, export)

    def claims_record(self, fields: Fields) -> bool:
        is_message = "ts" in fields and str(fields.get("type")).lower() == "message"
        return is_message or ("ok" in fields and ("messages" in fields or "error" in fields))

    def read_record(self, fields: Fields, file: TextFile) -> list[Item]:
        records = fields.get("messages") if "ok" in fields else [fields]
        if not isinstance(records, list):
            raise InputError(SERVER_ERROR)
        folder = file.path.absolute().parent
        for record in records:
            message, export = Message.model_validate(record), self._export(folder.parent)
            for each in message.files:
                if found := _WORKSPACE.match(each.permalink or ""):
                    export.workspace = export.workspace or found[0]
            number = self._folders.setdefault(folder, len(self._folders))
            row = [number, message.parent, message.ts, json.dumps(lower_keys(record))]
            self._database.execute("INSERT INTO messages VALUES (?, ?, ?, ?)", row)
        return []

    def _look_around(self, root: Path) -> None:
        """The lists beside a folder give it the ids that it has in the whole export."""
        for path in (root / name for name in _LISTS):
            with (
                suppress(OSError, InputError),
                path.open("rb") as raw,
                open_text(path, raw, None, None) as file,
            ):
                list(self._read_list(file, self._export(root)))

    def _threads(self, folder: Path, channel: Channel) -> Iterator[Item]:
        query = "SELECT parent, record FROM messages WHERE folder = ? ORDER BY parent"
        counts: Counter[tuple[str, Any]] = Counter()
        for root, rows in groupby(
            self._database.execute(query, [self._folders[folder]]), lambda row: row[0]
        ):
            messages = [Message.model_validate(json.loads(record)) for _, record in rows]
            if len(messages) == 1 and messages[0].ts == root and not messages[0].opens_a_thread:
                counts["messages with no reply and no error", "skipped"] += messages[0].is_written
                continue
            thread = channel.thread(root, messages)
            counts["threads that begin or go on outside these days", "warning"] += isinstance(
                thread, PartialThread
            )
            yield thread
        for (what, level), count in (+counts).items():
            yield Problem(shown(folder), f"{what} ({count})", level)

    def finish(self) -> Iterator[Item]:
        for root, export in self._exports.items():
            if not export.is_whole:
                self._look_around(root)
            elif not any(folder.parent == root for folder in self._folders):
                yield Problem(
                    shown(root),
                    "an export's lists without its messages; ingest its folder",
                    "skipped",
                )
        unmet, private = set(self._wanted), 0
        for folder in self._folders:
            export = self._export(folder.parent)
            listed = export.conversations.get(folder.name)
            names = {folder.name.lower(), listed.id.lower() if listed else ""}
            unmet -= names
            is_private = (
                (not listed or listed.is_private)
                if export.is_whole
                else not listed and _DIRECT.fullmatch(folder.name)
            )
            if self._wanted and not self._wanted & names:
                continue
            if is_private and not self._wanted:
                private += 1
                continue
            if listed:
                host = re.match(
                    r"https?://[^/]+", site_address(self.given) or export.workspace or ARCHIVES
                )
                source, address = (
                    f"{ARCHIVES}/{listed.id}",
                    host and f"{host[0]}/archives/{listed.id}",
                )
            else:
                source, address = (
                    f"{ids.source_name(self.given or 'slack')}/{shown(Path(folder.name))}",
                    None,
                )
                yield Problem(
                    shown(folder), "no channels.json lists it, so fixes have no links", "warning"
                )
            yield from self._threads(folder, Channel(source, address, export.names.get))
        if private:
            reason = f"private conversations ({private}); --channel NAME reads one"
            yield Problem(shown(next(iter(self._exports))), reason, "skipped")
        for name in sorted(unmet):
            yield Problem(f"--channel {name}", "no conversation of the export has that name")
