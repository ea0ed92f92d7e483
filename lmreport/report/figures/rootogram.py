"""This figure shows observed and expected counts."""

from __future__ import annotations

import numpy as np

from lmreport.report.charts import marks
from lmreport.report.charts.marks import FAINT, MUTED, VERMILION, Axis, Panel
from lmreport.report.document import Figure
from lmreport.report.figures import common
from lmreport.report.model_view import ModelView


def rootogram_figure(model: ModelView) -> Figure | None:
    """Bars of the observed counts hang from the expected ones, on a square-root scale (Kleiber and Zeileis, 2016)."""
    if not (model.plot_data and (counts := model.plot_data.rootogram)):
        return None
    words, expected = model.words, np.sqrt(counts.expected)
    low, high = counts.edges[:-1] + 1, counts.edges[1:]
    middle, half = (low + high) / 2, 0.42 * (high - low + 1).max()
    middle[0] = middle[1] - (high - low + 1).max() if len(middle) > 1 else 0
    drawn = [
        marks.rectangles(middle - half, expected - np.sqrt(counts.observed), middle + half, expected, FAINT, 0.6),
        marks.rule(y=0, colour=MUTED),
        marks.line(middle, expected, VERMILION),
        marks.dots(middle, expected, VERMILION, 5),
    ]
    axes = Axis(model.response(), scale="whole"), Axis(words("zeros.rootogram.axis"))
    panels = [Panel(*axes, drawn, subtitle=words("zeros.rootogram.look"))]
    notes = [words("zeros.rootogram.note")]
    if half > 0.5:
        notes.append(words("zeros.rootogram.grouped", width=int(high[1] - high[0])))
    if counts.beyond:
        notes.append(words("zeros.rootogram.beyond", share=words.percent(counts.beyond, 1), count=int(high[-1])))
    caption = words("zeros.rootogram.caption", model=model.label)
    return Figure(f"{model.name} rootogram", caption, panels, common.size_for(panels), notes + model.sampling())
