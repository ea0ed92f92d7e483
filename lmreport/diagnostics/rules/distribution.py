"""These findings say that the rows do not vary around their means as the family assumes."""

from __future__ import annotations

import numpy as np
import scipy

from lmreport.diagnostics.normality import skewness_and_kurtosis
from lmreport.diagnostics.rules.evidence import Evidence, Findings
from lmreport.diagnostics.specification_tests import FaultTest, simulated_p_value
from lmreport.findings import note, warning
from lmreport.formula.tree import Name


def overdispersed(e: Evidence) -> Findings:
    if (test := e.tests.get("dispersion")) and e.sums.pearson_variance:
        ratio = test.statistic / test.df
        # With small means the statistic varies far more than a chi-squared does, so its true variance is matched.
        scale = max(1, e.sums.pearson_variance / (2 * e.fit.n))
        if ratio > 1.25 and scipy.special.chdtrc(test.df / scale, test.statistic / scale) < e.level:
            quasi = e.allows(family="quasi" + e.fit.family.name)
            variant = "robust" if e.robust else e.fit.family.support if quasi else f"no_quasi_{e.fit.family.support}"
            yield (note if e.robust else warning)("overdispersed", variant=variant, ratio=ratio, p_value=test.p_value)


def excess_zeros(e: Evidence) -> Findings:
    if (zeros := e.sums.zeros) and "zeros" in e.tests and zeros.test.p_value < e.level and zeros.matters:
        values = {"observed": round(zeros.observed), "expected": round(zeros.expected), "p_value": zeros.test.p_value}
        variant = None if e.fit.family.parameters else "poisson"
        yield (note if e.robust else warning)("excess_zeros", variant, **values)


def non_normal(e: Evidence) -> Findings:
    if (test := e.tests.get("shapiro_wilk")) and test.p_value < e.level:
        skewness, kurtosis = skewness_and_kurtosis(e.sample.pearson_residual)
        if abs(skewness) > 0.5 or abs(kurtosis) > 1:
            # With many rows for each coefficient, or robust errors, only prediction intervals depend on normality.
            serious = not e.robust and e.fit.n < 100 * e.fit.rank and (abs(skewness) > 1 or kurtosis > 2)
            variant = "right" if skewness > 0.5 else "left" if skewness < -0.5 else "heavy" if kurtosis > 0 else "light"
            advice = e.power_advice if variant in ("right", "left") else {}
            variant += "_power" if advice else ""
            yield (warning if serious else note)("non_normal", variant=variant, p_value=test.p_value, **advice)


def _is_uneven(e: Evidence, found: FaultTest) -> bool:
    """The two tests of the spread overlap, so each gets two thirds of the chance."""
    if not (1.5 * found.test.p_value < e.level and found.size > 0.25):
        return False
    crowded = e.fit.problem.linear and 10 * e.fit.rank > e.fit.n == len(e.sample.eta)
    if crowded and found.test.name == "breusch_pagan":
        return 1.5 * simulated_p_value(found.test, e.sample.hat_root) < e.level
    return True


def heteroscedastic(e: Evidence) -> Findings:
    if found := [one.test for one in e.spread if _is_uneven(e, one)]:
        sizes, fitted = np.abs(e.sample.pearson_residual), e.sample.fitted
        positive = (
            e.fit.problem.linear and e.sample.block.y.min() > 0 and isinstance(e.fit.design.formula.response, Name)
        )
        grows = positive and found[-1].name == "spread_fitted" and sizes @ (fitted - fitted.mean()) > 0
        grows = grows and e.allows(family="gamma")
        variant = "robust" if e.robust else "grows" if grows else "text" if e.allows(std_errors="hc3") else "other"
        p_value = min(test.p_value for test in found)
        if advice := {} if e.robust else e.power_advice:
            variant = "grows_power" if grows else "power"
        elif variant == "other" and not e.allows(weights="weights"):
            variant = "no_weights"
        yield (note if e.robust else warning)("heteroscedastic", variant=variant, p_value=p_value, **advice)


def autocorrelated(e: Evidence) -> Findings:
    test = e.tests.get("durbin_watson")
    if test and test.p_value < e.level and test.statistic < 1.7 and e.fit.problem.std_errors != "cluster":
        experiment = any(variable.is_factor for variable in e.fit.design.variables.values()) and not e.fit.design.slopes
        variant = "experiment" if experiment else "text"
        yield note("autocorrelated", variant=variant, statistic=test.statistic, p_value=test.p_value)
