"""This module makes the part of the results that describes the data."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from lmreport.blocks import Array, Table, sample
from lmreport.data import Dataset, describe
from lmreport.data.describe import ColumnSummary, Description, standardized_difference
from lmreport.design.frame import SAMPLE_ROWS
from lmreport.formula import names_in
from lmreport.formula.tree import coded_column
from lmreport.models import Problem
from lmreport.pipeline.planning.plan import Plan
from lmreport.results.types import Correlation, DataColumn, DataSummary

_MOST_CORRELATED = 12


def row_counts(dataset: Dataset) -> DataSummary:
    rows = dataset.rows_read - dataset.rows_filtered - dataset.rows_held_out
    return DataSummary(
        dataset.rows_read, dataset.rows_filtered, dataset.rows_held_out, rows, dataset.files, filters=dataset.filters
    )


def summarize_data(dataset: Dataset, plan: Plan, problems: Sequence[Problem] = ()) -> DataSummary:
    """A frequency table is described by its cases."""
    counts, names, spec = row_counts(dataset), plan.described, plan.spec
    whole = [problem.frame for problem in problems if problem.n == counts.rows]  # these have done much of the work
    has_all = whole and whole[0].probe.columns.keys() >= set(names)
    drawn = whole[0].sample if has_all else sample(dataset.rows, counts.rows, SAMPLE_ROWS, spec.seed)
    known = {name: p for frame in whole for name, p in frame.profiles.items() if p.kind in ("number", "date")}
    counted_by = {problem.design.response.weights if problem.cases else None for problem in problems}
    cases = counted_by.pop() if len(counted_by) == 1 else None
    found = describe(dataset.rows, names, counts.rows, drawn, spec.data.describe_by, known, cases)
    if codes := _codes(dataset, plan):
        rows, few = dataset.rows.map(partial(_as_factors, codes)), _as_factors(codes, drawn)
        counted = describe(rows, codes, counts.rows, few, spec.data.describe_by, None, cases)
        found = _with_levels(found, counted, spec.confidential)
    columns = tuple(
        DataColumn(**vars(found.overall[name]), type=info.type, label=info.label, unit=info.unit)
        for name in names
        for info in [dataset.columns[name]]
    )
    means = {c.name: c.mean for c in columns if c.type == "number" and c.sd > 0 and c.name not in codes}
    pair = list(found.groups.values()) if len(found.groups) == 2 else []
    compared = [name for name in names if pair and name != spec.data.describe_by]
    return replace(
        counts,
        columns=columns,
        described_by={level: tuple(summaries.values()) for level, summaries in found.groups.items()},
        quartiles_sampled=found.sampled,
        counted_by=cases,
        standardized_differences={name: standardized_difference(pair[0][name], pair[1][name]) for name in compared},
        correlations=() if cases else _correlations(dataset, dict(itertools.islice(means.items(), _MOST_CORRELATED))),
    )


def _codes(dataset: Dataset, plan: Plan) -> tuple[str, ...]:
    """The codes are the numeric columns that the formulas use only as factors, as in `factor(x)`."""
    nodes = [node for one in plan.formulas.values() for node in (*one.responses, *one.variables.values(), *one.offsets)]
    if not (codes := set(filter(None, map(coded_column, nodes)))):
        return ()
    codes -= set(names_in(*(node for node in nodes if not coded_column(node))))
    return tuple(name for name in plan.described if name in codes and dataset.columns[name].type == "number")


def _as_factors(names: Sequence[str], table: Table) -> Table:
    return table.assign({name: table[name].as_factor() for name in names})


def _with_levels(numbers: Description, factors: Description, confidential: bool) -> Description:
    """The description of `numbers` gains the counts of levels that `factors` has for some columns.

    If it is `confidential`, those columns lose their mean and spread, from which hidden counts would follow.
    """

    def joined(own: dict[str, ColumnSummary], counted: dict[str, ColumnSummary]) -> dict[str, ColumnSummary]:
        if confidential:
            return own | counted
        return own | {n: replace(own[n], levels=one.levels, n_levels=one.n_levels) for n, one in counted.items()}

    groups = {level: joined(own, factors.groups[level]) for level, own in numbers.groups.items()}
    return replace(numbers, overall=joined(numbers.overall, factors.overall), groups=groups)


def _cross_products(means: dict[str, float], table: Table) -> Array:
    columns = np.ones((1 + len(means), len(table)))
    for column, (name, mean) in zip(columns[1:], means.items()):
        np.subtract(table[name].values, mean, out=column)
    if np.isnan(products := columns @ columns.T).any():
        columns = columns[:, ~np.isnan(columns).any(axis=0)]
        products = columns @ columns.T
    return np.asarray(products)


def _correlations(dataset: Dataset, means: dict[str, float]) -> tuple[Correlation, ...]:
    if len(means) < 2:
        return ()
    products = dataset.rows.reduce(partial(_cross_products, means))
    centred = products[1:, 1:] - np.outer(products[0, 1:], products[0, 1:]) / products[0, 0]
    r = np.clip(centred / np.sqrt(np.outer(centred.diagonal(), centred.diagonal())), -1, 1)
    return tuple(Correlation(a, b, r[i, j]) for (i, a), (j, b) in itertools.combinations(enumerate(means), 2))
