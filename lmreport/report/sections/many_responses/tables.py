"""These tables set the responses of one formula side by side: their tests, means, estimates and searches."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from lmreport.inference import Comparison, Means
from lmreport.messages import ABSENT, code, decimals_of, emphasis, exists, strong
from lmreport.models import RESIDUALS, AnovaRow
from lmreport.report.context import MOST_SECTIONS, Context
from lmreport.report.document import MOST_ROWS, Heading, ReportTable, Row
from lmreport.report.letters import cell_name, letters_note, marks_of, named_test, slice_name, subject_of
from lmreport.report.model_view import ModelView
from lmreport.report.names import identity, variables_of
from lmreport.report.sections import coefficients, estimates
from lmreport.report.sections.anova import anova_of
from lmreport.report.sections.comparisons import test_caveats
from lmreport.report.sections.means import original_name, paired_means
from lmreport.report.sections.side_by_side import in_even_parts
from lmreport.report.without_errors import estimates_only, without_empty_columns

_MOST_COLUMNS = 8
_MOST_TERMS, _MOST_COEFFICIENTS = 16, 3


def _response_heading(context: Context) -> Heading:
    return Heading(context.words("responses.response"), "text")


def _cvs(model: ModelView) -> dict[str, str]:
    """This returns the coefficient of variation of each of the model's errors, by its heading."""
    found = anova_of(model).coefficients_of_variation() if model.has_cv else {}
    return {heading: model.words.fixed(cv, 1) for heading, cv in found.items() if exists(cv)}


def _tested(model: ModelView) -> dict[str, AnovaRow]:
    rows = model.result.anova if model.meaningful else ()
    return {row.name: row for row in rows if exists(row.p_value) and row.name != RESIDUALS}


def tests_tables(name: str, models: Sequence[ModelView]) -> Iterator[ReportTable]:
    """The tables give each response's tests, with fewer numbers for more terms. A cut table keeps the clearest."""
    first, tested = models[0], {model: _tested(model) for model in models}
    context, words = first.context, first.words
    example = {term: model for model in models for term in tested[model]}
    terms = [term for term in example if len(example) <= _MOST_COLUMNS or example[term].is_focal(term)]
    terms, cvs = terms[:_MOST_TERMS] or list(example)[:_MOST_TERMS], {model: _cvs(model) for model in models}
    fields = ("statistic", "p_value", "p_adjusted")[(len(terms) > 2) + (len(terms) > 4) :]
    headings = {"statistic": first.joint_statistic, "p_value": first.p_heading().text}
    headings["p_adjusted"] = first.marked(words("responses.p_adjusted"))
    notes = [words("responses.adjusted", level=context.significance), words(f"notes.anova_{first.result.anova_type}")]
    if len(terms) < len(example):
        notes.append(words("responses.more_terms", count=len(example) - len(terms)))
    if first.selected:
        notes.append(words("responses.dropped"))
    if len(models) > MOST_ROWS:
        focal = [term for term in terms if example[term].is_focal(term)]
        models = sorted(models, key=lambda m: min((tested[m][t].p_value for t in focal if t in tested[m]), default=2))
        notes.append(words("responses.sorted"))

    def cell(row: Any, field: str) -> str:
        if row is None or field == "statistic":
            return words.fixed(row and row.statistic, 2)
        text = words.p_value(getattr(row, field))
        return strong(text) if field == "p_adjusted" and row.p_adjusted < context.alpha else text

    errors = list(dict.fromkeys(heading for own in cvs.values() for heading in own))
    for start in range(0, len(terms), _MOST_COLUMNS):
        some, rows = terms[start : start + _MOST_COLUMNS], []
        for model in models:
            cells = [cell(tested[model].get(term), field) for term in some for field in fields]
            own = [cvs[model].get(heading, ABSENT) for heading in errors]
            rows.append(Row([model.response(unit=True), words.number(model.result.fit.n), *cells, *own]))
        columns = [_response_heading(context), *context.headings("n")]
        for term in some:
            spanner = anova_of(example[term]).source_name(tested[example[term]][term])
            columns += [Heading(headings[field], spanner=spanner) for field in fields]
        caption = words("responses.tests_and_cvs" if errors else "responses.tests", model=code(name))
        yield ReportTable(f"{name} tests", caption, [*columns, *map(Heading, errors)], rows, notes + first.caveats())


