"""The benchmark's figures, and the ratios that the targets are about."""

from collections.abc import Iterator

from pydantic import BaseModel

Figures = dict[str, float]

_MEGABYTE = 1e6


class Size(BaseModel):
    """Times are in seconds, memory in bytes."""

    threads: int
    ingest: Figures
    search: Figures
    peer_seconds_per_thread: float
    peer_search: Figures


def _row(name: str, ours: str, theirs: str, ratio: str) -> str:
    return f"{name:40} {ours:>14} {theirs:>14}  {ratio}"


def _faster(name: str, ours: float, theirs: float) -> str:
    return _row(name, f"{ours * 1000:.1f} ms", f"{theirs * 1000:.1f} ms", f"{theirs / ours:.1f} x")


class BenchReport(BaseModel):
    cores: int
    queries: int
    tenth: Size
    whole: Size
    cold: Figures
    server: Figures
    long_pastes: Figures

    def lines(self) -> Iterator[str]:
        whole, tenth = self.whole, self.tenth
        yield f"{whole.threads} threads, {self.queries} queries, {self.cores} cores"
        yield _row("", "knownfix", "peer", "knownfix is faster by")
        peer_rate = 1 / whole.peer_seconds_per_thread
        for name, key in (("ingest, vectors included", "whole"), ("searchable by words", "words")):
            rate = whole.threads / whole.ingest[key]
            yield _row(name, f"{rate:.0f} /s", f"{peer_rate:.1f} /s", f"{rate / peer_rate:.1f} x")
        for size in (tenth, whole):
            for key in ("p50", "p95"):
                name = f"search {key}, {size.threads} threads"
                yield _faster(name, size.search[key], size.peer_search[key])
        for kind in ("log", "question"):
            yield _faster(f"search from a cold process, {kind}", self.cold[kind], self.cold["peer"])
        ours, theirs = self.server["memory"] / _MEGABYTE, whole.peer_search["memory"] / _MEGABYTE
        yield _row(
            "server's memory", f"{ours:.0f} MB", f"{theirs:.0f} MB", f"{ours / theirs:.0%} of it"
        )
        small, large = (size.ingest["memory"] / _MEGABYTE for size in (tenth, whole))
        longer = whole.ingest["whole"] / tenth.ingest["whole"]
        yield (
            f"\nTen times the threads: ingest takes {longer:.1f} x, "
            f"search p50 {whole.search['p50'] / tenth.search['p50']:.1f} x; "
            f"ingest's peak memory goes from {small:.0f} to {large:.0f} MB"
        )
        for kind in ("lines", "one line"):
            small, large = (self.long_pastes[f"{kind} {size}"] for size in (2, 20))
            yield f"A 20 MB paste, {kind}: {large:.2f} s, {large / small:.1f} x a 2 MB one"
        yield (
            f"One more thread is found by a running server {self.server['by_rest']:.2f} s after "
            f"it is posted, and {self.server['by_command']:.2f} s after `knownfix ingest` starts"
        )
