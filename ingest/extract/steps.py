"""The sentences, commands and code of a post that a person can act on, in the post's order."""

import re
from itertools import pairwise

from ingest.extract.commands import block_steps, inline_commands, with_dashes_mended
from ingest.extract.discussion import Reply
from ingest.extract.labels import Label, Passage
from ingest.extract.markup.blocks import Kind
from ingest.extract.posts import terms_of
from ingest.extract.sentences import Sentence, shorten, without_chatter
from kb.records import Step
from kb.text.cautions import caution_for

_CHATTER = frozenset(("greeting", "thanks", "closing", "request", "me_too", "will_try"))
_REPRODUCING = frozenset(("reproduce", "reproduces", "reproducer", "reproduction", "repro"))
_POINTING = frozenset(("following", "below", "follows"))
_ANNOUNCING = frozenset(("follow", "command", "output", "result", "exampl", "step", "line"))
_LIST_ITEM = re.compile(r"(?:\d{1,2}[.)]|[-*•]) ")
_PREDICATE = re.compile(r"(?:is|was|has|had|and|already|mentioned|said|suggested|[’']s) (?!th|it )")
_REFERS_BACK = re.compile(r"(?:This|That|These|It|Then|So|Instead|Otherwise|If (?:so|not)|Or)\b")
_ATTACHMENT = re.compile(r"\d [KM]B\)?$")
# Of the best passage's chance: what a passage needs alone, and beside a chosen one.
_SHARE, _SHARE_BESIDE, _SHARE_OF_CHATTER = 0.25, 0.06, 0.5
_MOST_TEXT = 800
# While a fix is this short, a doubtful sentence costs its reader little.
_BRIEF, _SHARE_IF_BRIEF, _FEWEST_WORDS = 450, 0.04, 5
_SHORT_LINE = 50
_LONGEST_SENTENCE = 600
_MOST_STEPS = 24
_LONGEST_QUOTE = 400
_LONGEST_INLINE = 160


def _introduces(passage: Passage, following: Passage) -> bool:
    if passage.sentence is None or following.block - passage.block > 1:
        return False
    runs_on = passage.text[-1] not in ".!?" or not passage.sentence.words.isdisjoint(_POINTING)
    return passage.text[-1] == ":" or (following.sentence is None and runs_on)


def _disowns_next(passage: Passage) -> bool:
    """As "don't do this:", "this reproduces it:" and "post the output of:" do."""
    if (sentence := passage.sentence) is None:
        return False
    chance = passage.chance
    if not sentence.words.isdisjoint(_REPRODUCING) or "warns" in sentence.cues:
        return "warns" not in sentence.cues or not sentence.text.endswith((".", "?"))
    was_in_vain = "failed" in sentence.cues and chance[Label.FAILED] > chance[Label.WORKED]
    is_asked = "request" in sentence.cues or was_in_vain
    return is_asked and sentence.text[-1] == ":" and "advice" not in sentence.cues


def _without_greeting(text: str) -> str:
    """A name stays where it is the subject, as in "@ann is right"."""
    rest = without_chatter(text)
    return text if text[0] == "@" and _PREDICATE.match(rest) and "?" not in rest else rest


def _goes_with(passage: Passage, following: Passage) -> bool:
    """A line break has cut one sentence in two."""
    if passage.sentence is None or following.sentence is None or passage.block != following.block:
        return False
    is_cut = passage.text[-1].isalnum() and len(passage.text) > _SHORT_LINE
    return is_cut and not _LIST_ITEM.match(following.text)


def _is_aside(passage: Passage) -> bool:
    is_setback = passage.chance[Label.FAILED] > max(passage.chance[Label.REMEDY], 0.3)
    sentence = passage.sentence
    return sentence is not None and (is_setback or not sentence.cues.isdisjoint(_CHATTER))


def _may_matter(block: Passage, before: Passage | None, reply: Reply) -> bool:
    """Reading a block is slow, and most of the unlikely ones are long logs."""
    chance = max(each.chance[Label.REMEDY] for each in (block, before or block))
    return chance >= _SHARE_BESIDE * reply.best[Label.REMEDY] or len(block.text) < _BRIEF


def _usable(reply: Reply) -> dict[Passage, list[Step]]:
    """Each passage as it would be shown. Output, and what the post disowns, is left out."""
    passages, blocks = reply.passages, reply.turn.blocks
    shown: dict[Passage, list[Step]] = {}
    said: set[str] = set()
    for before, passage in pairwise([None, *passages]):
        assert passage is not None
        if passage.sentence:
            text = with_dashes_mended(_without_greeting(passage.text))
            if text and text not in said and not _ATTACHMENT.search(text):
                said.add(text)
                shown[passage] = [Step(kind="text", text=shorten(text, _LONGEST_SENTENCE))]
        elif before and _disowns_next(before):
            is_replaced = before.sentence and "replaces" in before.sentence.cues
            if is_replaced and not caution_for([passage.text]) and passage.text.count("\n") < 3:
                old = shorten(" ".join(passage.text.split()), _LONGEST_INLINE)
                shown[passage] = [Step(kind="text", text=f"`{old}`")]
            else:
                shown.pop(before, None)
        elif blocks[passage.block].kind is Kind.QUOTE:
            if before and _introduces(before, passage):
                text = shorten(" ".join(passage.text[:2000].split()), _LONGEST_QUOTE)
                shown[passage] = [Step(kind="text", text=text)]
        elif _may_matter(passage, before, reply) and (steps := block_steps(blocks[passage.block])):
            shown[passage] = steps
    return shown


