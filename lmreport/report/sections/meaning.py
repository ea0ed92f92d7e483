"""What a model says, in sentences that suit its link, its transformations and its interactions."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from lmreport.exhibits import Association, Contrast, Scale
from lmreport.formula.tree import Call, Name
from lmreport.messages import decimals_for, decimals_of, emphasis, exists, strong
from lmreport.report.context import ModelView, with_unit
from lmreport.report.document import Block, Paragraph, Statements
from lmreport.report.names import tree_of

_BASES = {"log": math.e, "log2": 2.0, "log10": 10.0}


@dataclass(frozen=True)
class _Outcome:
    """What changes. Where the change is a ratio, it is exp(`to_log` × the contrast)."""

    subject: str  # with its verb
    to_log: float | None = None
    unit: str = ""


def _outcome(model: ModelView) -> _Outcome:
    words, link, response = model.words, model.result.link, emphasis(model.response())
    match tree_of(model.result.response):
        case Call((Name(name),), function) if function in _BASES and link == "identity":
            subject = words("subjects.geometric_mean", response=emphasis(model.context.names.column(name)))
            return _Outcome(subject, math.log(_BASES[function]))
    subject = words(f"subjects.{'odds' if link == 'logit' else model.measure}", response=response)
    return _Outcome(subject, 1.0 if model.ratio else None, model.context.names.unit(model.result.response))


def _amount(model: ModelView, number: str, unit: str) -> str:
    """Of a change. One in a percentage must not read as a relative change."""
    if unit == "%":
        return model.words("change.points", amount=number, count=1 if number == "1" else 2)
    return with_unit(number, unit)


def _value(model: ModelView, scale: Scale, value: str | float) -> str:
    """A level of several words is quoted, so that it does not run into the sentence."""
    text = model.context.value(scale, value)
    return model.words("names.quoted", level=text) if scale.levels and " " in text else text


def _condition(model: ModelView, association: Association, contrast: Contrast) -> str:
    context, words, scale = model.context, model.words, association.scale
    start, end = (_value(model, scale, value) for value in (contrast.start, contrast.end))
    if association.kind == "step":
        step = float(f"{float(contrast.end) - float(contrast.start):.3g}")
        unit = context.names.unit(scale.name)
        key = "days" if scale.date else "step" if unit and step != 1 else "units"
        text = words(f"conditions.{key}", amount=_amount(model, words.short(step), unit), step=step)
    elif association.kind == "multiple":
        text = words("conditions.double" if contrast.end == 2 * float(contrast.start) else "conditions.tenth")
    else:
        text = words("conditions.levels" if association.kind == "levels" else "conditions.range", start=start, end=end)
    if association.moderator is None or contrast.at is None:
        return text
    name, value = context.names.variable(association.moderator.name), _value(model, association.moderator, contrast.at)
    return words("conditions.where", condition=text, name=emphasis(name), value=value)


def _difference(model: ModelView, contrast: Contrast, unit: str, clear: bool) -> tuple[str, str, str]:
    """The change and its limits. A clear one is told by its size and its direction, so its limits have no sign."""
    words, decimals = model.words, decimals_for(contrast.estimate, contrast.std_error)
    sign = math.copysign(1, contrast.estimate) if clear else 1
    size, *limits = (sign * value for value in (contrast.estimate, contrast.low, contrast.high))
    low, high = (words.fixed(value, decimals) for value in sorted(limits))
    amount = _amount(model, words.fixed(size, decimals), unit)
    return words("change." + ("difference", "higher", "lower")[int(sign) * clear], amount=amount), low, high


def _ratio(model: ModelView, contrast: Contrast, to_log: float, clear: bool) -> tuple[str, str, str]:
    words = model.words
    ratio, low, high = (math.exp(min(to_log * v, 700)) for v in (contrast.estimate, contrast.low, contrast.high))
    if clear and 0.1 < ratio < 2 and not low < 0.01:
        sign, decimals = math.copysign(1, ratio - 1), max(0, decimals_of(100 * (ratio - 1), 2))
        ends = [words.percent(value, decimals) for value in sorted([sign * (low - 1), sign * (high - 1)])]
        amount = words.percent(abs(ratio - 1), decimals)
        return words("change.higher" if ratio > 1 else "change.lower", amount=amount), ends[0], ends[1]
    amount, *ends = (ratio_text(model, value, high - low) for value in (ratio, low, high))
    return words("change.times" if clear else "change.ratio", amount=amount), ends[0], ends[1]


def ratio_text(model: ModelView, ratio: float, width: float) -> str:
    """Three digits, or more where the interval is too narrow to show with those."""
    usual = decimals_of(ratio, 2 if ratio < 1 else 3)
    return model.words.fixed(ratio, max(usual, decimals_of(width, 2) if width < ratio / 10 else usual))


def _sentence(model: ModelView, association: Association, contrast: Contrast) -> str:
    words, outcome = model.words, _outcome(model)
    values = {"condition": _condition(model, association, contrast), "subject": outcome.subject}
    if not exists(contrast.estimate):
        return words("sentences.unknown", **values)
    bounded = exists(contrast.low + contrast.high)
    clear = contrast.low * contrast.high > 0 or not bounded
    if outcome.to_log:
        change, low, high = _ratio(model, contrast, outcome.to_log, clear)
    elif model.result.link == "identity":
        change, low, high = _difference(model, contrast, outcome.unit, clear)
    else:
        return _between(model, association, contrast, values)
    key = "unbounded" if not bounded else "clear" if clear else "unclear"
    change = strong(change) if key == "clear" else change
    return words(f"sentences.{key}", **values, change=change, low=low, high=high, level=model.context.level)


def _between(model: ModelView, association: Association, contrast: Contrast, values: dict[str, str]) -> str:
    """Under a link with no simple reading, the expected response at both ends says it."""
    words, unit = model.words, model.context.names.unit(model.result.response)
    if association.kind in ("step", "multiple"):
        values = values | {"condition": _condition(model, replace(association, kind="range"), contrast)}
    start, end = (
        words.percent(mean, 1) if model.binomial else with_unit(words.number(mean, 4), unit) for mean in contrast.means
    )
    change, low, high = _difference(model, contrast, "", clear=False)
    link = words.get(f"links.{model.result.link}", model.result.link)
    numbers = {"change": change, "low": low, "high": high, "level": model.context.level}
    return words("sentences.between", **values, start=start, end=strong(end), link=link, **numbers)


def _sentences(model: ModelView, association: Association) -> Iterator[str]:
    curved = association.kind == "range" and len({contrast.start for contrast in association.contrasts}) > 1
    for contrast in association.contrasts:
        sentence = _sentence(model, association, contrast)
        yield sentence[0].upper() + sentence[1:]
    remarks = {"curved": curved, "incomplete": association.incomplete, "averaged": association.averaged}
    if text := " ".join(model.words(f"sentences.{key}") for key, on in remarks.items() if on):
        yield text


def meaning(model: ModelView, sentences: int = 24) -> Iterator[Block]:
    """The clearest predictors, until about this many sentences are said."""
    exhibits, words = model.exhibits, model.words
    if not model.result.terms:
        yield Paragraph(words("sentences.no_terms"))
    if not (exhibits and model.meaningful) or model.exact:
        return
    known = [association for association in exhibits.associations if association.contrasts]
    said = accumulate((len(association.contrasts) for association in known), initial=0)
    shown = [association for association, before in zip(known, said) if before < sentences]
    if shown:
        yield Statements([(model.context.names.variable(a.scale.name), list(_sentences(model, a))) for a in shown])
        remarks = {"held": exhibits.predictors > 1, "cause": True, "selected": model.selected}
        remarks["more"] = exhibits.predictors > len(shown)
        remarks["chance"] = exhibits.predictors >= 10
        count = exhibits.predictors - len(shown)
        yield Paragraph(" ".join(words(f"sentences.{key}", count=count) for key, on in remarks.items() if on), "aside")
