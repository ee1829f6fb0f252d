import gzip
import json
import os
import re
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.items import Problem
from ingest.reading import read_paths
from kb.records import Entry, Thread
from tests.ingest.sources import samples, team_samples
from tests.ingest.sources.reading import read, read_cleanly, refusal, write

LINES = samples.FILES["lines"]
SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "old-mac": lambda text: text.replace("\n", "\r").encode(),
    "blank-lines": lambda text: f"\n\n{text}\n\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("kind", samples.FILES)
def test_a_format_is_told_by_content_however_it_was_saved(tmp_path, kind, way):
    text, path = samples.FILES[kind], tmp_path / "41"
    clean = read_cleanly(write(path, text), source=samples.FORUM)
    assert clean
    records, problems = read(write(path, SAVED_AS[way](text)), source=samples.FORUM)
    assert records == clean
    assert all("read as cp1252" in problem and way == "windows-1252" for problem in problems)


def test_an_encoding_that_was_assumed_is_named_and_can_be_given(tmp_path):
    fix = "Уменьшите размер пакета вдвое"
    path = write(tmp_path / "a.csv", f"Error,Fix\nE42,{fix}".encode("cp1251"))
    [entry], [warning] = read(path)
    assert entry.fixes[0].text == fix
    assert warning == f"warning: {path}: read as cp1251; if that is wrong, give --encoding"
    [entry] = read_paths([write(path, f"Error,Fix\nE42,{fix}".encode("koi8-r"))], encoding="koi8-r")
    assert entry.fixes[0].text == fix


@pytest.mark.parametrize(
    "layout",
    [
        json.dumps,
        lambda threads: json.dumps(threads, indent=2),
        lambda threads: "".join(json.dumps(each, indent=2) for each in threads),
        lambda threads: "".join(json.dumps([each]) for each in threads),
        lambda threads: json.dumps([[each] for each in threads]),
        lambda threads: ",\n\n".join(map(json.dumps, threads)),
        lambda threads: re.sub(r'"\w+":', lambda key: key[0].upper(), json.dumps(threads)),
    ],
)
def test_other_layouts_of_json_equal_json_lines(tmp_path, layout):
    other = write(tmp_path / "other", layout([samples.thread(1), samples.thread(2)]))
    assert read_cleanly(other) == read_cleanly(write(tmp_path / "lines", LINES))


def test_an_array_is_streamed_across_reads(tmp_path):
    path = write(tmp_path / "many.json", [samples.thread(n) for n in range(12_000)])
    sizes = []
    items = read_paths([path], on_bytes=sizes.append)
    assert next(items).id == "forum/0"
    assert sum(sizes) < path.stat().st_size
    assert sum(isinstance(item, Thread) for item in items) == 11_999
    assert sum(sizes) == path.stat().st_size


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": "x", "posts": [', "not valid JSON"),
        ('{"id": "x", "posts": [{}]}', "posts.0.body"),
        ('{"id": "x"}', "no `posts`"),
        ("[1, 2]", "JSON object"),
        ("Exported on Monday", "not valid JSON"),
        ('{"id": "x", "symptom": {}}', "export --threads"),
        pytest.param('{"a": ' * 300 + "1" + "}" * 300, "limit of 200", id="deep"),
        pytest.param("[" * 20_000, "limit of 200", id="deeper"),
    ],
)
@pytest.mark.parametrize("position", [0, 1])
def test_a_bad_line_is_named_and_costs_only_itself(tmp_path, line, cause, position):
    lines = LINES.splitlines()
    lines.insert(position, line)
    threads, [problem] = read(write(tmp_path / "threads", "\n".join(lines)))
    assert len(threads) == 2
    assert f"threads:{position + 1}: " in problem
    assert cause in problem


def test_a_cut_array_keeps_the_records_before_the_cut(tmp_path):
    text = json.dumps([samples.thread(1), samples.thread(2)], indent=1)
    threads, [problem] = read(write(tmp_path / "cut.json", text[:-30]))
    assert len(threads) == 1
    assert "not valid JSON" in problem


def test_a_comment_above_a_document_is_one_error(tmp_path):
    path = write(tmp_path / "a.json", "// saved today\n" + samples.FILES["topic"])
    assert "a.json:1: not valid JSON" in refusal(path)


