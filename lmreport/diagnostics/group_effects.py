"""These checks ask whether random effects look normal, and whether any group is outlying or influential."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lmreport.blocks import Array
from lmreport.design.frame import SAMPLE_ROWS
from lmreport.diagnostics.normality import shapiro_wilk, skewness_and_kurtosis
from lmreport.distributions import t_p_value
from lmreport.findings import Finding, note, warning
from lmreport.models import Fitted, GroupEffects, GroupInfluence, Mixed, Test

_LISTED = 5
_FEWEST = 5  # groups, among which one can be said to stand apart


@dataclass(frozen=True)
class NotableGroup:
    name: str
    grouping: str
    cooks_distance: float


@dataclass(frozen=True)
class GroupChecks:
    normality: tuple[Test, ...] = ()  # Shapiro–Wilk's, named like the variance components
    notable: tuple[NotableGroup, ...] = ()  # of each grouping, those with the largest Cook's distances


def standardized_effects(fitted: Fitted, effects: GroupEffects) -> Array | None:
    """The effects are standard normal if the model holds, and None where the data say too little of each group."""
    if len(effects.estimate) < _FEWEST or not effects.std_dev > 0:
        return None
    reliability = 1 - np.square(effects.conditional_sd / effects.std_dev)
    # A few counts or outcomes give effects that are discrete and skewed, however normal the true ones are.
    if not fitted.problem.linear and np.quantile(reliability, 0.1) < 0.5:
        return None
    return effects.estimate / effects.std_dev / np.sqrt(np.where(reliability > 1e-9, reliability, np.nan))


def check_groups(fitted: Fitted, level: float) -> tuple[GroupChecks, list[Finding]]:
    """Each of the two tests has the chance `level` of a false alarm, shared among all effects."""
    if not (isinstance(fitted, Mixed) and fitted.reliable and fitted.group_effects):
        return GroupChecks(), []
    tests, notable = [], []
    findings: list[Finding] = []
    share = level / len(fitted.group_effects)
    for effects in fitted.group_effects:
        z = standardized_effects(fitted, effects)
        if z is None or len(known := z[np.isfinite(z)]) < _FEWEST:
            continue
        spaced = known[:: -(-len(known) // SAMPLE_ROWS)]
        tests.append(replace(shapiro_wilk(spaced), name=f"{effects.term} | {effects.groups.name}"))
        findings += list(_outlying(effects, z, share)) or _non_normal(effects, spaced, tests[-1], share)
    # A group that stands apart often does so in several effects, and once is enough to say it.
    gravest_last = sorted(findings, key=lambda finding: (finding.severity == "warning", -finding.values["p_value"]))
    findings = list({(finding.code, finding.values["grouping"]): finding for finding in gravest_last}.values())
    for influence in fitted.group_influence():
        distances = np.nan_to_num(influence.cooks_distance)
        worst = _largest(distances)
        names = influence.groups.labels(worst)
        notable += [NotableGroup(name, influence.groups.name, float(d)) for name, d in zip(names, distances[worst])]
        findings += _influential(influence, worst[distances[worst] > 1])
    return GroupChecks(tuple(tests), tuple(notable)), findings


def _largest(values: Array) -> Array:
    return np.argsort(-values, kind="stable")[:_LISTED]


def _outlying(effects: GroupEffects, z: Array, level: float) -> Iterator[Finding]:
    """Each group is measured against the others, since it inflates the variance that standardized it."""
    count, centred = np.isfinite(z).sum(), np.nan_to_num(z - np.nanmean(z))
    own = centred**2 * count / (count - 1)
    size = np.sqrt(own * (count - 2) / np.maximum(centred @ centred - own, 1e-300))
    worst = _largest(size)
    p_values = count * t_p_value(size[worst], count - 2)
    if len(found := worst[p_values < level]):
        finding = warning if own[found].sum() > 0.25 * (centred @ centred) else note
        yield finding(
            "outlying_group",
            grouping=effects.groups.name,
            effect=effects.term,
            groups=effects.groups.labels(found),
            count=len(found),
            size=float(size.max()),
            p_value=float(p_values.min()),
        )


def _non_normal(effects: GroupEffects, z: Array, test: Test, level: float) -> Iterator[Finding]:
    skewness, kurtosis = skewness_and_kurtosis(z)
    if test.p_value < level and (abs(skewness) > 1 or not -1.2 < kurtosis < 2):
        yield note("non_normal_groups", grouping=effects.groups.name, effect=effects.term, p_value=test.p_value)


def _influential(influence: GroupInfluence, found: Array) -> Iterator[Finding]:
    """Few groups often have a Cook's distance over 1 by chance, so a warning needs more than it does of a row."""
    groups = influence.groups
    if len(found) and len(groups) >= _FEWEST:
        finding = warning if influence.largest_shift[found[0]] > 3 and len(groups) >= 10 else note
        values = {"groups": groups.labels(found), "cooks_distance": float(influence.cooks_distance[found[0]])}
        yield finding("influential_group", grouping=groups.name, count=len(found), **values)
