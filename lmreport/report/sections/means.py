"""Marginal means, their pairs, and the tests within each level of another factor."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from lmreport.inference import Means
from lmreport.messages import code, exists
from lmreport.report.context import ModelView
from lmreport.report.document import Block, Details, Heading, Row, Table
from lmreport.report.figures.effects import means_figure
from lmreport.report.sections import estimates

_OPEN_PAIRS = 15


def _levels(model: ModelView, means: Means, subject: str) -> Table:
    context, words, rows, like = model.context, model.words, [], estimates.typical(means.levels)
    for stratum, own in groupby(means.levels, key=lambda row: row.within):
        if means.within:
            rows.append(Row([f"{context.names.variable(means.within)}: {context.names.level(stratum or '')}"], "group"))
        for row in own:
            cells = [context.names.level(row.level), *estimates.estimate_cells(words, row, like), row.letters]
            rows.append(Row(cells, "inner" if means.within else "plain"))
    columns = [Heading(context.names.variable(means.factor), "text"), *context.headings("mean", "std_error")]
    columns += [*context.limits(), *context.headings("letters", align="text")]
    notes = [words("means.note"), *[words("means.exposure")] * (model.measure == "rate"), words("means.letters")]
    caption = words("means.caption", response=model.response(unit=True), subject=subject, model=code(model.name))
    return Table(f"{model.name} means", caption, columns, rows, notes + model.caveats())


def _pairs(model: ModelView, means: Means, subject: str) -> Table:
    context, words, like = model.context, model.words, estimates.typical(means.pairs)
    rows = [
        Row(
            [
                row.name.replace(" - ", " − "),
                *estimates.estimate_cells(words, row, like),
                *estimates.test_cells(words, row),
            ]
        )
        for row in means.pairs
    ]
    columns = [*context.headings("pair", align="text"), *context.headings("difference", "std_error"), *context.limits()]
    columns += [Heading("t" if exists(model.result.test_df) else "z"), model.p_heading()]
    link = words.get(f"links.{model.result.link}", model.result.link)
    notes = [words("means.tukey"), *[words("notes.link", link=link)] * (model.result.link != "identity")]
    return Table(f"{model.name} pairs", words("means.pairs", subject=subject), columns, rows, notes + model.caveats())


def _tests(model: ModelView, means: Means, subject: str) -> Table:
    context, words = model.context, model.words
    rows = [
        Row([context.names.level(test.name), estimates.degrees(words, test), *estimates.test_cells(words, test)])
        for test in means.tests
    ]
    columns = [Heading(context.names.variable(means.within or ""), "text"), *context.headings("df")]
    columns += [Heading("F" if exists(model.result.test_df) else "χ²"), model.p_heading()]
    return Table(f"{model.name} slices", words("means.tests", subject=subject), columns, rows, model.caveats())


def means_blocks(model: ModelView) -> Iterator[Block | None]:
    names = model.context.names
    for means in model.result.means.values() if model.result.fit.converged else ():
        subject = names.variable(means.factor)
        if means.within:
            subject = model.words("means.within", factor=subject, within=names.variable(means.within))
        yield _levels(model, means, subject)
        yield means_figure(model, means)
        yield _tests(model, means, subject) if means.within else None
        pairs = _pairs(model, means, subject)
        yield pairs if len(pairs.rows) <= _OPEN_PAIRS else Details(model.words("means.all_pairs"), [pairs])
