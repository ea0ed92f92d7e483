"""Robust errors allow rows to be correlated or unequally spread, so a missed curve must show despite that.

A robust score test multiplies the residuals by the part of the added columns that the model does not fit. It sums
those scores in each cluster, and Hotelling's T² asks whether the sums have a mean of zero.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design.groupings import Grouping, grouping_of
from lmreport.diagnostics.specification_tests import Curves, FaultTest
from lmreport.formula.tree import Name
from lmreport.linalg.indicators import LevelSums, add_level_sums, level_sums
from lmreport.models import Observed, Observer, Test

Columns = Callable[[Table], Array]  # times the root of the working weights, as (columns, rows)


def _shared(observer: Observer, columns: Columns, table: Table) -> Array:
    return np.asarray(columns(table) @ observer.basis(table))


def _scores(observer: Observer, columns: Columns, shared: Array, table: Table) -> Array:
    """The scores, (1 + columns, rows), begin with a row of ones."""
    block, working = observer.working(table)
    root_weight = np.sqrt(working.weight)
    left = columns(table) - shared @ observer.hat_root(block, root_weight).T
    return np.vstack([np.ones(len(table)), left * (root_weight * working.residual)])


def _row_products(scores: Columns, table: Table) -> Array:
    own = scores(table)
    return np.asarray(own @ own.T)


def _cluster_sums(scores: Columns, clusters: Grouping, table: Table) -> LevelSums:
    return level_sums(clusters.codes(table), len(clusters), scores(table))


def _cluster_products(fit: Observed, scores: Columns, width: int, name: str) -> Array:
    clusters = grouping_of(fit.frame, (Name(name),), name)
    sums = np.zeros((1 + width, len(clusters)))
    for found in fit.problem.tables.each(partial(_cluster_sums, scores, clusters)):
        add_level_sums(sums, found)
    sums[0] = 1
    return np.asarray(sums @ sums.T)


def _hotelling(products: Array, columns: list[int]) -> float:
    """Hotelling's p-value comes from the cross-products of ones and the scores."""
    own, n = np.add(columns, 1), products[0, 0]
    total, squares = products[0, own], products[np.ix_(own, own)]
    share = min(float(total @ np.linalg.pinv(squares, 1e-12) @ total) / n, 1 - 1e-12)
    left = n - len(own)
    return Test.of("hotelling", left * share / (1 - share), len(own), left).p_value if left > 0 else 1.0


def under_robust_errors(fit: Observed, curves: Curves, tests: Sequence[FaultTest]) -> list[FaultTest]:
    """Each test gets the largest of its own p-value and the robust ones, of which two-way clusters give two."""
    observer, tables = fit.observer, fit.problem.tables
    columns = fit.less_absorbed(partial(curves.on, observer))
    shared = tables.reduce(partial(_shared, observer, columns))
    scores = partial(_scores, observer, columns, shared)
    ways = [_cluster_products(fit, scores, len(shared), name) for name in fit.design.clusters]
    ways = ways or [tables.reduce(partial(_row_products, scores))]
    squared = [fit.design.term_of[column] for column in curves.columns]
    found = []
    for one in tests:
        added = [2 + squared.index(one.variable)] if one.variable else [0, 1][: int(one.test.df)]
        p_value = max(one.test.p_value, *(_hotelling(products, added) for products in ways))
        found.append(replace(one, test=replace(one.test, p_value=p_value)))
    return found
