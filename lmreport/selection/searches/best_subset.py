"""The best subsets are found exactly, over whole terms under marginality."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from lmreport.blocks import Array
from lmreport.models import akaike_weights
from lmreport.selection.outcome import Subset
from lmreport.selection.scoring.linear_scorer import LinearScorer
from lmreport.selection.scoring.refit_scorer import RefitScorer
from lmreport.selection.scoring.scorer import Models
from lmreport.selection.searches.ranking import Entries, Ranking
from lmreport.selection.searches.refit_tree import RefitTree
from lmreport.selection.searches.search import History, Search
from lmreport.selection.searches.stepwise import descend, try_moves
from lmreport.selection.searches.sweep_tree import SweepTree
from lmreport.spec import SelectionSpec
from lmreport.spec.selections import Average

BUDGET = 4e10  # of work, for each sample
LEAST_REFITS = 1_000  # a GLM's budget is at least this many fits of its largest model
_WEIGHTED = 10  # this many of the best models share the Akaike weights, unless all subsets do
_ALL_WEIGHTED, _ALL_WEIGHTED_WORK = 2**12, 1e8  # all subsets share them up to this number and this work


def averaged_within(spec: SelectionSpec) -> float:
    """This returns how far from the best a model may be and still be averaged, or zero if no average is wanted."""
    return (spec.average if isinstance(spec.average, Average) else Average()).within if spec.average else 0.0


def best_subset(search: Search) -> Models:
    history, count = search.history, len(search.n)
    search = replace(search, history=None)
    full = search.fitted(np.ones((count, len(search.keep)), bool))
    budget = max(BUDGET * count, 0 if isinstance(search.scorer, LinearScorer) else LEAST_REFITS * search.scorer.work)
    subsets = 2 ** int(np.count_nonzero(~search.keep))
    allowed = _ALL_WEIGHTED_WORK * (10 if isinstance(search.scorer, RefitScorer) else 1)
    weigh_all = subsets <= _ALL_WEIGHTED and subsets * search.scorer.work <= allowed
    top = subsets if weigh_all else max(search.spec.top, _WEIGHTED)
    ranking = Ranking(search.n, len(search.keep), *((top, averaged_within(search.spec)) if history else (1, 0.0)))
    if ranking.top < subsets:
        _set_first_cutoff(search, ranking, full)
    if len(rest := full[~_by_sweeps(search, ranking, full, budget)]):
        tree = RefitTree(search, ranking)
        tree.traverse(tree.roots(rest), budget)
    entries, terms = ranking.in_order(), np.tile(search.keep, (count, 1))
    first = np.flatnonzero(np.diff(entries.sample, prepend=-1))
    terms[entries.sample[first]] = entries.terms[first]
    if history and len(entries):
        _record(search, history, entries, weigh_all)
        # A resample looks for the best model alone, and its work is predicted from this search's.
        search.scorer.work /= max(1, len(entries) / (4 * _WEIGHTED)) if weigh_all else 1
    return search.fitted(terms)


def _record(search: Search, history: History, entries: Entries, weigh_all: bool) -> None:
    """The `top` models and those to average are recorded. Which models share the weights does not depend on `top`."""
    within, delta = averaged_within(search.spec), entries.value - entries.value[0]
    averaged = int(np.count_nonzero(delta <= within)) if within else 0
    weighted = len(entries) if weigh_all else min(len(entries), max(_WEIGHTED, averaged))
    listed = entries[: max(search.spec.top, averaged)]
    models = search.fitted(listed.terms, listed.sample)
    values, weights = search.values(models), np.full(len(entries), np.nan)
    weights[:weighted] = akaike_weights(np.r_[values, entries.value[len(listed) :]][:weighted])
    k = models.fits.rank + search.rule.extra_parameters
    numbers = (k, search.reported(values, models.fits), np.maximum(values - values[0], 0), weights)
    names = map(search.scope.hierarchy.named, listed.terms)
    history.ranking = list(zip(listed.terms, map(Subset, names, *(part.tolist() for part in numbers))))
    history.models_weighted, history.all_weighted = weighted, weigh_all


def _set_first_cutoff(search: Search, ranking: Ranking, full: Models) -> None:
    """The first cut-off comes from a stepwise optimum and its neighbours."""
    hierarchy, smallest = search.scope.hierarchy, full.terms & search.keep
    local = descend(search, search.fitted(smallest), ~smallest)
    admitted = search.usable(local) & (local.fits.rank < search.n)
    sample, values = np.flatnonzero(admitted), search.values(local)[admitted]
    rows, terms = np.nonzero((hierarchy.addable(local.terms) | hierarchy.droppable(local.terms)) & ~smallest)
    if ranking.top > 1 and len(rows) and admitted.all() and not full.aliased.any() and search.scope.nested:
        moves = try_moves(search, local, search.scorer.expand(local.candidates, local.fits), rows, terms)
        known = moves[moves.exact & np.isfinite(moves.scores.loss)]
        sample, values = np.r_[sample, known.rows], np.r_[values, known.scores.value]
    # The search must find these models again, so the margin allows for fits that stop at another point.
    ranking.expect(sample, values + 0.01)


def _by_sweeps(search: Search, ranking: Ranking, full: Models, budget: float) -> Array:
    """This searches the samples whose cross-products are accurate enough, and returns which those are."""
    # Sweeps bound single columns, which says little about a factor of many.
    if not isinstance(search.scorer, LinearScorer) or search.scope.width > 4 * len(search.keep) + 1:
        return np.zeros(len(full), bool)
    tableaus = search.scorer.expand(full.candidates, full.fits)
    trusted = tableaus.A[:, -1, -1] > tableaus.least
    if trusted.any():
        tree = SweepTree(search, ranking, search.scorer)
        tree.traverse(tree.roots(np.flatnonzero(trusted), tableaus[trusted]), budget)
    return np.asarray(trusted)
