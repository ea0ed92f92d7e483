"""Contrasts let sentences say what a model found, whatever its transformations and interactions."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence

import numpy as np

from lmreport.blocks import Array
from lmreport.formula import evaluate, names_in, power_of, term_label
from lmreport.inference import Coefficient, possible
from lmreport.models import AnovaRow, Contrasts, Fitted
from lmreport.plot_data.focal_predictors import FocalPredictor, expected_at, quartiles
from lmreport.plot_data.functional_form import degree, logarithmic
from lmreport.plot_data.interaction_evidence import interaction_strengths
from lmreport.plot_data.types import Association, AssociationKind, Contrast

MOST_PREDICTORS = 12
_MOST_CONTRASTS = 4
_MOST_TRIED = 50  # levels of a factor


def clearest(fit: Fitted, predictors: Sequence[FocalPredictor]) -> list[FocalPredictor]:
    """The clearest predictors are the first few in order of the largest |t| among their coefficients."""
    size = np.nan_to_num(np.abs(fit.coefficients.estimate / fit.coefficients.std_error), posinf=0)
    if not fit.has_errors:  # the largest effects stand in for the clearest
        size = np.abs(fit.coefficients.estimate) * fit.design(fit.frame.sample).X.std(axis=0)
    of_term = [size[span.start : span.stop].max(initial=0) for span in fit.design.spans.values()]
    ordered = sorted(predictors, key=lambda focal: -max((of_term[i] for i in focal.terms), default=0))
    return ordered[:MOST_PREDICTORS]


def _kind(focal: FocalPredictor) -> AssociationKind:
    """A predictor is a line or a logarithm only if all its variables and offsets are, and no term multiplies two."""
    column, design = focal.column, focal.fit.design
    labels = {variable.label for variable in focal.variables}
    if focal.grouping:
        return "levels"
    if column is None:
        return "step"
    if any(len(labels.intersection(design.terms[i])) > 1 for i in focal.terms):
        return "range"
    nodes = [variable.node for variable in focal.variables]
    nodes += [node for node in design.offsets if column in names_in(node)]
    if all(degree(node, column) == 1 for node in nodes):
        return "step"
    return "multiple" if all(logarithmic(node, column) for node in nodes) else "range"


def _round_step(values: Array, date: bool) -> float:
    """A round step is a power of ten near the standard deviation. A date's is a day, a week, a month or a year."""
    spread = float(np.nanstd(values))
    if date:
        return max(days for days in (1, 7, 30, 365) if days <= max(2 * spread, 1))
    whole = not (values % 1 > 0).any()
    return float(max(10.0 ** np.floor(np.log10(1.5 * spread)), 1.0 if whole else 0.0))


def round_steps(predictors: Sequence[FocalPredictor]) -> dict[str, float]:
    """A power gets that power of its base's step, so that the two coefficients stay in one unit."""
    steps = {}
    for focal in predictors:
        for variable in focal.variables if not focal.grouping else ():
            base, power = power_of(variable.node) or (variable.node, 1)
            if focal.column and variable.width == 1 and not variable.is_factor and degree(base, focal.column) == 1:
                values = evaluate(base, focal.fit.frame.sample)
                steps[variable.label] = _round_step(values.values, values.kind == "date") ** power
    return steps


def _ends(focal: FocalPredictor, kind: AssociationKind, observed: Array) -> list[tuple[float, float]]:
    """This returns the start and the end of each contrast of a number, among these observed values."""
    if kind == "range":
        return list(itertools.pairwise(quartiles(observed).tolist()))
    median = float(np.nanquantile(observed, 0.5, method="nearest"))
    if kind == "step":
        step = _round_step(focal.observed, focal.scale.date)
        below, above = median - step, median + step
    else:
        factor = 2 if focal.distinct[-1] > 8 * focal.distinct[0] else 1.1
        below, above = median / factor, median * factor
    return [(below, median) if above > np.nanmax(observed) and below >= np.nanmin(observed) else (median, above)]


def _settings(focal: FocalPredictor, kind: AssociationKind, by: FocalPredictor | None) -> Array:
    """The settings are each contrast's start, its end, and the moderator's value, (3, contrasts)."""
    if focal.grouping:
        start, *ends = focal.distinct[:_MOST_TRIED].tolist()
        found = [(start, end, at) for end in ends for at in _moderator_values(focal, by, start, end)]
    else:
        places = _moderator_values(focal, by, np.nan, np.nan)
        found = [(*ends, at) for at in places for ends in _ends(focal, kind, focal.observed_where(by, at))]
    return np.array(found, float).reshape(-1, 3).T


def _predictions(focal: FocalPredictor, by: FocalPredictor | None, settings: Array) -> tuple[Contrasts, Contrasts]:
    """Predictions are made at the starts and at the ends. They include an exposure that `focal` changes."""
    starts, ends, places = settings
    where = {by: places} if by else {}
    before, after = (expected_at(focal.fit, {focal: at} | where, not focal.in_offset) for at in (starts, ends))
    return before, after


def _is_uniform(focal: FocalPredictor, kind: AssociationKind, by: FocalPredictor | None, settings: Array) -> bool:
    """A change is uniform if it is the same from another start. It is not if the mean has several parts."""
    starts, ends, places = settings
    onward = np.array([ends, 2 * ends - starts if kind == "step" else ends * ends / starts, places])
    before, after = _predictions(focal, by, np.hstack([settings, onward]))
    first, second = np.split((after - before).at(focal.fit.estimator.beta), 2)
    return not (np.abs(first - second) > 1e-4 * np.abs(first) + 1e-9).any()


def _extremes(values: Array, most: int) -> Array:
    """All positions are returned or, if they are too many, those of the lowest and the highest value."""
    if len(values) <= most:
        return np.arange(len(values))
    order = np.argsort(values, kind="stable")[: max(1, np.isfinite(values).sum())]
    return np.unique(order[[0, -1]])


