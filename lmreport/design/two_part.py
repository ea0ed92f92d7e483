"""The design of a model with a zero part has the mean's columns, and then those of the probability of a zero."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lmreport.blocks import Array
from lmreport.design.design import ColumnIdentity, Design
from lmreport.formula import Formula, Term

ZERO_PREFIX = "zero_"


@dataclass(frozen=True, eq=False)
class TwoPartDesign(Design):
    """`terms` and `spans` are the mean's, so a search leaves the zero part alone. `variables` are those of both.

    `extra` names coefficients that follow both parts and have columns of zeros. They let the error of a family's
    parameter reach the expected response, where that depends on it.
    """

    extra: tuple[str, ...] = ()

    def _alone(self, formula: Formula) -> Design:
        labels = {label for term in formula.terms for label in term}
        formula = replace(formula, variables={k: v for k, v in formula.variables.items() if k in labels}, zeros=None)
        variables = {label: self.variables[label] for label in formula.variables}
        return Design(formula, self.response, variables, (), self.probe, self.clusters, self.contrasts)

    @cached_property
    def mean(self) -> Design:
        return replace(self._alone(self.formula), offsets=self.offsets)

    @cached_property
    def zero(self) -> Design:
        assert self.formula.zeros is not None
        return self._alone(self.formula.zeros)

    @property
    def zero_columns(self) -> slice:
        return slice(self.mean.width, self.mean.width + self.zero.width)

    def with_terms(self, terms: Iterable[Term], intercept: bool | None = None) -> Design:
        mean = self.mean.with_terms(terms, intercept)
        variables = mean.formula.variables | self.zero.formula.variables  # type: ignore[operator]
        formula = replace(mean.formula, variables=variables, zeros=self.formula.zeros)
        return replace(self, formula=formula, variables={label: self.variables[label] for label in variables})

    @cached_property
    def width(self) -> int:
        return self.mean.width + self.zero.width + len(self.extra)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return (*self.mean.names, *(ZERO_PREFIX + name for name in self.zero.names), *self.extra)

    @cached_property
    def term_of(self) -> tuple[str, ...]:
        return (*self.mean.term_of, *(ZERO_PREFIX + term for term in self.zero.term_of), *self.extra)

    @cached_property
    def identities(self) -> tuple[ColumnIdentity, ...]:
        zero = (identity | {("", ZERO_PREFIX)} for identity in self.zero.identities)
        return (*self.mean.identities, *zero, *(frozenset({("", name)}) for name in self.extra))

    @cached_property
    def shift(self) -> Array:
        return np.r_[self.mean.shift, self.zero.shift, np.zeros(len(self.extra))]

    def centred(self, contrasts: Array) -> Array:
        mean, zero, extra = np.split(contrasts, [self.zero_columns.start, self.zero_columns.stop], axis=1)
        return np.hstack([self.mean.centred(mean), self.zero.centred(zero), extra])

    def uncentred(self, beta: Array) -> Array:
        mean, zero, extra = np.split(beta, [self.zero_columns.start, self.zero_columns.stop])
        return np.concatenate([self.mean.uncentred(mean), self.zero.uncentred(zero), extra])

    def matrix(self, values: Mapping[str, Array], n: int) -> Array:
        return np.vstack(
            [self.mean.matrix(values, n).T, self.zero.matrix(values, n).T, np.zeros((len(self.extra), n))]
        ).T
