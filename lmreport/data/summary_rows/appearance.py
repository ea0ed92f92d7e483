"""This module finds what the labels and gaps of each row suggest, before any arithmetic."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lmreport.blocks import Array
from lmreport.data.summary_rows.contents import (
    HASH,
    NOTE_START,
    OWN_NAME,
    Contents,
    occurrences,
    run_ends,
    run_starts,
    shape_code,
)
from lmreport.data.summary_rows.labels import SCALE, Wording


@dataclass(frozen=True, eq=False)
class Appearance:
    """Each property has an item for each row, unless it says otherwise."""

    columns: Sequence[Contents]
    rows: int

    def _any(self, masks: Iterable[Array]) -> Array:
        found = np.zeros(self.rows, bool)
        for mask in masks:
            found |= mask
        return found

    @cached_property
    def _filled_cells(self) -> Array:
        return np.asarray(sum(column.filled.astype(np.int8) for column in self.columns))

    @cached_property
    def measures(self) -> list[Contents]:
        """The measures are the columns that a summary would summarize."""
        return [column for column in self.columns if column.holds_numbers and not column.counts_rows]

    @cached_property
    def descriptors(self) -> list[Contents]:
        """The descriptors are the columns that say which row this is: ids, groups and dates, filled in most rows."""
        naming = (c for c in self.columns if not c.holds_numbers or c.counts_rows or c.in_runs)
        return [
            column for column in naming if (4 if column is self.columns[0] else 2) * column.filled.sum() > self.rows
        ]

    @cached_property
    def groupings(self) -> list[Contents]:
        """The groupings are the columns by whose runs of equal cells the table may have subtotals."""
        return [column for column in self.columns if column.in_runs][:3]

    @cached_property
    def has_numbers(self) -> Array:
        return self._any(column.numeric for column in self.columns if column.holds_numbers)

    @cached_property
    def _worded(self) -> tuple[Array, Array]:
        """This returns each row's strongest `Wording`, and the hash of the cell that has it."""
        wording, label = np.zeros(self.rows, np.int8), np.zeros(self.rows, np.int64)
        for column in self.columns:
            # `N` for no and `SD` for South Dakota are levels where they are common.
            if column.wordings.any():
                common = (column.wordings == Wording.AMBIGUOUS) & (3 * column.repeats > max(self.rows, 3))
                stronger = (column.wordings > wording) & ~common
                wording[stronger], label[stronger] = column.wordings[stronger], column.labels[stronger]
        return wording, label

    @property
    def wording(self) -> Array:
        return self._worded[0]

    @property
    def label(self) -> Array:
        """A row's label is the hash of the cell that has the `wording`."""
        return self._worded[1]

    def share(self, mask: Array) -> Array:
        """Each row gets the share of the rows with its `label` that are in the mask."""
        group = np.unique(self.label, return_inverse=True)[1]
        return np.asarray((np.bincount(group, mask) / np.bincount(group))[group])

    @cached_property
    def irregular(self) -> Array:
        """An irregular row lacks an id or a group, or has words where the others have a number, a code or a date."""
        words = (column.is_text for column in self.columns if column.holds_numbers)
        gaps = (~column.filled for column in self.descriptors)
        coded = (c for c in self.descriptors if 2 * c.has_digits.sum() > (c.filled & (c.wordings == 0)).sum())
        misshapen = (column.is_text & ~column.has_digits for column in coded)
        return self._any([*words, *gaps, *misshapen])

    @cached_property
    def unique_label(self) -> Array:
        """This marks rows with a label of their own in a column of groups, or one that only occurs between groups."""
        lone = [(column.repeats == 1) & column.is_text for column in self.descriptors]
        for column in self.groupings:
            in_a_run = column.keys[~(run_starts(column.keys) & run_ends(column.keys))]
            lone.append(column.is_text & ~np.isin(column.keys, in_a_run))
        return self._any(mask for mask in lone if 3 * mask.sum() <= self.rows)

    @cached_property
    def closes_group(self) -> Array:
        """A row closes a group if its summary word stands between two runs of a group, as `A Total` does."""
        found = np.zeros(self.rows, bool)
        for column in self.groupings:
            worded = column.wordings != 0
            keys = np.r_[0, column.keys[~worded], 0]
            above = np.cumsum(~worded)
            alone = run_starts(column.keys) & run_ends(column.keys)
            found |= worded & alone & (keys[above] != keys[above + 1])
        if found.any():  # a level may fall between two runs by chance, but not most of the times that it occurs
            found &= (self.share(found) >= 0.75) & ~(self.on_a_scale & (occurrences(self.label) == 1))
        return found

    @cached_property
    def on_a_scale(self) -> Array:
        """A row is on a scale if its summary word is a likely level, as `Média` is beside a rare `Alta`."""
        return self._any(
            column.wordings >= Wording.SUMMARY
            for column in self.columns
            if column.wordings.any() and column.has_label(SCALE).any()
            if (column.repeats[(column.wordings == 0) & column.filled] <= 2).any()
        )

    @cached_property
    def ordinary(self) -> Array:
        """A row is ordinary if it is named as the others are: by a shared group, a code, a date or a running number."""
        named = (c.filled & ((c.repeats > 1) | c.has_digits | c.numeric) for c in self.descriptors)
        return self._any(named) & ~self.irregular & ~self.unique_label & (self.wording == 0)

    @cached_property
    def commented(self) -> Array:
        """A row is commented if it starts with `#`, unless the table's ids do."""
        first = self.columns[0]
        marked = first.starts == HASH
        if not marked.any() or 2 * (marked & self.has_numbers).sum() >= max(1, self.has_numbers.sum()):
            return np.asarray(marked & ~self.has_numbers & (self._filled_cells == 1))
        if first.holds_numbers:
            return np.asarray(marked)
        # `#12` among `A12` and `B7` is an id of another series, and `#B8` is one of theirs.
        others = np.r_[first.shapes[~marked], shape_code("a"), shape_code("1") * first.numeric.any()]
        return np.asarray(marked & (np.isin(first.shapes, others) | ~self.has_numbers))

    @cached_property
    def noted(self) -> Array:
        """This marks rows at the table's end that start like a note, such as `Source: a census`, if few others do."""
        marked = self.columns[0].starts == NOTE_START
        last = trailing(marked | (self.wording >= Wording.SUMMARY))
        return np.asarray(marked & (last[marked].all() and 2 * marked.sum() < self.rows))

    @cached_property
    def repeats_header(self) -> Array:
        named = sum((column.starts == OWN_NAME).astype(np.int8) for column in self.columns)
        return np.asarray((named > 1) & (named == self._filled_cells))

    @cached_property
    def lone_label(self) -> Array:
        """A lone label is a row of one cell of text that is found in no other row."""
        single = (self._filled_cells == 1) & ~self.has_numbers
        return self._any(single & c.is_text & (occurrences(c.labels) == 1) for c in self.columns if single.any())

    @cached_property
    def heading(self) -> Array:
        """A heading is a row of one text cell, such as `Block 2`, unlike its column's cells in rows with numbers."""
        if not (self.lone_label.any() and self.has_numbers.any()):
            return np.zeros(self.rows, bool)
        texts = (column for column in self.columns if not column.holds_numbers)
        unlike = self._any(c.filled & ~np.isin(c.shapes, c.shapes[self.has_numbers]) for c in texts)
        return np.asarray(self.lone_label & unlike)


def leading(mask: Array) -> Array:
    """This marks the run of true items that starts the mask."""
    return np.logical_and.accumulate(mask)


def trailing(mask: Array) -> Array:
    """This marks the run of true items that ends the mask."""
    return leading(mask[::-1])[::-1]
