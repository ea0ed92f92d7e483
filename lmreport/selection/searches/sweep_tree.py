"""This branch and bound serves least squares of full rank (after Furnival and Wilson, 1974), on batches of nodes.

A node is a model and the columns that may still leave it. It keeps only their coefficients b and their block H of
(X'X)⁻¹, since dropping the set D raises the RSS by b[D]' H[D, D]⁻¹ b[D]. Each branching settles one column, so a batch
stays rectangular. A term's other columns, and those that marginality ties to it, follow without a choice.

Scale the columns so that M = I − H is positive semidefinite. Then for any vector v, with t = b − Mv, that increase is
at least Σ t[D]² − v'Mv. This is the dual of the perspective relaxation. A few Jacobi steps from the parent's v make
it tight enough to prune most of the nodes that v = 0 would leave.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lmreport.blocks import Array
from lmreport.selection.scoring.batch import Batch, diagonals, dots, times
from lmreport.selection.scoring.linear_scorer import LinearScorer
from lmreport.selection.scoring.sweeps import Tableaus
from lmreport.selection.searches.branch_and_bound import Tree
from lmreport.selection.searches.ranking import Entries, Ranking
from lmreport.selection.searches.search import Search

_BATCH_CELLS = 150_000
_JACOBI_STEPS = 4
_EASY_WORK = 3e7  # up to here a search takes one such step, as its few nodes cost less than the calls to NumPy
OUT, FREE, IN = -1, 0, 1


@dataclass(eq=False)
class _SweptNodes(Batch):
    sample: Array
    rss: Array
    rank: Array
    state: Array  # OUT, FREE or IN, for each term
    new: Array  # whether the model is smaller than its parent's
    term: Array  # of each column that has not been branched on
    b: Array
    v: Array  # the dual variables, unscaled
    H: Array

    def column_states(self) -> Array:
        return self.state[np.arange(len(self))[:, None], self.term]


class SweepTree(Tree[_SweptNodes]):
    def __init__(self, search: Search, ranking: Ranking, scorer: LinearScorer) -> None:
        super().__init__(search, ranking)
        count, ranks = len(search.n), np.arange(search.scope.width + 1)
        # In a tableau, the response is scaled to a sum of squares of 1.
        log_likelihood = scorer.log_likelihood(np.arange(count), np.full(count, scorer.lengths[-1] ** 2))
        # A model's criterion is n log RSS plus the penalty of its rank.
        self.penalty = search.rule.criterion(log_likelihood[:, None], ranks, search.n[:, None])
        self.penalty[ranks >= search.n[:, None]] = np.inf
        needs = search.scope.hierarchy.needs | np.eye(len(search.keep), dtype=bool)
        self.entering, self.leaving = needs.astype(np.int8), needs.T.astype(np.int8)

    def roots(self, sample: Array, full: Tableaus) -> _SweptNodes:
        scope, keep, count = self.search.scope, self.search.keep, len(sample)
        free = np.flatnonzero(~keep[scope.term_of])
        columns = free + scope.design.intercept
        return _SweptNodes(
            sample=sample,
            rss=full.A[:, -1, -1],
            rank=np.full(count, scope.width),
            state=np.tile(keep.astype(np.int8), (count, 1)),
            new=np.ones(count, bool),
            term=np.tile(scope.term_of[free], (count, 1)),
            b=full.A[:, columns, -1],
            v=np.zeros((count, len(free))),
            H=-full.A[:, columns[:, None], columns],
        )

    def batch_size(self, nodes: _SweptNodes) -> int:
        return max(1, _BATCH_CELLS // (nodes.H[0].size + 100))

    def offer(self, nodes: _SweptNodes) -> None:
        value = self.search.n[nodes.sample] * np.log(nodes.rss) + self.penalty[nodes.sample, nodes.rank]
        if len(at := np.flatnonzero(nodes.new & (value <= self.ranking.cutoff[nodes.sample]))):
            at = at[(nodes[at].column_states() != OUT).all(axis=1)]
            self.ranking.offer(Entries(nodes.sample[at], nodes.state[at] != OUT, value[at]))

    def children(self, nodes: _SweptNodes) -> _SweptNodes | None:
        """A node is branched if dropping some of its columns might reach the cut-off."""
        if not (free := nodes.b.shape[1]):
            return None
        self.search.scorer.work += len(nodes) * (2_000 + free**2 * (6 + free / 10))
        states = nodes.column_states()
        largest_rss = np.minimum(np.exp((self.ranking.cutoff[:, None] - self.penalty) / self.search.n[:, None]), 1e300)
        room = largest_rss[nodes.sample[:, None], nodes.rank[:, None] - np.arange(free + 1)] - nodes.rss[:, None]
        steps = _JACOBI_STEPS if self.search.scorer.work > _EASY_WORK else 1
        increase, priority = _least_increases(nodes, states == IN, (room[:, -1:] - room[:, :1]) / free, steps)
        if not len(at := np.flatnonzero((increase <= room[:, 1:]).any(axis=1))):
            return None
        # A column whose term is settled goes first.
        column = np.where(states == FREE, priority, np.where(states == OUT, np.inf, 1e300))[at].argmax(axis=1)
        return self._branch(nodes[at], column, states[at, column])

    def _branch(self, nodes: _SweptNodes, column: Array, state: Array) -> _SweptNodes:
        """The nodes are returned with their `column` kept, and then with it dropped, as far as its `state` allows."""
        each = np.arange(len(nodes))
        term, b, row = nodes.term[each, column], nodes.b[each, column], nodes.H[each, column]
        pivot = row[each, column]
        for part in (nodes.term, nodes.b, nodes.v, row, nodes.H, nodes.H.mT):
            part[each, column] = part[:, -1]
        nodes.term, nodes.b, nodes.v, row = (part[:, :-1] for part in (nodes.term, nodes.b, nodes.v, row))
        nodes.H = nodes.H[:, :-1, :-1]
        stays, goes = np.flatnonzero(state != OUT), np.flatnonzero(state != IN)
        children = nodes[np.concatenate([stays, goes])]
        children.new = np.arange(len(children)) >= len(stays)
        children.state[: len(stays)] |= self.entering[term[stays]]
        smaller, ratio = children[len(stays) :], row[goes] / pivot[goes, None]
        smaller.state |= -self.leaving[term[goes]]
        smaller.rss += (b * b / pivot)[goes]
        smaller.rank -= 1
        smaller.b -= ratio * b[goes, None]
        smaller.H -= np.einsum("ij,ik->ijk", ratio, row[goes])
        return children


def _least_increases(nodes: _SweptNodes, held: Array, price: Array, steps: int) -> tuple[Array, Array]:
    """This bounds the increase in RSS from dropping 1, 2, … columns, and scores each column for branching.

    Both results are (nodes, columns). `price` is the RSS that one column is worth to the criterion, and `held` columns
    cannot leave. The nodes' dual variables are improved in place.
    """
    unit = diagonals(nodes.H) ** -0.5
    correlations = nodes.H * np.einsum("ij,ik->ijk", unit, unit)
    square = correlations @ correlations
    fourth = square @ square
    eigenvalue = np.einsum("ijk,ijk->i", fourth, fourth)[:, None] ** 0.125  # the largest, from above
    scale, threshold = unit / np.sqrt(eigenvalue), np.where(held, 0, np.sqrt(price))
    b, v, diagonal = nodes.b * scale, nodes.v / scale, np.maximum(1 - 1 / eigenvalue, 1e-3)
    Mv = v - times(correlations, v) / eigenvalue
    for _ in range(steps):
        partial = b - Mv + diagonal * v
        size = np.abs(partial)
        size = np.minimum(size / (1 - diagonal), (threshold - size) / diagonal)
        v = (v - np.copysign(np.maximum(size, 0), partial)) / 2
        Mv = v - times(correlations, v) / eigenvalue
    nodes.v, t = v * scale, np.abs(b - Mv)
    together = np.cumsum(np.sort(np.where(held, np.inf, t * t), axis=1), axis=1) - dots(v, Mv)[:, None]
    # Dropping d columns also costs at least the d-th smallest cost of dropping one.
    singly = np.sort((nodes.b * unit) ** 2, axis=1)
    return np.maximum(together, singly), np.minimum(t * t, price) * (t - np.abs(v))
