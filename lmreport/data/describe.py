"""One pass gives the descriptive statistics of columns, overall and by the levels of a factor."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from lmreport import limits
from lmreport.blocks import Array, Column, Profile, Rows, Table, level_order
from lmreport.errors import DataError

MOST_GROUPS = 20
LISTED_LEVELS = 200
_QUARTERS = (0.25, 0.5, 0.75)
Tally = tuple[int, int, Profile]  # a column's cells, those that are missing, and what the rest hold


@dataclass(frozen=True)
class LevelCount:
    name: str
    n: int


@dataclass(frozen=True)
class ColumnSummary:
    """A statistic that does not exist is NaN. Those of a date are in days since 1970."""

    name: str
    missing: int
    n: int
    mean: float = np.nan
    sd: float = np.nan
    min: float = np.nan
    q1: float = np.nan
    median: float = np.nan
    q3: float = np.nan
    max: float = np.nan
    levels: tuple[LevelCount, ...] = ()  # in their order; of very many, the commonest
    n_levels: int = 0  # those that occur; counting stops just past `limits.COLUMN_LEVELS`, and then none are listed


@dataclass(frozen=True)
class Description:
    overall: dict[str, ColumnSummary]
    groups: dict[str, dict[str, ColumnSummary]]
    sampled: bool  # whether the quartiles are those of a sample


def _summary(name: str, tally: Tally, sample: Column, cases: Array | None) -> ColumnSummary:
    total, missing, profile = tally
    n, counts, moments = total - missing, profile.counts, profile.moments
    if profile.kind in ("number", "date"):
        q1, median, q3 = _quartiles(sample, cases)
        return ColumnSummary(name, missing, n, moments.mean, moments.sd, moments.low, q1, median, q3, moments.high)
    if len(counts) > limits.COLUMN_LEVELS:
        return ColumnSummary(name, missing, n, n_levels=limits.COLUMN_LEVELS + 1)
    commonest = set(sorted(counts, key=lambda level: (-counts[level], level))[:LISTED_LEVELS])
    levels = tuple(LevelCount(level, counts[level]) for level in profile.levels if level in commonest)
    return ColumnSummary(name, missing, n, levels=levels, n_levels=len(counts))


def standardized_difference(first: ColumnSummary, second: ColumnSummary) -> float:
    """Two groups' difference is measured in pooled SDs; that of a factor follows Yang and Dalton (2012)."""
    if not (first.levels and second.levels):
        spread = np.sqrt((first.sd**2 + second.sd**2) / 2)
        return float(abs(first.mean - second.mean) / spread) if spread else np.nan
    if max(first.n_levels, second.n_levels) > LISTED_LEVELS:
        return np.nan
    counts = [{level.name: level.n / one.n for level in one.levels} for one in (first, second)]
    a, b = (np.array([own.get(level, 0.0) for level in counts[0] | counts[1]])[1:] for own in counts)
    if counts[0].keys().isdisjoint(counts[1]):
        return np.inf
    covariance = (np.diag(a + b) - np.outer(a, a) - np.outer(b, b)) / 2
    return float(np.sqrt((a - b) @ np.linalg.solve(covariance, a - b)))


def _quartiles(column: Column, cases: Array | None) -> list[float]:
    """The quartiles are R's default ones, or for counted cases the values where their share passes each quarter."""
    if cases is not None:
        if not (known := ~column.missing() & (cases > 0)).any():
            return [np.nan] * 3
        return np.quantile(column.values[known], _QUARTERS, method="inverted_cdf", weights=cases[known]).tolist()
    # `np.quantile` costs several times as much on a few rows.
    ordered = np.sort(column.values)
    if not (count := int(ordered.searchsorted(np.nan))):
        return [np.nan] * 3
    return list(np.interp(np.multiply(_QUARTERS, count - 1), np.arange(count), ordered[:count]).tolist())


def _cases(table: Table, column: str | None, described: str) -> Array | None:
    """This returns how many cases each row stands for. The column of counts is itself described by its rows."""
    return None if column in (None, described) else np.nan_to_num(table[column or ""].values)


def _tally(column: Column, cases: Array | None) -> Tally:
    missing = column.missing()
    total, gaps = (len(column), missing.sum()) if cases is None else (cases.sum(), cases @ missing)
    return int(total), int(gaps), Profile.of(column, cases)


def _check_groups(by: str | None, count: int) -> None:
    if count > MOST_GROUPS:
        hint = "choose a factor with few levels, or derive one with `cut()`"
        raise DataError(f"`{by}` has over {MOST_GROUPS} levels to describe by", hint, key=("data", "describe_by"))


def _groups(table: Table, by: str | None) -> Iterator[tuple[str | None, Table]]:
    yield None, table
    if by is not None:
        factor = table[by].as_factor()
        present = factor.counts()
        _check_groups(by, len(present))
        yield from ((level, table.where(factor.values == factor.levels.index(level))) for level in present)


def _tallies(
    names: Sequence[str], by: str | None, cases: str | None, table: Table
) -> dict[str | None, dict[str, Tally]]:
    groups = _groups(table, by)
    return {level: {name: _tally(part[name], _cases(part, cases, name)) for name in names} for level, part in groups}


def describe(
    rows: Rows[Table],
    names: Sequence[str],
    total: int,
    sample: Table,
    by: str | None,
    known: Mapping[str, Profile] | None = None,
    cases: str | None = None,
) -> Description:
    """Each column gets a summary, overall and for each level of `by`. A missing `by` is no group.

    `sample` gives the quartiles, and `known` profiles spare their columns the pass. `cases` may name a column that says
    how many cases each row stands for.
    """
    known = {} if by or cases or known is None else known
    tallies = rows.reduce(partial(_tallies, tuple(name for name in names if name not in known), by, cases))
    for name, profile in known.items():
        tallies[None][name] = total, total - profile.moments.n, profile
    _check_groups(by, len(tallies) - 1)
    samples, nothing = dict(_groups(sample, by)), sample.take(slice(0))

    def summaries(level: str | None) -> dict[str, ColumnSummary]:
        drawn = samples.get(level, nothing)
        return {name: _summary(name, tallies[level][name], drawn[name], _cases(drawn, cases, name)) for name in names}

    found = [level for level in tallies if level is not None]
    factor = None if by is None else sample[by].as_factor()
    order = factor.levels if factor is not None and factor.ordered else level_order(found)
    groups = {level: summaries(level) for level in order if level in tallies}
    return Description(summaries(None), groups, len(sample) < total)
