"""These searches add or drop one term at a time, for a batch of samples at once."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lmreport.blocks import Array
from lmreport.selection.outcome import Move, Stage
from lmreport.selection.scoring.batch import Batch, joined
from lmreport.selection.scoring.candidate_columns import Candidates
from lmreport.selection.scoring.refit_scorer import RefitScorer
from lmreport.selection.scoring.scorer import Fits, Models
from lmreport.selection.searches.rules import MoveScores
from lmreport.selection.searches.search import SHOWN, Search, best_by_row, move_of

_REDUNDANT = -1e15  # a loss below any other
_SHOWN_CELLS = 100_000  # rows × columns up to which rivals are refitted only to be shown


@dataclass(eq=False)
class ScoredMoves(Batch):
    """These are single moves, each from the model that `rows` names."""

    rows: Array
    terms: Array
    adding: Array
    scores: MoveScores
    fits: Fits
    exact: Array  # false where the scores are only bounds


def search_by_steps(search: Search) -> Models:
    """The search begins at the method's starting terms. If `staged`, it takes one order of interaction at a time."""
    spec, hierarchy, history = search.spec, search.scope.hierarchy, search.history
    from_full = spec.start == "full" or spec.method in ("backward", "minimal")
    start = from_full if isinstance(spec.start, str) else hierarchy.smallest_with(spec.start)
    terms = np.tile(search.keep, (len(search.n), 1))
    stages = np.unique(hierarchy.orders).tolist() if spec.staged and hierarchy.terms else [None]
    for stage in stages:
        free = ~terms if stage is None else ~terms & (hierarchy.orders == stage)
        free &= ~hierarchy.above(~terms & ~free)
        if stage != stages[0] and not free.any():
            continue
        models = search.fitted(terms | (free & start))
        if history:
            history.start, history.stage, history.declined = history.start or models[np.arange(1)], stage, []
            if stage is not None:
                history.stages.append(Stage(stage, hierarchy.named(models.terms[0]), search.value_of(models)))
        models = descend(search, models, free)
        if history and not search.usable(models).all():
            break
        terms = models.terms
    return models


def descend(search: Search, models: Models, free: Array) -> Models:
    """The `free` terms are moved until no move is worth making, or the best leads back to a model seen before."""
    index = np.flatnonzero(search.can_start(models))
    here, expansion, visited = models[index], None, [models.terms.copy()]
    while len(index):
        search.progress(f"step {len(visited)}")
        expansion = search.scorer.expand(here.candidates, here.fits, expansion)
        move_sets = _move_sets(search, here.terms, free[index])
        made, tried = _best_moves(search, here, expansion, move_sets)
        if made and search.rule.is_test:
            made = made.where(~_revisits(search, visited, index[made.rows], _moved(here, made.rows, made.terms)))
        if search.history:
            _record(search, made, tried, sum(int(moves.sum()) for moves in move_sets))
        if not made:
            break
        terms = _moved(here, made.rows, made.terms)
        here = Models(terms, search.scope.candidates(here.candidates.sample[made.rows], terms), made.fits)
        index, expansion = index[made.rows], expansion if len(made) == len(index) else expansion[made.rows]
        models[index] = here
        visited.append(models.terms.copy())
    return models


def _move_sets(search: Search, terms: Array, free: Array) -> list[Array]:
    """Each set of moves is (models, terms). A model moves within the first set that has one worth making."""
    hierarchy, method = search.scope.hierarchy, search.spec.method
    addable, droppable = hierarchy.addable(terms) & free, hierarchy.droppable(terms) & free
    if method == "minimal":  # the highest interactions go first, then powers, then main effects
        tiers = 2 * hierarchy.orders + (hierarchy.degrees > hierarchy.orders)
        return [droppable & (tiers == tier) for tier in np.unique(tiers)[::-1]]
    if method in ("forward", "backward"):
        return [addable if method == "forward" else droppable]
    # Tests let a term leave before another enters (Efroymson, 1960).
    return [droppable, addable] if search.rule.is_test else [addable | droppable]


def _moved(here: Models, rows: Array, terms: Array) -> Array:
    moved = here.terms[rows]
    moved[np.arange(len(rows)), terms] ^= True
    return moved


def _candidates(search: Search, here: Models, rows: Array, terms: Array) -> Candidates:
    return search.scope.candidates(here.candidates.sample[rows], _moved(here, rows, terms))


