"""What people use today, over whole threads: BM25, one vector per topic, and both half and half."""

from collections.abc import Sequence

from eval.cases import plain_body, without_tags
from eval.fusion import best_of, bm25_index, bm25_scores, fused
from eval.sets import LabelledSet
from eval.trials import DEPTH, MISSED, Attempt
from kb import Fix, Thread
from kb.index.encoder import Encoder, OnnxEncoder
from kb.settings import NO_MODEL

BM25, VECTORS, HYBRID = "BM25", "topic vectors", "hybrid"
# The length at which sentence-transformers cuts a text for this model.
TOPIC_TOKENS = 256
TOPIC_CHARACTERS = 2000


def thread_text(thread: Thread) -> str:
    bodies = "\n".join(post.body for post in thread.posts)
    if thread.markup == "html":
        bodies = without_tags(bodies, gap=" ")
    return f"{thread.title}\n{bodies}"


def _orders(
    labelled: LabelledSet, pastes: Sequence[str], encoder: Encoder | None
) -> dict[str, list[list[str]]]:
    """For each method, each paste's best threads."""
    threads = {thread.id: thread_text(thread) for thread in labelled.kb.threads()}
    for thread_id, (incident, *_) in labelled.incidents.items():
        own_words = [incident.title, incident.symptom.summary, *incident.symptom.errors]
        threads.setdefault(thread_id, "\n".join(own_words))
    ids, texts = list(threads), list(threads.values())
    index = bm25_index(texts)
    by_words = [best_of(bm25_scores(index, paste)) for paste in pastes]
    orders = {BM25: list(map(list, by_words))}
    if encoder:
        topics = encoder.encode([text[:TOPIC_CHARACTERS] for text in texts])
        asked = encoder.encode([paste[:TOPIC_CHARACTERS] for paste in pastes])
        by_meaning = [best_of(topics @ vector) for vector in asked]
        orders[VECTORS] = list(map(list, by_meaning))
        orders[HYBRID] = list(map(fused, by_words, by_meaning))
    return {m: [[ids[i] for i in order[:DEPTH]] for order in each] for m, each in orders.items()}


def _encoder(labelled: LabelledSet) -> Encoder | None:
    return None if labelled.kb.statistics().model == NO_MODEL else OnnxEncoder(TOPIC_TOKENS)


def baseline_ranks(labelled: LabelledSet) -> dict[str, list[int]]:
    """For each method, the rank of each paste's first relevant thread."""
    pastes = labelled.ranked
    return {
        method: [
            next((n for n, id in enumerate(order, 1) if id in paste.relevant), MISSED)
            for order, paste in zip(orders, pastes, strict=True)
        ]
        for method, orders in _orders(
            labelled, [p.text for p in pastes], _encoder(labelled)
        ).items()
    }


def _best_post(labelled: LabelledSet, thread_id: str) -> Fix | None:
    """The accepted reply, else the most liked, else the first."""
    if (thread := labelled.kb.thread(thread_id)) is None:
        return next(iter(labelled.incidents[thread_id][0].usable_fixes), None)
    post = max(thread.posts[1:], key=lambda each: (each.accepted, each.likes), default=None)
    if post is None:
        return None
    text = plain_body(thread, post)
    return Fix(id="", status="suggested", text=text, thread_id=thread_id, post=post.number)


def baseline_help(attempts: Sequence[Attempt]) -> dict[str, dict[Attempt, bool]]:
    """For each method, whether its best thread's best post helps."""
    found: dict[str, dict[Attempt, bool]] = {}
    for labelled in {attempt.labelled.name: attempt.labelled for attempt in attempts}.values():
        own = [attempt for attempt in attempts if attempt.labelled is labelled]
        for method, orders in _orders(labelled, [a.text for a in own], _encoder(labelled)).items():
            for attempt, order in zip(own, orders, strict=True):
                others = (id for id in order if id != attempt.case.id)
                fix = next((_best_post(labelled, id) for id in others), None)
                found.setdefault(method, {})[attempt] = bool(fix and attempt.case.is_helped_by(fix))
    return found
