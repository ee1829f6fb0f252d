import pytest

from kb import KnowledgeBase
from tests.service import samples


@pytest.fixture
def sample_kb(kb):
    """The sample forum, for one test."""
    return samples.fill(kb)


@pytest.fixture(scope="module")
def shared_kb(tmp_path_factory):
    """The sample forum, for a module's tests that leave it as it is."""
    with KnowledgeBase(tmp_path_factory.mktemp("data")) as opened:
        yield samples.fill(opened)
