import json

import httpx
import pytest

from ingest import Pipeline
from kb import KnowledgeBase, Thread
from kb.chat import Message, converse
from kb.errors import InputError
from service.api.limits import Lanes
from tests.kb.chat.forum import SPOOL
from tests.kb.llm.standin import choosing, completion
from tests.kb.samples import knownfix
from tests.service.agent import over_http
from tests.service.server import serve_in_thread

VALVE = "ValveError: pressure regulator gasket rejected the calibration manifest"
REMEDIES = ["valvectl recalibrate --gasket", "pip install valve-firmware==2.4"]


def thread(number, command):
    posts = [
        {"author": "ana", "body": f"It stops with:\n\n```\n{VALVE}\n```"},
        {"author": "ben", "body": f"Run this:\n\n```\n{command}\n```", "accepted": True},
        {"author": "ana", "body": "That fixed it, thank you!"},
    ]
    return Thread(id=f"plant/{number}", title=f"Valve fault {number}", posts=posts)


@pytest.fixture
def plant(tmp_path, model):
    with KnowledgeBase(tmp_path / "plant", model="none") as kb:
        Pipeline(kb).add([thread(*each) for each in enumerate(REMEDIES)])
        yield kb


def test_the_model_orders_the_fixes_and_disagreement_is_no_match(plant, model):
    alone, chosen = plant.search(VALVE, llm=False), plant.search(VALVE)
    assert (len(alone.fixes), alone.llm, len(model.requests)) == (2, None, 1)
    assert (chosen.fixes, chosen.verdict) == (alone.fixes[::-1], "related")
    assert (chosen.llm.certainty, chosen.llm.reason) == ("sure", "The spool is too small.")


def test_agreement_keeps_the_answer_and_none_fits_takes_only_the_match_away(plant, model):
    alone = plant.search(VALVE, llm=False)
    model.body = choosing(1)
    assert plant.search(VALVE).model_copy(update={"llm": None}) == alone
    model.body = choosing(2, certainty="none")
    doubted = plant.search(VALVE)
    assert (doubted.fixes, doubted.verdict) == (alone.fixes, "related")


def test_a_teams_own_entry_stays_first(asking, model):
    alone = asking.search(SPOOL, llm=False)
    model.body = choosing(3, 2)
    chosen = asking.search(SPOOL)
    assert chosen.llm.certainty == "sure"
    assert chosen.verdict == alone.verdict == "match"
    assert chosen.results[0].incident.fixes[0].id == chosen.fixes[0].id == alone.fixes[0].id


def test_the_request_has_the_cause_the_remedies_and_a_schema_but_no_secret(plant, model):
    secret = "hf_" + "aB3dE5gH7j" * 3 + "kLmN"
    plant.search(f"CUDA Version: 12.1\nlogin token={secret}\n{VALVE}")
    [request] = model.requests
    assert (request["path"], request["key"]) == ("/v1/chat/completions", "Bearer open-sesame")
    assert request["response_format"]["json_schema"]["schema"]["type"] == "object"
    shown = request["messages"][1]["content"]
    for part in [VALVE, *REMEDIES, "cuda 12.1", "login token", "Valve fault 1", "reported to work"]:
        assert part in shown
    assert secret[3:] not in json.dumps(request)


def test_an_unknown_failure_is_not_sent(asking, model):
    assert (asking.search("zebra marmalade").llm, model.requests) == (None, [])


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        ({"delay": 60}, "took over 1 seconds"),
        ({"drips": True}, "took over 1 seconds"),
        ({"status": None}, "could not be reached"),
        ({"status": 401}, "KNOWNFIX_LLM_KEY"),
        ({"status": 404}, "KNOWNFIX_LLM_MODEL"),
        ({"status": 302}, "answered 302"),
        ({"status": 500}, "answered 500"),
        ({"body": "<html>"}, "as a chat endpoint"),
        ({"body": '{"choices": []}'}, "as a chat endpoint"),
        ({"body": " " * 2**21}, "too long"),
        ({"body": completion('{"order": [', "length")}, "cut short"),
        ({"body": completion(None)}, "not the JSON"),
        ({"body": completion("The second, I think.")}, "not the JSON"),
        ({"body": choosing(1, certainty="very")}, "not the JSON"),
        ({"body": choosing(99)}, "does not exist"),
        ({"body": choosing(0)}, "does not exist"),
        ({"body": choosing()}, "chose no remedy"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_each_failure_gives_the_ordinary_answer_with_one_notice(asking, model, fault, told):
    vars(model).update(fault)
    answer = asking.search(SPOOL)
    assert answer.model_copy(update={"llm": None}) == asking.search(SPOOL, llm=False)
    assert (told in answer.llm.notice, answer.llm.certainty) == (True, None)
    assert "sesame" not in answer.llm.notice and len(model.requests) == 1


def test_doctor_tries_the_endpoint(asking, model):
    def state():
        return {finding.part: finding.state for finding in asking.examine()}["language model"]

    assert (state(), len(model.requests)) == ("ok", 1)
    model.body = choosing(1)
    assert state() == "warning"
    model.status = 503
    assert state() == "failed"


@pytest.mark.parametrize(
    ("name", "value"), [("URL", "localhost:11434"), ("MODEL", ""), ("CONTEXT", "10")]
)
def test_a_bad_setting_is_named(model, monkeypatch, tmp_path, name, value):
    monkeypatch.setenv(f"KNOWNFIX_LLM_{name}", value)
    with pytest.raises(InputError, match=f"KNOWNFIX_LLM_{name}"):
        KnowledgeBase(tmp_path)


def test_the_chat_walks_the_models_order_and_does_not_ask_it_about_thanks(plant, model):
    messages, replies = [], []
    for said in (VALVE, "that didn't work", "thanks"):
        messages.append(Message(role="user", content=said))
        replies.append(converse(plant, messages))
        messages.append(Message(role="assistant", content=replies[-1].reply))
    assert [reply.fix for reply in replies[:2]] == plant.search(VALVE, llm=False).fixes[::-1]
    assert '(generated, not quoted): "The spool is too small."' in replies[0].reply
    assert len(model.requests) == 2


def test_a_request_can_turn_it_off(plant, model):
    chat = {"messages": [{"role": "user", "content": VALVE}], "llm": False}
    with serve_in_thread(plant) as server, httpx.Client(base_url=f"{server.url}/v1") as client:
        assert client.get("/session").json()["llm"] == "tiny"
        assert client.post("/search?llm=false", content=VALVE).json()["fixes"]
        assert client.post("/search", json={"text": VALVE, "llm": False}).json()["fixes"]
        assert client.post("/chat", json=chat).json()["fix"]
        assert model.requests == []
        assert client.post("/search", content=VALVE).json()["llm"]["certainty"] == "sure"


def test_an_agents_search_waits_for_the_model_apart_from_other_searches(plant, monkeypatch):
    waited = []

    async def run(lanes, *given, waits=False, real=Lanes.run):
        waited.append(waits)
        return await real(lanes, *given, waits=waits)

    monkeypatch.setattr(Lanes, "run", run)
    with serve_in_thread(plant) as server:
        [reply] = over_http(server.url, ("find_fix", {"text": VALVE}))
    assert (waited, "tiny" in reply["llm"]) == ([True], True)


def test_the_terminal_marks_the_reason_as_generated(plant, model):
    assert "generated" not in knownfix("search", VALVE, "--no-llm", "--data", plant.folder).stdout
    assert "generated" in knownfix("search", VALVE, "--data", plant.folder).stdout
    assert len(model.requests) == 1
