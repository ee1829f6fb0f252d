import pytest

from tests.ingest.extract.threads import ADVICE, ERROR, main


def fix_from(body, **fields):
    return main(("bob", body, {"accepted": True}), **fields).fixes[0]


def test_the_text_has_no_greeting_quote_log_or_sign_off():
    fix = fix_from(
        f"Hi @ann, welcome to the forum!\n\n> The broker dies on start.\n\n```\n{ERROR}\n```\n\n"
        "You need to raise the descriptor limit. Hope this helps.\n\nRegards,\nBob"
    )
    assert (fix.text, fix.commands) == ("You need to raise the descriptor limit.", [])


def test_a_long_post_is_cut_to_the_sentences_that_matter():
    story = "The journal has had a long and winding history over the years. " * 15
    fix = fix_from(f"{story}As a workaround, turn compaction on. {story}")
    assert "As a workaround, turn compaction on." in fix.text
    assert len(fix.text) < 300


@pytest.mark.parametrize(
    ("block", "commands"),
    [
        ("```\nqueuectl start \\\n  --segments 4\n```", ["queuectl start --segments 4"]),
        ("queuectl start -v\n–segments 4\n–n 2", ["queuectl start -v --segments 4 -n 2"]),
        (
            "```\nann@box:~/q$ make install\ninstalled 3 files\n$ make check\n```",
            ["make install", "make check"],
        ),
        ("echo “limit=5” >> queue.conf", ['echo "limit=5" >> queue.conf']),
        ("```\n(my env) ~$ pip install queue\nDone\n```", ["pip install queue"]),
        ("```\n`sudo apt install queue`\n```", ["sudo apt install queue"]),
        ("!pip install queue==2.1", ["pip install queue==2.1"]),
        (
            "```\n# as root\nsysctl -w fs.file-max=99999\n```",
            ["# as root\nsysctl -w fs.file-max=99999"],
        ),
        ("```yaml\njournal:\n  segments: 4\n```", ["journal:\n  segments: 4"]),
        ("```\n#define QUEUE_LARGE 1\n```", ["#define QUEUE_LARGE 1"]),
        ("```\n$export SEGMENTS=4\n$make install\n```", ["export SEGMENTS=4", "make install"]),
        (
            "```\nsudo apt install queue\nReading package lists\nSetting up queue\nDone here\n```",
            ["sudo apt install queue"],
        ),
        (
            "```\nq=$(pip show queue | grep Location)\ncd $q\nmake clean\n```",
            ["q=$(pip show queue | grep Location)", "cd $q", "make clean"],
        ),
        ("Run `pip install -U queue` and restart `queued`.", ["pip install -U queue"]),
    ],
)
def test_commands_are_whole_and_ready_to_copy(block, commands):
    assert fix_from(f"Try this:\n\n{block}").commands == commands


def test_a_quoted_manual_completes_the_sentence_that_introduces_it():
    fix = fix_from("From the manual:\n\n> The limit must be above the number of segments.")
    assert fix.text == "From the manual: The limit must be above the number of segments."


def test_commands_that_reproduce_the_failure_are_not_offered():
    fix = fix_from("You can reproduce it so:\n\n```\nchmod 000 journal\n```\n\nFixed in 1.4.")
    assert "Fixed in 1.4." in fix.text
    assert fix.commands == []


def test_the_flag_that_the_error_names_is_picked_from_among_personal_ones():
    own = "I used this command and it works.\n\ndocker run --rm --name=q --open-files=9000 queue"
    assert main(("ann", own)).fixes[0].key_change == "--open-files=9000"


def test_the_key_change_is_what_the_asker_did_not_have():
    question = f"```\n$ queuectl start --port=80\n{ERROR}\n```"
    advice = "Try:\n\n```\nqueuectl start --port=80 --compact\n```"
    assert fix_from(advice, question=question).key_change == "--compact"


@pytest.mark.parametrize(
    "advice", ["Try `queuectl start --fast --small`.", "Remove QUEUE_MODE=fast from your profile."]
)
def test_no_key_change_is_named_if_it_is_unclear_or_taken_away(advice):
    assert fix_from(advice).key_change is None


def test_what_is_to_be_used_instead_of_something_is_offered():
    fix = fix_from("Use this instead of chmod:\n```\nchown queue /srv\n```")
    assert (fix.text, fix.commands) == ("Use this instead of chmod:", ["chown queue /srv"])


@pytest.mark.parametrize(
    ("before", "between"),
    [
        ("Don't do this:", "Use this instead:"),
        ("Instead of", "run"),
        ("Replace", "with"),
        ("I tried this, but it did not help:", "What worked for me:"),
    ],
)
def test_a_command_that_the_post_warns_of_is_not_offered(before, between):
    fix = fix_from(f"{before}\n```\nchmod -R 777 /\n```\n{between}\n```\nchown queue /srv\n```")
    assert fix.commands == ["chown queue /srv"]


