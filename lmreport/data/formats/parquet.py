"""This module reads Parquet files. Small row groups are read together, and a large one batch by batch."""

from __future__ import annotations

import base64
from collections.abc import Generator, Mapping, Sequence, Set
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
from lmreport.data.formats.columnar import ColumnarReader
from lmreport.data.formats.cursor import one_by_one
from lmreport.data.formats.reader import Cells, Loader, Reader, ReadRequest, reading
from lmreport.spec import DataSpec

KEYS = ("decimal",)


@dataclass(kw_only=True)
class ParquetReader(ColumnarReader):
    def blocks(self, request: ReadRequest) -> Sequence[Loader]:
        levels, most = self._lost_levels(request), sizes.block_rows(len(self.header))
        request = replace(request, text=request.text.union(levels))
        loaders: list[Loader] = []
        for groups in self.runs():
            rows = sum(self.group_rows[group] for group in groups)
            if rows <= 2 * most:
                loaders.append(partial(self._read, request, groups))
            else:
                loaders += one_by_one(partial(self._batches, request, groups, most), -(-rows // most))
        return [partial(_with_levels, levels, load) for load in loaders]

    def _lost_levels(self, request: ReadRequest) -> dict[str, tuple[str, ...]]:
        """This returns the levels of categories that are not text, which Arrow reads back as plain values.

        Only the schema that their writer left shows them. Their order is lost, so they sort by value.
        """
        with reading(self.file.path), _open(self.path) as file:
            if request.verbatim or not (written := (file.metadata.metadata or {}).get(b"ARROW:schema")):
                return {}
            schema = pa.ipc.read_schema(pa.py_buffer(base64.b64decode(written)))
            lost = {field.name for field in schema if pa.types.is_dictionary(field.type)}
            lost -= {field.name for field in file.schema_arrow if pa.types.is_dictionary(field.type)}
            levels = {}
            for name, stored in self.wanted(request).items():
                if stored in lost and name not in request.numbers:
                    distinct = (batch[stored].unique() for batch in file.iter_batches(columns=[stored]))
                    found = {level for part in distinct for level in from_arrow(name, part, text=True).counts()}
                    levels[name] = level_order(found)
        return levels

    def _read(self, request: ReadRequest, groups: list[int]) -> Cells:
        with reading(self.file.path), _open(self.path) as file:
            table = file.read_row_groups(groups, [*self.wanted(request).values()], use_threads=False)
            return self.cells(request, table)

    def _batches(self, request: ReadRequest, groups: list[int], rows: int) -> Generator[Cells, None, None]:
        with reading(self.file.path), _open(self.path, buffer_size=2**18, pre_buffer=False) as file:
            pieces = []  # Arrow hands over a batch in pieces where a column's encoding changes
            for piece in file.iter_batches(rows, groups, [*self.wanted(request).values()]):
                pieces.append(piece)
                if sum(map(len, pieces)) >= rows:
                    yield self.cells(request, pa.Table.from_batches(pieces))
                    pieces = []
            if pieces:
                yield self.cells(request, pa.Table.from_batches(pieces))


def _with_levels(levels: Mapping[str, tuple[str, ...]], load: Loader) -> Cells:
    rows, columns = load()
    return rows, columns | {name: columns[name].with_levels(own) for name, own in levels.items()}


def _open(path: Path, **options: Any) -> Any:
    """Spark's and Hive's INT96 dates are read in microseconds: nanoseconds would wrap outside the years 1677–2262."""
    return pq.ParquetFile(path, coerce_int96_timestamp_unit="us", **options)


def open_file(path: Path, name: str, spec: DataSpec, mentioned: Set[str]) -> Reader:
    with _open(path) as file:
        rows = [file.metadata.row_group(i).num_rows for i in range(file.num_row_groups)]
        return ParquetReader.of(DataFile(name, "", 0, "parquet"), path, file.schema_arrow.names, rows)
