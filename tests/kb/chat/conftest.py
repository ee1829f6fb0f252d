import pytest

from kb import KnowledgeBase
from tests.kb.chat.forum import fill


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    with KnowledgeBase(tmp_path_factory.mktemp("forum")) as kb:
        fill(kb)
        yield kb
