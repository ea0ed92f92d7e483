"""A fitted linear model or GLM gives its coefficients, deviance and covariance, and says which can be trusted."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lmreport.blocks import Array
from lmreport.design import Frame
from lmreport.design.groupings import Grouping
from lmreport.families import Family
from lmreport.findings import Finding, note
from lmreport.formula import Term
from lmreport.linalg.contrasts import Contrasts, quadratic_form
from lmreport.linalg.triangle import Triangle
from lmreport.models.anova import AnovaRow
from lmreport.models.estimates import CommonDf, Covariance, Estimator
from lmreport.models.glm.anova import anova_table
from lmreport.models.glm.constrained import deviance_increases
from lmreport.models.glm.influence import Influence
from lmreport.models.glm.irls import iterate
from lmreport.models.glm.problem import GlmModel, GlmProblem
from lmreport.models.glm.robust import confined_to_a_cluster, sandwich
from lmreport.models.glm.statistics import with_deviances
from lmreport.models.observations import Observer
from lmreport.models.predictor import Predictor
from lmreport.models.protocols import Deviance, Likelihood, Observed, Obstacle
from lmreport.models.statistics import FitStatistics


@dataclass(frozen=True, eq=False, kw_only=True)
class GlmFit(Deviance, Observed):
    problem: GlmProblem
    model: GlmModel
    triangle: Triangle  # of the kept columns at the final weights
    root: Array  # root @ root.T is the inverse of X'WX
    raw_deviance: float  # which rounding may leave just above or below zero in a perfect fit
    objective: float  # what the fit minimized: the deviance, less Firth's penalty
    converged: bool
    diverging: Array  # columns that span the directions of separation
    pearson: float = np.nan
    separated: int = 0

    kind = "glm"

    @property
    def method(self) -> str:
        if self.problem.linear:
            return "weighted" if self.design.response.weighted else "ols"
        return "firth" if self.problem.firth else "quasi" if self.family.log_likelihood is None else "likelihood"

    @property
    def family(self) -> Family:
        return self.model.family

    @property
    def kept(self) -> Array:
        return self.problem.solution.kept

    @cached_property
    def df_residual(self) -> int:
        return self.n - self.mean_rank

    @cached_property
    def null_deviance(self) -> float:
        """The null model has the same offset and θ, and an intercept only if this one has it."""
        problem, intercept = self.problem, self.design.intercept
        if problem.linear:
            return float(np.square(problem.triangle.R[intercept:, -1]).sum())
        null = GlmProblem(self.design.with_terms(()), self.frame, self.family, self.link)
        starts = null.starts() if self.design.offsets else [GlmModel(self.family, self.link, problem.flat[:intercept])]
        state = iterate(null, starts, None)
        return state.deviance if state else np.nan

    @cached_property
    def exact(self) -> bool:
        """A perfect fit leaves no estimate of the dispersion."""
        if not self.family.estimates_dispersion or self.separated:
            return False
        return self.pearson <= self.problem.rounding_error(self.null_deviance)

    @cached_property
    def deviance(self) -> float:
        return 0.0 if self.exact or self.separated == self.n else max(self.raw_deviance, 0.0)

    @cached_property
    def dispersion(self) -> float:
        if not self.family.estimates_dispersion:
            return 1.0
        return np.nan if not self.df_residual else 0.0 if self.exact else self.pearson / self.df_residual

    @cached_property
    def reliable(self) -> bool:
        return self.converged and not self.exact and self.df_residual > 0 and self.separated < self.n

    @cached_property
    def log_likelihood(self) -> float:
        return self.problem.log_likelihood(self.deviance, self.family)

    @property
    def test_df(self) -> float:
        """Tests are t and F on these degrees of freedom where the dispersion is estimated, and else z and χ²."""
        return self.df_residual if self.family.estimates_dispersion else np.inf

    @cached_property
    def estimator(self) -> Estimator:
        problem, own = self.problem, Covariance(self.root * np.sqrt(self.dispersion), CommonDf(self.test_df))
        model_based = Estimator(self.model.beta, own, problem.scales, problem.solution.null, self.diverging)
        if problem.robust and self.reliable:
            return replace(model_based, covariance=sandwich(self, model_based))
        if self.converged and (self.exact or not problem.robust):
            return model_based
        return replace(model_based, covariance=replace(own, root=own.root * np.nan))

    def resting_on_a_cluster(self, observer: Observer, clusters: Grouping, leverages: Array) -> Array:
        """Only one cluster informs these directions, (coefficients, count). `leverages` are the clusters' sums."""
        return confined_to_a_cluster(self.problem.tables, observer, clusters, leverages)

    def resting_on_a_row(self, observer: Observer) -> Array:
        """Only one row informs these directions, (coefficients, count), although no leverage shows it."""
        return self.root[:, :0]

    @cached_property
    def weighted_columns(self) -> Triangle:
        return self.triangle

    @cached_property
    def observer(self) -> Influence:
        return self.observer_with(self.estimator)

    def predictor_with(self, estimator: Estimator) -> Predictor:
        return Predictor(self.design, self.family, self.link, estimator, self.dispersion)

    def observer_with(self, estimator: Estimator) -> Influence:
        return Influence(
            predictor=self.predictor_with(estimator),
            root=self.root,
            dispersion=self.dispersion if self.reliable else np.nan,
            rank=self.mean_rank,
            df_residual=(self.problem.cases or self.n) - self.mean_rank,
            per_case=self.problem.cases is not None,
            deviance=self.deviance,
            linear=self.problem.linear,
        )

    def refit(self, *, terms: Iterable[Term] | None = None, frame: Frame | None = None) -> GlmFit:
        """The same terms on other rows start from these coefficients."""
        if terms is None and frame:
            return replace(self.problem, frame=frame).fit(self.model.beta)
        return super().refit(terms=terms, frame=frame)

    def deviance_increases(self, constraints: Sequence[Contrasts]) -> Array:
        if self.problem.linear:
            return np.array([quadratic_form(one.at(self.model.beta), one.rows @ self.root) for one in constraints])
        return deviance_increases(self, constraints)

    def sum_of_squares(self, contrasts: Contrasts) -> float:
        return float(self.deviance_increases([contrasts])[0]) if self.problem.linear else np.nan

    def excludes(self, smaller: Likelihood) -> Obstacle | None:
        if isinstance(smaller, GlmFit) and smaller.problem.firth != self.problem.firth:
            return Obstacle("only one has Firth's correction")
        return super().excludes(smaller)

    def likelihood_ratio(self, smaller: Likelihood, constraint: Contrasts) -> float:
        """Firth's penalty is that of the larger model in both fits (Heinze and Schemper, 2002)."""
        if self.problem.firth and len(constraint):
            return float(self.deviance_increases([constraint])[0])
        return super().likelihood_ratio(smaller, constraint)

    def anova(self, anova_type: int) -> tuple[AnovaRow, ...]:
        return anova_table(self, anova_type)

    def statistics(self) -> FitStatistics:
        return with_deviances(super().statistics(), self)

    def standardizing_factors(self) -> Array:
        """A linear model's slopes are in standard deviations of the response too."""
        if not (self.problem.linear and self.design.intercept):
            return super().standardizing_factors()
        spread, slopes = np.linalg.norm(self.problem.triangle.R[1:], axis=0), list(self.design.slopes)
        factors = np.full(self.design.width, np.nan)
        factors[slopes] = spread[slopes] / spread[-1]
        return factors

    def findings(self) -> Iterator[Finding]:
        if np.inf in self.family.parameters.values():
            yield note("poisson_limit")
        if (robust := self.estimator.covariance.robust) and robust.clipped:
            yield note("negative_variance", columns=list(self.design.clusters))
