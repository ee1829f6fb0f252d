import gzip

import pytest
from playwright.sync_api import expect

from ingest import Pipeline
from kb import Entry, KnowledgeBase, Thread
from tests.kb.chat.forum import CODEC, LEDGER, SPOOL, SPOOL_LOG, THREAD, UNKNOWN, fill
from tests.kb.llm.standin import standin
from tests.service.server import serve_in_thread
from tests.service.web.acts import drop, open_incident, press, send

pytestmark = pytest.mark.browser


def test_a_pasted_log_gets_the_verdict_the_fix_and_the_evidence(page):
    log = "CUDA Version: 11.8\n" + SPOOL_LOG.replace("quill-81", "quill-93")
    page.get_by_role("textbox").click()
    page.evaluate("text => navigator.clipboard.writeText(text)", log)
    page.keyboard.press("Control+V")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("heading", name="This is a known failure")).to_be_visible()
    expect(page.locator(".fix")).to_contain_text("Confirmed")
    expect(page.locator(".fix .origin")).to_have_text("Summary of wiki.example")
    expect(page.locator(".pairs mark")).to_have_text(["93", "81"])
    expect(page.locator(".machines mark")).to_have_text(["11.8", "12.1"])
    expect(page.locator(".part", has_text="did not help")).to_contain_text("Delete old checkpoints")
    assert "quill" not in page.evaluate("JSON.stringify([localStorage, sessionStorage, location])")


def test_the_log_is_folded_to_its_errors_and_opens(page):
    send(page, SPOOL_LOG)
    expect(page.locator(".line")).to_have_text([f"31Error: {SPOOL}"])
    press(page, "2 more lines")
    expect(page.locator(".line")).to_have_count(3)
    press(page, "Show all")
    expect(page.locator(".line")).to_have_count(33)


def test_a_fix_from_a_thread_shows_who_confirmed_it_and_its_command_can_be_copied(page):
    reply = send(page, LEDGER)
    expect(reply.locator(".quote")).to_contain_text("That fixed it")
    expect(reply.locator(".origin")).to_contain_text("Post 2 by ben on forum.example")
    press(reply, "Copy command")
    expect(reply.locator(".command .copy")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "ledgerctl repair --rebuild-manifest"


def test_a_dropped_log_is_read_however_it_was_saved(page):
    log = f"café opened\r\n{SPOOL}\r\n"
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]
    for data in [*map(log.encode, encodings), gzip.compress(log.encode())]:
        drop(page, "train.log", data)
        expect(page.locator(".fix")).to_contain_text("--shm-size=8g")
        expect(page.locator(".log")).to_contain_text("train.log")
        expect(page.locator(".line code").first).to_have_text("café opened")
        press(page, "New search")
        page.locator(".home").wait_for()


