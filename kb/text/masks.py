"""Reduce text to its stable words: what two reports of one failure have in common."""

import re
from functools import lru_cache
from itertools import chain

_CODE = re.compile(
    r"(rrno|rror(?!: (?![45]\d\d\b(?! [a-z])|-))|RROR(?!:)|rror_t|ignal|code(?<!opcode)|Code"
    r"|status|Status|failure|Xid(?: \(PCI:[\w:.]{1,20}\))?|HTTP(?:/[\d.]{1,3}\"?)?|curl(?=: \()"
    r"|re(?:turn(?:s|ed)|sponded with)(?= [45]\d\d\b(?! [a-z])| -)|ret(?=[ :=]{1,2}-)"
    r"|failed(?=[ :(]{1,3}-))[ :=(\[]{1,4}-?(?!0\b)(\d{1,10})\b(?![.:-]\d)"
)
# A call's negative result, as in `clGetPlatformIDs(-1001)`, and a status before its name.
_STATUS_REST = (
    r"(?<![\w.:-].)\d\d(?= (?:Client Error|Server Error|Bad [GR]|Unauthorized|Forbidden|Not Found"
    r"|Too Many|Internal Server|Service Unav|Gateway Time))"
)
_BARE_CODE = re.compile(rf"\(-(?<=\w\(-)(\d{{2,5}})\)|4{_STATUS_REST}|5{_STATUS_REST}")
# It looks like a compiler's error code.
_GLOG_DATE = re.compile(r"[EWIF]\d{4}(?= \d\d:)")
_VOLATILE = re.compile(
    r"0x[0-9a-fA-F]+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?<=::)h[0-9a-f]{16}\w*"
    r"|(?<![a-zA-Z])\.?tmp[\w-]{6,8}\b"
)
# Windows status codes look like addresses, but name the failure.
_STATUS_CODE = re.compile(r"0x[cC8]0[0-9a-fA-F]{6}\b")
_DIRECTORIES = re.compile(
    r"(?<![\w.])(?:[A-Za-z]:|~|\.{1,2})?(?![/\\](?:dev|proc|sys|etc)/)(?:[/\\]+[^/\\:\"'()<>,]+)+"
    r"(?=[/\\][^/\\:\"'()<>,]+[/\\][^/\\])"
)
# The six random characters that mkstemp puts at the end of a name.
_TEMPORARY = re.compile(r"[-_.](?=[a-zA-Z0-9]{0,5}(?:\d|\B[A-Z]))[a-zA-Z0-9]{6}(?=\W*$)")
_HOME = re.compile(r"[/\\](?:home|Users)[/\\]+[^/\\]+")
_PERSON = re.compile(
    r"(?<![\w.+-])[\w.+-]+@[A-Za-z][\w.-]*|(?:(?<=/home/)|(?<=[/\\]Users[/\\]))[\w.-]+"
)
# All of a path but its last part, since any folder may be named after its owner.
_FOLDERS = re.compile(
    r"(?<![\w./\\])(?:[A-Za-z]:|~\w*|\.{1,2}|[a-z]\w*:/)?(?!/(?:dev|proc|sys|etc)/)"
    r"(?:[/\\]++[^/\\\s\"'()<>,]++)+(?=[/\\])"
)
_WORD = re.compile(r"[^\W_]+(?:_+[^\W_]+)*")
# A number, a shape such as 64x128, a hash or a generated name.
_RANDOM = re.compile(
    r"\d+(?:x\d+)*[a-zA-Z]{0,3}|(?=[a-f]*\d)[0-9a-f]{6,}|(?:[a-zA-Z]*\d+[a-zA-Z]){3}\w*"
)
# One word in punctuation, a number or an address: most chunks, and quick to settle.
_PLAIN_CHUNK = re.compile(
    r"[^\w/\\]*+(?:([A-Ya-su-z][A-Za-z]{0,40})|[\d.,:-]*+|0x[0-9a-f]{9,16})[^\w/\\]*+"
)
_MANGLED_PART = re.compile(r"(\d{1,2})(?=[A-Za-z_])")
_PARTS = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
_CJK = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
_LONGEST_CHUNK = 400
_LONGEST_WORD = 64
CODE_PREFIX = "code_"
_MASKED_CODE = re.compile(
    rf"\b{CODE_PREFIX}\d\w*|\be\d{{4}}\b|(?<=error )(?:c|lnk|msb|cs|ts)\d{{4}}\b"
)
_MAYBE_CODE = re.compile(r"\d(?:(?<=_.)|\d{3})")


