"""Cross-validation chooses a penalty, as in `cv.glmnet`."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lmreport.blocks import Array
from lmreport.models.penalized.columns import Columns
from lmreport.models.penalized.path import Paths

_CELLS = 500_000  # of a temporary array
_EDGE = 1e-5  # glmnet keeps a predicted probability this far from 0 and 1


@dataclass(frozen=True, eq=False)
class ErrorCurves:
    """The curves are the mean deviance of held-out rows and its standard error over the folds, (resamples, steps)."""

    error: Array
    std_error: Array

    @staticmethod
    def of(columns: Columns, weights: Array, paths: Paths) -> ErrorCurves:
        """`weights` is as for `ElasticNet`. The error is infinite past the end of a resample's path."""
        folds = range(1, weights.shape[1])
        sums = np.stack([_deviances(columns, weights[:, 0] - weights[:, k], paths.beta[:, k]) for k in folds], axis=1)
        totals = weights.sum(axis=2)
        held = (totals[:, :1] - totals[:, 1:])[..., None]
        error = sums.sum(axis=1) / held.sum(axis=1)
        squares = np.where(held > 0, held * (sums / held - error[:, None]) ** 2, 0).sum(axis=1)
        std_error = np.sqrt(squares / held.sum(axis=1) / ((held > 0).sum(axis=1) - 1))
        on_path = np.arange(error.shape[1]) < paths.lengths[:, None]
        return ErrorCurves(np.where(on_path & ~np.isnan(error), error, np.inf), std_error)

    def step(self, rule: str) -> Array:
        """Each resample gets its step of least error or, for `1se`, its first within a standard error of that."""
        best = self.error.argmin(axis=1)
        limit = np.take_along_axis(self.error + np.nan_to_num(self.std_error), best[:, None], axis=1)
        return np.asarray(best if rule == "min" else (self.error <= limit).argmax(axis=1))


def _deviances(columns: Columns, held: Array, beta: Array) -> Array:
    """This returns the deviance of the `held` weights, (resamples, rows), under `beta`, (resamples, steps, columns)."""
    family, link = columns.problem.family, columns.problem.link
    rows, used, sums = np.flatnonzero(held.any(axis=0)), beta.any(axis=(0, 1)), np.zeros(beta.shape[:2])
    flat, size = beta.reshape(sums.size, -1)[:, used], max(1, _CELLS // sums.size)
    for start in range(0, len(rows), size):
        at = rows[start : start + size]
        mu = link.mean(flat @ columns.values.take(at, axis=1)[used] + columns.offset[at])
        if family.discrete:
            mu = np.clip(mu, _EDGE, 1 - _EDGE) if family.support == "proportion" else np.maximum(mu, 1e-300)
        sums += (family.deviance(columns.y[at], mu).reshape(*sums.shape, -1) @ held[:, at, None])[..., 0]
    return sums
