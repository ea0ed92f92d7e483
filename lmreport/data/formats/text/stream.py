"""This module handles a text file as bytes: its compression and encoding, and where it can be cut between rows."""

from __future__ import annotations

import bz2
import codecs
import csv
import gzip
import io
import lzma
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa

from lmreport.data import sizes
from lmreport.data.formats.arrow import sliced_text
from lmreport.data.formats.table_detection import Record
from lmreport.data.formats.text.quotes import SPACES, line_end, row_end, stray_quote
from lmreport.encoding import detect_encoding
from lmreport.errors import DataError, Place, SpecError

Range = tuple[int, int]

_COMPRESSIONS: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ": lzma.open}
_COMPRESSIONS |= {b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)}
_CUT_AS_BYTES = ("utf-8", "cp1252", "iso8859-1")  # in these, a byte that looks like a line end or a quote is one
_LONGEST_ROW = 2**26
_UTF8_LEADS = (0xC2, 0xC3, 0xC4, 0xC5, 0xCE, 0xE2)  # of accented and Greek letters, and of punctuation
_MIXED_HINT = "if its parts were saved in different encodings, save each again as UTF-8"
ENCODING_HINT = "name its encoding, as in `encoding: cp1252` under `data`, or save it as UTF-8"


def encoding_of(sample: bytes, name: str) -> str:
    if not (encoding := detect_encoding(sample)):
        raise DataError(f"`{name}` is not text in UTF-8, UTF-16 or Windows-1252", ENCODING_HINT, place=Place(name))
    return known_encoding(encoding)


