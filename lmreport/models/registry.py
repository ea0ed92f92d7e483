"""The registry says which kind of model a spec asks for."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable

from lmreport.families import FAMILIES
from lmreport.formula import Formula
from lmreport.models.problem import Problem
from lmreport.spec import ModelSpec, SelectionSpec

# The first line whose condition holds names the kind's `Problem`. Its package is imported only then.
KINDS: dict[str, Callable[[Formula, ModelSpec], object]] = {
    "penalized.problem:PenalizedProblem": lambda formula, model: (
        isinstance(model, SelectionSpec) and model.method == "lasso" and not model.refit
    ),
    "absorbed.problem:AbsorbedProblem": lambda formula, model: formula.absorbed,
    "strata.fit:StrataProblem": lambda formula, model: formula.strata,
    "distributional.grouped:LaplaceProblem": lambda formula, model: (
        formula.random and (not FAMILIES[model.family].is_linear(model.link_name) or model.zeros)
    ),
    "distributional.problem:DistributionalProblem": lambda formula, model: (
        model.zeros or not FAMILIES[model.family].by_irls
    ),
    "mixed.linear:LinearMixedProblem": lambda formula, model: formula.random,
    "glm.problem:GlmProblem": lambda formula, model: True,
}


def kind_of(formula: Formula, model: ModelSpec) -> type[Problem]:
    name = next(name for name, asked in KINDS.items() if asked(formula, model))
    return pkgutil.resolve_name(f"lmreport.models.{name}")
