"""Precision against coverage."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from eval.figures import confidence_of
from eval.trials import Trial
from kb.errors import InputError
from kb.search.verdict import MATCH


def plot_precision(trials: Sequence[Trial], path: Path) -> None:
    confidence = np.array([confidence_of(trial.answer) for trial in trials])
    hits = np.array([trial.rank() == 1 for trial in trials])
    wrong = np.array([confidence_of(t.unanswerable) for t in trials if t.unanswerable])

    def at(threshold: float) -> tuple[float, float, float]:
        answered = confidence >= threshold
        return answered.mean(), hits[answered].mean(), (wrong >= threshold).mean()

    coverage, precision, false = np.array([at(t) for t in np.unique(confidence)]).T
    figure = Figure(figsize=(6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    axes.plot(coverage, precision, label="first result is a hit")
    axes.plot(coverage, false, label="answered with the relevant threads taken away")
    if (confidence >= MATCH).any():
        axes.axvline(at(MATCH)[0], color="grey", linestyle=":", label="threshold of match")
    axes.set(
        xlabel="coverage: share of pastes answered", ylabel="share", xlim=(0, 1), ylim=(0, 1.02)
    )
    axes.grid(alpha=0.25)
    axes.legend(loc="lower right", fontsize="small")
    try:
        figure.savefig(
            path, dpi=110, metadata={"Software": None} if path.suffix == ".png" else None
        )
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {error}") from error
