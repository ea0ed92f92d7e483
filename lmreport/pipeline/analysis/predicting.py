"""This module makes the predictions for the rows that a spec lists, or for a file of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from lmreport.blocks import Table
from lmreport.data import Dataset, NewRows, advising_on_new_rows, csv_bytes, left_out_findings
from lmreport.design import Design
from lmreport.errors import amending, blame
from lmreport.findings import Finding
from lmreport.inference import AveragedPredictor, Predicted, Prediction, caution_findings, prediction_rows
from lmreport.inference.predictions import Cautions
from lmreport.models import Fitted
from lmreport.pipeline.planning.plan import Plan

if TYPE_CHECKING:  # `validate` is quicker without them
    from lmreport.results import ModelResult
    from lmreport.saved import ScoringModel


def _needed(designs: Sequence[Design]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(column for design in designs for column in design.needed_columns))


def _optional(designs: Sequence[Design], by: str | None = None) -> tuple[str, ...]:
    columns = [column for design in designs for column in design.optional_columns]
    return tuple(dict.fromkeys([*columns, by] if by else columns))


@dataclass(frozen=True, eq=False)
class SpecPredictions:
    """Within a group of `by`, rows that name another group are left to that group."""

    plan: Plan
    dataset: Dataset
    group: str | None

    def _records(self, name: str) -> list[Mapping[str, str | None]]:
        listed, by = self.plan.spec.all_models[name].predict, self.plan.spec.by or ""
        return [] if isinstance(listed, str) else [r for r in listed if r.get(by, self.group) == self.group]

    def table(self, name: str, designs: Sequence[Design]) -> Table | None:
        """The table has the rows that this model lists, with the columns that these designs need."""
        records = self._records(name)
        weights = {w: "1" for design in designs if (w := design.response.weights) and any(w in r for r in records)}
        with blame(*self.plan.spec.key_of(name), "predict"):
            optional = _optional(designs)
            given = list(dict.fromkeys(column for record in records for column in record))
            complete = [{**{c: None for c in given if c in optional}, **weights, **record} for record in records]
            needed = dict.fromkeys([*_needed(designs), *self.dataset.training.usable(optional, given)])
            return self.dataset.training.typed_rows(complete, list(needed)) if records else None

    def file(self, name: str, designs: Sequence[Design]) -> NewRows:
        """This reads the rows of this model's file, with the columns that these designs need, and that of `by`."""
        key = (*self.plan.spec.key_of(name), "predict")
        with blame(*key), advising_on_new_rows():
            path = self.plan.source.path(key, str(self.plan.spec.all_models[name].predict))
            return self.dataset.read_rows(path, _needed(designs), _optional(designs, self.plan.spec.by))

    def groups_named(self, name: str, by: str) -> Counter[str]:
        """This counts the rows to predict that name each group."""
        if not isinstance(asked := self.plan.spec.all_models[name].predict, str):
            return Counter(record[by] or "" for record in asked if by in record)
        columns = (table[by] for table in self.file(name, ()).typed if by in table.columns)
        counts = (Counter(column.counts() | {"": int(column.missing().sum())}) for column in columns)
        return sum(counts, Counter())

    def model(self, name: str, fit: Fitted, averaged: AveragedPredictor | None) -> ScoringModel:
        from lmreport.saved import ScoringModel

        spec, designs = self.plan.spec, [fit.design, *(averaged.designs if averaged else ())]
        return ScoringModel(
            name=name,
            formula=str(fit.design.formula),
            training=self.dataset.training,
            needed=_needed(designs),
            optional=_optional(designs, spec.by),
            predicted=Predicted.by(fit, spec.confidence),
            averaged=averaged,
            confidence=spec.confidence,
            group=None if spec.by is None or self.group is None else (spec.by, self.group),
        )

    def averaged(self, name: str, averaged: AveragedPredictor | None) -> tuple[Prediction, ...]:
        """This returns the weighted average of these models' predictions for the rows that the model `name` lists."""
        if not averaged or (table := self.table(name, averaged.designs)) is None:
            return ()
        return prediction_rows(averaged(table, self.plan.spec.confidence), self._records(name))

    def add_to(
        self, result: ModelResult, name: str, fit: Fitted, averaged: AveragedPredictor | None
    ) -> tuple[ModelResult, list[Finding], Iterator[bytes] | None]:
        """This returns the model's results with its predictions, their findings, and the file if one is due."""
        spec = self.plan.spec
        if not (asked := spec.all_models[name].predict):
            return result, [], None
        model, key = self.model(name, fit, averaged), (*spec.key_of(name), "predict")
        if not isinstance(asked, str):
            if (table := self.table(name, [fit.design])) is None:
                return result, [], None
            # A mistake's row is one of those listed, so it must not be looked up in the data.
            with blame(*key), advising_on_new_rows(), amending(lambda m: replace(m, row=None, span=None)):
                rows = prediction_rows(model.predicted(table), self._records(name))
                result = replace(result, predictions=rows, averaged_predictions=self.averaged(name, averaged))
            return result, caution_findings(model.predicted.cautions(table), "predict"), None
        new = self.file(name, model.designs)
        with blame(*key), advising_on_new_rows(), new.locator.placing():
            count, cautions = new.typed.reduce(partial(_tally, model))
        findings = [*left_out_findings(new.files), *caution_findings(cautions, "predict")]
        return replace(result, predicted_rows=count), findings, _as_csv(model, new)


def _as_csv(model: ScoringModel, new: NewRows) -> Iterator[bytes]:
    """The scored file comes in blocks. A mistake in one of its rows is placed in that file, and not in the data."""
    with advising_on_new_rows(), new.locator.placing():
        for text, _ in model.score(new, csv_bytes):
            yield text


def _tally(model: ScoringModel, table: Table) -> tuple[int, Cautions]:
    table = table.where(model.own_rows(table))
    return len(table), model.predicted.cautions(table)
