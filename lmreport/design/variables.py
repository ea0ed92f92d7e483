"""A variable is one factor of a term, such as `log(x)`, `poly(x, 2)` or `sex`, with its levels frozen."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Literal

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.errors import DataError
from lmreport.formula import Node, evaluate, names_in
from lmreport.formula.tree import Learned

Coding = Literal["treatment", "sum", "polynomial", "indicators"]

NEW_LEVEL = -1
AVERAGE = -2  # the code of "all levels, in equal shares"
_MOST_ORDERED = 95  # levels, as in R


@cache
def polynomial_contrasts(levels: int) -> Array:
    """The contrasts are R's `contr.poly` transposed, (levels − 1, levels): orthonormal polynomials at equal steps."""
    if levels > _MOST_ORDERED:
        raise DataError(f"`ordered()` takes at most {_MOST_ORDERED} levels in a formula", "use `factor()`")
    x = np.linspace(-1, 1, levels)
    basis = np.full((levels, levels), levels**-0.5)
    for degree in range(1, levels):
        row = x * basis[degree - 1]
        for _ in range(2):  # one pass of Gram–Schmidt loses digits at high degrees
            row -= basis[:degree].T @ (basis[:degree] @ row)
        basis[degree] = row / np.linalg.norm(row)
    basis.flags.writeable = False
    return basis[1:]


@dataclass(frozen=True, eq=False)
class Variable:
    label: str
    node: Node
    width: int = 1  # of a numeric variable
    levels: tuple[str, ...] = ()  # of a factor; the first is the reference
    counts: tuple[int, ...] = ()
    merged: Mapping[str, int] | None = None  # each of the data's levels → its place in `levels`

    @property
    def is_factor(self) -> bool:
        return bool(self.levels)

    @property
    def is_ordered(self) -> bool:
        """A variable is ordered if the formula asks for polynomial contrasts, by `ordered()`."""
        return isinstance(self.node, Learned) and self.node.source.function == "ordered"

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return names_in(self.node)

    def values(self, table: Table) -> Array:
        """A factor gives its codes, and a numeric variable its values as (columns, rows)."""
        column = evaluate(self.node, table)
        if not self.is_factor:
            return column.values.T.reshape(self.width, len(table))
        if self.merged is None:
            return column.codes(self.levels)
        return np.array([*self.merged.values(), NEW_LEVEL])[column.codes(tuple(self.merged))]

    def merge(self, first: int, second: int) -> Variable:
        """The merged factor has a later level joined to an earlier one."""
        levels, counts = list(self.levels), list(self.counts)
        levels[first] += "+" + levels.pop(second)
        counts[first] += counts.pop(second)
        places = self.merged or {level: i for i, level in enumerate(self.levels)}
        merged = {level: first if i == second else i - (i > second) for level, i in places.items()}
        return replace(self, levels=tuple(levels), counts=tuple(counts), merged=merged)

    def coded_levels(self, coding: Coding) -> range:
        return range(coding in ("treatment", "polynomial"), len(self.levels) - (coding == "sum"))

    def size(self, coding: Coding) -> int:
        return len(self.coded_levels(coding)) if self.is_factor else self.width

    def suffixes(self, coding: Coding) -> list[str]:
        """A suffix is what one of a factor's columns adds to its label: a level, or a polynomial's degree."""
        if coding == "polynomial":
            return ["." + "LQC"[degree - 1] if degree < 4 else f"^{degree}" for degree in self.coded_levels(coding)]
        return [self.levels[i] for i in self.coded_levels(coding)]

    def parts(self, coding: Coding) -> list[tuple[str, str | int]]:
        """Each of the variable's columns is identified by the label, with a level or a position."""
        if self.is_factor:
            return [(self.label, suffix) for suffix in self.suffixes(coding)]
        return [(self.label, i) for i in range(self.width)]

    def names(self, coding: Coding) -> list[str]:
        if self.is_factor:
            return [self.label + suffix for suffix in self.suffixes(coding)]
        return [self.label] if self.width == 1 else [f"{self.label}{i + 1}" for i in range(self.width)]

    def encode(self, values: Array, coding: Coding) -> Array:
        """The result is (columns, rows). A factor is given by codes, or by (levels, rows) shares of levels."""
        if not self.is_factor:
            return values
        if values.ndim == 2:
            return self.encode(np.arange(len(self.levels)), coding) @ values
        if coding == "polynomial":
            return polynomial_contrasts(len(self.levels)) @ self.encode(values, "indicators")
        indicators = values == np.array(self.coded_levels(coding), values.dtype)[:, None]
        if coding != "sum" and values.min(initial=0) >= 0:
            return indicators
        columns = indicators.astype(float)
        if coding == "sum":
            columns[:, values == len(self.levels) - 1] = -1
        columns[:, values == AVERAGE] = 0 if coding == "sum" else 1 / len(self.levels)
        columns[:, values == NEW_LEVEL] = np.nan
        return columns
