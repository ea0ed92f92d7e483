"""Newton's method fits a linear mixed model, with fresh `RootCoordinates` at each step.

SciPy's L-BFGS-B is no substitute. It fits a small model as fast, but importing it takes as long as nine of those fits,
and on the 36 designs of the tests it stopped short of the maximum once.
"""

from __future__ import annotations

import numpy as np

from lmreport.blocks import Array
from lmreport.models.mixed.likelihood import CrossProducts, ProfiledFit
from lmreport.models.mixed.root_coordinates import RootCoordinates, rank_of

_MOST_STEPS = 200
_RESTART_LEVELS = 30  # with fewer groups for each parameter, a likelihood may have a second maximum


def minimize(sums: CrossProducts, reml: bool) -> tuple[ProfiledFit, bool]:
    """This returns the fit of least deviance, and whether it converged."""
    identity = [np.eye(term.width) for term in sums.grouped.structure.terms]
    best, converged = _newton(_fisher_step(_fisher_step(ProfiledFit(sums, reml, identity))))
    if best.elimination.has_cheap_curvature and _may_be_local(best):
        for scale in (0.02, 30.0):
            other, settled = _newton(best.at([scale * matrix for matrix in identity]))
            if settled and (not converged or other.deviance < best.deviance - 1e-7):
                best, converged = other, True
    return best, converged


def _may_be_local(profile: ProfiledFit) -> bool:
    count = len(profile.structure.parameters)
    few = count > 1 and min(profile.structure.layout.levels) < _RESTART_LEVELS * count
    return few and any(rank_of(matrix) < len(matrix) for matrix in profile.covariances)


def _fisher_step(profile: ProfiledFit) -> ProfiledFit:
    """The fit takes one step of Fisher's scoring, which solves a balanced design whatever its variances."""
    if not np.isfinite(profile.deviance):
        return profile
    structure, t = profile.structure, profile.t
    T = profile.T if profile.elimination.has_cheap_curvature else _balanced_curvature(profile)
    information = np.block([[T, t[:, None]], [t, profile.nu]])
    scales = np.sqrt(np.abs(information.diagonal())) + 1e-300
    target = np.append(profile.s, profile.rho) / scales
    *change, residual = np.linalg.lstsq(information / np.outer(scales, scales), target, rcond=1e-12)[0] / scales
    steps = structure.matrices(np.array(change) / max(residual, 1e-3 * profile.rho / profile.nu))
    for fraction in (1, 0.3):
        moved = []
        for matrix, step in zip(profile.covariances, steps):
            values, vectors = np.linalg.eigh(matrix + fraction * step)
            moved.append((vectors * np.maximum(values, 0.03 * np.linalg.eigvalsh(matrix)[0])) @ vectors.T)
        if (other := profile.at(moved)).deviance < profile.deviance:
            return other
    return profile


def _balanced_curvature(profile: ProfiledFit) -> Array:
    """This returns T as it would be if the factors were orthogonal, and all levels of each were alike."""
    structure = profile.structure
    T, start = np.zeros((len(structure.parameters),) * 2), 0
    for changes, traces, levels in zip(structure.changes, profile.elimination.traces, structure.layout.levels):
        products, at = changes @ traces, slice(start, start + len(changes))
        T[at, at], start = np.einsum("iab,jba->ij", products, products) / levels, at.stop
    return T


def _newton(profile: ProfiledFit) -> tuple[ProfiledFit, bool]:
    exact = cheap = profile.elimination.has_cheap_curvature
    previous = np.inf
    for count in range(_MOST_STEPS):
        if not np.isfinite(profile.deviance) or profile.rho < 1e-13:
            break
        coordinates, gradient = RootCoordinates.around(profile.structure, profile.covariances), profile.gradient
        scales = coordinates.scales
        hessian = coordinates.hessian(gradient, profile.hessian(exact)) * np.outer(scales, scales)
        if not np.isfinite(hessian).all():
            break
        values, vectors = np.linalg.eigh(hessian)
        slopes = vectors.T @ (scales * (coordinates.jacobian.T @ gradient))
        lengths = -slopes / np.maximum(np.abs(values), 1e-12 * np.abs(values).max() + 1e-12)
        if values[0] < -1e-6:  # a saddle, such as a variance of zero that should grow, has no slope to follow
            lengths[0] = np.copysign(max(abs(lengths[0]), 0.3), lengths[0])
        decrease = -slopes @ lengths / 2 - min(values[0] + 1e-6, 0) * lengths[0] ** 2 / 2
        stalled = decrease < 10 * profile.rounding and decrease > previous / 2
        if decrease < (1e-13 if cheap else 1e-9) or stalled:
            return profile, True
        exact = exact or (count > 2 and decrease > previous / 4)
        previous, step = decrease, scales * (vectors @ lengths) / max(1, np.abs(lengths).max() / 3)
        for _ in range(30):
            if (other := profile.at(coordinates.moved(step))).deviance <= profile.deviance + profile.rounding:
                break
            step /= 2
        else:
            return profile, bool(decrease < 1e-5)
        if all(map(np.array_equal, other.covariances, profile.covariances)):
            return profile, True
        profile = other
    return profile, False
