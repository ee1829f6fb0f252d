import shutil

import pytest

from ingest.copies import PartialThread
from ingest.reading import read_paths
from kb.records import Thread
from tests.ingest.sources.reading import read, read_cleanly, write
from tests.ingest.sources.team_samples import ERROR, message


@pytest.fixture
def export(tmp_path):
    root = tmp_path / "export"
    write(root / "channels.json", [{"id": "C0123", "name": "help"}])
    write(
        root / "users.json",
        [{"id": "U1", "name": "al"}, {"id": "U2", "profile": {"real_name": "Bo K"}}],
    )
    write(root / "integration_logs.json", [{"user_id": "U1"}])
    snippet = {
        "name": "job.log",
        "mode": "snippet",
        "preview": ERROR,
        "url_private": "https://files.example/?t=xoxe-1",
    }
    question = message(
        1, "U1", "Hi all :wave:\nMy print job stops, why?", reply_count=2, files=[snippet]
    )
    write(
        root / "help/2023-11-14.json",
        [question, message(2, "U2", "joined", 2, subtype="channel_join")],
    )
    reactions = [
        {"name": "white_check_mark", "users": ["U1"]},
        {"name": "+1::skin-tone-2", "count": 2},
    ]
    fix = "<@U1> run```<http://spool.py|spool.py> &lt;id&gt; &amp;&amp; ls```"
    fix += "see <https://wiki.example/a|the wiki>"
    later = [
        message(3, "U2", fix, reactions=reactions),
        message(4, "U1", "Done", subtype="thread_broadcast"),
    ]
    write(root / "help/2023-11-15.json", later)
    return root


def test_a_thread_is_joined_across_days_and_its_markup_becomes_text(export):
    [thread] = read_cleanly(export, source="https://acme.slack.com")
    question, fix, _ = thread.posts
    assert (thread.id, thread.title) == (
        "slack.com/archives/c0123/1700000001.000100",
        "My print job stops, why?",
    )
    assert question.attachments[0].text == ERROR
    assert (
        fix.body
        == "@al run\n\n```\nspool.py <id> && ls\n```\n\nsee [the wiki](https://wiki.example/a)"
    )
    assert (fix.author, fix.likes, fix.accepted) == ("Bo K", 3, True)
    assert (
        fix.url
        == "https://acme.slack.com/archives/C0123/p1700000003000100?thread_ts=1700000001.000100"
    )
    assert "xoxe" not in thread.model_dump_json()


def test_a_zip_and_one_channels_folder_equal_the_whole_export(export, tmp_path):
    shutil.make_archive(tmp_path / "packed", "zip", export)
    assert (
        read_cleanly(tmp_path / "packed.zip")
        == read_cleanly(export / "help")
        == read_cleanly(export)
    )


def test_private_conversations_are_read_only_when_named(export):
    write(export / "groups.json", [{"id": "G0456", "name": "board"}])
    write(export / "dms.json", [{"id": "D0789"}])
    for folder in ("board", "D0789", "unlisted"):
        shutil.copytree(export / "help", export / folder)
    threads, [problem] = read(export)
    assert (len(threads), "private conversations (3)" in problem) == (1, True)
    thread, unmet = read_paths([export], channels=["#Board", "typo"])
    assert isinstance(thread, Thread)
    assert (thread.source, unmet.where) == ("slack.com/archives/g0456", "--channel typo")


def test_replies_whose_question_is_in_another_export_do_not_pass_for_it(export):
    [thread], [warning] = read(export / "help/2023-11-15.json")
    assert isinstance(thread, PartialThread)
    assert (thread.posts[0].body, "outside these days" in warning) == ("", True)


def test_chatter_is_counted_and_a_bots_alert_is_kept(export):
    alert = message(6, "", "", 6, bot_id="B1", username="ci", attachments=[{"fallback": ERROR}])
    write(export / "help/2023-11-16.json", [message(5, "U1", "Lunch?", 5), alert])
    [_, thread], [problem] = read(export)
    assert (thread.posts[0].author, thread.posts[0].body) == ("ci[bot]", ERROR)
    assert "no reply and no error (1)" in problem


def test_lists_json_is_passed_over_only_in_an_export(export, tmp_path):
    before = read(export)
    write(export / "lists.json", [{"id": "F1", "list_metadata": {}}])
    assert read(export) == before
    own = write(tmp_path / "lists.json", [{"id": "forum/1", "posts": [{"body": "Help."}]}])
    assert [thread.id for thread in read_cleanly(own)] == ["forum/1"]
