"""The report tells a reader who has never met a mixed model how rows are grouped and how much the groups differ."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping

from lmreport.distributions import t_critical
from lmreport.messages import decimals_of, emphasis, exists
from lmreport.models import GroupingSummary, VarianceComponent
from lmreport.report.context import with_unit
from lmreport.report.document import Details, Paragraph, ReportBlock, ReportTable, Row, folded
from lmreport.report.figures.grouping import (
    caterpillar_figure,
    effect_name,
    grouping_name,
    lines_figure,
    normality_figure,
)
from lmreport.report.kinds import WITH_GROUP_EFFECTS, KindReport, Tile
from lmreport.report.model_view import ModelView
from lmreport.report.names import INTERCEPT, columns_in, variables_of

_FEW_DF = 30  # with fewer in the denominator, maximum likelihood's variances are clearly too small


def _has_slopes(model: ModelView) -> bool:
    return any(row.term not in (None, INTERCEPT) for row in model.result.random)


def _outermost_first(model: ModelView) -> list[GroupingSummary]:
    return sorted(model.result.groupings, key=lambda grouping: grouping.levels)


def _design_sentences(model: ModelView) -> Iterator[str]:
    words = model.words
    for one in _outermost_first(model):
        key = "mixed.equal" if one.fewest_rows == one.most_rows else "mixed.unequal"
        key = key if exists(one.fewest_rows) else "confidential.some_rows"
        values = {"count": one.levels, "size": words(key, low=one.fewest_rows, high=one.most_rows)}
        name, outer = emphasis(grouping_name(model, one.name)), _outer(model, one.name)
        yield words("mixed.nested" if outer else "mixed.groups", grouping=name, outer=outer, **values)


def _outer(model: ModelView, name: str) -> str | None:
    """This returns the name of the smallest groups that hold those of this grouping."""
    groupings = {grouping.name: grouping for grouping in model.result.groupings}
    outer = max(groupings[name].within, key=lambda other: groupings[other].levels, default=None)
    return outer and emphasis(grouping_name(model, outer))


def _slopes(model: ModelView, group: str) -> list[str]:
    return [one.term for one in model.result.random if one.group == group and one.term and one.term != INTERCEPT]


def _far_from_zero(model: ModelView, group: str) -> str | None:
    """This finds a variable whose slope varies by this grouping, and whose zero is far outside the data."""
    names = model.context.names
    for column in filter(None, map(names.plain, _slopes(model, group))):
        low, high = (column.min, column.max) if exists(column.min) else (column.q1 - column.sd, column.q3 + column.sd)
        if low - column.sd > 0 or high + column.sd < 0:
            return names.column(column.name)
    return None


def _level_sentence(model: ModelView, row: VarianceComponent, reach: float, values: Mapping[str, str]) -> str:
    words, names = model.words, model.context.names
    slopes, outer = _slopes(model, row.group), _outer(model, row.group)
    context = {
        "where": words("mixed.at_zero") if slopes else "",
        "reference": words("mixed.own_outer", outer=outer) if outer else words("mixed.typical_group"),
    }
    if model.result.link in ("log", "logit"):
        less, more = (words.short(math.exp(min(sign * reach, 700)), 2) for sign in (-1, 1))
        return words(f"mixed.level_{model.result.link}", **values, **context, low=less, high=more)
    amount = words.fixed(reach, decimals_of(row.std_dev, 2))
    if model.linear:
        amount = with_unit(amount, names.unit(model.result.response))
        return words("mixed.level_range", **values, **context, amount=amount)
    return words("mixed.level_range_link", **values, **context, amount=amount, link=model.link)


def _spread_sentence(model: ModelView, row: VarianceComponent) -> str:
    """The sentence gives the range of the middle 95% of the groups, if their effects are normal."""
    words, names = model.words, model.context.names
    values = {"grouping": emphasis(grouping_name(model, row.group)), "response": emphasis(model.response())}
    if row.term == INTERCEPT and (variable := _far_from_zero(model, row.group)):
        return words("mixed.far_zero", **values, variable=emphasis(variable))
    if not row.std_dev:
        return words("mixed.no_spread", **values, effect=effect_name(model, row.term or ""))
    reach, decimals = t_critical(0.95, float("inf")) * row.std_dev, decimals_of(row.std_dev, 2)
    if row.term == INTERCEPT:
        return _level_sentence(model, row, reach, values)
    column = names.plain(row.term or "")
    # The population has one slope only if no other term uses the column.
    others = (variable for term in model.result.terms if term != row.term for variable in variables_of(term))
    single = column and column.name not in columns_in(others)
    mean = next((one.estimate for one in model.coefficients if one.name == row.term), 0.0)
    effect = effect_name(model, row.term or "")
    if not single or not exists(mean):
        return words("mixed.effect_spread", **values, effect=effect, amount=words.fixed(reach, decimals))
    low, high = (words.fixed(mean + sign * reach, decimals) for sign in (-1, 1))
    return words("mixed.slope_range", **values, effect=effect, low=low, high=high)


def _share_sentences(model: ModelView) -> Iterator[str]:
    words, fit = model.words, model.result.fit
    if exists(fit.icc):
        simple = len(model.result.groupings) == 1 and not _has_slopes(model) and model.linear
        yield words("mixed.icc_correlation" if simple else "mixed.icc", share=fit.icc, icc=words.fixed(fit.icc, 2))
    if exists(fit.r_squared_conditional) and model.result.terms:
        yield words("mixed.r_squared", marginal=fit.r_squared_marginal, conditional=fit.r_squared_conditional)
    if not model.linear and (exists(fit.icc) or _has_slopes(model)):
        yield words("mixed.shares_scale", link=model.link)


def _component_table(model: ModelView) -> ReportTable:
    context, words, result = model.context, model.words, model.result

    def numbers(row: VarianceComponent) -> list[str]:
        decimals = decimals_of(row.std_dev or row.conf_high, 3)
        spread = [words.fixed(value, decimals) for value in (row.std_dev, row.conf_low, row.conf_high)]
        return [*spread, words.number(row.variance, 4)]

    rows = []
    for grouping in _outermost_first(model):
        lead = [grouping_name(model, grouping.name), words.number(grouping.levels), words.percent(grouping.share)]
        for row in (row for row in result.random if row.group == grouping.name and row.term):
            rows.append(Row([lead[0], effect_name(model, row.term or ""), lead[1], *numbers(row), lead[2]]))
            lead = ["", "", ""]
    for row in (row for row in result.random if row.term is None):
        rows.append(Row([words("mixed.residual"), "", "", *numbers(row), words.percent(1 - result.fit.icc)]))
    columns = [
        *context.headings("grouping", "varies", "group_count", "sd"),
        *context.limits(),
        *context.headings("variance", "share"),
    ]
    notes = [words("mixed.table_note")]
    if any(exists(grouping.share) for grouping in result.groupings):
        notes += [words("mixed.share_note"), *([words("mixed.share_slopes")] if _has_slopes(model) else [])]
    else:
        columns, rows = columns[:-1], [Row(row.cells[:-1]) for row in rows]
    for one in result.random_correlations:
        if exists(one.estimate):
            first, second = (effect_name(model, term) for term in one.terms)
            values = {"grouping": emphasis(grouping_name(model, one.group)), "value": words.fixed(one.estimate, 2)}
            notes.append(words("mixed.correlation", first=first, second=second, **values))
    if result.weights and model.linear:
        notes.append(words("mixed.weighted"))
    if not model.linear:
        notes.append(words("mixed.link_scale", link=model.link))
    caption = words("mixed.components", model=model.label)
    return ReportTable(f"{model.name} variance components", caption, columns, rows, notes)


def _grouping(model: ModelView) -> Iterator[ReportBlock | None]:
    if not model.meaningful:
        return
    words = model.words
    idea = [words("mixed.idea_slopes" if _has_slopes(model) else "mixed.idea"), words("mixed.idea_coefficients")]
    yield Paragraph(" ".join([*_design_sentences(model), *idea]))
    order = {grouping.name: i for i, grouping in enumerate(_outermost_first(model))}
    components = sorted((row for row in model.result.random if row.term), key=lambda row: order[row.group])
    yield Paragraph(" ".join([*(_spread_sentence(model, row) for row in components[:6]), *_share_sentences(model)]))
    yield _component_table(model)
    yield lines_figure(model)
    yield caterpillar_figure(model)


def _influence_table(model: ModelView) -> ReportTable | None:
    context, words = model.context, model.words
    rows = [
        Row([grouping_name(model, row.grouping), context.names.level(row.name), words.fixed(row.cooks_distance, 3)])
        for row in model.result.diagnostics.groups.notable
    ]
    columns = context.headings("grouping", "group", "cooks_distance")
    caption, notes = words("mixed.influence", model=model.label), [words("mixed.influence_note")]
    return ReportTable(f"{model.name} influential groups", caption, columns, rows, notes) if rows else None


def group_checks(model: ModelView) -> list[Details]:
    return folded(model.words("diagnostics.more_groups"), [normality_figure(model), _influence_table(model)])


def _methods(model: ModelView) -> Iterator[str]:
    words, result, terms = model.words, model.result, []
    for one in _outermost_first(model):
        own = [row.term for row in result.random if row.group == one.name and row.term]
        if effects := [effect_name(model, term) for term in own]:
            name = emphasis(grouping_name(model, one.name))
            terms.append(words("mixed.method_term", effects=effects, grouping=name, count=one.levels))
    if terms:
        yield words("mixed.method", terms="; ".join(terms))
    if result.df_method:
        yield words(f"mixed.df_{result.df_method}")
    if terms and exists(result.fit.icc):
        yield words("mixed.method_r_squared")


def _fit_tiles(model: ModelView) -> Iterator[Tile]:
    words, fit = model.words, model.result.fit
    if exists(fit.r_squared_marginal) and model.result.terms:
        text = words("mixed.tile_r_squared", conditional=fit.r_squared_conditional)
        text = words("offsets.beyond", text=text) if model.result.offsets else text
        yield words.percent(fit.r_squared_marginal, 1), text


def _size_tiles(model: ModelView) -> Iterator[Tile]:
    for one in _outermost_first(model)[:2]:
        yield model.words.number(one.levels), model.words("mixed.tile_groups", grouping=grouping_name(model, one.name))


def _unlisted_terms(model: ModelView) -> Iterator[str]:
    for one in model.result.groupings:
        yield model.words("side.random", name=grouping_name(model, one.name))
    for row in model.result.random:
        if row.term and row.term != INTERCEPT:
            name, effect = grouping_name(model, row.group), effect_name(model, row.term)
            yield model.words("side.random_slope", name=name, effect=effect)


def _if_restricted(key: str) -> Callable[[ModelView], list[str]]:
    return lambda model: [model.words(key)] if model.result.method == "reml" else []


def _test_notes(smaller: ModelView, larger: ModelView) -> Iterator[str]:
    """A test gets a note if it is conservative, or if it rejects too often."""
    added = (row for row in larger.result.anova if row.name not in smaller.result.terms)
    if len(smaller.result.random) != len(larger.result.random):
        yield larger.words("mixed.boundary")
    elif any(exists(row.df_denominator) and row.df_denominator < _FEW_DF for row in added):
        yield larger.words("mixed.liberal", df=_FEW_DF)


REPORT = KindReport(
    texts={
        "methods": _methods,
        "crude": "panels.crude",
        "equation": "mixed.equation",
        "fit": _if_restricted("mixed.fit_reml"),
        "margins": "margins.groups_note",
        "predictions": "mixed.predictions",
        "ranking": _if_restricted("mixed.refitted"),
        "validation": "validation.population",
        "values": "mixed.typical",
        "unlisted_terms": _unlisted_terms,
    },
    blocks={"grouping": _grouping, "checks": group_checks},
    tiles={"fit": _fit_tiles, "size": _size_tiles},
    reworded=WITH_GROUP_EFFECTS
    | {"prevalence.errors": "mixed.prevalence", "columns.cv_percent": "mixed.cv", "tiles.cv": "mixed.tile_cv"},
    group_effects=True,
    fit_statistics=("n", "r_squared_marginal", "r_squared_conditional", "icc", "sigma", "theta"),
    test_notes=_test_notes,
)
