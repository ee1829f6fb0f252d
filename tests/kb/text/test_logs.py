import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.text.logs import read_log
from kb.text.masks import mask
from kb.text.roles import Role, role_of
from kb.text.terms import analysed, detail_hashes, hashes, term
from tests.kb.wrappings import WRAPPINGS, wrap

ERROR = "LedgerError: journal segment was sealed by another writer before the checkpoint finished"
TRACEBACK = f"""Traceback (most recent call last):
  File "/srv/ledger/writer.py", line 88, in commit
    raise LedgerError(reason)
{ERROR}"""


def errors(text):
    return [line.text for line in read_log(text).errors]


@pytest.mark.parametrize("wrapping", WRAPPINGS)
@given(seed=st.integers(0, 9))
def test_a_wrapped_error_reads_as_the_program_printed_it(wrapping, seed):
    assert errors(wrap(wrapping, ERROR, seed)) == [ERROR]


def test_a_traceback_gives_its_frames_and_one_error():
    log = read_log(TRACEBACK)
    assert [line.role for line in log.lines] == [Role.PLAIN, Role.FRAME, Role.PLAIN, Role.ROOT]
    assert log.errors[0].number == 4


@pytest.mark.parametrize(
    ("line", "role"),
    [
        ("fatal: refusing to merge unrelated histories", Role.ROOT),
        ("shm.h:28 NCCL WARN Call to mmap failed : Cannot allocate memory", Role.ROOT),
        ("make: *** No rule to make target 'all'.  Stop.", Role.ROOT),
        ("unknown flag: --platform", Role.ROOT),
        ("No CUDA GPUs are available", Role.ROOT),
        ("curl: (52) Empty reply from server", Role.ROOT),
        ("rpc to leader: context deadline exceeded", Role.ROOT),
        ("./main.go:8:2: undefined: render", Role.ROOT),
        ("= note: app.o: undefined reference to `zlibVersion'", Role.ROOT),
        ("pool.c:9: Assertion `size > 0' failed. Aborted (core dumped)", Role.ROOT),
        ('access("/etc/ld.so.preload", R_OK) = -1 ENOENT (No such file)', Role.PLAIN),
        ("Missing logger folder: runs/logs", Role.PLAIN),
        ("No updates are available", Role.PLAIN),
        ("Segmentation fault (core dumped)", Role.GENERIC),
        ("RuntimeError: NCCL error in: /a/b.cpp:12, unhandled system error", Role.GENERIC),
        ("ERROR: Job failed: exit code 1", Role.WRAPPER),
        ("make[2]: *** Waiting for unfinished jobs....", Role.WRAPPER),
        ("error: aborting due to previous error", Role.TEARDOWN),
        ("INFO Call to connect returned Connection refused, retrying", Role.CASCADE),
        ("Hint: pass --verbose to see why it failed", Role.ADVICE),
        ("UserWarning: could not load the plugin", Role.WARNING),
        ("INFO NET/Plugin: Failed to find an optional symbol", Role.PLAIN),
        ("Finished with 0 errors", Role.PLAIN),
        ("step 10 error_rate=0.03", Role.PLAIN),
        ('print(f"ERROR: {reason}")', Role.PLAIN),
        ("at Object.watch (node:fs:2418:34)", Role.FRAME),
        ("I get an error when my job starts", Role.PROSE),
    ],
)
def test_lines_get_their_roles(line, role):
    assert role_of(line) is role


@pytest.mark.parametrize(
    "statement",
    ["raise LookupError(reason) from None", "text = data.decode(codec, errors)", "onerror(path,"],
)
def test_a_statement_in_a_traceback_is_not_its_error(statement):
    frame = f'  File "/app/load.py", line 8, in read\n    {statement}\n'
    assert errors(f"{frame}LookupError: no codec is named x") == [
        "LookupError: no codec is named x"
    ]


@pytest.mark.parametrize(
    "logger", ["ERROR 05-0{n} 10:00:0{n} [core.py:58]", "[CRITICAL][app {n}] -"]
)
def test_a_logged_traceback_reads_as_a_bare_one(logger):
    lines = enumerate(TRACEBACK.splitlines())
    logged = "\n".join(f"{logger.format(n=n)} {line}" for n, line in lines)
    assert errors(logged) == errors(TRACEBACK)
    assert len(read_log(logged).having(Role.FRAME)) == 1


