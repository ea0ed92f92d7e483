"""This module finds what calamine omits: formulas without a result in `.xlsx` and `.ods`, and `.ods` merged cells.

Calamine also gives memory to every cell of a sheet's bounding box, so wide gaps are first closed in the XML.
"""

from __future__ import annotations

import io
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from xml.etree import ElementTree
from zipfile import ZipFile

Cell = tuple[int, int]  # row and column, from 0

_SMALL_AREA = 2**20  # cells, at 32 bytes each
_ATTRIBUTES = rb"""((?>[^>"'/]++|"[^"]*+"|'[^']*+')*+)"""


@dataclass
class Markup:
    """A sheet's XML adds these facts. Positions are those that the spreadsheet shows."""

    rows: Sequence[int] = range(2**31)  # the true position of each row that calamine sees
    columns: Sequence[int] = range(2**31)
    uncalculated: list[Cell] = field(default_factory=list)
    merged: list[tuple[Cell, Cell]] = field(default_factory=list)  # the first and last cell of each range


def column_letters(column: int) -> str:
    """A column that counts from 0 is named in letters: A, B, ..., Z, AA."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters))) - 1


def with_parts(archive: ZipFile, parts: dict[str, bytes]) -> io.BytesIO:
    """The archive is copied in memory, with these parts replaced."""
    copy = io.BytesIO()
    with ZipFile(copy, "w") as written:
        for name in archive.namelist():
            written.writestr(name, parts[name] if name in parts else archive.read(name))
    copy.seek(0)
    return copy


_REFERENCE = re.compile(rb"""(<(?:\w+:)?(?:c|row)\s(?:[^>]*?\s)?r=["'])([A-Z]*)(\d+)""")
_EMPTY_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^>]*?\s)?r=[^>]*/>""")
_EMPTY_ROW = re.compile(rb"""<(?:\w+:)?row\s(?:[^>]*?\s)?r=[^>]*(?:/>|>\s*</(?:\w+:)?row>)""")
_DIMENSION = re.compile(rb"""dimension ref=["'][A-Z]+\d+:([A-Z]+)(\d+)""")
_PAST_Z = re.compile(rb'r="([A-Z][A-Z]+)')
_FORMULA_CELL = re.compile(
    rb"<(?:\w+:)?c\s([^>]*+)(?<!/)>\s*<(?:\w+:)?f\b" + _ATTRIBUTES + rb"(?:/>|>[^<]*+</[^>]*+>)"
    rb"\s*(?:<(?:\w+:)?(?:v|is>\s*<(?:\w+:)?t)\b[^>/]*+>([^<]*+))?"
)
_CELL_NAME = re.compile(rb"""\br=["']([A-Z]+)(\d+)""")


def inspect_xlsx(archive: ZipFile, sheets: Sequence[str]) -> tuple[dict[str, Markup], dict[str, bytes]]:
    """This returns the markup of these sheets, and new XML for the parts whose gaps were closed."""
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "").lower() for link in links}
    stored_as = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
    due = any(settings.get("fullCalcOnLoad") in ("1", "true") for settings in book.iterfind("{*}calcPr"))
    found, parts = {}, {}
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        if (name := sheet.get("name", "")) not in sheets:
            continue
        target = next(targets[value] for key, value in sheet.items() if key.endswith("}id"))
        part = stored_as["xl/" + target.removeprefix("/").removeprefix("xl/")]
        xml = archive.read(part)
        found[name] = Markup(uncalculated=_uncalculated(xml, due))
        if _is_sparse(xml):
            parts[part] = _without_gaps(xml, found[name])
    return found, parts


def _uncalculated(xml: bytes, due: bool) -> list[Cell]:
    """A cell is uncalculated if its formula has no result.

    In a workbook that is `due` for calculation, that includes a column of formulas whose results are all zero or empty,
    which is what writers such as XlsxWriter store in their place.
    """
    if b"f>" not in xml:
        return []
    empty, placeholders, calculated = [], [], set()
    for attributes, _, result in _FORMULA_CELL.findall(xml):
        if (result and not due) or not (name := _CELL_NAME.search(attributes)):
            continue
        cell = int(name[2]) - 1, _column_number(name[1])
        if result not in (b"", b"0"):
            calculated.add(cell[1])
        elif not result and not re.search(rb"""\bt=["'](str|inlineStr)""", attributes):
            empty.append(cell)
        elif due:
            placeholders.append(cell)
    return empty + [cell for cell in placeholders if cell[1] not in calculated]


