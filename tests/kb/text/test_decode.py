import gzip
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.errors import InputError
from kb.text.decode import decode_text

LOG = "\x1b[31mError\x1b[0m: can’t open “café”\nat line 2\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_log_reads_the_same_in_any_encoding_and_under_gzip(encoding):
    data = LOG.replace("\n", "\r\n").encode(encoding)
    assert decode_text(data, "log") == decode_text(gzip.compress(data), "log") == LOG


@pytest.mark.parametrize("stray", [b"\xb0", b"\xff\xfe\x81\x9d", b"\x00", b"\x08" * 40])
def test_an_error_line_is_whole_in_a_log_with_stray_bytes(stray):
    line = "RuntimeError: widget is jammed"
    text = decode_text(LOG.encode() + stray + f"\n{line}\n".encode() + stray, "log")
    assert line in text.split("\n")


def test_utf8_is_read_after_a_long_start_in_ascii():
    assert decode_text(b"step 1\n" * 50_000 + LOG.encode(), "log").endswith(LOG)


def test_a_given_encoding_is_used_and_an_unknown_one_is_named():
    assert decode_text("żółć".encode("cp1250"), "log", encoding="cp1250") == "żółć"
    with pytest.raises(InputError, match="'rot13' is not an encoding"):
        decode_text(b"log", "log", encoding="rot13")


def test_a_large_windows_log_is_read_as_one():
    assert decode_text((LOG * 60_000).encode("cp1252"), "log") == LOG * 60_000


def test_zeros_from_rotation_or_a_crash_are_dropped():
    assert decode_text(bytes(20_000) + LOG.encode() + bytes(501), "log") == LOG
    assert decode_text((LOG.encode() * 9 + bytes(4099)) * 2, "log") == LOG * 18


@pytest.mark.parametrize("opening", ["BMC error: ", "MZ7LH drive: "])
def test_a_log_that_opens_as_a_binary_format_does_is_text(opening):
    assert decode_text((opening + LOG).encode(), "log") == opening + LOG


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (random.Random(1).randbytes(2000), "binary data"),
        (bytes(100), "binary data"),
        (b"BM" + random.Random(1).randbytes(2000), "binary data"),
        (b"\x89PNG\r\n\x1a\n" + bytes(9), "image/png"),
        (gzip.compress(LOG.encode())[:-9], "damaged gzip"),
        (gzip.compress(b"a" * 2**20) * 5000, "limit of 1 MB"),
    ],
    ids=["random", "zeros", "bitmap", "image", "cut", "endless"],
)
def test_what_is_not_text_is_refused_by_name(data, cause):
    with pytest.raises(InputError, match=f"^train.log: .*{cause}"):
        decode_text(data, "train.log", max_inflated=2**20)


@given(st.binary(max_size=60))
def test_any_bytes_give_storable_text_or_a_message(data):
    with suppress(InputError):
        assert b"\0" not in decode_text(data, "log").encode()
