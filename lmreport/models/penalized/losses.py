"""A loss is half the mean deviance of many samples of the same rows, with its gradient and its Hessian.

A sample is a row of weights. In every method, `which` numbers the samples, and `beta` has a row for each of those.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from lmreport.blocks import Array
from lmreport.models.information import observed_information
from lmreport.models.penalized.columns import Columns

_MOST_CACHED = 2_000  # columns, past which a Hessian is made only for the columns in use
_CELLS = 2_000_000  # of a temporary array
_SINGLE_PRECISION = range(200_000, 50_000_000)  # cells, for which a copy in single precision repays its memory


def _gram(values: Array, weight: Array) -> Array:
    """The Gram matrix has the weighted products of the columns in `values`, (columns, columns)."""
    total, step = np.zeros((len(values), len(values))), max(256, _CELLS // 16 // len(values))
    if 2 * np.count_nonzero(weight) < len(weight):
        values, weight = values.compress(weight > 0, axis=1), weight[weight > 0]
    for start in range(0, len(weight), step):
        weighted = values[:, start : start + step] * np.sqrt(weight[start : start + step])
        total += weighted @ weighted.T
    return total


def _grams(values: Array, weights: Array) -> Array:
    """Each row of weights gets a Gram matrix. Many small ones are a single product."""
    width = len(values)
    if len(weights) > width and width * values.size <= _CELLS:
        return np.asarray(weights @ (values[:, None] * values).reshape(width**2, -1).T).reshape(-1, width, width)
    return np.array([_gram(values, weight) for weight in weights])


def _submatrices(matrices: Array, which: Array, at: Array) -> Array:
    if len(which) == 1:
        return np.asarray(matrices[which[0]].take(at[0], axis=0).take(at[0], axis=1)[None])
    width = matrices.shape[1]
    return np.asarray(matrices.take(((which[:, None] * width + at) * width)[:, :, None] + at[:, None, :]))


class Loss(ABC):
    weights: Array  # (samples, rows), each row summing to 1
    quadratic: bool
    rough = False  # whether six digits of the gradient are enough

    @abstractmethod
    def __call__(self, which: Array, beta: Array) -> tuple[Array, Array]:
        """This returns each loss, which is infinite where a mean is out of range, and its gradient."""

    @abstractmethod
    def hessians(self, which: Array, at: Array) -> Array:
        """This returns the Hessians at each sample's columns `at`, (samples, k, k). They may be out of date."""

    @abstractmethod
    def products_with_last(self, at: Array) -> Array:
        """This returns a quadratic loss's Hessian between the last of each sample's columns `at` and all of them.

        The shape is (samples, k). Each call must have one more column than the call before.
        """

    @abstractmethod
    def times(self, at: Array, entries: Array) -> Array:
        """A quadratic loss's Hessians multiply the vectors with these `entries` at the latest columns `at`."""

    def root(self, sample: int, at: Array) -> Array | None:
        """This returns R with R R' the Hessian at these columns, (k, rows), if that is much the smaller matrix."""
        return None

    def refresh(self, which: Array) -> None:  # noqa: B027 - a quadratic loss has nothing to do
        """These Hessians are brought up to date."""


class GramLoss(Loss):
    """The loss of least squares is computed from Gram matrices, which take one pass over the rows."""

    quadratic = True

    def __init__(self, columns: Columns, weights: Array) -> None:
        """`weights` is (resamples, 1 + folds, rows). A fold's Gram matrix is its resample's, less the rows held out."""
        values, totals = columns.values, weights.sum(axis=2)
        self.weights = (weights / totals[..., None]).reshape(totals.size, -1)
        held_out = weights[:, :1] - weights[:, 1:]
        parts = [_grams(values, held_out[:, k]) for k in range(held_out.shape[1])]
        partition = parts and np.allclose(held_out.sum(axis=1), weights[:, 0], 1e-13, 0)
        whole = np.sum(parts, axis=0) if partition else _grams(values, weights[:, 0])
        self.grams = np.stack([whole, *(whole - part for part in parts)], axis=1).reshape(totals.size, *whole.shape[1:])
        self.grams /= totals.reshape(-1, 1, 1)
        # The mean is taken out so that the sums of squares keep their digits.
        y = columns.y - columns.offset
        self.origin = np.zeros(len(values))
        self.origin[: columns.intercept] = np.average(y, weights=columns.weight)
        y = y - self.origin[0]
        self.products, self.squares = (self.weights * y) @ values.T, self.weights @ (y * y)

    def __call__(self, which: Array, beta: Array) -> tuple[Array, Array]:
        beta, products = beta - self.origin, self.products[which]
        if beta.shape[1] > 64:
            gradient = np.array([self.grams[sample] @ row for sample, row in zip(which, beta)]) - products
        else:
            grams = self.grams if len(which) == len(self.grams) else self.grams[which]
            gradient = np.einsum("sij,sj->si", grams, beta) - products
        return (self.squares[which] + np.einsum("sj,sj->s", gradient - products, beta)) / 2, gradient

    def hessians(self, which: Array, at: Array) -> Array:
        return _submatrices(self.grams, which, at)

    def products_with_last(self, at: Array) -> Array:
        return np.asarray(self.grams[np.arange(len(at))[:, None], at[:, -1:], at])

    def times(self, at: Array, entries: Array) -> Array:
        samples, width = self.grams.shape[:2]
        places = at + width * np.arange(samples)[:, None]
        vectors = np.bincount(places.ravel(), entries.ravel(), samples * width).reshape(samples, width)
        return np.asarray((self.grams @ vectors[:, :, None])[:, :, 0])


