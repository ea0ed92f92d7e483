"""This pass counts the rows, and checks those that are kept against `data.columns`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from lmreport import limits
from lmreport.blocks import Kind, Rows, level_order
from lmreport.data.preparation.recipe import Filter, Prepared
from lmreport.data.scan import Scan
from lmreport.data.typing.declared import ColumnCheck, reference_first
from lmreport.errors import DataError, Mistake


@dataclass(frozen=True)
class Audit:
    kept: int
    held_out: int
    removed: tuple[int, ...]  # by each step of the filter
    kinds: Mapping[str, Kind]
    broken: Mapping[str, Mistake]  # the first in each column
    found: Mapping[str, frozenset[str]]  # the levels of columns that have a reference
    orders: Mapping[str, tuple[str, ...]]  # of the ordered factors

    def __add__(self, later: Audit) -> Audit:
        found = {name: levels | later.found[name] for name, levels in self.found.items()}
        for name, levels in found.items():
            if len(levels) > limits.COLUMN_LEVELS:
                raise DataError(f"`{name}` has over {limits.COLUMN_LEVELS:,} levels", key=("data", "columns", name))
        return replace(
            self,
            kept=self.kept + later.kept,
            held_out=self.held_out + later.held_out,
            removed=tuple(a + b for a, b in zip(self.removed, later.removed)),
            broken={**later.broken, **self.broken},
            found=found,
        )

    def with_reference(self, name: str, reference: str) -> tuple[str, ...]:
        return reference_first(name, self.orders.get(name) or level_order(self.found[name]), reference)


def _audit(checks: Sequence[ColumnCheck], block: Prepared) -> Audit:
    table = block.table
    return Audit(
        kept=len(table),
        held_out=int(block.held_out.sum()),
        removed=block.removed,
        kinds={name: column.kind for name, column in table.columns.items()},
        broken={check.name: mistake for check in checks if (mistake := check.broken(table))},
        found={c.name: frozenset(table[c.name].counts()) for c in checks if c.declared.reference is not None},
        orders={name: column.levels for name, column in table.columns.items() if column.ordered},
    )


def audit(blocks: Rows[Prepared], checks: Sequence[ColumnCheck], filters: Sequence[Filter], read: Scan) -> Audit:
    found = blocks.reduce(partial(_audit, checks))
    if found.broken:
        raise DataError.of(replace(m, place=read.locator.place(m.row or 0, name)) for name, m in found.broken.items())
    if not found.kept:
        hint = "a row goes if the condition is false or missing there"
        step, left = [(step, removed) for step, removed in zip(filters, found.removed) if removed][-1]
        message = f"the `filter` keeps none of the {sum(read.sizes):,} rows"
        if len(filters) > 1:
            message += f": `{step.key[-1]}` removes the last {left:,}"
        raise DataError(message, hint, key=step.key)
    if found.held_out == found.kept:
        hint = "its condition must be true only for the rows to set aside"
        raise DataError(f"the `holdout` takes all {found.kept:,} rows", hint, key=("data", "holdout"))
    return found
