"""Assemble a thread's incident records."""

import re

from ingest.extract.blocks import Body, Kind
from ingest.extract.html import split_html
from ingest.extract.lines import is_command
from ingest.extract.markdown import split_markdown
from kb import ids
from kb.records import Fix, Incident, Link, Symptom, Thread
from kb.searchable import Searchable
from kb.text.environment import read_environment
from kb.text.logs import read_log

_DUPLICATE = re.compile(r"(?:dup\w* of|in favou?r of|merged into issue) #?(\d+)", re.I)
_WORKED = re.compile(r"\b(?:it works|that worked|solved|fixed (?:by|in)|the solution)\b", re.I)


def _split(text: str, markup: str) -> Body:
    text = text.replace("\r\n", "\n")
    if markup == "text":
        body = Body()
        body.add_unmarked(text)
        return body
    return split_html(text) if markup == "html" else split_markdown(text)


def extract(thread: Thread) -> list[tuple[Incident, Searchable]]:
    """The thread's incidents, the main one first, each with the text by which it is found."""
    bodies = [_split(post.body, thread.markup).blocks for post in thread.posts]
    prose = ["\n".join(b.text for b in body if b.kind is Kind.PROSE) for body in bodies]
    code = [
        "\n".join(b.text for b in body if b.kind in (Kind.CODE, Kind.BARE_QUOTE)) for body in bodies
    ]
    logs = [read_log(text) for text in code]
    incident_id = ids.incident_id(thread.id, thread.posts[0].number)
    fixes = [
        Fix(
            id=ids.fix_id(incident_id, post.number),
            status="confirmed" if post.accepted else "suggested",
            text=words[:400],
            commands=[line for line in pasted.split("\n") if is_command(line.strip())][:10],
            accepted=post.accepted,
            thread_id=thread.id,
            post=post.number,
            author=post.author,
            url=post.url or thread.url,
        )
        for post, words, pasted in list(zip(thread.posts, prose, code, strict=True))[1:]
        if post.accepted or _WORKED.search(words)
    ]
    base = (thread.url or thread.id).rpartition("/")[0]
    links = [
        Link(target=f"{base}/{n}", kind="duplicate") for n in _DUPLICATE.findall(" ".join(prose))
    ]
    incident = Incident(
        id=incident_id,
        thread_id=thread.id,
        source=thread.source_name,
        title=thread.title,
        url=thread.url,
        post=thread.posts[0].number,
        symptom=Symptom(summary=thread.title, errors=[line.text for line in logs[0].errors[:5]]),
        environment=read_environment(f"{prose[0]}\n{code[0]}"),
        fixes=sorted(fixes, key=lambda fix: not fix.accepted),
        links=thread.links + links,
    )
    return [(incident, Searchable.of(prose[0], logs[:1], "\n".join(prose[1:]), logs[1:]))]
