"""Columns are written as CSV text that is safe to open in a spreadsheet, or as an Arrow table."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from lmreport.blocks import Array, Column

_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?", re.ASCII)
_STARTS_FORMULA = ("=", "+", "-", "@", "\t", "\r")
_MAY_START_FORMULA = np.isin(np.arange(256), [*map(ord, (*_STARTS_FORMULA, " "))])  # by a text's first byte


def _escaped(text: str) -> str:
    """The text gets an apostrophe in front if a spreadsheet would run it as a formula."""
    is_formula = text.lstrip(" ").startswith(_STARTS_FORMULA) and not _NUMBER.fullmatch(text.strip(" "))
    return "'" + text if is_formula else text


def number_columns(arrays: Mapping[str, Array]) -> dict[str, Column]:
    return {
        name: Column("logical" if values.dtype == bool else "number", np.where(np.isfinite(values), values, np.nan))
        for name, values in arrays.items()
    }


def _needs_no_escape(array: Any) -> bool:
    """This returns True only if no text of this Arrow array could start a formula. False does not mean that one can."""
    import pyarrow as pa

    from lmreport.data.formats.arrow import array_of

    _, offsets, text = array.buffers()
    if not (text and len(array)):
        return True
    offsets = np.frombuffer(offsets, np.int32, len(array) + 1, 4 * array.offset)
    first = np.frombuffer(text, np.uint8).take(offsets[:-1], mode="clip")
    suspects = np.flatnonzero(_MAY_START_FORMULA[first] & (offsets[1:] > offsets[:-1]))
    if not len(suspects):
        return True
    try:
        numbers = array.take(array_of(suspects, np.zeros(len(suspects), bool), pa.int64())).cast(pa.float64())
    except pa.ArrowInvalid:
        return False
    return bool(np.isfinite(np.frombuffer(numbers.buffers()[1], float, len(numbers))).all())


def _arrow(column: Column, text: Callable[[str], str]) -> Any:
    import pyarrow as pa

    from lmreport.data.formats.arrow import array_of, strings_of

    if column.kind == "number":
        return array_of(column.values.astype(float, copy=False), column.missing(), pa.float64())
    factor = column.as_factor()
    codes = array_of(factor.values.astype("int32", copy=False), factor.missing(), pa.int32())
    return pa.DictionaryArray.from_arrays(codes, strings_of([text(level) for level in factor.levels]))


def _for_csv(column: Column) -> Any:
    import pyarrow as pa

    if (array := getattr(column, "array", None)) is not None:  # a `Verbatim` column
        numeric = pa.types.is_integer(array.type) or pa.types.is_floating(array.type)
        if numeric or (isinstance(array, pa.StringArray) and _needs_no_escape(array)):
            return array
    return _arrow(column, _escaped)


def csv_bytes(table_columns: Mapping[str, Column], header: bool, delimiter: str = ",") -> bytes:
    """The CSV is in UTF-8, with numbers at full precision and an empty cell for what is missing."""
    import pyarrow as pa

    from lmreport.data.csv_text import csv_text

    table = pa.Table.from_arrays([_for_csv(c) for c in table_columns.values()], [_escaped(n) for n in table_columns])
    return csv_text(table, header, delimiter)


def arrow_table(table_columns: Mapping[str, Column]) -> Any:
    """The table's columns have the same types in every block: a file's own, or numbers, logicals and text."""
    import pyarrow as pa

    def typed(column: Column) -> Any:
        if (array := getattr(column, "array", None)) is not None:
            return array
        if column.kind == "logical":
            return _arrow(replace(column, kind="number"), str).cast(pa.bool_())
        return _arrow(column, str).cast(pa.float64() if column.kind == "number" else pa.string())

    return pa.Table.from_arrays([typed(column) for column in table_columns.values()], list(table_columns))
