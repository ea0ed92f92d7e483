"""With many responses, the report leads with tables across them, and each gets its warnings and a brief section."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from lmreport.messages import emphasis
from lmreport.report.context import Blocks, Context, described
from lmreport.report.document import Alert, Figure, Paragraph, ReportBlock, Section, folded
from lmreport.report.model_view import ModelView
from lmreport.report.sections import coefficients, comparisons, models, selections
from lmreport.report.sections.diagnostics import diagnostic_blocks
from lmreport.report.sections.many_responses import tables as across
from lmreport.report.sections.many_responses.contexts import Responses
from lmreport.report.sections.margins import margins_table
from lmreport.report.sections.means import means_blocks
from lmreport.report.sections.trends import trend_blocks

Content = Iterator[ReportBlock | None]

_MOST_NAMED = 12


def _listing(context: Context, names: Sequence[str]) -> str:
    return context.words.listing(list(map(emphasis, names[:_MOST_NAMED])), len(names))


def _clear_terms(own: Sequence[ModelView]) -> Iterator[str]:
    """Each term of the focus gets a sentence, which names the responses in which it is significant."""
    context, words, clear = own[0].context, own[0].words, dict[str, list[str]]()
    for model in own if not own[0].selected else ():
        for row in model.term_tests if model.meaningful else ():
            if row.name in model.result.terms and model.is_focal(row.name) and row.p_adjusted >= 0:
                found = clear.setdefault(row.name, [])
                found += [model.response()] if row.p_adjusted < context.alpha else []
    for term, names in list(clear.items())[:_MOST_NAMED]:
        key = "clear_in_none" if not names else "clear_in_all" if len(names) == len(own) else "clear_in"
        values = {"count": len(names), "total": len(own), "names": _listing(context, names)}
        yield words(f"responses.{key}", term=emphasis(context.names.term(term)), **values)


def _formula_blocks(name: str, own: Sequence[ModelView]) -> Content:
    first, words = own[0], own[0].words
    key = "searched" if first.result.selected else "fitted"
    formula = "~ " + models.formula_text(first).partition(" ~ ")[2]
    lead = words(f"responses.{key}", model=name, kind=first.description, count=len(own), formula=formula)
    if verdicts := list(_clear_terms(own)):
        lead = " ".join([lead, *verdicts, words("responses.verdicts")])
    if warned := [one.response() for one in own if one.warned]:
        lead += " " + words("responses.with_warnings", names=_listing(first.context, warned))
    yield Paragraph(lead, "lead")
    if spec := first.context.spec.all_models.get(first.name):
        yield from described(spec.description)
    yield across.searches_table(name, own) if first.result.selected else None
    yield from across.tests_tables(name, own)
    tables = list(across.means_tables(name, own))
    yield from tables
    if first.numeric or not (tables or first.result.trends or first.result.anova):
        yield across.estimates_table(name, own)


def _warnings(responses: Responses) -> Iterator[ReportBlock]:
    """Each kind of warning gets one alert, which names its responses."""
    context, words, warned = responses.context, responses.context.words, dict[str, dict[str, None]]()
    unchecked = False
    for own in responses.each:
        unchecked |= not all(model.has_errors for model in own.results.models.values())
        for finding in own.results.findings:
            unchecked |= finding.code == "unchecked"
            if finding.model and (finding.severity == "warning" or finding.code in context.results.failed_on):
                name = finding.model if len(responses.formulas) > 1 else own.model(finding.model).response()
                warned.setdefault(finding.code, {})[name] = None
    for code, names in warned.items():
        text = words("responses.warned", count=len(names), names=_listing(context, list(names)))
        yield context.alert(code, "warning", text)
    if warned and len(responses.each) > _MOST_NAMED:
        yield Paragraph(words("responses.by_chance"), "aside")
    if not (warned or unchecked or context.results.failed_checks):
        yield Alert("success", words("summary.clean_title"), words("responses.clean"))


def summary_blocks(responses: Responses) -> Content:
    for name in responses.leading:
        yield from _formula_blocks(name, responses.formulas[name])
    yield from _warnings(responses)


def _in_brief(model: ModelView) -> Content:
    """What the spec asked for is shown. The rest is folded, and so are the means, which the common tables have."""
    context, estimates = model.context, models.coefficient_tables(model)
    anova, tests_lead = models.anova_tables(model), bool(model.result.anova) and not model.numeric
    yield Paragraph(models.introduction(model, figures=False), "opening")
    yield from model.blocks("introduction")
    yield from context.alerts(models.findings_of(model))
    yield from anova if tests_lead else estimates
    yield from map(coefficients.crude_table, model.differing("crude"))
    yield from map(coefficients.hypothesis_table, model.differing("hypotheses"))
    yield margins_table(model)
    yield from trend_blocks(model)
    yield from models.prediction_blocks(model)
    checks = list(filter(None, diagnostic_blocks(model)))
    if model.warned and checks and isinstance(checks[0], Figure):
        yield checks.pop(0)  # the residuals, which show what the warning is about
    more = [*(estimates if tests_lead else anova), coefficients.fit_table(model), *model.blocks("grouping")]
    yield from context.secondary("responses.more", [*more, *means_blocks(model), *checks])


def _response(responses: Responses, own: Context) -> Content:
    context, words = responses.context, own.words
    if own.full:
        yield from (replace(section, minor=True) for section in models.blocks(own) if isinstance(section, Section))
    for model in () if own.full else models.distinct_models(own):
        leads = any(own.results.models[name].declared_as in responses.leading for name in model.aliases)
        yield from _in_brief(model) if leads else folded(model.name, _in_brief(model))
    for name in own.results.selections:
        searched = selections.search_blocks(own, name, brief=not own.full)
        yield from folded(words("responses.search", model=name), searched, own.full)
    for one in responses.comparisons:
        if one.models[0].name in own.results.models:
            compared = [*comparisons.outcome(context, one), *comparisons.averages(context, one)]
            yield from folded(one.name, compared, own.full)


def _sections(responses: Responses) -> Content:
    words, shown = responses.context.words, responses.shown
    summarized = responses.leading if "summary" in responses.context.spec.report.sections else ()
    for name, own in responses.formulas.items():
        if name not in summarized:
            blocks = _formula_blocks(name, own)
            yield from folded(name, blocks, responses.context.full) if summarized else blocks
    if len(shown) < len(responses.each):
        yield Paragraph(words("responses.some_sections", shown=len(shown), count=len(responses.each)))
    for context in shown:
        title = _title(context)
        yield Section(f"response {title}", title, list(filter(None, _response(responses, context))))


def _comparisons(responses: Responses) -> Content:
    if responses.comparisons:
        asked = responses.context.spec.comparisons or ()
        titles = {one.name for one in responses.comparisons}
        for text in dict.fromkeys(one.description for one in asked if one.title in titles):
            yield from described(text)
        yield across.comparisons_table(responses.context, responses.comparisons)


def _summary(usual: Iterable[ReportBlock | None], responses: Responses) -> Content:
    """The failures come first, then the summary of the many responses, and then the `usual` one of the other models."""
    blocks = list(filter(None, usual))
    failures = [block for block in blocks if isinstance(block, Alert) and block.level == "failure"]
    yield from (*failures, *summary_blocks(responses), *(block for block in blocks if block not in failures))


def _groups(usual: Iterable[ReportBlock | None], context: Context) -> Content:
    """Each group's section starts with its own tables across the responses."""
    names = iter(context.group_plot_data)
    for block in usual:
        if isinstance(block, Section):
            own = Responses(context.within(next(names)))
            blocks = [*summary_blocks(own), *_comparisons(own)]
            for one in own.shown[:_MOST_NAMED]:
                blocks += folded(_title(one), _response(own, one), context.full)
            block = replace(block, blocks=[*filter(None, blocks), *block.blocks])
        yield block


def _title(own: Context) -> str:
    return own.model(next(iter(own.results.models))).response()


def section_blocks(name: str, usual: Blocks, responses: Responses, brief: bool) -> Iterable[ReportBlock | None]:
    """This returns a section's blocks. Its `usual` maker still describes the models that have one response."""
    context, grouped = responses.context, responses.context.spec.by is not None
    match name:
        case "summary" if not grouped:
            return _summary(usual(responses.others), responses)
        case "comparisons":
            return [*_comparisons(responses), *usual(responses.others)]
        case "models" if not brief and grouped:
            return _groups(usual(responses.others), context)
        case "models" if not brief:
            return [*_sections(responses), *usual(responses.others)]
        case "models" | "selections":
            return usual(responses.others)
    return usual(context)
