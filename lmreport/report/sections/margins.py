"""Margins are told in sentences, and in one table for each model."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from lmreport.formula import quote
from lmreport.inference.margins import MarginalEffect, MarginalLevel, Margins
from lmreport.messages import ABSENT, decimals_for, emphasis, exists, strong
from lmreport.plot_data import Association, Contrast, Scale
from lmreport.report.context import with_unit
from lmreport.report.document import Heading, ReportTable, Row
from lmreport.report.model_view import ModelView
from lmreport.report.sections import estimates, phrases
from lmreport.report.without_errors import estimates_only

Margin = TypeVar("Margin", bound=MarginalLevel)

_MOST_TOLD = 4


def _is_share(model: ModelView) -> bool:
    return model.binomial or model.result.zero_one


def _scaled(model: ModelView, row: Margin) -> Margin:
    """A probability is scaled to per cent. The error only sets the decimals, and is tripled to show two digits."""
    scale = 100 if _is_share(model) else 1
    scaled: dict[str, Any] = {name: scale * getattr(row, name) for name in ("estimate", "conf_low", "conf_high")}
    return replace(row, **scaled, std_error=3 * scale * row.std_error)


def _has_ratios(model: ModelView) -> bool:
    """Ratios make sense if zero means none at all, as it does for a risk or a count."""
    return not model.linear or model.result.zero_one


def _limits(model: ModelView, low: str, high: str) -> str:
    return "" if low == high == ABSENT else model.words("margins.limits", low=low, high=high)


def _with_limits(model: ModelView, row: MarginalLevel, among: Sequence[MarginalLevel] = ()) -> list[str]:
    """The estimate and its interval get the same decimals as the rows that it is `among`."""
    like = estimates.typical([_scaled(model, one) for one in among])
    estimate, *limits = estimates.cells(
        model.words, _scaled(model, row), "estimate", "conf_low", "conf_high", like=like
    )
    return [estimate, _limits(model, *limits)]


def _rows(model: ModelView, margins: Margins, means: bool, ratios: bool) -> Iterator[Row]:
    words, names = model.words, model.context.names
    yield Row([names.column(margins.column, unit=True)], "group")
    if not margins.levels:
        (slope,) = margins.effects
        cells = [*(["", ""] if means else []), *_with_limits(model, slope), words.p_value(slope.p_value)]
        yield Row([words("margins.slope"), *cells], "inner")
        return
    first, *others = margins.levels
    reference = words("names.reference", level=names.level(first.name))
    yield Row([reference, *_with_limits(model, first, margins.levels)], "inner")
    for level, effect in zip(others, margins.effects):
        cells = _with_limits(model, level, margins.levels)
        cells += [*_with_limits(model, effect, margins.effects), words.p_value(effect.p_value)]
        if ratios:
            ratio, *limits = estimates.ratio_texts(words, effect.ratio, effect.ratio_low, effect.ratio_high)
            cells += [ratio, _limits(model, *limits)]
        yield Row([names.level(level.name), *cells], "inner")


def margins_table(model: ModelView) -> ReportTable | None:
    context, words, result = model.context, model.words, model.result
    if not (asked := model.margins) or not model.meaningful:
        return None
    means = any(margins.levels for margins in asked)
    ratios, interval = means and _has_ratios(model), Heading(words("columns.interval", level=context.level), "centre")
    columns = context.headings("variable")
    columns += [*context.headings("mean"), interval] if means else []
    columns += [Heading(words("columns.difference" if means else "margins.slope")), interval, model.p_heading()]
    columns += [Heading(words("margins.ratio")), interval] if ratios else []
    of_averages = {
        "levels": means,
        "slope": not all(margins.levels for margins in asked),
        "points": _is_share(model),
        "exposure": result.offsets,
    }
    of_effects = {
        "method": result.has_errors,
        "ratio": ratios,
        "absent": not all(exists(effect.estimate) for margins in asked for effect in margins.effects),
    }
    notes = [*(words(f"margins.{key}_note") for key, on in of_averages.items() if on), *model.texts("margins")]
    notes += [*(words(f"margins.{key}_note") for key, on in of_effects.items() if on), *model.caveats()]
    rows = [row for margins in asked for row in _rows(model, margins, means, ratios)]
    caption = words("margins.caption", response=model.predicted, model=model.label)
    return estimates_only(model, ReportTable(f"{model.name} margins", caption, columns, rows, notes), notes)


def _unit(model: ModelView) -> str:
    return "%" if _is_share(model) else model.context.names.unit(model.result.response)


def _change(model: ModelView, effect: MarginalEffect, step: float = 1) -> tuple[str, dict[str, str]]:
    """This returns how clear the change is, and the values of its sentence."""
    row = _scaled(model, effect)
    estimate, error, lower, upper = (step * x for x in (row.estimate, row.std_error, row.conf_low, row.conf_high))
    contrast = Contrast(0, step, None, (0, estimate), estimate=estimate, std_error=error, low=lower, high=upper)
    key = "unbounded" if not exists(row.conf_low) else "clear" if row.conf_low * row.conf_high > 0 else "unclear"
    change, low, high = phrases.difference(model, contrast, _unit(model), key != "unclear")
    subject = model.words(
        f"subjects.{'probability' if _is_share(model) else 'mean'}", response=emphasis(model.response())
    )
    change = strong(change) if key == "clear" else change
    return key, {"subject": subject, "change": change, "low": low, "high": high, "level": model.context.level}


def _level_name(model: ModelView, margins: Margins, level: MarginalLevel) -> str:
    text = phrases.value(model, Scale(quote(margins.column), (level.name,)), level.name)
    return f"{emphasis(model.context.names.column(margins.column))} = {text}" if phrases.is_code(level.name) else text


def _level_sentence(model: ModelView, margins: Margins, level: MarginalLevel, effect: MarginalEffect) -> str:
    words, (key, values), first = model.words, _change(model, effect), margins.levels[0]
    decimals = decimals_for(_scaled(model, effect).estimate, _scaled(model, effect).std_error)
    start, end = (
        with_unit(words.fixed(_scaled(model, one).estimate, decimals), _unit(model)) for one in (first, level)
    )
    names = {"first": _level_name(model, margins, first), "later": _level_name(model, margins, level)}
    sentence = words(f"margins.{key}", **values, **names, start=start, end=end)
    if _has_ratios(model) and exists(effect.ratio_low):
        ratio, low, high = estimates.ratio_texts(words, effect.ratio, effect.ratio_low, effect.ratio_high)
        sentence += " " + words("margins.with_ratio", ratio=ratio, low=low, high=high)
    return sentence


def margin_sentences(model: ModelView, association: Association) -> list[str]:
    """The sentences describe this predictor's margins, if it has any and they are few."""
    margins = model.margins_of(association.scale.name)
    if margins is None or len(margins.effects) > _MOST_TOLD:
        return []
    if margins.levels:
        known = (pair for pair in zip(margins.levels[1:], margins.effects) if exists(pair[1].estimate))
        return [_level_sentence(model, margins, *pair) for pair in known]
    if not exists(margins.effects[0].estimate):
        return []
    # Only along a straight line is a slope times a larger step the change over that step.
    step = association.contrasts[0].step if association.kind == "step" and model.result.link == "identity" else 1
    key, values = _change(model, margins.effects[0], step)
    condition = phrases.per_step(model, association.scale, step)
    return [model.words(f"margins.slope_{key}", **values, condition=condition)]
