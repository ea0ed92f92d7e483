"""Random terms are refused if no data of this design could estimate their variances."""

from __future__ import annotations

import itertools

import numpy as np

from lmreport import limits
from lmreport.blocks import Array
from lmreport.errors import DataError, listing
from lmreport.linalg.grouped import Cellwise
from lmreport.models.mixed.likelihood import CrossProducts
from lmreport.models.mixed.structure import RandomDesign, RandomStructure, VaryingTerm

_DEPENDENT = 1e-11  # an eigenvalue of the parameters' information, scaled to a unit diagonal


def check_structure(grouped: RandomDesign, n: int, residual: bool) -> None:
    """`residual` says whether the rows have a normal error of their own, which the groups must differ from."""
    structure = grouped.structure
    for term, varies in zip(structure.terms, grouped.varies):
        group, written = term.source.group, term.source.written
        if residual and structure.layout.levels[term.factor] >= n:
            message = f"each group of `{group}` has one row, so the groups cannot be told from the residuals"
            raise _refusal(term, message, f"remove `{written}`, or group by a column whose values repeat")
        for label, span in term.design.spans.items():
            if not varies[span].any():
                slope = ":".join(label)
                message = f"`{slope}` never varies within a group of `{group}`, so a group has no slope of its own"
                raise _refusal(term, message, f"keep `{slope}` outside the parentheses, and remove it from `{written}`")
    information = _information_at_zero(structure, grouped.gram, n)
    if terms := _confounded(structure, information[:-1, :-1]):
        names = list(dict.fromkeys(term.source.written for term in terms))
        message = f"the variances of {listing(names)} cannot be told apart in these rows"
        hint = "remove one of the terms" if len(names) > 1 else "give it fewer effects, or write it with a single `|`"
        raise _refusal(terms[-1], message, hint)
    if residual and (terms := _confounded(structure, information)):
        message = f"`{terms[0].source.written}` has an effect for every row, so it cannot be told from the residuals"
        raise _refusal(terms[0], message, "give it fewer effects: a group needs more rows than it has effects")


def check_against_predictors(sums: CrossProducts) -> None:
    """A random term of a linear model is refused if the predictors already span its columns."""
    structure, U = sums.grouped.structure, sums.border[:, :-1]
    whole = structure.psi_gradient([blocks.sum(axis=0) for blocks in sums.gram])
    taken = sums.forms(U, U).trace(axis1=1, axis2=2)
    for (t, a, b), total, part in zip(structure.parameters, whole, taken):
        if a == b and part > (1 - 1e-9) * total:
            term = structure.terms[t]
            message = f"the predictors already give each group of `{term.source.group}` its own coefficient"
            hint = "a grouping is either a predictor or a random term: remove one of the two"
            raise _refusal(term, f"{message}, which leaves nothing for `{term.source.written}`", hint)


def check_size(grouped: RandomDesign, coefficients: int) -> None:
    if (cells := grouped.structure.layout.size * coefficients) > limits.EFFECTS_BY_COEFFICIENTS:
        message = f"the groups' effects times the coefficients are {cells:,}"
        hint = "fit fewer coefficients, or make a factor with many levels a random term"
        raise DataError(f"{message}, past the limit of {limits.EFFECTS_BY_COEFFICIENTS:,}", hint)


def _refusal(term: VaryingTerm, message: str, hint: str) -> DataError:
    return DataError(message, hint, span=term.source.grouping[0].span)


def _information_at_zero(structure: RandomStructure, gram: Cellwise, n: int) -> Array:
    """This returns tr(VᵢVⱼ), where Vᵢ is the rows' covariance's derivative in each of ψ, and lastly the identity."""
    count = len(structure.directions)
    information = np.full((count + 1, count + 1), float(n))
    information[-1, :-1] = information[:-1, -1] = structure.psi_gradient([blocks.sum(axis=0) for blocks in gram])
    for (f, g), blocks in zip(structure.layout.pairs, gram):
        flat = blocks.reshape(len(blocks), -1)
        products = (flat.T @ flat).reshape(*blocks.shape[1:], *blocks.shape[1:])
        rows, columns = ([i for i, (factor, _) in enumerate(structure.directions) if factor == h] for h in (f, g))
        for i, j in itertools.product(rows, columns):
            changes = structure.directions[i][1], structure.directions[j][1]
            information[i, j] = information[j, i] = np.einsum("abcd,ac,bd", products, *changes)
    return information


def _confounded(structure: RandomStructure, information: Array) -> list[VaryingTerm]:
    """The confounded terms are those of a combination of parameters that carries no information, if there is one."""
    scales = np.sqrt(information.diagonal())
    scales = np.where(scales > 1e-8 * scales.max(), scales, scales.max())
    values, vectors = np.linalg.eigh(information / np.outer(scales, scales))
    if values[0] > _DEPENDENT:
        return []
    involved = {t for (t, _, _), weight in zip(structure.parameters, vectors[:, 0]) if abs(weight) > 1e-4}
    return [structure.terms[t] for t in sorted(involved)]
