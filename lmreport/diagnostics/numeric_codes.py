"""Whole numbers that were fitted as a slope may be the codes of blocks or categories."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import numpy as np

from lmreport.blocks import Array, sum_by_key
from lmreport.diagnostics.between_groups import BetweenSlope, factor_between_groups
from lmreport.diagnostics.specification_tests import FaultTest, added_columns_test
from lmreport.formula.tree import Name
from lmreport.models import Observations, Observed

_EVIDENT = 0.25  # a share of the residual variation that is a fault whatever the numbers mean


def lack_of_fit_tests(fit: Observed, sample: Observations, between: Mapping[str, BetweenSlope]) -> list[FaultTest]:
    """Each slope in a run of whole numbers is tested against a factor, in the sample.

    A size is the share of residual variation that the factor would explain beyond chance.
    """
    candidates = list(_numbered_slopes(fit))
    weight, residual = sample.root_weight, sample.root_weight * sample.working_residual
    found: list[FaultTest] = []
    for label, codes in candidates:
        if label in between and np.isfinite(between[label].df):
            (name,) = fit.design.variables[label].columns
            found += filter(None, [factor_between_groups(between[label], name, len(candidates))])
            continue
        levels = codes.max() + 1
        # With less information than this at each level, the score test is far from its distribution.
        if fit.family.discrete and weight @ weight < levels:
            continue
        within = within_levels(codes, weight, residual[:, None])[:, 0]
        if (residual @ residual - within @ within) / levels < residual @ residual / len(codes):
            continue  # the levels differ less than chance would have it, so the exact test is spared
        smaller, rank = _residual_squares(sample.hat_root, residual)
        larger, others = _residual_squares(within_levels(codes, weight, sample.hat_root), within)
        df, left = levels + others - rank, len(codes) - levels - others
        test = added_columns_test(fit, "lack_of_fit", smaller - larger, df, larger, left)
        size = (smaller - larger * (1 + df / max(left, 1))) / smaller
        if size > _EVIDENT or not _looks_measured(fit.frame.sample[fit.design.variables[label].columns[0]].values):
            found.append(FaultTest(test, size, label, len(candidates)))
    return found


def _looks_measured(values: Array) -> bool:
    """Many codes count from 0 or 1, or are about equally frequent. Whole millimetres or years of age are neither."""
    counts = np.unique(values, return_counts=True)[1]
    return len(counts) > 12 and values.min() > 1 and counts.var() > max(2 * counts.mean(), counts.mean() ** 2 / 8)


def _numbered_slopes(fit: Observed) -> Iterator[tuple[str, Array]]:
    """Each variable that runs through whole numbers with repeats is given with its rows' levels."""
    variables = fit.design.variables.values()
    for variable in fit.design.slopes.values():
        if not isinstance(node := variable.node, Name) or (profile := fit.frame.profiles[node.name]).kind != "number":
            continue
        span, values = profile.moments.high - profile.moments.low + 1, fit.frame.sample[node.name].values
        if not 3 <= span <= fit.n / 1.6 or (values % 1).any() or sum(node.name in v.columns for v in variables) > 1:
            continue
        distinct, codes = np.unique(values, return_inverse=True)
        if len(distinct) >= 0.7 * min(span, len(values) / 2):
            yield variable.label, codes


def within_levels(codes: Array, weight: Array, columns: Array) -> Array:
    """The weighted columns, (rows, columns), lose their weighted means at each level."""
    sums = sum_by_key(codes, np.column_stack([columns, weight]) * weight[:, None])[1]
    return np.asarray(columns - weight[:, None] * (sums[:, :-1] / sums[:, -1:])[codes])


def _residual_squares(columns: Array, values: Array) -> tuple[float, int]:
    """The residual sum of squares comes with the rank of `columns`, which began as an orthonormal basis."""
    variances, axes = np.linalg.eigh(columns.T @ columns)
    kept = variances > 1e-11
    return float(values @ values - np.square(values @ columns @ axes[:, kept]) @ (1 / variances[kept])), int(kept.sum())
