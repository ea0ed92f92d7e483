"""A hypothesis is a linear equation in a model's coefficients, such as `2 * a = b + 1`."""

from __future__ import annotations

import math

from lmreport.errors import SpecError
from lmreport.formula.parser import parse
from lmreport.formula.tree import Call, Chain, Constant, Name, Node, Unary, deparse

Linear = dict[str, float]  # each coefficient's multiplier; the constant is under ""


def parse_hypothesis(text: str) -> tuple[Linear, float]:
    """A hypothesis becomes one row of C b = d. With no `=`, the expression is tested against zero."""
    tree = parse(text, "=")
    is_equation = isinstance(tree, Chain) and tree.operators in (("=",), ("==",))
    left, right = tree.operands if isinstance(tree, Chain) and is_equation else (tree, Constant(0.0))
    row = _combine(_linear(left), "-", _linear(right), tree)
    constant = row.pop("", 0.0)
    if not any(row.values()) or not all(map(math.isfinite, (constant, *row.values()))):
        raise SpecError("the hypothesis says nothing about any coefficient", "write it as `height = 1` or `a = b`")
    return row, -constant


def _linear(node: Node) -> Linear:
    match node:
        case Constant(float(value)):
            return {"": value}
        case Name(name):
            return {name: 1.0}
        case Unary((Name("Intercept"),), "(") | Call() | Chain(operators=(":", *_)):
            return {deparse(node): 1.0}
        case Unary((operand,), "(" | "+"):
            return _linear(operand)
        case Unary((operand,), "-"):
            return _combine({}, "-", _linear(operand), node)
        case Chain(operands, operators):
            total = _linear(operands[0])
            for operator, operand in zip(operators, operands[1:]):
                total = _combine(total, operator, _linear(operand), node)
            return total
    raise _not_linear(node)


def _combine(a: Linear, operator: str, b: Linear, node: Node) -> Linear:
    if operator in ("+", "-"):
        return {name: a.get(name, 0) + b.get(name, 0) * (1 if operator == "+" else -1) for name in a | b}
    if operator == "*" and set(a) == {""}:
        a, b = b, a
    if set(b) != {""} or not (operator == "*" or (operator == "/" and b[""])):
        raise _not_linear(node)
    return {name: value * b[""] if operator == "*" else value / b[""] for name, value in a.items()}


def _not_linear(node: Node) -> SpecError:
    hint = "add coefficients and multiply them by numbers; put a name such as `poly(x, 2)1` in backticks"
    return SpecError("a hypothesis must be one linear equation in the coefficients", hint, span=node.span)
