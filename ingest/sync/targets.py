"""What an address given to `sync` points at."""

import re
from dataclasses import dataclass
from typing import Literal

import httpx

from ingest.readers.payload import site_address
from ingest.sync.settings import SyncSettings
from kb import ids
from kb.errors import InputError

WHOLE = "all"
_PUBLIC_GITHUB = "github.com"
_REPOSITORY = re.compile(r"(/[\w.-]+/[\w.-]+?)(?:\.git)?(?:/issues(?:/(\d+))?|/(?:tree|blob)/.*)?")
_TOPIC = re.compile(r"/t/(?:(?!\d+(?:/|$))[^/]+/)?(\d+)(?:/[^/]*)?")
_CATEGORY = re.compile(r"(/c/.+?)(?:/(?:l/[\w-]+|all))?")
_ROUTE = re.compile(r"/(?:t|c|u|tags?)/|/(?:latest|categories|top|new|hot|unread|search|login)$")


@dataclass(frozen=True)
class Target:
    kind: Literal["discourse", "github"]
    url: str
    """The forum or the repository."""
    scope: str = WHOLE
    """`WHOLE`, a category's path, or the number of one thread."""

    @property
    def name(self) -> str:
        return ids.source_name(self.url)

    @property
    def is_one_thread(self) -> bool:
        return self.scope.isdecimal()


def github_host(api: str) -> str:
    return httpx.URL(api).netloc.decode().removeprefix("api.")


def _repository(site: str, path: str) -> Target:
    if not (found := _REPOSITORY.fullmatch(path)):
        raise InputError(f"Only a repository's issues can be synced: give {site}/OWNER/REPO.")
    return Target("github", site + found[1], found[2] or WHOLE)


def _forum(site: str, path: str) -> Target:
    path = path.removesuffix(".json")
    split = found.start() if (found := _ROUTE.search(path)) else len(path)
    forum, route = site + path[:split], path[split:]
    if topic := _TOPIC.fullmatch(route):
        return Target("discourse", forum, topic[1])
    if category := _CATEGORY.fullmatch(route):
        return Target("discourse", forum, category[1])
    if route.count("/") > 1:
        raise InputError("Give the address of a forum, a category, or a topic with its number.")
    return Target("discourse", forum)


def parse_target(address: str, settings: SyncSettings) -> Target:
    address = address.strip()
    try:
        url = httpx.URL(address if "://" in address else f"https://{address}")
        usable = url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        usable = False
    if not usable or not ("://" in address or site_address(address)):
        raise InputError("That is not a web address. Give one such as https://forum.example.")
    if url.userinfo:
        raise InputError("Leave credentials out of the address: they come from the environment.")
    host = url.netloc.decode()
    site, path = f"{url.scheme}://{host}", url.raw_path.decode().partition("?")[0].rstrip("/")
    if host.removeprefix("www.") in (_PUBLIC_GITHUB, github_host(settings.github_api)):
        return _repository(site, path)
    if re.search(r"/issues(?:/\d+)?$", path) and not _ROUTE.search(path):
        raise InputError("For GitHub Enterprise, set KNOWNFIX_GITHUB_API to the server's API.")
    return _forum(site, path)
