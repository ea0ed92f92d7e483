"""Durbin and Watson's test for positive autocorrelation is exact below 100 rows and normal above, as in `lmtest`."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import scipy

from lmreport.blocks import Array
from lmreport.models import Test

EXACT_BELOW = 100


def _squares(rows: Array) -> tuple[Array, float]:
    """The first differences give their cross-products, and the second differences their sum of squares."""
    steps = np.subtract(rows.T[:, 1:], rows.T[:, :-1], order="C")
    products, flat = steps @ steps.T, steps.ravel()
    if len(rows) < 3:
        return products, 0.0
    first, last = steps[:, 0], steps[:, -1]
    neighbours = flat[1:] @ flat[:-1] - first[1:] @ last[:-1]
    return products, float(2 * products.trace() - first @ first - last @ last - 2 * neighbours)


@dataclass(frozen=True, eq=False)
class Differences:
    """A block has sums over its neighbouring rows, and keeps the rows at each end to join other blocks."""

    products: Array
    curvature: float
    head: Array
    tail: Array

    @staticmethod
    def of(rows: Array) -> Differences:
        return Differences(*_squares(rows), rows[:2].copy(), rows[-2:].copy())

    def __add__(self, other: Differences) -> Differences:
        products = self.products + other.products + _squares(np.vstack([self.tail[-1:], other.head[:1]]))[0]
        curvature = self.curvature + other.curvature + _squares(np.vstack([self.tail, other.head]))[1]
        head, tail = np.vstack([self.head, other.head])[:2], np.vstack([self.tail, other.tail])[-2:]
        return Differences(products, curvature, head, tail)


def durbin_watson(residuals: Differences, sums: Differences, rss: float, n: int, hat_root: Array) -> Test:
    """`sums` are the differences of the hat root. The exact test needs `hat_root` itself, with every row."""
    statistic, df = float(residuals.products[0, 0] / rss), n - hat_root.shape[1]
    if df < 2:
        return Test("durbin_watson", statistic=statistic)
    if n < EXACT_BELOW:
        steps = np.diff(np.linalg.qr(hat_root, "complete").Q[:, n - df :], axis=0)
        p_value = _chance_below_zero(np.linalg.eigvalsh(steps.T @ steps) - statistic)
    else:
        ends = sum(np.square(np.diff(rows, axis=0)).sum() for rows in (sums.head, sums.tail))
        first = 2 * (n - 1) - sums.products.trace()
        second = 2 * (3 * n - 4) - 2 * (sums.curvature + ends) + np.square(sums.products).sum()
        variance = 2 * (second - first * first / df) / (df * (df + 2))
        p_value = float(scipy.special.ndtr((statistic - first / df) / np.sqrt(variance)))
    return Test("durbin_watson", statistic=statistic, p_value=p_value)


def _chance_below_zero(weights: Array) -> float:
    """P(Σ wᵢ χ²₁ < 0) is found by Laplace inversion through the saddle point, which keeps small tails exact."""
    if weights.min() >= 0 or weights.max() <= 0:
        return float(weights.max() <= 0)
    grid = np.linspace(0.02, 0.98, 25) / (2 * weights.min())
    saddle = grid[np.argmin(-np.log1p(-2 * np.outer(grid, weights)).sum(axis=1) / 2 - np.log(-grid))]
    u = np.arange(0, 5 + 60 / len(weights), 0.1)
    width = min(-saddle, saddle - 1 / (2 * weights.min()))
    s = saddle + 1j * width * np.sinh(u)
    real, imaginary = 1 - 2 * saddle * weights, -2 * np.outer(s.imag, weights)  # complex logarithms are slow
    logarithm = np.log(real**2 + imaginary**2).sum(axis=1) / 2 + 1j * np.arctan(imaginary / real).sum(axis=1)
    values = (np.exp(-logarithm / 2) / -s).real * width * np.cosh(u)
    return float(np.clip((values.sum() - values[0] / 2) * 0.1 / np.pi, 0, 1))
