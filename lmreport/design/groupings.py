"""A grouping factor has any number of levels, made of the cells of one or more columns of any type."""

from __future__ import annotations

import itertools
import weakref
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from lmreport.blocks import Array, Column, Kind, Rows, Table, level_order
from lmreport.blocks.summaries import distinct
from lmreport.design.frame import Frame
from lmreport.design.variables import NEW_LEVEL
from lmreport.errors import DataError
from lmreport.formula import Node, deparse, evaluate, freeze, names_in

_WAITING_KEYS = 1_000_000


@dataclass(frozen=True, eq=False)
class SortedKeys:
    values: Array

    @cached_property
    def _table(self) -> Array | None:
        """Whole numbers in a narrow range are looked up by position, which is ten times faster than a search.

        The table starts one before the first key and ends one after the last, so any key outside them finds no level.
        """
        low, high = self.values[0], self.values[-1]
        if not (high - low < 20 * len(self.values) and max(-low, high) < 2**62) or (self.values % 1).any():
            return None
        table = np.full(int(high - low) + 3, NEW_LEVEL, np.int32)
        table[(self.values - low).astype(np.intp) + 1] = np.arange(len(self.values))
        return table

    def _checked(self, at: Array, keys: Array) -> Array:
        return np.where(self.values[at] == keys, at, NEW_LEVEL)

    def find(self, keys: Array) -> Array:
        """Each key gets its position, or `NEW_LEVEL`."""
        if self._table is None:
            return self._checked(np.minimum(np.searchsorted(self.values, keys), len(self.values) - 1), keys)
        with np.errstate(invalid="ignore"):
            whole = keys.astype(np.intp)
        broken = whole != keys
        whole -= int(self.values[0]) - 1
        whole[broken] = 0
        return self._table.take(whole, mode="clip").astype(np.intp)


@dataclass(frozen=True, eq=False)
class CellKeys(SortedKeys):
    """The keys are first code × `stride` + second code. Where one factor is nested, its code alone finds the cell."""

    stride: int

    @cached_property
    def _nested(self) -> tuple[np.ufunc, Array] | None:
        for part in (np.floor_divide, np.remainder):
            if np.bincount(codes := part(self.values, self.stride)).max() == 1:
                return part, _positions_of(codes)
        return None

    def find(self, keys: Array) -> Array:
        if self._nested is None:
            return super().find(keys)
        part, table = self._nested
        return self._checked(table.take(part(keys, self.stride), mode="clip"), keys)

    def of(self, first: Array, second: Array) -> Array:
        """Each row gets its cell, or `NEW_LEVEL`."""
        return self.find(np.where((first < 0) | (second < 0), NEW_LEVEL, first * self.stride + second))


def _positions_of(codes: Array) -> Array:
    table = np.zeros(codes.max() + 1, np.intp)
    table[codes] = np.arange(len(codes))
    return table


