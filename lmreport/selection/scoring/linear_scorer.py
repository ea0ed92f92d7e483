"""This module has what batched scorers share, and the scorer of linear models, which needs only their triangle."""

from __future__ import annotations

from abc import abstractmethod
from functools import cached_property
from typing import Any

import numpy as np

from lmreport.blocks import Array
from lmreport.selection.scoring.batch import in_batches
from lmreport.selection.scoring.batched_qr import Decompositions, decompose
from lmreport.selection.scoring.candidate_columns import ABSENT, Candidates, GlmScope
from lmreport.selection.scoring.projections import project, project_merges
from lmreport.selection.scoring.samples import Samples
from lmreport.selection.scoring.scorer import Bounds, Fits, Models, Scorer
from lmreport.selection.scoring.sweeps import Tableaus


class BatchedScorer(Scorer):
    """A batched scorer fits many candidates at once, each to one of the `samples`."""

    scope: GlmScope

    def __init__(self, samples: Samples) -> None:
        super().__init__(samples.scope, samples.n)
        self.samples, self.distinct, self.batch_size = samples, samples.distinct, 2_000_000 // samples.roots[0].size
        if (problem := self.scope.problem).family.estimates_dispersion:
            # Perfect fits tie at this floor, so the smallest wins. A GLM's deviance rounds worse than squares do.
            null_deviance = np.square(problem.triangle.R[problem.design.intercept :, -1]).sum()
            self.floor = problem.rounding_error(null_deviance) if problem.linear else float(1e-13 * null_deviance)

    @abstractmethod
    def coefficients(self, candidates: Candidates, fits: Fits) -> Array:
        """This returns the engine's coefficients of the scope's columns, (models, width)."""

    def log_likelihood(self, sample: Array, deviance: Array) -> Array:
        if (of_deviance := self.scope.problem.family.log_likelihood) is None:
            return np.full(len(sample), np.nan)
        weight, constant = self.samples.weight[sample], self.samples.constant[sample]
        return np.asarray(of_deviance(deviance, self.n[sample], weight, constant) / self.overdispersion[sample])

    def ranks(self, candidates: Candidates) -> Array:
        return in_batches(lambda some: self.decompose(some).rank, self.batch_size, candidates)

    def decompose(self, candidates: Candidates) -> Decompositions:
        self.count_decompositions(candidates)
        return decompose(self.samples, candidates)

    def count_decompositions(self, candidates: Candidates, times: int = 1) -> None:
        k = np.count_nonzero(candidates.owner != ABSENT, axis=1)
        self.work += times * float((5_000 + self.samples.roots[0].size * (2 + k / 10) + k**3).sum())

    def moved_rank(self, here: Models, rows: Array, terms: Array) -> Array:
        """This returns the rank after each move, if no column is aliased."""
        return np.asarray(here.fits.rank[rows] + np.where(here.terms[rows, terms], -1, 1) * self.scope.sizes[terms])


class LinearScorer(BatchedScorer):
    def fit(self, candidates: Candidates, expansion: Any = None, near: Array | None = None) -> Fits:
        return in_batches(self._fit, self.batch_size, candidates)

    def _fit(self, candidates: Candidates) -> Fits:
        found = self.decompose(candidates)
        return self._fits(candidates.sample, found.rank, found.rss)

    def _fits(self, sample: Array, rank: Array, rss: Array) -> Fits:
        rss, zeros = np.maximum(rss, self.floor), np.zeros((len(rss), 1))
        log_likelihood = self.log_likelihood(sample, rss)
        return Fits(rank, rss, rss.copy(), log_likelihood, rss.copy(), zeros[:, :0], zeros[:, 0])

    def coefficients(self, candidates: Candidates, fits: Fits) -> Array:
        return in_batches(lambda some: decompose(self.samples, some).beta(), self.batch_size, candidates)

    @cached_property
    def lengths(self) -> Array:
        lengths = self.scope.problem.triangle.lengths
        return np.where(lengths > 0, lengths, 1)

    @cached_property
    def _products(self) -> Array:
        scaled = self.samples.roots / self.lengths[:, None]
        return np.asarray(scaled @ scaled.mT)

    def expand(self, candidates: Candidates, fits: Fits, before: Tableaus | None = None) -> Tableaus:
        tableaus, columns = before or Tableaus.of(self._products[candidates.sample]), candidates.owner != ABSENT
        tableaus.inflation[self.scope.recodes | (fits.rank < columns.sum(axis=1))] = np.inf
        self.work += 2.0 * np.count_nonzero(columns != tableaus.swept) * (self.scope.width**2 + 1_000)
        tableaus.move_to(columns)
        return tableaus

    def bounds(self, expansion: Tableaus, here: Models, rows: Array, terms: Array) -> Bounds:
        changes, rank = expansion.rss_changes(self.scope, rows, terms), self.moved_rank(here, rows, terms)
        before = expansion.A[rows, -1, -1]
        exact = changes.trusted & (np.minimum(before - changes.decrease, before) > expansion.least[rows])
        rss = (before - changes.decrease) * self.lengths[-1] ** 2
        # One decomposition costs as much as a few refits.
        if not self.scope.recodes and len(at := np.flatnonzero(~exact & (np.bincount(rows, ~exact)[rows] > 4))):
            distinct, place = np.unique(rows[at], return_inverse=True)
            self.count_decompositions(here.candidates[distinct], 4)
            moved = project(self.samples, here.candidates[distinct], place, terms[at], ~here.terms[rows, terms][at])
            rank[at], rss[at], exact[at] = moved.rank, moved.rss, moved.known
        return Bounds(self._fits(here.candidates.sample[rows], rank, rss), exact, exact.copy())

    def merge_bounds(self, expansion: Any, here: Models, rows: Array, there: Candidates) -> Bounds:
        self.count_decompositions(here.candidates, 2)
        self.work += 50.0 * len(rows) * self.scope.width
        moved = project_merges(self.samples, here.candidates, rows, there.owner)
        return Bounds(self._fits(there.sample, moved.rank, moved.rss), moved.known, moved.known.copy())
