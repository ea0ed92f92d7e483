"""Adjusted p-values control the false discovery rate (Benjamini and Hochberg, 1995)."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np


def benjamini_hochberg(p_values: Sequence[float], tests: int = 0) -> list[float]:
    """The values equal R's `p.adjust(p, "BH", n)`, where n counts the p-values that exist, or `tests` if more."""
    values = np.array(p_values, float)
    order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
    scaled = values[order] * max(tests, len(order)) / np.arange(1, len(order) + 1)
    values[order] = np.minimum(np.minimum.accumulate(scaled[::-1])[::-1], 1)
    return list(values.tolist())
