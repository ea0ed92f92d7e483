"""Models stand side by side in a comparison, and in the tables that `report.tables` asks for."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeVar

from lmreport.inference import Coefficient
from lmreport.messages import ABSENT, exists, strong
from lmreport.report.context import Context
from lmreport.report.document import Heading, Paragraph, ReportBlock, ReportTable, Row
from lmreport.report.model_view import ModelView
from lmreport.report.names import INTERCEPT, ZERO_PREFIX, Identity, identity, part_of, variables_of
from lmreport.report.sections import estimates
from lmreport.report.without_errors import without_empty_columns

Item = TypeVar("Item")

MOST_PAIRED = 4  # models; of more, each gets one column, with its errors under its estimates
_MOST_STACKED = 8
_MOST_LISTED = 8  # rows of adjustments; of more, those in the same models share a row


@dataclass(frozen=True, eq=False)
class SideBySide:
    """A table `for_paper` has ratios where a link gives them, and says what each model is."""

    context: Context
    models: Sequence[ModelView]
    for_paper: bool
    whole: Sequence[ModelView] = ()  # all the models, if they take several tables

    @cached_property
    def _focus(self) -> set[str]:
        """The table is about these variables, or about all if there are none.

        Means that only a rival was asked for do not narrow it.
        """
        models = self.whole or self.models
        deciding = [model for model in models if self.context.spec.all_models[model.name].focus or model.leads]
        if all(model.focus for model in models):
            deciding = list(models)
        focus = {variable for model in deciding for variable in model.focus}
        if not focus:
            return set()
        return focus.union(*(model.variables for model in models if focus.isdisjoint(model.variables)))

    @cached_property
    def _mixes_responses(self) -> bool:
        return self.for_paper and len({model.response() for model in self.models}) > 1

    def _has_ratio(self, model: ModelView) -> bool:
        return self.for_paper and model.ratio is not None

    def _is_listed(self, model: ModelView, row: Coefficient) -> bool:
        if self.for_paper and model.in_basis(row):
            return False
        if self._focus:
            return not self._focus.isdisjoint(row.parts)
        intercept = row.term.removeprefix(ZERO_PREFIX) == INTERCEPT or part_of(row) not in (None, ZERO_PREFIX)
        return not (intercept and self._has_ratio(model))

    def _pair(self, model: ModelView, row: Coefficient | None) -> list[str]:
        """The pair is the estimate and its error, or the ratio and its limits."""
        words = self.context.words
        if row is None or not model.meaningful:
            return ["", ""]
        value, spread = estimates.cells(words, row, "estimate", "std_error")
        if self._has_ratio(model) and exists(row.estimate):
            value, low, high = estimates.coefficient_ratio_cells(words, row)
            spread = words("margins.limits", low=low, high=high) if low != ABSENT or high != ABSENT else ABSENT
        if not model.result.has_errors:
            return [value, ""]
        if self.context.spec.report.stars:
            return [value + estimates.stars(row.p_value), spread]
        return [strong(value) if row.conf_low * row.conf_high > 0 and not self.for_paper else value, spread]

    @cached_property
    def _listed(self) -> list[list[Coefficient]]:
        return [[row for row in model.coefficients if self._is_listed(model, row)] for model in self.models]

    def _coefficient_rows(self) -> list[Row]:
        context, indexed = self.context, [{identity(row): row for row in own} for own in self._listed]

        def cells(key: Identity) -> list[str]:
            return [cell for model, own in zip(self.models, indexed) for cell in self._pair(model, own.get(key))]

        rows = estimates.in_term_order(row for own in self._listed for row in own)
        entries = ((row, cells(identity(row))) for row in rows)
        levels = estimates.levels_of(context, (model.name for model in self.models))
        return estimates.coefficient_rows(context, levels, entries, [])

    def _across(self, label: str, cells: Sequence[str], style: Literal["plain", "inner", "rule"] = "plain") -> Row:
        return Row([label, *(text for cell in cells for text in (cell, ""))], style, pinned=True)

    def _unlisted(self, model: ModelView, listed: Sequence[Coefficient]) -> list[str]:
        """This names what the model has beside its listed coefficients."""
        names, shown = self.context.names, {row.term for row in listed}
        terms = [names.term(term) for term in model.result.terms if term not in shown]
        for term in (term for part in model.parts[:-1] for term in part.result.terms):
            if self._focus and self._focus.isdisjoint(variables_of(term)):
                terms.append(names.in_part(ZERO_PREFIX, names.term(term)))
        return terms + model.texts("unlisted_terms")

    def _adjustment_rows(self) -> Iterator[Row]:
        words, each = self.context.words, list(map(self._unlisted, self.models, self._listed))
        names = dict.fromkeys(name for own in each for name in own)
        groups: dict[object, list[str]] = {}
        for name in names:
            key = tuple(name in own for own in each) if len(names) > _MOST_LISTED else name
            groups.setdefault(key, []).append(name)
        if groups:
            yield Row([words("side.included")], "group", pinned=True)
        for group in groups.values():
            cells = [words("side.yes" if group[0] in own else "side.no") for own in each]
            yield self._across(words.format_field(group, ""), cells, "inner")

    def _fit_rows(self) -> Iterator[Row]:
        words, models = self.context.words, self.models
        yield self._across(words("columns.n"), [words.number(model.result.fit.n) for model in models], "rule")
        if any(clusters := [model.result.clusters for model in models]):
            yield self._across(words("side.clusters"), [words.number(count) if count else "" for count in clusters])
        linear = [exists(model.result.fit.r_squared) for model in models]
        shares = ["r_squared", "adj_r_squared"] if any(linear) and (all(linear) or self.for_paper) else []
        shares += ["r_squared_within", "r_squared_marginal"]
        for name in shares if all(linear) else [*shares, "deviance_explained"]:
            values = [getattr(m.result.fit, name) if m.meaningful else math.nan for m in models]
            if name == "deviance_explained" and self.for_paper:
                values = [math.nan if has_r_squared else value for has_r_squared, value in zip(linear, values)]
            if any(map(exists, values)):
                yield self._across(words(f"columns.{name}"), [words.share(v, 3) if exists(v) else "" for v in values])

    def _title(self, model: ModelView) -> str:
        title = model.marked(model.name if self.for_paper else " = ".join(model.aliases))
        return f"{title}: {model.response()}" if self._mixes_responses and len(self.models) <= MOST_PAIRED else title

    def _columns(self) -> list[Heading]:
        context, columns = self.context, self.context.headings("term")
        for model in self.models:
            if self._has_ratio(model):
                interval = context.words("columns.interval", level=context.level)
                columns += [Heading(model.ratio or "", "number", self._title(model))]
                columns += [Heading(interval, "centre", self._title(model))]
            else:
                columns += context.headings("estimate", "std_error", spanner=self._title(model))
        return columns

    def _notes(self) -> Iterator[str]:
        context, words, models = self.context, self.context.words, self.models
        below, ratios = "_below" if len(models) > MOST_PAIRED else "", list(map(self._has_ratio, models))
        shown = [ratio for ratio, model in zip(ratios, models) if model.result.has_errors]
        if below and len(set(shown)) > 1:
            yield words("side.both_below", level=context.level)
        else:
            for ratio in sorted(set(shown)):
                yield words(f"side.limits{below}" if ratio else f"side.errors{below}", level=context.level)
        if with_ratios := [(model, own) for model, own in zip(models, self._listed) if self._has_ratio(model)]:
            yield from with_ratios[0][0].doubling_note(row for _, own in with_ratios for row in own)
        if context.spec.report.stars and shown:
            yield from estimates.stars_note(words, (row for own in self._listed for row in own))
        elif not self.for_paper:
            yield words("side.bold", level=context.level)
        yield from dict.fromkeys(n for m in filter(self._has_ratio, models) for n in m.texts("side_by_side_ratios"))
        named = self._by_note(lambda model: model.texts("side_by_side"))
        if self.for_paper or len({(model.result.link, model.result.response) for model in models}) > 1:
            named |= self._by_note(lambda m: [words("side.kind", kind=m.description, response=m.response(unit=True))])
        yield from (words("side.for_models", models=names, note=note) for note, names in named.items())
        explained = [one.result for one in models if one.meaningful and exists(one.result.fit.deviance_explained)]
        if not self._mixes_responses and len({result.family for result in explained}) > 1:
            yield words("side.families")
        if failed := [model.name for model in models if not model.meaningful]:
            yield words("side.failed", models=failed)
        for note, names in self._by_note(ModelView.caveats).items():
            common = len(names) == len(models) or note == words("notes.selected")
            yield note if common else words("side.for_models", models=names, note=note)

    def _by_note(self, notes_of: Callable[[ModelView], Sequence[str]]) -> dict[str, list[str]]:
        """Each note maps to the names of the models that need it."""
        needing: dict[str, list[str]] = {}
        for model in self.models:
            for note in notes_of(model):
                needing.setdefault(note, []).append(model.name)
        return needing

    def _heading_rows(self) -> Iterator[Row]:
        """Stacked models have one heading each, so these rows say what their numbers are."""
        words = self.context.words
        if self._mixes_responses:
            yield self._across(words("side.response"), [model.response() for model in self.models])
        if any(map(self._has_ratio, self.models)):
            yield self._across("", [model.ratio or words("columns.estimate") for model in self.models])

    def table(self, name: str, caption: str) -> ReportTable:
        rows = [*self._coefficient_rows(), *self._adjustment_rows(), *self._fit_rows()]
        columns = self._columns()
        if len(self.models) > MOST_PAIRED:
            columns = [columns[0], *(Heading(one.spanner, "centre") for one in columns[1::2])]
            rows = _stacked([*self._heading_rows(), *rows])
        table = ReportTable(name, caption, columns, rows, list(self._notes()))
        return table if all(model.result.has_errors for model in self.models) else without_empty_columns(table)


def _stacked(rows: Sequence[Row]) -> list[Row]:
    """Each model's second cell moves to a row of its own, in parentheses."""
    stacked = []
    for row in rows:
        stacked.append(Row([row.cells[0], *row.cells[1::2]], row.style, row.pinned))
        if any(row.cells[2::2]):
            stacked.append(Row(["", *(cell and f"({cell})" for cell in row.cells[2::2])], row.style, row.pinned))
    return stacked


def in_even_parts(models: Sequence[Item], most: int) -> list[Sequence[Item]]:
    count = math.ceil(len(models) / most)
    return [models[i * len(models) // count : (i + 1) * len(models) // count] for i in range(count)]


def _requested_tables(context: Context, group: str | None = None) -> Iterator[ReportTable]:
    for caption, names in context.spec.report.tables.items():
        title = caption if group is None else f"{caption}: {context.group(group)}"
        for models in in_even_parts([context.model(name) for name in names[: context.most_models]], _MOST_STACKED):
            yield SideBySide(context, models, for_paper=True).table(title, title)


def blocks(context: Context) -> Iterator[ReportBlock]:
    if context.spec.by is None:
        yield from _requested_tables(context)
    for group, results in context.results.groups.items() if context.spec.report.tables else ():
        yield from _requested_tables(context.within(group), group) if results.models else ()
    count = max(map(len, context.spec.report.tables.values()), default=0)
    if context.most_models and count > context.most_models:
        yield Paragraph(context.words("responses.first", shown=context.most_models, count=count), "aside")
