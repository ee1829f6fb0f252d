"""Tunes the garbage collector, and keeps glibc's allocator from hoarding memory."""

import gc
import os
import sys

_M_ARENA_MAX = -8
_OBJECTS_AT_START, _OBJECTS_LATER = 300_000, 20_000


def collect_rarely() -> None:
    """knownfix makes many objects and few cycles. A short command ends before any collection."""
    gc.set_threshold(_OBJECTS_AT_START)
    gc.callbacks.append(lambda _phase, _counts: gc.set_threshold(_OBJECTS_LATER))


def _call(name: str, *arguments: int) -> None:
    import ctypes

    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)


def share_heaps() -> None:
    """One heap a core, not eight: each grows to its own peak. Call it before starting threads."""
    if "MALLOC_ARENA_MAX" not in os.environ:
        _call("mallopt", _M_ARENA_MAX, os.cpu_count() or 1)


def give_back() -> None:
    """Return to the system what threads that have ended freed."""
    _call("malloc_trim", 0)
