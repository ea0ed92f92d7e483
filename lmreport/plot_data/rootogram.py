"""A rootogram shows how many rows have each count, beside how many a model expects."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from lmreport.models import Observed
from lmreport.plot_data.types import Rootogram

_MOST_BARS = 25


def rootogram(fit: Observed) -> Rootogram | None:
    """Zero has a bar of its own. The largest 2% of the counts are left out where they would need wider bars."""
    if fit.family.support != "count" or fit.family.cdf is None:
        return None
    table = fit.frame.sample
    observations, (y, weight, _) = fit.observer(table), fit.design.response(table)
    top = max(min(y.max(), _MOST_BARS), np.quantile(y, 0.98, method="higher"), 1)
    width = math.ceil(top / _MOST_BARS)
    edges = np.arange(0, top + width, width)
    at_edges = (replace(observations.block, y=np.full(len(y), edge)) for edge in edges)
    steps = (fit.observer.cumulative(replace(observations, block=block)) for block in at_edges)
    expected = np.maximum(np.diff([0, *(weight @ step[1] for step in steps if step)]), 0)
    observed = np.diff([0, *(weight @ (y <= edge) for edge in edges)])
    beyond = float(weight @ (y > edges[-1]) / weight.sum())
    return Rootogram(np.r_[-1, edges], observed, expected, beyond) if np.isfinite(expected).all() else None
