"""This pass parses, keeps and counts the cells of each block, and so turns open files into typed blocks."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate

import numpy as np

from lmreport import limits
from lmreport.blocks import Column, Kind, Rows, Runner, Table, level_order
from lmreport.data import sizes
from lmreport.data.copies import refuse_copies
from lmreport.data.files import DataFile
from lmreport.data.formats.reader import Cells, ReadRequest
from lmreport.data.opened import OpenFile
from lmreport.data.review import Review
from lmreport.data.summary_rows.screen import BlockSigns, block_signs
from lmreport.data.typing.cell_counts import NO_CELLS, STORED, CellCounts, ColumnRule, count_cells
from lmreport.data.typing.cells import tidy_column
from lmreport.data.typing.conversion import Converter
from lmreport.data.typing.dates import DAY_FIRST, MONTH_FIRST
from lmreport.data.typing.numbers import COMMA, POINT
from lmreport.data.typing.type_inference import (
    check_case,
    check_codes,
    clock_offset,
    date_order,
    decimal_mark,
    kind_of,
    proven,
    sole,
)
from lmreport.errors import Mistakes, Place, amending


@dataclass(frozen=True)
class Locator:
    """A locator finds the file and line of a row."""

    files: Sequence[OpenFile] = ()
    owners: Sequence[int] = ()  # each block's file
    ends: Sequence[int] = ()  # each block's last row

    def place(self, row: int, column: str | None = None) -> Place | None:
        if row < 1 or (block := bisect_left(self.ends, row)) == len(self.ends):
            return None
        file, first, starts = self.files[self.owners[block]], self.owners.index(self.owners[block]), [0, *self.ends]
        position = file.names.index(column) if column in file.names else None
        return file.place(row - 1 - starts[first], block - first, row - 1 - starts[block], position)

    def placing(self, column: str | None = None) -> AbstractContextManager[None]:
        """A mistake that is raised inside gets a place if it names a row."""
        return amending(lambda m: replace(m, place=self.place(m.row, column)) if m.row and not m.place else m)


@dataclass(frozen=True, eq=False)
class Scan:
    rows: Rows[Table]
    sizes: Sequence[int]  # of the blocks
    kinds: Mapping[str, Kind]
    cell_counts: Mapping[str, CellCounts]
    files: tuple[DataFile, ...] = ()
    locator: Locator = Locator()


def parse(
    files: Sequence[OpenFile], requests: Sequence[ReadRequest], runner: Runner, wanted: Collection[str] = ()
) -> tuple[Rows[Cells], list[int]]:
    """This returns the files' blocks, with the `wanted` columns that their folders give, and each block's file."""
    loaders = [file.blocks(request, wanted) for file, request in zip(files, requests)]
    owners = [i for i, own in enumerate(loaders) for _ in own]
    return Rows.loading((loader for own in loaders for loader in own), runner), owners


def _tidy(rules: Mapping[str, ColumnRule], cells: Cells) -> Cells:
    rows, columns = cells
    return rows, {name: _tidy_as(rules[name], column) for name, column in columns.items()}


def _tidy_as(rule: ColumnRule, column: Column) -> Column:
    """A column's texts are trimmed. A number that is wanted as text, such as 20260131 with a format, becomes text."""
    if column.kind == "number" and rule.wants_text:
        return column.as_factor()
    return tidy_column(column) if column.kind == "factor" else column


def _count_block(
    rules: Mapping[str, ColumnRule], screened: bool, mark: str | None, cells: Cells
) -> tuple[int, dict[str, CellCounts], BlockSigns | None]:
    rows, columns = cells
    found = {name: count_cells(column, rules[name]) for name, column in columns.items()}
    return rows, found, block_signs(columns, found, mark) if screened else None


def typed_table(converters: Mapping[str, Converter], first_row: int, cells: Cells) -> Table:
    rows, columns = cells
    typed = {name: converters[name](column) if name in converters else column for name, column in columns.items()}
    return Table(typed, np.arange(first_row, first_row + rows))


def _sliced(rows: slice, table: Table) -> Table:
    return table if rows.stop - rows.start == len(table) else table.take(rows)


def split(rows: Rows[Table], counts: Sequence[int]) -> tuple[Rows[Table], list[int]]:
    """This returns the same rows in blocks of at most `sizes.MOST_ROWS`, and the size of each."""
    pieces = [
        (part, piece) for part, count in zip(rows.parts, counts) for piece in sizes.slices(count, sizes.MOST_ROWS)
    ]
    repeated: Rows[Table] = Rows(tuple(part for part, _ in pieces), rows.runner)
    return repeated.map_each(partial(_sliced, piece) for _, piece in pieces), [p.stop - p.start for _, p in pieces]


