"""Confidential figures draw means of bins in place of rows, and stop short of the extremes."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np

from lmreport.blocks import Array
from lmreport.confidential.counts import FEWEST, is_small, rounded
from lmreport.confidential.fields import public
from lmreport.plot_data import summaries
from lmreport.plot_data.types import (
    Association,
    BinnedResiduals,
    Boxes,
    Curve,
    Effect,
    Histogram,
    ModelPlotData,
    Overview,
    PlotData,
    Relation,
    Rootogram,
    Scale,
    Scatter,
    Value,
)

_MOST_BINS = 60
_NO_POINTS = Scatter(np.zeros(0), np.zeros(0))


def _runs(sizes: Array, least: float) -> Array:
    """Each row of `sizes` gets a bin, such that each of a bin's column sums is at least `least`.

    A last bin that falls short joins the one before it. If there is none, all get −1.
    """
    bins, number, held = np.zeros(len(sizes), int), 0, np.zeros(sizes.shape[1])
    for i, size in enumerate(sizes):
        bins[i], held = number, held + size
        if (held >= least).all():
            number, held = number + 1, 0 * held
    return np.minimum(bins, number - 1)


def _winsorized(values: Array) -> Array:
    """A wild value would pull its bin away from the others, and so show that row's value and where it lies in each
    panel. Values are therefore kept near the fifth lowest and highest, or the quartiles of a short list. The margin
    keeps an outer bin's mean from being exactly one of those."""
    ordered, depth = np.sort(values), min(FEWEST, len(values) // 4 + 1)
    low, high = ordered[depth - 1], ordered[-depth]
    return np.asarray(values.clip(low - (high - low) / 4, high + (high - low) / 4))


def _bin_means(x: Array, y: Array, outcomes: Array | None = None) -> Array:
    """This returns the means of x and y in bins along x, (2, bins).

    Equal x share a bin, and no bin has under five rows. If y has two values, `outcomes` marks the higher, and a bin has
    five rows of each.
    """
    if not len(x):
        return np.zeros((2, 0))
    _, places, sizes = np.unique(x, return_inverse=True, return_counts=True)
    if outcomes is None:
        bins = _runs(sizes[:, None], max(FEWEST, len(x) / _MOST_BINS))[places]
    else:
        events = np.bincount(places, outcomes)
        bins = _runs(np.column_stack([events, sizes - events, sizes * FEWEST * _MOST_BINS / len(x)]), FEWEST)[places]
    if bins.min() < 0:
        return np.zeros((2, 0))
    return np.array([np.bincount(bins, x), np.bincount(bins, y)]) / np.bincount(bins)


def _scatter(points: Scatter) -> Scatter:
    known = np.isfinite(points.x + points.y)
    if known.sum() < FEWEST:
        return _NO_POINTS
    x, y = _winsorized(points.x[known]), points.y[known]
    high = y == y.max() if len(np.unique(y)) == 2 else None
    y = _winsorized(y)
    if points.group is None:
        return Scatter(*_bin_means(x, y, high))
    groups = np.unique(group := points.group[known])
    means = [_bin_means(x[at], y[at], None if high is None else high[at]) for at in (group == one for one in groups)]
    x, y = np.hstack(means)
    return Scatter(x, y, np.repeat(groups, [own.shape[1] for own in means]))


def _round_range(low: float, high: float, steps: int) -> Array:
    """This returns round numbers between `low` and `high`, which divide that range into about `steps` steps."""
    if not high > low:
        return np.zeros(0)
    power = 10 ** np.floor(np.log10(rough := (high - low) / steps))
    step = power * max(k for k in (1, 2, 5) if k * power <= rough * (1 + 1e-9))
    return np.asarray(np.arange(np.ceil(low / step), np.floor(high / step) + 1) * step)


def _histogram(histogram: Histogram) -> Histogram | None:
    values = histogram.values
    if values is None or len(values) < 2 * FEWEST:
        return None
    low, high = summaries.bulk(values)
    if high - low <= 30 and (values % 1 == 0).all():
        edges = np.arange(low - 0.5, high + 1)
    else:
        edges = _round_range(low, high, int(np.clip(len(values) // 15, 3, 20)))
    if len(edges) < 2:
        return None
    counts = np.histogram(values, edges)[0]
    if is_small(len(values) - counts.sum()):
        edges, counts = edges[:-1], counts[:-1]
    counts = np.where(is_small(counts), 0, counts)
    if 2 * counts.sum() < len(values):  # the bars that are left would misstate the shape
        return None
    return Histogram(edges, counts, summaries.normal_counts(edges, len(values)) if histogram.normal else None)


def _boxes(boxes: Boxes) -> Boxes:
    """The whiskers shrink to the quartiles, or in a small group all but the median go."""
    counts = np.zeros(len(boxes.numbers)) if boxes.counts is None else boxes.counts
    numbers = np.where(counts[:, None] < 4 * FEWEST, boxes.numbers[:, [2]], boxes.numbers[:, [1, 1, 2, 3, 3]])
    numbers = rounded(numbers, np.fmax.reduce(boxes.numbers[:, 3] - boxes.numbers[:, 1], initial=0))
    return Boxes(np.where(counts[:, None] < FEWEST, np.nan, numbers), _NO_POINTS)


def _outcomes(shares: Curve) -> Array:
    """The outcomes are the counts of events and of others behind each proportion, (points, 2)."""
    counts = np.zeros(len(shares.x)) if shares.counts is None else shares.counts
    return (counts[:, None] * np.column_stack([shares.y, 1 - shares.y])).round()


def _pooled(shares: Curve, confidence: float) -> Curve | None:
    """Neighbouring bins are joined until each has five events and five others."""
    bins = _runs(_outcomes(shares), FEWEST)
    if shares.counts is None or not len(bins) or bins.min() < 0:
        return None
    return summaries.proportions(bins, shares.x, shares.y, shares.counts, confidence)


def _relation(confidence: float, relation: Relation) -> Relation:
    """A level with few rows leaves the axis."""
    scale, shares, boxes = relation.scale, relation.proportions, relation.boxes
    if not scale.levels:
        return replace(relation, proportions=shares and _pooled(shares, confidence))
    rows = np.zeros(len(scale.levels))
    if boxes and boxes.counts is not None:
        rows = boxes.counts
    elif shares:
        rows[shares.x.round().astype(int)] = _outcomes(shares).sum(axis=1)
    kept = np.flatnonzero(rows >= FEWEST)
    scale = replace(scale, levels=tuple(scale.levels[i] for i in kept))
    if boxes:
        return Relation(scale, boxes=Boxes(boxes.numbers[kept], _NO_POINTS, rows[kept]))
    if shares is None or shares.low is None or shares.high is None:
        return Relation(scale)
    at = np.isin(shares.x.round(), kept) & ~is_small(_outcomes(shares)).any(axis=1)
    x = np.searchsorted(kept, shares.x[at].round())
    return Relation(scale, proportions=Curve(x, shares.y[at], shares.low[at], shares.high[at]))


def _is_empty(relation: Relation) -> bool:
    shares, points = relation.proportions, relation.points
    marks = (shares and len(shares.x), points and len(_scatter(points).x), relation.boxes and relation.scale.levels)
    return not any(marks)


def _overview(confidence: float, overview: Overview) -> Overview:
    drawn = (one for one in overview.relations if not _is_empty(_relation(confidence, one)))
    return replace(overview, relations=tuple(drawn))


def _trimmed(curve: Curve) -> Curve:
    """The curve is drawn anew between round numbers, since its own points would lead back to the extremes."""
    ends = _round_range(*curve.bulk, 20) if curve.bulk else np.zeros(0)
    x = np.linspace(ends[0], ends[-1], 40) if len(ends) > 1 else np.zeros(0)
    y, low, high = (None if v is None else np.interp(x, curve.x, v) for v in (curve.y, curve.low, curve.high))
    assert y is not None
    return Curve(x, y, low, high)


def _is_common(value: Value | None, scale: Scale | None) -> bool:
    """A value of a predictor is common unless it is beyond the fifth lowest or highest."""
    if scale is None or scale.bulk is None or not isinstance(value, float):
        return True
    return scale.bulk[0] <= value <= scale.bulk[1]


def _common_curves(effect: Effect) -> Effect:
    """Only curves for groups have points, so no point loses its curve here."""
    kept = [i for i, value in enumerate(effect.values) if _is_common(value, effect.by)]
    if len(kept) == len(effect.values):
        return effect
    return replace(effect, values=tuple(effect.values[i] for i in kept), curves=tuple(effect.curves[i] for i in kept))


def _effect(effect: Effect) -> Effect:
    effect = _common_curves(effect)
    if effect.scale.levels:
        return replace(effect, points=None)
    return replace(effect, curves=tuple(map(_trimmed, effect.curves)))


def _is_drawn(effect: Effect) -> bool:
    return any(len(curve.x) for curve in _effect(effect).curves)


def _association(association: Association) -> Association | None:
    """A sentence quotes the moderator's value, and both ends of a range. Any other contrast starts at the median."""
    quoted = association.scale if association.kind == "range" else None
    kept = tuple(
        one
        for one in association.contrasts
        if all(_is_common(at, association.moderator) for at in (one.at, association.baseline))
        and all(_is_common(end, quoted) for end in (one.start, one.end))
    )
    return replace(association, contrasts=kept) if kept or not association.contrasts else None


def _rootogram(bars: Rootogram) -> Rootogram | None:
    """The bars stop before the first small one, and before the last five rows."""
    total = bars.observed.sum() / (1 - bars.beyond)
    left = total - np.cumsum(bars.observed)
    count = int(np.cumprod(~is_small(bars.observed) & (left > FEWEST - 0.5)).sum())
    if count < 2:
        return None
    return Rootogram(bars.edges[: count + 1], bars.observed[:count], bars.expected[:count], left[count - 1] / total)


def _model(confidence: float, model: ModelPlotData) -> ModelPlotData:
    binned, roc = None, model.roc
    if seen := model.residuals:
        level, spread = Scatter(seen.fitted, seen.residual), Scatter(seen.fitted, seen.spread)
        binned = BinnedResiduals(seen.kind, level, spread, seen.histogram, seen.relations)
    if roc:  # each of its own steps is a row
        grid = np.linspace(0, 1, 6)
        roc = Curve(np.r_[0, grid], np.r_[0, np.interp(grid, roc.x, roc.y).round(2)])
    calibration = model.calibration and _pooled(model.calibration, confidence)
    if model.calibration and not calibration:  # the heights of the ROC curve would count the few events
        roc = None
    holdout = model.holdout and _relation(confidence, model.holdout)
    if holdout and not (holdout.proportions or (holdout.points and len(holdout.points.x) >= FEWEST)):
        holdout = None
    return replace(
        model,
        associations=tuple(filter(None, map(_association, model.associations))),
        effects=tuple(filter(_is_drawn, model.effects)),
        binned=binned,
        roc=roc,
        calibration=calibration,
        holdout=holdout,
    )


def restricted_plot_data(plot_data: PlotData, confidence: float) -> PlotData:
    rules = {
        ModelPlotData: partial(_model, confidence),
        Overview: partial(_overview, confidence),
        Relation: partial(_relation, confidence),
        Scatter: _scatter,
        Histogram: _histogram,
        Boxes: _boxes,
        Effect: _effect,
        Rootogram: _rootogram,
    }
    with np.errstate(all="ignore"):
        return public(plot_data, rules)  # type: ignore[arg-type]
