import json
import subprocess
from pathlib import Path

import pytest

from tests.service import samples
from tests.service.server import KNOWNFIX


def knownfix(data, *arguments, stdin=b""):
    command = [*KNOWNFIX, *map(str, arguments), "--data", str(data)]
    done = subprocess.run(command, input=stdin, capture_output=True)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_a_piped_log_gives_the_fix_before_the_evidence(shared_kb):
    status, out, _ = knownfix(shared_kb.folder, "search", stdin=samples.SHARD_LOG.encode())
    assert status == 0
    assert out.startswith("Known failure")
    assert out.index(f"    {samples.SHARD_COMMAND}\n") < out.index("Matched lines")


def test_a_utf16_log_file_gives_the_same_answer_as_its_text(shared_kb, tmp_path):
    log = tmp_path / "job.log"
    log.write_text(samples.SHARD_LOG, encoding="utf-16")
    _, out, _ = knownfix(shared_kb.folder, "search", "--file", log, "--json", "--limit", 1)
    assert json.loads(out) == shared_kb.search(samples.SHARD_LOG, 1).model_dump()


def test_an_unknown_error_exits_0_and_offers_no_fix(shared_kb):
    status, out, _ = knownfix(shared_kb.folder, "search", samples.UNKNOWN_ERROR)
    assert status == 0
    assert out.startswith("Not known")
    assert "Fix" not in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [((), "empty"), (("--file", "absent.log"), "absent.log"), (("x", "--limit", 0), "limit")],
)
def test_bad_input_to_search_exits_2_with_its_cause(shared_kb, arguments, cause):
    status, out, err = knownfix(shared_kb.folder, "search", *arguments)
    assert (status, out) == (2, "")
    assert cause in err


def test_ingest_keeps_the_good_lines_and_names_the_bad_one(tmp_path):
    file = tmp_path / "threads.jsonl"
    file.write_text(f'{json.dumps(samples.SHARD_THREAD)}\n{{"id": "broken"}}\n')
    status, out, err = knownfix(tmp_path / "data", "ingest", file)
    assert (status, out) == (1, "1 added, 0 updated, 0 unchanged, 1 skipped\n")
    assert all(part in err for part in (str(file), "2", "posts"))
    assert "1 unchanged" in knownfix(tmp_path / "data", "ingest", file)[1]


def test_the_starter_pack_answers_a_first_search(tmp_path):
    assert knownfix(tmp_path, "ingest", "--starter")[0] == 0
    _, out, _ = knownfix(tmp_path, "search", "RuntimeError: received 0 items of ancdata")
    assert out.startswith("Known failure")


def test_rebuild_leaves_the_export_as_it_was(sample_kb):
    before = knownfix(sample_kb.folder, "export")
    assert len(before[1].splitlines()) == 2
    assert knownfix(sample_kb.folder, "rebuild")[0] == 0
    assert knownfix(sample_kb.folder, "export") == before


@pytest.mark.parametrize(
    "id",
    [samples.SHARD_INCIDENT, samples.SHARD_FIX, "forum.example/41", samples.SHARD_THREAD["url"]],
)
def test_show_takes_the_id_of_an_incident_a_fix_or_a_thread(shared_kb, id):
    assert samples.SHARD_COMMAND in knownfix(shared_kb.folder, "show", id)[1]


def test_a_threads_text_cannot_steer_the_terminal(tmp_path):
    file = tmp_path / "threads.jsonl"
    file.write_text(json.dumps(samples.SHARD_THREAD | {"title": "a\x1b]0;x\x07\x9b2J[red]b"}))
    knownfix(tmp_path / "data", "ingest", file)
    for arguments in (["search", samples.SHARD_ERROR], ["show", samples.SHARD_FIX], ["export"]):
        out = knownfix(tmp_path / "data", *arguments)[1]
        assert "[red]b" in out
        assert not {"\x1b", "\x07", "\x9b"} & set(out)


def test_text_that_the_output_cannot_encode_is_escaped(shared_kb, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    status, out, _ = knownfix(shared_kb.folder, "search", f"{samples.UNKNOWN_ERROR} 日")
    assert status == 0
    assert "\\u65e5" in out


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["export"], ["search", samples.SHARD_ERROR]])
def test_output_to_a_full_disk_fails_with_one_line(shared_kb, arguments):
    command = [*KNOWNFIX, *arguments, "--data", shared_kb.folder]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "knownfix: [Errno 28] No space left on device\n")


def test_an_empty_export_names_the_store(tmp_path):
    status, out, err = knownfix(tmp_path / "mistyped", "export")
    assert (status, out) == (0, "")
    assert "mistyped" in err


def test_a_comments_id_is_not_shown_as_a_post_number(tmp_path):
    question, answer, _ = samples.SHARD_THREAD["posts"]
    posts = [question, answer | {"number": 2233445566}]
    file = tmp_path / "threads.jsonl"
    file.write_text(json.dumps({"id": "tracker/7", "posts": posts}))
    knownfix(tmp_path / "data", "ingest", file)
    out = knownfix(tmp_path / "data", "search", samples.SHARD_LOG)[1]
    assert "Source: tracker/7, a post by helper\n" in out
