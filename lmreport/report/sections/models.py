"""This section gives the leading models with their main checks, and what was asked of the others.

A fit that several names share is shown once, with all their requests.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from lmreport.findings import Finding
from lmreport.messages import emphasis
from lmreport.report.context import Context, described
from lmreport.report.document import Details, Figure, Paragraph, ReportBlock, Section
from lmreport.report.figures.diagnostics import holdout_figure
from lmreport.report.figures.effects import coefficient_figure, effect_figure
from lmreport.report.figures.margins import margins_figure
from lmreport.report.model_view import ModelView
from lmreport.report.sections import coefficients
from lmreport.report.sections.anova import anova_table
from lmreport.report.sections.diagnostics import diagnostic_blocks
from lmreport.report.sections.equation import equation, group_equations, summary_equation
from lmreport.report.sections.holdout import holdout_tables
from lmreport.report.sections.interpretation import interpretation
from lmreport.report.sections.margins import margins_table
from lmreport.report.sections.means import means_blocks
from lmreport.report.sections.predictions import prediction_table, prediction_tables
from lmreport.report.sections.selections import SELECTION_CODES
from lmreport.report.sections.summary import summary_figure
from lmreport.report.sections.trends import trend_blocks

_LONGEST_FORMULA = 600
_MOST_ADJUSTING = 12  # coefficients beside those of the focus, in the table that is open


def formula_text(model: ModelView) -> str:
    formula = model.result.formula
    return formula if len(formula) <= _LONGEST_FORMULA else formula[:_LONGEST_FORMULA].rpartition(" + ")[0] + " + …"


def _introduction(model: ModelView) -> Iterator[str]:
    words, result = model.words, model.result
    values = {"kind": model.description, "response": emphasis(model.response()), "rows": result.fit.n}
    yield words("model.introduction", model=model.name, formula=formula_text(model), **values)
    if result.weights:
        column = emphasis(model.context.names.column(result.weights))
        yield words("model.cases" if result.fit.cases else "model.weights", column=column, cases=result.fit.cases)
    if others := model.aliases[1:]:
        yield words("model.aliases", names=others)


def introduction(model: ModelView, figures: bool = True) -> str:
    """The introduction says what the model is and, where `figures` are expected but missing, why it has none."""
    missing = figures and model.context.plot_data and not model.plot_data
    return " ".join([*_introduction(model), *([model.words("model.no_figures")] if missing else [])])


def prediction_blocks(model: ModelView) -> Iterator[ReportBlock | None]:
    context, words = model.context, model.words
    for one in model.differing("predictions"):
        yield from prediction_tables(one)
    for one in model.differing("averaged_predictions"):
        if one.result.averaged_predictions:
            yield prediction_table(context, one.name, words("predictions.averaged"), one.result.averaged_predictions)
    for one in model.differing("predicted_rows"):
        if one.result.predicted_rows is not None:
            yield Paragraph(words("predictions.file", rows=one.result.predicted_rows))
    if model.result.predictions or model.result.predicted_rows or model.result.holdout:
        yield from (Paragraph(note, "aside") for note in model.texts("predictions"))
    yield from holdout_tables(model)
    yield from (_unless_in_summary(model, figure) for figure in holdout_figure(model))


def _summarized(model: ModelView) -> bool:
    """This is true if the summary has the model's sentences and figure. It has none for groups or many responses."""
    spec = model.context.spec
    return model.leads and "summary" in spec.report.sections and spec.by is None and not model.result.declared_as


def _unless_in_summary(model: ModelView, figure: Figure | None) -> Figure | None:
    first = summary_figure(model) if figure and _summarized(model) else None
    return None if figure and first and (figure.name, len(figure.panels)) == (first.name, len(first.panels)) else figure


def _effects(model: ModelView) -> Iterator[ReportBlock | None]:
    """A leading model does not repeat what the summary has shown, and its adjustments' effects are secondary."""
    context, summarized = model.context, _summarized(model)
    figure = _unless_in_summary(model, effect_figure(model))
    plots = list(map(coefficient_figure, model.parts))
    yield from model.blocks("interpretation")
    yield from interpretation(model) if model.in_parts or not summarized else ()
    if summarized and (model.adjustments or model.experiment):
        told = list(interpretation(model)) if model.adjustments and not model.in_parts else []
        yield from context.secondary("focus.all_effects" if told else "detail.more_figures", [*told, figure, *plots])
    else:
        yield figure
        yield from context.secondary("detail.more_figures", plots) if model.leads else plots


def _margins(model: ModelView) -> Iterator[ReportBlock | None]:
    yield margins_table(model)
    yield from model.context.secondary("detail.more_figures", [_unless_in_summary(model, margins_figure(model))])


def _differing_parts(model: ModelView, field: str) -> list[ModelView]:
    return [part for one in model.differing(field) for part in one.parts]


def anova_tables(model: ModelView) -> list[ReportBlock | None]:
    return list(map(anova_table, _differing_parts(model, "anova")))


