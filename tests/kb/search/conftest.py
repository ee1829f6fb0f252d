import pytest

from eval.sets import BUNDLED
from ingest import Pipeline
from kb import KnowledgeBase


@pytest.fixture(scope="package")
def forum(tmp_path_factory):
    """The bundled set's threads, for tests that leave them as they are."""
    with KnowledgeBase(tmp_path_factory.mktemp("forum")) as kb:
        Pipeline(kb).ingest(BUNDLED / "regression" / "threads.jsonl")
        yield kb
