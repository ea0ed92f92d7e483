"""Plot data is held as plain arrays and names. NaN marks what does not exist."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from lmreport.blocks import Array
from lmreport.inference import Transformation

Value = str | float  # a level, or a number
AssociationKind = Literal["levels", "step", "multiple", "range"]
ResidualKind = Literal["standardized", "quantile", "deviance"]


@dataclass(frozen=True)
class Scale:
    """A scale lays a predictor along an axis, with a factor's levels at 0, 1, 2… `name` is as a formula writes it."""

    name: str
    levels: tuple[str, ...] = ()
    date: bool = False
    omitted: int = 0  # levels beyond those listed
    bulk: tuple[float, float] | None = field(default=None, compare=False)  # see `summaries.bulk`; None for a grouping


@dataclass(frozen=True, eq=False)
class Scatter:
    x: Array
    y: Array
    group: Array | None = None


@dataclass(frozen=True, eq=False)
class Curve:
    x: Array
    y: Array
    low: Array | None = None
    high: Array | None = None
    counts: Array | None = None  # of the trials behind each proportion
    bulk: tuple[float, float] | None = None  # `summaries.bulk` of the observed x


@dataclass(frozen=True, eq=False)
class Boxes:
    """Each of Tukey's boxes has a row of `numbers`: its lower whisker, its quartiles and its upper whisker."""

    numbers: Array
    outliers: Scatter
    counts: Array | None = None  # how many rows each box holds


@dataclass(frozen=True, eq=False)
class Histogram:
    edges: Array
    counts: Array
    normal: Curve | None = None
    values: Array | None = None  # the values that were counted


@dataclass(frozen=True, eq=False)
class Relation:
    """A relation shows values against one predictor, as points with a trend, as boxes, or as proportions."""

    scale: Scale
    points: Scatter | None = None
    trend: Curve | None = None
    boxes: Boxes | None = None
    proportions: Curve | None = None


@dataclass(frozen=True, eq=False)
class Overview:
    """An overview shows the response of `model` against the data's other columns."""

    model: str
    histogram: Histogram | None
    relations: tuple[Relation, ...]
    omitted: int
    rows: int  # how many are drawn


@dataclass(frozen=True, eq=False)
class Effect:
    """An effect is the expected response along one predictor, with a curve for each of the `values` of another."""

    scale: Scale
    curves: tuple[Curve, ...]
    by: Scale | None = None
    values: tuple[Value, ...] = ()
    points: Scatter | None = None
    adjusted: bool = False  # whether the points are partial residuals


@dataclass(frozen=True)
class Contrast:
    """A contrast is the change in the link of the mean from `start` to `end`, where a moderator has the value `at`."""

    start: Value
    end: Value
    at: Value | None
    means: tuple[float, float]  # the expected response at both ends
    estimate: float
    std_error: float
    low: float
    high: float
    forced: bool = False  # whether the formula allows no change here

    @property
    def step(self) -> float:
        """The step is the distance from `start` to `end`, without the rounding error of the subtraction."""
        return float(f"{float(self.end) - float(self.start):.3g}")

    def per(self, step: float) -> Contrast:
        """This returns the same slope over another step. The `means` are not carried over."""
        k, unknown = step / self.step, (math.nan, math.nan)
        numbers = {name: k * getattr(self, name) for name in ("estimate", "std_error", "low", "high")}
        return replace(self, end=float(self.start) + step, means=unknown, **numbers)


@dataclass(frozen=True)
class Association:
    """An association says how the mean changes with one predictor.

    `kind` says what the contrasts compare: `levels`, a `step` or a `multiple` that has the same effect from any start,
    or parts of the predictor's `range`.
    """

    scale: Scale
    kind: AssociationKind
    moderator: Scale | None = None
    baseline: Value | None = None  # a level of the moderator, whose own change is subtracted from each contrast
    contrasts: tuple[Contrast, ...] = ()
    averaged: bool = False  # over further moderators
    incomplete: bool = False  # whether levels were left out
    in_offset: bool = False  # whether the offset changes too, so that the contrasts are not of a rate


