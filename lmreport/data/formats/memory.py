"""This module reads tables that are in memory already: a DataFrame, or rows written in a spec."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lmreport.blocks import Column
from lmreport.blocks.store import Held
from lmreport.data import sizes
from lmreport.data.files import DataFile
from lmreport.data.formats.reader import Loader, Reader, ReadRequest
from lmreport.data.typing.cells import column_of, relabel, text_of, tidy
from lmreport.errors import DataError

KEYS = ("decimal",)
_SHORT = 2_000  # rows


@dataclass(kw_only=True)
class MemoryReader(Reader):
    columns: Sequence[Any]  # each a sequence of Python values
    rows: int

    def blocks(self, request: ReadRequest) -> Sequence[Loader]:
        def block(rows: slice) -> Loader:
            wanted = request.positions.items()
            columns = {name: self._column(name, at, rows, name in request.text) for name, at in wanted}
            return Held((rows.stop - rows.start, columns))

        return [block(rows) for rows in sizes.slices(self.rows, sizes.block_rows(len(self.header)))]

    def _column(self, name: str, position: int, rows: slice, text: bool) -> Column:
        return column_of(self.columns[position][rows], text)


@dataclass(kw_only=True)
class FrameReader(MemoryReader):
    def _column(self, name: str, position: int, rows: slice, text: bool) -> Column:
        import pyarrow as pa

        from lmreport.data.formats.arrow import from_arrow

        values = self.columns[position]
        if values.dtype == np.float64:
            # A view, which must not be a way to change the caller's frame.
            numbers = np.ascontiguousarray(np.asarray(values)[rows]).view()
            numbers.flags.writeable = False
            return Column("number", numbers)
        values = values.iloc[rows]
        if values.dtype.name == "category":
            codes = Column("factor", values.cat.codes.to_numpy(np.int32), ordered=True)
            names = values.cat.categories
            return relabel(codes, map(text_of, names.to_numpy() if names.dtype == np.float32 else names))
        if values.dtype.kind == "c":
            raise DataError(f"`{name}` holds complex numbers", "use numbers, text, logicals or dates")
        if values.dtype == object or values.dtype.name.startswith(("period", "interval", "Sparse")):
            cells = [None if gap else value for value, gap in zip(values.tolist(), values.isna())]
            return column_of(cells, text=True) if text else Column.of_text(map(text_of, cells))
        return from_arrow(name, pa.array(values, from_pandas=True), text=text)


def _columns_of(frame: Any) -> list[Any]:
    """Each column comes as a Series, but a short frame's floats come as arrays, which cost less to copy."""
    if len(frame) > _SHORT:
        return [values for _, values in frame.items()]
    floats = [dtype == np.float64 for dtype in frame.dtypes]
    arrays = iter(np.ascontiguousarray(frame.iloc[:, floats].to_numpy().T))
    others = frame.iloc[:, [not plain for plain in floats]].items()
    return [next(arrays) if plain else next(others)[1] for plain in floats]


def open_frame(frame: Any) -> Reader:
    if not hasattr(frame, "iloc") or getattr(frame, "ndim", 0) != 2:
        raise DataError(f"the data must be a pandas DataFrame, not {type(frame).__name__}")
    if frame.columns.nlevels > 1:
        raise DataError("the DataFrame's columns have several levels", "give each column a single name")
    named = list(zip(frame.columns, _columns_of(frame)))
    levels = [(i, name) for i, name in enumerate(frame.index.names) if name is not None and name not in frame.columns]
    named = [(name, frame.index.get_level_values(i).to_series()) for i, name in levels] + named
    return FrameReader(
        file=DataFile("DataFrame", "", 0, "frame"),
        header=tuple(tidy(str(name)) for name, _ in named),
        columns=[values for _, values in named],
        rows=len(frame),
    )
