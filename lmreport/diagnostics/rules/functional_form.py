"""These findings say that a predictor enters the model in the wrong form."""

from __future__ import annotations

import numpy as np

from lmreport.blocks import number_text
from lmreport.diagnostics.robust_curves import under_robust_errors
from lmreport.diagnostics.rules.evidence import Evidence, Findings
from lmreport.findings import note, warning
from lmreport.formula.tree import Name


def numeric_codes(e: Evidence) -> Findings:
    """A number with many values whose lack of fit is mostly quadratic is left for `nonlinear` to report."""
    squares = {test.variable: test.size for test in (*e.curves, *e.group_curves)}
    clear = {
        test.variable: test for test in e.codes if 3 * test.tried * test.test.p_value < e.level and test.size > 0.05
    }
    for label, variable in e.fit.design.variables.items():
        if variable.is_factor or not isinstance(variable.node, Name):
            continue
        profile, found = e.fit.frame.profiles[variable.node.name], clear.get(label)
        codes = sorted(profile.few or ()) if profile.kind == "number" else []
        if found and (0 < len(codes) <= 7 or squares.get(label, 0) < 0.85 * found.size):
            # With clusters, a number that describes whole clusters fits better as a factor whatever it means.
            finding = note if e.fit.clusters else warning
            count = len(codes) or len(np.unique(e.fit.frame.sample[variable.node.name].values))
            yield finding(
                "numeric_codes", variant="lack_of_fit", variable=label, count=count, p_value=found.test.p_value
            )
        elif 3 <= len(codes) <= min(7, e.fit.n / 3) and codes in ([*range(len(codes))], [*range(1, len(codes) + 1)]):
            yield note("numeric_codes", variable=label, codes=[number_text(code) for code in codes])


def nonlinear(e: Evidence) -> Findings:
    """Half of the chance goes to RESET, and half is shared among the squares. Those between groups get a fifth more."""
    found = [c for c in e.curves if 2 * c.tried * c.test.p_value < e.level and c.size > 0.01]
    if found and e.robust:
        found = [c for c in under_robust_errors(e.fit, e.added, found) if 2 * c.tried * c.test.p_value < e.level]
    if found:
        # Squaring what is already a power is no advice.
        simple = (c for c in found if c.variable and not c.variable.startswith("I("))
        named = max(simple, key=lambda c: c.size, default=None)
        which = {"variant": "variable", "variable": named.variable} if named else {}
        if not named and e.fit.problem.linear:
            if all(variable.is_factor for variable in e.fit.design.variables.values()):
                which = {"variant": "factors"}
            elif not e.allows(link="log"):
                which = {"variant": "no_link"}
        yield warning("nonlinear", p_value=(named or found[0]).test.p_value, **which)
    elif found := [c for c in e.group_curves if 5 * c.tried * c.test.p_value < e.level and c.size > 0.01]:
        named = max(found, key=lambda c: c.size)
        # A predictor that also varies within the groups has the χ² test, and its curve is not one of their effects.
        variant = "groups" if np.isfinite(named.test.df_residual) else "variable"
        yield warning("nonlinear", variant=variant, variable=named.variable, p_value=named.test.p_value)
