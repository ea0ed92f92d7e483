"""A likelihood is maximized in these coordinates: each linear predictor's columns, made orthonormal."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from lmreport.blocks import Array, Rows, Table
from lmreport.design import Design, Response
from lmreport.families import Family, Link
from lmreport.families.discrete import log_combinations
from lmreport.linalg.grouped import Incidence
from lmreport.linalg.triangle import Piece, Solution, factorize
from lmreport.models.distributional.likelihood import DensityBlock

Target = Callable[[Array, Array], Array]  # a rough linear predictor, given y and the weights


@dataclass(frozen=True, eq=False)
class Coordinates:
    """A step of 1 in any coordinate moves the linear predictor by `unit`, as a root mean square over the rows."""

    design: Design
    solution: Solution  # of the columns' regression on a rough linear predictor; it settles which are aliased
    scales: Array  # the columns' lengths, or 1 for an empty one
    basis: Array  # (columns, coordinates): this times the coordinates gives the coefficients
    start: Array
    constant: Array  # the coordinates that come closest to a linear predictor of 1

    @staticmethod
    def learn(design: Design, tables: Rows[Table], target: Target, unit: float = 1.0) -> Coordinates:
        triangle, (n, sums) = factorize(tables, partial(_piece, design, target))
        solution, lengths, scale = triangle.solve(design.shift), triangle.lengths[:-1], np.sqrt(n) * unit
        scales = np.where(lengths > 0, lengths, lengths.max(initial=0) or 1)
        return Coordinates(
            design, solution, scales, solution.root * scale, solution.effects / scale, sums @ solution.root / scale
        )

    @property
    def size(self) -> int:
        return self.basis.shape[1]

    def columns(self, table: Table) -> Array:
        """This returns the coordinates' columns on these rows, (coordinates, rows)."""
        return np.asarray(self.basis.T @ self.design.matrix_of(table).T)


def _piece(design: Design, target: Target, table: Table) -> Piece:
    block = design(table)
    return block.X, target(block.y, block.weight) - block.offset, None, (len(table), block.X.sum(axis=0))


def rough_predictor(family: Family, link: Link, mean: float, y: Array, weight: Array) -> Array:
    """The rough predictor is the link of the responses, after they are moved away from the edges of their range."""
    near = (4 * y + mean) / 5 if family.support != "proportion" else family.start(y, weight)
    eta = link.link(near)
    return np.where(np.isfinite(eta) & family.admits(link.mean(eta)), eta, link.of_typical(mean))


def rough_logit(share: float, y: Array, weight: Array) -> Array:
    return np.full(len(y), np.log(share / (1 - share)))


def with_zeros(response: Response, zero: bool, table: Table) -> Table:
    """This returns the rows whose response is zero if `zero` is true, and else the others."""
    return table.where((response(table)[0] == 0) == zero)


def block_of(
    family: Family,
    mean: Coordinates,
    zero: Coordinates | None,
    groups: Callable[[Table], Incidence] | None,
    table: Table,
) -> DensityBlock:
    y, weight, trials = mean.design.response(table)
    values, totals, constant = y, weight, 0.0
    if family.support == "proportion":
        values, totals, constant = y[:0], weight[:0], float(weight @ (log_combinations(y, trials) / trials))
    elif family.support != "real":
        values, totals = y[y > 0], weight[y > 0]
    if family.support == "count":
        values, places = np.unique(values, return_inverse=True)
        totals = np.bincount(places, totals, len(values))
    return DensityBlock(
        columns=(mean.columns(table), zero.columns(table) if zero else np.zeros((0, len(y)))),
        offset=mean.design.offset(table),
        y=y,
        weight=weight,
        zero=zero is not None and not y.any(),
        values=values,
        totals=totals,
        constant=constant,
        incidence=groups(table) if groups else None,
    )
