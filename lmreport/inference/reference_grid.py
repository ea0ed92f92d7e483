"""As in `emmeans` (Lenth, 2016), a reference grid averages a model's predictions over what is not of interest."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence

import numpy as np

from lmreport.blocks import Array, Column, Table
from lmreport.design import AVERAGE, Variable
from lmreport.design.nesting import Nesting
from lmreport.formula import names_in
from lmreport.models import Contrasts, Fitted


def typical_table(fitted: Fitted, given: Mapping[str, Column], n: int, names: Sequence[str] = ()) -> Table:
    """The table has n rows of the `given` columns, and of the predictors or `names` at their means or modes."""
    profiles, everywhere = fitted.frame.profiles, np.zeros(n, int)
    typical = {
        name: profiles[name].typical().take(everywhere)
        for name in names or fitted.design.predictors
        if name not in given
    }
    return Table({**typical, **given}, np.arange(1, n + 1))


def _two_values(fitted: Fitted, variable: Variable) -> Table | None:
    """The table has both values of the variable's column, if it is made of one column that takes just two."""
    name, *others = variable.columns
    values = fitted.frame.profiles[name].few_values
    return None if others or len(values) != 2 else Table({name: values}, np.arange(1, 3))


def _is_condition_on_number(fitted: Fitted, factor: Variable) -> bool:
    """Such factors are `I(x > 0)`, and `cut(x, 3)` in a model that also has x."""
    if not all(fitted.frame.profiles[name].kind in ("number", "date") for name in factor.columns):
        return False
    numbers = (name for v in fitted.design.variables.values() if not v.is_factor for name in v.columns)
    return factor.levels == ("FALSE", "TRUE") or not set(factor.columns).isdisjoint(numbers)


def _reference_level(fitted: Fitted, factor: Variable) -> Array:
    """A condition on a number is judged at that number's mean. Any other factor is averaged over its levels."""
    if _is_condition_on_number(fitted, factor) and _two_values(fitted, factor) is None:
        code = factor.values(typical_table(fitted, {}, 1, factor.columns))
        if code[0] >= 0:
            return code
    return np.array([AVERAGE])


def _reference_number(fitted: Fitted, variable: Variable) -> Array:
    """A number is taken at its columns' means, or midway if it has just two values."""
    table = _two_values(fitted, variable)
    if table is None:
        table = typical_table(fitted, {}, 1, variable.columns)
    return np.asarray(variable.values(table).mean(axis=1, keepdims=True))


def nesting_of(fitted: Fitted) -> Nesting:
    """A model without aliased columns can estimate every combination of levels, so its nesting does not matter."""
    return fitted.problem.nesting if fitted.rank < fitted.design.width else Nesting({})


def _nested_rows(
    fitted: Fitted, nesting: Nesting, given: Mapping[str, Array], rest: Mapping[str, Array], n: int
) -> Array:
    """A nested factor is averaged only within its own outer levels. A row that the nesting rules out is NaN."""
    design = fitted.design
    rows, total = np.zeros((n, design.width)), np.zeros(n)
    for cell, share in nesting.outer_cells(design):
        weight, values = np.full(n, share), {**rest, **given}
        for label, code in cell.items():
            values[label] = np.array([code])
            if label in given:
                weight *= given[label] == code
        for label in (label for label in nesting.outer_codes if label not in cell):
            shares = nesting.shares(design.variables[label], cell)
            if label in given:
                weight *= shares[given[label]]
            else:
                values[label] = shares[:, None] if shares.any() else np.array([AVERAGE])
        if weight.any():
            rows += weight[:, None] * design.matrix(values, n)
            total += weight
    return rows / total[:, None]


def _column_by_level(fitted: Fitted, factor: Variable) -> Column | None:
    """The factor's column has one value at each of its levels, if the two correspond one to one."""
    name, *others = factor.columns
    profile = fitted.frame.profiles[name]
    column = Column.of_text(profile.levels) if profile.kind == "factor" else profile.few_values
    if others or len(column) != len(factor.levels):
        return None
    return column.take(np.argsort(factor.values(Table({name: column}, np.arange(len(column))))))


def _offset(fitted: Fitted, values: Mapping[str, Array], columns: Mapping[str, Column], n: int) -> Array:
    """The offset follows the `columns` and the factors' `values`, and has its other columns at their means."""
    design, names = fitted.design, names_in(*fitted.design.offsets)
    choices = {name: [column] for name, column in columns.items()}
    for label, codes in values.items():
        factor = design.variables[label]
        name = factor.columns[0]
        sets_column = factor.is_factor and name in names and name not in choices
        if sets_column and (column := _column_by_level(fitted, factor)) is not None:
            averaged = np.arange(len(column))[:, None] if codes[0] == AVERAGE else [codes]
            choices[name] = [column.take(np.broadcast_to(own, n)) for own in averaged]
    tables = (
        typical_table(fitted, dict(zip(choices, cell)), n, names) for cell in itertools.product(*choices.values())
    )
    return np.asarray(sum(map(design.offset, tables))) / math.prod(map(len, choices.values()))


def reference_predictions(
    fitted: Fitted,
    values: Mapping[str, Array],
    n: int,
    columns: Mapping[str, Column] | None = None,
    per_exposure: bool = True,
) -> Contrasts:
    """Each of n contrasts is the link of the expected response, at these `values` of some variables.

    `columns` are the data's columns behind those values, which an offset may use too. Where the offset is an exposure,
    the result is per unit of it, unless `per_exposure` is false.
    """
    design, nesting = fitted.design, nesting_of(fitted)
    rest = {
        label: _reference_level(fitted, variable) if variable.is_factor else _reference_number(fitted, variable)
        for label, variable in design.variables.items()
        if label not in values
    }
    rows = _nested_rows(fitted, nesting, values, rest, n) if nesting else design.matrix({**rest, **values}, n)
    as_rate = per_exposure and fitted.link.takes_exposure
    if not design.offsets or (as_rate and not fitted.parts):
        return fitted.predictor.linearize(rows)
    offset = _offset(fitted, {**values, **rest}, columns or {}, n)
    whole = fitted.predictor.linearize(rows, offset)
    # A truncated count is not proportional to its exposure, so its rate is taken at a typical one, not at one unit.
    return Contrasts(whole.rows, whole.constant - offset) if as_rate else whole


def possible(contrasts: Contrasts) -> Array:
    """The mask marks the reference predictions that the nesting of the factors does not rule out."""
    return np.asarray(np.isfinite(contrasts.rows).all(axis=1))
