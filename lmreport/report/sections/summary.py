"""The first page says which model leads and why, what it finds, how well it fits, and what to beware of."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from lmreport.messages import code, emphasis, exists
from lmreport.report.context import Context, with_unit
from lmreport.report.document import Alert, Figure, Paragraph, ReportBlock, Section, Tiles
from lmreport.report.figures.diagnostics import holdout_figure
from lmreport.report.figures.effects import effect_figure
from lmreport.report.figures.margins import margins_figure
from lmreport.report.figures.means import means_figure
from lmreport.report.model_view import ModelView
from lmreport.report.names import INTERCEPT, columns_in
from lmreport.report.sections.averaging import averaging_verdicts
from lmreport.report.sections.comparisons import verdict
from lmreport.report.sections.equation import summary_equation
from lmreport.report.sections.holdout import score_tiles
from lmreport.report.sections.interpretation import interpretation
from lmreport.report.sections.means import summary_tables
from lmreport.report.sections.selections import search_text
from lmreport.report.sections.trends import summary_blocks as trend_summary
from lmreport.results import Check, Preferred

# With one of these, nothing else about the model should be read first.
_SHOWN_FIRST = ("not_converged", "separation", "perfect_fit", "no_better_than_noise")
_MOST_LISTED = 8
_MOST_SENTENCES = 8
_FEW_DEGREES = 10  # with fewer residual ones, passing the checks says little


def _value(context: Context, value: Any) -> str:
    if isinstance(value, bool | str):
        return code(str(value).lower() if isinstance(value, bool) else value)
    absent = "confidential.absent" if context.spec.confidential else "checks.absent"
    return context.words.short(value, 5) if exists(value) else context.words(absent)


def check_values(context: Context, check: Check) -> str:
    found = [context.words("checks.value", path=path, value=_value(context, v)) for path, v in check.values.items()]
    return "; ".join(found) + "." if found else ""


def failures(context: Context) -> Iterator[ReportBlock]:
    words, results = context.words, context.results
    for check in results.failed_checks:
        text = words("checks.failed", check=check.name, values=check_values(context, check))
        yield Alert("failure", words("checks.failed_title"), text)
    codes = dict.fromkeys(name for one in (results, *results.groups.values()) for name in one.failed_on)
    if titles := [context.title_of(name) for name in codes if name != "group_failed"]:
        yield Alert("failure", words("checks.build_title"), words("checks.failed_on", findings=titles))


def checks_met(context: Context) -> Iterator[ReportBlock]:
    if passed := [check.name for check in context.results.checks if check.passed]:
        title = context.words("checks.passed_title", count=len(passed))
        yield Alert("success", title, context.words("checks.passed", checks=passed))


def _other_searches(model: ModelView) -> list[str]:
    """This returns the searches for the same response that chose another model."""
    results, columns = model.context.results, columns_in([model.result.response])
    others = (name for name in results.selections if name not in model.aliases)
    return [name for name in others if columns_in([results.models[name].response]) == columns]


def _why(model: ModelView, preferred: Preferred) -> str:
    results = model.context.results
    comparison = next((one for one in results.comparisons if one.name == preferred.comparison), None)
    search = next((name for name in model.aliases if name in results.selections), None)
    reasons = [search_text(model.context, search)] if search else []
    if comparison and preferred.reason in ("criterion", "test"):
        reasons.append(verdict(model.context, comparison, by_tests=preferred.reason == "test"))
    if preferred.reason == "first":
        reasons.append(model.words("summary.first"))
    if preferred.reason == "selection" and (rivals := _other_searches(model)):
        reasons.append(model.words("summary.last", rivals=rivals))
    return " ".join(reasons)


def _measured(model: ModelView, value: float, text: str) -> tuple[str, str]:
    """The tile is in the response's unit. A unit too long to stand beside the number goes with the text."""
    number, unit = model.words.number(value), model.context.names.unit(model.result.response)
    return (with_unit(number, unit), text) if len(unit) <= max(2, 8 - len(number)) else (number, f"{text}, {unit}")


def _key_numbers(model: ModelView) -> Iterator[tuple[str, str]]:
    words, fit, holdout = model.words, model.result.fit, model.result.holdout
    selections = model.context.results.selections
    validation = next((selections[name].validation for name in model.aliases if name in selections), None)
    yield from (own := model.tiles("fit"))
    if exists(fit.deviance_explained) and model.result.terms and not own:
        centred = any(row.name == INTERCEPT for row in model.coefficients)
        text = model.explained if centred else words("tiles.no_intercept", text=model.explained)
        yield words.percent(fit.deviance_explained, 1), text
    if validation and exists(validation.cross_validated):
        yield words.percent(validation.cross_validated, 1), words("tiles.cross_validated")
    if exists(fit.sigma) and model.single_error and not model.result.weights:
        yield _measured(model, fit.sigma, words("tiles.sigma"))
        experiment = model.result.terms and (not model.numeric or model.result.means or model.result.trends)
        if experiment and model.has_cv and exists(fit.cv_percent):
            yield words.percent(fit.cv_percent / 100, 1), words("tiles.cv")
    yield from (scores := score_tiles(model))
    if exists(fit.auc) and not model.group_effects and not (holdout and exists(holdout.auc)):
        yield words.share(fit.auc, 2), words("tiles.auc")
    if holdout and exists(holdout.rmse) and not scores:
        yield _measured(model, holdout.rmse, words("tiles.holdout", null=holdout.null_rmse))
    yield from model.tiles("size")
    lost = model.result.rows_dropped  # NaN if a confidential report hides it
    key = "tiles.dropped" if lost > 0 else "confidential.analysed" if lost else "tiles.rows"
    yield words.number(fit.n), words(key, count=lost)


