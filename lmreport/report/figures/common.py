"""Marks and axes that several figures share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lmreport.blocks import Array
from lmreport.exhibits import Boxes, Curve, Histogram, Points, Relation, Scale
from lmreport.report.charts import marks
from lmreport.report.charts.marks import BLUE, INK, PALETTE, VERMILION, Axis, Mark, Panel, Size
from lmreport.report.context import Context


def axis_of(context: Context, scale: Scale) -> Axis:
    label = context.names.variable(scale.name, unit=True)
    if scale.omitted:
        label = context.words("axes.first_levels", name=label, count=len(scale.levels))
    return Axis(label, [context.names.level(level) for level in scale.levels], "date" if scale.date else "linear")


def size_for(panels: Sequence[Panel], small: bool = False) -> Size:
    """Long names of categories need the width, and a row should not be left with a gap."""
    lengths = [len(p.x.categories) * max(map(len, p.x.categories), default=0) for p in panels]
    if len(panels) == 1:
        return "wide"
    return "third" if small and len(panels) not in (2, 4) and max(lengths, default=0) <= 28 else "half"


def same_y(panels: Sequence[Panel]) -> list[Panel]:
    """One scale for all, so that a steeper line is a stronger association."""
    values = np.concatenate([mark.y for panel in panels for mark in panel.marks])
    values = values[np.isfinite(values)]
    limits = (float(values.min()), float(values.max())) if len(values) else None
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


def clouds(points: Points | None, colour: str = BLUE, x: Array | None = None) -> list[Mark]:
    """One for each group, in the group's colour."""
    if points is None:
        return []
    x = points.x if x is None else x
    if points.group is None:
        return [marks.cloud(x, points.y, colour)]
    return [
        marks.cloud(x[own], points.y[own], hue) for i, hue in enumerate(PALETTE) if (own := points.group == i).any()
    ]


def forest(axis: Axis, names: Sequence[str], numbers: Array, title: str = "", subtitle: str = "") -> Panel:
    """`numbers` has the estimates and both limits. Those that exclude no effect stand out."""
    null, at = float(axis.scale == "log"), np.arange(len(names))
    clear, many = (numbers[1] > null) | (numbers[2] < null), len(names) > 40
    drawn = [marks.rule(y=null, colour=INK)]
    for own, colour in ((~clear, marks.FAINT), (clear, BLUE)):
        estimate, low, high = numbers[:, own]
        drawn += intervals(at[own], estimate, low, high, colour, 2.5 if many else 7)
    rows = Axis(scale="hidden") if many else Axis(categories=names)
    return Panel(rows, axis, drawn, title, subtitle).transposed()
