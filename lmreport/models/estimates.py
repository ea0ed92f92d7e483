"""Any model that has coefficients and a covariance gets its estimates, intervals and Wald tests here."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from lmreport.blocks import Array
from lmreport.distributions import chi_squared_p_value, f_p_value, t_critical, t_p_value
from lmreport.linalg.contrasts import Contrasts, quadratic_form
from lmreport.linalg.sandwich import negligible


@dataclass(frozen=True)
class Test:
    """A number that does not apply is NaN. `df_residual` is the denominator's, so it is NaN for chi-squared."""

    __test__ = False

    name: str
    df: float = np.nan
    statistic: float = np.nan
    p_value: float = np.nan
    df_residual: float = np.nan

    @staticmethod
    def of(name: str, chi_squared: float, df: int, df_residual: float) -> Test:
        """The test is F if the dispersion was estimated on `df_residual`, and chi-squared if that is infinite."""
        if not (df and np.isfinite(chi_squared)):
            return Test(name, df)
        chi_squared = max(chi_squared, 0.0)
        if np.isinf(df_residual):
            return Test(name, df, chi_squared, float(chi_squared_p_value(chi_squared, df)))
        return Test(name, df, chi_squared / df, float(f_p_value(chi_squared / df, df, df_residual)), df_residual)


@dataclass(frozen=True, eq=False)
class Estimates:
    """Each array has one entry for each contrast. `df` is infinite for z, and one number if all share it."""

    estimate: Array
    std_error: Array
    df: Array | float

    @property
    def usable_error(self) -> Array:
        """An error of zero, as in a perfect fit, supports no test and no interval, and becomes NaN."""
        return np.where(self.std_error > 0, self.std_error, np.nan)

    @property
    def statistic(self) -> Array:
        return self.estimate / self.usable_error

    @property
    def p_value(self) -> Array:
        return np.asarray(t_p_value(self.statistic, self.df))

    @property
    def each_df(self) -> Array:
        return np.broadcast_to(self.df, self.estimate.shape)

    def interval(self, confidence: float) -> tuple[Array, Array]:
        return self.within(t_critical(confidence, self.df))

    def within(self, critical: Any) -> tuple[Array, Array]:
        """The limits lie `critical` standard errors below and above the estimates."""
        margin = critical * self.usable_error
        return self.estimate - margin, self.estimate + margin


class DegreesOfFreedom(Protocol):
    """This rule gives tests their denominator, which may depend on the contrast, as Satterthwaite's does."""

    @property
    def common(self) -> float:
        """All tests share this value. It is infinite for z and chi-squared, and NaN if the value varies."""

    def each(self, rows: Array) -> Array | float:
        """Each row's own t test has these degrees of freedom."""

    def test(self, name: str, chi_squared: float, rows: Array) -> Test:
        """Independent rows are tested jointly, from their Wald statistic."""


@dataclass(frozen=True)
class CommonDf:
    common: float

    def each(self, rows: Array) -> float:
        return self.common

    def test(self, name: str, chi_squared: float, rows: Array) -> Test:
        return Test.of(name, chi_squared, len(rows), self.common)


@dataclass(frozen=True, eq=False)
class Robust:
    """A sandwich covariance needs these to tell which of its errors mean nothing."""

    model_root: Array  # of the model-based covariance
    unidentified: Array  # (coefficients, directions) that rest on one row or one cluster
    clusters: int | None = None  # the fewer, where there are two ways
    clipped: bool = False  # whether negative eigenvalues were set to zero


@dataclass(frozen=True, eq=False)
class Covariance:
    root: Array  # (coefficients, rank), with root @ root.T the covariance; NaN if there is none
    df: DegreesOfFreedom
    robust: Robust | None = None

    def __post_init__(self) -> None:
        """The last digit of a product depends on the order in memory, and a saved model is read back by rows."""
        object.__setattr__(self, "root", np.ascontiguousarray(self.root))


@dataclass(frozen=True, eq=False)
class Estimator:
    """An estimator alone decides which contrasts the data can estimate. It holds no rows."""

    beta: Array
    covariance: Covariance
    scales: Array  # the columns' lengths, so that no predictor's units matter
    aliased: Array  # (coefficients, directions) along which the fit does not change
    diverging: Array  # (coefficients, directions) along which it improves without bound

    def moved_by(self, rows: Array, directions: Array) -> Array:
        """The mask, (rows,), marks the contrasts that change along any of these directions, beyond rounding."""
        if not directions.shape[1]:
            return np.zeros(len(rows), bool)
        sizes = np.linalg.norm(rows / self.scales, axis=1), np.linalg.norm(directions.T * self.scales, axis=1)
        return np.asarray((np.abs(rows @ directions) > 1e-7 * np.outer(*sizes)).any(axis=1))

    def values(self, contrasts: Contrasts, aliasing: bool = True) -> Array:
        """A contrast that cannot be estimated is NaN. Without `aliasing`, an aliased coefficient counts as zero."""
        unknown = self.moved_by(contrasts.rows, self.diverging)
        if aliasing:
            unknown |= self.moved_by(contrasts.rows, self.aliased)
        return np.where(unknown, np.nan, contrasts.at(self.beta))

    def __call__(self, contrasts: Contrasts, aliasing: bool = True) -> Estimates:
        rows, values = contrasts.rows, self.values(contrasts, aliasing)
        errors, unknown = np.linalg.norm(rows @ self.covariance.root, axis=1), np.isnan(values)
        if robust := self.covariance.robust:
            unknown |= self.moved_by(rows, robust.unidentified)
            unknown |= negligible(errors, np.linalg.norm(rows @ robust.model_root, axis=1))
        return Estimates(values, np.where(unknown, np.nan, errors), self.covariance.df.each(rows))

    def chi_squared(self, contrasts: Contrasts) -> float:
        """Wald's statistic needs independent contrasts, and is NaN if any lacks a standard error."""
        found = self(contrasts, aliasing=False)
        if not np.isfinite(found.std_error).all():
            return np.nan
        return quadratic_form(found.estimate, contrasts.rows @ self.covariance.root)

    def wald(self, name: str, contrasts: Contrasts) -> Test:
        return self.covariance.df.test(name, self.chi_squared(contrasts), contrasts.rows)
