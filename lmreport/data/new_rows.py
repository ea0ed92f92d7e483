"""Rows to predict are typed and derived as the training data was."""

from __future__ import annotations

import glob
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from lmreport.blocks import Kind, Local, Rows, Runner, Table
from lmreport.blocks.store import Part, load
from lmreport.data import sizes
from lmreport.data.files import DataFile, find_files, shown
from lmreport.data.formats import SUFFIXES, ReadRequest, open_file
from lmreport.data.formats.memory import MemoryReader, open_frame
from lmreport.data.formats.reader import Cells
from lmreport.data.opened import OpenFile, with_spec_names
from lmreport.data.preparation.recipe import UNDECLARED, Derived, behind, derive
from lmreport.data.review import Review
from lmreport.data.scan import Locator, Scan, parse, scan
from lmreport.data.typing.cell_counts import ColumnRule
from lmreport.data.typing.cells import fold
from lmreport.data.typing.declared import ColumnCheck, with_declared_levels
from lmreport.errors import DataError, LmreportError, Mistake, Mistakes, Place, SpecError, amending, listing, suggest
from lmreport.formula import names_in
from lmreport.spec import DataSpec

Pieces = list[tuple[Table, Table]]  # each has the needed columns, like the data's; and all of the file's, as written

# These keys of a spec do not apply to new rows, so a hint that names one gives way to another.
_HINTS_WITHOUT_KEY = {
    "`data.filter`": "correct the cell, or empty it to leave its row without an estimate",
    "`data.names`": "write the columns' names in its first row",
    "`encoding:": "save it as UTF-8",
    "`sheet:": "save the sheet to predict as a file of its own",
}


def advising_on_new_rows() -> AbstractContextManager[None]:
    """Gives the mistakes raised inside only such hints as work for rows to predict."""

    def advised(mistake: Mistake) -> Mistake:
        hints = (hint for key, hint in _HINTS_WITHOUT_KEY.items() if key in mistake.hint)
        return replace(mistake, hint=next(hints, mistake.hint))

    return amending(advised)


@dataclass(frozen=True, eq=False)
class NewRows:
    """New rows come from a file, a folder or a DataFrame, and are to be predicted."""

    typed: Rows[Table]  # the columns that are needed, like the data's
    files: tuple[DataFile, ...]
    locator: Locator

    @property
    def blocks(self) -> Rows[Pieces]:
        """Each block has its typed pieces beside its cells as written, which are parsed once more as text."""
        files, ends = self.locator.files, self.locator.ends
        positions = list(map(_written_positions, files))
        names = (*positions[0], *files[0].partition)
        requests = [ReadRequest(own, frozenset(own), verbatim=True) for own in positions]
        cells, _ = parse(files, requests, self.typed.runner, names)
        parts, counts = iter(self.typed.parts), np.diff([0, *ends]).tolist()
        pieces = [[(next(parts), rows) for rows in sizes.slices(count, sizes.MOST_ROWS)] for count in counts]
        return cells.map_each(partial(_paired, names, own) for own in pieces)


def _written_positions(file: OpenFile) -> dict[str, int]:
    positions: dict[str, int] = {}
    for position, name in enumerate(file.reader.header):
        if name:  # a repeated name gets a suffix
            positions[f"{name}.{position + 1}" if name in positions else name] = position
    return positions


def _layout(file: OpenFile) -> tuple[str, set[str], set[str]]:
    """The layout is what files must share to go into one table of predictions."""
    return file.reader.file.format, set(_written_positions(file)), set(file.partition)


def _paired(names: Sequence[str], pieces: Sequence[tuple[Part, slice]], cells: Cells) -> Pieces:
    written = {name: column if (column := cells[1][name]).kind == "factor" else column.as_factor() for name in names}
    tables = [(load(part), rows) for part, rows in pieces]
    return [(table, Table({n: c.take(rows) for n, c in written.items()}, table.row)) for table, rows in tables]