def test_a_file_that_is_no_log_is_refused_by_name_and_the_typed_text_is_kept(page):
    page.get_by_role("textbox").fill("my notes")
    for name, data, cause in [
        ("shot.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), ": binary data"),
        ("empty.log", b"", " is empty"),
        ("cut.gz", gzip.compress(SPOOL_LOG.encode())[:40], ": damaged gzip"),
        ("huge.gz", gzip.compress(b"a" * 26 * 2**20), ": inflates to more than"),
    ]:
        drop(page, name, data)
        expect(page.get_by_role("alert")).to_contain_text(name + cause)
    expect(page.get_by_role("textbox")).to_have_value("my notes")


def test_the_box_does_not_wait_for_the_examples(server, blank):
    blank.route("**/v1/incidents?*", lambda unanswered: None)
    blank.goto(server.url)
    expect(send(blank, LEDGER)).to_contain_text("ledgerctl repair")


def test_an_example_shows_no_line_with_a_variable_part(tmp_path, blank):
    errors = ["KilnError: shelf {{name}} is too hot", "KilnError: the door is ajar"]
    with KnowledgeBase(tmp_path / "kilns", model="none") as kilns:
        kilns.add_entry(Entry(title="Kiln", errors=errors, fixes=[{"text": "Let it cool."}]))
        with serve_in_thread(kilns) as server:
            blank.goto(server.url)
            expect(blank.locator(".example code")).to_have_text(errors[1:])


def test_an_example_comes_from_the_knowledge_base(page):
    press(page, "Quill cannot grow its spool")
    expect(page.locator(".fix")).to_contain_text("--shm-size=8g")


def test_follow_ups_continue_below_until_a_post_is_drafted(page):
    send(page, LEDGER)
    expect(send(page, "why?")).to_contain_text("Who says that the fix works")
    page.get_by_role("link", name="Browse").click()
    page.locator(".browse").wait_for()
    page.go_back()
    press(page, "That didn't work")
    expect(page.locator(".draft")).to_contain_text(LEDGER)
    expect(page.locator(".turn")).to_have_count(3)


def test_a_big_log_is_sent_once(page):
    drop(page, "train.log", ("step 1 loss 0.5\n" * 5000 + SPOOL).encode())
    page.locator(".fix").wait_for()
    with page.expect_request("**/v1/chat") as sent:
        press(page, "That didn't work")
    expect(page.locator(".reply").nth(1)).to_contain_text("Keep the spool on disk")
    assert len(sent.value.post_data) < 5000


def test_a_question_is_answered_with_one_click(page):
    press(send(page, CODEC), "Windows 11")
    expect(page.locator(".reply").nth(1)).to_contain_text("Copy wren.dll")


def test_an_unknown_failure_and_one_outside_the_chosen_source_get_no_fix(page):
    page.get_by_label("Source to search").select_option("runbook")
    for error in (LEDGER, UNKNOWN):
        expect(send(page, error)).to_contain_text("This failure is not known")
    expect(page.locator(".fix")).to_have_count(0)
    press(page, "Search forum.example")
    expect(page.locator(".fix")).to_contain_text("ledgerctl repair")


def test_a_paste_survives_a_server_that_cannot_be_reached(page):
    box = page.get_by_role("textbox")
    box.fill(SPOOL)
    page.context.set_offline(True)
    press(page, "Find the fix")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(box).to_have_value(SPOOL)
    page.context.set_offline(False)
    press(page, "Find the fix")
    expect(page.locator(".fix")).to_be_visible()


def test_an_empty_knowledge_base_says_how_to_fill_it(kb, blank):
    with serve_in_thread(kb) as server:
        blank.goto(server.url)
        expect(blank.locator(".state")).to_contain_text("knownfix ingest --starter")


def test_a_licensed_thread_is_credited_with_links_that_may_be_followed(page, server, kb):
    posts = [
        post.model_dump() | {"author_url": f"https://forum.example/users/{post.author}"}
        for post in THREAD.posts
    ]
    Pipeline(kb).add([Thread(**THREAD.model_dump() | {"licence": "CC BY-SA 4.0", "posts": posts})])
    credit = send(page, LEDGER).locator(".fix .credit")
    expect(credit).to_contain_text("CC BY-SA 4.0")
    expect(credit.get_by_role("link", name="ben")).to_have_attribute("rel", "noopener")
    open_incident(page, server, kb, THREAD.id)
    expect(page.locator(".side .credit")).to_contain_text("ana")


def test_markup_in_a_thread_an_entry_or_a_paste_stays_text(page, server, kb):
    markup = "<img src=x onerror=alert(1)><script>alert(2)</script>"
    script = "javascript:alert(3)"
    error = f"GlyphError: kerning table rejected {markup}"
    fix = {"text": f"{markup} [see]({script})", "commands": markup, "url": script}
    entry = Entry(id="x", title=markup, errors=[error], fixes=[fix], url=script)
    entry.environment = {markup: [markup], "constructor": ["1"]}
    post = {"author": markup, "author_url": script, "url": script, "body": fix["text"]}
    threads = [
        Thread(id=kind, title=markup, url=script, markup=kind, posts=[post])
        for kind in ("markdown", "text", "html")
    ]
    Pipeline(kb).add([entry, *threads])

    def stays_text(selector, text=markup):
        expect(page.locator(selector).first).to_contain_text(text)
        expect(page.locator("main :is(img, script, a[href^=javascript])")).to_have_count(0)

    send(page, f"{markup}\n{error}")
    for selector in (".log", ".verdict", ".fix .text", ".command", ".pairs", ".machines"):
        stays_text(selector)
    send(page, f"I think {markup}")
    stays_text(".said")
    send(page, "draft a post")
    stays_text(".draft")
    open_incident(page, server, kb, entry.thread_id)
    stays_text("h1")
    for thread in threads:
        open_incident(page, server, kb, thread.id)
        stays_text(".post .bar")
        stays_text(".post .written", script if thread.markup == "html" else markup)
    page.goto(f"{server.url}/browse?source=local")
    stays_text(".incidents")


def test_the_page_says_that_a_language_model_is_on_and_marks_its_reason(kb, blank, monkeypatch):
    fill(kb)
    with (
        standin(monkeypatch),
        KnowledgeBase(kb.folder) as asking,
        serve_in_thread(asking) as server,
    ):
        blank.goto(server.url)
        expect(blank.locator(".home")).to_contain_text("go to a language model, tiny")
        generated = send(blank, SPOOL).locator(".callout", has_text="Generated, not quoted")
        expect(generated).to_contain_text("The spool is too small.")
