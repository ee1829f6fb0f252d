from contextlib import ExitStack

import pytest

from service.slack import bot
from tests.service.server import PATIENCE_SECONDS, serve_in_thread
from tests.service.slack.standin import SECRET, Workspace, stand_in


@pytest.fixture(autouse=True)
def without_proxy(monkeypatch):
    for name in ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.lower(), raising=False)


@pytest.fixture
def all_the_time(monkeypatch):
    """A busy machine must not send an answer the slow way."""
    monkeypatch.setattr(bot, "_ANSWER_SECONDS", PATIENCE_SECONDS)


@pytest.fixture
def slack():
    with stand_in() as running:
        yield running


@pytest.fixture
def join(slack):
    """Starts a server for the stand-in's workspace."""
    with ExitStack() as servers:

        def start(kb, **variables):
            variables = {"SLACK_SIGNING_SECRET": SECRET, "SLACK_BASE_URL": slack.url, **variables}
            return Workspace(slack, servers.enter_context(serve_in_thread(kb, **variables)))

        yield start


@pytest.fixture
def workspace(join, shared_kb):
    """For tests that leave the records as they are."""
    return join(shared_kb)
