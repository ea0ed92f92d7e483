"""Variables, terms and coefficients are named as a reader knows them, by their labels and units."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any, Protocol

import numpy as np

from lmreport.design import INTERCEPT
from lmreport.design.two_part import ZERO_PREFIX
from lmreport.errors import LmreportError
from lmreport.formula import Node, deparse, names_in, parse, power_of
from lmreport.formula.tree import Call, Chain, Constant, Name, Unary, coded_column
from lmreport.inference.original_units import Logarithm, logarithm_of
from lmreport.messages import ABSENT, Words, exists, superscript
from lmreport.results import DataColumn

Levels = Mapping[str, Collection[str]]  # of each factor

_NUMBERS = re.compile(r"-?\d+(\.\d+)?(\+-?\d+(\.\d+)?)*")
_QUOTED_OR_SIGN = re.compile(r'`(?:\\.|[^`\\])*`|"(?:\\.|[^"\\])*"|[():]')


def variables_of(term: str) -> list[str]:
    """The term's label is split into variables at the colons that stand outside quotes and parentheses."""
    depth, edges = 0, [-1]
    for found in _QUOTED_OR_SIGN.finditer(term):
        depth += (found[0] == "(") - (found[0] == ")")
        if found[0] == ":" and not depth:
            edges.append(found.start())
    return [term[start + 1 : stop] for start, stop in zip(edges, [*edges[1:], len(term)])]


class Named(Protocol):
    """A row about one coefficient has these fields. Its name is only for display, and may not be unique."""

    @property
    def term(self) -> str: ...

    @property
    def parts(self) -> Mapping[str, str]: ...


Identity = frozenset[tuple[str, str]]


def identity(row: Named) -> Identity:
    """Rows of different models have equal identities exactly when they are about the same coefficient."""
    return frozenset(row.parts.items())


def part_of(row: Named) -> str | None:
    """The part is the zero part's prefix or a parameter's name, and None for a coefficient of the mean."""
    return row.parts.get("")


def without_part(row: Any) -> Any:
    """The row is returned as its part would have it, if that part were a model of its own."""
    if part_of(row) != ZERO_PREFIX:
        return row
    own = {variable: at for variable, at in row.parts.items() if variable}
    return replace(row, name=row.name.removeprefix(ZERO_PREFIX), term=row.term.removeprefix(ZERO_PREFIX), parts=own)


@lru_cache(4096)
def tree_of(variable: str) -> Node | None:
    try:
        return parse(variable)
    except LmreportError:
        return None


def columns_in(variables: Iterable[str]) -> tuple[str, ...]:
    return names_in(*filter(None, map(tree_of, variables)))


def is_basis(variable: str) -> bool:
    """A variable is a basis if it is a spline or a polynomial of several columns."""
    tree = tree_of(variable)
    return isinstance(tree, Call) and tree.function in ("poly", "ns", "bs")


def logarithm_in(variable: str) -> Logarithm | None:
    """This returns what the variable is the logarithm of, if it is one."""
    return logarithm_of(tree) if (tree := tree_of(variable)) else None


def doubling_step(row: Named) -> float:
    """The step is the change in a coefficient's column when each logged variable in it doubles, or 1 if none is."""
    return math.prod(math.log(2, logged.base) for logged in map(logarithm_in, row.parts) if logged)


def _named_power(tree: Node) -> tuple[str, int] | None:
    power = power_of(tree)
    return (power[0].name, power[1]) if power and isinstance(power[0], Name) else None


def is_number(level: str) -> bool:
    """This is true if the level is a number, or several joined by `+`, as merged levels are."""
    return bool(_NUMBERS.fullmatch(level))


