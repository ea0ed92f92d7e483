"""The variance components become results: their estimates, intervals, correlations and shares."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from lmreport.blocks import Array
from lmreport.models.groups import GroupingSummary, RandomCorrelation, VarianceComponent
from lmreport.models.mixed.effects import RandomEffects
from lmreport.models.mixed.structure import RandomDesign, RandomStructure

RESIDUAL = "Residual"
_NO_LIMITS = np.nan, np.nan


@dataclass(frozen=True, eq=False)
class VarianceErrors:
    """This holds what the variances' intervals need. Nothing here is relative to a residual variance."""

    covariance: Array  # of the estimates of ψ, and lastly of the residual variance if there is one
    traces: Sequence[Array]  # for each factor, the sum of its diagonal blocks of Z′V⁻¹Z


def variance_results(
    grouped: RandomDesign,
    effects: RandomEffects,
    residual: float | None,
    unexplained: float,
    uncertainty: VarianceErrors | None,
    confidence: float,
) -> dict[str, Any]:
    """This returns the fields `random`, `random_correlations` and `groupings` of a model's results.

    `residual` is the residual variance of a linear model. `unexplained` is the rows' own variance on the link's scale.
    """
    structure, components, correlations = grouped.structure, [], []
    for t, (term, whitened) in enumerate(zip(structure.terms, effects.covariances)):
        group, names, matrix = structure.groupings[term.factor].name, term.design.names, term.as_written(whitened)
        variances = np.maximum(matrix.diagonal(), 0)
        for a, name in enumerate(names):
            limits = _limits(structure, t, a, variances[a], uncertainty, confidence) if uncertainty else _NO_LIMITS
            components.append(_component(group, name, variances[a], limits, structure.layout.levels[term.factor]))
        for a, b in itertools.combinations(range(term.width), 2):
            scale, pair = np.sqrt(variances[a] * variances[b]), (names[a], names[b])
            estimate = float(np.clip(matrix[a, b] / scale, -1, 1)) if scale else np.nan
            name = f"{', '.join(pair)} | {group}"
            correlations.append(RandomCorrelation(name=name, group=group, terms=pair, estimate=estimate))
    if residual is not None:
        sampling = uncertainty.covariance[-1, -1] if uncertainty else np.nan
        components.append(_component(RESIDUAL, None, residual, _chi_squared(residual, 0, sampling, confidence), None))
    groupings = (
        GroupingSummary(
            name=grouping.name,
            levels=len(grouping),
            fewest_rows=int(sizes.min()),
            most_rows=int(sizes.max()),
            share=float(part / (effects.variances.sum() + unexplained)),
            within=tuple(structure.groupings[g].name for g in structure.outer_factors(f)),
        )
        for f, (grouping, sizes, part) in enumerate(zip(structure.groupings, grouped.sizes, effects.variances))
    )
    return {"random": tuple(components), "random_correlations": tuple(correlations), "groupings": tuple(groupings)}


def _component(
    group: str, term: str | None, variance: float, limits: tuple[float, float], levels: int | None
) -> VarianceComponent:
    return VarianceComponent(
        name=f"{term} | {group}" if term else group,
        group=group,
        term=term,
        variance=float(variance),
        std_dev=float(np.sqrt(variance)),
        conf_low=float(np.sqrt(limits[0])),
        conf_high=float(np.sqrt(limits[1])),
        levels=levels,
    )


def _limits(
    structure: RandomStructure, t: int, a: int, variance: float, uncertainty: VarianceErrors, confidence: float
) -> tuple[float, float]:
    """This returns the limits of the variance of term t's effect a.

    A group's observed effect varies by that variance plus noise, and the estimate of the sum is close to a scaled χ².
    """
    term = structure.terms[t]
    row = term.basis[a]
    gradient = np.array([row[i] * row[j] * (1 + (i != j)) if u == t else 0 for u, i, j in structure.parameters])
    sampling = gradient @ uncertainty.covariance[: len(gradient), : len(gradient)] @ gradient
    precision = uncertainty.traces[term.factor][term.span, term.span] / structure.layout.levels[term.factor]
    observed = max(row @ np.linalg.pinv(precision, hermitian=True) @ row, variance)
    return _chi_squared(variance, observed - variance, sampling, confidence)


def _chi_squared(variance: float, noise: float, sampling: float, confidence: float) -> tuple[float, float]:
    """The limits are Satterthwaite's (1946) for `variance` + `noise`, less the noise, given its `sampling` variance."""
    total, tail = variance + noise, (1 - confidence) / 2
    df = 2 * total**2 / sampling if sampling > 0 else np.nan
    low, high = np.maximum(total * df / scipy.special.chdtri(df, [tail, 1 - tail]) - noise, 0)
    return low, high
