"""What people use today, over whole threads: BM25, one vector per topic, and both half and half."""

import html
import re

from eval.fusion import best_of, bm25_index, bm25_scores, fused
from eval.sets import LabelledSet
from eval.trials import DEPTH, MISSED
from kb import Thread
from kb.index.encoder import Encoder

BM25, VECTORS, HYBRID = "BM25", "topic vectors", "hybrid"
# The length at which sentence-transformers cuts a text for this model.
TOPIC_TOKENS = 256
TOPIC_CHARACTERS = 2000
_TAG = re.compile(r"<[^<>]{1,1000}>")


def thread_text(thread: Thread) -> str:
    bodies = "\n".join(post.body for post in thread.posts)
    if thread.markup == "html":
        bodies = html.unescape(_TAG.sub(" ", bodies))
    return f"{thread.title}\n{bodies}"


def baseline_ranks(labelled: LabelledSet, encoder: Encoder | None) -> dict[str, list[int]]:
    """For each method, the rank of each paste's first relevant thread."""
    threads = {thread.id: thread_text(thread) for thread in labelled.kb.threads()}
    for incident in labelled.kb.incidents():
        own_words = [incident.title, incident.symptom.summary, *incident.symptom.errors]
        threads.setdefault(incident.thread_id, "\n".join(own_words))
    ids, texts = list(threads), list(threads.values())
    pastes = labelled.ranked
    index = bm25_index(texts)
    by_words = [best_of(bm25_scores(index, paste.text)) for paste in pastes]
    orders = {BM25: list(map(list, by_words))}
    if encoder:
        topics = encoder.encode([text[:TOPIC_CHARACTERS] for text in texts])
        asked = encoder.encode([paste.text[:TOPIC_CHARACTERS] for paste in pastes])
        by_meaning = [best_of(topics @ vector) for vector in asked]
        orders[VECTORS] = list(map(list, by_meaning))
        orders[HYBRID] = list(map(fused, by_words, by_meaning))
    return {
        method: [
            next((n for n, i in enumerate(order[:DEPTH], 1) if ids[i] in paste.relevant), MISSED)
            for order, paste in zip(listed, pastes, strict=True)
        ]
        for method, listed in orders.items()
    }
