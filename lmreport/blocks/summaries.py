"""These summaries merge across blocks, and these seeded samples do not depend on the blocks."""

from __future__ import annotations

import hashlib
import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from lmreport.blocks.rows import Rows
from lmreport.blocks.table import Array, Column, Table, level_order


def stream(seed: int, *purpose: str | int) -> np.random.Generator:
    """Each purpose gets a generator of its own, so that adding a model changes no other model's draws."""
    return np.random.default_rng(int.from_bytes(hashlib.sha256(repr((seed, *purpose)).encode()).digest()[:16]))


@dataclass(frozen=True)
class Moments:
    """The count, mean, sum of squared deviations and range merge as in Chan, Golub and LeVeque (1983)."""

    n: int = 0
    mean: float = np.nan
    squares: float = 0.0
    low: float = np.nan
    high: float = np.nan

    @staticmethod
    def of(values: Array, cases: Array | None = None) -> Moments:
        """Missing values are passed over. Each other counts once, or as many times as `cases` says."""
        if cases is not None:
            if not (counted := (cases > 0) & ~np.isnan(values)).any():
                return Moments()
            values, cases = values[counted], cases[counted]
            mean = float(np.average(values, weights=cases))
            return Moments(round(cases.sum()), mean, float(cases @ (values - mean) ** 2), values.min(), values.max())
        total = values.sum()
        if math.isnan(total):
            values = values[~np.isnan(values)]
            total = values.sum()
        if not len(values):
            return Moments()
        centred = values - (mean := float(total) / len(values))
        return Moments(len(values), mean, float(centred @ centred), float(values.min()), float(values.max()))

    def __add__(self, other: Moments) -> Moments:
        if not (self.n and other.n):
            return self if self.n else other
        n, gap = self.n + other.n, other.mean - self.mean
        squares = self.squares + other.squares + gap * gap * self.n * other.n / n
        return Moments(n, self.mean + gap * other.n / n, squares, min(self.low, other.low), max(self.high, other.high))

    @property
    def sd(self) -> float:
        return (self.squares / (self.n - 1)) ** 0.5 if self.n > 1 else np.nan


@dataclass(frozen=True, eq=False)
class Smallest:
    """The `size` smallest rows by each row of `score` (measures, rows) stay, in data order. Ties go to the first."""

    size: int
    score: Array
    table: Table

    @staticmethod
    def of(size: int, score: Array, table: Table) -> Smallest:
        scores, kept = np.atleast_2d(score), np.zeros(len(table), bool)
        if len(table) <= size:
            return Smallest(size, scores, table)
        for values, bound in zip(scores, np.partition(scores, size - 1)[:, size - 1]):
            near = np.flatnonzero(~(values > bound))
            kept[near[np.argsort(values[near], kind="stable")[:size]]] = True
        return Smallest(size, scores[:, kept], table.where(kept))

    def __add__(self, other: Smallest) -> Smallest:
        if len(self.table) >= self.size and (other.score >= np.sort(self.score)[:, [self.size - 1]]).all():
            return self
        return Smallest.of(self.size, np.hstack([self.score, other.score]), Table.concat([self.table, other.table]))


def scrambled(rows: Array, key: int = 0) -> Array:
    """Each row number gets 64 bits that look random, from the SplitMix64 mixer."""
    z = rows.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(key)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        z = (z ^ (z >> np.uint64(shift))) * np.uint64(factor)
    return np.asarray(z ^ (z >> np.uint64(31)))


def _uniform(key: int, table: Table) -> Array:
    """Each row gets a number in [0, 1), from its row number alone."""
    return scrambled(table.row, key) / 2.0**64


def _drawn(key: int, share: float, table: Table) -> Table:
    return table.where(_uniform(key, table) <= share)


def sample(rows: Rows[Table], total: int, size: int, seed: int) -> Table:
    """The sample has `size` of the `total` rows at random, in the data's order, or all if there are no more."""
    if total <= size:
        return Table.concat(list(rows))
    key = int(stream(seed, "sample").integers(2**63))
    drawn = Table.concat(list(rows.each(partial(_drawn, key, (size + 10 * size**0.5 + 30) / total))))
    return Smallest.of(size, _uniform(key, drawn), drawn).table


def distinct(*keys: Array) -> Array:
    """This returns the distinct values of these arrays, in order."""
    ordered = np.sort(np.concatenate(keys))
    return ordered[np.r_[True, ordered[1:] != ordered[:-1]][: len(ordered)]]


def sum_by_key(keys: Array, values: Array) -> tuple[Array, Array]:
    """This returns the distinct keys in order, and the sum of each one's rows of `values`."""
    order = np.argsort(keys, kind="stable")
    ordered = keys[order]
    starts = np.flatnonzero(np.r_[True, ordered[1:] != ordered[:-1]][: len(keys)])
    return ordered[starts], np.add.reduceat(values[order], starts, axis=0)


def _count_levels(column_of: Callable[[Table], Column], table: Table) -> tuple[dict[str, int], tuple[str, ...]]:
    factor = column_of(table).as_factor()
    return factor.counts(), factor.levels if factor.ordered else ()


def level_counts(rows: Rows[Table], column_of: Callable[[Table], Column], most: float = np.inf) -> dict[str, int]:
    """Each level gets its count, in order, and an unused one gets 0. Counting stops past `most` levels."""
    total: Counter[str] = Counter()
    declared: tuple[str, ...] = ()
    for counts, declared in rows.each(partial(_count_levels, column_of)):  # noqa: B007
        total.update(counts)
        if len(total) > most:
            return dict(total)
    return {level: total[level] for level in declared or level_order(total)}


_STRIDE = 64


def _thinned(values: Array) -> tuple[int, Array]:
    return len(values), np.sort(values)[::_STRIDE].copy()


def _between(brackets: Array, values: Array) -> list[tuple[int, Array, Array]]:
    """Each bracket gets the count of values below it, and the distinct values within it with their counts."""
    return [
        (int((values < low).sum()), *np.unique(values[(values >= low) & (values <= high)], return_counts=True))
        for low, high in brackets
    ]


def quantiles(values: Rows[Array], probabilities: Sequence[float] | Array) -> Array:
    """Two passes give R's default quantiles exactly. Every 64th value of each block serves to bracket them."""
    sizes, thinned = zip(*values.each(_thinned))
    bounds = np.r_[-np.inf, np.sort(np.concatenate(thinned)), np.inf]
    position = (sum(sizes) - 1) * np.asarray(probabilities, float)
    reach = (position[:, None] // _STRIDE).astype(int) + np.array([0, len(sizes) + 2])
    found = []
    for at, pieces in zip(position, zip(*values.each(partial(_between, bounds.take(reach, mode="clip"))))):
        below, distinct, counts = zip(*pieces)
        inside, times = sum_by_key(np.concatenate(distinct), np.concatenate(counts))
        low, high = inside[np.searchsorted(sum(below) + np.cumsum(times), [np.floor(at), np.ceil(at)], "right")]
        found.append(low + (high - low) * (at % 1))
    return np.array(found)
