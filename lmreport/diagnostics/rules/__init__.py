"""Rules turn diagnostics into findings. A warning needs a small p-value and a fault large enough to matter."""

from __future__ import annotations

from collections.abc import Callable

from lmreport.diagnostics.rules import distribution, estimation, functional_form, unusual_rows
from lmreport.diagnostics.rules.evidence import Evidence, Findings
from lmreport.findings import Finding

RULES: tuple[Callable[[Evidence], Findings], ...] = (
    functional_form.numeric_codes,
    estimation.aliased,
    estimation.degenerate,
    estimation.leverage_one,
    estimation.no_robust_error,
    estimation.few_clusters,
    estimation.few_events,
    distribution.overdispersed,
    distribution.excess_zeros,
    functional_form.nonlinear,
    distribution.heteroscedastic,
    distribution.non_normal,
    distribution.autocorrelated,
    estimation.collinear,
    unusual_rows.outlier,
    unusual_rows.influential,
)
# The other faults spoil only standard errors and tests, so they do not concern a model that has none.
_OF_THE_MEAN = (functional_form.numeric_codes, estimation.degenerate, functional_form.nonlinear, unusual_rows.outlier)


def findings_from(evidence: Evidence) -> list[Finding]:
    return [finding for rule in (RULES if evidence.fit.has_errors else _OF_THE_MEAN) for finding in rule(evidence)]
