"""This figure shows the average prediction at each level of the factors that have margins."""

from __future__ import annotations

import numpy as np

from lmreport.formula import quote
from lmreport.inference.margins import Margins
from lmreport.messages import exists
from lmreport.report.charts.marks import Axis, Panel
from lmreport.report.document import Figure
from lmreport.report.figures.common import MOST_NAMED, estimates_of, intervals, response_axis, same_y, size_for
from lmreport.report.model_view import ModelView

_MOST_PANELS = 3


def _panel(model: ModelView, margins: Margins) -> Panel:
    names, rows = model.context.names, margins.levels
    x = Axis(names.column(margins.column), [names.level(row.name) for row in rows])
    return Panel(x, response_axis(model, model.predicted), intervals(np.arange(len(rows)), *estimates_of(rows)))


def margins_figure(model: ModelView, focused: bool = False) -> Figure | None:
    drawn = [
        margins
        for margins in model.margins
        if len(margins.levels) <= MOST_NAMED and any(exists(row.estimate) for row in margins.levels)
        if not focused or model.is_focal(quote(margins.column))
    ]
    if not (drawn and model.meaningful):
        return None
    words, panels = model.words, same_y([_panel(model, margins) for margins in drawn[:_MOST_PANELS]])
    caption = words("margins.plot", response=model.response(), model=model.name)
    notes = [words("margins.plot_note", level=model.context.level)] if model.result.has_errors else model.caveats()
    return Figure(f"{model.name} margins", caption, panels, size_for(panels, small=True), notes)
