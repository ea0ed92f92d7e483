"""This module has the state that every search shares, and chooses each sample's best move."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lmreport.blocks import Array
from lmreport.models.criteria import QUASI_CRITERIA, overdispersion, require_overdispersion
from lmreport.selection.outcome import Action, Move, Stage, Step, Subset
from lmreport.selection.scoring.candidate_columns import Candidates, Scope
from lmreport.selection.scoring.glm_scorer import GlmScorer
from lmreport.selection.scoring.linear_scorer import BatchedScorer, LinearScorer
from lmreport.selection.scoring.samples import Samples
from lmreport.selection.scoring.scorer import Bounds, Fits, Models, Scorer
from lmreport.selection.searches.rules import MoveRule, MoveScores, tolerance
from lmreport.spec import SelectionSpec

SHOWN = 8  # rivals listed beside a move

Progress = Callable[[str], None]  # told how far a search has come


def silent(text: str) -> None:
    pass


@dataclass(eq=False)
class History:
    """The history records the course of the one search that is reported."""

    start: Models | None = None
    steps: list[Step] = field(default_factory=list)
    declined: list[tuple[float, Move]] = field(default_factory=list)  # with their losses
    stage: int | None = None
    cycle: tuple[str, ...] = ()
    untested: list[str] = field(default_factory=list)  # terms whose last move had no statistic
    stages: list[Stage] = field(default_factory=list)
    merges: list[tuple[str, int, int]] = field(default_factory=list)  # for Variable.merge
    ranking: list[tuple[Array, Subset]] = field(default_factory=list)
    models_weighted: int = 0
    all_weighted: bool = False

    def step(self, rivals: list[tuple[float, Move]], made: Move, considered: int) -> None:
        self.steps.append(Step(**vars(made), stage=self.stage, beaten=best_first(rivals), considered=considered))


def best_first(moves: list[tuple[float, Move]]) -> tuple[Move, ...]:
    """The best few moves are returned in order. Moves that tie keep their order."""
    return tuple(move for _, move in sorted(moves, key=lambda pair: round(pair[0], 6))[:SHOWN])


def move_of(action: Action, term: str, scores: MoveScores, i: int) -> tuple[float, Move]:
    move = Move(action, term, float(scores.value[i]), int(scores.df[i]), float(scores.statistic[i]))
    return float(scores.loss[i]), move


@dataclass(frozen=True, eq=False)
class Search:
    spec: SelectionSpec
    rule: MoveRule
    scorer: Scorer
    keep: Array
    history: History | None  # None for resamples
    progress: Progress = silent

    @staticmethod
    def of(spec: SelectionSpec, scorer: Scorer, history: History | None = None, progress: Progress = silent) -> Search:
        """The default criterion must already be filled into `spec`."""
        rule, keep = MoveRule.of(spec, scorer), scorer.scope.hierarchy.smallest_with(spec.keep)
        search = Search(spec=spec, rule=rule, scorer=scorer, keep=keep, history=history, progress=progress)
        if spec.criterion in QUASI_CRITERIA:
            search._estimate_overdispersion()
        return search

    def _estimate_overdispersion(self) -> None:
        scorer, largest = self.scorer, self.fitted(np.ones((len(self.n), len(self.keep)), bool))
        pearson = scorer.pearson(largest.candidates, largest.fits)
        pearson = np.where(np.isfinite(largest.fits.objective), pearson, np.nan)
        scorer.overdispersion = overdispersion(pearson, self.n - largest.fits.rank - scorer.spent_df)
        if self.history:
            require_overdispersion(str(self.spec.criterion), float(scorer.overdispersion[0]), self.scope.largest.binary)

    @property
    def scope(self) -> Scope:
        return self.scorer.scope

    @property
    def n(self) -> Array:
        return self.scorer.n

    def fitted(self, terms: Array, sample: Array | None = None) -> Models:
        """The models with these `terms` are fitted: by default, one to each sample."""
        candidates = self.scope.candidates(np.arange(len(terms)) if sample is None else sample, terms)
        return Models(terms, candidates, self.scorer.fit(candidates))

    def values(self, models: Models) -> Array:
        return self.rule.criterion(models.fits.log_likelihood, models.fits.rank, self.n[models.candidates.sample])

    def reported(self, values: Array, fits: Fits) -> Array:
        """The criteria are returned as the engine reports them, where a perfect fit's likelihood is unbounded."""
        return np.where((fits.deviance <= self.scorer.floor) & (self.scorer.floor > 0), -np.inf, values)

    def value_of(self, model: Models) -> float:
        return np.nan if self.rule.is_test else float(self.reported(self.values(model), model.fits)[0])

    def can_start(self, models: Models) -> Array:
        """This returns which models can start a search. A saturated one can, if the dispersion is fixed."""
        n = self.scorer.distinct[models.candidates.sample]
        saturable = (models.terms.sum(axis=1) < n) & (not self.scope.largest.family.estimates_dispersion)
        return np.asarray(np.isfinite(models.fits.deviance) & ((models.fits.rank < n) | saturable))

    def usable(self, models: Models) -> Array:
        return self.can_start(models) & (self.rule.is_test or np.isfinite(self.values(models)))

    def score_by_fitting(
        self, here: Models, expansion: Any, rows: Array, there: Candidates, adding: Array
    ) -> tuple[MoveScores, Fits]:
        """This scores moves from the models named in `rows`. A drop tested within the larger model has no fit."""
        scorer, rule, n = self.scorer, self.rule, self.n[there.sample]
        if not rule.within_larger:
            fits = scorer.fit(there, expansion, rows)
            return rule.score(here.fits[rows], fits, adding, n), fits
        if adding.all():
            fits = scorer.fit(there, expansion, rows)
            test = scorer.restriction(rule.name, there, fits, np.arange(len(rows)), here.candidates[rows])
        else:
            fits, test = here.fits[rows], scorer.restriction(rule.name, here.candidates, here.fits, rows, there)
        return rule.tested(*test, adding, n - fits.rank), fits

    def refit_contenders(
        self, loss: Array, bounds: Bounds, rows: Array, n: Array, rivals: int, refit: Callable[[Array], None]
    ) -> None:
        """A move is refitted if its bound might make it its model's best, or one of the reported `rivals`.

        `refit` is given their positions, and must update `loss` and `bounds.exact` in place.
        """
        if bounds.exact.all():
            return
        loss[~bounds.bounded & ~bounds.exact] = -np.inf

        def refit_up_to(cutoff_of: Callable[[Array], Array]) -> None:
            # The best bounds are fitted first. Their true losses then rule out most of the others.
            for known in (True, bounds.exact):
                cutoff = cutoff_of(np.where(known, loss, np.inf))
                if len(at := np.flatnonzero(~bounds.exact & (loss <= cutoff + tolerance(cutoff, n)))):
                    refit(at)

        refit_up_to(lambda losses: np.minimum(_least_by_row(losses, rows, rows[-1] + 1), 0)[rows])
        if self.history:
            work = self.scorer.work
            refit_up_to(lambda losses: np.sort(losses)[: rivals + 1][-1])
            self.scorer.work = work  # it predicts the work of a resample, which shows no rivals


