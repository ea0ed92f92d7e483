"""Functions whose value in one row depends on all rows. Each learns from the data and returns a frozen function."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np
import scipy

from lmreport import limits
from lmreport.blocks import Array, Column, Moments, Rows, quantiles
from lmreport.errors import DataError, SpecError
from lmreport.formula.operators import number, numbers, scalar, whole

Frozen = Callable[[Column], Column]
NO, YES = Column("logical", np.zeros(1)), Column("logical", np.ones(1))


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


def _constant(value: float, column: Column) -> Column:
    return Column("date" if column.kind == "date" else "number", np.array([value]))


def _has_missing(column: Column) -> int:
    return int(column.missing().any())


def _summary(statistic: Callable[[Rows[Column]], float]) -> Callable[..., Frozen]:
    def learn(x: Rows[Column], *, na_rm: Column = NO) -> Frozen:
        if not scalar(na_rm, "na.rm") and x.reduce(_has_missing):
            raise DataError("some values are missing, so this would be missing in every row", "add `na.rm = TRUE`")
        return partial(_constant, statistic(x))

    return learn


def _standardize(centre: float, spread: float, column: Column) -> Column:
    return number((numbers(column) - centre) / spread)


def scale(x: Rows[Column], center: Column = YES, scale: Column = YES) -> Frozen:
    moments = _moments(x)
    centre = scalar(center, "center") * (moments.mean if center.kind == "logical" else 1)
    spread = scalar(scale, "scale")
    if scale.kind == "logical":
        squares = moments.squares + moments.n * (moments.mean - centre) ** 2
        spread = (squares / max(1, moments.n - 1)) ** 0.5 if spread else 1
    if not spread or (scale.kind == "logical" and scale.values[0] and centre == moments.low == moments.high):
        raise DataError("a constant cannot be scaled")
    return partial(_standardize, centre, spread)


def _powers(degree: int, column: Column) -> Column:
    return Column("number", numbers(column)[:, None] ** np.arange(1, degree + 1))


def _recur(centre: float, alpha: list[float], norms: list[float], x: Array) -> list[Array]:
    """Orthogonal polynomials by their three-term recurrence (Kennedy and Gentle, 1980)."""
    basis = [np.zeros_like(x), np.ones_like(x)]
    for i, a in enumerate(alpha):
        basis.append((x - centre - a) * basis[-1] - norms[i + 1] / norms[i] * basis[-2])
    return basis[1:]


def _next_polynomial(centre: float, alpha: list[float], norms: list[float], column: Column) -> Array:
    x = _present(column)
    squares = _recur(centre, alpha, norms, x)[-1] ** 2
    return np.array([squares.sum(), (x - centre) @ squares])


def _orthogonal(centre: float, alpha: list[float], norms: list[float], column: Column) -> Column:
    return Column("number", np.column_stack(_recur(centre, alpha, norms, numbers(column))[1:]) / np.sqrt(norms[2:]))


def _few_distinct(most: int, column: Column) -> set[float]:
    return set(np.unique(_present(column))[:most].tolist())


def poly(x: Rows[Column], degree: Column = YES, *, raw: Column = NO) -> Frozen:
    top = whole(degree, "degree", 1, limits.DEGREE)
    if scalar(raw, "raw"):
        return partial(_powers, top)
    if (distinct := len(x.reduce(partial(_few_distinct, top + 1), lambda a, b: a | b))) <= top:
        raise DataError(f"a polynomial of degree {top} needs {top + 1} distinct values, and there are {distinct}")
    centre, norms = _moments(x).mean, [1.0]
    alpha: list[float] = []
    for _ in range(top + 1):
        norm, moment = x.reduce(partial(_next_polynomial, centre, alpha, norms))
        alpha, norms = [*alpha, moment / norm], [*norms, norm]
    return partial(_orthogonal, centre, alpha[:-1], norms)


def _natural_spline(inner: Array, ends: Array, column: Column) -> Column:
    """Cubic B-splines, projected to have no curvature at the ends and continued as lines beyond them."""
    knots = np.r_[[ends[0]] * 4, inner, [ends[1]] * 4]
    splines = scipy.interpolate.BSpline(knots, np.eye(len(inner) + 4)[:, 1:], 3)
    x = numbers(column)
    inside = np.clip(x, *ends)
    basis = splines(inside) + (x - inside)[:, None] * splines(inside, nu=1)
    return Column("number", basis @ np.linalg.qr(splines(ends, nu=2).T, "complete").Q[:, 2:])


def _within(ends: Array, column: Column) -> Array:
    values = numbers(column)
    return values[(values >= ends[0]) & (values <= ends[1])]


def ns(
    x: Rows[Column], df: Column = YES, knots: Column | None = None, *, Boundary_knots: Column | None = None
) -> Frozen:
    moments = _moments(x)
    ends = np.array([moments.low, moments.high]) if Boundary_knots is None else np.sort(numbers(Boundary_knots))
    if len(ends) != 2 or not (ends[0] < ends[1] and np.isfinite(ends).all()):
        raise DataError("a spline needs two different boundary knots")
    inside = x.map(partial(_within, ends))
    if not inside.reduce(len):
        raise DataError("no value lies between the boundary knots")
    if knots is None:
        inner = quantiles(inside, np.linspace(0, 1, whole(df, "df", 1, limits.DEGREE) + 1)[1:-1])
    else:
        inner = np.sort(numbers(knots))
    if len(inner) >= limits.DEGREE or not ((inner > ends[0]) & (inner < ends[1])).all():
        message = f"a spline takes up to {limits.DEGREE - 1} knots, all strictly inside the range of the values"
        raise DataError(message, "lower `df`, or choose the `knots`")
    return partial(_natural_spline, inner, ends)


def _bin(breaks: Array, labels: tuple[str, ...], right: bool, closed: bool, column: Column) -> Column:
    x = numbers(column)
    codes = np.searchsorted(breaks, x, "left" if right else "right") - 1
    if closed:
        codes[x == breaks[0 if right else -1]] = 0 if right else len(labels) - 1
    codes[np.isnan(x) | (codes >= len(labels))] = -1
    return Column("factor", codes.astype(np.int32), labels, ordered=True)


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
) -> Frozen:
    edges = np.sort(numbers(breaks))
    if len(edges) == 1:
        moments = _moments(x)
        edges = np.linspace(moments.low, moments.high, whole(breaks, "breaks", 2, limits.LEVELS) + 1)
        edges[[0, -1]] += np.array([-1, 1]) * (moments.high - moments.low) / 1000
    if not (np.diff(edges) > 0).all() or len(edges) > limits.LEVELS:
        raise SpecError(f"the breaks of `cut()` must all differ, and be at most {limits.LEVELS:,}")
    to_right, closed = bool(scalar(right, "right")), bool(scalar(include_lowest, "include.lowest"))
    if labels is None:
        names = _interval_labels(edges, to_right, closed, 3 if dig_lab is None else whole(dig_lab, "dig.lab", 1, 15))
    else:
        names = tuple(map(str, labels.text()))
        if not len(names) == len(set(names)) == len(edges) - 1:
            raise SpecError(f"`cut()` needs {len(edges) - 1} different labels, one for each interval")
    return partial(_bin, edges, names, to_right, closed)


LEARNERS: dict[str, Callable[..., Frozen]] = {
    "min": _summary(lambda x: _moments(x).low),
    "max": _summary(lambda x: _moments(x).high),
    "mean": _summary(lambda x: _moments(x).mean),
    "sd": _summary(lambda x: _moments(x).sd),
    "median": _summary(lambda x: _moments(x).n and quantiles(x.map(_present), [0.5])[0]),
    "scale": scale,
    "poly": poly,
    "ns": ns,
    "cut": cut,
}
