import pytest

from tests.ingest.sources.reading import read, read_cleanly, refusal, write
from tests.ingest.sources.team_samples import ERROR, MARKDOWN

COMMAND = "```sh\nspool --drain\n```"


def gist(entry):
    [fix] = entry.to_incident().fixes
    return entry.title, entry.errors, [(step.kind, step.text) for step in fix.steps]


@pytest.mark.parametrize(
    "text",
    [
        MARKDOWN,
        f"---\nowner: ops\n---\n# Printing stops\n## Symptoms\nYou see `{ERROR}`.\n"
        f"## Solution\nDrain the\nspool.\n{COMMAND}\n## Escalation\nCall Bo.",
        f"## Printing stops\n- **Error:** `{ERROR}`\n- **Cause**: a jam\n"
        "- **Fix:** Drain the spool.\n  ```console\n  $ spool --drain\n  drained\n  ```",
        f"Printing stops\n---\n\n**Error message**\n\n    {ERROR}\n\n**Workaround**\n\n"
        "1. Drain the spool.\n\n`spool --drain`",
        f"## Printing stops\n```\n{ERROR}\n```\n### How to fix\nDrain the spool.\n"
        f"{COMMAND}\n#### What not to do\n```\nrm -rf /\n```",
    ],
)
def test_sections_as_people_write_them_give_one_entry(tmp_path, text):
    [entry] = read_cleanly(write(tmp_path / "a.md", text))
    assert gist(entry) == (
        "Printing stops",
        [ERROR],
        [("text", "Drain the spool."), ("command", "spool --drain")],
    )


def test_a_section_without_labels_is_read_with_a_warning(tmp_path):
    [entry], [warning] = read(
        write(tmp_path / "a.md", f"## Printing stops\n```\n{ERROR}\n```\n{COMMAND}")
    )
    assert gist(entry) == ("Printing stops", [ERROR], [("command", "spool --drain")])
    assert "a.md:1: no `Fix:`" in warning


def test_two_errors_under_one_heading_keep_their_own_fixes(tmp_path):
    text = (
        "# Printer\nError: E41 jam\nFix: Oil it.\n\nError: E42 dry\nFix: Ink it.\n\n"
        "# Other\nError: E43 hot"
    )
    entries, [problem] = read(write(tmp_path / "a.md", text))
    assert [gist(entry)[1:] for entry in entries] == [
        (["E41 jam"], [("text", "Oil it.")]),
        (["E42 dry"], [("text", "Ink it.")]),
    ]
    assert "a.md:8: the section has no fix" in problem


def test_every_table_is_read_with_bars_inside_its_cells(tmp_path):
    first = f"| Error | Fix |\n|:--|--:|\n| `{ERROR}` | Run `ls | wc` or a \\| b |\n"
    second = "Problem | Owner | Solution\n--- | --- | ---\nE41<br>E42 | Bo | Oil it\n"
    entries = read_cleanly(write(tmp_path / "a.md", f"# A\n\n{first}\nSome words.\n\n{second}"))
    assert [(entry.errors, entry.fixes[0].text) for entry in entries] == [
        ([ERROR], "Run `ls | wc` or a | b"),
        (["E41", "E42"], "Oil it"),
    ]


def test_a_page_that_is_no_runbook_says_that_it_yields_no_fix(tmp_path):
    page = (
        f'# Searching\n\n```sh\nfind "{ERROR}"\n```\n\nIt lists the errors.\n\n```yaml\n'
        "incidents:\n```"
    )
    assert "yields no fix" in refusal(write(tmp_path / "a.md", page))


def test_comments_are_dropped_but_their_marks_in_code_are_text(tmp_path):
    error, code = "SyntaxError: unexpected <!-- in line 3", "<!-- Keep. -->\n<spool/>"
    text = (
        f"<!--\nError: `{ERROR}`\n```\nFix: A draft.\n-->\n## Parsing stops <!-- Re-\nword -->\n"
        f"Error: `{error}`\nFix: Write this.\n```xml\n{code}\n```\n{MARKDOWN}"
    )
    first, second = read_cleanly(write(tmp_path / "a.md", text))
    assert gist(first) == ("Parsing stops", [error], [("text", "Write this."), ("code", code)])
    assert second.errors == [ERROR]


@pytest.mark.parametrize("bullet", ["", "- ", "1. "])
def test_an_error_keeps_what_looks_like_a_list_mark_inside_it(tmp_path, bullet):
    error = "RuntimeError: worker (pid 77) is killed - exit code 137. Retrying"
    [entry] = read_cleanly(write(tmp_path / "a.md", f"## A\nError:\n{bullet}{error}\nFix: Wait."))
    assert entry.errors == [error]
