"""This module runs all of a model's diagnostics, and gathers the findings that they support."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from lmreport.blocks import Table
from lmreport.diagnostics.between_groups import curves_between_groups, slopes_between_groups
from lmreport.diagnostics.box_cox import box_cox
from lmreport.diagnostics.collinearity import Inflation, condition_number, inflation
from lmreport.diagnostics.durbin_watson import durbin_watson
from lmreport.diagnostics.equal_variances import equal_variances
from lmreport.diagnostics.group_effects import GroupChecks, check_groups
from lmreport.diagnostics.influence import Cutoffs, NotableRow, Sensitivity, notable_rows, sensitivity, unique_labels
from lmreport.diagnostics.normality import shapiro_wilk
from lmreport.diagnostics.numeric_codes import lack_of_fit_tests
from lmreport.diagnostics.repeated_ids import repeated_ids
from lmreport.diagnostics.residual_sums import ResidualSums, residual_sums
from lmreport.diagnostics.rules import Evidence, findings_from
from lmreport.diagnostics.rules.estimation import not_converged
from lmreport.diagnostics.specification_tests import Curves, breusch_pagan, cook_weisberg, curvature
from lmreport.findings import Finding, note
from lmreport.models import Fitted, Observations, Observed, Test
from lmreport.spec import ModelSpec

# Past either size, the refit without notable rows waits for a finding about them.
_REFIT_ROWS, _REFIT_COLUMNS = 50_000, 200


@dataclass(frozen=True)
class Quantiles:
    min: float = np.nan
    q1: float = np.nan
    median: float = np.nan
    q3: float = np.nan
    max: float = np.nan


@dataclass(frozen=True, kw_only=True)
class Diagnostics:
    """If `sampled`, Shapiro–Wilk, Levene, Bartlett, Box–Cox and the quartiles come from 5,000 random rows."""

    tests: tuple[Test, ...] = ()
    vif: tuple[Inflation, ...] = ()
    condition_number: float = np.nan
    residuals: Quantiles = field(default_factory=Quantiles)  # weighted, or deviance residuals
    sampled: bool = False
    cutoffs: Cutoffs
    beyond_cutoffs: Mapping[str, int] = field(default_factory=dict)
    notable: tuple[NotableRow, ...] = ()  # the largest Cook's distances first
    left_out: tuple[str, ...] = ()
    sensitivity: tuple[Sensitivity, ...] = ()
    groups: GroupChecks = field(default_factory=GroupChecks)
    box_cox: Mapping[str, float] | None = None  # lambda, conf_low and conf_high
    variances_by: tuple[str, ...] = ()  # the factors whose cells Levene's and Bartlett's tests compare


@dataclass(frozen=True, eq=False)
class Diagnosis:
    diagnostics: Diagnostics
    auc: float
    findings: list[Finding]
    extremes: Table  # the rows that stand out by any measure, in the data's order


def diagnose(
    fitted: Fitted, model: ModelSpec, id_column: str | None, models: int, focus: tuple[str, ...], confidence: float
) -> Diagnosis:
    """`models` counts the models of this response, which share one chance of a false warning."""
    cutoffs = Cutoffs.of(fitted)
    repeated = repeated_ids(fitted, id_column, getattr(model, "group", None))
    if not isinstance(fitted, Observed):
        findings = [*repeated, *not_converged(fitted), *fitted.findings(), note("unchecked")]
        return Diagnosis(Diagnostics(cutoffs=cutoffs), np.nan, findings, fitted.frame.probe.take(slice(0)))
    sample = fitted.observer(fitted.frame.sample)
    curves = Curves.of(fitted, sample)
    sums = residual_sums(fitted, curves, sample, id_column)
    extremes = sums.extremes.table
    seen, labels = fitted.observer(extremes), unique_labels(extremes, fitted.frame.sample, id_column)
    # The weights of separated rows are rounding error, and so would be any test of a curve through them.
    testable = fitted.reliable and not fitted.separated
    curve_tests = curvature(fitted, curves, sums.curves) if testable else []
    between = slopes_between_groups(fitted, sample) if testable else {}
    spread = [breusch_pagan(sums.spread[0]), cook_weisberg(sums.spread[1])] if fitted.reliable and sums.spread else []
    spread = spread if np.ptp(sample.eta) > 1e-9 * np.abs(sample.eta).max() else spread[:1]
    tests = _tests(fitted, sums, sample, [one.test for one in spread], [one.test for one in curve_tests[:1]])
    variances_by, variance_tests = equal_variances(fitted, sample, model)
    tests |= {test.name: test for test in variance_tests}
    if not fitted.has_errors:  # only the shape of its mean can be at fault
        tests, variances_by = {name: test for name, test in tests.items() if name == "reset"}, ()
    evidence = Evidence(
        fit=fitted,
        model=model,
        focus=focus,
        sums=sums,
        sample=sample,
        extremes=seen,
        labels=labels,
        tests=tests,
        spread=spread,
        added=curves,
        curves=curve_tests,
        group_curves=curves_between_groups(sample, between),
        codes=lack_of_fit_tests(fitted, sample, between) if testable else [],
        vif=inflation(fitted) if fitted.has_errors else [],
        models=models,
        box_cox=box_cox(fitted, sample, confidence) if fitted.has_errors else None,
    )
    groups, about_groups = check_groups(fitted, evidence.level)
    findings = [*repeated, *findings_from(evidence), *about_groups]
    notable = notable_rows(seen, labels, cutoffs) if fitted.reliable else ()
    cheap = fitted.n <= _REFIT_ROWS and fitted.rank <= _REFIT_COLUMNS
    left_out = []
    # Leaving out a row of a frequency table would leave out all of its cases.
    if (cheap or any(finding.code == "influential" for finding in findings)) and not fitted.problem.cases:
        left_out = [row for row in notable if abs(row.dffits) > cutoffs.dffits][: max(1, fitted.df_residual // 10)]
    residuals = np.r_[sums.residuals.low, np.quantile(sample.deviance_residual, [0.25, 0.5, 0.75]), sums.residuals.high]
    diagnostics = Diagnostics(
        tests=tuple(tests.values()),
        vif=tuple(evidence.vif),
        condition_number=condition_number(fitted),
        residuals=Quantiles(*np.where(fitted.exact, 0.0, residuals).tolist()),
        sampled=len(sample.eta) < fitted.n,
        cutoffs=cutoffs,
        beyond_cutoffs=sums.beyond,
        notable=notable,
        left_out=tuple(row.name for row in left_out),
        sensitivity=sensitivity(fitted, np.array([row.row for row in left_out])),
        groups=groups,
        box_cox=evidence.box_cox,
        variances_by=variances_by,
    )
    return Diagnosis(diagnostics, sums.outcomes.auc if sums.outcomes else np.nan, findings, extremes)


def _tests(
    fitted: Observed, sums: ResidualSums, sample: Observations, spread: list[Test], reset: list[Test]
) -> dict[str, Test]:
    if not fitted.reliable:
        return {}
    counts = fitted.family.discrete and not fitted.problem.binary and not fitted.family.estimates_dispersion
    tests = [
        shapiro_wilk(sample.pearson_residual) if fitted.family.normal else None,
        *spread[:1],
        durbin_watson(*sums.differences, fitted.pearson, fitted.n, sample.hat_root) if sums.differences else None,
        *reset,
        Test.of("dispersion", *fitted.count_pearson, np.inf) if counts else None,
        *spread[1:],  # last, since stored checks may pick a test by its position
        sums.zeros.test if sums.zeros and sums.zeros.observed else None,
    ]
    return {test.name: test for test in tests if test}
