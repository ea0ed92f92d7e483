"""This module computes sandwich covariances, for models with and without absorbed effects.

They equal `sandwich::vcovHC` and `vcovCL` (Zeileis, 2006; Zeileis, Köll and Graham, 2020). Two-way clusters (Cameron,
Gelbach and Miller, 2011) and effects that are nested in clusters follow fixest.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from lmreport.blocks import Array, Rows, Table, sum_by_key
from lmreport.design.groupings import Grouping
from lmreport.linalg.indicators import LevelSums, add_level_sums, level_sums
from lmreport.linalg.sandwich import (
    LEVERAGE_ONE,
    adjusted_residuals,
    confined_directions,
    meat_root,
    small_sample_factor,
)
from lmreport.models.estimates import CommonDf, Covariance, Estimator, Robust
from lmreport.models.glm.clusters import clusters_of, is_nested, nested_parameters, nested_terms
from lmreport.models.observations import Observer

if TYPE_CHECKING:
    from lmreport.models.glm.fit import GlmFit

_MOST_SUMS = 10_000_000  # numbers held at once for the cells of two clusterings


def _scores(observer: Observer, std_errors: str, table: Table) -> tuple[Array, Array, Array]:
    """The scores and the orthonormal basis of the weighted columns are (rank, rows), and the leverage is (rows,).

    With clusters, that leverage is the basis's alone.
    """
    block, working = observer.working(table)
    root_weight = np.sqrt(working.weight)
    basis = observer.hat_root(block, root_weight)
    leverage_of = partial(Observer.leverage, observer) if std_errors == "cluster" else observer.leverage
    leverage = leverage_of(block, basis, working.weight)
    return basis.T * adjusted_residuals(std_errors, root_weight * working.residual, leverage), basis.T, leverage


def _row_meat(observer: Observer, std_errors: str, table: Table) -> tuple[Array, list[Array]]:
    scores, basis, leverage = _scores(observer, std_errors, table)
    return scores @ scores.T, [basis[:, leverage > LEVERAGE_ONE]]


def _cluster_sums(observer: Observer, ways: Sequence[Grouping], table: Table) -> list[LevelSums]:
    scores, _, leverage = _scores(observer, "cluster", table)
    return [level_sums(way.codes(table), len(way), [*scores, leverage]) for way in ways]


def _cell_sums(
    observer: Observer, ways: Sequence[Grouping], part: int, parts: int, table: Table
) -> tuple[Array, Array]:
    cells = ways[0].codes(table) * len(ways[1]) + ways[1].codes(table)
    chosen = cells // len(ways[1]) % parts == part
    return sum_by_key(cells[chosen], _scores(observer, "cluster", table.where(chosen))[0].T)


def _cell_meat(tables: Rows[Table], observer: Observer, ways: Sequence[Grouping], n: int) -> Array:
    """The cells can be as many as the rows, so they are summed a part at a time."""
    ways, rank = sorted(ways, key=len, reverse=True), observer.root.shape[1]
    meat, parts = np.zeros((rank, rank)), math.ceil(min(n, len(ways[0]) * len(ways[1])) * rank / _MOST_SUMS)
    for part in range(parts):
        keys: list[Array] = []
        sums: list[Array] = []
        for block_keys, block_sums in tables.each(partial(_cell_sums, observer, ways, part, parts)):
            keys, sums = [*keys, block_keys], [*sums, block_sums]
            if sum(own.size for own in sums[1:]) > _MOST_SUMS:
                keys, sums = ([merged] for merged in sum_by_key(np.concatenate(keys), np.concatenate(sums)))
        totals = sum_by_key(np.concatenate(keys), np.concatenate(sums))[1]
        meat += totals.T @ totals
    return meat


def _marked_products(observer: Observer, clusters: Grouping, marks: Array, table: Table) -> Array:
    own = marks[clusters.codes(table)]
    basis = _scores(observer, "cluster", table.where(own > 0))[1]
    marked = basis * own[own > 0]
    return np.array([basis @ marked.T, marked @ marked.T])


def confined_to_a_cluster(tables: Rows[Table], observer: Observer, clusters: Grouping, leverages: Array) -> Array:
    """A cluster can have a direction to itself only if its `leverages` sum to one or more."""
    if not (suspects := leverages > LEVERAGE_ONE).any():
        return observer.root[:, :0]
    marks = np.where(suspects, 1 + (np.cumsum(suspects) - 1) / suspects.sum(), 0)
    return observer.root @ confined_directions(*tables.reduce(partial(_marked_products, observer, clusters, marks)))


def _clustered(fit: GlmFit, observer: Observer) -> tuple[Array, Array, int]:
    """The meat comes with the directions that rest on one cluster, and with the smaller number of clusters."""
    problem, ways = fit.problem, clusters_of(fit.problem)
    totals = [np.zeros((fit.root.shape[1] + 1, len(way))) for way in ways]
    for found in problem.tables.each(partial(_cluster_sums, observer, ways)):
        for total, own in zip(totals, found):
            add_level_sums(total, own)
    meat = sum(total[:-1] @ total[:-1].T for total in totals)
    if len(ways) == 2:
        meat -= _cell_meat(problem.tables, observer, ways, fit.n)
    confined = [fit.resting_on_a_cluster(observer, way, total[-1]) for way, total in zip(ways, totals)]
    absorbed = [own for own in problem.absorbed if any(is_nested(own, way, fit.frame.rows) for way in ways)]
    if absorbed:  # each such effect rests on one cluster, and the intercept is their average
        confined.append(np.eye(fit.design.width, 1))
    nested = nested_parameters([*absorbed, *nested_terms(problem).values()], fit.frame.rows) if problem.linear else 0
    clusters = min(map(len, ways))
    factor = small_sample_factor("cluster", fit.n, fit.df_residual + nested, clusters, problem.linear)
    return meat * factor, np.hstack(confined), clusters


def sandwich(fit: GlmFit, model_based: Estimator) -> Covariance:
    problem, observer, clusters = fit.problem, fit.observer_with(model_based), None
    if problem.std_errors == "cluster":
        meat, unidentified, clusters = _clustered(fit, observer)
    else:
        meat, exact = problem.tables.reduce(partial(_row_meat, observer, problem.std_errors))
        meat *= small_sample_factor(problem.std_errors, fit.n, fit.df_residual, None, problem.linear)
        unidentified = np.hstack([fit.root @ np.hstack(exact), fit.resting_on_a_row(observer)])
    robust, shown = Robust(model_based.covariance.root, unidentified, clusters), None
    if len(fit.design.clusters) == 2:
        rows = fit.design.centred(np.eye(fit.design.width)[fit.kept[fit.kept >= fit.design.listed.start]])
        shown = rows[~model_based.moved_by(rows, np.hstack([unidentified, fit.diverging]))] @ fit.root
    root, clipped = meat_root(meat, shown)
    df = CommonDf(clusters - 1 if clusters else fit.test_df)
    return Covariance(fit.root @ root, df, replace(robust, clipped=clipped))
