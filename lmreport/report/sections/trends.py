"""This module reports a trend's tests, equation, optimum and curve."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import groupby

from lmreport.inference import Trend, TrendCurve
from lmreport.inference.trends import LACK_OF_FIT
from lmreport.messages import decimals_of, emphasis, exists, superscript
from lmreport.report.context import with_unit
from lmreport.report.document import Paragraph, ReportBlock, ReportTable, Row, Statements
from lmreport.report.figures.means import trend_figure
from lmreport.report.letters import slice_name, subject_of
from lmreport.report.model_view import ModelView
from lmreport.report.sections.means import slice_cells

_MOST_IN_SUMMARY = 2
_MOST_TOLD = 6


def _equation(model: ModelView, curve: TrendCurve) -> str:
    """The equation has the digits that keep the curve within about a thousandth of the means' range."""
    words, reach = model.words, max(abs(point.level) for point in curve.points)
    ends = [sum(b * point.level**power for power, b in enumerate(curve.coefficients)) for point in curve.points]
    spread = max(ends) - min(ends) or abs(curve.b0)
    text = "ŷ" if model.result.link == "identity" else f"{model.result.link}(ŷ)"
    for power, b in enumerate(curve.coefficients):
        number = words.fixed(abs(b), max(decimals_of(spread / reach**power, 4), decimals_of(b, 3)))
        sign = (" = −" if b < 0 else " = ") if not power else " −\xa0" if b < 0 else " +\xa0"
        text += sign + number + ("", "\u202fx", "\u202fx" + superscript(power))[min(power, 2)]
    return text


def _optimum(model: ModelView, trend: Trend, curve: TrendCurve) -> str:
    context, words, names = model.context, model.words, model.context.names
    column, original = names.column_behind(trend.factor), model.transformation
    decimals = decimals_of(curve.points[-1].level - curve.points[0].level, 3)
    at, low, high = (words.fixed(x, decimals) for x in (curve.optimum, curve.optimum_low, curve.optimum_high))
    values = {"factor": emphasis(names.variable(trend.factor)), "at": with_unit(at, (column and column.unit) or "")}
    height = with_unit(words.number(curve.at_optimum, 4), names.unit(model.result.response))
    if model.binomial:
        height = words.percent(curve.at_optimum, 1)
    elif original and exists(curve.median_at_optimum):
        median = with_unit(words.number(curve.median_at_optimum, 4), names.unit(original.of))
        height = words("trends.median", value=height, median=median, response=emphasis(names.variable(original.of)))
    interval = words("trends.interval", level=context.level, low=low, high=high) if exists(curve.optimum_low) else ""
    return words("trends.maximum" if curve.maximum else "trends.minimum", **values, height=height, interval=interval)


def _sentences(model: ModelView, trend: Trend, curve: TrendCurve) -> Iterator[str]:
    words, level = model.words, model.context.significance
    if curve.degree:
        shape, r_squared = words(f"trends.degree_{curve.degree}"), words.share(curve.r_squared, 3)
        yield words("trends.curve", shape=shape, equation=_equation(model, curve), r_squared=r_squared)
    else:
        yield words("trends.none", level=level, equation=_equation(model, curve))
    if exists(curve.optimum):
        yield _optimum(model, trend, curve)
    elif curve.degree == 2:
        yield words("trends.outside")
    lack = next((t.p_value for t in trend.tests if (t.part, t.within) == (LACK_OF_FIT, curve.within)), math.nan)
    if lack < model.context.alpha:
        yield words("trends.poor", p=lack)


def _statements(model: ModelView, trend: Trend, most: int | None = None) -> Iterator[ReportBlock]:
    context, words, factor = model.context, model.words, model.context.names.variable(trend.factor)
    if not trend.curves:
        yield Paragraph(words("trends.absent", subject=subject_of(context, trend)))
        return
    curves = trend.curves[:most]
    subjects = (slice_name(context, trend, curve.within) or factor for curve in curves)
    yield Statements([(subject, list(_sentences(model, trend, curve))) for subject, curve in zip(subjects, curves)])
    x = emphasis(context.names.variable(trend.factor, unit=True))
    notes = [words("trends.symbols", y=model.expected, x=x), words("trends.rule", level=context.significance)]
    if len(curves) < len(trend.curves):
        notes.append(words("trends.more", count=len(trend.curves) - len(curves), model=model.label))
    yield Paragraph(" ".join(notes), "aside")


def _table(model: ModelView, trend: Trend) -> ReportTable:
    context, words, rows = model.context, model.words, []
    headings, cells = slice_cells(model, trend.tests)
    for within, tests in groupby(zip(trend.tests, cells), key=lambda pair: pair[0].within):
        if trend.within:
            rows.append(Row([slice_name(context, trend, within)], "group"))
        rows += [Row([words(f"trends.{t.part}"), *own], "inner" if trend.within else "plain") for t, own in tests]
    columns = [*context.headings("source"), *headings]
    notes = [words("trends.successive"), *([] if model.linear else [words("notes.link", link=model.link)])]
    caption = words("trends.tests", subject=subject_of(context, trend))
    return ReportTable(f"{model.name} trend", caption, columns, rows, notes + model.caveats())


def summary_blocks(fit: ModelView) -> Iterator[ReportBlock | None]:
    for model, trend in fit.trends[:_MOST_IN_SUMMARY]:
        yield from _statements(model, trend, _MOST_TOLD)
        yield trend_figure(model, trend)
    if more := [subject_of(fit.context, trend) for _, trend in fit.trends[_MOST_IN_SUMMARY:]]:
        yield Paragraph(fit.words("trends.elsewhere", subjects=more, model=fit.label), "aside")


def trend_blocks(fit: ModelView, summarized: bool = False) -> Iterator[ReportBlock | None]:
    """This yields the trends, without the tests that the ANOVA has or, if `summarized`, what the summary has shown."""
    for i, (model, trend) in enumerate(fit.trends):
        in_anova = trend.within is None and any(row.name == trend.factor for row in model.result.anova)
        if trend.tests and not (in_anova and model.name == fit.name):
            yield _table(model, trend)
        if not (summarized and i < _MOST_IN_SUMMARY and len(trend.curves) <= _MOST_TOLD):
            yield from _statements(model, trend)
            yield trend_figure(model, trend)