@pytest.mark.parametrize("indent", [None, 1])
def test_half_an_emoji_does_not_cost_the_thread(tmp_path, indent):
    thread = {"id": "a", "posts": [{"body": "\udcff \ud83d\x1b 😀 \\ud83d \ud83d"}]}
    path = write(tmp_path / "a.json", json.dumps(thread, indent=indent))
    assert read_cleanly(path)[0].posts[0].body == "? ?\x1b 😀 \\ud83d ?"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (bytes(range(256)), "binary"),
        (b"PK\x03\x04 sheet", "damaged zip"),
        (b"12:00 INFO starting\n12:01 ERROR spool is full\n", "threads in JSON Lines"),
        (b"Minutes\n\nThe team met on Monday.\n\nLunch was late.\n", "not like one thread"),
        (gzip.compress(LINES.encode())[:-20], "damaged gzip"),
        (b"<!DOCTYPE html><html><body>Log in</body></html>", "login page"),
        (b'<?xml version="1.0"?><rss></rss>', "not a table"),
        (b'{"errors": ["Not found"], "error_type": "not_found"}', "error message"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_named_with_its_cause(tmp_path, content, cause):
    assert cause in refusal(write(tmp_path / "file", content))


def test_missing_files_and_empty_folders_are_named(tmp_path):
    assert "no such file" in refusal(tmp_path / "missing")
    assert "no files" in refusal(tmp_path)


def test_endless_inflation_is_refused_early(tmp_path):
    path = write(tmp_path / "bomb.jsonl.gz", gzip.compress(b'{"a' * 2**20) * 1000)
    sizes = []
    problems = list(read_paths([path], on_bytes=sizes.append))
    assert "limit of 200 times" in problems[-1].reason
    assert sum(sizes) < path.stat().st_size / 10


def test_an_oversized_line_costs_only_itself(tmp_path):
    huge = '{"id": "' + "x" * 33 * 2**20 + '"}\n'
    threads, [problem] = read(write(tmp_path / "big.jsonl", huge + LINES))
    assert len(threads) == 2
    assert "big.jsonl:1: a JSON record larger than the limit of 32 MB" in problem


def test_a_flood_of_bad_lines_is_summed_up(tmp_path):
    threads, problems = read(write(tmp_path / "bad.jsonl", "{}\n" * 150 + LINES))
    assert (len(threads), len(problems)) == (2, 101)
    assert "50 more" in problems[-1]


def test_a_file_of_nothing_but_bad_lines_is_given_up(tmp_path):
    assert "given up" in read(write(tmp_path / "bad.jsonl", "x\n" * 10**6))[1][-2]


def test_a_cut_gzip_keeps_the_threads_before_the_cut(tmp_path):
    lines = "".join(json.dumps(samples.thread(n)) + "\n" for n in range(5000))
    threads, [problem] = read(write(tmp_path / "cut.gz", gzip.compress(lines.encode())[:-200]))
    assert len(threads) > 4500
    assert "damaged gzip" in problem


def test_a_folder_is_read_without_its_clutter(tmp_path):
    for name in (".git/HEAD", ".DS_Store", "topic_files/logo.png"):
        write(tmp_path / name, b"\x00\x01")
    write(tmp_path / "topic.html", samples.page(1))
    write(tmp_path / "deep/er/threads.jsonl", LINES)
    assert len(read_cleanly(tmp_path)) == 3


def test_a_pipe_can_be_read(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=[LINES, "utf-8"]).start()
    assert len(read_cleanly(pipe)) == 2


def test_browser_copies_with_one_name_do_not_replace_each_other(tmp_path):
    for folder in "ab":
        write(tmp_path / folder / "copy.txt", f"Widget jams\n\n[zoe]\n\nIt jams in {folder}.\n")
    threads, [problem] = read(tmp_path)
    assert [thread.title for thread in threads] == ["Widget jams"]
    assert "same name" in problem


def test_a_given_source_fills_in_only_where_none_is_named(tmp_path):
    named = samples.thread(2) | {"url": samples.TOPIC_URL}
    path = write(tmp_path / "a.json", [samples.thread(1), named])
    threads = read_cleanly(path, source="https://other.example/")
    assert [(thread.id, thread.source_name) for thread in threads] == [
        ("forum/1", "other.example"),
        ("forum/2", "forum.example"),
    ]


@pytest.mark.parametrize("kind", ["lines", "topic", "page", "raw", "issue", "dump"])
def test_an_exported_thread_is_read_back_unchanged(tmp_path, kind):
    threads = read_cleanly(write(tmp_path / "41", samples.FILES[kind]), source=samples.FORUM)
    exported = [thread.model_dump_json() for thread in threads]
    again = read_cleanly(write(tmp_path / "export", "\n".join(exported)))
    assert [thread.model_dump_json() for thread in again] == exported


DAMAGE = st.sampled_from([*"\"'<>{}[]&*|,:#\n\\\0", "null", "-1", "9" * 30, "[]", "{}", "\\u0000"])


@pytest.mark.parametrize("kind", samples.FILES | team_samples.FILES)
@given(data=st.data())
def test_damage_gives_problems_and_never_an_exception(tmp_path_factory, kind, data):
    tokens = re.findall(r'"[^"]*"|\w+|\W', (samples.FILES | team_samples.FILES)[kind])
    for _ in range(data.draw(st.integers(1, 4))):
        tokens[data.draw(st.integers(0, len(tokens) - 1))] = data.draw(DAMAGE | st.text(max_size=3))
    items = list(read_paths([write(tmp_path_factory.getbasetemp() / "damaged", "".join(tokens))]))
    assert items
    assert all(isinstance(item, Thread | Entry | Problem) for item in items)


@pytest.mark.parametrize("way", ["bom", "powershell", "blank-lines", "gzip"])
@pytest.mark.parametrize("kind", team_samples.FILES)
def test_a_teams_format_is_told_by_content_however_it_was_saved(tmp_path, kind, way):
    text, path = team_samples.FILES[kind], tmp_path / "41"
    clean = read(write(path, text))
    assert len(clean[0]) == 1
    assert read(write(path, SAVED_AS[way](text))) == clean
