"""Numbers are read as people write them: with either decimal mark, thousands, accountants' signs, currencies, units."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lmreport.blocks import Array
from lmreport.data.typing.cells import StoredNumber, translated

POINT, COMMA = ".", ","
POINT_OR_THOUSANDS, COMMA_OR_THOUSANDS = "1.234", "1,234"

_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥])"
_NUMBER = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+])? ?(?P<before>{_CURRENCY})? ?(?P<inner>[-(])?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)(?P<exponent>[eE][-+]?[0-9]+)?"
    rf" ?(?P<after>%|{_CURRENCY}|(?:°|[^\W\d_]){{1,6}}(?:/[^\W\d_]{{1,4}})?)?(?P<close>[-)])?"
)
_WRITTEN_WITH = {
    mark: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}([{group}' ])\d{{3}}(?:\1\d{{3}})*)(?:[{mark}]\d*)?")
    for mark, group in ((POINT, COMMA), (COMMA, POINT))
}
_PLAIN = {POINT: str.maketrans("", "", ",' "), COMMA: str.maketrans(",", ".", ".' ")}
_TYPOGRAPHY = str.maketrans("−–’", "--'")
_PATTERN = str.maketrans("23456789", "11111111")
_HEXADECIMAL = re.compile(r"-?0x[a-f]+", re.IGNORECASE)  # not zero with a unit
_POWERS = np.array([float(10**power) for power in range(23)])
_INFINITE = re.compile(r"[-+]?(?:inf|infinity|∞)", re.IGNORECASE)


class Notation(NamedTuple):
    """`style` is the decimal mark that the cell proves, a doubt between two, or "" if it needs none."""

    style: str
    unit: str = ""
    negative: bool = False
    digits: slice | None = None  # where they are in the cell, with any exponent


def _ascii(cell: str) -> str:
    return cell if cell.isascii() else unicodedata.normalize("NFKC", cell).translate(_TYPOGRAPHY)


def _style(digits: str, scientific: bool) -> str | None:
    marks = [mark for mark, pattern in _WRITTEN_WITH.items() if pattern.fullmatch(digits)]
    if len(marks) < 2:
        return marks[0] if marks else None
    if POINT in digits:
        return POINT if scientific else POINT_OR_THOUSANDS
    return "" if COMMA not in digits else COMMA if scientific else COMMA_OR_THOUSANDS


@lru_cache(maxsize=2**14)
def _notation(pattern: str) -> Notation | None:
    if _INFINITE.fullmatch(pattern):
        return Notation("", negative=pattern.startswith("-"))
    if not (match := _NUMBER.fullmatch(pattern)) or _HEXADECIMAL.fullmatch(pattern):
        return None
    signs = "".join(match[part] or "" for part in ("open", "sign", "inner", "close"))
    style = _style(match["digits"], bool(match["exponent"]))
    if style is None or signs not in ("", "+", "-", "()"):
        return None
    unit = (match["before"] or "") + (match["after"] or "")
    return Notation(
        style, unit, signs in ("-", "()"), slice(match.start("digits"), max(match.end("digits"), match.end("exponent")))
    )


def digit_patterns(cells: Sequence[str]) -> list[str]:
    """A cell's pattern has 1 for every digit but 0. Cells of one pattern have one notation."""
    return translated(cells, _PATTERN)


def notation(cell: str) -> Notation | None:
    """The notation is how the cell writes a number, or None. Cells that differ only in their digits are judged once."""
    return _notation(_ascii(cell).translate(_PATTERN)) if len(cell) < 400 else None


def is_number(cell: str) -> bool:
    return (written := notation(cell)) is not None and is_symbol(written.unit)


def is_symbol(unit: str) -> bool:
    """A unit is a symbol if it leaves no doubt that its cell is a quantity. Those of `10mg` and `2B` do leave some."""
    return unit in ("", "%") or bool(re.fullmatch(_CURRENCY, unit))


def read_number(cell: str, mark: str) -> float | None:
    """This returns the cell's value, or None. A percentage is a fraction, as it is in the workbook that showed it."""
    if (written := notation(cell)) is None:
        return None
    if written.style in (POINT, COMMA):
        mark = written.style
    size = float(_ascii(cell)[written.digits].translate(_PLAIN[mark])) if written.digits else float("inf")
    return (-size if written.negative else size) / (100 if written.unit == "%" else 1)


def read_numbers(cells: Sequence[str], mark: str) -> list[float | None]:
    """This returns the value of each cell, or None. The cells are known to agree with this decimal mark."""
    values: list[float | None] = []
    for cell, plain in zip(cells, translated(cells, _PLAIN[mark])):
        try:
            values.append(float(cell if isinstance(cell, StoredNumber) else plain))
        except ValueError:
            values.append(read_number(cell, mark))
    return values


def widen(values: Array) -> Array:
    """Each single-precision number becomes the double nearest to its shortest decimal: 0.3, not 0.30000001192.

    Rounding to 6, 7, 8 and 9 digits in turn finds that decimal many times faster than printing does.
    """
    wide = values.astype(float)
    with np.errstate(all="ignore"):
        pending = np.flatnonzero(np.isfinite(wide) & ((wide != np.rint(wide)) | (np.abs(wide) > 2**24)))
        size = np.abs(wide[pending])
        # Elsewhere, a power of ten that the rounding needs is not exact.
        easy = (size > 1e-13) & (size < 1e22) & (values.dtype == np.float32)
        distinct, inverse = np.unique(values[pending[~easy]], return_inverse=True)
        wide[pending[~easy]] = distinct.astype(str).astype(float)[inverse]
        pending, decimals = pending[easy], 5 - np.floor(np.log10(size[easy])).astype(int)
    for _ in range(4):
        up, down = _POWERS[np.maximum(decimals, 0)], _POWERS[np.maximum(-decimals, 0)]
        rounded = np.rint(wide[pending] * up / down) * down / up
        found = rounded.astype(np.float32) == values[pending]
        wide[pending[found]] = rounded[found]
        pending, decimals = pending[~found], decimals[~found] + 1
    return wide
