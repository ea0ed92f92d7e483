"""These tables show predictions for new rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lmreport.inference import Prediction, Transformation
from lmreport.messages import ABSENT, exists
from lmreport.report.context import Context
from lmreport.report.document import Heading, ReportTable, Row
from lmreport.report.model_view import ModelView
from lmreport.report.sections import estimates
from lmreport.report.without_errors import estimates_only

_MOST_GIVEN = 3


def _given(context: Context, predictions: Sequence[Prediction]) -> tuple[list[Heading], list[list[str]]]:
    """This returns the predictors' headings and each row's cells. Many predictors share one column."""
    names, keys = context.names, list(dict.fromkeys(key for row in predictions for key in row.at))
    values = [[names.level(row.at.get(key) or ABSENT) for key in keys] for row in predictions]
    # A column that only names groups is not among those described, so its label comes from the spec.
    declared = {key: column.label for key, column in context.spec.data.columns.items() if key not in names.columns}
    if 0 < len(keys) <= _MOST_GIVEN:
        return [Heading(declared.get(key) or names.column(key, unit=True), "text") for key in keys], values
    labels = {key: declared.get(key) or names.column(key) for key in keys}
    joined = [
        ["; ".join(f"{labels[key]} = {value}" for key, value in zip(keys, own) if row.at.get(key))]
        for row, own in zip(predictions, values)
    ]
    return context.headings("predictors"), joined


def _intervals(context: Context, predictions: Sequence[Prediction]) -> tuple[list[str], list[Heading]]:
    """This returns the fields of the estimate and of the limits that exist, and the limits' headings."""
    fields, columns = ["estimate", "conf_low", "conf_high"], context.limits()
    if any(exists(row.pred_low) for row in predictions):
        spanner = context.words("columns.prediction_interval", level=context.level)
        return [*fields, "pred_low", "pred_high"], [*columns, *context.headings("lower", "upper", spanner=spanner)]
    return fields, columns


def _with_predictors(context: Context, numbers: ReportTable, predictions: Sequence[Prediction]) -> ReportTable:
    """The table of `numbers` gains the predictors as its first columns."""
    columns, given = _given(context, predictions)
    rows = [
        Row([f"{first} ‡" if prediction.extrapolates else first, *rest, *row.cells])
        for prediction, (first, *rest), row in zip(predictions, given, numbers.rows)
    ]
    notes = [context.words("predictions.extrapolates")] if any(row.extrapolates for row in predictions) else []
    return replace(numbers, columns=[*columns, *numbers.columns], rows=rows, notes=[*numbers.notes, *notes])


def prediction_table(context: Context, name: str, caption: str, predictions: Sequence[Prediction]) -> ReportTable:
    words, (fields, limits) = context.words, _intervals(context, predictions)
    rows = [Row(estimates.cells(words, row, *fields)) for row in predictions]
    notes = [words("predictions.confidence")]
    if "pred_low" in fields:
        notes.append(words("predictions.new_row"))
    columns = [*context.headings("prediction"), *limits]
    return _with_predictors(context, ReportTable(f"{name} predictions", caption, columns, rows, notes), predictions)


def _original_table(model: ModelView, transformation: Transformation) -> ReportTable:
    context, words, predictions = model.context, model.words, model.result.predictions
    fields, limits = _intervals(context, predictions)
    smeared, rows = any(exists(row.mean) for row in predictions), []
    for row in predictions:
        cells = estimates.median_cells(words, row)
        if "pred_low" in fields:
            cells += estimates.original_cells(words, transformation.interval(row.pred_low, row.pred_high), row)
        rows.append(Row([*cells, words.number(row.mean, 4)] if smeared else cells))
    response = context.names.variable(transformation.of, unit=True)
    caption = words("predictions.original", model=model.label, response=response)
    columns, notes = [*context.headings("median"), *limits], [words("predictions.medians")]
    if smeared:
        columns += context.headings("mean")
        notes.append(words("predictions.smearing"))
    numbers = ReportTable(f"{model.name} predictions original", caption, columns, rows, notes)
    return _with_predictors(context, numbers, predictions)


def prediction_tables(model: ModelView) -> Iterator[ReportTable]:
    """One table is on the model's scale. A transformed response gets another in its original units."""
    predictions = model.result.predictions
    if not (predictions and model.result.fit.converged):
        return
    caption = model.words("predictions.caption", model=model.label, response=model.predicted)
    table = prediction_table(model.context, model.name, caption, predictions)
    if model.result.offsets:
        table = replace(table, notes=[*table.notes, model.words("offsets.own", offsets=model.result.offsets)])
    about_errors = {model.words(f"predictions.{key}") for key in ("confidence", "medians")}
    tables = [table]
    if model.transformation and any(exists(row.median) for row in predictions):
        tables.append(_original_table(model, model.transformation))
    for one in tables:
        yield estimates_only(model, one, (note for note in one.notes if note not in about_errors))
