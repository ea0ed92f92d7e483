"""A scoring model has all that it needs to score new rows, for a run, `lmreport predict` and Python alike."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lmreport.blocks import Array, Column, Runner, Table
from lmreport.data import NewRows, number_columns
from lmreport.data.new_rows import Pieces, Training
from lmreport.design import Design
from lmreport.errors import LmreportError
from lmreport.inference import AveragedPredictor, Predicted
from lmreport.inference.predictions import Cautions

Encoder = Callable[[dict[str, Column], bool], Any]  # given a block's columns, and whether it is the first


class Scored(NamedTuple):
    """These tallies count the rows that were scored, and add up across blocks."""

    rows: int = 0
    others: int = 0  # rows that name another group of `by`, and are left out
    empty: int = 0  # rows without an estimate
    cautions: Cautions = (0, {}, {})


def _free_name(name: str, written: Table) -> str:
    """A column of predictions gets a prefix if the file already has a column of that name."""
    return _free_name(f"predicted_{name}", written) if name in written.columns else name


@dataclass(frozen=True, eq=False, kw_only=True)
class ScoringModel:
    name: str
    formula: str
    training: Training
    needed: tuple[str, ...]  # columns, after `derive`
    optional: tuple[str, ...]  # used where the rows have them
    predicted: Predicted
    averaged: AveragedPredictor | None  # of a selection's best models
    confidence: float
    group: tuple[str, str] | None  # the column of `by`, and the value that this model was fitted to
    confidential: bool = False  # if so, it knows no ranges, and is saved without its groups

    @property
    def designs(self) -> list[Design]:
        return [self.predicted.predictor.design, *(self.averaged.designs if self.averaged else ())]

    @property
    def public_levels(self) -> set[str]:
        """A confidential report shows these levels too: those of the model's factors, and those in the spec."""
        fitted = (variable.merged or variable.levels for own in self.designs for variable in own.variables.values())
        declared = (column.level_names for column in self.training.spec.columns.values())
        return {"FALSE", "TRUE"}.union(*fitted, *declared)

    def restricted(self) -> ScoringModel:
        """A confidential run saves the restricted model, which has no ranges, groups, or levels that may be rare."""
        predicted, training, public = replace(self.predicted, ranges={}), self.training, self.public_levels
        if predicted.transformation and predicted.transformation.innermost:  # its table spans the response's range
            predicted = replace(predicted, transformation=None)
        orders, input_orders = (
            {name: levels for name, levels in own.items() if public.issuperset(levels)}
            for own in (training.orders, training.input_orders)
        )
        kept = predicted.predictor.design.response.weights, *(self.group or ())[:1]
        return replace(
            self,
            training=replace(training, orders=orders, input_orders=input_orders),
            optional=tuple(column for column in self.optional if column in kept),
            predicted=predicted,
            confidential=True,
        )

    def __call__(self, table: Table) -> dict[str, Array]:
        """A call returns the columns of the predictions for rows that are typed and derived."""
        columns = self.predicted(table)
        if self.confidential:
            del columns["extrapolates"]
        if self.averaged:
            columns |= {f"averaged_{name}": values for name, values in self.averaged(table, self.confidence).items()}
        return columns

    def check(self) -> None:
        """The check scores one row of missing values, which raises if a loaded model's parts do not fit together."""
        with np.errstate(all="ignore"), suppress(LmreportError):  # an expression may refuse such a row
            self(self.training.typed_rows([dict.fromkeys(self.training.inputs)], [*self.needed, *self.optional]))

    def read(self, source: Path | Any, runner: Runner) -> NewRows:
        """This reads the rows of a file or a DataFrame."""
        return self.training.read_rows(source, self.needed, runner, self.optional)

    def own_rows(self, table: Table) -> Array:
        """The mask marks the rows that name this model's group. All do if the table lacks the column of `by`."""
        if self.group is None or self.group[0] not in table.columns:
            return np.ones(len(table), bool)
        return np.asarray(table[self.group[0]].codes(self.group[1:]) == 0)

    def score(self, rows: NewRows, encode: Encoder, numbers: bool = False) -> Iterator[tuple[Any, Scored]]:
        """Each block yields its own columns and predictions, encoded where it is run.

        With `numbers`, the columns that the model read as numbers come as those, and not as written.
        """
        derived = {step.name for step in self.training.steps}
        typed = [
            name for name, kind in self.training.inputs.items() if numbers and kind == "number" and name not in derived
        ]
        blocks = rows.blocks
        for pieces in blocks.map_each(partial(self._score, encode, typed, not i) for i in range(len(blocks.parts))):
            yield from pieces

    def _score(self, encode: Encoder, typed: Sequence[str], first: bool, pieces: Pieces) -> list[tuple[Any, Scored]]:
        found = []
        for i, (whole, all_written) in enumerate(pieces):
            own = self.own_rows(whole)
            table, written = whole.where(own), all_written.where(own)
            written = written.assign({k: table[k] for k in typed if k in table.columns and k in written.columns})
            arrays = self(table)
            ours = {_free_name(k, written): column for k, column in number_columns(arrays).items()}
            empty = int(np.isnan(arrays["estimate"]).sum())
            tallies = Scored(len(table), len(whole) - len(table), empty, self.predicted.cautions(table))
            found.append((encode({**written.columns, **ours}, first and not i), tallies))
        return found
