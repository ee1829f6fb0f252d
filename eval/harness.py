"""One run of the quality measurements."""

import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import numpy as np

from eval import answers
from eval.ablation import ablate
from eval.baselines import BM25, baseline_help, baseline_ranks
from eval.entries import STARTER_PASTES, entry_attempts, entry_examples
from eval.examples import case_examples, thread_examples
from eval.figures import Count, Estimate, Ranking, Verdicts, calibration
from eval.fit_extraction import fit_extraction
from eval.fit_search import fit_rankers
from eval.fix_posts import right_fixes
from eval.fixes import PRINTED, FixesReport, Helping, Outcome
from eval.report import Miss, Report, SetReport
from eval.sets import LabelledSet, folders_in, ingested, open_sets
from eval.trials import MISSED, Attempt, Trial, attempts_in, run_trials
from ingest.extract import odds
from ingest.reading import STARTER_PACK
from kb.errors import InputError
from kb.search import ranker
from kb.search.ranker import Ranker, shipped_ranker

_MOST_MARKS_SCORED = 500
RankerFor = Callable[[str], Ranker]


@dataclass
class Options:
    added: list[Path] = field(default_factory=list)
    cache: Path | None = None
    baselines: bool = True
    cross_validate: bool = False
    fit: bool = False
    misses: bool = False
    plot: Path | None = None

    @property
    def refits(self) -> bool:
        return self.cross_validate or self.fit


def _set_report(trials: Sequence[Trial], baselines: dict[str, list[int]]) -> SetReport:
    report = SetReport(pastes=len(trials), verdicts=Verdicts.of(trials))
    if ranked := [trial for trial in trials if trial.paste.relevant]:
        strict = [trial.rank(strict=True) for trial in ranked]
        own = {"knownfix": [trial.rank() for trial in ranked], "knownfix, strict": strict}
        report.methods = {name: Ranking.of(ranks) for name, ranks in (own | baselines).items()}
        if BM25 in baselines:
            gains = (np.array(strict) == 1).astype(int) - (np.array(baselines[BM25]) == 1)
            report.gain_over_bm25 = Estimate.of(gains)
    return report


def _miss(trial: Trial) -> Miss | None:
    paste, answer = trial.paste, trial.answer
    if trial.rank() == 1 or (not paste.known and answer.verdict != "match"):
        return None
    first = answer.results[0].incident if answer.results else None
    return Miss(
        id=paste.id,
        error=(answer.errors[0].text if answer.errors else " ".join(paste.text.split()))[:160],
        verdict=answer.verdict,
        first=first and f"{first.thread_id} {first.title}",
        wanted=", ".join(paste.relevant) or paste.fix_contains or paste.title or "no match",
        rank=None if trial.rank() == MISSED else trial.rank(),
    )


def _missed_fix(outcome: Outcome) -> Miss:
    attempt, answer = outcome.attempt, outcome.answer
    return Miss(
        id=f"{attempt.case.id} {attempt.kind}",
        error=(answer.errors[0].text if answer.errors else " ".join(attempt.text.split()))[:160],
        verdict=answer.verdict,
        first=next((f"{fix.thread_id} {fix.text[:120]}" for fix in answer.fixes), None),
        wanted=f"{attempt.case.fixes[0].any[0]} ({outcome.lost_at})",
        rank=outcome.helps.index(True) + 1 if any(outcome.helps) else None,
    )


def _measure_extraction(report: Report, folders: list[Path], options: Options) -> answers.ModelFor:
    labelled = answers.labelled_threads(folders)
    with_marks = (folder for folder in folders if (folder / "accepted.jsonl").is_file())
    marked = {folder.resolve().name: answers.marked_threads(folder) for folder in with_marks}
    model_for: answers.ModelFor = lambda forum: None  # noqa: E731
    folds = 0
    if options.refits and len({answers.forum_of(thread.id) for thread, _ in labelled}) > 1:
        lessons, group = answers.lessons_from(labelled, list(chain(*marked.values())))
        models = fit_extraction(lessons, odds.shipped_model().thresholds)
        model_for = lambda forum: models.get(group(forum), models[None])  # noqa: E731
        folds = len(models) - 1
        if options.fit:
            models[None].save(odds.MODEL_FILE)
    scores = answers.score_threads(labelled, model_for)
    report.threads = {name: Count.among(hits) for name, hits in scores.items() if hits}
    report.answers = {
        name: answers.score_marks(each[:_MOST_MARKS_SCORED], model_for, folds)
        for name, each in marked.items()
    }
    return model_for


