"""Threads for the tests of the store, the indexes and the pipeline, and ways to look at them."""

import os
import random
import subprocess
import sys

from ingest import Pipeline
from kb import Post, Thread

KNOWNFIX = [sys.executable, "-c", "from service.cli.main import main; main()"]


def _made_up_words(number):
    pick = random.Random(number).choice
    return ["".join(pick("bdgklmnprstvz") + pick("aeiou") for _ in range(4)) for _ in range(4)]


def error_of(number):
    """A line that shares no rare word with any other number's."""
    kind, part, place, owner = _made_up_words(number)
    return f"{kind.title()}Error: cannot attach {part} to {place} while {owner} is held"


def thread(number, *, error=None, source="forum.example"):
    """A solved thread. `error` is the number of its error line, if not its own."""
    error = number if error is None else error
    part = _made_up_words(error)[1]
    return Thread(
        id=f"{source}/{number}",
        title=f"Training stops when {part} is attached",
        posts=[
            Post(author="asker", body=f"My job stops with this:\n\n```\n{error_of(error)}\n```"),
            Post(
                author="helper",
                accepted=True,
                body=f"Release it first. Run this:\n\n```\nsudo systemctl restart {part}\n```",
            ),
            Post(author="asker", body="That fixed it, thanks!"),
        ],
    )


def threads(count, start=0):
    return [thread(number) for number in range(start, start + count)]


def add(kb, *numbers):
    return Pipeline(kb).add([thread(number) for number in numbers])


def first_fix(kb, number):
    return kb.incidents_of(thread(number).id)[0].fixes[0]


def finds(kb, number, error=None):
    """Whether a search for the error line gives that thread first."""
    results = kb.search(error_of(number if error is None else error)).results
    return bool(results) and results[0].incident.thread_id == thread(number).id


def export(kb):
    return list(kb.incidents()), list(kb.threads())


def knownfix(*arguments, prepare=None, **variables):
    """Run the command to its end, by words alone unless a model is named."""
    return subprocess.run(
        [*KNOWNFIX, *map(str, arguments)],
        env=os.environ | {"KNOWNFIX_MODEL": "none"} | variables,
        preexec_fn=prepare,
        capture_output=True,
        text=True,
        timeout=240,
    )
