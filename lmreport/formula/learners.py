"""These functions' values in one row depend on all rows. Each learns from the data and returns a transform."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from lmreport import limits
from lmreport.blocks import Array, Column, Moments, Rows, quantiles
from lmreport.errors import DataError, SpecError
from lmreport.formula import factors
from lmreport.formula.operators import NO, YES, number, numbers, scalar, whole
from lmreport.formula.transforms import (
    BSplines,
    Intervals,
    NaturalSplines,
    OrthogonalPolynomials,
    Powers,
    Standardization,
    Statistic,
    Transform,
)

_CUBIC = number(3)
_QUARTILES = number(np.linspace(0, 1, 5))


def _present(column: Column) -> Array:
    values = numbers(column)
    return values[~np.isnan(values)]


def _moments_of(column: Column) -> Moments:
    return Moments.of(numbers(column))


def _moments(x: Rows[Column]) -> Moments:
    moments = x.reduce(_moments_of)
    if not moments.n:
        raise DataError("there are no values to compute this from")
    return moments


def _has_missing(column: Column) -> int:
    return int(column.missing().any())


def _require_complete(x: Rows[Column], na_rm: Column) -> None:
    if not scalar(na_rm, "na.rm") and x.reduce(_has_missing):
        raise DataError("some values are missing, so this would be missing in every row", "add `na.rm = TRUE`")


def _summary(statistic: Callable[[Rows[Column]], float]) -> Callable[..., Statistic]:
    def learn(x: Rows[Column], *, na_rm: Column = NO) -> Statistic:
        _require_complete(x, na_rm)
        return Statistic((float(statistic(x)),))

    return learn


def _quantiles(x: Rows[Column], shares: Sequence[float]) -> list[float]:
    _moments(x)  # refuses a column without values
    return quantiles(x.map(_present), shares).tolist()


def quantile(x: Rows[Column], probs: Column = _QUARTILES, na_rm: Column = NO) -> Statistic:
    """The quantiles are R's default, of type 7."""
    shares = numbers(probs)
    if not ((shares > -1e-14) & (shares < 1 + 1e-14)).all() or len(shares) > limits.COLUMN_LEVELS:
        raise SpecError(
            f"`probs` must be at most {limits.COLUMN_LEVELS:,} numbers from 0 to 1", "write the median as 0.5"
        )
    _require_complete(x, na_rm)
    return Statistic(tuple(_quantiles(x, shares.clip(0, 1).tolist())))


def scale(x: Rows[Column], center: Column = YES, scale: Column = YES) -> Standardization:
    moments = _moments(x)
    centre = scalar(center, "center") * (moments.mean if center.kind == "logical" else 1)
    spread = scalar(scale, "scale")
    if scale.kind == "logical":
        squares = moments.squares + moments.n * (moments.mean - centre) ** 2
        spread = (squares / max(1, moments.n - 1)) ** 0.5 if spread else 1
    if not spread or (scale.kind == "logical" and scale.values[0] and centre == moments.low == moments.high):
        raise DataError("a constant cannot be scaled")
    return Standardization(float(centre), float(spread))


def _next_polynomial(so_far: OrthogonalPolynomials, column: Column) -> Array:
    x = _present(column)
    squares = so_far.unscaled(x)[-1] ** 2
    return np.array([squares.sum(), (x - so_far.centre) @ squares])


def _few_distinct(most: int, column: Column) -> set[float]:
    return set(np.unique(_present(column))[:most].tolist())


def poly(x: Rows[Column], degree: Column = YES, *, raw: Column = NO) -> Powers | OrthogonalPolynomials:
    top = whole(degree, "degree", 1, limits.DEGREE)
    if scalar(raw, "raw"):
        return Powers(top)
    if (distinct := len(x.reduce(partial(_few_distinct, top + 1), lambda a, b: a | b))) <= top:
        raise DataError(f"a polynomial of degree {top} needs {top + 1} distinct values, and there are {distinct}")
    found = OrthogonalPolynomials(float(_moments(x).mean), (), (1.0,))
    for _ in range(top + 1):
        norm, moment = x.reduce(partial(_next_polynomial, found))
        found = replace(found, alpha=(*found.alpha, float(moment / norm)), norms=(*found.norms, float(norm)))
    return replace(found, alpha=found.alpha[:-1])


def _within(ends: Array, column: Column) -> Array:
    values = numbers(column)
    return values[(values >= ends[0]) & (values <= ends[1])]


