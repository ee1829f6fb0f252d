"""The benchmark's figures, and their ratios."""

from collections.abc import Iterator

from pydantic import BaseModel, computed_field

from eval.bench.clients import CLIENTS

Figures = dict[str, float]

_MEGABYTE = 1e6


class Size(BaseModel):
    """Times are in seconds, memory in bytes."""

    name: str
    threads: int
    ingest: Figures
    search: Figures


class Compared(Size):
    peer_seconds_per_thread: float
    peer_search: Figures

    @classmethod
    def of(cls, size: Size, peer: Figures) -> "Compared":
        search = {key: value for key, value in peer.items() if key in size.search}
        return cls(**dict(size), peer_seconds_per_thread=peer["per_thread"], peer_search=search)


def _row(name: str, ours: str, theirs: str, ratio: str) -> str:
    return f"{name:40} {ours:>14} {theirs:>14}  {ratio}"


def _faster(name: str, ours: float, theirs: float) -> str:
    return _row(name, f"{ours * 1000:.1f} ms", f"{theirs * 1000:.1f} ms", f"{theirs / ours:.1f} x")


def _beside_the_peer(size: Size, peer: Figures) -> Iterator[str]:
    yield f"{size.name}: {size.threads} threads"
    peer_rate = 1 / peer["per_thread"]
    for name, key in (("  ingest, vectors included", "whole"), ("  searchable by words", "words")):
        rate = size.threads / size.ingest[key]
        yield _row(name, f"{rate:.0f} /s", f"{peer_rate:.1f} /s", f"{rate / peer_rate:.1f} x")
    for key in ("p50", "p95"):
        yield _faster(f"  search over HTTP, {key}", size.search[key], peer[key])
    ours, theirs = size.search["memory"] / _MEGABYTE, peer["memory"] / _MEGABYTE
    yield _row(
        "  server's memory", f"{ours:.0f} MB", f"{theirs:.0f} MB", f"{ours / theirs:.0%} of it"
    )


class ScaleReport(BaseModel):
    small: Size
    large: Size

    def lines(self) -> Iterator[str]:
        yield _row("threads", str(self.small.threads), str(self.large.threads), "grows by")
        for name, part, key, unit, scale in (
            ("ingest", "ingest", "whole", "s", 1),
            ("search over HTTP, p50", "search", "p50", "ms", 1e-3),
            ("search over HTTP, p95", "search", "p95", "ms", 1e-3),
            ("peak memory of ingest's main process", "ingest", "memory", "MB", _MEGABYTE),
            ("peak memory of a worker", "ingest", "worker_memory", "MB", _MEGABYTE),
            ("server's memory", "search", "memory", "MB", _MEGABYTE),
            ("store and index on disk", "ingest", "disk", "MB", _MEGABYTE),
        ):
            small, large = (getattr(size, part)[key] / scale for size in (self.small, self.large))
            # A few threads start no worker.
            growth = f"{large / small:.1f} x" if small else ""
            yield _row(name, f"{small:.1f} {unit}", f"{large:.1f} {unit}", growth)


class BenchReport(BaseModel):
    cores: int
    queries: int
    sizes: list[tuple[Size, Figures]]
    """Each with the peer's figures. The last two are a tenth of the threads, and all."""
    cold: Figures
    long_pastes: Figures
    searches_a_second: dict[int, float]
    """By the number of workers."""
    additions: Figures

    # Release 1's names for some of the same figures.
    @computed_field  # type: ignore[prop-decorator]
    @property
    def tenth(self) -> Compared:
        return Compared.of(*self.sizes[-2])

    @computed_field  # type: ignore[prop-decorator]
    @property
    def whole(self) -> Compared:
        return Compared.of(*self.sizes[-1])

    @computed_field  # type: ignore[prop-decorator]
    @property
    def server(self) -> Figures:
        return self.additions | {"memory": self.whole.search["memory"]}

    def lines(self) -> Iterator[str]:
        yield f"{self.queries} queries, {self.cores} cores"
        yield _row("", "knownfix", "peer", "knownfix is faster by")
        for pair in self.sizes:
            yield from _beside_the_peer(*pair)
        for kind in ("log", "question"):
            yield _faster(
                f"  search from a cold process, {kind}", self.cold[kind], self.cold["peer"]
            )
        yield ""
        yield from ScaleReport(small=self.sizes[-2][0], large=self.sizes[-1][0]).lines()
        one, two = self.searches_a_second[1], self.searches_a_second[2]
        yield (
            f"\nSearches a second from {CLIENTS} clients: {one:.0f} with one worker, "
            f"{two:.0f} with two, {two / one:.1f} x"
        )
        for kind in ("lines", "one line"):
            small, large = (self.long_pastes[f"{kind} {size}"] for size in (2, 20))
            yield f"A 20 MB paste, {kind}: {large:.2f} s, {large / small:.1f} x a 2 MB one"
        yield (
            f"One more thread is found by a running server {self.additions['by_rest']:.2f} s "
            f"after it is posted, and {self.additions['by_command']:.2f} s after `ingest` starts"
        )
