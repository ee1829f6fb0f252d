"""Whether a duplicate report's first result leads with the post that fixed its original."""

from collections.abc import Sequence

from pydantic import BaseModel

from eval.figures import Count
from eval.sets import LABELS, read_rows
from eval.trials import Trial


class _FixPosts(BaseModel):
    query: str
    thread: str
    posts: list[int]


def right_fixes(trials: Sequence[Trial]) -> tuple[Count | None, Count | None]:
    """Among the pastes with a labelled fixing post, and among those whose first result is a hit."""
    wanted: dict[str, set[tuple[str, int | None]]] = {}
    for row in read_rows(LABELS / "fix_posts.jsonl", _FixPosts):
        wanted.setdefault(row.query, set()).update((row.thread, post) for post in row.posts)
    outcomes = [
        (bool((fix := trial.first_fix) and (fix.thread_id, fix.post) in posts), trial.rank() == 1)
        for trial in trials
        if (posts := wanted.get(trial.paste.id))
    ]
    if not outcomes:
        return None, None
    given_thread = [right for right, hit in outcomes if hit]
    return Count.among([right for right, _ in outcomes]), Count.among(given_thread)
