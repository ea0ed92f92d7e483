"""This module defines what loading the data gives to the rest of lmreport."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lmreport.blocks import Kind, Local, Rows, Table
from lmreport.data.files import DataFile
from lmreport.data.new_rows import NewRows, Training
from lmreport.data.scan import Locator
from lmreport.errors import Place


@dataclass(frozen=True)
class ColumnInfo:
    name: str
    type: Kind
    label: str | None = None
    unit: str | None = None


@dataclass(frozen=True)
class FilterStep:
    """This records one step of `data.filter`. A lone condition is its own name."""

    name: str
    condition: str
    removed: int  # from the rows that the steps before it left


@dataclass(frozen=True, eq=False)
class Dataset:
    """A dataset holds the parsed blocks, so passes over `rows` and `holdout` are cheap."""

    rows: Rows[Table]  # after `derive` and `filter`, without the holdout
    holdout: Rows[Table] | None
    columns: Mapping[str, ColumnInfo]  # those of every Table: the file's in its order, then the derived ones
    files: tuple[DataFile, ...]  # none for a DataFrame or a simulation
    rows_read: int
    rows_filtered: int
    rows_held_out: int
    filters: tuple[FilterStep, ...]
    locator: Locator = field(repr=False)
    training: Training = field(repr=False)

    def place(self, row: int, column: str | None = None) -> Place | None:
        """This finds the file and line of a `Table.row`, for an error. It reads the file again, so it is slow."""
        return self.locator.place(row, column)

    def read_rows(self, path: Path, needed: Sequence[str], optional: Sequence[str] = ()) -> NewRows:
        """A file's rows are read, with the `needed` columns typed and derived like the data's."""
        runner = self.rows.runner if isinstance(self.rows.runner, Local) else Local()  # a cluster may lack the file
        return self.training.read_rows(path, needed, runner, optional)
