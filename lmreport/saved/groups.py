"""This module writes and reads a saved model's groups, and their random or absorbed effects."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design import NEW_LEVEL
from lmreport.design.groupings import CellKeys, Grouping, GroupingColumn, SortedKeys
from lmreport.errors import SpecError
from lmreport.formula import RandomTerm
from lmreport.linalg.grouped import Layout
from lmreport.models.absorbed.factors import Factors
from lmreport.models.absorbed.predictor import AbsorbedPredictor, EffectVariances
from lmreport.models.mixed.effects import RandomEffects
from lmreport.models.mixed.structure import RandomStructure, VaryingTerm
from lmreport.saved.columns import KINDS
from lmreport.saved.designs import read_design, write_design
from lmreport.saved.expressions import read_expression, write_expression
from lmreport.saved.values import Json, floats, known, read_array, texts, write_array

_VARIANCES = ("diagonal", "last_columns", "level")  # the keys of `EffectVariances`


def write_grouping(grouping: Grouping) -> Json:
    columns = [
        {
            "expression": write_expression(column.node),
            "type": column.kind,
            "levels": column.numbers.values.tolist() if column.numbers else column.texts,
        }
        for column in grouping.columns
    ]
    return {"name": grouping.name, "columns": columns, "cells": [cells.values.tolist() for cells in grouping.cells]}


def _read_column(stored: Json) -> GroupingColumn:
    node, kind = read_expression(stored["expression"]), known(KINDS, stored["type"], "type")
    if kind == "factor":
        return GroupingColumn(node, kind, None, texts(stored["levels"]))
    return GroupingColumn(node, kind, SortedKeys(np.array(floats(stored["levels"]))), ())


def read_grouping(stored: Json) -> Grouping:
    columns = tuple(map(_read_column, stored["columns"]))
    cells = (CellKeys(np.array(keys, np.int64), len(of)) for keys, of in zip(stored["cells"], columns[1:], strict=True))
    return Grouping(str(stored["name"]), columns, tuple(cells))


class _Unnamed(Grouping):
    """This grouping's groups were not saved, so every row is of a new group."""

    def codes(self, table: Table) -> Array:
        return np.full(len(table), NEW_LEVEL)


def write_random_effects(effects: RandomEffects, with_groups: bool) -> Json:
    structure = effects.structure
    terms = [
        {
            "grouping": term.factor,
            "design": write_design(term.design),
            "whitening": write_array(term.whitening),
            "covariance": write_array(covariance),
        }
        for term, covariance in zip(structure.terms, effects.covariances)
    ]
    if not with_groups:
        return {"terms": terms, "groups": None}
    groups = {
        "groupings": [write_grouping(grouping) for grouping in structure.groupings],
        "crossings": [keys.tolist() for keys in structure.layout.crossings],
        "modes": write_array(effects.modes),
        "conditional": [write_array(blocks) for blocks in effects.conditional],
        "sensitivity": write_array(effects.sensitivity),
    }
    return {"terms": terms, "groups": groups}


def read_random_effects(stored: Json) -> RandomEffects:
    terms: list[VaryingTerm] = []
    widths: dict[int, int] = {}
    for term in stored["terms"]:
        design, factor = read_design(term["design"]), int(term["grouping"])
        source, start = RandomTerm(design.formula, (), ""), widths.get(factor, 0)
        terms.append(VaryingTerm(source, design, read_array(term["whitening"]), factor, start))
        widths[factor] = start + design.width
    covariances = tuple(read_array(term["covariance"]) for term in stored["terms"])
    if not (groups := stored["groups"]):
        return _population(tuple(terms), tuple(widths.values()), covariances)
    groupings = tuple(map(read_grouping, groups["groupings"]))
    crossings = tuple(np.array(keys, np.int64) for keys in groups["crossings"])
    layout = Layout(tuple(map(len, groupings)), tuple(widths.values()), crossings)
    return RandomEffects(
        structure=RandomStructure(groupings, tuple(terms), layout),
        covariances=covariances,
        modes=read_array(groups["modes"]),
        conditional=tuple(map(read_array, groups["conditional"])),
        sensitivity=read_array(groups["sensitivity"]),
    )


def _population(
    terms: tuple[VaryingTerm, ...], widths: tuple[int, ...], covariances: tuple[Array, ...]
) -> RandomEffects:
    """The population's effects know no group. Each grouping has one level of zeros, which no row is in."""
    layout = Layout((1,) * len(widths), widths, (np.zeros(1, np.int64),) * math.comb(len(widths), 2))
    return RandomEffects(
        structure=RandomStructure((_Unnamed("", ()),) * len(widths), terms, layout),
        covariances=covariances,
        modes=np.zeros(layout.size),
        conditional=tuple(np.zeros((1, widths[f], widths[g])) for f, g in layout.pairs),
        sensitivity=np.zeros((layout.size, 0)),
    )


def write_absorbed(predictor: AbsorbedPredictor, with_groups: bool) -> Json:
    if not with_groups:
        message = "a model with absorbed effects predicts from each group's effect, which `confidential` leaves out"
        raise SpecError(message, "remove `save`; or write the groups as random effects, such as `(1 | g)`")
    variances = predictor.variances
    return {
        "groupings": [write_grouping(grouping) for grouping in predictor.factors.groupings],
        "effects": write_array(predictor.effects),
        "sensitivity": write_array(predictor.column_effects),
        "redundancies": write_array(predictor.redundancies),
        "variances": variances and {key: write_array(getattr(variances, key)) for key in _VARIANCES},
    }


def read_absorbed(stored: Json) -> dict[str, Any]:
    """This returns the fields that an `AbsorbedPredictor` adds to a `Predictor`."""
    groupings, variances = tuple(map(read_grouping, stored["groupings"])), stored["variances"]
    return {
        "factors": Factors(groupings, tuple(range(len(groupings)))),
        "effects": read_array(stored["effects"]),
        "column_effects": read_array(stored["sensitivity"]),
        "redundancies": read_array(stored["redundancies"]),
        "variances": variances and EffectVariances(*(read_array(variances[key]) for key in _VARIANCES)),
    }
