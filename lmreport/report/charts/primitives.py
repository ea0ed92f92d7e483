"""Marks become paths and text inside a plotting area. Lengths are in pixels, from the top left corner."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import compress
from typing import Literal

import numpy as np

from lmreport.blocks import Array
from lmreport.messages import plain
from lmreport.report.charts.marks import Mark
from lmreport.report.charts.scales import AxisRange
from lmreport.report.charts.text_metrics import shortened, width_of

Anchor = Literal["left", "center", "right"]
_PIXELS_A_POINT = 19  # with less room for each point, their density is drawn
RIGHT_MARGIN = 14  # between a plotting area and the edge of its drawing
_CELL = 6
_SHADES = (0.2, 0.36, 0.55, 0.78, 1.0)


@dataclass(frozen=True, eq=False)
class Shape:
    """A NaN in `points` ends a line or an area."""

    kind: Literal["dots", "line", "area"]
    points: Array
    colour: str
    size: float = 1.0
    opacity: float = 1.0
    dashed: bool = False


@dataclass(frozen=True)
class Text:
    """`y` is the height of the baseline. Text that is `rotated` reads from the bottom up."""

    x: float
    y: float
    text: str
    size: float
    colour: str
    anchor: Anchor = "left"
    bold: bool = False
    rotated: bool = False

    def start(self, length: float) -> tuple[float, float]:
        """This returns where the baseline starts, given the text's length in the font that draws it."""
        back = length * {"left": 0, "center": 0.5, "right": 1}[self.anchor]
        return (self.x, self.y + back) if self.rotated else (self.x - back, self.y)


Primitive = Shape | Text


@dataclass(frozen=True, eq=False)
class PlotArea:
    left: float
    top: float
    right: float
    bottom: float
    x: AxisRange
    y: AxisRange

    def x_pixels(self, values: Array) -> Array:
        return self.left + self.x.share(values) * (self.right - self.left)

    def y_pixels(self, values: Array) -> Array:
        share = self.y.share(values)
        return self.top + (share if self.y.axis.categories else 1 - share) * (self.bottom - self.top)

    def lines(self, xs: Iterable[float], ys: Iterable[float]) -> Array:
        """This returns the points of lines from edge to edge, vertical at `xs` and horizontal at `ys`."""
        vertical = [(x, y) for x in xs if self.left <= x <= self.right for y in (self.top, self.bottom, np.nan)]
        horizontal = [(x, y) for y in ys if self.top <= y <= self.bottom for x in (self.left, self.right, np.nan)]
        return np.array(vertical + horizontal).reshape(-1, 2)

    def crowded(self, points: int) -> bool:
        """The area is crowded if this many points must be drawn as a density."""
        return points * _PIXELS_A_POINT > (self.right - self.left) * (self.bottom - self.top)

    def primitives(self, mark: Mark, cloud_size: int) -> Iterator[Primitive]:
        """This yields the paths and text that draw a mark. `cloud_size` counts the points of all the panel's clouds."""
        points = np.column_stack([self.x_pixels(mark.x), self.y_pixels(mark.y)])
        clipped = np.clip(points, (self.left, self.top), (self.right, self.bottom))
        inside = (np.abs(points - clipped) < 0.01).all(axis=1)
        match mark.kind:
            case "rule":
                yield Shape("line", self.lines(*points.T), mark.colour, mark.size, dashed=True)
            case "line" | "area":
                points = clipped if mark.bounds else np.where(inside[:, None], points, np.nan)
                yield Shape(mark.kind, points, mark.colour, mark.size, mark.opacity, mark.dashed)
            case "dots":
                yield Shape("dots", points[inside], mark.colour, mark.size, mark.opacity)
            case "cloud" if self.crowded(cloud_size):
                yield from _density(points[inside], mark.colour)
            case "cloud":
                yield from _dot_layers(points[inside], mark.colour, cloud_size, self.right - self.left)
            case "labels" | "text":
                place = self._labels if mark.kind == "labels" else self._centred
                yield from place(points[inside], [plain(text) for text in compress(mark.texts, inside)], mark)

    def _centred(self, points: Array, texts: list[str], mark: Mark) -> Iterator[Text]:
        """Each point gets its text, at the largest size that keeps all the texts apart and inside the drawing."""
        halves, x = np.array([width_of(text, 1) / 2 for text in texts]), points[:, 0]
        i, j = np.triu_indices(len(texts), 1)
        apart = np.maximum((abs(x[i] - x[j]) - 1) / (halves[i] + halves[j]), abs(points[i, 1] - points[j, 1]))
        within = np.minimum(x - self.left + 4, self.right + RIGHT_MARGIN - x) / halves
        size = max(np.floor(10 * np.nanmin([mark.size, *apart, *within])) / 10, 1)
        for (at, y), text in zip(points.tolist(), texts):
            yield Text(at, y + 0.35 * size, text, size, mark.colour, "center")

    def _labels(self, points: Array, texts: list[str], mark: Mark) -> Iterator[Text]:
        """Each text takes the first free place beside its point. One that finds none is left out."""
        taken = [(x - 3, y - 3, x + 3, y + 3) for x, y in points.tolist()]
        for (x, y), text in zip(points.tolist(), texts):
            text = shortened(text, mark.size, 0.4 * (self.right - self.left))
            width = width_of(text, mark.size)
            sides = [(dx, dy) for dy in (-5, -13, 3) for dx in (5, -5 - width)]
            for dx, dy in (*sides, (-width / 2, -16), (-width / 2, 5)):
                left, top, right, bottom = box = x + dx, y + dy, x + dx + width, y + dy + mark.size
                fits = left >= self.left and right <= self.right + 6 and self.top - 6 <= top <= self.bottom - mark.size
                if fits and not any(left < c and a < right and top < d and b < bottom for a, b, c, d in taken):
                    taken.append(box)
                    anchor: Anchor = "left" if dx > 0 else "right" if dx < -width else "center"
                    at = {"left": left, "right": right, "center": x}[anchor]
                    yield Text(at, bottom - 1.5, text, mark.size, mark.colour, anchor)
                    break


def _dot_layers(points: Array, colour: str, cloud_size: int, width: float) -> Iterator[Shape]:
    """One path holds many dots but does not darken where they overlap, so they are split among a few paths."""
    size, opacity = (6, 0.7) if cloud_size <= 60 else (4.6, 0.5) if cloud_size <= 400 else (3.4, 0.4)
    layers = 1 if cloud_size <= 15 else 3
    for layer in range(layers):
        own = points[layer::layers]
        yield Shape(
            "dots", own.round() if cloud_size > 250 else own, colour, size * (1 if width > 200 else 0.8), opacity
        )


def _density(points: Array, colour: str) -> Iterator[Shape]:
    """Each cell of a hexagonal grid gets a dot, which darkens with the logarithm of its count."""
    row = np.round(points[:, 1] / (_CELL - 1))
    x = (np.round(points[:, 0] / _CELL - row % 2 / 2) + row % 2 / 2) * _CELL
    keys, counts = np.unique(x * 4096 + row, return_counts=True)
    cells = np.column_stack([keys // 4096, keys % 4096 * (_CELL - 1)])
    shades = np.minimum(len(_SHADES) * np.log(counts) // np.log(max(counts.max(initial=0), 8)), len(_SHADES) - 1)
    for shade, darkness in enumerate(_SHADES):
        yield Shape("dots", cells[shades == shade], colour, _CELL - 0.3, darkness)
