"""Arrow's arrays and columns are converted through their buffers, since pyarrow's own conversions import pandas."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa

from lmreport.blocks import Array, Column
from lmreport.data.typing.cells import relabel
from lmreport.data.typing.numbers import widen
from lmreport.errors import DataError

_PER_DAY = {"s": 86400, "ms": 86400 * 10**3, "us": 86400 * 10**6, "ns": 86400 * 10**9}


def _bits(array: Any, buffer: int) -> Array:
    bits = np.unpackbits(np.frombuffer(array.buffers()[buffer], np.uint8), bitorder="little")
    return bits[array.offset : array.offset + len(array)]


def _values(array: Any) -> Array:
    if pa.types.is_boolean(array.type):
        return _bits(array, 1)
    letter = "f" if pa.types.is_floating(array.type) else "u" if pa.types.is_unsigned_integer(array.type) else "i"
    size = array.type.bit_width // 8
    return np.frombuffer(array.buffers()[1], f"{letter}{size}", len(array), array.offset * size)


def _filled(array: Any, dtype: type, missing: float) -> Array:
    values = _values(array)
    values = widen(values) if values.dtype in (np.float32, np.float16) else values.astype(dtype, copy=False)
    return np.where(_bits(array, 0), values, dtype(missing)) if array.null_count else values


def _coded(name: str, array: Any, ordered: bool) -> Column:
    codes = Column("factor", _filled(array.indices, np.int32, -1), ordered=ordered)
    if pa.types.is_string(array.dictionary.type) and not array.dictionary.null_count:
        return replace(codes, levels=tuple(array.dictionary.to_pylist()))
    return relabel(codes, from_arrow(name, array.dictionary, text=True).text())


def _joined(name: str, chunks: Sequence[Any], ordered: bool) -> Column:
    """Chunks with their own dictionaries become one factor. Arrow cannot join them if codes would overflow."""
    parts = [_coded(name, chunk, ordered) for chunk in chunks]
    levels = tuple(dict.fromkeys(level for part in parts for level in part.levels))
    return Column("factor", np.concatenate([part.codes(levels) for part in parts]), levels, ordered)


def _days(array: Any) -> Array:
    per_day = 1 if pa.types.is_date32(array.type) else _PER_DAY[getattr(array.type, "unit", "ms")]
    return _filled(array, np.float64, np.nan) / per_day


def _zoned(array: Any, text: bool) -> Column:
    """Zoned times keep their own clock if wanted as `text`. Else they are in UTC, with their offsets as levels."""
    # The zones come from pandas, since Arrow's own need a system library that not every Windows has.
    local, utc = _days(pa.array(array.to_pandas().dt.tz_localize(None))), _days(array)
    if text:
        return Column("date", local)
    offsets = np.unique(np.rint((local - utc)[~np.isnan(utc)] * 1440)).astype(int)
    return Column("date", utc, tuple(map(str, offsets)))


def from_arrow(name: str, array: Any, categorical: bool = True, text: bool = False) -> Column:
    """The array becomes a column. A `categorical` dictionary is a factor whose order is meant.

    As `text`, long integers keep every digit, and a time of day is written as on the clock.
    """
    stored = array.type
    if array.null_count == len(array):
        return Column("number", np.full(len(array), np.nan))
    if isinstance(array, pa.ChunkedArray):
        if pa.types.is_dictionary(stored) and array.num_chunks > 1:
            return _joined(name, [chunk for chunk in array.chunks if len(chunk)], categorical)
        array = array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()
    if pa.types.is_dictionary(stored):
        return _coded(name, array, categorical)
    if pa.types.is_boolean(stored):
        return Column("logical", _filled(array, np.float64, np.nan))
    if pa.types.is_floating(stored) or (pa.types.is_integer(stored) and not text):
        return Column("number", _filled(array, np.float64, np.nan))
    if getattr(stored, "tz", None):
        return _zoned(array, text)
    if pa.types.is_date(stored) or pa.types.is_timestamp(stored):
        return Column("date", _days(array))
    if pa.types.is_duration(stored) or (pa.types.is_time(stored) and not text):
        return Column("number", _days(array))
    if pa.types.is_decimal(stored):
        return from_arrow(name, array.cast(pa.string()).cast(pa.float64()))
    try:
        return _coded(name, array.cast(pa.string()).dictionary_encode(), ordered=False)
    except pa.ArrowException:
        raise DataError(f"`{name}` holds values of type {stored}", "use numbers, text, logicals or dates") from None


def array_of(values: Array, missing: Array, stored: Any) -> Any:
    validity = pa.py_buffer(np.packbits(~missing, bitorder="little"))
    return pa.Array.from_buffers(stored, len(values), [validity, pa.py_buffer(np.ascontiguousarray(values))])


def strings_of(texts: Sequence[str]) -> Any:
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    return sliced_text(b"".join(encoded), offsets, pa.string())


def sliced_text(text: bytes | Array, offsets: Array, stored: Any) -> Any:
    """The bytes between consecutive offsets become the items of an Arrow array."""
    return pa.Array.from_buffers(stored, len(offsets) - 1, [None, pa.py_buffer(offsets), pa.py_buffer(text)])


@dataclass(frozen=True, eq=False, kw_only=True)
class Verbatim(Column):
    """A column that is only passed on to another file stays in Arrow, which is much faster than Python on each cell."""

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
        """A cell in a column of text is blank if it holds nothing but spaces."""
        import pyarrow.compute as pc

        return np.asarray(from_arrow(self.name, pc.binary_length(pc.utf8_trim_whitespace(self.array))).values == 0)
