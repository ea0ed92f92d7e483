"""Each section of the report is a function of the context that yields blocks. One that yields none is left out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from lmreport.report.context import Blocks, Context
from lmreport.report.document import Alert, Details, Document, Markdown, ReportBlock, Section, numbered
from lmreport.report.sections import (
    brief,
    by_group,
    changes,
    comparisons,
    confidential,
    data,
    many_responses,
    methods,
    models,
    selections,
    side_by_side,
    summary,
)
from lmreport.report.sections.many_responses.contexts import Responses

_MOST_IN_TITLE = 4

SECTIONS: dict[str, Blocks] = {
    "summary": summary.blocks,
    "changes": changes.blocks,
    "data": data.blocks,
    "tables": side_by_side.blocks,
    "comparisons": comparisons.blocks,
    "selections": selections.blocks,
    "models": models.blocks,
    "methods": methods.blocks,
}
# With `by`, these take the place of the sections of the same name.
GROUP_SECTIONS: dict[str, Blocks] = {
    "summary": by_group.summary,
    "comparisons": by_group.comparison_blocks,
    "selections": by_group.selection_blocks,
    "models": by_group.blocks,
}
# A brief report has only these.
BRIEF_SECTIONS: dict[str, Blocks] = {
    "summary": summary.blocks,
    "changes": changes.blocks,
    "data": brief.data_blocks,
    "tables": side_by_side.blocks,
    "models": brief.model_blocks,
    "methods": brief.method_blocks,
}


def _title(context: Context) -> str:
    results = next((group for group in context.results.groups.values() if group.models), context.results)
    responses = [context.names.variable(results.models[first.name].response) for first in results.preferred]
    if len(responses) > _MOST_IN_TITLE and context.many_responses:
        return context.words("responses.title", count=len(responses))
    return context.words("document.title", responses=responses) if responses else context.source.name


def _with_warnings_open(
    blocks: Iterable[ReportBlock], opened: list[ReportBlock] | None = None
) -> Iterator[ReportBlock]:
    """Each folded warning among the blocks moves to just before its details. `opened` collects those warnings."""
    for block in blocks:
        if opened is not None and isinstance(block, Alert) and block.level in ("warning", "failure"):
            opened.append(block)
        elif isinstance(block, Details) and opened is None:
            found: list[ReportBlock] = []
            rest = list(_with_warnings_open(block.blocks, found))
            yield from (*found, replace(block, blocks=rest)) if rest else found
        elif isinstance(block, Section | Details):
            yield replace(block, blocks=list(_with_warnings_open(block.blocks, opened)))
        else:
            yield block


def _sections(context: Context, makers: Mapping[str, Blocks], responses: Responses | None) -> list[Section]:
    sections = []
    for name in filter(makers.__contains__, dict.fromkeys(context.spec.report.sections)):
        make, is_brief = makers[name], "comparisons" not in makers
        content = many_responses.section_blocks(name, make, responses, is_brief) if responses else make(context)
        if blocks := list(_with_warnings_open(filter(None, content))):
            title = context.words("sections.groups" if make is by_group.blocks else f"sections.{name}")
            sections.append(Section(name, title, blocks))
    return sections


def document_of(context: Context) -> Document:
    spec, grouped, supplement = context.spec, context.spec.by is not None, []
    responses = Responses(context) if context.many_responses else None
    sections = _sections(context, SECTIONS | GROUP_SECTIONS if grouped else SECTIONS, responses)
    if spec.report.detail == "brief":
        makers = BRIEF_SECTIONS | {"summary": by_group.summary} if grouped else BRIEF_SECTIONS
        longer, sections = sections, _sections(context, makers, responses)
        if warnings := brief.other_warnings(sections, longer):
            before_methods = len(sections) - bool(sections and sections[-1].name == "methods")
            sections.insert(before_methods, Section("warnings", context.words("sections.warnings"), warnings))
        supplement = brief.supplement(sections, longer) if spec.report.export else []
    document = Document(
        title=spec.title or _title(context),
        authors=spec.authors,
        description=Markdown(spec.description) if spec.description else None,
        sections=sections,
        language=spec.language,
        paper=spec.report.paper,
        abridged=not context.full,
        supplement=supplement,
    )
    return numbered(confidential.explained(document, context) if spec.confidential else document, context.words)
