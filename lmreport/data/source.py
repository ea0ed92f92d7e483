"""Opening the data finds its columns' names, and loading it reads those that are needed."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence, Set
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lmreport.blocks import Kind, Rows, Runner, Table
from lmreport.data.dataset import ColumnInfo, Dataset, FilterStep
from lmreport.data.files import find_files, sha256, shown
from lmreport.data.formats import SUFFIXES, memory, open_file, refuse_keys
from lmreport.data.formats.reader import Reader, reading
from lmreport.data.new_rows import Training
from lmreport.data.numbered_labels import are_exact, stored_as_numbers
from lmreport.data.opened import OpenFile, with_spec_names
from lmreport.data.preparation.audit import Audit, audit
from lmreport.data.preparation.generated import attach, blank_rows, generate, is_generated
from lmreport.data.preparation.recipe import UNDECLARED, Prepared, Recipe, behind
from lmreport.data.review import Review
from lmreport.data.scan import Scan, scan
from lmreport.data.typing.cell_counts import ColumnRule
from lmreport.data.typing.cells import fold
from lmreport.data.typing.declared import ColumnCheck, check_declarations, constrains
from lmreport.data.typing.type_inference import clock_offset
from lmreport.errors import DataError, SpecError, blame, listing, suggest
from lmreport.formula import Node, factor_columns, names_in
from lmreport.spec import ColumnSpec, DataSpec, Source

if TYPE_CHECKING:
    import pandas


def open_data(
    spec: DataSpec, source: Source, mentioned: Sequence[str], runner: Runner, frame: pandas.DataFrame | None = None
) -> DataSource:
    """This finds the files and their headers, with the help of the names that are `mentioned` anywhere in the spec."""
    check_declarations(spec.columns)
    # Where the spec has both `height` and a derived `Height`, the file's column is the first.
    spellings = sorted(mentioned, key=spec.derive.__contains__)
    with blame("data", "path"):
        files = with_spec_names(_readers(spec, source, {fold(name) for name in mentioned}, frame), spellings)
    names = tuple(dict.fromkeys(name for file in files for name in (*file.names, *file.partition) if name))
    return DataSource(names, spec, source.folder, tuple(files), runner)


def _readers(
    spec: DataSpec, source: Source, mentioned: Set[str], frame: object
) -> list[tuple[Reader, Mapping[str, str | None]]]:
    """This returns each file's reader, and the columns that its folders give it."""
    if spec.database is not None or spec.query is not None:
        from lmreport.data import database

        database.check_keys(spec)
        if frame is None:
            return [(database.open_query(spec, source), {})]
    if spec.simulate is not None:
        if spec.path is not None or frame is not None:
            other = "`path`" if frame is None else "a DataFrame"
            raise SpecError(f"the data comes from either {other} or `simulate`", "remove one", key=("data", "simulate"))
        refuse_keys(spec, (), "simulated data")
        if spec.na:
            raise SpecError("`na` does not apply to simulated data", "remove it", key=("data", "na"))
        return []
    if frame is not None:
        refuse_keys(spec, memory.KEYS, "a DataFrame")
        return [(memory.open_frame(frame), {})]
    if not spec.path:
        raise SpecError("the spec names no data", "write `data: file.csv`, or give `data` a `path` or a `database`")
    paths = find_files(source.path(("data", "path"), ""), spec.path, SUFFIXES)
    return [(open_file(path.absolute(), shown(path, source.folder), spec, mentioned), paths[path]) for path in paths]


