"""This module defines the results of a selection. All but `Outcome` go into results.json under these names."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from lmreport.findings import Finding
from lmreport.inference import Averaged, AveragedPredictor
from lmreport.models import Fitted

Action = Literal["add", "drop", "merge"]


@dataclass(frozen=True)
class Move:
    """`value` is the criterion after the move, or its p-value. A merge's `term` is "factor: level + level"."""

    action: Action
    term: str
    value: float
    df: int
    statistic: float  # of the test; NaN under a criterion


@dataclass(frozen=True)
class Step(Move):
    """A step is a move that was made. `beaten` has its closest rivals, best first."""

    stage: int | None  # the order of interaction, in a staged search
    beaten: tuple[Move, ...]
    considered: int  # all the moves that were open


@dataclass(frozen=True)
class Stage:
    """A stage has the model from which a staged search starts this order of interaction, and its criterion."""

    order: int
    terms: tuple[str, ...]
    value: float


@dataclass(frozen=True)
class Subset:
    terms: tuple[str, ...]
    k: int
    value: float
    delta: float
    weight: float


@dataclass(frozen=True)
class Inclusion:
    """A term's inclusion is the share of bootstrap samples that chose it."""

    name: str
    inclusion: float


@dataclass(frozen=True)
class ChosenModel:
    terms: tuple[str, ...]
    frequency: float


@dataclass(frozen=True)
class Spread:
    """A spread has a coefficient's percentiles over the bootstrap samples, counting zero where it was not chosen."""

    name: str
    term: str
    median: float
    conf_low: float
    conf_high: float
    parts: Mapping[str, str] = field(default_factory=dict)  # as in `Design.parts`


@dataclass(frozen=True)
class Validation:
    metric: Literal["r_squared", "deviance_explained"]
    apparent: float
    cross_validated: float
    folds: int


@dataclass(frozen=True)
class PathPoint:
    """A point has one penalty of a lasso, its number of terms, and the mean deviance of held-out rows."""

    penalty: float
    size: int
    cv_error: float
    cv_std_error: float


@dataclass(frozen=True)
class Trace:
    """A trace is a term's standardized coefficient at each point of the path, or the length of its vector of them."""

    name: str
    values: tuple[float, ...]


@dataclass(frozen=True)
class Selection:
    method: str
    criterion: str
    terms: tuple[str, ...]
    candidates: tuple[str, ...]  # the terms of the largest model
    keep: tuple[str, ...]
    start_terms: tuple[str, ...]
    start_value: float  # the criterion before the first step; NaN under a test
    steps: tuple[Step, ...]
    declined: tuple[Move, ...]  # the best moves still open at the end, best first
    stages: tuple[Stage, ...] = ()
    best: tuple[Subset, ...] = ()
    averaged: tuple[Averaged, ...] = ()
    models_averaged: int = 0
    bootstrap: int = 0  # the usable samples, which give `stability`, `chosen_models` and `spread`
    stability: tuple[Inclusion, ...] = ()
    chosen_models: tuple[ChosenModel, ...] = ()  # the ten most frequent
    spread: tuple[Spread, ...] = ()
    validation: Validation | None = None
    models_weighted: int = 0  # how many of the best models share the weights in `best`
    all_weighted: bool = False  # whether those are all the subsets
    overdispersion: float = math.nan  # the ĉ of QAIC
    refitted: bool = False  # whether each candidate was fitted by maximum likelihood, with the same random terms
    resampled_groups: str | None = None  # the grouping whose rows stayed together
    penalty: float = math.nan  # of a lasso, whose `criterion` is 1se, min or given
    alpha: float = math.nan
    penalty_folds: int = 0
    grouped: bool = False  # whether some term has several columns
    path: tuple[PathPoint, ...] = ()
    traces: tuple[Trace, ...] = ()  # of the first 30 terms to enter


@dataclass(frozen=True, eq=False)
class Outcome:
    fitted: Fitted  # the chosen model
    selection: Selection
    findings: tuple[Finding, ...]
    averaged: AveragedPredictor | None = None
