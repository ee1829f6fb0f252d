"""`/mcp`, under the same rights and limits as the REST API."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from anyio import from_thread, to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message, Receive, Scope, Send

from kb import KnowledgeBase
from kb.errors import InputError, KnownfixError, NotFoundError
from kb.records import Answer, Filters, Fix, Incident, Thread
from service.api.access import Right, client_of
from service.api.bodies import JsonRequest
from service.api.limits import MOST_BYTES, Lanes
from service.api.models import Feedback
from service.api.problems import unavailable
from service.api.reading import get_incident, get_thread
from service.api.writing import give_feedback

if TYPE_CHECKING:
    from mcp.server import MCPServer


class _Caller:
    """The records, as the REST routes would give them to this request."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._kb: KnowledgeBase = request.app.state.kb

    @contextmanager
    def _allowed(self, needed: Right) -> Iterator[None]:
        try:
            self._request.app.state.policy.require(self._request, needed)
            yield
        except HTTPException as error:
            raise InputError(error.detail) from None
        except (InputError, NotFoundError):
            raise
        except KnownfixError as error:
            raise KnownfixError(unavailable(self._request, error)) from None

    def search(self, text: str, limit: int, source: str | None) -> Answer:
        lanes: Lanes = self._request.app.state.lanes
        search = partial(self._kb.search, text, limit, Filters(source=source))
        client, waits = client_of(self._request), bool(self._kb.llm)
        with self._allowed(Right.READ):
            return from_thread.run(lambda: lanes.run(len(text), search, client, waits=waits))

    def incident(self, incident_id: str) -> Incident:
        with self._allowed(Right.READ):
            return get_incident(self._request, self._kb, incident_id)

    def thread(self, incident_id: str) -> Thread:
        with self._allowed(Right.READ):
            return get_thread(self._request, self._kb, incident_id)

    def vote(self, fix_id: str, worked: bool) -> Fix:
        with self._allowed(Right.VOTE):
            feedback = Feedback.model_construct(fix_id=fix_id, worked=worked, voter=None)
            return give_feedback(self._request, self._kb, feedback)


def _server_for(request: Request) -> "MCPServer":
    """The SDK is slow to import, so a server that no agent asks never does."""
    from mcp.server.transport_security import TransportSecuritySettings

    from service.mcp.tools import mcp_server

    server = mcp_server(_Caller(request))
    server.streamable_http_app(
        stateless_http=True,
        json_response=True,
        max_request_body_size=MOST_BYTES,
        # The gate has checked the host and the origin, by the server's own settings.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )
    return server


class McpEndpoint:
    """Each request stands alone, so any worker or replica can take it."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = JsonRequest(scope, receive)
        right = request.app.state.policy.require(request, Right.READ)
        request.state.maintainer = right == Right.WRITE
        # The SDK's parser has no limit on the values that it builds.
        await request.json()
        unread: list[Message] = [{"type": "http.request", "body": await request.body()}]

        async def replayed() -> Message:
            return unread.pop() if unread else await receive()

        sessions = (await to_thread.run_sync(_server_for, request)).session_manager
        async with sessions.run():
            await sessions.handle_request(scope, replayed, send)
