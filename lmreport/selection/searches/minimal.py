"""The search for the minimal adequate model (Crawley, 2013) drops terms, merges levels, then drops the intercept."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from lmreport import limits
from lmreport.blocks import Array
from lmreport.design import INTERCEPT, Design
from lmreport.errors import DataError
from lmreport.models import Problem
from lmreport.selection.outcome import Action, Move
from lmreport.selection.scoring.candidate_columns import ABSENT, Candidates, Scope
from lmreport.selection.scoring.linear_scorer import LinearScorer
from lmreport.selection.scoring.scorer import Fits, Models
from lmreport.selection.searches.rules import MoveScores
from lmreport.selection.searches.search import SHOWN, Search, best_by_row, move_of
from lmreport.selection.searches.stepwise import search_by_steps
from lmreport.spec import SelectionSpec

_REFITTED_LEVELS = 20  # the limit where each pair needs its own refit, which makes 1,330 refits


def check_merging(problem: Problem, spec: SelectionSpec, batched: bool) -> None:
    most = limits.MERGED_LEVELS if batched else _REFITTED_LEVELS
    for label, variable in problem.design.variables.items() if spec.merge_levels else ():
        if variable.is_ordered:
            message = f"`{label}` takes its levels as equal steps, which `merge_levels` would undo"
            raise DataError(message, "write `factor()` in place of `ordered()`, or remove `merge_levels`")
        if len(variable.levels) > most:
            message = f"`{label}` is past the limit of {most} levels that are merged pair by pair"
            raise DataError(message, "group its levels under `data.derive`, or remove `merge_levels`")


def minimal(search: Search) -> Models:
    models = search_by_steps(search)
    if search.spec.merge_levels:
        _merge_levels(search, models)
    if search.spec.drop_intercept:
        _drop_intercept(search, models)
    return models


def merged_design(design: Design, merges: Iterable[tuple[str, int, int]]) -> Design:
    for label, first, second in merges:
        design = design.with_variable(design.variables[label].merge(first, second))
    return design


def _simplify(
    search: Search, models: Models, sample: Array, there: Candidates, action: Action, name: Callable[[int], str]
) -> Array:
    """Each sample's least significant restriction is made if its p is above the level. Their positions are returned."""
    index, rows = np.unique(sample, return_inverse=True)
    here = models[index]
    scorer, expansion = search.scorer, None
    if not isinstance(scorer, LinearScorer):
        expansion = scorer.expand(here.candidates, here.fits)
    if action == "merge" and not search.rule.within_larger:
        scores, fits = _score_merges(search, here, expansion, rows, there)
    else:
        scores, fits = search.score_by_fitting(here, expansion, rows, there, np.zeros(len(rows), bool))
    made = best_by_row(scores.loss, rows, search.n[index])
    if len(made):
        models.candidates[sample[made]] = there[made]
        refit = search.rule.within_larger
        models.fits[sample[made]] = scorer.fit(there[made], expansion, rows[made]) if refit else fits[made]
    if history := search.history:
        order = [i for i in np.argsort(scores.loss.round(6), kind="stable")[: SHOWN + 1] if i not in made]
        rivals = [move_of(action, name(i), scores, i) for i in order if scores.df[i] > 0]
        if len(made):
            history.stage = None
            history.step(rivals, move_of(action, name(made[0]), scores, made[0])[1], len(rows))
        else:
            history.declined += rivals
    return made


def _score_merges(
    search: Search, here: Models, expansion: Any, rows: Array, there: Candidates
) -> tuple[MoveScores, Fits]:
    """Every merge that could be made or listed as a rival is scored exactly. The others keep their bounds."""
    bounds, adding = search.scorer.merge_bounds(expansion, here, rows, there), np.zeros(len(rows), bool)
    scores = search.rule.score(here.fits[rows], bounds.fits, adding, n := search.n[there.sample])

    def refit(at: Array) -> None:
        scores[at], bounds.fits[at] = search.score_by_fitting(here, expansion, rows[at], there[at], adding[at])
        bounds.exact[at] = True

    # A merge without a bound must not set the cut-off, which could then let in nearly every pair.
    if len(unbounded := np.flatnonzero(~bounds.bounded)):
        refit(unbounded)
    search.refit_contenders(scores.loss, bounds, rows, n, SHOWN, refit)
    return scores, bounds.fits


