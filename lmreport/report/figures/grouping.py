"""These figures show a mixed model's groups."""

from __future__ import annotations

import numpy as np

from lmreport.formula import deparse, quote
from lmreport.formula.absorbed import combined
from lmreport.formula.tree import Chain
from lmreport.messages import emphasis
from lmreport.plot_data.types import Caterpillar
from lmreport.report.charts import marks
from lmreport.report.charts.marks import BLUE, FAINT, MUTED, Axis, Panel
from lmreport.report.document import Figure
from lmreport.report.figures.common import axis_of, forest, response_axis, same_y, size_for
from lmreport.report.model_view import ModelView
from lmreport.report.names import INTERCEPT, tree_of, variables_of

_MOST_NAMED = 25


def grouping_name(model: ModelView, grouping: str) -> str:
    """A column that only names groups is not among those described, so its label comes from the spec."""
    context = model.context
    declared = {quote(name): column.label for name, column in context.spec.data.columns.items()}
    crossed = isinstance(tree := tree_of(grouping), Chain) and "^" in tree.operators
    parts = map(deparse, combined(tree)) if tree and crossed else variables_of(grouping)
    return " × ".join(declared.get(part) or context.names.variable(part) for part in parts)


def effect_name(model: ModelView, term: str) -> str:
    """A random effect is named as the intercept, the slope of a number, or the effect of a level."""
    if term == INTERCEPT:
        return model.words("mixed.intercept")
    names = model.context.names
    if (column := names.plain(term)) and column.type in ("number", "date"):
        return model.words("mixed.slope", variable=names.variable(term))
    fixed = next((row for row in model.coefficients if row.name == term), None)
    return model.words("mixed.effect", name=names.coefficient(fixed) if fixed else term)


def _title(model: ModelView, shown: Caterpillar) -> str:
    return f"{grouping_name(model, shown.grouping)}: {effect_name(model, shown.term)}"


def caterpillar_figure(model: ModelView) -> Figure | None:
    words, shown = model.words, model.plot_data.caterpillars if model.plot_data else ()
    panels = []
    for one in shown:
        order = -1 if len(one.labels) <= _MOST_NAMED else 1  # names run from the top, and numbers from the bottom
        numbers = np.array([one.effects.y, one.effects.low, one.effects.high])[:, ::order]
        names = [model.context.names.level(label) for label in one.labels[::order]]
        axis = Axis(words("mixed.departure"))
        panels.append(forest(axis, names, numbers, _title(model, one), most_named=_MOST_NAMED))
    notes = [words("mixed.caterpillar_note", level=model.context.level)]
    if any(one.groups > len(one.labels) for one in shown):
        notes.append(words("mixed.spaced", count=max(len(one.labels) for one in shown)))
    if not model.linear:
        notes.append(words("mixed.link_scale", link=model.link))
    caption = words("mixed.caterpillar", model=model.label)
    return Figure(f"{model.name} group effects", caption, panels, size_for(panels), notes) if panels else None


def lines_figure(model: ModelView) -> Figure | None:
    if not (model.plot_data and (lines := model.plot_data.group_lines)):
        return None
    words, grouping = model.words, grouping_name(model, lines.grouping)
    x, y = axis_of(model.context, lines.scale), response_axis(model, model.response(unit=True))
    panels = []
    for one in lines.lines:
        population = marks.line(one.population.x, one.population.y, MUTED, 1.4, dashed=True)
        drawn = [population, marks.dots(one.points.x, one.points.y, FAINT, 4.5), marks.line(one.own.x, one.own.y)]
        panels.append(Panel(x, y, drawn, f"{grouping} {model.context.names.level(one.label)}"))
    notes = [words("mixed.lines_note")]
    if lines.groups > len(panels):
        notes.append(words("mixed.lines_chosen", shown=len(panels), count=lines.groups))
    if lines.held:
        notes.append(words("mixed.lines_held"))
    caption = words("mixed.lines", grouping=emphasis(grouping), model=model.label)
    return Figure(f"{model.name} group lines", caption, same_y(panels), size_for(panels, small=True), notes)


def normality_figure(model: ModelView) -> Figure | None:
    words, panels = model.words, []
    for one in model.plot_data.caterpillars if model.plot_data else ():
        if normal := one.normal:
            drawn = [marks.band(normal.x, normal.low, normal.high, FAINT), marks.guide(normal.x, normal.x, MUTED)]
            axes = Axis(words("axes.normal")), Axis(words("mixed.standardized"))
            panels.append(Panel(*axes, [*drawn, marks.dots(normal.x, normal.y, BLUE, 4.5)], _title(model, one)))
    caption = words("mixed.normality", model=model.label)
    notes = [words("mixed.normality_note", level=model.context.level)]
    return Figure(f"{model.name} group normality", caption, panels, size_for(panels, True), notes) if panels else None
