"""A thread as the models see it: its posts, and what has been worked out about each."""

from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter

from ingest.extract.episodes import Episode, split_episodes
from ingest.extract.labels import Label, Passage, facts_of_post, passages_of
from ingest.extract.posts import Turn, read_turns
from kb.records import Thread

Row = dict[str, float]
# Keys quote one report for each remedy, so the tagger is unsure even of a plain one.
_SURE = 0.6
_LABELS = tuple(Label)


@dataclass(eq=False)
class Reply:
    """Any post, the opening one included: its author may have edited the fix into it."""

    turn: Turn
    index: int
    passages: list[Passage]
    facts: list[str]
    """Those that hold for all its passages."""
    reads_as_remedy: float = 0
    """The log odds that it is one, going by all its words together."""
    reports: dict[Label, list[tuple[float, "Reply"]]] = field(default_factory=dict)
    """The posts that say how this one turned out, each with the chance that it means this one."""
    answers: "Reply | None" = None
    """The post whose error it answers, if that is not its incident's."""
    remedy: float = 0
    worked: float = 0
    failed: float = 0
    proven: float = 0
    """The chance that it worked, judged again by the sentence that would be quoted for that."""

    @cached_property
    def best(self) -> dict[Label, float]:
        """The highest chance of each label among its passages, once they are tagged."""
        chances = [passage.chance for passage in self.passages]
        return {label: max(map(itemgetter(label), chances), default=0) for label in _LABELS}

    @cached_property
    def says_nothing(self) -> bool:
        """It names nothing that one could act on."""
        turn = self.turn
        named = (not each.words.isdisjoint(("CODE", "VERSION")) for each in turn.sentences)
        fewest = 1 if "advice" in turn.cues and not turn.by_asker else 2
        return len(turn.terms) < fewest and not turn.code and not any(named)

    @property
    def words(self) -> set[str]:
        return set[str]().union(*(passage.words for passage in self.passages))

    def saying(self, label: Label) -> Passage | None:
        said = (passage for passage in self.passages if passage.sentence)
        return max(said, key=lambda passage: passage.chance[label], default=None)

    def support(self, label: Label) -> list[tuple[float, "Reply"]]:
        """The chance that each later post reports this outcome of it, the likeliest first."""
        reports = self.reports.get(label, [])
        found = [(share * min(each.best[label] / _SURE, 1), each) for share, each in reports]
        return sorted(found, key=lambda pair: -pair[0])


@dataclass(eq=False)
class Discussion:
    thread: Thread
    replies: list[Reply]
    episodes: list[Episode]

    @classmethod
    def of(cls, thread: Thread) -> "Discussion":
        turns = read_turns(thread)
        replies = [
            Reply(turns[i], i, passages, facts_of_post(turns, i, len(passages)))
            for i, passages in enumerate(passages_of(turns))
        ]
        return cls(thread, replies, split_episodes(turns, thread.title))

    @cached_property
    def homes(self) -> dict[Turn, Episode]:
        """The failure that each post may hold a fix for."""
        homes = {turn: each for each in self.episodes for turn in each.turns + each.asides}
        return homes | {each.sequel: each for each in self.episodes if each.sequel}
