"""The errors of a model with `Error()` are named by letters, as in a textbook's split plot."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from string import ascii_lowercase

from lmreport.messages import emphasis, exists
from lmreport.models import RESIDUALS, AnovaRow, Stratum
from lmreport.report.document import Row
from lmreport.report.kinds import WITH_GROUP_EFFECTS, KindReport, Tile
from lmreport.report.kinds.mixed import group_checks
from lmreport.report.model_view import ModelView
from lmreport.report.sections.anova import AnovaTable


def _errors(model: ModelView) -> dict[str, Stratum]:
    """The errors are keyed by their letters. Blocks, whose mean square tests nothing, are not among them."""
    result = model.result
    used = {row.stratum for row in result.anova if not _is_error(row)}
    blocks = len(result.strata) > 2 and result.strata[0].name not in used
    return dict(zip(ascii_lowercase, result.strata[blocks:]))


def _is_error(row: AnovaRow) -> bool:
    return row.stratum is not None and row.name in (RESIDUALS, f"{RESIDUALS} {row.stratum}")


def _units(model: ModelView, error: Stratum) -> str:
    if error is model.result.strata[-1]:
        return model.words("strata.within")
    return model.words("strata.between", grouping=emphasis(model.context.names.term(error.name)))


class _StrataAnova(AnovaTable):
    """Each error has a row of its own, under the terms that it tests."""

    has_denominators = False

    def source_name(self, row: AnovaRow) -> str:
        model, names, stratum = self.model, self.model.context.names, row.stratum or ""
        if not _is_error(row):
            return names.term(row.name if row.name in model.result.terms else row.name.removesuffix(f" {stratum}"))
        letter = next((letter for letter, error in _errors(model).items() if error.name == stratum), None)
        return model.words("strata.error", letter=letter) if letter else names.term(stratum)

    def coefficients_of_variation(self) -> dict[str, float]:
        return {self.model.words("responses.cv", letter=a): one.cv_percent for a, one in _errors(self.model).items()}

    def rows(self) -> Iterator[Row]:
        result, after_error = self.model.result, False
        for row in result.anova:
            first, *trend = self.source_rows(row, tested=not _is_error(row))
            yield from (replace(first, style="rule") if after_error else first, *trend)
            after_error = _is_error(row)
        total = AnovaRow(self.model.words("names.total"), result.fit.n - 1, result.fit.ss_total)
        yield Row(self.cells(total.name, total), "rule")

    def notes(self, common: list[str]) -> Iterator[str]:
        words = self.model.words
        yield words("strata.tested")
        for letter, error in _errors(self.model).items():
            cv = words("strata.cv", letter=letter, cv=words.percent(error.cv_percent / 100, 1))
            units, shown = _units(self.model, error), self.model.has_cv and exists(error.cv_percent)
            yield words("strata.defined", letter=letter, units=units, cv=cv if shown else "")
        yield from common


def _cv_tiles(model: ModelView) -> Iterator[Tile]:
    for letter, error in _errors(model).items():
        if model.has_cv and exists(error.cv_percent):
            yield model.words.percent(error.cv_percent / 100, 1), model.words("strata.tile", letter=letter)


def _methods(model: ModelView) -> Iterator[str]:
    errors = [model.words("strata.named", letter=a, units=_units(model, e)) for a, e in _errors(model).items()]
    yield model.words("strata.method", errors="; ".join(errors))


REPORT = KindReport(
    texts={
        "methods": _methods,
        "crude": "panels.crude",
        "predictions": "mixed.predictions",
        "ranking": "mixed.refitted",
    },
    blocks={"checks": group_checks},
    tiles={"fit": _cv_tiles},
    reworded=WITH_GROUP_EFFECTS,
    group_effects=True,
    single_error=False,
    anova=_StrataAnova,
)
