"""A text file's delimiter and header are those that make the spec's names appear."""

from __future__ import annotations

import csv
import re
from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from lmreport.data import sizes
from lmreport.data.formats.table_detection import Header, Record, find_header, name_the_unnamed, usual_width
from lmreport.data.formats.text.quotes import SPACES
from lmreport.data.formats.text.stream import split_records
from lmreport.data.typing.numbers import is_number
from lmreport.errors import SpecError
from lmreport.spec import DataSpec

_DELIMITERS = (",", ";", "\t", "|", SPACES)
_SPELLED = {"tab": "\t", "\\t": "\t", "space": SPACES, "whitespace": SPACES, "comma": ",", "semicolon": ";"}


@dataclass(frozen=True)
class TextLayout:
    delimiter: str
    header: Header
    width: int  # the cells of a usual row, which may end in empty ones that the header lacks
    data_line: int | None  # None if the header is all there is


def find_layout(text: str, spec: DataSpec, mentioned: Set[str]) -> TextLayout:
    """This returns the layout that fits best. `text` is the start of the file, after any lines that the spec skips."""
    first_line, delimiters = 1 + (spec.skip or 0), [d for d in _DELIMITERS if d in text or d in ",;"]
    if declared := re.match(r'"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n)', text, re.IGNORECASE):
        text, first_line, delimiters = text[declared.end() :], first_line + 1, [declared[1]]
    if spec.delimiter is not None:
        delimiters = [_given_delimiter(spec.delimiter)]
    layouts = [_layout(text, delimiter, first_line, spec, mentioned) for delimiter in delimiters]
    best = max(layouts, key=_merit)
    names = best.header.names
    if _has_row_names(best, text):
        names = ("", *names)
    return replace(best, header=replace(best.header, names=name_the_unnamed(names, best.header.body)))


def _given_delimiter(typed: str) -> str:
    delimiter = _SPELLED.get(typed.lower(), typed)
    if len(delimiter) != 1 or not delimiter.isascii() or delimiter in '"\r\n\0':
        hint = 'write one character in quotes, such as ";", or `tab` or `space`'
        raise SpecError(f"`{typed}` cannot be a delimiter", hint, key=("data", "delimiter"))
    return delimiter


def _layout(text: str, delimiter: str, first_line: int, spec: DataSpec, mentioned: Set[str]) -> TextLayout:
    records: list[Record] = []
    with suppress(csv.Error):  # with the wrong delimiter, a whole line may pass for one overlong cell
        records.extend(islice(split_records(text, delimiter, first_line), sizes.HEAD_ROWS))
    header = find_header(records, spec, mentioned)
    if delimiter == SPACES and header.names[:1] == ("#",) and usual_width(header.body) == len(header.names) - 1:
        header = replace(header, names=header.names[1:])
    data_line = records[header.start].line if header.start < len(records) else None
    return TextLayout(delimiter, header, usual_width(header.body) or len(header.names), data_line)


def _merit(layout: TextLayout) -> tuple[int, bool, int]:
    width = len(layout.header.names)
    return layout.header.matches, width > 1, -abs(layout.width - width)


def _has_row_names(layout: TextLayout, text: str) -> bool:
    """A file has row names if each row starts with a name that the header lacks, as R's write.table has it."""
    header = layout.header
    rows = [record for record in header.body if len(record.cells) == layout.width]
    names = [record.cell(0) for record in rows]
    if not header.line or layout.width != len(header.names) + 1 or len(set(names)) < len(names):
        return False
    if 2 * sum(bool(record.cell(layout.width - 1)) for record in rows) <= len(rows) and layout.delimiter != SPACES:
        return False
    # An unquoted decimal comma in every row would look the same, but its first cells are neither quoted nor counted.
    counted = names == [str(i) for i in range(1, len(names) + 1)]
    return counted or f'"{names[0]}"{layout.delimiter}' in text or layout.delimiter != "," or not is_number(names[0])
