import pytest

from tests.service.server import serve_in_thread


@pytest.fixture(scope="module")
def reader(shared_kb):
    """A client for tests that change nothing."""
    with serve_in_thread(shared_kb) as server:
        yield server.client


@pytest.fixture
def client(sample_kb):
    with serve_in_thread(sample_kb) as server:
        yield server.client
