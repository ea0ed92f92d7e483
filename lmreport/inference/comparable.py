"""This module decides whether fits can be compared at all, and whether one is nested in another."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

import numpy as np

from lmreport.blocks import Array, Column, Table
from lmreport.design import Design, Response
from lmreport.errors import DataError, LmreportError
from lmreport.formula import deparse, evaluate, names_in
from lmreport.linalg.triangle import Piece, Triangle, factorize
from lmreport.models import Contrasts, Fitted, Problem


def _signature(response: Response, table: Table) -> Array:
    """These sums differ wherever two responses, or two sets of weights, do."""
    y, weight, _ = response(table)
    marks = 2 + np.sin(table.row)
    return np.array([marks @ y, marks @ weight])


def response_mark(problem: Problem) -> float:
    """Two problems with the same rows and response have the same mark, but for rounding."""
    return float(problem.frame.rows.reduce(partial(_signature, problem.design.response))[0])


def _log_derivative(response: Response, name: str, table: Table) -> Array:
    """A response z = f(y) gives Σ log |dz/dy|, and the numbers of rows where f rises and where it falls."""
    y = table[name].values
    step = np.where(y == 0, 1e-8, 1e-5 * np.abs(y))
    above, below = (evaluate(response.nodes[0], table.assign({name: Column("number", y + h)})) for h in (step, -step))
    slope = (above.values - below.values) / (2 * step)
    return np.array([np.log(np.abs(slope)).sum(), (slope > 0).sum(), (slope < 0).sum()])


def _jacobian(name: str, problem: Problem) -> float:
    response = problem.design.response
    (column,) = names_in(*response.nodes)
    try:
        total, rising, falling = problem.frame.rows.reduce(partial(_log_derivative, response, column))
    except LmreportError:
        rising = falling = 0
    if problem.n not in (rising, falling):
        message = f"the response of `{name}`, `{response.label}`, is not a smooth one-to-one function of `{column}`"
        raise DataError(f"{message} in every row, so its likelihood cannot be put on that scale")
    return float(total)


def jacobians(problems: Mapping[str, Problem]) -> dict[str, float]:
    """Adding these puts the log-likelihoods on one scale. If there is no such scale, an error names the cause."""
    (first, a), *others = problems.items()
    transformed = False
    for name, b in others:
        transformed |= _compare_pair(f"`{first}` and `{name}`", a, b)
    return {name: _jacobian(name, problem) if transformed else 0.0 for name, problem in problems.items()}


def _compare_pair(both: str, a: Problem, b: Problem) -> bool:
    """A pair that cannot be compared is refused. True means that their responses transform one column differently."""
    one, other = a.design.response, b.design.response
    columns = names_in(*one.nodes), names_in(*other.nodes)
    different = DataError(f"{both} have different responses, `{one.label}` and `{other.label}`")
    if (a.n, a.frame.fingerprint) != (b.n, b.frame.fingerprint):
        if not set(columns[0]) & set(columns[1]):
            raise different
        cause = "different rows" if one.weights == other.weights else "different weights and different rows"
        hint = "with `data.missing: shared`, models of one response use the same rows"
        raise DataError(f"{both} are fitted with {cause} ({a.n:,} and {b.n:,})", hint)
    same_y = same_weights = True
    if (one.label, one.event, one.weights) != (other.label, other.event, other.weights):
        ours, theirs = (problem.frame.rows.reduce(partial(_signature, problem.design.response)) for problem in (a, b))
        same_y, same_weights = np.isclose(ours, theirs, rtol=1e-12, atol=0)
    if not same_weights:
        raise DataError(f"{both} have different weights", "give both the same `weights`")
    if (a.family.log_likelihood is None) != (b.family.log_likelihood is None):
        raise DataError(f"{both} cannot be compared: a quasi family has no likelihood", "give both the same family")
    if a.family.discrete != b.family.discrete:
        message = f"of {both}, one likelihood is a density and the other a probability mass, so they cannot be compared"
        raise DataError(message, "compare them on held-out rows, with `data.holdout`")
    if a.mass_at_zero != b.mass_at_zero:
        message = f"of {both}, one gives each zero a probability and the other a density, so they cannot be compared"
        raise DataError(message, "compare them on held-out rows, with `data.holdout`")
    if not same_y and (a.family.discrete or a.mass_at_zero or columns[0] != columns[1] or len(columns[0]) > 1):
        raise different
    normal = {not problem.weights_repeat for problem in (a, b)}
    if one.weights and not a.family.discrete and normal != {True} and (len(normal) > 1 or not same_y):
        message = f"{both} cannot be compared: only a normal likelihood counts weights as precisions, and not as rows"
        raise DataError(message, "compare them without `weights`, or on held-out rows")
    return not same_y


def _joint_piece(larger: Design, smaller: Design, table: Table) -> Piece:
    matrices = [design.matrix_of(table) for design in (larger, smaller)]
    return np.hstack(matrices), smaller.offset(table) - larger.offset(table), None, None


def _restriction_by_parts(smaller: Fitted, larger: Fitted) -> Contrasts | None:
    """A column of one part cannot stand in for that of another."""
    rows, constants = [], []
    for name, part in larger.parts.items():
        if (own := restriction(smaller.parts[name], part)) is None:
            return None
        rows.append(own.rows @ np.eye(larger.design.width)[part.columns])
        constants.append(np.broadcast_to(own.constant, len(own)))
    return Contrasts(np.vstack(rows), np.concatenate(constants))


def restriction(smaller: Fitted, larger: Fitted) -> Contrasts | None:
    """Holding these contrasts at zero turns the larger model into the smaller. They are None if it is not within."""
    if larger.parts:
        return _restriction_by_parts(smaller, larger)
    inner, outer = smaller.design, larger.design
    same_offsets = sorted(map(deparse, inner.offsets)) == sorted(map(deparse, outer.offsets))
    if same_offsets and set(inner.identities) <= set(outer.identities) and larger.rank == outer.width:
        shared = set(inner.identities)
        absent = np.eye(outer.width)[[column not in shared for column in outer.identities]]
        return Contrasts(outer.centred(absent))
    R = factorize(larger.problem.tables, partial(_joint_piece, outer, inner))[0].R
    own, others = R[:, : outer.width], R[:, [*(outer.width + smaller.kept), -1]]
    axes = np.linalg.qr(own[:, larger.kept]).Q
    within = axes.T @ others
    if (np.linalg.norm(others - axes @ within, axis=0) > 1e-7 * Triangle(others).lengths).any():
        return None
    beyond = np.linalg.qr(within[:, :-1], "complete").Q[:, smaller.rank :]
    return Contrasts(beyond.T @ axes.T @ own, -beyond.T @ within[:, -1])