class RowLoss(Loss):
    """The loss of any family takes a pass over the rows each time. A Hessian is kept until `refresh` discards it."""

    def __init__(self, columns: Columns, weights: Array) -> None:
        self.columns, self.quadratic = columns, columns.problem.linear
        self.weights = (weights / weights.sum(axis=2, keepdims=True)).reshape(-1, weights.shape[2])
        self.working = self.weights.copy()  # the weights of the last pass
        self.offset = columns.offset if columns.offset.any() else None
        width = len(columns.values)
        self.cached = np.zeros((len(self.weights), width, width)) if is_tall(columns) else None
        self.cached_total = np.zeros(len(self.weights))  # of the working weights behind each; zero if it is stale
        self.total = np.ones(len(self.weights))
        self.covered = np.zeros(width, bool)  # the columns that the cached Hessians have
        self.entered = np.zeros((len(self.weights), 0, columns.problem.n))  # what `products_with_last` has seen

    def __call__(self, which: Array, beta: Array) -> tuple[Array, Array]:
        columns, problem = self.columns, self.columns.problem
        family, link, used = problem.family, problem.link, np.flatnonzero(beta.any(axis=0))
        few = 3 * len(used) < beta.shape[1]
        scores = beta[:, used] @ columns.values[used] if few else beta @ columns.values
        loss, step = np.empty(len(which)), max(1, 16_000 // problem.n)  # a step's arrays stay in the processor's cache
        for start in range(0, len(which), step):
            at = slice(start, start + step)
            eta, weight = scores[at] if self.offset is None else scores[at] + self.offset, self.weights[which[at]]
            mu = link.mean(eta)
            loss[at] = np.einsum("sn,sn->s", weight, family.deviance(columns.y, mu)) / 2
            if link.name == family.canonical:
                working = weight * link.slope(eta, mu)
            else:  # with the expected information, a small sample converges slowly or not at all
                loss[at][~family.admits(mu).all(axis=1)] = np.inf
                factor, curvature = observed_information(family, link, eta, mu, columns.y)
                weight, working = weight * factor, weight * curvature
            self.working[which[at]] = working
            self.total[which[at]] = working.sum(axis=1)
            scores[at] = weight * (mu - columns.y)
        return np.where(np.isnan(loss), np.inf, loss), self._gradient(scores)

    @cached_property
    def _single_precision(self) -> Array:
        return self.columns.values.astype(np.float32)

    def _gradient(self, scores: Array) -> Array:
        """This returns the gradients. Single precision halves the time of reading a large table, if it is centred."""
        if self.rough and self.columns.intercept and self.columns.values.size in _SINGLE_PRECISION:
            gradient = scores.astype(np.float32) @ self._single_precision.T
            if 1e-20 < np.abs(gradient).max() < 1e20:
                return np.asarray(gradient, float)
        return np.asarray(scores @ self.columns.values.T)

    def root(self, sample: int, at: Array) -> Array | None:
        if len(at) < 2 * self.columns.problem.n:
            return None
        rows = np.flatnonzero(self.working[sample])
        return np.asarray(self.columns.values[at].take(rows, axis=1) * np.sqrt(self.working[sample, rows]))

    def products_with_last(self, at: Array) -> Array:
        new, slot = self.columns.values[at[:, -1]], at.shape[1] - 1
        if slot == self.entered.shape[1]:
            self.entered = np.pad(self.entered, ((0, 0), (0, slot + 64), (0, 0)))
        self.entered[:, slot] = new
        return np.asarray((self.entered[:, : slot + 1] @ (new * self.weights)[:, :, None])[:, :, 0])

    def times(self, at: Array, entries: Array) -> Array:
        fitted = (entries[:, None] @ self.entered[:, : at.shape[1]])[:, 0]
        return np.asarray((fitted * self.weights) @ self.columns.values.T)

    def refresh(self, which: Array) -> None:
        self.cached_total[which] = 0

    def hessians(self, which: Array, at: Array) -> Array:
        values = self.columns.values
        if self.cached is None:
            if at.size * values.shape[1] > _CELLS:
                return np.array([_gram(values[own], self.working[sample]) for sample, own in zip(which, at)])
            weighted = values[at] * np.sqrt(self.working[which])[:, None]
            return np.asarray(weighted @ weighted.transpose(0, 2, 1))
        if not self.covered[at].all():
            self.covered[at], self.cached_total[:] = True, 0
            self.covered |= len(values) < 32 or self.covered.mean() > 0.2
        if len(stale := which[self.cached_total[which] == 0]):
            known = np.flatnonzero(self.covered)
            grams = _grams(values if self.covered.all() else values[known], self.working[stale])
            self.cached[np.ix_(stale, known, known)], self.cached_total[stale] = grams, self.total[stale]
        return np.asarray(_submatrices(self.cached, which, at) * (self.total / self.cached_total)[which, None, None])


def is_tall(columns: Columns) -> bool:
    return len(columns.values) <= min(2 * columns.problem.n, _MOST_CACHED)