@dataclass(frozen=True)
class Training:
    """The training data leaves these types, levels and derivations for new rows to share."""

    spec: DataSpec
    folder: Path
    names: tuple[str, ...]  # every column of the data, used or not
    inputs: Mapping[str, Kind]  # the columns that were read or generated
    kinds: Mapping[str, Kind]  # after `derive`
    steps: tuple[Derived, ...]
    input_orders: Mapping[str, tuple[str, ...]]
    orders: Mapping[str, tuple[str, ...]]  # after `derive`, with the reference first
    offsets: Mapping[str, int | None]  # the minutes ahead of UTC of the clock that each input's times count on

    def typed_rows(self, records: Sequence[Mapping[str, str | None]], needed: Sequence[str]) -> Table:
        given = tuple(dict.fromkeys(name for record in records for name in record))
        known, mistakes = (*self.names, *self.spec.derive), Mistakes()
        for name in given:
            if name not in known:
                mistakes.add(SpecError(f"the data has no column `{name}`", suggest(name, known, "columns")))
        mistakes.raise_any()
        steps, inputs = self._plan(given, needed, "`predict`", None)
        for number, record in enumerate(records, 1):
            if absent := [name for name in inputs if name not in record]:
                raise SpecError(f"row {number} of `predict` lacks {listing(absent)}", "give every row the same columns")
        columns = [[record.get(name) for record in records] for name in given]
        reader = MemoryReader(file=DataFile("predict", "", 0, "spec"), header=given, columns=columns, rows=len(records))
        try:
            # A spec writes numbers with a point, whatever the data does.
            rows, _ = self._typed([OpenFile(reader, given)], steps, inputs, needed, ".", Local())
        except LmreportError as error:
            raise SpecError.of(replace(m, place=None, row=None, key=None, span=None) for m in error.mistakes) from None
        return Table.concat(list(rows))

    def usable(self, optional: Sequence[str], given: Collection[str]) -> list[str]:
        """An optional column is usable if it is given, or can be derived from those that are."""
        return [name for name in optional if name in given or behind(self.steps, [name], given)[1] <= set(given)]

    def read_rows(
        self, source: Path | Any, needed: Sequence[str], runner: Runner, optional: Sequence[str] = ()
    ) -> NewRows:
        """This reads the rows of a file, a folder or a DataFrame, with the `optional` columns too if it has them."""
        mentioned = [*needed, *self.inputs, *self.kinds]
        if isinstance(source, Path):
            files = self._open(source, mentioned)
        else:
            files = with_spec_names([(open_frame(source), {})], mentioned)
        reader, name = files[0].reader, files[0].reader.file.path
        given = [own for own in (*files[0].names, *files[0].partition) if own]
        needed = list(dict.fromkeys([*needed, *self.usable(optional, given)]))
        what, place = (f"`{name}`", Place(name)) if reader.path else ("the DataFrame", None)
        steps, inputs = self._plan(self._not_derivable(given), needed, what, place)
        rows, read = self._typed(files, steps, inputs, needed, None if reader.marks else self.spec.decimal, runner)
        return NewRows(rows, read.files, read.locator)

    def _open(self, path: Path, mentioned: Sequence[str]) -> list[OpenFile]:
        # The fixed part of the path ends at the last folder that exists, if a pattern follows it.
        root = next((own for own in path.parents if own.is_dir() or not glob.has_magic(str(own))), path.parent)
        found = find_files(root, str(path.relative_to(root)), SUFFIXES)
        folded, defaults = set(map(fold, mentioned)), DataSpec.model_construct()
        readers = [open_file(own.absolute(), shown(own, self.folder), defaults, folded) for own in found]
        first, *others = files = with_spec_names(list(zip(readers, found.values())), mentioned)
        for other in others:
            if _layout(other) != _layout(first):
                message = f"`{other.reader.file.path}` and `{first.reader.file.path}` differ in their columns or format"
                raise DataError(message, "predict them one at a time")
        return files

    def _not_derivable(self, given: Sequence[str]) -> list[str]:
        """This returns a table's columns without those that `derive` can make from its others.

        As in the data, a column of the same name gives way to the derived one.
        """
        known, remade = set(given), set()
        for step in self.steps:
            if (inputs := set(names_in(step.node))) and inputs <= known and step.name not in self.inputs:
                known.add(step.name)
                remade.add(step.name)
        return [name for name in given if name not in remade]

    def _plan(
        self, given: Collection[str], needed: Sequence[str], what: str, place: Place | None
    ) -> tuple[list[Derived], list[str]]:
        """The plan has the steps that make the `needed` columns from the `given` ones, and the columns they read.

        A derived column may be given in place of its inputs, unless it overwrites one: then that input is meant.
        """
        steps, inputs = behind(self.steps, needed, {name for name in given if name not in self.inputs})
        mistakes, spare = Mistakes(), [name for name in given if name not in inputs]
        for name in sorted(inputs.difference(given)):
            hint = suggest(name, spare, "other columns") if spare else "give a value for every predictor"
            mistakes.add(DataError(f"{what} has no column `{name}`, which the model needs", hint, place=place))
        mistakes.raise_any()
        return steps, sorted(inputs)

    def _typed(
        self,
        files: Sequence[OpenFile],
        steps: Sequence[Derived],
        inputs: Sequence[str],
        needed: Sequence[str],
        decimal: str | None,
        runner: Runner,
    ) -> tuple[Rows[Table], Scan]:
        kinds, orders = {**self.kinds, **self.inputs}, {**self.orders, **self.input_orders}
        declared = {
            name: ColumnRule.of(name, self.spec.columns.get(name, UNDECLARED), self.spec.na, decimal) for name in inputs
        }
        rules = {
            name: replace(rule, type=kinds[name], offset=self.offsets.get(name)) for name, rule in declared.items()
        }
        rules |= {step.name: replace(rules[step.name], labels={}) for step in steps if step.name in rules}  # its input
        read = scan(files, rules, runner, Review.of(self.spec, filtered=False))
        before = {name: orders[name] for name in inputs if name in orders and kinds[name] == "factor"}
        after = {name: self.orders[name] for name in needed if name in self.orders}
        rows = read.rows.map(partial(_prepared, before, steps, after, tuple(needed)))
        with read.locator.placing():
            loose = set().union(*rows.each(partial(_with_new_levels, after)))
        return rows.map(partial(_unordered, loose | set(needed).difference(after))), read


def _prepared(
    before: Mapping[str, tuple[str, ...]],
    steps: Sequence[Derived],
    after: Mapping[str, tuple[str, ...]],
    needed: Sequence[str],
    table: Table,
) -> Table:
    table = with_declared_levels(after, derive(steps, with_declared_levels(before, table)))
    return Table({name: table[name] for name in needed}, table.row)


def _with_new_levels(orders: Mapping[str, tuple[str, ...]], table: Table) -> set[str]:
    """This returns the factors with levels that the training data lacks. An infinite number is an error."""
    if broken := [mistake for name in table.columns if (mistake := ColumnCheck(name, UNDECLARED).broken(table))]:
        raise DataError.of(broken)
    return {name for name, levels in orders.items() if table[name].levels != levels}


def _unordered(names: Collection[str], table: Table) -> Table:
    return table.assign({name: replace(table[name], ordered=False) for name in names})
