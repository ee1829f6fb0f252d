"""What `eval --json` and `bench --json` printed in release 1."""

import json

from eval.ablation import ablate
from eval.answers import score_marks
from eval.bench.report import BenchReport, Size
from eval.examples import Example, compared
from eval.harness import Options, evaluate
from ingest import Pipeline
from tests.kb.samples import error_of, thread, threads


def test_eval_counts_the_first_fixes_that_are_the_labelled_post(tmp_path, monkeypatch):
    def write(name, rows):
        (tmp_path / name).write_text("\n".join(map(json.dumps, rows)))

    monkeypatch.setenv("KNOWNFIX_MODEL", "none")
    monkeypatch.setattr("eval.fix_posts.LABELS", tmp_path)
    write("threads.jsonl", [each.model_dump() for each in threads(4)])
    # A right fix, the right thread's other post, and another thread.
    keys = [(n, thread(known).id, post) for n, known, post in ((0, 0, 2), (1, 1, 3), (2, 9, 2))]
    write("queries.jsonl", [{"id": id, "text": error_of(n), "relevant": [id]} for n, id, _ in keys])
    write("fix_posts.jsonl", [{"query": id, "thread": id, "posts": [p]} for _, id, p in keys])
    report = evaluate([tmp_path], Options(baselines=False)).model_dump()
    assert report["right_fix_first"] == {"count": 1, "of": 3}
    assert report["right_fix_given_thread"] == {"count": 1, "of": 2}
    assert report["ablation"] == {}


def test_the_ablation_lists_each_feature_and_the_most_needed_first(kb):
    Pipeline(kb).add(threads(8))
    examples = [
        Example(f"forum {n % 2}", "asked", compared(error_of(n), kb.corpus()), [thread(n).id])
        for n in range(8)
    ]
    changes = ablate(examples)
    assert changes.keys() == examples[0].comparison.features.keys()
    first = next(iter(changes.values()))
    assert first.log_loss == max(each.log_loss for each in changes.values()) > 0
    assert changes["code_differs"].model_dump() == {"hit_at_1": 0, "hit_at_5": 0, "log_loss": 0}
    assert ablate(examples[::2]) == {}


def test_accepted_answers_scored_by_the_shipped_model_have_no_folds():
    assert score_marks([(thread(0), 2)], lambda forum: None).model_dump()["folds"] == 0


def test_bench_names_a_tenth_the_whole_and_the_server():
    search = {"p50": 1, "p95": 2, "memory": 3}
    peer = {"p50": 4, "p95": 5, "memory": 6}
    sizes = [
        (Size(name="", threads=n, ingest={}, search=search), peer | {"per_thread": 7})
        for n in (50, 10, 100)
    ]
    additions = {"by_rest": 8, "by_command": 9}
    unused = {"cold": {}, "long_pastes": {}, "searches_a_second": {}}
    report = BenchReport(cores=2, queries=1, sizes=sizes, additions=additions, **unused)
    printed = json.loads(report.model_dump_json())
    tenth, whole = printed["tenth"], printed["whole"]
    assert (tenth["threads"], whole["threads"], whole["search"]) == (10, 100, search)
    assert (whole["peer_seconds_per_thread"], whole["peer_search"]) == (7, peer)
    assert printed["server"] == {"memory": 3, **additions}
