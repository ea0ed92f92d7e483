"""This model's parameters are all found together, by maximizing the sum of a log density over the rows."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

import numpy as np

from lmreport.blocks import Array, Moments, Rows, Table
from lmreport.design import Design, Frame, Response
from lmreport.design.two_part import TwoPartDesign
from lmreport.errors import DataError, SpecError
from lmreport.families import FAMILIES
from lmreport.formula import Formula
from lmreport.linalg.grouped import Incidence
from lmreport.models.distributional.coordinates import Coordinates, block_of, rough_logit, rough_predictor, with_zeros
from lmreport.models.distributional.fit import DistributionalFit
from lmreport.models.distributional.likelihood import DensityBlock, RowLikelihood, log_likelihood
from lmreport.models.distributional.newton import Point, maximize
from lmreport.models.glm import means_out_of_range
from lmreport.models.problem import Problem
from lmreport.spec import ModelSpec

_PILOT_FROM_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class DistributionalProblem(Problem):
    zeros: str | None = None  # "hurdle" or "inflated"
    zero_formula: str = ""

    @classmethod
    def of(cls, design: Design, frame: Frame, model: ModelSpec) -> Self:
        problem = super().of(design, frame, model)
        if isinstance(design, TwoPartDesign) and (zeros := model.zeros):
            # The mean of truncated counts depends on the family's parameters.
            truncated = zeros.kind == "hurdle" and problem.family.discrete
            design = replace(design, extra=tuple(f"log({name})" for name in problem.family.parameters if truncated))
            right = str(design.zero.formula).removeprefix(f"{design.response.label} ~ ")
            problem = replace(problem, design=design, zeros=zeros.kind, zero_formula=right)
        problem.check()
        return problem

    @classmethod
    def mistakes(cls, formula: Formula, model: ModelSpec) -> Iterator[SpecError]:
        what = "a model with a zero part" if model.zeros else f"a {model.family} model"
        what = "a generalized mixed model" if formula.random else what
        if model.zeros and model.zeros.kind not in FAMILIES[model.family].zero_parts:
            yield _wrong_zero_part(model.zeros.kind, model.family)
        elif FAMILIES[model.family].density is None:
            hint = "use `family: negative_binomial` for counts; for proportions, `binomial` with an effect for each row"
            message = f"random effects need a likelihood, and the {model.family} family has none"
            yield SpecError(message, hint, key=("family",))
        if model.std_errors != "model":
            hint = "" if formula.random else "for rows that belong together, add a random effect such as `(1 | site)`"
            yield SpecError(f"{what} has no robust standard errors", hint, key=("std_errors",))
        if model.firth:
            yield SpecError(f"Firth's correction is not defined for {what}", key=("firth",))
        if model.intervals == "profile":
            yield SpecError(f"{what} has only Wald's intervals", "use `intervals: wald`", key=("intervals",))

    def check(self) -> None:
        """A zero part that the responses cannot inform is refused."""
        if not self.zeros:
            return
        label = self.design.response.label
        if not self.zero_share:
            message = f"the response `{label}` is never zero, so there is no zero part to fit"
            raise DataError(message, "remove `zeros`", key=("zeros",), cause=("no_zeros", label))
        positive = self.frame.rows.reduce(partial(_positive_moments, self.design.response))
        if positive.high == (1 if self.family.discrete else positive.low):
            message = f"the response `{label}` has one value besides zero, so the zero part is all there is to fit"
            hint = f"remove `zeros`, and fit `I({label} > 0)` with `family: binomial`"
            raise DataError(message, hint, key=("zeros",), cause=("constant", label))

    @property
    def weights_repeat(self) -> bool:
        return True

    @property
    def mean_design(self) -> Design:
        return self.design.mean if isinstance(self.design, TwoPartDesign) else self.design

    @cached_property
    def unit(self) -> float:
        """A change of the linear predictor by this much is a large one."""
        if np.isfinite(self.link.limits[0]):
            return 1.0
        return abs(self.link.of_typical(self._typical))

    @property
    def _typical(self) -> float:
        """The rows that inform the mean's coefficients have this mean response."""
        if self.zeros and self.zero_share == 1:
            raise DataError("the response is zero in all of these rows")
        return self.mean_response / (1 - self.zero_share) if self.zeros else self.mean_response

    @cached_property
    def mean(self) -> Coordinates:
        """Behind a hurdle, only the rows above zero can tell the mean's columns apart."""
        tables = self._by_zeros(self.tables, [False]) if self.zeros == "hurdle" else self.tables
        target = partial(rough_predictor, self.family, self.link, self._typical)
        return Coordinates.learn(self.mean_design, tables, target, self.unit)

    @cached_property
    def zero(self) -> Coordinates | None:
        if not isinstance(self.design, TwoPartDesign):
            return None
        share = self.zero_share / (1 if self.zeros == "hurdle" else 2)
        return Coordinates.learn(self.design.zero, self.tables, partial(rough_logit, max(share, 0.01)))

    @cached_property
    def rows(self) -> RowLikelihood:
        return RowLikelihood(self.family, self.link, self.zeros, (self.mean.size, self.zero.size if self.zero else 0))

    def _by_zeros(self, tables: Rows[Table], zero: list[bool]) -> Rows[Table]:
        return tables.expand(partial(with_zeros, self.design.response, which) for which in zero)

    def density_blocks(
        self, tables: Rows[Table], groups: Callable[[Table], Incidence] | None = None
    ) -> Rows[DensityBlock]:
        tables = self._by_zeros(tables, [False, True]) if self.zeros else tables
        return tables.map(partial(block_of, self.family, self.mean, self.zero, groups)).cache()

    def starts(self) -> Iterator[Array]:
        """This yields coordinates to start from, the most promising first."""
        sample = self.frame.sample
        sample = with_zeros(self.design.response, False, sample) if self.zeros == "hurdle" else sample
        y, columns = self.design.response(sample)[0], self.mean.columns(sample)
        flat = self.mean.constant * self.link.of_typical(self._typical)
        for mean in (self.mean.start, flat):
            mu = self.link.mean(mean @ columns + self.mean_design.offset(sample))
            own = [np.clip(parameter.guess(y, mu), *parameter.bounds) for parameter in self.rows.density.parameters]
            yield np.concatenate([mean, self.zero.start if self.zero else [], np.nan_to_num(own, neginf=-30)])

    def pilot(self, start: Array, always: bool = False) -> Array:
        """This returns the coordinates of a fit to a sample, which save passes over large data; or else `start`."""
        if not always and self.n < _PILOT_FROM_ROWS:
            return start
        objective = partial(log_likelihood, self.rows, self.density_blocks(Rows.of([self.frame.sample])))
        if not (point := objective(start)).exists:
            return start
        found = maximize(objective, point, self.rows.bounds, most=15)
        settled = found.converged and np.linalg.eigvalsh(found.information).min(initial=1) > 0.25
        return found.point.at if settled else start

    def first_point(self, evaluate: Callable[[Array], Point], always_pilot: bool = False) -> Point:
        """This returns the first start at which the likelihood exists."""
        for start in self.starts():
            piloted = self.pilot(start, always_pilot)
            for at in (start,) if piloted is start else (piloted, start):
                if (point := evaluate(at)).exists:
                    return point
        raise means_out_of_range(self)

    def fit(self) -> DistributionalFit:
        objective = partial(log_likelihood, self.rows, self.density_blocks(self.tables))
        return DistributionalFit(self, maximize(objective, self.first_point(objective), self.rows.bounds))


def _wrong_zero_part(kind: str, family: str) -> SpecError:
    if FAMILIES[family].zero_parts:
        message = f"the {family} family has no zeros of its own to inflate"
        return SpecError(message, "use `zeros: hurdle`", key=("zeros",))
    if FAMILIES[family].support == "nonnegative":
        message = f"the {family} family accounts for zeros by itself"
        return SpecError(message, "remove `zeros`, or use it with `family: gamma`", key=("zeros",))
    *others, last = (f"`{name}`" for name, one in FAMILIES.items() if kind in one.zero_parts)
    hint = f"set `family` to {', '.join(others)} or {last}"
    return SpecError(f"`zeros: {kind}` does not go with the {family} family", hint, key=("zeros",))


def _positive_moments(response: Response, table: Table) -> Moments:
    y = response(table)[0]
    return Moments.of(y[y > 0])
