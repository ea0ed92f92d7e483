"""This module reads Excel and OpenDocument workbooks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lmreport.data import sizes
from lmreport.data.files import DataFile, LeftOut
from lmreport.data.formats.memory import MemoryReader
from lmreport.data.formats.reader import Reader, check_header
from lmreport.data.formats.sheet_xml import column_letters
from lmreport.data.formats.sheets import Sheet, as_duration, read_sheets
from lmreport.data.formats.table_detection import (
    Header,
    Record,
    decimal_marks,
    find_header,
    name_the_unnamed,
    table_end,
)
from lmreport.data.typing.cells import BROKEN, fold, text_of
from lmreport.errors import DataError, Place, SpecError, listing
from lmreport.hints import as_yaml
from lmreport.spec import DataSpec

KEYS = ("sheet", "decimal", "skip", "names")

_TAIL_ROWS = 2000
_BETWEEN = " | "


@dataclass(kw_only=True)
class SheetReader(MemoryReader):
    lines: Sequence[int]
    letters: Sequence[str]  # of each column

    def place(self, block: int, offset: int, position: int | None) -> Place:
        row = block * sizes.block_rows(len(self.header)) + offset
        cells = [text_of(column[row]) for column in self.columns]
        place = Place(f"{self.file.path}[{self.file.sheet}]", self.lines[row], text=_BETWEEN.join(cells))
        if position is None:
            return place
        return replace(
            place,
            column=len(_BETWEEN.join([*cells[:position], ""])) + 1,
            width=len(cells[position]),
            cell=f"{self.letters[position]}{place.line}",
        )


@dataclass(frozen=True)
class _SheetCandidate:
    sheet: Sheet
    header: Header
    after: int  # the last line before the rows of data
    used: range  # the positions, in the sheet's rows, of the table's columns


def _records(lines: Iterable[int], rows: Iterable[Sequence[Any]]) -> list[Record]:
    """The rows become text. A broken formula becomes a missing value, so that its row is not taken for a note."""
    cells = ([text_of(value) for value in row] for row in rows)
    return [Record(line, ["#N/A" if cell in BROKEN else cell for cell in row]) for line, row in zip(lines, cells)]


def _look_at(sheet: Sheet, spec: DataSpec, mentioned: Set[str]) -> _SheetCandidate:
    lines, rows = sheet.rows(spec.skip or 0, sizes.HEAD_ROWS)
    used = range(len(sheet.columns))
    if spec.names and len(spec.names) < len(used):  # a stray cell beside the table is no column of it
        counts = [sum(map(_is_filled, column)) for column in zip(*rows)]
        full = [i for i, count in enumerate(counts) if count > 2]
        if full and full[-1] - full[0] < len(spec.names):
            used = used[full[0] : full[0] + len(spec.names)]
    records = _records(lines, (row[used.start : used.stop] for row in rows))
    header = find_header(records, spec, mentioned)
    after = lines[header.start - 1] if header.start else lines[0] - 1 if lines else 0
    return _SheetCandidate(sheet, header, after, used)


def _choose_sheet(path: Path, name: str, spec: DataSpec, mentioned: Set[str]) -> _SheetCandidate:
    candidates = [_look_at(sheet, spec, mentioned) for sheet in read_sheets(path, name, spec.sheet)]

    def merit(candidate: _SheetCandidate) -> tuple[int, bool, bool]:
        header = candidate.header
        return bool(header.matches) if spec.names else header.matches, bool(header.body), any(header.names)

    best = max(candidates, key=merit)
    rivals = [candidate.sheet.name for candidate in candidates if merit(candidate) == merit(best)]
    if len(rivals) > 1 and best.header.matches:
        message = f"the sheets {listing(rivals)} of `{name}` could each be meant"
        raise DataError(message, f"choose one with `sheet: {as_yaml(rivals[0])}` under `data`", key=("data", "path"))
    return best


def open_file(path: Path, name: str, spec: DataSpec, mentioned: Set[str]) -> Reader:
    if not path.stat().st_size:
        check_header(Header(), name)
    chosen = _choose_sheet(path, name, spec, mentioned)
    sheet, header, used = chosen.sheet, chosen.header, chosen.used
    check_header(header, name)
    if len(header.names) != len(used):
        message = f"`names` lists {len(header.names):,} columns, but `{name}` has {len(used):,}"
        raise SpecError(message, key=("data", "names"))
    names = name_the_unnamed(header.names, header.body)
    lines, rows = sheet.completed_rows(chosen.after)
    # A cell beside the table makes no row, unless the spec mentions its column by a name such as V7.
    titled = [i for i, given, own in zip(used, header.names, names) if given or fold(own) in mentioned]
    named = range(titled[0], titled[-1] + 1)
    kept = [i for i, row in enumerate(rows) if any(_is_filled(row[at]) for at in named)]
    tail = range(max(0, kept[-1] + 1 - _TAIL_ROWS), kept[-1] + 1) if kept else ()
    records = _records((lines[i] for i in tail), (rows[i][used.start : used.stop] for i in tail))
    below = records[table_end(records, len(used)) :]
    if below:
        kept = [i for i in kept if lines[i] < below[0].line]
    columns = list(zip(*(rows[i] for i in kept)))[used.start : used.stop] or [()] * len(used)
    kind = path.suffix.lower()[1:]
    if kind == "ods":
        columns = [tuple(map(as_duration, column)) for column in columns]
    in_table = set(kept)
    notes = [LeftOut(lines[i], "note") for i, row in enumerate(rows) if i not in in_table and any(map(_is_filled, row))]
    return SheetReader(
        file=DataFile(
            path=name,
            sha256="",
            rows=0,
            format=kind,
            sheet=sheet.name,
            skipped_above=chosen.after - bool(header.line),
            skipped_below=len(notes),
            left_out=(*header.left_out, *notes),
        ),
        header=names,
        path=path,
        marks=decimal_marks(header.body),
        usual_mark=None,
        columns=columns,
        rows=len(kept),
        lines=[lines[i] for i in kept],
        letters=[column_letters(sheet.columns[i]) for i in used],
    )


def _is_filled(value: Any) -> bool:
    return not isinstance(value, str) or bool(value.strip())
