"""Contests with known outcomes, from which the weights are fitted."""

import random
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from eval.sets import LabelledSet
from kb import Incident, KnowledgeBase
from kb.search.candidates import Candidates
from kb.search.contest import Contest
from kb.search.paste import Paste
from kb.search.rarity import rarity_in
from kb.store import graph
from kb.text.logs import read_log
from kb.text.terms import term_hash

Kind = Literal["asked", "removed", "small"]

_SMALL_SIZE = 4
_MOST_QUESTIONS = 200
_FEWEST_TITLE_WORDS = 4


@dataclass
class Example:
    set_name: str
    kind: Kind
    contest: Contest
    relevant: Collection[str]
    right: NDArray[np.bool_] = field(init=False)

    def __post_init__(self) -> None:
        profiles = self.contest.comparison.profiles
        self.right = np.array([profile.thread_id in self.relevant for profile in profiles])


def without(candidates: Candidates, threads: Collection[str]) -> Candidates:
    return candidates.keeping(lambda profile: profile.thread_id not in threads)


def _in_small(
    kb: KnowledgeBase, paste: Paste, incident_ids: Collection[str]
) -> tuple[Paste, Candidates]:
    """The paste in a knowledge base of those few incidents alone, with rarity as it sees it."""
    head = kb.database.head()
    few = kb.words.view(head).profiles(incident_ids).values()
    holders = Counter(chain.from_iterable(np.intersect1d(p.hashes, paste.units) for p in few))
    _, candidates = kb.searcher.look_up(paste.log, head, frozenset(incident_ids))
    candidates.edges = [e for e in candidates.edges if {e.origin, e.target} <= set(incident_ids)]
    return Paste(paste.log, rarity_in(len(few), lambda name: holders[term_hash(name)])), candidates


def _variants(
    kb: KnowledgeBase,
    asked: tuple[Paste, Candidates],
    relevant: Collection[str],
    strangers: list[str],
    chance: random.Random,
) -> Iterator[tuple[Kind, tuple[Paste, Candidates]]]:
    """Most real pastes have no answer, and many knowledge bases are small. So each paste is also
    tried without its answer, and among a handful of incidents, with and without a right one."""
    paste, candidates = asked
    rivals = without(candidates, relevant)
    yield "asked", asked
    yield "removed", (paste, rivals)
    look_alikes = [profile.id for profile in rivals.profiles]
    few = strangers + chance.sample(look_alikes, min(chance.randrange(3), len(look_alikes)))
    yield "small", _in_small(kb, paste, few)
    if right := [profile.id for profile in candidates.profiles if profile.thread_id in relevant]:
        yield "small", _in_small(kb, paste, [*few, chance.choice(right)])


def _questions(
    kb: KnowledgeBase, incidents: dict[str, Incident]
) -> list[tuple[str, str, set[str]]]:
    """A duplicate's title asks in plain words for its original: (title, own thread, originals)."""
    marked = [i.id for i in incidents.values() if any(k.kind == "duplicate" for k in i.links)]
    originals: dict[str, set[str]] = {}
    with kb.database.reading() as connection:
        for id in marked:
            for edge in graph.edges_touching(connection, [id]):
                if edge.origin == id and edge.kind == "duplicate":
                    originals.setdefault(id, set()).add(incidents[edge.target].thread_id)
    return [
        (incidents[id].title, incidents[id].thread_id, threads)
        for id, threads in originals.items()
        if len(incidents[id].title.split()) >= _FEWEST_TITLE_WORDS
    ]


def examples_of(labelled: LabelledSet) -> list[Example]:
    chance = random.Random(labelled.name)
    kb = labelled.kb
    head = kb.database.head()
    looked_up: list[tuple[Paste, Candidates, Collection[str]]] = [
        (*kb.searcher.look_up(read_log(paste.text), head), paste.relevant)
        for paste in labelled.ranked
    ]
    incidents = {incident.id: incident for incident in kb.incidents()}
    questions = _questions(kb, incidents)
    for title, own_thread, originals in chance.sample(
        questions, min(len(questions), _MOST_QUESTIONS)
    ):
        paste, candidates = kb.searcher.look_up(read_log(title), head)
        if paste.is_question:
            looked_up.append((paste, without(candidates, [own_thread]), originals))
    examples = []
    ids = list(incidents)
    for paste, candidates, relevant in looked_up:
        strangers = chance.sample(ids, min(_SMALL_SIZE, len(ids)))
        for kind, variant in _variants(kb, (paste, candidates), relevant, strangers, chance):
            if variant[1].profiles:
                examples.append(Example(labelled.name, kind, Contest(*variant), relevant))
    return examples
