"""Sections are made from a `Context`, which is the whole run, and from views of its models."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from lmreport.findings import Finding
from lmreport.messages import Words, decimals_of, words_in
from lmreport.plot_data import PlotData, Scale
from lmreport.report.document import Alert, Heading, Markdown, ReportBlock, folded
from lmreport.report.model_view import ModelView
from lmreport.report.names import Names, date_text
from lmreport.results import Changes, Results
from lmreport.spec import Source, Spec

MOST_SECTIONS = 40  # responses that get a section, or a column of a table

# These keys under `columns` in the catalogue head text. All others head numbers.
_TEXT_COLUMNS = frozenset(
    "assumption equations group grouping hypothesis larger letters model move pair predictors "  # noqa: SIM905
    "preferred rank row runner_up smaller source step term terms test variable varies verdict warnings".split()
)


@dataclass(frozen=True, eq=False)
class Context:
    spec: Spec
    source: Source
    results: Results
    plot_data: PlotData | None = None
    group_plot_data: Mapping[str, PlotData] = field(default_factory=dict)
    changes: Changes | None = None
    steps: Mapping[str, float] = field(default_factory=dict)  # of the predictors that all groups tell alike

    @cached_property
    def words(self) -> Words:
        return words_in(self.spec.language).judging_at(1 - self.spec.confidence)

    @cached_property
    def names(self) -> Names:
        return Names(self.results.data.columns, self.words)

    @cached_property
    def level(self) -> str:
        """This is the confidence level as text, such as "95%"."""
        return self.words("number.percent", value=self.words.short(100 * self.results.provenance.confidence, 6))

    @property
    def alpha(self) -> float:
        """Alpha is the significance level of the tests."""
        return 1 - self.results.provenance.confidence

    @property
    def significance(self) -> str:
        """This is the significance level as text, such as "5%"."""
        return self.words("number.percent", value=self.words.short(100 * self.alpha, 6))

    @cached_property
    def focus(self) -> set[str]:
        """The focus holds the variables that any model singles out."""
        return {variable for model in self.results.models.values() for variable in model.focus}

    @cached_property
    def names_of_fit(self) -> dict[str, list[str]]:
        """This maps each fit's first name to all its names."""
        found: dict[str, list[str]] = {}
        for name, model in self.results.models.items():
            found.setdefault(model.same_fit_as or name, []).append(name)
        return found

    @cached_property
    def findings_of_fit(self) -> dict[str, list[Finding]]:
        """This maps each fit's first name to the findings under all its names."""
        found: dict[str, list[Finding]] = {}
        for finding in self.results.findings:
            if finding.model and finding.model in self.results.models:
                found.setdefault(self.results.models[finding.model].same_fit_as or finding.model, []).append(finding)
        return found

    @cached_property
    def many_responses(self) -> bool:
        """This is true if some formula has many responses."""
        parts = (self.results, *self.results.groups.values())
        return any(model.declared_as for own in parts for model in own.models.values())

    @property
    def most_models(self) -> int | None:
        """A list or a table may name this many models. There is a limit only with many responses."""
        return MOST_SECTIONS if self.many_responses else None

    @property
    def full(self) -> bool:
        return self.spec.report.detail == "full"

    def secondary(self, title: str, blocks: Iterable[ReportBlock | None]) -> list[ReportBlock]:
        """Secondary blocks are folded unless the report is full. `title` is a key of the catalogue."""
        return list(filter(None, blocks) if self.full else folded(self.words(title), blocks))

    def limits(self) -> list[Heading]:
        """This returns the headings of a confidence interval's two columns."""
        return self.headings("lower", "upper", spanner=self.words("columns.interval", level=self.level))

    def headings(self, *keys: str, spanner: str = "") -> list[Heading]:
        return [Heading(self.words(f"columns.{k}"), "text" if k in _TEXT_COLUMNS else "number", spanner) for k in keys]

    @cached_property
    def _views(self) -> dict[str, ModelView]:
        return {name: ModelView(self, name) for name in self.results.models}

    def model(self, name: str) -> ModelView:
        return self._views[name]

    @cached_property
    def preferred(self) -> set[str]:
        return {one.name for one in self.results.preferred}

    @property
    def leading(self) -> list[ModelView]:
        """The leading models are the preferred ones, one for each response."""
        return [self.model(one.name) for one in self.results.preferred]

    def within(self, group: str) -> Context:
        results = self.results.groups[group]
        data = replace(results.data, columns=results.data.columns or self.results.data.columns)
        plot_data = self.group_plot_data.get(group)
        return Context(self.spec, self.source, replace(results, data=data), plot_data, steps=self._commonest_steps)

    @cached_property
    def _commonest_steps(self) -> dict[str, float]:
        counts = Counter(
            (association.scale.name, contrast.step)
            for plot_data in self.group_plot_data.values()
            for model in plot_data.models.values()
            for association in model.associations
            for contrast in association.contrasts[:1]
            if association.kind == "step"
        )
        return dict(step for step, _ in reversed(counts.most_common()))

    def group(self, name: str) -> str:
        """A group gets a name such as "Month 5"."""
        return self.words("groups.named", by=self.names.column(self.spec.by or ""), level=self.names.level(name))

    def value(self, scale: Scale, value: str | float) -> str:
        """A value reads as a level, a date, or a number with its unit and the digits that its column's spread needs.

        What may be a calendar year has no mark for thousands.
        """
        if isinstance(value, str):
            return self.names.level(value)
        column = self.names.plain(scale.name)
        rounded = round(value, max(0, decimals_of(column.sd, 3))) if column else float(f"{value:.4g}")
        if scale.date:
            return date_text(value)
        years = column and 1800 < column.mean < 2200 and column.sd < 100 and rounded == round(rounded)
        return with_unit(f"{rounded:.0f}" if years else self.words.short(rounded, 10), self.names.unit(scale.name))

    def alerts(self, findings: Iterable[Finding]) -> list[Alert]:
        """Each finding gets an alert, and the most severe come first."""
        alerts = [self.alert(one.code, one.severity, self.words.finding(one)) for one in findings]
        return sorted(alerts, key=lambda alert: ("failure", "warning", "note").index(alert.level))

    def alert(self, code: str, severity: Literal["warning", "note"], text: str) -> Alert:
        return Alert("failure" if code in self.results.failed_on else severity, self.title_of(code), text)

    def title_of(self, code: str) -> str:
        return self.words(f"findings.{code}.title")


Blocks = Callable[[Context], Iterable[ReportBlock | None]]  # makes a section


def with_unit(number: str, unit: str) -> str:
    return f"{number}\xa0{unit}" if unit not in ("", "%", "°") else number + unit


def described(text: str | None) -> list[ReportBlock]:
    return [Markdown(text)] if text else []
