"""These figures show a lasso's coefficients and its cross-validated error along the path of penalties."""

from __future__ import annotations

import numpy as np

from lmreport.messages import code
from lmreport.report.charts import marks
from lmreport.report.charts.marks import BLUE, FAINT, MUTED, PALETTE, VERMILION, Axis, Panel
from lmreport.report.context import Context
from lmreport.report.document import Figure
from lmreport.selection import Selection


def coefficient_path_figure(context: Context, name: str, selection: Selection) -> Figure | None:
    """The first of the model's own terms to enter get a colour and a name."""
    words, traces = context.words, selection.traces
    if not traces:
        return None
    penalties = np.array([point.penalty for point in selection.path])
    named = sorted(traces, key=lambda trace: trace.name not in selection.terms)[: len(PALETTE)]
    others = [marks.line(penalties, trace.values, FAINT, 1) for trace in traces if trace not in named]
    lines = [marks.line(penalties, trace.values, colour, 1.8) for trace, colour in zip(named, PALETTE)]
    legend = [(context.names.term(trace.name), colour) for trace, colour in zip(named, PALETTE)]
    if others:
        legend.append((words("lasso.path.others"), FAINT))
    drawn = [*others, *lines, marks.rule(x=selection.penalty, colour=MUTED)]
    axes = Axis(words("columns.penalty"), scale="log"), Axis(words("lasso.path.axis"))
    notes = [words("lasso.path.length")] if selection.grouped else []
    if len(traces) < max(point.size for point in selection.path):
        notes.append(words("lasso.path.first", shown=len(traces)))
    panel = Panel(*axes, drawn, "", words("lasso.path.look"), legend)
    return Figure(f"{name} path", words("lasso.path.caption", model=code(name)), [panel], "wide", notes)


def error_curve_figure(context: Context, name: str, selection: Selection) -> Figure | None:
    words = context.words
    points = np.array([(point.penalty, point.cv_error, point.cv_std_error) for point in selection.path], float)
    penalty, error, margin = points[np.isfinite(points).all(axis=1)].T
    if len(error) < 2 or not selection.traces:
        return None
    drawn = [
        marks.band(penalty, error - margin, error + margin),
        marks.line(penalty, error),
        marks.dots(penalty[error.argmin()], error.min(), BLUE),
        marks.rule(x=selection.penalty, colour=VERMILION),
    ]
    measure = words("lasso.curve.squared" if context.model(name).linear else "lasso.curve.deviance")
    legend = [(words("lasso.curve.least"), BLUE), (words("lasso.curve.chosen"), VERMILION)]
    panel = Panel(
        Axis(words("columns.penalty"), scale="log"), Axis(measure), drawn, "", words("lasso.curve.look"), legend
    )
    caption = words("lasso.curve.caption", model=code(name), folds=selection.penalty_folds)
    return Figure(f"{name} cross-validation", caption, [panel], "wide")
