"""This module tells whether a column enters a variable as a polynomial or as a logarithm."""

from __future__ import annotations

import math

from lmreport.formula import names_in
from lmreport.formula.tree import Call, Chain, Learned, Name, Node, Unary


def degree(node: Node, column: str) -> float:
    """A node's degree in the column is infinite unless the node is plainly a polynomial."""
    if column not in names_in(node):
        return 0
    match node:
        case Name():
            return 1
        case Call((inner,), "I") | Unary((inner,), "(" | "+" | "-") | Learned((inner, *_), source=Call(_, "scale")):
            return degree(inner, column)
        case Chain(operands, operators) if set(operators) <= {"+", "-"}:
            return max(degree(operand, column) for operand in operands)
        case Chain(operands, operators) if set(operators) <= {"*", "/"}:
            degrees = [degree(operand, column) for operand in operands]
            return math.inf if any(d and sign == "/" for sign, d in zip(operators, degrees[1:])) else sum(degrees)
    return math.inf


def _proportional(node: Node, column: str) -> bool:
    match node:
        case Chain(operands, operators) if set(operators) <= {"*", "/"}:
            return all(_proportional(one, column) for one in operands if column in names_in(one))
    return node == Name(column)


def logarithmic(node: Node, column: str) -> bool:
    """A node is logarithmic if multiplying the column by a number adds a constant to it."""
    match node:
        case Call((inner,), "I"):
            return logarithmic(inner, column)
        case Call((inner, *base), "log" | "log2" | "log10"):
            return _proportional(inner, column) and not names_in(*base)
    return False
