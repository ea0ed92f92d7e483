"""A profile says what a column holds, in a summary that merges across blocks."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from lmreport import limits
from lmreport.blocks.rows import add
from lmreport.blocks.summaries import Moments
from lmreport.blocks.table import Array, Column, Kind, level_order

_FEW = 12


@dataclass(frozen=True)
class Profile:
    """A number has moments, and its values if they are few. A factor has counts, up to `limits.COLUMN_LEVELS`."""

    kind: Kind
    moments: Moments = field(default_factory=Moments)
    few: frozenset[float] | None = None
    counts: Mapping[str, int] = field(default_factory=dict)
    declared: tuple[str, ...] = ()

    @staticmethod
    def of(column: Column, cases: Array | None = None) -> Profile:
        """Each row counts once, or as many times as `cases` says."""
        if column.kind == "factor":
            return Profile("factor", counts=column.counts(cases), declared=column.levels if column.ordered else ())
        few = len(set(column.values[: _FEW + 1].tolist())) <= _FEW and _few(column.values[: 4 * _FEW]) is not None
        counts, declared = (column.counts(cases), ("FALSE", "TRUE")) if column.kind == "logical" else ({}, ())
        return Profile(
            column.kind, Moments.of(column.values, cases), _few(column.values) if few else None, counts, declared
        )

    def __add__(self, other: Profile) -> Profile:
        few = None if self.few is None or other.few is None else self.few | other.few
        counts = self.counts if len(self.counts) > limits.COLUMN_LEVELS else add(self.counts, other.counts)
        few = few if few is not None and len(few) <= _FEW else None
        return Profile(self.kind, self.moments + other.moments, few, counts, self.declared)

    @cached_property
    def levels(self) -> tuple[str, ...]:
        """These are the levels that occur, in order."""
        return tuple(level for level in self.declared if level in self.counts) or level_order(self.counts)

    @property
    def few_values(self) -> Column:
        """These are a number's distinct values in order. There are none if they are many."""
        return Column(self.kind, np.array(sorted(self.few or ())))

    def typical(self) -> Column:
        """The typical value is the mean, or the commonest level, as a column of one row."""
        if not self.counts:
            return Column(self.kind, np.array([self.moments.mean]))
        commonest = max(self.levels, key=self.counts.__getitem__)
        if self.kind == "logical":
            return Column("logical", np.array([commonest == "TRUE"], float))
        return Column.of_text([commonest])


def _few(values: Array) -> frozenset[float] | None:
    distinct = set(values.tolist()) if len(values) <= 4 * _FEW else set(np.unique(values).tolist())
    return frozenset(v for v in distinct if v == v) if len(distinct) <= _FEW else None
