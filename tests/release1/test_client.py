"""A program written against release 1. Mend the product, not this file, when it fails."""

import json
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from ingest import Pipeline
from kb import Entry, Filters, KnowledgeBase, KnownfixError, Post, Thread
from kb.chat import Message, converse
from service.api import create_app
from tests.kb.samples import knownfix
from tests.release1.surface import surface
from tests.service.server import serve

ERROR = "RuntimeError: DataLoader worker (pid 77) is killed by signal: Bus error."
COMMAND = "docker run --shm-size=16g trainer"
THREAD = {
    "id": "forum.example/41",
    "title": "Loader dies after the first epoch",
    "posts": [
        {"author": "ann", "body": f"Training stops:\n\n```\n{ERROR}\n```"},
        {"author": "bo", "accepted": True, "body": f"Give it more memory:\n\n```\n{COMMAND}\n```"},
        {"author": "ann", "body": "That fixed it, thanks!"},
    ],
}
ENTRY = {"id": "quota", "errors": ["QuotaError: scratch is full"], "fixes": [{"text": "Clean up."}]}


def first_fix(answer):
    assert answer["verdict"] == "match"
    return answer["results"][0]["incident"]["fixes"][0]


def test_every_name_flag_route_field_and_setting_is_still_there():
    present = set(surface())
    promised = Path(__file__).with_name("surface.txt").read_text().splitlines()
    assert [line for line in promised if line not in present] == []


def test_the_library(tmp_path):
    with KnowledgeBase(tmp_path, model="none") as kb:
        thread = Thread(**{**THREAD, "posts": [Post(**post) for post in THREAD["posts"]]})
        assert Pipeline(kb).add([thread]).added == Pipeline(kb).rebuild().updated == 1
        answer = kb.search(ERROR, limit=3, filters=Filters(status="confirmed"))
        assert first_fix(answer.model_dump())["commands"] == [COMMAND]
        incident = answer.results[0].incident
        assert COMMAND in converse(kb, [Message(role="user", content=ERROR)]).reply
        assert kb.vote(incident.fixes[0].id, "ann", True).worked == 1
        kb.correct(incident.fixes[0].id, text="Raise it.", commands=["true"])
        [fix] = kb.incident(incident.id).fixes
        assert (fix.text, fix.commands, fix.corrected) == ("Raise it.", ["true"], True)
        assert kb.add_entry(Entry(**ENTRY)).fixes[0].text == "Clean up."
        assert list(kb.threads()) == [kb.thread(thread.id)] == [thread]
        assert (kb.remove_threads([thread.id]), kb.remove_source("local")) == (1, 1)
        assert list(kb.incidents()) == []
        with pytest.raises(KnownfixError):
            kb.incident(incident.id)


def test_the_commands(tmp_path):
    def run(*arguments):
        done = knownfix(*arguments, "--data", tmp_path / "data")
        assert done.returncode == 0, done.stderr
        return done.stdout

    (tmp_path / "threads.jsonl").write_text(json.dumps(THREAD))
    (tmp_path / "train.log").write_text(ERROR)
    assert run("ingest", tmp_path / "threads.jsonl").startswith("1 added, 0 updated")
    options = "--json", "--limit", 1, "--source", "forum.example"
    fix = first_fix(json.loads(run("search", "--file", tmp_path / "train.log", *options)))
    assert fix["commands"] == [COMMAND]
    assert json.loads(run("export"))["fixes"][0]["id"] == fix["id"]
    assert json.loads(run("export", "--threads"))["id"] == THREAD["id"]


def test_the_routes(tmp_path):
    with serve(tmp_path, KNOWNFIX_MODEL="none", KNOWNFIX_TOKEN="sesame") as server:

        def call(method, path, **options):
            headers = {"Authorization": "Bearer sesame"}
            reply = server.client.request(method, path, headers=headers, **options)
            return reply.raise_for_status().json() if reply.status_code != 204 else None

        assert call("GET", "/healthz") == {"status": "ok"}
        [incident] = call("POST", "/v1/threads", json=THREAD)["incidents"]
        fix = first_fix(call("POST", "/v1/search", content=ERROR))
        assert fix == first_fix(call("POST", "/v1/search", json={"text": ERROR, "limit": 1}))
        turn = call("POST", "/v1/chat", json={"messages": [{"role": "user", "content": ERROR}]})
        assert turn["fix"]["commands"] == fix["commands"] == [COMMAND]
        assert call("POST", "/v1/feedback", json={"fix_id": fix["id"], "worked": True})["worked"]
        call("POST", "/v1/corrections", json={"target": fix["id"], "text": "Raise it."})
        assert call("GET", f"/v1/incidents/{incident['id']}")["fixes"][0]["text"] == "Raise it."
        call("DELETE", f"/v1/corrections/{fix['id']}")
        assert call("GET", "/v1/corrections") == []
        assert call("GET", f"/v1/incidents/{incident['id']}/thread")["id"] == THREAD["id"]
        call("POST", "/v1/incidents", json=ENTRY)
        call("DELETE", f"/v1/threads/{THREAD['id']}")
        assert call("GET", "/v1/incidents")["total"] == call("GET", "/v1/stats")["threads"] == 1


def test_posting_an_incident_again_replaces_it_with_201(kb):
    with TestClient(create_app(kb), base_url="http://127.0.0.1") as client:
        for entry in (ENTRY, ENTRY | {"id": None}):
            first = client.post("/v1/incidents", json=entry)
            again = client.post("/v1/incidents", json=entry | {"fixes": [{"text": "Buy disks."}]})
            assert (first.status_code, again.status_code) == (201, 201)
            [fix] = client.get(first.headers["location"]).json()["fixes"]
            assert fix["text"] == "Buy disks."


def test_a_fix_keeps_its_votes_through_any_correction(kb):
    [fix] = kb.add_entry(Entry(**ENTRY)).fixes
    kb.vote(fix.id, "ann", True)
    assert kb.correct(fix.id, text="Buy disks.", commands=["true"]).fixes[0].worked == 1
    with TestClient(create_app(kb), base_url="http://127.0.0.1") as client:
        corrected = client.post("/v1/corrections", json={"target": fix.id, "text": "Wait a day."})
    assert corrected.json()["fixes"][0]["worked"] == 1
