"""These figures show marginal means with their letters, and the curves of trends through them."""

from __future__ import annotations

import numpy as np

from lmreport.families import LINKS
from lmreport.inference import Means, Trend, TrendCurve
from lmreport.messages import ABSENT, exists
from lmreport.report.charts import marks
from lmreport.report.charts.marks import PALETTE, Axis, Mark, Panel
from lmreport.report.document import Figure
from lmreport.report.figures.common import estimates_of, in_columns, intervals, legend, response_axis, same_y, size_for
from lmreport.report.letters import cell_name, in_order, letters_note, marks_of, slice_name, subject_of
from lmreport.report.model_view import ModelView

_MOST_PANELS = 6


def _means_panels(model: ModelView, means: Means, within: str | None) -> list[Panel]:
    """Letters stand above their intervals, or beside the levels' names where those go down the side."""
    context, rows = model.context, in_order([row for row in means.levels if row.within == within])
    marked = marks_of(context, means)
    letters, title = [marked[row.level, within] for row in rows], slice_name(context, means, within)
    at, (estimate, low, high) = np.arange(len(rows)), estimates_of(rows)
    x = Axis(context.names.term(means.factor), [cell_name(context, means.factor, row.level) for row in rows])
    y, drawn = response_axis(model, model.expected), intervals(at, estimate, low, high)
    if len(rows) * max(map(len, x.categories)) > 28 * (1 if means.within else 2):
        form, absent = ("{} {}", "") if means.test == "dunnett" else ("{} ({})", ABSENT)
        lettered = Axis(categories=[form.format(level, own or absent) for level, own in zip(x.categories, letters)])
        return in_columns(Panel(lettered, y, drawn, title).transposed())
    above = high + 0.09 * np.ptp([v for r in means.levels for v in (r.conf_low, r.conf_high) if exists(v)] or [0])
    return [Panel(x, y, [*drawn, marks.text(at, above, letters)], title)]


def means_figure(model: ModelView, means: Means) -> Figure | None:
    context, words = model.context, model.words
    slices = list(dict.fromkeys(row.within for row in means.levels))
    too_many = len(slices) > _MOST_PANELS or len(means.levels) > 60 * len(slices)
    if too_many or not (model.result.has_errors and any(exists(row.estimate) for row in means.levels)):
        return None
    panels = [panel for within in slices for panel in _means_panels(model, means, within)]
    sideways = bool(panels[0].y.categories)
    panels = [p.transposed() for p in same_y([p.transposed() for p in panels])] if sideways else same_y(panels)
    notes = [*model.means_notes(means), letters_note(context, means)]
    caption = words("means.plot", factor=context.names.term(means.factor), level=context.level)
    return Figure(f"{model.name} means", caption, panels, size_for(panels, not sideways), notes)


def _curve_marks(model: ModelView, curve: TrendCurve, colour: str) -> list[Mark]:
    levels = [point.level for point in curve.points]
    x = np.linspace(levels[0], levels[-1], 80)
    y = LINKS[model.result.link].mean(np.polynomial.polynomial.polyval(x, curve.coefficients))
    estimate, low, high = estimates_of(curve.points)
    drawn = [marks.line(x, y, colour, dashed=not curve.degree), *intervals(levels, estimate, low, high, colour, 6)]
    return [marks.rule(x=curve.optimum, colour=colour), *drawn] if exists(curve.optimum) else drawn


def trend_figure(model: ModelView, trend: Trend) -> Figure | None:
    context, words, curves = model.context, model.words, trend.curves[: len(PALETTE)]
    if not curves:
        return None
    drawn = [mark for own in zip(curves, PALETTE) for mark in _curve_marks(model, *own)]
    entries = []
    if trend.within:
        names = [cell_name(context, trend.within, curve.name) for curve in curves]
        entries = legend(context, context.names.term(trend.within), names, len(trend.curves) - len(curves))
    x = Axis(context.names.variable(trend.factor, unit=True))
    panel = Panel(x, response_axis(model, model.expected), drawn, legend=entries)
    notes = [words("trends.points", level=context.level)]
    if any(exists(curve.optimum) for curve in curves):
        notes.append(words("trends.vertex"))
    caption = words("trends.plot", response=model.response(), subject=subject_of(context, trend))
    return Figure(f"{model.name} trend", caption, [panel], "wide", notes + model.means_notes(trend))
