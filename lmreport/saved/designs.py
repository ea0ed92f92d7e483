"""A saved model keeps its design: the variables, the terms, and the centres of the columns."""

from __future__ import annotations

from typing import get_args

import numpy as np

from lmreport.blocks import Table
from lmreport.design import Design
from lmreport.design.response import Response
from lmreport.design.variables import Coding, Variable
from lmreport.formula import Formula
from lmreport.formula.tree import Name
from lmreport.saved.expressions import read_expression, write_expression
from lmreport.saved.values import Json, floats, known, texts

_NO_ROWS = Table({}, np.zeros(0, int))
_CODINGS = {coding: coding for coding in get_args(Coding)}


def _write_variable(variable: Variable) -> Json:
    return {
        "label": variable.label,
        "expression": write_expression(variable.node),
        "width": variable.width,
        "levels": variable.levels,
        "merged": variable.merged and list(variable.merged.items()),
    }


def _read_variable(stored: Json) -> Variable:
    return Variable(
        label=str(stored["label"]),
        node=read_expression(stored["expression"]),
        width=int(stored["width"]),
        levels=texts(stored["levels"]),
        merged=stored["merged"] and {str(level): int(place) for level, place in stored["merged"]},
    )


def write_design(design: Design) -> Json:
    return {
        "response": design.response.label,
        "weights": design.response.weights,
        "intercept": design.intercept,
        "terms": design.terms,
        "variables": [_write_variable(variable) for variable in design.variables.values()],
        "offsets": [write_expression(node) for node in design.offsets],
        "contrasts": design.contrasts,
        "columns": design.names,
        "centers": design.shift.tolist(),
    }


def read_design(stored: Json) -> Design:
    """A saved design has no rows, and so is given the centres that it would learn from them."""
    variables = {variable.label: variable for variable in map(_read_variable, stored["variables"])}
    offsets = tuple(map(read_expression, stored["offsets"]))
    formula = Formula(
        response=Name(stored["response"]),
        variables={label: variable.node for label, variable in variables.items()},
        terms=tuple(map(texts, stored["terms"])),
        intercept=bool(stored["intercept"]),
        offsets=offsets,
    )
    design = Design(
        formula=formula,
        response=Response(stored["response"], (), stored["weights"]),
        variables=variables,
        offsets=offsets,
        probe=_NO_ROWS,
        contrasts=known(_CODINGS, stored["contrasts"], "contrasts"),
    )
    if not design.width == len(stored["centers"]) == len(stored["columns"]):
        raise ValueError("its terms do not give its columns")
    vars(design)["shift"] = np.array(floats(stored["centers"]))
    return design
