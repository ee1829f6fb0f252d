"""Decide from their odds which posts are an incident's fixes, and write each one's record."""

import re
from collections.abc import Mapping

from ingest.extract.commands import key_change
from ingest.extract.credit import attribution
from ingest.extract.discussion import Discussion, Reply
from ingest.extract.episodes import Episode
from ingest.extract.labels import Label
from ingest.extract.outcomes import LEAST_QUOTED, LEAST_REPORT, witness_of
from ingest.extract.sentences import Sentence, shorten
from ingest.extract.steps import steps_in
from ingest.sources import post_url
from kb import ids
from kb.records import STATUSES, Fix, Incident, Status, Step, worded

_LONGEST_EVIDENCE = 240
_LONGEST_ERROR = 400
_MOST_COMPARED = 6000
_MOST_FIXES = 12
_SAYS_LITTLE, _LEAST_PASSAGE, _LEAST_OF_ASKER = 0.25, 0.06, 0.12
_REPORTS_MORE, _LIKELY = 1.5, 0.5
_FEW_TERMS, _RECENT = 4, 6
_RELEASED = frozenset(
    ("VERSION", "release", "released", "version", "nightly", "preview", "latest", "tomorrow")
)
_POINTER = re.compile(
    r"\b(?:workaround|solution|fix|steps|suggestion|comment|instructions|command)s? "
    r"(?:\w{1,12} ){0,2}above\b|\babove (?:workaround|solution|fix|steps|suggestion|comment)",
    re.IGNORECASE,
)
_CREDIT = re.compile(
    r"\b(?:as|what) (?:you|@\S{1,40}) (?:suggested|said|recommended|advised|described)"
    r"|\b(?:your|this|that) (?:suggestion|advice|workaround|solution|approach|tip)s? "
    r"(?:\w{1,12} )?(?:work|fix|solv|help|did)",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"https?://[^\s)]{1,600}")
_RELEASE = re.compile(
    r"\b(?:(?:fixed|resolved|released|shipped|available|addressed|landed|included) "
    r"(?:\w{1,10} ){0,2}?(?:in|with|as of|since)|up(?:grad|dat)\w{1,3} (?:\w{1,20} )?to)"
    r" (?:[\w-]{1,20} ){0,3}?[`(\[]?(?:v|go)?(\d{1,4}(?:\.\d{1,4}){1,3})\b",
    re.IGNORECASE,
)


def _share_of(report: Reply, subject: Reply) -> float:
    return sum(chance for chance, by in subject.support(Label.WORKED) if by is report)


def _pointed_at(reply: Reply, discussion: Discussion) -> Reply | None:
    """Where the advice stands, when this post only points at it or says that it worked."""
    turn, earlier = reply.turn, discussion.replies[: reply.index]
    thread = discussion.thread
    addresses = {address.rstrip(".,") for address in _ADDRESS.findall(turn.prose)}
    here = ids.split_thread_url(thread.url or "") if addresses else None
    if inside := {each for each in addresses if here and ids.split_thread_url(each) == here}:
        for other in earlier[1:]:
            ending = f"/{here[1] if here else ''}/{other.turn.number}"
            if other.turn.post.url in inside or any(each.endswith(ending) for each in inside):
                return other
    only_reports = reply.best[Label.REMEDY] < min(_SAYS_LITTLE, reply.best[Label.WORKED])
    if turn.post.accepted and only_reports:
        earlier = [r for r in earlier if any(by is reply for _, by in r.support(Label.WORKED))]
    elif not turn.code and reply.best[Label.WORKED] >= LEAST_REPORT and _CREDIT.search(turn.prose):
        earlier = [r for r in earlier if _share_of(reply, r) >= LEAST_QUOTED]
    elif turn.code or not (inside or ("bove" in turn.prose and _POINTER.search(turn.prose))):
        return None
    best = max(earlier, key=lambda other: other.remedy + other.worked, default=None)
    return best if best and best.remedy >= _SAYS_LITTLE else None


def _says_it_failed(witness: Reply) -> bool:
    said = witness.saying(Label.FAILED)
    return said is not None and said.chance[Label.FAILED] > said.chance[Label.WORKED]


def _status(reply: Reply, thresholds: Mapping[str, float]) -> tuple[Status, Reply | None]:
    """With the post whose words show it. Only an accepted mark needs no quote."""
    if reply.turn.post.accepted or reply.proven >= thresholds["confirmed"]:
        return "confirmed", witness_of(reply)
    failed = reply.support(Label.FAILED)
    is_disputed = failed and failed[0][0] >= LEAST_QUOTED and _says_it_failed(failed[0][1])
    if is_disputed and reply.failed >= max(thresholds["failed"] * reply.remedy, reply.worked):
        return "failed", failed[0][1]
    return "suggested", None


