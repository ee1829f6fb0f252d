import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.extract import extract as extract_batch
from ingest.extract import redact_thread
from kb import ids
from kb.records import Incident, Thread
from tests.ingest.extract.threads import (
    ADVICE,
    ERROR,
    OTHER_ERROR,
    QUESTION,
    incidents,
    main,
    statuses,
    thread,
)


def extract(given):
    return extract_batch([given])[0]


NEXT_FAILURE = f"That fixed it, but now I get this:\n\n```\n{OTHER_ERROR}\n```"


def test_the_askers_next_failure_is_its_own_incident_with_its_own_fixes():
    first, second = incidents(
        ("bob", ADVICE),
        ("ann", NEXT_FAILURE),
        ("bob", "You need to add your root certificate to the trust store."),
        ("ann", "Yes, it works."),
    )
    assert (first.symptom.errors, first.fixes[0].post) == ([ERROR], 2)
    assert first.fixes[0].worked_chance > 0.5
    assert (second.symptom.errors, statuses(second)) == ([OTHER_ERROR], [(4, "confirmed")])
    assert (second.id, second.post) == (ids.incident_id("queue/50", 3), 3)
    assert second.fixes[0].id == ids.fix_id(second.id, 4)


def test_it_works_about_the_second_failure_leaves_the_first_unconfirmed():
    first, second = incidents(
        ("bob", "Can you try a single partition?"),
        ("ann", f"Now I get this:\n\n```\n{OTHER_ERROR}\n```"),
        ("bob", "Please try adding the root certificate."),
        ("ann", "Yes it works."),
    )
    assert (first.status, second.status) == ("suggested", "confirmed")


@pytest.mark.parametrize(
    "reply",
    [
        ("bob", f"This line matters:\n\n```\n{ERROR}\n```"),
        ("ann", f"Now I get this:\n\n```\n{ERROR.replace('17', '23')}\n```"),
        ("ann", "Now I get this:\n\n```\n$ queuectl --limt 5\nerror: unknown option --limt\n```"),
        ("ann", "Now I get:\n\n```\nbash: ulimt: command not found\n```"),
        ("cat", f"+1, and now I get this too:\n\n```\n{OTHER_ERROR}\n```"),
    ],
)
def test_excerpts_repeats_typos_and_other_peoples_errors_open_no_incident(reply):
    assert len(incidents(("bob", ADVICE), reply)) == 1


def test_a_log_that_was_asked_for_gives_the_question_its_errors():
    [incident] = incidents(
        ("bob", "Please share the log."),
        ("ann", f"Here is the error:\n\n```\n{ERROR}\n```"),
        question="The broker dies on start.",
    )
    assert incident.symptom.errors == [ERROR]


def test_a_link_preview_is_neither_a_failure_nor_advice():
    preview = (
        '<aside class="quote" data-post="1" data-topic="9"><div class="title">'
        '<a href="https://forum.example/t/tls/9">TLS trouble</a></div>'
        f"<blockquote>Try a new certificate. {OTHER_ERROR}</blockquote></aside>"
    )
    question = f"<pre>{ERROR}</pre>"
    [incident] = incidents(("ann", f"<p>Now I see:</p>{preview}"), question=question, markup="html")
    assert incident.fixes == []
    assert [link.target for link in incident.links] == ["https://forum.example/t/tls/9"]


def test_a_bystanders_error_is_kept_with_its_post_and_its_fix():
    incident = main(
        ("bob", ADVICE),
        ("cat", f"On my machine I get a different error:\n\n```\n{OTHER_ERROR}\n```"),
        ("bob", "@cat you need to add the self-signed certificate to the trust store."),
    )
    assert [(each.post, each.text) for each in incident.post_errors] == [
        (1, ERROR),
        (3, OTHER_ERROR),
    ]
    answered = [(fix.post, fix.error_post, fix.error) for fix in incident.fixes]
    assert answered == [(2, 1, ERROR), (4, 3, OTHER_ERROR)]


