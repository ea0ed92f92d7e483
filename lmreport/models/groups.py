"""These records describe a model's groups, whether their effects are random or absorbed."""

from __future__ import annotations

from dataclasses import dataclass

from lmreport.blocks import Array
from lmreport.design.groupings import Grouping


@dataclass(frozen=True, eq=False)
class GroupEffects:
    """Each group has one value of an effect, such as the intercept. The SDs are NaN unless it is random."""

    groups: Grouping
    term: str
    estimate: Array
    conditional_sd: Array
    std_dev: float  # of the population of groups


@dataclass(frozen=True, eq=False)
class GroupInfluence:
    groups: Grouping
    cooks_distance: Array  # of leaving out each group
    largest_shift: Array  # the most that any combination of the coefficients would move, in standard errors


@dataclass(frozen=True, kw_only=True)
class VarianceComponent:
    """The interval is for `std_dev`. The residual has no `term` and no `levels`."""

    name: str
    group: str
    term: str | None
    variance: float
    std_dev: float
    conf_low: float
    conf_high: float
    levels: int | None


@dataclass(frozen=True, kw_only=True)
class RandomCorrelation:
    name: str
    group: str
    terms: tuple[str, str]
    estimate: float


@dataclass(frozen=True, kw_only=True)
class GroupingSummary:
    """`share` is of the variance that the predictors leave. `within` names the groupings that this one is nested in."""

    name: str
    levels: int
    fewest_rows: int
    most_rows: int
    share: float
    within: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Stratum:
    """A stratum is one error of a model with `Error()`, such as that of the whole plots."""

    name: str
    df: int
    mean_sq: float
    cv_percent: float


@dataclass(frozen=True, kw_only=True)
class AbsorbedFactor:
    name: str
    levels: int
    fewest_rows: int
    most_rows: int
