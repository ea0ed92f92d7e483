"""These figures check a model. Each panel's subtitle says what a sound model looks like there."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lmreport.blocks import Array
from lmreport.design.frame import SAMPLE_ROWS
from lmreport.plot_data.types import Curve, Relation, Residuals, Scale
from lmreport.report.charts import marks
from lmreport.report.charts.marks import FAINT, MUTED, VERMILION, Axis, Mark, Panel
from lmreport.report.document import Figure
from lmreport.report.figures import common
from lmreport.report.model_view import ModelView

_LABELLED = 3


def _constant(values: Array) -> bool:
    return bool(np.ptp(values) <= 1e-9 * np.abs(values).max())


def _absent(values: Array) -> bool:
    return bool(np.isnan(values).all())


def _axis(model: ModelView, key: str) -> Axis:
    return Axis(model.words(f"axes.{key}"), scale="whole" if key in ("row", "rows") else "linear")


def _panel(model: ModelView, key: str, x: str | Axis, y: str | Axis, drawn: Sequence[Mark]) -> Panel:
    """`key` names the title and the subtitle in the catalogue. An axis may be given by the key of its label."""
    x, y = (_axis(model, axis) if isinstance(axis, str) else axis for axis in (x, y))
    return Panel(x, y, drawn, model.words(f"panels.{key}.title"), model.words(f"panels.{key}.look"))


def _figure(model: ModelView, key: str, panels: Sequence[Panel], notes: Sequence[str]) -> Figure:
    caption = model.words(f"diagnostics.{key}", model=model.label)
    return Figure(f"{model.name} {key}", caption, panels, common.size_for(panels, small=True), notes)


def _predictor_panels(model: ModelView, kind: str, relations: Sequence[Relation]) -> list[Panel]:
    y, zero = _axis(model, kind), marks.rule(y=0)
    return [
        Panel(common.axis_of(model.context, one.scale), y, [zero, *common.relation_marks(one)]) for one in relations
    ]


def _labelled_cloud(x: Array, y: Array, labels: Mapping[int, str], size: Array, cutoff: float) -> list[Mark]:
    """All points are drawn, and the few whose absolute `size` is largest and beyond the cut-off are labelled."""
    size = np.nan_to_num(np.abs(size), posinf=0)
    named = sorted((i for i in labels if size[i] > cutoff), key=lambda i: -size[i])[:_LABELLED]
    names = marks.labels(x[named], y[named], [labels[i] for i in named])
    return [marks.cloud(x, y), marks.dots(x[named], y[named], VERMILION, 5), names]


@dataclass(frozen=True, eq=False)
class ResidualFigures:
    model: ModelView
    rows: Residuals

    def _figure(self, key: str, panels: Sequence[Panel], *note_keys: str) -> Figure:
        model = self.model
        notes = [model.words(f"diagnostics.{note}") for note in note_keys]
        if model.plot_data and model.sampling():
            notes.append(model.words("diagnostics.sampled", shown=model.plot_data.rows))
        return _figure(model, key, panels, notes)

    def _normal(self) -> Panel:
        curve = self.rows.normal
        band, diagonal = marks.band(curve.x, curve.low, curve.high, FAINT, 0.3), marks.diagonal(curve.x[0], curve.x[-1])
        points = _labelled_cloud(curve.x, curve.y, self.rows.normal_labels, curve.y, 2)
        return _panel(self.model, "normal", "normal", self.rows.kind, [band, diagonal, *points])

    def _histogram(self) -> Panel:
        return _panel(self.model, "histogram", self.rows.kind, "rows", common.histogram_marks(self.rows.histogram))

    def _leverage(self) -> Panel:
        model, rows, cutoff = self.model, self.rows, self.model.result.diagnostics.cutoffs.cooks_distance
        if _constant(rows.leverage):
            points = _labelled_cloud(rows.row, rows.cooks_distance, rows.labels, rows.cooks_distance, cutoff)
            return _panel(model, "even_leverage", "row", Axis(model.words("columns.cooks_distance")), points)
        reach = np.abs(rows.standardized[np.isfinite(rows.standardized)]).max(initial=0)
        near = [curve for curve in rows.cook_contours if curve.y.min() < reach]
        contours = [marks.guide(curve.x, sign * curve.y, VERMILION) for curve in near for sign in (1, -1)]
        points = _labelled_cloud(rows.leverage, rows.standardized, rows.labels, rows.cooks_distance, cutoff)
        y, key = "standardized" if model.linear else "deviance", "leverage" if near else "no_leverage"
        # An axis that did not start at zero would make leverages that are nearly equal look far apart.
        x = replace(_axis(model, "leverage"), limits=(0, np.nanmax(rows.leverage)))
        return _panel(model, key, x, y, [marks.rule(y=0), *contours, *points])

    def main(self) -> Figure:
        """The figure has the four panels of R's `plot(lm)`. Row order replaces the fitted values if all are equal."""
        model, rows = self.model, self.rows
        x, x_key = (rows.row, "row") if _constant(rows.fitted) else (rows.fitted, "fitted")
        level = [marks.rule(y=0), *_labelled_cloud(x, rows.residual, rows.labels, rows.residual, 2)]
        spread = _labelled_cloud(x, rows.spread, rows.labels, rows.residual, 2)
        panels = [
            _panel(model, "fitted", x_key, rows.kind, [*level, *common.trend_marks(rows.trend)]),
            self._normal(),
            _panel(model, "spread", x_key, "spread", [*spread, *common.trend_marks(rows.spread_trend)]),
            self._histogram() if _absent(rows.leverage) else self._leverage(),
        ]
        envelope = "simulated_note" if rows.simulated else "exact_note"
        figure = self._figure("residuals", panels, f"{rows.kind}_note", envelope, "labels_note")
        return replace(figure, notes=[*model.texts("residuals"), *figure.notes])

    def distribution(self) -> Figure:
        model, rows = self.model, self.rows
        points = _labelled_cloud(rows.row, rows.residual, rows.labels, rows.residual, 2)
        panels = [
            _panel(model, "order", "row", rows.kind, [marks.rule(y=[-2, 0, 2]), *points]),
            self._histogram(),
            _panel(model, "box", Axis(categories=[""]), rows.kind, [marks.rule(y=0), *common.box_marks(rows.box)]),
        ]
        return self._figure("distribution", panels)

    def predictors(self) -> Figure | None:
        panels = _predictor_panels(self.model, self.rows.kind, self.rows.relations)
        return self._figure("predictors", panels, "predictors_note") if panels else None

    def _by_row(self, title: str, values: Array, cutoff: float, signed: bool) -> Panel:
        words = self.model.words
        limits = marks.rule(y=[cutoff, -cutoff] if signed else cutoff, colour=MUTED)
        subtitle = words("diagnostics.cutoff", value=("±" if signed else "") + words.short(cutoff, 3))
        drawn = [limits, *_labelled_cloud(self.rows.row, values, self.rows.labels, values, cutoff)]
        return Panel(_axis(self.model, "row"), Axis(), drawn, title, subtitle)

    def influence(self) -> Figure | None:
        words, cutoffs = self.model.words, self.model.result.diagnostics.cutoffs
        panels = [
            self._by_row(words(f"columns.{name}"), values, getattr(cutoffs, name), name in ("studentized", "dffits"))
            for name in ("studentized", "leverage", "cooks_distance", "dffits")
            if not (_constant(values := getattr(self.rows, name)) or _absent(values))
        ]
        return self._figure("influence", panels, "cutoffs_note") if panels else None

    def dfbetas(self) -> Figure | None:
        model, cutoff = self.model, self.model.result.diagnostics.cutoffs.dfbetas
        panels = [
            self._by_row(model.context.names.coefficient(row), self.rows.dfbetas[row.name], cutoff, signed=True)
            for row in model.coefficients
            if row.name in self.rows.dfbetas
        ]
        fewer = ["dfbetas_fewer"] if len(panels) < len(model.coefficients) else []
        return self._figure("dfbetas", panels, "dfbetas_note", *fewer) if panels else None


