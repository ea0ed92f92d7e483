"""A saved model keeps its expressions, with what `scale`, `poly`, `cut` and the others learned."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import astuple
from typing import Any

from lmreport.formula import Node, deparse, parse, transforms
from lmreport.formula.functions import FUNCTIONS
from lmreport.formula.tree import Call, Chain, Constant, Learned, Name, Unary
from lmreport.saved.values import Json, floats, known, texts

# Each transform's name in a file, its class, and the keys of its fields in order, each with what reads it.
TRANSFORMS: dict[str, tuple[type, dict[str, Callable[[Any], Any]]]] = {
    "statistic": (transforms.Statistic, {"values": floats}),
    "scale": (transforms.Standardization, {"center": float, "scale": float}),
    "powers": (transforms.Powers, {"degree": int}),
    "orthogonal_polynomials": (transforms.OrthogonalPolynomials, {"center": float, "alpha": floats, "norm2": floats}),
    "b_splines": (transforms.BSplines, {"knots": floats, "boundary": floats, "degree": int, "intercept": bool}),
    "natural_splines": (transforms.NaturalSplines, {"knots": floats, "boundary": floats}),
    "intervals": (transforms.Intervals, {"breaks": floats, "labels": texts, "right": bool, "include_lowest": bool}),
    "levels": (transforms.Levels, {"levels": texts}),
    "labels": (transforms.Labels, {"values": texts, "labels": texts}),
    "cells": (transforms.Cells, {"levels": texts, "separator": str}),
    "positions": (transforms.Positions, {"levels": texts}),
}
_NAMES = {kind: name for name, (kind, _) in TRANSFORMS.items()}


def _write_transform(transform: Any) -> Json:
    name = _NAMES[type(transform)]
    return {"kind": name, **dict(zip(TRANSFORMS[name][1], astuple(transform), strict=True))}


def _read_transform(stored: Json) -> Any:
    kind, keys = known(TRANSFORMS, stored["kind"], "transform")
    return kind(*(read(stored[key]) for key, read in keys.items()))


def write_expression(node: Node) -> Json:
    operands = [write_expression(operand) for operand in getattr(node, "operands", ())]
    match node:
        case Name(name):
            return {"column": name}
        case Constant(float(value)):
            return {"number": value}
        case Constant(str(value)):
            return {"text": value}
        case Constant(value):
            return {"logical": value}
        case Unary(operator=operator):
            return {"prefix": operator, "of": operands}
        case Chain(operators=operators):
            return {"operators": operators, "of": operands}
        case Call(function=function, keywords=keywords):
            return {"function": function, "keywords": keywords, "of": operands}
        case Learned(function=transform, source=source):
            return {"learned": _write_transform(transform), "written": deparse(source), "of": operands}
    raise TypeError(node)


def read_expression(stored: Json) -> Node:
    operands = tuple(map(read_expression, stored.get("of", ())))
    match stored:
        case {"column": str(name)}:
            return Name(name)
        case {"number": value}:
            return Constant(float(value))
        case {"text": str(value)} | {"logical": bool(value) | (None as value)}:
            return Constant(value)
        case {"prefix": str(operator)}:
            return Unary(operands, operator)
        case {"operators": operators}:
            return Chain(operands, texts(operators))
        case {"function": str(function), "keywords": keywords}:
            known(FUNCTIONS, function, "function")
            return Call(operands, function, texts(keywords))
        case {"learned": transform, "written": str(written)} if isinstance(source := parse(written), Call):
            return Learned(operands, _read_transform(transform), source)
    raise ValueError("an expression is of no known form")