def test_a_fix_edited_into_the_opening_post_is_found():
    edit = "EDIT: I solved it by setting `segment_count` to 4."
    [fix] = main(question=f"{QUESTION}\n\n{edit}").fixes
    assert (fix.post, fix.text) == (1, edit)


def test_advice_on_another_subject_fixes_nothing_but_can_be_found():
    [(incident, searchable)] = extract(
        thread(
            ("bob", "Which version is it?"),
            ("ann", "The newest."),
            ("ann", "Why does the dashboard paint weekly charts purple?"),
            ("bob", "Just use the palette menu."),
        )
    )
    assert incident.fixes == []
    assert "palette" in searchable.replies


def test_a_hang_with_no_error_line_is_a_symptom():
    question = "Hi all. The consumer hangs after joining the group.\n\n```\nINFO joined\n```"
    symptom = main(question=question, title="Consumer trouble").symptom
    assert symptom.summary == "Consumer trouble. The consumer hangs after joining the group."
    assert symptom.errors == []


def test_a_log_line_in_the_title_gives_way_to_the_root_error():
    assert main(title="2024-05-01 10:00:00 INFO retrying").symptom.summary == ERROR


@pytest.mark.parametrize(
    "question",
    [
        f"It stops here:\n{ERROR}\nWhat can I do?",
        f"It stops here:\n\n> {ERROR}",
        f"It stops here:\n\n    {ERROR}",
        f"When I start it, I get `{ERROR}` and nothing else.",
    ],
)
def test_errors_are_found_without_a_fence(question):
    assert main(question=question).symptom.errors == [ERROR]


def test_an_attachment_is_read_as_its_posts_log():
    post = {"body": "See the log.", "attachments": [{"name": "a.log", "text": f"ok\n{ERROR}"}]}
    [(incident, searchable)] = extract(thread(posts=[post]))
    assert incident.symptom.errors == searchable.errors == [ERROR]


def test_a_quote_of_the_question_is_not_indexed_as_a_reply():
    [(_, searchable)] = extract(thread(("bob", f"> {ERROR}\n\nWhich disk is that?")))
    assert (searchable.reply_log, searchable.replies) == ([], "Which disk is that?")


def test_the_environment_is_the_askers_and_not_a_helpers():
    incident = main(
        ("bob", "Fine on my Fedora 40 with Python 3.12. What do you have?"),
        ("ann", "> Fine on my Fedora 40 with Python 3.12.\n\nI have Python 3.9 in Docker."),
        question="OS (e.g. Ubuntu 20.04): Debian 12\nqueuectl 2.4.1",
    )
    assert incident.environment == {
        "os": ["Debian 12"],
        "queuectl": ["2.4.1"],
        "python": ["3.9"],
        "platform": ["Docker"],
    }


@pytest.mark.parametrize(
    ("address", "own", "expected"),
    [
        ("https://forum.example/t/broker-dies/50", None, "https://forum.example/t/50/2"),
        ("https://example.org/talk/t/50/7", None, "https://example.org/talk/t/50/2"),
        ("https://forum.example/t/50", "https://forum.example/p/9", "https://forum.example/p/9"),
        ("https://example.org/q", None, "https://example.org/q"),
        (None, None, None),
    ],
)
def test_a_fix_links_to_its_very_post(address, own, expected):
    assert main(("bob", ADVICE, {"url": own}), url=address).fixes[0].url == expected


def test_licensed_text_carries_its_credit():
    answer = {"author_url": "https://qa.example/users/2", "licence": "CC BY-SA 4.0", "number": 77}
    address = "https://qa.example/questions/50"
    incident = main(("bob", ADVICE, answer), url=address, licence="CC BY-SA 3.0")
    assert incident.attribution.licence_url == "https://creativecommons.org/licenses/by-sa/3.0/"
    credit = incident.fixes[0].attribution
    assert (credit.site, credit.url, credit.licence) == ("qa.example", address, "CC BY-SA 4.0")
    assert [(each.name, each.url) for each in credit.authors] == [("bob", answer["author_url"])]
    assert main(("bob", ADVICE)).fixes[0].attribution is None


