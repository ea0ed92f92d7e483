"""A transform is what `scale`, `poly`, `cut` or another learner keeps of the data.

Each is a function of columns, and holds only numbers, texts and tuples of them, so that it can be saved as JSON.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from lmreport.blocks import Array, Column, level_order
from lmreport.errors import SpecError, listing
from lmreport.formula.operators import NUMERAL, combinations, number, numbers


@dataclass(frozen=True)
class Statistic:
    """A statistic is a mean, a median or some quantiles, and is the same for every row."""

    values: tuple[float, ...]

    def __call__(self, column: Column) -> Column:
        return Column("date" if column.kind == "date" else "number", np.array(self.values))


@dataclass(frozen=True)
class Standardization:
    centre: float
    spread: float

    def __call__(self, column: Column) -> Column:
        return number((numbers(column) - self.centre) / self.spread)


@dataclass(frozen=True)
class Powers:
    degree: int

    def __call__(self, column: Column) -> Column:
        return Column("number", numbers(column)[:, None] ** np.arange(1, self.degree + 1))


@dataclass(frozen=True)
class OrthogonalPolynomials:
    """The fields are R's `coefs`: the three-term recurrence's constants (Kennedy and Gentle, 1980), about a centre."""

    centre: float
    alpha: tuple[float, ...]
    norms: tuple[float, ...]

    def unscaled(self, x: Array) -> list[Array]:
        """This returns the polynomials of each degree at `x`, from the constant up."""
        basis = [np.zeros_like(x), np.ones_like(x)]
        for i, alpha in enumerate(self.alpha):
            basis.append((x - self.centre - alpha) * basis[-1] - self.norms[i + 1] / self.norms[i] * basis[-2])
        return basis[1:]

    def __call__(self, column: Column) -> Column:
        return Column("number", np.array(self.unscaled(numbers(column))[1:]).T / np.sqrt(self.norms[2:]))


@dataclass(frozen=True)
class BSplines:
    """Beyond the boundary knots, each continues as the polynomial of its nearest piece."""

    knots: tuple[float, ...]
    boundary: tuple[float, float]
    degree: int = 3
    intercept: bool = False

    def basis(self) -> scipy.interpolate.BSpline:
        order = self.degree + 1
        knots = np.r_[np.repeat(self.boundary[0], order), self.knots, np.repeat(self.boundary[1], order)]
        return scipy.interpolate.BSpline(knots, np.eye(len(self.knots) + order)[:, 1 - self.intercept :], self.degree)

    def __call__(self, column: Column) -> Column:
        return Column("number", self.basis()(numbers(column)))


@dataclass(frozen=True)
class NaturalSplines:
    """Cubic B-splines are projected to have no curvature at the boundary knots, and continue as lines beyond them."""

    knots: tuple[float, ...]
    boundary: tuple[float, float]

    def __call__(self, column: Column) -> Column:
        splines, x = BSplines(self.knots, self.boundary).basis(), numbers(column)
        inside = np.clip(x, *self.boundary)
        basis = splines(inside) + (x - inside)[:, None] * splines(inside, nu=1)
        return Column("number", basis @ np.linalg.qr(splines(self.boundary, nu=2).T, "complete").Q[:, 2:])


@dataclass(frozen=True)
class Intervals:
    breaks: tuple[float, ...]  # the first and the last may be infinite
    labels: tuple[str, ...]
    right: bool
    include_lowest: bool

    def __call__(self, column: Column) -> Column:
        x = numbers(column)
        codes = np.searchsorted(self.breaks, x, "left" if self.right else "right") - 1
        if self.include_lowest:
            codes[x == self.breaks[0 if self.right else -1]] = 0 if self.right else len(self.labels) - 1
        codes[np.isnan(x) | (codes >= len(self.labels))] = -1
        return Column("factor", codes.astype(np.int32), self.labels, ordered=True)


@dataclass(frozen=True)
class Levels:
    """This orders a factor's levels. A level that only new rows have comes last, so that it can be reported."""

    levels: tuple[str, ...]

    def __call__(self, column: Column) -> Column:
        factor, known = column.as_factor(), set(self.levels)
        return factor.with_levels((*self.levels, *(level for level in factor.counts() if level not in known)))


@dataclass(frozen=True)
class Labels:
    """Each listed value has a label. Any other value is refused."""

    values: tuple[str, ...]
    labels: tuple[str, ...]

    def __call__(self, column: Column) -> Column:
        if stray := set(column.counts()) - set(self.values):
            raise SpecError(f"`levels` leaves out {listing(level_order(stray))}", "list it, or filter those rows out")
        return Column("factor", column.codes(self.values), self.labels, ordered=True)


@dataclass(frozen=True)
class Cells:
    """The cells are the combinations of several factors' levels, in order."""

    levels: tuple[str, ...]
    separator: str

    def __call__(self, *columns: Column) -> Column:
        codes, found = combinations(columns)
        names = Column.of_text(_cell_name(parts, self.separator) for parts in found)
        return Levels(self.levels)(names.take(codes))


def _cell_name(parts: Sequence[str | None], separator: str) -> str | None:
    return None if None in parts else separator.join(map(str, parts))


@dataclass(frozen=True)
class Positions:
    """A factor's levels count from 1, and any other column keeps its values. A new level is missing, unless it is a
    number between two levels, as the mean of `dose` is when `as.numeric(factor(dose))` is held there."""

    levels: tuple[str, ...]

    def __call__(self, column: Column) -> Column:
        if column.kind != "factor":
            return number(column.values)
        codes = column.codes(self.levels)
        positions = np.where(codes < 0, np.nan, codes + 1)
        if (codes < 0).any() and len(self.levels) > 1 and (np.diff(known := _values_of(self.levels)) > 0).all():
            given = np.append(_values_of(column.levels), np.nan)[column.values]
            positions = np.interp(given, known, np.arange(1, len(known) + 1), left=np.nan, right=np.nan)
        return number(positions)


def _values_of(levels: Sequence[str]) -> Array:
    return np.array([float(level) if NUMERAL.fullmatch(level) else np.nan for level in levels])


Transform = (
    Statistic
    | Standardization
    | Powers
    | OrthogonalPolynomials
    | BSplines
    | NaturalSplines
    | Intervals
    | Levels
    | Labels
    | Cells
    | Positions
)
