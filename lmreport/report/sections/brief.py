"""A brief report is a handout: the summary, who was analysed, the main tables, every warning, and the methods."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lmreport.report.context import Context
from lmreport.report.document import Alert, Details, Figure, Paragraph, ReportBlock, ReportTable, Section, walk
from lmreport.report.model_view import ModelView
from lmreport.report.sections import coefficients, methods, models
from lmreport.report.sections.data import descriptive_tables, row_blocks
from lmreport.report.sections.holdout import holdout_tables
from lmreport.report.sections.margins import margins_table
from lmreport.report.sections.predictions import prediction_tables


def data_blocks(context: Context) -> Iterator[ReportBlock | None]:
    yield from row_blocks(context)
    tables = list(descriptive_tables(context))
    yield from [table for table in tables if table.name == "by group"] or tables


def _main_tables(model: ModelView) -> list[ReportBlock | None]:
    """A model that a table of `report.tables` shows needs no other table of its estimates."""
    report = model.context.spec.report
    if model.experiment:
        return models.anova_tables(model)
    if "tables" in report.sections and any(model.name in names for names in report.tables.values()):
        return []
    return models.coefficient_tables(model)


def model_blocks(context: Context) -> Iterator[ReportBlock | None]:
    for model in context.leading:
        yield Paragraph(models.introduction(model))
        yield from context.alerts(finding for finding in models.findings_of(model) if finding.severity == "note")
        tables = _main_tables(model)
        asked = [margins_table(model), coefficients.hypothesis_table(model), *prediction_tables(model)]
        yield from (block for block in (*tables, *asked, *holdout_tables(model)) if not isinstance(block, Details))


def method_blocks(context: Context) -> Iterator[ReportBlock]:
    yield Paragraph(methods.paragraph(context))


def _alerts(blocks: Sequence[ReportBlock], where: str = "") -> Iterator[tuple[str, Alert]]:
    """This yields each warning and failure with the title of the innermost numbered section that has it."""
    for block in blocks:
        if isinstance(block, Alert) and block.level in ("warning", "failure"):
            yield where, block
        elif isinstance(block, Section | Details):
            yield from _alerts(block.blocks, block.title if isinstance(block, Section) and not block.minor else where)


def other_warnings(brief: Sequence[ReportBlock], standard: Sequence[ReportBlock]) -> list[ReportBlock]:
    """This returns the warnings that only the longer report shows. One that several parts share is given once."""
    shown, places = {alert.text for _, alert in _alerts(brief)}, dict[str, tuple[Alert, dict[str, None]]]()
    for where, alert in _alerts(standard):
        if alert.text not in shown:
            places.setdefault(alert.text, (alert, {}))[1][where] = None
    return [replace(alert, title=f"{alert.title} ({', '.join(where)})") for alert, where in places.values()]


def supplement(brief: Sequence[ReportBlock], standard: Sequence[ReportBlock]) -> list[ReportBlock]:
    """The supplement has the tables and figures that only the longer report shows, so that an export has them all."""
    shown = Counter(map(_identity, walk(brief)))
    left = []
    for block in walk(standard):
        if key := _identity(block):
            shown[key] -= 1
            left += [block] if shown[key] < 0 else []
    return left


def _identity(block: ReportBlock) -> tuple[str, str, int] | None:
    if isinstance(block, ReportTable | Figure):
        return block.name, block.caption, len(block.rows if isinstance(block, ReportTable) else block.panels)
    return None
