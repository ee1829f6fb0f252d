"""How well extraction finds the fix: against labelled threads, and forums' accepted marks."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel, Field

from eval.fit_extraction import Lesson
from eval.sets import LABELS, read_rows, thread_files
from eval.threads import ThreadKey, outcomes
from eval.written import written_threads
from ingest.extract import extract
from ingest.extract.discussion import Discussion
from kb.errors import InputError
from kb.models import Model
from kb.records import Fix, Incident, Post, Record, Thread

ModelFor = Callable[[str], Model | None]
"""From a forum's name, the model to score it with. None is the shipped one."""
SMALL_FORUMS = "small forums"
_FEWEST_OF_A_FORUM = 330
_MOST_MARKS = 1000
_AT_ONCE = 200
_BARE_EVERY = 15
# Written threads are plainer than real ones, and would make the model too sure.
_WRITTEN = 0.5
_BASELINES: dict[str, Callable[[list[Post]], Post]] = {
    "first reply": lambda replies: replies[0],
    "last reply": lambda replies: replies[-1],
    "longest reply": lambda replies: max(replies, key=lambda post: len(post.body)),
    "most liked": lambda replies: max(replies, key=lambda post: post.likes),
}


class _Mark(Record):
    id: str
    accepted: int


class AnswersReport(BaseModel):
    threads: int
    folds: int = Field(description="Groups of forums left out in turn; 0 for the shipped model.")
    accuracy: float = Field(description="The main incident's first fix is the accepted post.")
    accuracy_bare: float = Field(description="The same with no authors, likes or reply marks.")
    confirmed_share: float = Field(description="Threads whose first fix is confirmed.")
    confirmed_accuracy: float = Field(description="The accuracy on those threads.")
    baselines: dict[str, float]

    def lines(self) -> list[str]:
        figures = {"knownfix": self.accuracy, "knownfix, text alone": self.accuracy_bare}
        return [
            f"The first fix is the accepted post ({self.threads} threads):",
            *(f"  {name:<22}{figure:.3f}" for name, figure in (figures | self.baselines).items()),
            f"A fix is confirmed in {self.confirmed_share:.3f} of the threads, "
            f"and is the accepted post in {self.confirmed_accuracy:.3f} of those.",
        ]


def forum_of(thread_id: str) -> str:
    return thread_id.rpartition("/")[0]


def _bare(thread: Thread) -> Thread:
    """As a copy from a browser may have it."""
    return _with_posts(thread, author=None, likes=0, staff=False, reply_to=None)


def _with_posts(thread: Thread, **changes: object) -> Thread:
    posts = [post.model_copy(update=changes) for post in thread.posts]
    return thread.model_copy(update={"posts": posts})


def threads_in(folder: Path) -> Iterator[Thread]:
    for file in thread_files(folder):
        if ".jsonl" in file.suffixes:
            yield from read_rows(file, Thread)


def marked_threads(folder: Path) -> list[tuple[Thread, int]]:
    """Each without its mark, and the post that had it."""
    threads, file = {thread.id: thread for thread in threads_in(folder)}, folder / "accepted.jsonl"
    marked = []
    for name, accepted in sorted(
        {mark.id: mark.accepted for mark in read_rows(file, _Mark)}.items()
    ):
        if name not in threads or all(post.number != accepted for post in threads[name].posts[1:]):
            raise InputError(f"{file}: the folder has no thread {name} with a reply {accepted}")
        marked.append((_with_posts(threads[name], accepted=False), accepted))
    if not marked:
        raise InputError(f"{file} names no thread")
    return marked


def labelled_threads(folders: Sequence[Path]) -> list[tuple[Thread, ThreadKey]]:
    """Those that the project's own keys are for."""
    files = sorted((LABELS / "threads").glob("*.jsonl"))
    keys = {key.id: key for file in files for key in read_rows(file, ThreadKey)}
    found = {t.id: t for folder in folders for t in threads_in(folder) if t.id in keys}
    return [(_with_posts(found[id], accepted=False), keys[id]) for id in sorted(found)]


def lessons_from(
    labelled: Sequence[tuple[Thread, ThreadKey]], marked: Sequence[tuple[Thread, int]]
) -> tuple[list[Lesson], Callable[[str], str]]:
    """With the name under which each forum is left out: small ones are left out together."""
    sizes = Counter(map(forum_of, {thread.id for thread, _ in [*labelled, *marked]}))

    def group(forum: str) -> str:
        return forum if sizes[forum] >= _FEWEST_OF_A_FORUM else SMALL_FORUMS

    lessons = [
        Lesson(group(forum_of(thread.id)), Discussion.of(thread), key)
        for place, (whole, key) in enumerate(labelled)
        if not key.kept_apart and (thread := whole if place % _BARE_EVERY else _bare(whole))
    ]
    # Shared out by wording, so that the later stages see how unseen wordings are tagged.
    groups = sorted({lesson.forum for lesson in lessons})
    lessons += [
        Lesson(groups[number % len(groups)], Discussion.of(thread), key, weight=_WRITTEN)
        for thread, key, number in written_threads()
    ]
    keyed, taken = {key.id for _, key in labelled}, Counter[str]()
    for thread, accepted in marked:
        taken[forum := forum_of(thread.id)] += 1
        if thread.id not in keyed and taken[forum] <= _MOST_MARKS:
            lessons.append(Lesson(group(forum), Discussion.of(thread), accepted=accepted))
    return lessons, group


def _main_incidents(threads: Sequence[Thread], model_for: ModelFor) -> list[Incident]:
    found: dict[str, Incident] = {}
    for forum in {forum_of(thread.id) for thread in threads}:
        own = [thread for thread in threads if forum_of(thread.id) == forum]
        for start in range(0, len(own), _AT_ONCE):
            batch = extract(own[start : start + _AT_ONCE], model_for(forum))
            found |= {each[0][0].thread_id: each[0][0] for each in batch}
    return [found[thread.id] for thread in threads]


def score_threads(
    labelled: Sequence[tuple[Thread, ThreadKey]], model_for: ModelFor
) -> dict[str, list[bool]]:
    """On the keys that are kept apart."""
    apart = [(thread, key) for thread, key in labelled if key.kept_apart]
    incidents = _main_incidents([thread for thread, _ in apart], model_for)
    return outcomes([(key, each) for (_, key), each in zip(apart, incidents, strict=True)])


def _share(hits: list[bool]) -> float:
    return sum(hits) / len(hits) if hits else 0.0


def score_marks(
    marked: Sequence[tuple[Thread, int]], model_for: ModelFor, folds: int = 0
) -> AnswersReport:
    def first_fixes(threads: list[Thread]) -> list[tuple[Fix | None, bool]]:
        fixes = [next(iter(each.fixes), None) for each in _main_incidents(threads, model_for)]
        return [(f, f is not None and f.post == n) for f, (_, n) in zip(fixes, marked, strict=True)]

    whole = first_fixes([thread for thread, _ in marked])
    bare = [_bare(thread) for thread, _ in marked]
    confirmed = [hit for fix, hit in whole if fix and fix.status == "confirmed"]
    return AnswersReport(
        threads=len(marked),
        folds=folds,
        accuracy=_share([hit for _, hit in whole]),
        accuracy_bare=_share([hit for _, hit in first_fixes(bare)]),
        confirmed_share=len(confirmed) / len(marked),
        confirmed_accuracy=_share(confirmed),
        baselines={
            name: _share([pick(thread.posts[1:]).number == accepted for thread, accepted in marked])
            for name, pick in _BASELINES.items()
        },
    )
