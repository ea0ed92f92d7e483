"""These protocols are all that inference, diagnostics, plot data and the report may know of a fitted model.

Every kind of model is `Fitted`. It is also `Likelihood`, `Deviance`, `Observed` or `Mixed` if it can do what those
promise, and callers ask which with `isinstance`. A kind writes the abstract members, and overrides a default where its
own reference does otherwise.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, ClassVar, Self, cast

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design import Design, Frame
from lmreport.errors import DataError
from lmreport.families import Family, Link
from lmreport.findings import Finding
from lmreport.formula import Term
from lmreport.formula.tree import Name
from lmreport.linalg.contrasts import Contrasts
from lmreport.linalg.triangle import Triangle, factorize
from lmreport.models.anova import AnovaRow, Omissions
from lmreport.models.criteria import CRITERIA
from lmreport.models.estimates import Estimates, Estimator, Test
from lmreport.models.groups import GroupEffects, GroupInfluence
from lmreport.models.observations import Observer
from lmreport.models.predictor import Predictor
from lmreport.models.problem import Problem
from lmreport.models.statistics import FitStatistics

WeightedColumns = Callable[[Table], tuple[Array, Array]]  # gives √w times some columns, (columns, rows), and √w


@dataclass(frozen=True)
class Obstacle:
    """An obstacle is why one model is not nested in another. `variant` picks a wording of the note `not_nested`."""

    reason: str
    variant: str | None = None


class Fitted(ABC):
    """A fitted model offers enough for coefficients, ANOVA, hypotheses, means, predictions, plots and sentences."""

    problem: Problem
    converged: bool
    has_errors: ClassVar[bool] = True  # without standard errors there are estimates, but no intervals and no tests

    @property
    @abstractmethod
    def kind(self) -> str:
        """The catalogues describe the model under `kinds.<kind>`."""

    @property
    @abstractmethod
    def method(self) -> str:
        """The catalogues name the way that it was fitted under `methods.<method>`."""

    @property
    @abstractmethod
    def kept(self) -> Array:
        """The kept columns are those of the design that are not aliased."""

    @property
    @abstractmethod
    def estimator(self) -> Estimator: ...

    @property
    def design(self) -> Design:
        return self.problem.design

    @property
    def frame(self) -> Frame:
        return self.problem.frame

    @property
    def family(self) -> Family:
        """A kind that estimates a family's parameters returns the family with those estimates."""
        return self.problem.family

    @property
    def link(self) -> Link:
        return self.problem.link

    @property
    def n(self) -> int:
        return self.problem.n

    @property
    def rank(self) -> int:
        return len(self.kept)

    @property
    def absorbed_rank(self) -> int:
        """The absorbed rank counts the mean's free parameters other than its coefficients."""
        return 0

    @property
    def mean_rank(self) -> int:
        """The mean's rank counts all its free parameters, and is the sum of the rows' leverages."""
        return self.rank + self.absorbed_rank

    @property
    def k(self) -> int:
        """k counts all estimated parameters, variances included."""
        return self.mean_rank + self.family.extra_parameters

    @property
    def df_residual(self) -> int:
        return self.n - self.k

    @property
    def dispersion(self) -> float:
        """A row's variance is the dispersion times the family's variance function, over the row's weight.

        Where the family does not fix it, it is NaN until a kind estimates it, and predictions get no interval.
        """
        return np.nan if self.family.estimates_dispersion else 1.0

    @property
    def reliable(self) -> bool:
        """A fit is reliable if its residuals can be tested: it converged, and is neither perfect nor saturated."""
        return self.converged

    @property
    def clusters(self) -> int | None:
        """The number of clusters is None unless the errors are clustered."""
        robust = self.estimator.covariance.robust
        return robust.clusters if robust else None

    def estimate(self, contrasts: Contrasts) -> Estimates:
        return self.estimator(contrasts)

    def wald(self, name: str, contrasts: Contrasts) -> Test:
        """Wald's test asks whether these independent contrasts are all zero."""
        return self.estimator.wald(name, contrasts)

    def sum_of_squares(self, contrasts: Contrasts) -> float:
        """The contrasts' sum of squares is NaN unless the model is fitted by least squares."""
        return np.nan

    @cached_property
    def coefficients(self) -> Estimates:
        """The coefficients are those of R's uncentred columns. As in R, an aliased one is NaN."""
        rows = self.design.centred(np.eye(self.design.width)[self.kept])
        found, numbers = self.estimator(Contrasts(rows), aliasing=False), np.full((3, self.design.width), np.nan)
        numbers[:, self.kept] = found.estimate, found.std_error, found.each_df
        return Estimates(*numbers)

    def standardizing_factors(self) -> Array:
        """Each factor turns a coefficient into a slope per standard deviation. It is NaN unless that is a slope."""
        factors = np.full(self.design.width, np.nan)
        for column, variable in self.design.slopes.items():
            if self.design.intercept and isinstance(variable.node, Name):
                factors[column] = self.frame.profiles[variable.node.name].moments.sd
        return factors

    @cached_property
    def predictor(self) -> Predictor:
        return Predictor(self.design, self.family, self.link, self.estimator, self.dispersion)

    @property
    def parts(self) -> Mapping[str, Fitted]:
        """A model whose mean is made of several linear predictors has each here, as a model of its own."""
        return {}

    @property
    def columns(self) -> slice:
        """One of a model's `parts` has its coefficients at these places among those of the whole."""
        return slice(0, self.design.width)

    def refit(self, *, terms: Iterable[Term] | None = None, frame: Frame | None = None) -> Self:
        """A refit is the same kind of model, with some of the terms or on other rows."""
        problem = self.problem if terms is None else self.problem.with_terms(terms)
        return cast(Self, replace(problem, frame=frame or self.frame).fit())

    def with_all_rows(self) -> Fitted:
        """A kind that leaves out rows of its own accord is refitted with them here, so that models can be compared."""
        return self

    def link_in_new_groups(self, frame: Frame) -> Callable[[Table], Contrasts]:
        """The function gives the linear predictor of `frame`'s rows, whose groups the fit never saw.

        By default those groups have no effects of their own.
        """
        return partial(Predictor.at, self.predictor)

    def anova(self, anova_type: int) -> tuple[AnovaRow, ...]:
        """By default each term gets Wald's test. For type 3, the caller passes through `sum_coded` first."""
        return tuple(map(AnovaRow.of, Omissions(self.design, self.estimator, anova_type).wald_tests()))

    def sum_coded(self) -> Fitted:
        """Type 3 tests need the model refitted under sum-to-zero contrasts."""
        design = self.design
        terms = [term for fitted in (self, *self.parts.values()) for term in fitted.design.terms]
        if not any(len(term) > 1 and design.variables[label].is_factor for term in terms for label in term):
            return self
        if self.rank < design.width:
            what = "a model with aliased coefficients, such as those of an empty cell"
            raise DataError(f"type 3 tests are not defined for {what}", "use `anova: 2`")
        return replace(self.problem, design=replace(design, contrasts="sum")).fit()

    def statistics(self) -> FitStatistics:
        return FitStatistics(
            n=self.n,
            cases=self.problem.cases,
            k=self.k,
            df_residual=self.df_residual,
            dispersion=self.dispersion,
            converged=self.converged,
        )

    def findings(self) -> Iterator[Finding]:
        """A kind reports here what only it can know about its fit, such as separation."""
        return iter(())

    def own_results(self, confidence: float) -> Mapping[str, Any]:
        """A kind fills here the fields of `ModelResult` that other kinds leave empty."""
        return {}

    @property
    def group_effects(self) -> tuple[GroupEffects, ...]:
        """A model with effects for each group gives them here, to be listed, drawn and checked."""
        return ()


