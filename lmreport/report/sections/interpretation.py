"""A model's effects are told in sentences that suit its link, its transformations and its interactions."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lmreport.messages import decimals_of, emphasis, exists, strong
from lmreport.models import AnovaRow
from lmreport.plot_data import Association, Contrast
from lmreport.report.context import with_unit
from lmreport.report.document import Paragraph, ReportBlock, Statements
from lmreport.report.model_view import ModelView
from lmreport.report.sections import estimates, phrases
from lmreport.report.sections.margins import margin_sentences
from lmreport.report.sections.term_tests import TermTests

_MOST_PRODUCTS = 6
_MOST_SLICES = 3  # of an experiment's factor that are told one by one


@dataclass(frozen=True)
class _Outcome:
    """The `subject` is what changes. Where the change is a ratio, it is exp(`to_log` × the contrast)."""

    subject: str
    to_log: float | None = None
    unit: str = ""


def _outcome(model: ModelView, association: Association) -> _Outcome:
    """The outcome is what changes. For a predictor that is also in the exposure, it is the whole mean, not the rate."""
    words, names, link = model.words, model.context.names, model.result.link
    if logged := model.geometric:
        subject = words("subjects.geometric_mean", response=emphasis(names.variable(logged.of)))
        return _Outcome(subject, math.log(logged.base))
    key = "odds" if model.odds else model.measure
    if model.exposure and association.in_offset:
        key = "probability" if model.binomial else "mean"
    elif model.exposure and model.binomial:
        key = "probability_per_unit"
    subject = words(f"subjects.{key}", response=emphasis(model.response()))
    return _Outcome(subject, 1.0 if model.odds or link == "log" else None, names.unit(model.result.response))


def _condition(model: ModelView, association: Association, contrast: Contrast) -> str:
    context, words, scale = model.context, model.words, association.scale
    start, end = (phrases.value(model, scale, value) for value in (contrast.start, contrast.end))
    if association.kind == "step":
        text = phrases.per_step(model, scale, contrast.step)
    elif association.kind == "multiple":
        text = words("conditions.double" if contrast.end == 2 * float(contrast.start) else "conditions.tenth")
    else:
        coded = not scale.levels or phrases.is_code(str(contrast.end))
        key = "range" if association.kind == "range" else "codes" if coded else "levels"
        text = words(f"conditions.{key}", name=emphasis(context.names.operand(scale.name)), start=start, end=end)
    if association.moderator is None or contrast.at is None:
        return text
    name = context.names.variable(association.moderator.name)
    value = phrases.value(model, association.moderator, contrast.at)
    if association.baseline is not None:
        baseline = phrases.value(model, association.moderator, association.baseline)
        return words("conditions.net", condition=text, name=emphasis(name), value=value, baseline=baseline)
    return words("conditions.where", condition=text, name=emphasis(name), value=value)


def _ratio(model: ModelView, contrast: Contrast, to_log: float, clear: bool) -> tuple[str, str, str]:
    words = model.words
    ratio, low, high = (math.exp(min(to_log * v, 700)) for v in (contrast.estimate, contrast.low, contrast.high))
    if clear and 0.1 < ratio < 2 and not low < 0.01:
        sign, decimals = math.copysign(1, ratio - 1), max(0, decimals_of(100 * (ratio - 1), 2))
        ends = [words.percent(value, decimals) for value in sorted([sign * (low - 1), sign * (high - 1)])]
        amount = words.percent(abs(ratio - 1), decimals)
        return words("change.higher" if ratio > 1 else "change.lower", amount=amount), ends[0], ends[1]
    amount, *ends = estimates.ratio_texts(words, ratio, *sorted((low, high)))
    return words("change.times" if clear else "change.ratio", amount=amount), ends[0], ends[1]


def _sentence(model: ModelView, association: Association, contrast: Contrast) -> str:
    words, outcome = model.words, _outcome(model, association)
    step = model.context.steps.get(association.scale.name)
    if step and association.kind == "step" and (outcome.to_log or model.result.link == "identity"):
        contrast = contrast.per(step)
    values: dict[str, Any] = {"condition": _condition(model, association, contrast), "subject": outcome.subject}
    values["count"] = 2 if model.odds else 1  # odds are plural
    if contrast.forced:
        return words("sentences.forced", **values)
    if not exists(contrast.estimate):
        return words("sentences.unknown", **values)
    if not (model.result.has_errors or contrast.estimate):
        return words("no_errors.none", **values)
    bounded = exists(contrast.low + contrast.high)
    clear = contrast.low * contrast.high > 0 or not bounded
    if outcome.to_log:
        change, low, high = _ratio(model, contrast, outcome.to_log, clear)
    elif model.result.link == "identity":
        change, low, high = phrases.difference(model, contrast, outcome.unit, clear)
    elif exists(sum(contrast.means)):
        return _between(model, association, contrast, values)
    else:
        return words("sentences.on_link", **values, **_on_link(model, contrast))
    key = "unbounded" if not bounded else "clear" if clear else "unclear"
    change = strong(change) if key == "clear" else change
    return words(f"sentences.{key}", **values, change=change, low=low, high=high, level=model.context.level)


def _on_link(model: ModelView, contrast: Contrast) -> dict[str, str]:
    change, low, high = phrases.difference(model, contrast, "", clear=False)
    return {"link": model.link, "change": change, "low": low, "high": high, "level": model.context.level}


def _between(model: ModelView, association: Association, contrast: Contrast, values: dict[str, Any]) -> str:
    """Under a link with no simple reading, the sentence gives the expected response at both ends."""
    words, unit = model.words, model.context.names.unit(model.result.response)
    if association.kind in ("step", "multiple"):
        values = values | {"condition": _condition(model, replace(association, kind="range"), contrast)}
    start, end = (
        words.percent(mean, 1) if model.binomial else with_unit(words.number(mean, 4), unit) for mean in contrast.means
    )
    return words("sentences.between", **values, start=start, end=strong(end), **_on_link(model, contrast))


def _sentences(model: ModelView, association: Association) -> Iterator[str]:
    for contrast in association.contrasts:
        sentence = _sentence(model, association, contrast)
        yield sentence[0].upper() + sentence[1:]
    if association.kind == "range":
        yield model.words("sentences.curved")


def _is_clear(association: Association) -> bool:
    return any(contrast.low * contrast.high > 0 for contrast in association.contrasts)


def _is_clear_overall(tests: TermTests, association: Association) -> bool:
    """A curve or a factor is judged by its test, since one of its several contrasts may be clear by chance."""
    verdict = tests.joint_verdict(association.scale.name)
    return _is_clear(association) if verdict is None else verdict


def _repeats_margins(model: ModelView, association: Association, focused: bool) -> bool:
    """A contrast repeats the margins if it adds nothing, as in a linear model without interactions or curves.

    Under another link it is a second answer to the same question, which a `focused` account leaves to the tables.
    """
    simple = association.kind != "range" and not (model.geometric or association.moderator)
    return simple and (focused or model.result.link == "identity") and bool(margin_sentences(model, association))


def _range_of_means(model: ModelView, association: Association) -> list[str]:
    """A sentence gives the highest and lowest of a factor's requested means, unless an interaction matters."""
    name, words = association.scale.name, model.words
    asked = (means.levels for _, means in model.means if (means.factor, means.within) == (name, None))
    rows = next(asked, ())
    if len(rows) < 3 or association.moderator or not all(exists(row.estimate) for row in rows):
        return []
    if margin_sentences(model, association):  # those are averaged over the rows, and would give each level two means
        return []
    like, original = estimates.typical(rows), model.transformation if exists(rows[0].median) else None
    unit = "" if model.exposure else model.context.names.unit(original.of if original else model.result.response)
    ends: dict[str, str] = {}
    for end, pick in (("highest", max), ("lowest", min)):
        row = pick(rows, key=lambda row: row.median if original else row.estimate)
        number = estimates.mean_text(words, row, like, original)
        ends |= {end: phrases.value(model, association.scale, row.level), f"{end}_mean": with_unit(number, unit)}
    return [words("focus.range_of_medians" if original else "focus.range_of_means", **ends)]


