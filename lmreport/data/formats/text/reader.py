"""This module reads CSV, TSV and columns lined up with spaces, compressed or not."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path

from lmreport.data import sizes
from lmreport.data.files import DataFile, LeftOut
from lmreport.data.formats.cursor import one_by_one
from lmreport.data.formats.reader import Cells, Loader, Reader, ReadRequest, check_header, reading
from lmreport.data.formats.table_detection import decimal_marks, table_end
from lmreport.data.formats.text.layout import TextLayout, find_layout
from lmreport.data.formats.text.parser import NO_MARK, BlockParser
from lmreport.data.formats.text.quotes import SPACES, line_end, row_end
from lmreport.data.formats.text.stream import (
    ENCODING_HINT,
    Range,
    TextStream,
    count_lines,
    encoding_of,
    known_encoding,
    opener,
    split_records,
)
from lmreport.data.summary_rows.labels import has_summary_line
from lmreport.data.typing.numbers import POINT
from lmreport.data.typing.type_inference import sole
from lmreport.errors import DataError, Place
from lmreport.spec import DataSpec

KEYS = ("delimiter", "decimal", "encoding", "skip", "names")

_OTHER_FILES = {
    b"PK\x03\x04": "a zip archive or a workbook",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"PAR1\x15": "a Parquet file",
    b"%PDF": "a PDF",
    b"X\n\0\0": "an R data file",
    b"RDX3": "an R data file",
    b"<!DOCTYPE": "a web page",
    b"<html": "a web page",
    b'[{"': "JSON",
    b'{"': "JSON",
}
_HASHED = re.compile(rb'\n"?#(?!N/)')
_COMMENT = re.compile(rb'\n"?# ')
_FEWEST_LINES = 10  # under the header, however wide they are


@dataclass(kw_only=True)
class TextReader(Reader):
    stream: TextStream
    layout: TextLayout
    start: int  # of the first row of data
    encoding_known: bool  # a start that is all ASCII fits several
    ranges: list[Range] = field(default_factory=list)
    hashed: set[int] = field(default_factory=set)  # the blocks with a line that may be a comment
    labelled: bool = False  # whether a line starts with a summary's word, in a column that is not in use
    last_rows: tuple[int, bytes] = (0, b"")  # where they start, and their bytes

    def blocks(self, request: ReadRequest) -> Sequence[Loader]:
        if not self.ranges:
            with reading(self.file.path):
                self._cut(first_in_use=0 in request.positions.values())
        reads: Sequence[Callable[[], bytes]] = [partial(self.stream.read, span) for span in self.ranges]
        if not self.stream.seekable:
            reads = one_by_one(partial(self.stream.read_each, tuple(self.ranges)), len(self.ranges))
        parser = self._parser(request)
        return [partial(parser, read, start) for read, (start, _) in zip(reads, self.ranges)]

    def place(self, block: int, offset: int, position: int | None) -> Place:
        parser, span = self._parser(ReadRequest({})), self.ranges[block]
        with reading(self.file.path):
            data = self.stream.as_utf8(self.stream.read(span), span[0])
            return parser.place(next(islice(parser.records(data, span[0]), offset, None)), data, span[0], position)

    def line_numbers(self, rows: Mapping[int, Sequence[int]]) -> tuple[list[int], list[int]]:
        self.blocks(ReadRequest({}))
        if not (wanted := {*rows, *self.hashed}):
            return [], []
        parser, spans = self._parser(ReadRequest({})), self.ranges[: max(wanted) + 1]
        first = self.stream.line_at(self.start)
        lines: list[int] = []
        comments: list[int] = []
        with reading(self.file.path):
            for block, (data, (start, _)) in enumerate(zip(self.stream.read_each(spans), spans)):
                if block in wanted:
                    own: list[int] = []
                    found = [record.line for record in parser.records(self.stream.as_utf8(data, start), start, own)]
                    lines += [first - 1 + found[offset] for offset in rows.get(block, ())]
                    comments += [first - 1 + line for line in own]
                first += count_lines(data)
        return lines, comments

    def is_large(self, positions: Mapping[str, int]) -> bool:
        self.blocks(ReadRequest(positions))
        return self.ranges[-1][1] - self.start > sizes.SMALL_BYTES and not (self.labelled or self.hashed)

    def ends(self, request: ReadRequest) -> tuple[Cells, Cells]:
        parser = self._parser(request)
        with reading(self.file.path):
            head = self.stream.read((self.start, self.start + sizes.EDGE_BYTES))
        head = head[: row_end(head, self.layout.delimiter, len(head))]
        return parser(lambda: head, self.start), parser(lambda: self.last_rows[1], self.last_rows[0])

    @property
    def _ids_start_with_hash(self) -> bool:
        body = self.layout.header.body
        return 2 * sum(row.cell(0).startswith("#") and len(row.cells) == self.layout.width for row in body) > len(body)

    def _parser(self, request: ReadRequest) -> BlockParser:
        return BlockParser(
            stream=self.stream,
            delimiter=self.layout.delimiter,
            header=self.header,
            width=self.layout.width,
            mark=self.parsed_mark or NO_MARK,
            request=request,
            comments=not self._ids_start_with_hash,
        )

    def _cut(self, first_in_use: bool) -> None:
        """The file is divided into `ranges` of whole rows, and any sign of comments or summaries is noted meanwhile."""
        ranges: list[Range] = []
        hashed = _COMMENT if self._ids_start_with_hash else _HASHED
        for span, data in self.stream.pieces(self.start, sizes.block_bytes(len(self.header)), self.layout.delimiter):
            if b"#" in data and hashed.search(b"\n" + data):
                self.hashed.add(len(ranges))
            self.labelled = self.labelled or (not first_in_use and has_summary_line(data))
            ranges.append(span)
            if not (self.encoding_known or data.isascii() or (own := data[: span[1] - span[0]]).isascii()):
                self.stream, self.encoding_known = replace(self.stream, encoding=encoding_of(own, self.file.path)), True
        notes = self._find_last_rows(data, span[0])
        self.ranges = [*ranges[:-1], (span[0], self.last_rows[0] + len(self.last_rows[1]))]
        left_out = (*self.file.left_out, *notes)
        self.file = replace(self.file, encoding=self.stream.encoding, skipped_below=len(notes), left_out=left_out)

    def _find_last_rows(self, data: bytes, start: int) -> list[LeftOut]:
        """This keeps the rows at the end of the file's last piece, and returns the notes that follow them."""
        begin = row_end(data, self.layout.delimiter, len(data) - sizes.EDGE_BYTES)
        tail, start = data[begin:], start + begin
        self.stream.check_quotes(tail, start, self.layout.delimiter)
        records = list(split_records(self.stream.decode(tail, start), self.layout.delimiter))
        below = records[table_end(records, self.layout.width) :]
        self.last_rows = start, b"".join(tail.splitlines(keepends=True)[: below[0].line - 1 if below else None])
        notes = [record.line for record in below if not record.blank()]
        above = self.stream.line_at(start) - 1 if notes else 0
        return [LeftOut(above + line, "note") for line in notes]


