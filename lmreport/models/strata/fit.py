"""The tests and standard errors of a linear model with `Error()` strata come from the strata's mean squares.

It is the mixed model with a random intercept for each grouping, except that a stratum's mean square stands even where
it is below the next one's. That mixed model supplies the residuals, the plots' effects and the likelihood.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from lmreport.blocks import Array
from lmreport.design import Design, Frame
from lmreport.errors import DataError, SpecError
from lmreport.families import FAMILIES, LINKS
from lmreport.findings import Finding, note
from lmreport.formula import Formula, Node, Term, term_label
from lmreport.linalg.contrasts import Contrasts
from lmreport.models.anova import RESIDUALS, AnovaRow, Omissions
from lmreport.models.estimates import Covariance, Estimator, Robust, Test
from lmreport.models.glm.problem import GlmProblem
from lmreport.models.groups import Stratum
from lmreport.models.mixed.degrees_of_freedom import Satterthwaite, pooled_df
from lmreport.models.mixed.likelihood import CrossProducts
from lmreport.models.mixed.linear import LinearMixedFit, LinearMixedProblem
from lmreport.models.mixed.optimizer import minimize
from lmreport.models.protocols import Fitted, Likelihood
from lmreport.models.statistics import FitStatistics, cv_percent
from lmreport.models.strata.decomposition import WITHIN, Decomposition, ErrorStratum, as_random_effects
from lmreport.spec import ModelSpec


@dataclass(frozen=True, eq=False)
class StrataProblem(LinearMixedProblem):
    has_f_test: ClassVar[bool] = True

    @classmethod
    def of(cls, design: Design, frame: Frame, model: ModelSpec) -> Self:
        """Only a stratum with residuals of its own stays a random term."""
        found = Decomposition(GlmProblem(design, frame, FAMILIES["gaussian"], LINKS["identity"]))
        random = tuple(term for term, stratum in zip(found.terms, found.strata) if stratum.df)
        first, last = design.formula.strata[0], found.strata[-1]
        if not random:
            message = f"`{first.written}` leaves no error but the residual one"
            cause = "its groups are single rows" if not found.terms else "the predictors fit each of its groups"
            hint = "remove it, or name the whole plots in it, as in `Error(block:variety)`"
            raise DataError(f"{message}: {cause}", hint, span=first.grouping[0].span)
        if not last.df:
            message = "the terms and the strata leave no degrees of freedom for the residual error"
            raise DataError(message, "leave out the highest interaction", cause=("few_rows", first.written))
        return super().of(replace(design, formula=replace(design.formula, random=random)), frame, model)

    @classmethod
    def mistakes(cls, formula: Formula, model: ModelSpec) -> Iterator[SpecError]:
        hint = f"write `{as_random_effects(formula)}` in place of `{formula.strata[0].written}`"
        plain = {"family": "gaussian", "link_name": "identity", "zeros": None, "weights": None}
        if unusual := [key.removesuffix("_name") for key, value in plain.items() if getattr(model, key) != value]:
            message = f"`Error()` splits plain sums of squares of a normal response, so it takes no `{unusual[0]}`"
            yield SpecError(message, hint, key=(unusual[0],))
        for key in filter(model.gives, ("reml", "df")):
            yield SpecError(f"`Error()` uses mean squares, and `{key}` is for random effects", hint, key=(key,))
        if model.std_errors != "model":
            message = "with `Error()`, standard errors come from the strata's mean squares, and have no robust form"
            yield SpecError(message, "remove `std_errors`", key=("std_errors",))
        if model.intervals == "profile":
            message = "with `Error()`, intervals come from the strata's mean squares, and are not profiled"
            yield SpecError(message, "remove `intervals`", key=("intervals",))
        if not formula.intercept or getattr(model, "drop_intercept", False):
            message = "the strata of `Error()` hold differences from the overall mean, so the model needs its intercept"
            yield SpecError(message, key=("drop_intercept" if formula.intercept else "formula",))

    @property
    def with_random_effects(self) -> LinearMixedProblem:
        return LinearMixedProblem(self.design, self.frame, self.family, self.link)

    @cached_property
    def decomposition(self) -> Decomposition:
        return Decomposition(self.least_squares)

    def fit_to(self, sums: CrossProducts) -> LinearMixedFit:
        """Only the fit by maximum likelihood accepts rows that are not balanced, as a resample's may be."""
        if self.reml:
            return StrataFit(self, *minimize(sums, reml=True), self.decomposition)
        return ComparedStrataFit(self, *minimize(sums, reml=False))