def date_text(days: float) -> str:
    return str(np.datetime64(int(days // 1), "D")) if exists(days) else ABSENT


class Names:
    def __init__(self, columns: Iterable[DataColumn], words: Words) -> None:
        self.columns, self.words = {column.name: column for column in columns}, words

    def column(self, name: str, unit: bool = False) -> str:
        known = self.columns.get(name)
        label = (known and known.label) or name
        return f"{label} ({known.unit})" if unit and known and known.unit else label

    def plain(self, variable: str) -> DataColumn | None:
        """This returns the variable's column, if the variable is just that column."""
        tree = tree_of(variable)
        return self.columns.get(tree.name) if isinstance(tree, Name) else None

    def column_behind(self, variable: str) -> DataColumn | None:
        """This returns the variable's column, if the variable is that column or `factor()` of it."""
        return self.plain(variable) or self.columns.get(coded_column(tree_of(variable)) or "")

    def unit(self, variable: str) -> str:
        return (known.unit or "") if (known := self.plain(variable)) else ""

    def dated(self, variable: str) -> bool:
        return (known := self.plain(variable)) is not None and known.type == "date"

    def variable(self, variable: str, unit: bool = False) -> str:
        tree = tree_of(variable)
        if tree and (power := _named_power(tree)):
            return self.column(power[0]) + superscript(power[1])
        if column := tree.name if isinstance(tree, Name) else coded_column(tree):
            return self.column(column, unit)
        match tree:
            case Call((operand,), function) if function != "I":
                return f"{function}({self.variable(deparse(operand))})"
            case Call((Name(name), *_), "poly" | "ns" | "bs" as function):
                return self.words("names.poly" if function == "poly" else "names.ns", name=self.column(name))
            case Call((successes, _), "cbind"):
                return self.variable(deparse(successes))
            case Chain((Name(name), Constant(float(constant))), ("+" | "-" | "*" | "/" as sign,)):
                return f"{self.column(name)}{sign if sign == '/' else f' {sign} '}{self.words.short(constant, 10)}"
            case Chain((Constant(1.0), divisor), ("/",)):
                return f"1/{self.operand(deparse(divisor))}"
            case Call((_,), "I"):
                return variable[2:-1]
        return variable

    def predictors(self, variables: Iterable[str]) -> list[str]:
        """Each column behind the variables is listed once, by its label."""
        return list(map(self.column, columns_in(variables)))

    def operand(self, variable: str) -> str:
        """The variable's name gets parentheses where a sign or a product beside it would take it apart."""
        tree = tree_of(variable)
        inner = tree.operands[0] if isinstance(tree, Call) and tree.function == "I" else tree
        chain = isinstance(inner, Chain) and set(inner.operators) != {"^"}
        loose = (chain or (isinstance(inner, Unary) and inner.operator != "(")) and not (tree and _named_power(tree))
        return f"({self.variable(variable)})" if loose else self.variable(variable)

    def term(self, term: str, unit: bool = False) -> str:
        if term == INTERCEPT:
            return self.words("names.intercept")
        variables = variables_of(term)
        return self.variable(term, unit) if len(variables) == 1 else self._product(term)

    def _product(self, term: str) -> str:
        return self.term(term) if term == INTERCEPT else " × ".join(map(self.operand, variables_of(term)))

    def terms(self, terms: Collection[str], most: int = 12) -> str:
        """The terms are written as the right side of a formula."""
        listed = [self._product(term) for term in islice(terms, most)]
        if len(terms) > most:
            listed.append(self.words("list.more", count=len(terms) - most))
        return " + ".join(listed) or self.words("names.no_terms")

    def level(self, level: str) -> str:
        if level in ("TRUE", "FALSE"):
            return self.words(f"names.{level.lower()}")
        return level.replace(".", self.words.point) if is_number(level) else level

    def in_part(self, part: str | None, name: str) -> str:
        """This names a term of the zero part, or a parameter of the family, for a place beside those of the mean."""
        if part is None:
            return name
        return self.words("zeros.term", term=name) if part == ZERO_PREFIX else part.replace("theta", "θ")

    def coefficient(self, row: Named) -> str:
        """A coefficient gets its full name, for a place where no heading names its term."""
        if part := part_of(row):
            return self.in_part(part, self.coefficient(without_part(row)) if part == ZERO_PREFIX else "")
        if row.term == INTERCEPT:
            return self.term(row.term)
        named = self.operand if len(row.parts) > 1 else self.variable
        return " × ".join(named(v) + (f": {self.level(suffix)}" if suffix else "") for v, suffix in row.parts.items())
