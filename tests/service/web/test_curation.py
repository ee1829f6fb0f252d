import pytest
from playwright.sync_api import expect

from ingest import Pipeline
from kb import Entry, Thread
from tests.kb.chat.forum import LEDGER, ORPHAN, SPOOL, THREAD, fill
from tests.service.server import serve_in_thread
from tests.service.web.acts import open_incident, press, send, sign_in

pytestmark = pytest.mark.browser
SCRIPT = "cat > moor.cfg <<EOF\n[lease]\n\n  seconds = 900\nEOF"
KILN = {"Title": "The kiln drifts", "Error lines": "KilnError: drifted", "The fix": "Tune it."}


def write(page, fields, action):
    dialog = page.get_by_role("dialog")
    for label, text in fields.items():
        dialog.get_by_role("textbox", name=label).first.fill(text)
    dialog.get_by_role("button", name=action, exact=True).click()


def test_a_fix_is_added_to_an_unsolved_incident_with_its_script_whole(page, server, kb):
    incident = open_incident(page, server, kb, "runbook/orphan")
    press(page, "Add a fix")
    write(page, {"The fix": "Lengthen the lease.", "Command": SCRIPT}, "Add")
    card = page.locator(".fix").first
    expect(card).to_contain_text("Added by a maintainer")
    voted = kb.vote(kb.incident(incident.id).fixes[0].id, "ann", True)
    press(card, "Edit")
    write(page, {"The fix": "Make the lease longer."}, "Save")
    expect(card).to_contain_text("Make the lease longer.")
    assert kb.fix(voted.id).worked == 0
    assert kb.search(ORPHAN).fixes[0].commands == [SCRIPT]
    page.goto(f"{server.url}/browse")
    page.get_by_text("1 correction by maintainers").click()
    expect(page.locator(".corrections li")).to_contain_text(incident.title)
    expect(page.locator(".corrections time")).to_be_visible()
    press(page, "Delete")
    write(page, {}, "Delete")
    expect(page.locator(".corrections")).to_have_count(0)
    assert kb.incident(incident.id) == incident


def test_an_added_incident_is_edited_never_overwritten_and_deleted(page, server, kb):
    page.goto(f"{server.url}/browse")
    press(page, "Add an incident")
    write(page, KILN | {"Environment": "A100"}, "Add")
    expect(page.get_by_role("alert")).to_contain_text("gpu=A100")
    write(page, {"Environment": "gpu=A100, CUDA: 12.1"}, "Add")
    expect(page.locator(".facts")).to_have_text("GPUA100CUDA12.1")
    address = page.url
    page.go_back()
    press(page, "Add an incident")
    write(page, KILN | {"The fix": "Sell it."}, "Add")
    expect(page.get_by_role("alert")).to_contain_text("exists")
    assert page.get_by_role("link", name="Open it").evaluate("link => link.href") == address
    page.goto(address)
    press(page, "Edit incident")
    write(page, {"Title": "The kiln wanders"}, "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text("The kiln wanders")
    expect(page.locator(".fix .text")).to_have_text("Tune it.")
    assert (page.url, len(kb.thread_ids("maintainers"))) == (address, 1)
    press(page, "Delete")
    write(page, {}, "Delete")
    page.locator(".browse").wait_for()
    assert kb.thread_ids("maintainers") == []


def test_escape_closes_an_empty_form_and_keeps_a_filled_one(page, server):
    page.goto(f"{server.url}/browse")
    press(page, "Add an incident")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.evaluate(
        "import('/static/forms.js').then(forms => forms.addIncident(null, {errors: ['Oh']}))"
    )
    expect(page.get_by_label("Error lines")).to_have_value("Oh")
    page.get_by_label("Title").fill("Half written")
    for _ in range(3):
        page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_contain_text("Press Cancel")
    expect(page.get_by_label("Title")).to_have_value("Half written")


def test_browse_has_a_text_search_and_back_keeps_the_scroll(page, server, kb):
    Pipeline(kb).add(Entry(title=f"Glaze number {n}") for n in range(18))
    page.goto(f"{server.url}/browse")
    page.get_by_role("searchbox", name="Search").fill("GLAZE")
    rows = page.locator(".incidents > li")
    expect(rows).to_have_count(18)
    rows.last.scroll_into_view_if_needed()
    scroll = page.evaluate("scrollY")
    rows.last.get_by_role("link").click()
    page.locator(".incident").wait_for()
    page.go_back()
    expect(rows).to_have_count(18)
    assert page.evaluate("scrollY") == scroll > 0


def test_a_threads_markdown_is_formatted(page, server, kb):
    body = f"### Steps\n\n- **run** it\n- see [the guide](https://wiki.example/a)\n\n```\n{LEDGER}\n```"
    Pipeline(kb).add([Thread(id="t/1", posts=[{"body": body}])])
    open_incident(page, server, kb, "t/1")
    expect(page.locator(".written li")).to_have_text(["run it", "see the guide (wiki.example)"])
    expect(page.locator(".written strong")).to_have_text("run")
    expect(page.locator(".written pre")).to_have_text(LEDGER)


def test_each_role_sees_its_own_buttons_and_signing_out_holds_for_every_tab(kb, blank):
    fill(kb)
    with serve_in_thread(kb, KNOWNFIX_TOKEN="full", KNOWNFIX_READ_TOKEN="reader") as server:
        other = blank.context.new_page()
        for tab, token in [(blank, "reader"), (other, "full")]:
            tab.goto(f"{server.url}/incidents/{kb.incidents_of(THREAD.id)[0].id}")
            press(tab, "Enter the token")
            sign_in(tab, token)
            tab.locator(".incident").wait_for()
        for tab, role, buttons in [(blank, "Reader", 0), (other, "Maintainer", 1)]:
            expect(tab.locator(".role")).to_contain_text(role)
            for name in ("Worked", "Correct", "Add a fix"):
                expect(tab.get_by_role("button", name=name)).to_have_count(buttons)
        press(blank, "Sign out")
        expect(other.get_by_role("heading", level=1)).to_have_text("Sign in to search")


def test_a_public_server_without_a_token_refuses_any(kb, blank):
    fill(kb)
    with serve_in_thread(kb, public=True) as server:
        blank.goto(server.url)
        press(blank, "Sign in")
        sign_in(blank, "wrong")
        expect(blank.get_by_role("alert")).to_contain_text("not valid")
        press(blank, "Cancel")
        expect(blank.locator(".role")).to_contain_text("Visitor")
        expect(send(blank, SPOOL).get_by_role("button", name="Worked")).to_be_visible()
