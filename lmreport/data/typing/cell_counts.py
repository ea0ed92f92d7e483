"""The forms of a column's cells are counted block by block, so that its type can be decided from all of them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from lmreport import limits
from lmreport.blocks import Array, Column, Kind
from lmreport.data.typing.cells import BROKEN, MISSING, NO_VALUE, StoredNumber
from lmreport.data.typing.dates import could_be_date, offset_of, read_date, read_formatted
from lmreport.data.typing.numbers import digit_patterns, is_number, notation
from lmreport.spec import ColumnSpec

TRUTH = {"true": 1.0, "false": 0.0, "verdadeiro": 1.0, "falso": 0.0}
# These are levels too, so they are logical only in a column that is declared so.
DECLARED_TRUTH = TRUTH | dict.fromkeys(["t", "yes", "y", "sim", "s", "1", "1.0"], 1.0)
DECLARED_TRUTH |= dict.fromkeys(["f", "no", "n", "não", "nao", "0", "0.0"], 0.0)
STORED = "stored"  # the style of values that arrive typed


@dataclass(frozen=True)
class ColumnRule:
    """A rule holds what the spec says about reading one column."""

    name: str
    type: Kind | None = None
    levels: tuple[str, ...] = ()
    format: str | None = None
    na: tuple[str, ...] = ()
    decimal: str | None = None
    coded: bool = False  # a formula turns it into a factor, so two spellings of one number may be two levels
    offset: int | None = None  # the minutes ahead of UTC of the clock that times count on, if that is settled
    labels: Mapping[str, str] = field(default_factory=dict)  # of a factor's codes

    @staticmethod
    def of(name: str, declared: ColumnSpec, na: tuple[str, ...] = (), decimal: str | None = None) -> ColumnRule:
        factor = declared.levels is not None or declared.reference is not None
        kind = declared.type or ("factor" if factor else "date" if declared.format else None)
        named = (*declared.labels, *declared.level_names, *([] if declared.reference is None else [declared.reference]))
        return ColumnRule(name, kind, named, declared.format, na, decimal, labels=declared.labels)

    @property
    def wants_text(self) -> bool:
        return self.type in ("factor", "logical") or self.format is not None

    @property
    def wants_codes(self) -> bool:
        """This returns whether a column whose codes have labels in its file is wanted without them."""
        return self.type == "number" or (bool(self.labels) and all(map(is_number, self.labels)))

    @property
    def missing(self) -> frozenset[str]:
        return MISSING.union(self.na).difference(self.levels)


class Form(NamedTuple):
    """A cell's form is its kind, and how it is written."""

    kind: Kind | None  # None for what is missing unless the column is a factor
    style: str = ""
    unit: str = ""
    offset: int | None = None  # of a time from UTC, in minutes


class Example(NamedTuple):
    row: int
    cell: str


@dataclass(frozen=True)
class CellCounts:
    counts: Counter[Form] = field(default_factory=Counter)
    first: dict[Form, Example] = field(default_factory=dict)
    levels: dict[str, int] = field(default_factory=dict)  # each one's first row; incomplete past the limit
    order: tuple[str, ...] | None = None  # of a column that the file itself stores as a factor
    may_be_infinite: bool = False
    broken: Example | None = None  # the first spreadsheet error, or formula without a result

    @property
    def only_stored_numbers(self) -> bool:
        return len(self.counts) == 1 and _NUMBER in self.counts and not self.levels and self.order is None

    def __add__(self, later: CellCounts) -> CellCounts:
        if self is NO_CELLS:
            return later
        levels = self.levels if len(self.levels) > limits.COLUMN_LEVELS else later.levels | self.levels
        order = self.order if later.order is None else tuple(dict.fromkeys((*(self.order or ()), *later.order)))
        return CellCounts(
            counts=self.counts + later.counts,
            first=later.first | self.first,
            levels=levels,
            order=order,
            may_be_infinite=self.may_be_infinite or later.may_be_infinite,
            broken=self.broken or later.broken,
        )

    def shifted(self, rows: int) -> CellCounts:
        """The shifted counts have this many added to every row's number."""
        return replace(
            self,
            first={form: Example(row + rows, cell) for form, (row, cell) in self.first.items()},
            levels={level: row + rows for level, row in self.levels.items()},
            broken=self.broken and Example(self.broken.row + rows, self.broken.cell),
        )


