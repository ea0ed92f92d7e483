"""Effects that are nested in a model's clusters do not count in the small-sample factor of its errors."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from lmreport.blocks import Array, Rows, Table
from lmreport.design import Variable
from lmreport.design.groupings import Grouping, codes_of, grouping_of
from lmreport.errors import DataError
from lmreport.formula import Term
from lmreport.formula.tree import Name
from lmreport.linalg.indicators import counts_of
from lmreport.models.problem import Problem


@dataclass(frozen=True, eq=False)
class TermCells:
    """A term's cells are the combinations of its factors' levels."""

    factors: tuple[Variable, ...]

    def __len__(self) -> int:
        return math.prod(len(factor.levels) for factor in self.factors)

    def codes(self, table: Table) -> Array:
        codes = np.zeros(len(table), np.intp)
        for factor in self.factors:
            codes = codes * len(factor.levels) + factor.values(table)
        return codes


Effects = Grouping | TermCells


def clusters_of(problem: Problem) -> list[Grouping]:
    """A model has one grouping of clusters, or two for two-way clusters."""
    found = [grouping_of(problem.frame, (Name(name),), name) for name in problem.design.clusters]
    for clusters in found:
        if len(clusters) < 2:
            raise DataError(f"clustered errors need two or more clusters, and `{clusters.name}` has one")
    return found


def is_nested(effects: Effects, clusters: Grouping, rows: Rows[Table]) -> bool:
    """Effects are nested if each of their levels lies within one cluster."""
    if len(effects) < len(clusters):
        return False
    if isinstance(effects, Grouping) and clusters.columns[0] in effects.columns:
        return True
    owners = np.full(len(effects), -1)
    for inner, outer in rows.each(partial(codes_of, (effects, clusters))):
        before = owners[inner]
        owners[inner] = outer
        if ((owners[inner] != outer) | ((before >= 0) & (before != outer))).any():
            return False
    return True


def nested_terms(problem: Problem) -> dict[Term, TermCells]:
    """These terms are made of factors alone, and are nested in the clusters."""
    design, ways = problem.design, clusters_of(problem)
    cells = {term: TermCells(tuple(design.variables[label] for label in term)) for term in design.terms}
    return {
        term: own
        for term, own in cells.items()
        if all(factor.is_factor for factor in own.factors)
        and any(is_nested(own, way, problem.frame.rows) for way in ways)
    }


def nested_parameters(effects: Sequence[Effects], rows: Rows[Table]) -> int:
    """The count is of the free parameters that these effects have together, besides a constant."""
    ordered = sorted(effects, key=len, reverse=True)
    if not ordered or (len(ordered) == 1 and isinstance(ordered[0], Grouping)):
        return len(ordered[0]) - 1 if ordered else 0
    from lmreport.linalg.absorption import Connections

    return Connections(counts_of(rows.map(partial(codes_of, ordered)), tuple(map(len, ordered)))).rank - 1
