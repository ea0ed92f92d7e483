"""Each contrast gets a denominator df: Satterthwaite's as in lmerTest, or Kenward and Roger's as in pbkrtest.

Both measure how much the coefficients' covariance RR′ would vary from sample to sample. It varies as R(I + Σ εⱼKⱼ)R′,
where the εⱼ are independent with unit variance and the Kⱼ are the `spreads`.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from lmreport.blocks import Array
from lmreport.linalg.eigen import inverse_root
from lmreport.models.estimates import Covariance, Test
from lmreport.models.mixed.likelihood import ProfiledFit
from lmreport.models.mixed.root_coordinates import RootCoordinates


def pooled_df(each: Array) -> float:
    """This is the denominator df of an F made of uncorrelated contrasts with `each` df (Fai and Cornelius, 1996)."""
    if np.ptp(each) < 1e-6 * each.max():
        return float(each.mean())
    return 2.0 if each.min() <= 2 else float(2 + len(each) / (1 / (each - 2)).sum())


@dataclass(frozen=True, eq=False)
class Satterthwaite:
    root: Array  # R, (coefficients, rank)
    spreads: Array  # (parameters, rank, rank)

    common: ClassVar[float] = np.nan

    def __post_init__(self) -> None:
        """The arrays are stored by rows, as a saved model's are, since their order changes a product's last digit."""
        vars(self).update(root=np.ascontiguousarray(self.root), spreads=np.ascontiguousarray(self.spreads))

    @staticmethod
    def covariance(profile: ProfiledFit, root: Array) -> Covariance:
        """This returns the coefficients' covariance. That of the variances comes from the observed information in Δ."""
        coordinates, identity = RootCoordinates.around(profile.structure, profile.covariances), np.eye(root.shape[1])
        errors = coordinates.jacobian @ inverse_root(coordinates.hessian(profile.gradient, profile.hessian()) / 2)
        slopes = profile.P - (profile.s / profile.rho)[:, None, None] * identity
        spreads = np.concatenate([np.tensordot(errors.T, slopes, 1), [identity * np.sqrt(2 / profile.nu)]])
        return Covariance(root, Satterthwaite(root, spreads))

    def each(self, rows: Array) -> Array:
        rotated = rows @ self.root
        changes = sum(np.square(((rotated @ spread) * rotated).sum(axis=1)) for spread in self.spreads)
        return np.asarray(2 * np.square(np.square(rotated).sum(axis=1)) / changes)

    def test(self, name: str, chi_squared: float, rows: Array) -> Test:
        if not (len(rows) and np.isfinite(chi_squared)):
            return Test(name, len(rows))
        uncorrelated = np.linalg.svd(rows @ self.root, full_matrices=False).U.T @ rows
        return Test.of(name, chi_squared, len(rows), pooled_df(self.each(uncorrelated)))


@dataclass(frozen=True, eq=False)
class KenwardRoger(Satterthwaite):
    @staticmethod
    def covariance(profile: ProfiledFit, root: Array) -> Covariance:
        """The coefficients' covariance is inflated for the variances' errors, taken from the expected information."""
        errors, identity = inverse_root(profile.information), np.eye(profile.sums.rank)
        weights, P, inflation = (errors @ errors.T)[:-1, :-1], profile.P, identity.copy()
        for j, Q in enumerate(profile.Q()):
            inflation += 2 * (np.tensordot(weights[j], Q, 1) - np.tensordot(weights[j], P, 1) @ P[j])
        values, vectors = np.linalg.eigh((inflation + inflation.T) / 2)
        spreads = np.tensordot(errors.T, np.concatenate([P, [identity]]), 1)
        return Covariance(root @ (vectors * np.sqrt(values)), KenwardRoger(root, spreads))

    def test(self, name: str, chi_squared: float, rows: Array) -> Test:
        """The statistic is scaled so that its first two moments are those of an F (Kenward and Roger 1997)."""
        if (q := len(rows)) < 2 or not np.isfinite(chi_squared):
            return super().test(name, chi_squared, rows)
        axes = np.linalg.qr((rows @ self.root).T).Q
        within = axes.T @ self.spreads @ axes
        A1, A2 = np.square(within.trace(axis1=1, axis2=2)).sum(), np.square(within).sum()
        if abs(A1 - q * A2) < 1e-8 * A1:  # an exact F test, where the general formula can be 0/0
            return Test.of(name, chi_squared, q, float(2 * q / A2))
        g = ((q + 1) * A1 - (q + 4) * A2) / ((q + 2) * A2)
        B = (A1 + 6 * A2) / (2 * q) / (3 * q + 2 * (1 - g))
        rho = ((1 - A2 / q) / (1 - (q - g) * B)) ** 2 * (1 + g * B) / (1 - (q + 2 - g) * B) / q
        df = float(4 + (q + 2) / (q * rho - 1))
        scale = 1 if abs(df - 2) < 0.01 else df * (1 - A2 / q) / (df - 2)
        return Test.of(name, scale * chi_squared, q, df) if df > 0 and scale > 0 else Test(name, q)
