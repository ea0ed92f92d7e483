"""This module makes the part of the results that describes one model."""

from __future__ import annotations

from dataclasses import dataclass, replace

from lmreport.blocks import Rows, Table
from lmreport.diagnostics import diagnose
from lmreport.diagnostics.refits import failed_refits
from lmreport.errors import blame
from lmreport.findings import Finding, note
from lmreport.formula import Formula, deparse, term_label
from lmreport.inference import (
    Hypothesis,
    Means,
    Request,
    Trend,
    UnknownCoefficient,
    coefficient_table,
    crude_table,
    factor_levels,
    group_lines,
    hypothesis_test,
    marginal_means,
    means_by_name,
    parse_request,
    request_name,
    score_holdout,
    trend_of,
)
from lmreport.inference.focus import focus_of, margin_column
from lmreport.inference.margins import Margins, average_margins
from lmreport.models import Fitted
from lmreport.results.types import ModelResult
from lmreport.spec import ModelSpec, Spec


@dataclass(frozen=True, eq=False)
class ModelSummary:
    result: ModelResult
    findings: list[Finding]
    extremes: Table


def summarize_model(
    fit: Fitted, model: ModelSpec, largest: Formula, spec: Spec, holdout: Rows[Table] | None, rivals: int
) -> ModelSummary:
    """`largest` is the formula before any selection, and `rivals` counts the models of its response.

    Mistakes name keys relative to the model.
    """
    design, problem = fit.design, fit.problem
    focus = focus_of(model, largest)
    diagnosis = diagnose(fit, model, spec.data.id, rivals, focus, spec.confidence)
    findings = list(diagnosis.findings)
    scores = None
    if holdout is not None:
        scores, found = score_holdout(fit, holdout)
        findings += found
    with blame("anova"):
        anova = (fit.sum_coded() if model.anova == 3 else fit).anova(model.anova) if model.anova else ()
    result = ModelResult(
        formula=str(design.formula),
        response=design.response.label,
        kind=fit.kind,
        method=fit.method,
        family=fit.family.name,
        link=fit.link.name,
        event=design.response.event,
        zero_one=problem.zero_one,
        weights=model.weights,
        firth=model.firth,
        has_errors=fit.has_errors,
        std_errors=problem.std_errors,
        clusters=fit.clusters,
        intervals=model.intervals,
        test_df=fit.estimator.covariance.df.common,
        selected=False,
        same_as=None,
        same_fit_as=None,
        terms=tuple(map(term_label, design.terms)),
        offsets=tuple(map(deparse, design.offsets)),
        rows_dropped=problem.frame.incomplete,
        fit=replace(fit.statistics(), auc=diagnosis.auc),
        coefficients=coefficient_table(fit, spec.confidence, model.intervals),
        crude=crude_table(fit, spec.confidence, model.intervals) if model.crude else (),
        anova_type=model.anova,
        anova=anova,
        hypotheses=_hypotheses(fit, model, findings),
        factors=factor_levels(fit),
        lines=group_lines(fit),
        means=_means(fit, model, largest, spec.confidence, findings),
        trends=_trends(fit, model, largest, spec.confidence, findings),
        focus=focus,
        margins=_margins(fit, model, largest, spec.confidence, findings),
        predictions=(),
        averaged_predictions=(),
        predicted_rows=None,
        holdout=scores,
        diagnostics=diagnosis.diagnostics,
        **fit.own_results(spec.confidence),
    )
    findings += failed_refits(fit, anova, result.coefficients if model.intervals == "profile" else ())
    return ModelSummary(result, findings, diagnosis.extremes)


def _hypotheses(fit: Fitted, model: ModelSpec, findings: list[Finding]) -> tuple[Hypothesis, ...]:
    """A hypothesis gets a note if a search has dropped its coefficient, or this group of `by` lacks its level."""
    tests = []
    for name, equations in model.hypotheses.items():
        try:
            tests.append(hypothesis_test(name, fit, equations))
        except UnknownCoefficient:
            findings.append(note("term_not_selected", variant="hypotheses", name=name))
    return tuple(tests)


def _margins(
    fit: Fitted, model: ModelSpec, largest: Formula, confidence: float, findings: list[Finding]
) -> dict[str, Margins]:
    margins = {}
    for name in dict.fromkeys(model.margins):
        if (column := margin_column(name, largest)) in fit.design.predictors:
            with blame("margins", model.margins.index(name)):
                margins[name] = average_margins(fit, column, confidence)
        else:
            findings.append(note("term_not_selected", variant="margins", name=name))
    return margins


def _means(
    fit: Fitted, model: ModelSpec, largest: Formula, confidence: float, findings: list[Finding]
) -> dict[str, Means]:
    means = {}
    for name, asked in means_by_name(model).items():
        if _is_selected(request := parse_request(asked.of, largest), name, fit, findings):
            means[name], found = marginal_means(fit, request, asked, confidence)
            findings += [finding for finding in found if finding not in findings]
    return means


def _trends(
    fit: Fitted, model: ModelSpec, largest: Formula, confidence: float, findings: list[Finding]
) -> dict[str, Trend]:
    trends = {}
    for name in dict.fromkeys(map(request_name, model.trends)):
        if _is_selected(request := parse_request(name, largest), name, fit, findings):
            trends[name], found = trend_of(fit, request, confidence)
            findings += found
    return trends


def _is_selected(request: Request, name: str, fit: Fitted, findings: list[Finding]) -> bool:
    """This returns whether the model still has the request's factors, and adds a note if a search has dropped one."""
    if not (selected := set(request.labels) <= set(fit.design.variables)):
        findings.append(note("term_not_selected", variant="means", name=name))
    return selected