def _knots(
    x: Rows[Column], count: int, knots: Column | None, boundary: Column | None
) -> tuple[tuple[float, ...], tuple[float, float]]:
    """This returns the interior knots (those given, or else `count` at the quantiles) and the two boundary knots."""
    moments = _moments(x)
    ends = np.array([moments.low, moments.high]) if boundary is None else np.sort(numbers(boundary))
    if len(ends) != 2 or not (ends[0] < ends[1] and np.isfinite(ends).all()):
        raise DataError("a spline needs two different boundary knots")
    inside = x.map(partial(_within, ends))
    if not inside.reduce(len):
        raise DataError("no value lies between the boundary knots")
    inner = quantiles(inside, np.linspace(0, 1, count + 2)[1:-1]) if knots is None else np.sort(numbers(knots))
    if len(inner) >= limits.DEGREE or not ((inner > ends[0]) & (inner < ends[1])).all():
        message = f"a spline takes up to {limits.DEGREE - 1} knots, all strictly inside the range of the values"
        raise DataError(message, "lower `df`, or choose the `knots`")
    return tuple(inner.tolist()), (float(ends[0]), float(ends[1]))


def ns(
    x: Rows[Column], df: Column = YES, knots: Column | None = None, *, Boundary_knots: Column | None = None
) -> NaturalSplines:
    count = whole(df, "df", 1, limits.DEGREE) - 1 if knots is None else 0
    return NaturalSplines(*_knots(x, count, knots, Boundary_knots))


def bs(
    x: Rows[Column],
    df: Column | None = None,
    knots: Column | None = None,
    degree: Column = _CUBIC,
    intercept: Column = NO,
    Boundary_knots: Column | None = None,
) -> BSplines:
    power, constant = whole(degree, "degree", 1, limits.DEGREE - 1), bool(scalar(intercept, "intercept"))
    fewest = power + constant
    count = 0 if df is None or knots is not None else whole(df, "df", fewest, limits.DEGREE) - fewest
    return BSplines(*_knots(x, count, knots, Boundary_knots), power, constant)


def _interval_labels(breaks: Array, right: bool, closed: bool, fewest: int) -> tuple[str, ...]:
    for digits in range(fewest, 18):
        shown = [f"{value + 0:.{digits}g}".replace("inf", "Inf") for value in breaks]
        if len(set(shown)) == len(shown):
            break
    last = len(breaks) - 2
    return tuple(
        ("(" if right and not (closed and i == 0) else "[")
        + f"{shown[i]},{shown[i + 1]}"
        + ("]" if right or (closed and i == last) else ")")
        for i in range(last + 1)
    )


def cut(
    x: Rows[Column],
    breaks: Column,
    labels: Column | None = None,
    include_lowest: Column = NO,
    right: Column = YES,
    dig_lab: Column | None = None,
) -> Intervals:
    edges = np.sort(numbers(breaks))
    if len(edges) == 1:
        moments = _moments(x)
        edges = np.linspace(moments.low, moments.high, whole(breaks, "breaks", 2, limits.COLUMN_LEVELS) + 1)
        edges[[0, -1]] += np.array([-1, 1]) * (moments.high - moments.low) / 1000
    if not (np.diff(edges) > 0).all() or len(edges) > limits.COLUMN_LEVELS:
        raise SpecError(f"the breaks of `cut()` must all differ, and be at most {limits.COLUMN_LEVELS:,}")
    to_right, closed = bool(scalar(right, "right")), bool(scalar(include_lowest, "include.lowest"))
    if labels is None:
        names = _interval_labels(edges, to_right, closed, 3 if dig_lab is None else whole(dig_lab, "dig.lab", 1, 15))
    else:
        names = tuple(map(str, labels.text()))
        if not len(names) == len(set(names)) == len(edges) - 1:
            raise SpecError(f"`cut()` needs {len(edges) - 1} different labels, one for each interval")
    return Intervals(tuple(edges.tolist()), names, to_right, closed)


LEARNERS: dict[str, Callable[..., Transform]] = {
    "min": _summary(lambda x: _moments(x).low),
    "max": _summary(lambda x: _moments(x).high),
    "mean": _summary(lambda x: _moments(x).mean),
    "sd": _summary(lambda x: _moments(x).sd),
    "median": _summary(lambda x: _quantiles(x, [0.5])[0]),
    "quantile": quantile,
    "scale": scale,
    "poly": poly,
    "ns": ns,
    "bs": bs,
    "cut": cut,
    "relevel": factors.relevel,
    "ordered": factors.ordered,
    "interaction": factors.interaction,
    "as.numeric": factors.as_numeric,
}
