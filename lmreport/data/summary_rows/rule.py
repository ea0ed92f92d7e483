"""This module decides which lines with values are not rows.

A line is left out only if arithmetic shows that it summarizes other rows. One that looks like a summary or a comment,
where that cannot be shown, is doubtful and stops the run. Every other line is a row.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from lmreport.blocks import Array
from lmreport.data.summary_rows.appearance import Appearance
from lmreport.data.summary_rows.arithmetic import NumberColumns
from lmreport.data.summary_rows.contents import Contents
from lmreport.data.summary_rows.ends import near_summaries
from lmreport.data.summary_rows.search import SummarySearch


class Decision(NamedTuple):
    """A line is `left out` for a reason, or is `doubtful`, or is doubtful only `if apart` from the rows above it."""

    outcome: Literal["left out", "doubtful", "if apart"]
    reason: str = "summary"
    inferred: bool = False  # it is a summary without a word to say so


def rows_with(decisions: Mapping[int, Decision], outcome: str) -> list[int]:
    return sorted(row for row, decision in decisions.items() if decision.outcome == outcome)


def judge(
    columns: Sequence[Contents],
    real: Collection[str] = (),
    whole: bool = True,
    hidden: Array | None = None,
    known: Collection[int] = (),
) -> dict[int, Decision]:
    """Each line that may not be a row gets a decision; lines count from 0. One with a `real` label is a row.

    The columns hold the `whole` table, or only a part. If it is condensed, `hidden` has the moments of the rows that
    it lacks, and the `known` rows were proven to be summaries before. The result does not repeat those.
    """
    rows = len(columns[0].numbers)
    if rows < 2:
        return {}
    look, decisions = Appearance(columns, rows), dict[int, Decision]()
    declared = np.any([column.has_label(real) for column in columns], axis=0)
    marks = {"note": look.noted | look.heading, "comment": look.commented, "header": look.repeats_header}
    for reason, mask in marks.items():
        for row in np.flatnonzero(mask & ~declared).tolist():
            decisions[row] = Decision("doubtful" if look.has_numbers[row] else "left out", reason)
    others = np.delete(np.arange(rows), list(decisions))
    if decisions:
        look = Appearance([column.take(others) for column in columns], len(others))
    if not look.measures or look.rows < 3:
        return decisions
    with np.errstate(all="ignore"):
        measured = [i for i, column in enumerate(look.columns) if column in look.measures]
        values = np.column_stack([column.numbers for column in look.measures])
        numbers = NumberColumns(values, None if hidden is None else hidden[others][:, :, measured])
        search = SummarySearch(look, numbers, declared[others], whole)
        earlier = set(np.flatnonzero(np.isin(others, list(known))).tolist())
        search.run(earlier)
        unproven = np.setdiff1d(np.flatnonzero(search.eligible), list(search.proven))
        marked, unmarked = near_summaries(look, numbers, unproven) if whole else ((), ())
        found = dict.fromkeys(unmarked, Decision("if apart"))
        found |= dict.fromkeys([*search.doubtful(), *marked], Decision("doubtful"))
    for row, reason in search.reasons().items():
        found[row] = Decision("left out", reason, inferred=reason != "note" and not look.wording[row])
    return decisions | {int(others[row]): decision for row, decision in found.items() if row not in earlier}
