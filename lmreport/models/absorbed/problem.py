"""An `AbsorbedProblem` is a linear model or GLM whose regressions take the effects of its groups out first."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from lmreport.blocks import Array, Rows
from lmreport.design import Block, Design, Frame, learn_design
from lmreport.design.groupings import Grouping
from lmreport.errors import SpecError
from lmreport.families import FAMILIES
from lmreport.formula import Formula
from lmreport.linalg.absorption import Connections, Solver
from lmreport.linalg.indicators import Gram, Weighted, cross_products
from lmreport.linalg.triangle import Piece, Solution, Triangle
from lmreport.models.absorbed.factors import Factors, GroupedBlock, connections_of, informative
from lmreport.models.absorbed.projection import Projection, project
from lmreport.models.glm.problem import GlmModel, GlmProblem, in_range
from lmreport.models.observations import Working
from lmreport.spec import ModelSpec

if TYPE_CHECKING:
    from lmreport.models.absorbed.fit import AbsorbedFit


@dataclass(frozen=True, eq=False)
class AbsorbedModel(GlmModel):
    factors: Factors
    effects: Array

    def at(self, block: Block) -> Working:
        assert isinstance(block, GroupedBlock)
        return super().at(replace(block, offset=block.offset + self.factors.at(self.effects, block.codes)))

    def moved(self, step: Array) -> Self:
        """`step` has the changes of the coefficients, and then those of the effects."""
        return replace(self, beta=self.beta + step[: len(self.beta)], effects=self.effects + step[len(self.beta) :])


@dataclass(frozen=True, eq=False)
class AbsorbedProblem(GlmProblem):
    all_rows: bool = False  # whether the rows that are fitted perfectly stay in

    @classmethod
    def of(cls, design: Design, frame: Frame, model: ModelSpec) -> Self:
        problem = super().of(design, frame, model).informative()
        if problem.frame is frame:
            return problem
        return replace(problem, design=learn_design(design.formula, model, problem.frame)[0])

    @classmethod
    def mistakes(cls, formula: Formula, model: ModelSpec) -> Iterator[SpecError]:
        as_terms = "write the factors as ordinary terms, such as `factor(firm)`"
        if formula.random:
            message = "a formula can have random effects or absorbed ones, but not both"
            yield SpecError(message, f"to keep the random effects, {as_terms}", key=("formula",))
        if model.firth:
            yield SpecError("Firth's correction cannot be fitted beside absorbed effects", as_terms, key=("firth",))
        if model.zeros:
            yield SpecError("a zero part cannot be fitted beside absorbed effects", as_terms, key=("zeros",))
        if not (family := FAMILIES[model.family]).by_irls:
            message = f"the {model.family} family cannot be fitted beside absorbed effects"
            yield SpecError(message, f"use `family: {family.nearest_quasi}`, or {as_terms}", key=("family",))
        if getattr(model, "drop_intercept", False):
            message = "the absorbed effects hold the intercept, so it cannot be dropped"
            yield SpecError(message, "remove `drop_intercept`", key=("drop_intercept",))

    def informative(self) -> Self:
        """The informative problem lacks the rows that the effects would fit perfectly."""
        ends = tuple(end for end in self.link.limits if np.isfinite(end)) if self.family.discrete else ()
        frame = self.frame if self.all_rows else informative(self.design, self.frame, ends)
        return self if frame is self.frame else replace(self, frame=frame)

    def fit(self, start: Array | None = None) -> AbsorbedFit:
        """Coefficients without their effects are no use as a `start`."""
        from lmreport.models.absorbed.fitting import fit  # the fit's modules all import this one

        return fit(self.informative())

    @cached_property
    def factors(self) -> Factors:
        return Factors.learn(self.design, self.frame)

    @property
    def absorbed(self) -> tuple[Grouping, ...]:
        return self.factors.groupings

    @property
    def connections(self) -> Connections:
        return connections_of(self.design, self.frame)

    @property
    def has_enough_rows(self) -> bool:
        """Columns that the effects leave no room for are aliased, so only a dispersion can lack rows."""
        return not self.family.extra_parameters or len(self.solution.kept) + self.connections.rank - 1 < self.n

    @cached_property
    def blocks(self) -> Rows[Any]:
        self.design.shift  # noqa: B018 - found once here, and not by each worker
        return self.tables.map(partial(self.factors.block, self.design)).cache()

    @cached_property
    def shares(self) -> Array:
        """The effects have a mean of zero under these shares of the prior weights, one for each level."""
        counts = self.connections.counts
        if not self.design.response.weighted:
            return counts.diagonal / self.n
        return cross_products(self.blocks, counts.levels, _prior_weights, counts)[1][:, 0] / self.total_weight

    def project(
        self, piece: Callable[[Any], Piece], shares: Array | None = None, known: Gram | None = None
    ) -> tuple[Projection, Solver]:
        return project(self.blocks, self.factors, self.connections, piece, shares, known)

    def regress(self, piece: Callable[[Any], Piece], basis: Array | None) -> Projection:
        projection = self.project(piece)[0]
        if basis is None or not np.isfinite(projection.triangle.R).all():
            return projection
        return replace(projection, triangle=projection.triangle.restrict(basis))

    @cached_property
    def first_projection(self) -> tuple[Projection, Solver | None]:
        """A GLM has no more use for the solver of its first weights, which holds a number for each cell."""
        if not self.linear:
            return self.project(self.first_piece(), self.shares)[0], None
        return self.project(
            self.first_piece(), known=None if self.design.response.weighted else self.connections.counts
        )

    def _pilot(self) -> None:
        """There is no pilot fit, because a sample says too little of the effects."""

    @cached_property
    def triangle(self) -> Triangle:
        return in_range(self.first_projection[0].triangle)

    @property
    def lengths(self) -> Array:
        return self.first_projection[0].lengths[:-1]

    @cached_property
    def solution(self) -> Solution:
        in_range(self.triangle)
        return self.first_projection[0].solution(self.design.shift)


def _prior_weights(block: GroupedBlock) -> Weighted:
    return block.codes, block.weight, block.weight[None], None
