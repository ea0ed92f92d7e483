"""This module holds what the report says of absorbed effects."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from lmreport.messages import emphasis, exists
from lmreport.models import AnovaRow
from lmreport.report.document import Paragraph, ReportBlock
from lmreport.report.figures.effects import coefficient_figure, has_intervals, main_effects
from lmreport.report.figures.grouping import grouping_name
from lmreport.report.kinds import WITH_GROUP_EFFECTS, KindReport, Tile
from lmreport.report.model_view import ModelView
from lmreport.report.sections.anova import AnovaTable


def _names(model: ModelView) -> list[str]:
    return [grouping_name(model, one.name) for one in model.result.absorbed]


def _factors(model: ModelView) -> list[str]:
    factors = zip(_names(model), model.result.absorbed)
    return [model.words("panels.factor", name=emphasis(name), count=one.levels) for name, one in factors]


def _explanation(model: ModelView) -> Iterator[str]:
    words, result = model.words, model.result
    yield words("panels.introduction", factors=_factors(model))
    first = next((one for one in model.context.leading if one.result.absorbed and one.result.terms), model)
    if result.terms and first.name in model.aliases:  # one explanation serves all the models
        yield words("panels.slopes")
    total = sum(one.levels for one in result.absorbed)
    if result.absorbed_df <= total - len(result.absorbed):
        yield words("panels.redundant", free=result.absorbed_df, total=total)
    if result.terms and model.meaningful and exists(result.fit.r_squared_within):
        yield words("panels.within", overall=result.fit.r_squared, within=result.fit.r_squared_within)
    if result.terms and result.std_errors != "cluster":
        yield words("panels.unclustered")
    if not result.absorbed_leverage:
        yield words("panels.no_leverage")


def _fit_tiles(model: ModelView) -> Iterator[Tile]:
    words, fit = model.words, model.result.fit
    if model.result.terms and exists(fit.deviance_explained):
        yield words.percent(fit.deviance_explained, 1), words("panels.with_effects", text=model.explained)
    if model.result.terms and exists(fit.r_squared_within):
        yield words.percent(fit.r_squared_within, 1), words("panels.tile")


def _differences_figure(model: ModelView) -> Iterator[ReportBlock | None]:
    """Where only the differences between levels have errors, they say more than the levels without intervals."""
    effects = main_effects(model) if model.meaningful else ()
    if any(effect.scale.levels and not has_intervals(effect) for effect in effects):
        yield coefficient_figure(model, focused=True)


def _methods(model: ModelView) -> Iterator[str]:
    yield model.words("panels.method", factors=_factors(model))
    if any(finding.values.get("factors") for finding in model.findings if finding.code == "rows_dropped"):
        yield model.words("panels.method_dropped")


class _AbsorbedAnova(AnovaTable):
    def regression(self) -> tuple[Sequence[AnovaRow], float]:
        result, within = self.model.result, self.model.result.fit.r_squared_within
        explained = result.anova[-1].sum_sq * within / max(1 - within, 1e-16)
        df, absorbed = result.absorbed_df - 1, max(result.fit.ss_model - explained, 0)
        return [AnovaRow(self.model.words("panels.source"), df, absorbed, absorbed / df)] if df else [], explained


REPORT = KindReport(
    texts={
        "summary": lambda model: [model.words("panels.summary", factors=_factors(model))],
        "methods": _methods,
        "crude": "panels.crude",
        "predictions": "panels.predictions",
        "validation": "validation.within",
        "values": "panels.average",
        "adjustments": _names,
        "equation_terms": lambda model: (model.words("panels.effect", name=emphasis(name)) for name in _names(model)),
        "unlisted_terms": lambda model: (model.words("side.absorbed", name=name) for name in _names(model)),
    },
    blocks={
        "summary_figure": _differences_figure,
        "introduction": lambda model: [Paragraph(" ".join(_explanation(model)))],
    },
    tiles={"fit": _fit_tiles},
    reworded=WITH_GROUP_EFFECTS,
    group_effects=True,
    anova=_AbsorbedAnova,
)
