import pytest

from tests.ingest.extract.threads import ISSUE, main

SIBLING = "https://github.com/acme/queue/issues/41"


def links(*replies, **fields):
    incident = main(*replies, **{"url": ISSUE, "state": "closed"} | fields)
    return [(link.kind, link.target) for link in incident.links]


@pytest.mark.parametrize(
    "reply",
    [
        "Duplicate of #41",
        "Looks like a dupe of the older #41, thanks!",
        f"Closing in favor of {SIBLING}.",
        f"I believe this is the same as [that one]({SIBLING}).",
        "This is tracked in #41.",
        "_Merged into issue #41._",
        "Dup of issue 41.",
        "Duplicate of https://github.com/former-owner/queue/issues/41",
    ],
)
def test_a_duplicate_is_linked_to_its_original(reply):
    assert links(("bob", reply)) == [("duplicate", SIBLING)]


@pytest.mark.parametrize(
    "reply",
    [
        "#41 is a duplicate of this.",
        "Issue #41 has been merged into this issue.",
        "Closed #41 as a duplicate.",
        "This is not a duplicate of #41.",
        "Possibly related to #41.",
        "I opened a new issue to track that in #41.",
    ],
)
def test_the_reverse_a_denial_and_a_mention_are_only_related(reply):
    assert links(("bob", reply)) == [("related", SIBLING)]


def test_an_open_thread_is_not_a_duplicate():
    assert links(("bob", "Same as #41."), state="open") == [("answer", SIBLING)]


def test_a_bare_closing_as_duplicate_means_the_thread_last_named():
    assert links(("bob", "cc #41"), ("cat", "Closing as a duplicate.")) == [("duplicate", SIBLING)]


def test_a_pointer_is_an_answer_link_and_no_fix():
    incident = main(("bob", "Please see #41."), ("ann", "Thanks."), url=ISSUE)
    assert [(link.kind, link.post) for link in incident.links] == [("answer", 2)]
    assert incident.fixes == []


@pytest.mark.parametrize("reply", ["Fixed by #41.", "Duplicate of #50.", "Look at `frame #41`."])
def test_changes_code_and_the_thread_itself_are_not_linked(reply):
    assert links(("bob", reply)) == []


def test_without_an_address_a_number_becomes_a_sibling_id():
    assert links(("bob", "Duplicate of #41"), url=None) == [("duplicate", "queue/41")]


def test_a_forums_relative_link_is_made_absolute_and_its_numbers_are_posts():
    reply = '<p>As in #12, <a href="/t/limits/41/3">Limits</a></p>'
    found = links(("bob", reply), url="https://forum.example/t/50", markup="html")
    assert found == [("answer", "https://forum.example/t/limits/41/3")]


def test_a_browser_copy_links_by_title():
    reply = "Please refer to Broker runs out of descriptors - #3 by cat"
    found = links(("bob", reply), url=None, markup="text")
    assert found == [("answer", "Broker runs out of descriptors")]


def test_the_threads_own_links_are_kept():
    assert links(links=["queue/9"]) == [("related", "queue/9")]
