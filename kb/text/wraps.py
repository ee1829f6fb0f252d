"""Join lines that a terminal or a mail program broke at a fixed width."""

import re
from collections import Counter

from kb.text.roles import rules
from kb.text.unwrap import has_prefix, strip_prefix

Numbered = tuple[int, str]

_NARROWEST = 20
_WIDEST_WORD_WRAP = 132
_SAMPLE = 200
_SURE_CUTS = 4
_USUAL_WIDTHS = frozenset({72, 76, 78, 79, 80, 100, 120, 132})
_NO_DIGITS = str.maketrans("", "", "0123456789")
_LINE_START = re.compile(
    r"\s{2}|\t|$|[A-Z][a-z]+[ :]|[-=*#+|]{3}|[$>#*] |[\w.]*(?:[Ee]rror|[Ww]arning|Exception):"
    r"|\[\w{2,20}\] |[\w-]{1,40}: (?:FATAL|ERROR)"
    r"|(?:note|help|hint|fatal|panic|task|thread|make|npm|goroutine|stack|at)\b[ :\[]"
    r"|[EW]: |\[?(?:INFO|WARN|DEBUG|ERROR|FAIL)|\S{1,200}\.\w{1,4}:\d+[: ]|\{\"|\d+(?:: | errors? )"
)
# A command, an indented line or a frame is not continued by chance of its length.
_WHOLE = re.compile(r"^(?:\s|[$%>] )|[.;{}]$|\+0x[0-9a-f]{1,8}$")
_WHOLE_FRAME = re.compile(r", line \d{1,6}, in(?: \S+)?$| sp=0x[0-9a-f]{8,16}$")
_LABEL = re.compile(r"[\w.:-]{1,40}: |\[[a-z]|[/`']")
_FRAGMENT = re.compile(r"[a-z]{1,20}\W?")


def _is_wrapper(line: str) -> bool:
    return rules().wrapper.search(strip_prefix(line).lower())


def _continues(line: str, following: str) -> bool:
    """Whether `following` reads as the rest of `line` and not as a line of its own."""
    return not (
        _LINE_START.match(following)
        or has_prefix(following.lstrip())
        or line[:12].translate(_NO_DIGITS)[:5] == following[:12].translate(_NO_DIGITS)[:5]
        or not line.strip("-=*#+| ")
        or _is_wrapper(line)
        or _is_wrapper(following)
    )


def _cut_width(texts: list[str]) -> int | None:
    """The width at which lines were cut regardless of words, if they were."""
    lengths = Counter(map(len, texts))
    longer = 0
    for width in sorted(lengths, reverse=True):
        # A sentence typed above the log may be wider than the terminal was.
        if width < _NARROWEST or longer > min(2, len(texts) // 3):
            break
        longer += lengths[width]
        if lengths[width] == 1 and width not in _USUAL_WIDTHS and len(texts) > 3:
            continue
        full = [i for i in range(len(texts) - 1) if len(texts[i]) == width][:_SAMPLE]
        cut = [i for i in full if _continues(texts[i], texts[i + 1])]
        cut = [i for i in cut if not _WHOLE_FRAME.search(texts[i])]
        if not cut or any(len(text) > width for text in texts[cut[0] :]):
            continue
        # Two lines of a log are often of one length by chance.
        is_likely = width in _USUAL_WIDTHS or len(cut) >= min(_SURE_CUTS, (len(texts) - 2) / 2)
        distinct = {texts[i].translate(_NO_DIGITS) for i in cut}
        if is_likely and len(distinct) > 1 and len(cut) * 2 > len(full):
            return width
        if len(cut) == 1 == longer and texts[cut[0]][-1].isalnum():
            only_two = len(texts) == 2 or (len(texts) == 3 and not texts[2])
            if width in _USUAL_WIDTHS or (only_two and _FRAGMENT.fullmatch(texts[cut[0] + 1])):
                return width
    return None


def _word_wrapped(texts: list[str]) -> set[int]:
    """The lines that ended only because the next word did not fit."""
    width = max(map(len, texts))
    if not 2 * _NARROWEST <= width <= _WIDEST_WORD_WRAP:
        return set()
    full = [
        i
        for i in range(len(texts) - 1)
        if len(texts[i]) + len(texts[i + 1].partition(" ")[0]) >= width and " " in texts[i]
    ]
    wrapped = {
        i
        for i in full
        if not (_WHOLE.search(texts[i]) or _WHOLE_FRAME.search(texts[i]))
        and not _LABEL.match(texts[i + 1])
        and _continues(texts[i], texts[i + 1])
    }
    enough = len(wrapped) * 5 >= len(texts) - 1 and len(wrapped) * 2 > len(full)
    # The longest line is always full, so it alone proves little.
    only_two = sum(map(bool, texts)) == 2
    return wrapped if enough and (len(wrapped) > 1 or only_two) else set()


def join_wrapped(texts: list[str]) -> list[Numbered]:
    """Whole lines, each with the number of its first piece."""
    if len(texts) < 2:
        return list(enumerate(texts, 1))
    wrapped = _word_wrapped(texts)
    width = _cut_width(texts)
    # Word wrapping also leaves a few lines of exactly the full width.
    if width and sum(len(texts[i]) == width for i in wrapped) * 2 >= len(wrapped):
        glue = ""
        wrapped = {i for i, text in enumerate(texts[:-1]) if len(text) == width}
        wrapped -= {i for i in wrapped if has_prefix(texts[i + 1]) or _is_wrapper(texts[i + 1])}
    else:
        glue = " "
    if not wrapped:
        return list(enumerate(texts, 1))
    joined: list[Numbered] = []
    start = 0
    for i in range(len(texts)):
        if i not in wrapped:
            joined.append((start + 1, glue.join(texts[start : i + 1])))
            start = i + 1
    return joined
