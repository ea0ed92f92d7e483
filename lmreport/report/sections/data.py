"""This section says how the data was read, which rows were used, and what its columns hold."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import TypeVar

from lmreport.data import ColumnSummary, DataFile
from lmreport.data.describe import LevelCount
from lmreport.messages import ABSENT, code, decimals_of, emphasis, exists
from lmreport.report.context import Context
from lmreport.report.document import Heading, Paragraph, ReportBlock, ReportTable, Row
from lmreport.report.figures.data import correlation_figure, overview_figure
from lmreport.report.names import date_text
from lmreport.report.sections.confidential import uncounted_rows
from lmreport.report.sections.flow import flow_table
from lmreport.results import DataColumn
from lmreport.results.types import DataSummary

Summary = TypeVar("Summary", bound=ColumnSummary)

_MOST_LEVELS = 20
_GROUPS_A_TABLE = 4
_LONGEST_DERIVATION = 250  # characters; of longer ones, only a full report gives more than the names
_SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", " ": "space"}
_NUMBERS = ("mean", "sd", "min", "q1", "median", "q3", "max")


def file_name(file: DataFile) -> str:
    """A file is shown by its path, or just by its name where the path would reveal where the report was built."""
    return PurePosixPath(file.path).name if file.path.startswith(("..", "/")) else file.path


def _reading(context: Context, file: DataFile) -> str:
    words, details = context.words, [context.words.get(f"formats.{file.format}", file.format)]
    if file.delimiter:
        known = _SEPARATORS.get(file.delimiter)
        details.append(words(f"reading.{known or 'delimiter'}", value=file.delimiter))
    if file.decimal:
        details.append(words("reading.decimal_comma" if file.decimal == "," else "reading.decimal_point"))
    keys = ("sheet", "encoding", "skipped_above", "skipped_below")
    return "; ".join(details + [words(f"reading.{key}", value=value) for key in keys if (value := getattr(file, key))])


def _rows(context: Context, tabulated: bool) -> Iterator[str]:
    """The sentences describe the rows read. They leave out the exclusions if those are `tabulated`."""
    words, data, spec = context.words, context.results.data, context.spec.data
    readings = " / ".join(list(dict.fromkeys(_reading(context, file) for file in data.files))[:3])
    files = list(dict.fromkeys(map(file_name, data.files)))
    if not exists(data.rows_read):
        yield from [words("confidential.read", files=files, reading=readings)] if files else ()
        yield from uncounted_rows(context)
    else:
        key = "data.read" if files else "data.simulated" if spec.simulate else "data.given"
        yield words(key, rows=data.rows_read, files=files, reading=readings, seed=str(context.spec.seed))
        if isinstance(spec.filter, str) and not tabulated:
            yield words("data.filtered", rows=data.rows_filtered, condition=spec.filter)
        if spec.holdout:
            yield words("data.held_out", rows=data.rows_held_out, condition=spec.holdout)
        if data.rows != data.rows_read and not tabulated:
            yield words("data.left", rows=data.rows)
    if data.counted_by:
        yield words("data.counted", column=data.counted_by)
    spelled = context.full or len("".join(spec.derive.values())) <= _LONGEST_DERIVATION
    if derived := [f"{name} = {text}" if spelled else name for name, text in spec.derive.items()]:
        yield words("data.derived", columns=derived)


def _statistic(context: Context, column: DataColumn, summary: ColumnSummary, name: str) -> str:
    """One statistic is written as text, with the decimals that the column's spread calls for."""
    value = getattr(summary, name)
    if not exists(value):
        return ABSENT
    if column.type == "date":
        return context.words("data.days", days=value) if name == "sd" else date_text(value)
    decimals = decimals_of(column.sd if column.sd > 0 else column.mean, 3)
    whole = name not in ("mean", "sd") and not any(getattr(column, one) % 1 > 0 for one in _NUMBERS[2:])
    return context.words.fixed(value, 0 if whole and value % 1 == 0 else decimals)


def _quartile_note(context: Context) -> list[str]:
    return [context.words("data.quartiles_sampled")] if context.results.data.quartiles_sampled else []


