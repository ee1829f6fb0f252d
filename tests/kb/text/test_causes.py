import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.text.logs import read_log
from kb.text.masks import codes_in, mask
from kb.text.roles import Role
from tests.kb.launchers import LAUNCHERS, TORCHRUN_FRAMES, launched, torchrun

ERROR = "LedgerError: segment 4 is sealed"
STEPS = "\n".join(f"epoch 1 step {n} loss=0.{9 - n}" for n in range(3))


def raising(error):
    frame = '  File "/srv/fit.py", line 8, in <module>\n    sys.exit(main())'
    return f"Traceback (most recent call last):\n{frame}\n{error}"


# Each log, and a part of the line that says why it ended.
LOGS = {
    raising(ERROR): ERROR,
    raising("zipfile.BadZipFile: Bad CRC-32 for file 'a.so'"): "Bad CRC-32",
    raising("RuntimeError: \nTensors are on two devices"): "RuntimeError: Tensors are on two",
    "AssertionError:\nThe batch is ragged": "AssertionError: The batch is ragged",
    f"cannot read the cache, errno 5\n{STEPS}\n{raising(ERROR)}": ERROR,
    f"cannot read the cache, errno 5\n{STEPS}\nKilled": "Killed",
    f"{raising(ERROR)}\nException ignored in: <f>\n{raising('OSError: invalid handle')}": ERROR,
    raising("KeyError: Caught KeyError in DataLoader worker process 0.\nOriginal ")
    + raising("KeyError: 'label'"): "'label'",
    raising("torch.OutOfMemoryError: CUDA out of memory.\n")
    + raising("RuntimeError: Watchdog caught collective operation timeout"): "out of memory",
    "[E102 03:04:05.678 PG.cpp:616] Watchdog caught collective operation timeout\n"
    "[E102 03:04:05.679 PG.cpp:630] Some NCCL operations have failed or timed out.": "Watchdog",
    "Loss.cu:250: block: [0,0,0] Assertion `t < n_classes` failed.\n"
    + raising("RuntimeError: CUDA error: device-side assert triggered"): "n_classes",
    "thread 'main' panicked at src/plan.rs:7:9:\nevery step has an owner": "7:9: every step has",
    "Failed to resolve the transaction:\nNo match for argument: quill-devel": "No match for",
    "The following packages have unmet dependencies:\n"
    " quill : Depends: libink2 but it is not installable\n"
    "E: Unable to correct problems, you have held broken packages.": "Depends: libink2",
    "error    libmamba Could not solve for environment specs\n"
    "    The following package could not be installed\n"
    "    └─ quillx =* * does not exist (perhaps a typo or a missing channel).\n"
    "critical libmamba Could not solve for environment specs": "quillx",
    "a.c:1:10: fatal error: quill.h: No such file or directory\n    1 | #include <quill.h>\n"
    "compilation terminated.": "quill.h: No such",
    "b.c:(.text+0xa): undefined reference to `f'\n"
    "collect2: error: ld returned 1 exit status": "undefined reference",
    "a.h(52): error C2143: syntax error: missing ';' before '<'\n"
    "a.h(60): error C2065: 'ink': undeclared identifier": "C2143",
    'k.cu(9): error: identifier "ink" is undefined\n'
    '1 error detected in the compilation of "k.cu".': '"ink" is undefined',
    "CMake Error at CMakeLists.txt:4 (find_package):\n"
    '  By not providing "FindQuill.cmake" in CMAKE_MODULE_PATH this project has\n'
    "  asked CMake to find a package configuration file\n\n"
    "-- Configuring incomplete, errors occurred!": "this project has asked CMake",
    "error: Failed to spawn: `quill`\n"
    "  Caused by: No such file or directory (os error 2)": "`quill` Caused by: No such file",
    "Memory access fault by GPU node-2 on address 0x7f00.\nAborted (core dumped)": "access fault",
    "Queue 0x7f00 stops: HSA_STATUS_ERROR_OUT_OF_RESOURCES": "OUT_OF_RESOURCES",
    "HSA_STATUS_ERROR_MEMORY_FAULT": "MEMORY_FAULT",
    "E0102 03:04:05.678901 77 plan.cc:41] Shard 3 has two owners": "two owners",
    "[ 91.100200] gpu 0000:03:00.0: [gfxhub] page fault (src_id:0 ring:24)\n"
    "[ 91.100300] gpu 0000:03:00.0:   WALKER_ERROR: 0x0": "page fault",
    "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2025-01-02T03:04:05 DUE TO TIME LIMIT ***": (
        "TIME LIMIT"
    ),
    "Segmentation fault (core dumped)": "Segmentation",
}
# Whole jobs of further tools, each under `=== tool: part of the cause`.
_, *PARTS = re.split(
    r"(?m)^=== ([\w ]+): (.*)\n", Path(__file__).with_name("jobs.txt").read_text("utf-8")
)
JOBS = dict(zip(PARTS[::3], zip(PARTS[1::3], PARTS[2::3], strict=True), strict=True))


def reading(text):
    log = read_log(text)
    own = [(line.text, line.role) for line in log.lines if line.role is not Role.WRAPPER]
    return own, [line.text for line in log.errors]


@pytest.mark.parametrize("log", LOGS, ids=LOGS.values())
def test_the_line_that_ended_the_run_comes_first(log):
    assert LOGS[log] in read_log(log).errors[0].text