def _is_sparse(xml: bytes) -> bool:
    """A sheet is sparse if its bounding box has more cells than its XML has bytes."""
    if declared := _DIMENSION.search(xml, 0, 4096):
        width, height = _column_number(declared[1]) + 1, int(declared[2])
    else:
        width = max(map(_column_number, set(_PAST_Z.findall(xml))), default=25) + 1
        last = _CELL_NAME.match(xml, xml.rfind(b' r="') + 1)
        height = int(last[2]) if last else 2**20
    return width * height > max(_SMALL_AREA, len(xml))


def _without_gaps(xml: bytes, markup: Markup) -> bytes:
    """The XML has its filled rows and columns renumbered. `markup` gets their true positions."""
    xml = _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", xml))
    references = _REFERENCE.findall(xml)
    rows = sorted({row for _, _, row in references}, key=int)
    columns = sorted({letters for _, letters, _ in references if letters}, key=_column_number)
    markup.rows = [int(row) - 1 for row in rows] or markup.rows  # a writer may leave out all references
    markup.columns = [_column_number(letters) for letters in columns] or markup.columns
    renamed = {row: b"%d" % i for i, row in enumerate(rows, 1)} | {b"": b""}
    renamed |= {letters: column_letters(i).encode() for i, letters in enumerate(columns)}
    return _REFERENCE.sub(lambda match: match[1] + renamed[match[2]] + renamed[match[3]], xml)


_ODS_TABLE = re.compile(rb"<table:table\s")
_ODS_TAG = re.compile(rb"<table:(table-row|(?:covered-)?table-cell)(?=[\s/>])" + _ATTRIBUTES)
_ODS_REPEATED = re.compile(rb"""-repeated=["'](\d+)""")
_ODS_SPANNED = re.compile(rb"""number-(rows|columns)-spanned=["'](\d+)""")


def inspect_ods(archive: ZipFile) -> tuple[list[Markup], dict[str, bytes]]:
    """This returns the markup of every sheet, in order, and the content with its gaps closed."""
    xml = archive.read("content.xml")
    starts = [match.start() for match in _ODS_TABLE.finditer(xml)]
    found, pieces, done = [], [], 0
    for start, end in zip(starts, [*starts[1:], len(xml)]):
        found.append(Markup())
        for (first, last), count in sorted(_ods_runs(xml, start, end, found[-1])):
            pieces += [xml[done:first], b"%d" % count]
            done = last
    return found, {"content.xml": b"".join([*pieces, xml[done:]])} if pieces else {}


def _ods_runs(xml: bytes, start: int, end: int, markup: Markup) -> Iterator[tuple[tuple[int, int], int]]:
    """This fills a sheet's markup, and yields where each empty run of rows or cells has its length, and a new one."""
    rows: set[int] = set()
    columns: set[int] = set()
    runs = []
    row = height = column = 0
    for tag in _ODS_TAG.finditer(xml, start, end):
        attributes = tag[2]
        repeated = _ODS_REPEATED.search(xml, *tag.span(2)) if b"-repeated" in attributes else None
        count = int(repeated[1]) if repeated else 1
        if tag[1] == b"table-row":
            row, height, column = row + height, count, 0
            rows.add(row)
            if repeated:
                runs.append((repeated.span(1), True, row, count))
            continue
        columns.add(column)
        if (
            b"table:formula" in attributes
            and b"value=" not in attributes
            and not xml.startswith(b"><text:p", tag.end())
        ):
            markup.uncalculated.append((row, column))
        elif b":value-type" in attributes:
            if count > 1 or height > 1:
                rows.update(range(row, row + height))
                columns.update(range(column, column + count))
        elif repeated:
            runs.append((repeated.span(1), False, column, count))
        if b"-spanned" in attributes:
            spans = {axis: int(size) - 1 for axis, size in _ODS_SPANNED.findall(attributes)}
            markup.merged.append(((row, column), (row + spans.get(b"rows", 0), column + spans.get(b"columns", 0))))
        column += count
    if max(rows, default=0) * max(columns, default=0) > _SMALL_AREA:
        markup.rows, markup.columns = sorted(rows), sorted(columns)
        for span, of_rows, first, count in runs:
            kept = markup.rows if of_rows else markup.columns
            yield span, bisect_left(kept, first + count) - bisect_left(kept, first)
