import shutil

import pytest

from eval.bench import run
from eval.bench.corpus import Corpus, corpora_in, write_copies, written
from eval.sets import BUNDLED
from kb import Post, Thread


@pytest.mark.models
def test_the_benchmark_measures_both_sides(monkeypatch):
    monkeypatch.setattr(run, "_REPEATS", 1)
    monkeypatch.setattr(run, "_PEER_REPEATS", 1)
    monkeypatch.setattr(run, "_SEARCHES", 20)
    report = run.run_benchmark(BUNDLED, print)
    assert [size.threads for size, _ in report.sizes] == [3, 24]
    assert all(size.search["p50"] > 0 and peer["p50"] > 0 for size, peer in report.sizes)
    assert min(report.searches_a_second[workers] for workers in (1, 2)) > 0
    assert "A 20 MB paste, one line" in "\n".join(report.lines())


def test_ten_times_the_threads_are_stored_and_searched():
    said = []
    report = run.run_scale(BUNDLED, said.append)
    assert sum(line.startswith("  search: p50 ") for line in said) == 2
    assert report.large.ingest["whole"] > report.small.ingest["whole"]
    assert (report.small.threads, report.large.threads) == (24, 240)
    assert report.large.ingest["disk"] > report.small.ingest["disk"]
    assert "search over HTTP, p50" in "\n".join(report.lines())


def test_the_set_with_the_longest_threads_is_measured_alone_and_no_thread_twice(tmp_path):
    [labelled] = [path.parent for path in BUNDLED.rglob("queries.jsonl")]
    for name in ("first", "long", "other"):
        shutil.copytree(labelled, tmp_path / "sets" / name)
    long = Thread(id="forum/long", posts=[Post(body="It fails. " * 5000)])
    with (tmp_path / "sets" / "long" / "threads.jsonl").open("a") as file:
        file.write(long.model_dump_json() + "\n")
    found = [(each.name, each.threads) for each in corpora_in(tmp_path / "sets", tmp_path)]
    assert found == [("long", 25), ("a tenth", 3), ("all", 25)]


def test_a_copy_of_a_thread_keeps_its_prose_and_changes_some_identifiers(tmp_path):
    body = " ".join(f"thanks name_{number}" for number in range(40))
    thread = Thread(id="forum/1", posts=[Post(body=body)])
    files = write_copies(written(Corpus("one", tmp_path / "one", []), [thread]))
    copies = [Thread.model_validate_json(file.read_bytes()) for file in files]
    assert len({each.id for each in copies}) == len({each.posts[0].body for each in copies}) == 9
    words = copies[0].posts[0].body.split()
    assert words.count("thanks") == 40 and 5 < len(set(words) & set(body.split())) < 35