@dataclass(frozen=True, eq=False)
class GroupingColumn:
    """The levels are `numbers` or `texts`. Numbers become text only when they are shown."""

    node: Node
    kind: Kind
    numbers: SortedKeys | None
    texts: tuple[str, ...]
    ordered: bool = False  # whether the texts were declared in an order

    @staticmethod
    def learn(node: Node, frame: Frame) -> GroupingColumn:
        first = evaluate(node := freeze(node, frame.rows), frame.probe)
        if first.values.ndim > 1:
            raise DataError(f"`{deparse(node)}` has several columns, so it cannot name groups", span=node.span)
        if first.kind != "factor":
            return GroupingColumn(node, first.kind, SortedKeys(_merged(frame.rows.each(partial(_numbers, node)))), ())
        found: set[str] = set()
        for texts in frame.rows.each(partial(_texts, node)):
            found.update(texts)
        texts = [level for level in first.levels if level in found] if first.ordered else sorted(found)
        return GroupingColumn(node, "factor", None, tuple(texts), first.ordered)

    def __getstate__(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __len__(self) -> int:
        return len(self.numbers.values) if self.numbers else len(self.texts)

    def labels(self, levels: Array) -> list[str]:
        if self.numbers:
            return list(map(str, Column(self.kind, self.numbers.values[levels]).text()))
        return [self.texts[i] for i in levels.tolist()]

    @cached_property
    def ranks(self) -> Array:
        """A level's rank is its place in the order for display."""
        if self.numbers or self.ordered:
            return np.arange(len(self))
        return np.argsort([self._positions[label] for label in level_order(self.texts)])

    @cached_property
    def _positions(self) -> dict[str | None, int]:
        return {label: i for i, label in enumerate(self.labels(np.arange(len(self))))}

    def codes(self, table: Table) -> Array:
        column = evaluate(self.node, table)
        if self.numbers and column.kind == self.kind:
            return self.numbers.find(column.values)
        factor = column.as_factor()
        if 10 * len(factor) < len(factor.levels):  # a few rows of a block still carry all of its levels
            factor = factor.compacted()
        known, key = _PLACES.setdefault(self, {}), hash(factor.levels)
        if key not in known:
            places = map(self._positions.get, (*factor.levels, None), itertools.repeat(NEW_LEVEL))
            known[key] = np.fromiter(places, np.int32, len(factor.levels) + 1)
        return known[key].astype(np.intp).take(factor.values)


# Looking up a block's labels costs more than the rest of a pass, so their places are kept, by the labels' hash.
# That hash differs between processes, so this stays out of what is pickled.
_PLACES: weakref.WeakKeyDictionary[GroupingColumn, dict[int, Array]] = weakref.WeakKeyDictionary()


def _merged(blocks: Iterable[Array]) -> Array:
    """The blocks' keys merge into their distinct values. Each sort takes in several times the keys known so far."""
    parts: list[Array] = []
    for keys in blocks:
        parts.append(keys)
        if sum(map(len, parts)) > max(3 * len(parts[0]), _WAITING_KEYS):
            parts = [distinct(*parts)]
    return distinct(*parts)


def _numbers(node: Node, table: Table) -> Array:
    return distinct(evaluate(node, table).values)


def _texts(node: Node, table: Table) -> list[str]:
    column = evaluate(node, table)
    return [column.levels[i] for i in np.flatnonzero(np.bincount(column.values)).tolist()]


@dataclass(frozen=True, eq=False)
class Grouping:
    name: str
    columns: tuple[GroupingColumn, ...]
    cells: tuple[CellKeys, ...] = ()  # for each later column, its levels' combinations with the cells before it

    @staticmethod
    def learn(name: str, columns: tuple[GroupingColumn, ...], rows: Rows[Table]) -> Grouping:
        grouping = Grouping(name, columns[:1])
        for column in columns[1:]:
            keys = CellKeys(_merged(rows.each(partial(_cells, grouping, column))), len(column))
            grouping = Grouping(name, (*grouping.columns, column), (*grouping.cells, keys))
        return grouping

    def __len__(self) -> int:
        return len(self.cells[-1].values) if self.cells else len(self.columns[0])

    @cached_property
    def data_columns(self) -> tuple[str, ...]:
        return names_in(*(column.node for column in self.columns))

    def codes(self, table: Table) -> Array:
        """Each row gets its level, or `NEW_LEVEL` if that is new, missing, or not in the table."""
        if not all(name in table.columns for name in self.data_columns):
            return np.full(len(table), NEW_LEVEL)
        codes = self.columns[0].codes(table)
        for column, cells in zip(self.columns[1:], self.cells):
            codes = cells.of(codes, column.codes(table))
        return codes

    def _parts(self, levels: Array) -> list[Array]:
        """This returns these levels' codes in each column."""
        parts = []
        for column, keys in zip(self.columns[:0:-1], self.cells[::-1]):
            levels, own = np.divmod(keys.values[levels], len(column))
            parts.append(own)
        return [levels, *parts[::-1]]

    def labels(self, levels: Array) -> list[str]:
        texts = (column.labels(part) for column, part in zip(self.columns, self._parts(levels)))
        return list(map(":".join, zip(*texts)))

    @cached_property
    def display_order(self) -> Array:
        parts = self._parts(np.arange(len(self)))
        return np.lexsort([column.ranks[part] for column, part in zip(self.columns, parts)][::-1])


def _cells(grouping: Grouping, column: GroupingColumn, table: Table) -> Array:
    return distinct(grouping.codes(table) * len(column) + column.codes(table))


def codes_of(groupings: Iterable[Any], table: Table) -> tuple[Array, ...]:
    """This returns each grouping's level in each row."""
    return tuple(grouping.codes(table) for grouping in groupings)


def grouping_of(frame: Frame, nodes: tuple[Node, ...], name: str) -> Grouping:
    """A grouping is learned once for a frame, however many models ask for it."""
    if (key := ("grouping", nodes, name)) not in frame.learned:
        for node in nodes:
            if ("column", node) not in frame.learned:
                frame.learned["column", node] = GroupingColumn.learn(node, frame)
        frame.learned[key] = Grouping.learn(name, tuple(frame.learned["column", node] for node in nodes), frame.rows)
    return frame.learned[key]


def keep_levels(frame: Frame, nodes: tuple[Node, ...], grouping: Grouping, present: Array) -> None:
    """`frame` has only the `present` levels of a grouping. If those are numbers, it is spared a pass to learn them."""
    if len(nodes) == 1 and (numbers := grouping.columns[0].numbers):
        frame.learned["column", nodes[0]] = replace(grouping.columns[0], numbers=SortedKeys(numbers.values[present]))
