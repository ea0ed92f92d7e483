"""The ANOVA table tests each of a model's terms."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lmreport.messages import ABSENT, decimals_of, exists
from lmreport.models import RESIDUALS, AnovaRow
from lmreport.report.document import Heading, ReportTable, Row
from lmreport.report.model_view import ModelView
from lmreport.report.sections import estimates


@dataclass(frozen=True, eq=False)
class AnovaTable:
    """A kind of model whose ANOVA has other rows names a subclass in its `KindReport`."""

    model: ModelView

    @property
    def has_denominators(self) -> bool:
        """This is true if a column gives each test's own denominator degrees of freedom."""
        return self.model.result.df_method is not None

    def source_name(self, row: AnovaRow) -> str:
        return self.model.context.names.term(row.name)

    def coefficients_of_variation(self) -> dict[str, float]:
        """This returns each error's coefficient of variation, in per cent, by the error's heading."""
        return {self.model.words("columns.cv_percent"): self.model.result.fit.cv_percent}

    def _present(self, *fields: str) -> list[str]:
        return [name for name in fields if any(exists(getattr(row, name)) for row in self.model.result.anova)]

    @cached_property
    def _deviance_is_statistic(self) -> bool:
        """The deviance is the statistic if the tests have no dispersion to divide it by."""
        only_deviance = self._present("sum_sq", "mean_sq", "deviance") == ["deviance"]
        return only_deviance and not self.model.t_tests and self.model.result.fit.dispersion == 1

    @cached_property
    def _sums(self) -> list[str]:
        return [] if self._deviance_is_statistic else self._present("sum_sq", "mean_sq", "deviance")

    @cached_property
    def _effect_sizes(self) -> list[str]:
        return ["effect_size" if self.model.linear else "deviance_share" for _ in self._present("effect_size")]

    def cells(self, name: str, row: AnovaRow, tested: bool = False) -> list[str]:
        """This returns a row's cells. A missing number is a dash in a `tested` term, and a blank in any other row."""
        words, decimals = self.model.words, decimals_of(self.model.result.fit.dispersion, 3)
        decimals = decimals if self.model.linear else max(2, decimals)
        texts = [*(words.fixed(getattr(row, key), decimals) for key in self._sums), *estimates.test_cells(words, row)]
        texts += [words.p_value(row.effect_size) for _ in self._effect_sizes]
        denominator = [estimates.degrees_text(words, row.df_denominator)] if self.has_denominators else []
        return [name, words.number(row.df), *denominator, *(t if tested or t != ABSENT else "" for t in texts)]

    def source_rows(self, row: AnovaRow, tested: bool = True) -> list[Row]:
        """A source has its own row, and those of any trend that splits its test."""
        model = self.model
        pinned = bool(model.focus) and model.is_focal(row.name)
        rows = [Row(self.cells(self.source_name(row), row, tested), pinned=pinned)]
        trends = (one.tests for one in model.result.trends.values() if (one.factor, one.within) == (row.name, None))
        for test in next(trends, ()):
            part = AnovaRow.of(test, sum_sq=test.sum_sq, mean_sq=test.sum_sq / test.df)
            rows.append(Row(self.cells(model.words(f"trends.{test.part}"), part), "inner"))
        return rows

    def regression(self) -> tuple[Sequence[AnovaRow], float]:
        """This returns the sources that precede the regression as a whole, and its sum of squares after them."""
        return (), self.model.result.fit.ss_model

    def _partition(self) -> list[AnovaRow]:
        """The partition lists the sources that add up to the total sum of squares, and the total.

        An experiment has no row for the regression, which its readers would take for the trend of a dose.
        """
        fit, words, (before, explained) = self.model.result.fit, self.model.words, self.regression()
        df = int(fit.f_df) if exists(fit.f_df) else 0
        mean = explained / df if df else fit.f_statistic
        whole = AnovaRow(words("names.regression"), df, explained, mean)
        whole = replace(whole, statistic=fit.f_statistic, p_value=fit.f_p_value)
        residuals = replace(self.model.result.anova[-1], name=words("names.residuals"))
        total = AnovaRow(words("names.total"), sum(row.df for row in (*before, whole, residuals)), fit.ss_total)
        return [*before, residuals, total] if self.model.experiment else [*before, whole, residuals, total]

    @property
    def _is_partitioned(self) -> bool:
        return self.model.sums_of_squares and self.model.result.anova[-1].name == RESIDUALS

    def rows(self) -> Iterator[Row]:
        anova = self.model.result.anova
        for row in anova[:-1] if self._is_partitioned else anova:
            yield from self.source_rows(row)
        for i, row in enumerate(self._partition() if self._is_partitioned else ()):
            yield Row(self.cells(row.name, row), "plain" if i else "rule")

    def notes(self, common: list[str]) -> Iterator[str]:
        """This yields the `common` notes of every ANOVA, with those on this one's errors."""
        words, result = self.model.words, self.model.result
        yield from common
        if self.has_denominators:
            yield words("mixed.anova_note")
            if "mean_sq" in self._sums:
                yield words("mixed.anova_squares")
            crossed = {variable for term in self.model.interactions for variable in term}
            if result.anova_type > 1 and not crossed <= self.model.levels.keys():
                yield words("mixed.anova_at_zero")
        if self._is_partitioned and self.model.has_cv and exists(result.fit.cv_percent):
            yield words("notes.cv", cv=words.percent(result.fit.cv_percent / 100, 1))

    def _common_notes(self, rows: Sequence[Row]) -> Iterator[str]:
        words, result = self.model.words, self.model.result
        if len(result.terms) > 1:
            additive = result.anova_type == 2 and not self.model.interactions
            yield words("notes.anova_additive" if additive else f"notes.anova_{result.anova_type}")
        yield from (words(f"notes.{key}") for key in self._effect_sizes)
        if "mean_sq" in self._sums and result.std_errors != "model":
            yield words("notes.anova_robust")
        if any(row.style == "inner" for row in rows):
            yield words("trends.successive")

    def table(self) -> ReportTable:
        model, headings, rows = self.model, self.model.context.headings, list(self.rows())
        columns = [
            *headings("source", "df", *(["df_denominator"] if self.has_denominators else []), *self._sums),
            *(headings("deviance_test") if self._deviance_is_statistic else [Heading(model.joint_statistic)]),
            model.p_heading(),
            *headings(*self._effect_sizes),
        ]
        key = "anova" if "sum_sq" in self._sums else "deviance" if exists(model.result.fit.deviance) else "wald"
        notes = [*self.notes(list(self._common_notes(rows))), *model.caveats()]
        return model.table(key, columns, rows, notes, type="I" * model.result.anova_type)


def anova_of(model: ModelView) -> AnovaTable:
    return next((kind.anova for kind in model.kinds if kind.anova), AnovaTable)(model)


def anova_table(model: ModelView) -> ReportTable | None:
    return anova_of(model).table() if model.result.anova and model.result.terms and model.meaningful else None
