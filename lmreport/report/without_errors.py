"""A model with no standard errors shows its estimates alone, and says why."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from lmreport.messages import ABSENT
from lmreport.report.document import ReportTable
from lmreport.report.model_view import ModelView


def estimates_only(model: ModelView, table: ReportTable, notes: Iterable[str] = ()) -> ReportTable:
    """The table loses its columns that have no value, and gets `notes` in place of its own.

    The table of a model that has standard errors is returned as it is.
    """
    if model.result.has_errors:
        return table
    return replace(without_empty_columns(table), notes=list(dict.fromkeys([*notes, *model.caveats()])))


def without_empty_columns(table: ReportTable) -> ReportTable:
    filled = {i for row in table.rows for i, cell in enumerate(row.cells) if cell not in ("", ABSENT)}
    rows = [replace(row, cells=[cell for i, cell in enumerate(row.cells) if i in filled]) for row in table.rows]
    columns = [column for i, column in enumerate(table.columns) if i in filled]
    return replace(table, columns=columns, rows=rows)
