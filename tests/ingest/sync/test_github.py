import time
from datetime import date

import pytest

from tests.ingest.sync.sites import BROKEN, Reply, Site

NAME = "github.com/acme/widgets"


@pytest.fixture
def busy(github):
    for number in range(1, 26):
        github.add(number, state="closed" if number % 2 else "open")
    github.add(26, pull_request={})
    return github


def test_every_issue_is_read_and_a_second_run_requests_no_thread(busy, sync, kb):
    assert sync(busy.url).added == 25
    busy.requests.clear()
    assert str(sync()) == "0 added, 0 updated, 0 unchanged, 0 skipped"
    assert len(busy.requests) == 1
    assert kb.thread(f"{NAME}/26") is None


def test_comments_are_read_across_pages_and_keep_their_numbers(github, sync, kb):
    github.add(1, replies=23)
    sync(github.url + "/issues?q=is%3Aopen")
    before = kb.thread(f"{NAME}/1").posts
    del github.comments[1][0]
    github.comment(1, "That worked.")
    assert sync().updated == 1
    assert len(before) == 24
    assert kb.thread(f"{NAME}/1").posts[1:-1] == before[2:]


def test_full_removes_deleted_and_transferred_issues(github, sync, kb):
    for number in (1, 2, 3):
        github.add(number)
    sync(github.url)
    moved = github.issues.pop(3) | {"html_url": "https://github.com/acme/gears/issues/3"}
    del github.issues[2]
    github.files["/repos/acme/widgets/issues/3"] = Reply(status=301, headers={"Location": "/moved"})
    github.files["/moved"] = Reply(moved)
    assert sync().removed == 0
    assert sync(full=True).removed == 2
    assert kb.thread_ids(NAME) == [f"{NAME}/1"]


def test_a_taste_takes_the_newest_and_leaves_the_rest_for_later(busy, sync, kb):
    sync(busy.url, limit=2)
    assert sorted(kb.thread_ids(NAME)) == [f"{NAME}/24", f"{NAME}/25"]
    assert sync(busy.url, since=date(2024, 1, 2)).added == 11
    assert sync(busy.url).added == 12
    assert len(busy.asked("/comments")) == 25


@pytest.mark.parametrize(("where", "first"), [("/3/comments", 24), ("after=10", 9)])
def test_what_failed_is_fetched_next_time(busy, sync, where, first):
    busy.fail(where, BROKEN)
    summary = sync(busy.url)
    assert (summary.added, summary.failed) == (first, True)
    assert sync().added == 25 - first


def test_one_issue_can_be_synced_by_its_address(busy, sync, kb):
    sync(f"{busy.url}/issues/4#issuecomment-1")
    assert kb.thread_ids(NAME) == [f"{NAME}/4"]


def test_a_spent_quota_ends_the_run_and_suggests_a_token(busy, sync):
    spent = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + 3000)}
    busy.fail("/20/comments", Reply({"message": "API rate limit exceeded"}, 403, spent))
    summary = sync(busy.url)
    assert summary.added == 5
    assert "GITHUB_TOKEN" in summary.problems[0].reason


def test_the_token_is_not_sent_where_a_link_header_points(github, sync, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "sesame\n")
    with Site() as elsewhere:
        github.fail("", Reply([], headers={"Link": f'<{elsewhere.origin}/more>; rel="next"'}))
        assert "another host" in sync(github.url).problems[0].reason
    assert github.headers[0]["Authorization"] == "Bearer sesame"
    assert elsewhere.requests == []
