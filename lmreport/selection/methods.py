"""The searches. Each takes a stack of samples, and gives the model that it chooses for each."""

from __future__ import annotations

from collections.abc import Callable

from lmreport.selection.minimal import minimal
from lmreport.selection.scorer import Models
from lmreport.selection.search import Search
from lmreport.selection.stepwise import both_ways, only_adding, only_dropping, walk
from lmreport.selection.subsets import best_subset

METHODS: dict[str, Callable[[Search], Models]] = {
    "stepwise": lambda search: walk(search, both_ways, full=search.spec.start == "full"),
    "forward": lambda search: walk(search, only_adding, full=False),
    "backward": lambda search: walk(search, only_dropping, full=True),
    "minimal": minimal,
    "best_subset": best_subset,
}
