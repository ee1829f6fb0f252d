"""Bytes as people really save them, turned into text."""

import codecs
import re
import zlib

from kb.errors import InputError

GZIP_MAGIC = b"\x1f\x8b"
MAX_INFLATED_BYTES = 200 * 2**20
# The name of the error handler that reads a byte that is not UTF-8 as Windows-1252.
STRAY_BYTES = "knownfix-windows-1252"
SAMPLE_BYTES = 8192

_MOST_STRAY_BYTES = 200_000
_MOST_CONTROL_SHARE = 0.04
_WINDOWS_1252 = bytes(range(256)).decode("cp1252", "replace")
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_BINARY_KINDS = {
    b"PK\x03\x04": "a zip archive or an Office file; unpack it, or save it as text or CSV",
    b"\xd0\xcf\x11\xe0": "an Office file; save it as text or CSV",
    b"7z\xbc\xaf": "a 7z archive; unpack it first",
    b"\xfd7zXZ": "an xz archive; unpack it first",
    b"\x28\xb5\x2f\xfd": "a zstd archive; unpack it first",
    b"BZh91AY": "a bzip2 archive; unpack it first",
    GZIP_MAGIC: "compressed twice; unpack it first",
    b"%PDF-": "a PDF; copy the text out of it",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"GIF8": "an image",
    b"\x7fELF": "a program",
}
# Bell, backspace, escape and the character-set shifts are left out: terminals write them to logs.
_CONTROLS = re.compile(r"\x00+|[\x01-\x06\x10-\x19\x1c-\x1f]")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return "".join(_WINDOWS_1252[byte] for byte in error.object[error.start : error.end]), error.end


codecs.register_error(STRAY_BYTES, _as_windows_1252)


def _guess_encoding(sample: bytes) -> str:
    for bom, encoding in _BOMS:
        if sample.startswith(bom):
            return encoding
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(len(sample) // 8, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def text_encoding(start: bytes, name: str) -> str:
    """The encoding of data that begins with `start`. Raises InputError if it is not text."""
    sample = start[:SAMPLE_BYTES]
    for magic, kind in _BINARY_KINDS.items():
        if sample.startswith(magic):
            raise InputError(f"{name}: binary data, not text: it is {kind}")
    if sample[257:263] in (b"ustar\x00", b"ustar "):
        raise InputError(f"{name}: binary data, not text: it is a tar archive; unpack it first")
    encoding = _guess_encoding(sample)
    text = sample.decode(encoding, "replace")
    odd = len(_CONTROLS.findall(text))
    if not encoding.startswith("utf-8"):
        odd += text[:-1].count("\ufffd")
    if odd > _MOST_CONTROL_SHARE * len(text.replace("\x00", "")):
        raise InputError(f"{name}: binary data, not text")
    return encoding


def _inflate(data: bytes, name: str, limit: int) -> bytes:
    import gzip
    import io

    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            inflated = stream.read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name}: damaged gzip data ({error})") from None
    if len(inflated) > limit:
        raise InputError(f"{name}: inflates to more than the limit of {limit / 2**20:g} MB")
    return inflated


def _decode_utf8(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        valid = data.decode(errors="ignore")
    strays = len(data) - len(valid.encode())
    if strays <= _MOST_STRAY_BYTES:
        return data.decode(errors=STRAY_BYTES)
    # The handler costs a call per byte, so with this many the majority decides.
    multibyte = len(valid) - len(valid.encode("ascii", "ignore"))
    return data.decode("utf-8" if multibyte > strays else "cp1252", "replace")


def decode_text(data: bytes, name: str, *, max_inflated: int = MAX_INFLATED_BYTES) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252, gzipped or not. CRLF becomes LF.

    Raises InputError, naming `name`, for binary data and for gzip that is damaged or too large.
    """
    if data.startswith(GZIP_MAGIC):
        data = _inflate(data, name, max_inflated)
    # A log that was rotated while in use starts with a hole of zeros.
    if data.startswith(bytes(8)):
        data = data.lstrip(b"\x00") or data
    encoding = text_encoding(data, name)
    text = _decode_utf8(data) if encoding.startswith("utf-8") else data.decode(encoding, "replace")
    return text.replace("\ufeff", "").replace("\x00", "").replace("\r\n", "\n")
