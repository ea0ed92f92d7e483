"""Panels become drawings, with titles, legends and axes measured so that nothing overlaps."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lmreport.blocks import Array
from lmreport.messages import Words, plain
from lmreport.report.charts.marks import FAINT, GRID, INK, MUTED, Mark, Panel, Size, cloud
from lmreport.report.charts.primitives import RIGHT_MARGIN, PlotArea, Primitive, Shape, Text
from lmreport.report.charts.scales import TICK_SIZE, AxisRange
from lmreport.report.charts.text_metrics import shortened, width_of, wrapped

# The width of a panel, the least height of its plotting area, and how many stand in a row.
SIZES: dict[Size, tuple[int, int, int]] = {"third": (228, 128, 3), "half": (342, 168, 2), "wide": (500, 200, 1)}
_MOST_TRANSPOSED = 15  # categories; more would make a panel too tall
_TITLE, _LABEL = 12, 11  # sizes of type
_LINE, _TIGHT = 13.5, 11  # heights of a line of text


@dataclass(frozen=True, eq=False)
class Drawing:
    width: int
    height: int
    primitives: Sequence[Primitive]
    description: str
    dense: bool  # whether its points are drawn as a density


def lay_out(panels: Sequence[Panel], size: Size, words: Words) -> list[list[Drawing]]:
    """The drawings are returned row by row. The plotting areas of a row are level with each other."""
    width, least, columns = SIZES[size]
    rows = []
    with np.errstate(all="ignore"):
        for start in range(0, len(panels), columns):
            row = [_oriented(panel, width) for panel in panels[start : start + columns]]
            heads = [_head(panel, width) for panel in row]
            top = max(height for _, height in heads) + 8
            bottom = top + max(_height(panel, least, size) for panel in row)
            rows.append([_drawing(panel, head, width, top, bottom, words) for panel, (head, _) in zip(row, heads)])
    return rows


def _oriented(panel: Panel, width: int) -> Panel:
    """A panel is transposed if it has a few categories whose names do not fit side by side."""
    names = panel.x.categories
    widest = max((width_of(plain(name), TICK_SIZE) for name in names), default=0)
    tight = len(names) * (widest + 6) > width - 70 and not panel.y.categories
    return panel.transposed() if tight and len(names) <= _MOST_TRANSPOSED else panel


def _height(panel: Panel, least: int, size: Size) -> float:
    count = len(panel.y.categories)
    long = any(width_of(plain(name), TICK_SIZE) > 0.42 * SIZES[size][0] for name in panel.y.categories)
    row = 26 if count <= 8 or (long and count <= 25) else 19 if count <= 20 else 14
    return max(count * row, 60 if count and size == "wide" else least)


def _head(panel: Panel, width: int) -> tuple[list[Primitive], float]:
    """This returns the title, the subtitle and the legend, and where they end."""
    drawn: list[Primitive] = []
    y, room = 2.0, width - RIGHT_MARGIN
    for text in wrapped(plain(panel.title), _TITLE, room, 3, bold=True):
        drawn.append(Text(2, y := y + _LINE + 1, text, _TITLE, INK, bold=True))
    for text in wrapped(plain(panel.subtitle), TICK_SIZE, room, 4):
        drawn.append(Text(2, y := y + _LINE, text, TICK_SIZE, MUTED))
    x = float(width)
    for name, colour in panel.legend:
        text = shortened(plain(name), TICK_SIZE, room - 14)
        length = width_of(text, TICK_SIZE) + (22 if colour else 8)
        if x + length > width:
            x, y = 2, y + _LINE + 2
        if colour:
            drawn.append(Shape("dots", np.array([[x + 4, y - 3.5]]), colour, 8))
        drawn.append(Text(x + 11 if colour else x, y, text, TICK_SIZE, INK if colour else MUTED))
        x += length
    return drawn, y + 2


def _drawing(panel: Panel, head: list[Primitive], width: int, top: float, bottom: float, words: Words) -> Drawing:
    x = AxisRange.of(panel.x, [mark.x for mark in panel.marks if mark.bounds])
    y = AxisRange.of(panel.y, [mark.y for mark in panel.marks if mark.bounds])
    y_label = wrapped(y.label, _LABEL, bottom - top + 24, 2)
    y_ticks, y_texts = y.ticks(bottom - top, False, words)
    roomy = (bottom - top) / max(len(y_texts), 1) >= 2 * _TIGHT + 2
    y_lines = [wrapped(text, TICK_SIZE, 0.42 * width, 2 if roomy else 1) for text in y_texts]
    widest = max((width_of(line, TICK_SIZE) for lines in y_lines for line in lines), default=0)
    left = _LINE * len(y_label) + widest + 12
    area = PlotArea(round(left), round(top), width - RIGHT_MARGIN, round(bottom), x, y)
    x_ticks, x_texts = x.ticks(area.right - area.left, True, words)
    xs, ys = area.x_pixels(x_ticks).round(), area.y_pixels(y_ticks).round()
    middle = (area.left + area.right) / 2
    x_label = wrapped(x.label, _LABEL, 2 * (width - middle), 2)
    cloud_size = sum(len(mark.x) for mark in panel.marks if mark.kind == "cloud")
    below, foot = _x_tick_labels(area, xs, x_texts, _LINE * len(y_label), width)

    drawn = list(head)
    if panel.grid:
        drawn.append(Shape("line", area.lines([] if panel.x.categories else xs, ys), GRID))
        drawn.append(Shape("line", area.lines([], [area.bottom]), FAINT))
    for mark in _one_cloud(panel) if area.crowded(cloud_size) else panel.marks:
        drawn += area.primitives(mark, cloud_size)
    for at, lines in zip(ys, y_lines):
        for i, line in enumerate(lines):
            baseline = at + 3.6 + _TIGHT * (i - (len(lines) - 1) / 2)
            drawn.append(Text(area.left - 5, baseline, line, TICK_SIZE, MUTED, "right"))
    drawn += below
    for i, line in enumerate(x_label):
        drawn.append(Text(middle, foot + 16 + i * _LINE, line, _LABEL, INK, "center"))
    for i, line in enumerate(y_label):
        drawn.append(Text(11 + i * _LINE, (top + bottom) / 2 + 4, line, _LABEL, INK, "center", rotated=True))
    height = round(foot + 10 + _LINE * len(x_label))
    return Drawing(width, height, drawn, _description(panel, words), area.crowded(cloud_size))


def _x_tick_labels(area: PlotArea, xs: Array, texts: list[str], start: float, end: float) -> tuple[list[Text], float]:
    """This returns the labels under the plotting area, all between `start` and `end`, and their lower edge.

    Categories that do not fit side by side are rotated, and of very many only every second or third is named.
    """
    slot = (area.right - area.left) / (len(texts) + 0.1)
    if all(width_of(text, TICK_SIZE) + 2 <= slot for text in texts) or not area.x.axis.categories:
        fitting = (
            (at, text) for at, text in zip(xs, texts) if width_of(text, TICK_SIZE) / 2 <= min(at - start, end - at)
        )
        return [Text(at, area.bottom + 14, text, TICK_SIZE, MUTED, "center") for at, text in fitting], area.bottom + 14
    step = math.ceil(len(texts) * (_TIGHT + 1) / (area.right - area.left))
    named = [(at, shortened(text, TICK_SIZE, 80)) for at, text in zip(xs[::step], texts[::step])]
    below = [Text(at + 3.5, area.bottom + 4, text, TICK_SIZE, MUTED, "right", rotated=True) for at, text in named]
    return below, area.bottom + 4 + max(width_of(text, TICK_SIZE) for _, text in named)


def _one_cloud(panel: Panel) -> Sequence[Mark]:
    """All clouds among the marks are merged, since densities in several colours would blur into each other."""
    clouds = [mark for mark in panel.marks if mark.kind == "cloud"]
    if len(clouds) < 2:
        return panel.marks
    whole = cloud(np.concatenate([mark.x for mark in clouds]), np.concatenate([mark.y for mark in clouds]), FAINT)
    return [whole, *(mark for mark in panel.marks if mark.kind != "cloud")]


def _description(panel: Panel, words: Words) -> str:
    """The description is the panel's alternative text."""
    x, y = (axis.label or words.listing(axis.categories[:8], len(axis.categories)) for axis in (panel.x, panel.y))
    parts = panel.title, words("figure.axes", x=x, y=y) if x and y else x or y, panel.subtitle
    return plain(" ".join(part.rstrip(".") + "." for part in parts if part))
