"""Dunnett's (1955) test rests on the distribution of the largest of several correlated |t|.

Comparisons with one control usually have the correlations λᵢλⱼ, and then the probability is a double integral that
the trapezoid rule gives to six digits or more. Any other correlation, as after adjusting for a covariate, adds a small
difference from the nearest such one, which is found on fixed quasi-random directions.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import scipy

from lmreport.blocks import Array
from lmreport.distributions import f_p_value, studentized_tail, t_critical, t_p_value, tabulated_tail

_DIRECTIONS = 2**17
_STEP = 0.04
_BINS = 1_000


@dataclass(frozen=True, eq=False)
class LargestT:
    correlation: Array

    @staticmethod
    def of(root: Array) -> LargestT:
        """`root @ root.T` is the covariance of the differences."""
        unit = root / np.linalg.norm(root, axis=1, keepdims=True)
        return LargestT(unit @ unit.T)

    @cached_property
    def _loadings(self) -> Array:
        """These λ give the products λᵢλⱼ nearest to the correlations."""
        others = self.correlation - np.eye(len(self.correlation))
        loadings = np.full(len(others), np.sqrt(np.abs(others).sum() / (others.size - len(others))))
        for _ in range(200):
            rest = np.maximum(loadings @ loadings - loadings**2, 1e-300)
            loadings = np.clip((loadings + others @ loadings / rest) / 2, -0.995, 0.995)
        return loadings

    @cached_property
    def _log_tail(self) -> Array:
        """log P(the largest |z| > w) is tabulated in w, by integrating over the normal that all z share."""
        loadings, counts = np.unique(self._loadings.round(12), return_counts=True)
        spreads = np.sqrt(1 - loadings**2)
        step = min(0.25, spreads.min() / 2)
        w, shared = np.arange(0, 37, _STEP)[:, None], np.arange(step / 2, 42, step)
        inside = np.zeros((len(w), len(shared)))
        with np.errstate(divide="ignore"):
            for loading, spread, count in zip(loadings, spreads, counts):
                outside = sum(scipy.special.ndtr((sign * loading * shared - w) / spread) for sign in (-1, 1))
                inside += count * np.log1p(-np.minimum(outside, 1))
        tail = -np.expm1(inside) @ np.exp(-(shared**2) / 2) * step * np.sqrt(2 / np.pi)
        return np.asarray(np.log(np.maximum(tail, 1e-320)))

    @cached_property
    def _remainder(self) -> tuple[Array, Array]:
        """Along a direction, the largest |z| is a multiple of the normal vector's length.

        The result has those multiples, and how much more often each occurs under the correlations than under λᵢλⱼ.
        """
        k, products = len(self.correlation), np.outer(self._loadings, self._loadings)
        np.fill_diagonal(products, 1)
        if np.abs(products - self.correlation).max() < 1e-9:
            return np.zeros(0), np.zeros(0)
        from scipy.stats import qmc

        roots = [(v * np.sqrt(np.maximum(e, 0))) @ v.T for e, v in map(np.linalg.eigh, (self.correlation, products))]
        points, shares = qmc.Sobol(k, seed=0), np.zeros(_BINS + 2)
        for _ in range(_DIRECTIONS // 2**13):
            normal = scipy.special.ndtri(points.random(2**13).clip(1e-12))
            directions = normal / np.linalg.norm(normal, axis=1, keepdims=True)
            for sign, root in zip((1, -1), roots):
                bins, part = np.divmod(np.abs(directions @ root).max(axis=1) * _BINS, 1)
                for shift, weights in enumerate((1 - part, part)):
                    shares += sign * np.bincount(bins.astype(int) + shift, weights, len(shares)) / _DIRECTIONS
        return np.flatnonzero(shares) / _BINS, shares[shares != 0]

    def p_value(self, statistic: Array, df: Array) -> Array:
        """Each p-value is the chance that some |t| exceeds its statistic, held within Bonferroni's bounds."""
        size, k, (multiples, shares) = np.abs(statistic), len(self.correlation), self._remainder
        tail = studentized_tail(partial(tabulated_tail, self._log_tail, _STEP), size, df)
        if len(shares):
            lengths = np.square(size[:, None] / multiples) / k
            tail += f_p_value(lengths, k, np.minimum(df, 1e9)[:, None]) @ shares
        single = t_p_value(size, df)
        return np.asarray(np.clip(tail, single, np.minimum(k * single, 1)))

    def critical(self, confidence: float, df: Array) -> Array:
        """Some |t| exceeds the critical value with the chance 1 − `confidence`. Each of the `df` has its own."""
        distinct, places = np.unique(df, return_inverse=True)
        low = np.broadcast_to(t_critical(confidence, distinct), distinct.shape)
        high = t_critical(1 - (1 - confidence) / len(self.correlation), distinct)
        for _ in range(32):
            middle = (low + high) / 2
            above = self.p_value(middle, distinct) > 1 - confidence
            low, high = np.where(above, middle, low), np.where(above, high, middle)
        return np.asarray(middle[places])
