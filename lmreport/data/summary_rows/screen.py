"""The columns that are being read anyway give signs that a large text file may hold summaries.

Judging every row reads the file once more, with all its columns. A file that shows none of these signs is spared that.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from lmreport.blocks import Array, Column, Rows
from lmreport.data.formats.reader import Cells
from lmreport.data.summary_rows.appearance import Appearance
from lmreport.data.summary_rows.arithmetic import STALE, last_digit
from lmreport.data.summary_rows.contents import OWN_NAME, Contents
from lmreport.data.summary_rows.labels import RARE, Wording
from lmreport.data.summary_rows.rule import judge
from lmreport.data.typing.cell_counts import CellCounts
from lmreport.data.typing.numbers import POINT

_MOST_COLUMNS = 3
_FAR = 8  # standard deviations. Sums of under 64 rows are nearer, but they also show in the file's first rows.
_UNLIKELY = 0.02
_MOST_LEVELS = 2000
_NEAR = 0.03  # standard deviations by which rounding may move a mean that is still evidence
_SAMPLE = 200


@dataclass(frozen=True)
class Totals:
    """The totals and the extreme cell of one block's column of numbers show whether it may hold a summary."""

    count: int
    sum: float
    squares: float
    ends: Array  # its first and last cells
    at: int = -1  # the position of its largest cell, if that is far from the others
    peak: float = np.nan  # that cell
    before_peak: float = 0  # the sum of all rows above it
    chance: float = 1  # that it should be the sum of some rows right above it, if it is


@dataclass(frozen=True)
class BlockSigns:
    totals: Mapping[str, Totals]
    odd_label: bool


def block_signs(columns: Mapping[str, Column], cell_counts: Mapping[str, CellCounts], mark: str | None) -> BlockSigns:
    """A block's signs are the totals of its first columns of numbers, and whether a rare label is like a summary's."""
    numbers = {name: column.values for name, column in columns.items() if column.kind == "number" and len(column)}
    odd = False
    for name, column in columns.items():
        if column.kind != "factor":
            continue
        counts = cell_counts[name].counts
        numeric = sum(count for form, count in counts.items() if form.kind == "number")
        if 2 * numeric > len(column):
            odd |= any(form.kind == "factor" for form in counts)
            if len(numbers) < 2:
                numbers[name] = Contents.of(column, name, mark or POINT).numbers
        elif len(column.levels) <= _MOST_LEVELS:
            levels = Contents.of(Column.of_text(column.levels), name, POINT)
            marked = np.flatnonzero((levels.wordings > Wording.AMBIGUOUS) | (levels.starts == OWN_NAME))
            odd |= any(np.count_nonzero(column.values == code) <= RARE for code in marked)
    return BlockSigns({name: _totals(values) for name, values in list(numbers.items())[:_MOST_COLUMNS]}, odd)


def _totals(values: Array) -> Totals:
    ends, count, total = values[[0, -1]], len(values), values.sum()
    if not np.isfinite(total):
        present = np.isfinite(values)
        values = np.where(present, values, 0)
        count, total = int(present.sum()), values.sum()
    squares, mean = float(values @ values), total / max(count, 1)
    at = max(int(values.argmax()), int(values.argmin()), key=lambda i: abs(values[i] - mean))
    if (values[at] - mean) ** 2 <= _FAR**2 * (squares / max(count, 1) - mean**2):
        return Totals(count, total, squares, ends)
    above, peak = np.cumsum(values[:at][::-1]), values[at]
    chance = _digit(peak) / np.abs(values).mean() if _equal(above[2:], peak).any() else 1
    return Totals(
        count, total, squares, ends, at=at, peak=peak, before_peak=above[-1] if at else 0, chance=min(chance, 1)
    )


def _digit(cell: float) -> float:
    return float(last_digit(np.array([cell]))[0])


def _equal(expected: Array | float, cell: float) -> Array:
    return np.asarray(np.abs(expected - cell) <= _digit(cell) / 2 + 1e-9 * abs(cell))


