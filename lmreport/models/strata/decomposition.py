"""A design's rows are split into error strata by sweeping out each grouping's means in turn (Wilkinson, 1970).

One pass gives the groups' sums and the groupings' cross-tabulations, and all else is done on those.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import scipy

from lmreport.blocks import Array, Table
from lmreport.design import Design
from lmreport.design.groupings import Grouping, grouping_of
from lmreport.errors import DataError, listing
from lmreport.formula import Formula, Node, RandomTerm, deparse, term_label
from lmreport.models.glm.problem import GlmProblem

WITHIN = "Within"
_ROUNDING = 1e-20  # of the residual sum of squares, as where every plot has the same total
TOLERANCE = 1e-7  # of quantities that are 0 or 1 in a balanced design


@dataclass(frozen=True, eq=False)
class ErrorStratum:
    """The directions are in the orthonormal coordinates of least squares, those of `Solution.effects`."""

    name: str
    grouping: frozenset[Node]  # the columns whose cells are its groups; none for the last stratum
    directions: Array  # (rank, the degrees of freedom that the terms take here), orthonormal
    df: int  # of its residuals
    sum_sq: float
    components: Array  # its expected mean square, as a share of each stratum's own variance

    @property
    def mean_sq(self) -> float:
        return self.sum_sq / self.df if self.df else np.nan


def as_random_effects(formula: Formula) -> str:
    """The formula's `Error()` is written as the text of the random terms that correspond to it."""
    fixed, last = {frozenset(term) for term in formula.terms}, formula.strata[-1]
    groups = [term for term in formula.strata if frozenset(map(deparse, term.grouping)) not in fixed]
    return " + ".join(f"(1 | {term.group})" for term in groups or [last])


def _indicators(grouping: Grouping, table: Table) -> Any:
    n = len(table)
    return scipy.sparse.csc_array((np.ones(n), grouping.codes(table), np.arange(n + 1)), (len(grouping), n))


def _sums(design: Design, to_columns: Array, groupings: Sequence[Grouping], table: Table) -> tuple[Any, ...]:
    """This returns each grouping's sums of the columns, and the cross-tabulation of each two groupings.

    The columns are the orthonormal ones, the residuals, and an indicator of the first row.
    """
    block, indicators = design(table), [_indicators(grouping, table) for grouping in groupings]
    columns = block.X @ to_columns
    columns[:, -1] = block.y - block.offset - columns[:, -1]
    columns = np.column_stack([columns, table.row == design.probe.row[0]])
    tabulated = tuple(first @ second.T for first, second in itertools.product(indicators, repeat=2))
    return tuple(own @ columns for own in indicators), tabulated


