"""This module finds an `.xls` file's formulas that have no result, which calamine gives as empty cells or as zeros."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import BinaryIO

import olefile

from lmreport.data.formats.sheet_xml import Cell, Markup

_FORMULA, _END, _SHEET, _START = 0x06, 0x0A, 0x85, 0x809  # types of record
_DUE, _SHARED = 0x03, 0x08  # a formula's flags: to be calculated always or on opening, and filled down by a spreadsheet
_RECORD, _FORMULA_FIELDS = struct.Struct("<HH"), struct.Struct("<HH2x8sH")


def inspect_xls(file: BinaryIO) -> list[Markup]:
    """This returns the markup of every sheet, in order."""
    with olefile.OleFileIO(file) as container:
        stream = container.openstream("Workbook" if container.exists("Workbook") else "Book").read()
    starts = [struct.unpack_from("<I", stream, at)[0] for at in _records(stream, 0, _SHEET)]
    return [Markup(uncalculated=_uncalculated(stream, start)) for start in starts]


def _records(stream: bytes, at: int, wanted: int) -> Iterator[int]:
    """This yields where each `wanted` record has its data, in the part that starts here. Charts are nested parts."""
    depth = 0
    while at + _RECORD.size <= len(stream):
        kind, size = _RECORD.unpack_from(stream, at)
        if kind == wanted:
            yield at + _RECORD.size
        elif kind == _START:
            depth += 1
        elif kind == _END and not (depth := depth - 1):
            return
        at += _RECORD.size + size


def _uncalculated(stream: bytes, start: int) -> list[Cell]:
    """This finds a sheet's cells in columns where every formula holds what a library stores in place of a result.

    That is an empty text for xlwt, and for Apache POI a zero that is due for calculation.
    """
    placeholders, calculated = [], set()
    for at in _records(stream, start, _FORMULA):
        row, column, result, flags = _FORMULA_FIELDS.unpack_from(stream, at)
        empty = result[0] == 3 and result.endswith(b"\xff\xff")
        if (empty and not flags & _SHARED) or (not any(result) and flags & _DUE):
            placeholders.append((row, column))
        else:
            calculated.add(column)
    return [cell for cell in placeholders if cell[1] not in calculated]