def test_the_root_error_comes_before_wrappers_and_teardown():
    log = f"Segmentation fault\n{ERROR}\nerror: aborting due to previous error\nKilled"
    assert errors(log) == [ERROR]


def test_the_end_of_a_chain_of_causes_comes_first():
    log = "error: Failed to sync\n  Caused by: Failed to read lock\n  Caused by: Permission denied"
    assert errors(log)[0] == "Caused by: Permission denied"


def test_an_announced_line_is_an_error_whatever_it_says():
    assert errors("Last error:\nTwo ranks share device 3") == ["Two ranks share device 3"]


def test_an_error_quoted_in_a_sentence_is_found():
    assert errors(f'When I start it I get "{ERROR}" every time') == [ERROR]


def test_repeats_from_several_ranks_fold_into_one_line():
    log = "\n".join(
        f"[rank{n}]: error: bad pointer 0x7f{n}0aa113f00 in worker {n}" for n in range(8)
    )
    (line,) = read_log(log).lines
    assert (line.number, line.count) == (1, 8)


def test_masking_drops_volatile_values_and_keeps_codes():
    one = "open /home/ann/proj/data/set.bin at 0x7ffe12345678 pid 4411 failed, errno 13"
    other = "open /srv/jobs/7/data/set.bin at 0x55aa00112233 pid 9 failed, errno 13"
    assert mask(one) == mask(other) != mask(other.replace("errno 13", "errno 2"))


def test_masking_drops_shapes_and_keeps_architectures():
    assert mask("cannot multiply (64x128 and 512x1x1) on x86_64") == "cannot multiply and on x86_64"


def test_forum_typography_is_undone():
    assert errors("error: unknown flag “–jobs” → stop") == ['error: unknown flag "--jobs" -> stop']


@pytest.mark.parametrize("separator", ["\n", "\r", " "])
def test_an_error_among_a_million_short_lines_is_found(separator):
    filler = f"on{separator}" * 500_000
    (found,) = read_log(f"{filler}{ERROR}{separator}{filler}").errors
    assert ERROR in found.text
    assert found.number == (500_001 if separator == "\n" else 1)


@given(st.text(st.characters() | st.sampled_from('\n\r\x1b[]{}":/\\ 0xE'), max_size=300))
def test_any_text_gives_printable_lines_with_true_numbers(text):
    for line in read_log(text).lines:
        assert 1 <= line.number <= text.count("\n") + 1
        assert "\x1b" not in line.text
        assert line.text.encode()


@given(st.lists(st.sampled_from([*TRACEBACK.split(), "errno 5", "v1.2.3"]), min_size=1))
def test_the_index_and_a_paste_hash_a_text_alike(chunks):
    text = " ".join(chunks)
    terms, _, units = analysed(text)
    own = [term(word) for word in mask(text).split()]
    assert terms.split() == own
    assert {*hashes(own), *detail_hashes(text)} <= set(units)


def with_rules(folder):
    script = "from kb.text.roles import role_of; print(role_of('gizmo went kaput'))"
    env = os.environ | {"KNOWNFIX_RULES": str(folder)}
    return subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)


def test_a_user_can_extend_the_rules(tmp_path):
    assert role_of("gizmo went kaput") is Role.PLAIN
    (tmp_path / "logs.toml").write_text("cues = ['kaput']\nroot = ['went kaput']\n")
    assert with_rules(tmp_path).stdout == "root\n"


def test_a_bad_pattern_is_reported_before_any_line_needs_it(tmp_path):
    (tmp_path / "logs.toml").write_text("root = ['never printed (']\n")
    assert "logs.toml holds a bad pattern" in with_rules(tmp_path).stderr


def test_a_broken_rule_file_is_named(tmp_path):
    (tmp_path / "logs.toml").write_text("root = 'not a list'\n")
    assert f"{tmp_path / 'logs.toml'}: root: must be a list" in with_rules(tmp_path).stderr
