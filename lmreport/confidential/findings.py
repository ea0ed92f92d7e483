"""A confidential finding says what was found, and not where."""

from __future__ import annotations

from dataclasses import replace
from numbers import Real

from lmreport.confidential.counts import is_small
from lmreport.findings import Finding
from lmreport.messages import finding_message

# These values name parts of the spec or of a model, or are statistics of all rows. Any other is withheld.
_PUBLIC = frozenset(
    """variant variable variables term terms coefficients factor factors others inner outer columns id asked name
    grouping effect effects stratum group subject reason reference family link parameter comparison criterion method
    file checks p_value power transformation ratio statistic vif std_dev clusters candidates chosen frequency apparent
    cross_validated""".split()  # noqa: SIM905
)
_PUBLIC_IN = {
    "aliased": {"count"},
    "separation": {"count"},
    "no_robust_error": {"count"},
    "numeric_codes": {"count"},
    "empty_level": {"levels"},
    "rows_dropped": {"models"},
    "few_groups": {"groups"},
    "laplace_error": {"estimate", "corrected", "std_errors"},
    "family_boundary": {"value"},
    "unsettled_path": {"penalties", "penalty"},
}
_COUNTS = ("rows", "total", "events", "observed", "expected", "ids")  # public together, unless one is small
_OF_ONE = ("outlier", "outlying_group")  # their p-value is that of one row or group
_OF_THE_TOTAL = ("rows_dropped", "holdout_unscored")


def restricted_finding(finding: Finding, language: str, totals: bool = True) -> Finding:
    """The finding keeps only its public values. `totals` says whether the data's counts of rows are shown."""
    code, values = finding.code, finding.values
    shown = set(_PUBLIC) | _PUBLIC_IN.get(code, set())
    counts = {key: values[key] for key in _COUNTS if isinstance(values.get(key), Real)}
    differences = [a - b for a in counts.values() for b in (0, *counts.values())]
    if not any(map(is_small, differences)) and (totals or code not in _OF_THE_TOTAL):
        shown |= counts.keys()
    if code == "separation" and is_small(counts.get("rows", 0)):  # the coefficients would say whose outcome is shared
        shown -= {"coefficients", "count"}
    if code in _OF_ONE:
        shown.remove("p_value")
    finding = replace(finding, values={key: value for key, value in values.items() if key in shown})
    try:
        return replace(finding, message=finding_message(finding, language))
    except KeyError:  # its wording needs a value that is withheld
        finding = replace(finding, values={**finding.values, "variant": "confidential"})
        return replace(finding, message=finding_message(finding, language))
