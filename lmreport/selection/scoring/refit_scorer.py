"""Any kind of model can be scored by fitting each candidate from scratch, by maximum likelihood."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from lmreport.blocks import Array
from lmreport.errors import DataError, SpecError
from lmreport.inference.comparable import restriction
from lmreport.models import Contrasts, Deviance, Likelihood, Observed, Problem, Test
from lmreport.selection.scoring.candidate_columns import ABSENT, Candidates, Scope
from lmreport.selection.scoring.scorer import Fits, Scorer

_KEPT_CELLS = 5_000_000  # rows × columns of the fits that are kept whole. The others keep only their scores.


class RefitScorer(Scorer):
    """This scores candidates on one sample, whose rows and settings are those of `problem`.

    A candidate's rank counts only the parameters that the search can change.
    """

    def __init__(self, scope: Scope, problem: Problem) -> None:
        super().__init__(scope, np.array([float(problem.n)]))
        self.problem = problem
        self._fitted: dict[bytes, Likelihood | None] = {}
        self._scores: dict[bytes, tuple[float, ...]] = {}
        self.null = self._fit(problem.with_terms(()))
        self.has_deviance = isinstance(self.null, Deviance)
        rank = int(np.count_nonzero(self.null.kept < scope.design.intercept))
        self.n = self.distinct = np.array([float(self.null.n)])  # a kind may leave rows out
        self.extra_parameters, self.spent_df = self.null.k - rank, self.null.n - rank - self.null.df_residual

    def _fit(self, problem: Problem) -> Likelihood:
        self.work += _work(problem)
        if not isinstance(fitted := problem.by_maximum_likelihood.fit(), Likelihood):
            raise SpecError("a search compares likelihoods, and this kind of model has none")
        return fitted.by_maximum_likelihood

    def fitted(self, owner: Array) -> Likelihood | None:
        """This returns the fit of one candidate, or None if the rows cannot support it."""
        if (key := owner.tobytes()) not in self._fitted:
            if len(self._fitted) * (self.problem.n + 1_000) * self.scope.width > _KEPT_CELLS:
                del self._fitted[next(iter(self._fitted))]
            problem = replace(self.problem, design=self.scope.design_owned(owner, self.problem.design))
            try:
                self._fitted[key] = self._fit(problem) if problem.has_enough_rows else None
            except DataError:
                self._fitted[key] = None
        return self._fitted[key]

    def _score(self, owner: Array) -> tuple[float, ...]:
        """A score is the rank, deviance, Pearson's statistic and log-likelihood. A fit that failed has only a rank."""
        if (key := owner.tobytes()) not in self._scores:
            fitted = self.fitted(owner)
            rank = fitted.k - self.extra_parameters if fitted else int((owner == np.arange(len(owner))).sum())
            if fitted and fitted.converged:
                deviance = fitted.deviance if isinstance(fitted, Deviance) else -2 * fitted.log_likelihood
                self._scores[key] = rank, deviance, fitted.dispersion * fitted.df_residual, fitted.log_likelihood
            else:
                self._scores[key] = rank, np.nan, np.nan, np.nan
        return self._scores[key]

    def fit(self, candidates: Candidates, expansion: Any = None, near: Array | None = None) -> Fits:
        rank, deviance, pearson, log_likelihood = np.reshape(list(map(self._score, candidates.owner)), (-1, 4)).T
        return Fits(
            rank=rank.astype(int),
            deviance=deviance,
            pearson=pearson,
            log_likelihood=log_likelihood / self.overdispersion,
            objective=deviance.copy(),
            beta=np.zeros((len(rank), 0)),
            alpha=np.zeros(len(rank)),
        )

    def ranks(self, candidates: Candidates) -> Array:
        return self.fit(candidates).rank

    def pearson(self, candidates: Candidates, fits: Fits) -> Array:
        fitted = self.fitted(candidates.owner[0])
        return np.array([fitted.pearson if isinstance(fitted, Observed) else np.nan])

    def expand(self, candidates: Candidates, fits: Fits, before: Any = None) -> Array:
        return np.zeros(len(candidates))

    def restriction(
        self, test: str, larger: Candidates, fits: Fits, rows: Array, smaller: Candidates
    ) -> tuple[Array, Array, Array]:
        tests = [self._test(test, outer, inner) for outer, inner in zip(larger.owner[rows], smaller.owner)]
        statistic, df_residual = np.array([(one.statistic, one.df_residual) for one in tests]).T
        df, f = fits.rank[rows] - self.ranks(smaller), np.isfinite(df_residual)
        return np.where(f, statistic * df, statistic), df, np.where(f, df_residual, np.inf)

    def _test(self, test: str, outer: Array, inner: Array) -> Test:
        larger, smaller = self.fitted(outer), self.fitted(inner)
        if not (larger and smaller and (constraint := restriction(smaller, larger))):
            return Test(test)
        return larger.nested_test(test, smaller, constraint, larger)

    def coefficients(self, owner: Array) -> Array:
        """This gives R's coefficients of the scope's columns: 0 if left out, and NaN if the rows cannot settle one."""
        fitted, own = self.fitted(owner), owner == np.arange(len(owner))
        assert fitted
        estimates = fitted.estimator.values(Contrasts(fitted.design.centred(np.eye(fitted.design.width))))
        return np.where(owner == ABSENT, 0, np.r_[estimates, 0][np.cumsum(own)[owner] - 1])


def _work(problem: Problem) -> float:
    """The work is the rough amount of arithmetic in one fit. Random slopes add to its fixed cost."""
    width, slopes = problem.design.width, sum(len(term.effects.terms) for term in problem.design.formula.random)
    return (1 if problem.linear else 2) * (3e6 * (1 + slopes) + problem.n * (200 + 30 * width + width**2))
