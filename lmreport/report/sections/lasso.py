"""This module holds what a selection by the lasso says in place of a search's steps."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from lmreport.messages import code, decimals_for
from lmreport.report.context import Context
from lmreport.report.document import Details, Paragraph, ReportBlock, ReportTable, Row
from lmreport.report.figures.lasso import coefficient_path_figure, error_curve_figure
from lmreport.selection import Selection


def _described(context: Context, selection: Selection) -> dict[str, Any]:
    words = context.words
    method = {1: "lasso", 0: "ridge"}.get(selection.alpha, "elastic_net")  # type: ignore[call-overload]
    return {
        "method": words(f"lasso.{method}", alpha=words.short(selection.alpha)),
        "penalty": words.short(selection.penalty, 4 if selection.criterion == "given" else 3),
        "rule": words(f"lasso.rules.{selection.criterion}", folds=selection.penalty_folds),
    }


def search_text(context: Context, name: str) -> str:
    words, selection = context.words, context.results.selections[name]
    counts = {"chosen": len(selection.terms), "candidates": len(selection.candidates)}
    search = words("lasso.search", **_described(context, selection), **counts)
    return f"{search} {words('lasso.refitted')}" if context.results.models[name].has_errors else search


def method_sentences(context: Context, name: str) -> Iterator[str]:
    words, selection = context.words, context.results.selections[name]
    chosen, key = selection.criterion != "given", "lasso.methods"
    if chosen and (context.spec.by or context.results.models[name].declared_as):
        key = "lasso.methods_by" if context.spec.by else "lasso.methods_responses"
    yield words(key, count=len(selection.candidates), **_described(context, selection))
    yield words("lasso.methods_columns")
    if context.results.models[name].has_errors:
        yield words("lasso.methods_refit")


def explanation(context: Context, name: str) -> Paragraph | None:
    """The paragraph says how the penalty was judged. The first lasso's also says why there are no p-values."""
    words, selection = context.words, context.results.selections[name]
    resampled, chosen = selection.bootstrap or selection.validation, selection.criterion != "given"
    shrunken = (other for other in context.results.selections if not context.results.models[other].has_errors)
    shown = {
        "why": name == next(shrunken, None),
        "whole": selection.grouped,
        "at_end": chosen and selection.penalty == selection.path[-1].penalty,
        "groups": selection.resampled_groups,
        "repeated": resampled and chosen,
    }
    text = " ".join(words(f"lasso.{key}", group=code(selection.resampled_groups)) for key, on in shown.items() if on)
    return Paragraph(text) if text else None


def _path_table(context: Context, name: str, selection: Selection) -> ReportTable:
    words, rows = context.words, []
    nearest = min(selection.path, key=lambda point: abs(math.log(point.penalty / selection.penalty)))
    decimals = decimals_for(nearest.cv_error, nearest.cv_std_error)
    for point in selection.path:
        errors = (words.fixed(value, decimals) for value in (point.cv_error, point.cv_std_error))
        cells = [words.number(point.penalty), words.number(point.size), *errors]
        rows.append(Row(cells, "marked" if point is nearest else "plain"))
    columns = context.headings("penalty", "size", "cv_error", "std_error")
    caption = words("lasso.table.caption", model=code(name))
    return ReportTable(f"{name} penalties", caption, columns, rows, [words("lasso.table.note")])


def path_blocks(context: Context, name: str) -> Iterator[ReportBlock | None]:
    selection = context.results.selections[name]
    yield coefficient_path_figure(context, name, selection)
    yield error_curve_figure(context, name, selection)
    if selection.traces:
        yield Details(context.words("lasso.table.title"), [_path_table(context, name, selection)])