def _explains(sentence: Sentence) -> bool:
    is_plain = not sentence.asks and sentence.text[-1] != ":" and "failed" not in sentence.cues
    return is_plain and len(sentence.words) >= _FEWEST_WORDS


def _chosen(passages: list[Passage], usable: dict[Passage, list[Step]]) -> set[Passage]:
    chance = {passage: passage.chance[Label.REMEDY] for passage in usable}
    best = max(chance.values(), default=0)
    place = {passage: i for i, passage in enumerate(passages)}
    chosen: set[Passage] = set()
    room = _MOST_TEXT
    for passage in sorted(usable, key=lambda each: -chance[each]):
        at, sentence = place[passage], passage.sentence
        near = chosen.intersection(passages[max(0, at - 1) : at + 2])
        is_beside = any(chance[each] >= _SHARE * best for each in near)
        least = _SHARE_BESIDE if is_beside else _SHARE
        size = len(passage.text) if sentence else 0
        if _is_aside(passage):
            least = _SHARE_OF_CHATTER
        elif sentence and _MOST_TEXT - room + size <= _BRIEF and _explains(sentence):
            least = _SHARE_IF_BRIEF
        if chance[passage] >= least * best and (size <= room or not chosen):
            chosen.add(passage)
            room -= size
    # An announcement and what it announces stand or fall together, as do the items of a list.
    pairs = [pair for pair in pairwise(passages) if usable.keys() >= set(pair)]
    for first, second in pairs + pairs[::-1]:
        is_list = _LIST_ITEM.match(first.text) and _LIST_ITEM.match(second.text)
        is_led = second in chosen and first.sentence and not second.sentence
        is_meant = second in chosen and _REFERS_BACK.match(second.text) and not _is_aside(first)
        is_optional = is_list or is_meant or _goes_with(first, second)
        is_whole = is_led or _introduces(first, second) or (is_optional and room > 0)
        if is_whole and (first in chosen) != (second in chosen):
            room -= len((second if first in chosen else first).text)
            chosen |= {first, second}
    return chosen


def _only_announces(passage: Passage) -> bool:
    return len(terms_of(passage.text) - _ANNOUNCING) < 2 and "`" not in passage.text


def _is_asked(step: Step, asked: str) -> bool:
    """The asker ran just this command, and not one that merely starts with it."""
    return step.kind == "command" and f"{step.text}\n" in f"{asked}\n"


def steps_in(reply: Reply, asked: str) -> list[Step]:
    """`asked` is the opening post's code: a command that stands there is no news."""
    usable = _usable(reply)
    blocks = [each for each in usable if usable[each][0].kind != "text"]
    if len(blocks) == 1 and all(_is_asked(step, asked) for step in usable[blocks[0]]):
        del usable[blocks[0]]
    chosen = _chosen(reply.passages, usable)
    has_blocks = any(step.kind != "text" for each in chosen for step in usable[each])
    steps: list[Step] = []
    block = -1
    for passage, following in pairwise([*reply.passages, None]):
        if passage is None or passage not in chosen:
            continue
        first, *rest = usable[passage]
        if first.text[-1] == ":" and following not in chosen and first.kind == "text":
            if _only_announces(passage):
                continue
            first.text = f"{first.text[:-1]}."
        goes_on = passage.block == block and not _LIST_ITEM.match(passage.text)
        if steps and steps[-1].kind == first.kind == "text" and (goes_on or not passage.sentence):
            steps[-1].text += f" {first.text}"
        elif steps and steps[-1].kind == first.kind == "code" and steps[-1].text[-1] in "{[(,":
            # A blank line has cut a piece of code that has no fence.
            steps[-1].text += f"\n{first.text}"
        elif first not in steps[-1:]:
            steps.append(first)
        steps += rest
        block = passage.block
        is_advice = passage.chance[Label.REMEDY] >= _SHARE_OF_CHATTER * reply.best[Label.REMEDY]
        if passage.sentence and is_advice and not has_blocks:
            fresh = (c for c in inline_commands(passage.text) if c not in asked)
            steps += [s for c in fresh if (s := Step(kind="command", text=c)) not in steps]
    return steps[:_MOST_STEPS]
