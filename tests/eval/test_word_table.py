import numpy as np

from eval.word_table import WordTable


def test_the_most_telling_words_are_kept_and_uncounted_rows_teach_nothing():
    words = [{"cured", "it"}, {"broke", "it"}, {"unseen", "it"}] * 20
    table = WordTable(words, np.ones(60), [[]] * 60)
    scorer = table.fit([True, False, True] * 20, [1, 1, 0] * 20, penalty=1, most=2)
    assert scorer.words.keys() == {"cured", "broke"}
    assert scorer.words["cured"] > 0 > scorer.words["broke"]
