"""Which of a log's errors ended the run. `python -m eval.causes` fits the weights."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import log1p
from pathlib import Path

from kb.models import Model, Scorer
from kb.text.line import Line
from kb.text.masks import CODE_PREFIX
from kb.text.roles import FAILURES, Role, is_routine, rules
from kb.text.wrappers import NEXT_LOG

MODEL = Path(__file__).with_name("causes.json")
_MOST_RANKED = 60
_MOST_WORDS = 30
_LEAST_PROGRESS = 2
_EXCEPTION = re.compile(r"(?<![\w.])[\w.]{0,120}[a-zA-Z](?:Error|Exception): \S")
_ABSENT_VALUE = re.compile(r"nonetype|referenced before assignment")
_MID_SENTENCE = re.compile(r"[a-z]{1,20} ")
_INTERNAL = re.compile(r"internal compiler|panicked|^panic|^bug|assertion")
_DIAGNOSTIC = re.compile(r"[:(]\d{1,6}\)? ?: (?:fatal |catastrophic )?error\b|^error\[")
_FATAL = re.compile(r"\b(?:fatal|panic|panicked|what|assertion|internal compiler)\b")
_FACT = re.compile(
    r"\bsig(?:kill|segv|bus|abrt|ill|fpe)\b|\bsignal:? (?!15)\d|\bkilled\b|segmentation fault"
    r"|(?:code|status|error) {0,3}[:=]? {0,3}(?:-(?!15)\d|13[2-9]\b)|crashloop"
)
_REPORT = re.compile(r"fail|error|exit(?:ed|code| code| status)")


def demote_survived(lines: list[Line]) -> None:
    """An error after which the work went on, until something else stopped it, was a warning."""
    if sum(line.role in FAILURES for line in lines) < 2:
        return
    for above, line in pairwise(lines):
        if above.role is Role.ROOT and line.text == "...ignoring":  # Ansible
            above.role = Role.WARNING
        elif line.role is Role.ROOT and above.text.startswith("Warning message"):  # R
            line.role = Role.WARNING
    progress, steps, has_failed = rules().progress, 0, False
    for line in reversed(lines):
        if line.text.startswith(NEXT_LOG):
            steps, has_failed = 0, False
        elif has_failed and line.role is Role.PLAIN and steps < _LEAST_PROGRESS:
            steps += progress.search(line.text[:200].lower())
        # One rank can die while the others take a few more steps.
        elif steps >= _LEAST_PROGRESS and line.role is Role.ROOT and not line.is_raised:
            line.role = Role.WARNING
        has_failed = has_failed or line.role in FAILURES


def telling_wrappers(wrappers: list[Line]) -> tuple[list[Line], list[Line]]:
    """Those that name a signal, and those that at least report a failure."""
    said = [line for line in wrappers if not line.text.startswith(("+", "$", "File ", NEXT_LOG))]
    said = [line for line in said if not line.is_source]
    return (
        [line for line in said if _FACT.search(line.text.lower())],
        [line for line in said if _REPORT.search(line.masked)],
    )


def _own_features(line: Line, before: Line | None, after: Sequence[Line]) -> dict[str, float]:
    """What the line and its neighbours show."""
    lower, table = line.text.lower(), rules()
    return {
        "raised": line.is_raised,
        "chained": line.is_chained,
        "exception": line.is_link or bool(_EXCEPTION.search(line.text[:300])),
        "level": line.is_link or table.root.search(lower[:300]),
        "fatal": bool(_FATAL.search(line.masked[:200])),
        "reason": table.reason.search(lower),
        "symptom": table.symptom.search(lower),
        "code": CODE_PREFIX in line.masked,
        "summary": table.summary.search(lower),
        "aside": table.aside.search(lower.partition(". ")[0]),
        "internal": bool(_INTERNAL.search(lower)),
        "mid_sentence": bool(_MID_SENTENCE.match(line.text)) and ": " not in lower,
        "short": len(line.words) < 5,
        "count": log1p(line.count - 1),
        "under_frame": bool(before and before.role is Role.FRAME),
        "heading": lower.endswith(":"),
        "words": log1p(min(len(line.words), 12)),
        "routine": is_routine(line.text),
        "under_heading": bool(before and before.text.endswith(":")),
        "above_advice": any(other.role is Role.ADVICE for other in after[:1]),
    }


def _is_chatter(lines: Sequence[Line], at: int, raised_at: list[int]) -> bool:
    """Whether ordinary output follows the line, and only then an exception."""
    if lines[at].is_raised or not raised_at or raised_at[-1] < at:
        return False
    return all(
        line.role is Role.PLAIN and "Traceback" not in line.text for line in lines[at + 1 : at + 3]
    )


def described(lines: Sequence[Line]) -> tuple[list[Line], dict[str, list[float]], list[set[str]]]:
    """The root errors that no link explains, with features and words. Wrappers play no part."""
    lines = [line for line in lines if line.role is not Role.WRAPPER]
    places = [at for at, line in enumerate(lines) if line.role is Role.ROOT]
    places = [at for at in places if not lines[at].is_explained] or places[-1:]
    if len(places) > _MOST_RANKED:
        places = places[: _MOST_RANKED // 2] + places[-_MOST_RANKED // 2 :]
    roots = [lines[at] for at in places]
    raised_at = [at for at in places if lines[at].is_raised]
    words = [set(line.masked.split()[:_MOST_WORDS]) for line in roots]
    rows, openings, compiled = [], set(), False
    for rank, (at, line) in enumerate(zip(places, roots, strict=True)):
        row = _own_features(line, lines[at - 1] if at else None, lines[at + 1 : at + 3])
        opening = tuple(line.words[:2])
        is_diagnostic = bool(_DIAGNOSTIC.search(line.text.lower()))
        row |= {
            "errors_before": log1p(rank),
            "lines_after": log1p(len(lines) - 1 - at),
            "first_raised": raised_at[:1] == [at],
            "like_earlier": opening in openings and not line.is_link,
            "after_diagnostic": compiled and not row["internal"],
            "first_diagnostic": is_diagnostic and not compiled,
            "long_before_raised": not is_diagnostic and _is_chatter(lines, at, raised_at),
            "quotes_earlier": max(
                (len(words[rank] & other) / max(len(other), 4) for other in words[:rank]), default=0
            ),
            # What an earlier error left unset.
            "absent_value": rank > 0 and bool(_ABSENT_VALUE.search(line.masked)),
        }
        openings.add(opening)
        compiled = compiled or is_diagnostic
        rows.append(row)
    features = {name: [row[name] for row in rows] for name in (rows[0] if rows else ())}
    return roots, features, words


@cache
def _scorer() -> Scorer:
    return Model.load(MODEL, ["cause"]).parts["cause"]


def ranked(lines: Sequence[Line], scorer: Scorer | None = None) -> list[Line]:
    """The root errors among the lines, the likeliest cause first."""
    every = [line for line in lines if line.role is Role.ROOT]
    if len(every) < 2:
        return every
    roots, features, words = described(lines)
    scores = (scorer or _scorer()).scores(features, words).round(6)
    score_of = dict(zip(map(id, roots), scores.tolist(), strict=True))
    # The outer errors of a chain come last, from the inside out.
    outer = [line for line in reversed(every) if line.is_explained and id(line) not in score_of]
    others = [line for line in every if id(line) in score_of or not line.is_explained]
    return sorted(others, key=lambda line: -score_of.get(id(line), float("-inf"))) + outer
