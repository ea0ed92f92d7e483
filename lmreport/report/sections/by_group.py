"""With `by`, the report shows the groups side by side, and then each one's analysis in brief."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from lmreport.inference import Coefficient
from lmreport.messages import ABSENT, emphasis, exists, strong
from lmreport.report.context import Context, described
from lmreport.report.document import Alert, Details, Figure, Heading, Paragraph, ReportBlock, ReportTable, Row, Section
from lmreport.report.figures.common import MOST_INTERVALS, MOST_NAMED, forest
from lmreport.report.figures.effects import effect_figure, estimate_axis
from lmreport.report.model_view import ModelView
from lmreport.report.names import Identity, identity
from lmreport.report.sections import coefficients, comparisons, selections
from lmreport.report.sections.anova import anova_table
from lmreport.report.sections.diagnostics import residual_figures
from lmreport.report.sections.margins import margins_table
from lmreport.report.sections.means import means_blocks
from lmreport.report.sections.models import distinct_models, formula_text, prediction_blocks
from lmreport.report.sections.summary import check_values, checks_met, failures, general_findings, model_summary
from lmreport.report.sections.trends import trend_blocks
from lmreport.report.without_errors import estimates_only
from lmreport.results import Check

_MOST_MODELS = 4
_MOST_PANELS = 6
_MOST_FAILURES = 3
_OF_REQUESTS = ("term_not_selected", "means_interaction")

ByGroup = dict[str, Coefficient]  # of one coefficient, by group


def _by(context: Context) -> str:
    return context.names.column(context.spec.by) if context.spec.by else context.words("columns.group")


def _problems(group: Context) -> list[str]:
    words, results = group.words, group.results
    codes = dict.fromkeys(finding.code for finding in results.findings if finding.severity == "warning")
    failed = [strong(words("checks.failed_title"))] if results.failed_checks else []
    return failed + [words(f"findings.{name}.title") for name in codes]


def overview(context: Context) -> ReportTable:
    words, rows, linear = context.words, [], True
    for name in context.results.groups:
        group = context.within(name)
        cells = [words.number(group.results.data.rows), "", ""]
        if group.results.preferred:
            model = group.leading[0]
            fit, terms = model.result.fit, f": {context.names.terms(model.result.terms, 6)}" if model.selected else ""
            linear &= model.linear
            explained = words.share(fit.deviance_explained, 3) if model.meaningful else ""
            cells = [words.number(fit.n), explained, model.name + terms]
        rows.append(Row([context.names.level(name), *cells, ", ".join(_problems(group))]))
    columns = [Heading(_by(context), "text"), *context.headings("n", "r_squared" if linear else "deviance_explained")]
    columns += context.headings("preferred", "warnings")
    if all(row.cells[2] in ("", ABSENT) for row in rows):  # some kinds of model have no such share
        columns, rows = columns[:2] + columns[3:], [Row([*row.cells[:2], *row.cells[3:]]) for row in rows]
    return ReportTable("groups", words("groups.caption", by=_by(context)), columns, rows)


def _failed_checks(context: Context, groups: Mapping[str, Context]) -> Iterator[ReportBlock]:
    """Each check gets one alert, with its values in the first few groups that fail it."""
    words = context.words
    failing: dict[str, dict[str, Check]] = {}
    for name, group in groups.items():
        for check in group.results.failed_checks:
            failing.setdefault(check.name, {})[name] = check
    for condition, own in failing.items():
        shown = {context.group(name): check_values(context, own[name]) for name in list(own)[:_MOST_FAILURES]}
        values = [words("groups.in_group", group=group, values=text) for group, text in shown.items()]
        text = words("groups.check", check=condition, count=len(own), groups=list(map(context.group, own)))
        yield Alert("failure", words("checks.failed_title"), " ".join([text, *values]))


def _estimates_by_group(groups: Mapping[str, Context], name: str) -> dict[Identity, ByGroup]:
    found: dict[Identity, ByGroup] = {}
    for group, own in groups.items():
        for row in own.results.models[name].coefficients if name in own.results.models else ():
            if exists(row.estimate) and own.results.models[name].fit.converged:
                found.setdefault(identity(row), {})[group] = row
    return found


def _label(model: ModelView, own: ByGroup) -> str:
    return model.context.names.coefficient(next(iter(own.values())))


def _is_asked_about(model: ModelView, own: ByGroup) -> bool:
    return not next(iter(own.values())).parts.keys().isdisjoint(model.asked_about)


def _plotted(model: ModelView, row: Coefficient) -> list[float]:
    return coefficients.ratio_and_limits(row) if model.ratio else [row.estimate, row.conf_low, row.conf_high]


def _plot(context: Context, model: ModelView, found: Mapping[Identity, ByGroup]) -> Figure | None:
    words, panels = context.words, []
    slopes = [own for variables, own in found.items() if variables] or list(found.values())
    slopes = [own for own in slopes if _is_asked_about(model, own)] or slopes
    for own in slopes[:_MOST_PANELS]:
        names = list(own) if len(own) <= MOST_NAMED else sorted(own, key=lambda name: own[name].estimate)
        numbers = np.array([_plotted(model, own[name]) for name in names]).T
        panel = forest(estimate_axis(model), [context.names.level(name) for name in names], numbers, _label(model, own))
        if len(own) > MOST_NAMED:
            # A few groups with hardly any rows would otherwise squeeze all the others into a line.
            limits = np.nanquantile(np.where(np.isfinite(numbers), numbers, numbers[0]), [0.01, 0.99])
            subtitle = words("groups.sorted" if len(own) <= MOST_INTERVALS else "groups.thinned", count=len(own))
            panel = replace(panel, x=replace(panel.x, limits=tuple(limits)), subtitle=subtitle)
        panels.append(panel)
    notes = [words("coefficients.look")] if model.result.has_errors else model.caveats()
    notes += model.doubling_note(row for own in slopes[:_MOST_PANELS] for row in own.values())
    if len(slopes) > len(panels):
        notes.append(words("groups.first_coefficients", shown=len(panels)))
    caption = model.words("groups.plot", model=model.label, by=_by(context), level=context.level)
    return Figure(f"{model.name} groups", caption, panels, "half" if panels[1:] else "wide", notes) if panels else None


def _estimates(context: Context, model: ModelView, found: Mapping[Identity, ByGroup]) -> ReportTable:
    words, rows = context.words, []
    for own in sorted(found.values(), key=lambda own: not _is_asked_about(model, own)):
        rows.append(Row([_label(model, own)], "group"))
        for name, row in own.items():
            cells = [*coefficients.effect_cells(model, row), words.p_value(row.p_value)]
            rows.append(Row([context.names.level(name), *cells], "inner"))
    columns = [Heading(_by(context), "text"), Heading(estimate_axis(model).label), *context.limits(), model.p_heading()]
    caption = words("groups.estimates", model=model.label, by=_by(context))
    doubling = model.doubling_note(row for own in found.values() for row in own.values())
    notes = [*doubling, words("notes.selected")] if model.selected else doubling
    return estimates_only(model, ReportTable(f"{model.name} groups", caption, columns, rows, notes), doubling)


def summary(context: Context) -> Iterator[ReportBlock | None]:
    words, groups = context.words, {name: context.within(name) for name in context.results.groups}
    fitted = [group for group in groups.values() if group.results.models]
    warned = sum(bool(_problems(group)) for group in fitted)
    lead = [words("groups.lead", by=emphasis(_by(context)), count=len(groups))]
    if len(fitted) < len(groups):
        lead.append(words("groups.failed", count=len(groups) - len(fitted)))
    lead.append(words("groups.warned" if warned else "groups.clean", count=warned))
    if not all(model.has_errors for group in fitted for model in group.results.models.values()):
        lead.append(words("no_errors.partly_checked"))
    elif any(finding.code == "unchecked" for group in fitted for finding in group.results.findings):
        lead.append(words("findings.unchecked.text"))
    yield Paragraph(" ".join(lead), "lead")
    yield from failures(context)
    yield from _failed_checks(context, groups)
    yield from general_findings(context)
    table = overview(context)
    yield table if len(groups) <= MOST_NAMED else None
    leading = Counter(one.name for group in fitted for one in group.results.preferred)
    names = sorted(fitted[0].results.models, key=lambda name: -leading[name]) if fitted else []
    for name in names[:_MOST_MODELS]:
        model, found = fitted[0].model(name), _estimates_by_group(groups, name)
        key = "groups.selected" if model.result.selected else "groups.model"
        yield Paragraph(words(key, model=name, kind=model.description, formula=formula_text(model)))
        yield _plot(context, model, found)
        if found:
            yield Details(words("groups.numbers", model=name), [_estimates(context, model, found)], always_printed=True)
    yield Details(words("groups.all"), [table], always_printed=True) if len(groups) > MOST_NAMED else None


def _details(group: Context) -> Iterator[ReportBlock | None]:
    for model in distinct_models(group):
        preferred = [one.name for one in group.results.preferred if one.name in model.aliases]
        yield from group.alerts(finding for finding in model.findings if finding.code in _OF_REQUESTS)
        intervals = {group.results.models[name].intervals for name in preferred}
        others = (one for one in model.differing("intervals") if one.result.intervals not in intervals)
        yield from map(coefficients.coefficient_table, others)
        yield from map(coefficients.crude_table, model.differing("crude"))
        yield from map(coefficients.hypothesis_table, model.differing("hypotheses"))
        yield margins_table(model)
        yield from means_blocks(model, summarized=model.leads)
        yield from trend_blocks(model)
        yield from prediction_blocks(model)
        if preferred:
            figures = residual_figures(model)
            yield from map(anova_table, model.differing("anova"))
            more = [effect_figure(model, brief=True), figures.main() if figures else None]
            yield from group.secondary("detail.more_figures", more)


def _group(group: Context) -> Iterator[ReportBlock | None]:
    yield from failures(group)
    yield from general_findings(group)
    for preferred in group.results.preferred:
        yield from model_summary(group, preferred)
        yield coefficients.coefficient_table(group.model(preferred.name))
    yield from checks_met(group)
    if details := list(filter(None, _details(group))):
        yield Details(group.words("groups.details"), details, always_printed=True)


def _limit_note(context: Context) -> Iterator[ReportBlock]:
    shown, groups = len(context.group_plot_data), context.results.groups
    if shown < sum(bool(group.models) for group in groups.values()):
        yield Paragraph(context.words("groups.first", shown=shown, count=len(groups)))


def _part(
    context: Context, name: str, group: str, content: Iterable[ReportBlock | None], minor: bool = True
) -> Section:
    title = f"{_by(context)}: {context.names.level(group)}"
    return Section(f"{name} {group}", title, list(filter(None, content)), minor)


def comparison_blocks(context: Context) -> Iterator[ReportBlock]:
    sections: dict[str, tuple[str, list[ReportBlock]]] = {}
    for name in context.group_plot_data:
        group = context.within(name)
        for one in group.results.comparisons:
            start = comparisons.title(group, one), [*comparisons.description(context, one.name), *_limit_note(context)]
            content = [*comparisons.outcome(group, one), *comparisons.averages(group, one)]
            sections.setdefault(one.name, start)[1].append(_part(context, f"comparison {one.name}", name, content))
    yield from (Section(f"comparison {name}", title, own) for name, (title, own) in sections.items())


def selection_blocks(context: Context) -> Iterator[ReportBlock]:
    for name, spec in context.spec.selections.items():
        own = [*described(spec.description), *_limit_note(context)]
        for group in context.group_plot_data:
            content = selections.search_blocks(context.within(group), name, brief=True)
            own.append(_part(context, f"selection {name}", group, content))
        yield Section(f"selection {name}", name, own)


def blocks(context: Context) -> Iterator[ReportBlock]:
    for name, spec in context.spec.models.items():
        if spec.description:
            yield Paragraph(context.words("groups.described", model=name), "opening")
            yield from described(spec.description)
    yield from _limit_note(context)
    for name in context.group_plot_data:
        yield _part(context, "group", name, _group(context.within(name)), minor=False)
