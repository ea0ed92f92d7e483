"""A focal predictor is what one plot or sentence varies. `x + I(x^2)` has two variables, and one predictor."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lmreport.blocks import Array, Column, Table, number_text
from lmreport.design import Variable
from lmreport.formula import names_in, quote
from lmreport.inference import nesting_of, reference_predictions, typical_table
from lmreport.models import Contrasts, Fitted
from lmreport.plot_data.summaries import bulk, factor_scale
from lmreport.plot_data.types import Scale, Value


def quartiles(values: Array) -> Array:
    """The quartiles are two or three values that occur, in order, unless all values are equal.

    Where ties make a quartile equal to the median, the median of the values beyond it stands in.
    """
    values = values[np.isfinite(values)]
    low, median, high = np.quantile(values, [0.25, 0.5, 0.75], method="nearest")
    below, above = values[values < median], values[values > median]
    if low == median and len(below):
        low = np.quantile(below, 0.5, method="higher")
    if high == median and len(above):
        high = np.quantile(above, 0.5, method="lower")
    return np.unique([low, median, high])


@dataclass(frozen=True, eq=False)
class FocalPredictor:
    """This is a numeric `column` with the variables made of it, or one variable set directly, such as a factor."""

    fit: Fitted
    variables: tuple[Variable, ...]
    column: str | None = None

    @property
    def levels(self) -> tuple[str, ...]:
        return () if self.column else self.variables[0].levels

    @cached_property
    def scale(self) -> Scale:
        common = None if self.grouping else bulk(self.observed)
        if self.column:
            return Scale(quote(self.column), date=self.fit.frame.profiles[self.column].kind == "date", bulk=common)
        return replace(factor_scale(self.variables[0].label, self.levels), bulk=common)

    def values_in(self, table: Table) -> Array:
        return table[self.column].values if self.column else self.variables[0].values(table).reshape(-1)

    @cached_property
    def observed(self) -> Array:
        return self.values_in(self.fit.frame.sample)

    @cached_property
    def distinct(self) -> Array:
        return np.arange(len(self.levels)) if self.levels else np.unique(self.observed[np.isfinite(self.observed)])

    @property
    def grouping(self) -> bool:
        """A predictor is a grouping if it splits the rows into groups, as a factor or a 0/1 column does."""
        return bool(self.levels) or len(self.distinct) <= 2

    @property
    def two_valued(self) -> bool:
        return self.grouping and not self.levels and not self.scale.date

    @property
    def axis(self) -> Scale:
        """A number that takes just two values is drawn as a factor is."""
        if not self.two_valued:
            return self.scale
        return Scale(self.scale.name, tuple(map(number_text, self.distinct.tolist())))

    def placed(self, values: Array) -> Array:
        """This returns the places of these values along `axis`."""
        return np.searchsorted(self.distinct, values) if self.two_valued else values

    @cached_property
    def representative(self) -> Array:
        """A grouping is represented by all its values, and any other predictor by its quartiles."""
        return self.distinct if self.grouping else quartiles(self.observed)

    def observed_where(self, by: FocalPredictor | None, at: float) -> Array:
        """This returns the values where `by` is `at`, or all values if `by` is no grouping or those do not vary."""
        own = self.observed[by.observed == at] if by and by.grouping else self.observed
        return own if len(own) and np.ptp(own) > 0 else self.observed

    def value(self, at: float) -> Value:
        return self.levels[int(at)] if self.levels else float(at)

    @cached_property
    def terms(self) -> frozenset[int]:
        labels = {variable.label for variable in self.variables}
        return frozenset(i for i, term in enumerate(self.fit.design.terms) if not labels.isdisjoint(term))

    @property
    def in_offset(self) -> bool:
        """A predictor is in the offset if changing it also changes the model's offset."""
        columns = (self.column,) if self.column else self.variables[0].columns
        return not set(columns).isdisjoint(names_in(*self.fit.design.offsets))

    def interacts(self, other: FocalPredictor) -> bool:
        """Two predictors interact if they share a term and neither is nested in the other, so each can vary alone."""
        if other is self or self.terms.isdisjoint(other.terms):
            return False
        return not nesting_of(self.fit).relates(self.variables[0].label, other.variables[0].label)


def predictors_of(fit: Fitted) -> list[FocalPredictor]:
    profiles, in_offsets = fit.frame.profiles, set(names_in(*fit.design.offsets))
    users: dict[str, list[Variable]] = {}  # the variables that are made of each column
    for variable in fit.design.variables.values():
        for name in variable.columns:
            users.setdefault(name, []).append(variable)
    found: dict[str, FocalPredictor] = {}
    for variable in fit.design.variables.values():
        numeric = [name for name in variable.columns if profiles[name].kind in ("number", "date")]
        alone = all(len(users[name]) == 1 for name in variable.columns)
        combined = len(variable.columns) > 1 and variable.width == 1 and in_offsets.isdisjoint(variable.columns)
        if not numeric or (alone and (variable.is_factor or combined)):
            if variable.width == 1:
                found[variable.label] = FocalPredictor(fit, (variable,))
        else:
            found |= {quote(name): FocalPredictor(fit, tuple(users[name]), name) for name in numeric}
    return list(found.values())


def expected_at(fit: Fitted, settings: Mapping[FocalPredictor, Array], per_exposure: bool = True) -> Contrasts:
    """The link of the mean is taken at these settings, with other numbers at their means and factors averaged."""
    n = len(next(iter(settings.values())))
    given = {f.column: Column("date" if f.scale.date else "number", at) for f, at in settings.items() if f.column}
    table = typical_table(fit, given, n)
    values = {label: v.values(table) for label, v in fit.design.variables.items() if not v.is_factor}
    for focal, at in settings.items():
        if focal.column:
            values |= {variable.label: variable.values(table) for variable in focal.variables}
        else:
            values[focal.variables[0].label] = at.astype(int) if focal.levels else at[None]
    return reference_predictions(fit, values, n, given, per_exposure)
