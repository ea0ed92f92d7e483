"""This package searches over a formula's terms, and resamples a whole search.

`run.select` is not imported here: checking a spec and reading results need none of the searches.
"""

from lmreport.selection.check import check_selection
from lmreport.selection.outcome import Move, Outcome, Selection