class _Pass:
    """A pass reads all files once, with the `text` columns unconverted."""

    def __init__(
        self, files: Sequence[OpenFile], rules: Mapping[str, ColumnRule], text: frozenset[str], runner: Runner
    ) -> None:
        self.files, self.rules = files, rules
        numbers = frozenset(name for name, rule in rules.items() if rule.wants_codes)
        na = next((rule.na for rule in rules.values()), ())
        requests = [ReadRequest(file.positions(rules), text, numbers, na) for file in files]
        parsed, self.owners = parse(files, requests, runner, rules)
        self.cells = parsed.map(partial(_tidy, rules)).cache(spill=any(file.reader.path for file in files))
        self.counts: list[int] = []
        self.by_file = [dict.fromkeys(rules, NO_CELLS) for _ in files]
        first_row = 1
        self.signs: list[list[BlockSigns]] = [[] for _ in files]
        counters = [partial(_count_block, rules, file.pending, file.reader.parsed_mark) for file in files]
        for owner, (count, found, seen) in zip(self.owners, self.cells.map_each(counters[i] for i in self.owners)):
            if seen:
                self.signs[owner].append(seen)
            self.by_file[owner] = {name: s + found[name].shifted(first_row) for name, s in self.by_file[owner].items()}
            self.counts.append(count)
            first_row += count
        self.cell_counts = {name: sum((file[name] for file in self.by_file), NO_CELLS) for name in rules}
        self.locator = Locator(files, self.owners, list(accumulate(self.counts)))

    def blocks_of(self, file: int) -> Rows[Cells]:
        own = slice(bisect_left(self.owners, file), bisect_left(self.owners, file + 1))
        return replace(self.cells, parts=self.cells.parts[own])

    def converters(self, case_checked: Collection[str]) -> list[dict[str, Converter]]:
        """Each file gets its own converters of columns, since files may differ in how they write numbers and dates."""
        converters: list[dict[str, Converter]] = [{} for _ in self.files]
        marks = [
            f.reader.marks.union(*(proven(s, (POINT, COMMA)) for s in own.values()))
            for f, own in zip(self.files, self.by_file)
        ]
        anywhere, mistakes = frozenset().union(*marks), Mistakes()
        for name, rule in self.rules.items():
            with mistakes.gather(), self.locator.placing(name):
                found = self.cell_counts[name]
                kind = kind_of(rule, found)
                if kind == "factor" and name in case_checked and len(found.levels) <= limits.COLUMN_LEVELS:
                    check_case(rule, found)
                for i, own in enumerate(converters):
                    own[name] = self._converter(rule, kind, i, marks[i] or anywhere)
        mistakes.raise_any()
        return converters

    def _converter(self, rule: ColumnRule, kind: Kind, file: int, marks: Collection[str]) -> Converter:
        everywhere, here = self.cell_counts[rule.name], self.by_file[file][rule.name]
        if kind == "number":
            mark = decimal_mark(rule, here, marks, self.files[file].reader.usual_mark)
            if rule.coded and rule.type is None:
                check_codes(rule, everywhere, mark)
            return Converter(rule, kind, mark)
        if kind == "date":
            style = date_order(rule, here, proven(everywhere, (DAY_FIRST, MONTH_FIRST)))
            return Converter(rule, kind, style, offset=clock_offset(rule, everywhere))
        if (order := everywhere.order) is not None:
            order += level_order(everywhere.levels.keys() - set(order))
        return Converter(rule, kind, order=order)

    def misread(self, converters: Sequence[Mapping[str, Converter]]) -> frozenset[str]:
        """A column is misread if a block parsed it as numbers or dates, wrongly in the light of the other blocks."""
        return frozenset(
            name
            for file, own, cell_counts in zip(self.files, converters, self.by_file)
            for name, converter in own.items()
            if proven(cell_counts[name], (STORED,)) and _contradicts(converter, file.reader.parsed_mark)
        )

    def record(self, file: int, opened: DataFile, converters: Mapping[str, Converter]) -> DataFile:
        reader = self.files[file].reader
        marks = {own.style for own in converters.values() if own.kind == "number" and own.style} or reader.marks
        rows = sum(count for owner, count in zip(self.owners, self.counts) if owner == file)
        decimal = sole(marks) or (reader.parsed_mark and reader.usual_mark)
        return replace(opened, rows=rows, decimal=decimal)


def _contradicts(converter: Converter, parsed_mark: str | None) -> bool:
    return bool(parsed_mark) and (converter.kind == "factor" or {converter.style, parsed_mark} == {POINT, COMMA})


def scan(
    files: Sequence[OpenFile],
    rules: Mapping[str, ColumnRule],
    runner: Runner,
    review: Review,
    case_checked: Collection[str] = (),
) -> Scan:
    """A scan reads and types these columns. In the `case_checked` ones, levels differing only by case are an error."""
    spelled = all(file.reader.has_lines for file in files)  # a number has spellings there
    text = frozenset(name for name, rule in rules.items() if rule.wants_text or (rule.coded and spelled))
    files = [review.start(file, rules) for file in files]
    while True:
        done = _Pass(files, rules, text, runner)
        files = [review.finish(file, rules, done.blocks_of(i), done.signs[i]) for i, file in enumerate(files)]
        if any(file.omitted != before.omitted for file, before in zip(files, done.files)):
            continue
        converters = done.converters(case_checked)
        if not (again := done.misread(converters) - text):
            break
        text |= again
    firsts = accumulate(done.counts, initial=1)
    typed = done.cells.map_each(partial(typed_table, converters[i], first) for i, first in zip(done.owners, firsts))
    kinds = {name: converter.kind for name, converter in converters[0].items()}
    if any(found.levels and (kinds[name] != "factor" or rules[name].na) for name, found in done.cell_counts.items()):
        typed = typed.cache(spill=True)  # converting text is too slow to repeat in every pass
    records = tuple(done.record(i, files[i].record(), own) for i, own in enumerate(converters))
    if not review.all_rows:
        refuse_copies(files, records, typed, done.owners)
    return Scan(*split(typed, done.counts), kinds, done.cell_counts, records, done.locator)
