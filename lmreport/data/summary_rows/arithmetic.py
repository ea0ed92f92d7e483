"""This module tests whether a row holds the sums, means or SDs of other rows, and how likely that is by chance.

A match alone shows nothing: 3 is the sum of 1 and 2, and a design's centre point is the mean of its corners. So each
match comes with the probability that a real row would come as close.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from lmreport.blocks import Array

STATISTICS = ("sum", "mean", "sd", "sd")  # the standard deviation of a sample, and of a population
STALE = 0.1  # the share by which a total may be off, since cells were corrected or added after it
_MOST_COLUMNS = 3  # columns are often correlated, so only this many count as separate evidence
_COARSE = 0.1  # a match as likely as this, as on a scale from 1 to 5, is no evidence for a row without a label
_RARE = 0.05  # the share of other rows that may be nearly as large as a sum that is the only evidence
_PARTIAL = 2e-3  # the least chance of means that hold in only some cells of a row without a label: never a proof
_DENOMINATORS = np.arange(2, 61)
_SAMPLE = 500
_DIGITS = 10
_SCALES = 10.0 ** np.arange(_DIGITS + 1)


class Match(NamedTuple):
    chance: float
    statistic: str
    corroborated: bool = True  # by a second column or a sum's size: a converted column is coarser than its digits


def last_digit(values: Array) -> Array:
    """This returns the place value of each number's last decimal, and 1 for a whole number."""
    scaled = values[..., None] * _SCALES
    whole = np.abs(np.rint(scaled) - scaled) <= 1e-14 * np.abs(scaled)
    whole[..., -1] = True
    return np.asarray(1 / _SCALES[whole.argmax(axis=-1)])


def rounding(values: Array) -> Array:
    """The rounding is how far each number may be from the value that it was rounded from."""
    return np.asarray(last_digit(values) / 2 + 1e-11 * np.abs(values))


