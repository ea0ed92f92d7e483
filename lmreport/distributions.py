"""This module has tail areas, always survival functions, and quantiles. An infinite `df` means a known dispersion."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

import numpy as np
import scipy

from lmreport.blocks import Array


def t_p_value(statistic: Any, df: Any) -> Any:
    """The p-value is two-sided."""
    below = -np.abs(statistic)
    return 2 * (scipy.special.ndtr(below) if np.isinf(df).all() else scipy.special.stdtr(df, below))


def t_critical(confidence: float, df: Any) -> Any:
    tail = (1 - confidence) / 2
    return -(scipy.special.ndtri(tail) if np.isinf(df).all() else scipy.special.stdtrit(df, tail))


def chi_squared_p_value(statistic: Any, df: Any) -> Any:
    return scipy.special.chdtrc(df, np.maximum(statistic, 0))


def f_p_value(statistic: Any, df: Any, df_residual: Any) -> Any:
    return scipy.special.fdtrc(df, df_residual, np.maximum(statistic, 0))


_STEP, _WIDEST = 0.02, 54.0  # the tail of a wider range is below the smallest float


@cache
def _log_range_tail(k: int) -> Array:
    """log P(the range of k normals > w) is found on a grid of w, by the trapezoid rule over their maximum z."""
    w = np.arange(0, _WIDEST, _STEP)[:, None]
    z = w / 2 + np.arange(-72, 73) / 8
    below = scipy.special.ndtr(z)
    with np.errstate(divide="ignore"):
        some_outside = -np.expm1((k - 1) * np.log1p(-scipy.special.ndtr(z - w) / below))
        tail = (k * np.exp(-z * z / 2) * below ** (k - 1) * some_outside).sum(axis=1) / (8 * np.sqrt(2 * np.pi))
    return np.log(np.maximum(tail, 1e-320))


def tabulated_tail(table: Array, step: float, w: Array) -> Array:
    """The tail at `w` is found by cubic interpolation in a table of its logarithm at 0, `step`, and so on."""
    position = np.minimum(np.nan_to_num(w) / step, len(table) - 2)
    first = np.clip(position.astype(int) - 1, 0, len(table) - 4)
    t = position - first
    a, b, c, d = (table[first + i] for i in range(4))
    return np.exp(a + t * (b - a + (t - 1) / 2 * (c - 2 * b + a + (t - 2) / 3 * (d - 3 * c + 3 * b - a))))


def tukey_p_value(statistic: Array, k: int, df: Array | float) -> Array:
    """This returns Tukey's p-values for the t statistics of pairs among k means."""
    if k <= 2:
        return np.asarray(t_p_value(statistic, df))
    return studentized_tail(partial(tabulated_tail, _log_range_tail(k), _STEP), np.sqrt(2) * np.abs(statistic), df)


def studentized_tail(tail: Callable[[Array], Array], q: Array, df: Array | float) -> Array:
    """The tail is P(W / s > q), where W has this `tail` and s² is χ² over its `df`. The integral is over log s."""
    if np.isinf(df).all():
        return np.where(np.isnan(q), np.nan, np.minimum(tail(q), 1))
    tails, both = [], np.column_stack(np.broadcast_arrays(q, df))
    for chunk, df in (np.hsplit(part, 2) for part in np.array_split(both, len(q) // 200 + 1)):
        reach = 9 / np.sqrt(2 * df)
        low, high = -np.log1p(chunk**2 / (2 * df)) / 2 - reach - 30 / df, np.minimum(reach, 2.5)
        t = low + (high - low) * np.linspace(0, 1, 600 if np.any(df < 5) else 200)
        scale = np.log(2) + df / 2 * (np.log(df / 2) - 1) - scipy.special.gammaln(df / 2)
        density = np.exp(scale + df * (t - np.expm1(2 * t) / 2))
        tails.append((density * tail(chunk * np.exp(t))).sum(axis=1) * (t[:, 1] - t[:, 0]))
    return np.minimum(np.concatenate(tails), 1)


def tukey_critical(confidence: float, k: int, df: Array | float) -> Any:
    """This returns the critical t for pairs among k means. For many `df`, its ratio to Bonferroni's is interpolated."""
    distinct = np.unique(np.asarray(df)[np.asarray(df) > 0])
    if len(distinct) <= 1:
        return _tukey_critical(confidence, k, distinct[0] if len(distinct) else np.nan)
    knots = distinct if len(distinct) <= 40 else np.geomspace(distinct[0], distinct[-1], 200)
    exact, bonferroni = [_tukey_critical(confidence, k, knot) for knot in knots], 1 - (1 - confidence) / math.comb(k, 2)
    ratio = np.interp(np.log(df), np.log(knots), exact / t_critical(bonferroni, knots))
    return ratio * t_critical(bonferroni, df)


@lru_cache(maxsize=1_000)
def _tukey_critical(confidence: float, k: int, df: float) -> float:
    """The value lies between the unadjusted one and Bonferroni's, and is found by narrowing a grid."""
    low, high = t_critical(confidence, df), t_critical(1 - (1 - confidence) / max(1, k * (k - 1) / 2), df)
    if k <= 2 or np.isnan(low):
        return low
    for _ in range(4):
        grid = np.geomspace(low, high, 33)
        log_p = np.log(tukey_p_value(grid, k, df))
        above = int(np.clip(np.searchsorted(-log_p, -np.log1p(-confidence)), 1, 32))
        low, high = grid[above - 1], grid[above]
    return float(np.interp(-np.log1p(-confidence), -log_p, grid))
