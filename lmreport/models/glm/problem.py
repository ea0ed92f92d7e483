"""A `GlmProblem` is a linear model or GLM to be fitted. Its first regression settles which columns are aliased."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from lmreport.blocks import Array, Rows, Table
from lmreport.design import Block, Design, Frame, Response
from lmreport.design.groupings import Grouping
from lmreport.errors import DataError, SpecError
from lmreport.families import Family, Link
from lmreport.formula import Formula
from lmreport.linalg.many_responses import factorize_many
from lmreport.linalg.triangle import Piece, Solution, Triangle, factorize
from lmreport.models.observations import Working
from lmreport.models.problem import Problem, in_small_blocks
from lmreport.spec import ModelSpec

if TYPE_CHECKING:
    from lmreport.models.glm.fit import GlmFit

_PILOT_FROM_ROWS = 50_000
_LARGEST = 1e70  # diagnostics take fourth powers


@dataclass(frozen=True, eq=False)
class GlmModel:
    """A family, a link and coefficients are all that a pass over the rows needs of a fit."""

    family: Family
    link: Link
    beta: Array

    def at(self, block: Block) -> Working:
        return Working.at(self.family, self.link, block.X @ self.beta + block.offset, block.y, block.weight)

    def moved(self, step: Array) -> Self:
        return replace(self, beta=self.beta + step)

    def deviance(self, block: Block, mu: Array) -> float:
        """The deviance is NaN if a mean is outside the family's range."""
        return float(block.weight @ self.family.deviance(block.y, mu)) if self.family.admits(mu).all() else np.nan


@dataclass(frozen=True, eq=False)
class Regression:
    """One weighted regression of IRLS has its triangle, and the sums that the same pass gathered."""

    triangle: Triangle
    carried: Any

    def completed(self, step: Array) -> tuple[Array, float]:
        """The coefficients' step is extended to any other parameters, with the decrease in deviance that they add."""
        return step, 0.0


