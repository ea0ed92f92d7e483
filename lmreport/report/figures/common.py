"""Several figures share these marks and axes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lmreport.blocks import Array
from lmreport.plot_data.types import Boxes, Curve, Histogram, Relation, Scale, Scatter
from lmreport.report.charts import marks
from lmreport.report.charts.marks import BLUE, INK, PALETTE, VERMILION, Axis, Mark, Panel, Size
from lmreport.report.context import Context
from lmreport.report.model_view import ModelView

MOST_NAMED, MOST_INTERVALS = 40, 80  # of a forest plot


def axis_of(context: Context, scale: Scale) -> Axis:
    label = context.names.variable(scale.name, unit=True)
    if scale.omitted:
        label = context.words("axes.first_levels", name=label, count=len(scale.levels))
    return Axis(label, [context.names.level(level) for level in scale.levels], "date" if scale.date else "linear")


def response_axis(model: ModelView, label: str) -> Axis:
    return Axis(label, scale="percent" if model.binomial else "linear")


def legend(context: Context, heading: str, names: Iterable[str], omitted: int) -> list[tuple[str, str]]:
    """The legend gives each name the next colour, and counts the levels that were left out."""
    more = [(context.words("effects.more_levels", count=omitted), "")] if omitted else []
    return [(heading, ""), *zip(names, PALETTE), *more]


def estimates_of(rows: Iterable[Any]) -> Array:
    """The array holds the rows' estimates, lower limits and upper limits, (3, rows)."""
    return np.array([(row.estimate, row.conf_low, row.conf_high) for row in rows]).T


def size_for(panels: Sequence[Panel], small: bool = False) -> Size:
    """Panels that may be `small` stand three in a row, unless their categories need more width or they are 2 or 4."""
    lengths = [len(p.x.categories) * max(map(len, p.x.categories), default=0) for p in panels]
    if len(panels) == 1:
        return "wide"
    return "third" if small and len(panels) not in (2, 4) and max(lengths, default=0) <= 28 else "half"


def _range(parts: Sequence[Array]) -> tuple[float, float] | None:
    values = np.concatenate(parts)
    values = values[np.isfinite(values)]
    return (float(values.min()), float(values.max())) if len(values) else None


def same_y(panels: Sequence[Panel]) -> list[Panel]:
    """The panels are put on one vertical scale, so that a steeper line is a stronger association."""
    limits = _range([mark.y for panel in panels for mark in panel.marks])
    return [replace(panel, y=replace(panel.y, limits=limits)) for panel in panels]


def intervals(x: Any, y: Any, low: Any, high: Any, colour: str = BLUE, size: float = 7) -> list[Mark]:
    return [marks.segments(x, low, x, high, colour, size / 3.5), marks.dots(x, y, colour, size)]


def trend_marks(trend: Curve | None) -> list[Mark]:
    return [marks.line(trend.x, trend.y, VERMILION, 1.8)] if trend else []


def box_marks(boxes: Boxes) -> list[Mark]:
    at, (low, q1, median, q3, high) = np.arange(len(boxes.numbers)), boxes.numbers.T
    return [
        marks.segments(np.r_[at, at], np.r_[low, q3], np.r_[at, at], np.r_[q1, high], BLUE, 1.2),
        marks.rectangles(np.where(np.isnan(q1), np.nan, at - 0.3), q1, at + 0.3, q3, BLUE, 0.3),
        marks.segments(at - 0.3, median, at + 0.3, median, BLUE, 2.2),
        marks.dots(boxes.outliers.x, boxes.outliers.y, BLUE, 4, 0.7),
    ]


def histogram_marks(histogram: Histogram) -> list[Mark]:
    edges, gap = histogram.edges, 0.04 * np.diff(histogram.edges)
    bars = marks.rectangles(edges[:-1] + gap, 0, edges[1:] - gap, histogram.counts, BLUE, 0.5)
    return [bars, *trend_marks(histogram.normal)]


def relation_marks(relation: Relation) -> list[Mark]:
    if shares := relation.proportions:
        return intervals(shares.x, shares.y, shares.low, shares.high, size=6)
    if relation.boxes:
        return box_marks(relation.boxes)
    return [*clouds(relation.points), *trend_marks(relation.trend)]


def clouds(points: Scatter | None, colour: str = BLUE) -> list[Mark]:
    """Each group gets a cloud in its own colour. Without groups, there is one cloud in `colour`."""
    if points is None:
        return []
    x, y, group = points.x, points.y, points.group
    if group is None:
        return [marks.cloud(x, y, colour)]
    return [marks.cloud(x[own], y[own], hue) for i, hue in enumerate(PALETTE) if (own := group == i).any()]


def in_columns(panel: Panel) -> list[Panel]:
    """A panel of many rows is split into two halves on one scale, so that it fits on a page."""
    names, half = panel.y.categories, (len(panel.y.categories) + 1) // 2
    if len(names) <= 20:
        return [panel]
    x = replace(panel.x, limits=_range([mark.x for mark in panel.marks]))
    return [
        replace(panel, x=x, y=Axis(categories=own), marks=[_rows(mark, start, len(own)) for mark in panel.marks])
        for start, own in ((0, names[:half]), (half, names[half:]))
    ]


def _rows(mark: Mark, start: int, count: int) -> Mark:
    return replace(mark, y=np.where((mark.y >= start) & (mark.y < start + count), mark.y - start, np.nan))


def forest(
    axis: Axis, names: Sequence[str], numbers: Array, title: str = "", subtitle: str = "", most_named: int = MOST_NAMED
) -> Panel:
    """The forest plot draws `numbers`, which holds the estimates and both limits, (3, names).

    An interval is blue if it excludes the null value, and otherwise grey.
    """
    null, at, named = float(axis.scale == "log"), np.arange(len(names)), len(names) <= most_named
    clear, spaced = (numbers[1] > null) | (numbers[2] < null), at % math.ceil(len(at) / MOST_INTERVALS) == 0
    drawn = [marks.rule(y=null, colour=INK)]
    for own, colour in ((spaced & ~clear, marks.FAINT), (spaced & clear, BLUE)):
        estimate, low, high = numbers[:, own]
        drawn += intervals(at[own], estimate, low, high, colour, 7 if named else 3)
    if not named:
        drawn.append(marks.dots(at, numbers[0], INK, 2.5))
    return Panel(Axis(categories=names) if named else Axis(scale="hidden"), axis, drawn, title, subtitle).transposed()
