"""The features by which candidate incidents are ranked. Each is a number per candidate."""

import math
from functools import cached_property

import numpy as np

from kb.index.document import ANY_WORDS, LONGEST_COMPARED, Place
from kb.search.neighbours import like_the_leaders, link_features
from kb.search.phrases import Column, phrase_features
from kb.search.query import DETAIL, PAIR, TERM, Query
from kb.search.retrieve import Candidates, Hits
from kb.text.masks import codes_in
from kb.text.roles import Role

_FEWEST_MESSAGE_WORDS = 3
_OPENING = Place.TITLE | Place.SYMPTOM | Place.LOG | Place.QUESTION
_MEANING_WEIGHT = 3


def _relative(values: Column) -> Column:
    return values / max(float(values.max()), 1e-6)


def _among_rivals(holders: Column, count: int) -> Column:
    """Near 1 for what one candidate alone has, near 0 for what all of them share."""
    return np.log((count + 1) / (holders + 0.5)) / math.log(count + 1.01)


def _share(held: Column, weights: Column, floor: float = 1) -> Column:
    shares: Column = held @ weights / (float(weights.sum()) + floor)
    return shares


def _is_most_of(said: str, known: str) -> bool:
    parts = [part.strip() for part in known.split(ANY_WORDS)]
    return 2 * sum(map(len, parts)) > len(said) and all(part in said for part in parts)


