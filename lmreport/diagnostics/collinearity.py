"""Generalized variance inflation (Fox and Monette, 1992) and Belsley's condition number measure collinearity."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lmreport.blocks import Array, Column, Table
from lmreport.design import Design
from lmreport.formula import Node, evaluate, power_of, term_label
from lmreport.formula.tree import Call, Learned
from lmreport.linalg.triangle import Piece, Triangle, factorize, invert_triangular
from lmreport.models import Observed, Observer


@dataclass(frozen=True)
class Inflation:
    name: str
    df: int
    gvif: float


def _rank_of_terms(fit: Observed) -> int:
    """This rank counts the kept columns of the intercept and the terms, which come before those of a zero part."""
    spans = fit.design.spans.values()
    return int(np.searchsorted(fit.kept, max((span.stop for span in spans), default=fit.design.intercept)))


def condition_number(fit: Observed) -> float:
    """The condition number is that of R's uncentred columns, weighted and scaled to unit length."""
    rank = _rank_of_terms(fit)
    R = _triangle(fit, fit.design).R[:rank, :rank]
    if not rank or fit.separated or not (np.abs(R.diagonal()) > 0).all():
        return np.nan
    columns = R + np.outer(R[:, 0], fit.design.shift[fit.kept[:rank]])
    columns /= np.linalg.norm(columns, axis=0)
    return float(_largest_singular_value(columns) * _largest_singular_value(invert_triangular(columns)))


def _largest_singular_value(matrix: Array) -> float:
    return float(np.sqrt(np.linalg.eigvalsh(matrix.T @ matrix)[-1]))


def inflation(fit: Observed) -> tuple[Inflation, ...]:
    design, skip = fit.design, fit.design.intercept
    if len(design.terms) < 2 or fit.separated:
        return ()
    R = _centred_triangle(fit).R[skip : _rank_of_terms(fit), skip : _rank_of_terms(fit)]
    if not (np.abs(R.diagonal()) > 1e-10 * np.linalg.norm(R, axis=0)).all():
        return ()
    inverse, found = invert_triangular(R), []
    single = np.square(R).sum(axis=0) * np.square(inverse).sum(axis=1)
    for term, at in design.kept_spans(fit.kept[skip:]).items():
        start, stop = at.start, at.stop
        gvif = single[start] if stop == start + 1 else np.nan
        if stop > start + 1:
            own, other = R[:, start:stop], inverse[start:stop]
            gvif = np.exp(np.linalg.slogdet(own.T @ own)[1] + np.linalg.slogdet(other @ other.T)[1])
        found.append(Inflation(term_label(term), stop - start, float(gvif)))
    return tuple(found)


def _sums(nodes: list[Node], table: Table) -> Array:
    return np.array([evaluate(node, table).values.sum() for node in nodes])


def _centred_power(mean: float, power: int, column: Column) -> Column:
    return Column("number", (column.values - mean) ** power)


def _piece(observer: Observer, design: Design, kept: Array, table: Table) -> Piece:
    return design.matrix_of(table)[:, kept], np.zeros(len(table)), observer.term_weights(table), None


def _triangle(fit: Observed, design: Design) -> Triangle:
    """A model with a zero part is factored again, since its own triangle is of the whole response."""
    if design is fit.design and not fit.parts:
        return fit.weighted_columns
    return factorize(fit.problem.tables, partial(_piece, fit.observer, design, fit.kept))[0]


def _centred_triangle(fit: Observed) -> Triangle:
    """Variables are centred first, since their products and powers would be collinear with them harmlessly."""
    design = fit.design
    powers = {
        label: power_of(variable.node) or (variable.node, 1)
        for label, variable in design.variables.items()
        if not variable.is_factor and variable.width == 1 and (label in design.crossed or power_of(variable.node))
    }
    if not powers:
        return _triangle(fit, design)
    means = fit.frame.rows.reduce(partial(_sums, [base for base, _ in powers.values()])) / fit.n
    centred = design
    for (label, (base, power)), mean in zip(powers.items(), means):
        node = Learned((base,), partial(_centred_power, mean, power), Call((base,), "I", ("",)))
        centred = centred.with_variable(replace(design.variables[label], node=node))
    return _triangle(fit, centred)
