"""This module finds the table in a sheet or a text file: its header, and the titles, units and notes around it.

Only lines that hold no values are set aside here. `summary_rows` judges the others.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from lmreport.data.files import LeftOut
from lmreport.data.summary_rows.labels import NOTE, shape, wording
from lmreport.data.typing.cells import MISSING, NO_VALUE, fold, tidy
from lmreport.data.typing.dates import read_date
from lmreport.data.typing.numbers import COMMA, POINT, is_number, is_symbol, notation
from lmreport.spec import DataSpec

_LABEL = re.compile(r"[(\[{%°$€£]|-$|(?![<>≤≥]).*[^\W\d]", re.DOTALL)
_IMPORT_ID = '{"ImportId"'  # starts each cell in the last row of labels of a Qualtrics export
_SAMPLE = 30  # rows that show what the table's rows look like
_LABEL_ROWS = 3


class Record(NamedTuple):
    line: int  # where it starts, from 1
    cells: Sequence[str]

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]

    def blank(self) -> bool:
        return not "".join(self.cells).strip()

    def folded(self) -> set[str]:
        """Folding the cells together is several times as fast as one by one."""
        return set(map(str.strip, fold("\x01".join(self.cells)).split("\x01")))

    def cell(self, position: int) -> str:
        return self.cells[position].strip() if position < len(self.cells) else ""


@dataclass(frozen=True)
class Header:
    names: tuple[str, ...] = ()
    matches: int = 0  # names that the spec mentions
    line: int = 0
    body: tuple[Record, ...] = ()  # the first rows of data
    start: int = 0  # the position of the first record after the header and any labels
    left_out: tuple[LeftOut, ...] = ()  # the titles above it and the labels under it


def find_header(records: Sequence[Record], spec: DataSpec, mentioned: Set[str]) -> Header:
    """The header is the fullest row with the most `mentioned` names, which are folded.

    After the spec's `skip` it is the first row with a cell, and with the spec's `names` no row is a header.
    """
    candidates = [i for i, record in enumerate(records) if not record.blank()]
    if spec.names:
        body = tuple(records[i] for i in candidates[:_SAMPLE])
        return Header(tuple(spec.names), sum(len(record.cells) == len(spec.names) for record in body), body=body)
    if not candidates:
        return Header()
    widths = {i: len(records[i].filled()) for i in candidates}
    usual = Counter(widths.values()).most_common(1)[0][0]

    def merit(i: int) -> tuple[int, int]:
        matches = len(mentioned & records[i].folded()) if _could_be_header(records[i], i) else 0
        return matches, widths[i] if matches else 2 * widths[i] > usual

    at = candidates[0] if spec.skip is not None else max(candidates, key=merit)
    names = _with_row_above(records, at)
    below = [i for i in candidates if i > at][:_SAMPLE]
    labels = _label_rows([records[i] for i in below], names)
    left_out = [LeftOut(records[i].line, "title") for i in candidates if i < at]
    left_out += [LeftOut(records[i].line, "labels") for i in below[:labels]]
    return Header(
        names=names,
        matches=merit(at)[0],
        line=records[at].line,
        body=tuple(records[i] for i in below[labels:]),
        start=(below[labels - 1] if labels else at) + 1,
        left_out=tuple(left_out),
    )


def _could_be_header(record: Record, position: int) -> bool:
    """A late row of numbers is ruled out as the header, since matching each with the names would slow a wide table."""
    return position < _SAMPLE or not is_number(record.cell(len(record.cells) // 2))


def _with_row_above(records: Sequence[Record], at: int) -> tuple[str, ...]:
    """This returns the header's names. In a header of two rows, a name that is merged downwards is in the upper one."""
    names = [tidy(cell) for cell in records[at].cells]
    above = records[at - 1]
    if at and len(above.filled()) > 1 and len(above.cells) == len(names):
        names = [name or tidy(upper) for name, upper in zip(names, above.cells)]
    if names[0].startswith("# "):  # NumPy's savetxt writes the header as a comment
        names[0] = names[0][2:]
    return tuple(names)


def usual_width(body: Sequence[Record]) -> int:
    return Counter(len(record.cells) for record in body).most_common(1)[0][0] if body else 0


def _is_value(cell: str) -> bool:
    return is_number(cell) or bool(read_date(cell))


class _Body:
    """A sample of a table's rows shows what the cells of each column look like."""

    def __init__(self, rows: Sequence[Record]) -> None:
        self.width = usual_width(rows)
        columns = [[cell for row in rows if (cell := row.cell(i)) not in MISSING] for i in range(self.width)]
        self.cells = {i: Counter(cells) for i, cells in enumerate(columns) if cells}
        samples = (cells[-_SAMPLE:] for cells in columns)
        self.numeric = {i for i, cells in enumerate(samples) if 2 * sum(map(_is_value, cells)) > len(cells)}

    def has_like(self, position: int, cell: str) -> bool:
        """A cell fits this column if it is a number among numbers, a known level, or a code like others."""
        known = self.cells.get(position, ())
        if position in self.numeric:
            return _is_value(cell) or cell in known
        return cell in known or ("1" in (outline := shape(cell)) and outline in map(shape, known))

    def holds_names(self, position: int) -> bool:
        """A column holds names if its cells are words that do not repeat, so that any word could be one."""
        known = self.cells.get(position, Counter())
        return position not in self.numeric and set(known.values()) == {1} and "a" in map(shape, known)


