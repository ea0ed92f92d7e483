"""Arrow parses one range of a text file into columns. A range with irregular rows is first written out again."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from lmreport.blocks import Array, Column
from lmreport.data import sizes
from lmreport.data.formats.arrow import Verbatim, from_arrow
from lmreport.data.formats.reader import Cells, ReadRequest, reading
from lmreport.data.formats.table_detection import Record
from lmreport.data.formats.text.quotes import SPACES
from lmreport.data.formats.text.stream import TextStream, count_lines, split_records
from lmreport.data.typing.cells import MISSING, NO_VALUE
from lmreport.errors import DataError, Place

NO_MARK = "\x01"  # as a decimal mark, it lets Arrow convert whole numbers only
_BARE_LINE = re.compile(rb"[\r\n][^0-9A-Za-z.\r\n]+[\r\n]")  # it may be nothing but delimiters, quotes and spaces
_TEXT = pa.dictionary(pa.int32(), pa.string())


@dataclass(frozen=True)
class BlockParser:
    stream: TextStream
    delimiter: str
    header: tuple[str, ...]
    width: int
    mark: str
    request: ReadRequest
    comments: bool  # whether a line that starts with `#` and is no row is a comment, as it is unless the ids start so

    def __call__(self, read: Callable[[], bytes], start: int) -> Cells:
        with reading(self.stream.name):
            data = self.stream.as_utf8(read(), start)
            return self._regular(data, start) or self._rewritten(data, start)

    def _regular(self, data: bytes, start: int) -> Cells | None:
        """This returns the block as Arrow parses it, or None where Arrow fails or would differ from `records`.

        It would differ on blank rows, and on a space before a quote.
        """
        quoted = b'"' in data
        if self.delimiter == SPACES:
            even = _single_spaces(data)
            if quoted and even != data:  # the spaces may have been inside a cell
                return None
            data = even
        if self.width < self._named or (quoted and self.delimiter != SPACES and b' "' in data):
            return None
        beyond = {f"\0{i}": i for i in range(len(self.header), self.width)}
        try:
            rows, columns = self._parse(data, self.delimiter, self.width, {**self.request.positions, **beyond})
        except pa.ArrowInvalid:
            return None
        if quoted and rows != count_lines(data) + (data[-1:] not in b"\r\n"):
            self.stream.check_quotes(data, start, self.delimiter)
        if not all(_blank(columns.pop(name)).all() for name in beyond) or self._has_blank_row(data, rows, columns):
            return None
        return rows, columns

    def _has_blank_row(self, data: bytes, rows: int, columns: dict[str, Column]) -> bool:
        suspect = np.ones(rows, bool)
        for column in sorted(columns.values(), key=lambda column: len(column.levels)):
            suspect &= _blank(column)
            if not suspect.any():
                return False
        return bool(_BARE_LINE.search(b"\n" + data + b"\n"))

    def _rewritten(self, data: bytes, start: int) -> Cells:
        """The block is parsed after Python's reader has written its wanted cells out again as regular rows."""
        positions = list(self.request.positions.values())
        text = io.StringIO()
        # The first cell keeps a row whose wanted cells are all empty from passing for a blank line.
        rows = ([0, *map(record.cells.__getitem__, positions)] for record in self.records(data, start))
        csv.writer(text, delimiter="\t").writerows(rows)
        renumbered = {name: i for i, name in enumerate(self.request.positions, 1)}
        return self._parse(text.getvalue().encode(), "\t", len(positions) + 1, renumbered)

    @property
    def _named(self) -> int:
        return max(i for i, name in enumerate(self.header, 1) if name)

    def records(self, data: bytes, start: int, comments: list[int] | None = None) -> Iterator[Record]:
        """This yields the rows in these UTF-8 bytes, with lines counted from 1. Comments' lines go into `comments`."""
        self.stream.check_quotes(data, start, self.delimiter)
        fewest, most = self._named, len(self.header)
        for record in split_records(data.decode(), self.delimiter):
            cells = record.cells
            if not (cells and cells[0].strip()) and record.blank():
                continue
            if len(cells) >= fewest and not "".join(cells[most:]).strip():
                yield record
            elif not self._is_comment(cells[0]):
                raise self._ragged(record, data, start)
            elif comments is not None:
                comments.append(record.line)

    def _is_comment(self, first: str) -> bool:
        return first.startswith("# ") or (self.comments and first.startswith("#") and first not in MISSING)

    def _ragged(self, record: Record, data: bytes, start: int) -> DataError:
        hint = "give every row one cell for each column, even an empty one; remove notes from among the rows"
        if len(record.cells) > len(self.header):
            hint = "put quotes around a cell that holds the delimiter, as a decimal comma or a text may"
        message = f"the table has {len(self.header):,} columns, but a row has {len(record.cells):,}"
        return DataError(message, hint, place=self.place(record, data, start, None))

    def place(self, record: Record, data: bytes, start: int, position: int | None) -> Place:
        text = data.splitlines()[record.line - 1].decode()
        line = self.stream.line_at(start) + record.line - 1
        column = end = 0
        for cell in record.cells[: 0 if position is None else position + 1]:
            column = text.find(cell.strip(), end) + 1
            end = column + len(cell.strip()) if column else len(text) + 1
        return Place(self.stream.name, line, column, end - column, text)

    def _parse(self, data: bytes, delimiter: str, width: int, positions: dict[str, int]) -> Cells:
        if not data or data.isspace():
            return 0, {name: Column("number", np.zeros(0)) for name in positions}
        text = {str(at) for name, at in positions.items() if name in self.request.text or self.request.verbatim}
        wanted = [str(at) for at in positions.values()] or ["0"]
        table = self._table(data, delimiter, width, wanted, text)
        if self.request.verbatim:
            return table.num_rows, {name: Verbatim.of(name, array) for name, array in zip(positions, table.columns)}
        integers = any(pa.types.is_integer(field.type) for field in table.schema)
        hexadecimal = integers and any(x in data and b"0" + x in data for x in (b"x", b"X"))  # one byte is found faster
        if unwanted := {field.name for field in table.schema if _loses_text(field.type, hexadecimal)}:
            table = self._table(data, delimiter, width, wanted, text | unwanted)
        arrays = zip(positions, table.columns)
        return table.num_rows, {name: from_arrow(name, array, categorical=False) for name, array in arrays}

    def _table(self, data: bytes, delimiter: str, width: int, wanted: list[str], text: set[str]) -> Any:
        """The table has the `wanted` columns. Arrow is much faster on chunks that stay in the processor's cache."""
        conversion = pyarrow.csv.ConvertOptions(
            check_utf8=False,
            column_types=dict.fromkeys(text, pa.string() if self.request.verbatim else _TEXT),
            null_values=sorted({*MISSING, *NO_VALUE, *self.request.na}),
            true_values=[],
            false_values=[],
            decimal_point=self.mark,
            include_columns=wanted,
            auto_dict_encode=True,
            auto_dict_max_cardinality=2**31 - 1,
        )
        parsing = pyarrow.csv.ParseOptions(delimiter=delimiter, newlines_in_values=True)
        names = list(map(str, range(width)))

        def read(size: int) -> Any:
            options = pyarrow.csv.ReadOptions(use_threads=False, block_size=size, column_names=names)
            return pyarrow.csv.read_csv(pa.BufferReader(data), options, parsing, conversion)

        chunk = sizes.chunk_bytes(width)
        if chunk < len(data) and not (b'"' in data and b"\r" in data):  # a cut would change a CRLF inside quotes
            with suppress(pa.ArrowInvalid):  # a row may be longer than a chunk
                return read(chunk).unify_dictionaries().combine_chunks()
        return read(len(data) + 1)


def _single_spaces(data: bytes) -> bytes:
    """The text is left with one space between cells, and none at either end of a line."""
    codes = np.frombuffer(b"\n" + data.replace(b"\t", b" ") + b"\n", np.uint8)
    codes = codes[np.r_[True, (codes[1:] != ord(" ")) | _in_cell(codes[:-1])]]
    return codes[np.r_[(codes[:-1] != ord(" ")) | _in_cell(codes[1:]), True]][1:-1].tobytes()


def _in_cell(codes: Array) -> Any:
    return (codes != ord(" ")) & (codes != ord("\n")) & (codes != ord("\r"))


def _loses_text(inferred: Any, hexadecimal: bool) -> bool:
    """Text is lost if Arrow may have converted what must stay text: a time of day, a UTC offset, or `0x1A`."""
    zoned = bool(getattr(inferred, "tz", None))
    return zoned or pa.types.is_time(inferred) or (hexadecimal and pa.types.is_integer(inferred))


def _blank(column: Column) -> Any:
    if isinstance(column, Verbatim):
        return column.blank()
    if column.kind != "factor":
        return column.missing()
    return np.array([*(not level.strip() for level in column.levels), True])[column.values]
