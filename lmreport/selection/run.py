"""This module runs one selection: the search, its model average and its resamples."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from operator import methodcaller

import numpy as np

from lmreport import limits
from lmreport.blocks import Array
from lmreport.errors import DataError
from lmreport.findings import note, warning
from lmreport.inference import AveragedPredictor, average_coefficients
from lmreport.models import Fitted, Problem, akaike_weights
from lmreport.models.criteria import QUASI_CRITERIA
from lmreport.models.glm import GlmProblem, means_out_of_range
from lmreport.selection.check import criterion_of
from lmreport.selection.outcome import Outcome, Selection
from lmreport.selection.resampling.plan import resampled
from lmreport.selection.scoring.candidate_columns import ABSENT, GlmScope, Scope
from lmreport.selection.scoring.refit_scorer import RefitScorer
from lmreport.selection.scoring.samples import Samples
from lmreport.selection.scoring.scorer import Models, Scorer
from lmreport.selection.searches.best_subset import averaged_within
from lmreport.selection.searches.methods import run_search
from lmreport.selection.searches.minimal import check_merging, merged_design
from lmreport.selection.searches.ranking import too_many_to_average
from lmreport.selection.searches.search import History, Progress, Search, batched_scorer, best_first, silent
from lmreport.spec import SelectionSpec

_FIT = methodcaller("fit")


def select(
    problem: Problem,
    spec: SelectionSpec,
    name: str,
    seed: int,
    confidence: float,
    progress: Progress = silent,
    fit: Callable[[Problem], Fitted] = _FIT,
) -> Outcome:
    """This searches the terms of `problem`, the largest candidate, which may have more columns than rows.

    `fit` fits the chosen model, so that the caller can reuse a fit that it has.
    """
    if spec.method == "lasso":
        from lmreport.selection.lasso.run import select_by_lasso

        return select_by_lasso(problem, spec, name, seed, confidence, progress, fit)
    check_merging(problem, spec, is_batched(problem))
    spec, history = spec.model_copy(update={"criterion": criterion_of(spec, type(problem))}), History()
    search = Search.of(spec, _scorer(problem, spec), history, progress)
    models = run_search(search)
    _require_usable(search, models)
    owner, selection = models.candidates.owner[0], _selection(search, models, history)
    chosen = fit(_chosen(search.scope, owner, history))
    counts = {"candidates": len(selection.candidates), "chosen": len(selection.terms)}
    findings = [note("selected", method=spec.method, criterion=spec.criterion, **counts)]
    if history.cycle:
        findings.append(warning("selection_cycle", terms=list(history.cycle)))
    if history.untested:
        findings.append(warning("untested_terms", terms=list(dict.fromkeys(history.untested))))
    fits, weights = _to_average(search.scope, history, averaged_within(spec))
    averaged = AveragedPredictor.of(fits, weights, selection.overdispersion) if fits else None
    if fits:
        table = average_coefficients(fits, weights, selection.overdispersion, confidence)
        selection = replace(selection, averaged=table, models_averaged=len(fits))
    selection, of_resamples = resampled(search, selection, chosen, owner, seed, name, confidence)
    return Outcome(fitted=chosen, selection=selection, findings=(*findings, *of_resamples), averaged=averaged)


def is_batched(problem: Problem) -> bool:
    """A problem is batched if many candidates can be fitted at once, as those of a plain linear model or GLM can.

    Other kinds are refitted one by one. So is a model with two-way clusters, whose covariance is not a sum over them.
    """
    return type(problem) is GlmProblem and len(problem.design.clusters) < 2


def _scorer(problem: Problem, spec: SelectionSpec) -> Scorer:
    if is_batched(problem):
        return batched_scorer(spec, Samples.whole(GlmScope.of(problem)), reported=True)
    return RefitScorer(Scope.of(problem), problem)


def _chosen(scope: Scope, owner: Array, history: History) -> Problem:
    """This returns the chosen model's problem. A merged level is named for its members, in the order of the merges."""
    problem = scope.problem_of(owner)
    if not history.merges:
        return problem
    merged = merged_design(scope.largest.design, history.merges)
    return replace(problem, design=merged.with_terms(problem.design.terms, problem.design.intercept))


def _require_usable(search: Search, models: Models) -> None:
    if search.usable(models).all():
        return
    problem = search.scope.largest
    coefficients = int(np.count_nonzero(models.candidates.owner != ABSENT))
    size = f"{coefficients:,} coefficient{'' if coefficients == 1 else 's'}"
    message = f"{problem.n:,} rows are too few for `{search.spec.criterion}` to judge a starting model of {size}"
    if not np.isfinite(models.fits.deviance).all():
        if isinstance(problem, GlmProblem):
            raise means_out_of_range(problem)
        message = f"the starting model, of {size}, cannot be fitted to these {problem.n:,} rows or does not converge"
    if (models.terms != search.keep).any():
        raise DataError(message, "use `method: forward`, or start from fewer terms")
    raise DataError(message, "`keep` fewer terms" if search.keep.any() else "use another `criterion`, or more rows")


def _selection(search: Search, models: Models, history: History) -> Selection:
    hierarchy, start, spec = search.scope.hierarchy, history.start, search.spec
    return Selection(
        method=spec.method,
        criterion=str(spec.criterion),
        terms=hierarchy.named(models.terms[0]),
        candidates=hierarchy.labels,
        keep=hierarchy.named(search.keep),
        start_terms=hierarchy.named(start.terms[0] if start else search.keep),
        start_value=search.value_of(start) if start else np.nan,
        steps=tuple(history.steps),
        declined=best_first(history.declined),
        stages=tuple(history.stages),
        best=tuple(subset for _, subset in history.ranking[: spec.top]),
        models_weighted=history.models_weighted,
        all_weighted=history.all_weighted,
        overdispersion=float(search.scorer.overdispersion[0]) if spec.criterion in QUASI_CRITERIA else np.nan,
        refitted=isinstance(search.scorer, RefitScorer),
    )


def _to_average(scope: Scope, history: History, within: float) -> tuple[list[Fitted], Array]:
    """This returns the fit and the Akaike weight of each ranked model that is `within` this of the best."""
    close = [(terms, subset.delta) for terms, subset in history.ranking if subset.delta <= within]
    if not (within and close):
        return [], np.zeros(0)
    if len(close) > limits.AVERAGED:
        raise too_many_to_average(within)
    terms, deltas = map(np.array, zip(*close))
    fits = (scope.problem_of(owner).by_maximum_likelihood.fit() for owner in scope.owners(terms))
    return list(fits), akaike_weights(deltas)