def _cells(record: Record) -> dict[int, str]:
    return {i: cell.strip() for i, cell in enumerate(record.cells) if cell.strip()}


def _label_rows(below: Sequence[Record], names: Sequence[str]) -> int:
    """This counts the records under the header that are units or longer labels."""
    for count, record in enumerate(below[:_LABEL_ROWS], 1):
        if record.cell(0).startswith(_IMPORT_ID):
            return count
    wordy = [not any(map(_is_value, _cells(record).values())) for record in below[:_LABEL_ROWS]]
    if not (most := [*wordy, False].index(False)):
        return 0
    body = _Body(below[most:])
    return [*(_is_labels(record, names, body) for record in below[:most]), False].index(False)


def _is_labels(record: Record, names: Sequence[str], body: _Body) -> bool:
    """A record is labels if it has words above the columns of numbers, and no cell that could be a row's value."""
    cells = _cells(record)
    for i, cell in cells.items():
        if i >= len(names) or not names[i] or not _LABEL.match(cell):
            return False
        if cell in MISSING | NO_VALUE or notation(cell) or body.has_like(i, cell):
            return False
    words = {cell for i, cell in cells.items() if i in body.numeric}
    bracketed = all(cell[0] in "([" for cell in cells.values())
    return bool(words) and (bracketed or len(words) > 1 or not any(map(body.holds_names, cells)))


def name_the_unnamed(names: Sequence[str], body: Sequence[Record]) -> tuple[str, ...]:
    """The gaps in the names become V2, V3… An empty column, or the first (row names), stays without a name."""
    used = [i for i, name in enumerate(names) if name or any(record.cell(i) for record in body)]
    return tuple(name or (f"V{i + 1}" if i in used[1:] else "") for i, name in enumerate(names))


def decimal_marks(body: Sequence[Record]) -> frozenset[str]:
    """This returns the marks that these rows prove to be decimal marks."""
    found = ((cell, notation(cell.strip())) for record in body for cell in record.cells if type(cell) is str)
    # `123.456.789` suggests a decimal comma, but may as well be a code.
    shown = (written.style for cell, written in found if written and is_symbol(written.unit) and written.style in cell)
    return frozenset(shown) & {POINT, COMMA}


def table_end(records: Sequence[Record], width: int) -> int:
    """This returns how many of a table's last records come before its notes."""
    if len(records) > 2 and _is_like(records[-1], records[len(records) // 2 - 1], width):
        return len(records)
    filled = [i for i, record in enumerate(records) if not record.blank()]
    if not filled:
        return 0
    if _is_value(records[filled[-1]].filled()[0].strip()):
        return filled[-1] + 1
    last = filled[-4 * _SAMPLE :]
    full = [i for i in last if len(records[i].cells) >= width and not NOTE.match(records[i].filled()[0].strip())]
    # Where no row has a number, the rows are the records that have most of their cells.
    rows = [i for i in full if any(map(_is_value, _cells(records[i]).values()))]
    rows = rows or [i for i in full if 2 * len(records[i].filled()) > width] or filled[:1]
    gap = next((i for i in range(rows[-1], len(records)) if records[i].blank()), len(records))
    while len(filled) > 1:
        body = _Body([records[i] for i in rows[-2 * _SAMPLE :] if i != filled[-1]])
        if not _is_note(records[filled[-1]], body, apart=filled[-1] > gap or records[filled[-1] - 1].blank()):
            break
        rows = [i for i in rows if i != filled[-1]]
        filled.pop()
    return filled[-1] + 1


def _is_like(record: Record, row: Record, width: int) -> bool:
    """A record is plainly a row if it has every cell, with values where this row has them."""
    own, other = ([_is_value(cell) for cell in line.filled()] for line in (record, row))
    return len(own) == len(record.cells) == width and any(own) and own == other and not NOTE.match(record.cell(0))


def _is_note(record: Record, body: _Body, apart: bool) -> bool:
    """A record is a note if it holds no value of any column, or is prose that cannot be a row.

    It is `apart` if a blank line separates it from the table.
    """
    cells = _cells(record)
    position, first = next(iter(cells.items()))
    uneven, spaced = len(record.cells) != body.width, any(" " in cell for cell in cells.values())
    marked = bool(NOTE.match(first)) and not any(map(NOTE.match, body.cells.get(position, ())))
    if not body.width or _is_value(first) or first in MISSING | NO_VALUE or body.has_like(position, first):
        return False
    if any(cell in MISSING or body.has_like(i, cell) for i, cell in cells.items()):
        if wording(first) or first.startswith("#"):
            return False
        if position in body.numeric:
            return marked or (uneven and " " in first)
        return marked and uneven
    if marked or (first.startswith("#") and len(cells) == 1):
        return True
    if body.width == 1:
        return apart and spaced and bool(body.numeric)
    if len(cells) == 1:
        words = (known.count(" ") for known in body.cells.get(position, ()) if body.holds_names(position))
        return uneven or apart or position not in body.cells or first.count(" ") > max(words, default=0)
    if not uneven and cells.keys() == body.cells.keys() - body.numeric:
        return False  # a row whose numbers are all missing
    return bool(body.numeric) and ((apart and uneven) or (spaced and (apart or uneven or len(cells) < len(body.cells))))
