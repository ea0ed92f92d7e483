"""An analysis gets its plot data from the samples that its fits already hold, and from the holdout."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lmreport.blocks import Array, Rows, Table, level_order, sample, stream
from lmreport.design.frame import SAMPLE_ROWS
from lmreport.formula import names_in, quote
from lmreport.formula.tree import coded_column
from lmreport.inference import coefficient_table, transformation_of
from lmreport.models import Fitted, Observed
from lmreport.plot_data import summaries
from lmreport.plot_data.associations import MOST_PREDICTORS, association, clearest, round_steps
from lmreport.plot_data.effects import MOST_EFFECTS, compared_curves, effect, pairings, per_exposure
from lmreport.plot_data.focal_predictors import FocalPredictor, predictors_of
from lmreport.plot_data.groups import caterpillars, group_lines
from lmreport.plot_data.performance import calibration_and_roc, held_out
from lmreport.plot_data.residuals import residuals_of
from lmreport.plot_data.rootogram import rootogram
from lmreport.plot_data.types import ModelPlotData, Overview, PlotData, Relation, Scale
from lmreport.results import ModelResult, Results
from lmreport.spec import Spec

_FEW_MODELS = 5
_MOST_PLOTTED = 12
_MOST_RELATIONS = 11


@dataclass(frozen=True, eq=False)
class Analysis:
    """Plot data is made from an analysis while its fits and rows are still at hand."""

    spec: Spec
    results: Results
    fits: Mapping[str, Fitted]  # of models and selections
    extremes: Mapping[str, Table]  # each model's rows that stand out by any measure
    holdout: Rows[Table] | None


def _plotted_models(results: Results) -> list[str]:
    distinct = [name for name, model in results.models.items() if model.same_fit_as is None]
    chosen = [*(preferred.name for preferred in results.preferred), *results.selections]
    originals = dict.fromkeys(results.models[name].same_fit_as or name for name in chosen if name in results.models)
    return distinct if len(distinct) <= _FEW_MODELS else list(originals)[:_MOST_PLOTTED]


def _of_interest_first(
    fit: Fitted, predictors: Sequence[FocalPredictor], focus: Sequence[FocalPredictor]
) -> list[FocalPredictor]:
    """The focus comes first, then what it interacts with, then the clearest.

    In an experiment without a focus, blocks may well be the clearest factor, and crossed factors are the treatments.
    """
    chosen = clearest(fit, predictors)
    if focus:
        partners = [other for other in predictors if any(map(other.interacts, focus))]
        return list(dict.fromkeys([*focus, *partners, *chosen]))[: max(MOST_PREDICTORS, len(focus))]
    if all(focal.levels for focal in chosen):
        return sorted(chosen, key=lambda focal: not any(map(focal.interacts, chosen)))
    return chosen


def _focus(predictors: Sequence[FocalPredictor], results: Sequence[ModelResult]) -> list[FocalPredictor]:
    labels = next(filter(None, (result.focus for result in results)), ())
    found = (one for label in labels for one in predictors if any(v.label == label for v in one.variables))
    return list(dict.fromkeys(found))


def _results_of(results: Results, name: str) -> list[ModelResult]:
    """A fit has results under each of its names. The one that the summary leads with comes first."""
    leading = {preferred.name for preferred in results.preferred}
    names = [other for other, model in results.models.items() if name in (other, model.same_fit_as)]
    return [results.models[other] for other in sorted(names, key=lambda other: other not in leading)]


def _part(part: Fitted, anova_type: int, confidence: float) -> ModelPlotData:
    """One part of a model has its own sentences, and no figures."""
    predictors, table = predictors_of(part), coefficient_table(part, confidence)
    anova = part.anova(anova_type) if anova_type else ()
    found = tuple(association(part, one, predictors, table, anova, confidence) for one in clearest(part, predictors))
    return ModelPlotData(found, len(predictors), round_steps(predictors))


def _model(analysis: Analysis, name: str, holdout: Table | None) -> ModelPlotData:
    spec, fit, confidence = analysis.spec, analysis.fits[name], analysis.spec.confidence
    predictors = predictors_of(fit) if fit.converged else []
    results = _results_of(analysis.results, name)
    focus = _focus(predictors, results)
    chosen = _of_interest_first(fit, predictors, focus)
    pairs = pairings(chosen[:MOST_EFFECTS], predictors, focus)[:MOST_EFFECTS]
    effects = [effect(fit, along, by, len(predictors), confidence) for along, by in pairs]
    table, anova = results[0].coefficients, results[0].anova
    calibration, roc = calibration_and_roc(fit, confidence)
    found = ModelPlotData(
        associations=tuple(association(fit, focal, predictors, table, anova, confidence) for focal in chosen),
        predictors=len(predictors),
        steps=round_steps(predictors),
        effects=tuple(one for one in effects if any(np.isfinite(curve.y).any() for curve in one.curves)),
        effects_omitted=len(predictors) - len({focal for pair in pairs for focal in pair if focal}),
        rows=len(fit.frame.sample),
        calibration=calibration,
        roc=roc,
        holdout=None if holdout is None else held_out(fit, holdout, confidence),
    )
    if isinstance(fit, Observed) and fit.reliable:
        random = stream(spec.seed, "residuals", name)
        residuals = residuals_of(fit, analysis.extremes[name], chosen, spec.data.id, random)
        found = replace(found, residuals=residuals, rootogram=rootogram(fit))
    if fit.converged:
        parts = {key: _part(part, results[0].anova_type, confidence) for key, part in fit.parts.items()}
        found = replace(found, caterpillars=caterpillars(fit, confidence), group_lines=group_lines(fit), parts=parts)
    return found


def _two_valued(values: Array) -> bool:
    known = values[np.isfinite(values)]
    return bool(((known == known.min()) | (known == known.max())).all())


def _overview(analysis: Analysis, name: str) -> Overview:
    fit, fits = analysis.fits[name], analysis.fits.values()
    table, response = fit.frame.sample, fit.design.response
    y, weight, _ = response(table)
    rate = bool(fit.design.offsets) and fit.link.name == "log" and fit.family.support != "proportion"
    y = per_exposure(fit) if rate else y
    trials = weight if fit.family.support == "proportion" else None
    coded = {coded_column(node) for other in fits for node in other.design.formula.variables.values()}

    def against(column: str) -> Relation:
        values = table[column]
        grouping = column in coded or (values.kind == "number" and _two_valued(values.values))
        if values.kind in ("number", "date") and not grouping:
            scale, x = Scale(quote(column), date=values.kind == "date"), values.values
        else:
            counts, factor = values.counts(), values.as_factor()
            levels = tuple(level for level in factor.levels if level in counts) if factor.ordered else ()
            scale = summaries.factor_scale(quote(column), levels or level_order(counts))
            x = values.codes(scale.levels)
        return summaries.relation(scale, x, y, trials, analysis.spec.confidence)

    own = names_in(*(node for other in fits for node in other.design.response.nodes))
    models = analysis.spec.all_models.values()
    aside = {*own, analysis.spec.by, *(column for model in models for column in (model.weights, *model.clusters))}
    aside |= {*names_in(*fit.design.offsets)}
    described = (column.name for column in analysis.results.data.columns if column.name not in aside)
    named = dict.fromkeys([*fit.design.predictors, *described])
    columns = [column for column in named if column in table.columns and not table[column].missing().all()]
    relations = tuple(map(against, columns[:_MOST_RELATIONS]))
    histogram = None if fit.problem.binary else summaries.histogram(y)
    return Overview(name, histogram, relations, len(columns) - len(relations), len(table))


def gather_plot_data(analysis: Analysis) -> PlotData:
    results, spec, holdout = analysis.results, analysis.spec, None
    if analysis.holdout is not None:
        holdout = sample(analysis.holdout, results.data.rows_held_out, SAMPLE_ROWS, spec.seed)
    single = [one for one in results.preferred if not results.models[one.name].declared_as]
    with np.errstate(all="ignore"):
        compared = {
            one.name: compared_curves({row.name: analysis.fits[row.name] for row in one.models}, spec.confidence)
            for one in results.comparisons[:_MOST_PLOTTED]
        }
        return PlotData(
            overviews=tuple(_overview(analysis, preferred.name) for preferred in single[:_FEW_MODELS]),
            models={name: _model(analysis, name, holdout) for name in _plotted_models(results)},
            compared_curves={name: found for name, found in compared.items() if found},
            transformations={name: found for name, fit in analysis.fits.items() if (found := transformation_of(fit))},
        )
