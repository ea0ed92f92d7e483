"""Trends, boxes, histograms and proportions summarize a sample."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import scipy

from lmreport.blocks import Array
from lmreport.plot_data.types import Boxes, Curve, Histogram, Relation, Scale, Scatter

MOST_LEVELS = 40
_TREND_ROWS = 20
_MOST_OUTLIERS = 300


def trend(x: Array, y: Array) -> Curve | None:
    """The trend is a local line with tricube weights over the nearest 75% of the points (Cleveland, 1979)."""
    known = np.isfinite(x + y)
    x, y = x[known], y[known]
    if len(x) < _TREND_ROWS or len(np.unique(x)) < 6 or np.ptp(x) < 1e-10 * np.abs(x).max():
        return None
    grid = np.linspace(np.quantile(x, 0.01), np.quantile(x, 0.99), 25)
    gaps = x - grid[:, None]
    distance, nearest = np.abs(gaps), len(x) * 3 // 4
    distance /= np.partition(distance, nearest, axis=1)[:, [nearest]]
    weight = np.maximum(1 - distance * distance * distance, 0)
    weight *= weight * weight
    weight /= weight.sum(axis=1, keepdims=True)
    centre = (weight * gaps).sum(axis=1)
    gaps -= centre[:, None]
    variance = (weight * gaps * gaps).sum(axis=1)
    fitted = weight @ y - (weight * gaps) @ y / variance * centre
    # Beside a heap of tied values, a local line would be extrapolated far beyond the points that gave it.
    near = centre * centre < 9 * variance
    return Curve(grid[near], np.clip(fitted[near], y.min(), y.max())) if near.sum() > 1 else None


def bulk(values: Array) -> tuple[float, float]:
    """The bulk runs from the fifth lowest to the fifth highest value. Both are NaN if there are too few."""
    ordered = np.sort(values[np.isfinite(values)])
    return (float(ordered[4]), float(ordered[-5])) if len(ordered) >= 10 else (np.nan, np.nan)


def boxes(codes: Array, y: Array, count: int) -> Boxes:
    numbers, outside = np.full((count, 5), np.nan), np.zeros(len(y), bool)
    for i in range(count):
        if len(values := y[here := (codes == i) & np.isfinite(y)]):
            q1, median, q3 = np.quantile(values, [0.25, 0.5, 0.75])
            inside = (values >= q1 - 1.5 * (q3 - q1)) & (values <= q3 + 1.5 * (q3 - q1))
            numbers[i] = values[inside].min(initial=q1), q1, median, q3, values[inside].max(initial=q3)
            outside[here] = ~inside
    far = np.flatnonzero(outside)
    far = far[np.argsort(-np.abs(y[far] - numbers[codes[far], 2]), kind="stable")[:_MOST_OUTLIERS]]
    return Boxes(numbers, Scatter(codes[far], y[far]), np.bincount(codes[np.isfinite(y)], minlength=count))


def histogram(values: Array) -> Histogram:
    """Whole numbers that span at most 30 get a bar each."""
    low, high = values.min(), values.max()
    if high - low <= 30 and (values % 1 == 0).all():
        edges = np.arange(low - 0.5, high + 1)
    else:
        edges = np.linspace(low, high, int(np.clip(1.5 * len(values) ** 0.45, 5, 30)) + 1)
    return Histogram(edges, np.histogram(values, edges)[0], values=values)


def normal_counts(edges: Array, count: float) -> Curve:
    """The standard normal density is scaled to a histogram of `count` values in bars between these edges."""
    x = np.linspace(min(edges[0], -3), max(edges[-1], 3), 60)
    return Curve(x, count * (edges[1] - edges[0]) * np.exp(-x * x / 2) / np.sqrt(2 * np.pi))


def normal_order_quantiles(at: Array, count: int, probabilities: Sequence[float]) -> Array:
    """This returns quantiles of the order statistics `at` (from 0) of `count` normal values, (probabilities, at)."""
    return np.asarray(scipy.special.ndtri(scipy.special.betaincinv(at + 1, count - at, np.c_[list(probabilities)])))


def proportions(codes: Array, x: Array, y: Array, weight: Array, confidence: float) -> Curve:
    """Each code gets its mean of x and its proportion, with Wilson's (1927) interval."""
    codes = np.unique(codes, return_inverse=True)[1]
    n, z = np.bincount(codes, weight), scipy.special.ndtri((1 + confidence) / 2)
    share = np.bincount(codes, weight * y) / n
    centre, margin = share + z * z / (2 * n), z * np.sqrt(np.maximum(share * (1 - share) + z * z / (4 * n), 0) / n)
    low, high = (centre + np.outer([-1, 1], margin)) / (1 + z * z / n)
    return Curve(np.bincount(codes, weight * x) / n, share, low, high, counts=n)


def equal_bins(x: Array) -> Array:
    """Each value gets its bin, among up to ten of equal size. A few distinct values get one each."""
    distinct, codes = np.unique(x, return_inverse=True)
    count = int(np.clip(len(x) // 20, 3, 10))
    return codes if len(distinct) <= 10 else np.searchsorted(np.quantile(x, np.arange(1, count) / count), x)


def relation(scale: Scale, x: Array, y: Array, trials: Array | None = None, confidence: float = 0.95) -> Relation:
    """With `trials`, y holds proportions. For a factor, x holds codes."""
    known = np.isfinite(x + y) & ((x >= 0) & (x < len(scale.levels)) if scale.levels else True)
    x, y = x[known], y[known]
    if trials is not None and len(x):
        codes = x if scale.levels else equal_bins(x)
        return Relation(scale, proportions=proportions(codes, x, y, trials[known], confidence))
    if scale.levels:
        return Relation(scale, boxes=boxes(x, y, len(scale.levels)))
    return Relation(scale, Scatter(x, y), trend(x, y))


def factor_scale(name: str, levels: tuple[str, ...]) -> Scale:
    return Scale(name, levels[:MOST_LEVELS], omitted=max(0, len(levels) - MOST_LEVELS))


def thinned(count: int, size: int) -> Array:
    """At most `size` of the `count` positions are kept, more densely towards both ends."""
    if count <= size:
        return np.arange(count)
    return np.unique(np.round((count - 1) * (1 - np.cos(np.linspace(0, np.pi, size))) / 2).astype(int))
