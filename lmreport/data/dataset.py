"""What loading the data gives to the rest of lmreport."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from lmreport.blocks import Kind, Rows, Table
from lmreport.errors import Place


@dataclass(frozen=True)
class DataFile:
    """One file of the table, and how it was read."""

    path: str  # as the spec would name it: relative, with forward slashes
    sha256: str
    rows: int
    format: str  # such as csv, xlsx, parquet or spss
    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None  # " " is any run of spaces
    decimal: str | None = None
    skipped_above: int = 0  # lines of title
    skipped_below: int = 0  # lines of notes


@dataclass(frozen=True)
class ColumnInfo:
    name: str
    type: Kind
    label: str | None = None
    unit: str | None = None


@dataclass(frozen=True, eq=False)
class Dataset:
    """Passes over `rows` and `holdout` are cheap: nothing is parsed twice."""

    rows: Rows[Table]  # after `derive` and `filter`, without the holdout
    holdout: Rows[Table] | None
    columns: Mapping[str, ColumnInfo]  # those of every Table: the file's in its order, then the derived ones
    files: tuple[DataFile, ...]
    rows_read: int
    rows_filtered: int
    rows_held_out: int

    def place(self, row: int) -> Place | None:
        """The file and line of a `Table.row`, for an error."""
        raise NotImplementedError
