"""The one place that decides what is offered, and whether it is a match."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import log1p

from kb.models import log_odds, sigmoid
from kb.records import Fix, Incident, Verdict
from kb.search.corpus import Corpus
from kb.search.folding import Group, fold, lenders_of
from kb.search.ranker import Ranker, part_for
from kb.search.remedies import MOST_FIXES, Remedy
from kb.search.reports import Reports

MOST_ALSO_SEEN = 10
_WHOLLY = 0.98
_RIVALS = 4


@dataclass
class Offer:
    remedy: Remedy
    incident: Incident
    fix: Fix
    chance: float


@dataclass
class Decision:
    verdict: Verdict
    offers: list[Offer]
    groups: list[Group]
    records: Mapping[str, Incident]


def _groups(reports: Reports, ranker: Ranker, limit: int) -> list[Group]:
    groups = fold(reports.comparison, reports.scores) if reports.documents else []
    rows = [reports.confidence_features(each.closest, each.share) for each in groups[:limit]]
    ceiling = 1.0
    for group, confidence in zip(groups, ranker.confidences(rows), strict=False):
        ceiling = group.confidence = min(confidence, ceiling)
    return groups


def _offers(
    remedies: list[Remedy], records: Mapping[str, Incident], per_vote: float
) -> list[Offer]:
    """Votes are read from the records, so they count at once."""
    offers = []
    for remedy in remedies:
        incident = records.get(remedy.best.document.id)
        for fix in incident.usable_fixes if incident else ():
            if incident and fix.id == remedy.best.fix.id:
                votes = per_vote * (log1p(fix.worked) - log1p(fix.did_not_work))
                chance = float(sigmoid(log_odds(remedy.chance) + votes)) if votes else remedy.chance
                offers.append(Offer(remedy, incident, fix, chance))
    offers.sort(key=lambda offer: (-offer.remedy.precedence, -offer.chance))
    return offers


def _stands_in_a_record(reports: Reports) -> bool:
    """Whether some incident shows one of the paste's errors, however common or bare that is."""
    if not reports.documents or reports.comparison.is_question:
        return False
    query = reports.query
    rows = [row for row in query.error_rows[:1] if query.log.errors or len(query.lines) == 1]
    if reports.comparison.line_cover[:, rows].max(initial=0) >= _WHOLLY:
        return True
    return any(reports.likenesses.of(member).is_held for member in reports.order[:_RIVALS])


def decide(
    reports: Reports, remedies: list[Remedy], corpus: Corpus, ranker: Ranker, limit: int
) -> Decision:
    least, documents = ranker.thresholds, reports.documents
    groups = _groups(reports, ranker, limit)
    remedies = [each for each in remedies if each.chance >= least["offered"] or each.precedence]
    remedies.sort(key=lambda each: (-each.precedence, -each.chance))
    wanted = {each.best.document.id for each in remedies[:MOST_FIXES]}
    for group in groups[:limit]:
        wanted.update(documents[member].id for member in group.members[: MOST_ALSO_SEEN + 1])
        wanted.update(lenders_of(group, reports.comparison)[:MOST_ALSO_SEEN])
    records = corpus.records_in_scope(wanted)
    offers = _offers(remedies[:MOST_FIXES], records, least["per_vote"])
    floor = least[part_for("first_offered", bool(groups) and reports.comparison.is_question)]
    if offers and not offers[0].remedy.precedence and offers[0].chance < floor:
        offers = []
    verdict = _verdict(offers, groups, reports, records, least)
    if verdict == "match" and offers:
        groups = _led_by(offers[0], groups, reports)
    return Decision(verdict, offers, groups[:limit], records)


def _verdict(
    offers: list[Offer],
    groups: list[Group],
    reports: Reports,
    records: Mapping[str, Incident],
    least: Mapping[str, float],
) -> Verdict:
    if not records:
        return "unknown"
    if offers:
        is_sure = offers[0].chance >= least["match"] and offers[0].remedy.best.likeness.is_anchored
        return "match" if is_sure and not reports.comparison.is_question else "related"
    first = groups[0]
    likeness = reports.likenesses.of(first.closest)
    is_known = first.confidence >= least["known"] and likeness.is_anchored and not likeness.conflict
    if is_known and not any(each.usable_fixes for each in _of(first, reports, records)):
        return "match"
    is_near = first.confidence >= least["related"] or _stands_in_a_record(reports)
    return "related" if is_near else "unknown"


def _of(group: Group, reports: Reports, records: Mapping[str, Incident]) -> list[Incident]:
    ids = [reports.documents[group.members[0]].id, *lenders_of(group, reports.comparison)]
    return [records[id] for id in ids if id in records]


def _led_by(offer: Offer, groups: list[Group], reports: Reports) -> list[Group]:
    """On a match, the first result is the incident of the first fix."""
    member = reports.comparison.position[offer.incident.id]
    own = next(group for group in groups if member in group.members)
    members = [member, *(each for each in own.members if each != member)]
    first = Group(members, own.share, member, max(groups[0].confidence, offer.chance))
    return [first, *(group for group in groups if group is not own)]


def options_for(
    decision: Decision, remedies: list[Remedy], corpus: Corpus, ranker: Ranker
) -> list[Offer]:
    """For a second opinion: what is offered, and then the best of what is not."""
    if decision.verdict == "unknown":
        return []
    offered = [offer.remedy for offer in decision.offers]
    rest = sorted((each for each in remedies if each not in offered), key=lambda each: -each.chance)
    rest = rest[: MOST_FIXES - len(offered)]
    wanted = {each.best.document.id for each in rest}
    records = corpus.records_in_scope(wanted)
    return decision.offers + _offers(rest, records, ranker.thresholds["per_vote"])


def reconsidered(decision: Decision, chosen: list[Offer]) -> Decision:
    """A second opinion may take a match away, but never makes one. With none chosen, none fits."""
    own = [offer for offer in decision.offers if offer.remedy.is_the_teams]
    offers = list({id(each): each for each in own + chosen + decision.offers}.values())
    agrees = not offers or (bool(own or chosen) and offers[:1] == decision.offers[:1])
    return replace(decision, offers=offers, verdict=decision.verdict if agrees else "related")