def _scope_note(context: Context) -> list[str]:
    """The note says whether the rows described are those that the leading models analysed."""
    words, results = context.words, context.results
    sizes = {one.name: results.models[one.name].fit.n for one in results.preferred if exists(results.data.rows)}
    if fewer := next((name for name, n in sizes.items() if n != results.data.rows), None):
        return [words("flow.more_than_analysed", rows=results.data.rows, model=fewer, analysed=sizes[fewer])]
    return [words("flow.all_analysed", rows=results.data.rows)] if sizes else []


def _numeric_table(context: Context, columns: Sequence[DataColumn]) -> ReportTable:
    words = context.words
    dates = any(column.type == "date" for column in columns)  # seven of which do not fit in a row
    shown: Sequence[str] = ("mean", "sd", "min", "max") if dates else _NUMBERS
    if context.spec.confidential:
        shown = ("mean", "sd", "median") if dates else ("mean", "sd", "q1", "median", "q3")
    rows = []
    for column in columns:
        cells = [context.names.column(column.name, unit=True), words.number(column.n), words.number(column.missing)]
        rows.append(Row([*cells, *(_statistic(context, column, column, name) for name in shown)]))
    headings = context.headings("variable", "n", "missing", *shown)
    notes = [*_scope_note(context), words("data.numbers_note")]
    if "q1" in shown:
        notes += [words("data.quartiles_note"), *_quartile_note(context)]
    return ReportTable("numbers", words("data.numbers"), headings, rows, notes)


def _count(context: Context, summary: ColumnSummary, level: str) -> str:
    n = next((row.n for row in summary.levels if row.name == level), 0)
    if not exists(n + summary.n):
        return context.words.number(n)
    return f"{context.words.number(n)} ({context.words.percent(n / summary.n, 1)})" if summary.n else ABSENT


def _split_rows(context: Context, column: DataColumn, summaries: Sequence[ColumnSummary]) -> Iterator[Row]:
    words = context.words
    yield Row([context.names.column(column.name, unit=True)], "group")
    if column.type in ("number", "date"):
        for key in ("mean_sd", "median_quartiles"):
            numbers = ({name: _statistic(context, column, one, name) for name in _NUMBERS} for one in summaries)
            cells = (words(f"data.{key}_cell", **own) if one.n else ABSENT for one, own in zip(summaries, numbers))
            yield Row([words(f"data.{key}"), *cells], "inner")
    for level in column.levels[:_MOST_LEVELS]:
        yield Row([context.names.level(level.name), *(_count(context, one, level.name) for one in summaries)], "inner")
    if (more := column.n_levels - min(len(column.levels), _MOST_LEVELS)) > 0:
        yield Row([emphasis(words("data.more_levels", count=more))], "inner")
    if column.missing and exists(context.results.data.rows):  # where all counts are hidden, so is whether any miss
        yield Row([emphasis(words("columns.missing")), *(words.number(one.missing) for one in summaries)], "inner")


def _split_table(
    context: Context, columns: Sequence[DataColumn], groups: Mapping[str, Sequence[ColumnSummary]]
) -> ReportTable:
    words, by = context.words, context.names.column(context.spec.data.describe_by or "")
    named = [{summary.name: summary for summary in group} for group in groups.values()]
    differences, rows = context.results.data.standardized_differences, []
    for column in columns:
        own = list(_split_rows(context, column, [column, *(group[column.name] for group in named)]))
        if column.name in differences and own[1:]:
            own[1] = replace(own[1], cells=[*own[1].cells, words.fixed(differences[column.name], 2)])
        rows += own
    if not groups:
        headings = [*context.headings("variable"), Heading(words("data.count"))]
        return ReportTable("categories", words("data.categories"), headings, rows, _scope_note(context))
    data = context.results.data
    first = next(column for column in data.columns if column.name != data.counted_by)
    total = first.n + first.missing if data.counted_by else data.rows
    sizes = [total, *(group[first.name].n + group[first.name].missing for group in named)]
    headings = [
        *context.headings("variable"),
        Heading(words("data.overall"), "centre"),
        *(Heading(context.names.level(level), "centre", by) for level in groups),
    ]
    rows.insert(0, Row([words("data.cases" if data.counted_by else "axes.rows"), *map(words.number, sizes)]))
    notes = _scope_note(context)
    if any(column.levels for column in columns):
        notes.append(words("data.split_note"))
    if any(column.type in ("number", "date") for column in columns):
        notes += _quartile_note(context)
    if differences:
        headings.append(Heading(words("flow.smd")))
        notes.append(words("flow.smd_note"))
    return ReportTable("by group", words("data.split", by=by), headings, rows, notes)


