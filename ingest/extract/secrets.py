"""Redact a whole thread."""

from kb.records import Post, Thread
from kb.text.redact import redact


def _redact_post(post: Post) -> Post:
    body = redact(post.body)
    if body == post.body and not post.attachments:
        return post
    attachments = [
        each.model_copy(update={"text": redact(each.text), "url": each.url and redact(each.url)})
        for each in post.attachments
    ]
    return post.model_copy(update={"body": body, "attachments": attachments})


def redact_thread(thread: Thread) -> Thread:
    """A copy with no secrets in its title, address, posts or attachments."""
    return thread.model_copy(
        update={
            "title": redact(thread.title),
            "url": thread.url and redact(thread.url),
            "posts": [_redact_post(post) for post in thread.posts],
        }
    )