def batched_scorer(spec: SelectionSpec, samples: Samples, reported: bool) -> BatchedScorer:
    """This returns the scorer of a linear model or GLM. The `reported` search converges further than its resamples."""
    problem = samples.scope.problem
    if problem.linear and not (spec.criterion == "wald" and problem.robust):
        return LinearScorer(samples)
    # At its minimum the deviance feels an error in the coefficients only squared; other statistics feel it whole.
    sensitive = problem.firth or spec.criterion in ("f", "wald", *QUASI_CRITERIA)
    tight, loose = (1e-15, 1e-7) if sensitive else (1e-9, 1e-4)
    return GlmScorer(samples, tight if reported else loose)


def _least_by_row(loss: Array, rows: Array, count: int) -> Array:
    least = np.full(count, np.inf)
    np.minimum.at(least, rows, loss)
    return least


def best_by_row(loss: Array, rows: Array, n: Array) -> Array:
    """Each model gets its best move's position, if that is worth making. The first tie wins; `rows` is sorted."""
    least = _least_by_row(loss, rows, len(n))
    margin = tolerance(least, n)
    tied = np.flatnonzero(loss <= np.where(least < -margin, least + margin, -np.inf)[rows])
    return tied[np.diff(rows[tied], prepend=-1) > 0]
