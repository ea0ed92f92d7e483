"""Fitted curves show each predictor's effect within a model, and compared models over the data."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from lmreport.blocks import Array
from lmreport.formula import deparse, names_in, quote
from lmreport.formula.tree import Name
from lmreport.inference import on_response_scale, transformation_of
from lmreport.models import Fitted
from lmreport.plot_data.focal_predictors import FocalPredictor, expected_at, predictors_of
from lmreport.plot_data.summaries import bulk
from lmreport.plot_data.types import ComparedCurves, Curve, Effect, Scatter

MOST_EFFECTS = 8
_MOST_CURVES = 6
_MOST_PARALLEL = 4  # curves of groups that do not interact with the predictor; more hide each other
_WIDEST = 300  # coefficients, past which partial residuals cost more than they show


def pairings(
    chosen: Sequence[FocalPredictor], predictors: Sequence[FocalPredictor], focus: Sequence[FocalPredictor] = ()
) -> list[tuple[FocalPredictor, FocalPredictor | None]]:
    """Each pair is a plot's predictor and the one that splits it into curves. Each two-way interaction gets a plot.

    The plots of the `focus` come first, and have an adjustment in them only if the two interact.
    """

    def oriented(a: FocalPredictor, b: FocalPredictor) -> tuple[FocalPredictor, FocalPredictor]:
        return (b, a) if a.grouping and (not b.grouping or len(b.distinct) > len(a.distinct)) else (a, b)

    ordered = [focal for focal in predictors if focal in chosen]
    pairs = [oriented(a, b) for a, b in itertools.combinations(ordered, 2) if a.interacts(b)]
    paired = {focal for pair in pairs for focal in pair}
    groupings = [focal for focal in predictors if focal.grouping]
    lines = len(predictors) == 2 and len(groupings) == 1 and len(focus) != 1
    if not pairs and lines and len(groupings[0].distinct) <= _MOST_PARALLEL:
        pairs = [oriented(*predictors)]
        paired = {pairs[0][0]}
    plots = [*pairs, *((focal, None) for focal in ordered if focal not in paired)]
    return sorted(plots, key=lambda plot: not any(focal in focus for focal in plot))


def _curve(fit: Fitted, focal: FocalPredictor, by: FocalPredictor | None, at: float, confidence: float) -> Curve:
    """A group's curve covers that group's own range."""
    observed = np.zeros(0)
    if focal.levels:
        x: Array = np.arange(len(focal.scale.levels))
    elif focal.two_valued:
        x = focal.distinct
    else:
        observed = focal.observed_where(by, at)
        x = np.linspace(np.nanmin(observed), np.nanmax(observed), 40)
    eta = fit.estimate(expected_at(fit, {focal: x} | ({by: np.full(len(x), at)} if by else {})))
    found = on_response_scale(fit.link, eta.estimate, eta.std_error, *eta.interval(confidence))
    return Curve(focal.placed(x), found["estimate"], found["conf_low"], found["conf_high"], bulk=bulk(observed))


def per_exposure(fit: Fitted) -> Array:
    """The sampled responses are given per unit of exposure if the curves are."""
    design, table = fit.design, fit.frame.sample
    y = design.response(table)[0]
    return fit.link.mean(fit.link.link(y) - design.offset(table)) if _exposure(fit) else y


def _groups(by: FocalPredictor | None, places: Array) -> Array | None:
    """Each row gets the index of its curve, or −1 if it has none."""
    if by is None or not by.grouping:
        return None
    return np.where(np.isin(by.observed, places), np.searchsorted(places, by.observed), -1)


def _partial_residuals(fit: Fitted, shown: Sequence[FocalPredictor]) -> Array | None:
    if fit.link.name not in ("identity", "log") or fit.family.support == "proportion" or fit.design.width > _WIDEST:
        return None
    y, mu = fit.design.response(fit.frame.sample)[0], fit.predictor.typical_mean(fit.frame.sample)
    expected = fit.link.mean(fit.estimator.values(expected_at(fit, {focal: focal.observed for focal in shown})))
    return expected * y / mu if fit.link.name == "log" else expected + y - mu


def _curves(fit: Fitted, focal: FocalPredictor, by: FocalPredictor | None, confidence: float) -> Effect:
    if by is None:
        return Effect(focal.axis, (_curve(fit, focal, None, np.nan, confidence),))
    places = by.representative[:_MOST_CURVES]
    curves = tuple(_curve(fit, focal, by, at, confidence) for at in places)
    scale = replace(by.scale, omitted=len(by.representative) - len(places))
    return Effect(focal.axis, curves, by=scale, values=tuple(map(by.value, places)))


def _holds_offset(fit: Fitted, shown: Sequence[FocalPredictor]) -> bool:
    """This is true if the curves hold a column of the offset at its mean, while each row has its own value."""
    return not (_exposure(fit) or {focal.column for focal in shown}.issuperset(names_in(*fit.design.offsets)))


def effect(fit: Fitted, focal: FocalPredictor, by: FocalPredictor | None, count: int, confidence: float) -> Effect:
    found, shown = _curves(fit, focal, by, confidence), [focal, by] if by else [focal]
    adjusted = count > len(shown) or _holds_offset(fit, shown) or fit.absorbed_rank > 0
    y = _partial_residuals(fit, shown) if adjusted else per_exposure(fit)
    if y is None or (by and not by.grouping) or (focal.axis.levels and fit.problem.binary):
        return found
    group = _groups(by, by.representative[:_MOST_CURVES]) if by else None
    kept = np.isfinite(y) & (focal.observed < len(focal.scale.levels) if focal.levels else True)
    kept &= group is None or group >= 0
    points = Scatter(focal.placed(focal.observed[kept]), y[kept], None if group is None else group[kept])
    return replace(found, points=points, adjusted=adjusted)


def _in_units_of(column: str, fit: Fitted) -> Callable[[Array], Array] | None:
    """This returns the function that turns the model's response into this column, if there is one."""
    if fit.design.formula.response == Name(column):
        return np.asarray
    transformation = transformation_of(fit)
    return transformation if transformation and transformation.of == quote(column) else None


