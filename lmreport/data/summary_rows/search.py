"""This module searches for lines that summarize other rows.

The more a line looks like a real row, and the more lines like it were tried, the less likely by chance its match must
be. Lines that look alike are also judged together, so subtotals that are weak evidence one by one prove each other.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import islice
from statistics import mode
from typing import NamedTuple

import numpy as np

from lmreport.blocks import Array
from lmreport.data.summary_rows.appearance import Appearance, leading, trailing
from lmreport.data.summary_rows.arithmetic import Match, NumberColumns
from lmreport.data.summary_rows.contents import occurrences, run_ends, run_starts
from lmreport.data.summary_rows.labels import Wording
from lmreport.data.summary_rows.row_sets import EDGE, RowSets


class Thresholds(NamedTuple):
    """A line is left out if the chance of its match is under `proof`, and else is doubtful if it is under `doubt`."""

    proof: float
    doubt: float


_LABELLED = Thresholds(0.1, 0.1)  # its word names the statistic, and it stands where a summary would
_WORDED = Thresholds(1e-3, 0.1)  # its word may as well be a level
_UNUSUAL = Thresholds(1e-5, 2e-2)  # it has a label of its own, or lacks one
_UNMARKED_SUM, _UNMARKED_MEAN = Thresholds(1e-5, 1e-3), Thresholds(1e-5, 5e-4)  # it looks like any other row
_ORDINARY_MEAN = Thresholds(0, 1e-5)  # it is also named as the others are, like a row whose gaps were filled with means
_PATTERN = 1e-8  # the joint chance that proves even means that look like rows, if each follows the rows it averages
_PROMISING = 0.2  # a match with a smaller chance may be part of a pattern
_MOST_FAILURES = 30  # among rows that look alike, before the others are no longer tried
_MANY_LABELS = 8
_MOST_LEVELS = 50


class SummarySearch:
    """The search tries rows against those above them, and then against those below. Masks have an item for each row."""

    def __init__(self, look: Appearance, numbers: NumberColumns, declared: Array, whole: bool) -> None:
        self.look, self.numbers, self.rows, self.whole = look, numbers, look.rows, whole
        placed = look.closes_group | look.irregular  # where a summary would stand, or with a summary's gaps
        self.eligible = ~declared & ~np.isnan(numbers.values).all(axis=1)  # it could be a summary at all
        self.worded = self.eligible & (look.wording != 0)
        self.marked = self.worded | (self.eligible & (look.irregular | look.unique_label))
        self.labelled = self.worded & ((look.wording >= Wording.SUMMARY) | placed)  # its word is meant as a summary's
        self.recurring = self.worded & (occurrences(look.label) > 1)
        at_edge = self._at_edge(self.worded)
        is_level = (self.recurring | (look.on_a_scale & ~at_edge)) & ~placed
        self.stands_out = self.marked & ~is_level
        self.announced = self.labelled & (placed | (at_edge & ~look.on_a_scale))
        self.proven: dict[int, Match] = {}
        self.suspect: set[int] = set()
        self._last_sets: RowSets | None = None

    def run(self, known: Collection[int]) -> None:
        """The search fills `proven` and `suspect`. The `known` rows count as proven from the start."""
        self.proven = dict.fromkeys(known, Match(0, "sum"))
        for turn in range(4):
            before, upwards = len(self.proven), turn % 2 == 0
            if self.whole and (turn == 0 or before):
                self._try_groups_below()
            for rows in self._alike_rows(upwards):
                self._try_alike(rows, upwards)
            if upwards:
                self._try_running_totals()
            if turn and len(self.proven) == before and (turn > 1 or not before):
                break

    def _alike_rows(self, upwards: bool) -> Iterator[Array]:
        """This yields the sets of rows that look alike, and so may all be summaries."""
        look, unmarked = self.look, self.eligible & ~self.marked
        # Labels that name their groups, as `A Total` and `Total (B)` do, look alike.
        once = self.worded & (look.wording != Wording.AMBIGUOUS) & ~self.recurring
        labels = np.where((look.wording == Wording.AMONG_OTHERS) | (once & (once.sum() > _MANY_LABELS)), 1, look.label)
        for label, _ in Counter(labels[self.worded].tolist()).most_common():
            yield np.flatnonzero(self.worded & (labels == label))
        yield np.flatnonzero(self.marked & ~self.worded & look.irregular)
        yield np.flatnonzero(self.marked & ~self.worded & ~look.irregular)
        for column in look.groupings:
            yield np.flatnonzero(unmarked & (run_ends if upwards else run_starts)(column.keys))
        # An unknown word, such as a total in another language, may recur as a level does.
        for column in look.descriptors[:2]:
            proven, others = column.labels[self._proven_mask()], column.labels[~self._proven_mask()]
            for label in dict.fromkeys([*(others[-1:] if upwards else others[:1]), *proven[:EDGE]]):
                if label and len(rows := np.flatnonzero(unmarked & (column.labels == label))) > 1:
                    yield rows
        edges = [*range(self.rows)[-EDGE:], 0] if self.whole else [0]
        largest = np.nan_to_num(np.abs(self.numbers.values)).argmax(axis=0).tolist()
        for row in dict.fromkeys([*edges, *largest]):
            if self.eligible[row] and (not self.marked[row] or row in (0, self.rows - 1)):
                yield np.array([row])
        for _ in range(EDGE - 1):
            proven = self._proven_mask()
            beside = np.r_[False, proven[:-1]] if upwards else np.r_[proven[1:], False]
            yield np.flatnonzero(self.eligible & beside & ~proven)

    def _at_edge(self, apart: Array) -> Array:
        """A row is at the edge if only rows that are set `apart` lie between it and an end of the table."""
        apart = apart | ~self.look.has_numbers
        return leading(apart) | trailing(apart) if self.whole else leading(apart)

    def _thresholds(self, row: int, match: Match) -> Thresholds:
        if self.stands_out[row]:
            if not self.labelled[row]:
                return _UNUSUAL
            named = (self.look.wording[row] == Wording.MEAN) == (match.statistic == "mean")
            return _LABELLED if self.announced[row] and (named or self.look.irregular[row]) else _WORDED
        if match.statistic == "sum":
            return _UNMARKED_SUM
        return _ORDINARY_MEAN if self.look.ordinary[row] else _UNMARKED_MEAN

    def _try_alike(self, alike: Array, upwards: bool) -> None:
        """Rows that look alike are matched with the sets above them, or below, and the matches are settled together."""
        rows = [row for row in alike.tolist() if row not in self.proven]
        if not rows:
            return
        sets, found = self._sets(upwards), dict[int, Match]()
        trivial: dict[int, set[str]] = {}  # rows that agree but show nothing, as the total of one row does
        failures, previous, stretch = 0, None, list[int]()
        for row in rows if upwards else rows[::-1]:
            if stretch and (abs(row - stretch[-1]) > 1 or stretch[-1] not in found):
                previous, stretch = stretch[-1], []
            stretch.append(row)
            stands_out, moments = bool(self.stands_out[row]), sets.beside(row, stretch[0], previous)
            match = self.numbers.match(row, moments, bool(self.labelled[row]), stands_out)
            if stands_out and (not match or match.chance >= _PROMISING):
                match = self._match_a_level(row)
            if match and match.chance < _PROMISING:
                found[row] = match
            elif stands_out and (agreeing := self.numbers.agreeing(row, moments)):
                trivial[row] = agreeing
            elif (failures := failures + 1) > len(found) + (_MOST_FAILURES if stands_out else 2):
                break
            if len(trivial) > _MOST_FAILURES * (1 + len(found)):
                break
        size, trials = len(rows) - len(trivial), len(rows) if self.marked[rows[0]] or len(alike) > 1 else None
        if self._settle(found, size, trials) and 3 * len(found) >= 2 * size:
            self.suspect.update(row for row in rows if not self.look.ordinary[row])
        # Subtotals may be too coarse to prove, but real rows that stand out do not all equal one statistic.
        equalled = [*trivial.values(), *({match.statistic} for match in found.values())]
        if self.stands_out[rows[0]] and len(equalled) == len(rows) > 1 and set.intersection(*equalled):
            self.suspect.update(rows)
        shown = [self.proven[row].statistic for row in alike.tolist() if row in self.proven]
        if trivial and len(shown) > 1:
            usual = mode(shown)
            self._prove({row: Match(1, usual) for row, agreeing in trivial.items() if usual in agreeing})

    def _try_groups_below(self) -> None:
        """This finds blocks at the table's end that have a line for each group, named as the group's rows are."""
        rows = np.flatnonzero(self.eligible & ~self.worded & ~self._proven_mask())
        for column in self.look.descriptors[:2]:
            if not 1 < (count := len(set(column.keys[rows[-_MOST_LEVELS * EDGE :]].tolist()))) <= _MOST_LEVELS:
                continue
            for size in range(count, min(EDGE * count, len(rows) // 2) + 1, count):
                above, found = rows[:-size], dict[int, Match]()
                for row in rows[-size:].tolist():
                    own = self.numbers.moments(above[column.keys[above] == column.keys[row]]).sum(axis=0)
                    if not (match := self.numbers.match(row, own[None], False)):
                        break
                    found[row] = match
                if len(found) == size and self._settle(found, size, trials=self.rows):
                    return

    def _settle(self, found: dict[int, Match], size: int, trials: int | None) -> bool:
        """This proves or suspects the matches `found` among `size` alike rows, and says whether they are a pattern.

        A match outside a pattern counts as one of `trials` attempts, or else of as many as its position implies.
        """
        if len(found) > 1 and 2 * len(found) >= size:
            joint = sum(np.log(match.chance) for match in found.values()) + np.log(size) * (size - len(found))
            joint -= np.log(_PROMISING) * (len(found) - 1)
            thresholds = [self._thresholds(row, match) for row, match in found.items()]
            if joint <= np.log(min(max(own.proof, _PATTERN) for own in thresholds)):
                # Where the pattern repeats a statistic, a match by another one must stand alone.
                counts = Counter(match.statistic for match in found.values())
                fewest = min(2, max(counts.values()))
                for row, match in found.items():
                    if counts[match.statistic] >= (fewest if match.corroborated else 2):
                        self._prove({row: match})
                    else:
                        self._settle_alone(row, match, trials=1)
                return True
            if joint <= np.log(min(own.doubt for own in thresholds)):
                self.suspect.update(found)
        for row, match in found.items():
            self._settle_alone(row, match, trials or self._trials(row, match))
        return False

    def _settle_alone(self, row: int, match: Match, trials: int) -> None:
        proof, doubt = self._thresholds(row, match)
        if match.chance * trials <= proof and (match.corroborated or self.labelled[row]):
            self._prove({row: match})
        elif match.chance * trials <= doubt:
            self.suspect.add(row)

    def _trials(self, row: int, match: Match) -> int:
        """The trials are the number of rows that had the same opportunity to match by chance as this unmarked one."""
        if row == self.rows - 1 or row - 1 in self.proven or row + 1 in self.proven:
            return 1
        return 2 * EDGE if match.statistic == "sum" or row == 0 or row >= self.rows - EDGE else self.rows

    def _prove(self, found: dict[int, Match]) -> None:
        self.proven |= found
        self._last_sets = None

    def _try_running_totals(self) -> None:
        """This finds summaries that nothing marks, each of all the rows since the previous summary."""
        found: dict[int, Match] = {}
        misses = 0  # stretches between summaries that hold no further one
        start, ends, sets = 0, np.array([*sorted(self.proven), self.rows]), self._sets(True)
        while start < self.rows:
            stop = int(ends[ends.searchsorted(start)])
            for row in islice(self.numbers.running_matches(start, stop), _MOST_FAILURES):
                match = self.numbers.match(row, sets.between(start, row)[None], False) if self.eligible[row] else None
                if match and match.chance * (1 if match.statistic == "sum" else row - start) < 0.02:
                    found |= {row: match} | self._next_summaries(sets.between(start, row)[None], row)
                    stop = next(reversed(found))
                    break
            else:
                misses += stop - start > EDGE and stop < self.rows and not (found and start - 1 in found)
            start = stop + 1
        reaches_end = max([0, *found, *self.proven]) >= self.rows - EDGE or not self.whole
        if len(found) > 1 and (reaches_end or len(found) > 3):
            self._settle(found, len(found) + misses, trials=self.rows)
        else:
            for row, match in found.items():
                self._settle_alone(row, match, trials=self._trials(row, match) * (1 + misses))

    def _next_summaries(self, moments: Array, row: int) -> dict[int, Match]:
        """This returns the rows right after this one that summarize the same rows."""
        found = {}
        for later in range(row + 1, min(row + EDGE, self.rows)):
            if not (self.eligible[later] and (match := self.numbers.match(later, moments, False))):
                break
            found[later] = match
        return found

    def _proven_mask(self) -> Array:
        skipped = np.zeros(self.rows, bool)
        skipped[list(self.proven)] = True
        return skipped

    def _sets(self, upwards: bool) -> RowSets:
        if self._last_sets is None or self._last_sets.upwards != upwards:
            self._last_sets = RowSets(self.look, self.numbers, self._proven_mask(), self.labelled, self.marked, upwards)
        return self._last_sets

    @cached_property
    def _level_moments(self) -> Array:
        """Each level of the columns of groups gets the moments of its rows, wherever they are: (levels, 3, columns)."""
        found = [np.zeros((0, 3, len(self.look.measures)))]
        rows = np.flatnonzero(~self.marked)
        for column in self.look.descriptors[:3]:
            levels, codes = np.unique(column.keys[rows], return_inverse=True)
            if 1 < len(levels) <= min(_MOST_LEVELS, len(rows) // 2):
                found.append(np.stack([self.numbers.moments(rows[codes == i]).sum(axis=0) for i in range(len(levels))]))
        return np.concatenate(found)

    def _match_a_level(self, row: int) -> Match | None:
        levels = self._level_moments
        match = self.numbers.match(row, levels, bool(self.labelled[row]), True) if len(levels) else None
        return match and match._replace(chance=match.chance * len(levels))

    def reasons(self) -> dict[int, str]:
        """The reason is the statistic for each summary, and `note` for a heading right above one."""
        reasons = {row: match.statistic for row, match in self.proven.items()}
        headings = (row - 1 for row in self.proven if row and self.look.lone_label[row - 1])
        return dict.fromkeys(headings, "note") | reasons

    def doubtful(self) -> list[int]:
        """A row is doubtful if it fell just short of proof, or if its summary's word cannot be a level."""
        look, proven = self.look, self._proven_mask()
        share, count = look.share, occurrences(look.label)
        strong, once = look.wording >= Wording.SUMMARY, count == 1
        at_edge = self._at_edge(self.worded | proven) & ~look.on_a_scale
        beside = np.convolve(proven | (strong & once & at_edge), [1, 0, 1], "same") > 0
        plain = self.numbers.values[~self.worded & ~proven]
        low, high = np.fmin.reduce(plain, initial=np.inf), np.fmax.reduce(plain, initial=-np.inf)
        values = self.numbers.values
        outside = (np.isnan(values) | (values < low) | (values > high)).all(axis=1)
        huge = (np.isnan(values) | (values > 2 * high)).all(axis=1) & (self.rows > 5)
        # `Média` is also a level between `Baixa` and `Alta`, and no mean lies outside its column's range.
        could_be = strong & ~((look.wording == Wording.MEAN) & outside)
        doubted = share(proven) >= 0.5  # others with this label are summaries
        doubted |= (share(look.closes_group) == 1) & (look.wording > Wording.AMBIGUOUS)
        doubted |= (share(look.irregular) == 1) & (strong | at_edge)
        doubted |= strong & (share(huge) == 1) & (7 * count <= self.rows)
        doubted |= once & beside & (strong | at_edge)  # as `Min` under `Mean`
        doubted |= once & could_be & (at_edge | huge)
        doubted &= self.worded
        # A line with a label of its own, as a test's result has, may follow the summaries at the table's end.
        footer = trailing(proven | self.marked | ~look.has_numbers) & self.whole
        doubted |= np.logical_or.accumulate(footer & proven) & look.unique_label & self.eligible
        return sorted({*np.flatnonzero(doubted).tolist(), *self.suspect} - self.proven.keys())
