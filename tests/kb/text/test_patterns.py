import re

from hypothesis import given
from hypothesis import strategies as st

from kb.text.patterns import Patterns

ATOMS = st.sampled_from(
    ["a", "b", "ab", "A", "ba ", r"\.", r"\\", r"\x61", ".", r"\w", "[a|)]", "[^]b]"]
)
REPEATS = st.sampled_from(["", "", "", "?", "*", "+", "{0,2}", "{2}", "??"])
OPENINGS = st.sampled_from(["(", "(?:", "(?:", "(?=", "(?!", "(?i:"])


def sequences(pieces):
    sequence = st.lists(st.builds("{}{}".format, pieces, REPEATS), max_size=3).map("".join)
    anchored = st.builds("{}{}".format, st.sampled_from(["", "", "^", r"\b"]), sequence)
    return st.lists(anchored, min_size=1, max_size=3).map("|".join)


GROUPS = st.builds("{}{})".format, OPENINGS, sequences(ATOMS))
SOURCES = st.lists(sequences(ATOMS | GROUPS), min_size=1, max_size=2)
TEXTS = st.lists(st.text("abA .\\)\n", max_size=6), min_size=8, max_size=8)


@given(SOURCES, TEXTS, st.sampled_from([0, re.I | re.M]), st.booleans())
def test_patterns_find_what_one_expression_finds(sources, texts, flags, at_start):
    patterns = Patterns(sources, "logs", flags, at_start=at_start)
    whole = re.compile("|".join(sources), flags)
    for text in texts:
        found = whole.match(text) if at_start else whole.search(text)
        assert patterns.search(text) == bool(found)
        assert patterns.first(text) == (found.start() if found else None)
