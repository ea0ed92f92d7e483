"""The flow table follows the rows from those that were read to those that each model analysed."""

from __future__ import annotations

from collections.abc import Iterator

from lmreport.messages import exists, strong
from lmreport.report.context import Context
from lmreport.report.document import Heading, ReportTable, Row

Step = tuple[str, int]  # what removed rows, and how many

_MOST_BRANCHES = 6


def _common_steps(context: Context) -> Iterator[Step]:
    words, data, spec = context.words, context.results.data, context.spec.data
    key = "flow.filter" if isinstance(spec.filter, dict) else "flow.only_filter"
    yield from ((words(key, name=step.name, condition=step.condition), step.removed) for step in data.filters)
    if spec.holdout:
        yield words("flow.held_out", condition=spec.holdout), data.rows_held_out


def _branches(context: Context) -> dict[tuple[Step, ...], list[str]]:
    """Each branch is the steps that follow the common ones, with the models that take them."""
    words, results = context.words, context.results
    dropped = [f for f in results.findings if f.code == "rows_dropped"]
    missing = {f.model: f.values["columns"] for f in dropped if "columns" in f.values}
    branches: dict[tuple[Step, ...], list[str]] = {}
    for name, model in results.models.items():
        columns = [context.names.column(column) for column in missing.get(name, ())]
        perfect = sum(f.values["rows"] for f in dropped if f.model == name and "columns" not in f.values)
        unusable = results.data.rows - model.rows_dropped - perfect - model.fit.n
        steps = (
            (words("flow.missing", columns=columns), model.rows_dropped),
            (words("flow.unusable"), unusable),
            (words("panels.flow"), perfect),
        )
        branches.setdefault(tuple(step for step in steps if step[1]), []).append(name)
    return branches


def flow_table(context: Context) -> ReportTable | None:
    """There is a table if the filters have names, or if rows are lost in more than one step."""
    if not exists(context.results.data.rows_read):  # a confidential report hides some of its counts
        return None
    words, common, branches = context.words, list(_common_steps(context)), _branches(context)
    named = isinstance(context.spec.data.filter, dict) and context.spec.data.filter
    if not named and len(common) + max(map(len, branches), default=0) < 2:
        return None

    def rows_of(steps: list[Step], left: int, inner: bool) -> Iterator[Row]:
        for text, removed in steps:
            left -= removed
            yield Row([text, words.number(removed), words.number(left)], "inner" if inner else "plain")

    data, several = context.results.data, len(branches) > 1
    rows = [Row([words("flow.read"), "", words.number(data.rows_read)]), *rows_of(common, data.rows_read, False)]
    for steps, names in list(branches.items())[:_MOST_BRANCHES]:
        rows += [Row([words("flow.models", models=names)], "group")] if several else []
        rows += rows_of(list(steps), data.rows, several)
        analysed = strong(words.number(context.results.models[names[0]].fit.n))
        rows.append(Row([strong(words("flow.analysed")), "", analysed], "inner" if several else "rule"))
    columns = [Heading(words("flow.step"), "text"), Heading(words("flow.removed")), Heading(words("flow.left"))]
    notes = [words("flow.note"), *([words("flow.missing_note")] if data.rows_filtered else [])]
    return ReportTable("flow", words("flow.caption"), columns, rows, notes)