@dataclass(frozen=True)
class _MeansColumn:
    """A column holds one response's means, each with its letters, by level and slice."""

    model: ModelView
    means: Means
    across: Means | None

    @property
    def heading(self) -> str:
        original = original_name(self.model, self.means)
        return f"{original}‡" if original else self.model.response(unit=True)

    @property
    def hides_interaction(self) -> bool:
        found = (one.values for one in self.model.findings if one.code == "means_interaction")
        within = set(variables_of(self.means.within or ""))
        return any(
            one["factor"] == self.means.factor and not one.get("variant") and within.isdisjoint(one["others"])
            for one in found
        )

    def cells(self) -> dict[tuple[str, str | None], str]:
        model, rows = self.model, self.means.levels
        marks, like = marks_of(model.context, self.means, self.across), estimates.typical(rows)
        original = original_name(model, self.means)
        numbers = {(row.level, row.within): estimates.mean_text(model.words, row, like, original) for row in rows}
        return {key: f"{number}\xa0{marks[key]}" for key, number in numbers.items()}

    def footer(self) -> dict[str, str]:
        """The footer has minimum significant differences, if on the table's scale, and coefficients of variation."""
        words, found = self.model.words, {}
        if self.model.result.link == "identity" and not original_name(self.model, self.means):
            both = {"msd_columns": self.means, "msd_rows": self.across} if self.across else {"msd": self.means}
            for key, means in both.items():
                if exists(means.msd):
                    found[words(f"responses.{key}")] = words.fixed(means.msd, decimals_of(means.msd, 3))
        return found | _cvs(self.model)


def _padded(cells: Sequence[str]) -> list[str]:
    """The letters are padded to one width, so that a column's numbers end together."""
    parts = [cell.partition("\xa0") for cell in cells]
    widest = max(len(letters) for _, _, letters in parts)
    return [f"{number}\xa0{letters.ljust(widest, chr(0x2007))}" for number, _, letters in parts]


def _means_by_column(own: Sequence[_MeansColumn]) -> tuple[list[Heading], list[Row]]:
    context, means = own[0].model.context, own[0].means
    cells, footers = [one.cells() for one in own], [one.footer() for one in own]
    keys = list(dict.fromkeys(key for column in sorted(cells, key=len, reverse=True) for key in column))
    below = list(dict.fromkeys(key for footer in sorted(footers, key=len, reverse=True) for key in footer))
    texts = [
        _padded([*(column.get(key, ABSENT) for key in keys), *(footer.get(key, ABSENT) for key in below)])
        for column, footer in zip(cells, footers)
    ]
    rows, lines = [], list(zip(*texts))
    for i, (level, within) in enumerate(keys):
        if means.within and (i == 0 or keys[i - 1][1] != within):
            rows.append(Row([slice_name(context, means, within)], "group"))
        rows.append(Row([cell_name(context, means.factor, level), *lines[i]], "inner" if means.within else "plain"))
    for i, (heading, line) in enumerate(zip(below, lines[len(keys) :])):
        rows.append(Row([heading, *line], "plain" if i else "rule", pinned=True))
    return [Heading(context.names.term(means.factor, True), "text"), *(Heading(one.heading) for one in own)], rows


def _means_by_row(own: Sequence[_MeansColumn]) -> tuple[list[Heading], list[Row]]:
    context, factor = own[0].model.context, own[0].means.factor
    cells, footers = [one.cells() for one in own], [one.footer() for one in own]
    keys, msd = list(dict.fromkeys(key for row in cells for key in row)), context.words("responses.msd")
    texts = zip(*(_padded([row.get(key, ABSENT) for row in cells]) for key in keys))
    rows = [Row([one.heading, *line, footer.get(msd, ABSENT)]) for one, line, footer in zip(own, texts, footers)]
    levels = (Heading(cell_name(context, factor, level), spanner=context.names.term(factor, True)) for level, _ in keys)
    return [_response_heading(context), *levels, Heading(msd)], rows


def _two_way_note(context: Context, means: Means, across: Means) -> str:
    terms = {"factor": context.names.term(means.factor), "within": context.names.term(across.factor)}
    other = named_test(context, across)["test"]
    return context.words("responses.two_way", **terms, **named_test(context, means), other=other)


def means_tables(name: str, models: Sequence[ModelView]) -> Iterator[ReportTable]:
    """The tables have a column for each response, or a row where the responses are many and the levels few."""
    requests: dict[tuple[str | None, ...], list[_MeansColumn]] = {}
    for fit in (model for model in models if model.meaningful):
        for model, means, across in paired_means(fit):
            if model.name == fit.name or not fit.result.means:
                key = means.factor, means.within, means.test, means.control
                requests.setdefault(key, []).append(_MeansColumn(model, means, across))
    for own in requests.values():
        model, means, across = own[0].model, own[0].means, own[0].across
        words, context = model.words, model.context
        by_row = len(own) > _MOST_COLUMNS >= max(len(one.means.levels) for one in own) and not means.within
        notes = [_two_way_note(context, means, across) if across else letters_note(context, means)]
        notes += [words("responses.one_by_one"), *model.means_notes(means), *model.caveats()]
        if averaged := [emphasis(one.model.response()) for one in own if one.hides_interaction]:
            notes.append(words("responses.averaged", names=averaged))
        if any(exists(one.means.msd) for one in own) and model.result.link == "identity":
            notes.append(words("responses.msd_note"))
        if not by_row and len(own) > MOST_SECTIONS:
            notes.append(words("responses.first", shown=MOST_SECTIONS, count=len(own)))
        caption = words("responses.means", subject=subject_of(context, means), model=code(name))
        parts: Sequence[Any] = [own] if by_row else in_even_parts(own[:MOST_SECTIONS], _MOST_COLUMNS)
        for part in parts:
            transformed = [emphasis(one.model.response()) for one in part if one.heading.endswith("‡")]
            medians = [words("responses.medians", names=transformed)] if transformed else []
            columns, rows = _means_by_row(part) if by_row else _means_by_column(part)
            table = without_empty_columns(ReportTable(f"{name} means", caption, columns, rows, notes + medians))
            yield estimates_only(model, table, [*model.means_notes(means), *medians])


