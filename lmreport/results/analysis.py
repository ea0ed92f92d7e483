"""An analysis while its fits and rows are still at hand, which is what plot data are made from."""

from __future__ import annotations

from collections.abc import Mapping

from lmreport.blocks import Rows, Table
from lmreport.models import Fitted
from lmreport.records import dataclass
from lmreport.results.types import Results
from lmreport.spec import Spec


@dataclass(frozen=True, eq=False)
class Analysis:
    spec: Spec
    results: Results
    fits: Mapping[str, Fitted]  # of models and selections; `fit.frame.sample` has up to 5,000 of its rows
    extremes: Mapping[str, Table]  # each model's rows that stand out by any measure
    sample: Table  # up to 5,000 rows of the data, missing values and all
    holdout: Rows[Table] | None
