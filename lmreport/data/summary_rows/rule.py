"""Which lines with values are not rows.

A line is left out only if arithmetic shows that it summarizes other rows. One that looks like a summary or a comment,
where that cannot be shown, is doubtful and stops the run. Every other line is a row.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from lmreport.blocks import Array
from lmreport.data.summary_rows.appearance import Appearance
from lmreport.data.summary_rows.arithmetic import NumberColumns
from lmreport.data.summary_rows.contents import Contents
from lmreport.data.summary_rows.ends import near_summaries
from lmreport.data.summary_rows.search import SummarySearch


@dataclass
class RowDecisions:
    """The decisions say why each row is left out, or what a doubtful one looks like. Rows count from 0."""

    left_out: dict[int, str] = field(default_factory=dict)
    doubtful: dict[int, str] = field(default_factory=dict)
    unlabelled: set[int] = field(default_factory=set)  # the summaries that have no word to say so
    near: set[int] = field(default_factory=set)  # the lines that are doubtful if a blank line sets them apart

    def renumbered(self, numbers: Sequence[int] | Array) -> RowDecisions:
        """Returns the decisions with each row's position replaced by that item of `numbers`."""
        return RowDecisions(
            left_out={int(numbers[row]): reason for row, reason in self.left_out.items()},
            doubtful={int(numbers[row]): kind for row, kind in self.doubtful.items()},
            unlabelled={int(numbers[row]) for row in self.unlabelled},
            near={int(numbers[row]) for row in self.near},
        )

    def __ior__(self, other: RowDecisions) -> RowDecisions:
        self.left_out |= other.left_out
        self.doubtful |= other.doubtful
        self.unlabelled |= other.unlabelled
        self.near |= other.near
        return self


def judge(
    columns: Sequence[Contents],
    real: Collection[str] = (),
    whole: bool = True,
    hidden: Array | None = None,
    known: Collection[int] = (),
) -> RowDecisions:
    """Returns the lines that are left out or doubtful. A row with one of the `real` labels is neither.

    The columns hold the `whole` table, or only a part. If it is condensed, `hidden` has the moments of the rows that
    it lacks, and the `known` rows were proven to be summaries before. The result does not repeat those.
    """
    rows = len(columns[0].numbers)
    if rows < 2:
        return RowDecisions()
    look, decisions = Appearance(columns, rows), RowDecisions()
    declared = np.any([column.has_label(real) for column in columns], axis=0)
    marks = {"note": look.noted | look.heading, "comment": look.commented, "header": look.repeats_header}
    for reason, mask in marks.items():
        for row in np.flatnonzero(mask & ~declared).tolist():
            (decisions.doubtful if look.has_numbers[row] else decisions.left_out)[row] = reason
    others = np.delete(np.arange(rows), [*decisions.left_out, *decisions.doubtful])
    if len(others) < rows:
        look = Appearance([column.take(others) for column in columns], len(others))
    if look.measures and look.rows > 2:
        with np.errstate(all="ignore"):
            measured = [i for i, column in enumerate(look.columns) if column in look.measures]
            values = np.column_stack([column.numbers for column in look.measures])
            numbers = NumberColumns(values, None if hidden is None else hidden[others][:, :, measured])
            search = SummarySearch(look, numbers, declared[others], whole)
            earlier = set(np.flatnonzero(np.isin(others, list(known))).tolist())
            search.run(earlier)
            unproven = np.setdiff1d(np.flatnonzero(search.eligible), list(search.proven))
            marked, near = near_summaries(look, numbers, unproven) if whole else (set(), set())
        decisions |= RowDecisions(
            left_out={row: reason for row, reason in search.reasons().items() if row not in earlier},
            doubtful=dict.fromkeys([*search.doubtful(), *marked], "summary"),
            near=near,
            unlabelled={row for row in search.proven.keys() - earlier if not look.wording[row]},
        ).renumbered(others)
    return decisions
