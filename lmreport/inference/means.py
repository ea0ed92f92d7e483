"""This module gives marginal means, with their pairs and letters."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lmreport import limits
from lmreport.blocks import Array
from lmreport.design import Design
from lmreport.errors import DataError, suggest
from lmreport.findings import Finding, note
from lmreport.formula import term_label
from lmreport.inference.multiple_comparisons import adjust, alike_groups, letters_of, scott_knott
from lmreport.inference.original_units import median_transformation
from lmreport.inference.predictions import on_response_scale, records
from lmreport.inference.reference_grid import nesting_of, possible, reference_predictions
from lmreport.inference.requests import Request
from lmreport.models import Contrasts, Fitted, Test
from lmreport.spec import MeansSpec


@dataclass(frozen=True)
class Mean:
    """Levels that share a letter do not differ. `within` is the level of b under "a | b".

    The medians are those of a transformed response, in its column's own units.
    """

    name: str
    estimate: float
    std_error: float
    conf_low: float
    conf_high: float
    letters: str
    level: str
    within: str | None
    df: float = np.nan
    median: float = np.nan
    median_low: float = np.nan
    median_high: float = np.nan


@dataclass(frozen=True)
class Pair:
    """The estimate is level `first` minus level `second`, on the link's scale."""

    name: str
    estimate: float
    std_error: float
    statistic: float
    p_value: float
    conf_low: float
    conf_high: float
    df: float = np.nan
    first: str = ""
    second: str = ""
    within: str | None = None


@dataclass(frozen=True)
class SliceTest(Test):
    """The test is of part of a factor's effect. Only a least-squares fit has its sum of squares."""

    sum_sq: float = np.nan

    @staticmethod
    def of_contrasts(fitted: Fitted, name: str, contrasts: Contrasts) -> SliceTest:
        sum_sq = fitted.sum_of_squares(contrasts) if len(contrasts) else np.nan
        return SliceTest(**vars(fitted.wald(name, contrasts)), sum_sq=sum_sq)


@dataclass(frozen=True)
class Means:
    """`factor` and `within` may each cross several factors, as `a:b`.

    `msd` is the minimum significant difference on the link's scale, where all pairs have the same.
    """

    factor: str
    within: str | None
    levels: tuple[Mean, ...]
    pairs: tuple[Pair, ...]
    tests: tuple[SliceTest, ...]
    test: str = "tukey"
    control: str | None = None
    msd: float = np.nan


@dataclass(frozen=True, eq=False)
class Slice:
    """These means are compared with each other. `within` is their level of b under "a | b"."""

    names: Sequence[str]
    cells: Contrasts
    within: str | None

    def take(self, chosen: Array) -> Slice:
        return Slice(list(itertools.compress(self.names, chosen)), self.cells[chosen], self.within)

    def named(self, name: str) -> str:
        return name if self.within is None else f"{name} | {self.within}"


def _cells(design: Design, labels: Sequence[str]) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Each cell has a name and its factors' codes. The first factor varies fastest, as in emmeans."""
    for cell in itertools.product(*(enumerate(design.variables[label].levels) for label in reversed(labels))):
        yield ":".join(level for _, level in reversed(cell)), tuple(code for code, _ in reversed(cell))


def slices(fitted: Fitted, request: Request) -> Iterator[Slice]:
    """A combination of levels that the nesting of the factors rules out has no mean."""
    names, codes = zip(*_cells(fitted.design, request.factors))
    for within, own in _cells(fitted.design, request.within):
        values = dict(zip(request.factors, np.array(codes).T)) | dict(zip(request.within, np.array(own)[:, None]))
        cells = reference_predictions(fitted, values, len(names))
        yield Slice(names, cells, within if request.within else None).take(possible(cells))


def across_interactions(fitted: Fitted, request: Request, key: str) -> list[Finding]:
    """The note says that what the spec's `key` asks for is averaged over something that changes it."""
    nesting, factor = nesting_of(fitted), term_label(request.factors)
    others = dict.fromkeys(
        other
        for term in fitted.design.terms
        for own in set(term) & set(request.factors)
        for other in term
        if other not in request.labels and not nesting.relates(own, other)
    )
    variant = None if key == "means" else key
    if not any(fitted.design.variables[other].is_factor for other in others):
        variant = f"{key}_numeric"
    return [note("means_interaction", factor=factor, others=list(others), variant=variant)] if others else []


def check_means(design: Design, request: Request, asked: MeansSpec) -> None:
    for variable in (design.variables[label] for label in request.labels):
        if not variable.is_factor:
            hint = "declare it with `type: factor`, or use `predict` for chosen values"
            raise DataError(f"`means` are for factors, and `{variable.label}` is a number", hint)
    k, count = (math.prod(len(design.variables[v].levels) for v in side) for side in (request.factors, request.within))
    if asked.test == "scott_knott":
        if k * count > limits.DESIGN_COLUMNS:
            raise DataError(f"that is {k * count:,} means, past the limit of {limits.DESIGN_COLUMNS:,}")
    elif k * (k - 1) * count > limits.MEANS * (limits.MEANS - 1):
        message = f"that is more pairs than `means` compares: the limit is those of {limits.MEANS} levels"
        raise DataError(message, "`test: scott_knott` groups the means without pairs")
    names = [name for name, _ in _cells(design, request.factors)]
    if asked.control is not None and asked.control not in names:
        message = f"the control `{asked.control}` is not a level of `{term_label(request.factors)}` in the model's rows"
        raise DataError(message, suggest(asked.control, names, "levels"), key=("control",))