def estimates_table(name: str, models: Sequence[ModelView]) -> ReportTable | None:
    """The table has the first few coefficients of the focus, or of the slopes where there is no focus."""
    found = {
        model: {identity(row): row for row in model.coefficients if row.parts and not model.in_basis(row)}
        for model in models
        if model.meaningful
    }
    first = models[0]
    known = {key: row for own in found.values() for key, row in own.items()}
    chosen = [key for key, row in known.items() if not row.parts.keys().isdisjoint(first.asked_about)]
    chosen = chosen or [key for key, row in known.items() if not any(row.parts.values())] or list(known)
    if not (shown := chosen[:_MOST_COEFFICIENTS]):
        return None
    context, words, rows = first.context, first.words, []
    for model, own in found.items():
        cells = (coefficients.effect_cells(model, own[key]) if key in own else [ABSENT] * 3 for key in shown)
        rows.append(Row([model.response(unit=True), *(cell for three in cells for cell in three)]))
    headings = [first.ratio or words("columns.estimate"), words("columns.lower"), words("columns.upper")]
    columns = [Heading(text, spanner=context.names.coefficient(known[key])) for key in shown for text in headings]
    notes = [words("responses.limits", level=context.level), *first.scale_note(known[key] for key in shown)]
    notes += first.caveats()
    more = [words("responses.more_coefficients")] if len(known) > len(shown) else []
    caption = words("responses.estimates", model=code(name))
    table = ReportTable(f"{name} estimates", caption, [_response_heading(context), *columns], rows, notes + more)
    return estimates_only(first, table, more)


def searches_table(name: str, models: Sequence[ModelView]) -> ReportTable:
    context, words, rows = models[0].context, models[0].words, []
    for model in models:
        validation = model.context.results.selections[model.name].validation
        shares = model.result.fit.deviance_explained, validation.cross_validated if validation else None
        kept = context.names.terms(model.result.terms) if model.result.terms else words("responses.no_terms")
        rows.append(Row([model.response(), kept, *(words.fixed(share, 3) for share in shares)]))
    columns = [_response_heading(context), Heading(words("responses.kept"), "text")]
    columns += context.headings("r_squared" if models[0].linear else "deviance_explained")
    columns.append(Heading(words("responses.cross_validated")))
    validated = any(row.cells[-1] != ABSENT for row in rows)
    caption = words("responses.searches", model=code(name))
    notes = [words("responses.searches_note" if validated else "responses.optimistic")]
    return without_empty_columns(ReportTable(f"{name} searches", caption, columns, rows, notes))


def comparisons_table(context: Context, comparisons: Sequence[Comparison]) -> ReportTable:
    """Each test has a row. A comparison without a test has one for its ranking."""
    words, models, rows = context.words, context.results.models, []

    def declared(name: str | None) -> str:
        return code(models[name].declared_as) if name else ABSENT

    for one in comparisons:
        ranked = [context.names.variable(models[one.models[0].name].response), declared(one.best)]
        ranked += [words(f"columns.{one.criterion}") if one.best else ABSENT]
        tests = [
            [declared(t.smaller), declared(t.larger), words(f"tests.{t.test}"), *estimates.test_cells(words, t)]
            for t in one.tests
            if t.df
        ]
        rows += [Row([*([""] * 3 if i else ranked), *test]) for i, test in enumerate(tests or [[ABSENT] * 5])]
    columns = [_response_heading(context), *(Heading(words(f"responses.{key}"), "text") for key in ("best", "by"))]
    columns += context.headings("smaller", "larger", "test", "statistic", "p_value")
    notes = [words("responses.unadjusted")] if any(one.tests for one in comparisons) else []
    notes += test_caveats(context, comparisons)
    return without_empty_columns(ReportTable("comparisons", words("responses.comparisons"), columns, rows, notes))
