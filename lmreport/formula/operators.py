"""Arithmetic, comparison and logic on columns follow R's rules for missing values."""

from __future__ import annotations

import datetime
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from lmreport import limits
from lmreport.blocks import Array, Column
from lmreport.errors import DataError, SpecError

_ARITHMETIC: dict[str, Callable[[Array, Array], Array]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": lambda a, b: a ** (b[0] if len(b) == 1 else b),  # NumPy squares quickly only for a scalar exponent
    "%%": np.mod,
    "%/%": np.floor_divide,
}
_COMPARISONS = {
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "==": np.equal,
    "!=": np.not_equal,
}
NUMERAL = re.compile(r"[-+]?\d*\.?\d+(e[-+]?\d+)?")  # a level that is a number
NO, YES = Column("logical", np.zeros(1)), Column("logical", np.ones(1))


def number(values: Array | float) -> Column:
    return Column("number", np.atleast_1d(np.asarray(values, float)))


def logical(truth: Array, unknown: Array | bool = False) -> Column:
    return Column("logical", np.where(unknown, np.nan, truth))


def numbers(column: Column) -> Array:
    if column.kind == "factor":
        example = next(iter(column.levels), "")
        raise SpecError(f'a number is needed here, but this is text, such as "{example}"')
    return column.values


def scalar(column: Column, what: str) -> float:
    if len(column) != 1 or not np.isfinite(numbers(column)[0]):
        raise SpecError(f"`{what}` must be one number")
    return float(column.values[0])


def one_text(column: Column, what: str) -> str:
    if len(column) != 1 or column.kind != "factor" or column.missing()[0]:
        raise SpecError(f"`{what}` must be one text, in quotes")
    return column.levels[column.values[0]]


def whole(column: Column, what: str, low: int, high: int) -> int:
    value = scalar(column, what)
    if not (value.is_integer() and low <= value <= high):
        raise SpecError(f"`{what}` must be a whole number from {low:,} to {high:,}, not {value:g}")
    return int(value)


def truth(column: Column) -> Array:
    """Each row of a condition gives 1, 0 or NaN."""
    values = numbers(column)
    return values if column.kind == "logical" else np.where(np.isnan(values), np.nan, values != 0)


def same_length(*columns: Column) -> None:
    if len({len(column) for column in columns} - {1}) > 1:
        raise SpecError("these values differ in length", "to match any of several values, write `x %in% c(...)`")


def combinations(columns: Sequence[Column]) -> tuple[Array, list[tuple[str | None, ...]]]:
    """This returns each row's position among the combinations of these columns' values, and those combinations."""
    same_length(*columns)
    factors = [column.as_factor() for column in columns]
    values = np.broadcast_arrays(*(factor.values for factor in factors))
    codes = first = np.zeros(len(values[0]), np.int64)
    for factor, own in zip(factors, values):
        _, first, codes = np.unique(codes * (len(factor.levels) + 1) + own, return_index=True, return_inverse=True)
    texts = (replace(factor, values=own[first]).text() for factor, own in zip(factors, values))
    return codes, list(zip(*texts))


def defined(result: Array, *operands: Array) -> Array:
    """Values that an operation made infinite or undefined are refused, since they would otherwise pass for missing."""
    broken = ~np.isfinite(result)
    if broken.any():
        for operand in operands:
            broken &= np.isfinite(operand)
        if broken.any():
            raise Undefined(int(broken.argmax()))
    return result


class Undefined(DataError):
    """An operation has no finite value at this position of the block."""

    def __init__(self, position: int = 0) -> None:
        super().__init__("the expression has no finite value")
        self.position = position


def days(text: str) -> float:
    try:
        moment = datetime.datetime.fromisoformat(text)
    except ValueError:
        raise SpecError(f'"{text}" is not a date', 'write dates in a spec as "2026-10-31"') from None
    return (moment.replace(tzinfo=None) - datetime.datetime(1970, 1, 1)) / datetime.timedelta(days=1)


def _alike(a: Column, b: Column) -> tuple[Column, Column]:
    """Text is brought to the kind of the other side, so that the two can be compared."""
    if a.kind != "factor" and b.kind == "factor":
        second, first = _alike(b, a)
        return first, second
    if a.kind != "factor" or b.kind == "factor":
        if {a.kind, b.kind} == {"date", "number"}:
            raise SpecError("a date cannot be compared with a number", 'put the date in quotes: "2026-10-31"')
        return a, b
    if b.kind == "logical":
        values = [{"true": 1.0, "false": 0.0}.get(level.lower(), np.inf) for level in a.levels]
    elif b.kind == "date":
        values = [days(level) for level in a.levels]
    else:
        values = [float(level) if NUMERAL.fullmatch(level) else np.inf for level in a.levels]
    if np.isinf(values).all() and values and not b.missing().all():
        hint = "write a level in quotes; where codes have labels, a column holds the labels"
        raise SpecError(f'text such as "{a.levels[0]}" cannot be compared with a {b.kind} value', hint)
    return Column(b.kind, np.array([*values, np.nan])[a.values]), b


def _compare(operator: str, a: Column, b: Column) -> Column:
    a, b = _alike(a, b)
    unknown = a.missing() | b.missing()
    if a.kind != "factor":
        return logical(_COMPARISONS[operator](a.values, b.values), unknown)
    if operator in ("==", "!="):
        return logical(_COMPARISONS[operator](a.values, b.codes(a.levels)), unknown)
    order = a if a.ordered else b
    if not order.ordered or not {*a.counts(), *b.counts()} <= {*order.levels}:
        raise SpecError(f"`{operator}` needs numbers, dates, or levels of a factor whose `levels` are declared")
    return logical(_COMPARISONS[operator](a.codes(order.levels), b.codes(order.levels)), unknown)


def _among(a: Column, b: Column) -> Column:
    a, b = _alike(a, b)
    found = a.codes(tuple(b.counts())) >= 0 if a.kind == "factor" else np.isin(a.values, b.values)
    return logical(found | (a.missing() & b.missing().any()))


def sequence(start: float, stop: float, step: float) -> Column:
    count = (stop - start) / step + 1e-10 if step else -1.0
    if not 0 <= count < limits.SIMULATED_ROWS:
        raise SpecError(f"a sequence must lead from its start to its end in under {limits.SIMULATED_ROWS:,} steps")
    return number(start + step * np.arange(int(count) + 1))


def binary(operator: str, a: Column, b: Column) -> Column:
    if operator == "%in%":
        return _among(a, b)
    if operator == ":":
        start, stop = scalar(a, "from"), scalar(b, "to")
        return sequence(start, stop, 1 if stop >= start else -1)
    same_length(a, b)
    if operator in _COMPARISONS:
        return _compare(operator, a, b)
    if operator in ("&", "|"):
        x, y, decisive = truth(a), truth(b), float(operator == "|")
        decided = (x == decisive) | (y == decisive)
        return logical(np.where(decided, decisive, 1 - decisive), ~decided & np.isnan(x + y))
    if operator == "-" and {a.kind, b.kind} == {"date", "factor"}:
        a, b = _alike(a, b)
    x, y = numbers(a), numbers(b)
    shifts_date = operator in ("+", "-") and (a.kind == "date") != (b.kind == "date")
    return Column("date" if shifts_date else "number", defined(_ARITHMETIC[operator](x, y), x, y))


def unary(operator: str, a: Column) -> Column:
    if operator == "!":
        return Column("logical", 1 - truth(a))
    return a if operator == "(" else number(-numbers(a) if operator == "-" else numbers(a))
