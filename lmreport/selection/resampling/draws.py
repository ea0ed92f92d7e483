"""This module records which rows each bootstrap sample and each fold holds, and what a search found in each."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import numpy as np

from lmreport.blocks import Array, Table, stream
from lmreport.design import Response
from lmreport.errors import DataError
from lmreport.formula import deparse
from lmreport.models import Problem
from lmreport.selection.resampling.groups import group_codes, resampled_grouping
from lmreport.selection.scoring.batch import Batch, joined
from lmreport.selection.searches.search import Progress
from lmreport.spec.selections import Resample


@dataclass(frozen=True, eq=False)
class Draws:
    """The draws are resamples of whole units, which are groups or else single rows.

    They are numbered with the bootstrap samples first, and then the folds' training sets.
    """

    seed: int
    name: str
    group: str | None
    bootstrap: int
    folds: int
    units: list[Array]  # for each block of `problem.tables`, its rows' units, numbered from 0
    fold_of: Array  # for each unit
    cases: Array | None  # of each row, where the rows are a frequency table whose cases are drawn one by one

    @staticmethod
    def of(problem: Problem, column: str | None, asked: Resample, seed: int, name: str) -> Draws:
        """The units are the values of `column`, or else the model's own groups, or else its rows."""
        grouping = resampled_grouping(problem, column)
        group = column or ":".join(map(deparse, grouping)) or None
        codes = group_codes(problem.tables, grouping) if grouping else np.arange(problem.n)
        if (count := int(codes.max()) + 1) < 2 and group:
            message = f"resampling needs two or more groups, and `{group}` has one"
            raise DataError(message, "name another column, or set `resample: false`")
        cases = None
        if problem.cases and not grouping:
            cases = np.concatenate(list(problem.tables.each(partial(_cases, problem.design.response))))
        folds = min(asked.folds, count if cases is None else int(cases.sum()))
        if len(problem.design.formula.absorbed) > 1:
            folds = min(folds, count // 2) if count >= 4 else 0  # crossed effects would fit one held-out group exactly
        return Draws(
            seed=seed,
            name=name,
            group=group,
            bootstrap=asked.bootstrap,
            folds=folds,
            units=np.split(codes, np.cumsum(list(problem.tables.each(len)))[:-1]),
            fold_of=stream(seed, "folds", name).permutation(count) % max(folds, 1),
            cases=cases,
        )

    def __len__(self) -> int:
        return self.bootstrap + self.folds

    def counts(self, numbers: range) -> Array:
        """The counts say how often each of these resamples holds each unit, (resamples, units).

        For a row of a frequency table, the count is the share of its cases that were drawn.
        """
        if self.cases is not None:
            return np.array([self._drawn_cases(self.cases, number) for number in numbers]) / self.cases
        drawn = range(numbers.start, min(numbers.stop, self.bootstrap))
        folds = np.arange(max(numbers.start, self.bootstrap), numbers.stop) - self.bootstrap
        samples = bootstrap_counts(self.seed, self.name, drawn, len(self.fold_of))
        return np.vstack([samples, self.fold_of != folds[:, None]])

    def row_counts(self, numbers: range) -> Array:
        """The counts say how often each of these resamples holds each row, (resamples, rows)."""
        return self.counts(numbers)[:, np.concatenate(self.units)]

    def _drawn_cases(self, cases: Array, number: int) -> Array:
        if number < self.bootstrap:
            return stream(self.seed, f"bootstrap {number}", self.name).multinomial(cases.sum(), cases / cases.sum())
        by_fold = stream(self.seed, "folds", self.name).multinomial(cases, np.full(self.folds, 1 / self.folds))
        return np.asarray(cases - by_fold[:, number - self.bootstrap])


def _cases(response: Response, table: Table) -> Array:
    return np.ceil(response(table)[1]).astype(int)


@dataclass(eq=False)
class Replicates(Batch):
    """The replicates hold the model that the search chose in each resample."""

    usable: Array
    terms: Array
    beta: Array  # R's coefficients of the scope's columns
    deviances: Array  # (resamples, 2): of a fold's held-out rows, under the chosen model and under the null model


def replicate(
    repeat: Callable[[range], Replicates],
    total: int,
    size: int,
    progress: Progress,
    tasks: Callable[[Any, Any], Iterable[Replicates]] = map,
) -> Replicates:
    """This calls `repeat` on the numbers of all the resamples, `size` at a time, and joins the results in order."""
    done: list[Replicates] = []
    progress("resampling")
    for batch in tasks(repeat, [range(start, min(start + size, total)) for start in range(0, total, size)]):
        done.append(batch)
        progress(f"{sum(map(len, done)):,} of {total:,} resamples")
    return joined(done)


def bootstrap_counts(seed: int, name: str, numbers: range, size: int) -> Array:
    """The counts are (samples, units). A draw is one step of the generator, so batching changes no sample."""
    draws, counts = stream(seed, "bootstrap", name), np.empty((len(numbers), size), np.uint8)
    cast(np.random.PCG64, draws.bit_generator).advance(numbers.start * size)
    for row in counts:
        row[:] = np.bincount((draws.random(size) * size).astype(int), minlength=size)
    return counts
