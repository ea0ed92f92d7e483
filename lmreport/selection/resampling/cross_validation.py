"""Cross-validation measures how well a whole search predicts rows that it never saw."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from lmreport.blocks import Array
from lmreport.errors import DataError
from lmreport.families import Family
from lmreport.findings import Finding, note, warning
from lmreport.models import Likelihood, Problem, Test
from lmreport.models.glm import GlmFit
from lmreport.selection.outcome import Selection, Validation
from lmreport.selection.resampling.draws import Replicates

_NO_FIT, _LITTLE_FIT = 0.001, 0.25  # shares of the apparent fit that survive cross-validation


@dataclass(frozen=True)
class ApparentFit:
    """The apparent fit is the share of the null deviance that the chosen model explains in its own rows."""

    share: float
    squared: bool  # whether the deviance is a sum of squares


def held_out_deviances(family: Family, y: Array, mu: Array, total_weight: float, unseen: Array | bool = False) -> Array:
    """Each row gets its unweighted deviance under `mu[0]`, the chosen model's means, and `mu[1]`, the null model's.

    The null model stands in for an `unseen` row, whose level the fold lacked, and for a mean out of range.
    """
    deviances = np.where(family.admits(mu), family.deviance(y, mu), np.nan)
    if family.discrete:
        # A separated fold predicts exactly 0 or 1. It is charged for a miss as if it had seen half a case.
        edge = 0.5 / total_weight
        bounded = np.clip(mu, edge, 1 - edge if family.support == "proportion" else np.inf)
        deviances = np.fmin(deviances, family.deviance(y, bounded))
    return np.where(np.isfinite(deviances) & np.logical_not(unseen), deviances, deviances[1])


def with_validation(selection: Selection, apparent: ApparentFit, folds: Replicates) -> Selection:
    folds = folds[folds.usable]
    if not len(folds):
        return selection
    deviance, null_deviance = (column.sum() for column in folds.deviances.T)
    validation = Validation(
        metric="r_squared" if apparent.squared else "deviance_explained",
        apparent=float(apparent.share),
        cross_validated=float(1 - deviance / null_deviance),
        folds=len(folds),
    )
    return replace(selection, validation=validation)


def _shows_signal(largest: Problem, grouped: bool) -> bool:
    """Signal shows if all candidates together are significant. No search biases this test; dependent rows would."""
    if largest.design.width >= largest.n or (grouped and not largest.design.formula.random):
        return False
    try:
        fitted = largest.by_maximum_likelihood.fit()
        if isinstance(fitted, GlmFit):
            gain = np.divide(fitted.null_deviance - fitted.deviance, fitted.dispersion)
            return Test.of("", gain, fitted.rank - largest.design.intercept, fitted.test_df).p_value < 0.05
        null = fitted.refit(terms=())
    except DataError:
        return False
    assert isinstance(fitted, Likelihood) and isinstance(null, Likelihood)
    return Test.of("", 2 * (fitted.log_likelihood - null.log_likelihood), fitted.k - null.k, np.inf).p_value < 0.05


def noise_findings(selection: Selection, largest: Problem, grouped: bool) -> list[Finding]:
    """This warns if little of the fit survives cross-validation, or only notes it if the largest model shows signal."""
    validation = selection.validation
    if not (validation and selection.terms and validation.cross_validated < _LITTLE_FIT * validation.apparent):
        return []
    signal = _shows_signal(largest, grouped)
    if signal and validation.cross_validated >= _NO_FIT * validation.apparent:
        return []
    shares = {"cross_validated": validation.cross_validated, "apparent": validation.apparent}
    kind, variant = (note, "signal") if signal else (warning, None)
    return [kind("no_better_than_noise", variant=variant, **shares)]
