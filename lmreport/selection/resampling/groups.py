"""This module finds the groups of rows that a model knows, and which of them stay together in a resample."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from lmreport.blocks import Array, Column, Rows, Table
from lmreport.design import Design
from lmreport.formula import Node, evaluate, freeze
from lmreport.formula.tree import Name
from lmreport.models import Problem
from lmreport.selection.scoring.samples import hashed

GroupingNodes = tuple[Node, ...]  # each combination of their values is a group. With none, each row is one.

# No formula can name these columns of a resample.
_COPY, _CLUSTER = "`copy`", "`cluster`"


def _keys(nodes: Sequence[Node], table: Table) -> Array:
    return np.array([evaluate(node, table).keys() for node in nodes])


def group_codes(tables: Rows[Table], grouping: GroupingNodes) -> Array:
    """The codes give each row's group, numbered from 0."""
    keys = np.hstack(list(tables.each(partial(_keys, [freeze(node, tables) for node in grouping]))))
    codes = np.zeros(keys.shape[1], int)
    for column in keys:
        own = np.unique(column, return_inverse=True)[1]
        codes = np.unique(codes * len(own) + own, return_inverse=True)[1] if codes.any() else own
    return codes


def _is_nested(inner: Array, outer: Array) -> bool:
    outer_of = np.empty(inner.max() + 1, int)
    outer_of[inner] = outer
    return bool((outer_of[inner] == outer).all())


def _groupings(design: Design) -> list[GroupingNodes]:
    return list(dict.fromkeys((*(term.grouping for term in design.formula.random), *design.formula.absorbed)))


def resampled_grouping(problem: Problem, column: str | None) -> GroupingNodes:
    """The grouping is `column`, or else the model's outermost; among crossed ones, it is that with the most groups."""
    if column:
        return (Name(column),)
    codes = {grouping: group_codes(problem.tables, grouping) for grouping in _groupings(problem.design)}
    outermost = [
        grouping
        for grouping, own in codes.items()
        if not any(other.max() < own.max() and _is_nested(own, other) for other in codes.values())
    ]
    return max(outermost, key=lambda grouping: codes[grouping].max(), default=())


def with_copies_apart(problem: Problem, units: Array) -> Design:
    """This returns the design for `repeated` rows, in which each copy of a unit has groups and a cluster of its own."""
    design, formula = problem.design, problem.design.formula

    def within_units(grouping: GroupingNodes) -> bool:
        return _is_nested(group_codes(problem.tables, grouping), units)

    apart = {grouping: (*grouping, Name(_COPY)) for grouping in _groupings(design) if within_units(grouping)}
    random = tuple(replace(term, grouping=apart.get(term.grouping, term.grouping)) for term in formula.random)
    clusters = tuple(_CLUSTER + name if within_units((Name(name),)) else name for name in design.clusters)
    absorbed = tuple(apart.get(factor, factor) for factor in formula.absorbed)
    return replace(design, formula=replace(formula, random=random, absorbed=absorbed), clusters=clusters)


def repeated(clusters: Sequence[str], table: Table, counts: Array) -> Table:
    """Each row is repeated `counts` times, with columns that tell the copies apart."""
    counts = counts.astype(int)
    rows = np.repeat(np.arange(len(table)), counts)
    copy = np.arange(len(rows)) - (np.cumsum(counts) - counts)[rows]
    table, columns = table.take(rows), {_COPY: Column("number", copy.astype(float))}
    for cluster in clusters:
        columns[_CLUSTER + cluster] = Column("number", hashed(table[cluster].keys()) + copy)
    return table.assign(columns)


def reweighted(weights: str, table: Table, counts: Array) -> Table:
    """Each row of a frequency table has its cases multiplied by its count."""
    cases = Column("number", np.round(table[weights].values * counts))
    return table.assign({weights: cases}).where(counts > 0)
