"""Averaged coefficients have the unconditional standard errors of Burnham and Anderson (2004)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from lmreport.blocks import Array
from lmreport.design import ColumnIdentity
from lmreport.distributions import t_critical
from lmreport.errors import SpecError
from lmreport.formula import term_label
from lmreport.models import Fitted


@dataclass(frozen=True)
class Averaged:
    """`importance` is the summed weight of the models that hold the coefficient."""

    name: str
    term: str
    estimate: float
    std_error: float
    conf_low: float
    conf_high: float
    importance: float
    parts: Mapping[str, str] = field(default_factory=dict)  # as in `Design.parts`


def average(estimates: Array, errors: Array, weights: Array, confidence: float) -> tuple[Array, Array, Array, Array]:
    """The average comes with its standard error and normal limits. The inputs have one row for each model."""
    mean = weights @ estimates
    error = np.sqrt(weights @ (errors**2 + (estimates - mean) ** 2))
    margin = t_critical(confidence, np.inf) * error
    return mean, error, mean - margin, mean + margin


def _require_one_coding(fits: Sequence[Fitted]) -> None:
    """`aB` is a contrast in `y ~ a` and a mean in `y ~ 0 + a`, and an average of the two is neither."""
    codings: dict[frozenset[str], object] = {}
    for design, term in ((fit.design, term) for fit in fits for term in fit.design.terms):
        coding = {variable.label: (variable.levels, coded) for variable, coded in design.coded(term)}
        if codings.setdefault(frozenset(term), coding) != coding:
            message = f"the models code `{term_label(term)}` differently, so its coefficients cannot be averaged"
            raise SpecError(message, "give all an intercept, the same levels, and each interaction its main effects")


def error_inflation(fits: Sequence[Fitted], overdispersion: float) -> float:
    """Under a quasi criterion the variances grow by its ĉ, unless they are robust already. Otherwise ĉ is NaN."""
    return 1.0 if np.isnan(overdispersion) or any(fit.problem.robust for fit in fits) else overdispersion**0.5


def average_coefficients(
    fits: Sequence[Fitted], weights: Array, overdispersion: float, confidence: float
) -> tuple[Averaged, ...]:
    """A coefficient that a model lacks, or has aliased, counts as zero there. The weights sum to one."""
    if len({(fit.link.name, fit.design.response.label, fit.design.response.event) for fit in fits}) > 1:
        raise SpecError("coefficients can be averaged only where the models share a response and a link")
    if len({fit.kind if fit.parts else "" for fit in fits}) > 1:
        raise SpecError("coefficients can be averaged only where the models treat zeros in the same way")
    _require_one_coding(fits)
    labels: dict[ColumnIdentity, tuple[str, str, Mapping[str, str]]] = {}
    for design in (fit.design for fit in fits):
        for identity, name, term, parts in zip(design.identities, design.names, design.term_of, design.parts):
            labels.setdefault(identity, (name, term, parts))
    position = {key: i for i, key in enumerate(labels)}
    estimates, errors, present = np.zeros((3, len(fits), len(labels)))
    for i, fit in enumerate(fits):
        at = [position[fit.design.identities[j]] for j in fit.kept]
        estimates[i, at], errors[i, at] = fit.coefficients.estimate[fit.kept], fit.coefficients.std_error[fit.kept]
        present[i, at] = 1
    errors *= error_inflation(fits, overdispersion)
    numbers = (*average(estimates, errors, weights, confidence), np.minimum(weights @ present, 1))
    if not labels:
        return ()
    names, terms, all_parts = zip(*labels.values())
    first = fits[0].design.listed.start
    return tuple(map(Averaged, names, terms, *(column.tolist() for column in numbers), all_parts))[first:]
