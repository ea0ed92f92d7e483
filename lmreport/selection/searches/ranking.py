"""A ranking has the best models found so far for each sample, and the value that another must reach to join them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lmreport import limits
from lmreport.blocks import Array
from lmreport.errors import DataError
from lmreport.selection.scoring.batch import Batch, joined
from lmreport.selection.searches.rules import tolerance


class TooLarge(DataError):
    """An exact search went past its budget."""


@dataclass(eq=False)
class Entries(Batch):
    sample: Array
    terms: Array
    value: Array


class Ranking:
    """A ranking keeps each sample's `top` models, and all those whose criterion is `within` this of the best."""

    def __init__(self, n: Array, terms: int, top: int, within: float) -> None:
        self.n, self.top, self.within = n, top, within
        self.entries = Entries(np.zeros(0, int), np.zeros((0, terms), bool), np.zeros(0))
        self.cutoff = np.full(len(n), np.finfo(float).max)

    def expect(self, sample: Array, value: Array) -> None:
        """The cut-offs are lowered, given the values of distinct models that will be offered."""
        order = np.lexsort((value, sample))
        sample, value = sample[order], value[order]
        first = np.searchsorted(sample, sample)
        last = np.flatnonzero(np.arange(len(sample)) - first == self.top - 1)
        sample, cutoff = sample[last], np.maximum(value[last], value[first[last]] + self.within)
        self.cutoff[sample] = np.minimum(self.cutoff[sample], cutoff + 10 * tolerance(cutoff, self.n[sample]))

    def offer(self, entries: Entries) -> None:
        if len(entries := entries[entries.value <= self.cutoff[entries.sample]]):
            every = joined([self.entries, entries])
            self.expect(every.sample, every.value)
            self.entries = every.where(every.value <= self.cutoff[every.sample])
            if self.within and len(self.entries) > 20 * limits.AVERAGED:
                raise too_many_to_average(self.within)

    def in_order(self) -> Entries:
        """The entries are sorted by sample and value. Among ties, the model with the earlier terms comes first."""
        entries = self.entries[np.lexsort((self.entries.value, self.entries.sample))]
        gap = np.diff(entries.value, prepend=-np.inf) > tolerance(0, self.n[entries.sample])
        tie = np.cumsum(gap | (np.diff(entries.sample, prepend=-1) > 0))
        return entries[np.lexsort((*~entries.terms.T[::-1], tie))]


def too_many_to_average(within: float) -> TooLarge:
    message = f"over {limits.AVERAGED:,} models are within {within:g} of the best, which is too many to average"
    return TooLarge(message, f"try `average: {{within: {within / 2:g}}}`, or `criterion: bic`")
