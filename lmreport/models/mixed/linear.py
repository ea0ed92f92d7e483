"""The linear mixed model is fitted by REML or maximum likelihood."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from lmreport.blocks import Array, Rows
from lmreport.design import Block, Design, Frame
from lmreport.errors import DataError, SpecError
from lmreport.formula import Formula, term_label
from lmreport.linalg.contrasts import Contrasts
from lmreport.linalg.eigen import inverse_root
from lmreport.models.anova import AnovaRow
from lmreport.models.estimates import Covariance, Estimator
from lmreport.models.glm.problem import GlmProblem
from lmreport.models.mixed.anova import hypotheses
from lmreport.models.mixed.components import VarianceErrors
from lmreport.models.mixed.degrees_of_freedom import KenwardRoger, Satterthwaite
from lmreport.models.mixed.effects import RandomEffects
from lmreport.models.mixed.grouped_fit import GroupedFit
from lmreport.models.mixed.identifiability import check_against_predictors, check_size, check_structure
from lmreport.models.mixed.influence import RowInfluence
from lmreport.models.mixed.likelihood import CrossProducts, ProfiledFit
from lmreport.models.mixed.optimizer import minimize
from lmreport.models.mixed.structure import RandomDesign, learn_groups
from lmreport.models.observations import Observer
from lmreport.models.problem import Problem
from lmreport.models.protocols import Fitted, Likelihood
from lmreport.models.statistics import FitStatistics, cv_percent
from lmreport.spec import ModelSpec

# A fit has no residual variance if it leaves less than the first share of the sum of squares without the groups, or if
# it does not converge and leaves less than the second.
_NO_RESIDUAL, _VANISHING = 1e-12, 1e-7


@dataclass(frozen=True, eq=False)
class LinearMixedProblem(Problem):
    reml: bool = True
    df: str = "satterthwaite"

    @classmethod
    def of(cls, design: Design, frame: Frame, model: ModelSpec) -> Self:
        check_structure(learn_groups(design, frame), frame.n, residual=True)
        return replace(super().of(design, frame, model), reml=model.reml, df=model.df)

    @classmethod
    def mistakes(cls, formula: Formula, model: ModelSpec) -> Iterator[SpecError]:
        if model.std_errors != "model":
            message = "a mixed model's standard errors come from its variance components, and have no robust form here"
            yield SpecError(message, "remove `std_errors`, or the random terms", key=("std_errors",))
        if model.intervals == "profile":
            message = "a mixed model's intervals allow for its estimated variances by their degrees of freedom"
            yield SpecError(f"{message}, and are not profiled", "remove `intervals`", key=("intervals",))
        if model.df == "kenward_roger" and not model.reml:
            yield SpecError("Kenward and Roger's method is defined for REML", "remove `reml: false`", key=("df",))

    @cached_property
    def least_squares(self) -> GlmProblem:
        """The model without its groups settles which columns are aliased, and gives the coordinates of the fit."""
        return GlmProblem(self.design, self.frame, self.family, self.link)

    @cached_property
    def blocks(self) -> Rows[Block]:
        return self.least_squares.blocks

    @property
    def has_enough_rows(self) -> bool:
        return len(self.least_squares.solution.kept) < self.n

    @property
    def by_maximum_likelihood(self) -> Self:
        return replace(self, reml=False, df="satterthwaite")

    def fit(self) -> LinearMixedFit:
        grouped = learn_groups(self.design, self.frame)
        check_size(grouped, self.design.width)
        triangle = self.least_squares.triangle
        if self.least_squares.solution.rss <= 1e-22 * triangle.lengths[-1] ** 2:
            raise self._no_residual()
        sums = CrossProducts.of(self.least_squares, grouped)
        check_against_predictors(sums)
        fitted = self.fit_to(sums)
        if not fitted.profile.rho > (_NO_RESIDUAL if fitted.converged else _VANISHING):
            raise self._no_residual()
        return fitted

    def fit_to(self, sums: CrossProducts) -> LinearMixedFit:
        return LinearMixedFit(self, *minimize(sums, self.reml))

    def _no_residual(self) -> DataError:
        response = self.design.response.label
        message = f"the predictors and the groups fit `{response}` exactly, which leaves no residual variance"
        hint = f"fit fewer effects; or, if `{response}` has one value for each group, fit one row for each group"
        return DataError(message, hint)


@dataclass(frozen=True, eq=False)
class LinearMixedFit(GroupedFit):
    problem: LinearMixedProblem
    profile: ProfiledFit
    converged: bool

    kind = "linear_mixed"

    @property
    def method(self) -> str:
        return "reml" if self.problem.reml else "mixed_ml"

    @property
    def grouped(self) -> RandomDesign:
        return self.profile.sums.grouped

    @property
    def kept(self) -> Array:
        return self.problem.least_squares.solution.kept

    @property
    def _scale(self) -> float:
        """The profile measures the response in this unit."""
        return float(np.sqrt(self.problem.least_squares.solution.rss))

    @property
    def dispersion(self) -> float:
        return self._scale**2 * self.profile.rho / self.profile.nu

    @property
    def unexplained(self) -> float:
        """A row of average weight has this residual variance, to which the profile's variances are relative."""
        return self.dispersion / self.profile.sums.mean_weight

    @cached_property
    def log_likelihood(self) -> float:
        profile, least_squares = self.profile, self.problem.least_squares
        deviance = profile.deviance + profile.nu * (1 + np.log(2 * np.pi * self._scale**2 / profile.nu))
        if self.problem.reml:
            deviance += 2 * np.log(np.abs(least_squares.triangle.select(self.kept).R.diagonal()[:-1])).sum()
        return float(profile.sums.log_weights - deviance) / 2

    @cached_property
    def by_maximum_likelihood(self) -> LinearMixedFit:
        return self.problem.by_maximum_likelihood.fit_to(self.profile.sums) if self.problem.reml else self

    @cached_property
    def plain_root(self) -> Array:
        return self.problem.least_squares.solution.root @ self.profile.root * np.sqrt(self.dispersion)

    @cached_property
    def estimator(self) -> Estimator:
        rule = KenwardRoger if self.problem.df == "kenward_roger" else Satterthwaite
        covariance = rule.covariance(self.profile, self.plain_root)
        if not self.converged:
            covariance = replace(covariance, root=covariance.root * np.nan)
        return self._estimator(covariance, self.problem.least_squares.solution.root @ self.profile.beta * self._scale)

    def _estimator(self, covariance: Covariance, change: Array | float = 0.0) -> Estimator:
        """The estimator's coefficients differ by `change` from those of least squares."""
        least_squares, solution = self.problem.least_squares, self.problem.least_squares.solution
        beta, scales = least_squares.origin + solution.beta + change, least_squares.scales
        return Estimator(beta, covariance, scales, aliased=solution.null, diverging=solution.null[:, :0])

    @cached_property
    def effects(self) -> RandomEffects:
        profile, R = self.profile, self.problem.least_squares.triangle.R[:, :-1]
        unwhitening = (R @ self.problem.least_squares.solution.root).T @ R
        solved = profile.solved / np.sqrt(profile.sums.mean_weight)
        return RandomEffects(
            structure=profile.structure,
            covariances=tuple(self.unexplained * matrix for matrix in profile.covariances),
            modes=solved @ np.append(-profile.beta, 1) * self._scale,
            conditional=tuple(self.unexplained * blocks for blocks in profile.elimination.conditional),
            sensitivity=solved[:, :-1] @ unwhitening,
        )

    @property
    def uncertainty(self) -> VarianceErrors:
        profile, errors = self.profile, inverse_root(self.profile.information)
        psi = [profile.covariances[t][a, b] for t, a, b in profile.structure.parameters]
        errors[:-1] += np.outer(psi, errors[-1])
        errors[:-1] /= profile.sums.mean_weight
        traces = [matrix / self.unexplained for matrix in profile.elimination.traces]
        return VarianceErrors(self.dispersion**2 * errors @ errors.T, traces)

    @cached_property
    def observer(self) -> Observer:
        root, dispersion = self.problem.least_squares.solution.root, self.dispersion if self.reliable else np.nan
        return RowInfluence(self.predictor, root, dispersion, self.effects, self.plain_root, self.profile.nu)

    def can_contain(self, smaller: Likelihood) -> bool:
        return isinstance(smaller, LinearMixedFit) or super().can_contain(smaller)

    def sum_coded(self) -> Fitted:
        """Type 3 hypotheses are written in this model's own coefficients, so it needs no refit."""
        return self if self.rank == self.design.width else super().sum_coded()

    def anova(self, anova_type: int) -> tuple[AnovaRow, ...]:
        """As in lmerTest, a mean square is the one that would give Wald's F over the residual variance."""
        found = []
        for term, rows in zip(self.design.terms, hypotheses(self.problem.least_squares, anova_type)):
            chi_squared = self.estimator.chi_squared(Contrasts(rows)) if len(rows) else np.nan
            test = self.estimator.covariance.df.test(term_label(term), chi_squared, rows)
            sum_sq = chi_squared * self.dispersion
            effect_size = test.statistic * test.df / (test.statistic * test.df + test.df_residual)
            found.append(AnovaRow.of(test, sum_sq=sum_sq, mean_sq=sum_sq / (len(rows) or 1), effect_size=effect_size))
        return tuple(found)

    def statistics(self) -> FitStatistics:
        sigma = float(np.sqrt(self.dispersion))
        return replace(super().statistics(), sigma=sigma, cv_percent=cv_percent(sigma, self.problem.mean_response))

    def own_results(self, confidence: float) -> Mapping[str, Any]:
        return {**super().own_results(confidence), "df_method": self.problem.df}
