"""This module chooses an axis's limits and ticks.

matplotlib's locators are not used. Importing them takes 0.09 s, a sixth of a small HTML run, and every plot of odds or
rate ratios has a log axis. They also do not measure labels, which is most of the work here.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lmreport.blocks import Array
from lmreport.messages import Words, decimals_of, plain, superscript
from lmreport.report.charts.marks import Axis
from lmreport.report.charts.text_metrics import width_of

TICK_SIZE = 10.5
Ticks = tuple[Array, list[str]]


@dataclass(frozen=True, eq=False)
class AxisRange:
    """The range is the part of an axis that is shown. On a log axis, `low` and `high` are logarithms to base 10."""

    axis: Axis
    low: float
    high: float

    @staticmethod
    def of(axis: Axis, values: Sequence[Array]) -> AxisRange:
        if axis.categories:
            return AxisRange(axis, -0.55, len(axis.categories) - 0.45)
        shown = _transformed(axis, np.array(axis.limits) if axis.limits else np.concatenate([[], *values]))
        shown = shown[np.abs(shown) < 1e300]
        low, high = (float(shown.min()), float(shown.max())) if len(shown) else (0.0, 1.0)
        margin = 0.05 * (high - low) if high - low > 1e-12 * abs(high) else 0.1 * abs(high) or 1
        return AxisRange(axis, low - margin, high + margin)

    def share(self, values: Array) -> Array:
        """A value's share is its place along the axis, from 0 at the low end to 1 at the high one."""
        return (_transformed(self.axis, values) - self.low) / (self.high - self.low)

    @property
    def power(self) -> int:
        """For very large or very small numbers, this power of ten moves from the ticks to the axis's label."""
        power = -decimals_of(max(abs(self.low), abs(self.high)), 1)
        return 3 * (power // 3) if self.axis.scale in ("linear", "whole") and not -4 <= power < 7 else 0

    @property
    def label(self) -> str:
        return plain(self.axis.label) + (f" (×10{superscript(self.power)})" if self.power else "")

    def ticks(self, length: float, horizontal: bool, words: Words) -> Ticks:
        """The ticks are the finest whose labels have room. `length` is the axis's, in pixels."""
        if names := self.axis.categories:
            return np.arange(len(names), dtype=float), [plain(name) for name in names]
        ends: Ticks | None = None
        for values, texts in self._candidates(
            min(int(length / (28 if horizontal else 18)), 9 if horizontal else 7), words
        ):
            need = max((width_of(text, TICK_SIZE) for text in texts), default=0) + 8 if horizontal else 21
            gaps = np.diff(self.share(values)) * length
            if len(values) < 2:
                break
            if gaps.min() >= need:
                return values, texts
            if gaps.sum() >= need:
                ends = values[[0, -1]], [texts[0], texts[-1]]
        # One tick gives no scale, so the outer two of a finer set are better.
        return ends or (values[:1], texts[:1])

    def _candidates(self, most: int, words: Words) -> Iterator[Ticks]:
        if self.axis.scale == "hidden":
            yield np.array([]), []
        elif self.axis.scale == "date":
            yield from _dates(self.low, self.high)
        elif self.axis.scale == "log" and self.high - self.low > 0.9:
            for values in _decades(max(self.low, -300), min(self.high, 300)):
                yield values, [words.short(value) for value in values.tolist()]
        else:
            low, high = (10**self.low, 10**self.high) if self.axis.scale == "log" else (self.low, self.high)
            for step in _steps(low, high, max(most, 3), self.axis.scale == "whole"):
                values, decimals = _multiples(step, low, high), decimals_of(1.01 * step, 1)
                yield values, [self._label(round(value, decimals), decimals, words) for value in values.tolist()]

    def _label(self, value: float, decimals: int, words: Words) -> str:
        if self.axis.scale == "percent":
            return words.percent(value, decimals - 2)
        return words.fixed(value / 10.0**self.power, decimals + self.power)


def _transformed(axis: Axis, values: Array) -> Array:
    return np.log10(values) if axis.scale == "log" else values


def _multiples(step: float, low: float, high: float) -> Array:
    return np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step


def _steps(low: float, high: float, most: int, whole: bool) -> list[float]:
    """The round steps start from the least that cuts the range into at most `most` parts and leaves two ticks."""
    power = math.floor(math.log10(high - low))
    steps = [first * 10.0**own for own in (power - 2, power - 1, power, power + 1) for first in (1, 2, 5)]
    if whole and len(_multiples(max(1.0, steps[0]), low, high)) > 1:
        steps = [step for step in steps if step >= 1]
    start = next(i for i, step in enumerate(steps) if step * most >= high - low)
    while start and len(_multiples(steps[start], low, high)) < 2:
        start -= 1
    return steps[start:]


def _decades(low: float, high: float) -> Iterator[Array]:
    """This yields ever coarser ticks between 10 to the `low` and 10 to the `high`."""
    powers = np.arange(np.floor(low), np.ceil(high) + 1)
    finer = [np.outer(10**powers, steps).ravel() for steps in ([1, 2, 5], [1, 3])]
    for values in (*finer, *(10 ** powers[powers % step == 0] for step in (1, 2, 3, 5, 10, 20, 50, 100))):
        yield values[(np.log10(values) >= low) & (np.log10(values) <= high)]


def _dates(low: float, high: float) -> Iterator[Ticks]:
    """This yields ever coarser ticks between two days, which are counted from 1970."""
    ends = np.array([np.floor(low), np.ceil(high)]).astype("int64").astype("datetime64[D]")
    for unit, steps in (("D", (1, 2, 7, 14)), ("M", (1, 2, 3, 6)), ("Y", (1, 2, 5, 10, 20, 50, 100, 1000))):
        first, last = ends.astype(f"datetime64[{unit}]").astype("int64")
        for step in (step for step in steps if last - first < 20 * step or step == 1000):
            start = first - (first + 1970 * (unit == "Y")) % step
            dates = np.arange(start, last + 1, step).astype(f"datetime64[{unit}]")
            days = dates.astype("datetime64[D]").astype(float)
            inside = (days >= low) & (days <= high)
            yield days[inside], [str(date) for date in dates[inside]]
