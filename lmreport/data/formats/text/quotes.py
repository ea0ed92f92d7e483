"""This module finds where a row ends in a text file's bytes, and which quotes are ditto or inch marks gone astray."""

from __future__ import annotations

import re
from functools import cache

SPACES = " "  # as a delimiter: any run of spaces and tabs
_NUMBER = re.compile(rb" *[-+]?[\d.,]*\d *")
_REST_OF_LINE = re.compile(rb"[^\r\n]*")
_QUOTED = re.compile(rb'"[^"]*"')
_LOOK_BACK = 200  # runs of quotes


def line_end(data: bytes, before: int) -> int:
    """This returns the position after the last whole line end before this one, or 0."""
    return data.rfind(b"\n", 0, before) + 1 or data.rfind(b"\r", 0, max(0, before - 1)) + 1


@cache
def _patterns(delimiter: str) -> tuple[re.Pattern[bytes], re.Pattern[bytes]]:
    """One pattern matches the text up to a quoted cell that could hold rows or is open, and the other a closed cell.

    A quote inside a cell is plain text. A group under `*+` must be atomic, as `(?>…)` is: before Python 3.11.5, a
    repetition that failed partway would keep what it had consumed.
    """
    between = re.escape(delimiter + "\t" if delimiter == SPACES else delimiter)
    edge = between + r"\r\n"
    opening = rf"(?:(?<![^{edge}])|(?<=[{edge}] ))"
    on_one_line = r'"[^"\r\n]*+(?>""[^"\r\n]*+)*+"'
    closing = rf'"(?= *(?:[{edge}]|\Z))'
    undivided = rf'"(?![\r\n])[^"{between}]*+(?>""[^"{between}]*+)*+{closing}'
    harmless = rf'(?>[^"]++|{opening}(?:{on_one_line}|{undivided})|(?!{opening})")*+'
    return re.compile(harmless.encode()), re.compile(rf'"[^"]*+(?>""[^"]*+)*+{closing}'.encode())


def stray_quote(data: bytes, delimiter: str, end: int, closed_too: bool = True) -> tuple[int, bool] | None:
    """This returns the position of the first quote that would swallow rows, and whether a later quote closes it.

    Without `closed_too`, only a quote that is still open at the `end` counts.
    """
    (harmless, cell), at = _patterns(delimiter), 0
    while (skipped := harmless.match(data, at, end)) and (at := skipped.end()) < end:
        if not (quoted := cell.match(data, at, end)):
            return at, False
        if closed_too and _holds_rows(data, at, quoted.end(), delimiter):
            return at, True
        at = quoted.end()
    return None


def _holds_rows(data: bytes, start: int, stop: int, delimiter: str) -> bool:
    """A quoted cell holds rows if its lines are whole rows, once its two quotes are taken as plain text."""
    rest = _REST_OF_LINE.match(data, stop)
    before, after = data[line_end(data, start + 1) : start], rest[0] if rest else b""
    text = _QUOTED.sub(b"q", before) + data[start:stop] + _QUOTED.sub(b"q", after)
    separator = None if delimiter == SPACES else delimiter.encode()
    first, *others = (line.split(separator) for line in text.splitlines() if line.strip())
    even = [cells for cells in others if len(cells) == len(first)]
    if 2 * len(even) <= len(others):
        return False
    if b'"' in map(bytes.strip, first) and b'"' in map(bytes.strip, others[-1]):
        return True
    numeric = [i for i, cell in enumerate(first) if _NUMBER.fullmatch(cell)]
    return 2 * sum(bool(_NUMBER.fullmatch(cells[i])) for cells in even for i in numeric) > len(even) * len(numeric)


def _surely_outside(data: bytes, delimiter: str, end: int) -> bool:
    """`end` is surely outside quotes if the last quotes before it show that no cell is open there.

    A single quote after a cell's own text closes the cell or is an inch mark, so no cell is open after it.
    """
    for _ in range(_LOOK_BACK):
        if (last := data.rfind(b'"', 0, end)) < 0:
            return True
        end = last
        while end and data[end - 1] == ord('"'):
            end -= 1
        if (last - end) % 2 == 0:
            return end > 0 and data[end - 1] not in f"{delimiter} \t\r\n".encode()
    return False


def row_end(data: bytes, delimiter: str, before: int) -> int:
    """This returns the last position before this one that is between rows, and so not inside a quoted cell; or 0."""
    end = line_end(data, max(0, before))
    while not _surely_outside(data, delimiter, end):
        if (quote := stray_quote(data, delimiter, end, closed_too=False)) is None:
            break
        end = line_end(data, quote[0] + 1)
    return end
