"""A path has the solutions at falling penalties, on glmnet's scale (Friedman, Hastie and Tibshirani, 2010)."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lmreport.blocks import Array
from lmreport.models.information import expected_information
from lmreport.models.penalized.columns import Columns
from lmreport.models.penalized.homotopy import MOST_ACTIVE, Homotopy
from lmreport.models.penalized.losses import GramLoss, RowLoss, is_tall
from lmreport.models.penalized.solver import PenalizedSolution, PenalizedSolver

PENALTIES = 100
EXACT, CLOSE = 1e-11, 1e-5  # the violation allowed in a reported model and along a GLM's path, over the score's size
_FULL_FIT, _NO_GAIN = 0.999, 1e-5  # the path ends at this share of the deviance, or at this relative gain in it
_EXCLUDED = 1e150  # a penalty that no gradient passes


@dataclass(frozen=True, eq=False)
class Paths:
    """A resample's path has `lengths` penalties, and repeats its last solution after those."""

    penalties: Array  # (resamples, steps)
    beta: Array  # (resamples, 1 + folds, steps, columns)
    lengths: Array
    converged: Array  # (resamples, 1 + folds, steps)


class ElasticNet:
    """Each of several resamples has a penalized problem and its own folds. Each sample is standardized by itself."""

    def __init__(self, columns: Columns, alpha: float, weights: Array) -> None:
        """`weights` is (resamples, 1 + folds, rows): each resample, and then its folds' training sets."""
        self.columns, self.alpha = columns, alpha
        self.loss = (GramLoss if columns.problem.linear and is_tall(columns) else RowLoss)(columns, weights)
        self.shape, self.samples = weights.shape[:2], np.arange(len(self.loss.weights))
        self.wholes = self.samples[:: self.shape[1]]  # the samples that are whole resamples
        problem, shares = columns.problem, self.loss.weights

        mean = shares @ columns.y
        if problem.family.discrete:
            mean = problem.family.start(mean, weights.sum(axis=2).ravel() * 1e3)
        start = np.zeros((len(shares), len(columns.values)))
        if columns.intercept:
            start[:, 0] = problem.link.link(mean) - shares @ columns.offset
        self.score_size = self._score_size(mean)
        only_intercept = np.arange(len(columns.kept)) < columns.intercept
        self.null = self.unpenalized(self.samples, only_intercept, start)
        self.start = self.null
        if columns.kept[columns.intercept :].any():
            self.start = self.unpenalized(self.samples, columns.kept, self.null.beta)

        factors, variances = ~columns.kept * columns.penalty_factor, self._variances()
        self.l1 = factors * np.sqrt(np.maximum(columns.ranks, 1) * variances)
        self.l2 = factors * variances
        if problem.linear:  # glmnet measures the ridge in standard deviations of the response
            self.l2 /= np.sqrt(np.maximum(2 * self.null.loss, 1e-300))[:, None]

    def _score_size(self, mean: Array) -> Array:
        """The score's size is about how large a standardized column's gradient can be in each sample."""
        columns, problem = self.columns, self.columns.problem
        y = columns.y - columns.offset if problem.linear else columns.y
        centre = np.average(y, weights=columns.weight)
        spread = np.sqrt(np.average((y - centre) ** 2, weights=columns.weight)) + 1e-4 * abs(centre)
        factor = np.abs(expected_information(problem.family, problem.link, problem.link.link(mean), mean)[1])
        return np.asarray(np.where(np.isfinite(factor), factor, 1) * spread)

    def _variances(self) -> Array:
        """Each sample gets the variance of each group's columns, or 1 where it is constant, (samples, groups)."""
        columns, shares = self.columns, self.loss.weights
        squares = np.zeros((len(shares), len(columns.values)))
        step = max(1, 250_000 // len(columns.values))
        for start in range(0, shares.shape[1], step):
            squares += shares[:, start : start + step] @ np.square(columns.values[:, start : start + step]).T
        variances = columns.groups.sums(squares - np.square(shares @ columns.values.T)) / np.maximum(columns.ranks, 1)
        return np.where(variances > 1e-10, variances, 1)

    def unpenalized(self, samples: Array, held: Array, start: Array) -> PenalizedSolution:
        """This returns the ordinary fits of the groups in `held`, which is (groups) or (samples, groups)."""
        l1 = np.where(held, 0, np.full((len(samples), 1), _EXCLUDED))
        allowed = EXACT * self.score_size[samples]
        return PenalizedSolver(self.loss, self.columns.groups, samples, l1, 0 * l1, allowed).solve(start)

    def _solve(self, samples: Array, penalty: Array, start: Array, fallback: Array, error: float) -> PenalizedSolution:
        """Each sample is solved at its `penalty`. `error` is the violation allowed, over the score's size."""
        l1, l2 = penalty[:, None] * self.l1[samples], penalty[:, None] * self.l2[samples]
        l1, l2, allowed = self.alpha * l1, (1 - self.alpha) * l2, error * self.score_size[samples]
        self.loss.rough = error >= CLOSE
        solution = PenalizedSolver(self.loss, self.columns.groups, samples, l1, l2, allowed).solve(start, fallback)
        self.loss.rough = False
        return solution

    @property
    def largest(self) -> Array:
        """This is each resample's smallest penalty at which no term enters."""
        score_norms, l1 = self.columns.groups.norms(self.start.gradient[self.wholes]), self.l1[self.wholes]
        score_norms = np.maximum(score_norms, 10 * EXACT * self.score_size[self.wholes, None])
        return np.asarray((score_norms / np.where(l1 > 0, l1, np.inf)).max(axis=1) / max(self.alpha, 1e-3))

    @property
    def penalties(self) -> Array:
        """Each resample's penalties are equally spaced in their logarithms, (resamples, steps)."""
        wide = self.columns.problem.n < len(self.columns.values) - self.columns.intercept
        return np.asarray(self.largest[:, None] * np.geomspace(1, 1e-2 if wide else 1e-4, PENALTIES))

    def paths(self, penalties: Array, shorten: bool = True) -> Paths:
        """This returns the paths. With `shorten`, each ends where a smaller penalty no longer improves the fit."""
        (resamples, each), groups, steps = self.shape, self.columns.groups, penalties.shape[1]
        last = previous = self.start.beta
        going, lengths, explained = np.ones(resamples, bool), np.zeros(resamples, int), np.zeros(resamples)
        by_sample, tolerance = np.repeat(penalties, each, axis=0), 1e-9 if self.loss.quadratic else CLOSE
        beta, losses, solved = self._by_homotopy(by_sample, tolerance)
        converged = np.ones((len(self.samples), steps), bool)
        for step in range(steps):
            ended = np.repeat(~going, each)
            beta[step, ended] = last[ended]
            if len(live := self.samples[~ended & ~solved]):
                guess = last[live]
                if step > 1:  # the start is extrapolated from the last two solutions
                    falls = np.diff(by_sample[live, step - 2 : step + 1])
                    guess = guess + (guess - previous[live]) * np.nan_to_num(falls[:, 1:] / falls[:, :1])
                    guess *= groups.spread((groups.sums(guess * last[live]) > 0) | self.columns.kept)
                found = self._solve(live, by_sample[live, step], guess, last[live], tolerance)
                beta[step, live], losses[step, live], converged[live, step] = found.beta, found.loss, found.converged
            previous, last = last, beta[step]
            lengths[going] += 1
            share = 1 - (losses[step] / self.null.loss)[self.wholes[going]]
            gain, explained[going] = share - explained[going], share
            if shorten and step >= 4:
                going[going] = (share <= _FULL_FIT) & (gain >= _NO_GAIN * share * (self.alpha >= 1e-2))
            if not going.any():
                break
        steps = lengths.max()
        return Paths(
            penalties=penalties[:, :steps],
            beta=beta[:steps].swapaxes(0, 1).reshape(resamples, each, steps, -1),
            lengths=lengths,
            converged=converged[:, :steps].reshape(resamples, each, steps),
        )

    def _by_homotopy(self, penalties: Array, tolerance: float) -> tuple[Array, Array, Array]:
        """This returns what `Homotopy.follow` does. It solves no sample unless the path is piecewise linear."""
        most_active, (samples, steps) = min(self.columns.values.shape), penalties.shape
        plain = self.loss.quadratic and self.alpha == 1 and self.columns.groups.single
        if plain and most_active <= MOST_ACTIVE and steps == PENALTIES:
            return Homotopy(self.loss, self.l1, self.start, most_active).follow(penalties, tolerance * self.score_size)
        return np.empty((steps, *self.start.beta.shape)), np.empty((steps, samples)), np.zeros(samples, bool)

    def down_to(self, penalty: float) -> PenalizedSolution:
        """Each resample is solved exactly at one penalty, which is reached by halving. There must be no folds."""
        top = np.maximum(self.largest, penalty)
        steps = int(np.log2(top.max() / penalty)) + 2
        near = self.paths(np.geomspace(top, penalty, steps, axis=1), shorten=False).beta[:, 0, -1]
        return self.exactly(np.full(len(near), penalty), near)

    def exactly(self, penalties: Array, near: Array) -> PenalizedSolution:
        """Each resample is solved exactly at its penalty, starting from a solution that is near."""
        return self._solve(self.wholes, penalties, near, near, EXACT)
