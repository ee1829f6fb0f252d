"""From a stored incident to what a word index takes in. Workers do this too, so no SQL here."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

from kb.index.document import Document
from kb.records import Incident
from kb.records.excerpts import Excerpts
from kb.store.rows import Content, Prepared


class Analysis(NamedTuple):
    document: bytes
    terms: dict[str, str]
    """By field, with spaces between them."""


Analyses = dict[Content, Analysis]
"""By all that each depends on, so that none can be out of date."""


def analyse(content: Content) -> Analysis:
    incident = Incident.model_validate_json(content.record)
    text = Excerpts.model_validate_json(zlib.decompress(content.searchable))
    document, terms = Document.of(incident, text, content.is_main)
    return Analysis(document.to_bytes(), {field: " ".join(terms[field]) for field in terms})


def analyse_threads(threads: Iterable[Prepared]) -> Analyses:
    contents = (
        Content(incident.record, incident.searchable, position == 0)
        for thread in threads
        for position, incident in enumerate(thread.incidents)
    )
    return {content: analyse(content) for content in contents}
