"""The moves of a linear model are scored from one orthogonal decomposition of it.

This serves merges, and the cases where sweeps lose accuracy: an ill-conditioned or aliased model, one with nearly as
many columns as rows, and a nearly perfect fit.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lmreport.blocks import Array
from lmreport.selection.scoring.batch import Batch, dots, times
from lmreport.selection.scoring.batched_qr import decompose, padded, regress
from lmreport.selection.scoring.candidate_columns import ABSENT, Candidates, GlmScope
from lmreport.selection.scoring.samples import Samples

_LOADING = 1e-9  # of an aliased column on a kept one, both of unit length, that is more than rounding error


@dataclass(eq=False)
class Projected(Batch):
    rank: Array
    rss: Array
    known: Array  # false where the move must be refitted


def project(samples: Samples, models: Candidates, rows: Array, terms: Array, adding: Array) -> Projected:
    """This returns the rank and RSS of each model named in `rows`, after its term is added or dropped."""
    scope, found = samples.scope, decompose(samples, models)
    lengths = scope.problem.scales
    kept, roots = np.asarray(found.columns.any(axis=1)), samples.roots[models.sample]
    ridge = np.where(found.columns.any(axis=2), 0.0, 1.0)
    Q, R = np.linalg.qr(padded(found.columns @ roots[:, :-1], roots[:, -1], ridge)[:, :, :-1])
    Q, roots = Q[:, : roots.shape[2]], roots / np.r_[lengths, 1][:, None]
    within = roots @ Q
    beyond, dual = roots - within @ Q.mT, (found.columns * lengths).mT @ np.linalg.inv(R)
    moved = Projected(found.rank[rows], found.rss[rows], np.ones(len(rows), bool))
    floor = scope.problem.triangle.rank_floor(1, scope.design.shift / lengths)
    for at, columns in scope.by_size(terms):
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
        moved.known = adding | ~_replaced(scope, dual, within[:, :-1] * aliased[..., None])[rows, terms]
    return moved


def merge_contrasts(
    samples: Samples, models: Candidates, basis: Array, rows: Array, owner: Array, values: Array
) -> Iterator[tuple[Array, Array, Array]]:
    """The merges of the models named in `rows` are grouped by how many contrasts of coefficients they set to zero.

    `values` has a row for each coefficient, (models, width, m). Each group has its positions, the contrasts of those
    rows, (merges, contrasts, m), and which contrasts the data can estimate.
    """
    # A last row of zeros stands for the partner of a column that is dropped.
    values, null = (np.pad(part, ((0, 0), (0, 1), (0, 0))) for part in (values, _null_vectors(samples, models, basis)))
    own = np.arange(owner.shape[1])
    lost = (models.owner == own)[rows] & (owner != own)
    sizes = lost.sum(axis=1)
    for size in np.unique(sizes[sizes > 0]):
        at = np.flatnonzero(sizes == size)
        model, columns = rows[at, None], np.nonzero(lost[at])[1].reshape(len(at), size)
        partners, lengths = owner[at[:, None], columns], samples.scope.problem.scales[columns]
        estimable = np.abs(null[model, columns] - null[model, partners]).max(axis=2) * lengths < _LOADING
        yield at, values[model, columns] - values[model, partners], estimable


def project_merges(samples: Samples, models: Candidates, rows: Array, owner: Array) -> Projected:
    """This returns the rank and RSS of each model named in `rows`, after its columns are merged as `owner` says."""
    found = decompose(samples, models)
    basis, moved = found.basis(), Projected(found.rank[rows], found.rss[rows], np.ones(len(rows), bool))
    for at, contrasts, estimable in merge_contrasts(samples, models, basis, rows, owner, basis.mT):
        # One contrast that the data cannot estimate costs nothing, but several may combine into one that they can.
        moved.known[at] = (~estimable).sum(axis=1) <= 1
        moved.rank[at] -= estimable.sum(axis=1)
        moved.rss[at] += _explained(contrasts, found.effects[rows[at]], estimable)
    return moved


def _null_vectors(samples: Samples, models: Candidates, basis: Array) -> Array:
    """A null vector has the coefficients of an aliased unit column minus its fit by the model's other columns."""
    roots = samples.roots[models.sample, :-1]
    aliased = ~basis.any(axis=1, keepdims=True)
    columns = (models.owner[:, :, None] == np.arange(roots.shape[1])) * aliased / samples.scope.problem.scales
    return np.asarray(columns - basis.mT @ (basis @ roots @ (roots.mT @ columns)))


def _added(columns: Array, residual: Array, floor: Array) -> tuple[Array, Array]:
    """This returns the rank that these residual columns add, and the sum of squares that they leave."""
    if columns.shape[1] > 1:
        R, kept = regress(columns, residual, floor)
        return kept.sum(axis=1), R[:, -1, -1] ** 2
    squares = dots(columns, columns)
    kept = squares > floor**2
    left = residual - np.where(kept, times(columns, residual) / squares, 0) * columns[:, 0]
    return kept.sum(axis=1), dots(left, left)


def _explained(vectors: Array, effects: Array, used: Array) -> Array:
    """This returns each term's sum of squares, which is that of the effects along its rows of R⁻¹."""
    unit = vectors / np.where(used, np.sqrt(dots(vectors, vectors)), np.inf)[..., None]
    if unit.shape[1] == 1:
        return dots(unit[:, 0], effects) ** 2
    along = regress(unit, effects, np.where(used, 0, np.inf))[0][:, :-1, -1]
    return dots(along, along)


def _replaced(scope: GlmScope, dual: Array, aliased: Array) -> Array:
    """This returns whether another term's aliased column would replace one of each term's own, (models, terms)."""
    first = int(scope.design.intercept)
    loads = np.abs(dual[:, first:] @ aliased[:, first:].mT) > _LOADING
    needed = (loads & (scope.term_of[:, None] != scope.term_of)).any(axis=2)
    return np.logical_or.reduceat(needed, scope.starts - first, axis=1)
