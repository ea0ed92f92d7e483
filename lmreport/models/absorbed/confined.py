"""A slope is unidentified if it rests only on separated rows or, under robust errors, on one row or cluster."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design.groupings import Grouping
from lmreport.models.absorbed.factors import GroupedBlock
from lmreport.models.absorbed.problem import AbsorbedModel, AbsorbedProblem
from lmreport.models.absorbed.projection import project
from lmreport.models.glm.irls import working_piece
from lmreport.models.observations import Observer

# Rows that a slope rests on keep more than this share of its variation within the groups, or of the weight.
SUSPECT = 0.3
_CHUNK_CELLS = 10_000_000

Chooser = Callable[[Table], Array]  # marks some rows


def _block_without(problem_block: Callable[[Table], GroupedBlock], chosen: Chooser, table: Table) -> GroupedBlock:
    return problem_block(table.where(~chosen(table)))


def unknown_without(problem: AbsorbedProblem, model: AbsorbedModel, chosen: Chooser) -> Array:
    """The other rows leave these directions of the slopes unidentified, (coefficients, count)."""
    kept, factors = problem.solution.kept, problem.factors
    blocks = problem.tables.map(partial(_block_without, partial(factors.block, problem.design), chosen))
    projection = project(blocks, factors, problem.connections, partial(working_piece, model))[0]
    if not projection.lengths[0]:
        return np.eye(problem.design.width)[:, kept]
    found = projection.triangle.select(kept).solve(problem.design.shift[kept], 1e-7 * projection.lengths[kept]).null
    directions = np.zeros((problem.design.width, found.shape[1]))
    directions[kept[1:]] = found[1:]
    # The effects of the chosen rows' groups move with such a slope, and so does their average.
    return np.hstack([directions, np.eye(len(directions), min(1, found.shape[1]))])


def _cluster_products(observer: Observer, clusters: Grouping, suspects: Array, table: Table) -> Array:
    basis, codes = observer.basis(table), clusters.codes(table)
    return np.array([own.T @ own for own in (basis[codes == code] for code in suspects)])


def _in_cluster(clusters: Grouping, code: int, table: Table) -> Array:
    return np.asarray(clusters.codes(table) == code)


def suspect_clusters(
    problem: AbsorbedProblem, observer: Observer, clusters: Grouping, leverages: Array
) -> Iterator[Chooser]:
    """`leverages` are the clusters' sums, which bound their shares of the variation in any one direction."""
    suspects, size = np.flatnonzero(leverages > SUSPECT), max(1, _CHUNK_CELLS // observer.root.shape[1] ** 2)
    for start in range(0, len(suspects), size):
        some = suspects[start : start + size]
        products = problem.tables.reduce(partial(_cluster_products, observer, clusters, some))
        for code in some[np.linalg.eigvalsh(products)[:, -1] > SUSPECT].tolist():
            yield partial(_in_cluster, clusters, code)


def _leading_rows(observer: Observer, table: Table) -> list[int]:
    return table.row[np.square(observer.basis(table)).sum(axis=1) > SUSPECT].tolist()


def _is_row(row: int, table: Table) -> Array:
    return np.asarray(table.row == row)


def suspect_rows(problem: AbsorbedProblem, observer: Observer) -> list[Chooser]:
    return [partial(_is_row, row) for row in problem.tables.reduce(partial(_leading_rows, observer))]