@dataclass(frozen=True, eq=False)
class ComparedStrataFit(LinearMixedFit):
    """The mixed model's fit by maximum likelihood ranks models. Its F tests use the strata's mean squares."""

    problem: StrataProblem

    @cached_property
    def _decomposition(self) -> Decomposition | None:
        """There is none if the rows are not balanced, or if a resample has relabelled their groups."""
        if set(self.design.formula.random) <= set(self.design.formula.strata):
            with suppress(DataError):
                return self.problem.decomposition
        return None

    def has_errors_of(self, other: Likelihood) -> bool:
        return isinstance(other, ComparedStrataFit) and _groupings(other) == _groupings(self)

    def f_test(self, smaller: Likelihood, constraint: Contrasts, largest: Likelihood) -> Test:
        """Each stratum's part of the sum of squares is set against its own error. Within one stratum, F is exact."""
        assert isinstance(largest, ComparedStrataFit)
        if not (self._decomposition and largest._decomposition):
            return self._restricted.wald("f", constraint)
        least_squares, solution = self.problem.least_squares, self.problem.least_squares.solution
        axes, R = np.linalg.qr((constraint.rows @ solution.root).T)
        effects = axes @ np.linalg.solve(R.T, constraint.at(least_squares.origin + solution.beta))
        errors = {stratum.grouping: stratum for stratum in largest._decomposition.strata if stratum.df}
        chi_squared, each = 0.0, []
        for stratum in self._decomposition.strata:
            if df := round(np.square(stratum.directions.T @ axes).sum()):
                error = errors.get(stratum.grouping, stratum)
                chi_squared += np.square(effects @ stratum.directions).sum() / error.mean_sq
                each += [error.df] * df
        return Test.of("f", chi_squared, len(constraint), pooled_df(np.array(each)) if each else np.nan)

    @cached_property
    def _restricted(self) -> LinearMixedFit:
        return self.problem.with_random_effects.fit_to(self.profile.sums)


def _groupings(fitted: ComparedStrataFit) -> set[frozenset[Node]]:
    return {frozenset(term.grouping) for term in fitted.design.formula.random}


@dataclass(frozen=True, eq=False)
class StrataDf(Satterthwaite):
    def each(self, rows: Array) -> Array:
        """Rounding gives a contrast within one stratum exactly that stratum's degrees of freedom."""
        return super().each(rows).round(8)


