"""This module runs the search that a spec's method names."""

from __future__ import annotations

from lmreport.selection.scoring.scorer import Models
from lmreport.selection.searches.best_subset import best_subset
from lmreport.selection.searches.minimal import minimal
from lmreport.selection.searches.search import Search
from lmreport.selection.searches.stepwise import search_by_steps


def run_search(search: Search) -> Models:
    """This returns the model that the method chooses for each sample."""
    return {"minimal": minimal, "best_subset": best_subset}.get(search.spec.method, search_by_steps)(search)
