import pytest

from tests.ingest.extract.threads import ADVICE, ERROR, main, statuses


@pytest.mark.parametrize(
    "reply",
    [
        "That fixed it.",
        "Thanks, it works now!",
        "That did the trick.",
        "That seems to solve the problem.",
        "Worked like a charm",
        "Thank you, the error does not occur with the higher limit.",
        "Now it works without errors.",
        "The error is gone, cheers.",
        "I don't get the error anymore.",
        "It no longer crashes, thank you.",
    ],
)
def test_the_askers_report_confirms_advice_and_is_quoted(reply):
    [fix] = main(("bob", ADVICE), ("ann", reply)).fixes
    assert (fix.post, fix.status, fix.author) == (2, "confirmed", "bob")
    assert (fix.evidence, fix.evidence_author, fix.evidence_post) == (reply, "ann", 3)


@pytest.mark.parametrize(
    "reply",
    [
        "That didn't work.",
        "It doesn’t help, sadly.",
        "Thanks, but I still get the same error.",
        "No luck.",
        "That has not fixed it.",
        "Now it doesn't work at all.",
        "Now nothing works.",
        "It doesn't seem to be working now.",
        "None of these suggestions worked.",
        "That fixed nothing.",
        "It worked once and then failed again.",
        "The problem is not solved.",
        "Unfortunately this did not solve the problem.",
        "I already checked the descriptor limit, it is at a million.",
    ],
)
def test_advice_that_did_not_help_is_failed(reply):
    incident = main(("bob", ADVICE), ("ann", reply))
    assert statuses(incident) == [(2, "failed")]
    assert incident.fixes[0].evidence == reply
    assert incident.status == "unsolved"


@pytest.mark.parametrize(
    "reply",
    [
        "Thanks!",
        "I don't work on Fridays.",
        "Thanks, I'll try that tomorrow.",
        "Do you think that works on macOS?",
        "I will let you know if it works.",
        "I hope that fixes it.",
        "It worked before the upgrade.",
        "That partially fixed it.",
        "It works, but only for ten minutes.",
        "It sort of works.",
        "Maybe that does the trick.",
        "It worked perfectly before the upgrade.",
        "~~That fixed it.~~ Sorry, wrong thread.",
        "It works perfectly with all other queues.",
        "Everything else works.",
        "I doubt that fixes it.",
        "Thanks, that helped me understand the problem.",
        "I am now working on a reproduction.",
        "> That fixed it.\n\nWho said so?",
        'The manual says "this fixes the problem" in chapter two.',
    ],
)
def test_thanks_questions_hopes_and_half_successes_confirm_nothing(reply):
    assert statuses(main(("bob", ADVICE), ("ann", reply))) == [(2, "suggested")]


def test_a_success_under_other_conditions_confirms_nothing():
    reply = "It works when I run it by hand. Under cron it fails."
    assert {status for _, status in statuses(main(("bob", ADVICE), ("ann", reply)))} == {
        "suggested"
    }


def test_a_success_that_is_taken_back_is_not_confirmed():
    incident = main(("bob", ADVICE), ("ann", "It works!"), ("ann", "Spoke too soon, same error."))
    assert statuses(incident) == [(2, "failed")]


def test_a_wrong_guess_fails_and_the_next_is_confirmed():
    incident = main(
        ("cat", "Try deleting the lock file."),
        ("ann", "Same error after that."),
        ("bob", ADVICE),
        ("ann", "That solved it, thanks."),
    )
    assert statuses(incident) == [(4, "confirmed"), (2, "failed")]


@pytest.mark.parametrize(
    "reply",
    [
        ("ann", "@bob thanks, that fixed it."),
        ("ann", "Thanks, that fixed it.", {"reply_to": 2}),
        ("ann", "> Try raising the descriptor limit\n\nThanks, that fixed it."),
        ("ann", "Thanks, raising the descriptor limit fixed it."),
    ],
)
def test_a_confirmation_goes_to_the_post_that_it_addresses(reply):
    incident = main(("bob", ADVICE), ("cat", "You could reinstall the package."), reply)
    assert statuses(incident)[0] == (2, "confirmed")
    assert (3, "confirmed") not in statuses(incident)


@pytest.mark.parametrize(
    "reply",
    [
        "Deleting the lock file didn't help, but raising the descriptor limit fixed it.",
        "Deleting the lock file did nothing. Raising the descriptor limit solved it.",
    ],
)
def test_one_reply_can_fail_one_helper_and_confirm_another(reply):
    incident = main(("bob", ADVICE), ("cat", "Try deleting the lock file."), ("ann", reply))
    assert statuses(incident) == [(2, "confirmed"), (3, "failed")]


@pytest.mark.parametrize(
    "reply",
    [
        "The problem went away by itself.",
        "I haven't tried your suggestion, but it works now.",
        "Thanks. I switched to another broker, which works fine.",
    ],
)
def test_a_success_that_owes_nothing_to_the_advice_leaves_it_suggested(reply):
    assert (2, "suggested") in statuses(main(("bob", ADVICE), ("ann", reply)))


