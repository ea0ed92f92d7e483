"""Opening the data, which finds its columns' names; and loading it, which reads those that are needed."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lmreport.blocks import Array, Column, Rows, Runner, Table
from lmreport.blocks.store import Held
from lmreport.data import sizes
from lmreport.data.audit import Audit, audit
from lmreport.data.cells import fold
from lmreport.data.dataset import ColumnInfo, Dataset
from lmreport.data.declared import Limits, check_declarations, constrains
from lmreport.data.files import find_files, sha256, shown
from lmreport.data.formats import FORMATS, memory, open_file, refuse_keys
from lmreport.data.formats.reader import Reader, reading
from lmreport.data.generated import attach, generate, is_generated
from lmreport.data.new_rows import Training
from lmreport.data.recipe import UNDECLARED, Recipe, behind
from lmreport.data.scan import Opened, Scan, numbered, respell, scan
from lmreport.data.survey import Rule
from lmreport.errors import DataError, Mistakes, SpecError, blame, listing, suggest
from lmreport.formula import names_in
from lmreport.spec import DataSpec, Source

if TYPE_CHECKING:
    import pandas


def open_data(
    spec: DataSpec, source: Source, mentioned: Sequence[str], runner: Runner, frame: pandas.DataFrame | None = None
) -> DataSource:
    """Find the files and their headers, with the help of the names that are `mentioned` anywhere in the spec."""
    check_declarations(spec.columns)
    # Where the spec has both `height` and a derived `Height`, the file's column is the first.
    spellings = sorted(mentioned, key=spec.derive.__contains__)
    files = []
    with blame("data", "path"):
        for reader in _readers(spec, source, {fold(name) for name in mentioned}, frame):
            files.append(Opened(reader, respell(reader.header, spellings)))
            spellings += sorted(set(files[-1].names).difference(spellings, [""]))
    names = tuple(dict.fromkeys(name for file in files for name in file.names if name))
    return DataSource(names, spec, source.folder, tuple(files), runner)


def _readers(spec: DataSpec, source: Source, mentioned: Collection[str], frame: object) -> list[Reader]:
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
        return [memory.open_frame(frame)]
    if not spec.path:
        raise SpecError("the spec names no data", "write `data: file.csv`, or give `data` a `path` or `simulate`")
    suffixes = [suffix for own in FORMATS.values() for suffix in own]
    paths = find_files(source.path(("data", "path"), ""), spec.path, suffixes)
    return [open_file(path.absolute(), shown(path, source.folder), spec, mentioned) for path in paths]


@dataclass(frozen=True, eq=False)
class DataSource:
    names: tuple[str, ...]
    spec: DataSpec
    folder: Path
    files: tuple[Opened, ...]
    runner: Runner

    def load(self, wanted: Sequence[str], seed: int, as_text: Sequence[str] = ()) -> Dataset:
        """Read, type, filter, derive and check. Tables hold the `wanted` columns, and the `as_text` ones as factors."""
        wanted = list(dict.fromkeys((*wanted, *as_text)))
        recipe = Recipe.of(self.spec)
        checked = [name for name, declared in self.spec.columns.items() if constrains(declared)]
        steps, inputs = behind(recipe.steps, [*wanted, *checked, *names_in(*recipe.tests)])
        # A column that an expression or a limit uses keeps its type until the end.
        computed = {*names_in(*recipe.tests, *(step.node for step in steps)), *checked}
        read = self._read(inputs, set(as_text) - computed, {step.name for step in steps})

        generated = [step.name for step in steps if is_generated(step, not self.files)]
        columns = generate(steps, generated, sum(read.sizes), seed)
        rows = attach(columns, read.rows, read.sizes) if columns else read.rows
        ordinary = tuple(step for step in steps if step.name not in columns)
        own = {*read.kinds, *columns} - {step.name for step in ordinary}
        recipe = replace(
            recipe, steps=ordinary, levels={n: d.levels for n, d in self.spec.columns.items() if d.levels and n in own}
        )
        recipe.check_texts({n: s.levels for n, s in read.surveys.items()} | {n: c.levels for n, c in columns.items()})

        suspect = [name for name, found in read.surveys.items() if found.infinite] + [step.name for step in steps]
        with read.locator.placing():
            recipe = recipe.frozen(rows)
            blocks = rows.map(recipe).cache() if ordinary or recipe.tests or recipe.levels else rows.map(recipe)
            found = audit(
                blocks, [Limits(n, self.spec.columns.get(n, UNDECLARED)) for n in dict.fromkeys(checked + suspect)]
            )
        self._judge(found, read)
        return self._dataset(wanted, as_text, read, columns, recipe, blocks, found)

    def _read(self, inputs: Collection[str], as_text: Collection[str], derived: Collection[str]) -> Scan:
        if unknown := sorted(set(inputs).difference(self.names)):
            raise DataError(
                f"the data has no column `{unknown[0]}`", suggest(unknown[0], self.names, "columns"), key=("data",)
            )
        if self.spec.simulate is not None:
            parts = sizes.slices(self.spec.simulate, sizes.block_rows(len(self.spec.derive)))
            counts = [part.stop - part.start for part in parts]
            empty = Rows.loading((Held((count, {})) for count in counts), self.runner)
            return Scan(empty.map_each(partial(numbered, {}, part.start + 1) for part in parts), counts, {}, {})
        rules = {name: self._rule(name, name in as_text, name in derived) for name in self.names if name in inputs}
        listed = {name for name, declared in self.spec.columns.items() if declared.levels and name not in derived}
        paths = [file.reader.path for file in self.files if file.reader.path]
        hashing = ThreadPoolExecutor(1)
        try:
            digests = [hashing.submit(sha256, path) for path in paths]
            read = scan(self.files, rules, self.runner, cased=rules.keys() - listed - {self.spec.id})
            with reading(self.spec.path or ""):
                files = tuple(replace(file, sha256=digest.result()) for file, digest in zip(read.files, digests))
        finally:
            hashing.shutdown(wait=False, cancel_futures=True)
        if not sum(read.sizes):
            raise DataError(
                f"{listing(file.path for file in read.files)} has a header but no rows", key=("data", "path")
            )
        return replace(read, files=files)

    def _rule(self, name: str, as_text: bool, overwritten: bool) -> Rule:
        declared = self.spec.columns.get(name, UNDECLARED)
        if overwritten:  # what is declared describes the derived column, except for how the file writes dates
            declared = UNDECLARED.model_copy(update={"format": declared.format})
        rule = Rule.of(name, declared, self.spec.na, self.spec.decimal)
        return replace(rule, type="factor") if as_text else rule

    def _judge(self, found: Audit, read: Scan) -> None:
        mistakes = Mistakes()
        for name, mistake in found.broken.items():
            with (
                mistakes.gather(*(("data", "derive", name) if name in self.spec.derive else ("data",))),
                read.locator.placing(name),
            ):
                raise DataError.of([mistake])
        mistakes.raise_any()
        if not found.kept:
            hint = "a row goes if the condition is false or missing there"
            raise DataError(f"the `filter` keeps none of the {sum(read.sizes):,} rows", hint, key=("data", "filter"))
        if found.held_out == found.kept:
            hint = "its condition must be true only for the rows to set aside"
            raise DataError(f"the `holdout` takes all {found.kept:,} rows", hint, key=("data", "holdout"))

    def _dataset(
        self,
        wanted: Sequence[str],
        as_text: Sequence[str],
        read: Scan,
        generated: Mapping[str, Column],
        recipe: Recipe,
        blocks: Rows[tuple[Table, Array]],
        found: Audit,
    ) -> Dataset:
        references = {
            n: found.with_reference(n, d.reference) for n, d in self.spec.columns.items() if d.reference is not None
        }
        names = tuple(name for name in dict.fromkeys((*self.names, *self.spec.derive)) if name in set(wanted))
        final = partial(_final, names, frozenset(as_text), references)
        labels = {
            name: file.reader.labels.get(own)
            for file in self.files[:1]
            for name, own in zip(file.names, file.reader.header)
            if name not in self.spec.derive
        }
        columns = {}
        for name in names:
            declared = self.spec.columns.get(name, UNDECLARED)
            kind = "factor" if name in as_text else found.kinds[name]
            columns[name] = ColumnInfo(name, kind, declared.label or labels.get(name), declared.unit)
        inputs = {**read.kinds, **{name: column.kind for name, column in generated.items()}}
        input_orders = {name: s.order for name, s in read.surveys.items() if s.order} | dict(recipe.levels)
        training = Training(
            self.spec,
            self.folder,
            self.names,
            inputs,
            found.kinds,
            recipe.steps,
            input_orders,
            {**found.orders, **references},
        )
        return Dataset(
            rows=blocks.map(partial(final, False)),
            holdout=blocks.map(partial(final, True)) if recipe.holdout else None,
            columns=columns,
            files=read.files,
            rows_read=sum(read.sizes),
            rows_filtered=sum(read.sizes) - found.kept,
            rows_held_out=found.held_out,
            locator=read.locator,
            training=training,
        )


def _final(
    names: Sequence[str],
    as_text: Collection[str],
    orders: Mapping[str, tuple[str, ...]],
    held_out: bool,
    block: tuple[Table, Array],
) -> Table:
    table, mask = block
    columns = {name: table[name].as_factor() if name in as_text else table[name] for name in names}
    columns |= {
        name: Column("factor", columns[name].codes(order), order, True)
        for name, order in orders.items()
        if name in columns
    }
    return Table(columns, table.row).where(mask == held_out)
