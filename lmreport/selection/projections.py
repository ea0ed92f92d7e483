"""Single moves of a linear model from one orthogonal decomposition of it, for what sweeps cannot be trusted with.

That is an ill-conditioned or aliased model, one that nearly uses up its rows, and a fit that is all but perfect.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lmreport.blocks import Array
from lmreport.selection.pool import ABSENT, Candidates, Pool
from lmreport.selection.samples import Samples
from lmreport.selection.spans import padded, rank_floor, regress, spans
from lmreport.selection.stack import Stack, dots, times

_LOADING = 1e-9  # of an aliased column on a kept one, both of unit length, that is more than rounding error


@dataclass(eq=False)
class Projected(Stack):
    rank: Array
    rss: Array
    known: Array


def project(samples: Samples, models: Candidates, rows: Array, terms: Array, adding: Array) -> Projected:
    """For each model named in `rows`, with its term added or dropped."""
    pool, found = samples.pool, spans(samples, models)
    lengths = np.where(pool.problem.triangle.lengths > 0, pool.problem.triangle.lengths, 1)[:-1]
    kept, roots = np.asarray(found.columns.any(axis=1)), samples.roots[models.sample]
    ridge = np.where(found.columns.any(axis=2), 0.0, 1.0)
    Q, R = np.linalg.qr(padded(found.columns @ roots[:, :-1], roots[:, -1], ridge)[:, :, :-1])
    Q, roots = Q[:, : roots.shape[2]], roots / np.r_[lengths, 1][:, None]
    within = roots @ Q
    beyond, dual = roots - within @ Q.mT, (found.columns * lengths).mT @ np.linalg.inv(R)
    moved = Projected(found.rank[rows], found.rss[rows], np.ones(len(rows), bool))
    floor = rank_floor(pool.problem, pool.design.shift / lengths)
    for at, columns in pool.by_size(terms):
        adds, drops = at[adding[at]], at[~adding[at]]
        if len(adds):
            new, model = columns[adding[at]], rows[adds]
            added, moved.rss[adds] = _added(beyond[model[:, None], new], beyond[model, -1], floor[new])
            moved.rank[adds] += added
        if len(drops):
            old, model = columns[~adding[at]], rows[drops]
            leaving, vectors = kept[model[:, None], old], dual[model[:, None], old]
            moved.rank[drops] -= leaving.sum(axis=1)
            moved.rss[drops] += _explained(vectors, within[model, -1], leaving)
    if (aliased := (models.owner != ABSENT) & ~kept).any():
        moved.known = adding | ~_replaced(pool, dual, within[:, :-1] * aliased[..., None])[rows, terms]
    return moved


def _added(columns: Array, residual: Array, floor: Array) -> tuple[Array, Array]:
    """The rank that these residual columns add, and the sum of squares that they leave."""
    if columns.shape[1] > 1:
        R, kept = regress(columns, residual, floor)
        return kept.sum(axis=1), R[:, -1, -1] ** 2
    squares = dots(columns, columns)
    kept = squares > floor**2
    left = residual - np.where(kept, times(columns, residual) / squares, 0) * columns[:, 0]
    return kept.sum(axis=1), dots(left, left)


def _explained(vectors: Array, effects: Array, used: Array) -> Array:
    """A term's sum of squares is that of the effects along its rows of R⁻¹."""
    unit = vectors / np.where(used, np.sqrt(dots(vectors, vectors)), np.inf)[..., None]
    if unit.shape[1] == 1:
        return dots(unit[:, 0], effects) ** 2
    along = regress(unit, effects, np.where(used, 0, np.inf))[0][:, :-1, -1]
    return dots(along, along)


def _replaced(pool: Pool, dual: Array, aliased: Array) -> Array:
    """For each term, whether an aliased column of another would take the place of one of its own."""
    first = int(pool.design.intercept)
    loads = np.abs(dual[:, first:] @ aliased[:, first:].mT) > _LOADING
    needed = (loads & (pool.term_of[:, None] != pool.term_of)).any(axis=2)
    return np.logical_or.reduceat(needed, pool.starts - first, axis=1)
