import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest import Pipeline
from ingest.extract import extract
from kb import Thread, ids
from kb.store.rows import Prepared
from service.api.formatting import tree_of
from tests.service.api.helpers import cause
from tests.service.samples import (
    LOOM_INCIDENT,
    SHARD_ERROR,
    SHARD_FIX,
    SHARD_INCIDENT,
    SHARD_THREAD,
)

FIX = {"text": "Commit sooner.", "commands": ["quill set \\\n\n  early"], "status": "confirmed"}
KILN = {"title": "Kiln", "errors": ["KilnError: cold"], "fixes": [{"text": "Light it."}]}


def test_an_added_fix_is_offered_and_outlives_a_sync_and_a_rebuild(client, sample_kb):
    unsolved = Thread(**SHARD_THREAD | {"posts": SHARD_THREAD["posts"][:1]})
    Pipeline(sample_kb).add([unsolved])
    added = client.post(f"/v1/incidents/{SHARD_INCIDENT}/fixes", json=FIX)
    assert added.status_code == 201
    Pipeline(sample_kb).add([unsolved.model_copy(update={"state": "closed"})])
    Pipeline(sample_kb).rebuild()
    first = sample_kb.search(SHARD_ERROR).fixes[0]
    assert (first.id, first.commands, first.added) == (added.json()["id"], FIX["commands"], True)
    [listed] = client.get("/v1/corrections").json()
    assert (listed["title"], listed["date"]) == (SHARD_THREAD["title"], first.date)
    assert client.delete(f"/v1/corrections/{first.id}").status_code == 204
    assert sample_kb.incident(SHARD_INCIDENT).status == "unsolved"


def test_a_fix_is_added_once_without_its_secrets_and_replaces_no_other(client, sample_kb):
    path = f"/v1/incidents/{LOOM_INCIDENT}/fixes"
    first = client.post(path, json=FIX).json()["id"]
    assert "already" in cause(client.post(path, json=FIX), 409)
    sample_kb.correct(first, text="Log in with password=hunter22xyz first.")
    assert client.post(path, json=FIX).json()["id"] != first
    assert sample_kb.fix(first).text == "Log in with password=[REDACTED] first."
    assert "text" in cause(client.post(path, json={"text": " "}), 422)
    assert "No incident" in cause(client.post("/v1/incidents/none/fixes", json=FIX), 404)


def test_without_replace_an_incident_overwrites_another_only_by_its_id(client):
    path = "/v1/incidents?replace=false"
    added = client.post(path, json=KILN)
    assert client.post(path, json=KILN).json() == added.json()
    clash = client.post(path, json=KILN | {"fixes": [{"text": "Sell it."}]})
    assert "exists" in cause(clash, 409)
    assert client.get(clash.headers["location"]).json() == added.json()
    entry = client.get(f"{added.headers['location']}/entry").json()
    edited = client.post(path, json=entry | {"title": "A cold kiln"})
    assert (edited.status_code, edited.json()["id"]) == (201, added.json()["id"])
    assert "extracted" in cause(client.get(f"/v1/incidents/{SHARD_INCIDENT}/entry"), 404)


@pytest.mark.parametrize(
    "change", [{"text": "Buy a faster disk."}, {"commands": ["export QUILL_LEASE_SECONDS=90"]}]
)
def test_a_rewritten_fix_keeps_no_quote_author_or_vote_until_it_is_undone(sample_kb, change):
    before = sample_kb.vote(SHARD_FIX, "ann", True)
    assert before.evidence
    [fix] = sample_kb.correct(SHARD_FIX, **change, reset_votes=True).fixes
    assert (fix.evidence, fix.author, fix.worked, fix.rewritten) == (None, None, 0, True)
    assert sample_kb.vote(SHARD_FIX, "ann", False).did_not_work == 1
    assert sample_kb.correct(SHARD_FIX, status="documented").fixes[0].did_not_work == 1
    [fix] = sample_kb.correct(SHARD_FIX, text="Wait a day.", reset_votes=True).fixes
    assert fix.did_not_work == 0
    sample_kb.withdraw_correction(SHARD_FIX)
    assert sample_kb.fix(SHARD_FIX) == before


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [("bufer", "buffer", 1), ("16", "64", 0), ("Do raise", "Do not raise", 0)],
)
def test_a_mended_typo_keeps_the_votes_and_another_value_does_not(sample_kb, old, new, kept):
    text = "Do raise the size of the lease bufer to 16 before the coordinator starts."
    fix = sample_kb.vote(sample_kb.add_fix(LOOM_INCIDENT, text).id, "ann", True)
    sample_kb.correct(fix.id, text=text.replace(old, new), reset_votes=True)
    assert sample_kb.fix(fix.id).worked == kept


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("CERTIFICATE renew", [LOOM_INCIDENT]),
        ("quillstore.errors", [SHARD_INCIDENT]),
        ("error", [SHARD_INCIDENT]),
        ("certificate lease", []),
        ("%", []),
    ],
)
def test_a_listing_is_searched_by_words(reader, words, expected):
    page = reader.get("/v1/incidents", params={"q": words}).json()
    assert ([item["id"] for item in page["items"]], page["total"]) == (expected, len(expected))


def walk(tree):
    for node in tree:
        yield node
        if isinstance(node, dict):
            yield from walk(node["children"])


def text_of(tree):
    return "".join(node for node in walk(tree) if isinstance(node, str))


def test_a_pasted_traceback_keeps_its_underscores_and_brackets_when_formatted():
    line = 'File "kiln/__init__.py", line 3, in <module>'
    tree = tree_of(
        f"<!-- Say more. -->\n<details><summary>Log &amp;</summary>\n\n{line}", "markdown"
    )
    assert text_of(tree).split() == ["Log", "&", *line.split()]


def test_a_picture_is_a_link_and_a_relative_link_leads_to_the_forum():
    tree = tree_of(
        '<img src="/a.png" onload="x()"><a href="/t/9">Nine</a>', "html", "https://f.example/t/1"
    )
    assert [node["href"] for node in tree] == ["https://f.example/a.png", "https://f.example/t/9"]


PIECES = ["<script>", "<a href='javascript:x'>", "[a](javascript:x)", "<b onclick=x>", "<div>" * 50]
PIECES += ["<iframe>", "a", "\n\n", "> " * 50, "```", "[a](http://[)", "\ud800", "<a href=//[>"]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(["markdown", "html"]))
def test_any_post_gives_only_harmless_elements(body, markup):
    tree = tree_of(body, markup, "https://f.example/")
    json.dumps(tree, ensure_ascii=False).encode()
    for node in (node for node in walk(tree) if isinstance(node, dict)):
        assert node.keys() <= {"tag", "children", "href"}
        assert node["tag"] in {"p", "div", "strong", "pre", "code", "blockquote", "a", "br"}
        assert node.get("href", "http").startswith("http")


def test_an_incident_with_an_added_fix_stays_though_extraction_drops_it(kb):
    thread = Thread(**SHARD_THREAD)
    [[(main, text)]] = extract([thread])
    later = main.model_copy(update={"id": ids.incident_id(thread.id, 3), "post": 3, "fixes": []})
    kb.put([Prepared.of(thread, [(main, text), (later, text)])])
    added = kb.add_fix(later.id, "Commit sooner.")
    Pipeline(kb).rebuild(embed=False)
    assert kb.fix(added.id) == added
