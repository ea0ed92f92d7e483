"""Cholesky's method factorizes a large sparse matrix, and gives the entries of its inverse on the same pattern.

Unknowns are eliminated in stages. No two unknowns of a stage share an entry, so a stage is a few array operations
however many it holds. What remains once the matrix has filled in is the dense tail, which goes to LAPACK. Nested
factors leave no tail, a chain of crossed levels halves at each stage, and a full crossing is a tail after the first.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
import scipy
from threadpoolctl import ThreadpoolController

from lmreport.blocks import Array

_MOST_PAIRS = 10_000_000  # products of two entries whose positions are stored
_LEAST_SAVING = 2e6  # multiplications that a stage must take off the tail to be worth its overhead
_CHUNK_CELLS = 2_000_000


class TooDense(Exception):
    """The dense tail would have more unknowns than the caller allows. The argument is their number."""


@dataclass(frozen=True, eq=False)
class _Stage:
    unknowns: slice
    entries: slice  # of the stage's rows, in the stored values
    owner: Array  # each entry's row, counted within the stage
    pointers: Array  # with `columns`, the rows in CSR form
    columns: Array
    squared: Array  # the entries whose squares update a diagonal, and where that is stored
    diagonal: Array
    left: Array  # the pairs of entries whose products update another entry, and where that is stored
    right: Array
    target: Array


class Pattern:
    """This orders the elimination for symmetric matrices with entries (`rows`, `columns`), where rows < columns.

    The first `blocks` × `width` unknowns must form diagonal blocks, in each of which all rows have the same entries.
    A matrix is stored as one vector: the eliminated diagonal, the eliminated rows, and the tail. See `locate`.
    """

    def __init__(self, size: int, rows: Array, columns: Array, blocks: int, width: int, largest_tail: int) -> None:
        stages, rows, columns = _choose_stages(size, rows, columns, blocks, width, largest_tail)
        edges = list(itertools.accumulate(map(len, stages), initial=0))
        self.size, self.eliminated, self.tail = size, edges[-1], size - edges[-1]
        if self.tail > largest_tail:
            raise TooDense(self.tail)
        staged = np.concatenate(stages)
        self.order = np.concatenate([staged, np.flatnonzero(np.bincount(staged, minlength=size) == 0)])
        self.position = np.empty(size, int)
        self.position[self.order] = np.arange(size)
        self._keys = np.sort(self.position[rows] * size + self.position[columns])
        self.tail_start = self.eliminated + len(self._keys)
        self.length = self.tail_start + self.tail**2
        rows, columns = np.divmod(self._keys, size)
        in_tail = columns >= self.eliminated
        reach = np.bincount(rows[in_tail], minlength=self.eliminated)
        pairs = int(reach @ reach) // 2
        self.dense_border = reach.sum() > 0.05 * self.eliminated * self.tail
        # The border is the eliminated rows' part in the tail. A large one updates the tail by matrix products.
        self.border = None
        if pairs > (50_000 if self.dense_border else _MOST_PAIRS):
            self.border = self.eliminated + np.flatnonzero(in_tail), rows[in_tail], columns[in_tail] - self.eliminated
        pointers = np.searchsorted(rows, np.arange(self.eliminated + 1))
        self.stages = [
            self._stage(start, stop, pointers, rows, columns)
            for start, stop in itertools.pairwise(edges)
            if pointers[stop] > pointers[start]
        ]

    def locate(self, rows: Array, columns: Array) -> Array:
        """This returns where these entries of the pattern are stored. An entry and its transpose have one place."""
        first, second = self.position[rows], self.position[columns]
        return self._stored(np.minimum(first, second), np.maximum(first, second))

    def _stored(self, low: Array, high: Array) -> Array:
        places = self.tail_start + (low - self.eliminated) * self.tail + high - self.eliminated
        early = low < self.eliminated
        low, high = low[early], high[early]
        off_diagonal = self.eliminated + np.searchsorted(self._keys, low * self.size + high)
        places[early] = np.where(low == high, low, off_diagonal)
        return places

    def _stage(self, start: int, stop: int, pointers: Array, rows: Array, columns: Array) -> _Stage:
        first, last = pointers[start], pointers[stop]
        owner, columns, pointers = rows[first:last] - start, columns[first:last], pointers[start : stop + 1] - first
        squared = np.arange(len(columns)) if self.border is None else np.flatnonzero(columns < self.eliminated)
        later = pointers[owner[squared] + 1] - squared - 1
        left = np.repeat(squared, later)
        right = np.arange(len(left)) + np.repeat(squared + 1 - (np.cumsum(later) - later), later)
        return _Stage(
            unknowns=slice(start, stop),
            entries=slice(self.eliminated + first, self.eliminated + last),
            owner=owner,
            pointers=pointers.astype(np.int32),
            columns=(columns - stop).astype(np.int32),
            squared=squared,
            diagonal=self._stored(columns[squared], columns[squared]),
            left=left,
            right=right,
            target=self._stored(columns[left], columns[right]),
        )


def _choose_stages(
    size: int, rows: Array, columns: Array, blocks: int, width: int, largest_tail: int
) -> tuple[list[Array], Array, Array]:
    """This returns each stage's unknowns, and the rows and columns of their entries when eliminated, fill included."""
    lead = blocks * width
    stages, leading = [np.arange(j, lead, width) for j in range(width)], rows < lead
    found_rows, found_columns = [rows[leading]], [columns[leading]]
    remaining, last = np.arange(lead, size), leading & (rows % width == width - 1)
    degrees, left = np.bincount(rows[last] // width), size - lead
    if left**3 < _LEAST_SAVING or (left <= largest_tail and degrees @ degrees > 2 * left**2):
        return stages, found_rows[0], found_columns[0]
    border = _graph(rows[last] // width, columns[last] - lead, (blocks, left))
    graph = _graph(rows[~leading] - lead, columns[~leading] - lead, (left, left))
    graph = graph + graph.T + border.T @ border + scipy.sparse.eye_array(left, dtype=bool)
    pairs, rng = 0, np.random.default_rng(0)
    while len(remaining):
        graph = graph.tocsr()
        degrees = np.diff(graph.indptr).astype(int) - 1
        chosen = _independent(graph, degrees, rng)
        pairs += int(degrees[chosen] @ degrees[chosen]) // 2
        if chosen.sum() * len(remaining) ** 2 < _LEAST_SAVING or pairs > _MOST_PAIRS:
            break
        border = graph[chosen][:, ~chosen]
        entries = border.tocoo()
        stages.append(remaining[chosen])
        remaining = remaining[~chosen]
        found_rows.append(stages[-1][entries.row])
        found_columns.append(remaining[entries.col])
        graph = graph[~chosen][:, ~chosen] + border.T @ border
    return stages, np.concatenate(found_rows), np.concatenate(found_columns)


def _graph(rows: Array, columns: Array, shape: tuple[int, int]) -> Any:
    return scipy.sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), shape)


