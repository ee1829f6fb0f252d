"""Searches with known outcomes, from which the ranker is fitted."""

import random
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from eval.cases import Case
from eval.sets import LabelledSet
from eval.trials import Attempt
from eval.views import only, without
from kb import Fix
from kb.search.corpus import Corpus
from kb.search.features import Comparison
from kb.search.query import read_query
from kb.search.retrieve import retrieve

Variant = Literal["asked", "removed", "small", "small and solved", "foreign", "entry"]

_SMALL_SIZE = 4
_SMALL_SHARE, _FOREIGN_SHARE = 0.4, 0.25


@dataclass(eq=False)
class Example:
    forum: str
    variant: Variant
    comparison: Comparison
    relevant: Collection[str] | None
    """The threads that are about the same failure, where that is known."""
    helps: Callable[[str], bool] | None = None
    """Whether the fix with that id helps, where that is known."""
    right: list[bool] = field(init=False)

    @property
    def names_all(self) -> bool:
        """A case names only the threads that hold a fix."""
        return self.helps is None or self.variant != "asked"

    def __post_init__(self) -> None:
        self.right = [d.thread_id in (self.relevant or ()) for d in self.comparison.documents]


def compared(text: str, corpus: Corpus) -> Comparison:
    query = read_query(text, corpus)
    return Comparison(query, retrieve(query, corpus))


def _among_few(
    asked: Comparison, relevant: Collection[str], labelled: LabelledSet, chance: random.Random
) -> Iterator[tuple[Variant, list[str]]]:
    """Many knowledge bases are small: a handful of incidents, with and without a right one."""
    threads = list(labelled.incidents)
    few = labelled.incident_ids(chance.sample(threads, min(_SMALL_SIZE, len(threads))))
    look_alikes = [d.id for d in asked.documents if d.thread_id not in relevant]
    few += chance.sample(look_alikes, min(chance.randrange(3), len(look_alikes)))
    yield "small", few
    if right := [d.id for d in asked.documents if d.thread_id in relevant]:
        yield "small and solved", [*few, chance.choice(right)]


def thread_examples(labelled: LabelledSet) -> Iterator[Example]:
    """Most real pastes have no answer, so each is also tried without its threads."""
    chance, corpus = random.Random(labelled.name), labelled.kb.corpus()
    for paste in labelled.ranked:
        asked = compared(paste.text, corpus)
        rest = without(corpus, labelled.incident_ids(paste.relevant))
        yield Example(labelled.forum, "asked", asked, paste.relevant)
        yield Example(labelled.forum, "removed", compared(paste.text, rest), paste.relevant)
        for variant, few in _among_few(asked, paste.relevant, labelled, chance):
            small = compared(paste.text, only(corpus, few))
            yield Example(labelled.forum, variant, small, paste.relevant)


def fixes_by_id(labelled: LabelledSet) -> dict[str, Fix]:
    incidents = (each for listed in labelled.incidents.values() for each in listed)
    return {fix.id: fix for incident in incidents for fix in incident.fixes}


def helping(case: Case, fixes: Mapping[str, Fix]) -> Callable[[str], bool]:
    return lambda id: case.is_helped_by(fixes[id])


def case_examples(attempts: Sequence[Attempt], sets: Sequence[LabelledSet]) -> Iterator[Example]:
    """Each as it is; some in a small knowledge base, and some in another forum's."""
    fixes = {labelled.name: fixes_by_id(labelled) for labelled in sets}
    for attempt in attempts:
        case, labelled, corpus = attempt.case, attempt.labelled, attempt.corpus()
        chance, relevant = random.Random(case.id + attempt.kind), case.threads or None
        helps = helping(case, fixes[labelled.name])
        asked = compared(attempt.text, corpus)
        yield Example(labelled.forum, "asked", asked, relevant, helps)
        if relevant and chance.random() < _SMALL_SHARE:
            for variant, few in _among_few(asked, relevant, labelled, chance):
                small = compared(attempt.text, only(corpus, few))
                yield Example(labelled.forum, variant, small, relevant, helps)
        others = [each for each in sets if each.forum != labelled.forum and each.cases]
        others = [each for each in others if not each.is_starter]
        if others and chance.random() < _FOREIGN_SHARE:
            foreign = compared(attempt.text, chance.choice(others).kb.corpus())
            yield Example(labelled.forum, "foreign", foreign, (), lambda id: False)
