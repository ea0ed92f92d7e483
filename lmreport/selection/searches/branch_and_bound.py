"""A branch-and-bound tree is traversed depth first, within a budget of work."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

import numpy as np

from lmreport.selection.scoring.batch import Batch
from lmreport.selection.searches.ranking import Ranking, TooLarge
from lmreport.selection.searches.search import Search

N = TypeVar("N", bound=Batch)

_FIRST_FORECAST = 1 / 40  # of the budget
_FORECAST_MARGIN = 2  # a search is refused early if it is expected to take this many budgets


class Tree(ABC, Generic[N]):
    forecast_width = 64  # nodes sampled at each depth

    def __init__(self, search: Search, ranking: Ranking) -> None:
        self.search, self.ranking = search, ranking

    @abstractmethod
    def batch_size(self, nodes: N) -> int: ...

    @abstractmethod
    def children(self, nodes: N) -> N | None:
        """This returns the children of the nodes that the ranking's cut-off does not prune. `nodes` stays valid."""

    @abstractmethod
    def offer(self, nodes: N) -> None:
        """The nodes' models are offered to the ranking."""

    def traverse(self, roots: N, budget: float) -> None:
        scorer, waiting, forecast_at = self.search.scorer, [roots], _FIRST_FORECAST * budget
        self.offer(roots)
        while waiting:
            nodes = waiting.pop()
            if len(nodes) > (size := self.batch_size(nodes)):
                waiting += [nodes[size:], nodes[:size]]
                continue
            if scorer.work > forecast_at:
                forecast_at = 2 * scorer.work
                _require_within(self._forecast(roots, _FORECAST_MARGIN * budget) / _FORECAST_MARGIN, budget)
            _require_within(scorer.work, budget)
            self.search.progress(f"subsets, {scorer.work / budget:.0%} of the budget")
            if children := self.children(nodes):
                self.offer(children)
                waiting.append(children)

    def _forecast(self, roots: N, enough: float) -> float:
        """The whole tree's work is estimated from a random sample of the nodes at each depth (after Knuth, 1975).

        It stops on reaching `enough`, or when it has itself cost as much as the search so far.
        """
        scorer, random, done = self.search.scorer, np.random.default_rng(0), self.search.scorer.work
        nodes: N | None = roots
        total, weight = 0.0, 1.0
        while nodes and total <= enough and scorer.work < 2 * done:
            width, before = min(len(nodes), self.forecast_width), scorer.work
            weight *= len(nodes) / width
            nodes = self.children(nodes[random.choice(len(nodes), width, replace=False)])
            total += weight * (scorer.work - before)
        scorer.work = done
        return total


def _require_within(work: float, budget: float) -> None:
    if work > budget:
        message = "there are too many subsets to find the best one within the search's budget"
        hint = "use `criterion: bic`, a smaller `top` or fewer terms; `keep` those that are certain"
        raise TooLarge(message, f"{hint}; or use `method: stepwise`")
