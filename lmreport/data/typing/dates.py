"""This module reads dates as people write them."""

from __future__ import annotations

import re
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

import numpy as np

_EPOCH, _DAY = datetime(1970, 1, 1), timedelta(days=1)
_MICROSECONDS = 86_400e6
_NAMES = (
    "january february march april may june july august september october november december",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
)
_MONTHS = {name[:cut]: i for names in _NAMES for i, name in enumerate(names.split(), 1) for cut in (3, 4, None)}
_DATE = re.compile(
    r"(\d{1,4}|[a-zç]{3,9})(\.? de |\.? |[-/.])(\d{1,2}|[a-zç]{3,9})(?:\2|, |\. )(\d{1,4})"
    r"(?:(?:t|,? )(\d\d?)(?::(\d\d)(?::(\d\d(?:\.\d+)?))?)? ?([ap]m)? ?(?:z|utc|[-+]\d\d(?::?\d\d)?)?)?",
    re.ASCII,
)
_OFFSET = re.compile(r"(?:\d:\d\d(?:\.\d+)?|\dt\d\d?) ?(?:[ap]m)? ?(?:z|utc|(?:utc|gmt)?([-+])(\d\d):?(\d\d)?)$")

DAY_FIRST, MONTH_FIRST = "%d/%m/%Y", "%m/%d/%Y"
EITHER_ORDER, SHORT_YEAR = "either order", "short year"


def days_of(moment: datetime) -> float:
    """The days since 1970 are counted on the clock as written, whatever the time zone."""
    return (moment.replace(tzinfo=None) - _EPOCH) / _DAY


def offset_of(cell: str) -> int | None:
    """The offset is the minutes by which a time's clock is ahead of UTC, or None if the cell does not say."""
    if len(cell) < 14 or not (match := _OFFSET.search(cell.lower(), 8)):
        return None
    return (int(match[2] or 0) * 60 + int(match[3] or 0)) * (-1 if match[1] == "-" else 1)


def common_offset(offsets: Collection[int]) -> int | None:
    """The common offset is that of the one clock on which times with these offsets are counted.

    Summer and winter time are counted on summer time, which leaves every midnight on its own day. Offsets that lie
    further apart are counted on UTC.
    """
    if not offsets:
        return None
    return max(offsets) if max(offsets) - min(offsets) <= 60 else 0


def shifted(days: Any, minutes: int) -> Any:
    """These days are moved later by some minutes. Rounding to microseconds makes one instant always one number."""
    return (np.rint(days * _MICROSECONDS) + minutes * 60e6) / _MICROSECONDS if minutes else days


def _at(year: str, month: str, day: str, clock: tuple[str | None, ...]) -> float | None:
    hour, minute, second, half = clock
    hours = int(hour or 0) % 12 + 12 * (half == "pm") if half else int(hour or 0)
    try:
        moment = datetime(int(year), _MONTHS.get(month) or int(month), int(day), hours, int(minute or 0))
        return days_of(moment + timedelta(seconds=float(second or 0)))
    except (ValueError, OverflowError):
        return None


def could_be_date(pattern: str) -> bool:
    return bool(_DATE.fullmatch(pattern.lower()))


def read_date(cell: str, order: str | None = None) -> tuple[str, float | None] | None:
    """This returns what the cell proves about the order of day and month ("" if nothing) and its days, or None."""
    if not (match := _DATE.fullmatch(cell.lower())):
        return None
    first, separator, second, third = match.groups()[:4]
    clock = match.groups()[4:]
    if len(first) == 4 and first.isdigit():
        return None if (days := _at(first, second, third, clock)) is None else ("", days)
    if len(third) not in (2, 4):
        return None
    year = third.rjust(4, "2")
    by_day = _at(year, second, first, clock)
    by_month = None if separator == "." and first.isdigit() else _at(year, first, second, clock)
    if by_day is None and by_month is None:
        return None
    if len(third) == 2:
        return SHORT_YEAR, None
    if by_day == by_month or separator == "." or not (first + second).isdigit():
        return "", by_month if by_day is None else by_day
    if by_day is None or by_month is None:
        return (MONTH_FIRST, by_month) if by_day is None else (DAY_FIRST, by_day)
    return EITHER_ORDER, by_month if order == MONTH_FIRST else by_day


def read_formatted(cell: str, format: str) -> float | None:
    """This returns the cell's days. A date that starts with its year, as a workbook's do, need not match the format."""
    try:
        return days_of(datetime.strptime(cell, format))
    except (ValueError, re.error):
        found = read_date(cell) if cell[:4].isdigit() else None
        return found[1] if found else None