def _merge_levels(search: Search, models: Models) -> None:
    """Levels are merged until all differ or two remain. A merged level keeps the number of its first member."""
    scope, going = search.scope, search.can_start(models)
    labels, design = list(scope.factors), scope.largest.design
    sizes = np.array([len(scope.design.variables[label].levels) for label in labels], int)
    holds = np.array([[label in term for label in labels] for term in scope.hierarchy.terms], bool)
    used = models.terms @ holds.reshape(len(scope.hierarchy.terms), len(labels))
    apart = used[:, :, None] & (np.arange(sizes.max(initial=0)) < sizes[:, None])
    while True:
        spare = apart & (going[:, None] & (apart.sum(axis=2) > 2))[:, :, None]
        pairs = np.argwhere(np.triu(spare[..., None] & spare[:, :, None], 1))
        if not len(pairs):
            return
        search.progress(f"merging levels, {len(pairs):,} pairs left")
        there = _merged(scope, models.candidates[pairs[:, 0]], *pairs.T[1:])
        merge = partial(_merge_of, labels, apart[0].copy(), pairs)
        made = _simplify(search, models, pairs[:, 0], there, "merge", partial(_merge_name, design, merge))
        if search.history:
            search.history.merges += map(merge, made)
            design = merged_design(design, map(merge, made))
        sample, factor, _, second = pairs[made].T
        apart[sample, factor, second] = going[:] = False
        going[sample] = True


def _merge_of(labels: list[str], apart: Array, pairs: Array, i: int) -> tuple[str, int, int]:
    """Merge `i` is returned as a factor and two levels, numbered as they stand after the earlier merges."""
    _, factor, first, second = pairs[i]
    return labels[factor], int(apart[factor, :first].sum()), int(apart[factor, :second].sum())


def _merge_name(design: Design, merge: Callable[[int], tuple[str, int, int]], i: int) -> str:
    label, first, second = merge(i)
    levels = design.variables[label].levels
    return f"{label}: {levels[first]} + {levels[second]}"


def _merged(scope: Scope, candidates: Candidates, factor: Array, first: Array, second: Array) -> Candidates:
    """The second level's columns are added to the first's, or dropped if the first is a reference without columns."""
    levels, strides = np.array(list(scope.factors.values())).transpose(1, 0, 2)
    owner = candidates.owner
    model, column = np.nonzero((owner != ABSENT) & (levels[factor[:, None], owner] == second[:, None]))
    factor, first, old = factor[model], first[model], owner[model, column]
    new = np.maximum(old - (second[model] - first) * strides[factor, old], 0)
    term_of = np.r_[np.full(int(scope.design.intercept), ABSENT), scope.term_of]
    exists = (term_of[new] == term_of[old]) & (levels[factor, new] == first) & (owner[model, new] == new)
    owner[model, column] = np.where(exists, new, ABSENT)
    return candidates


def _drop_intercept(search: Search, models: Models) -> None:
    distinct, place = np.unique(models.terms, axis=0, return_inverse=True)
    possible = np.array([_can_lose_intercept(search.scope.design_of(terms)) for terms in distinct])[place.ravel()]
    if len(sample := np.flatnonzero(possible & search.can_start(models))):
        there = models.candidates[sample]
        there.owner[:, 0] = ABSENT
        _simplify(search, models, sample, there, "drop", lambda _: INTERCEPT)
    elif search.history:
        search.history.declined.append((np.inf, Move("drop", INTERCEPT, np.nan, 0, np.nan)))


def _can_lose_intercept(design: Design) -> bool:
    """The intercept must stay if no term would remain, or if a factor would gain a column in its place."""
    without = design.with_terms(design.terms, intercept=False)
    for term in design.terms:
        if all(design.variables[label].is_factor for label in term):
            return False
        for label, before, after in zip(term, design.codings[term], without.codings[term]):
            if before != after and tuple(other for other in term if other != label) not in design.terms:
                return False
    return bool(design.terms)
