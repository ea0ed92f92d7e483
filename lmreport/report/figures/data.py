"""These figures show the data itself."""

from __future__ import annotations

import numpy as np

from lmreport.blocks import Array
from lmreport.plot_data.types import Overview
from lmreport.report.charts import marks
from lmreport.report.charts.marks import BLUE, GRID, MUTED, VERMILION, Axis, Mark, Panel
from lmreport.report.context import Context
from lmreport.report.document import Figure
from lmreport.report.figures.common import axis_of, histogram_marks, relation_marks, response_axis, same_y, size_for


def overview_figure(context: Context, overview: Overview) -> Figure | None:
    words, model = context.words, context.model(overview.model)
    y = response_axis(model, model.expected if model.measure == "rate" else model.response(unit=True))
    panels = [Panel(axis_of(context, relation.scale), y, relation_marks(relation)) for relation in overview.relations]
    panels = same_y(panels) if panels and model.binomial else panels
    if overview.histogram:
        panels.insert(0, Panel(y, Axis(words("axes.rows"), scale="whole"), histogram_marks(overview.histogram)))
    shown = {
        "trend": any(relation.trend for relation in overview.relations),
        "boxes": any(relation.boxes for relation in overview.relations),
        "proportions": any(relation.proportions for relation in overview.relations),
        "omitted": overview.omitted,
    }
    notes = [words(f"overview.{key}", level=context.level, count=overview.omitted) for key, on in shown.items() if on]
    caption = words("overview.caption", response=model.response())
    return Figure("data", caption, panels, size_for(panels, small=True), notes + model.sampling()) if panels else None


def _cells(x: Array, y: Array, colour: str, opacity: float = 1) -> Mark:
    return marks.rectangles(x - 0.48, y - 0.46, x + 0.48, y + 0.46, colour, opacity)


def correlation_figure(context: Context) -> Figure | None:
    words, pairs = context.words, [pair for pair in context.results.data.correlations if np.isfinite(pair.r)]
    columns = list(dict.fromkeys(name for pair in pairs for name in (pair.first, pair.second)))
    if len(columns) < 3:
        return None
    x, y = np.sort([[columns.index(pair.first), columns.index(pair.second)] for pair in pairs]).T
    r = np.array([pair.r for pair in pairs])
    shade = np.round(r * 8) / 8
    cells = [
        _cells(x[shade == s], y[shade == s], BLUE if s >= 0 else VERMILION, 0.05 + 0.55 * abs(s))
        for s in np.unique(shade).tolist()
    ]
    texts = [words.fixed(value, 2 if len(columns) < 10 else 1) for value in r.tolist()]
    across = Axis(categories=[f"({i + 1})" for i in range(len(columns))])
    down = Axis(categories=[f"{context.names.column(name)} {key}" for name, key in zip(columns, across.categories)])
    own = np.arange(len(columns))
    drawn = [*cells, _cells(own, own, GRID), marks.text(own, own, ["1"] * len(own), MUTED), marks.text(x, y, texts)]
    panel = Panel(across, down, drawn, subtitle=words("correlations.subtitle"), grid=False)
    return Figure("correlations", words("correlations.caption"), [panel], "wide")
