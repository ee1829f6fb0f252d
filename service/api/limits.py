"""How much one client may ask for, and how the server shares itself out."""

import math
import os
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from anyio import CapacityLimiter, to_thread
from starlette.exceptions import HTTPException
from starlette.types import Message, Receive

MOST_BYTES = 25 * 2**20
TOO_LARGE = (
    f"The request is over the limit of {MOST_BYTES // 2**20} MB. "
    "Send the end of the log, as with `tail -c 10M`."
)
_MOST_HELD = 16 * MOST_BYTES
_LARGE_PASTE = 200_000
_MOST_CLIENTS = 50_000
_MOST_SEARCHES = 8
_Result = TypeVar("_Result")


class RateLimit:
    """A token bucket for each client, which holds one minute's requests."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.per_minute = per_minute
        self._clock = clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def wait(self, client: str) -> int:
        """Count a request. Returns 0 if it may go on, else the seconds until one may."""
        if not self.per_minute:
            return 0
        now, per_second = self._clock(), self.per_minute / 60
        left, seen = self._buckets.pop(client, (self.per_minute, now))
        left = min(self.per_minute, left + (now - seen) * per_second)
        self._buckets[client] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _MOST_CLIENTS:
            self._buckets.popitem(last=False)
        return 0 if left >= 1 else math.ceil((1 - left) / per_second)


class Intake:
    """Bounds the bytes of one body, and of all that wait in memory for their turn."""

    def __init__(self) -> None:
        self._held = 0

    @contextmanager
    def counting(self, receive: Receive) -> Iterator[Receive]:
        size = 0

        # Starlette has a limit for one body, but answers in plain text.
        async def counted() -> Message:
            nonlocal size
            message = await receive()
            more = len(message.get("body", b""))
            size += more
            self._held += more
            if size > MOST_BYTES:
                raise HTTPException(413, TOO_LARGE)
            if more and size > _LARGE_PASTE and self._held > _MOST_HELD:
                raise HTTPException(
                    429, "Too many large requests are waiting.", {"Retry-After": "10"}
                )
            return message

        try:
            yield counted
        finally:
            self._held -= size


class Lanes:
    """Threads for searches. Large pastes queue behind each other, not in front of small ones."""

    def __init__(self) -> None:
        self._small = CapacityLimiter(min((os.cpu_count() or 1) + 1, _MOST_SEARCHES))
        self._large = CapacityLimiter(1)

    async def run(self, size: int, work: Callable[[], _Result]) -> _Result:
        lane = self._large if size > _LARGE_PASTE else self._small
        return await to_thread.run_sync(work, limiter=lane)
