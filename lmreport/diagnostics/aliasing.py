"""Aliased coefficients may come from the design of a study, and then no term is to blame."""

from __future__ import annotations

from typing import Any

import numpy as np

from lmreport.formula.absorbed import absorbed_label
from lmreport.inference import nesting_of, reference_predictions
from lmreport.models import Fitted


def _has_grand_mean(fit: Fitted) -> bool:
    """The grand mean weighs every cell that the nesting allows, so an empty one leaves it without an estimate."""
    return bool(np.isfinite(fit.estimator.values(reference_predictions(fit, {}, 1))).all())


def cause_of_aliasing(fit: Fitted) -> tuple[str, dict[str, Any]]:
    """The cause is a variant of the finding, with the factors that it names.

    The variant is `nested` where the formula declares a nesting that explains all aliased columns, `undeclared` where
    only the data shows that nesting, `cells` where combinations of levels have no rows, `absorbed` beside absorbed
    effects, or `main_effects` if those take only lower terms of estimated interactions, and otherwise `redundant`.
    """
    design, nesting = fit.design, nesting_of(fit)
    lost = np.setdiff1d(np.arange(design.width), fit.kept).tolist()
    aliased = [{label for label, _ in design.identities[column]} for column in lost]
    if design.formula.absorbed:
        estimated = [set(term) for term in design.terms if set(term) not in aliased]
        lower = all(any(labels < term for term in estimated) for labels in aliased)
        return "main_effects" if lower else "absorbed", {"factors": list(map(absorbed_label, design.formula.absorbed))}
    involved = {*nesting.outer, *nesting.outer_codes}
    if all(labels & involved for labels in aliased) and _has_grand_mean(fit):
        pairs = [{inner, outer} for inner, own in nesting.outer_codes.items() for outer in own]
        declared = all(any(pair.issubset(term) for term in design.terms) for pair in pairs)
        return "nested" if declared else "undeclared", {"inner": list(nesting.outer_codes), "outer": nesting.outer}
    factors = {label for label, variable in design.variables.items() if variable.is_factor}
    return "cells" if all(len(labels) > 1 and labels <= factors for labels in aliased) else "redundant", {}
