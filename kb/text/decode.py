"""Bytes as people really save them, turned into text."""

import gzip
import io
import zlib

from kb.errors import InputError

GZIP_MAGIC = b"\x1f\x8b"
MAX_INFLATED_BYTES = 200 * 2**20
SAMPLE_BYTES = 200_000
_UTF = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = ("ascii", *_UTF, "cp1252", "cp1251", "cp932", "gb18030", "cp949")
# Terminals write these to logs, and chardet would take them for binary data.
_TERMINAL_CODES = bytes.maketrans(b"\a\b\v\f\x0e\x0f\x1b", b" " * 7)


def text_encoding(start: bytes, name: str, given: str | None = None) -> str:
    """The encoding of data that begins with `start`. Raises InputError if it is not text."""
    if given:
        try:
            b"text".decode(given, "replace")
        except (LookupError, ValueError):
            raise InputError(f"{given!r} is not an encoding; try utf-8 or cp1252") from None
        return given
    import chardet

    sample = start[:SAMPLE_BYTES].translate(_TERMINAL_CODES)
    # chardet takes any text that starts so, as "BMC error" does, for a picture or a program.
    sample = sample.removeprefix(b"BM").removeprefix(b"MZ")
    found = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)
    if not (encoding := found["encoding"]):
        advice = "unpack it, save it as text or CSV, or give --encoding"
        raise InputError(f"{name}: binary data, not text ({found['mime_type']}); {advice}")
    # Only the start was seen, and what follows ASCII is most often UTF-8.
    return "utf-8" if encoding == "ascii" else encoding


def _inflate(data: bytes, name: str, limit: int) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            inflated = stream.read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name}: damaged gzip data ({error})") from None
    if len(inflated) > limit:
        raise InputError(f"{name}: inflates to more than the limit of {limit / 2**20:g} MB")
    return inflated


def decode_text(
    data: bytes, name: str, *, encoding: str | None = None, max_inflated: int = MAX_INFLATED_BYTES
) -> str:
    """Read text, gzipped or not. CRLF becomes LF, and bytes that do not fit are replaced.

    Raises InputError, naming `name`, for binary data and for gzip that is damaged or too large.
    """
    if data.startswith(GZIP_MAGIC):
        data = _inflate(data, name, max_inflated)
    # A log that was rotated while in use, or written over NFS, has holes of zeros.
    if data.startswith(bytes(8)):
        data = data.lstrip(b"\x00") or data
    data = data.replace(bytes(8), b"") or data
    text = data.decode(text_encoding(data, name, encoding), "replace")
    return text.replace("\ufeff", "").replace("\x00", "").replace("\r\n", "\n")