def _refitted(
    report: Report, sets: list[LabelledSet], attempts: list[Attempt], pack: LabelledSet
) -> Mapping[str | None, Ranker]:
    examples = [example for labelled in sets for example in thread_examples(labelled)]
    report.ablation = ablate(examples)
    fitted_on = [attempt for attempt in attempts if not attempt.case.kept_apart]
    examples += case_examples([each for each in fitted_on if each.labelled is not pack], sets)
    if len({example.forum for example in examples}) < 2:
        raise InputError("Fitting needs two or more sets whose pastes name `relevant` threads.")
    examples += entry_examples(pack, [each for each in fitted_on if each.labelled is pack])
    return fit_rankers(examples, shipped_ranker().model)


def _measure_threads(
    report: Report, sets: list[LabelledSet], ranker_for: RankerFor, options: Options
) -> list[Trial]:
    every: list[Trial] = []
    pooled_baselines: dict[str, list[int]] = {}
    for labelled in (each for each in sets if each.pastes):
        trials = list(run_trials(labelled, ranker_for(labelled.forum)))
        baselines = baseline_ranks(labelled) if options.baselines and labelled.ranked else {}
        report.sets[labelled.name] = _set_report(trials, baselines)
        every += trials
        for method, ranks in baselines.items():
            pooled_baselines.setdefault(method, []).extend(ranks)
    if ranked := [trial for trial in every if trial.paste.relevant]:
        report.pooled = _set_report(ranked, pooled_baselines)
        report.calibration = calibration(ranked)
        report.right_fix_first, report.right_fix_given_thread = right_fixes(ranked)
    if options.misses:
        report.misses += filter(None, map(_miss, every))
    return every


def _measure_fixes(
    report: Report, attempts: list[Attempt], ranker_for: RankerFor, options: Options
) -> list[Outcome]:
    outcomes = [Outcome.of(each, ranker_for(each.labelled.forum)) for each in attempts]
    for_pack = [each for each in outcomes if each.attempt.labelled.is_starter]
    for name in dict.fromkeys(each.attempt.labelled.name for each in for_pack):
        own = [each for each in for_pack if each.attempt.labelled.name == name]
        report.starter[name] = Helping.of(own, every_case=True)
    if options.misses:
        report.misses += [_missed_fix(outcome) for outcome in outcomes if outcome.lost_at]
    if not (outcomes := [each for each in outcomes if not each.attempt.labelled.is_starter]):
        return []
    report.fixes = FixesReport.of(outcomes)
    fixable = [each.attempt for each in outcomes if each.attempt.case.fixes]
    for method, helped in baseline_help(fixable).items() if options.baselines else ():
        kinds = {PRINTED: False, "question": True}
        report.fixes.baselines[method] = {
            name: Count.among([hit for a, hit in helped.items() if (a.kind == "question") == asks])
            for name, asks in kinds.items()
        }
    return outcomes


def evaluate(paths: list[Path], options: Options) -> Report:
    report, folders = Report(), folders_in(paths)
    model_for = _measure_extraction(report, folders, options)
    with ExitStack() as stack:
        work = options.cache or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sets = open_sets(folders, work, options.added, stack, model_for)
        attempts = list(attempts_in(sets))
        rankers: Mapping[str | None, Ranker] = {None: shipped_ranker()}
        if sets and (options.refits or any(each.is_starter for each in sets)):
            kb = ingested(
                [STARTER_PACK, *options.added], work / f".starter{len(options.added)}", stack
            )
            pack = LabelledSet(STARTER_PASTES, STARTER_PASTES, kb, [])
            attempts += entry_attempts(pack, folders)
        if sets and options.refits:
            report.weights = "fitted without the forum that they are used on"
            rankers = _refitted(report, sets, attempts, pack)
            if options.fit:
                rankers[None].model.save(ranker.MODEL_FILE)

        def ranker_for(forum: str) -> Ranker:
            return rankers.get(forum, rankers[None])

        trials = _measure_threads(report, sets, ranker_for, options)
        apart = [attempt for attempt in attempts if attempt.case.kept_apart]
        outcomes = _measure_fixes(report, apart, ranker_for, options)
    if options.plot:
        from eval.plot import plot_precision

        plot_precision(outcomes, trials, options.plot)
    if not (report.sets or report.answers or report.fixes or report.starter or report.threads):
        files = "queries.jsonl, pastes.jsonl, cases.jsonl or accepted.jsonl"
        raise InputError(f"{', '.join(map(str, paths))}: no {files} in or under it.")
    return report