class Likelihood(Fitted):
    """The model can be ranked by a criterion, and tested against models nested in it."""

    @property
    @abstractmethod
    def log_likelihood(self) -> float:
        """The log-likelihood is the one that was maximized. A quasi family has NaN."""

    @property
    def by_maximum_likelihood(self) -> Likelihood:
        """Comparisons use this fit, since restricted likelihoods of different terms cannot be compared."""
        return self

    def can_contain(self, smaller: Likelihood) -> bool:
        """By default a model can contain only models of its own kind."""
        return type(smaller) is type(self)

    def excludes(self, smaller: Likelihood) -> Obstacle | None:
        """The obstacle, if any, keeps `smaller` from being a special case of this model, whatever their terms."""
        if not self.can_contain(smaller):
            return Obstacle("they are different kinds of model")
        if (smaller.family.name, smaller.link) != (self.family.name, self.link):
            return Obstacle("their families or links differ")
        return None

    def likelihood_ratio(self, smaller: Likelihood, constraint: Contrasts) -> float:
        """The statistic is twice the gain in log-likelihood. Holding `constraint` at zero gives `smaller`."""
        return 2 * (self.log_likelihood - smaller.log_likelihood)

    def has_errors_of(self, other: Likelihood) -> bool:
        """An F test between two models may use the errors of a third only if it has the errors of both."""
        return False

    def f_test(self, smaller: Likelihood, constraint: Contrasts, largest: Likelihood) -> Test:
        """The test sets what this model adds to `smaller` against the errors of `largest`, which has those of both."""
        return Test("f")

    def nested_test(self, name: str, smaller: Likelihood, constraint: Contrasts, largest: Likelihood) -> Test:
        """The test of `smaller` against this model is named `f`, `lrt` or `wald`."""
        if name == "lrt":
            return Test.of(name, self.likelihood_ratio(smaller, constraint), self.k - smaller.k, np.inf)
        return self.wald(name, constraint) if name == "wald" else self.f_test(smaller, constraint, largest)

    def criterion(self, name: str) -> float:
        return float(CRITERIA[name](self.log_likelihood, self.k, self.n))

    def statistics(self) -> FitStatistics:
        common = super().statistics()
        if not self.converged:
            return common
        aic, aicc, bic = map(self.criterion, ("aic", "aicc", "bic"))
        return replace(common, log_likelihood=self.log_likelihood, aic=aic, aicc=aicc, bic=bic)