def coefficient_tables(model: ModelView) -> list[ReportBlock | None]:
    """Where adjustments would crowd out the focus, it gets a table of its own, and the whole is secondary."""
    parts = _differing_parts(model, "coefficients")
    whole: list[ReportBlock | None] = list(map(coefficients.coefficient_table, parts))
    adjusting = sum(row.parts.keys().isdisjoint(model.focus) for row in model.coefficients)
    if model.context.full or not model.focus or adjusting <= _MOST_ADJUSTING:
        return whole
    focused = (coefficients.coefficient_table(part, focused=True) for part in parts if part.focus)
    return [*focused, *model.context.secondary("focus.all_coefficients", whole)]


def findings_of(model: ModelView) -> list[Finding]:
    """This returns every warning, and the notes that no other section tells."""
    sections = model.context.spec.report.sections
    told = [*(SELECTION_CODES if "selections" in sections else ()), *(["rows_dropped"] if "data" in sections else [])]
    return [finding for finding in model.findings if finding.severity == "warning" or finding.code not in told]


def _part(model: ModelView, key: str, blocks: Iterable[ReportBlock | None], closed: bool = False) -> list[ReportBlock]:
    """The blocks go under a heading, or are folded if `closed`. Blocks that are all details need no heading."""
    own, title = list(filter(None, blocks)), model.words(f"model.{key}")
    if closed and own:
        return [Details(title, own)]
    if all(isinstance(block, Details) for block in own):
        return own
    return [Section(f"{model.name} {key}", title, own, minor=True)]


def _means(model: ModelView) -> Iterator[ReportBlock | None]:
    """This yields the blocks of the means, without a figure that the summary has."""
    first = summary_figure(model) if model.means and _summarized(model) else None
    for block in means_blocks(model, _summarized(model)):
        if not (first and isinstance(block, Figure) and (block.name, block.caption) == (first.name, first.caption)):
            yield block


def _requests(model: ModelView) -> Iterator[ReportBlock]:
    yield from _part(model, "margins", _margins(model))
    yield from _part(model, "means", _means(model))
    yield from _part(model, "trends", trend_blocks(model, _summarized(model)))
    yield from _part(model, "predictions", prediction_blocks(model))


def _body(model: ModelView) -> Iterator[ReportBlock | None]:
    """What was asked for is always open. A rival also has its coefficients open, and the rest folded."""
    context, leading = model.context, model.leads
    equations = [*equation(model), *group_equations(model.parts[-1])]
    estimates, anova, fit = coefficient_tables(model), anova_tables(model), coefficients.fit_table(model)
    crude = [coefficients.crude_table(one.parts[-1]) for one in model.differing("crude")]
    hypotheses = list(map(coefficients.hypothesis_table, model.differing("hypotheses")))
    grouping = _part(model, "grouping", model.blocks("grouping"), closed=not leading)
    effects = _part(model, "effects", _effects(model), closed=not leading)
    coding = _part(model, "coding", coefficients.coding_tables(model), closed=True)
    diagnostics = _part(model, "diagnostics", diagnostic_blocks(model), closed=not leading)
    if model.experiment and not context.full:
        rest = context.secondary("focus.all_coefficients", [*equations, *estimates])
        yield from (*anova, fit, *hypotheses, *crude, *grouping, *_requests(model))
        yield from (*rest, *effects, *coding, *diagnostics)
    elif leading or context.full:
        repeated = _summarized(model) and any(summary_equation(model))
        yield from context.secondary("detail.equation", equations) if repeated or model.adjustments else equations
        yield from (*estimates, *crude, *_part(model, "tests", [fit, *anova, *hypotheses]))
        yield from (*grouping, *effects, *_requests(model), *coding, *diagnostics)
    else:
        asked = context.spec.all_models[model.name].gives("anova")
        yield from (*estimates, *crude, *(anova if asked else []), *hypotheses, *_requests(model))
        others = [*equations, fit, *([] if asked else anova)]
        yield from context.secondary("detail.rival", [*others, *grouping, *effects, *coding, *diagnostics])


def _model(model: ModelView) -> Iterator[ReportBlock | None]:
    context = model.context
    for name in filter(context.spec.models.__contains__, model.aliases):
        yield from described(context.spec.models[name].description)
    yield Paragraph(introduction(model))
    yield from model.blocks("introduction")
    yield from context.alerts(findings_of(model))
    yield from _body(model)


def distinct_models(context: Context) -> list[ModelView]:
    """Each distinct fit is listed once, and the preferred ones come first."""
    models = [context.model(name) for name, model in context.results.models.items() if model.same_fit_as is None]
    return sorted(models, key=lambda model: not model.leads)


def blocks(context: Context) -> Iterator[ReportBlock]:
    for model in distinct_models(context):
        yield Section(f"model {model.name}", " = ".join(model.aliases), list(filter(None, _model(model))))