@dataclass(frozen=True, eq=False)
class DataSource:
    names: tuple[str, ...]
    spec: DataSpec
    folder: Path
    files: tuple[OpenFile, ...]
    runner: Runner

    def load(
        self,
        wanted: Sequence[str],
        seed: int,
        as_text: Sequence[str] = (),
        trees: Sequence[Node] = (),
        groups: Sequence[str] = (),
    ) -> Dataset:
        """The data is read, typed, filtered, derived and checked.

        Tables hold the `wanted` columns, and the `as_text` ones as factors. The `trees` of the formulas show which
        columns of numbers will become factors. Those of the `as_text` columns that only name `groups` may stay numbers,
        though new rows have them as text.
        """
        kept, recipe = {*wanted, *as_text}, Recipe.of(self.spec)
        checked = [name for name, declared in self.spec.columns.items() if constrains(declared)]
        steps, inputs = behind(recipe.steps, [*kept, *checked, *names_in(*recipe.tests)])
        # A column that an expression or a limit uses keeps its own type until the end.
        computed = {*names_in(*recipe.tests, *(step.node for step in steps)), *checked}
        coded = factor_columns(*trees, *(step.node for step in steps))
        plain = (set(groups) & set(self.names)).difference(computed, self.spec.columns, self.spec.derive)
        numbered, derived = stored_as_numbers(self.files, sorted(plain)), {step.name for step in steps}
        read = self._read(inputs, set(as_text) - computed - numbered, derived, coded)
        if not are_exact(read, numbered):
            numbered, read = set(), self._read(inputs, set(as_text) - computed, derived, coded)
        read, recipe = self._with_generated(read, replace(recipe, steps=tuple(steps)), seed)
        recipe.check_texts({name: found.levels for name, found in read.cell_counts.items()}, self.spec.columns)

        suspect = [name for name, found in read.cell_counts.items() if found.may_be_infinite]
        names = dict.fromkeys([*checked, *suspect, *(step.name for step in steps)])
        checks = [ColumnCheck(name, self._declared(name), name in self.spec.derive) for name in names]
        with read.locator.placing():
            recipe = recipe.frozen(read.rows)
            blocks = read.rows.map(recipe)
            blocks = blocks.cache() if recipe.steps or recipe.tests else blocks
            found = audit(blocks, checks, recipe.filters, read)
        return self._dataset(self._columns(kept, as_text, found), read, recipe, blocks, found, numbered)

    def _declared(self, name: str) -> ColumnSpec:
        return self.spec.columns.get(name, UNDECLARED)

    def _read(self, inputs: Set[str], as_text: Set[str], derived: Set[str], coded: Set[str]) -> Scan:
        if unknown := sorted(inputs - set(self.names)):
            hint = suggest(unknown[0], self.names, "columns")
            raise DataError(f"the data has no column `{unknown[0]}`", hint, key=("data",))
        if self.spec.simulate is not None:
            return blank_rows(self.spec.simulate, len(self.spec.derive), self.runner)
        rules = {name: self._rule(name, name in as_text, name in derived) for name in self.names if name in inputs}
        rules |= {name: replace(rules[name], coded=True) for name in coded & rules.keys()}
        case_checked = {name for name in rules if name in derived or not self._declared(name).levels} - {self.spec.id}
        hashing = ThreadPoolExecutor(1)
        try:
            digests = [hashing.submit(sha256, file.reader.path) for file in self.files if file.reader.path]
            read = scan(self.files, rules, self.runner, Review.of(self.spec), case_checked)
            with reading(self.spec.path or ""):
                files = tuple(replace(file, sha256=digest.result()) for file, digest in zip(read.files, digests))
                files += tuple(file for file in read.files if file.query)  # its rows were hashed as they came
        finally:
            hashing.shutdown(wait=False, cancel_futures=True)
        if not sum(read.sizes):
            message = f"there is a header but no row in {listing(file.path for file in read.files)}"
            raise DataError(message, "export the data again", key=("data", "path"))
        return replace(read, files=files)

    def _rule(self, name: str, as_text: bool, overwritten: bool) -> ColumnRule:
        declared = self._declared(name)
        if overwritten:  # what is declared describes the derived column, except for how the file writes dates
            declared = UNDECLARED.model_copy(update={"format": declared.format})
        rule = ColumnRule.of(name, declared, self.spec.na, self.spec.decimal)
        return replace(rule, type="factor") if as_text else rule

    def _with_generated(self, read: Scan, recipe: Recipe, seed: int) -> tuple[Scan, Recipe]:
        """The rows gain their random draws and sequences, and the recipe loses the steps that made those."""
        simulation = self.spec.simulate is not None
        names = [step.name for step in recipe.steps if step.name not in read.kinds and is_generated(step, simulation)]
        if names:
            read = attach(generate(recipe.steps, names, sum(read.sizes), seed), read)
        steps = tuple(step for step in recipe.steps if step.name not in names)
        own = read.kinds.keys() - {step.name for step in steps}
        levels = {
            name: declared.level_names
            for name, declared in self.spec.columns.items()
            if declared.levels and name in own
        }
        return read, replace(recipe, steps=steps, levels=levels)

    def _columns(self, wanted: Set[str], as_text: Collection[str], found: Audit) -> dict[str, ColumnInfo]:
        labels = {
            name: file.reader.labels.get(own)
            for file in self.files[:1]
            for name, own in zip(file.names, file.reader.header)
            if name not in self.spec.derive
        }

        def info(name: str) -> ColumnInfo:
            kind, declared = "factor" if name in as_text else found.kinds[name], self._declared(name)
            return ColumnInfo(name, kind, declared.label or labels.get(name), declared.unit)

        return {name: info(name) for name in (*self.names, *self.spec.derive) if name in wanted}

    def _dataset(
        self,
        columns: Mapping[str, ColumnInfo],
        read: Scan,
        recipe: Recipe,
        blocks: Rows[Prepared],
        found: Audit,
        numbered: Set[str],
    ) -> Dataset:
        references = {
            name: found.with_reference(name, declared.reference)
            for name, declared in self.spec.columns.items()
            if declared.reference is not None
        }
        kinds: dict[str, Kind] = {name: "number" if name in numbered else info.type for name, info in columns.items()}
        final = partial(_split_off, kinds, references)
        labels: dict[str, Kind] = dict.fromkeys(numbered, "factor")
        input_orders = {name: own.order for name, own in read.cell_counts.items() if own.order} | dict(recipe.levels)
        offsets = {
            name: clock_offset(ColumnRule(name), read.cell_counts[name])
            for name, kind in read.kinds.items()
            if kind == "date"
        }
        return Dataset(
            rows=blocks.map(partial(final, False)),
            holdout=blocks.map(partial(final, True)) if recipe.holdout else None,
            columns=columns,
            files=read.files,
            rows_read=sum(read.sizes),
            rows_filtered=sum(read.sizes) - found.kept,
            rows_held_out=found.held_out,
            filters=tuple(
                FilterStep(name=str(key[2]) if key[2:] else condition, condition=condition, removed=removed)
                for (key, condition), removed in zip(self.spec.filters.items(), found.removed)
            ),
            locator=read.locator,
            training=Training(
                spec=self.spec,
                folder=self.folder,
                names=self.names,
                inputs={**read.kinds, **labels},
                kinds={**found.kinds, **labels},
                steps=recipe.steps,
                input_orders=input_orders,
                orders={**found.orders, **references},
                offsets=offsets,
            ),
        )


def _split_off(
    kinds: Mapping[str, Kind], orders: Mapping[str, tuple[str, ...]], held_out: bool, block: Prepared
) -> Table:
    """This returns the block's rows that are `held_out`, or the others, with their final types and orders of levels."""
    table, mask = block.table, block.held_out
    columns = {name: table[name].as_factor() if kind == "factor" else table[name] for name, kind in kinds.items()}
    for name in orders.keys() & columns.keys():
        columns[name] = columns[name].with_levels(orders[name])
    return Table(columns, table.row).where(mask == held_out)
