"""These tables show marginal means, their pairs, and the tests within each level of another factor."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from statistics import fmean
from typing import Any

from lmreport.inference import Mean, Means, Pair
from lmreport.inference.means import SliceTest
from lmreport.messages import decimals_of, exists
from lmreport.report.document import Details, Heading, Paragraph, ReportBlock, ReportTable, Row, folded
from lmreport.report.figures.means import means_figure
from lmreport.report.letters import (
    cell_name,
    in_order,
    letters_note,
    marks_of,
    msd_note,
    named_test,
    slice_name,
    subject_of,
)
from lmreport.report.model_view import ModelView
from lmreport.report.sections import estimates
from lmreport.report.without_errors import estimates_only

_SIGN = re.compile(" [-−–/|] ")
_OPEN_PAIRS = 15
_MOST_TABLES, _MOST_SLICES = 3, 6
_MOST_BRIEF, _LARGEST = 25, 15  # a longer table of the summary keeps only this many rows


def original_name(model: ModelView, means: Means) -> str | None:
    """This returns the response's name in its original units, if the means have medians in them."""
    if model.transformation and any(exists(row.median) for row in means.levels):
        return model.context.names.variable(model.transformation.of, unit=True)
    return None


def _is_geometric(model: ModelView) -> bool:
    """This is true if the medians are geometric means, as they are for log(y) but not for log(y + 1)."""
    return bool(model.transformation and model.geometric and model.geometric.of == model.transformation.of)


def _levels(model: ModelView, means: Means) -> ReportTable:
    context, words, rows, like = model.context, model.words, [], estimates.typical(means.levels)
    original, marks = original_name(model, means), marks_of(context, means)
    for within, own in groupby(means.levels, key=lambda row: row.within):
        if means.within:
            rows.append(Row([slice_name(context, means, within)], "group"))
        for row in in_order(list(own)):
            cells = [cell_name(context, means.factor, row.level), *estimates.estimate_cells(words, row, like)]
            cells += estimates.median_cells(words, row, like) if original else []
            rows.append(Row([*cells, marks[row.level, within]], "inner" if means.within else "plain"))
    columns = [Heading(context.names.term(means.factor), "text"), *context.headings("mean", "std_error")]
    columns += context.limits()
    notes = model.means_notes(means)
    if original:
        columns += context.headings("median", "lower", "upper", spanner=words("means.original"))
        notes.append(words("means.geometric" if _is_geometric(model) else "means.medians", response=original))
    columns += [Heading("", "text")] if means.test == "dunnett" else context.headings("letters")
    caption = words("means.caption", response=model.expected, subject=subject_of(context, means), model=model.label)
    of_tests = [letters_note(context, means), *msd_note(model, means), *model.caveats()]
    return estimates_only(model, ReportTable(f"{model.name} means", caption, columns, rows, notes + of_tests), notes)


def _two_way_notes(model: ModelView, means: Means, across: Means) -> list[str]:
    values, other = named_test(model.context, means), named_test(model.context, across)["test"]
    note = model.words(
        "means.letters_both" if means.test == across.test else "means.letters_two_tests", **values, other=other
    )
    return [note, *msd_note(model, means, "msd_columns"), *msd_note(model, across, "msd_rows")]


