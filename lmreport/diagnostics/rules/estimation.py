"""These findings say that the data cannot support some estimates or their errors."""

from __future__ import annotations

import numpy as np

from lmreport.diagnostics.aliasing import cause_of_aliasing
from lmreport.diagnostics.rules.evidence import LISTED, Evidence, Findings
from lmreport.findings import note, warning
from lmreport.models import Fitted


def aliased(e: Evidence) -> Findings:
    if names := np.delete(e.fit.design.names, e.fit.kept).tolist():
        variant, factors = cause_of_aliasing(e.fit)
        kind = note if variant in ("nested", "main_effects") else warning
        yield kind("aliased", variant=variant, coefficients=names[:LISTED], count=len(names), **factors)


def not_converged(fit: Fitted) -> Findings:
    if not fit.converged:
        risks = fit.family.binomial and fit.link.name in ("log", "identity")
        yield warning("not_converged", family=fit.family.name, link=fit.link.name, variant="risks" if risks else None)


def degenerate(e: Evidence) -> Findings:
    fit = e.fit
    if fit.separated:
        names = [
            fit.design.names[i] for i in fit.kept if i in fit.design.listed and np.isnan(fit.coefficients.estimate[i])
        ]
        variant = "counts" if fit.family.support == "count" else "complete" if fit.separated == fit.n else "partial"
        yield warning("separation", variant=variant, coefficients=names[:LISTED], count=len(names), rows=fit.separated)
    yield from not_converged(fit)
    if fit.converged and (fit.exact or not fit.df_residual):
        yield warning("perfect_fit") if fit.exact else note("perfect_fit", variant="saturated")
    yield from fit.findings()


def leverage_one(e: Evidence) -> Findings:
    if e.sums.leverage_one and e.fit.df_residual and e.fit.converged:
        rows = e.rows(e.extremes.leverage == 1, e.extremes.leverage)
        # Among absorbed effects, a row that alone links two sets of groups is common, and harms no slope.
        yield (note if e.fit.absorbed_rank else warning)("leverage_one", **rows, count=e.sums.leverage_one)


def no_robust_error(e: Evidence) -> Findings:
    if e.robust and e.fit.reliable:
        estimate, error = e.fit.coefficients.estimate, e.fit.coefficients.std_error
        design, lacking = e.fit.design, np.isfinite(estimate) & np.isnan(error)
        if names := [design.names[i] for i in design.listed if lacking[i]]:
            # Beside a slope that has its error, those of fixed effects are seldom wanted.
            finding = note if np.isfinite(error[e.fit.design.intercept :]).any() else warning
            yield finding("no_robust_error", coefficients=names[:LISTED], count=len(names))


def few_clusters(e: Evidence) -> Findings:
    """Clustered errors tend to be too small with few clusters (Cameron and Miller, 2015)."""
    if (clusters := e.fit.clusters) and clusters < 30:
        variant = "absorbed" if e.fit.design.formula.absorbed else None  # which take no random effect
        variant = "two_way" if len(e.fit.design.clusters) > 1 else variant
        yield (warning if clusters < 10 else note)("few_clusters", clusters=clusters, variant=variant)


def few_events(e: Evidence) -> Findings:
    """Below five for each coefficient, bias and poor coverage are common (Vittinghoff and McCulloch, 2007)."""
    slopes = e.fit.rank - e.fit.design.intercept
    if e.sums.outcomes and slopes and e.fit.family.log_likelihood:
        events = round(e.sums.outcomes.counts.sum(axis=0).min())
        if events < 10 * slopes:
            serious = events < 5 * slopes and not e.model.firth
            variant = "firth" if e.model.firth else None if e.allows(firth=True) else "no_firth"
            yield (warning if serious else note)("few_events", events=events, coefficients=slopes, variant=variant)


def collinear(e: Evidence) -> Findings:
    """A term overlaps with its own powers and interactions by design, and that alone is only a note."""
    inflated = {row.name: row.gvif ** (1 / row.df) for row in e.vif if row.df and row.gvif ** (1 / row.df) > 10}
    if inflated and e.fit.converged:  # the weights at which a fit stopped may be huge
        design, crossed = e.fit.design, e.fit.design.crossed
        alone = {
            design.variables[name].columns for name in inflated if name in design.variables and name not in crossed
        }
        finding = warning if len(alone) > 1 or (alone and not crossed and len(inflated) == 1) else note
        terms = sorted(inflated, key=lambda term: -inflated[term])[:LISTED]
        asked = [term for term in terms if term in design.variables and _is_treatment(e, term)]
        values = {"variant": "treatment", "asked": asked} if asked else {}
        if focus := [label for label in e.focus if label in design.variables]:
            asked = [term for term in inflated if term in focus]
            values = {"variant": "focus" if asked else "adjustments", "asked": asked or focus}
            finding = finding if asked else note
        yield finding("collinear", terms=terms, vif=max(inflated.values()), **values)


def _is_treatment(e: Evidence, label: str) -> bool:
    """A variable may be what the study is about if it splits the rows in groups, or if a search must keep it."""
    variable = e.fit.design.variables[label]
    two_valued = all(len(e.fit.frame.profiles[name].few or ()) == 2 for name in variable.columns)
    return variable.is_factor or two_valued or label in getattr(e.model, "keep", ())
