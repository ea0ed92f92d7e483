"""An expression may call these functions, and no others."""

from __future__ import annotations

import inspect
import keyword
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from lmreport.blocks import Array, Column
from lmreport.errors import SpecError, listing, suggest
from lmreport.formula.factors import factor, paste
from lmreport.formula.learners import LEARNERS
from lmreport.formula.operators import defined, logical, number, numbers, same_length, scalar, truth, whole
from lmreport.formula.simulation import RANDOM, SEQUENCES
from lmreport.formula.tree import Call, Name, Node, Path, walk

Functions = Mapping[str, Callable[..., Any]]

_MAKE_FACTORS = ("factor", "as.factor", "ordered")
# These are spelt like functions that exist here, but are no misspellings of them.
_ONLY_IN_R = {
    *("sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "atan2", "sign", "logit", "logb", "is.nan", "is.numeric"),
    *("is.factor", "is.ordered", "reorder", "levels", "rlnorm", "dnorm", "pnorm", "qnorm", "rnbinom", "cummin"),
    *("dbinom", "pbinom", "qbinom", "dpois", "ppois", "qpois", "gamma", "lgamma", "dgamma", "pgamma", "qgamma"),
    *("dunif", "punif", "qunif", "polym", "ntile", "weekdays", "months"),
}


def _elementwise(f: Callable[[Array], Array]) -> Callable[[Column], Column]:
    return lambda x: number(defined(f(numbers(x)), x.values))


def _log(x: Column, base: Column | None = None) -> Column:
    return number(defined(np.log(numbers(x)) / (1 if base is None else np.log(scalar(base, "base"))), x.values))


def _round(x: Column, digits: Column | None = None) -> Column:
    return number(np.round(numbers(x), 0 if digits is None else whole(digits, "digits", -15, 15)))


def _combine(columns: Sequence[Column]) -> Column:
    kinds = {value.kind for value in columns if not (value.kind == "logical" and value.missing().all())}
    if "factor" in kinds:
        return Column.of_text(cell for value in columns for cell in value.text())
    return Column(kinds.pop() if len(kinds) == 1 else "number", np.concatenate([value.values for value in columns]))


def _ifelse(test: Column, yes: Column, no: Column) -> Column:
    same_length(test, yes, no)
    condition = truth(test)
    if "factor" in (yes.kind, no.kind):
        named = (c.as_factor().levels if c.kind == "factor" else c.counts() for c in (yes, no))
        levels = tuple(dict.fromkeys(level for names in named for level in names))
        codes = np.where(condition == 1, yes.codes(levels), no.codes(levels))
        return Column("factor", np.where(np.isnan(condition), -1, codes), levels)
    values = np.where(np.isnan(condition), np.nan, np.where(condition == 1, yes.values, no.values))
    kinds = {yes.kind, no.kind}
    return Column("date" if "date" in kinds else "number" if "number" in kinds else "logical", values)


def _calendar(part: Callable[[Array], Array]) -> Callable[[Column], Column]:
    def of(x: Column) -> Column:
        if x.kind != "date":
            raise SpecError("a date is needed here", "declare the column with `type: date` under `data.columns`")
        dates = np.floor(np.nan_to_num(x.values)).astype("datetime64[D]")
        return number(np.where(x.missing(), np.nan, part(dates)))

    return of


def _rowwise(f: Callable[[Array, Array], Array]) -> Callable[[Column, Column], Column]:
    def of(x: Column, y: Column) -> Column:
        same_length(x, y)
        return number(f(numbers(x), numbers(y)))

    return of


FUNCTIONS: Functions = {
    "I": lambda x: x,
    "c": _combine,
    "log": _log,
    "log2": _elementwise(np.log2),
    "log10": _elementwise(np.log10),
    "log1p": _elementwise(np.log1p),
    "exp": _elementwise(np.exp),
    "sqrt": _elementwise(np.sqrt),
    "abs": _elementwise(np.abs),
    "sin": _elementwise(np.sin),
    "cos": _elementwise(np.cos),
    "tan": _elementwise(np.tan),
    "asin": _elementwise(np.arcsin),
    "acos": _elementwise(np.arccos),
    "atan": _elementwise(np.arctan),
    "floor": _elementwise(np.floor),
    "ceiling": _elementwise(np.ceil),
    "round": _round,
    "pmin": _rowwise(np.minimum),
    "pmax": _rowwise(np.maximum),
    "is.na": lambda x: logical(x.missing()),
    "ifelse": _ifelse,
    "factor": factor,
    "as.factor": factor,
    "paste": paste,
    "paste0": lambda columns: paste(columns, sep=Column.of_text([""])),
    "year": _calendar(lambda dates: dates.astype("datetime64[Y]").astype(int) + 1970),
    "month": _calendar(lambda dates: dates.astype("datetime64[M]").astype(int) % 12 + 1),
    "weekday": _calendar(lambda dates: (dates.astype(int) + 3) % 7 + 1),  # ISO 8601: Monday is 1
    **SEQUENCES,
}


def simulating(random: np.random.Generator) -> Functions:
    """This returns the functions of a simulation, which draw from this stream."""
    return {**FUNCTIONS, **{name: partial(draw, random=random) for name, draw in RANDOM.items()}}


def factor_columns(*nodes: Node) -> set[str]:
    """This returns the columns that these trees turn into factors as they stand, without being given their levels."""
    calls = (part for node in nodes for part in walk(node) if isinstance(part, Call))
    return {
        operand.name
        for call in calls
        if call.function == "interaction" or (call.function in _MAKE_FACTORS and len(call.operands) == 1)
        for operand in call.operands
        if isinstance(operand, Name)
    }


def _r_name(parameter: str) -> str:
    return parameter.rstrip("_").replace("_", ".")


def bind(call: Call, function: Callable[..., Any], values: Sequence[Any]) -> dict[str, Any]:
    """The values are keyed by their parameters' names, and matched as in R: by name, then by position.

    A parameter named `columns` is R's `...`: it takes all the values that have no name, as a tuple.
    """
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "random"]
    if call.function == "c" and values:  # its values may have any names
        return {"columns": tuple(values)}
    known = ["..." if p.name == "columns" else _r_name(p.name) for p in parameters]
    bound = {}
    for name, value in zip(call.keywords, values):
        if name and (name not in known or call.keywords.count(name) > 1):
            problem = "twice" if name in known else "but has no such argument"
            hint = "" if name in known else suggest(name, known, "arguments")
            raise SpecError(f"`{call.function}()` is given `{name}` {problem}", hint, span=call.span)
        if name:
            bound[name.replace(".", "_") + ("_" if keyword.iskeyword(name) else "")] = value
    unnamed = [value for name, value in zip(call.keywords, values) if not name]
    if "..." in known and unnamed:
        return bound | {"columns": tuple(unnamed)}
    free = [p.name for p in parameters if p.name not in bound and p.kind == p.POSITIONAL_OR_KEYWORD]
    bound |= dict(zip(free, unnamed))
    if len(unnamed) > len(free) or any(p.default is p.empty and p.name not in bound for p in parameters):
        amount = "many" if len(unnamed) > len(free) else "few"
        hint = "to compare row by row, use `pmin()` or `pmax()`" if call.function in ("min", "max") else ""
        raise SpecError(
            f"`{call.function}()` is given too {amount} arguments", hint or f"it takes {listing(known)}", span=call.span
        )
    return bound


def check_functions(node: Node, simulation: bool = False) -> None:
    """Unknown functions and arguments are refused before any data is read."""
    known = {**FUNCTIONS, **LEARNERS, **(RANDOM if simulation else {})}
    for part in walk(node):
        if isinstance(part, Path):
            raise SpecError("`[ ]` picks from the results, and works only in `checks`", span=part.span)
        if not isinstance(part, Call):
            continue
        if part.function in RANDOM and not simulation:
            raise SpecError(f"`{part.function}()` works only in `data.derive` with `data.simulate`", span=part.span)
        if part.function not in known:
            span = part.span and (part.span[0], part.span[0] + len(part.function))
            hint = suggest("" if part.function in _ONLY_IN_R else part.function, known, "functions")
            if part.function == "i":
                hint = 'for fixest\'s `i(year, ref = 2019)`, write `relevel(factor(year), "2019")`'
            raise SpecError(f"there is no function `{part.function}`", hint, span=span)
        bind(part, known[part.function], part.operands)
