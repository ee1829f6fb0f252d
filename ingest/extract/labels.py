"""The sentences and blocks of a thread, each with what the tagger sees of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import combinations, islice, pairwise

from ingest.extract.markup.blocks import Block, Kind
from ingest.extract.posts import Turn
from ingest.extract.sentences import Sentence, wording
from kb.text.typed import is_command, is_log_line, without_prompt

_MOST_WORDS = 50
_MOST_BLOCKS = 60
_NEGATED_WORDS = 4
_LINES_READ = 6
_SHORT_LINE = 12
_NAMED = re.compile(r"`([^`\n]{1,200})`|(--[a-z][\w-]+)|\b([A-Z]{2,}_[A-Z0-9_]+)|\b(\d+\.[\d.]*\d)")
_MAY_NAME = re.compile(r"[`_\d]|--")
_NAME_KINDS = ("", "code", "flag", "variable", "version")
_MOST_NAMES, _NAMES_WITHIN = 4, 600
_MOST_SEARCHED, _POSTS_SEARCHED = 4000, 20


class Label(StrEnum):
    REMEDY = "remedy"
    WORKED = "worked"
    FAILED = "failed"


@dataclass(slots=True, eq=False)
class Passage:
    """A sentence, a block of code, or a quote from outside the thread."""

    text: str
    block: int
    sentence: Sentence | None
    words: set[str]
    """Its words, and pairs of them."""
    facts: list[str]
    """Whatever else is known of it, each written as `name=value`."""
    chance: dict[Label, float] = field(default_factory=dict)


def _negated(words: list[str]) -> Iterator[str]:
    reach, negations = 0, wording().negations
    for word in words:
        if word in negations:
            reach = _NEGATED_WORDS
        elif word in (",", "but"):
            reach = 0
        elif reach:
            reach -= 1
            yield f"not>{word}"


def _of_sentence(sentence: Sentence, who: str) -> Passage:
    words = sentence.plain.split()[:_MOST_WORDS]
    seen = {*words, *map(" ".join, pairwise(["^", *words, "$"]))}
    facts = [f"holds={mark}" for mark in (" --", "`-", "=", "_") if mark in sentence.text]
    facts.append(f"length={len(words).bit_length()}")
    if not sentence.words.isdisjoint(wording().negations):
        seen.update(_negated(words))
    if sentence.asks:
        facts.append(f"asks={who}")
    for cue in sentence.cues:
        facts += (f"cue={cue}", f"cue={cue}/{who}")
    if len(sentence.cues) > 1:
        facts += (f"cues={one}+{other}" for one, other in combinations(sorted(sentence.cues), 2))
    return Passage(sentence.text, sentence.block, sentence, seen, facts)


def _of_block(block: Block, index: int, who: str, question: str) -> Passage:
    lines = [line.strip() for line in block.text.split("\n", _LINES_READ)[:_LINES_READ]]
    first, prompted = without_prompt(lines[0])
    shape = "command" if is_command(first) else "log" if any(map(is_log_line, lines)) else "other"
    shape = shape if block.kind is Kind.CODE else "quote"
    size = (block.text.count("\n") + 1).bit_length()
    facts = [f"block={shape}", f"block={shape}/{who}", f"lines={size}", f"prompt={prompted}"]
    if who != "opening" and len(first) > _SHORT_LINE and first in question:
        facts.append(f"stands_in_question={shape}")
    if shape == "command":
        facts += (f"runs={word}" for word in first.split()[:3] if len(word) < 12)
    return Passage(block.text, index, None, set(), facts)


def _add_neighbours(passages: list[Passage]) -> None:
    for before, after in pairwise(passages):
        if after.sentence:
            before.facts += [f"next={cue}" for cue in after.sentence.cues]
        else:
            before.facts.append(f"next=block{before.text[-1] == ':'}")
        if before.sentence:
            after.facts += [f"after={cue}/{not after.sentence}" for cue in before.sentence.cues]
            if not after.sentence or before.text[-1] == ":":
                after.facts += {f"after>{word}" for word in before.sentence.plain.split()[-12:]}


def _names(passage: Passage, who: str, question: str, later: Sequence[str]) -> set[str]:
    """Whether the flags and versions that it names are news, and whether others take them up."""
    form, facts = "sentence" if passage.sentence else "block", set()
    for found in islice(_NAMED.finditer(passage.text, 0, _NAMES_WITHIN), _MOST_NAMES):
        kind = found.lastindex or 0
        is_new = found[kind] not in question
        facts.add(f"names={_NAME_KINDS[kind]}/{form}/{who}/{is_new}")
        if is_new and any(found[kind] in each for each in later):
            facts.add(f"taken_up={form}")
    return facts


def _role(turns: Sequence[Turn], index: int) -> str:
    return "opening" if index == 0 else "asker" if turns[index].by_asker else "other"


def passages_of(turns: Sequence[Turn]) -> Iterator[list[Passage]]:
    """For each post of a thread."""
    bodies = [turn.post.body[:_MOST_SEARCHED] for turn in turns]
    for index, turn in enumerate(turns):
        who = _role(turns, index)
        passages = [_of_sentence(sentence, who) for sentence in turn.sentences]
        for at, block in enumerate(turn.blocks[:_MOST_BLOCKS]):
            if block.kind is Kind.CODE or (block.kind is Kind.QUOTE and block.quoted_post is None):
                passages.append(_of_block(block, at, who, bodies[0]))
        passages.sort(key=lambda passage: passage.block)
        _add_neighbours(passages)
        later = bodies[index + 1 : index + 1 + _POSTS_SEARCHED]
        for place, passage in enumerate(passages):
            passage.facts.append(f"place={place.bit_length()}")
            if index and _MAY_NAME.search(passage.text):
                passage.facts += _names(passage, who, bodies[0], later)
        yield passages


def facts_of_post(turns: Sequence[Turn], index: int, passages: int) -> list[str]:
    """The facts that hold for every passage of a post."""
    turn, who = turns[index], _role(turns, index)
    later = turns[index + 1 : index + 1 + _POSTS_SEARCHED]
    facts = [
        f"by={who}",
        f"among={passages.bit_length()}",
        f"position={index.bit_length()}/{who}",
        f"posts_after={len(later).bit_length()}/{who}",
        *(f"post={cue}/{who}" for cue in turn.cues),
        *(f"previous={cue}/{who}" for cue in (turns[index - 1].cues if index else ())),
    ]
    if response := next((each for each in later if not each.same_speaker(turn)), None):
        return facts + [f"response={cue}/{who}/{response.by_asker}" for cue in response.cues]
    return [*facts, f"last_word={who}"]
