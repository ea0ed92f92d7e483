"""Rows that share an id are not independent, unless a term, a group effect or a cluster accounts for the id."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.blocks.summaries import distinct
from lmreport.findings import Finding, warning
from lmreport.formula import names_in, quote
from lmreport.models import Fitted


def _cells(id_column: str, columns: Sequence[str], table: Table) -> tuple[int, Array]:
    """The rows that have an id are counted, and each cell of `columns` among them gets a hash."""
    table = table.where(~table[id_column].missing())
    keys = np.zeros(len(table), np.uint64)
    for name in columns:
        keys = (keys ^ table[name].keys().view(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(32)
    return len(table), distinct(keys)


def repeated_ids(fitted: Fitted, id_column: str | None, resampled: str | None = None) -> Iterator[Finding]:
    """For a model with no standard errors, it is enough that the `resampled` column keeps an id's rows together."""
    if id_column is None:
        return
    design = fitted.design
    factors = [[label for label in term if design.variables[label].is_factor] for term in design.terms]
    followers = [names_in(*(design.variables[label].node for label in labels)) for labels in factors if labels]
    followers += [effects.groups.data_columns for effects in fitted.group_effects]
    clusters = [(name,) for name in design.clusters]
    if not fitted.has_errors and resampled:
        clusters.append((resampled,))
    if any(id_column in columns for columns in (*followers, *clusters)):
        return

    def count(*columns: str) -> tuple[int, int]:
        rows, keys = zip(*fitted.frame.rows.each(partial(_cells, id_column, columns)))
        return sum(rows), len(distinct(*keys))

    rows, ids = count(id_column)
    if rows == ids:
        return
    for columns in dict.fromkeys([*clusters, *followers]):
        # A cluster may hold several ids. An effect must belong to one, or the ids within it still differ.
        if count(id_column, *columns)[1] == ids and (columns in clusters or count(*columns)[1] == ids):
            return
    variant = None if fitted.has_errors else "folds"
    yield warning("repeated_rows", id=id_column, term=quote(id_column), rows=rows, ids=ids, variant=variant)
