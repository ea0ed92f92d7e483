"""Arrow writes a table as CSV text, except for long runs of fractions, which orjson spells three times as fast.

Both give the shortest digits that read back exactly, and only rows that they spell alike go to orjson.
"""

from __future__ import annotations

import itertools
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from lmreport.blocks import Array
from lmreport.data.formats.arrow import from_arrow, sliced_text

_ROWS = 8192  # their text stays in the processor's cache
_FEWEST_ADJACENT = 3  # with fewer columns of floats, joining the lines costs what their spelling saves
_PLAIN = 1e-5, 1e10  # between these, neither library writes an exponent


def _by_arrow(table: Any, delimiter: str, header: bool = False) -> Any:
    sink = pa.BufferOutputStream()
    options = pyarrow.csv.WriteOptions(include_header=header, delimiter=delimiter, batch_size=_ROWS)
    pyarrow.csv.write_csv(table, sink, options)
    return sink.getvalue()


def _lines(text: Array, ends: Array, last: str) -> Any:
    """The bytes are cut after each of the `ends`, where `last` takes the place of the byte that was there."""
    text[ends] = ord(last)
    return sliced_text(text, np.concatenate([[0], ends + 1]), pa.large_binary())


def _arrow_lines(table: Any, delimiter: str, last: str) -> Any:
    text = np.frombuffer(_by_arrow(table, delimiter), np.uint8)
    ends = np.flatnonzero(text == ord("\n"))
    if len(ends) > len(table):  # a line break inside a cell comes after an odd number of quotes
        ends = ends[np.flatnonzero(text == ord('"')).searchsorted(ends) % 2 == 0]
    return _lines(text, ends, last)


def _float_lines(table: Any, last: str) -> Any:
    """Each row becomes text. Arrow spells those where orjson would differ: with whole, tiny, huge or no numbers."""
    import orjson
    import pyarrow.compute as pc

    columns = np.array([from_arrow("", column).values for column in table.columns])
    sizes = np.abs(columns)
    others = ~((sizes >= _PLAIN[0]) & (sizes < _PLAIN[1]) & (sizes != np.floor(sizes))).all(axis=0)
    if others.mean() > 0.5:
        return _arrow_lines(table, ",", last)
    text = np.frombuffer(orjson.dumps(columns.T.ravel(), option=orjson.OPT_SERIALIZE_NUMPY), np.uint8)[1:].copy()
    text[-1] = ord(",")  # in place of the list's closing bracket
    lines = _lines(text, np.flatnonzero(text == ord(","))[len(columns) - 1 :: len(columns)], last)
    if not others.any():
        return lines
    mask = pa.Array.from_buffers(pa.bool_(), len(others), [None, pa.py_buffer(np.packbits(others, bitorder="little"))])
    return pc.replace_with_mask(lines, mask, _arrow_lines(table.filter(mask), ",", last))


def _runs(table: Any) -> list[tuple[bool, list[int]]]:
    """Each run has the positions of adjacent columns, and says whether orjson should spell them."""
    apart: list[bool] = []
    for floats, run in itertools.groupby(table.columns, lambda c: c.type == pa.float64() and c.null_count < len(c)):
        count = len(list(run))
        apart += [floats and count >= _FEWEST_ADJACENT] * count
    return [(floats, list(run)) for floats, run in itertools.groupby(range(len(apart)), apart.__getitem__)]


def _joined(runs: list[tuple[bool, list[int]]], table: Any) -> Any:
    import pyarrow.compute as pc

    lasts = [*"," * (len(runs) - 1), "\n"]
    parts = [
        _float_lines(table.select(own), last) if floats else _arrow_lines(table.select(own), ",", last)
        for (floats, own), last in zip(runs, lasts)
    ]
    nothing = sliced_text(b"", np.zeros(len(table) + 1, np.int64), pa.large_binary())
    lines = pc.binary_join_element_wise(*parts, nothing)
    return lines.buffers()[2][: sum(part.total_values_length for part in parts)]


def csv_text(table: Any, header: bool, delimiter: str) -> bytes:
    runs = _runs(table) if len(table) >= _ROWS and delimiter == "," else []
    if not any(floats for floats, _ in runs):
        return bytes(_by_arrow(table, delimiter, header))
    pieces = (_joined(runs, table.slice(start, _ROWS)) for start in range(0, len(table), _ROWS))
    return b"".join([_by_arrow(table.slice(0, 0), delimiter, header), *pieces])