def test_secrets_leave_every_part_of_a_thread():
    secret = "amqp://ann:s3cr3tword@broker.example/"
    post = {"body": secret, "attachments": [{"name": "a.log", "text": secret}]}
    original = thread(posts=[post], title=secret)
    assert "s3cr3tword" not in redact_thread(original).model_dump_json()
    assert original.posts[0].body == secret


PIECES = [
    ERROR, OTHER_ERROR, ADVICE, NEXT_FAILURE, "That fixed it.", "Same error.", "Dupe of #7",
    "hangs",
    "@bob", "```", "> ", "\n", "\n\n", "<pre>", "</pre>", "<aside>", "<blockquote>", "[quote]",
    "[/quote]", "<!--", "`", '"', "$ ", "\\", "–", "REF", "1. ", ":", "https://[", "(/t/x/3)", "?",
]  # fmt: skip
bodies = st.lists(st.sampled_from(PIECES) | st.text(max_size=12), max_size=10).map("".join)
posts = st.fixed_dictionaries(
    {
        "body": bodies,
        "author": st.sampled_from(["ann", "bob", "ghost", None]),
        "accepted": st.sampled_from([False, False, False, True]),
        "likes": st.integers(-1, 3),
        "reply_to": st.none() | st.integers(0, 7),
        "created_at": st.sampled_from([None, "soon", "2024-05-01", "2024-05-02T10:00:00Z"]),
    }
)
threads = st.fixed_dictionaries(
    {
        "id": st.just("queue/50"),
        "title": bodies,
        "url": st.sampled_from(
            [None, "https://[", "https://f.example/t/50", "https://g.io/a/b/issues/5"]
        ),
        "markup": st.sampled_from(["markdown", "html", "text"]),
        "state": st.sampled_from([None, "closed"]),
        "posts": st.lists(posts, min_size=1, max_size=7),
    }
).map(Thread.model_validate)


@given(threads)
def test_any_thread_gives_sound_records(given_thread):
    found = extract(redact_thread(given_thread))
    records = [Incident.model_validate_json(each.model_dump_json()) for each, _ in found]
    fixes = [fix for record in records for fix in record.fixes]
    assert found == extract(redact_thread(given_thread))
    assert records[0].post == 1
    assert all(record.symptom.summary for record in records)
    assert len({each.id for each in records + fixes}) == len(records + fixes)
    assert all(
        fix.text and (fix.evidence or fix.accepted or fix.status == "suggested") for fix in fixes
    )
    accepted = {post.number for post in given_thread.posts if post.accepted}
    assert accepted == {fix.post for fix in fixes if fix.accepted and fix.status == "confirmed"}


def test_who_raised_an_error_and_reports_back_still_speaks_of_it():
    incident = main(
        ("bob", ADVICE),
        ("cat", f"Now I get a different error:\n```\n{OTHER_ERROR}\n```"),
        ("bob", "@cat add the self-signed certificate to the bundle so that verify passes."),
        ("cat", "I fixed it by setting `trust_store` to system."),
    )
    assert {fix.post: fix.error_post for fix in incident.fixes} == {2: 1, 4: 3, 5: 3}


def test_the_askers_own_cure_leads_a_check_that_changed_nothing():
    incident = main(
        ("bob", "Could you check whether this runs?\n```\nbroker selftest --lanes 2\n```"),
        ("ann", "Same problem with it. Setting BROKER_LANES=1 fixed it."),
    )
    assert incident.fixes[0].post == 3


def test_the_post_that_reports_a_new_failure_is_not_its_first_fix():
    report = (
        "Using --lanes=1 worked before. Now I get a different error:\n"
        "```\nMemoryError: the spool cannot grow past its quota\n```"
    )
    _, later = incidents(
        ("bob", "Does it start with a single lane?"),
        ("ann", report),
        ("bob", "You can try a smaller spool."),
    )
    assert later.fixes[0].post == 4
