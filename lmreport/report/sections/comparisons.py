"""This section says which of the compared models is best, by how much, and how they differ."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from lmreport.inference import Comparison
from lmreport.messages import decimals_of, exists
from lmreport.models.criteria import CRITERIA, QUASI_CRITERIA
from lmreport.report.context import Context, described
from lmreport.report.document import Heading, Paragraph, ReportBlock, ReportTable, Row, Section
from lmreport.report.figures.effects import compared_curves_figure
from lmreport.report.model_view import first_of_each
from lmreport.report.sections import estimates
from lmreport.report.sections.averaging import averaged_table
from lmreport.report.sections.predictions import prediction_table
from lmreport.report.sections.side_by_side import MOST_PAIRED, SideBySide, in_even_parts

_CLOSE = 2  # a smaller difference in a criterion does not tell two models apart


def _test_verdicts(context: Context, comparison: Comparison) -> Iterator[str]:
    for test in comparison.tests[:3]:
        if exists(test.p_value):
            key = "comparison.improves" if test.p_value < context.alpha else "comparison.no_better"
            name = context.words(f"tests.{test.test}")
            yield context.words(key, larger=test.larger, smaller=test.smaller, test=name, p=test.p_value)


def verdict(context: Context, comparison: Comparison, by_tests: bool = False) -> str:
    if by_tests or comparison.best is None:
        return " ".join(_test_verdicts(context, comparison))
    words, same = context.words, context.model(comparison.best).aliases
    others = [row for row in comparison.models if row.name not in same and exists(row.delta)]
    values = {"best": comparison.best, "criterion": words(f"columns.{comparison.criterion}")}
    if not others:
        return words("comparison.best", **values)
    rival = min(others, key=lambda row: row.delta)
    key = "comparison.close" if rival.delta < _CLOSE else "comparison.ahead"
    if rival.delta < 1e-6:  # rounding error, as between two ways to write one model
        key = "comparison.tied"
    delta = words.apart(rival.delta, 1, 0, _CLOSE)
    return words(key, **values, count=len(comparison.models), rival=rival.name, delta=delta)


def _ranking(context: Context, comparison: Comparison) -> ReportTable | None:
    words, criterion = context.words, context.words(f"columns.{comparison.criterion}")
    if comparison.best is None:
        return None
    shown = QUASI_CRITERIA if comparison.criterion in QUASI_CRITERIA else CRITERIA
    rows, numbers = [], ("log_likelihood", *shown, "delta")
    for row in sorted(comparison.models, key=lambda row: row.delta if exists(row.delta) else math.inf):
        name = f"{row.name}†" if context.model(row.name).result.selected else row.name
        cells = [name, words.number(row.k), *(words.fixed(getattr(row, key), 2) for key in numbers)]
        rows.append(Row([*cells, words.p_value(row.weight)], "marked" if row.name == comparison.best else "plain"))
    notes = [words("comparison.ranking_note", criterion=criterion)]
    notes += dict.fromkeys(note for row in comparison.models for note in context.model(row.name).texts("ranking"))
    if comparison.jacobian:
        notes.append(words("comparison.jacobian"))
    if any(context.model(row.name).result.selected for row in comparison.models):
        notes.append(words("comparison.selected"))
    if exists(comparison.overdispersion):
        notes.append(words("comparison.overdispersion", value=words.fixed(comparison.overdispersion, 2)))
    caption = words("comparison.ranking", criterion=criterion)
    columns = context.headings("model", "k", *numbers, "weight")
    return ReportTable(f"{comparison.name} ranking", caption, columns, rows, notes)


def _sums(context: Context, comparison: Comparison) -> tuple[list[Heading], list[list[str]]]:
    """This returns headings, and each test's cells: what its two models leave unexplained, and the difference."""
    words, models, tests = context.words, context.results.models, comparison.tests
    if not any(exists(test.deviance) for test in tests):
        return [], [[] for _ in tests]
    kind = "sum_sq" if context.model(tests[0].larger).sums_of_squares else "deviance"
    numbers = [(models[t.smaller].fit.deviance, models[t.larger].fit.deviance, t.deviance) for t in tests]
    decimals = decimals_of(max(row[0] for row in numbers), 5)
    columns = context.headings("of_smaller", "of_larger", spanner=words(f"columns.residual_{kind}"))
    return columns + context.headings(f"extra_{kind}"), [[words.fixed(v, decimals) for v in row] for row in numbers]


