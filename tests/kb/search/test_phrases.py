import random

import numpy as np

from kb.search.phrases import phrase_features
from kb.search.query import Query
from kb.text.logs import read_log
from tests.kb.search.test_across_threads import search, solved

WORDS = ("arbiter", "broker", "codec", "ledger", "quorum", "replica", "shard", "tenant", "vault")


def longest_run(held, worth):
    best = run = 0
    for is_held, value in zip(held, worth, strict=True):
        run = run + value if is_held and value else 0
        best = max(best, run)
    return best


def test_a_run_ends_at_a_missing_pair_and_at_the_end_of_its_line():
    for seed in range(40):
        chance, numbers = random.Random(seed), np.random.default_rng(seed)
        lines = [" ".join(chance.choices(WORDS, k=chance.randint(1, 9))) for _ in range(3)]
        query = Query(read_log("\n".join(f"error: {line}" for line in lines)), lambda term: 1)
        held = (numbers.random((4, len(query.units))) < 0.7) * 1.0
        telling = numbers.random(len(query.units)) * (numbers.random(len(query.units)) < 0.8)
        pairs = query.pair_units[query.pair_rows == query.error_rows[0]]
        wanted = [longest_run(row[pairs], telling[pairs]) for row in held]
        found = phrase_features(query, held, telling)["cause_phrase_length"]
        assert np.allclose(np.expm1(found), wanted)


def test_the_same_message_about_another_name_beats_the_name_in_another_message(kb):
    message = "error: trying to overwrite {} which is also in package {}"
    threads = (
        solved(1, message.format("quince.bin", "quince-firmware"), "--force-overwrite"),
        solved(2, "error: package medlar-firmware has an unsigned medlar.bin", "--allow-unsigned"),
    )
    answer = search(kb, message.format("medlar.bin", "medlar-firmware"), *threads)
    assert answer.fixes[0].key_change == "--force-overwrite"