@dataclass(frozen=True, eq=False)
class NumberColumns:
    """A table's columns of numbers are matched here with the statistics of sets of its rows."""

    values: Array  # (rows, columns), with NaN for other cells
    hidden: Array | None = None  # the moments of the rows that were condensed into each, as in `Condensed`

    @cached_property
    def _sample(self) -> Array:
        return self.values[:: 1 + len(self.values) // _SAMPLE]

    @cached_property
    def _sampled_columns(self) -> list[Array]:
        return [column[~np.isnan(column)] for column in self._sample.T]

    @cached_property
    def centre(self) -> Array:
        """The centre is near each column's middle. Squares are summed around it, so that they keep their digits."""
        return np.array([np.median(column) if len(column) else 0.0 for column in self._sampled_columns])

    @cached_property
    def unit(self) -> Array:
        """A column's unit is the place value of the last decimal of its usual cells."""
        units = map(last_digit, self._sampled_columns)
        return np.array([np.sort(unit)[len(unit) // 3] if len(unit) else 1.0 for unit in units])

    @cached_property
    def _steps(self) -> Array:
        """A column's step is its greatest common divisor, in `unit`s: 25 for doses of 0, 25, 50 and 100."""
        return np.asarray(np.gcd.reduce(_whole(self._sample / self.unit), axis=0))

    @cached_property
    def _lattice(self) -> Array:
        """The lattice is each column's least value and its step where that is even, as with thirds, and else NaN."""
        found = np.full((2, self.values.shape[1]), np.nan)
        for i, column in enumerate(self._sampled_columns):
            distinct = np.unique(np.round(column, _DIGITS - 2))
            if len(gaps := np.diff(distinct)) > 2 and (gaps < 1.001 * gaps.min()).sum() > max(2, len(gaps) / 4):
                found[:, i] = distinct[0], gaps.min()
        return found

    @cached_property
    def _sorted(self) -> Array:
        return np.ascontiguousarray(np.sort(self.values, axis=0).T)

    def moments(self, rows: Array | slice) -> Array:
        """A row's moments are its count, its centred value and the square of that: (rows, 3, columns)."""
        centred = self.values[rows] - self.centre
        present = ~np.isnan(centred)
        centred[~present] = 0
        moments = np.stack([present, centred, centred**2], axis=1)
        if self.hidden is not None:
            count, total, squares = self.hidden[rows].transpose(1, 0, 2)
            total = total - count * self.centre
            moments += np.stack([count, total, squares + total**2 / np.maximum(count, 1)], axis=1)
        return moments

    def statistics(self, moments: Array) -> Array:
        """This returns the `STATISTICS` of sets of rows: (4, sets, columns)."""
        count, total, squares = moments.transpose(1, 0, 2)
        deviations = np.maximum(squares - total**2 / count, 0)
        sums, means = total + count * self.centre, total / count + self.centre
        return np.stack([sums, means, np.sqrt(deviations / (count - 1)), np.sqrt(deviations / count)])

    def _share(self, low: Array, high: Array) -> Array:
        """Each column gets the share of other rows between these bounds, which hold one row's own cells."""
        counts = [c.searchsorted(b, "right") - c.searchsorted(a) for c, a, b in zip(self._sorted, low, high)]
        return np.maximum(np.array(counts) - 1, 0) / (len(self.values) - 1)

    @cached_property
    def _holds_fractions(self) -> Array:
        """This marks columns of proportions such as 7/11, whose many digits hide how few values they can take."""
        first = self._sample[:50]
        mostly = (_fraction_step(first) > 0).sum(axis=0) > 0.75 * (~np.isnan(first)).sum(axis=0)
        return np.asarray(mostly & (last_digit(np.nan_to_num(first)).min(axis=0) < 1e-5))

    @cached_property
    def _tie_rate(self) -> Array:
        """A column's tie rate is the chance that two of its numbers other than zero are equal."""
        counts = (np.unique(column[column != 0], return_counts=True)[1] for column in self._sampled_columns)
        return np.array([own @ (own - 1) / max(own.sum() * (own.sum() - 1), 1) for own in counts])

    @cached_property
    def _derived(self) -> Array:
        """A derived column is linear in coarser ones, to the digits shown. Its matches are no further evidence."""
        derived, own = np.zeros(len(self.unit), bool), list[int]()
        for i in self._by_precision[::-1].tolist():
            cells = (self._sample - self.centre)[:, [*own, i]]
            cells = cells[~np.isnan(cells).any(axis=1)]
            if own and len(cells) > len(own) + 1:
                cells -= cells.mean(axis=0)
                weights = np.r_[np.linalg.lstsq(cells[:, :-1], cells[:, -1])[0], -1]
                rounded = np.linalg.norm(weights * self.unit[[*own, i]]) / 2
                derived[i] = (cells @ weights).std() <= min(rounded, 0.1 * cells[:, -1].std())
            if not derived[i]:
                own.append(i)
        return derived

    def _as_large(self, bounds: Array) -> Array:
        """This returns the share of other rows that lie beyond each column's bound, away from zero."""
        return self._share(np.where(bounds > 0, bounds, -np.inf), np.where(bounds > 0, np.inf, bounds))

    def match(self, row: int, moments: Array, labelled: bool, marked: bool = False) -> Match | None:
        """The match best explains a row as a summary of one of these sets, whose moments are (sets, 3, columns).

        A row that is `marked`, by any label of its own or by a gap, may summarize as few as two rows.
        A row that is `labelled` as a summary may mix statistics, and may summarize numbers that were rounded later.
        """
        cells, count = self.values[row], moments[:, 0]
        shown, expected = ~np.isnan(cells), self.statistics(moments)
        error = np.abs(expected - cells)
        slack = np.zeros_like(error) + rounding(cells)
        if labelled:
            slack += np.where(self.unit < 1, self.unit, 0) * np.stack([count**0.5, *[count**-0.5] * 3]) * 0.75
        equal = (error <= slack) & (count >= (2 if labelled or marked else 3))
        # A statistic must explain half of the cells. Rates often stand beside sums, so one large sum is enough.
        enough = (2 * equal.sum(axis=2) >= shown.sum()) | labelled
        enough[0] |= (equal[0] & (self._as_large(0.75 * cells) < _RARE)).any(axis=1)
        if not (equal.any(axis=2) & enough).any():
            return None

        chance = self._chances(row, expected, error, count, labelled)
        if not labelled:
            chance[(equal & ~self._derived).any(axis=2, keepdims=True) & self._derived] = 1
        if not (labelled or marked):
            chance[:, :, np.tril(cells[:, None] == cells, -1).any(axis=1)] = 1  # equal cells are one piece of evidence
        chance = np.where(equal & (cells != 0) & (chance < 1), chance, 1)
        chance[2:] = np.minimum(2 * chance[2:], 1)  # there are two standard deviations to match

        joint = _joint(chance, shown & ~equal)
        if not labelled:
            joint[~enough] = 1
            joint[1:] = np.where((shown & ~equal[1:]).any(axis=2), np.maximum(joint[1:], _PARTIAL), joint[1:])
        statistic, best = np.unravel_index(joint.argmin(), joint.shape)
        least = joint[statistic, best]
        if labelled:
            least = min(least, _joint(np.minimum(2 * chance.min(axis=0), 1), shown & ~equal.any(axis=0)).min())
            least *= len(set(count.max(axis=1).tolist()))
        evidence = chance[statistic, best] < 1
        far_above = statistic == 0 and (self._as_large(cells / 4)[evidence] < _RARE).any()
        return Match(float(least), STATISTICS[statistic], bool(far_above or evidence.sum() > 1)) if least < 1 else None

    def _resolution(self, cells: Array, labelled: bool) -> Array:
        """The resolution is the distance between the values that each of a real row's cells could take."""
        digit = last_digit(cells)
        step = np.where(digit >= self.unit, np.gcd(self._steps, _whole(cells / self.unit)) * self.unit, digit)
        steps = (cells - self._lattice[0]) / self._lattice[1]
        step = np.where(np.abs(steps - np.round(steps)) < 1e-3, np.fmax(step, self._lattice[1]), step)
        if not labelled:  # a design's levels are often thirds of a step, as the centre of a mixture is
            third = self._steps * self.unit / 3
            step = np.where(np.abs(cells - np.round(cells / third) * third) < digit / 2, np.fmax(step, third), step)
        return np.where(self._holds_fractions, np.fmax(step, _fraction_step(cells)), step)

    def _chances(self, row: int, expected: Array, error: Array, count: Array, labelled: bool) -> Array:
        """This returns the chance that a real row's cell comes as close to each statistic: (4, sets, columns)."""
        cells = self.values[row]
        width, spread = np.maximum(self._resolution(cells, labelled), 2 * error), 2.5 * expected[2]
        chance = width / spread
        # A sum is also unlikely for its size, unless other rows are as large, and more so if none is half as large.
        rarity = np.maximum(self._as_large(0.75 * cells), count ** np.where(self._as_large(cells / 2) > 0, -1, -2))
        chance[0] = width[0] / np.maximum(np.abs(cells), spread) * rarity
        if not labelled:
            chance = np.maximum(chance, self._share(cells, cells))  # as a row plus a zero is that row again
            # A column with many ties is coarse whatever its digits: log 2 + log 5 is log 10.
            chance[0] = np.maximum(chance[0], self._tie_rate * (self._as_large(cells / 2) > 2 * _RARE))
            # In a doubling series, such as 1, 1, 2, 4, 8, every number is the sum of those before it.
            doubles = np.abs(self.values[max(0, row - 1) : row + 2] * 2 - cells) <= 2 * last_digit(cells)
            chance[0, :, doubles.any(axis=0)] = 1
            chance[chance > _COARSE] = 1
        return np.asarray(chance)

    def agreeing(self, row: int, moments: Array) -> set[str]:
        """A statistic agrees if all of a row's numbers equal it for one of these sets, however likely by chance."""
        cells = self.values[row]
        equal = np.abs(self.statistics(moments) - cells) <= rounding(cells)
        return set(compress(STATISTICS, (equal | np.isnan(cells)).all(axis=2).any(axis=1)))

    @cached_property
    def _by_precision(self) -> Array:
        """The columns' positions are sorted, starting from that with the most digits for its spread."""
        spread = np.fmax.reduce(self._sample) - np.fmin.reduce(self._sample)
        return np.argsort(self.unit / spread)

    def running_matches(self, start: int, stop: int) -> Iterator[int]:
        """This yields the rows of a range that equal the sum or mean of all its rows before them, in a few columns."""
        finest = self._by_precision[:_MOST_COLUMNS]
        carried, size = np.zeros((2, 1, len(finest))), 64
        while start < stop:
            rows = slice(start, min(start + size, stop))
            cells = self.values[rows, finest]
            present = ~np.isnan(cells)
            own = np.stack([present, np.where(present, cells, 0)])
            if self.hidden is not None:
                own += self.hidden[rows, :2][:, :, finest].transpose(1, 0, 2)
            running = np.cumsum(own, axis=1) + carried
            count, total = running - own
            slack = self.unit[finest] / 2 + 1e-11 * np.abs(cells)
            sums, means = (np.abs(cells - total / divisor) <= slack for divisor in (1, count))
            found = (sums | ~present).all(axis=1) | (means | ~present).all(axis=1)
            yield from (start + np.flatnonzero(found & (present & (count >= 3) & (cells != 0)).any(axis=1))).tolist()
            start, carried, size = start + size, running[:, -1:], min(4 * size, 2**16)


def _fraction_step(values: Array) -> Array:
    """The step is 1/q for each value that is a fraction with a small denominator q, and 0 for the others."""
    multiples = values[..., None] * _DENOMINATORS
    return np.asarray(((np.abs(multiples - np.round(multiples)) < 1e-5) / _DENOMINATORS).max(axis=-1))


def _whole(values: Array) -> Array:
    return np.where(np.abs(values) < 2**62, np.round(values), 0).astype(np.int64)


def _joint(chances: Array, unexplained: Array) -> Array:
    """A row's chance combines those of its cells, in the last axis. A cell that is no summary counts against it."""
    best = np.sort(chances, axis=-1)[..., :_MOST_COLUMNS].prod(axis=-1)
    return np.asarray(best * 100.0 ** np.minimum(unexplained.sum(axis=-1), 2))
