"""The tests of a model's terms give each interaction clear, weak or no evidence."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Literal

from lmreport.formula import Term, term_label
from lmreport.models import AnovaRow

Strength = Literal["clear", "weak", "none"]
_WEAK_P = 0.1  # a larger p-value is no evidence


def _crossed(term: Term, terms: Sequence[Term]) -> set[str]:
    """A term crosses its variables, less those that the formula nests the others in, as `a` in `a/(b * c)`."""
    holding = {label: {other for other in terms if label in other} for label in term}
    return {label for label in term if not any(holding[other] < holding[label] for other in term)}


def interaction_strengths(terms: Sequence[Term], anova: Sequence[AnovaRow], confidence: float) -> dict[str, Strength]:
    """This returns each interaction's strength, by label.

    One whose lower terms are not all in the model is left out, since its test is of those terms too.
    """
    present, p_values = set(map(frozenset, terms)), {row.name: row.p_value for row in anova}
    found: dict[str, Strength] = {}
    for term in terms:
        p = p_values.get(term_label(term), math.nan)
        crossed = _crossed(term, terms) if term[1:] and math.isfinite(p) else set()
        if len(crossed) > 1 and all(frozenset(term) - {label} in present for label in crossed):
            found[term_label(term)] = "clear" if p < 1 - confidence else "weak" if p <= _WEAK_P else "none"
    return found
