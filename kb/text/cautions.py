"""What to know before running a command. The patterns are in `cautions.toml`."""

import re
from collections.abc import Iterable
from functools import cache

from kb.text.patterns import Patterns
from kb.text.tables import load_table


@cache
def _risks() -> list[tuple[Patterns, str]]:
    risks = load_table("cautions")["risks"]
    return [(Patterns(risk["when"], "cautions", re.I | re.M), risk["say"]) for risk in risks]


def caution_for(texts: Iterable[str]) -> str | None:
    text = "\n".join(texts)
    said = [say for pattern, say in _risks() if pattern.search(text)]
    return f"This {' and '.join(said)}. Read it before you run it." if said else None