def test_caveats(context: Context, comparisons: Iterable[Comparison]) -> list[str]:
    """The caveats say, once each, why the p-values of these comparisons are too large or too small."""
    notes: list[str] = []
    for test in (test for one in comparisons for test in one.tests):
        smaller, larger = context.model(test.smaller), context.model(test.larger)
        notes += (note for kind in larger.kinds for note in kind.test_notes(smaller, larger))
        if smaller.result.selected or larger.result.selected:
            notes.append(context.words("comparison.tests_selected"))
    return list(dict.fromkeys(notes))


def _tests(context: Context, comparison: Comparison) -> ReportTable | None:
    words, (headings, sums) = context.words, _sums(context, comparison)
    rows = []
    for test, own in zip(comparison.tests, sums):
        names = [test.smaller, test.larger, words(f"tests.{test.test}")]
        if test.df:
            rows.append(Row([*names, *own, estimates.degrees(words, test), *estimates.test_cells(words, test)]))
    columns = [*context.headings("smaller", "larger", "test"), *headings]
    columns += context.headings("df", "statistic", "p_value")
    squares = headings and context.model(comparison.tests[0].smaller).sums_of_squares
    notes = [words("comparison.sums_note")] if squares else []
    notes.append(words("comparison.tests_note"))
    notes += test_caveats(context, [comparison])
    return ReportTable(f"{comparison.name} tests", words("comparison.tests"), columns, rows, notes) if rows else None


def outcome(context: Context, comparison: Comparison) -> Iterator[ReportBlock | None]:
    ranked = [verdict(context, comparison)] if comparison.best else []
    if text := " ".join([*ranked, *_test_verdicts(context, comparison)]):
        yield Paragraph(text)
    findings = (one for one in context.results.findings if one.values.get("comparison") == comparison.name)
    # Nobody asked a default comparison for a test, so its absence needs no note.
    yield from context.alerts(f for f in findings if f.code != "not_nested" or context.spec.comparisons is not None)
    yield _ranking(context, comparison)
    yield _tests(context, comparison)


def averages(context: Context, comparison: Comparison) -> Iterator[ReportBlock]:
    name, models = comparison.name, comparison.models
    if comparison.averaged:
        yield averaged_table(context.model(models[0].name), name, comparison.averaged, len(models))
    if comparison.predictions:
        yield prediction_table(context, name, context.words("predictions.averaged"), comparison.predictions)


def description(context: Context, name: str) -> list[ReportBlock]:
    return described(next((c.description for c in context.spec.comparisons or () if c.title == name), None))


def _comparison(context: Context, comparison: Comparison) -> Iterator[ReportBlock | None]:
    name = comparison.name
    yield from description(context, name)
    yield from outcome(context, comparison)
    models = first_of_each((context.model(row.name) for row in comparison.models), lambda model: model.aliases[0])
    tables = [
        SideBySide(context, some, for_paper=False, whole=models).table(
            f"{name} side by side", context.words("comparison.side")
        )
        for some in (in_even_parts(models, MOST_PAIRED) if models[1:] else ())
    ]
    report = context.spec.report
    asked = report.tables.values() if "tables" in report.sections else ()
    repeated = any(all(set(model.aliases) & set(names) for model in models) for names in asked)
    yield from context.secondary("comparison.side", tables) if repeated else tables
    if context.plot_data and (curves := context.plot_data.compared_curves.get(name)):
        yield compared_curves_figure(context, name, curves)
    yield from averages(context, comparison)


def title(context: Context, comparison: Comparison) -> str:
    models = [row.name for row in comparison.models]
    if comparison.name != " vs ".join(models):
        return comparison.name
    response = context.model(models[0]).response()
    return comparison.name if len(models) <= 3 else context.words("comparison.many", response=response)


def blocks(context: Context) -> Iterator[ReportBlock]:
    for one in context.results.comparisons:
        yield Section(f"comparison {one.name}", title(context, one), list(filter(None, _comparison(context, one))))
