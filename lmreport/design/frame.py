"""A frame has the rows that a model is fitted to, and knows what its columns hold there."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from lmreport.blocks import Array, Profile, Rows, Table, sample
from lmreport.blocks.summaries import scrambled
from lmreport.formula import Node, evaluate, freeze, names_in, walk
from lmreport.formula.tree import Call, Chain, Name

SAMPLE_ROWS = 5_000  # for Shapiro–Wilk, envelopes and plotted points
_PROBE_ROWS = 500


@dataclass(frozen=True, eq=False)
class Frame:
    rows: Rows[Table]
    completeness: Completeness  # the rule that chose them
    n: int
    profiles: Mapping[str, Profile]
    incomplete: int  # rows left out for a missing value
    missing: Mapping[str, int]  # how many of those each column answers for
    weightless: int  # complete rows left out for having no weight
    fingerprint: int  # equal where frames hold the same rows
    largest: int  # rows of the largest block
    seed: int

    @cached_property
    def learned(self) -> dict[Hashable, Any]:
        """What several models need to know of these rows is kept here, for as long as the rows are."""
        return {}

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "learned"}

    def within(self, rows: Rows[Table]) -> Frame:
        """The new frame holds these rows, which are some of this one's."""
        tally: tuple = rows.reduce(partial(Completeness((), ()).tally, tuple(self.profiles)))
        sizes, n, _, _, profiles, fingerprint = tally
        return replace(self, rows=rows, n=n, profiles=profiles, fingerprint=fingerprint % 2**64, largest=max(sizes))

    @cached_property
    def probe(self) -> Table:
        """The probe holds the first few rows."""
        return next(table for table in self.rows if len(table)).take(slice(_PROBE_ROWS))

    @cached_property
    def sample(self) -> Table:
        """The sample holds all the rows, or SAMPLE_ROWS of them at random."""
        return sample(self.rows, self.n, SAMPLE_ROWS, self.seed)


def _is_missing_with_its_columns(node: Node) -> bool:
    """This is true if a variable is missing exactly where one of its columns is."""
    return not any(
        (isinstance(part, Call) and part.function in ("is.na", "ifelse", "cut", "paste", "paste0"))
        or (isinstance(part, Chain) and {"&", "|", "%in%"} & {*part.operators})
        for part in walk(node)
    )


@dataclass(frozen=True)
class Completeness:
    """A row is usable if it has a value for all that is `needed`, and none of its `weights` is zero."""

    needed: tuple[Node, ...]
    weights: tuple[Node, ...]

    @staticmethod
    def learn(rows: Rows[Table], variables: Sequence[Node], weights: Sequence[Node]) -> Completeness:
        plain = [node for node in variables if _is_missing_with_its_columns(node)]
        others = [freeze(node, rows) for node in dict.fromkeys(variables) if not _is_missing_with_its_columns(node)]
        return Completeness((*map(Name, names_in(*plain)), *others), tuple(freeze(node, rows) for node in weights))

    def split(self, table: Table) -> tuple[Table, int, dict[str, int]]:
        """This returns the usable rows, the number of incomplete ones, and the columns whose values those lack."""
        incomplete = np.zeros(len(table), bool)
        gaps: dict[str, Array] = {}
        for node in self.needed:
            missing = evaluate(node, table).missing()
            if missing.any():
                missing = np.asarray(missing.reshape(len(table), -1).any(axis=1))
                incomplete |= missing
                names = names_in(node)
                for name in [name for name in names if (table[name].missing() & missing).any()] or names:
                    gaps[name] = gaps.get(name, False) | missing
        table = table.where(~incomplete)
        for node in self.weights:
            table = table.where(evaluate(node, table).values != 0)
        return table, int(incomplete.sum()), {name: int(mask.sum()) for name, mask in gaps.items()}

    def __call__(self, table: Table) -> Table:
        return self.split(table)[0]

    def tally(self, names: Sequence[str], table: Table) -> tuple[object, ...]:
        usable, incomplete, missing = self.split(table)
        profiles = {name: Profile.of(usable[name]) for name in names}
        fingerprint = int(scrambled(usable.row).sum())
        return [len(usable)], len(table), incomplete, missing, profiles, fingerprint


def complete_rows(rows: Rows[Table], variables: Sequence[Node], weights: Sequence[Node], seed: int) -> Frame:
    """The frame holds the rows in which no variable is missing and no weight is zero."""
    completeness = Completeness.learn(rows, variables, weights)
    tally: tuple = rows.reduce(partial(completeness.tally, names_in(*variables)))
    sizes, total, incomplete, missing, profiles, fingerprint = tally
    n = sum(sizes)
    return Frame(
        rows=rows if n == total else rows.map(completeness).cache(spill=True),
        completeness=completeness,
        n=n,
        profiles=profiles,
        incomplete=incomplete,
        missing=missing,
        weightless=total - n - incomplete,
        fingerprint=fingerprint % 2**64,
        largest=max(sizes),
        seed=seed,
    )
