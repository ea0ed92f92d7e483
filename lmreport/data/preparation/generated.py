"""Random draws and sequences span all rows, so they are made here: no block could compute them by itself."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

import numpy as np

from lmreport.blocks import Column, Rows, Runner, Table, stream
from lmreport.data import sizes
from lmreport.data.preparation.recipe import Derived, behind
from lmreport.data.scan import Scan, typed_table
from lmreport.data.typing.cell_counts import CellCounts
from lmreport.formula import Node, names_in, simulating
from lmreport.formula.functions import RANDOM, SEQUENCES
from lmreport.formula.learners import LEARNERS
from lmreport.formula.tree import Branch, Call, Chain


def _draws(node: Node) -> bool:
    """This says whether the tree draws or counts along the rows, other than in `cut`'s breaks or `%in%`'s choices."""
    if isinstance(node, Call) and (node.function in RANDOM or node.function in SEQUENCES):
        return True
    if not isinstance(node, Branch):
        return False
    first_only = (isinstance(node, Call) and node.function in LEARNERS and node.function != "interaction") or (
        isinstance(node, Chain) and "%in%" in node.operators
    )
    return any(map(_draws, node.operands[: 1 if first_only else None]))


def is_generated(step: Derived, simulation: bool) -> bool:
    if names_in(step.node):
        return simulation and _draws(step.node)
    return simulation or _draws(step.node) or (isinstance(step.node, Chain) and ":" in step.node.operators)


def generate(steps: Sequence[Derived], names: Sequence[str], rows: int, seed: int) -> dict[str, Column]:
    table = Table({}, np.arange(1, rows + 1))
    for step in behind(steps, names)[0]:
        table = step(table, simulating(stream(seed, "simulate", step.name)))
    return {name: table[name] for name in names}


def blank_rows(rows: int, width: int, runner: Runner) -> Scan:
    """The blank rows are those of a simulation, before they have columns."""
    parts = sizes.slices(rows, sizes.block_rows(width))
    loaders = (partial(typed_table, {}, part.start + 1, (part.stop - part.start, {})) for part in parts)
    return Scan(Rows.loading(loaders, runner), [part.stop - part.start for part in parts], {}, {})


def _assign(columns: Mapping[str, Column], table: Table) -> Table:
    return table.assign(columns)


def attach(columns: Mapping[str, Column], read: Scan) -> Scan:
    """Each block gets its own part of these columns."""
    parts = (slice(end - size, end) for size, end in zip(read.sizes, accumulate(read.sizes)))
    rows = read.rows.map_each(partial(_assign, {name: c.take(part) for name, c in columns.items()}) for part in parts)
    cell_counts = {
        name: CellCounts(levels=dict.fromkeys(column.levels, 0), order=column.levels if column.ordered else None)
        for name, column in columns.items()
    }
    kinds = {name: column.kind for name, column in columns.items()}
    return replace(read, rows=rows, kinds={**read.kinds, **kinds}, cell_counts={**read.cell_counts, **cell_counts})
