"""The tables and figures of marginal means share these names, letters and notes."""

from __future__ import annotations

from collections.abc import Sequence

from lmreport.inference import Mean, Means, Trend
from lmreport.messages import decimals_of, exists
from lmreport.report.context import Context, with_unit
from lmreport.report.model_view import ModelView
from lmreport.report.names import is_number, variables_of

_MOST_NAMED, _MOST_NUMBERED = 8, 12  # levels that keep their own order


def cell_name(context: Context, term: str, cell: str) -> str:
    """This names a factor's level, or a cell of the several factors that `term` crosses."""
    levels = cell.split(":")
    return " × ".join(map(context.names.level, levels if len(levels) == len(variables_of(term)) else [cell]))


def slice_name(context: Context, request: Means | Trend, within: str | None) -> str:
    term = request.within
    return f"{context.names.term(term)}: {cell_name(context, term, within or '')}" if term else ""


def subject_of(context: Context, request: Means | Trend) -> str:
    factor = context.names.term(request.factor)
    if request.within:
        return context.words("means.within", factor=factor, within=context.names.term(request.within))
    return factor


def in_order(rows: Sequence[Mean]) -> list[Mean]:
    """Many levels are sorted from the largest mean down, and few stay as they are. Doses keep their order longer."""
    if len(rows) <= (_MOST_NUMBERED if all(is_number(row.level) for row in rows) else _MOST_NAMED):
        return list(rows)
    original = all(exists(row.median) for row in rows if exists(row.estimate))
    return sorted(rows, key=lambda row: (not exists(row.estimate), -(row.median if original else row.estimate)))


def marks_of(context: Context, means: Means, across: Means | None = None) -> dict[tuple[str, str | None], str]:
    """Each level and slice gets its letters or, under Dunnett's test, an asterisk if it differs from the control.

    `across` compares the same means the other way, and adds capital letters.
    """
    marks = {(row.level, row.within): row.letters for row in means.levels}
    if means.test == "dunnett":
        marks |= {(pair.first, pair.within): "*" for pair in means.pairs if pair.p_value < context.alpha}
    for row in across.levels if across else ():
        marks[row.within or "", row.level] += row.letters.upper()
    return marks


def named_test(context: Context, means: Means) -> dict[str, str]:
    return {"test": context.words(f"means.test.{means.test}"), "level": context.significance}


def letters_note(context: Context, means: Means) -> str:
    values = named_test(context, means)
    if means.within:
        values["within"] = context.names.term(means.within)
    if means.control is not None:
        values["control"] = cell_name(context, means.factor, means.control)
    key = "asterisk" if means.test == "dunnett" else "letters"
    return context.words(f"means.{key}_within" if means.within else f"means.{key}", **values)


def msd_note(model: ModelView, means: Means, key: str = "msd") -> list[str]:
    """The note gives the minimum significant difference, unless that is on the scale of a link."""
    if not exists(means.msd) or model.result.link != "identity":
        return []
    words, names = model.words, model.context.names
    value = with_unit(words.fixed(means.msd, decimals_of(means.msd, 3)), names.unit(model.result.response))
    if any(exists(row.median) for row in means.levels):
        value = words("means.on_scale", value=value, response=model.response())
    return [words(f"means.{key}", value=value)]