@pytest.mark.parametrize("tool", JOBS)
def test_the_cause_is_found_in_a_whole_job(tool):
    cause, log = JOBS[tool]
    assert cause in read_log(log).errors[0].text


def test_a_chain_of_causes_is_listed_from_the_inside_out():
    chain = [
        "error: Failed to fetch the index of `quill`: the mirror is not supported",
        "Caused by: request failed",
        "Caused by: stream closed because of a broken pipe",
    ]
    assert reading("\n".join(chain))[1] == chain[::-1]


@pytest.mark.parametrize(
    "log",
    [
        "ERROR: In /src/mesh.cxx, line 95\nMesh (0x55e8): No cells to measure",
        "terminate called after throwing an instance of 'ink::Error'\n  what():  pickNib\n",
        "ink call failure at: /src/ink.cc:12\nThe call returned INK_STATUS_ERROR_DRY",
    ],
)
def test_a_line_that_gives_only_a_place_or_a_type_yields_to_the_next(log):
    assert read_log(log).errors[0].number == 2


def test_lines_of_one_length_by_chance_are_not_joined():
    first, second = "error: cannot create the crash report", "see the module's build log for a hint"
    log = f"building\nconfiguring\nlinking\n{first}\nld failed\n{second}\nleaving\ndone"
    assert len(first) == len(second)
    assert len(read_log(log).lines) == 8


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_no_launcher_changes_what_a_log_says(launcher):
    for log in LOGS:
        assert reading(launched(launcher, log)) == reading(log)


@given(st.sampled_from(list(LOGS)), st.lists(st.sampled_from(list(LAUNCHERS)), max_size=4))
def test_nor_do_launchers_inside_one_another(log, launchers):
    nested = log
    for launcher in launchers:
        nested = launched(launcher, nested)
    assert reading(nested) == reading(log)


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_the_cause_is_found_in_a_long_job(launcher):
    log = f"cannot read the cache, errno 5\n{f'{STEPS}{chr(10)}' * 400}{raising(ERROR)}"
    assert reading(launched(launcher, log))[1] == [ERROR]


def test_progress_in_another_log_does_not_clear_an_error():
    log = f"==> 0.log <==\n{ERROR}\n==> 1.log <==\n{STEPS}\nRuntimeError: Socket Timeout"
    assert reading(log)[1][0] == ERROR


def test_an_unknown_prefix_is_learnt_from_the_frames():
    log = "\n".join(f"<herd/w3> {line}" for line in raising(ERROR).splitlines())
    assert reading(log) == reading(raising(ERROR))


def test_a_footers_signal_is_the_error_when_nothing_else_is():
    log = read_log(f"UserWarning: could not load the plugin\n{STEPS}\n{torchrun(-9)}")
    assert codes_in(log.errors[0].masked) == {"code_9"}


def test_a_launchers_own_failure_is_an_error():
    log = read_log(f"{TORCHRUN_FRAMES}\nOSError: [Errno 98] Address already in use")
    assert (len(log.roots), log.having(Role.WRAPPER)) == (1, [])


def test_a_childs_exit_status_alone_keeps_its_frames():
    log = read_log(raising("CalledProcessError: Command 'ink' returned non-zero exit status 2."))
    assert (log.errors[0].role, len(log.having(Role.FRAME))) == (Role.GENERIC, 1)


def test_an_exception_group_gives_its_member():
    member = "\n".join(f"    | {line}" for line in raising(ERROR).splitlines())
    group = """  + Exception Group Traceback (most recent call last):
  |   File "/srv/pool.py", line 3, in <module>
  | ExceptionGroup: unhandled errors in a TaskGroup (1 sub-exception)
  +-+---------------- 1 ----------------"""
    assert reading(f"{group}\n{member}")[1] == [ERROR]


def test_an_issue_form_holds_no_error():
    form = "### Error output\n- [x] I looked for this error\nIt should end without an error."
    assert read_log(form).errors == []


def test_a_notebook_is_read_as_its_failed_cell():
    failure = {"output_type": "error", "ename": "LedgerError", "evalue": "segment 4 is sealed"}
    cells = [
        {"source": ["print('fatal: no')"], "outputs": [{"text": ["error: only a remark\n"]}]},
        {"source": ["fit()"], "outputs": [failure | {"traceback": [f"\x1b[0;31m{ERROR}"]}]},
    ]
    assert reading(json.dumps({"cells": cells, "nbformat": 4}, indent=1))[1] == [ERROR]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("request failed with status 500", "code_500"),
        ("Expected 200. The service returns 503", "code_503"),
        ("404 Client Error: Not Found", "code_404"),
        ("The requested URL returned error: 403", "code_403"),
        ("Got completion with error 4, opcode 0", "code_4"),
        ("clGetPlatformIDs(-1001)", "code_1001"),
        ("NVRM: Xid (PCI:0000:3b:00): 79, pid=12", "code_79"),
        ("Permission denied (os error 13)", "code_13"),
        ("init of block <smu> failed -62", "code_62"),
        ("a.h(52): error C2143: syntax error", "c2143"),
        ("error: 3 files differ; f(12) returns 400 rows", None),
    ],
)
def test_codes_outlast_masking(line, code):
    assert codes_in(mask(line)) == ({code} if code else set())


def test_libraries_keep_their_names():
    names = ["libGL.so.1", "libcuda.so.1", "libhsa-runtime64.so.1", "libc10.so", "libX11.so.6"]
    assert len({mask(f"/usr/lib/x86_64-linux-gnu/{name}: cannot open") for name in names}) == 5
