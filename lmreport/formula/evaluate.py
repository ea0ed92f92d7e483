"""A tree is evaluated on one block, after `freeze` has learned what needs all blocks."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from lmreport import limits
from lmreport.blocks import Column, Rows, Table
from lmreport.errors import DataError, SpecError, amending
from lmreport.formula.functions import FUNCTIONS, Functions, bind
from lmreport.formula.learners import LEARNERS
from lmreport.formula.operators import Undefined, binary, number, truth, unary
from lmreport.formula.tree import Call, Chain, Constant, Learned, Name, Node, Unary, deparse, names_in, rewrite, walk

_NOTHING = Table({}, np.zeros(1, int))


def evaluate(node: Node, table: Table, functions: Functions = FUNCTIONS) -> Column:
    """Each row gets its value; `poly`, `ns` and `bs` give a matrix. An unfrozen tree learns from this table."""
    if isinstance(node, Name):
        return table[node.name]
    with np.errstate(all="ignore"):
        column = _value(node, table, functions)
    if len(column) == len(table):
        return column
    if len(column) == 1:
        return column.take(np.zeros(len(table), int))
    raise SpecError(f"`{deparse(node)}` gives {len(column):,} values for {len(table):,} rows", span=node.span)


def freeze(node: Node, rows: Rows[Table]) -> Node:
    """A tree learns its means, knots and breaks from these rows, so that it gives the same on any others."""

    def learn(part: Node) -> Node:
        return _learn(part, rows) if isinstance(part, Call) and part.function in LEARNERS else part

    return rewrite(node, learn)


def _learn(call: Call, rows: Rows[Table]) -> Learned:
    arguments = bind(call, LEARNERS[call.function], call.operands)
    if operands := arguments.pop("columns", None):
        values: Rows[Any] = rows.map(partial(_operands, operands))
    else:
        operands = (arguments.pop("x"),)
        values = rows.map(partial(_operand, *operands))
    with _pointing_at(call):
        settings = {name: _setting(name, node, rows) for name, node in arguments.items()}
        transform = LEARNERS[call.function](values, **settings)
    return Learned(operands, transform, call, span=call.span)


def _setting(name: str, node: Node, rows: Rows[Table]) -> Column:
    """This evaluates an argument that is the same for all rows, such as `c(0, median(x), Inf)`."""
    summarized = {id(leaf) for part in walk(node) if isinstance(part, Learned) for leaf in walk(part)}
    if any(isinstance(part, Name) and id(part) not in summarized for part in walk(node)):
        raise SpecError(f"`{name.replace('_', '.')}` must be a constant, not a column", span=node.span)
    return next(rows.each(partial(_value, node))) if summarized else _value(node, _NOTHING)


def _pointing_at(node: Node) -> AbstractContextManager[None]:
    return amending(lambda m: m if m.span else replace(m, span=node.span))


def _operand(node: Node, table: Table, functions: Functions = FUNCTIONS) -> Column:
    column = _value(node, table, functions)
    if column.values.ndim > 1:
        raise SpecError(f"`{deparse(node)}` has several columns, so it can only be a term by itself", span=node.span)
    return column


def _operands(nodes: Sequence[Node], table: Table, functions: Functions = FUNCTIONS) -> tuple[Column, ...]:
    return tuple(_operand(node, table, functions) for node in nodes)


def _value(node: Node, table: Table, functions: Functions = FUNCTIONS) -> Column:
    match node:
        case Name(name):
            return table[name]
        case Constant(str(text)):
            return Column.of_text([text])
        case Constant(float(value)):
            return number(value)
        case Constant(value):
            return Column("logical", np.array([value], float))
    try:
        with _pointing_at(node):
            return _apply(node, table, functions)
    except Undefined as error:
        raise _undefined(node, table, error.position) from None


def _apply(node: Node, table: Table, functions: Functions) -> Column:
    match node:
        case Unary((operand,), operator):
            return unary(operator, _operand(operand, table, functions))
        case Chain(operands, operators):
            column = _operand(operands[0], table, functions)
            for operator, operand in zip(operators, operands[1:]):
                column = binary(operator, column, _operand(operand, table, functions))
            return column
        case Learned(operands, function):
            return function(*_operands(operands, table, functions))
        case Call(operands, name) if name in LEARNERS:
            arguments = bind(node, LEARNERS[name], _operands(operands, table, functions))
            if columns := arguments.pop("columns", None):
                return LEARNERS[name](Rows.of([columns]), **arguments)(*columns)
            x = arguments.pop("x")
            return LEARNERS[name](Rows.of([x]), **arguments)(x)
        case Call(function="ifelse"):
            return _choose(node, table, functions)
        case Call(operands, name):
            values = []
            for operand in operands:
                values.append(_operand(operand, table, functions))
                if name == "c" and len(values[-1]) > 1 and sum(map(len, values)) > limits.SIMULATED_ROWS:
                    raise SpecError(f"`c()` is past the limit of {limits.SIMULATED_ROWS:,} values")
            return functions[name](**bind(node, functions[name], values))
    raise SpecError(f"`{deparse(node)}` has no value here")


def _choose(call: Call, table: Table, functions: Functions) -> Column:
    """`ifelse(x > 0, log(x), 0)` is fine: a branch need only be defined in the rows that take it."""
    arguments = bind(call, functions["ifelse"], call.operands)
    test = _operand(arguments["test"], table, functions)

    def branch(node: Node, taken: float) -> Column:
        try:
            return _operand(node, table, functions)
        except DataError:
            if len(test) != len(table):
                raise
        mask = truth(test) == taken
        part = evaluate(node, table.where(mask), functions)
        values = np.full(len(table), -1 if part.kind == "factor" else np.nan, part.values.dtype)
        values[mask] = part.values
        return replace(part, values=values)

    return functions["ifelse"](test, branch(arguments["yes"], 1), branch(arguments["no"], 0))


def _undefined(node: Node, table: Table, position: int) -> DataError:
    names = names_in(node)
    if not names or position >= len(table):
        return DataError(f"`{deparse(node)}` has no finite value", span=node.span)
    cells = ", ".join(f"`{name}` is {table[name].take(slice(position, position + 1)).text()[0]}" for name in names[:4])
    hint = "leave such rows out with `data.filter`, or change the expression"
    if isinstance(node, Call) and node.function.startswith("log"):
        hint = "only a positive number has a logarithm: use `log1p()`, or leave such rows out with `data.filter`"
    if isinstance(node, Call) and node.function in ("asin", "acos"):
        hint = f"`{node.function}()` takes values from -1 to 1: divide a percentage by 100"
    return DataError(
        f"`{deparse(node)}` has no finite value where {cells}", hint, span=node.span, row=int(table.row[position])
    )