@dataclass(frozen=True, eq=False)
class StrataFit(LinearMixedFit):
    problem: StrataProblem
    decomposition: Decomposition

    kind = "strata"

    @property
    def method(self) -> str:
        return "strata"

    @property
    def _errors(self) -> list[ErrorStratum]:
        return [stratum for stratum in self.decomposition.strata if stratum.df]

    @cached_property
    def _mean_weights(self) -> Array:
        """The errors' mean squares, summed with these weights, estimate n times the variance of the overall mean."""
        has_error = [stratum.df > 0 for stratum in self.decomposition.strata]
        expected = np.array([stratum.components[has_error] for stratum in self._errors])
        weights, squares = np.linalg.solve(expected.T, np.ones(len(expected))), [s.mean_sq for s in self._errors]
        return weights if weights @ squares > 0 else np.eye(len(weights))[np.argmax(squares)]

    @cached_property
    def estimator(self) -> Estimator:
        """A contrast that touches a stratum without residuals has an estimate, and no standard error."""
        solution, errors = self.problem.least_squares.solution, self._errors
        sizes = [1, *(stratum.directions.shape[1] for stratum in errors)]
        parts = np.repeat(np.vstack([self._mean_weights, np.eye(len(errors))]), sizes, axis=0) * [
            s.mean_sq for s in errors
        ]
        variances = parts.sum(axis=1)
        root = solution.root @ np.hstack([np.eye(self.rank, 1), *(s.directions for s in errors)]) * np.sqrt(variances)
        shares = np.nan_to_num(parts.T / variances)
        spreads = np.array([np.diag(own * np.sqrt(2 / stratum.df)) for own, stratum in zip(shares, errors)])
        untested = [solution.root @ stratum.directions for stratum in self.decomposition.strata if not stratum.sum_sq]
        robust = Robust(root, np.hstack(untested)) if untested else None
        return self._estimator(Covariance(root, StrataDf(root, spreads), robust))

    def refit(self, *, terms: Iterable[Term] | None = None, frame: Frame | None = None) -> Any:
        """Other rows are not balanced, so they get the mixed model."""
        if frame is None:
            return super().refit(terms=terms)
        problem = self.problem.with_random_effects
        return replace(problem if terms is None else problem.with_terms(terms), frame=frame).fit()

    @cached_property
    def _least_squares(self) -> Fitted:
        return self.problem.least_squares.fit()

    def sum_of_squares(self, contrasts: Contrasts) -> float:
        return self._least_squares.sum_of_squares(contrasts)

    def standardizing_factors(self) -> Array:
        return self._least_squares.standardizing_factors()

    def sum_coded(self) -> Fitted:
        return Fitted.sum_coded(self)

    def _hypotheses(self, anova_type: int) -> Iterator[Array]:
        """This yields the orthonormal directions that each term adds to the terms that it is adjusted for."""
        omissions, root = Omissions(self.design, self.estimator, anova_type), self.problem.least_squares.solution.root
        spans = {terms: np.linalg.qr((rows.rows @ root).T).Q for terms, rows in omissions.constraints.items()}
        for (more, fewer), df in zip(omissions.pairs, omissions.dfs):
            own = spans[more] - spans[fewer] @ (spans[fewer].T @ spans[more]) if fewer else spans[more]
            yield np.linalg.svd(own, full_matrices=False).U[:, :df]

    def anova(self, anova_type: int) -> tuple[AnovaRow, ...]:
        """Each stratum has its terms and then its residuals. A term in several strata has the stratum in its name."""
        strata, effects = self.decomposition.strata, self.problem.least_squares.solution.effects
        rows: dict[str, list[AnovaRow]] = {stratum.name: [] for stratum in strata}
        for term, hypothesis in zip(self.design.terms, self._hypotheses(anova_type)):
            parts = [(s, own) for s, own in zip(strata, self.decomposition.split(term, hypothesis)) if own.size]
            for stratum, own in parts or [(strata[-1], hypothesis)]:
                name = term_label(term) + (f" {stratum.name}" if len(parts) > 1 else "")
                rows[stratum.name].append(_term_row(name, effects @ own, stratum))
        for one in self._errors:
            name = RESIDUALS if one.name == WITHIN else f"{RESIDUALS} {one.name}"
            rows[one.name].append(AnovaRow(name, one.df, sum_sq=one.sum_sq, mean_sq=one.mean_sq, stratum=one.name))
        return tuple(row for own in rows.values() for row in own)

    def statistics(self) -> FitStatistics:
        """The residual figures are those of the last stratum. No likelihood was maximized for them."""
        last = self._errors[-1]
        return replace(
            Fitted.statistics(self),
            df_residual=last.df,
            dispersion=last.mean_sq,
            sigma=float(np.sqrt(last.mean_sq)),
            cv_percent=self._cv(last),
            ss_total=self._least_squares.statistics().ss_total,
        )

    def _cv(self, stratum: ErrorStratum) -> float:
        return cv_percent(float(np.sqrt(stratum.mean_sq)), self.problem.mean_response)

    def findings(self) -> Iterator[Finding]:
        for stratum in self.decomposition.strata:
            if not stratum.df and stratum.directions.size:
                yield note("no_error_stratum", stratum=stratum.name)

    def own_results(self, confidence: float) -> Mapping[str, Any]:
        strata = tuple(Stratum(name=s.name, df=s.df, mean_sq=s.mean_sq, cv_percent=self._cv(s)) for s in self._errors)
        return {"strata": strata, "df_method": "satterthwaite"}


def _term_row(name: str, effects: Array, stratum: ErrorStratum) -> AnovaRow:
    df, sum_sq = len(effects), float(effects @ effects)
    test = Test.of(name, sum_sq / np.float64(stratum.mean_sq), df, stratum.df)
    size = sum_sq / (sum_sq + stratum.sum_sq) if np.isfinite(test.p_value) else np.nan
    return AnovaRow.of(test, sum_sq=sum_sq, mean_sq=sum_sq / (df or np.nan), effect_size=size, stratum=stratum.name)