@dataclass(frozen=True, eq=False)
class GlmProblem(Problem):
    firth: bool = False

    has_f_test: ClassVar[bool] = True

    @classmethod
    def of(cls, design: Design, frame: Frame, model: ModelSpec) -> Self:
        return replace(super().of(design, frame, model), firth=model.firth)

    @classmethod
    def mistakes(cls, formula: Formula, model: ModelSpec) -> Iterator[SpecError]:
        return iter(())

    def fit(self, start: Array | None = None) -> GlmFit:
        """`start` may give the centred coefficients of a similar fit, to save a GLM some iterations."""
        from lmreport.models.glm.fitting import fit_by_irls, fit_linear  # the fitter's modules all import this one

        return fit_linear(self) if self.linear else fit_by_irls(self, self.starts(start))

    def starts(self, first: Array | None = None) -> list[GlmModel]:
        """IRLS tries these in turn. `first` is passed over if any column is aliased."""
        warm = [] if first is None or self.solution.null.size else [first]
        return [GlmModel(self.family, self.link, beta) for beta in (*warm, self.solution.beta, self.flat)]

    @classmethod
    def prepare_together(cls, problems: Sequence[Self], rows: Rows[Table]) -> None:
        """Linear models get their triangles from one factorization of the design."""
        first = problems[0]
        if first.linear and not first.design.formula.absorbed:
            first.design.shift  # noqa: B018 - found once here, and not by each worker
            responses = [(problem.design.response, problem.origin[:1].sum()) for problem in problems]
            tables = in_small_blocks(rows, first.frame.largest, first.design.width + len(problems))
            for problem, triangle in zip(problems, factorize_many(tables, partial(_columns, first.design, responses))):
                vars(problem)["triangle"] = in_range(triangle)

    @property
    def absorbed(self) -> tuple[Grouping, ...]:
        return ()

    def regress(self, piece: Callable[[Any], Piece], basis: Array | None) -> Regression:
        return Regression(*factorize(self.blocks, piece, basis))

    @property
    def has_enough_rows(self) -> bool:
        """An estimated dispersion needs a residual degree of freedom. Otherwise a saturated model is allowed."""
        return super().has_enough_rows or len(self.solution.kept) < self.n

    @cached_property
    def likelihood_constant(self) -> float:
        """The constant is the part of the log-likelihood that no coefficient changes."""
        if self.family.log_likelihood is None:
            return 0.0
        return self.frame.rows.reduce(partial(_likelihood_constant, self.design.response, self.family))

    def log_likelihood(self, deviance: float, family: Family) -> float:
        if family.log_likelihood is None:
            return np.nan
        if family.estimates_dispersion and deviance <= 0:
            return np.inf
        constant = (replace(self, family=family) if family.parameters else self).likelihood_constant
        return float(family.log_likelihood(deviance, self.n, self.total_weight, constant))

    @cached_property
    def origin(self) -> Array:
        """A linear response is centred like the columns, to keep its digits. The origin adds that centre back."""
        origin = np.zeros(self.design.width)
        if self.linear and self.design.intercept:
            origin[0] = np.mean(self.design.response(self.design.probe)[0] - self.design.offset(self.design.probe))
        return origin

    def rounding_error(self, null_deviance: float) -> float:
        """Rounding alone can give a perfect fit a Pearson statistic of this size."""
        rounding = np.square(self.triangle.R[0, 0] * self.origin[:1]).sum() * 1e-30
        return float(max(1e-22 * null_deviance, rounding))

    @property
    def flat(self) -> Array:
        """These coefficients give every row the mean response, offsets aside."""
        beta = np.zeros(self.design.width)
        beta[: self.design.intercept] = self.link.link(np.array([self.mean_response]))
        return beta

    @cached_property
    def triangle(self) -> Triangle:
        """The triangle is that of IRLS's first regression. For a linear model it gives the fit of any subset."""
        return in_range(factorize(self.blocks, self.first_piece())[0])

    def first_piece(self) -> Callable[[Block], Piece]:
        if self.linear:
            return partial(_linear_piece, GlmModel(self.family, self.link, self.origin), self.design.response.weighted)
        return partial(_first_piece, self.family, self.link, self.mean_response, self._pilot())

    def _pilot(self) -> Array | None:
        """Rough coefficients from a sample save a few passes over large data. They are None if they do not settle."""
        if self.n < _PILOT_FROM_ROWS or self.design.width > len(self.frame.sample) // 20:
            return None
        rows, beta = Rows.of([self.design(self.frame.sample)]), None
        for _ in range(8):
            triangle = factorize(rows, partial(_first_piece, self.family, self.link, self.mean_response, beta))[0]
            if not np.isfinite(triangle.R).all() or (solution := triangle.solve()).null.size:
                return None
            previous, beta = beta, solution.beta
            if previous is not None and np.abs(next(iter(rows)).X @ (beta - previous)).max() < 0.02:
                return beta
        return None

    @property
    def lengths(self) -> Array:
        return self.triangle.lengths[:-1]

    @cached_property
    def scales(self) -> Array:
        """The scales are the columns' lengths. An empty column gets one that is not zero."""
        lengths = self.lengths
        return np.where(lengths > 0, lengths, lengths.max(initial=0) or 1)

    @cached_property
    def solution(self) -> Solution:
        """The first regression's solution settles, once, which columns are aliased."""
        return self.triangle.solve(self.design.shift)

    @property
    def kept_basis(self) -> Array | None:
        """The basis, (coefficients, rank), picks out the kept columns. It is None if all are kept."""
        kept = self.solution.kept
        return None if len(kept) == self.design.width else np.eye(self.design.width)[:, kept]


def in_range(triangle: Triangle) -> Triangle:
    sizes = np.abs(triangle.R).max(axis=0)
    if not ((sizes == 0) | ((sizes > 1 / _LARGEST) & (sizes < _LARGEST))).all():
        raise DataError("the values are too large or too small to fit", "rescale the columns under `data.derive`")
    return triangle


def _likelihood_constant(response: Response, family: Family, table: Table) -> float:
    return float(family.constant(*response(table)).sum())


def _linear_piece(model: GlmModel, weighted: bool, block: Block) -> Piece:
    return block.X, block.y - block.offset - block.X @ model.beta, block.weight if weighted else None, None


def _columns(design: Design, responses: Sequence[tuple[Response, float]], table: Table) -> tuple[Array, Array]:
    """X and the responses are weighted, and the responses lose their origins and the offset."""
    block = design(table)
    Y = np.array([response(table)[0] - block.offset - origin for response, origin in responses]).T
    root = np.sqrt(block.weight)[:, None]
    return block.X * root, Y * root


def _first_piece(family: Family, link: Link, mean: float, pilot: Array | None, block: Block) -> Piece:
    start = Working.first(
        family, link, mean, block.y, block.weight, None if pilot is None else block.X @ pilot + block.offset
    )
    return block.X, start.eta + start.residual - block.offset, start.weight, None
