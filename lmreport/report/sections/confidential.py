"""A confidential report says what it leaves out. The leaving out is done before any report is made."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from lmreport.messages import ABSENT, exists
from lmreport.report.context import Context
from lmreport.report.document import Document, Figure, Paragraph, ReportTable

_OF_COUNTS = ("numbers", "categories", "by group")
_OF_ROWS = ("data", " residuals", " predictors", " calibration", " rootogram")


def _hides_counts(table: ReportTable) -> bool:
    of_counts = table.name in _OF_COUNTS or table.name.endswith(" coding")
    return of_counts and any(ABSENT in cell for row in table.rows for cell in row.cells)


def explained(document: Document, context: Context) -> Document:
    """The document gains a statement under its first heading, and notes on what is binned or hidden."""
    words, runs = context.words, (context.results, *context.results.groups.values())
    withholds = any(finding.code == "withheld" for run in runs for finding in run.findings)
    unestimated = words("notes.absent"), words("margins.absent_note")
    for block in document.blocks:
        if isinstance(block, Figure):
            binned = any(mark.kind == "cloud" and len(mark.x) for panel in block.panels for mark in panel.marks)
            keys = {"points": binned, "figure": binned or block.name.endswith(_OF_ROWS)}
            block.notes = [*block.notes, *(words(f"confidential.{key}") for key, due in keys.items() if due)]
        elif isinstance(block, ReportTable) and _hides_counts(block):
            block.notes = [*block.notes, words("confidential.table")]
        elif isinstance(block, ReportTable) and withholds:
            block.notes = [words("confidential.withheld") if note in unestimated else note for note in block.notes]
    statement = Paragraph(words("confidential.statement"), "aside")
    first = [replace(section, blocks=[statement, *section.blocks]) for section in document.sections[:1]]
    return replace(document, sections=[*first, *document.sections[1:]])


def uncounted_rows(context: Context) -> Iterator[str]:
    """The sentences say what became of the data's rows, for a report that hides how many were read."""
    words, spec, data = context.words, context.spec.data, context.results.data
    if isinstance(spec.filter, str):
        yield words("confidential.filtered", condition=spec.filter)
    elif spec.filter:
        steps = [words("confidential.step", name=name, condition=text) for name, text in spec.filter.items()]
        yield words("confidential.steps", steps=steps)
    if spec.holdout:
        yield words("confidential.held_out", condition=spec.holdout)
    if exists(data.rows) and (spec.filters or spec.holdout):
        yield words("data.left", rows=data.rows)
    if not exists(data.rows):
        yield words("confidential.no_counts")
        if any(finding.code == "rows_dropped" and "columns" in finding.values for finding in context.results.findings):
            yield words("confidential.filter_missing")
