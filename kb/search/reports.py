"""The candidate incidents, scored by how likely each is the paste's failure."""

from dataclasses import dataclass
from functools import cached_property
from math import log

from kb.index.document import Document
from kb.models import Column
from kb.search.features import Comparison
from kb.search.likeness import Likenesses
from kb.search.query import Query


@dataclass
class Reports:
    query: Query
    comparison: Comparison
    scores: Column

    @property
    def documents(self) -> list[Document]:
        return self.comparison.documents

    @cached_property
    def likenesses(self) -> Likenesses:
        return Likenesses(self.comparison)

    @cached_property
    def order(self) -> list[int]:
        return list((-self.scores).argsort(kind="stable").tolist())

    def confidence_features(self, member: int, share: float) -> dict[str, float]:
        """Of a group with that share, whose closest member is given."""
        share = min(max(share, 0.001), 0.98)
        features, crowd = self.likenesses.of(member).features, log(len(self.documents))
        return features | {
            # Among many incidents, some look-alike is bound to be close.
            "agrees_in_a_crowd": crowd * features["line_agrees"],
            "entry_agrees": self.documents[member].curated * features["line_agrees"],
            "lead": log(share / (1 - share)),
            "is_question": self.comparison.is_question,
        }