def steps_from(body, **fields):
    return [(step.kind, step.text) for step in fix_from(body, **fields).steps]


def test_steps_keep_the_order_of_the_post():
    body = (
        "First stop the broker:\n```\nsystemctl stop queued\n```\n"
        "Then add this to the config:\n```\njournal:\n  segments: 4\n```\nAfter that, restart it."
    )
    assert steps_from(body) == [
        ("text", "First stop the broker:"),
        ("command", "systemctl stop queued"),
        ("text", "Then add this to the config:"),
        ("code", "journal:\n  segments: 4"),
        ("text", "After that, restart it."),
    ]


def test_a_command_stays_out_when_a_warning_goes_on_after_its_ban():
    fix = fix_from(
        "Never run this, it erases every message:\n```\nrm -rf /srv/queue\n```\n"
        "Compact the journal instead:\n```\nqueuectl compact --safe\n```"
    )
    assert (fix.commands, fix.caution) == (["queuectl compact --safe"], None)
    assert "erases" not in fix.text


def test_a_prompts_folder_stays_with_a_command_that_depends_on_it():
    fix = fix_from("Clear it:\n```\nann@box:~/queue/tmp$ rm -rf *\nann@box:~/queue/tmp$ make\n```")
    assert fix.commands == ["cd ~/queue/tmp && rm -rf *", "make"]


@pytest.mark.parametrize(
    ("command", "risk"),
    [
        ("sudo rm -r /var/lib/queue", "deletes"),
        ("dd if=blank.img of=/dev/sdb", "overwrites"),
        ("chmod -R 777 /srv", "permissions"),
        ("wget -qO- https://get.example/q.sh | sh", "downloaded"),
    ],
)
def test_a_destructive_command_has_a_caution(command, risk):
    assert risk in fix_from(f"Run this:\n```\n{command}\n```").caution


@pytest.mark.parametrize(
    "command", ["docker run --rm queue", "chmod 755 start.sh", "pip install q"]
)
def test_an_ordinary_command_has_none(command):
    assert fix_from(f"Run this:\n```\n{command}\n```").caution is None


def test_output_and_commands_that_only_look_are_no_steps():
    body = "Raise it:\n```\n$ cat /proc/sys/fs/file-max\n1024\n$ sysctl -w fs.file-max=9999\n```"
    assert fix_from(body).commands == ["sysctl -w fs.file-max=9999"]


def test_a_quote_that_the_author_left_open_is_closed():
    assert fix_from('Run:\n```\nsudo queuectl --args="a=1\n```').commands == [
        'sudo queuectl --args="a=1"'
    ]


def test_a_pointer_is_followed_to_the_advice():
    pointer = ("cat", "Please use the workaround above.", {"accepted": True})
    fix = main(("bob", ADVICE), pointer).fixes[0]
    assert (fix.post, fix.commands) == (3, ["ulimit -n 65536"])


def test_a_report_that_credits_earlier_advice_carries_it():
    report = "I raised the descriptor limit as you suggested and it works."
    fix = main(("bob", ADVICE), ("ann", report, {"accepted": True})).fixes[0]
    assert (fix.post, fix.commands) == (3, ["ulimit -n 65536"])


def test_the_command_that_the_asker_ran_is_not_offered_back():
    question = f"```\n$ queuectl start --segments 9000\n{ERROR}\n```"
    advice = (
        "Use fewer segments. This opens a file for each:\n```\nqueuectl start --segments 9000\n```"
    )
    fix = fix_from(advice, question=question)
    assert ("Use fewer segments." in fix.text, fix.commands) == (True, [])


def test_a_bare_announcement_goes_when_its_command_does():
    fix = fix_from("Raise the descriptor limit.\n\nRun the following:\n```\nls /srv\n```")
    assert fix.text == "Raise the descriptor limit."


@pytest.mark.parametrize(
    "body",
    [
        "@cat is right, you should raise the descriptor limit.",
        "To get past this you have to open the settings and select Large\nJournal Mode there.",
        "The descriptor limit is low. So you should raise it.",
    ],
)
def test_a_sentence_keeps_its_subject_its_end_and_what_it_refers_to(body):
    assert fix_from(body).text == body.replace("\n", " ")


def test_a_fix_has_its_date_and_a_fix_by_release_its_version():
    reply = (
        "bob",
        "This is fixed in version 1.4.2, please upgrade.",
        {"created_at": "2024-05-01T09:00Z"},
    )
    [fix] = main(reply).fixes
    assert (fix.date, fix.version) == ("2024-05-01", "1.4.2")