def _brief(model: ModelView, means: Means, across: Means | None) -> ReportTable | None:
    """The brief table has just the means and their letters, with a column for each slice.

    `across` compares the same means the other way, within each row, and gives the capital letters.
    """
    context, words, like = model.context, model.words, estimates.typical(means.levels)
    original, marks = original_name(model, means), marks_of(context, means, across)
    widest, slices = max(map(len, marks.values())), list(dict.fromkeys(row.within or "" for row in means.levels))
    if len(slices) > _MOST_SLICES:
        return None
    cells: dict[str, dict[str, str]] = {}
    for row in in_order(means.levels) if len(slices) == 1 else _by_overall_mean(means):
        mean = estimates.mean_text(words, row, like, original)
        marked = mean + "\xa0" + marks[row.level, row.within].ljust(widest, "\u2007")
        cells.setdefault(row.level, {})[row.within or ""] = marked
    key = "brief" if not original else "brief_geometric" if _is_geometric(model) else "brief_medians"
    columns, subject = [Heading(context.names.term(means.factor, True), "text")], subject_of(context, means)
    if within := means.within:
        spanner = context.names.term(within, unit=True)
        columns += [Heading(cell_name(context, within, one), spanner=spanner) for one in slices]
        if across:
            subject = words("means.by_both", first=context.names.term(means.factor), second=context.names.term(within))
    else:
        columns += context.headings("median" if key == "brief_medians" else "mean")
    caption = words(f"means.{key}", response=original or model.expected, subject=subject)
    rows = [
        Row([cell_name(context, means.factor, level), *(own.get(one, "") for one in slices)])
        for level, own in cells.items()
    ]
    notes = _two_way_notes(model, means, across) if across else [letters_note(context, means), *msd_note(model, means)]
    table = ReportTable(f"{model.name} means in brief", caption, columns, rows, [*notes, *model.means_notes(means)])
    return estimates_only(model, table, model.means_notes(means))


def _by_overall_mean(means: Means) -> list[Mean]:
    """The means are sorted so that the levels follow the order of their averages over the slices."""
    levels: dict[str, list[Mean]] = {}
    for row in means.levels:
        levels.setdefault(row.level, []).append(row)
    overall = [replace(rows[0], estimate=fmean(row.estimate for row in rows)) for rows in levels.values()]
    return [row for one in in_order(overall) for row in levels[one.level]]


def paired_means(fit: ModelView) -> Iterator[tuple[ModelView, Means, Means | None]]:
    """This yields each request, and pairs `a | b` with a later `b | a` if both have letters.

    The first of such a pair gives the rows of a two-way table, and is `b | a` where `b` has too many for columns.
    """
    waiting = list(fit.means)
    while waiting:
        model, means = waiting.pop(0)
        crossed = (one for one in waiting if (one[1].factor, one[1].within) == (means.within, means.factor))
        other = next((one for one in crossed if "dunnett" not in (means.test, one[1].test)), None)
        if other is None:
            yield model, means, None
            continue
        waiting.remove(other)
        wide = len({row.within for row in means.levels}) > _MOST_SLICES
        yield (model, other[1], means) if wide else (model, means, other[1])


def summary_tables(fit: ModelView) -> Iterator[ReportBlock]:
    """The summary gets the first few tables of means, and a pointer to those that do not fit."""
    words, shown, elsewhere = fit.words, 0, []
    for model, means, across in paired_means(fit) if fit.meaningful else ():
        if shown == _MOST_TABLES or (table := _brief(model, means, across)) is None:
            elsewhere.append(subject_of(fit.context, means))
            continue
        if len(table.rows) > _MOST_BRIEF:
            cut = words("means.largest", shown=_LARGEST, count=len(table.rows), model=fit.label)
            table = replace(table, rows=table.rows[:_LARGEST], notes=[cut, *table.notes])
        shown += 1
        yield table
    if elsewhere:
        subjects = list(dict.fromkeys(elsewhere))
        yield Paragraph(words("means.elsewhere", subjects=subjects, model=fit.label), "aside")


def _pair_name(model: ModelView, means: Means, pair: Pair, sign: str) -> str:
    """A level that holds a sign between spaces is put in parentheses."""
    levels = (cell_name(model.context, means.factor, level) for level in (pair.first, pair.second))
    both = f" {sign} ".join(f"({text})" if _SIGN.search(text) else text for text in levels)
    return f"{both} | {cell_name(model.context, means.within, pair.within or '')}" if means.within else both


