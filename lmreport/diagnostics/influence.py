"""This module lists the rows that pass a cut-off of influence, and refits the model without them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.errors import DataError
from lmreport.models import Contrasts, Fitted, Observations, Observed

MOST_NOTABLE = 20
MEASURES = ("studentized", "leverage", "cooks_distance", "dffits")


@dataclass(frozen=True)
class Cutoffs:
    """The cut-offs are the usual rules of thumb. They mark rows in tables and plots, and never warn by themselves."""

    studentized: float
    leverage: float
    cooks_distance: float
    dffits: float
    dfbetas: float

    @staticmethod
    def of(fit: Fitted) -> Cutoffs:
        n, rank = fit.problem.cases or fit.n, fit.mean_rank
        return Cutoffs(2.0, 2 * rank / n, 4 / n, 2 * (rank / n) ** 0.5, 2 / n**0.5)


def row_labels(table: Table, id_column: str | None) -> list[str]:
    """Each row is labelled by its id, or else by its number."""
    ids = table[id_column].text() if id_column else [None] * len(table)
    return [str(row) if label is None else label for label, row in zip(ids, table.row.tolist())]


@dataclass(frozen=True)
class NotableRow:
    name: str  # the row's id, or its number
    row: int
    observed: float
    fitted: float
    studentized: float
    leverage: float
    cooks_distance: float
    dffits: float


@dataclass(frozen=True)
class Sensitivity:
    """A coefficient moves by `shift` standard errors when the model is refitted without its notable rows."""

    name: str
    estimate: float
    without: float
    shift: float


def unique_labels(table: Table, sample: Table, id_column: str | None) -> list[str]:
    """An id that repeats names no one row, so the row's number leads."""
    labels = row_labels(table, id_column)
    if id_column is None or len(np.unique(ids := sample[id_column].values[~sample[id_column].missing()])) == len(ids):
        return labels
    return [f"{row} ({label})" for row, label in zip(table.row.tolist(), labels)]


def notable_rows(seen: Observations, labels: list[str], cutoffs: Cutoffs) -> tuple[NotableRow, ...]:
    """Notable rows pass a cut-off. Those with high leverage alone come last, as their Cook's distances are small."""
    passing = np.any([np.abs(getattr(seen, name)) > getattr(cutoffs, name) for name in MEASURES], axis=0)
    order = np.argsort(-np.nan_to_num(seen.cooks_distance, nan=np.inf), kind="stable")
    numbers = (seen.block.row, seen.block.y, seen.fitted, *(getattr(seen, name) for name in MEASURES))
    chosen = order[passing[order]][:MOST_NOTABLE]
    return tuple(map(NotableRow, [labels[i] for i in chosen], *(column[chosen].tolist() for column in numbers)))


def _without(rows: Array, columns: tuple[str, ...], table: Table) -> Table:
    return table.select(columns).where(~np.isin(table.row, rows))


def sensitivity(fitted: Observed, rows: Array) -> tuple[Sensitivity, ...]:
    if not len(rows) or fitted.separated or fitted.df_residual < 2:
        return ()
    frame, columns = fitted.frame, fitted.design.fitted_columns
    profiles = {name: frame.profiles[name] for name in columns if name in frame.profiles}
    fewer = replace(
        frame, rows=frame.rows.map(partial(_without, rows, columns)), profiles=profiles, n=frame.n - len(rows)
    )
    try:
        refit = fitted.refit(frame=fewer)
        estimator = refit.estimator
    except DataError:
        return ()
    estimate, error, design = fitted.coefficients.estimate, fitted.coefficients.std_error, fitted.design
    # Where those rows were all of a level, the coefficients that leaned on it no longer mean the same.
    without = estimator.values(Contrasts(design.centred(np.eye(design.width))), aliasing=refit.rank < fitted.rank)
    without = np.where(np.isnan(estimate) | (not refit.converged), np.nan, without)
    return tuple(
        map(Sensitivity, design.names, *(n.tolist() for n in (estimate, without, (without - estimate) / error)))
    )[design.listed.start :]
