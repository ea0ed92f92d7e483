"""These figures show what models estimate: effects, compared curves and coefficients."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lmreport.formula import power_of
from lmreport.inference import Coefficient
from lmreport.messages import exists
from lmreport.plot_data.types import ComparedCurves, Effect, Scatter
from lmreport.report.charts import marks
from lmreport.report.charts.marks import FAINT, PALETTE, Axis, Mark, Panel
from lmreport.report.context import Context, with_unit
from lmreport.report.document import Figure
from lmreport.report.figures import common
from lmreport.report.figures.common import axis_of, clouds, response_axis, same_y, size_for
from lmreport.report.model_view import ModelView
from lmreport.report.names import INTERCEPT, doubling_step, tree_of, variables_of

_MOST_COEFFICIENTS = 40
_MOST_BESIDE_LEVELS = 600  # points
_GOLDEN = 0.6180339887  # the fractional parts of its multiples are evenly spread, and serve as jitter


def _legend(context: Context, effect: Effect) -> list[tuple[str, str]]:
    if effect.by is None:
        return []
    names = [context.value(effect.by, value) for value in effect.values]
    return common.legend(context, context.names.variable(effect.by.name), names, effect.by.omitted)


def _drawn_points(effect: Effect) -> Scatter | None:
    """Beside a factor's levels, very many points would only hide the intervals."""
    crowded = effect.points and effect.scale.levels and len(effect.points.x) > _MOST_BESIDE_LEVELS
    return None if crowded else effect.points


def _level_marks(effect: Effect) -> list[Mark]:
    """Groups stand side by side, and their points are spread evenly so that they do not hide each other."""
    count, drawn = len(effect.curves), []
    gap = 0.7 / count if count > 2 else 0.3
    shifts = (np.arange(count) - (count - 1) / 2) * gap
    if points := _drawn_points(effect):
        x = points.x + (0 if points.group is None else shifts[points.group])
        x = x + (np.arange(len(x)) * _GOLDEN % 1 - 0.5) * gap * (0.6 if count > 1 else 1)
        drawn += [replace(one, kind="dots", size=3.6, opacity=0.3) for one in clouds(replace(points, x=x), FAINT)]
    for curve, shift, colour in zip(effect.curves, shifts, PALETTE):
        if count > 1:
            drawn.append(marks.line(curve.x + shift, curve.y, colour, 1))
        drawn += common.intervals(curve.x + shift, curve.y, curve.low, curve.high, colour, 7.5 if count < 4 else 5.5)
    return drawn


def _effect_panel(model: ModelView, effect: Effect) -> Panel:
    if effect.scale.levels:
        drawn = _level_marks(effect)
    else:
        drawn = clouds(effect.points, FAINT)
        for curve, colour in zip(effect.curves, PALETTE):
            drawn += [marks.band(curve.x, curve.low, curve.high, colour), marks.line(curve.x, curve.y, colour)]
    y = response_axis(model, model.expected)
    return Panel(axis_of(model.context, effect.scale), y, drawn, legend=_legend(model.context, effect))


def main_effects(model: ModelView) -> Sequence[Effect]:
    """This returns the effects of the focus, or else the clearest ones, as many as fill one row."""
    if not model.plot_data or model.found("no_better_than_noise"):
        return ()
    rank = {association.scale.name: i for i, association in enumerate(model.plot_data.associations)}
    focal = [one for one in model.plot_data.effects if any(s and model.is_focal(s.name) for s in (one.scale, one.by))]
    # A panel at the other predictors' means would disagree with the sentences about a factor's margins.
    focal = [one for one in focal if one.by or not (one.scale.levels and model.margins_of(one.scale.name))]
    first = sorted(focal, key=lambda effect: rank.get(effect.scale.name, len(rank)))[:3]
    frames = [Panel(axis_of(model.context, effect.scale), Axis(), ()) for effect in first]
    return first if size_for(frames, small=True) == "third" else first[:2]


def has_intervals(effect: Effect) -> bool:
    return any(curve.low is not None and np.isfinite(curve.low).any() for curve in effect.curves)


def _is_bare(effect: Effect) -> bool:
    """A panel is bare if it would have one dot for each level and nothing to judge their distance by."""
    return bool(effect.scale.levels) and not (effect.by or has_intervals(effect) or _drawn_points(effect))


def _effect_panels(model: ModelView, effects: Sequence[Effect]) -> list[Panel]:
    """The panels share a scale. Intervals without points get their own, if others' points would flatten them."""
    pointed = any(map(_drawn_points, effects))
    apart = [effect for effect in effects if pointed and has_intervals(effect) and not _drawn_points(effect)]
    panels: dict[Effect, Panel] = {}
    for alike in filter(None, (apart, [effect for effect in effects if effect not in apart])):
        panels |= zip(alike, same_y([_effect_panel(model, effect) for effect in alike]))
    return [panels[effect] for effect in effects]