NO_CELLS = CellCounts()
_TEXT, _NOTHING, _NUMBER = Form("factor"), Form(None), Form("number", STORED)


def _form(cell: str, rule: ColumnRule) -> Form:
    if cell in NO_VALUE:
        return _NOTHING
    if rule.type == "logical":
        return Form("logical") if cell.lower() in DECLARED_TRUTH else _TEXT
    if rule.format:
        return _TEXT if read_formatted(cell, rule.format) is None else Form("date", offset=offset_of(cell))
    if written := notation(cell):
        return Form("number", "" if isinstance(cell, StoredNumber) else written.style, written.unit)
    if date := read_date(cell):
        return Form("date", date[0], offset=offset_of(cell))
    return Form("logical") if cell.lower() in TRUTH else _TEXT


def stored_offsets(column: Column) -> list[int]:
    """This returns the UTC offsets of a column of times in a zone. Until it is typed, they are its `levels`."""
    return [int(offset) for offset in column.levels] if column.kind == "date" else []


def _of_values(column: Column) -> CellCounts:
    values, complete = column.values, math.isfinite(column.values.sum())
    present = len(values) if complete else len(values) - int(np.isnan(values).sum())
    if not present:
        return CellCounts()
    offsets: Sequence[int | None] = stored_offsets(column)
    forms = [Form(column.kind, STORED, offset=offset) for offset in offsets or [None]]
    first = Example(0 if complete else int(np.isnan(values).argmin()), "")
    infinite = not complete and bool(np.isinf(values).any())
    return CellCounts(Counter(dict.fromkeys(forms, present)), dict.fromkeys(forms, first), may_be_infinite=infinite)


def _forms(cells: Sequence[str], rule: ColumnRule) -> list[Form]:
    """Each cell gets its form. Cells with one pattern of digits share it, except for dates and stored numbers."""
    if rule.wants_text or StoredNumber in map(type, cells):
        return [_form(cell, rule) for cell in cells]
    patterns = digit_patterns(cells)
    known = {pattern: _form(pattern, rule) for pattern in set(patterns) if not could_be_date(pattern)}
    return [known.get(pattern) or _form(cell, rule) for cell, pattern in zip(cells, patterns)]


def _distinct(column: Column, missing: Collection[str]) -> tuple[list[str], Array, Array]:
    """This returns the cells in the order that they first occur, their first rows, and how often each occurs."""
    codes, rows, counts = np.unique(column.values, return_index=True, return_counts=True)
    absent = np.array([*map(missing.__contains__, column.levels), True])
    order = np.argsort(rows)
    order = order[~absent[codes[order]]]
    return list(map(column.levels.__getitem__, codes[order].tolist())), rows[order], counts[order]


def count_cells(column: Column, rule: ColumnRule) -> CellCounts:
    """The cells of one block's column are counted. Their rows count from 0 in that block."""
    if column.kind != "factor":
        return _of_values(column)
    cells, rows, counts = _distinct(column, missing := rule.missing)
    levels = dict(zip(cells, rows[: limits.COLUMN_LEVELS + 1].tolist()))
    order = tuple(level for level in column.levels if level not in missing) if column.ordered else None
    errors = BROKEN.intersection(cells).difference(rule.levels)
    broken = min((Example(int(rows[cells.index(cell)]), cell) for cell in errors), default=None)
    if rule.type == "factor":
        return CellCounts(levels=levels, order=order, broken=broken)
    index: dict[Form, int] = {}
    codes = np.array([index.setdefault(form, len(index)) for form in _forms(cells, rule)], int)
    totals, starts = np.bincount(codes, counts).astype(int).tolist(), np.unique(codes, return_index=True)[1]
    first = {form: Example(int(rows[at]), cells[at]) for form, at in zip(index, starts)}
    return CellCounts(Counter(dict(zip(index, totals))), first, levels, order, may_be_infinite=True, broken=broken)
