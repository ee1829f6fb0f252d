"""The route at which Slack's signed requests arrive."""

import time
from urllib.parse import parse_qsl

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, HTTPException, Request, Response
from slack_bolt import BoltRequest
from slack_sdk.signature import SignatureVerifier

from service.slack.bot import ARRIVED, Bot

# Each mostly waits for a search. One that queued here would miss Slack's deadline.
_MOST_AT_ONCE = 100
_LONGEST_SSL_CHECK = 200


def _is_ssl_check(body: bytes) -> bool:
    """Slack's test of the certificate, which may be unsigned."""
    short = len(body) <= _LONGEST_SSL_CHECK
    return short and ("ssl_check", "1") in parse_qsl(body.decode(errors="replace"))


def _is_signed(verifier: SignatureVerifier, body: bytes, headers: dict[str, str]) -> bool:
    try:
        return verifier.is_valid_request(body, headers)
    except OverflowError:  # A timestamp of hundreds of digits.
        return False


def events_router(bot: Bot, signing_secret: str) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    verifier = SignatureVerifier(signing_secret)
    threads = CapacityLimiter(_MOST_AT_ONCE)

    def dispatch(body: bytes, headers: dict[str, str], arrived: float) -> Response:
        if _is_ssl_check(body):
            return Response()
        # Bolt checks this too, but only after it has parsed the body.
        if not _is_signed(verifier, body, headers):
            raise HTTPException(401, "The Slack signature is missing, wrong or over 5 minutes old.")
        try:
            request = BoltRequest(
                body=body.decode(), headers={**headers}, context={ARRIVED: arrived}
            )
        except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
            raise HTTPException(400, "The body is not one of Slack's formats.") from None
        response = bot.app.dispatch(request)
        if response.status != 200:
            raise HTTPException(400, "This app cannot handle that Slack request.")
        return Response(response.body, headers=response.first_headers())

    @router.post("/slack/events")
    async def slack_events(request: Request) -> Response:
        arrived = time.monotonic()
        body, headers = await request.body(), dict(request.headers)
        return await to_thread.run_sync(dispatch, body, headers, arrived, limiter=threads)

    return router
