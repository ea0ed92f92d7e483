"""Tests are adjusted for their number, and pairwise ones are summed up in letters."""

from __future__ import annotations

import itertools
import string
from collections.abc import Sequence

import numpy as np

from lmreport.blocks import Array
from lmreport.distributions import chi_squared_p_value, t_critical, tukey_critical, tukey_p_value
from lmreport.inference.dunnett import LargestT
from lmreport.models import Estimates

Groups = list[list[int]]  # each has the places, among the means from largest to smallest, that share one letter


def adjust(
    test: str, gaps: Estimates, rows: Array, root: Array, k: int, confidence: float
) -> tuple[Array, Array | float]:
    """Each pair gets an adjusted p-value, and a critical value for its interval.

    The pairs are among k means. They are `rows` of coefficients whose covariance is `root @ root.T`. Holm's test has
    no intervals of its own, so it gets Bonferroni's, as in emmeans.
    """
    tested = np.isfinite(gaps.statistic)
    if test == "tukey":
        return tukey_p_value(gaps.statistic, k, gaps.df), tukey_critical(confidence, k, gaps.df)
    if test == "holm":
        return holm(gaps.p_value), t_critical(1 - (1 - confidence) / max(tested.sum(), 1), gaps.df)
    if test == "dunnett" and tested.sum() > 1:
        largest = LargestT.of(rows[tested] @ root)
        return largest.p_value(gaps.statistic, gaps.each_df), largest.critical(confidence, gaps.each_df)
    return gaps.p_value, t_critical(confidence, gaps.df)


def holm(p_values: Array) -> Array:
    """The values equal R's `p.adjust(method = "holm")`. A missing p-value stays so, and is not counted."""
    order = np.argsort(p_values)[: np.isfinite(p_values).sum()]
    adjusted = np.full(len(p_values), np.nan)
    adjusted[order] = np.minimum(np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)), 1)
    return adjusted


def benjamini_hochberg(p_values: Sequence[float], tests: int = 0) -> list[float]:
    """The values equal R's `p.adjust(p, "BH", n)`, where n counts the p-values that exist, or `tests` if more."""
    values = np.array(p_values, float)
    order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
    scaled = values[order] * max(tests, len(order)) / np.arange(1, len(order) + 1)
    values[order] = np.minimum(np.minimum.accumulate(scaled[::-1])[::-1], 1)
    return list(values.tolist())


def alike_groups(differ: Array) -> Groups:
    """Two means share a group exactly where they do not differ (Piepho, 2004). Each group is grown greedily."""
    alike = ~differ
    unshown, groups = alike.copy(), []
    for i, j in itertools.combinations_with_replacement(range(len(alike)), 2):
        if unshown[i, j]:
            members, open_to = [i, j], alike[i] & alike[j]
            for other in range(len(alike)):
                if open_to[other]:
                    members.append(other)
                    open_to &= alike[other]
            unshown[np.ix_(members, members)] = False
            groups.append(sorted(set(members)))
    return sorted(groups)


def scott_knott(means: Array, roots: Array, df: Array, level: float) -> Groups:
    """The sorted means are split in two for as long as the best split is significant (Scott and Knott, 1974).

    `roots @ roots.T` is the means' covariance, and `df` belongs to the difference of each from the next. The variance
    of a mean is half the average variance of the differences among those being split, which in a balanced trial is
    the residual mean square over the replicates.
    """
    groups, pending = [], [(0, len(means))]
    while pending:
        start, stop = pending.pop()
        k, centred = stop - start, means[start:stop] - means[start:stop].mean()
        if k > 1:
            sizes = np.arange(1, k)
            between = np.cumsum(centred)[:-1] ** 2 * k / (sizes * (k - sizes))
            variance, nu = roots[start:stop].var(axis=0, ddof=1).sum(), df[start : stop - 1].mean()
            pooled = variance if np.isinf(nu) else (centred @ centred + nu * variance) / (k + nu)
            if chi_squared_p_value(np.pi / (2 * (np.pi - 2)) * between.max() / pooled, k / (np.pi - 2)) < level:
                cut = start + 1 + int(between.argmax())
                pending += [(cut, stop), (start, cut)]
                continue
        groups.append(list(range(start, stop)))
    return groups


def letters_of(groups: Groups, order: Sequence[int]) -> dict[int, str]:
    """Each level in `order` gets the letters of its groups. After z they go on as a1, b1 and so on."""
    alphabet, letters = string.ascii_lowercase, dict.fromkeys(order, "")
    for number, group in enumerate(groups):
        for member in group:
            letters[order[member]] += alphabet[number % len(alphabet)] + str(number // len(alphabet) or "")
    return letters
