import os

import pytest
from hypothesis import HealthCheck, settings

from kb import KnowledgeBase

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A developer's own settings must not reach the tests, or the processes that they start.
for name in list(os.environ):
    if name.startswith(("KNOWNFIX_", "SLACK_")):
        del os.environ[name]


@pytest.fixture
def kb(tmp_path):
    """An empty knowledge base with the real model."""
    with KnowledgeBase(tmp_path / "data") as opened:
        yield opened
