"""Short versions of the long runs."""

from eval.soak.kills import kills
from eval.soak.load import under_load
from tests.kb.samples import threads


def test_a_second_run_after_a_kill_gives_the_export_of_an_unbroken_run(tmp_path):
    done = list(kills(threads(50), tmp_path, count=4, seed=5))
    assert [kill.command for kill in done] == ["ingest", "sync", "rebuild", "ingest"]
    assert [kill.faults for kill in done] == [[]] * 4


def test_searches_during_an_ingest_see_no_error(tmp_path):
    load = under_load(threads(200), tmp_path, clients=4, seconds=6)
    assert load.seconds
    assert load.errors == []
