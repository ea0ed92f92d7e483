"""Rows and cells that every table of estimates shares."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from lmreport.inference import Averaged, Prediction
from lmreport.messages import ABSENT, Words, decimals_for, exists
from lmreport.report.context import Context
from lmreport.report.document import Heading, Row, Table
from lmreport.report.names import INTERCEPT, Levels

Entry = tuple[str, str, Sequence[str]]  # a coefficient's name, its term, and its cells
_MOST_GIVEN = 3


def cells(words: Words, row: Any, *fields: str, like: Any = None) -> list[str]:
    """Some of a row's numbers, to the precision that its standard error supports, or that of the row `like`."""
    decimals = decimals_for(row.estimate, (like or row).std_error)
    return [words.fixed(getattr(row, field), decimals) for field in fields]


def estimate_cells(words: Words, row: Any, like: Any = None) -> list[str]:
    return cells(words, row, "estimate", "std_error", "conf_low", "conf_high", like=like)


def typical(rows: Sequence[Any]) -> Any:
    """The row of the median standard error, whose precision suits a table of numbers on one scale."""
    known = sorted((row for row in rows if exists(row.std_error)), key=lambda row: row.std_error)
    return known[len(known) // 2] if known and known[-1].std_error < 10 * known[0].std_error else None


def test_cells(words: Words, row: Any) -> list[str]:
    return [words.fixed(row.statistic, 2), words.p_value(row.p_value)]


def degrees(words: Words, row: Any) -> str:
    """Both, for an F test."""
    parts = [words.fixed(df, 0) for df in (row.df, row.df_residual) if exists(df)]
    return words("number.separator").join(parts) or ABSENT


def coefficient_rows(context: Context, levels: Levels, entries: Iterable[Entry], reference: Sequence[str]) -> list[Row]:
    """A factor's levels stand under its name, starting with the reference level, which gets these cells."""
    names, rows = context.names, []
    for term, group in groupby(entries, key=lambda entry: entry[1]):
        own = list(group)
        if term == INTERCEPT or own[0][0] == term:
            rows += [Row([names.term(term, unit=True), *texts]) for _, _, texts in own]
            continue
        rows.append(Row([names.term(term)], "group"))
        first = next(iter(levels.get(term, ())), None)
        if first is not None and all(name != term + first for name, _, _ in own):
            rows.append(Row([context.words("names.reference", level=names.level(first)), *reference], "inner"))
        for name, _, texts in own:
            suffixes = (names.level(suffix) for _, suffix in names.parts(name, term, levels) if suffix)
            rows.append(Row([" × ".join(suffixes), *texts], "inner"))
    return rows


def in_term_order(coefficients: Iterable[Any]) -> list[tuple[str, str]]:
    """The distinct names and terms, with each term's together and interactions last."""
    terms: dict[str, dict[str, None]] = {}
    for row in coefficients:
        terms.setdefault(row.term, {})[row.name] = None
    order = sorted(terms, key=lambda term: -1 if term == INTERCEPT else term.count(":"))
    return [(name, term) for term in order for name in terms[term]]


def levels_of(context: Context, models: Iterable[str]) -> Levels:
    merged: dict[str, dict[str, None]] = {}
    for name in models:
        for factor, levels in context.model(name).levels.items():
            merged.setdefault(factor, {}).update(dict.fromkeys(levels))
    return merged


def averaged_table(context: Context, name: str, averaged: Sequence[Averaged], count: int) -> Table:
    words, by_name = context.words, {row.name: row for row in averaged}
    entries = (
        (key, term, [*estimate_cells(words, by_name[key]), words.fixed(by_name[key].importance, 2)])
        for key, term in in_term_order(averaged)
    )
    rows = coefficient_rows(context, levels_of(context, context.results.models), entries, ["0"])
    numbers = [*context.headings("estimate", "std_error"), *context.limits(), *context.headings("importance")]
    columns = [*context.headings("term", align="text"), *numbers]
    return Table(f"{name} averaged", words("averaged.caption", count=count), columns, rows, [words("averaged.note")])


def _given(context: Context, predictions: Sequence[Prediction]) -> tuple[list[Heading], Iterator[list[str]]]:
    """A column for each predictor, or one for all where they are many."""
    names, keys = context.names, list(dict.fromkeys(key for row in predictions for key in row.at))
    values = [[row.at.get(key) or ABSENT for key in keys] for row in predictions]
    if 0 < len(keys) <= _MOST_GIVEN:
        return [Heading(names.column(key, unit=True), "text") for key in keys], iter(values)
    joined = (["; ".join(f"{names.column(key)} = {value}" for key, value in zip(keys, own))] for own in values)
    return context.headings("predictors", align="text"), joined


def prediction_table(context: Context, name: str, caption: str, predictions: Sequence[Prediction]) -> Table:
    words, (columns, given) = context.words, _given(context, predictions)
    fields, notes = ["estimate", "conf_low", "conf_high"], [words("predictions.confidence")]
    columns += [*context.headings("prediction"), *context.limits()]
    if any(exists(row.pred_low) for row in predictions):
        fields += ["pred_low", "pred_high"]
        columns += context.headings("lower", "upper", spanner=words("columns.prediction_interval", level=context.level))
        notes.append(words("predictions.new_row"))
    if logged := any(exists(row.median) for row in predictions):
        columns += context.headings("median", "mean", spanner=words("predictions.original"))
        notes.append(words("predictions.logged"))
    rows = []
    for row, (first, *rest) in zip(predictions, given):
        original = [words.number(value, 4) for value in (row.median, row.mean)] * logged
        rows.append(Row([first + " ‡" * row.extrapolates, *rest, *cells(words, row, *fields), *original]))
    notes += [words("predictions.extrapolates")] * any(row.extrapolates for row in predictions)
    return Table(f"{name} predictions", caption, columns, rows, notes)