def _independent(graph: Any, degrees: Array, rng: np.random.Generator) -> Array:
    """Luby's (1986) rounds give a mask of unknowns of low degree, no two of them neighbours."""
    chosen = np.zeros(len(degrees), bool)
    free = degrees <= min(max(np.median(degrees), 1.5 * degrees.min()), len(degrees) / 8)
    rank = degrees * len(degrees) + rng.permutation(len(degrees))
    for _ in range(3):
        offered = np.where(free, rank, np.iinfo(int).max)
        chosen |= free & (offered == np.minimum.reduceat(offered[graph.indices], graph.indptr[:-1]))
        free &= ~(graph @ chosen)
    return chosen


@cache
def _lapack() -> tuple[Any, ThreadpoolController]:
    """SciPy's LAPACK loads late, so the limit of one thread that a run sets at its start has not reached it."""
    return scipy.linalg.lapack, ThreadpoolController()


class Cholesky:
    """The factorization M = U′DU overwrites `values`. `log_det` is NaN unless M is positive definite."""

    def __init__(self, pattern: Pattern, values: Array) -> None:
        self.pattern, self._values = pattern, values
        self._pivots = values[: pattern.eliminated]
        for stage in pattern.stages:
            entries = values[stage.entries]
            scaled = entries / self._pivots[stage.unknowns][stage.owner]
            np.subtract.at(values, stage.diagonal, (scaled * entries)[stage.squared])
            np.subtract.at(values, stage.target, scaled[stage.left] * entries[stage.right])
            entries[:] = scaled
        self.log_det = float(np.log(self._pivots).sum()) if self._pivots.min() > 0 else np.nan
        tail = values[pattern.tail_start :].reshape(pattern.tail, pattern.tail)
        if pattern.border:
            for *_, chunk in self._border(np.sqrt(np.abs(self._pivots))):
                tail -= chunk.T @ chunk
        self._root = tail  # lower triangular, and root.T @ root is the tail's inverse
        if pattern.tail:
            lapack, threads = _lapack()
            with threads.limit(limits=1):
                lower, failed = lapack.dpotrf(tail.T, lower=True, overwrite_a=True)
                self.log_det += np.nan if failed else 2 * float(np.log(lower.diagonal()).sum())
                self._root = lapack.dtrtri(lower, lower=True, overwrite_c=True)[0]

    def _border(self, scale: Array) -> Iterator[tuple[Array, Array, Array, Any]]:
        """The border's rows times `scale` come in chunks: the entries' places, rows and columns, and the matrix."""
        pattern = self.pattern
        assert pattern.border is not None
        places, rows, columns = pattern.border
        height = max(_CHUNK_CELLS // pattern.tail, pattern.tail)
        for start in range(0, pattern.eliminated, height):
            at = slice(*np.searchsorted(rows, [start, start + height]))
            shape = min(height, pattern.eliminated - start), pattern.tail
            entries = self._values[places[at]] * scale[rows[at]], (rows[at] - start, columns[at])
            chunk = scipy.sparse.coo_array(entries, shape)
            yield places[at], *entries[1], chunk.toarray() if pattern.dense_border else chunk.tocsr()

    @cached_property
    def _multipliers(self) -> list[tuple[slice, Any, Any]]:
        """Each stage has its unknowns, its rows of U to the right of them, and their transpose."""
        found = []
        for stage in self.pattern.stages:
            shape = len(stage.pointers) - 1, self.pattern.size - stage.unknowns.stop
            rows = scipy.sparse.csr_array((self._values[stage.entries], stage.columns, stage.pointers), shape)
            found.append((stage.unknowns, rows, rows.T))
        return found

    def solve(self, right: Array) -> Array:
        """This returns M⁻¹ right, for (size, columns)."""
        x, eliminated = right.take(self.pattern.order, axis=0), self.pattern.eliminated
        for unknowns, _, transposed in self._multipliers:
            x[unknowns.stop :] -= transposed @ x[unknowns]
        x[:eliminated] /= self._pivots[:, None]
        x[eliminated:] = self._root.T @ (self._root @ x[eliminated:])
        for unknowns, rows, _ in reversed(self._multipliers):
            x[unknowns] -= rows @ x[unknowns.stop :]
        return x.take(self.pattern.position, axis=0)

    def inverse(self) -> Array:
        """The entries of M⁻¹ on the pattern are found as in Takahashi et al. (1973), and stored like those of M."""
        pattern = self.pattern
        inverse = np.zeros(pattern.length)
        inverse[: pattern.eliminated] = 1 / self._pivots
        if pattern.tail:
            lapack, threads = _lapack()
            with threads.limit(limits=1):
                upper = lapack.dlauum(self._root, lower=True)[0].T
            inverse[pattern.tail_start :] = upper.ravel()
            if pattern.border:
                tail = upper + np.triu(upper, 1).T
                for places, rows, columns, chunk in self._border(np.ones(pattern.eliminated)):
                    inverse[places] = -(chunk @ tail)[rows, columns]
        for stage in reversed(pattern.stages):
            multipliers, entries = self._values[stage.entries], inverse[stage.entries]
            shared = inverse[stage.target]
            entries[stage.squared] -= multipliers[stage.squared] * inverse[stage.diagonal]
            entries -= np.bincount(stage.left, multipliers[stage.right] * shared, len(entries))
            entries -= np.bincount(stage.right, multipliers[stage.left] * shared, len(entries))
            inverse[stage.unknowns] -= np.bincount(stage.owner, multipliers * entries, len(stage.pointers) - 1)
        return inverse
