"""This module shows results in a notebook."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from lmreport.report.context import Context
from lmreport.report.document import Document, ReportBlock, Section, numbered
from lmreport.report.formats.templating import bundled_environment, speaking
from lmreport.report.sections import by_group, coefficients, comparisons, many_responses, selections, summary
from lmreport.report.sections.many_responses.contexts import Responses
from lmreport.report.sections.models import distinct_models
from lmreport.results import Results
from lmreport.spec import Source, Spec


def _blocks(context: Context) -> Iterator[ReportBlock | None]:
    yield from summary.failures(context)
    yield from summary.general_findings(context)
    if context.results.groups:
        yield by_group.overview(context)
    if context.many_responses:
        responses = Responses(context)
        yield from many_responses.summary_blocks(responses) if responses.formulas else ()
        context = responses.others
    for comparison in context.results.comparisons:
        yield from comparisons.outcome(context, comparison)
    for name, selection in context.results.selections.items():
        yield selections.steps_table(context, name, selection)
    for model in distinct_models(context):
        yield from (coefficients.coefficient_table(model), coefficients.fit_table(model))
        yield from context.alerts(model.findings)


def notebook_html(results: Results, language: str) -> str:
    """The fragment has the main tables and the findings, and styles nothing around it."""
    context = Context(Spec.model_construct(language=language, comparisons=()), Source("", Path(), {}, {}), results)
    section = Section("results", "", list(filter(None, _blocks(context))))
    numbered(Document("", (), None, [section]), context.words)
    return bundled_environment().get_template("notebook.html").render(blocks=section.blocks, **speaking(context.words))
