"""What `knownfix eval` found, for a terminal or as JSON."""

from collections.abc import Iterator

from pydantic import BaseModel

from eval.answers import AnswersReport
from eval.figures import Band, Count, Estimate, Ranking, Verdicts
from eval.fixes import HEADING, PRINTED, FixesReport, Helping


class SetReport(BaseModel):
    pastes: int
    methods: dict[str, Ranking] = {}
    gain_over_bm25: Estimate | None = None
    """In Hit@1, strict, paired by paste."""
    verdicts: Verdicts


class Ablation(BaseModel):
    """The change without one feature, strict, with each forum left out."""

    hit_at_1: float
    hit_at_5: float
    log_loss: float


class Miss(BaseModel):
    id: str
    error: str
    verdict: str
    first: str | None
    wanted: str
    rank: int | None


class Report(BaseModel):
    weights: str = "as shipped"
    sets: dict[str, SetReport] = {}
    pooled: SetReport | None = None
    """Over the pastes that name their relevant threads."""
    calibration: list[Band] = []
    right_fix_first: Count | None = None
    right_fix_given_thread: Count | None = None
    ablation: dict[str, Ablation] = {}
    fixes: FixesReport | None = None
    """Over the cases that nothing was fitted or tuned on."""
    starter: dict[str, Helping] = {}
    """Over all such pastes for the starter pack, whether or not it has their fix."""
    threads: dict[str, Count] = {}
    """Extraction, over the labelled threads that nothing was fitted or tuned on."""
    answers: dict[str, AnswersReport] = {}
    misses: list[Miss] = []

    @property
    def right_first(self) -> float:
        """The figure that a floor applies to."""
        if self.pooled:
            return self.pooled.verdicts.right_first.share
        if self.fixes and not self.sets:
            return self.fixes.by_kind[PRINTED].first.share
        counts = [report.verdicts.right_first for report in self.sets.values()]
        return Count(count=sum(c.count for c in counts), of=sum(c.of for c in counts)).share

    def lines(self) -> Iterator[str]:
        if self.sets or self.fixes:
            yield f"Weights: {self.weights}. Brackets are 95% bootstrap intervals."
        for name, report in self.sets.items():
            yield from _set_lines(name, report)
        if self.pooled and len(self.sets) > 1:
            yield from _set_lines("pooled", self.pooled)
        if self.calibration:
            yield from ["", "Calibration, with each paste also asked without its threads"]
            for band in self.calibration:
                yield f"  confidence about {band.mean_confidence:.2f}: right in {band.right}"
        if self.right_fix_first:
            yield from ["", f"First fix is the labelled post: {self.right_fix_first}"]
            yield f"  where the first result is a hit: {self.right_fix_given_thread}"
        if self.ablation:
            yield from ["", f"{'Without':24} {'Hit@1':>7} {'Hit@5':>7} {'log loss':>9}"]
            for name, a in self.ablation.items():
                yield f"  {name:22} {a.hit_at_1:+7.3f} {a.hit_at_5:+7.3f} {a.log_loss:+9.3f}"
        if self.fixes:
            yield from ["", "From a paste to a fix that helps", *self.fixes.lines()]
        if self.starter:
            yield from ["", "The starter pack", HEADING]
            yield from (f"  {name:20}{helping}" for name, helping in self.starter.items())
        if self.threads:
            yield from ["", "Labelled threads"]
            yield from (f"  {name}: {count}" for name, count in self.threads.items())
        for name, answers in self.answers.items():
            yield from ["", f"{name}: which post is the fix", *answers.lines()]
        if self.misses:
            yield from ["", "Misses"]
        for miss in self.misses:
            yield f"  {miss.id} ({miss.verdict}): {miss.error}"
            yield f"    first: {miss.first}; wanted: {miss.wanted}; its rank: {miss.rank or '-'}"


def _set_lines(name: str, report: SetReport) -> Iterator[str]:
    yield from ["", f"{name}: {report.pastes} pastes"]
    if report.methods:
        yield f"  {'':18} {'Hit@1':20} {'Hit@5':20} MRR@10"
    for method, ranking in report.methods.items():
        yield f"  {method:18} {ranking.hit_at_1!s:20} {ranking.hit_at_5!s:20} {ranking.mrr_at_10}"
    if report.gain_over_bm25:
        yield f"  strict Hit@1 minus BM25's, paired: {report.gain_over_bm25}"
    verdicts = report.verdicts
    yield f"  right first result: {verdicts.right_first}"
    yield f"  match: {verdicts.coverage}, right in {verdicts.precision}"
    yield f"  match with no answer to find: {verdicts.false_matches}"
