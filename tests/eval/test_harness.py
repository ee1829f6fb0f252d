import json
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from eval.examples import examples_of
from eval.figures import Ranking
from eval.fitting import fit
from eval.harness import Options, evaluate
from eval.sets import BUNDLED, open_sets, open_starter_questions
from eval.trials import MISSED
from kb.errors import InputError
from tests.service.server import KNOWNFIX

REGRESSION = BUNDLED / "regression"


def test_the_bundled_set_has_not_regressed():
    report = evaluate([BUNDLED], Options(misses=True))
    verdicts = report.sets["regression"].verdicts
    assert report.misses == []
    assert verdicts.coverage.share >= 0.8
    # Two pastes have a second, unsolved report, which stays when their answer is taken away.
    assert verdicts.false_matches.count <= 2
    assert {"BM25", "topic vectors", "hybrid"} < report.pooled.methods.keys()


def test_ranks_become_hits_and_reciprocal_ranks():
    ranking = Ranking.of([1, 2, 10, MISSED])
    figures = ranking.hit_at_1, ranking.hit_at_5, ranking.mrr_at_10
    assert [figure.value for figure in figures] == [0.25, 0.5, 0.4]
    assert all(figure.low < figure.value < figure.high for figure in figures)


def test_a_wrong_label_is_listed_and_fails_the_floor(tmp_path):
    shutil.copy(REGRESSION / "threads.jsonl", tmp_path)
    paste = {"id": "p", "text": "fatal: refusing to merge unrelated histories", "title": "Other"}
    (tmp_path / "pastes.jsonl").write_text(json.dumps(paste))
    command = [*KNOWNFIX, "eval", str(tmp_path), "--floor", "0.5", "--misses", "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert [miss["id"] for miss in json.loads(done.stdout)["misses"]] == ["p"]


def test_a_bad_paste_file_is_refused_by_file_and_line(tmp_path):
    (tmp_path / "queries.jsonl").write_text('{"id": "a", "text": "x"}\n{"id": "b"}\n')
    with pytest.raises(InputError, match=r"queries\.jsonl, line 2: text"):
        evaluate([tmp_path], Options())


def test_a_folder_without_labels_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"no queries\.jsonl"):
        evaluate([tmp_path], Options())


def test_fitting_gives_the_same_weights_every_time(tmp_path):
    with ExitStack() as stack:
        (labelled,) = open_sets([REGRESSION], tmp_path, [], stack)
        first, second = (fit(examples_of(labelled)) for _ in range(2))
    assert first.as_toml() == second.as_toml()
    assert first.standing["lead"] > 0


def test_cross_validation_reports_each_signal_and_draws_the_plot(tmp_path):
    for name in ("one", "two"):
        shutil.copytree(REGRESSION, tmp_path / name)
    plot = tmp_path / "plot.png"
    report = evaluate([tmp_path], Options(baselines=False, cross_validate=True, plot=plot))
    assert {"words", "headline", "active_then"} < report.ablation.keys()
    assert "pooled: 44 pastes" in list(report.lines())
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_every_question_that_is_fitted_on_names_a_starter_entry(tmp_path):
    with ExitStack() as stack:
        questions = open_starter_questions(tmp_path, stack)
        entries = {incident.thread_id for incident in questions.kb.incidents()}
    named = {thread for paste in questions.pastes for thread in paste.relevant}
    assert named and named <= entries
