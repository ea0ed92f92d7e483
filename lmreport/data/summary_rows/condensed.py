"""A block of a long table is reduced to the rows that could be summaries and the totals of the rows between them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from lmreport.blocks import Array
from lmreport.data.summary_rows.contents import HASH, OWN_NAME, Contents, occurrences

_EDGE = 200  # rows kept at either end of a block, which show what the table's rows look like
_AROUND = 4  # rows kept on either side of one that stands out
_COMMON = 0.01  # a mark on more of the rows would have shown a pattern among the table's first rows


class Condensed(NamedTuple):
    kept: Array  # the positions of the rows in the block
    columns: list[Contents]
    hidden: Array  # count, sum and squared deviations of the rows up to the next one kept: (rows, 3, columns)


def _rare(mask: Array) -> Array:
    return mask & (mask.mean() <= _COMMON)


def _stands_out(columns: Sequence[Contents], rows: int) -> Array:
    found = np.zeros(rows, bool)
    for column in columns:
        worded = column.wordings != 0
        found[worded] |= occurrences(column.labels[worded]) <= _COMMON * rows
        found |= _rare(column.starts == HASH) | (column.starts == OWN_NAME) | _rare(~column.filled)
        found |= _rare(np.r_[False, column.keys[1:] != column.keys[:-1]])
        found |= _rare(column.is_text) | _rare(~column.has_digits)
        if column.holds_numbers:
            found |= _rare(np.abs(column.numbers - np.nanmean(column.numbers)) > 6 * np.nanstd(column.numbers))
    return found


def condensed(columns: Sequence[Contents], suspects: Collection[int], summaries: Collection[int] = ()) -> Condensed:
    """The block keeps its edges, its `suspects` and the rows that stand out, with the moments of the rows between.

    Rows that are known to be `summaries` count in no moments. Those at the edges, and the first and last, are kept,
    since they bound the groups that go on in other blocks.
    """
    rows = len(columns[0].numbers)
    if rows <= 2 * _EDGE:
        return Condensed(np.arange(rows), list(columns), np.zeros((rows, 3, len(columns))))
    ordered = sorted(summaries)
    inner = [row for row in ordered[1:-1] if _EDGE <= row < rows - _EDGE]
    others = np.delete(np.arange(rows), inner)
    columns = [column.take(others) for column in columns] if inner else columns
    marked = _stands_out(columns, len(others)) | np.isin(others, [*suspects, *ordered])
    keep = np.convolve(marked, np.ones(2 * _AROUND + 1), "same") > 0
    keep[:_EDGE] = keep[-_EDGE:] = True
    kept, stretch = np.flatnonzero(keep), np.cumsum(keep) - 1
    hidden = np.zeros((len(kept), 3, len(columns)))
    for i, column in enumerate(columns):
        counted = column.numeric & ~keep
        values, owner = column.numbers[counted], stretch[counted]
        count, total = np.bincount(owner, minlength=len(kept)), np.bincount(owner, values, len(kept))
        squares = np.bincount(owner, (values - total[owner] / count[owner]) ** 2, len(kept))
        hidden[:, :, i] = np.column_stack([count, total, squares])
    return Condensed(others[kept], [column.take(kept) for column in columns], hidden)
