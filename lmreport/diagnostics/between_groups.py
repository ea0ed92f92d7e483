"""A fault in a predictor that varies between groups goes into their random effects, and the residuals never show it.

So its square, or the factor that its numbers may stand for, gets a score test under the mixed model's covariance.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design import Design
from lmreport.diagnostics.specification_tests import FaultTest
from lmreport.models import Mixed, Observations, Observed, Test

_MOST_SQUARES = 10
_MOST_LEVELS, _MOST_CELLS = 500, 20_000_000  # of a factor to test, and of its indicators
_CHEAP_CELLS = 200_000  # past which the groups' effects must first show something


@dataclass(frozen=True, eq=False)
class BetweenSlope:
    """The groups' variance was estimated as a sum of squares over `divisor`, and has `df` degrees of freedom."""

    fit: Mixed
    column: int
    divisor: float
    df: float

    def test(self, name: str, score: Array, information: Array, tried: int, variable: str) -> FaultTest:
        """In a balanced design this is the F test in the groups' stratum. The size is a share of their variation."""
        values, axes = np.linalg.eigh(information)
        new = values > max(1e-8 * values[-1], 0)
        gain, added = float(np.square(score @ axes[:, new]) @ (1 / values[new])), int(new.sum())
        if not added or (left := self.df - added) < 2:
            return FaultTest(Test(name), variable=variable)
        share = min(gain / self.divisor, 0.9999)
        test = Test.of(name, gain if np.isinf(left) else left * share / (1 - share), added, left)
        return FaultTest(test, share - (1 - share) * added / left, variable, tried)


def slopes_between_groups(fit: Observed, sample: Observations) -> dict[str, BetweenSlope]:
    """A slope lies between groups if random effects raise its variance by half. The keys are variables' labels."""
    if not isinstance(fit, Mixed) or not fit.group_variance or fit.parts:
        return {}
    ungrouped = fit.dispersion * np.square(fit.observer.root).sum(axis=1)
    raised = np.square(fit.coefficients.std_error) > 1.5 * ungrouped
    if not (columns := [i for i in fit.design.slopes if raised[i]]):
        return {}
    found, dfs = {}, fit.coefficients.each_df
    groupings = sorted({effects.groups for effects in fit.group_effects}, key=len)
    constant = [_constant_within(groups.codes(fit.frame.sample), sample.block.X) for groups in groupings]
    for i in columns:
        # A slope that also varies within the groups has no stratum of its own, and gets the χ² test.
        slope = BetweenSlope(fit, i, len(groupings[-1]), np.inf)
        if own := next(((len(groups), same) for groups, same in zip(groupings, constant) if same[i]), None):
            count, same = own
            divisor, df = (dfs[i], dfs[i]) if np.isfinite(dfs[i]) else (count, count - same[fit.kept].sum())
            slope = BetweenSlope(fit, i, divisor, df)
        found[fit.design.slopes[i].label] = slope
    return found


def _constant_within(codes: Array, columns: Array) -> Array:
    _, first, groups = np.unique(codes, return_index=True, return_inverse=True)
    return np.asarray((np.abs(columns - columns[first[groups]]) <= 1e-9 * np.ptp(columns, axis=0) + 1e-300).all(axis=0))


def _squares(design: Design, columns: list[int], table: Table) -> Array:
    return np.asarray(np.square(design.matrix_of(table)[:, columns]))


def curves_between_groups(sample: Observations, slopes: Mapping[str, BetweenSlope]) -> list[FaultTest]:
    """A square is not tested where the model has it already, or where the variable takes two values."""
    chosen = [(label, slope) for label, slope in slopes.items() if not label.startswith("I(")][:_MOST_SQUARES]
    if not chosen or not (fit := chosen[0][1].fit).design.intercept:
        return []
    columns = [slope.column for _, slope in chosen]
    score, information = fit.added_score(partial(_squares, fit.design, columns))
    plain = sample.root_weight**2 @ sample.block.X[:, columns] ** 4 * fit.n / len(sample.eta)
    return [
        slope.test("square", score[i : i + 1], information[i : i + 1, i : i + 1], len(chosen), label)
        for i, (label, slope) in enumerate(chosen)
        if information[i, i] * fit.dispersion > 1e-10 * plain[i]
    ]


def _indicators(name: str, values: Array, table: Table) -> Array:
    return np.asarray(table[name].values[:, None] == values, float)


def _levels_differ(fit: Observed, codes: Array) -> bool:
    """Levels differ if they explain over 2% of some group effect beyond chance, since less could never warn."""
    for effects in fit.group_effects:
        groups, first = np.unique(effects.groups.codes(fit.frame.sample), return_index=True)
        centred, counts = effects.estimate[groups] - effects.estimate[groups].mean(), np.bincount(codes[first])
        explained = np.square(np.bincount(codes[first], centred)) @ (1 / np.maximum(counts, 1))
        if explained > min(0.02 + len(counts) / len(groups), 0.5) * (centred @ centred):
            return True
    return False


def factor_between_groups(slope: BetweenSlope, name: str, tried: int) -> FaultTest | None:
    """The slope in the column `name` is tested against a factor. There is no test past the limits of size."""
    fit = slope.fit
    values, codes = np.unique(fit.frame.sample[name].values, return_inverse=True)
    if len(values) > _MOST_LEVELS or len(values) * fit.n > _MOST_CELLS:
        return None
    if len(values) * fit.n > _CHEAP_CELLS and not _levels_differ(fit, codes):
        return None
    score, information = fit.added_score(partial(_indicators, name, values))
    return slope.test("lack_of_fit", score, information, tried, fit.design.slopes[slope.column].label)
