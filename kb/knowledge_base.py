"""The knowledge base: stores finished incidents, searches them, and keeps what people add."""

import logging
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from kb.doctor import Doctor, Finding
from kb.errors import InputError, KnownfixError
from kb.facade.reading import normalised
from kb.facade.writing import Writing
from kb.gaps import Gaps
from kb.index.words import is_panic
from kb.records import LISTED, Answer, Environment, Filters
from kb.search.choice import Chooser
from kb.search.corpus import Corpus
from kb.search.ranker import shipped_ranker
from kb.search.searcher import Searcher, search
from kb.settings import Settings

if TYPE_CHECKING:
    from kb.llm.chooser import LanguageModel

_log = logging.getLogger("knownfix")
MOST_RESULTS = 50
BEHIND_NOTICE = "The index is behind the store"


class KnowledgeBase(Writing):
    """Safe to share between threads, and to open from several processes at once.

    An argument that is left out comes from its `KNOWNFIX_*` variable.
    """

    def __init__(
        self,
        data: str | Path | None = None,
        *,
        model: str | None = None,
        database_url: str | None = None,
    ) -> None:
        super().__init__(data, model, database_url)
        self.on_answer: Callable[[Answer, float], None] | None = None
        """Told of each search's answer, and of the seconds that it took."""
        self.llm = _language_model(self._settings) if self._settings.llm_url else None
        self._ranked = partial(self.look_up, llm=False)
        self.gaps = Gaps(self._database, self._ranked, self._settings.keep_unanswered)
        self._searcher = Searcher(self._database, self._words, self._vectors, self._embedder)

    def close(self) -> None:
        self.gaps.settle()
        self._words.close()
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def search(
        self, text: str, limit: int = 5, filters: Filters | None = None, *, llm: bool = True
    ) -> Answer:
        """Look up a log, a question, or both. The text is neither stored nor logged.

        With KNOWNFIX_KEEP_UNANSWERED, a search with no sure fix keeps its cause line.
        With KNOWNFIX_LLM_URL, a language model orders the fixes, unless `llm` is false.
        """
        answer = self.look_up(text, limit, filters, llm=llm)
        self.gaps.note(answer)
        return answer

    def look_up(
        self,
        text: str,
        limit: int = 5,
        filters: Filters | None = None,
        *,
        machine: Environment | None = None,
        llm: bool = True,
    ) -> Answer:
        """Internal: a search that is not counted. `machine` is what is known besides the text."""
        if not text.strip():
            raise InputError("The paste is empty. Paste the error, or the end of the log.")
        if not 1 <= limit <= MOST_RESULTS:
            raise InputError(f"The limit must be from 1 to {MOST_RESULTS}.")
        started = time.perf_counter()
        self._words.take_lag()
        choose = self.llm.choose if llm and self.llm else None
        answer = self._answer(text, limit, filters, choose, machine)
        if answer.verdict == "unknown" and filters and filters.source:
            answer.other_sources = self._other_sources(text, normalised(filters))
        if lag := self._words.take_lag():
            notice = (
                f"{BEHIND_NOTICE}: {lag} new or changed incidents were not searched."
                " Try again shortly; if this lasts, run `knownfix doctor`."
            )
            answer.hint = f"{notice} {answer.hint}" if answer.hint else notice
        if self.on_answer:
            self.on_answer(answer, time.perf_counter() - started)
        return answer

    def _other_sources(self, text: str, filters: Filters) -> list[str]:
        widened = filters.model_copy(update={"source": None})
        answer = self._answer(text, LISTED, widened)
        if answer.verdict == "unknown":
            return []
        first, *others = answer.results
        holders = [first, *(other for other in others if other.confidence >= first.confidence / 2)]
        names = dict.fromkeys(result.incident.source for result in holders)
        return [name for name in names if name != filters.source]

    def corpus(self, filters: Filters | None = None) -> Corpus:
        """What a search reads. `eval` searches it with other rankers."""
        return self._searcher.corpus(normalised(filters))

    def _answer(
        self,
        text: str,
        limit: int,
        filters: Filters | None,
        choose: Chooser | None = None,
        machine: Environment | None = None,
    ) -> Answer:
        """From a sound index."""
        try:
            answer = search(text, self.corpus(filters), shipped_ranker(), limit, choose, machine)
            if self._words.is_untouched():
                return answer
        except BaseException as error:
            unexpected = isinstance(error, Exception) and not isinstance(error, KnownfixError)
            if not (unexpected or is_panic(error)):
                raise
            # Damage that left a file's size and times alone shows only in this way.
            if fault := self._words.repair():
                _log.warning("The word index was damaged (%s), and has been rebuilt.", fault)
        return search(text, self.corpus(filters), shipped_ranker(), limit, choose, machine)

    def examine(self) -> Iterator[Finding]:
        """Check every part, and repair the indexes."""
        parts = self._database, self._words, self._vectors, self._embedder
        doctor = Doctor(*parts, self._ranked, self.llm.check if self.llm else None)
        return doctor.examine()


def _language_model(settings: Settings) -> "LanguageModel":
    from kb.llm.chooser import LanguageModel

    return LanguageModel.of(settings)