def effect_figure(model: ModelView, brief: bool = False) -> Figure | None:
    """Bare dots are left out if the model has standard errors, since its coefficients then say more."""
    plot_data, words = model.plot_data, model.words
    offered = main_effects(model) if brief else plot_data.effects if plot_data else ()
    effects = [effect for effect in offered if not (model.result.has_errors and _is_bare(effect))]
    if not (plot_data and effects and model.meaningful):
        return None
    panels, omitted = _effect_panels(model, effects), plot_data.effects_omitted + len(offered) - len(effects)
    pointed = [effect.adjusted for effect in effects if _drawn_points(effect)]
    forms = {"bars" if effect.scale.levels else "bands" for effect in effects if has_intervals(effect)}
    shown = {
        "intervals": len(forms) > 1,
        "bars": forms == {"bars"},
        "bands": forms == {"bands"},
        "partial": any(pointed),
        "observed": pointed and not any(pointed),
        "scales": len({panel.y.limits for panel in panels}) > 1,
        "omitted": omitted and not brief,
    }
    notes = [words(f"effects.{key}", level=model.context.level, count=omitted) for key, on in shown.items() if on]
    if plot_data.predictors > 1 + all(effect.by for effect in effects):
        notes += model.held(effects)
    notes += model.offset_note() + model.texts("values")
    if pointed:
        notes += model.sampling()
    caption = words("effects.caption", response=model.response(), model=model.name)
    size = size_for(panels, small=brief or len(panels) % 3 == 0)
    return Figure(f"{model.name} effects", caption, panels, size, notes)


def compared_curves_figure(context: Context, comparison: str, compared: ComparedCurves) -> Figure:
    words, effects = context.words, compared.effects
    first = context.model(next(iter(effects)))
    x = axis_of(context, next(iter(effects.values())).scale)
    transformed = compared.response != first.result.response
    y = response_axis(first, context.names.variable(compared.response, unit=True) if transformed else first.expected)
    if grouped := next((effect for effect in effects.values() if effect.by), None):
        panels = []
        for name, effect in effects.items():
            colours = PALETTE if effect.by else (marks.INK,)
            lines = [marks.line(curve.x, curve.y, colour) for curve, colour in zip(effect.curves, colours)]
            panels.append(Panel(x, y, [*clouds(compared.points), *lines], name, legend=_legend(context, grouped)))
    else:
        lines = [
            marks.line(effect.curves[0].x, effect.curves[0].y, colour, dashed=i % 2 == 1)
            for i, (effect, colour) in enumerate(zip(effects.values(), PALETTE))
        ]
        panels = [Panel(x, y, [*clouds(compared.points, FAINT), *lines], legend=list(zip(effects, PALETTE)))]
    held = [note for name, effect in effects.items() for note in context.model(name).held([effect])]
    notes = [words("rivals.look"), *dict.fromkeys(held if compared.adjusted else ()), *first.offset_note()]
    notes += first.sampling()
    return Figure(f"{comparison} curves", words("rivals.caption"), same_y(panels), size_for(panels, small=True), notes)


def estimate_axis(model: ModelView) -> Axis:
    return Axis(model.ratio, scale="log") if model.ratio else Axis(model.words("columns.estimate"))


def _per_step(model: ModelView, row: Coefficient) -> tuple[str, float]:
    """This returns a coefficient's name, and the round change of its predictors that it is drawn for."""
    steps, names = model.plot_data.steps if model.plot_data else {}, model.context.names
    own = [variable for variable in variables_of(row.term) if steps.get(variable, 1) != 1]
    amounts = " × ".join(
        model.words("data.days", days=int(steps[variable]))
        if names.dated(variable)
        else with_unit(model.words.short(steps[variable]), names.unit(variable))
        for variable in own
    )
    name, step = names.coefficient(row), math.prod(steps[variable] for variable in own)
    step *= doubling_step(row) if model.ratio else 1
    return model.words("coefficients.per", name=name, amount=amounts) if own else name, step


def coefficient_figure(model: ModelView, focused: bool = False) -> Figure | None:
    """A `focused` figure has only the coefficients of the focus, even if that is just one."""
    words = model.words
    rows = [row for row in model.coefficients if row.term != INTERCEPT and exists(row.statistic)]
    rows = [row for row in rows if not model.in_basis(row) and (not focused or model.is_focal(row.term))]
    if len(rows) < (1 if focused else 2) or not model.plot_data:
        return None
    ranked = sorted(rows, key=lambda row: (not model.is_focal(row.term), -abs(row.statistic)))
    strongest = {row.name for row in ranked[:_MOST_COEFFICIENTS]}
    shown = [row for row in rows if row.name in strongest]
    names, steps = zip(*(_per_step(model, row) for row in shown))
    numbers = common.estimates_of(shown) * steps
    numbers = np.exp(numbers.clip(-600, 600)) if model.ratio else numbers
    look = words("coefficients.look") if any(row.conf_low * row.conf_high <= 0 for row in shown) else ""
    panels = common.in_columns(common.forest(estimate_axis(model), names, numbers, subtitle=look))
    notes = [words("coefficients.strongest", shown=len(shown), count=len(rows))] if len(shown) < len(rows) else []
    notes += model.doubling_note(shown)
    if any(power_of(tree) for variable in model.variables if (tree := tree_of(variable))):
        notes.append(words("coefficients.powers"))
    caption = words("coefficients.plot", model=model.label, level=model.context.level)
    return Figure(f"{model.anchor} coefficients", caption, panels, size_for(panels), notes)