@dataclass(frozen=True, eq=False)
class Residuals:
    """Residuals are kept for the sampled and the extreme rows. `residual` is standard normal if the model holds."""

    kind: ResidualKind
    row: Array
    labels: Mapping[int, str]  # of the extreme rows, by position
    fitted: Array
    residual: Array
    standardized: Array
    studentized: Array
    leverage: Array
    cooks_distance: Array
    dffits: Array
    dfbetas: Mapping[str, Array]
    trend: Curve | None
    spread: Array  # the root of each residual's size
    spread_trend: Curve | None
    cook_contours: tuple[Curve, ...]  # where Cook's distance is 0.5, and 1
    normal: Curve  # the ordered residuals against normal quantiles, and their envelope
    normal_labels: Mapping[int, str]
    simulated: bool  # whether that envelope is simulated or exact
    histogram: Histogram
    box: Boxes
    relations: tuple[Relation, ...]


@dataclass(frozen=True, eq=False)
class BinnedResiduals:
    """A confidential report has these in place of `Residuals`. `level` and `spread` are by fitted value."""

    kind: ResidualKind
    level: Scatter
    spread: Scatter
    histogram: Histogram | None
    relations: tuple[Relation, ...]


@dataclass(frozen=True, eq=False)
class Caterpillar:
    """A caterpillar plot shows one random effect of some or all of the `groups`, from the lowest to the highest."""

    grouping: str
    term: str
    groups: int
    labels: list[str]
    effects: Curve
    normal: Curve | None  # the standardized effects against normal quantiles, and their envelope


@dataclass(frozen=True, eq=False)
class GroupLine:
    label: str
    points: Scatter
    own: Curve
    population: Curve


@dataclass(frozen=True, eq=False)
class GroupLines:
    grouping: str
    groups: int
    scale: Scale
    lines: tuple[GroupLine, ...]
    held: bool  # whether there are other predictors, which each line holds fixed


@dataclass(frozen=True, eq=False)
class Rootogram:
    """Each bar holds the counts above one edge, up to the next. The share `beyond` of the rows lies past the last."""

    edges: Array
    observed: Array
    expected: Array
    beyond: float


@dataclass(frozen=True, eq=False)
class ModelPlotData:
    associations: tuple[Association, ...]  # the clearest first
    predictors: int
    steps: Mapping[str, float]  # a round, ordinary change of each variable that is a line in a column, or its power
    effects: tuple[Effect, ...] = ()
    effects_omitted: int = 0
    rows: int = 0  # in the sample
    residuals: Residuals | None = None
    calibration: Curve | None = None
    roc: Curve | None = None
    holdout: Relation | None = None  # observed against predicted
    caterpillars: tuple[Caterpillar, ...] = ()
    group_lines: GroupLines | None = None
    rootogram: Rootogram | None = None
    binned: BinnedResiduals | None = None
    parts: Mapping[str, ModelPlotData] = field(default_factory=dict)  # of a mean that is made of several


@dataclass(frozen=True, eq=False)
class ComparedCurves:
    """The compared models' curves lie over the data, in the units of the `response` column."""

    response: str
    points: Scatter
    effects: Mapping[str, Effect]
    adjusted: bool  # whether other predictors are held fixed


@dataclass(frozen=True, eq=False)
class PlotData:
    """Among many models, only the preferred and the selected have plot data. `compared_curves` is by comparison."""

    overviews: tuple[Overview, ...] = ()
    models: Mapping[str, ModelPlotData] = field(default_factory=dict)
    compared_curves: Mapping[str, ComparedCurves] = field(default_factory=dict)
    transformations: Mapping[str, Transformation] = field(default_factory=dict)  # of every model that has one
