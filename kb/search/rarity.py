"""How much a term says, on a scale that is the same for a knowledge base of any size."""

import math
from collections.abc import Callable
from functools import cache, lru_cache

from kb.text.tables import load_table
from kb.text.terms import term

# The background table counts as this many threads beside the real ones.
_BACKGROUND_THREADS = 500
_SHARES = {"common": 1 / 20, "everywhere": 1 / 3}
_RAREST_SHARE = 1 / 3000
_CACHED = 1 << 15


@cache
def _background() -> dict[str, float]:
    table = load_table("words")
    return {
        term(word): share * _BACKGROUND_THREADS
        for tier, share in _SHARES.items()
        for word in " ".join(table[tier]).split()
    }


@lru_cache(maxsize=1)
def rarity_in(size: int, frequency: Callable[[str], int]) -> Callable[[str], float]:
    """From 0 for a term in every incident to 1 for one in at most 1 of 3,000."""
    background, total, scale = _background(), size + _BACKGROUND_THREADS, math.log(_RAREST_SHARE)

    @lru_cache(_CACHED)
    def rarity(name: str) -> float:
        share = (frequency(name) + background.get(name, 0)) / total
        return math.log(min(1, max(share, _RAREST_SHARE))) / scale

    return rarity
