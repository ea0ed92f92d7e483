"""This module reads a workbook's cells as Python values, with the rows and columns that the spreadsheet shows."""

from __future__ import annotations

import datetime
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZipFile, is_zipfile

from python_calamine import CalamineWorkbook, CellError, CellErrorType, SheetTypeEnum, SheetVisibleEnum

from lmreport.data.formats.sheet_xml import Markup, inspect_ods, inspect_xlsx, with_parts
from lmreport.data.typing.cells import SPREADSHEET_ERRORS, UNCALCULATED, fold
from lmreport.errors import SpecError, suggest

_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T(\d+)H(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?")


@dataclass(frozen=True)
class Sheet:
    name: str
    content: Any  # calamine's
    markup: Markup

    @property
    def columns(self) -> Sequence[int]:
        """The columns are the positions of a row's cells, from 0 for column A."""
        left = self.content.start[1] if self.content.start else 0
        return self.markup.columns[left : left + self.content.width]

    def rows(self, skip: int = 0, most: int | None = None) -> tuple[Sequence[int], list[list[Any]]]:
        """This returns the numbers and the cells of the rows after the first `skip`, from the first filled one.

        An error is its text. A long run of empty rows may be left out, so the numbers can jump.
        """
        top = self.content.start[0] if self.content.start else 0
        numbers = self.markup.rows[top : top + self.content.height]
        first = bisect_left(numbers, skip)
        last = len(numbers) if most is None else min(len(numbers), first + most)
        rows = self.content.to_python(nrows=last, preserve_errors=True)[first:] if numbers else []
        for row in rows:
            if CellError in map(type, row):
                row[:] = [_error_text(value) if type(value) is CellError else value for value in row]
        return [number + 1 for number in numbers[first:last]], rows

    def completed_rows(self, skip: int) -> tuple[Sequence[int], list[list[Any]]]:
        """The `rows` are completed with what the markup adds.

        A formula that has no result is marked, and a cell that is merged downwards has its value in each of its rows.
        """
        at = {column: i for i, column in enumerate(self.columns)}
        by_line = dict(zip(*self.rows(skip)))
        for row, column in self.markup.uncalculated:
            if row >= skip and column in at:
                by_line.setdefault(row + 1, [""] * len(at))[at[column]] = UNCALCULATED
        lines = sorted(by_line)
        rows = [by_line[line] for line in lines]
        for (first, column), (last, last_column) in self.markup.merged:
            if first + 1 in by_line and column == last_column and column in at:
                for cells in rows[bisect_right(lines, first + 1) : bisect_right(lines, last + 1)]:
                    cells[at[column]] = by_line[first + 1][at[column]]
        return lines, rows


def _error_text(error: Any) -> str:
    if error.type == CellErrorType.NA:
        return "#N/A"
    return str(error.value) if error.value in SPREADSHEET_ERRORS else "#ERROR!"


def as_duration(value: Any) -> Any:
    """Text such as `PT30H15M00S` becomes a duration. Calamine leaves those of a day or more in `.ods` as text."""
    if type(value) is not str or not (match := _DURATION.fullmatch(value)):
        return value
    days, hours, minutes, seconds = (float(part or 0) for part in match.groups()[1:])
    return datetime.timedelta(days, seconds, minutes=minutes, hours=hours) * (-1 if match[1] else 1)


def _candidates(book: Any, name: str, wanted: str | None) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
    numbered = {str(i): sheet for i, sheet in enumerate(names, 1)}
    if found := (numbered | {fold(sheet): sheet for sheet in names}).get(fold(wanted)):
        return [found]
    raise SpecError(f"`{name}` has no sheet `{wanted}`", suggest(wanted, names, "sheets"), key=("data", "sheet"))


def _open(file: BinaryIO) -> Any:
    file.seek(0)
    return CalamineWorkbook.from_filelike(file)


def read_sheets(path: Path, name: str, wanted: str | None) -> Iterator[Sheet]:
    """This yields the `wanted` sheet, or else all visible ones. The content decides the format, not the extension."""
    with path.open("rb") as file:
        archive = ZipFile(file) if is_zipfile(file) else None
        if archive and "content.xml" in archive.namelist():
            found, parts = inspect_ods(archive)
            book = _open(with_parts(archive, parts) if parts else file)
            markups = dict(zip(book.sheet_names, found))
            for sheet in _candidates(book, name, wanted):
                yield Sheet(sheet, book.get_sheet_by_name(sheet, load_merged_cells=False), markups[sheet])
            return
        book, markups = _open(file), {}
        sheets = _candidates(book, name, wanted)
        if archive and "xl/workbook.xml" in archive.namelist():
            markups, parts = inspect_xlsx(archive, sheets)
            book = _open(with_parts(archive, parts)) if parts else book
        elif not archive:
            from lmreport.data.formats.sheet_biff import inspect_xls

            markups = dict(zip(book.sheet_names, inspect_xls(file)))
        for sheet in sheets:
            content, markup = book.get_sheet_by_name(sheet, load_merged_cells=True), markups.get(sheet, Markup())
            markup.merged = content.merged_cell_ranges
            yield Sheet(sheet, content, markup)
