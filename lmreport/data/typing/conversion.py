"""A column's cells are converted to its type, and matched to the levels or codes that a spec lists."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lmreport.blocks import Column, Kind
from lmreport.data.typing.cell_counts import DECLARED_TRUTH, ColumnRule, stored_offsets
from lmreport.data.typing.cells import NO_VALUE, StoredNumber, fold_level, relabel
from lmreport.data.typing.dates import offset_of, read_date, read_formatted, shifted
from lmreport.data.typing.numbers import POINT, is_number, read_number, read_numbers


@dataclass(frozen=True)
class Converter:
    """A converter gives one block's column the type that was decided from all blocks."""

    rule: ColumnRule
    kind: Kind
    style: str | None = None  # the decimal mark, or the order of day and month
    order: tuple[str, ...] | None = None  # the file's own order of levels
    offset: int | None = None  # the minutes ahead of UTC of the clock that times count on

    def __call__(self, column: Column) -> Column:
        if self.kind == "factor":
            return with_labels(self._factor(column.as_factor()), self.rule.labels)
        if stored_offsets(column):
            return Column("date", shifted(column.values, self.offset or 0))
        if column.kind == self.kind and not self.rule.na:
            return column
        values = column.values
        if column.kind == "factor":
            values = np.array([*self._values(column.levels), None], float)
            values[[*map((self.rule.missing | NO_VALUE).__contains__, column.levels), True]] = np.nan
            values = values[column.values]
        if self.kind == "number" and (codes := self._missing_codes()):
            values = np.where(np.isin(values, codes), np.nan, values)
        return Column(self.kind, values)

    def _values(self, cells: Sequence[str]) -> list[float | None]:
        if self.kind == "number":
            return read_numbers(cells, self.style or POINT)
        if self.kind == "logical":
            return [DECLARED_TRUTH.get(cell.lower()) for cell in cells]
        return [self._days(cell) for cell in cells]

    def _days(self, cell: str) -> float | None:
        if self.rule.format:
            days = read_formatted(cell, self.rule.format)
        else:
            days = date[1] if (date := read_date(cell, self.style)) else None
        if days is None or self.offset is None or (own := offset_of(cell)) is None:
            return days
        return shifted(days, self.offset - own)

    def _missing_codes(self) -> list[Any]:
        """The missing codes are the numbers in `na`, which are missing however they are written."""
        return [read_number(text, POINT) for text in self.rule.na if is_number(text)]

    def _factor(self, column: Column) -> Column:
        missing = self.rule.missing
        if codes := self._missing_codes():
            coded = {cell for cell in column.levels if is_number(cell) and read_number(cell, POINT) in codes}
            missing |= coded.difference(self.rule.levels)
        if not missing.isdisjoint(column.levels) or StoredNumber in map(type, column.levels):
            column = relabel(column, (None if cell in missing else str(cell) for cell in column.levels))
        if self.order is None:
            return replace(column, ordered=False)
        return Column("factor", column.codes(self.order), self.order, ordered=True)


def _loosely(level: str) -> str | float | None:
    return read_number(level, POINT) if is_number(level) else fold_level(level)


def _as_listed(cells: Sequence[str], levels: Collection[str]) -> list[str]:
    """Each cell is spelled as it is listed, if it is. `Loam` is `loam` and `1.0` is `1`, unless both are listed."""
    loose: dict[str | float | None, str | None] = {}
    for level in levels:
        loose[_loosely(level)] = None if _loosely(level) in loose else level
    listed = set(levels)
    return [cell if cell in listed else loose.get(_loosely(cell)) or cell for cell in cells]


def with_levels(column: Column, levels: Sequence[str]) -> Column:
    """The column becomes a factor with these levels in order, and then any others that occur."""
    if column.levels == levels and column.ordered:
        return column
    column, listed = column.as_factor(), set(levels)
    if not listed.issuperset(column.levels):
        column = relabel(column, _as_listed(column.levels, levels))
    every = (*levels, *(level for level in column.counts() if level not in listed))
    return Column("factor", column.codes(every), every, ordered=True)


def with_labels(column: Column, labels: Mapping[str, str]) -> Column:
    """The column becomes a factor with its labels in place of its codes.

    A cell may hold a label already, unless that is a number: an unlisted code must not pass for it.
    """
    if not labels:
        return column
    column, taken = column.as_factor(), {_loosely(label) for label in labels.values() if is_number(label)}
    codes = _as_listed(column.levels, labels)
    strays = {code: f"code {code}" for code in codes if _loosely(code) in taken}
    return relabel(column, map({**strays, **labels}.get, codes, codes))