def _first_lines(stream: TextStream, skip: int) -> list[bytes]:
    """This returns enough whole lines from the file's start to find its header."""
    size = sizes.EDGE_BYTES
    while True:
        data = stream.read((0, size))
        lines = data.splitlines(keepends=True)
        if len(data) < size:
            return lines
        if len(lines) > skip + _FEWEST_LINES or size >= 2**26:
            return lines[:-1]
        size *= 4


def _open_stream(path: Path, name: str, spec: DataSpec) -> tuple[TextStream, bool]:
    """This returns the stream, and whether its encoding is settled."""
    stream = TextStream(path, name, "utf-8", opener(path))
    sample = stream.read((0, sizes.EDGE_BYTES))
    if sample.startswith(b"SQLite format 3\0"):
        hint = "a spec reads it with `data.database` and `data.query`; otherwise, save its table as CSV"
        raise DataError(f"`{name}` is a SQLite database, not a table in text", hint, place=Place(name))
    for magic, kind in _OTHER_FILES.items():
        if sample.startswith(magic):
            hint = "give it the extension of its format, or save its table as CSV"
            raise DataError(f"`{name}` is {kind}, not a table in text", hint, place=Place(name))
    if spec.encoding:
        return replace(stream, encoding=known_encoding(spec.encoding)), True
    if len(sample) == sizes.EDGE_BYTES:
        # A sample must end between characters, and in UTF-16 a line end has a second byte.
        sample = sample[: line_end(sample, len(sample))]
        sample += b"\0" * (len(sample) % 2)
    return (stream, False) if sample.isascii() else (replace(stream, encoding=encoding_of(sample, name)), True)


def open_file(path: Path, name: str, spec: DataSpec, mentioned: Set[str]) -> Reader:
    stream, encoding_known = _open_stream(path, name, spec)
    skip = spec.skip or 0
    lines = _first_lines(stream, skip)
    text = stream.decode(b"".join(lines[skip:]), sum(map(len, lines[:skip])))
    if 4 * text.count("\0") > len(text):
        raise DataError(f"`{name}` is not text in {stream.encoding}", ENCODING_HINT, place=Place(name))
    layout = find_layout(text, spec, mentioned)
    check_header(layout.header, name)
    above = len(lines) if layout.data_line is None else layout.data_line - 1
    marks = frozenset([spec.decimal]) if spec.decimal else decimal_marks(layout.header.body)
    # Spreadsheets that write a decimal comma separate cells with semicolons or tabs.
    usual = None if layout.delimiter not in (",", "|", SPACES) else POINT
    skipped = above - 1 if layout.header.line else skip
    file = DataFile(name, "", 0, "csv", encoding=stream.encoding, delimiter=layout.delimiter)
    return TextReader(
        file=replace(file, skipped_above=skipped, left_out=layout.header.left_out),
        header=layout.header.names,
        path=path,
        marks=marks,
        usual_mark=usual,
        parsed_mark=sole(marks) or usual or NO_MARK,
        stream=stream,
        layout=layout,
        start=sum(map(len, lines[:above])),
        encoding_known=encoding_known,
    )
