"""This module reads a model group by group: each factor's raw means and dummy coding, and an ANCOVA's lines."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design import INTERCEPT, Design
from lmreport.models import Contrasts, Fitted

_MOST_LINES = 12


@dataclass(frozen=True)
class Level:
    """`mean` is the response's, with the prior weights. `coefficient` is the one whose dummy is 1 at this level."""

    name: str
    n: int
    mean: float
    coefficient: str | None


@dataclass(frozen=True)
class Line:
    """A line is the intercept and the slopes for one combination of levels, on the link's scale."""

    name: str
    levels: Mapping[str, str]
    coefficients: Mapping[str, float]
    std_errors: Mapping[str, float]
    parts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # of each coefficient, as in `Design.parts`


def _level_sums(design: Design, labels: list[str], table: Table) -> dict[str, Array]:
    y, weight, _ = design.response(table)
    codes = {label: (design.variables[label].values(table), len(design.variables[label].levels)) for label in labels}
    return {label: np.array([np.bincount(at, w, k) for w in (weight * y, weight)]) for label, (at, k) in codes.items()}


def factor_levels(fitted: Fitted) -> dict[str, tuple[Level, ...]]:
    design, names = fitted.design, dict(zip(fitted.design.identities, fitted.design.names))
    labels = [label for label, variable in design.variables.items() if variable.is_factor]
    sums = fitted.frame.rows.reduce(partial(_level_sums, design, labels)) if labels else {}
    return {
        label: tuple(
            Level(level, n, float(mean), names.get(frozenset({(label, level)})))
            for level, n, mean in zip(design.variables[label].levels, design.variables[label].counts, total / weight)
        )
        for label, (total, weight) in sums.items()
    }


def group_lines(fitted: Fitted) -> tuple[Line, ...]:
    """There are lines where factors have few combinations, and numbers do not multiply each other."""
    fitted = fitted.parts.get("mean", fitted)
    design = fitted.design
    if design.listed.start:  # each absorbed group has an intercept of its own
        return ()
    factors = [variable for variable in design.variables.values() if variable.is_factor]
    numbers = [variable for variable in design.variables.values() if not variable.is_factor]
    products = any(sum(not design.variables[label].is_factor for label in term) > 1 for term in design.terms)
    if not (factors and 0 < len(numbers) <= 6) or products or math.prod(len(f.levels) for f in factors) > _MOST_LINES:
        return ()
    parts: dict[str, Mapping[str, str]] = {INTERCEPT: {}}
    for variable in numbers:
        parts |= {name: {variable.label: name.removeprefix(variable.label)} for name in variable.names("treatment")}
    names = list(parts)
    # The first row has every number at zero, and each later row one of them at one.
    units = np.split(np.eye(len(names))[1:], np.cumsum([variable.width for variable in numbers])[:-1])
    lines = []
    for codes in itertools.product(*(range(len(factor.levels)) for factor in factors)):
        values = {v.label: unit for v, unit in zip(numbers, units)} | {
            f.label: np.array([c]) for f, c in zip(factors, codes)
        }
        rows = design.matrix(values, len(names)) + design.shift
        rows[1:] -= rows[0]
        found = fitted.estimate(Contrasts(design.centred(rows)))
        estimates, errors = (dict(zip(names, part.tolist())) for part in (found.estimate, found.std_error))
        levels = {factor.label: factor.levels[code] for factor, code in zip(factors, codes)}
        lines.append(Line(", ".join(levels.values()), levels, estimates, errors, parts))
    return tuple(lines)