def _exposure(fit: Fitted) -> list[str]:
    return sorted(map(deparse, fit.design.offsets)) if fit.link.takes_exposure else []


def _most_shared(predictors: Mapping[str, Sequence[FocalPredictor]], grouping: bool) -> str | None:
    """This names the predictor that most models have. Ties go to the one that they treat in the most ways."""
    having: Counter[str] = Counter()
    forms: dict[str, set[tuple[tuple[str, ...], ...]]] = {}
    for focal in itertools.chain(*predictors.values()):
        if focal.grouping == grouping and (not grouping or len(focal.distinct) <= _MOST_CURVES):
            having[focal.scale.name] += 1
            forms.setdefault(focal.scale.name, set()).add(tuple(focal.fit.design.terms[i] for i in sorted(focal.terms)))
    return max(having, key=lambda name: (having[name], len(forms[name])), default=None)


def compared_curves(fits: Mapping[str, Fitted], confidence: float) -> ComparedCurves | None:
    """No curves are compared where many predictors or absorbed effects are held fixed, or where exposures differ."""
    predictors = {
        name: predictors_of(fit) for name, fit in itertools.islice(fits.items(), _MOST_CURVES) if fit.converged
    }
    along, split = _most_shared(predictors, False), _most_shared(predictors, True)
    names = {focal.scale.name for focal in itertools.chain(*predictors.values())}
    if (
        along is None
        or len(names) > 3
        or any(fit.absorbed_rank for fit in fits.values())
        or any(_exposure(a) != _exposure(b) for a, b in itertools.pairwise(fits.values()))
    ):
        return None
    named = {name: {focal.scale.name: focal for focal in own} for name, own in predictors.items()}
    x = next(own[along] for own in named.values() if along in own)
    by = next((own[split] for own in named.values() if split is not None and split in own), None)
    response = x.fit.design.response
    mixed = len({fit.design.response.label for fit in fits.values()}) > 1 and response.event is None
    column = names_in(*response.nodes)[0]
    effects = {}
    for name, own in named.items():
        fit = fits[name]
        if along not in own and (x.column is None or x.column in fit.design.predictors):
            continue
        # Along a predictor that sets none of a model's variables, its curve is flat.
        found = _curves(fit, own.get(along) or replace(x, variables=()), own.get(split or ""), confidence)
        if back := _in_units_of(column, fit) if mixed else np.asarray:
            effects[name] = replace(found, curves=tuple(Curve(c.x, back(c.y), bulk=c.bulk) for c in found.curves))
    if not effects:
        return None
    y = x.fit.frame.sample[column].values if mixed else per_exposure(x.fit)
    points = Scatter(x.observed, y, _groups(by, by.representative) if by else None)
    return ComparedCurves(quote(column) if mixed else response.label, points, effects, len(names) > 1 + bool(by))