def _chances(blocks: Sequence[Totals]) -> Iterator[tuple[tuple[int, int], float]]:
    """This yields the block and position of each row that this column suggests, with the chance of its match."""
    count, total, squares = (sum(getattr(block, key) for block in blocks) for key in ("count", "sum", "squares"))
    before = 0.0
    for i, block in enumerate(blocks):
        if block.at >= 0:
            sums = np.array([before + block.before_peak, total - block.peak])
            whole = (i, block.at) == (0, 0) or (np.abs(sums - block.peak) <= STALE * np.abs(sums)).any()
            yield (i, block.at), 0 if whole else block.chance
        before += block.sum
    for end, cell in enumerate((blocks[0].ends[0], blocks[-1].ends[1])):
        mean = (total - cell) / max(count - 1, 1)
        deviation = np.sqrt(max(squares - cell**2 - (total - cell) * mean, 0) / max(count - 2, 1))
        if not np.isnan(cell):
            matches = _equal(np.array([total - cell, mean, deviation]), cell).any()
            yield (-1, end), min(1, _digit(cell) / deviation) if matches else 1 / _UNLIKELY


def lone_means(blocks: Rows[Cells], signs: Sequence[BlockSigns]) -> list[Array]:
    """This returns each block's rows that are the mean of those above them, or of all, where chance is unlikely."""
    names = [name for name in signs[0].totals if all(name in found.totals for found in signs)]
    moments = np.array([[(t.count, t.sum, t.squares) for t in map(g.totals.__getitem__, names)] for g in signs])
    above = np.cumsum(moments, axis=0) - moments
    finders = (partial(_means_in, names, before, moments.sum(axis=0)) for before in above)
    return list(blocks.map_each(finders))


def _means_in(names: Sequence[str], above: Array, whole: Array, cells: Cells) -> Array:
    """This returns a block's `lone_means`. `above` and `whole` have each named column's count, sum and squares."""
    at, chance = np.arange(0), None
    for name, (count_above, sum_above, _), (count, total, squares) in zip(names, above, whole):
        if cells[1][name].kind != "number" or not (variance := squares / count - (total / count) ** 2) > 0:
            continue
        values, deviation = cells[1][name].values, np.sqrt(variance)
        present = np.isfinite(values)
        # A mean leaves the mean unchanged, so the row itself may be counted.
        running = np.cumsum(np.where(present, values, 0)) + sum_above
        running /= np.maximum((np.arange(1, len(values) + 1) if present.all() else present.cumsum()) + count_above, 1)
        rows = slice(None) if chance is None else at
        error = np.minimum(np.abs(values[rows] - running[rows]), np.abs(values[rows] - total / count))
        near = np.flatnonzero(error < _NEAR * deviation)
        at, chance = (near, np.full(len(near), count)) if chance is None else (at[near], chance[near])
        digit, usual = last_digit(values[at]), last_digit(values[:_SAMPLE][present[:_SAMPLE]])
        chance = chance * digit / deviation / np.where(digit < usual.min(initial=1), _SAMPLE, 1)
        equal = (error[near] <= digit / 2 + 1e-9 * np.abs(values[at])) & (at + count_above > 2)
        at, chance = at[equal], chance[equal]
        if not len(at):
            break
    if not len(at):
        return at
    gaps = (column.missing() for column in cells[1].values() if column.kind == "factor")
    rarity = np.min([np.ones(len(at)), *(np.where(gap[at], gap.mean(), 1) for gap in gaps)], axis=0)
    return np.asarray(at[chance * rarity <= _UNLIKELY])


def suspicious(signs: Sequence[BlockSigns], head: Sequence[Contents], tail: Sequence[Contents]) -> bool:
    """A file is suspicious if its blocks, or all the columns of its first and last rows, show any sign of a summary."""
    if any(found.odd_label for found in signs):
        return True
    joint: dict[tuple[int, int], float] = {}
    for name in signs[0].totals:
        for row, chance in _chances([found.totals[name] for found in signs if name in found.totals]):
            joint[row] = joint.get(row, 1) * chance
    if min(joint.values(), default=1) <= _UNLIKELY:
        return True
    for columns, edge in ((head, 0), (tail, -1)):
        if rows := len(columns[0].numbers):
            look = Appearance(columns, rows)
            odd = (look.irregular, look.unique_label, look.wording != 0, look.noted, look.commented)
            if any(mask[edge] and 20 * mask.sum() <= max(rows, 60) for mask in odd):
                return True
    return bool(judge(head, whole=False))