def _moderator_values(focal: FocalPredictor, by: FocalPredictor | None, start: float, end: float) -> Array:
    """This returns the moderator's values. Two groups are compared where both have data, if they overlap."""
    if by is None or by.grouping:
        return by.distinct[:_MOST_TRIED] if by else np.zeros(1)
    first, second = (by.observed[focal.observed == at] for at in (start, end))
    if focal.grouping and len(first) and len(second):
        both = np.r_[first, second]
        shared = both[(both >= max(first.min(), second.min())) & (both <= min(first.max(), second.max()))]
        if len(shared):
            low, middle, high = np.quantile(shared, [0.25, 0.5, 0.75], method="nearest")
            return np.array([low, high] if high - low > np.ptp(by.representative) / 2 else [middle])
    return by.representative[[0, -1]]


def _use_table_limits(numbers: Array, change: Contrasts, table: Mapping[int, Coefficient]) -> None:
    """A multiple of one coefficient takes its limits from that coefficient's, which may be profile limits.

    `numbers`, (4, contrasts), holds estimates, standard errors and both limits, and is changed in place.
    """
    for i in np.flatnonzero((np.count_nonzero(change.rows, axis=1) == 1) & np.isfinite(numbers[0])):
        (j,) = np.flatnonzero(change.rows[i]).tolist()
        if j in table:
            limits = np.array([table[j].conf_low, table[j].conf_high])
            numbers[2:, i] = np.sort(change.rows[i, j] * limits) + change[i : i + 1].constant


def _moderators(
    focal: FocalPredictor, predictors: Sequence[FocalPredictor], anova: Sequence[AnovaRow], confidence: float
) -> list[FocalPredictor]:
    """The moderators are the predictors that `focal` interacts with, groupings first.

    An interaction without evidence is left out, and so averaged over: its simple effects would differ only by chance.
    """
    terms, partners = focal.fit.design.terms, list(filter(focal.interacts, predictors))
    strengths = interaction_strengths(terms, anova, confidence) if partners else {}
    strengths_with = {one: {strengths.get(term_label(terms[i])) for i in focal.terms & one.terms} for one in partners}
    supported = (one for one in partners if strengths_with[one] != {"none"})
    return sorted(supported, key=lambda one: (not one.grouping, "clear" not in strengths_with[one]))


def _differences_in_differences(
    focal: FocalPredictor, kind: AssociationKind, by: FocalPredictor
) -> tuple[Array, Contrasts]:
    """Each later level of `by` gets its setting, and its change less the same change at the first level."""
    settings = _settings(focal, kind, by)
    settings = settings[:, settings[2] != by.distinct[0]]
    at_first = np.array([*settings[:2], np.full(settings.shape[1], by.distinct[0])])
    own, first = (after - before for before, after in (_predictions(focal, by, at) for at in (settings, at_first)))
    return settings, own - first


def association(
    fit: Fitted,
    focal: FocalPredictor,
    predictors: Sequence[FocalPredictor],
    table: Sequence[Coefficient],
    anova: Sequence[AnovaRow],
    confidence: float,
) -> Association:
    moderators = _moderators(focal, predictors, anova, confidence)
    kind, by = _kind(focal), moderators[0] if moderators else None
    settings = _settings(focal, kind, by)
    if not settings.size:
        return Association(scale=focal.scale, kind=kind)
    if kind in ("step", "multiple") and not _is_uniform(focal, kind, by, settings):
        kind, settings = "range", _settings(focal, "range", by)
    before, after = _predictions(focal, by, settings)
    if by and not possible(after - before).any():
        by, settings = None, _settings(focal, kind, None)
        before, after = _predictions(focal, by, settings)
    kept = possible(after - before) if possible(after - before).any() else slice(None)
    before, after, settings = before[kept], after[kept], settings[:, kept]
    change, baseline = after - before, None
    means = np.array([fit.link.mean(fit.estimator.values(end)) for end in (before, after)])
    if not np.isfinite(fit.estimator.values(change)).any():
        # Absorbed effects can take up a predictor's effect and still leave how it differs between groups.
        for other in (one for one in predictors if one.grouping and len(one.distinct) > 1 and focal.interacts(one)):
            later, relative = _differences_in_differences(focal, kind, other)
            if np.isfinite(fit.estimator.values(relative)).any():
                by, settings, change, baseline = other, later, relative, other.value(other.distinct[0])
                means = np.full((2, len(change)), np.nan)
                break
    starts, ends, places = settings
    found = fit.estimate(change)
    shown = _extremes(found.estimate, _MOST_CONTRASTS + 2 * bool(by))
    picked = len(shown) < len(change)  # for their size, which only Bonferroni's intervals over all of them allow for
    limits = found.interval(1 - (1 - confidence) / len(change) if picked else confidence)
    numbers = np.array([found.estimate, found.std_error, *limits])
    if not picked:
        _use_table_limits(numbers, change, dict(zip(fit.design.listed, table)))
    contrasts = tuple(
        Contrast(
            start=focal.value(starts[i]),
            end=focal.value(ends[i]),
            at=by.value(places[i]) if by else None,
            means=tuple(means[:, i].tolist()),
            forced=not (change.rows[i].any() or found.estimate[i]),
            **dict(zip(("estimate", "std_error", "low", "high"), numbers[:, i].tolist())),
        )
        for i in shown
    )
    return Association(
        scale=focal.scale,
        kind=kind,
        moderator=by.scale if by else None,
        baseline=baseline,
        contrasts=contrasts,
        averaged=any(one is not by for one in moderators),
        incomplete=picked,
        in_offset=focal.in_offset,
    )
