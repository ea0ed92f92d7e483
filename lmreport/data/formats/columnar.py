"""What Parquet and Feather share: typed columns, stored in groups of rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from lmreport.data import sizes
from lmreport.data.files import DataFile
from lmreport.data.formats.arrow import Verbatim, from_arrow
from lmreport.data.formats.reader import Cells, Reader, ReadRequest
from lmreport.data.typing.cells import tidy
from lmreport.records import dataclass, field


@dataclass(frozen=True)
class ColumnarRead:
    path: Path
    name: str
    stored_as: Mapping[str, str]  # each wanted column's name in the file
    text: frozenset[str]
    levels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of factors that the file stores as numbers
    verbatim: bool = False

    @property
    def fields(self) -> list[str]:
        return list(self.stored_as.values())

    def cells(self, table: Any) -> Cells:
        if self.verbatim:
            return table.num_rows, {name: Verbatim.of(name, table[stored]) for name, stored in self.stored_as.items()}
        columns = {}
        for name, stored in self.stored_as.items():
            column = from_arrow(name, table[stored], text=name in self.text or name in self.levels)
            columns[name] = column.with_levels(self.levels[name]) if name in self.levels else column
        return table.num_rows, columns


@dataclass(kw_only=True)
class ColumnarReader(Reader):
    path: Path
    fields: Sequence[str]
    group_rows: Sequence[int]

    @classmethod
    def of(cls, file: DataFile, path: Path, fields: Sequence[str], group_rows: Sequence[int]) -> Self:
        return cls(file=file, path=path, header=tuple(map(tidy, fields)), fields=fields, group_rows=group_rows)

    def select(self, request: ReadRequest) -> ColumnarRead:
        stored_as = {name: self.fields[at] for name, at in request.positions.items()}
        return ColumnarRead(self.path, self.file.path, stored_as, request.text, verbatim=request.verbatim)

    def runs(self) -> list[list[int]]:
        """Returns the neighbouring groups of rows that make each block. A group larger than a block stands alone."""
        found: list[list[int]] = [[]]
        total, most = 0, sizes.block_rows(len(self.header))
        for group, rows in enumerate(self.group_rows):
            if found[-1] and total + rows > most:
                found.append([])
                total = 0
            found[-1].append(group)
            total += rows
        return found