class Deviance(Likelihood):
    """The model has a deviance, and can be refitted under constraints. F tests and profile intervals need both."""

    @property
    @abstractmethod
    def deviance(self) -> float: ...

    @abstractmethod
    def deviance_increases(self, constraints: Sequence[Contrasts]) -> Array:
        """Each constraint raises the deviance by this much, or by NaN where no fit is found."""

    def has_errors_of(self, other: Likelihood) -> bool:
        return isinstance(other, Deviance)

    def f_test(self, smaller: Likelihood, constraint: Contrasts, largest: Likelihood) -> Test:
        decrease = np.float64(cast(Deviance, smaller).deviance - self.deviance)
        return Test.of("f", decrease / largest.dispersion, self.k - smaller.k, largest.df_residual)


class Observed(Fitted):
    """The model has a residual for each row, so its assumptions can be checked."""

    @property
    def observer_type(self) -> type[Observer]:
        """A kind whose rows do not simply follow its family names its own observer here."""
        return Observer

    @cached_property
    def weighted_columns(self) -> Triangle:
        """The triangle factors the kept columns and the working residuals, at the final working weights."""
        observer = self.observer_type(self.predictor, np.zeros((self.design.width, 0)), self.dispersion)
        return factorize(self.problem.tables, partial(observer.weighted_piece, self.kept))[0]

    @property
    def pearson(self) -> float:
        """Pearson's statistic is the sum of the squared Pearson residuals."""
        return float(self.weighted_columns.lengths[-1] ** 2)

    @property
    def count_pearson(self) -> tuple[float, int]:
        """The test of overdispersion takes Pearson's statistic and its df over the rows that can show it."""
        return self.pearson, self.df_residual

    @cached_property
    def observer(self) -> Observer:
        """By default the rows have residuals, but no leverage and no measures of influence."""
        kept_root = self.weighted_columns.solve().root
        root = np.zeros((self.design.width, kept_root.shape[1]))
        root[self.kept] = kept_root
        return self.observer_type(self.predictor, root, self.dispersion if self.reliable else np.nan)

    def absorbed_products(self, columns: WeightedColumns) -> Array | None:
        """The cross-products, (columns, columns), are of what absorbed effects fit. None means that none is known."""
        return None

    def less_absorbed(self, columns: WeightedColumns) -> Callable[[Table], Array]:
        """The function gives the weighted columns, less what absorbed effects fit of them."""
        return partial(_weighted_columns, columns)

    @property
    def exact(self) -> bool:
        """A fit is exact if its residuals are no more than rounding error."""
        return False

    @property
    def separated(self) -> int:
        """The separated rows are those fitted exactly, at the edge of the family's range."""
        return 0


class Mixed(Observed):
    """The model has random effects, so its groups can be checked as well as its rows."""

    @property
    @abstractmethod
    def group_variance(self) -> float:
        """Random effects add this variance to a row's linear predictor, on average over the rows."""

    @abstractmethod
    def group_influence(self) -> tuple[GroupInfluence, ...]:
        """Each grouping's influence says how far the coefficients would move without each of its groups."""

    @abstractmethod
    def added_score(self, columns: Callable[[Table], Array]) -> tuple[Array, Array]:
        """The score, (columns,), and the information, (columns, columns), are those of adding `columns`."""


def _weighted_columns(columns: WeightedColumns, table: Table) -> Array:
    return columns(table)[0]
