"""This module handles single cells and names: their stray characters, and the spellings of "missing"."""

from __future__ import annotations

import datetime
import numbers
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

import numpy as np

from lmreport.blocks import Column

MISSING = frozenset(["", ".", "NA", "N/A", "n/a", "NaN", "<NA>", "#N/A", "#N/D"])
# These could be levels, so they are missing only among numbers, dates or logicals.
NO_VALUE = frozenset(["na", "nan", "-nan", "NAN", "NaT", "null", "NULL", "Null", "\\N"])
# These mean that a formula broke. They stop the run in a column of any type, unless `na` lists them.
SPREADSHEET_ERRORS = frozenset(
    {
        *("#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!", "#FIELD!", "#BLOCKED!"),
        *("#CONNECT!", "#BUSY!", "#UNKNOWN!", "#PYTHON!", "#GETTING_DATA", "#ERROR!"),
        *("#NOME?", "#NULO!", "#NÚM!", "#VALOR!"),
    }
)
UNCALCULATED = "(not calculated)"  # stands in a workbook's cell whose formula has no result
BROKEN = SPREADSHEET_ERRORS | {UNCALCULATED}

_INVISIBLE = str.maketrans("\xa0\u202f", "  ", "\0\u200b\ufeff")
_EDGE_SPACES = [edge for space in " \t\r\n" for edge in (space + "\x01", "\x01" + space)]


class StoredNumber(str):
    """This text comes from a cell that was stored as a number, so its point is surely a decimal point."""


def tidy(cell: str) -> str:
    if isinstance(cell, StoredNumber):
        return cell
    if cell.isascii() and "\0" not in cell:
        return cell.strip()
    return unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).strip()


def fold(name: str) -> str:
    """A folded name or level is what is left when case, spacing and the width of letters are ignored."""
    return " ".join(unicodedata.normalize("NFKC", tidy(name)).split()).casefold()


def fold_level(level: str) -> str:
    """The level is folded, and loses the full stop that it may have been typed with."""
    return fold(level).removesuffix(".")


def relabel(column: Column, names: Iterable[str | None]) -> Column:
    """The factor gets new names for its levels. Equal names merge, and None is missing."""
    renamed = Column.of_text(names)
    return replace(column, values=np.append(renamed.values, np.int32(-1))[column.values], levels=renamed.levels)


def tidy_column(column: Column) -> Column:
    joined = "\x01".join(("", *column.levels, ""))
    if joined.isascii():
        untidy = "\0" in joined or any(edge in joined for edge in _EDGE_SPACES)
    else:  # only the plain space is printable, so any other is sent to `tidy`
        plain = joined.replace("\x01", "").isprintable() and unicodedata.is_normalized("NFC", joined)
        untidy = not plain or " \x01" in joined or "\x01 " in joined
    return relabel(column, map(tidy, column.levels)) if untidy else column


def text_of(value: Any) -> str:
    """A Python value becomes text. A duration or a time of day is a number of days."""
    if isinstance(value, str):
        return str(value)
    if type(value) is float:  # the commonest, and much quicker to tell than the abstract kinds below
        return StoredNumber(repr(value).removesuffix(".0")) if value == value else ""
    if value is None:
        return ""
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    if isinstance(value, datetime.timedelta):
        return text_of(value / datetime.timedelta(days=1))
    if isinstance(value, datetime.time):
        return text_of(datetime.datetime.combine(datetime.date.min, value, None) - datetime.datetime.min)
    if isinstance(value, np.float32 | np.float16):
        return text_of(float(str(value)))
    if isinstance(value, numbers.Integral):
        return StoredNumber(value)
    if isinstance(value, numbers.Real | Decimal):
        return text_of(float(value))
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime.datetime) else str(value)


def column_of(values: Sequence[Any], text: bool = False) -> Column:
    """The column holds numbers if all values are numbers, and else texts that are yet to be typed.

    As `text`, a time of day is written as on the clock.
    """
    if not text and set(map(type, values)) <= {float, int, type(None)}:
        return Column("number", np.array(values, float))
    if not text and all(type(value) in (float, int) or value is None or value == "" for value in values):
        return Column("number", np.array([None if value == "" else value for value in values], float))
    if text:
        values = [str(value) if type(value) is datetime.time else value for value in values]
    return Column.of_text(None if value is None else text_of(value) for value in values)


def translated(cells: Sequence[str], table: Mapping[int, int | None]) -> list[str]:
    """The cells go through `str.translate` all at once, which is ten times as fast as one by one."""
    joined = "\0".join(cells).translate(table).split("\0")
    return joined if len(joined) == len(cells) else [cell.translate(table) for cell in cells]
