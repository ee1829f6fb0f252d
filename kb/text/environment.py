"""Read the machine and software that a text shows. The rules are in `environment.toml`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import Any

from kb.errors import InputError
from kb.text.tables import compile_any, is_extended, load_table

Finding = tuple[int, str, str]
"""Position, key and value."""

_MOST_VALUES = 3
_FAMILIES = ("Linux", "Windows", "macOS", "Darwin")
_DENIALS = ("not ", "not on ", "not in ", "not using ", "without ", "instead of ", "outside ")
_MOST_HITS = 60
_MOST_OTHER_SOFTWARE = 8
_LETTERS_ONLY = bytes(byte if 97 <= byte <= 122 else 32 for byte in range(256))
_VERSION = r"\d{1,4}(?:\.\d{1,8}){1,3}(?:(?:a|b|rc|-?beta\.?)\d{1,2}|-nightly|-dev)?+"
_AFTER_NAME = (
    # NAME stands for the name: `opencv-python 4.8` is not Python's version.
    r"(?<![a-z]-NAME)(?:(?:[ _]version(?: is|\**\n{1,2})?)?(?:[ :=(*`\"'@-]{0,6}| {1,30})"
    rf"v?({_VERSION})(?!\.?\d|%| ?[gm]i?b)"
    r"|(?: version:?)? v?([1-9]\d?)(?=[,;)]|\.?$|\.\s| (?:and|on|with)\b))"
)
# "T4/V100/Nano/etc" and "(e.g. Ubuntu 22.04)" are a form's examples, not its answers.
_EXAMPLES = re.compile(
    r"\([^()\n]{0,200}\betc\b\.?\)|[(\[](?:e\.?g\b|for example|example|ex:)[^()\[\]\n]{0,200}[)\]]"
)
_PAIR_ANCHOR = re.compile(r"\.\d{1,5}\.\d|version:? {0,3}v?\d|==\d| v\d")
_PAIR = re.compile(
    r"(?<![\w./\\-])([a-z][a-z0-9_+-]{0,28}[a-z0-9+])"
    rf"(?: stable| nightly| preview)?(?:(?: --?| |_)version\**(?::? {{1,3}}|:)v?"
    rf"|==| v|\**:?\**[ @](?=\d{{1,3}}\.\d{{1,3}}\.\d))"
    rf"({_VERSION})(?![.:]?\d)"
)
_NUMBERS = {"single": "1", "one": "1", "two": "2", "dual": "2", "three": "3", "four": "4"}
_NUMBERS |= {"six": "6", "eight": "8", "sixteen": "16"}
_COUNT_BEFORE = re.compile(
    rf"(?<![\w.:=/-])(?:([1-9]\d?)(?: ?[x*] ?|[ -])?|({'|'.join(_NUMBERS)})[ -])"
    r"(?:(?:nvidia|amd|tesla|geforce|radeon|instinct) ){0,2}$"
)
_GLUED_COUNT = re.compile(rb"x(?<=[1-9]x)(?=[a-z]{1,3} ?\d)")
_COUNT_AFTER = re.compile(r"\w{0,12}(?: \w{2,5}){0,2}? ?[x*] ?([1-9]\d?)\b")
_GPU_WORD = re.compile(r"gpu(?:s\b|\b(?! ?\d|:))")
_GEFORCE = re.compile(r"0(?<=\b[1-5]0)([5-9]0)(?: ?(ti))?s?\b(?![.:/-]?\w)")
_GPU_CONTEXT = re.compile(r"(?:gpu|nvidia|geforce|card|\dx)[^\n\d]{0,20}$")
_SMI_ROW = re.compile(r"\| {1,4}(\d{1,2}) {2}(?:nvidia|tesla|geforce|quadro|a\d)")


@dataclass(frozen=True)
class _Rule:
    key: str
    word: str
    after: str
    before: str | None
    value: str
    upper: bool

    @cached_property
    def patterns(self) -> tuple[re.Pattern[str], re.Pattern[str] | None]:
        """From the word on, and up to it. On demand, since a paste needs only a few rules."""
        word = re.escape(self.word)
        # With the word first, `re` searches for it as fast as `str.find` does.
        source = f"{word}(?<![a-z_]{word})(?:{self.after})".replace("NAME", word)
        before = None if self.before is None else f"(?:{self.before})\\Z"
        return (
            compile_any([source], "environment", re.MULTILINE),
            compile_any([before], "environment") if before else None,
        )


class _Rules:
    def __init__(self) -> None:
        table = load_table("environment")
        self._is_extended = is_extended("environment")
        self.by_letters: dict[bytes, list[_Rule]] = {}
        self.not_software = set(table["not_software"].split())
        self.spellings = {word.lower(): word for word in table["spellings"]["words"]}
        software = [
            {"key": key, "words": names, "after": _AFTER_NAME, "value": "{1}{2}"}
            for key, names in table["software"].items()
        ]
        try:
            self.keys = {rule["key"].lower() for rule in table["rules"] + software}
            for rule in table["rules"] + software:
                self._add(rule)
        except (KeyError, TypeError, IndexError, ValueError, AttributeError) as error:
            raise InputError(
                "environment.toml: each rule needs a `key`, `words` that start with a letter, "
                "and a `value` that uses only {0}, {1} and {2}"
            ) from error

    def _add(self, rule: dict[str, Any]) -> None:
        value = rule.get("value", "{1}")
        value.format("", "", "")
        key, after, before = rule["key"].lower(), rule.get("after", ""), rule.get("before")
        for word in map(str.lower, rule["words"]):
            letters = word.encode().translate(_LETTERS_ONLY).split()[0]
            added = _Rule(key, word, after, before, value, rule.get("upper", False))
            if self._is_extended:
                _ = added.patterns  # A user's mistake shows at once.
            self.by_letters.setdefault(letters, []).append(added)
            self.not_software.add(word)


_rules = cache(_Rules)


def _by_rule(lower: str, words: set[bytes]) -> Iterator[Finding]:
    rules = _rules()
    for letters in words & rules.by_letters.keys():
        for rule in rules.by_letters[letters]:
            if rule.word not in lower:
                continue
            pattern, before = rule.patterns
            for found in islice(pattern.finditer(lower), _MOST_HITS):
                start = found.start()
                if before and not before.search(lower, max(0, start - 24), start):
                    continue
                # "0x7a100" is an address.
                if lower[start - 1 : start].isdigit() or lower.endswith(_DENIALS, 0, start):
                    continue
                value = rule.value.format(rule.word, *found.groups(""), "", "").strip()
                if rule.upper:
                    parts = value.lower().split()
                    value = " ".join(rules.spellings.get(part, part.upper()) for part in parts)
                if value:
                    yield start, rule.key, value


def _count_before(lower: str, position: int) -> str | None:
    found = _COUNT_BEFORE.search(lower, max(0, position - 28), position)
    return found and (found[1] or _NUMBERS[found[2]])


def _gpu_details(lower: str, models: list[int]) -> Iterator[Finding]:
    """How many GPUs there are, and the cards that people call by their number alone."""
    for start in models[:_MOST_HITS]:
        after = _COUNT_AFTER.match(lower, start)
        line_start = lower.rfind("\n", max(0, start - 100), start) + 1
        in_table = lower.startswith(("|", "#  "), line_start)
        if not in_table and (count := _count_before(lower, start) or (after and after[1])):
            yield start, "gpu_count", count
    if "gpu" in lower:
        for found in islice(_GPU_WORD.finditer(lower), _MOST_HITS):
            if count := _count_before(lower, found.start()):
                yield found.start(), "gpu_count", count
    if "nvidia-smi" in lower and (rows := _SMI_ROW.findall(lower)):
        yield 0, "gpu_count", str(len(set(rows)))
    if not models:
        for found in islice(_GEFORCE.finditer(lower), _MOST_HITS):
            start = found.start() - 1
            if found[2] or _GPU_CONTEXT.search(lower, max(0, start - 30), start):
                series = "GTX" if lower[start] == "1" else "RTX"
                yield start, "gpu", f"{series} {lower[start]}0{found[1]}{' Ti' * bool(found[2])}"


def _other_software(lower: str) -> Iterator[Finding]:
    names: set[str] = set()
    read = 0
    for anchor in islice(_PAIR_ANCHOR.finditer(lower), _MOST_HITS):
        found = _PAIR.search(lower, max(read, anchor.start() - 44), anchor.end() + 30)
        read = found.end() if found else read
        if found and _names_software(found):
            names.add(found[1])
            if len(names) > _MOST_OTHER_SOFTWARE:
                return
            yield found.start(), found[1], found[2]


def _names_software(pair: re.Match[str]) -> bool:
    is_address = pair[2].count(".") == 3
    is_host = pair.string.endswith("linux ", 0, pair.start())
    return not (is_address or is_host or pair[1] in _rules().not_software)


def is_known_key(key: str) -> bool:
    """Whether the table has a rule for it, unlike the name of just any program."""
    return key in _rules().keys


def add_value(values: list[str], value: str) -> None:
    """`Ubuntu` adds nothing to `Ubuntu 22.04`, nor `12` to `12.1`."""
    for index, known in enumerate(values):
        if known == value or known.startswith((f"{value}.", f"{value} ")):
            return
        if value.startswith((f"{known}.", f"{known} ")):
            values[index] = value
            return
    if len(values) < _MOST_VALUES:
        values.append(value)


def read_environment(text: str) -> dict[str, list[str]]:
    """Lower-case keys such as `gpu` and `cuda`, each with its values in order of appearance."""
    data = _GLUED_COUNT.sub(b"x ", text.replace("×", "x").encode("ascii", "replace").lower())
    lower = data.decode()
    if "etc" in lower or "e.g" in lower or "(eg" in lower or "example" in lower:
        lower = _EXAMPLES.sub("()", lower)
    findings = list(_by_rule(lower, set(data.translate(_LETTERS_ONLY).split())))
    models = sorted(start for start, key, _ in findings if key == "gpu")
    findings += _gpu_details(lower, models)
    findings += _other_software(lower)
    environment: dict[str, list[str]] = {}
    for _, key, value in sorted(findings):
        add_value(environment.setdefault(key, []), value)
    systems = environment.get("os", [])
    if "Linux" in systems and not all(name.startswith(_FAMILIES) for name in systems):
        systems.remove("Linux")
    if len(counts := environment.get("gpu_count", [])) > 1 and "1" in counts:
        # "It works with one GPU" is said of a machine that has more.
        counts.remove("1")
    return environment
