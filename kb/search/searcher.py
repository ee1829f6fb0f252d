"""From a paste to an Answer: candidates, line alignment, a verdict."""

from rapidfuzz import fuzz, process

from kb.index.embedder import Embedder
from kb.index.vectors import VectorIndex
from kb.index.words import WordIndex
from kb.records import Answer, ErrorLine, Evidence, Filters, Result, Verdict
from kb.store import reads
from kb.store.database import Database
from kb.text.environment import read_environment
from kb.text.logs import read_log
from kb.text.masks import mask
from kb.text.terms import term


class Searcher:
    def __init__(
        self, database: Database, words: WordIndex, vectors: VectorIndex, embedder: Embedder
    ) -> None:
        self._database = database
        self._words = words
        self._vectors = vectors
        self._embedder = embedder

    def answer(self, text: str, limit: int, filters: Filters) -> Answer:
        log, head = read_log(text), self._database.head()
        view = self._words.view(head)
        lines = log.errors[:5] or log.lines[:20]
        with self._database.reading() as connection:
            among = reads.matching_ids(connection, filters) if filters != Filters() else None
            terms = {term(word): 1.0 for line in lines for word in line.words}
            cosines = {profile.id: 0.0 for _, profile in view.best("terms", terms, 20, among)}
            if encoder := self._embedder.encoder():
                vector = encoder.encode([" ".join(line.masked for line in lines)])[0]
                cosines |= self._vectors.nearest(vector, 10, head, among)
            incidents = reads.incidents_by_id(connection, cosines)
        results = []
        for incident in incidents.values():
            known = incident.symptom.errors or [incident.title]
            alike = process.cdist(
                [line.masked for line in lines], list(map(mask, known)), scorer=fuzz.ratio
            )
            row, column = divmod(int(alike.argmax()), len(known))
            confidence = max(float(alike.max()) / 100 - 0.1, cosines[incident.id] * 0.7, 0)
            evidence = [Evidence(paste=lines[row].text, known=known[column])]
            results.append(Result(confidence=confidence, evidence=evidence, incident=incident))
        results.sort(key=lambda r: (-round(r.confidence, 2), r.incident.status != "confirmed"))
        results = [result for result in results if result.confidence > 0.4][:limit]
        verdict: Verdict = "unknown"
        if results:
            verdict = "match" if results[0].confidence > 0.7 else "related"
        return Answer(
            verdict=verdict,
            errors=[ErrorLine(line=line.number, text=line.text) for line in log.errors[:5]],
            environment=read_environment("\n".join(line.text for line in log.lines)),
            hint=None if view.size else "The knowledge base is empty. Run `knownfix ingest`.",
            results=results,
        )
