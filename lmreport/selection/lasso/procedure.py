"""The whole procedure of a lasso, from its penalty to its coefficients, runs on any number of resamples at once."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lmreport.blocks import Array
from lmreport.models.penalized.columns import Columns
from lmreport.models.penalized.cross_validation import ErrorCurves
from lmreport.models.penalized.path import ElasticNet, Paths
from lmreport.models.penalized.solver import PenalizedSolution
from lmreport.selection.hierarchy import Hierarchy
from lmreport.selection.resampling.cross_validation import held_out_deviances
from lmreport.selection.resampling.draws import Draws, Replicates
from lmreport.spec import SelectionSpec

_BATCH_CELLS = 4_000_000


@dataclass(frozen=True, eq=False)
class TunedLasso:
    """Each resample has its path, its cross-validated errors, and the exact solution at the penalty that it chose."""

    net: ElasticNet
    paths: Paths
    curves: ErrorCurves
    penalties: Array
    solution: PenalizedSolution


@dataclass(frozen=True, eq=False)
class Lasso:
    spec: SelectionSpec
    columns: Columns
    hierarchy: Hierarchy
    training: Array  # (folds, rows): each row's share in the training sets that choose the penalty

    def tuned(self, counts: Array) -> TunedLasso:
        """The penalty is chosen for `counts`, (resamples, rows). All copies of a row or a group fall in one fold."""
        whole = (counts * self.columns.weight)[:, None]
        weights = np.concatenate([whole, whole * self.training], axis=1)
        # A fold that holds all of a resample's rows has nothing to learn from, and so holds out none.
        weights = np.where(weights.any(axis=2, keepdims=True), weights, whole)
        net = ElasticNet(self.columns, self.spec.alpha, weights)
        paths, each = net.paths(net.penalties), np.arange(len(counts))
        curves = ErrorCurves.of(self.columns, weights, paths)
        if isinstance(rule := self.spec.penalty, str):
            steps = curves.step(rule)
            penalties = paths.penalties[each, steps]
        else:
            penalties, steps = np.full(len(counts), rule), np.maximum((paths.penalties >= rule).sum(axis=1) - 1, 0)
        return TunedLasso(net, paths, curves, penalties, net.exactly(penalties, paths.beta[each, 0, steps]))

    def terms(self, beta: Array) -> Array:
        """This returns the terms of the result, (resamples, terms). An ordinary refit adds their lower terms."""
        chosen = self.columns.chosen(beta)
        return chosen | self.hierarchy.below(chosen) if self.spec.refit else chosen

    def repeat(self, draws: Draws, numbers: range) -> Replicates:
        """The whole procedure is repeated on the resamples with these `numbers`."""
        columns, counts = self.columns, draws.row_counts(numbers)
        if isinstance(self.spec.penalty, str):
            tuned = self.tuned(counts)
            net, solution = tuned.net, tuned.solution
        else:
            net = ElasticNet(columns, self.spec.alpha, (counts * columns.weight)[:, None])
            solution = net.down_to(self.spec.penalty)
        terms, has_enough_rows = self.terms(solution.beta), True
        if self.spec.refit:
            held = np.c_[np.ones((len(terms), columns.intercept), bool), terms]
            solution = net.unpenalized(net.wholes, held, solution.beta)
            has_enough_rows = np.count_nonzero(solution.beta, axis=1) < np.count_nonzero(counts, axis=1)
        deviances = np.full((len(numbers), 2), np.nan)
        for i in np.flatnonzero(np.array(numbers) >= draws.bootstrap):
            deviances[i] = self._held_out(counts[i], np.array([solution.beta[i], net.null.beta[net.wholes[i]]]))
        usable = np.isfinite(solution.loss) & has_enough_rows
        return Replicates(usable=usable, terms=terms, beta=columns.in_own_units(solution.beta), deviances=deviances)

    def _held_out(self, counts: Array, beta: Array) -> Array:
        """This returns the deviances of the rows that a fold's `counts` leave out, under each row of `beta`."""
        columns, problem, rows = self.columns, self.columns.problem, np.flatnonzero(counts < 1)
        mu = problem.link.mean(beta @ columns.values[:, rows] + columns.offset[rows])
        deviances = held_out_deviances(problem.family, columns.y[rows], mu, problem.total_weight)
        return np.asarray(deviances @ (columns.weight * (1 - counts))[rows])

    @property
    def batch_size(self) -> int:
        """This many resamples are solved together. That depends on the data alone, so every machine sums alike."""
        width, rows = self.columns.values.shape
        return max(1, _BATCH_CELLS // ((1 + len(self.training)) * (2 * rows + width * (width + 100))))

    def work_of_one(self, tuned: TunedLasso) -> float:
        """The work is a resample's cost. It depends on sizes alone, so every machine decides alike."""
        (width, rows), sizes = self.columns.values.shape, np.count_nonzero(tuned.paths.beta[0, 0], axis=1)
        solves = 1_500 + 150 * width + 25 * sizes**2.0 + sizes**3.0 / 20
        if not self.columns.problem.linear:
            solves = 2 * solves + rows * (60 + 0.7 * width + width**2 / 200)
        elif width > 2 * rows:
            solves = 2 * solves + rows * (width + sizes**2 / 5)
        if not isinstance(self.spec.penalty, str):
            return float(solves[::4].sum() + rows * width**2 / 10)
        return float(solves.sum() * (1 + len(self.training)) + rows * (width**2 / 5 + 8 * len(sizes)))
