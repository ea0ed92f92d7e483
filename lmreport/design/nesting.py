"""Factors may be nested in others, as plots are in farms, or products and doses in "treated" beside a control."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design.design import Design
from lmreport.design.frame import Frame
from lmreport.design.variables import Variable

Pair = tuple[Variable, Variable]  # an outer factor, and one with more levels


@dataclass(frozen=True, eq=False)
class Nesting:
    """`outer_codes[inner][outer]` has the outer factor's level for each level of the inner one."""

    outer_codes: Mapping[str, Mapping[str, Array]]

    @staticmethod
    def of(design: Design, frame: Frame) -> Nesting:
        """The first rows rule out most pairs of factors, and one pass decides the rest."""
        factors = [variable for variable in design.variables.values() if variable.is_factor]
        pairs = [(a, b) for a, b in itertools.permutations(factors, 2) if len(a.levels) < len(b.levels)]
        pairs = [pair for pair, cells in zip(pairs, _cells(pairs, frame.probe)) if _is_nested(pair, cells)]
        found: dict[str, dict[str, Array]] = {}
        for (outer, inner), cells in zip(pairs, frame.rows.reduce(partial(_cells, pairs), _unions) if pairs else ()):
            if _is_nested((outer, inner), cells):
                found.setdefault(inner.label, {})[outer.label] = cells % len(outer.levels)
        return Nesting(found)

    def __bool__(self) -> bool:
        return bool(self.outer_codes)

    @property
    def outer(self) -> list[str]:
        """These labels name the factors that have others nested in them."""
        return list(dict.fromkeys(label for own in self.outer_codes.values() for label in own))

    def relates(self, first: str, second: str) -> bool:
        """Two factors are related if one is nested in the other."""
        return first in self.outer_codes.get(second, ()) or second in self.outer_codes.get(first, ())

    def shares(self, factor: Variable, cell: Mapping[str, int]) -> Array:
        """Each level gets a share, which is equal among those that occur in this cell of the outer factors."""
        occurs = np.ones(len(factor.levels), bool)
        for label, codes in self.outer_codes.get(factor.label, {}).items():
            occurs &= codes == cell[label]
        return np.asarray(occurs / max(1, occurs.sum()))

    def outer_cells(self, design: Design) -> Iterator[tuple[dict[str, int], float]]:
        """This yields each combination of the outer factors' levels that the nesting allows, with its share."""
        cells: list[tuple[dict[str, int], float]] = [({}, 1.0)]
        for factor in sorted((design.variables[label] for label in self.outer), key=lambda v: len(v.levels)):
            cells = [
                (cell | {factor.label: code}, share * own)
                for cell, share in cells
                for code, own in enumerate(self.shares(factor, cell).tolist())
                if own
            ]
        return iter(cells)


def _cells(pairs: Sequence[Pair], table: Table) -> list[Array]:
    """Each pair's combinations of levels are returned as numbers, sorted by the inner level."""
    codes = {factor: factor.values(table).astype(int) for factor in dict.fromkeys(itertools.chain(*pairs))}
    return [np.unique(codes[inner] * len(outer.levels) + codes[outer]) for outer, inner in pairs]


def _unions(first: list[Array], second: list[Array]) -> list[Array]:
    return list(map(np.union1d, first, second))


def _is_nested(pair: Pair, cells: Array) -> bool:
    return bool(np.diff(cells // len(pair[0].levels)).all())
