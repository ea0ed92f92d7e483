"""The sets of rows that a line could summarize are held as differences of running totals."""

from __future__ import annotations

import numpy as np

from lmreport.blocks import Array
from lmreport.data.summary_rows.appearance import Appearance
from lmreport.data.summary_rows.arithmetic import NumberColumns
from lmreport.data.summary_rows.contents import run_starts

EDGE = 3  # rows at the end of a table that are tried whatever they look like: a sum, a mean and a standard deviation


class RowSets:
    """A line could summarize these sets of rows, which lie on one side of it. Proven summaries belong to none.

    Positions count from the top if the sets lie `upwards` of the line, and else from the bottom.
    """

    def __init__(
        self, look: Appearance, numbers: NumberColumns, proven: Array, labelled: Array, marked: Array, upwards: bool
    ) -> None:
        self.rows, self.upwards, self.numbers = look.rows, upwards, numbers
        order = slice(None, None, 1 if upwards else -1)
        moments = numbers.moments(order)
        moments[proven[order]] = 0
        self.running = np.concatenate([np.zeros_like(moments[:1]), np.cumsum(moments, axis=0, out=moments)])
        apart = (proven | labelled)[order]
        self.unlabelled = self.running[-1] - numbers.moments(labelled & ~proven).sum(axis=0)
        self.labelled = labelled
        self.last_row = _latest(~apart)
        # A set may start after the last summary, after the last line that may be one, or where its group starts.
        self.breaks = [_latest(mask) + 1 for mask in (proven[order], apart, (proven | marked)[order])]
        for column in look.groupings:
            keys = column.keys[order][np.maximum(_latest(column.filled[order] & ~apart), 0)]
            self.breaks.append(_latest(run_starts(keys)))
        self.first_row = int(np.argmin(apart))

    def between(self, start: int, stop: int) -> Array:
        return np.asarray(self.running[stop] - self.running[start])

    def beside(self, row: int, first: int, previous: int | None) -> Array:
        """This returns the moments of each set, (sets, 3, columns).

        The row is one of a stretch that look alike, which starts at `first`. The stretch before it ended at `previous`.
        """
        at, first, after = (self._position(own) for own in (row, first, previous))
        own = 0 if self.labelled[row] else self.numbers.moments(slice(row, row + 1))[0]
        sets = [self.unlabelled - own]
        # A standard deviation often stands under a mean, and both summarize the same rows.
        ends = {at, first, int(self.last_row[at - 1]) + 1}
        if at >= self.rows - EDGE:
            ends.update(range(at - EDGE + 1, at))
        for end in (end for end in ends if 0 < end <= at):
            starts = {0, self.first_row, *(int(breaks[end - 1]) for breaks in self.breaks), after + 1}
            sets += [self.between(start, end) for start in starts if start < end]
        return np.stack(sets)

    def _position(self, row: int | None) -> int:
        return -1 if row is None else row if self.upwards else self.rows - 1 - row


def _latest(mask: Array) -> Array:
    """Each position gets the last one up to it where the mask is true, or −1."""
    return np.maximum.accumulate(np.where(mask, np.arange(len(mask)), -1))
