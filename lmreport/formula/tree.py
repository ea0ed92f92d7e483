"""This module defines the trees that the parser makes, and writes their text as R would print it."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from lmreport.blocks import Column, number_text
from lmreport.errors import Span


@dataclass(frozen=True)
class Node:
    span: Span | None = field(default=None, compare=False, kw_only=True)


@dataclass(frozen=True)
class Constant(Node):
    """A constant is a number, a text, TRUE or FALSE. None is NA."""

    value: float | str | bool | None


@dataclass(frozen=True)
class Name(Node):
    name: str


@dataclass(frozen=True)
class Path(Node):
    """A path leads into results.json, as in `models.a.coefficients["x"].estimate`. Numbers count from 1."""

    steps: tuple[str | int, ...]


@dataclass(frozen=True)
class Branch(Node):
    operands: tuple[Node, ...]


@dataclass(frozen=True)
class Call(Branch):
    """`keywords` has each operand's name, or "" where it is given by position."""

    function: str
    keywords: tuple[str, ...]


@dataclass(frozen=True)
class Unary(Branch):
    """The operator is `-`, `+`, `!`, or `(` for parentheses."""

    operator: str


@dataclass(frozen=True)
class Chain(Branch):
    """Operators of one precedence join the operands left to right, so a sum of 1,000 terms is one level deep."""

    operators: tuple[str, ...]


@dataclass(frozen=True)
class Learned(Branch):
    """This is a call such as `scale(x)` whose `function` is the transform that it learned from the data."""

    function: Callable[..., Column] = field(compare=False)
    source: Call


def walk(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Branch):
        for operand in node.operands:
            yield from walk(operand)


def rewrite(node: Node, f: Callable[[Node], Node]) -> Node:
    """`f` is applied to every node, operands first."""
    if isinstance(node, Branch):
        node = replace(node, operands=tuple(rewrite(operand, f) for operand in node.operands))
    return f(node)


def names_in(*nodes: Node) -> tuple[str, ...]:
    """This returns the columns that these trees read."""
    return tuple(dict.fromkeys(part.name for node in nodes for part in walk(node) if isinstance(part, Name)))


def coded_column(node: Node | None) -> str | None:
    """This returns the column that a call such as `factor(x)` makes a factor of."""
    match node:
        case Call((inner, *_), "factor" | "as.factor" | "ordered" | "relevel"):
            return inner.name if isinstance(inner, Name) else coded_column(inner)
    return None


NAME = r"(?:[^\W\d]|\.(?!\d))[\w.]*"
_RESERVED = {"TRUE", "FALSE", "NA", "NULL", "Inf", "NaN", "if", "else", "for", "in", "while", "repeat", "function"}
_RESERVED |= {"next", "break"}
_TIGHT = {"/", "^", ":", "%%", "%/%"}


def quote(name: str) -> str:
    """A column's name is written as a formula needs it: in backticks unless it is a plain name."""
    plain = re.fullmatch(NAME, name) and name not in _RESERVED and not name.startswith("_")
    return name if plain else "`" + name.replace("\\", "\\\\").replace("`", "\\`") + "`"


def deparse(node: Node) -> str:
    match node:
        case Name(name):
            return quote(name)
        case Constant(None):
            return "NA"
        case Constant(bool(value)):
            return "TRUE" if value else "FALSE"
        case Constant(str(value)):
            return json.dumps(value, ensure_ascii=False)
        case Constant(float(value)):
            return number_text(value)
        case Path(steps):
            return str(steps[0]) + "".join(f"[{json.dumps(step, ensure_ascii=False)}]" for step in steps[1:])
        case Unary((operand,), operator):
            return operator + deparse(operand) + (")" if operator == "(" else "")
        case Call(operands, function, keywords):
            arguments = (f"{k} = {deparse(a)}" if k else deparse(a) for k, a in zip(keywords, operands))
            return f"{function}({', '.join(arguments)})"
        case Chain(operands, operators):
            joined = ((o if o in _TIGHT else f" {o} ") + deparse(a) for o, a in zip(operators, operands[1:]))
            return deparse(operands[0]) + "".join(joined)
        case Learned(source=source):
            return deparse(source)
    raise TypeError(node)
