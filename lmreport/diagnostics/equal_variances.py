"""Levene's and Bartlett's tests ask whether the residuals of an experiment's treatments have one variance."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from lmreport.blocks import Array
from lmreport.errors import SpecError
from lmreport.inference import parse_request
from lmreport.models import Observations, Observed, Test
from lmreport.spec import ModelSpec


def _groupings(fit: Observed, model: ModelSpec) -> Iterator[list[str]]:
    """The cells of all factors come first. In blocks those have one row each, and the treatments serve instead."""
    design, asked = fit.design, set[str]()
    for text in (*(means.of for means in model.means), *model.trends):
        with suppress(SpecError):  # a search may have dropped its factor
            asked |= set(parse_request(text, design.formula).labels)
    last = design.terms[-1]
    for chosen in (set(design.variables), asked | design.crossed, asked, set(last), set(last[-1:])):
        if chosen:
            yield [label for label in design.variables if label in chosen]


def equal_variances(fit: Observed, sample: Observations, model: ModelSpec) -> tuple[tuple[str, ...], list[Test]]:
    """The tests come with the factors whose cells they compare. There are none if any predictor is a number."""
    variables = fit.design.variables
    if not (fit.problem.linear and fit.reliable and variables and all(v.is_factor for v in variables.values())):
        return (), []
    usable = sample.leverage != 1
    values, residuals = fit.design.values(fit.frame.sample), sample.pearson_residual[usable]
    for labels in _groupings(fit, model):
        cells = np.zeros(len(residuals), int)
        for label in labels:
            cells = np.unique(cells * len(variables[label].levels) + values[label][usable], return_inverse=True)[1]
        shared = np.bincount(cells)[cells] > 1
        cells = np.unique(cells[shared], return_inverse=True)[1]
        if shared.mean() > 0.8 and cells.max() > 0:
            return tuple(labels), [levene(residuals[shared], cells), bartlett(residuals[shared], cells)]
    return (), []


def _within(values: Array, cells: Array) -> Array:
    """Each cell has a sum of squares about its own mean."""
    return np.bincount(cells, np.square(values - (np.bincount(cells, values) / np.bincount(cells))[cells]))


def levene(values: Array, cells: Array) -> Test:
    """The distances are from each cell's median (Brown and Forsythe, 1974), as in `car::leveneTest`."""
    sizes, ordered = np.bincount(cells), values[np.lexsort((values, cells))]
    starts = np.cumsum(sizes) - sizes
    distances = np.abs(values - (ordered[starts + (sizes - 1) // 2] + ordered[starts + sizes // 2])[cells] / 2)
    total, within = distances.var() * len(values), _within(distances, cells).sum()
    if not within > 1e-12 * total or np.median(sizes) < 3:  # two rows are always equally far from their median
        return Test("levene")
    left = len(values) - len(sizes)
    return Test.of("levene", (total - within) / (within / left), len(sizes) - 1, left)


def bartlett(values: Array, cells: Array) -> Test:
    """The test equals `bartlett.test`. It does not exist where a cell has no variance."""
    dfs, squares = np.bincount(cells) - 1, _within(values, cells)
    if not squares.min() > 1e-20 * squares.max():
        return Test("bartlett")
    statistic = dfs @ np.log(squares.sum() / dfs.sum() / (squares / dfs))
    correction = 1 + ((1 / dfs).sum() - 1 / dfs.sum()) / (3 * (len(dfs) - 1))
    return Test.of("bartlett", statistic / correction, len(dfs) - 1, np.inf)
