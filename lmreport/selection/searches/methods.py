"""The searches by name. Each takes a batch of samples, and returns the model that it chooses for each."""

from __future__ import annotations

from collections.abc import Callable

from lmreport.selection.scoring.scorer import Models
from lmreport.selection.searches.best_subset import best_subset
from lmreport.selection.searches.minimal import minimal
from lmreport.selection.searches.search import Search
from lmreport.selection.searches.stepwise import both_ways, only_adding, only_dropping, search_by_steps


def _stepwise(search: Search) -> Models:
    start, hierarchy = search.spec.start, search.scope.hierarchy
    terms = start == "full" if isinstance(start, str) else hierarchy.smallest_with(start)
    return search_by_steps(search, both_ways, terms)


METHODS: dict[str, Callable[[Search], Models]] = {
    "stepwise": _stepwise,
    "forward": lambda search: search_by_steps(search, only_adding, start=False),
    "backward": lambda search: search_by_steps(search, only_dropping, start=True),
    "minimal": minimal,
    "best_subset": best_subset,
}
