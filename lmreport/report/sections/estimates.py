"""All tables of estimates share these rows and cells."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from lmreport.inference import Coefficient
from lmreport.messages import ABSENT, Words, decimals_for, decimals_of, exists
from lmreport.report.context import Context
from lmreport.report.document import Row
from lmreport.report.names import Identity, Levels, Named, doubling_step, identity, part_of, without_part

Entry = tuple[Named, Sequence[str]]  # a coefficient and its cells

_STARRED = (0.05, 0.01, 0.001)


def cells(words: Words, row: Any, *fields: str, like: Any = None) -> list[str]:
    """The fields get the precision that the error of the row, or of `like`, supports. No limit rounds to 0."""
    decimals, limits = decimals_for(row.estimate, (like or row).std_error), ("conf_low", "conf_high")
    return [words.apart(getattr(row, name), decimals, *([0] if name in limits else [])) for name in fields]


def estimate_cells(words: Words, row: Any, like: Any = None) -> list[str]:
    return cells(words, row, "estimate", "std_error", "conf_low", "conf_high", like=like)


def ratio_texts(words: Words, ratio: float, low: float, high: float) -> list[str]:
    """A ratio and its limits get three digits, or more if the interval is narrow. No limit rounds to 1."""

    def decimals(value: float) -> int:
        usual = decimals_of(value, 2 if value < 1 else 3)
        return max(usual, decimals_of(high - low, 2)) if high - low < value / 10 else usual

    return [words.fixed(ratio, decimals(ratio)), *(words.apart(limit, decimals(limit), 1) for limit in (low, high))]


def ratio_cells(words: Words, row: Any, base: float = math.e) -> list[str]:
    """The cells hold the ratio and its limits, for a row whose estimate and limits are logarithms to this base."""
    ratio, *limits = (math.exp(min(x * math.log(base), 700)) for x in (row.estimate, row.conf_low, row.conf_high))
    return ratio_texts(words, ratio, *sorted(limits))


def coefficient_ratio_cells(words: Words, row: Any) -> list[str]:
    """The cells hold a coefficient's ratio and its limits. The ratio of log(x) is for a doubling of x."""
    return ratio_cells(words, row, math.exp(doubling_step(row)))


def original_cells(words: Words, values: Iterable[float], like: Any) -> list[str]:
    """Values in the original units get the precision that the median's interval in the row `like` supports."""
    decimals = decimals_for(like.median, (like.median_high - like.median_low) / 4)
    return [words.fixed(value, decimals) for value in values]


def median_cells(words: Words, row: Any, like: Any = None) -> list[str]:
    return original_cells(words, (row.median, row.median_low, row.median_high), like or row)


def mean_text(words: Words, row: Any, like: Any, original: object) -> str:
    """The text gives a marginal mean, or its median if the response is shown in its `original` units."""
    return (median_cells if original else estimate_cells)(words, row, like)[0]


def typical(rows: Sequence[Any]) -> Any:
    """The row of the median standard error sets a table's precision. There is none if the errors differ tenfold."""
    known = sorted((row for row in rows if exists(row.std_error)), key=lambda row: row.std_error)
    return known[len(known) // 2] if known and known[-1].std_error < 10 * known[0].std_error else None


def test_cells(words: Words, row: Any) -> list[str]:
    return [words.fixed(row.statistic, 2), words.p_value(row.p_value)]


def stars(p_value: float) -> str:
    return "*" * sum(p_value < level for level in _STARRED)


def stars_note(words: Words, shown: Iterable[Coefficient]) -> list[str]:
    """The note is the key to the stars, if any of the coefficients `shown` has some."""
    if not any(stars(row.p_value) for row in shown):
        return []
    return ["; ".join(f"{'*' * i}\xa0p\xa0<\xa0{words.short(level)}" for i, level in enumerate(_STARRED, 1)) + "."]


def degrees_text(words: Words, df: float) -> str:
    """Approximate degrees of freedom get one decimal, where that matters."""
    return words.fixed(df, int(exists(df) and df < 100 and abs(df - round(df)) >= 0.05))


def degrees(words: Words, row: Any) -> str:
    """This returns a test's degrees of freedom, of which an F test has two."""
    parts = [degrees_text(words, df) for df in (row.df, row.df_residual) if exists(df)]
    return words("number.separator").join(parts) or ABSENT


def coefficient_rows(context: Context, levels: Levels, entries: Iterable[Entry], reference: Sequence[str]) -> list[Row]:
    """A factor's levels stand under its name, starting with the reference level, which gets the `reference` cells.

    The rows of a focus are pinned, so that no table is cut before them.
    """
    rows = []
    for (part, variables), group in groupby(entries, key=lambda entry: (part_of(entry[0]), frozenset(entry[0].parts))):
        own = _term_rows(context, levels, part, [(without_part(row), texts) for row, texts in group], reference)
        rows += own if context.focus.isdisjoint(variables) else [replace(row, pinned=True) for row in own]
    return rows


def _term_rows(
    context: Context, levels: Levels, part: str | None, own: Sequence[Entry], reference: Sequence[str]
) -> list[Row]:
    names = context.names
    term, variables = own[0][0].term, list(own[0][0].parts)
    if not any(own[0][0].parts[variable] for variable in variables if variable):
        return [Row([names.in_part(part, names.term(term, unit=True)), *texts]) for _, texts in own]
    rows = [Row([names.in_part(part, names.term(term))], "group")]
    first = next(iter(levels.get(term, ())), None)
    # The columns of an ordered factor are degrees, and not levels, so it has no reference.
    if first is not None and all(row.parts[term] != first and row.parts[term] in levels[term] for row, _ in own):
        rows.append(Row([context.words("names.reference", level=names.level(first)), *reference], "inner"))
    for row, texts in own:
        suffixes = (names.level(row.parts[variable]) for variable in variables if row.parts[variable])
        rows.append(Row([" × ".join(suffixes), *texts], "inner"))
    return rows


def in_term_order(coefficients: Iterable[Any]) -> list[Any]:
    """Each distinct coefficient gets one row. Each term's rows stay together, and interactions come last."""
    terms: dict[frozenset[str], dict[Identity, Any]] = {}
    for row in coefficients:
        terms.setdefault(frozenset(row.parts), {}).setdefault(identity(row), row)
    return [row for term in sorted(terms, key=lambda term: ("" in term, len(term))) for row in terms[term].values()]


def levels_of(context: Context, models: Iterable[str]) -> Levels:
    merged: dict[str, dict[str, None]] = {}
    for name in models:
        for factor, levels in context.model(name).levels.items():
            merged.setdefault(factor, {}).update(dict.fromkeys(levels))
    return merged


def levels_behind(context: Context, coefficients: Iterable[Any]) -> Levels:
    """A factor that only a search's candidates hold gets its column's levels, if they leave one as the reference."""
    levels, rows = dict(levels_of(context, context.results.models)), list(coefficients)
    coded = {part for row in rows if len(row.parts) == 1 for part in row.parts.items()}
    for term in {row.term for row in rows} - levels.keys():
        column = context.names.column_behind(term)
        own = [level.name for level in column.levels] if column else []
        if len(reference := [level for level in own if (term, level) not in coded]) == 1:
            levels[term] = dict.fromkeys([*reference, *own])
    return levels
