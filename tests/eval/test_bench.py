import pytest

from eval.bench import run
from eval.sets import BUNDLED


@pytest.mark.models
def test_the_benchmark_measures_both_sides(monkeypatch):
    monkeypatch.setattr(run, "_REPEATS", 1)
    monkeypatch.setattr(run, "_PEER_REPEATS", 1)
    report = run.run_benchmark(BUNDLED, print)
    assert (report.tenth.threads, report.whole.threads) == (3, 24)
    assert report.whole.search.keys() == report.whole.peer_search.keys()
    assert "A 20 MB paste, one line" in "\n".join(report.lines())
