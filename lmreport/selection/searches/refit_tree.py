"""This branch and bound serves any kind of model and any rank. No model fits better than a larger one that holds it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lmreport.blocks import Array
from lmreport.selection.scoring.batch import Batch
from lmreport.selection.scoring.scorer import Models
from lmreport.selection.searches.branch_and_bound import Tree
from lmreport.selection.searches.ranking import Entries


@dataclass(eq=False)
class _FittedNodes(Batch):
    """A node stands for its model and all the smaller ones that hold its `fixed` terms."""

    models: Models
    fixed: Array
    fixed_rank: Array


class RefitTree(Tree[_FittedNodes]):
    forecast_width = 4

    def roots(self, full: Models) -> _FittedNodes:
        return _FittedNodes(full, full.terms & self.search.keep, np.zeros(len(full), int))

    def batch_size(self, nodes: _FittedNodes) -> int:
        search = self.search
        return int(np.clip(search.scorer.batch_size // (len(search.keep) + 1), 1, 32 * len(search.n)))

    def offer(self, nodes: _FittedNodes) -> None:
        """The models are ranked, except any with a term that adds no column, which equals a smaller model."""
        search, models, sample = self.search, nodes.models, nodes.models.candidates.sample
        models = models[(search.values(models) <= self.ranking.cutoff[sample]) & (models.fits.rank < search.n[sample])]
        suspect = search.scope.hierarchy.droppable(models.terms) & ~search.keep & models.aliased[:, None]
        rows, terms = np.nonzero(suspect)
        if len(rows):
            smaller = models.terms[rows] & (terms[:, None] != np.arange(len(search.keep)))
            ranks = search.scorer.ranks(search.scope.candidates(models.candidates.sample[rows], smaller))
            models = models[np.setdiff1d(np.arange(len(models)), rows[ranks == models.fits.rank[rows]])]
        self.ranking.offer(Entries(models.candidates.sample, models.terms, search.values(models)))

    def children(self, nodes: _FittedNodes) -> _FittedNodes | None:
        models = nodes.models
        unpruned = self._reaches_cutoff(models.candidates.sample, self._likelihood_bounds(models), nodes.fixed_rank)
        nodes = nodes[unpruned & (models.terms != nodes.fixed).any(axis=1)]
        if not (len(nodes) and (children := self._branch(nodes))):
            return None
        return children[np.argsort(self.search.values(children.models).round(4), kind="stable")]

    def _likelihood_bounds(self, models: Models) -> Array:
        """The bound is the log-likelihood that no smaller model exceeds. Firth's estimates give no such bound."""
        holds = self.search.scope.nested and not self.search.scope.firth
        return np.where(holds & np.isfinite(models.fits.objective), models.fits.log_likelihood, np.inf)

    def _reaches_cutoff(self, sample: Array, log_likelihood: Array, rank: Array) -> Array:
        n, cutoff = self.search.n[sample], self.ranking.cutoff[sample]
        return np.asarray((rank < n) & ~(self.search.rule.criterion(log_likelihood, rank, n) > cutoff))

    def _branch(self, nodes: _FittedNodes) -> _FittedNodes | None:
        """The free terms are ordered by what dropping them costs. Each child drops one, and fixes those before it."""
        scorer, scope, here = self.search.scorer, self.search.scope, nodes.models
        expansion, free = scorer.expand(here.candidates, here.fits), here.terms & ~nodes.fixed
        rows, terms = np.nonzero(free)
        bounds = scorer.bounds(expansion, here, rows, terms)
        # No smaller model without a term has a log-likelihood above that term's entry, (models, terms).
        upper = np.tile(self._likelihood_bounds(here)[:, None], free.shape[1])
        upper[rows[bounds.bounded], terms[bounds.bounded]] = bounds.fits.log_likelihood[bounds.bounded]
        place = np.argsort(np.argsort(upper.round(6), axis=1, kind="stable"), axis=1)
        fixed = nodes.fixed[rows] | (free[rows] & (place[rows] < place[rows, terms, None]))
        fixed |= scope.hierarchy.below(fixed)
        sample, rank = here.candidates.sample[rows], scope.columns(fixed).sum(axis=1) * scope.nested
        if (aliased := here.aliased[rows]).any():
            rank[aliased] = scorer.ranks(scope.candidates(sample[aliased], fixed[aliased])) * scope.nested
        unpruned = ~fixed[np.arange(len(rows)), terms] & self._reaches_cutoff(sample, upper[rows, terms], rank)
        if not unpruned.any():
            return None
        rows, dropped = rows[unpruned], terms[unpruned, None] == np.arange(free.shape[1])
        smaller = here.terms[rows] & ~dropped & ~scope.hierarchy.above(dropped)
        candidates = scope.candidates(sample[unpruned], smaller)
        models = Models(smaller, candidates, scorer.fit(candidates, expansion, rows))
        return _FittedNodes(models, fixed[unpruned], rank[unpruned])
