import os
import pty
import subprocess

import pytest

from kb import KnowledgeBase
from tests.kb.chat.forum import LEDGER, SPOOL, SPOOL_LOG, fill
from tests.service.server import KNOWNFIX


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    with KnowledgeBase(tmp_path_factory.mktemp("chat")) as kb:
        fill(kb)
    return [*KNOWNFIX, "chat", "--data", str(kb.folder)]


def run(command, piped):
    return subprocess.run(command, input=piped, capture_output=True, text=True, timeout=120)


def test_a_piped_log_is_one_message(command):
    assert run(command, SPOOL_LOG).stdout.count("docker run --shm-size=8g quill") == 1


def test_after_a_file_each_piped_line_is_a_follow_up(command, tmp_path):
    log = tmp_path / "train.log"
    log.write_text(SPOOL_LOG, encoding="utf-16")
    printed = run([*command, "--file", str(log)], "no luck\n\nit worked\n").stdout
    assert printed.index("--shm-size") < printed.index("QUILL_SPOOL=disk") < printed.index("Glad")


def test_the_search_can_be_limited_to_a_source(command):
    assert "I don't know" in run([*command, LEDGER, "--source", "runbook"], "").stdout


def test_empty_input_is_bad_input(command):
    done = run(command, "")
    assert (done.returncode, "empty" in done.stderr) == (2, True)


def test_in_a_terminal_a_paste_of_many_lines_is_one_message(command):
    ours, theirs = pty.openpty()
    variables = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    ends = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with (
        subprocess.Popen(command, env=variables, **ends) as process,
        os.fdopen(ours, "r+b", 0) as screen,
    ):
        os.close(theirs)

        def read_to_prompt():
            # The terminal is asked to bracket pastes whenever a prompt opens.
            seen = b""
            while b"\x1b[?2004h" not in seen:
                seen += screen.read(4096)
            return seen.decode()

        try:
            read_to_prompt()
            screen.write(f"\x1b[200~starting\r\r{SPOOL}\rbye\x1b[201~\r".encode())
            assert "--shm-size=8g" in read_to_prompt()
            screen.write(b"that did not work\r")
            assert "QUILL_SPOOL=disk" in read_to_prompt()
            screen.write(b"\x04")
            assert process.wait(60) == 0
        finally:
            process.kill()
