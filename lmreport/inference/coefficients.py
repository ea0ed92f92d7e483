"""The table of coefficients has a row for each, with Wald's or profile intervals."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from lmreport.blocks import Array
from lmreport.distributions import t_critical
from lmreport.formula import Term
from lmreport.models import Contrasts, Deviance, Fitted


@dataclass(frozen=True)
class Coefficient:
    """`ratio` is exp(estimate), under a log or logit link. `standardized` is for a numeric main effect."""

    name: str
    term: str
    estimate: float
    std_error: float
    statistic: float
    p_value: float
    conf_low: float
    conf_high: float
    ratio: float = np.nan
    ratio_low: float = np.nan
    ratio_high: float = np.nan
    standardized: float = np.nan
    df: float = np.nan  # of the t test; null for z
    parts: Mapping[str, str] = field(default_factory=dict)  # as in `Design.parts`


def coefficient_table(fitted: Fitted, confidence: float, intervals: str = "wald") -> tuple[Coefficient, ...]:
    found, design = fitted.coefficients, fitted.design
    if intervals == "profile" and isinstance(fitted, Deviance) and not fitted.problem.linear:
        low, high = _profile(fitted, found.estimate, found.usable_error, confidence)
    else:
        low, high = found.interval(confidence)
    ratios = np.exp([found.estimate, low, high]) if fitted.link.ratios else np.full((3, design.width), np.nan)
    standardized = found.estimate * fitted.standardizing_factors()
    numbers = [found.estimate, found.std_error, found.statistic, found.p_value, low, high, *ratios, standardized]
    columns = (part.tolist() for part in (*numbers, found.each_df))
    return tuple(map(Coefficient, design.names, design.term_of, *columns, design.parts))[design.listed.start :]


def _profile(fitted: Deviance, estimate: Array, error: Array, confidence: float) -> Array:
    """The limits, (2, coefficients), are where the root of the scaled deviance's increase meets the normal quantile.

    That root is nearly linear in the coefficient, so the secant method, kept within a bracket, needs few refits.
    """
    target = t_critical(confidence, np.inf)
    rows = np.tile(fitted.design.centred(np.eye(len(estimate))), (2, 1))
    centre, unit = np.tile(estimate, 2), np.r_[-error, error]
    inner, outer = np.zeros(len(unit)), np.full(len(unit), np.inf)
    last, last_root, trial = inner.copy(), inner.copy(), np.full(len(unit), target)
    limits, active = np.full(len(unit), np.nan), np.flatnonzero(np.isfinite(unit))
    for _ in range(60):
        if not len(active):
            break
        constraints = [Contrasts(rows[[i]], -(centre[[i]] + trial[i] * unit[i])) for i in active]
        root, at = np.sqrt(fitted.deviance_increases(constraints) / fitted.dispersion), trial[active]
        inner[active], outer[active] = np.where(root < target, [at, outer[active]], [inner[active], at])
        guess = at + (target - root) * (at - last[active]) / (root - last_root[active])
        done = np.abs(root - target) < 1e-6
        limits[active[done]] = np.where(np.isfinite(guess), guess, at)[done]
        ceiling = np.minimum(outer[active], 4 * at)
        inside = (guess > inner[active]) & (guess < ceiling)
        last[active], last_root[active] = at, root
        trial[active] = np.where(inside, guess, (inner[active] + ceiling) / 2)
        active = active[~done & (at < 1e4)]
    return np.asarray((centre + limits * unit).reshape(2, -1))


def crude_table(fitted: Fitted, confidence: float, intervals: str) -> tuple[Coefficient, ...]:
    """Each predictor's main effects, such as x and I(x^2), are fitted alone on the same rows."""
    design = fitted.design
    groups: dict[tuple[str, ...], list[Term]] = {}
    for term in design.terms:
        if len(term) == 1:
            groups.setdefault(design.variables[term[0]].columns, []).append(term)
    fits = (fitted.refit(terms=terms) for terms in groups.values())
    tables = (coefficient_table(fit.parts.get("mean", fit), confidence, intervals) for fit in fits)
    return tuple(row for table in tables for row in table[design.intercept - design.listed.start :])
