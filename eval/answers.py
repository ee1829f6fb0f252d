"""How often extraction names the post that a forum's users accepted."""

import gzip
import json
from pathlib import Path

from pydantic import BaseModel

from ingest.extract import extract
from kb.errors import InputError
from kb.records import Thread


class AnswersReport(BaseModel):
    threads: int
    accuracy: float

    def lines(self) -> list[str]:
        return [f"{self.threads} threads, accuracy {self.accuracy:.2f}"]


def evaluate_answers(folder: Path) -> AnswersReport:
    with gzip.open(folder / "threads.jsonl.gz", "rt") as lines:
        threads = [Thread.model_validate_json(line) for line in lines]
    labels = map(json.loads, (folder / "accepted.jsonl").read_text().splitlines())
    accepted = {label["id"]: label["accepted"] for label in labels}
    hits = sum(fix.post == accepted[t.id] for t in threads for fix in extract(t)[0][0].fixes[:1])
    return AnswersReport(threads=len(threads), accuracy=hits / len(threads))


def fit_answers(folder: Path) -> Path:
    raise InputError(f"{folder}: the fix model cannot be fitted yet")
