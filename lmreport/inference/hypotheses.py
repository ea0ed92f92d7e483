"""The equations that a spec lists under `hypotheses` get Wald's test."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lmreport.design import Design
from lmreport.errors import SpecError, blame, suggest
from lmreport.formula import parse_hypothesis
from lmreport.linalg.contrasts import independent_rows
from lmreport.models import Contrasts, Fitted, Test


@dataclass(frozen=True)
class Hypothesis(Test):
    df_denominator: float = np.nan  # `df_residual` again, under the name that the ANOVA uses


class UnknownCoefficient(SpecError):
    pass


def hypothesis_contrasts(design: Design, equations: Sequence[str]) -> Contrasts:
    """The contrasts are in R's coefficients. An equation that follows from the others is left out."""
    position = {coefficient: i for i, coefficient in zip(design.listed, design.listed_names)}
    # A name that R writes with backticks may be given without a second pair.
    position = {coefficient.replace("`", ""): i for coefficient, i in position.items()} | position
    rows = np.zeros((len(equations), design.width + 1))
    for i, equation in enumerate(equations):
        with blame(i):
            multipliers, rows[i, -1] = parse_hypothesis(equation)
            for coefficient, multiplier in multipliers.items():
                if coefficient not in position:
                    hint = suggest(coefficient, design.listed_names, "coefficients")
                    raise UnknownCoefficient(f"the model has no coefficient `{coefficient}`", hint)
                rows[i, position[coefficient]] += multiplier
    independent = independent_rows(rows[:, :-1])
    if len(independent_rows(rows)) > len(independent):
        raise SpecError("these equations contradict each other")
    return Contrasts(rows[independent, :-1], -rows[independent, -1])


def hypothesis_test(name: str, fit: Fitted, equations: Sequence[str]) -> Hypothesis:
    asked = hypothesis_contrasts(fit.design, equations)
    if np.delete(asked.rows, fit.kept, axis=1).any():
        return Hypothesis(name, len(asked))
    test = fit.wald(name, Contrasts(fit.design.centred(asked.rows), asked.constant))
    return Hypothesis(**vars(test), df_denominator=test.df_residual)
