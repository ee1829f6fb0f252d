"""Shows threads as a Discourse forum on loopback, so that a sync has something to fetch."""

import html
import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import urlsplit

from kb import Thread


def _topic(number: int, thread: Thread) -> dict[str, Any]:
    posts = [
        {
            "id": number * 100_000 + position,
            "post_number": position,
            "username": post.author,
            "raw": post.body,
            "cooked": f"<pre>{html.escape(post.body)}</pre>",
        }
        for position, post in enumerate(thread.posts, 1)
    ]
    stream = {"posts": posts, "stream": [post["id"] for post in posts]}
    return {"id": number, "title": thread.title, "posts_count": len(posts), "post_stream": stream}


class _Server(ThreadingHTTPServer):
    def handle_error(self, *_details: object) -> None:
        """A client that is killed leaves in the middle of a reply."""


@contextmanager
def forum_of(threads: Sequence[Thread]) -> Iterator[str]:
    """Yields the forum's address."""
    topics = [_topic(number, thread) for number, thread in enumerate(threads, 1)]
    listed = [{key: topic[key] for key in ("id", "title", "posts_count")} for topic in topics]
    pages = {f"/t/{topic['id']}.json": topic for topic in topics}
    pages["/latest.json"] = {"topic_list": {"topics": listed}}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            page = pages.get(urlsplit(self.path).path)
            body = json.dumps(page).encode()
            self.send_response(200 if page else 404)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_details: object) -> None:
            pass

    with _Server(("127.0.0.1", 0), Handler) as server:
        thread = threading.Thread(target=server.serve_forever)
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
            thread.join()
