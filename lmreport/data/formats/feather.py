"""This module reads Feather, which is Arrow's own file format."""

from __future__ import annotations

from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from lmreport.data.files import DataFile
from lmreport.data.formats.columnar import ColumnarReader
from lmreport.data.formats.reader import Cells, Loader, Reader, ReadRequest, reading
from lmreport.spec import DataSpec

KEYS = ("decimal",)


@dataclass(kw_only=True)
class FeatherReader(ColumnarReader):
    def blocks(self, request: ReadRequest) -> Sequence[Loader]:
        return [partial(self._read, request, batches) for batches in self.runs()]

    def _read(self, request: ReadRequest, batches: list[int]) -> Cells:
        with reading(self.file.path), pa.OSFile(str(self.path)) as source:
            file = _open(source, sorted(request.positions.values()) or [0])
            table = pa.Table.from_batches([file.get_batch(i) for i in batches], file.schema)
            table.validate(full=True)
            return self.cells(request, table)


def _open(source: Any, positions: list[int]) -> Any:
    return pa.ipc.open_file(source, options=pa.ipc.IpcReadOptions(included_fields=positions, use_threads=False))


def open_file(path: Path, name: str, spec: DataSpec, mentioned: Set[str]) -> Reader:
    with pa.OSFile(str(path)) as source:
        file = _open(source, [0])
        rows = [file.get_batch(i).num_rows for i in range(file.num_record_batches)]
        return FeatherReader.of(DataFile(name, "", 0, "feather"), path, pa.ipc.open_file(source).schema.names, rows)
