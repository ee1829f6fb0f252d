import json
import threading
from queue import Queue

import pytest
from websockets.sync.server import serve as serve_websockets

from tests.service.samples import LOOM_ERROR
from tests.service.server import PATIENCE_SECONDS, serve_in_thread, wait_for
from tests.service.slack.standin import check_message, shown

OPEN = "/api/apps.connections.open"


@pytest.fixture
def connections(slack, all_the_time):
    """Each WebSocket that is opened to the address which the stand-in hands out."""
    opened = Queue()

    def hold(connection):
        connection.send(json.dumps({"type": "hello"}))
        opened.put(connection)
        wait_for(lambda: connection.close_code is not None)

    with serve_websockets(hold, "127.0.0.1", 0) as server:
        url = f"ws://127.0.0.1:{server.socket.getsockname()[1]}/link?ticket=1"
        slack.answers[OPEN] = (200, {}, {"ok": True, "url": url})
        threading.Thread(target=server.serve_forever).start()
        yield lambda: opened.get(timeout=PATIENCE_SECONDS)


def deliver(connection, kind, payload):
    connection.send(json.dumps({"type": kind, "envelope_id": "e1", "payload": payload}))
    acknowledgement = json.loads(connection.recv(PATIENCE_SECONDS))
    assert acknowledgement["envelope_id"] == "e1"
    return acknowledgement.get("payload")


def test_socket_mode_answers_commands_and_clicks_and_reconnects(sample_kb, slack, connections):
    with serve_in_thread(
        sample_kb, SLACK_APP_TOKEN="xapp-test", SLACK_BASE_URL=slack.url
    ) as server:
        assert slack.call(OPEN)[0]["Authorization"] == "Bearer xapp-test"
        first = connections()
        message = check_message(deliver(first, "slash_commands", slack.command(LOOM_ERROR)))
        assert "Renew the node certificate." in shown(message)

        first.send(json.dumps({"type": "disconnect", "reason": "refresh_requested"}))
        slack.call(OPEN)
        assert not deliver(connections(), "interactive", slack.click(message, "Did not work"))
        assert "Set the clock" in shown(slack.reply())
        assert server.client.post("/slack/events").status_code == 404


def test_a_refused_connection_is_logged_and_tried_again(shared_kb, slack, connections, caplog):
    accepted = slack.answers[OPEN]
    slack.answers[OPEN] = (200, {}, {"ok": False, "error": "invalid_auth"})
    with serve_in_thread(
        shared_kb, SLACK_APP_TOKEN="xapp-test", SLACK_BASE_URL=slack.url
    ) as server:
        wait_for(lambda: "Socket Mode failed (invalid_auth)" in caplog.text)
        assert server.client.get("/healthz").status_code == 200
        slack.answers[OPEN] = accepted
        assert "/fix ERROR" in shown(deliver(connections(), "slash_commands", slack.command("")))
    assert "xapp-test" not in caplog.text
