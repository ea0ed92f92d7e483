"""A rule scores a move by an information criterion, or by a test of the models before and after it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lmreport.blocks import Array
from lmreport.models import CRITERIA
from lmreport.models.criteria import QUASI_CRITERIA
from lmreport.selection.scoring.batch import Batch
from lmreport.selection.scoring.linear_scorer import LinearScorer
from lmreport.selection.scoring.scorer import Fits, Scorer
from lmreport.selection.searches.log_p_values import log_p_value
from lmreport.spec import SelectionSpec


@dataclass(eq=False)
class MoveScores(Batch):
    loss: Array  # the least wins if it is below zero; infinite for a move that cannot be made
    value: Array  # the criterion after the move, or its p-value
    df: Array
    statistic: Array


def _f(before: Fits, after: Fits, adding: Array, n: Array) -> tuple[Array, Array]:
    """This returns F times its df, and the denominator's df."""
    df_residual = n - np.where(adding, after.rank, before.rank)
    dispersion = np.where(adding, after.pearson, before.pearson) / df_residual
    return _gain(before.deviance, after.deviance, adding) / dispersion, df_residual


def _likelihood_ratio(before: Fits, after: Fits, adding: Array, n: Array) -> tuple[Array, Array]:
    ratio = 2 * _gain(-before.log_likelihood, -after.log_likelihood, adding)
    # Two separated fits differ by where their iterations stopped.
    return np.where(ratio < 3e-9, 0, ratio), np.full(len(n), np.inf)


def _gain(before: Array, after: Array, adding: Array) -> Array:
    """The gain is the larger model's improvement. One within rounding error is zero, so that such moves tie."""
    gain = np.where(adding, before - after, after - before)
    return np.where(gain < 1e-13 * np.abs(before), 0, gain)


@dataclass(frozen=True)
class MoveRule:
    name: str
    enter: float
    remove: float
    extra_parameters: int
    spent_df: int
    within_larger: bool  # whether the test is made within the larger model, without a fit of the smaller

    @staticmethod
    def of(spec: SelectionSpec, scorer: Scorer) -> MoveRule:
        criterion = str(spec.criterion)
        # With its own covariance, a linear model's Wald test is the F test.
        name = "f" if criterion == "wald" and isinstance(scorer, LinearScorer) else criterion
        return MoveRule(
            name=QUASI_CRITERIA.get(name, name),
            enter=spec.enter,
            remove=spec.remove_level,
            extra_parameters=scorer.extra_parameters + (name in QUASI_CRITERIA),
            spent_df=scorer.spent_df,
            within_larger={"wald": True, "lrt": scorer.scope.firth, "f": not scorer.has_deviance}.get(name, False),
        )

    @property
    def is_test(self) -> bool:
        return self.name not in CRITERIA

    def criterion(self, log_likelihood: Array, rank: Array, n: Array) -> Array:
        return np.asarray(CRITERIA[self.name](log_likelihood, rank + self.extra_parameters, n))

    def score(self, before: Fits, after: Fits, adding: Array, n: Array) -> MoveScores:
        """Moves are scored from the fits before and after each."""
        df = np.where(adding, after.rank - before.rank, before.rank - after.rank)
        if self.is_test:
            test = _f if self.name == "f" else _likelihood_ratio
            chi_squared, df_residual = test(before, after, adding, n - self.spent_df)
            return self.tested(chi_squared, df, df_residual, adding, n - after.rank)
        value = self.criterion(after.log_likelihood, after.rank, n)
        loss = value - np.minimum(self.criterion(before.log_likelihood, before.rank, n), 1e12)
        return _move_scores(loss, value, df, np.full(len(df), np.nan), adding, n - after.rank)

    def tested(self, chi_squared: Array, df: Array, df_residual: Array, adding: Array, left: Array) -> MoveScores:
        """Moves are scored by their tests. `left` has the residual degrees of freedom after each move."""
        log_p = np.where(df > 0, log_p_value(chi_squared, df, df_residual), np.nan)
        loss = np.where(adding, log_p - np.log(self.enter), np.log(self.remove) - log_p)
        statistic = np.where(np.isinf(df_residual), chi_squared, chi_squared / df)
        return _move_scores(loss, np.exp(log_p), df, np.where(df > 0, statistic, np.nan), adding, left)


def _move_scores(loss: Array, value: Array, df: Array, statistic: Array, adding: Array, left: Array) -> MoveScores:
    loss[np.isnan(loss) | (adding & ((df <= 0) | (left < 1)))] = np.inf
    return MoveScores(loss, value, df, statistic)


def tolerance(loss: Array | float, n: Array) -> Array:
    """The tolerance is the margin within which losses tie, whatever the order in which the rows were summed."""
    return np.asarray(1e-7 + 1e-11 * n + 1e-9 * np.minimum(np.abs(loss), 1e9))
