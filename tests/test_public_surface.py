"""The library's public arguments are those that the manual lists, so none is added unawares."""

import inspect
import re
from pathlib import Path

from ingest import Pipeline
from kb import KnowledgeBase
from kb.chat import converse

INTERNAL = {"self", "browser"}
OWNERS = {"KnowledgeBase": KnowledgeBase, "Pipeline": Pipeline, "converse": converse}


def test_the_manual_lists_each_public_argument():
    manual = (Path(__file__).parents[1] / "docs/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `[\w.]+\(.*", manual)
    assert len(rows) == len(OWNERS)
    for row in rows:
        calls = re.findall(r"(\w+)\(([^)]*)\)`", row)
        owner = OWNERS[calls[0][0]]
        for name, listed in calls:
            taken = inspect.signature(getattr(owner, name, owner)).parameters
            assert re.findall(r"\w+", listed) == [each for each in taken if each not in INTERNAL]