def _test_says_more(tests: TermTests, association: Association) -> bool:
    """This is true if the factor's test and means should take the place of its contrasts.

    In an experiment, two contrasts picked from many mislead, and so do unclear ones where the levels differ. Contrasts
    that are not adjusted for their number could also contradict the letters or the trend beside them.
    """
    model, name = tests.model, association.scale.name
    many = len(model.levels.get(name, ())) > 2 or len(association.contrasts) > _MOST_SLICES
    if model.experiment and many and name in model.focus and tests.main(association):
        return True
    if association.incomplete and _range_of_means(model, association):
        return True
    if model.numeric or not tests.main(association) or association.moderator or len(association.contrasts) < 2:
        return False
    picked = association.incomplete and len(model.variables) > 1
    return picked or (tests.differs(name) and not _is_clear(association))


def _baselines(told: Sequence[Association]) -> list[str]:
    """Baselines are the moderators of differences in differences, whose sentences would repeat the same numbers."""
    return [one.moderator.name for one in told if one.moderator and one.baseline is not None]


def _with_sentences(
    tests: TermTests, associations: Sequence[Association], sentences: int, focused: bool
) -> list[Association]:
    told: list[Association] = []
    for association in associations:
        redundant = _test_says_more(tests, association) or _repeats_margins(tests.model, association, focused)
        if association.baseline is not None and association.scale.name in _baselines(told):
            redundant = any(one.scale == association.moderator for one in told) or redundant
        if association.contrasts and sentences > 0 and not redundant:
            sentences -= len(association.contrasts)
            told.append(association)
    return told


