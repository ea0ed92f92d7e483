"""This module has what Parquet and Feather share: typed columns, stored in groups of rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from lmreport.data import sizes
from lmreport.data.files import DataFile
from lmreport.data.formats.arrow import Verbatim, from_arrow
from lmreport.data.formats.reader import Cells, Reader, ReadRequest
from lmreport.data.typing.cells import tidy


@dataclass(kw_only=True)
class ColumnarReader(Reader):
    path: Path
    fields: Sequence[str]
    group_rows: Sequence[int]

    @classmethod
    def of(cls, file: DataFile, path: Path, fields: Sequence[str], group_rows: Sequence[int]) -> Self:
        return cls(file=file, path=path, header=tuple(map(tidy, fields)), fields=fields, group_rows=group_rows)

    def wanted(self, request: ReadRequest) -> dict[str, str]:
        """This returns each requested column's name in the file."""
        return {name: self.fields[at] for name, at in request.positions.items()}

    def cells(self, request: ReadRequest, table: Any) -> Cells:
        arrays = {name: table[stored] for name, stored in self.wanted(request).items()}
        if request.verbatim:
            return table.num_rows, {name: Verbatim.of(name, array) for name, array in arrays.items()}
        return table.num_rows, {name: from_arrow(name, own, text=name in request.text) for name, own in arrays.items()}

    def runs(self) -> list[list[int]]:
        """Each run lists the neighbouring row groups that make a block. A group larger than a block stands alone."""
        found: list[list[int]] = [[]]
        total, most = 0, sizes.block_rows(len(self.header))
        for group, rows in enumerate(self.group_rows):
            if found[-1] and total + rows > most:
                found.append([])
                total = 0
            found[-1].append(group)
            total += rows
        return found
