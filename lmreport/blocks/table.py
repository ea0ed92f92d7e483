"""A table is one block of data: named columns of numbers, logicals, dates or factors."""

from __future__ import annotations

import hashlib
import itertools
import math
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]
Kind = Literal["number", "logical", "date", "factor"]


def number_text(value: float) -> str:
    """A number is written as R prints it in a name: to 15 digits, in the shorter of fixed and scientific notation."""
    if not math.isfinite(value):
        return "NA" if math.isnan(value) else "Inf" if value > 0 else "-Inf"
    rounded = float(f"{value:.15g}") + 0.0
    fixed = np.format_float_positional(rounded, trim="-")
    scientific = np.format_float_scientific(rounded, trim="-", exp_digits=2)
    return fixed if len(fixed) <= len(scientific) else scientific


def level_order(levels: Iterable[str]) -> tuple[str, ...]:
    """Levels sort by value if all are numbers, with either decimal mark; else by letters without case or accents."""

    def letters(level: str) -> tuple[str, str]:
        bare = "".join(c for c in unicodedata.normalize("NFKD", level) if not unicodedata.combining(c))
        return bare.casefold(), level

    alphabetical = sorted(levels, key=letters)
    try:
        return tuple(sorted(alphabetical, key=lambda level: float(level.replace("_", "x").replace(",", "."))))
    except ValueError:
        return tuple(alphabetical)


@dataclass(frozen=True, eq=False)
class Column:
    """The values are floats with NaN for missing, or a factor's codes with −1. A date is days since 1970.

    A logical is 0 or 1. A factor's `levels` belong to this block alone, in any order, unless `ordered` says that they
    are the same in every block and that their order is meant.
    """

    kind: Kind
    values: Array
    levels: tuple[str, ...] = ()
    ordered: bool = False

    @staticmethod
    def of_text(cells: Iterable[str | None]) -> Column:
        index: dict[str, int] = {}
        codes = [-1 if cell is None else index.setdefault(cell, len(index)) for cell in cells]
        return Column("factor", np.array(codes, np.int32), tuple(index))

    @staticmethod
    def concat(columns: Sequence[Column]) -> Column:
        first = columns[0]
        if first.kind != "factor" or first.ordered:
            return replace(first, values=np.concatenate([column.values for column in columns]))
        columns = [column.as_factor().compacted() for column in columns]
        levels = tuple(dict.fromkeys(level for column in columns for level in column.levels))
        return Column("factor", np.concatenate([column.codes(levels) for column in columns]), levels)

    def __len__(self) -> int:
        return len(self.values)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """An array that arrives unaligned from another machine would be summed in another order."""
        vars(self).update(state, values=state["values"] if state["values"].flags.aligned else state["values"].copy())

    def take(self, rows: Array | slice) -> Column:
        return Column(self.kind, self.values[rows], self.levels, self.ordered)

    def compacted(self) -> Column:
        """The compacted factor has only the levels that occur."""
        present = np.bincount(self.values + 1, minlength=len(self.levels) + 1)[1:] > 0
        codes = np.append(np.cumsum(present, dtype=np.int32) - 1, np.int32(-1))[self.values]
        return Column("factor", codes, tuple(self.levels[i] for i in np.flatnonzero(present).tolist()))

    def missing(self) -> Array:
        return self.values < 0 if self.kind == "factor" else np.isnan(self.values)

    def as_factor(self) -> Column:
        if self.kind == "factor":
            return self
        present = ~np.isnan(self.values)
        codes = np.full(len(self), -1, np.int32)
        if self.kind == "logical":
            codes[present] = self.values[present]
            return Column("factor", codes, ("FALSE", "TRUE"), ordered=True)
        distinct, inverse = np.unique(self.values[present], return_inverse=True)
        named = Column.of_text(map(_date_text if self.kind == "date" else _level_text, distinct.tolist()))
        codes[present] = named.values[inverse]
        return Column("factor", codes, named.levels)

    def codes(self, levels: Sequence[str]) -> Array:
        """A row's code is its position among these levels, or −1."""
        factor = self.as_factor()
        if factor.levels == levels:
            return factor.values
        index = {level: i for i, level in enumerate(levels)}
        return np.array([*(index.get(level, -1) for level in factor.levels), -1], np.int32)[factor.values]

    def with_levels(self, levels: tuple[str, ...]) -> Column:
        """The new factor has these levels in this order. Any other value is missing."""
        return Column("factor", self.codes(levels), levels, ordered=True)

    def counts(self, cases: Array | None = None) -> dict[str, int]:
        """Each level that occurs gets its count of rows, or the `cases` that those rows stand for."""
        factor = self.as_factor()
        counts = np.bincount(factor.values + 1, cases, minlength=len(factor.levels) + 1)[1:]
        occurring = counts > 0
        return dict(zip(itertools.compress(factor.levels, occurring.tolist()), counts[occurring].astype(int).tolist()))

    def text(self) -> list[str | None]:
        factor = self.as_factor()
        return [None if code < 0 else factor.levels[code] for code in factor.values.tolist()]

    def keys(self) -> Array:
        """Each row gets an integer key. Keys are equal, in any block, exactly where the values are."""
        if self.kind != "factor":
            return (self.values + 0.0).view(np.int64)
        digests = b"".join(hashlib.blake2b(level.encode(), digest_size=8).digest() for level in self.levels)
        return np.frombuffer(digests + bytes(8), "<i8")[self.values]


def _level_text(value: float) -> str:
    return str(int(value)) if value.is_integer() and abs(value) < 2**53 else number_text(value)


def _date_text(days: float) -> str:
    moment = np.datetime64(round(days * 86400), "s")
    return str(moment.astype("datetime64[D]")) if days.is_integer() else str(moment).replace("T", " ")


@dataclass(frozen=True, eq=False)
class Table:
    """`row` numbers each row in the data as read, from 1 and across files, whatever is filtered later."""

    columns: Mapping[str, Column]
    row: Array

    @staticmethod
    def concat(tables: Sequence[Table]) -> Table:
        if len(tables) == 1:
            return tables[0]
        columns = {name: Column.concat([table[name] for table in tables]) for name in tables[0].columns}
        return Table(columns, np.concatenate([table.row for table in tables]))

    def __len__(self) -> int:
        return len(self.row)

    def __getitem__(self, name: str) -> Column:
        return self.columns[name]

    def take(self, rows: Array | slice) -> Table:
        return Table({name: column.take(rows) for name, column in self.columns.items()}, self.row[rows])

    def where(self, mask: Array) -> Table:
        return self if mask.all() else self.take(np.flatnonzero(mask))

    def select(self, names: Iterable[str]) -> Table:
        return Table({name: self.columns[name] for name in names}, self.row)

    def assign(self, columns: Mapping[str, Column]) -> Table:
        return Table({**self.columns, **columns}, self.row)