def _later_over_earlier(means: Means, pair: Pair) -> Pair:
    """The pair is turned to put the earlier level below the line, as in the sentences and the coefficients."""
    if means.test == "dunnett":  # whose pairs have the control there already
        return pair
    limits: dict[str, Any] = {"conf_low": -pair.conf_high, "conf_high": -pair.conf_low}
    return replace(
        pair, first=pair.second, second=pair.first, estimate=-pair.estimate, statistic=-pair.statistic, **limits
    )


def _pairs(model: ModelView, means: Means) -> ReportTable:
    """Pairs are given as ratios where the differences are those of logarithms."""
    context, words, like, logged = model.context, model.words, estimates.typical(means.pairs), model.geometric
    ratio, rows = words("ratios.geometric") if logged else model.ratio, []
    base = logged.base if logged else math.e
    for pair in means.pairs:
        row = _later_over_earlier(means, pair) if ratio else pair
        numbers = estimates.ratio_cells(words, row, base) if ratio else estimates.estimate_cells(words, row, like)
        name = _pair_name(model, means, row, "/" if ratio else "−")
        rows.append(Row([name, *numbers, *estimates.test_cells(words, row)]))
    columns = context.headings("pair")
    columns += [Heading(ratio)] if ratio else context.headings("difference", "std_error")
    columns += [*context.limits(), *model.test_headings()]
    notes = [words(f"means.{means.test}")]
    if logged:
        notes.append(words("means.ratio_of", response=context.names.variable(logged.of)))
    elif not ratio and model.result.link != "identity":
        notes.append(words("notes.link", link=model.link))
    if model.exposure:
        notes += model.offset_note()
    caption = words("means.ratios" if ratio else "means.pairs", subject=subject_of(context, means))
    return ReportTable(f"{model.name} pairs", caption, columns, rows, notes + model.caveats())


def slice_cells(model: ModelView, tests: Sequence[SliceTest]) -> tuple[list[Heading], list[list[str]]]:
    """This returns the headings, and each test's cells. Sums of squares are shown where the model has them."""
    words, decimals = model.words, decimals_of(model.result.fit.dispersion, 3)
    sums = ["sum_sq", "mean_sq"] if any(exists(test.sum_sq) for test in tests) else []
    cells = []
    for test in tests:
        squares = [words.fixed(value, decimals) for value in (test.sum_sq, test.sum_sq / (test.df or 1)) if sums]
        cells.append([estimates.degrees(words, test), *squares, *estimates.test_cells(words, test)])
    return [*model.context.headings("df", *sums), Heading(model.joint_statistic), model.p_heading()], cells


def _tests(model: ModelView, means: Means) -> ReportTable:
    context, words, within = model.context, model.words, means.within or ""
    headings, cells = slice_cells(model, means.tests)
    rows = [Row([cell_name(context, within, test.name), *own]) for test, own in zip(means.tests, cells)]
    columns = [Heading(context.names.term(within), "text"), *headings]
    caption = words("means.tests", subject=subject_of(context, means))
    return ReportTable(f"{model.name} slices", caption, columns, rows, model.caveats())


def means_blocks(fit: ModelView, summarized: bool = False) -> Iterator[ReportBlock | None]:
    """The means come with figures, tests and pairs, less any table that a `summarized` fit's summary already has."""
    shown = list(summary_tables(fit)) if summarized else []
    for model, means, across in paired_means(fit):
        two_way, both = _brief(model, means, across) if across else None, [means, across] if across else [means]
        levels, pairs = [_levels(model, one) for one in both], [_pairs(model, one) for one in both if one.pairs]
        yield from (table for table in ([two_way] if two_way else levels) if table not in shown)
        yield means_figure(model, means)
        yield from (_tests(model, one) for one in both if one.within and one.tests)
        if two_way and across:
            yield from folded(model.words("means.in_full"), [*levels, means_figure(model, across), *pairs])
        else:
            for table in pairs:
                yield table if len(table.rows) <= _OPEN_PAIRS else Details(model.words("means.all_pairs"), [table])
