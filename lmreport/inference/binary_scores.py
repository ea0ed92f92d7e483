"""Predicted probabilities are scored here by their discrimination and their calibration."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import scipy

from lmreport.blocks import Array, sum_by_key

_EXACT_ROWS = 200_000


def grain_for(rows: int, spread: float) -> float:
    """Predictions are rounded to a grain, which keeps equal rows tied in the AUC.

    On large data it also bounds the memory, and moves the AUC by about 1e-8.
    """
    return (spread or 1) * (1e-10 if rows <= _EXACT_ROWS else 1e-3)


@dataclass(frozen=True, eq=False)
class Outcomes:
    """Failures and successes, (keys, 2), are counted at each multiple of a grain of the linear predictor."""

    keys: Array
    counts: Array

    @staticmethod
    def of(eta: Array, grain: float, y: Array, weight: Array) -> Outcomes:
        return Outcomes(*sum_by_key(np.round(eta / grain), (np.array([1 - y, y]) * weight).T))

    def __add__(self, other: Outcomes) -> Outcomes:
        return Outcomes(*sum_by_key(np.r_[self.keys, other.keys], np.vstack([self.counts, other.counts])))

    @property
    def auc(self) -> float:
        failures, successes = self.counts.T
        return float(successes @ (np.cumsum(failures) - failures / 2) / (successes.sum() * failures.sum()))

    def calibration(self, grain: float) -> tuple[float, float]:
        """Calibration has an intercept, with the slope held at 1, and a slope (Cox, 1958). The keys are of logits.

        There is no intercept where only one outcome occurs, and no slope where the predictions separate the two.
        """
        logits, (failures, successes) = self.keys * grain, self.counts.T > 0
        if not (failures.any() and successes.any()):
            return np.nan, np.nan
        ones = np.ones(len(logits))
        intercept = self._logistic(ones[:, None], logits)[0]
        if logits[failures].max() <= logits[successes].min() or logits[successes].max() <= logits[failures].min():
            return intercept, np.nan
        scaled = (logits - logits.mean()) / logits.std()
        return intercept, self._logistic(np.column_stack([ones, scaled]), 0)[1] / logits.std()

    def _logistic(self, X: Array, offset: Array | float) -> Array:
        """Newton's method with bounded steps gives the coefficients of a logistic regression."""
        beta, trials = np.zeros(X.shape[1]), self.counts.sum(axis=1)
        for _ in range(200):
            p = scipy.special.expit(X @ beta + offset)
            information = X.T * (trials * np.maximum(p * (1 - p), 1e-12)) @ X
            step = np.linalg.lstsq(information, X.T @ (self.counts[:, 1] - trials * p))[0]
            beta += step / max(1, np.abs(step).max())
            if np.abs(step).max() < 1e-10:
                return beta
        return beta * np.nan
