"""A problem is a model yet to be fitted. Each kind subclasses `Problem`, and is listed in `registry.py`."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np

from lmreport.blocks import Array, Rows, Table
from lmreport.design import Block, Design, Frame, Response
from lmreport.design.nesting import Nesting
from lmreport.errors import SpecError
from lmreport.families import FAMILIES, LINKS, Family, Link
from lmreport.formula import Formula, Term
from lmreport.spec import ModelSpec

if TYPE_CHECKING:
    from lmreport.models.protocols import Fitted

_BLOCK_CELLS = 4_000_000


@dataclass(frozen=True, eq=False)
class Problem(ABC):
    """A problem is cheap to make and to copy. Fields that a kind adds must be hashable settings."""

    design: Design
    frame: Frame
    family: Family
    link: Link
    std_errors: str = "model"  # or hc0 to hc3, or cluster

    has_f_test: ClassVar[bool] = False  # whether nested fits can be compared by an F test

    @classmethod
    def of(cls, design: Design, frame: Frame, model: ModelSpec) -> Self:
        std_errors = model.std_errors if isinstance(model.std_errors, str) else "cluster"
        return cls(design, frame, FAMILIES[model.family], LINKS[model.link_name], std_errors)

    @abstractmethod
    def fit(self) -> Fitted: ...

    @classmethod  # noqa: B027 - most kinds share nothing
    def prepare_together(cls, problems: Sequence[Self], rows: Rows[Table]) -> None:
        """A kind may do here, once, the work common to problems that differ only in their responses.

        They have the same `rows`, which hold all of those responses.
        """

    @classmethod
    def mistakes(cls, formula: Formula, model: ModelSpec) -> Iterator[SpecError]:
        """A kind refuses here the keys that it cannot honour. Each error's key is relative to the model.

        By default it refuses these, which the report would otherwise describe as applied.
        """
        for key, usual in (("std_errors", "model"), ("intervals", "wald"), ("firth", False), ("zeros", None)):
            if getattr(model, key) != usual:
                yield SpecError(f"this kind of model takes no `{key}`", f"remove `{key}`", key=(key,))
        if formula.random or formula.absorbed:
            yield SpecError("this kind of model has no random or absorbed effects", key=("formula",))

    @classmethod
    def default_test(cls, family: Family, robust: bool) -> str:
        """Nested models are compared by the first of these tests that is valid."""
        return next(test for test in ("f", "lrt", "wald") if cls.objection_to(test, family, robust) is None)

    @classmethod
    def objection_to(cls, test: str, family: Family, robust: bool) -> str | None:
        """The objection, if any, says why this test cannot compare nested models of this kind."""
        if test in ("f", "lrt") and robust:
            return f"`{test}` relies on the model's own variance, which robust standard errors set aside"
        if test == "f" and not family.estimates_dispersion:
            return f"an F test needs an estimated dispersion, and that of the {family.name} family is fixed"
        if test == "f" and not cls.has_f_test:
            return "an F test compares residual sums of squares, which do not measure the fit of this kind of model"
        if test == "lrt" and family.log_likelihood is None:
            return f"a likelihood-ratio test needs a likelihood, and the {family.name} family has none"
        return None

    @property
    def n(self) -> int:
        return self.frame.n

    @property
    def robust(self) -> bool:
        return self.std_errors != "model"

    @property
    def linear(self) -> bool:
        return self.family.is_linear(self.link.name)

    @property
    def weights_repeat(self) -> bool:
        """This is true if the likelihood counts a weight as repeated rows, and not as a row's precision."""
        return not self.family.normal

    @cached_property
    def zero_share(self) -> float:
        """This share of the weight is in rows whose response is zero."""
        return self.frame.rows.reduce(partial(_zero_weight, self.design.response)) / self.total_weight

    @property
    def mass_at_zero(self) -> bool:
        """This is true if a measurement's likelihood gives some rows the probability of a zero, not a density."""
        allowed = self.family.support == "nonnegative" or self.design.response.hurdle
        return allowed and not self.family.discrete and self.zero_share > 0

    @property
    def binary(self) -> bool:
        """A problem is binary if each row holds a single outcome, so that the data cannot show a dispersion."""
        return self.family.support == "proportion" and (self.total_weight == self.n or self.cases is not None)

    @cached_property
    def cases(self) -> int | None:
        """A 0/1 response with counts as weights is a frequency table of this many cases. Otherwise it is None."""
        response = self.design.response
        if not self.family.binomial or not response.weights or len(response.nodes) > 1:
            return None
        return round(self.total_weight) if self.zero_one and self.total_weight != self.n else None

    @property
    def has_enough_rows(self) -> bool:
        return self.design.width + self.family.extra_parameters <= self.n

    @cached_property
    def identity(self) -> Hashable:
        """Problems with equal identities have the same fit."""
        design = self.design
        levels = tuple(variable.levels for variable in design.variables.values())
        roles = design.response.weights, design.response.event, design.clusters
        settings = tuple(getattr(self, field.name) for field in fields(self)[4:])
        return type(self), id(self.frame), str(design.formula), levels, roles, self.family.name, self.link, settings

    @property
    def by_maximum_likelihood(self) -> Self:
        """A search fits its candidates this way. A kind that defaults to REML overrides it, to save a fit."""
        return self

    @property
    def for_resamples(self) -> Self:
        """Resamples are fitted this way. A kind may override it to cut short the fits that are running off."""
        return self

    def with_terms(self, terms: Iterable[Term], intercept: bool | None = None) -> Self:
        return replace(self, design=self.design.with_terms(terms, intercept))

    @cached_property
    def tables(self) -> Rows[Table]:
        """The tables hold the frame's rows, in blocks small enough for this design's width."""
        return in_small_blocks(self.frame.rows, self.frame.largest, self.design.width)

    @cached_property
    def blocks(self) -> Rows[Block]:
        self.design.shift  # noqa: B018 - found once here, and not by each worker
        return self.tables.map(self.design).cache()

    @cached_property
    def _response_sums(self) -> Array:
        return self.frame.rows.reduce(partial(_response_sums, self.design.response))

    @property
    def total_weight(self) -> float:
        return float(self._response_sums[0])

    @property
    def zero_one(self) -> bool:
        """This is true if the response takes only the values 0 and 1, whatever the family."""
        return not self._response_sums[2]

    @property
    def mean_response(self) -> float:
        return float(self._response_sums[1] / self._response_sums[0])

    @cached_property
    def nesting(self) -> Nesting:
        return Nesting.of(self.design, self.frame)


def in_small_blocks(rows: Rows[Table], largest: int, width: int) -> Rows[Table]:
    """Blocks of up to `largest` rows are cut small enough for a matrix of this width."""
    if (pieces := math.ceil(largest * width / _BLOCK_CELLS)) <= 1:
        return rows
    size = math.ceil(largest / pieces)
    return rows.expand(partial(Table.take, rows=slice(i * size, (i + 1) * size)) for i in range(pieces))


def _response_sums(response: Response, table: Table) -> Array:
    y, weight, _ = response(table)
    return np.array([weight.sum(), weight @ y, np.count_nonzero(y * (1 - y))])


def _zero_weight(response: Response, table: Table) -> float:
    y, weight, _ = response(table)
    return float(weight @ (y == 0))
