"""Among many responses, each model reads a table without the others, so that a pass costs what it would alone."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from lmreport.blocks import Local, Rows, Table
from lmreport.formula import names_in
from lmreport.pipeline.planning.plan import Plan

_FEW = 12  # models, or responses
_GATHERED_CELLS = 2**25
_GATHERED_ROWS = 2**18


@dataclass(frozen=True, eq=False)
class RowsByResponse:
    whole: Rows[Table]
    common: tuple[str, ...] | None = None  # the columns that are no model's response, where responses are many

    @staticmethod
    def of(plan: Plan, rows: Rows[Table]) -> RowsByResponse:
        """A wide table's blocks have few rows each, so they become one if that fits in memory."""
        responses = set(names_in(*(formula.response for formula in plan.formulas.values())))
        if len(plan.formulas) <= _FEW:
            return RowsByResponse(rows)
        n, names = rows.reduce(len), tuple(next(iter(rows)).columns)
        small = n <= _GATHERED_ROWS and n * len(names) <= _GATHERED_CELLS
        runner = rows.runner if isinstance(rows.runner, Local) else None  # a cluster would be sent the block each pass
        whole = Rows.of([Table.concat(list(rows))], runner) if small else rows.cache(spill=True)
        if len(responses) <= _FEW:
            return RowsByResponse(whole)
        common = tuple(name for name in names if name not in responses or name == plan.spec.data.id)
        return RowsByResponse(whole, common)

    def reading(self, columns: Iterable[str]) -> Rows[Table]:
        """The rows are returned with these columns, and with all that are not a response."""
        if self.common is None:
            return self.whole
        return self.whole.map(partial(Table.select, names=tuple(dict.fromkeys((*self.common, *columns)))))