def marginal_means(
    fitted: Fitted, request: Request, asked: MeansSpec, confidence: float
) -> tuple[Means, list[Finding]]:
    factor, control = term_label(request.factors), asked.control
    if asked.test == "dunnett" and control is None:
        control, _ = next(_cells(fitted.design, request.factors))
    levels: list[Mean] = []
    pairs: list[Pair] = []
    tests: list[SliceTest] = []
    for part in slices(fitted, request):
        own_pairs = _pairs(fitted, part, asked.test, control, confidence)
        levels += _levels(fitted, part, asked.test, own_pairs, confidence)
        pairs += own_pairs
        if len(part.names) > 1:
            estimable = part.cells[np.isfinite(fitted.estimator.values(part.cells))]
            name = factor if part.within is None else part.within
            tests.append(SliceTest.of_contrasts(fitted, name, estimable[1:] - estimable[:1]))
    means = Means(
        factor=factor,
        within=term_label(request.within) or None,
        levels=tuple(levels),
        pairs=tuple(pairs),
        tests=tuple(tests),
        test=asked.test,
        control=control,
        msd=np.nan if asked.test == "holm" else _common_margin(pairs),
    )
    return means, across_interactions(fitted, request, "means")


def _common_margin(pairs: Sequence[Pair]) -> float:
    margins = np.array([(pair.conf_high - pair.conf_low) / 2 for pair in pairs if np.isfinite(pair.estimate)])
    return float(margins.mean()) if len(margins) and np.ptp(margins) <= 1e-5 * margins.max() else np.nan


def pair_name(first: str, second: str) -> str:
    """A level that holds the minus sign itself is put in parentheses."""
    return " - ".join(f"({level})" if " - " in level else level for level in (first, second))


def _compared(names: Sequence[str], test: str, control: str | None) -> tuple[Array, Array]:
    """Each pair is given by the places of its first and its second level."""
    if test == "scott_knott" or (test == "dunnett" and control not in names):
        return np.zeros(0, int), np.zeros(0, int)
    if test == "dunnett":
        others = np.flatnonzero([name != control for name in names])
        return others, np.full(len(others), names.index(control))
    first, second = np.triu_indices(len(names), 1)
    return first, second


def _pairs(fitted: Fitted, part: Slice, test: str, control: str | None, confidence: float) -> list[Pair]:
    """As in emmeans, the adjustment counts only the levels that can be compared."""
    first, second = _compared(part.names, test, control)
    if not (len(first) and fitted.has_errors):
        return []
    contrasts = part.cells[first] - part.cells[second]
    gaps = fitted.estimate(contrasts)
    compared = np.isfinite(gaps.estimate)
    k = len(np.union1d(first[compared], second[compared]))
    p_values, critical = adjust(test, gaps, contrasts.rows, fitted.estimator.covariance.root, k, confidence)
    low, high = gaps.within(critical)
    columns = {
        "estimate": gaps.estimate,
        "std_error": gaps.usable_error,
        "statistic": gaps.statistic,
        "p_value": p_values,
        "conf_low": low,
        "conf_high": high,
        "df": gaps.each_df,
    }
    named = ((part.names[i], part.names[j]) for i, j in zip(first.tolist(), second.tolist()))
    return [
        Pair(name=part.named(pair_name(a, b)), first=a, second=b, within=part.within, **numbers)
        for (a, b), numbers in zip(named, records(columns))
    ]


def _levels(fitted: Fitted, part: Slice, test: str, pairs: Sequence[Pair], confidence: float) -> list[Mean]:
    eta = fitted.estimate(part.cells)
    columns = on_response_scale(fitted.link, eta.estimate, eta.usable_error, *eta.interval(confidence))
    columns["df"] = eta.each_df
    ranked, known = columns["estimate"], np.flatnonzero(np.isfinite(columns["std_error"]))
    if transformation := median_transformation(fitted):
        columns |= transformation.medians(columns["estimate"], columns["conf_low"], columns["conf_high"])
        # The letter a marks the largest median, also where the transformation reverses the order.
        ranked = columns["median"] if np.isfinite(columns["median"][known]).all() else ranked
    order = known[np.argsort(-ranked[known], kind="stable")]
    letters = letters_of(_groups(fitted, part, order, test, pairs, 1 - confidence), order.tolist())
    return [
        Mean(name=part.named(level), letters=letters.get(i, ""), level=level, within=part.within, **numbers)
        for i, (level, numbers) in enumerate(zip(part.names, records(columns)))
    ]


def _groups(
    fitted: Fitted, part: Slice, order: Array, test: str, pairs: Sequence[Pair], level: float
) -> list[list[int]]:
    """Dunnett's test says nothing of how the other levels differ from each other, so it gives no letters."""
    if test == "dunnett" or not len(order):
        return []
    if test == "scott_knott":
        cells = part.cells[order]
        roots, df = (cells.rows @ fitted.estimator.covariance.root), fitted.estimate(cells[1:] - cells[:-1]).each_df
        return scott_knott(cells.at(fitted.estimator.beta), roots, df, level)
    differ = np.zeros((len(part.names), len(part.names)), bool)
    differ[np.triu_indices(len(differ), 1)] = [pair.p_value < level for pair in pairs]
    return alike_groups((differ | differ.T)[np.ix_(order, order)])