def binned_figures(model: ModelView) -> Iterator[Figure]:
    """A confidential report gets its main checks, then its residuals by predictor. Each point is the mean of a bin."""
    if not (bins := model.plot_data and model.plot_data.binned):
        return
    notes = [model.words(f"diagnostics.{bins.kind}_note")]
    panels = [
        _panel(model, "fitted", "fitted", bins.kind, [marks.rule(y=0), *common.clouds(bins.level)]),
        _panel(model, "spread", "fitted", "spread", common.clouds(bins.spread)),
    ]
    if bins.histogram:
        panels.append(_panel(model, "histogram", bins.kind, "rows", common.histogram_marks(bins.histogram)))
    yield _figure(model, "residuals", panels, [*model.texts("residuals"), *notes])
    if bins.relations:
        yield _figure(model, "predictors", _predictor_panels(model, bins.kind, bins.relations), notes)


def _agreement(model: ModelView, relation: Relation, key: str) -> Panel:
    """The panel shows observed against predicted values, on equal axes."""
    drawn = common.relation_marks(relation)
    values = np.concatenate([part for mark in drawn for part in (mark.x, mark.y)])
    limits = float(np.nanmin(values)), float(np.nanmax(values))
    x, y = (common.response_axis(model, model.words(f"axes.{side}")) for side in ("predicted", "observed"))
    return _panel(model, key, replace(x, limits=limits), replace(y, limits=limits), [marks.diagonal(*limits), *drawn])


def _roc(model: ModelView, curve: Curve) -> Panel:
    words = model.words
    x, y = (Axis(words(f"axes.{key}"), scale="percent") for key in ("false_positives", "true_positives"))
    look = words("panels.roc.look", auc=words.fixed(model.result.fit.auc, 3))
    return Panel(x, y, [marks.diagonal(0, 1), marks.line(curve.x, curve.y)], words("panels.roc.title"), look)


def classification_figure(model: ModelView) -> Iterator[Figure]:
    """A model with a parameter for each of its groups of rows fits their proportions exactly, which checks nothing."""
    plot_data, words = model.plot_data, model.words
    if not (plot_data and (shares := plot_data.calibration) and plot_data.roc) or model.group_effects:
        return
    if not np.allclose(shares.x, shares.y, rtol=0, atol=1e-6):
        panels = [_agreement(model, Relation(Scale(""), proportions=shares), "calibration"), _roc(model, plot_data.roc)]
        notes = [words("diagnostics.calibration_note", level=model.context.level), *model.sampling()]
        yield _figure(model, "calibration", panels, notes)


def holdout_figure(model: ModelView) -> Iterator[Figure]:
    if model.plot_data and model.result.holdout and (relation := model.plot_data.holdout):
        words, rows = model.words, model.result.holdout.n
        sampled = model.context.results.data.rows_held_out > SAMPLE_ROWS
        notes = [words("holdout.sampled", rows=rows)] if sampled else []
        caption = words("holdout.plot", model=model.label)
        yield Figure(f"{model.name} holdout", caption, [_agreement(model, relation, "holdout")], "wide", notes)