def adjustment_names(model: ModelView) -> list[str]:
    others = model.texts("adjustments") if model.focus else ()
    return list(map(emphasis, dict.fromkeys([*model.context.names.predictors(model.adjustments), *others])))


def _remarks(
    model: ModelView, tests: TermTests, told: Sequence[Association], named: Sequence[str], focused: bool
) -> Paragraph:
    """`named` has the predictors that got a sentence or a test. A `focused` account names the others as adjustments."""
    assert model.plot_data is not None
    predictors, names = model.plot_data.predictors, model.context.names
    wanted = [one for one in model.plot_data.associations if not focused or model.is_focal(one.scale.name)]
    unnamed = [one for one in wanted if one.scale.name not in named]
    more, adjustments = len(unnamed) if focused else predictors - len(named), adjustment_names(model) if focused else []
    clear = [emphasis(names.variable(one.scale.name)) for one in unnamed if _is_clear_overall(tests, one)]
    lettered = {means.factor for _, means in model.means if len(model.levels.get(means.factor, ())) > 2}
    # On these scales a difference or a ratio is the same wherever the other predictors stand.
    additive = model.result.link in ("identity", "log") or model.odds
    picked = any(association.incomplete for association in told)
    unadjusted = (association.scale.name for association in told if not association.incomplete)
    remarks = {
        "held": predictors > 1 and not adjustments,
        "over_rows": any(margin_sentences(model, one) for one in wanted),
        "nested": model.nested,
        "held_at": predictors > 1 and told and (model.in_parts or not additive),
        "whole": model.in_parts,
        "pooled": list(tests.support.values()).count("none") > len(_baselines(told)) and told,
        "averaged": any(association.averaged for association in told),
        "incomplete": picked,
        "widened": picked and model.result.has_errors,
        "unadjusted": model.result.has_errors and not lettered.isdisjoint(unadjusted),
        "cause": True,
        "selected": model.selected and model.result.has_errors,
        "shrunken": not model.result.has_errors,
        "more": more,
        "more_clear": clear,
        "more_products": len(_products(tests, focused)) > _MOST_PRODUCTS,
        "chance": (len(wanted) if focused else predictors) >= 10 and model.result.has_errors,
    }
    texts = [model.words("focus.adjusted", names=adjustments)] if adjustments else []
    texts += (model.words(f"sentences.{key}", count=more, names=clear) for key, on in remarks.items() if on)
    return Paragraph(" ".join(texts), "aside")


def _products(tests: TermTests, focused: bool) -> list[AnovaRow]:
    return [row for row in tests.products if not focused or tests.model.is_focal(row.name)]


def interpretation(model: ModelView, sentences: int = 24, focused: bool = False) -> Iterator[ReportBlock]:
    """This yields about `sentences` sentences on the clearest predictors, and the tests of factors and interactions."""
    if not model.variables:
        key = "no_terms" if not model.result.offsets else "same_rate" if model.measure == "rate" else "offset_only"
        yield Paragraph(model.words(f"sentences.{key}"))
    yield from statements(model, sentences, focused and bool(model.focus))


def statements(model: ModelView, sentences: int, focused: bool = False) -> Iterator[ReportBlock]:
    """This yields the sentences about each predictor, or only those of the focus, and then the remarks on them."""
    plot_data, names = model.plot_data, model.context.names
    if not (plot_data and model.meaningful) or model.exact:
        return
    tests = TermTests(model)
    associations = [one for one in plot_data.associations if not focused or model.is_focal(one.scale.name)]
    told = _with_sentences(tests, associations, sentences, focused)
    said = {}
    for one in associations:
        contrasts = _sentences(model, one) if one in told else _range_of_means(model, one)
        if own := [*tests.main(one), *margin_sentences(model, one), *contrasts]:
            said[one.scale.name] = own
    predictors = [(names.variable(name), own) for name, own in said.items()]
    products = [(names.term(row.name), [tests.product(row)]) for row in _products(tests, focused)[:_MOST_PRODUCTS]]
    if items := products + predictors if tests.of_factors else predictors + products:
        yield Statements(items)
        yield _remarks(model, tests, told, list({*said, *_baselines(told)}), focused)
