"""These tables and key numbers say how a model did on the held-out rows."""

from __future__ import annotations

from collections.abc import Iterator

from lmreport.inference import Holdout
from lmreport.messages import decimals_of, exists
from lmreport.report.document import Details, Heading, ReportBlock, ReportTable, Row
from lmreport.report.model_view import ModelView


def _errors_table(model: ModelView, scores: Holdout) -> ReportTable:
    context, words, decimals = model.context, model.words, decimals_of(scores.rmse, 3)

    def row(name: str, errors: tuple[float, ...], deviance: float) -> Row:
        cells = (words.fixed(error, decimals) for error in errors)
        return Row([name, words.number(scores.cases or scores.n), *cells, words.number(deviance, 4)])

    rows = [
        row(model.name, (scores.rmse, scores.mae, scores.bias), scores.deviance),
        row(words("holdout.null"), (scores.null_rmse, scores.null_mae, float("nan")), scores.null_deviance),
    ]
    columns = [*_first_columns(model, scores), *context.headings("rmse", "mae", "bias", "deviance")]
    return model.table("holdout", columns, rows, [words("holdout.note")])


def _first_columns(model: ModelView, scores: Holdout) -> list[Heading]:
    count = Heading(model.words("data.cases" if scores.cases else "columns.n"))
    return [*model.context.headings("model"), count]


def _scores_table(model: ModelView, scores: Holdout) -> ReportTable:
    words, count = model.words, model.words.number(scores.cases or scores.n)
    calibration = (words.fixed(value, 2) for value in (scores.calibration_intercept, scores.calibration_slope))
    rows = [
        Row([model.name, count, words.share(scores.auc, 3), words.number(scores.brier), *calibration]),
        Row([words("holdout.null"), count, words.fixed(0.5, 3), words.number(scores.null_brier)]),
    ]
    columns = [*_first_columns(model, scores), *model.context.headings("auc"), Heading(words("scores.brier"))]
    columns += [Heading(words(f"scores.{key}"), spanner=words("scores.calibration")) for key in ("intercept", "slope")]
    caption = words("scores.caption", model=model.label)
    return ReportTable(f"{model.anchor} validation", caption, columns, rows, [words("scores.note")])


def holdout_tables(model: ModelView) -> Iterator[ReportBlock]:
    """Probabilities are judged by their discrimination and calibration, and their errors are only a detail."""
    scores = model.result.holdout
    if scores and scores.n and model.result.fit.converged:
        errors = _errors_table(model, scores)
        if exists(scores.brier):
            yield from (_scores_table(model, scores), Details(model.words("scores.errors"), [errors]))
        else:
            yield errors


def score_tiles(model: ModelView) -> list[tuple[str, str]]:
    """The tiles hold the key numbers of held-out probabilities. Any other model gets none."""
    words, scores = model.words, model.result.holdout
    if scores is None:
        return []
    tiles = [
        (scores.auc, words.share(scores.auc, 2), words("scores.tile_auc", fitted=words.share(model.result.fit.auc, 2))),
        (scores.brier, words.number(scores.brier), words("scores.tile_brier", null=scores.null_brier)),
        (scores.calibration_slope, words.fixed(scores.calibration_slope, 2), words("scores.tile_slope")),
    ]
    return [(number, text) for value, number, text in tiles if exists(value)]
