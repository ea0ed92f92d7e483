"""Columns that are only passed on to another file. They stay in Arrow, which is faster than Python on each cell."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from lmreport.blocks import Array, Column
from lmreport.data.formats.arrow import array_of, from_arrow


@dataclass(frozen=True, eq=False, kw_only=True)
class Verbatim(Column):
    """The cells are in `array`, as their file has them. `as_factor` gives them as text."""

    name: str
    array: Any

    @staticmethod
    def of(name: str, array: Any) -> Verbatim:
        if isinstance(array, pa.ChunkedArray) and array.num_chunks == 1:
            array = array.chunk(0)
        return Verbatim("factor", np.zeros(0, np.int32), name=name, array=array)

    def __len__(self) -> int:
        return len(self.array)

    def take(self, rows: Array | slice) -> Column:
        if isinstance(rows, slice):
            return Verbatim.of(self.name, self.array[rows])
        positions = np.arange(len(self))[rows]
        return Verbatim.of(self.name, self.array.take(array_of(positions, np.zeros(len(positions), bool), pa.int64())))

    def as_factor(self) -> Column:
        return from_arrow(self.name, self.array, categorical=False, text=True).as_factor()

    def missing(self) -> Array:
        return self.as_factor().missing()

    def blank(self) -> Array:
        """Returns which cells of a column of text hold nothing but spaces."""
        import pyarrow.compute as pc

        return np.asarray(from_arrow(self.name, pc.binary_length(pc.utf8_trim_whitespace(self.array))).values == 0)