class Comparison:
    """A paste against its candidates, of which there is at least one."""

    def __init__(self, query: Query, candidates: Candidates) -> None:
        self.query = query
        self.candidates = candidates
        self.documents = candidates.documents
        self.position = {document.id: i for i, document in enumerate(self.documents)}
        self.places = np.zeros((len(self.documents), len(query.units)), dtype=np.uint8)
        """Where each candidate has each of the paste's units."""
        for row, document in zip(self.places, self.documents, strict=True):
            if len(document.hashes):
                at = document.hashes[:-1].searchsorted(query.units)
                np.multiply(document.places[at], document.hashes[at] == query.units, out=row)
        self.held = (self.places > 0).astype(np.float32)

    def held_in(self, places: Place) -> Column:
        return (self.places & int(places) > 0).astype(np.float32)

    @cached_property
    def line_cover(self) -> Column:
        """The share of each line's terms and pairs that each candidate holds."""
        weights = self.query.weights * (self.query.kinds != DETAIL)
        cover: Column = self.held @ weights.T / (weights.sum(axis=1) + 1e-6)
        return cover

    def listed(self, ranking: Hits) -> Column:
        return np.array([ranking.scores.get(p.id, ranking.unlisted) for p in self.documents])

    @cached_property
    def _telling(self) -> Column:
        holders = self.held.sum(axis=0)
        telling: Column = _among_rivals(holders, len(self.held)) * (holders > 0)
        return telling

    def _wording(self) -> dict[str, Column]:
        query, held, telling = self.query, self.held, self._telling
        known = telling > 0
        is_term, is_detail = query.kinds == TERM, query.kinds == DETAIL
        anywhere = query.weights.max(axis=0) * ~is_detail
        stated = query.weights_in(query.error_rows)
        if query.is_question:
            # Most of a person's words are small talk, and any long thread has those.
            anywhere, stated = anywhere**2, stated**2
        first = query.weights_in(query.error_rows[:2]) ** 2 * ~is_detail
        frames = query.rows(Role.FRAME)
        title = self.held_in(Place.TITLE)
        title_lengths = np.array([document.title.count(" ") + 4 for document in self.documents])
        opening = self.held_in(_OPENING)
        return {
            "words": _relative(self.listed(self.candidates.by_words)),
            "headline": _relative(self.listed(self.candidates.by_headline)),
            "meaning": self.listed(self.candidates.by_meaning),
            "paste_covered": _share(held, anywhere * telling),
            "paste_in_opening": _share(opening, anywhere * known),
            "paste_in_question": _share(self.held_in(Place.QUESTION), anywhere * is_term * telling),
            "raised_late": 1 - (opening @ first + 0.2) / (held @ first + 0.2),
            "error_in_replies": _share(self.held_in(Place.REPLIES), stated * is_term * known),
            "error_in_later_logs": _share(
                self.held_in(Place.REPLY_LOG), stated * (query.kinds == PAIR) * known
            ),
            "title_covered": title @ (anywhere * is_term) / title_lengths,
            "frames_in_title": _share(title, query.weights_in(frames) * is_term * known),
            "top_frames": self._top_frames(frames),
            "rarest_phrase": (held * (anywhere * telling)).max(axis=1),
            "rarest_detail": (held * (telling * is_detail)).max(axis=1),
            "error_details": _share(held, stated * is_detail * telling, 0.5),
        }

    def _cause(self) -> dict[str, Column]:
        """The one line that says why the run ended, against the candidates' error lines."""
        query, row = self.query, self.query.error_rows[0]
        weights = query.weights[row] * (query.kinds != DETAIL)
        in_errors = _share(self.held_in(Place.ERRORS | Place.SYMPTOM), weights, 0.1)
        masked = query.lines[row].masked[:LONGEST_COMPARED]
        names = weights * (query.kinds == TERM) * (self.held.any(axis=0))
        return {
            "cause_covered": self.line_cover[:, row] ** 2,
            "cause_in_errors": in_errors**2,
            "cause_word_for_word": np.array([masked in d.errors for d in self.documents]) * 1.0,
            "name_missing": ((1 - self.held) * names).max(axis=1) ** 2,
        }

    def _extent(self) -> dict[str, Column]:
        """How much of each candidate the paste accounts for. A long thread holds any words."""
        symptom, log, opening, whole = np.array([d.sizes for d in self.documents]).T
        return {
            "symptom_covered": self.held_in(Place.SYMPTOM).sum(axis=1) / (symptom + 10),
            "log_covered": self.held_in(Place.LOG).sum(axis=1) / (log + 30),
            "opening_size": np.log(opening + 20),
            "size": np.log(whole + 50),
            "later_incident": np.array([document.post > 1 for document in self.documents]) * 1.0,
        }

    @cached_property
    def is_question(self) -> bool:
        """Plain words may still be a program's message, if some record has them as its error."""
        if not self.query.is_question:
            return False
        said = self.query.lines[self.query.error_rows[0]].masked
        if said.count(" ") < _FEWEST_MESSAGE_WORDS - 1:
            return True
        lines = [line for document in self.documents for line in document.errors]
        return not any(said in line or _is_most_of(said, line) for line in lines)

    @property
    def familiarity(self) -> dict[str, float]:
        """A paste from another world shares single words with some candidate, but few pairs."""
        query = self.query
        pairs = query.weights.max(axis=0) * (query.kinds == PAIR)
        known = float((self._telling > 0) @ pairs)
        return {
            "pairs_known": (known + 0.3) / (float(pairs.sum()) + 0.6),
            "paste_length": math.log1p(np.count_nonzero(query.kinds == TERM)),
        }

    def _top_frames(self, rows: list[int]) -> Column:
        """Frames that all candidates share, such as a panic handler's, add no depth."""
        cover = self.line_cover[:, rows]
        holders = ((cover / (cover.max(axis=0) + 1e-6)) ** 4).sum(axis=0)
        telling = _among_rivals(holders, len(cover)) * (holders > 0)
        return _share(cover**3, telling / (1 + telling.cumsum()), 0.1)

    def _environment(self) -> Column:
        mine = {key: set(values) for key, values in self.query.environment.items()}
        agreeing = np.zeros(len(self.documents))
        for key, values in mine.items():
            agreeing += [not values.isdisjoint(d.environment.get(key, ())) for d in self.documents]
        return np.log1p(agreeing)

    def _code_differs(self) -> Column:
        mine = {
            code for row in self.query.error_rows for code in codes_in(self.query.lines[row].masked)
        }
        theirs = (mine and codes_in(" ".join(document.errors)) for document in self.documents)
        return np.array([bool(codes) and codes.isdisjoint(mine) for codes in theirs], dtype=float)

    @cached_property
    def features(self) -> dict[str, Column]:
        features = self._wording()
        fit = features["words"] + features["headline"] + _relative(features["paste_covered"])
        return {
            **features,
            **link_features(self.candidates.edges, self.position, np.exp(fit - fit.max())),
            **self._cause(),
            **self._extent(),
            **phrase_features(self.query, self.held, self._telling),
            "like_the_leaders": like_the_leaders(
                self.documents, fit + _MEANING_WEIGHT * features["meaning"]
            ),
            "environment": self._environment(),
            "code_differs": self._code_differs(),
            "error_lines": np.log1p([1 if d.curated else len(d.errors) for d in self.documents]),
        }
