"""The diagnostics say how far one model's assumptions hold, and which rows matter most."""

from __future__ import annotations

from collections.abc import Iterator

from lmreport.findings import FINDING_OF_TEST
from lmreport.messages import decimals_for, decimals_of, emphasis, exists, strong
from lmreport.report.document import Paragraph, ReportBlock, ReportTable, Row, folded
from lmreport.report.figures.diagnostics import ResidualFigures, binned_figures, classification_figure
from lmreport.report.figures.rootogram import rootogram_figure
from lmreport.report.model_view import ModelView
from lmreport.report.sections import estimates

_MEASURES = {"studentized": 2, "leverage": 3, "cooks_distance": 3, "dffits": 2}  # and their decimals
_MOST_NOTABLE = 10


def _box_cox(model: ModelView) -> list[str]:
    words, estimate = model.words, model.result.diagnostics.box_cox
    if estimate is None or model.logged or not exists(estimate["lambda"]):
        return []
    power, low, high = (words.apart(estimate[key], 2, 1) for key in ("lambda", "conf_low", "conf_high"))
    if not exists(estimate["conf_low"] + estimate["conf_high"]):
        return [words("assumptions.box_cox_wide", power=power)]
    return [words("assumptions.box_cox", power=power, level=model.context.level, low=low, high=high)]


def _tests(model: ModelView) -> ReportTable | None:
    context, words, diagnostics, rows = model.context, model.words, model.result.diagnostics, []
    severities = {finding.code: finding.severity for finding in model.findings}
    for test in diagnostics.tests:
        if exists(test.p_value):
            severity = severities.get(FINDING_OF_TEST.get(test.name, ""), "slight" if test.p_value < 0.05 else "none")
            if FINDING_OF_TEST.get(test.name) == "heteroscedastic" and test.p_value >= 0.05:
                severity = "none"  # the other test of the spread raised the finding
            names = [words.get(f"assumptions.{test.name}.{part}", test.name) for part in ("what", "test")]
            verdict = words(f"assumptions.verdicts.{severity}")
            numbers = [words.fixed(test.statistic, 3), words.p_value(test.p_value)]
            rows.append(Row([*names, *numbers, strong(verdict) if severity == "warning" else verdict]))
    columns = context.headings("assumption", "test", "statistic", "p_value")
    columns += context.headings("verdict")
    notes = [words("assumptions.note")]
    if diagnostics.sampled:
        notes.append(words("assumptions.sampled"))
    if factors := [emphasis(context.names.variable(factor)) for factor in diagnostics.variances_by]:
        notes.append(words("assumptions.variances_by", factors=factors))
    notes += _box_cox(model)
    caption = words("assumptions.caption", model=model.label)
    return ReportTable(f"{model.name} assumptions", caption, columns, rows, notes) if rows else None


def _quantiles(model: ModelView) -> ReportTable | None:
    words, keys, residuals = model.words, ("min", "q1", "median", "q3", "max"), model.result.diagnostics.residuals
    if not (model.meaningful and residuals.max > residuals.min):
        return None
    row = Row([words.fixed(getattr(residuals, key), decimals_of(residuals.max - residuals.min, 4)) for key in keys])
    kind = "deviance" if not model.linear else "weighted" if model.result.weights else "raw"
    kind = "pearson" if kind == "deviance" and not exists(model.result.fit.deviance) else kind
    caption = words(f"diagnostics.quantiles_{kind}", model=model.label)
    return ReportTable(f"{model.name} residuals", caption, model.context.headings(*keys), [row])


def _collinearity(model: ModelView) -> ReportTable | None:
    context, words, diagnostics = model.context, model.words, model.result.diagnostics
    general, rows = any(row.df > 1 for row in diagnostics.vif), []
    for row in diagnostics.vif:
        per_df = [words.fixed(row.gvif ** (1 / row.df) if row.df else None, 2)] if general else []
        rows.append(Row([context.names.term(row.name), words.number(row.df), words.fixed(row.gvif, 2), *per_df]))
    measures = ("gvif", "gvif_per_df") if general else ("vif",)
    columns = context.headings("term", "df", *measures)
    crossed = any(model.levels.keys() & variables for variables in model.interactions)
    notes = [words(f"diagnostics.{measures[0]}_note")]
    if crossed:
        notes.append(words("diagnostics.vif_dummies"))
    if exists(diagnostics.condition_number):
        notes.append(words("diagnostics.condition", value=diagnostics.condition_number))
    caption = words("diagnostics.vif", model=model.label)
    return ReportTable(f"{model.name} collinearity", caption, columns, rows, notes) if rows else None


