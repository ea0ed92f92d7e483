"""`data.columns` declares the type and levels that a column is given, and the limits that it must keep."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lmreport.blocks import Array, Column, Table, level_order
from lmreport.data.typing.cell_counts import ColumnRule, count_cells
from lmreport.data.typing.conversion import Converter, with_labels, with_levels
from lmreport.data.typing.dates import read_date, read_formatted
from lmreport.data.typing.numbers import POINT, is_number, read_number
from lmreport.data.typing.type_inference import clock_offset, date_order, decimal_mark, kind_of
from lmreport.errors import DataError, LmreportError, Mistake, Mistakes, SpecError, listing, suggest
from lmreport.spec import ColumnSpec

_NEEDS = {
    "levels": ("factor",),
    "reference": ("factor",),
    "format": ("date",),
    "min": ("number", "date"),
    "max": ("number", "date"),
}


def check_declarations(columns: Mapping[str, ColumnSpec]) -> None:
    mistakes = Mistakes()
    for name, declared in columns.items():
        kind, at = ColumnRule.of(name, declared).type, ("data", "columns", name)
        for key, kinds in _NEEDS.items():
            if getattr(declared, key) is not None and kind and kind not in kinds:
                mistakes.add(SpecError(f"`{key}` does not apply to `{name}`, which is a {kind}", key=(*at, key)))
        levels = declared.levels
        if levels is not None and not 0 < len(set(levels)) == len(levels):
            mistakes.add(SpecError(f"`levels` must list each level of `{name}` once", key=(*at, "levels")))
        elif levels and declared.reference is not None:
            with mistakes.gather():
                reference_first(name, declared.level_names, declared.reference)
    mistakes.raise_any()


def constrains(declared: ColumnSpec) -> bool:
    return any(getattr(declared, key) is not None for key in ("type", *_NEEDS))


def with_declared_levels(levels: Mapping[str, Sequence[str]], table: Table) -> Table:
    return table.assign({name: with_levels(table[name], own) for name, own in levels.items()})


def conform(name: str, declared: ColumnSpec, column: Column, row: Array) -> Column:
    """A computed column is given its declared type and levels."""
    rule = ColumnRule.of(name, declared)
    if rule.type == "factor":
        column = with_labels(column, declared.labels)
        return with_levels(column, declared.level_names) if declared.levels else column.as_factor()
    if rule.type in (None, column.kind):
        return column
    cells = column.as_factor() if rule.wants_text else column
    try:
        found = count_cells(cells, rule)
        kind = kind_of(rule, found)
        style = date_order(rule, found, ()) if kind == "date" else decimal_mark(rule, found, (), POINT)
        offset = clock_offset(rule, found)
    except LmreportError as error:
        raise DataError.of(replace(m, row=int(row[m.row or 0])) for m in error.mistakes) from None
    return Converter(rule, kind, style, offset=offset)(cells)


def reference_first(name: str, levels: Collection[str], reference: str) -> tuple[str, ...]:
    if reference not in levels:
        key = ("data", "columns", name, "reference")
        raise SpecError(f"`{name}` has no level `{reference}`", suggest(reference, levels, "levels"), key=key)
    return (reference, *(level for level in levels if level != reference))


@dataclass(frozen=True)
class ColumnCheck:
    """A check holds one column to its declared limits and levels, in the rows that the filter keeps."""

    name: str
    declared: ColumnSpec
    derived: bool = False

    def broken(self, table: Table) -> Mistake | None:
        """This returns the mistake of this block's first cell that breaks the limits, if one does."""
        column = table[self.name]
        if column.kind != "factor" and (infinite := np.isinf(column.values)).any():
            hint = "correct the cell, leave its row out with `data.filter`, or write `na: [Inf, -Inf]` under `data`"
            return self._mistake(table, infinite, "which is not a finite number", hint)
        levels = self.declared.level_names
        if levels and (stray := column.values >= len(levels)).any():
            hint = suggest(column.levels[column.values[stray.argmax()]], self.declared.labels or levels, "levels")
            return self._mistake(table, stray, "which is not among its `levels`", hint, "levels")
        for key, beyond, word in (("min", np.less, "below"), ("max", np.greater, "above")):
            text = getattr(self.declared, key)
            if text is not None and (outside := beyond(column.values, self._bound(key, text, column))).any():
                hint = "correct the cell, or leave its row out with `data.filter`"
                return self._mistake(table, outside, f"which is {word} its `{key}` of {text}", hint, key)
        return None

    def _bound(self, key: str, text: str, column: Column) -> float:
        at = ("data", "columns", self.name, key)
        if column.kind not in _NEEDS[key]:
            found = f", with levels such as {listing(level_order(column.levels), 3)}" if column.levels else ""
            raise SpecError(f"`{key}` does not apply to `{self.name}`, which is a {column.kind}{found}", key=at)
        if column.kind == "number":
            bound = read_number(text, POINT) if is_number(text) else None
        else:
            bound = read_formatted(text, self.declared.format or "%Y-%m-%d")
            # A day as the upper limit includes all its hours.
            if bound is not None and key == "max" and ":" not in text and read_date(text):
                bound += 1 - 1e-9
        if bound is None:
            example = "230" if column.kind == "number" else "2026-10-31"
            raise SpecError(f"`{text}` is not a {column.kind}", f"write it like `{key}: {example}`", key=at)
        return bound

    def _mistake(self, table: Table, bad: Array, why: str, hint: str, key: str | None = None) -> Mistake:
        at = int(bad.argmax())
        cell = table[self.name].take(slice(at, at + 1)).text()[0]
        blamed = ("data", "columns", self.name, key) if key else ("data", "derive", self.name) if self.derived else None
        return Mistake(f"`{self.name}` has the value `{cell}`, {why}", hint, blamed, row=int(table.row[at]))
