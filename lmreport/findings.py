"""A finding is a value: a code, a severity, a model and numbers. Its words are in templates/messages/."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

Severity = Literal["note", "warning"]

CODES = (
    # Data
    "lines_left_out",
    "rows_dropped",
    "empty_level",
    "numeric_codes",
    "new_level",
    "group_failed",
    # Fit
    "aliased",
    "perfect_fit",
    "leverage_one",
    "not_converged",
    "separation",
    "few_events",
    "poisson_limit",
    "zero_boundary",
    "family_boundary",
    "no_robust_error",
    "few_clusters",
    "negative_variance",
    "incidental_parameters",
    "refit_failed",
    "few_groups",
    "singular_fit",
    "laplace_error",
    "no_error_stratum",
    "repeated_rows",
    # Assumptions
    "overdispersed",
    "excess_zeros",
    "non_normal",
    "heteroscedastic",
    "nonlinear",
    "autocorrelated",
    "collinear",
    "outlier",
    "influential",
    "non_normal_groups",
    "outlying_group",
    "influential_group",
    "unchecked",
    # Interpretation
    "extrapolation",
    "means_interaction",
    "not_nested",
    "withheld",
    # Selection
    "selected",
    "unstable_selection",
    "selection_cycle",
    "no_better_than_noise",
    "untested_terms",
    "unsettled_path",
    "resampling_skipped",
    "too_few_rows_to_resample",
    "term_not_selected",
    # Builds
    "holdout_unscored",
    "no_baseline",
)
# The finding that each test of an assumption can raise.
FINDING_OF_TEST = {
    "shapiro_wilk": "non_normal",
    "breusch_pagan": "heteroscedastic",
    "spread_fitted": "heteroscedastic",
    "levene": "heteroscedastic",
    "bartlett": "heteroscedastic",
    "durbin_watson": "autocorrelated",
    "reset": "nonlinear",
    "dispersion": "overdispersed",
    "zeros": "excess_zeros",
}


@dataclass(frozen=True)
class Finding:
    """`values` fills the message, which is added last, in the report's language. Its `variant` picks a wording."""

    code: str
    severity: Severity
    model: str | None = None
    values: Mapping[str, Any] = field(default_factory=dict)
    message: str = ""


def _finding(severity: Severity, code: str, variant: Any = None, **values: Any) -> Finding:
    return Finding(code, severity, values={"variant": variant, **values} if variant else values)


note, warning = partial(_finding, "note"), partial(_finding, "warning")


def by_share(rows: int, total: int) -> Callable[..., Finding]:
    """This returns `warning` if the rows that are lost are over 5% of all, and else `note`."""
    return warning if rows > 0.05 * total else note
