"""Ask a knowledge base each labelled paste, by the product's own path, and note what it said."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from eval.cases import Case, case_labels
from eval.keys import holds
from eval.sets import Labelled, LabelledSet, read_rows
from eval.views import without
from kb import Answer
from kb.records import Fix, Result
from kb.search.corpus import Corpus
from kb.search.ranker import Ranker
from kb.search.searcher import search

DEPTH = 10
MISSED = DEPTH + 1


@dataclass
class Trial:
    """A paste whose right threads are known."""

    paste: Labelled
    answer: Answer
    unanswerable: Answer | None
    """The answer with the relevant threads taken away."""

    @property
    def first_fix(self) -> Fix | None:
        return _first_fix(self.answer.results[0]) if self.answer.results else None

    def _is_hit(self, result: Result, strict: bool) -> bool:
        paste, fix = self.paste, _first_fix(result)
        threads = {result.incident.thread_id, *([fix.thread_id] if fix and not strict else [])}
        if paste.relevant:
            return not threads.isdisjoint(paste.relevant)
        if paste.fix_contains:
            return fix is not None and holds(fix, [paste.fix_contains])
        return result.incident.title == paste.title

    def rank(self, strict: bool = False) -> int:
        """Of the first hit, from 1. A strict hit is on the incident's own thread."""
        hits = (n for n, r in enumerate(self.answer.results, 1) if self._is_hit(r, strict))
        return next(hits, MISSED)


def _first_fix(result: Result) -> Fix | None:
    return next(iter(result.incident.usable_fixes), None)


def run_trials(labelled: LabelledSet, ranker: Ranker) -> Iterator[Trial]:
    corpus = labelled.kb.corpus()
    for paste in labelled.pastes:
        unanswerable = None
        if paste.relevant:
            rest = without(corpus, labelled.incident_ids(paste.relevant))
            unanswerable = search(paste.text, rest, ranker, DEPTH)
        yield Trial(paste, search(paste.text, corpus, ranker, DEPTH), unanswerable)


@dataclass(eq=False)
class Attempt:
    """One query of a case whose right fixes are known."""

    labelled: LabelledSet
    case: Case
    kind: str
    text: str

    def corpus(self) -> Corpus:
        """Without the report that the case was made from."""
        return without(self.labelled.kb.corpus(), self.labelled.incident_ids([self.case.id]))


def attempts_in(sets: Sequence[LabelledSet]) -> Iterator[Attempt]:
    """Each set's own cases, and the project's in the first set that holds their threads."""
    labels = dict(case_labels())
    for labelled in sorted(sets, key=lambda each: each.cases is None):
        cases = read_rows(labelled.cases, Case) if labelled.cases else []
        for id in sorted(labels.keys() & labelled.incidents.keys()):
            if thread := labelled.kb.thread(id):
                cases.append(labels.pop(id).case_in(thread))
        yield from (Attempt(labelled, case, *query) for case in cases for query in case.queries())
