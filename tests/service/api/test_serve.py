"""`knownfix serve`, as its own process."""

import http.client
import json
import signal
import socket
import subprocess
import sys
from contextlib import closing

import httpx
import pytest

from tests.service.api.helpers import found
from tests.service.samples import LOOM_ERROR, LOOM_INCIDENT
from tests.service.server import KNOWNFIX, PATIENCE_SECONDS, serve, wait_for

WORDS_ONLY = {"KNOWNFIX_MODEL": "none"}


def test_requests_are_logged_and_pastes_are_neither_logged_nor_stored(shared_kb):
    paste = f"pumpernickel\n{LOOM_ERROR}"
    with serve(shared_kb.folder, "--sync-every", "30m") as server:
        post = server.client.post
        assert found(post("/v1/search", content=paste, params={"q": paste}))[0] == LOOM_INCIDENT
        post("/v1/chat", json={"messages": [{"role": "user", "content": paste}]})
        post("/v1/search", json={"text": [paste]})
        server.client.get("/a%0Aforged%1B[2J")
        server.process.terminate()
        server.process.wait()
        first, *lines = server.log.splitlines()
    assert first == f"knownfix: serving at {server.url}"
    assert [line.split()[1:5] for line in lines] == [
        ["127.0.0.1", "POST", "/v1/search", "200"],
        ["127.0.0.1", "POST", "/v1/chat", "200"],
        ["127.0.0.1", "POST", "/v1/search", "422"],
        ["127.0.0.1", "GET", r"/a\nforged\x1b[2J", "404"],
    ]
    assert "pumpernickel" not in "".join(lines)
    stored = (path.read_bytes() for path in shared_kb.folder.rglob("*") if path.is_file())
    assert not any(b"pumpernickel" in content for content in stored)


def has_stopped_listening(server):
    try:
        server.client.get("/healthz")
    except httpx.TransportError:
        return True
    return False


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_request_in_hand_is_answered_before_the_server_stops(shared_kb, stop):
    with serve(shared_kb.folder, **WORDS_ONLY) as server:
        url, body = server.client.base_url, LOOM_ERROR.encode()
        with closing(http.client.HTTPConnection(url.host, url.port, PATIENCE_SECONDS)) as link:
            link.request("POST", "/v1/search", body[:9], {"Content-Length": str(len(body))})
            assert server.client.get("/healthz").status_code == 200
            server.process.send_signal(stop)
            wait_for(lambda: has_stopped_listening(server))
            link.send(body[9:])
            assert json.load(link.getresponse())["results"][0]["incident"]["id"] == LOOM_INCIDENT
        assert server.process.wait(PATIENCE_SECONDS) == 0
        assert "Traceback" not in server.log


def refusal(folder, *options):
    command = [*KNOWNFIX, "serve", "--data", str(folder), *options]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    return done.stderr


def test_it_will_not_listen_beyond_loopback_unguarded(tmp_path):
    assert "KNOWNFIX_TOKEN" in refusal(tmp_path, "--host", "0.0.0.0", "--port", "0")


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Cannot listen on 127.0.0.1:{port}" in refusal(tmp_path, "--port", port)


def test_a_bad_sync_interval_is_explained(tmp_path):
    assert "30m" in refusal(tmp_path, "--port", "0", "--sync-every", "often")


def test_slacks_libraries_load_only_if_slack_is_set_up(tmp_path):
    script = (
        "import sys, kb, service.api;"
        "service.api.create_app(kb.KnowledgeBase(sys.argv[1]));"
        "print([name for name in sys.modules if 'slack' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True) == "[]\n"