def known_encoding(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        hint = "common ones are `utf-8`, `utf-16`, `cp1252` and `latin-1`"
        raise SpecError(f"there is no encoding `{encoding}`", hint, key=("data", "encoding")) from None
    return codecs.lookup(encoding).name.removesuffix("-sig")


def opener(path: Path) -> Callable[..., Any]:
    with path.open("rb") as file:
        magic = file.read(10)
    return next((open_as for start, open_as in _COMPRESSIONS.items() if magic.startswith(start)), open)


def count_lines(data: bytes) -> int:
    feeds = int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
    return feeds + (data.count(b"\r") - data.count(b"\r\n") if b"\r" in data else 0)


def split_records(text: str, delimiter: str, first_line: int = 1) -> Iterator[Record]:
    lines: Iterator[str] = io.StringIO(text, newline="")
    if delimiter == SPACES:
        lines = (line.replace("\t", " ").strip(" \r\n") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = first_line
    for cells in reader:
        yield Record(line, cells)
        line = first_line + reader.line_num


def _first_line(data: bytes) -> str:
    return data.splitlines()[0].decode(errors="replace")


def _line_in_utf8(data: bytes) -> int | None:
    """This finds the start of the first line whose accents are UTF-8. Windows-1252 would read its `São` as `SÃ£o`."""
    codes = np.frombuffer(data, np.uint8)
    leads = np.flatnonzero(codes[:-1] >= min(_UTF8_LEADS))
    for at in leads[np.isin(codes[leads], _UTF8_LEADS) & (codes[leads + 1] >> 6 == 2)].tolist():
        start = line_end(data, at + 1)
        if "\ufffd" not in _first_line(data[start : at + 400])[:-1]:
            return start
    return None


@dataclass(frozen=True)
class TextStream:
    """Positions count the bytes that `open` gives: decompressed, and recoded unless they can be cut as they are."""

    path: Path
    name: str
    encoding: str
    opener: Callable[..., Any]

    @property
    def recoded(self) -> bool:
        return self.encoding not in _CUT_AS_BYTES

    @property
    def seekable(self) -> bool:
        return self.opener is open and not self.recoded

    def open(self) -> IO[bytes]:
        file: IO[bytes] = self.opener(self.path, "rb")
        return pa.transcoding_input_stream(pa.PythonFile(file, "r"), self.encoding, "utf-8") if self.recoded else file

    def decode(self, data: bytes, start: int) -> str:
        if not self.recoded and self.encoding != "utf-8" and (at := _line_in_utf8(data)) is not None:
            place = Place(self.name, self.line_at(start + at), text=_first_line(data[at : at + 400]))
            message = f"`{self.name}` is read in the encoding {self.encoding}, but has a line in UTF-8"
            raise DataError(message, _MIXED_HINT, place=place)
        try:
            return data.decode("utf-8" if self.recoded else self.encoding).removeprefix("\ufeff")
        except UnicodeDecodeError as error:
            place = Place(self.name, self.line_at(start + error.start))
            message = f"`{self.name}` is not all text in {self.encoding}"
            raise DataError(message, f"{ENCODING_HINT}; {_MIXED_HINT}", place=place) from None

    def as_utf8(self, data: bytes, start: int) -> bytes:
        if data.isascii():
            return data
        if (self.recoded or self.encoding == "utf-8") and not data.startswith(codecs.BOM_UTF8):
            with suppress(pa.ArrowInvalid):  # checking is much faster than decoding, which then names the line
                sliced_text(data, np.array([0, len(data)], np.int64), pa.large_string()).validate(full=True)
                return data
        return self.decode(data, start).encode()

    def read(self, span: Range) -> bytes:
        (data,) = self.read_each([span])
        return data

    def read_each(self, spans: Sequence[Range]) -> Generator[bytes, None, None]:
        with self.open() as file:
            at = file.seek(spans[0][0]) if self.seekable else 0
            for start, stop in spans:
                for skipped in range(at, start, sizes.BLOCK_BYTES):
                    file.read(min(sizes.BLOCK_BYTES, start - skipped))
                yield file.read(stop - start)
                at = stop

    def line_at(self, position: int) -> int:
        """This finds a position's line by reading the file again, so that the first reading need not count lines."""
        line, previous = 1, b""
        for data in self.read_each([(s.start, s.stop) for s in sizes.slices(position, sizes.BLOCK_BYTES)]):
            line += count_lines(data) - (previous + data[:1] == b"\r\n")
            previous = data[-1:]
        return line

    def pieces(self, start: int, size: int, delimiter: str) -> Iterator[tuple[Range, bytes]]:
        """Each piece is a range of whole rows, with bytes that start with it. The last is long enough for all notes."""
        with self.open() as file:
            file.read(start)
            data = file.read(size)
            while more := file.read(sizes.EDGE_BYTES):
                end = row_end(data, delimiter, len(data) - sizes.EDGE_BYTES)
                if end:
                    yield (start, start + end), data
                elif len(data) > _LONGEST_ROW:
                    self.check_quotes(data, start, delimiter)
                    raise DataError(f"`{self.name}` has a line of over 64 MB", place=Place(self.name))
                start += end
                if self.seekable and end:  # reading the few bytes again is faster than joining
                    file.seek(start)
                    data = file.read(size)
                else:
                    data = b"".join((data[end:], more, file.read(size - (len(data) - end + len(more)) % size)))
            yield (start, start + len(data)), data

    def check_quotes(self, data: bytes, start: int, delimiter: str) -> None:
        """A stray quote is an error, since it would silently swallow the rows after it."""
        if (stray := stray_quote(data, delimiter, len(data))) is None:
            return
        quote, closed = stray
        begin = line_end(data, quote + 1)
        text = _first_line(data[begin : quote + 200])
        place = Place(self.name, self.line_at(start) + count_lines(data[:begin]), quote - begin + 1, 1, text)
        if not closed:
            raise DataError("a quote opens a cell and does not close it", "close the quote, or remove it", place=place)
        hint = 'if it is a ditto mark, write the value in its place; if it means inches, write the cell as `""""`'
        raise DataError("a quote opens a cell that would swallow the rows after it", hint, place=place)
