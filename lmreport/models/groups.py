"""These records describe a model's groups, whether their effects are random or absorbed."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from lmreport.blocks import Array, Table


class Groups(Protocol):
    """The groups of one grouping are numbered from 0. Their labels are made only when they are asked for."""

    @property
    def name(self) -> str: ...

    @property
    def data_columns(self) -> tuple[str, ...]:
        """These columns say which group a row is in."""

    @property
    def display_order(self) -> Array: ...

    def __len__(self) -> int: ...

    def labels(self, levels: Array) -> list[str]: ...

    def codes(self, table: Table) -> Array:
        """Each row gets the number of its group, or −1 if that is new or not given."""


@dataclass(frozen=True, eq=False)
class GroupEffects:
    """Each group has one value of an effect, such as the intercept. The SDs are NaN unless it is random."""

    groups: Groups
    term: str
    estimate: Array
    conditional_sd: Array
    std_dev: float  # of the population of groups


@dataclass(frozen=True, eq=False)
class GroupInfluence:
    groups: Groups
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