def _notable(model: ModelView) -> ReportTable | None:
    context, words, diagnostics = model.context, model.words, model.result.diagnostics
    notable, cutoffs = diagnostics.notable[:_MOST_NOTABLE], diagnostics.cutoffs
    if not notable:
        return None
    decimals = decimals_of(max(abs(row.observed - row.fitted) for row in notable), 3)

    def measure(name: str, value: float) -> str:
        text = words.fixed(value, max(_MEASURES[name], decimals_of(getattr(cutoffs, name), 2)))
        return strong(text) if abs(value) > getattr(cutoffs, name) else text

    rows = []
    for row in notable:
        values = [words.fixed(value, decimals) for value in (row.observed, row.fitted)]
        rows.append(Row([row.name, *values, *(measure(name, getattr(row, name)) for name in _MEASURES)]))
    limits = (measure(name, getattr(cutoffs, name)) for name in _MEASURES)
    counts = (words.number(diagnostics.beyond_cutoffs[name]) for name in _MEASURES)
    rows += [
        Row([words("diagnostics.cutoffs"), "", "", *limits], "rule"),
        Row([words("diagnostics.beyond"), "", "", *counts]),
    ]
    columns = context.headings("row", "observed", "fitted", *_MEASURES)
    notes = [words("diagnostics.notable_note"), words("diagnostics.cutoffs_note")]
    caption = words("diagnostics.notable", model=model.label)
    return ReportTable(f"{model.name} notable rows", caption, columns, rows, notes)


def _sensitivity(model: ModelView) -> ReportTable | None:
    context, words, diagnostics, entries = model.context, model.words, model.result.diagnostics, []
    for row, coefficient in zip(diagnostics.sensitivity, model.coefficients):
        decimals, shift = decimals_for(coefficient.estimate, coefficient.std_error), words.fixed(row.shift, 2)
        cells = [words.fixed(row.estimate, decimals), words.fixed(row.without, decimals)]
        entries.append((coefficient, [*cells, strong(shift) if abs(row.shift) > 1 else shift]))
    rows = estimates.coefficient_rows(context, model.levels, entries, [])
    columns = context.headings("term", "all_rows", "without", "shift")
    caption = words("diagnostics.sensitivity", model=model.label, count=len(diagnostics.left_out))
    notes = [words("diagnostics.sensitivity_note", rows=diagnostics.left_out)]
    return ReportTable(f"{model.name} sensitivity", caption, columns, rows, notes) if rows else None


def residual_figures(model: ModelView) -> ResidualFigures | None:
    return ResidualFigures(model, model.plot_data.residuals) if model.plot_data and model.plot_data.residuals else None


def diagnostic_blocks(model: ModelView) -> Iterator[ReportBlock | None]:
    words, figures, tests = model.words, residual_figures(model), _tests(model)
    binned = list(binned_figures(model))
    if model.plot_data and not (figures or tests or binned):
        yield Paragraph(words("diagnostics.none"))
    yield figures.main() if figures else next(iter(binned), None)
    yield tests
    yield rootogram_figure(model)
    yield from classification_figure(model)
    if not model.plot_data:
        return
    residuals = (figures.distribution(), figures.predictors()) if figures else binned[1:]
    yield from folded(words("diagnostics.more_residuals"), [_quantiles(model), *residuals])
    influence = (figures.influence(), figures.dfbetas()) if figures else ()
    yield from folded(words("diagnostics.more_influence"), [_notable(model), _sensitivity(model), *influence])
    yield from model.blocks("checks")
    yield from folded(words("diagnostics.more_collinearity"), [_collinearity(model)])
