import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.kb.chat.forum import fill
from tests.service.server import serve_in_thread

PATIENCE_MS = 60_000


# Playwright runs an event loop in this thread for as long as it is open, so not for the session.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "these tests need `chromium` on PATH"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def blank(browser):
    """A page that fails its test on a script error, an alert or a breach of the policy."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE_MS)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog.message))
    page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def server(kb):
    fill(kb)
    with serve_in_thread(kb) as running:
        yield running


@pytest.fixture
def page(server, blank):
    blank.goto(server.url)
    return blank
