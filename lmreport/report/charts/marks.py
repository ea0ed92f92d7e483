"""Marks say what a chart shows, in the data's own units."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from lmreport.blocks import Array

INK, MUTED, FAINT, GRID = "#1c2630", "#55616d", "#98a3ae", "#e7ebef"
# Okabe and Ito's (2008) colours, which readers with any kind of colour blindness can tell apart.
BLUE, VERMILION = "#0072b2", "#d55e00"
PALETTE = BLUE, VERMILION, "#009e73", "#cc79a7", "#e69f00", "#56b4e9"

Size = Literal["third", "half", "wide"]


@dataclass(frozen=True)
class Axis:
    """Categories stand at 0, 1, 2…, from the left or from the top."""

    label: str = ""
    categories: Sequence[str] = ()
    scale: Literal["linear", "whole", "log", "date", "percent", "hidden"] = "linear"
    limits: tuple[float, float] | None = None


@dataclass(frozen=True, eq=False)
class Mark:
    """A NaN ends one line or area and starts the next. A `cloud` is dots, or their density if they are many."""

    kind: Literal["cloud", "dots", "line", "area", "rule", "labels", "text"]
    x: Array
    y: Array
    colour: str = BLUE
    size: float = 0.0
    opacity: float = 1.0
    dashed: bool = False
    texts: Sequence[str] = ()
    bounds: bool = True  # whether the axes must reach it


@dataclass(frozen=True, eq=False)
class Panel:
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    title: str = ""
    subtitle: str = ""
    legend: Sequence[tuple[str, str]] = ()  # text and colour; a heading has the colour ""
    grid: bool = True

    def transposed(self) -> Panel:
        return replace(self, x=self.y, y=self.x, marks=[replace(mark, x=mark.y, y=mark.x) for mark in self.marks])


def _mark(kind: Any, x: Any, y: Any, colour: str, **style: Any) -> Mark:
    x, y = np.broadcast_arrays(np.atleast_1d(np.asarray(x, float)), np.asarray(y, float))
    return Mark(kind, x, y, colour, **style)


def cloud(x: Any, y: Any, colour: str = BLUE) -> Mark:
    return _mark("cloud", x, y, colour)


def dots(x: Any, y: Any, colour: str = BLUE, size: float = 7, opacity: float = 1) -> Mark:
    return _mark("dots", x, y, colour, size=size, opacity=opacity)


def line(x: Any, y: Any, colour: str = BLUE, size: float = 2, **style: Any) -> Mark:
    return _mark("line", x, y, colour, size=size, **style)


def guide(x: Any, y: Any, colour: str = FAINT) -> Mark:
    """A guide is a dashed reference line, which the axes are not widened for."""
    return line(x, y, colour, 1, dashed=True, bounds=False)


def diagonal(low: float, high: float) -> Mark:
    along = np.linspace(low, high, 60)
    return guide(along, along, MUTED)


def rule(*, x: Any = np.nan, y: Any = np.nan, colour: str = FAINT) -> Mark:
    """Rules are dashed lines from edge to edge, vertical at each `x` and horizontal at each `y`."""
    return _mark("rule", x, y, colour, size=1)


def _nan_separated(*corners: Any) -> Array:
    """The array has one coordinate of the first shape's corners, then a NaN, then the next shape's, and so on."""
    return np.column_stack(np.broadcast_arrays(*map(np.atleast_1d, corners), np.nan)).ravel()


def segments(x0: Any, y0: Any, x1: Any, y1: Any, colour: str = BLUE, size: float = 2) -> Mark:
    x0, y0, x1, y1 = np.broadcast_arrays(x0, y0, x1, y1)
    return line(_nan_separated(x0, x1), _nan_separated(y0, y1), colour, size)


def rectangles(x0: Any, y0: Any, x1: Any, y1: Any, colour: str = BLUE, opacity: float = 1) -> Mark:
    x0, y0, x1, y1 = np.broadcast_arrays(x0, y0, x1, y1)
    return _mark("area", _nan_separated(x0, x1, x1, x0), _nan_separated(y0, y0, y1, y1), colour, opacity=opacity)


def band(x: Array, low: Any, high: Any, colour: str = BLUE, opacity: float = 0.16) -> Mark:
    known = np.isfinite(low + high)
    x, low, high = x[known], low[known], high[known]
    return _mark("area", np.r_[x, x[::-1]], np.r_[low, high[::-1]], colour, opacity=opacity)


def labels(x: Any, y: Any, texts: Sequence[str]) -> Mark:
    """Labels are names to put beside points. If they do not all fit, the later ones are left out."""
    return _mark("labels", x, y, INK, size=10, texts=texts)


def text(x: Any, y: Any, texts: Sequence[str], colour: str = INK) -> Mark:
    return _mark("text", x, y, colour, size=10.5, texts=texts)