def _demangled(symbol: str) -> list[str]:
    """The names in an Itanium symbol, each of which is prefixed with its length."""
    names, position = [], 0
    while found := _MANGLED_PART.search(symbol, position):
        position = found.end() + int(found[1])
        names.append(symbol[found.end() : position])
    return names


@lru_cache(maxsize=1 << 16)
def chunk_words(chunk: str) -> tuple[str, ...]:
    """Most whitespace-separated chunks recur, so each is masked only once."""
    if chunk.isascii() and chunk.isalpha():
        return (chunk[:_LONGEST_WORD],)
    if plain := _PLAIN_CHUNK.fullmatch(chunk):
        return (plain[1],) if plain[1] else ()
    chunk = chunk[:_LONGEST_CHUNK]
    if "/" in chunk or "\\" in chunk:
        chunk = _DIRECTORIES.sub(" ", _HOME.sub("", _TEMPORARY.sub("", chunk)))
    if "0x" in chunk:
        chunk = _STATUS_CODE.sub(lambda code: f" {CODE_PREFIX}{code[0][2:]} ", chunk)
    if not chunk.isascii():
        chunk = _CJK.sub(lambda run: f" {' '.join(run[0])} ", chunk)
    found: list[str] = []
    for word in _WORD.findall(_VOLATILE.sub(" ", chunk)):
        if word.startswith("ZN"):
            found += _demangled(word)
        elif not _RANDOM.fullmatch(word):
            found.append(word[:_LONGEST_WORD])
    return tuple(found)


def _marked_code(found: re.Match[str]) -> str:
    return f"{found[1].partition(' (')[0]} {CODE_PREFIX}{found[2]}"


def _marked_bare_code(found: re.Match[str]) -> str:
    return f" {CODE_PREFIX}{found[1] or found[0]} "


def chunks_of(text: str) -> list[str]:
    """Split at white space, with error codes marked so that they outlast the masking."""
    # A Python frame's file and line become one chunk, as in other languages.
    if dated := _GLOG_DATE.match(text):
        text = text[dated.end() :]
    text = _CODE.sub(_marked_code, text.replace('", line ', ":"))
    return _BARE_CODE.sub(_marked_bare_code, text).split()


def stable_words(text: str) -> list[str]:
    """The words of `text` in order, less addresses, ids, folders and numbers other than codes."""
    return list(chain.from_iterable(map(chunk_words, chunks_of(text))))


def mask(text: str) -> str:
    """Equal for two printings of the same line."""
    return " ".join(stable_words(text)).lower()


def masked_for_reading(line: str) -> str:
    """The line as it reads, with `…` for people, folders and ids, and `#` for all but codes."""
    line = _FOLDERS.sub("…", _PERSON.sub("…", " ".join(line.split())))
    codes = [
        code.span() for kind in (_CODE, _BARE_CODE, _STATUS_CODE) for code in kind.finditer(line)
    ]

    def masked(found: re.Match[str]) -> str:
        if any(start < found.end() and found.start() < end for start, end in codes):
            return found[0]
        if _VOLATILE.fullmatch(found[0]):
            return "…"
        return found[0] if chunk_words(found[0]) else "#"

    return re.sub(f"{_VOLATILE.pattern}|{_WORD.pattern}", masked, line)


def identifier_parts(word: str) -> list[str]:
    """`ResourceExhaustedError` and `resource_exhausted` share parts. A plain word has none."""
    parts = _PARTS.findall(word)
    if word.startswith(CODE_PREFIX) or parts == [word]:
        return []
    return [part.lower() for part in parts]


def codes_in(masked: str) -> set[str]:
    """The error codes and signal numbers in a masked line."""
    return set(_MASKED_CODE.findall(masked)) if _MAYBE_CODE.search(masked) else set()