def _revisits(search: Search, visited: list[Array], index: Array, terms: Array) -> Array:
    """This returns which searches have been at these `terms` before, and records the terms of the cycle."""
    path = np.array([models[index] for models in visited])
    again = (path == terms).all(axis=2)
    if search.history and again.any():
        cycle = path[again.argmax() :, 0]
        search.history.cycle += search.scope.hierarchy.named((cycle != terms).any(axis=0))
    return np.asarray(again.any(axis=0))


def _best_moves(
    search: Search, here: Models, expansion: Any, move_sets: list[Array]
) -> tuple[ScoredMoves | None, list[ScoredMoves]]:
    """This returns the move that each model makes, in the models' order, and all the moves that were tried."""
    waiting, made, tried = np.ones(len(here), bool), [], []
    for offered in move_sets:
        rows, terms = np.nonzero(offered & waiting[:, None])
        if len(rows):
            tried.append(try_moves(search, here, expansion, rows, terms))
            best = tried[-1][best_by_row(tried[-1].scores.loss, rows, search.n[here.candidates.sample])]
            if search.rule.within_larger and best and not best.adding.any():
                best.fits = search.scorer.fit(_candidates(search, here, best.rows, best.terms), expansion, best.rows)
            waiting[best.rows] = False
            made.append(best)
    if len(made) <= 1:
        return made[0] if made else None, tried
    every = joined(made)
    return every[np.argsort(every.rows)], tried


def try_moves(search: Search, here: Models, expansion: Any, rows: Array, terms: Array) -> ScoredMoves:
    """A move is scored exactly if it could be its model's best. The others keep their bounds."""
    sample, adding = here.candidates.sample, ~here.terms[rows, terms]
    if search.rule.within_larger:
        return _refitted(search, here, expansion, rows, terms, adding)
    bounds, n = search.scorer.bounds(expansion, here, rows, terms), search.n[sample[rows]]
    scores = search.rule.score(here.fits[rows], bounds.fits, adding, n)
    moves = _redundant_first(search, ScoredMoves(rows, terms, adding, scores, bounds.fits, bounds.exact))

    def refit(at: Array) -> None:
        moves[at] = _refitted(search, here, expansion, rows[at], terms[at], adding[at])

    small = search.scope.largest.n * search.scope.width <= _SHOWN_CELLS
    search.refit_contenders(moves.scores.loss, bounds, rows, n, SHOWN if small else 0, refit)
    return moves


def _refitted(search: Search, here: Models, expansion: Any, rows: Array, terms: Array, adding: Array) -> ScoredMoves:
    scores, fits = search.score_by_fitting(here, expansion, rows, _candidates(search, here, rows, terms), adding)
    return _redundant_first(search, ScoredMoves(rows, terms, adding, scores, fits, np.ones(len(rows), bool)))


def _redundant_first(search: Search, moves: ScoredMoves) -> ScoredMoves:
    """As in R's `step`, a term that adds no column leaves before any other move, and the last such term first."""
    if search.scope.nested or search.rule.is_test:
        redundant = moves.exact & ~moves.adding & (moves.scores.df == 0)
        moves.scores.loss[redundant] = _REDUNDANT * (1 + moves.terms[redundant])
    return moves


def _record(search: Search, made: ScoredMoves | None, tried: list[ScoredMoves], considered: int) -> None:
    assert search.history
    if made:
        rivals = tried[-1].where(tried[-1].terms != made.terms[0])
        search.history.step(_best_listed(search, rivals), _best_listed(search, made)[0][1], considered)
    else:
        search.history.declined = [move for moves in tried for move in _best_listed(search, moves)]
        for moves in tried if search.rule.is_test or isinstance(search.scorer, RefitScorer) else ():
            unknown = moves.exact & np.isnan(moves.scores.value) & (moves.scores.df > 0)
            search.history.untested += [search.scope.hierarchy.labels[term] for term in moves.terms[unknown]]


def _best_listed(search: Search, moves: ScoredMoves) -> list[tuple[float, Move]]:
    loss, scores = np.where(moves.exact, moves.scores.loss, np.inf), moves.scores
    if not search.rule.is_test:
        scores = replace(scores, value=search.reported(scores.value, moves.fits))
    return [
        move_of("add" if moves.adding[i] else "drop", search.scope.hierarchy.labels[moves.terms[i]], scores, i)
        for i in np.argsort(loss.round(6), kind="stable")[:SHOWN].tolist()
        if loss[i] < np.inf
    ]
