"""This module gives, as DataFrames, what Python can ask of a model once its run is over."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from lmreport.blocks import Array, Column, Local, Rows, Table, arithmetic
from lmreport.blocks.runners import cores
from lmreport.data import Dataset, advising_on_new_rows, number_columns
from lmreport.errors import DataError, SpecError
from lmreport.inference import caution_findings
from lmreport.messages import finding_message
from lmreport.models import Fitted, Observed
from lmreport.pipeline.output.files import observation_columns
from lmreport.saved import ScoringModel

if TYPE_CHECKING:
    from pandas import DataFrame


def _values(columns: Sequence[Column]) -> Any:
    whole = Column.concat(columns)
    if whole.kind == "factor":
        return whole.text()
    return whole.values.astype(bool) if whole.kind == "logical" else whole.values


def _frame(tables: Sequence[Table], index: Any) -> DataFrame:
    """The tables become one frame. Each row takes the label that `index` has at its number."""
    import pandas

    columns = {name: _values([table[name] for table in tables]) for name in tables[0].columns}
    positions = np.concatenate([table.row for table in tables]) - 1
    if index is not None and len(index) != len(positions):
        index = index[positions]
    return pandas.DataFrame(columns, index, copy=False)


def _scored(model: ScoringModel, table: Table) -> Table:
    table = table.where(model.own_rows(table))
    return Table(number_columns(model(table)), table.row)


def _new_levels(model: ScoringModel, rows: Rows[Table]) -> list[str]:
    """Each variable gets a message if it has levels that the model has no estimate for."""
    cautions = rows.reduce(lambda table: model.predicted.cautions(table.where(model.own_rows(table))))
    findings = [finding for finding in caution_findings(cautions, "predict") if finding.code == "new_level"]
    if model.confidential:
        from lmreport.confidential.findings import restricted_finding

        findings = [restricted_finding(finding, "en") for finding in findings]
    return [finding_message(finding, "en") for finding in findings]


def predictions(model: ScoringModel, frame: DataFrame) -> DataFrame:
    if not hasattr(frame, "iloc"):
        raise DataError(f"the rows to predict must be a pandas DataFrame, not {type(frame).__name__}")
    with arithmetic(), advising_on_new_rows():
        rows = model.read(frame, Local(cores()))
        with rows.locator.placing():
            scored = _frame(list(rows.typed.each(partial(_scored, model))), frame.index)
        messages = _new_levels(model, rows.typed) if scored["estimate"].hasnans else []
    for message in messages:
        warnings.warn(message, stacklevel=3)
    return scored


def _observed(columns: Callable[[Table], Mapping[str, Column]], table: Table) -> Table:
    return Table(columns(table), table.row)


@dataclass(eq=False, kw_only=True)
class KeptModel:
    """This keeps a fit and its rows, and makes nothing of them until asked. A copy in another process has no rows."""

    fit: Fitted | None
    make_model: Callable[[], ScoringModel] | None
    dataset: Dataset | None = field(repr=False)
    id_column: str | None
    confidential: bool = False

    @cached_property
    def model(self) -> ScoringModel:
        if self.make_model is None:
            message = "a copy of `confidential` results, from a cluster or through pickle, has no model to predict with"
            raise SpecError(message, "write `save: true`, and read `models/<model>.json` with `lmreport.load`")
        with arithmetic():
            return self.make_model()

    @cached_property
    def covariance(self) -> tuple[tuple[str, ...], Array]:
        """This returns the coefficients' names and their covariance, which is NaN where there is no standard error."""
        assert self.fit is not None
        design = self.fit.design
        root = design.centred(np.eye(design.width)) @ self.fit.estimator.covariance.root
        root[np.isnan(self.fit.coefficients.std_error)] = np.nan
        return design.names, root @ root.T

    def rows(self, index: Any) -> DataFrame:
        if self.confidential:
            raise SpecError("`rows` holds each row's values, which `confidential` forbids", "run without it")
        if self.fit is None or self.dataset is None:
            hint = "write `report: {rows: true}`, and read `rows/<model>.csv`"
            raise DataError("these results have no rows, since they came from a cluster or through pickle", hint)
        if not isinstance(self.fit, Observed):
            raise SpecError("this kind of model has no residuals", "`predict` gives its fitted values")
        with arithmetic():
            columns = partial(observation_columns, self.fit.observer, self.dataset.files, self.id_column)
            frame = _frame(list(self.fit.problem.tables.each(partial(_observed, columns))), index)
        return frame.astype({"row": int} if self.id_column else {"row": int, "id": int})

    def __getstate__(self) -> dict[str, Any]:
        state = vars(self) | {"covariance": self.covariance} | dict.fromkeys(("fit", "make_model", "dataset"))
        if self.confidential:  # the model holds ranges, groups' effects and the first rows
            return {name: value for name, value in state.items() if name != "model"}
        return state | {"model": self.model}
