"""The Shapiro–Wilk test uses Royston's (1992, 1995) approximations, as in R. SciPy's takes 0.5 s to import."""

from __future__ import annotations

import numpy as np
import scipy

from lmreport.blocks import Array
from lmreport.models import Test

# Corrections to the two largest weights, as polynomials in 1/√n, highest power first.
_CORRECTIONS = (
    (-2.706056, 4.434685, -2.07119, -0.147981, 0.221157, 0),
    (-3.582633, 5.682633, -1.752461, -0.293762, 0.042981, 0),
)


def _weights(n: int) -> Array:
    if n == 3:
        return np.sqrt(0.5) * np.array([-1, 0, 1])
    scores = scipy.special.ndtri((np.arange(1, n + 1) - 0.375) / (n + 0.25))
    weights, ends = scores / np.linalg.norm(scores), 2 if n > 5 else 1
    largest = np.array([weights[-1 - i] + np.polyval(_CORRECTIONS[i], n**-0.5) for i in range(ends)])
    middle = scores[ends:-ends] * np.sqrt(1 - 2 * largest @ largest) / np.linalg.norm(scores[ends:-ends])
    return np.concatenate([-largest, middle, largest[::-1]])


def shapiro_wilk(values: Array) -> Test:
    n, x = len(values), np.sort(values - values.mean())
    if n < 3 or not x @ x > 0:
        return Test("shapiro_wilk")
    w = min(float((_weights(n) @ x) ** 2 / (x @ x)), 1.0)
    if n == 3:
        return Test("shapiro_wilk", statistic=w, p_value=max(0, 6 / np.pi * np.arcsin(np.sqrt(w)) - 2))
    y = np.log1p(-w)
    if n <= 11:
        y = -np.log(0.459 * n - 2.273 - y)
        mean = np.polyval((-6.714e-4, 0.025054, -0.39978, 0.544), n)
        log_sd = np.polyval((-0.0020322, 0.062767, -0.77857, 1.3822), n)
    else:
        mean = np.polyval((0.0038915, -0.083751, -0.31082, -1.5861), np.log(n))
        log_sd = np.polyval((0.0030302, -0.082676, -0.4803), np.log(n))
    return Test("shapiro_wilk", statistic=w, p_value=float(scipy.special.ndtr((mean - y) / np.exp(log_sd))))


def skewness_and_kurtosis(values: Array) -> tuple[float, float]:
    """Both are zero for a normal distribution."""
    z = (values - values.mean()) / values.std()
    squares = z * z
    return float(squares @ z) / len(z), float(squares @ squares) / len(z) - 3