def test_trouble_with_another_question_takes_no_success_back():
    later = "Another question: how do I add users? The example doesn't work."
    incident = main(("bob", ADVICE), ("ann", "That fixed it."), ("ann", later))
    assert statuses(incident) == [(2, "confirmed")]


def test_an_asker_who_did_something_else_does_not_confirm_the_advice():
    own = "For the record, I fixed it by setting `segment_count` to 4."
    incident = main(("bob", ADVICE), ("ann", own))
    assert statuses(incident)[0] == (3, "confirmed")
    assert (2, "confirmed") not in statuses(incident)


def test_one_post_can_fail_the_advice_and_give_the_askers_own_fix():
    own = "Same result with that.\n\nFound the solution!\n\n```\nexport QUEUE_SEGMENTS=4\n```"
    incident = main(("bob", ADVICE), ("ann", own))
    assert statuses(incident) == [(3, "confirmed"), (2, "failed")]
    assert incident.fixes[0].key_change == "QUEUE_SEGMENTS=4"


@pytest.mark.parametrize("opening", ["What worked for me:", "What fixed it for me was this:"])
def test_what_worked_for_someone_else_is_a_fix(opening):
    [fix] = main(("cat", f"{opening}\n```\nulimit -n 65536\n```")).fixes
    assert fix.commands == ["ulimit -n 65536"]


def test_someone_else_with_the_problem_can_confirm():
    [fix] = main(("bob", ADVICE), ("cat", "Thanks, this fixed it for me.")).fixes
    assert (fix.post, fix.status, fix.evidence_author) == (2, "confirmed", "cat")


@pytest.mark.parametrize(
    "reply",
    [
        "Works for me.",
        "Could you please share the full log?",
        "Please post the output of this:\n\n```\nqueuectl --version\n```",
        "Same here, any update?",
        "+1",
        "You are receiving this because you are subscribed to this thread.",
        "Which version are you on?",
        "This issue has been automatically closed for inactivity. You can reopen it.",
        "There is no update from you, assuming this is solved. Feel free to reopen.",
    ],
)
def test_requests_echoes_and_closings_are_not_fixes(reply):
    assert main(("bob", reply), state="closed").fixes == []


@pytest.mark.parametrize(
    "remark",
    [
        "Fixed by #77.",
        "Can you attach the log of `queuectl start -v`?",
        "Sorry, we cannot help you with this.",
        "Status changed to Accepted.",
    ],
)
def test_a_remark_is_no_long_shot_beside_a_real_fix(remark):
    assert statuses(main(("bob", ADVICE), ("cat", remark))) == [(2, "suggested")]


def test_solved_with_no_word_of_how_is_not_a_fix():
    assert main(("ann", "I have solved it.")).fixes == []


def test_a_release_is_a_fix_and_a_bare_change_is_not():
    [fix] = main(("bob", "Fixed in 1.4."), state="closed").fixes
    assert (fix.text, fix.version) == ("Fixed in 1.4.", "1.4")
    for change in ("Fixed by #123", "Closed by commit 9f3ab1c2."):
        assert main(("bob", change), state="closed").fixes == []


def test_a_promised_or_disputed_release_is_not_confirmed():
    assert main(("bob", "This should be fixed in 1.4."), state="closed").status == "suggested"
    disputed = main(("bob", "Fixed in 1.4."), ("ann", "Still fails on 1.4."), state="closed")
    assert statuses(disputed) == [(2, "failed")]


def test_the_accepted_post_comes_first_whatever_else_was_confirmed():
    incident = main(
        ("bob", ADVICE),
        ("ann", "That fixed it."),
        ("cat", "Compaction keeps the journal small.", {"accepted": True}),
    )
    assert statuses(incident) == [(4, "confirmed"), (2, "confirmed")]
    assert [fix.accepted for fix in incident.fixes] == [True, False]


def test_an_accepted_that_worked_carries_the_advice_that_it_means():
    [fix] = main(("bob", ADVICE), ("ann", "That worked, thanks!", {"accepted": True})).fixes
    assert (fix.post, fix.status, fix.commands) == (3, "confirmed", ["ulimit -n 65536"])
    assert "descriptor limit" in fix.text
    assert "post 2 by bob" in fix.text


@pytest.mark.parametrize("body", ["", "<img src='a.png'>", f"```\n{ERROR}\n```"])
def test_an_accepted_post_with_no_words_is_still_a_fix(body):
    [fix] = main(("bob", body, {"accepted": True})).fixes
    assert fix.status == "confirmed"
    assert fix.text


def test_on_a_question_and_answer_site_a_liked_comment_yields_to_an_answer():
    comment = ("cat", "You should use another broker.", {"reply_to": 1, "likes": 9})
    incident = main(comment, ("bob", ADVICE), url="https://qa.example/questions/50")
    assert statuses(incident)[0] == (3, "suggested")


def test_a_thread_with_no_authors_is_read_by_its_wording():
    posts = [
        {"body": body} for body in (ERROR, "Can you share the config?", ADVICE, "It works now.")
    ]
    assert statuses(main(posts=posts)) == [(3, "confirmed")]
