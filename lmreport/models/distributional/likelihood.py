"""The log-likelihood of rows is a function of their linear predictors and of the family's own parameters."""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from lmreport.blocks import Array, Rows
from lmreport.families import Density, Family, Link
from lmreport.families.taylor import Taylor, log1m_exp, log1p_exp, monomials
from lmreport.linalg.grouped import Incidence
from lmreport.models.distributional.newton import Point

# The variables of a row's Taylor series. The free values of the density's parameters follow.
MEAN, ZERO, OWN = 0, 1, 2


@dataclass(frozen=True, eq=False)
class DensityBlock:
    """This holds a block of rows. In a model with a zero part, either all of its responses are zero or none is."""

    columns: tuple[Array, Array]  # of the mean and of the zero part, each (coordinates, rows)
    offset: Array
    y: Array
    weight: Array
    zero: bool  # whether every response is zero
    values: Array  # the responses that have a normalizer, with equal counts merged
    totals: Array  # the weight of each of `values`
    constant: float  # the log of the binomial coefficients
    incidence: Incidence | None

    @property
    def groups(self) -> Incidence:
        assert self.incidence is not None
        return self.incidence

    def sums(self, variable: int, values: Any) -> Array:
        """Each coordinate behind this variable gets the weighted sum of a derivative over the rows."""
        if variable < OWN:
            return np.asarray(self.columns[variable] @ (self.weight * values))
        return np.array([np.sum(self.weight * values)])

    def row_derivatives(self, variable: int, values: Any) -> Array:
        """Each coordinate behind this variable gets each row's weighted derivative, (coordinates, rows)."""
        return np.atleast_2d(self.weight * values * (self.columns[variable] if variable < OWN else 1))


@dataclass(frozen=True, eq=False)
class RowLikelihood:
    """The coordinates are the mean's, then the zero part's, then the free values of the density's parameters."""

    family: Family
    link: Link
    zeros: str | None  # "hurdle" or "inflated"
    widths: tuple[int, int]  # how many coordinates the mean and the zero part have

    @property
    def density(self) -> Density:
        assert self.family.density is not None
        return self.family.density

    @cached_property
    def places(self) -> dict[int, slice]:
        """Each variable has this slice of the coordinates. A variable that has none is left out."""
        sizes = [*self.widths, *(1 for _ in self.density.parameters)]
        edges = list(itertools.accumulate(sizes, initial=0))
        return {variable: slice(edges[variable], edges[variable + 1]) for variable, size in enumerate(sizes) if size}

    @property
    def size(self) -> int:
        return sum(self.widths) + len(self.density.parameters)

    @cached_property
    def second_order(self) -> frozenset[int]:
        return monomials(*itertools.combinations_with_replacement(sorted({MEAN, *self.places}), 2))

    @property
    def bounds(self) -> Array:
        """The bounds are the least and the greatest value of each coordinate, (2, coordinates)."""
        free = np.tile([-np.inf, np.inf], (sum(self.widths), 1))
        return np.vstack([free, *(parameter.bounds for parameter in self.density.parameters)]).T

    def parameters(self, at: Array, kept: frozenset[int]) -> list[Taylor]:
        free = at[sum(self.widths) : self.size]
        own = enumerate(zip(self.density.parameters, free), OWN)
        return [parameter.constrain(Taylor.variable(i, value, kept)) for i, (parameter, value) in own]

    def kernel(self, block: DensityBlock, at: Array, kept: frozenset[int], effects: Array | None = None) -> Taylor:
        """The kernel is each row's log density less its normalizer. `effects` are those of the groups."""
        mean_width, zero_width = self.widths
        if self.zeros:
            logit = Taylor.variable(ZERO, at[mean_width : mean_width + zero_width] @ block.columns[ZERO], kept)
            if block.zero and self.zeros == "hurdle":
                return -log1p_exp(-logit)
        predictor = at[:mean_width] @ block.columns[MEAN] + block.offset
        if effects is not None:
            predictor += block.groups.times(effects)
        eta, parameters = Taylor.variable(MEAN, predictor, kept), self.parameters(at, kept)
        mean = self.link.expand(eta)
        series = self.density.kernel(0.0 if block.zero else block.y, mean, *parameters)
        if not self.zeros:
            return series
        if block.zero:
            return log1p_exp(series - logit) - log1p_exp(-logit)
        if self.zeros == "hurdle" and self.family.discrete:
            series -= log1m_exp(self.density.kernel(0.0, mean, *parameters))
        return series - log1p_exp(logit)

    def sums(self, block: DensityBlock, at: Array, kernel: Taylor) -> tuple[float, Array, Array]:
        """The sums are a block's log-likelihood, gradient and information, given its kernel to the second order."""
        value = block.constant + block.weight @ kernel.value
        gradient, information = np.zeros(self.size), np.zeros((self.size, self.size))
        for variable, place in self.places.items():
            gradient[place] = block.sums(variable, kernel.derivative(variable))
        for (first, rows), (second, columns) in itertools.combinations_with_replacement(self.places.items(), 2):
            if np.ndim(curvature := kernel.derivative(first, second)) or curvature:
                if second < OWN:
                    information[rows, columns] = -block.row_derivatives(first, curvature) @ block.columns[second].T
                else:
                    information[rows, columns.start] = -block.sums(first, curvature)
        if len(block.values):
            parameters = self.parameters(at, self.second_order)
            normalizer = Taylor({}, self.second_order) + self.density.normalizer(block.values, *parameters)
            value += np.sum(block.totals * normalizer.value)
            own = {variable: place.start for variable, place in self.places.items() if variable >= OWN}
            for variable, place in own.items():
                gradient[place] += np.sum(block.totals * normalizer.derivative(variable))
            for (first, row), (second, column) in itertools.combinations_with_replacement(own.items(), 2):
                information[row, column] -= np.sum(block.totals * normalizer.derivative(first, second))
        return float(value), gradient, np.triu(information) + np.triu(information, 1).T


def _block_sums(rows: RowLikelihood, at: Array, block: DensityBlock) -> tuple[float, Array, Array]:
    return rows.sums(block, at, rows.kernel(block, at, rows.second_order))


def log_likelihood(rows: RowLikelihood, blocks: Rows[DensityBlock], at: Array, near: Point | None = None) -> Point:
    """One pass gives the log-likelihood of independent rows, with its gradient and information."""
    return Point(at, *blocks.reduce(partial(_block_sums, rows, at)))