def _warnings(model: ModelView) -> Iterator[ReportBlock]:
    context, words = model.context, model.words
    serious = [f for f in model.findings if f.severity == "warning" or f.code in context.results.failed_on]
    yield from context.alerts(finding for finding in serious if finding.code not in _SHOWN_FIRST)
    if not serious and model.found("unchecked"):
        yield from context.alerts(finding for finding in model.findings if finding.code == "unchecked")
    elif not (serious or model.result.has_errors):
        checked = any(exists(test.p_value) for test in model.result.diagnostics.tests)
        yield Alert("note", words("no_errors.clean_title"), words(f"no_errors.{'clean' if checked else 'unchecked'}"))
    elif not serious and model.result.fit.df_residual:
        notes = [context.title_of(one.code) for one in model.findings if one.code not in ("selected", "rows_dropped")]
        text = words("summary.clean")
        if notes:
            text += " " + words("summary.notes", notes=list(dict.fromkeys(notes)))
        if model.result.fit.df_residual < _FEW_DEGREES:
            yield Alert("note", words("summary.few_title"), words("summary.few", df=model.result.fit.df_residual))
        elif not context.results.failed_checks:
            yield Alert("success", words("summary.clean_title"), text)


def _opening(model: ModelView, preferred: Preferred) -> Iterator[str]:
    context, words = model.context, model.words
    key = "primary" if preferred.reason == "primary" else "preferred"
    if preferred.reason == "only" or len(context.results.models) == len(model.aliases):
        key = "only"
    yield words(f"summary.{key}", model=model.name, kind=model.description, response=emphasis(model.response()))
    yield _why(model, preferred)
    kept = context.names.predictors(model.focus)
    if dropped := [emphasis(name) for name in context.names.predictors(model.asked_about) if name not in kept]:
        yield words("focus.dropped", names=dropped)


def summary_figure(model: ModelView) -> Figure | None:
    """The figure shows what the first sentences say, or else the calibration of held-out probabilities.

    A trend brings a figure of its own.
    """
    if model.trends or model.found("no_better_than_noise"):
        return None
    if not model.focus and score_tiles(model) and (calibration := next(holdout_figure(model), None)):
        return calibration
    first = model.margins_of(model.focus[0]) if model.focus else None
    figure = margins_figure(model, focused=True) if first and first.levels else None
    own = (block for block in model.blocks("summary_figure") if isinstance(block, Figure))
    return figure or _lettered_figure(model) or next(own, None) or effect_figure(model, brief=True)


def _lettered_figure(model: ModelView) -> Figure | None:
    """A study of one factor gets the figure of the means with their letters."""
    for view, means in model.means if model.meaningful else ():
        if [means.factor] == model.focus and not means.within and not model.found("means_interaction"):
            return means_figure(view, means)
    return None


def _evidence(model: ModelView, figure: Figure | None) -> Iterator[ReportBlock | None]:
    """An experiment's letters are its answer, so their tables come before a figure that lacks them.

    A warning is never put after a table, which may be long.
    """
    alerts, tables = list(_warnings(model)), list(summary_tables(model))
    if model.experiment and figure and not _lettered_figure(model):
        clean = all(isinstance(alert, Alert) and alert.level == "success" for alert in alerts)
        yield from (*tables, figure, *alerts) if clean else (*alerts, *tables, figure)
    else:
        yield from (figure, *trend_summary(model), *alerts, *tables)


def model_summary(context: Context, preferred: Preferred, figure: bool = False) -> Iterator[ReportBlock | None]:
    model = context.model(preferred.name)
    yield Paragraph(" ".join(filter(None, [*_opening(model, preferred), *model.texts("summary")])), "lead")
    yield from context.alerts(finding for finding in model.findings if finding.code in _SHOWN_FIRST)
    if model.meaningful:
        yield Tiles(list(_key_numbers(model)))
    if model.found("no_better_than_noise"):
        yield from _warnings(model)
    else:
        yield from interpretation(model, _MOST_SENTENCES, focused=True)
        yield from _evidence(model, summary_figure(model) if figure else None)
    yield from averaging_verdicts(model)
    yield from summary_equation(model)


def _other_warnings(context: Context) -> Iterator[ReportBlock]:
    words, titles = context.words, dict[str, dict[str, None]]()
    for finding in context.results.findings:
        model = context.model(finding.model) if finding.model and finding.model in context.results.models else None
        if model and finding.severity == "warning" and not model.leads:
            titles.setdefault(model.aliases[0], {})[context.title_of(finding.code)] = None
    listed = [f"{code(name)} ({', '.join(own)})" for name, own in titles.items()]
    if listed:
        yield Paragraph(words("summary.others", models=words.listing(listed[:_MOST_LISTED], len(listed))), "aside")


def general_findings(context: Context) -> list[Alert]:
    """This returns the alerts of the findings that belong to no model and to no comparison."""
    findings = [f for f in context.results.findings if f.model is None and "comparison" not in f.values]
    return context.alerts(findings[:_MOST_LISTED])


def blocks(context: Context) -> Iterator[ReportBlock | None]:
    preferred = context.results.preferred
    yield from failures(context)
    for one in preferred:
        model = context.model(one.name)
        own = list(filter(None, model_summary(context, one, figure=True)))
        yield from own if len(preferred) == 1 else [Section(f"summary {one.name}", model.response(), own, minor=True)]
    yield from checks_met(context)
    yield from general_findings(context)
    yield from _other_warnings(context)