class Decomposition:
    """This holds a design's strata. A design is refused unless least squares gives each stratum its own estimates."""

    def __init__(self, least_squares: GlmProblem) -> None:
        design, frame, solution = least_squares.design, least_squares.frame, least_squares.solution
        self.formula, self.n = design.formula, frame.n
        groupings = {term: grouping_of(frame, term.grouping, term.group) for term in self.formula.strata}
        self.single_rows = [term for term, grouping in groupings.items() if len(grouping) == self.n]
        terms = [term for term in groupings if term not in self.single_rows]
        to_columns = np.column_stack([solution.root, least_squares.origin + solution.beta])
        sums, tabulated = frame.rows.reduce(partial(_sums, design, to_columns, [groupings[term] for term in terms]))
        self.tabulated = dict(zip(itertools.product(terms, repeat=2), tabulated))
        self.sums = dict(zip(terms, sums))
        self.sizes = {term: self._size(term, groupings[term]) for term in terms}
        self._check_crossings()
        # A grouping that is swept after one of its own subdivisions would be left with nothing.
        self.terms = sorted(terms, key=lambda term: sum(self._lies_in(term, other) for other in terms))
        self.strata = self._strata(len(solution.kept), solution.rss)

    def _refusal(self, reason: str) -> DataError:
        """This returns the error for an unbalanced design. Its hint leaves out the groupings with one row a group."""
        strata = tuple(term for term in self.formula.strata if term not in self.single_rows) or self.formula.strata
        random = as_random_effects(replace(self.formula, strata=strata))
        hint = f"random effects need no balance: write `{random}` in place of `{strata[0].written}`"
        return DataError(f"`Error()` needs a balanced design, and {reason}", hint, span=strata[0].grouping[0].span)

    def _size(self, term: RandomTerm, grouping: Grouping) -> float:
        sizes = self.tabulated[term, term].diagonal()
        if len(sizes) < 2:
            message = f"`{term.group}` has a single group, so it has no error of its own"
            raise DataError(message, f"remove it from `{term.written}`", span=term.grouping[0].span)
        if np.ptp(sizes):
            fewest, most = grouping.labels(np.array([sizes.argmin(), sizes.argmax()]))
            counts = f"{sizes.min():,.0f} in `{fewest}` and {sizes.max():,.0f} in `{most}`"
            raise self._refusal(f"the groups of `{term.group}` differ in their usable rows: {counts}")
        return float(sizes[0])

    def _lies_in(self, inner: RandomTerm, outer: RandomTerm) -> bool:
        return bool(self.tabulated[inner, outer].nnz == len(self.sums[inner]))

    def _check_crossings(self) -> None:
        """Two groupings are orthogonal if the product of their projections is a projection too."""
        for first, second in itertools.combinations(sorted(self.sums, key=lambda term: len(self.sums[term])), 2):
            product = self.tabulated[first, second] / np.sqrt(self.sizes[first] * self.sizes[second])
            if np.square(product.data).sum() - np.square((product @ product.T).data).sum() > TOLERANCE:
                raise self._refusal(f"the groups of {listing([first.group, second.group])} do not cross evenly")

    def _sweep(self, mean: Array) -> dict[RandomTerm, Array]:
        """The sweep gives what each grouping's means add to the overall `mean` and to the groupings before it."""
        effects: dict[RandomTerm, Array] = {}
        for term in self.terms:
            earlier = sum(self.tabulated[term, other] @ own for other, own in effects.items())
            effects[term] = (self.sums[term] - earlier) / self.sizes[term] - mean
        return effects

    def _strata(self, rank: int, rss: float) -> list[ErrorStratum]:
        """The first orthonormal column is the constant, which belongs to no stratum."""
        strata, left = [], np.diag(np.arange(rank) > 0).astype(float)
        effects = self._sweep(next(iter(self.sums.values())).sum(axis=0) / self.n) if self.terms else {}
        for term, own in effects.items():
            products = self.sizes[term] * own.T @ own
            left -= products[:rank, :rank]
            # In a balanced design every row has the same share of a stratum, so the first row gives its dimension.
            lengths = np.array([self._projected_squares(other, term, own) for other in self.terms])
            dimensions = self.n * lengths[:, -1] - lengths[:, :rank].sum(axis=1)
            df = round(dimensions[self.terms.index(term)])
            directions = self._directions(products[:rank, :rank], term.group)
            components = np.append(dimensions / max(df, 1), 1)
            sum_sq = float(products[rank, rank]) if df and products[rank, rank] > _ROUNDING * rss else 0.0
            strata.append(ErrorStratum(term.group, frozenset(term.grouping), directions, df, sum_sq, components))
        name = self.single_rows[0].group if self.single_rows else WITHIN
        df, sum_sq = self.n - rank - sum(one.df for one in strata), rss - sum(one.sum_sq for one in strata)
        directions, components = self._directions(left, name), np.eye(len(strata) + 1)[-1]
        return [*strata, ErrorStratum(name, frozenset(), directions, df, sum_sq, components)]

    def _projected_squares(self, grouping: RandomTerm, term: RandomTerm, effects: Array) -> Array:
        """This returns each column's squared length in the stratum of `term`, projected on the means of `grouping`."""
        return np.asarray(np.square(self.tabulated[grouping, term] @ effects).sum(axis=0) / self.sizes[grouping])

    def _directions(self, projection: Array, name: str) -> Array:
        shares, vectors = np.linalg.eigh(projection)
        if (np.minimum(shares, 1 - shares) > TOLERANCE).any():
            raise self._refusal(f"the predictors are not spread evenly over the groups of `{name}`")
        return vectors[:, shares > 0.5]

    def split(self, term: tuple[str, ...], hypothesis: Array) -> list[Array]:
        """A term's hypothesis is split into the orthonormal directions that lie in each stratum."""
        parts = []
        for stratum in self.strata:
            vectors, shares, _ = np.linalg.svd(stratum.directions.T @ hypothesis, full_matrices=False)
            if (np.minimum(shares**2, 1 - shares**2) > TOLERANCE).any():
                raise self._refusal(f"the test of `{term_label(term)}` mixes the errors of several strata")
            parts.append(stratum.directions @ vectors[:, shares > 0.5])
        return parts