def _zero_or_one(column: DataColumn) -> bool:
    """Among values from 0 to 1, only zeros and ones reach the greatest variance that their mean allows."""
    spread, greatest = column.sd**2 * (column.n - 1), column.mean * (1 - column.mean) * column.n
    return column.type == "number" and (column.min, column.max) == (0, 1) and math.isclose(spread, greatest)


def _counted(summary: Summary) -> Summary:
    ones = round(summary.mean * summary.n) if summary.n else 0
    return replace(summary, levels=(LevelCount("0", summary.n - ones), LevelCount("1", ones)), n_levels=2)


def _with_counts(data: DataSummary) -> DataSummary:
    """The new summary treats as factors the columns of zeros and ones, and of codes whose levels were counted."""
    binary = {column.name for column in data.columns if _zero_or_one(column)}
    counted = (_counted(column) if column.name in binary else column for column in data.columns)
    columns = tuple(replace(c, type="factor") if c.type == "number" and c.n_levels else c for c in counted)
    groups = {
        level: tuple(_counted(one) if one.name in binary else one for one in own)
        for level, own in data.described_by.items()
    }
    return replace(data, columns=columns, described_by=groups)


def descriptive_tables(context: Context) -> Iterator[ReportTable]:
    data = _with_counts(context.results.data)
    if numeric := [column for column in data.columns if column.type in ("number", "date")]:
        yield _numeric_table(context, numeric)
    others = [column for column in data.columns if column.name != context.spec.data.describe_by]
    groups = list(data.described_by.items()) if others else []
    for start in range(0, len(groups), _GROUPS_A_TABLE):
        yield _split_table(context, others, dict(groups[start : start + _GROUPS_A_TABLE]))
    if not groups and (factors := _factors(context)):
        yield _split_table(context, factors, {})


def _dropped(context: Context) -> Iterator[ReportBlock]:
    """Each loss of rows gets a paragraph, which names all the models that share it."""
    models: dict[str, list[str]] = {}
    findings = [one for one in context.results.findings if one.code == "rows_dropped" and one.model]
    # The rows that later responses lose are shown by their own sections, and by the n of the tables.
    for finding in findings[: context.most_models]:
        key = "data.dropped" if "columns" in finding.values else "panels.dropped"
        if "rows" not in finding.values:
            key = "confidential.dropped" if "columns" in finding.values else "confidential.fitted_exactly"
        models.setdefault(context.words(key, **finding.values), []).append(code(finding.model))
    for text, names in models.items():
        yield Paragraph(context.words("data.for_models", models=names, text=text))


def row_blocks(context: Context) -> Iterator[ReportBlock]:
    flow = flow_table(context)
    yield Paragraph(" ".join(_rows(context, flow is not None)))
    yield from [flow] if flow else _dropped(context)


def _factors(context: Context) -> list[DataColumn]:
    return [column for column in _with_counts(context.results.data).columns if column.type in ("factor", "logical")]


def _is_balanced_experiment(context: Context) -> bool:
    """An experiment is balanced if each factor's levels have equal counts. A sentence then does as well as a table."""
    even = (
        not column.missing and len(column.levels) == column.n_levels and len({one.n for one in column.levels}) == 1
        for column in _factors(context)
    )
    return not context.spec.confidential and any(model.experiment for model in context.leading) and all(even)


def _level_count(context: Context, factor: DataColumn) -> str:
    name = emphasis(context.names.column(factor.name))
    return context.words("data.levels_of", name=name, count=factor.n_levels, rows=factor.levels[0].n)


def blocks(context: Context) -> Iterator[ReportBlock | None]:
    yield from row_blocks(context)
    for table in descriptive_tables(context):
        if table.name == "categories" and _is_balanced_experiment(context):
            counts = [_level_count(context, factor) for factor in _factors(context)]
            lost = any(model.result.rows_dropped for model in context.leading)
            yield Paragraph(context.words("data.balanced_before" if lost else "data.balanced", factors=counts))
            yield from context.secondary("data.categories", [table])
        else:
            yield table
    for overview in context.plot_data.overviews if context.plot_data else ():
        yield overview_figure(context, overview)
    yield from context.secondary("correlations.caption", [correlation_figure(context)])