def _fix(
    reply: Reply, discussion: Discussion, incident: Incident, thresholds: Mapping[str, float]
) -> Fix | None:
    thread, post = discussion.thread, reply.turn.post
    opening = discussion.homes[reply.turn].turns[0]
    asked = f"{opening.prose}\n{opening.code}"[:_MOST_COMPARED] if opening is not reply.turn else ""
    steps = steps_in(reply, asked)
    if source := _pointed_at(reply, discussion):
        by = f" by {source.turn.post.author}" if source.turn.post.author else ""
        steps += [Step(kind="text", text=f"From post {source.turn.number}{by}:")]
        steps += steps_in(source, asked)
    if not steps and not post.accepted:
        return None
    wording = worded(steps or [Step(kind="text", text="See the accepted post.")])
    status, witness = _status(reply, thresholds)
    quote = witness and witness.saying(Label.FAILED if status == "failed" else Label.WORKED)
    raiser = reply.answers.turn if reply.answers else opening
    errors = [raiser.log.roots[0].text] if reply.answers else incident.symptom.errors
    release = _RELEASE.search(wording["text"])
    symptom = " ".join([incident.symptom.summary, *errors])
    credited = [each.turn.post for each in (reply, source, witness) if each]
    return Fix(
        id=ids.fix_id(incident.id, post.number),
        status=status,
        **wording,
        date=post.created_at[:10] if post.created_at else None,
        version=release[1] if release else None,
        error=shorten(errors[0], _LONGEST_ERROR) if errors else None,
        error_post=raiser.number,
        remedy_chance=round(reply.remedy, 3),
        worked_chance=round(reply.worked, 3),
        key_change=key_change(wording["text"], wording["commands"], asked, symptom),
        evidence=shorten(quote.text, _LONGEST_EVIDENCE) if quote else None,
        evidence_author=witness.turn.post.author if witness else None,
        evidence_post=witness.turn.number if witness else None,
        accepted=post.accepted,
        thread_id=thread.id,
        post=post.number,
        author=post.author,
        url=post_url(thread, post),
        attribution=attribution(thread, credited),
    )


def _names_only_a_change(sentence: Sentence) -> bool:
    """As "fixed by #123" does, which tells nobody what to install."""
    is_change = "shipped" in sentence.cues and not sentence.words.isdisjoint(("REF", "CHANGE"))
    return is_change and sentence.words.isdisjoint(_RELEASED) and "advice" not in sentence.cues


def _adds_little(reply: Reply, discussion: Discussion) -> bool:
    recent = discussion.replies[max(0, reply.index - _RECENT) : reply.index]
    return len(reply.turn.terms.difference(*(each.turn.terms for each in recent))) < _FEW_TERMS


def _is_plausible(reply: Reply, discussion: Discussion, least: float) -> bool:
    """A request, or a post that only says how a remedy turned out, is no long shot."""
    if reply.remedy < least:
        return False
    best, said = reply.best, reply.saying(Label.REMEDY)
    sentence = said.sentence if said and said.chance[Label.REMEDY] == best[Label.REMEDY] else None
    if sentence and _names_only_a_change(sentence):
        return False
    only_reports = max(best[Label.WORKED], best[Label.FAILED]) > _REPORTS_MORE * best[Label.REMEDY]
    is_doubtful = (
        reply.says_nothing
        or best[Label.REMEDY] < (_LEAST_OF_ASKER if reply.turn.by_asker else _LEAST_PASSAGE)
        or (only_reports and _adds_little(reply, discussion))
        or (sentence and not sentence.cues.isdisjoint(("request", "closing")))
    )
    return not is_doubtful or reply.remedy >= _LIKELY


def _is_advised(replies: list[Reply], least: float) -> bool:
    """Word of a success makes up for some doubt that there is a remedy."""
    return max((r.remedy + r.worked / 2 for r in replies), default=0) >= least


def _order(reply: Reply, episode: Episode) -> tuple[bool, bool, float]:
    turn = reply.turn
    # What works, in the post that reports a new failure, is mostly about an earlier one.
    reports_it = reply.index > 0 and turn.by_asker and turn is episode.turns[0]
    return not turn.post.accepted, turn.is_comment or reports_it, -reply.worked - reply.remedy / 5


def fixes_of(
    episode: Episode, discussion: Discussion, incident: Incident, thresholds: Mapping[str, float]
) -> list[Fix]:
    """Accepted, confirmed, suggested and then failed; for its own error before a later one."""
    replies = [each for each in discussion.replies if discussion.homes[each.turn] is episode]
    # Talk on another subject fixes nothing here, unless it shows an error of its own.
    replies = [
        r for r in replies if r.answers or r.turn.post.accepted or r.turn not in episode.asides
    ]
    replies.sort(key=lambda reply: _order(reply, episode))
    # A doubtful post is kept for search to weigh, but only beside a likely one.
    least = thresholds["kept"]
    kept = [r for r in replies if r.turn.post.accepted or _is_plausible(r, discussion, least)]
    if not _is_advised(kept, thresholds["remedy"]):
        kept = [each for each in kept if each.turn.post.accepted]
    pointed_at = {_pointed_at(each, discussion) for each in kept if each.turn.post.accepted}
    kept = [each for each in kept if each.turn.post.accepted or each not in pointed_at]
    found = (_fix(each, discussion, incident, thresholds) for each in kept[:_MOST_FIXES])
    return sorted(
        filter(None, found),
        key=lambda f: (not f.accepted, STATUSES.index(f.status), f.error_post != incident.post),
    )
