"""This module codes the absorbed factors, and leaves out the rows that their effects would fit perfectly."""

from __future__ import annotations

from dataclasses import dataclass, fields
from functools import cached_property, partial

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design import Block, Design, Frame, Response
from lmreport.design.groupings import Grouping, codes_of, grouping_of, keep_levels
from lmreport.errors import DataError
from lmreport.formula.absorbed import absorbed_label
from lmreport.formula.tree import Name
from lmreport.linalg.absorption import Connections
from lmreport.linalg.indicators import Codes, LevelSums, add_level_sums, at_levels, counts_of, level_sums, starts_of


@dataclass(frozen=True, eq=False)
class GroupedBlock(Block):
    codes: Codes


@dataclass(frozen=True, eq=False)
class Factors:
    """The groupings have the most levels first, and a vector of all effects runs through them in that order."""

    groupings: tuple[Grouping, ...]
    written: tuple[int, ...]  # the place of each of the formula's factors among them

    @staticmethod
    def learn(design: Design, frame: Frame) -> Factors:
        found = [grouping_of(frame, nodes, absorbed_label(nodes)) for nodes in design.formula.absorbed]
        ordered = sorted(found, key=len, reverse=True)
        return Factors(tuple(ordered), tuple(map(ordered.index, found)))

    @cached_property
    def levels(self) -> tuple[int, ...]:
        return tuple(map(len, self.groupings))

    @cached_property
    def starts(self) -> list[int]:
        return starts_of(self.levels)

    def split(self, effects: Array) -> list[Array]:
        return np.split(effects, self.starts[1:-1])

    def codes(self, table: Table) -> Codes:
        return codes_of(self.groupings, table)

    def at(self, effects: Array, codes: Codes) -> Array:
        """Each row gets the sum of its groups' effects: (levels, ...) → (rows, ...)."""
        return at_levels(effects, self.starts, codes)

    def block(self, design: Design, table: Table) -> GroupedBlock:
        X = design.matrix_of(table)
        return GroupedBlock(X, *design.response(table), design.offset(table), table.row, None, self.codes(table))


def connections_of(design: Design, frame: Frame) -> Connections:
    if (key := ("connections", design.formula.absorbed)) not in frame.learned:
        factors = Factors.learn(design, frame)
        frame.learned[key] = Connections(counts_of(frame.rows.map(factors.codes), factors.levels))
    return frame.learned[key]


@dataclass(frozen=True, eq=False)
class InformativeFrame(Frame):
    """This frame holds the rows of `whole` that carry information about the slopes."""

    whole: Frame
    alone: int  # rows left out as the only one of their group, once the others were gone
    constant: int  # rows left out because their group's response never leaves one end of its range


def _remains(factors: Factors, gone: Array, codes: Codes) -> Array:
    return np.asarray(factors.at(gone, codes) == 0)


def _coded(factors: Factors, response: Response, ends: tuple[float, ...], table: Table) -> tuple[Codes, Array]:
    y = response(table)[0] if ends else None
    return factors.codes(table), np.array([np.ones(len(table), bool), *(y != end for end in ends)])


def _tally(factors: Factors, gone: Array, coded: tuple[Codes, Array]) -> list[LevelSums]:
    """Each level's tally counts its remaining rows, and those whose response is not at each end of its range."""
    codes, marks = coded
    values = 1.0 * (marks & _remains(factors, gone, codes))
    return [level_sums(own, count, values) for own, count in zip(codes, factors.levels)]


def _remaining(factors: Factors, gone: Array, table: Table) -> Table:
    return table.where(_remains(factors, gone, factors.codes(table)))


def informative(design: Design, frame: Frame, ends: tuple[float, ...]) -> Frame:
    """Leaving out one group can leave another with one row, or with its response at one of the `ends`, and so on."""
    response = design.response
    key = "informative", design.formula.absorbed, ends and (ends, response.label, response.event)
    if key not in frame.learned:
        frame.learned[key] = _informative(design, frame, ends)
        if frame.learned[key]:
            frame.learned[key].learned[key] = None
    return frame.learned[key] or frame


def _informative(design: Design, frame: Frame, ends: tuple[float, ...]) -> InformativeFrame | None:
    factors = Factors.learn(design, frame)
    coded = frame.rows.map(partial(_coded, factors, design.response, ends)).cache()
    gone, n, alone, singles = np.zeros(factors.starts[-1], np.int8), frame.n, 0, False
    while True:
        counts = np.zeros((1 + len(ends), len(gone)))
        for found in coded.each(partial(_tally, factors, gone)):
            for total, own in zip(factors.split(counts.T), found):
                add_level_sums(total.T, own)
        before, n = n, round(counts[0, : factors.levels[0]].sum())
        alone += before - n if singles else 0
        constant = (counts[0] > 1) & (counts[1:] == 0).any(axis=0)
        singles = not constant.any()
        if not (going := counts[0] == 1 if singles else constant).any():
            break
        gone = gone | going
    if n == frame.n:
        return None
    if not n:
        names = " + ".join(factors.groupings[i].name for i in factors.written)
        cause = "has one row" if alone == frame.n else "has one row, or the same outcome in all of its rows"
        message = f"the effects of `{names}` fit every row perfectly: each group {cause}"
        raise DataError(message, "absorb a factor whose groups have several rows", cause=("few_rows", names))
    fewer = frame.within(frame.rows.map(partial(_remaining, factors, gone)).cache(spill=True))
    common = {field.name: getattr(fewer, field.name) for field in fields(Frame)}
    result = InformativeFrame(**common, whole=frame, alone=alone, constant=frame.n - n - alone)
    for nodes, i in zip(design.formula.absorbed, factors.written):
        if all(isinstance(node, Name) for node in nodes):  # a transform, such as `cut`, learns from the rows
            keep_levels(result, nodes, factors.groupings[i], factors.split(counts[0])[i] > 0)
    return result
