"""Each type of ANOVA tests a term by the difference between leaving out two sets of columns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lmreport.blocks import Array
from lmreport.design import Design
from lmreport.formula import Term, term_label
from lmreport.linalg.contrasts import Contrasts
from lmreport.linalg.triangle import null_space
from lmreport.models.estimates import Estimator, Test

RESIDUALS = "Residuals"
Terms = tuple[Term, ...]


@dataclass(frozen=True)
class AnovaRow:
    """`effect_size` is partial η², or for a GLM the same ratio of deviances."""

    name: str
    df: int
    sum_sq: float = np.nan
    mean_sq: float = np.nan
    deviance: float = np.nan
    statistic: float = np.nan
    p_value: float = np.nan
    effect_size: float = np.nan
    df_denominator: float = np.nan
    stratum: str | None = None  # of `Error()`
    p_adjusted: float = np.nan  # by Benjamini and Hochberg's method, across the responses of one formula

    @staticmethod
    def of(test: Test, **others: Any) -> AnovaRow:
        others |= {"statistic": test.statistic, "p_value": test.p_value, "df_denominator": test.df_residual}
        return AnovaRow(test.name, int(test.df), **others)


def _containing(design: Design) -> list[Terms]:
    interactions = [(term, set(term)) for term in design.terms if len(term) > 1]
    return [tuple(other for other, labels in interactions if labels > set(term)) for term in design.terms]


# For each type and each term, these other terms are left out both before and after the term is tested.
LEFT_OUT: dict[int, Callable[[Design], Sequence[Terms]]] = {
    1: lambda design: [design.terms[i + 1 :] for i in range(len(design.terms))],
    2: _containing,
    3: lambda design: [()] * len(design.terms),
}


@dataclass(frozen=True, eq=False)
class Omissions:
    """One type of ANOVA leaves out these sets of terms, each of which is a constraint on the coefficients."""

    design: Design
    estimator: Estimator
    anova_type: int

    @cached_property
    def pairs(self) -> list[tuple[Terms, Terms]]:
        """Each term has a set that includes it, and the same set without it."""
        left_out = LEFT_OUT[self.anova_type](self.design)
        return [((term, *others), others) for term, others in zip(self.design.terms, left_out)]

    @cached_property
    def constraints(self) -> dict[Terms, Contrasts]:
        return {terms: self.leaving_out(terms) for pair in self.pairs for terms in pair if terms}

    def leaving_out(self, terms: Terms) -> Contrasts:
        """The constraints are fewer than the terms' columns where aliased columns can stand in for some."""
        columns = [i for term in terms for i in self.design.spans[term]]
        null, lengths = self.estimator.aliased, self.estimator.scales
        combinations = np.eye(len(columns))
        if null[columns].any():
            scaled = null.T * lengths
            combinations = null_space(scaled[:, columns] / np.linalg.norm(scaled, axis=1)[:, None]).T * lengths[columns]
        rows = np.zeros((len(combinations), self.design.width))
        rows[:, columns] = combinations
        return Contrasts(rows)

    def by_term(self, values: Sequence[float] | Array) -> Array:
        """Each term's value is the difference between those of its pair. `values` follow `constraints`."""
        of = dict(zip(self.constraints, values)) | {(): 0}
        return np.array([of[more] - of[fewer] for more, fewer in self.pairs])

    @property
    def dfs(self) -> list[int]:
        return self.by_term([len(rows) for rows in self.constraints.values()]).tolist()

    def wald_tests(self) -> list[Test]:
        """The tests equal `car::Anova`'s, on the covariance's common degrees of freedom."""
        statistics = self.by_term([self.estimator.chi_squared(rows) for rows in self.constraints.values()])
        denominator = self.estimator.covariance.df.common
        rows = zip(self.design.terms, statistics, self.dfs)
        return [Test.of(term_label(term), chi_squared, df, denominator) for term, chi_squared, df in rows]
