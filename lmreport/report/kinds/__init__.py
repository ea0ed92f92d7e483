"""Each kind of model says here what it adds to a report. The sections ask by place, and so name no kind."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Literal

from lmreport.report.document import ReportBlock
from lmreport.results import ModelResult

if TYPE_CHECKING:
    from lmreport.report.model_view import ModelView
    from lmreport.report.sections.anova import AnovaTable

# Each of these modules has a `REPORT`. A model gets all whose condition holds, and a GLM needs none.
KINDS: dict[str, Callable[[ModelResult], object]] = {
    "zeros": lambda result: result.zeros,
    "absorbed": lambda result: result.absorbed,
    "strata": lambda result: result.strata,
    "mixed": lambda result: result.groupings,
    "penalized": lambda result: result.kind == "penalized",
}

TextPlace = Literal[
    # Sentences in the summary's lead and in the methods:
    "summary",
    "methods",
    # Notes under these tables and paragraphs; `values` are means and curves, and `inference` is tests and intervals:
    "crude",
    "equation",
    "equations",  # of all parts together
    "fit",
    "inference",
    "margins",
    "means",
    "predictions",
    "ranking",
    "residuals",
    "side_by_side",
    "side_by_side_ratios",
    "validation",
    "values",
    # Names of what has no coefficient: in a list of adjustments, in the equation, and in a table of several models:
    "adjustments",
    "equation_terms",
    "unlisted_terms",
]
BlockPlace = Literal["summary_figure", "introduction", "grouping", "interpretation", "checks"]
TilePlace = Literal["fit", "size"]
Tile = tuple[str, str]  # a key number, and what it is

# Where fitted values include the effects of groups, so do those of the null model.
WITH_GROUP_EFFECTS = {
    "holdout.null": "mixed.holdout_null",
    "scores.tile_brier": "mixed.tile_brier",
    "tiles.holdout": "mixed.tile_holdout",
}


@dataclass(frozen=True, kw_only=True)
class KindReport:
    """This holds one kind's additions by place. A text is a key of the catalogue, or a function that yields texts."""

    texts: Mapping[TextPlace, str | Callable[[ModelView], Iterable[str]]] = field(default_factory=dict)
    blocks: Mapping[BlockPlace, Callable[[ModelView], Iterable[ReportBlock | None]]] = field(default_factory=dict)
    tiles: Mapping[TilePlace, Callable[[ModelView], Iterable[Tile]]] = field(default_factory=dict)
    reworded: Mapping[str, str] = field(default_factory=dict)  # common keys, and the kind's own in their place
    group_effects: bool = False  # whether fitted values include an effect for each group
    single_error: bool = True  # if not, there is no table of fit and no one residual SD
    fit_statistics: Sequence[str] = ()  # the first columns of the table of fit, in place of the usual ones
    anova: type[AnovaTable] | None = None
    parts: Callable[[ModelView], list[ModelView]] | None = None  # each shown as a model of its own, the mean last
    test_notes: Callable[[ModelView, ModelView], Iterable[str]] = lambda smaller, larger: ()


def kinds_of(result: ModelResult) -> list[KindReport]:
    return [import_module(f"{__name__}.{name}").REPORT for name, applies in KINDS.items() if applies(result)]
