"""Lines at either end of a table may be summaries, although their numbers are too coarse to prove it."""

from __future__ import annotations

from itertools import product

import numpy as np

from lmreport.blocks import Array
from lmreport.data.summary_rows.appearance import Appearance
from lmreport.data.summary_rows.arithmetic import STALE, NumberColumns, last_digit, rounding
from lmreport.data.summary_rows.row_sets import EDGE

_FEWEST_ROWS = 3
_NEAR = 0.05  # standard deviations by which a statistic of unrounded numbers may differ from that of the cells
_COARSEST = 0.5  # standard deviations by which anyone would round a summary
_FAR_ABOVE = 3  # times the largest other cell, from which a number near the sum needs no other mark
_COMMON = 0.2  # the share of rows with the same numbers that makes them no sign of a summary


def near_summaries(look: Appearance, numbers: NumberColumns, rows: Array) -> tuple[set[int], set[int]]:
    """This returns the lines at the ends of these `rows` that are near a statistic of the others.

    The first set has those that stand out, and the second those that only a blank line could set apart.
    """
    marked, unmarked = set[int](), set[int]()
    values, total = numbers.values, numbers.moments(rows).sum(axis=0)
    for order, size in product((rows, rows[::-1]), range(1, min(EDGE, len(rows) - _FEWEST_ROWS) + 1)):
        body, end = order[:-size], order[-size:]
        row, ordinary = int(end[0]), look.ordinary[end].any()
        sums, means, sds, _ = numbers.statistics((total - numbers.moments(end).sum(axis=0))[None])[:, 0]
        excess = _excess(values, row, body, sums)
        share = (excess[~np.isnan(values[row])] > _FAR_ABOVE).mean()
        if share > 0.5 or (share == 0.5 and not ordinary):
            marked.add(row)
        elif not ordinary and _is_near(values, row, body, excess > 1, means, sds, look.irregular[row]):
            follows_summary = abs(row - body[-1]) > 1
            if follows_summary or all(_stands_out(look, own, body) for own in end):
                marked.update(end.tolist())
            else:
                unmarked.add(row)
    return marked, unmarked


def _excess(values: Array, row: int, body: Array, sums: Array) -> Array:
    """A cell's excess is its ratio to the body's largest in its column if it is near their sum, and else 0."""
    near = np.abs(values[row] - sums) <= STALE * np.abs(sums)
    return np.asarray(near * np.abs(values[row]) / (np.fmax.reduce(np.abs(values[body])) if near.any() else 1))


def _is_near(values: Array, row: int, body: Array, totals: Array, means: Array, sds: Array, irregular: bool) -> bool:
    """This returns whether the row's cells are all `totals` or means, all standard deviations, or all medians."""
    cells = values[row]
    if not np.nan_to_num(cells[~np.isnan(means)]).any():
        return False
    slack = np.fmin(rounding(cells), _COARSEST * sds) + _NEAR * sds + 1e-11 * np.abs(cells)

    def near(expected: Array) -> Array:
        return np.asarray((np.abs(expected - cells) <= slack) | np.isnan(cells))

    if (totals | near(means)).all() or near(sds).all():
        return bool(irregular or near(values[body]).all(axis=1).mean() < _COMMON)
    medians = ((i, np.nanmedian(values[body, i])) for i in np.flatnonzero(~np.isnan(cells + means)))
    is_median = all(abs(median - cells[i]) <= slack[i] for i, median in medians)
    return bool(is_median and near(values[body]).all(axis=1).mean() < _COMMON)


def _stands_out(look: Appearance, row: int, body: Array) -> bool:
    """A row stands out if it has a gap, a word, a label of its own or more decimals, as no row of the body has."""
    marks = [look.irregular, look.unique_label, *(~column.filled for column in look.columns)]
    if any(mark[row] and not mark[body].any() for mark in marks):
        return True
    digits = (last_digit(np.nan_to_num(column.numbers[np.r_[row, body]])) for column in look.measures)
    return any(own[0] < own[1:].min() for own in digits)
