"""This module defines the shape of results.json. A NaN or an infinity is written as null."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from lmreport.blocks import Kind
from lmreport.data import ColumnSummary, DataFile, FilterStep
from lmreport.diagnostics import Diagnostics
from lmreport.findings import Finding
from lmreport.inference import Coefficient, Comparison, Holdout, Hypothesis, Level, Line, Means, Prediction, Trend
from lmreport.inference.margins import Margins
from lmreport.models import AnovaRow, FitStatistics, GroupingSummary, RandomCorrelation, Stratum, VarianceComponent
from lmreport.models.groups import AbsorbedFactor
from lmreport.models.statistics import ZeroPart
from lmreport.selection import Selection

SCHEMA = 1


@dataclass(frozen=True)
class DataColumn(ColumnSummary):
    """A date's summaries are in days since 1970."""

    type: Kind = "number"
    label: str | None = None
    unit: str | None = None


@dataclass(frozen=True)
class Correlation:
    first: str
    second: str
    r: float


@dataclass(frozen=True)
class DataSummary:
    """The summary describes the columns that the models use, in the rows left by `filter` and `holdout`."""

    rows_read: int
    rows_filtered: int
    rows_held_out: int
    rows: int
    files: tuple[DataFile, ...]
    columns: tuple[DataColumn, ...] = ()
    described_by: Mapping[str, tuple[ColumnSummary, ...]] = field(default_factory=dict)
    quartiles_sampled: bool = False
    counted_by: str | None = None  # the column of a frequency table's counts, by whose cases the others are described
    correlations: tuple[Correlation, ...] = ()  # among the first 12 numeric columns, in the rows that have them all
    filters: tuple[FilterStep, ...] = ()
    standardized_differences: Mapping[str, float] = field(default_factory=dict)  # where `described_by` has two groups


@dataclass(frozen=True, kw_only=True)
class ModelResult:
    """A key that is added after the first release has a default, so that stored results still fit the schema."""

    formula: str
    response: str
    kind: str = "glm"
    method: str = ""  # of fitting, such as ols or likelihood
    family: str
    link: str
    event: str | None
    zero_one: bool = False  # whether the response takes only these two values
    weights: str | None
    firth: bool
    std_errors: str  # model, hc0 to hc3, or cluster
    clusters: int | None
    intervals: str
    test_df: float  # of the t and F tests; null where they are z and chi-squared, or each has its own
    selected: bool
    same_as: str | None  # an earlier model with the same fit and the same requests
    same_fit_as: str | None  # the first with the same fit, whatever it was asked
    terms: tuple[str, ...]
    offsets: tuple[str, ...]
    rows_dropped: int
    fit: FitStatistics
    coefficients: tuple[Coefficient, ...]
    crude: tuple[Coefficient, ...]
    anova_type: int
    anova: tuple[AnovaRow, ...]
    hypotheses: tuple[Hypothesis, ...]
    factors: Mapping[str, tuple[Level, ...]]
    lines: tuple[Line, ...]
    means: Mapping[str, Means]
    predictions: tuple[Prediction, ...]
    averaged_predictions: tuple[Prediction, ...]
    predicted_rows: int | None  # of a file
    holdout: Holdout | None
    diagnostics: Diagnostics
    declared_as: str | None = None  # for one of a formula's many responses, the name that the spec gives to them all
    trends: Mapping[str, Trend] = field(default_factory=dict)
    focus: tuple[str, ...] = ()  # the variables that were singled out, among them any that a search dropped
    margins: Mapping[str, Margins] = field(default_factory=dict)
    has_errors: bool = True  # false for a penalized model, which has no standard errors, intervals or tests
    zeros: ZeroPart | None = None
    random: tuple[VarianceComponent, ...] = ()
    random_correlations: tuple[RandomCorrelation, ...] = ()
    groupings: tuple[GroupingSummary, ...] = ()
    strata: tuple[Stratum, ...] = ()
    absorbed: tuple[AbsorbedFactor, ...] = ()
    absorbed_df: int = 0  # the effects that are not redundant
    absorbed_leverage: bool = True  # false where there are too many linked levels to find the rows' leverage
    df_method: str | None = None  # satterthwaite or kenward_roger, where each test has its own degrees of freedom


@dataclass(frozen=True)
class Preferred:
    """The summary leads with this model. There is one for each response."""

    name: str
    reason: Literal["primary", "only", "selection", "criterion", "test", "first"]
    comparison: str | None = None


@dataclass(frozen=True)
class Check:
    """`values` has what each path in the condition was. A check that lacks its baseline is skipped, and is null."""

    name: str
    passed: bool | None
    values: Mapping[str, float | str | bool | None]


@dataclass(frozen=True)
class Provenance:
    versions: Mapping[str, str]
    seed: int
    confidence: float
    spec_sha256: str


@dataclass(frozen=True)
class Results:
    """With `by`, the models are under `groups`. `failed_on` lists the codes of findings that failed the build."""

    schema: int
    passed: bool
    data: DataSummary
    provenance: Provenance
    preferred: tuple[Preferred, ...] = ()
    models: Mapping[str, ModelResult] = field(default_factory=dict)
    selections: Mapping[str, Selection] = field(default_factory=dict)
    comparisons: tuple[Comparison, ...] = ()
    checks: tuple[Check, ...] = ()
    findings: tuple[Finding, ...] = ()
    failed_on: tuple[str, ...] = ()
    groups: Mapping[str, Results] = field(default_factory=dict)
    confidential: bool = False  # if so, a count may be null, and no list names a row or a group

    @property
    def failed_checks(self) -> tuple[Check, ...]:
        """A check that was skipped has not failed."""
        return tuple(check for check in self.checks if check.passed is False)
