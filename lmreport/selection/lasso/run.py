"""This module runs one selection by the lasso."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np

from lmreport.blocks import Array
from lmreport.errors import DataError, SpecError, listing
from lmreport.findings import Finding, note, warning
from lmreport.models import Fitted, Problem
from lmreport.models.glm import GlmProblem
from lmreport.models.penalized.problem import PenalizedProblem
from lmreport.selection.hierarchy import Hierarchy
from lmreport.selection.lasso.procedure import Lasso, TunedLasso
from lmreport.selection.outcome import Outcome, PathPoint, Selection, Trace
from lmreport.selection.resampling.cross_validation import ApparentFit
from lmreport.selection.resampling.draws import Draws, replicate
from lmreport.selection.resampling.plan import requested, skip_findings, with_resamples, within_budget
from lmreport.selection.searches.search import Progress
from lmreport.spec import SelectionSpec
from lmreport.spec.selections import Resample

_FOLDS, _LEAST_FOLDS = 10, 3  # that choose the penalty
_TRACED = 30  # terms whose coefficients are recorded along the path
DEFAULT_WORK = 1.6e10  # that the resamples may take unless they are asked for; about 6 seconds


def select_by_lasso(
    largest: Problem,
    spec: SelectionSpec,
    name: str,
    seed: int,
    confidence: float,
    progress: Progress,
    fit: Callable[[Problem], Fitted],
) -> Outcome:
    """The arguments are those of `select`. With `refit`, `largest` is of the ordinary kind."""
    hierarchy = Hierarchy.of(largest.design.formula)
    keep, parts = hierarchy.smallest_with(spec.keep), (largest.design, largest.frame, largest.family, largest.link)
    problem = PenalizedProblem(*parts, alpha=spec.alpha, keep=tuple(compress(hierarchy.terms, keep)))
    if keep.all():
        raise SpecError("`keep` leaves no term to penalize", "`keep` fewer terms, or fit a model", key=("keep",))
    ordinary = GlmProblem(*parts)
    if problem.keep:
        _require_estimable(ordinary.with_terms(problem.keep))
    folds = Draws.of(largest, spec.group, Resample(bootstrap=0, folds=_FOLDS), seed, f"{name} penalty")
    if folds.folds < _LEAST_FOLDS and isinstance(spec.penalty, str):
        units = f"groups of `{folds.group}`" if folds.group else "rows"
        message = f"{folds.folds} {units} are too few to choose the penalty by cross-validation"
        raise DataError(message, "give `penalty` a number", cause=("few_rows", name))

    progress("choosing the penalty")
    columns = problem.columns()
    if not np.ptp(columns.y - columns.offset if problem.linear else columns.y):
        message = f"`{problem.design.response.label}` is the same in every row, so the lasso has nothing to explain"
        raise DataError(message, cause=("constant", problem.design.response.label))
    lasso = Lasso(spec, columns, hierarchy, folds.row_counts(range(folds.folds)))
    tuned = lasso.tuned(np.ones((1, problem.n)))
    terms, problem = lasso.terms(tuned.solution.beta)[0], replace(problem, penalty=float(tuned.penalties[0]))
    chosen: Fitted = problem.fitted(columns, tuned.net, tuned.solution, terms | hierarchy.below(terms))
    if spec.refit:
        chosen = _refitted(largest.with_terms(compress(hierarchy.terms, terms)), name, fit)

    selection = replace(_selection(lasso, tuned, terms, keep), resampled_groups=folds.group)
    counts = {"candidates": len(selection.candidates), "chosen": len(selection.terms)}
    variant = "refit" if spec.refit else "penalized"
    findings = [note("selected", variant=variant, method=spec.method, criterion=selection.criterion, **counts)]
    findings += _convergence_findings(tuned, spec)
    asked = requested(spec.resample, within_budget(lasso.work_of_one(tuned), DEFAULT_WORK))
    findings += skip_findings(spec.resample, asked, largest)
    if asked:
        draws = Draws.of(largest, spec.group, asked, seed, name)
        found = replicate(partial(lasso.repeat, draws), len(draws), lasso.batch_size, progress)
        apparent = ApparentFit(chosen.statistics().deviance_explained, largest.linear)
        selection, notes = with_resamples(selection, ordinary, largest.design, draws, found, apparent, confidence)
        findings += [replace(finding, values={"variant": "lasso", **finding.values}) for finding in notes]
    return Outcome(fitted=chosen, selection=selection, findings=tuple(findings))


def _convergence_findings(tuned: TunedLasso, spec: SelectionSpec) -> Iterator[Finding]:
    """A fit on the path that did not converge gives a finding. Well past the least error, it cannot sway the choice."""
    if len(steps := np.flatnonzero(~tuned.paths.converged[0].all(axis=0))):
        sways = isinstance(spec.penalty, str) and steps[0] <= tuned.curves.step("min")[0] + 1
        values = {"penalties": len(steps), "penalty": float(tuned.paths.penalties[0, steps[0]])}
        yield warning("unsettled_path", **values) if sways else note("unsettled_path", variant="harmless", **values)


def _require_estimable(kept: GlmProblem) -> None:
    """Terms in `keep` that the data cannot estimate are refused, since they have no penalty to settle them."""
    if not kept.has_enough_rows:
        message = f"{kept.n:,} rows cannot estimate the {kept.design.width:,} coefficients that have no penalty"
        raise DataError(message, "`keep` fewer terms", key=("keep",))
    if len(unknown := np.array(kept.design.names)[np.isnan(kept.fit().coefficients.estimate)]):
        message = f"the terms in `keep` have no penalty, and the data cannot estimate {listing(unknown.tolist())}"
        raise DataError(message, "they repeat one another or separate the outcomes: `keep` fewer terms", key=("keep",))


def _refitted(problem: Problem, name: str, fit: Callable[[Problem], Fitted]) -> Fitted:
    if not problem.has_enough_rows:
        message = f"the lasso chose {problem.design.width:,} coefficients, too many to refit to {problem.n:,} rows"
        raise DataError(message, "remove `refit`, or raise `penalty`", key=("refit",), cause=("few_rows", name))
    return fit(problem)


def _selection(lasso: Lasso, tuned: TunedLasso, terms: Array, keep: Array) -> Selection:
    spec, hierarchy, beta = lasso.spec, lasso.hierarchy, tuned.paths.beta[0, 0]
    sizes = lasso.columns.chosen(beta).sum(axis=1)
    numbers = (tuned.paths.penalties[0], sizes, tuned.curves.error[0], tuned.curves.std_error[0])
    return Selection(
        method=spec.method,
        criterion=spec.penalty if isinstance(spec.penalty, str) else "given",
        terms=hierarchy.named(terms),
        candidates=hierarchy.labels,
        keep=hierarchy.named(keep),
        start_terms=hierarchy.named(keep),
        start_value=np.nan,
        steps=(),
        declined=(),
        penalty=float(tuned.penalties[0]),
        alpha=spec.alpha,
        grouped=not lasso.columns.groups.single,
        penalty_folds=len(lasso.training),
        path=tuple(map(PathPoint, *(column.tolist() for column in numbers))),
        traces=_traces(lasso, beta),
    )


def _traces(lasso: Lasso, beta: Array) -> tuple[Trace, ...]:
    """The traces are those of the first terms to enter the path, whose coefficients are `beta`, (steps, columns)."""
    groups, first = lasso.columns.groups, lasso.columns.intercept
    sizes = np.where(groups.sizes == 1, beta[:, groups.starts], groups.norms(beta))[:, first:]
    entered = np.flatnonzero(sizes.any(axis=0))
    entries = (sizes[:, entered] != 0).argmax(axis=0)
    order = entered[np.lexsort((-np.abs(sizes[entries, entered]), entries))][:_TRACED]
    return tuple(Trace(lasso.hierarchy.labels[term], tuple(sizes[:, term].tolist())) for term in order)
