"""Parquet files. Small row groups are read together, and a large one batch by batch."""

from __future__ import annotations

import base64
from collections.abc import Generator, Sequence, Set
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from lmreport.blocks import level_order
from lmreport.data import sizes
from lmreport.data.files import DataFile
from lmreport.data.formats.arrow import from_arrow
from lmreport.data.formats.columnar import ColumnarRead, ColumnarReader
from lmreport.data.formats.cursor import one_by_one
from lmreport.data.formats.reader import Cells, Loader, Reader, ReadRequest, reading
from lmreport.spec import DataSpec

KEYS = ("decimal",)


@dataclass(kw_only=True)
class ParquetReader(ColumnarReader):
    def blocks(self, request: ReadRequest) -> Sequence[Loader]:
        selection, most = _with_categories(self.select(request), request.numbers), sizes.block_rows(len(self.header))
        loaders: list[Loader] = []
        for groups in self.runs():
            rows = sum(self.group_rows[group] for group in groups)
            if rows <= 2 * most:
                loaders.append(partial(_read, selection, groups))
            else:
                loaders += one_by_one(partial(_batches, selection, groups, most), -(-rows // most))
        return loaders


def _open(path: Path, **options: Any) -> Any:
    """Opens the file. In nanoseconds, the INT96 dates of Spark and Hive would wrap outside the years 1677 to 2262."""
    return pq.ParquetFile(path, coerce_int96_timestamp_unit="us", **options)


def _with_categories(selection: ColumnarRead, numbers: Set[str]) -> ColumnarRead:
    """Returns the selection with the levels of categories that are not text, which Arrow reads back as plain values.

    Only the schema that their writer left says that they were categories. Their order is lost, so they sort by value.
    """
    with reading(selection.name), _open(selection.path) as file:
        if not (written := (file.metadata.metadata or {}).get(b"ARROW:schema")):
            return selection
        schema = pa.ipc.read_schema(pa.py_buffer(base64.b64decode(written)))
        lost = {field.name for field in schema if pa.types.is_dictionary(field.type)}
        lost -= {field.name for field in file.schema_arrow if pa.types.is_dictionary(field.type)}
        levels = {}
        for name, stored in selection.stored_as.items():
            if stored in lost and name not in numbers:
                distinct = (batch[stored].unique() for batch in file.iter_batches(columns=[stored]))
                found = {level for part in distinct for level in from_arrow(name, part, text=True).counts()}
                levels[name] = level_order(found)
    return replace(selection, levels=levels)


def _read(selection: ColumnarRead, groups: list[int]) -> Cells:
    with reading(selection.name), _open(selection.path) as file:
        return selection.cells(file.read_row_groups(groups, selection.fields, use_threads=False))


def _batches(selection: ColumnarRead, groups: list[int], rows: int) -> Generator[Cells, None, None]:
    with reading(selection.name), _open(selection.path, buffer_size=2**18, pre_buffer=False) as file:
        pieces = []  # Arrow hands over a batch in pieces where a column's encoding changes
        for piece in file.iter_batches(rows, groups, selection.fields):
            pieces.append(piece)
            if sum(map(len, pieces)) >= rows:
                yield selection.cells(pa.Table.from_batches(pieces))
                pieces = []
        if pieces:
            yield selection.cells(pa.Table.from_batches(pieces))


def open_file(path: Path, name: str, spec: DataSpec, mentioned: Set[str]) -> Reader:
    with _open(path) as file:
        rows = [file.metadata.row_group(i).num_rows for i in range(file.num_row_groups)]
        return ParquetReader.of(DataFile(name, "", 0, "parquet"), path, file.schema_arrow.names, rows)
