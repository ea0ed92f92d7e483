"""A table's cells are held as arrays, before any column has a type: each cell is a number, a label or empty."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import compress

import numpy as np

from lmreport.blocks import Array, Column
from lmreport.data.summary_rows.labels import NOTE, label_shapes, shape, wordings
from lmreport.data.typing.cells import MISSING, NO_VALUE, StoredNumber, fold, tidy_column
from lmreport.data.typing.numbers import POINT, digit_patterns, is_number, read_number, read_numbers

_EMPTY = MISSING | NO_VALUE | {"-", "–", "—", "--"}
HASH, NOTE_START, OWN_NAME = 1, 2, 3  # how a label starts: with `#`, as a note does, or as its column's name


@dataclass(frozen=True, eq=False)
class Contents:
    """The contents of one column are arrays with an item for each row."""

    numbers: Array  # NaN where the cell is not a number
    labels: Array  # a hash of the text, or 0 where the cell is a number or empty
    shapes: Array  # a hash of the text's shape after any `#`, odd if it has digits
    wordings: Array  # the text's `Wording`
    starts: Array  # HASH, NOTE_START, OWN_NAME or 0

    @staticmethod
    def of(column: Column, name: str, mark: str, na: Collection[str] = ()) -> Contents:
        if column.kind != "factor":
            none = np.zeros(len(column), np.int8)
            if column.kind == "number":
                return Contents(np.where(np.isinf(column.values), np.nan, column.values), none, none, none, none)
            present = ~column.missing()
            labels = np.where(present, (column.values + 0.5).view(np.int64) | 1, 0)
            return Contents(np.full(len(column), np.nan), labels, present * np.int32(_DATE), none, none)
        column = tidy_column(column)
        cells, own = column.levels, fold(name)
        numbers = _numbers_in(cells, mark)
        is_text = np.isnan(numbers[:-1])
        is_text[[cells.index(cell) for cell in _EMPTY.union(na).intersection(cells)]] = False
        at, texts = np.flatnonzero(is_text), list(compress(cells, is_text.tolist()))

        def by_row(values: Sequence[int] | Array, dtype: type) -> Array:
            by_level: Array = np.zeros(len(cells) + 1, dtype)
            by_level[at] = values
            return np.asarray(by_level[column.values])

        outlines = label_shapes(texts)
        starts = np.array([_start(outline) for outline in outlines.levels], np.int8)[outlines.values]
        if shape(own) in outlines.levels:
            alike = np.flatnonzero(outlines.values == outlines.levels.index(shape(own))).tolist()
            starts[[i for i in alike if texts[i].casefold() == own]] = OWN_NAME
        codes = np.array([shape_code(outline.lstrip("# ")) for outline in outlines.levels], np.int32)
        return Contents(
            numbers=numbers[column.values],
            labels=by_row(_hashes(texts), np.int64),
            shapes=by_row(codes[outlines.values], np.int32),
            wordings=by_row(wordings(texts), np.int8),
            starts=by_row(starts, np.int8),
        )

    @staticmethod
    def concat(parts: Sequence[Contents]) -> Contents:
        return Contents(*(np.concatenate([getattr(part, f.name) for part in parts]) for f in fields(Contents)))

    def take(self, rows: Array | slice) -> Contents:
        return Contents(*(getattr(self, f.name)[rows] for f in fields(Contents)))

    @cached_property
    def numeric(self) -> Array:
        return ~np.isnan(self.numbers)

    @cached_property
    def is_text(self) -> Array:
        return np.asarray(self.labels != 0)

    @cached_property
    def filled(self) -> Array:
        return np.asarray(self.numeric | self.is_text)

    @property
    def has_digits(self) -> Array:
        return np.asarray(self.shapes % 2 == 1)

    def has_label(self, labels: Collection[str]) -> Array:
        return np.isin(self.labels, _hashes(labels))

    @cached_property
    def holds_numbers(self) -> bool:
        return bool(2 * self.numeric.sum() > self.filled.sum())

    @cached_property
    def counts_rows(self) -> bool:
        """A column counts rows if it numbers them 1, 2, 3…"""
        values = self.numbers[self.numeric]
        return len(values) > 3 and bool((np.diff(values) == 1).all())

    @cached_property
    def keys(self) -> Array:
        """The keys are integers that are equal for equal cells, and 0 for empty ones."""
        return np.where(self.numeric, (self.numbers + 0.5).view(np.int64) | 1, self.labels)

    @cached_property
    def repeats(self) -> Array:
        """This returns how many rows have each row's cell."""
        return occurrences(self.keys)

    @cached_property
    def in_runs(self) -> bool:
        """A column is in runs if equal cells stand together, as they do in a table that is sorted by group."""
        keys = self.keys[self.filled & (self.wordings == 0)]
        changes = np.count_nonzero(keys[1:] != keys[:-1])
        return bool(0 < 2 * changes < len(keys) - 1 and changes < 3 * len(np.unique(keys)) + len(keys) // 8)


def _hashes(labels: Collection[str]) -> Array:
    return np.fromiter(map(hash, labels), np.int64, len(labels)) | 1


def run_starts(keys: Array) -> Array:
    return np.asarray(np.r_[True, keys[1:] != keys[:-1]])


def run_ends(keys: Array) -> Array:
    return np.asarray(np.r_[keys[1:] != keys[:-1], True])


def occurrences(keys: Array) -> Array:
    """This returns how often each item occurs in the array."""
    _, inverse, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return np.asarray(counts[inverse])


def shape_code(outline: str) -> int:
    return (hash(outline) % 2**29 + 1) * 2 + ("1" in outline)


_DATE = shape_code("1-1-1")


def _start(outline: str) -> int:
    if outline.startswith("#") and not outline.endswith(("!", "?")):  # `#REF!` is a spreadsheet's error
        return HASH
    return NOTE_START if NOTE.match(outline) else 0


def _numbers_in(cells: Sequence[str], mark: str) -> Array:
    """This returns each cell's number or NaN, and one more NaN for the code of a missing cell."""
    outlines = digit_patterns(cells)
    numeric = {outline for outline in set(outlines) if is_number(outline)}
    at = [i for i, outline in enumerate(outlines) if outline in numeric] if numeric else []
    numbers = np.full(len(cells) + 1, np.nan)
    if mark == POINT and not any("," in outline for outline in numeric):
        numbers[at] = np.array(read_numbers([cells[i] for i in at], mark), float)
    else:
        numbers[at] = [read_number(cells[i], POINT if isinstance(cells[i], StoredNumber) else mark) for i in at]
    return np.where(np.isinf(numbers), np.nan, numbers)
