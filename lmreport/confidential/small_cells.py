"""This module finds the levels and cells of a model that have one to four rows, or as few events.

Such a cell's coefficient gives those rows' mean, and its standard error their count.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.confidential.counts import FEWEST, is_small
from lmreport.confidential.withholding import Cell, SmallCells
from lmreport.design import Design
from lmreport.design.two_part import TwoPartDesign
from lmreport.errors import DataError
from lmreport.formula import Term, term_label
from lmreport.linalg.triangle import Triangle
from lmreport.models import Problem
from lmreport.results import ModelResult

_ROUNDING = 1e-9


def small_cells(name: str, candidates: Problem, fitted: Problem, result: ModelResult) -> SmallCells:
    """This returns the cells whose estimates must be withheld, and refuses a model that withholding cannot protect.

    A selection's `candidates` have all its terms, since its paths and resamples show those too.
    """
    if (fitted.cases or fitted.n) < FEWEST:
        raise DataError(f"`{name}` has too few rows to be `confidential`", cause=("few_rows", name))
    if not (result.fit.df_residual or fitted.cases):
        raise _refusal("it fits some row exactly")
    cells = [*_small_levels(candidates, result), *_nearly_constant_columns(candidates)]
    # A term that has a small cell explains why its own columns fit a few rows apart.
    terms = (term for term in fitted.design.terms if any(cell.keys() <= {*term} for cell in cells))
    explained = {label for term in terms for label in term}
    for parts in _columns_that_fit_few_rows(fitted):
        if _is_numeric(fitted.design, parts) and explained.isdisjoint(parts):
            cells.append(dict.fromkeys(parts))
    return SmallCells(candidates.design, cells)


def _refusal(cause: str) -> DataError:
    hint = "use fewer terms, or pool rare levels under `data.derive`, in a condition that names only common ones"
    return DataError(f"the estimates would show one row's value, which `confidential` forbids: {cause}", hint)


def _is_numeric(design: Design, parts: Mapping[str, str]) -> bool:
    """A column is numeric if it is made of numbers alone. In a zero part, it also has the empty label."""
    return any(parts) and not any(design.variables[label].is_factor for label in parts if label)


def _small_levels(problem: Problem, result: ModelResult) -> Iterator[Cell]:
    """This yields the small cells of each term's factors. A number with two values counts as a factor."""
    design, values = problem.design, _two_valued(problem)
    parts = (design.mean, design.zero) if isinstance(design, TwoPartDesign) else (design,)
    levels: dict[str, Sequence[str | None]] = {k: v.levels for k, v in design.variables.items() if v.is_factor}
    levels |= {label: ["" if value else None for value in own] for label, own in values.items()}
    # The empty term is that of all rows.
    tables = [dict.fromkeys([(), *(tuple(v for v in term if v in levels) for term in part.terms)]) for part in parts]
    terms = list(tables[0] | tables[-1])
    # A coefficient gives a cell's events exactly if no number adjusts it, or if its term is also fitted alone.
    unadjusted = result.selected or bool(result.crude) or levels.keys() == design.variables.keys()
    counts = problem.tables.reduce(partial(_cell_counts, design, bool(problem.cases), values, terms))
    for term, (rows, nonzero) in zip(terms, counts):
        if (rows == 1).any() and not problem.cases:
            raise _refusal(f"a level of `{term_label(term)}` has one row")
        small, has_zeros = is_small(rows), len(parts) == 2
        events_show = problem.zero_one and (unadjusted or not term)
        if events_show or has_zeros:
            small |= is_small(nonzero)
        if events_show or (has_zeros and term in tables[1]):
            small |= is_small(rows - nonzero)
        if small.any() and not term:
            message = "one outcome has fewer than five rows, and the deviance would show how many"
            raise DataError(f"{message}, which `confidential` forbids", "use more rows, or a commoner outcome")
        for cell in itertools.compress(itertools.product(*(levels[label] for label in term)), small):
            yield dict(zip(term, cell))


def _first_distinct(design: Design, labels: Sequence[str], table: Table) -> dict[str, list[float]]:
    return {label: np.unique(design.variables[label].values(table))[:3].tolist() for label in labels}


def _two_valued(problem: Problem) -> dict[str, list[float]]:
    """This returns the values of each number that takes only two. The first rows rule out most."""
    design = problem.design
    numbers = [label for label, variable in design.variables.items() if not variable.is_factor and variable.width == 1]
    few = [label for label, seen in _first_distinct(design, numbers, problem.frame.probe).items() if len(seen) <= 2]
    found = problem.tables.reduce(partial(_first_distinct, design, few))
    return {label: sorted(set(seen)) for label, seen in found.items() if len(set(seen)) == 2}


def _cell_counts(
    design: Design, counted: bool, numbers: Mapping[str, Sequence[float]], terms: Sequence[Term], table: Table
) -> tuple[Array, ...]:
    """Each term gets the counts of the cases in its cells, and of those whose response is not zero, as (2, cells)."""
    cases = design.response.cases(table, counted)
    weights = cases, cases * (design.response(table)[0] != 0)
    values = {label: design.variables[label].values(table) for label in {label for term in terms for label in term}}
    codes = {label: own[0] == numbers[label][1] if label in numbers else own for label, own in values.items()}
    counts = []
    for term in terms:
        shape = [len(design.variables[label].levels) or 2 for label in term]
        cells = np.ravel_multi_index([codes[label] for label in term], shape) if term else np.zeros(len(table), int)
        counts.append(np.array([np.bincount(cells, own, math.prod(shape)) for own in weights], float))
    return tuple(counts)


def _cases_unlike(design: Design, counted: bool, usual: Array, table: Table) -> Array:
    return design.response.cases(table, counted) @ ~np.isclose(design.matrix_of(table), usual, rtol=1e-12, atol=0)


def _nearly_constant_columns(problem: Problem) -> Iterator[Cell]:
    """This yields the numbers that have one value in all but a few rows. That value is the median of any nine."""
    design = problem.design
    usual = np.median(design.matrix_of(problem.frame.sample.take(slice(2 * FEWEST - 1))), axis=0)
    unlike = problem.tables.reduce(partial(_cases_unlike, design, bool(problem.cases), usual))
    for parts, count in zip(design.parts, unlike):
        if count == 1 and not problem.cases:
            raise _refusal("a term sets one row apart from all the others")
        if is_small(count) and _is_numeric(design, parts):
            yield {label: "" for label in parts if label}


def _triangle(design: Design, table: Table) -> Triangle:
    return Triangle.of(np.column_stack([design.matrix_of(table), np.zeros(len(table))]))


def _high_leverage(design: Design, counted: bool, root: Array, table: Table) -> tuple[list[Array], list[float]]:
    """This returns the rows of the orthonormal basis whose leverage is a quarter or more, and their cases."""
    basis = design.matrix_of(table) @ root
    high = np.einsum("ij,ij->i", basis, basis) > 1 / (FEWEST - 1) - _ROUNDING
    return list(basis[high]), design.response.cases(table, counted)[high].tolist()


def _columns_that_fit_few_rows(problem: Problem) -> list[dict[str, str]]:
    """This returns the columns that together single out a few rows, as dummies made by hand do for their reference.

    The indicator of k such rows is an eigenvector of the hat matrix with eigenvalue 1, so each has a leverage of 1/k or
    more. Among the rows of high leverage, the projection on those eigenvectors then links them to no other row.
    """
    design = problem.design
    if not 0 < design.width < problem.n:  # only a penalized model is wider, and it fits no row exactly
        return []
    triangle = problem.tables.reduce(partial(_triangle, design))
    root = triangle.solve(design.shift).root
    rows, cases = problem.tables.reduce(partial(_high_leverage, design, bool(problem.cases), root))
    if not rows:
        return []
    vectors, singular_values, _ = np.linalg.svd(rows, full_matrices=False)
    exact = vectors[:, singular_values > 1 - _ROUNDING]
    projection = exact @ exact.T
    in_indicator = np.isclose(projection.sum(axis=1), 1)
    sizes = np.where(in_indicator, (np.abs(projection) > 1e-7) @ np.array(cases), 0)
    if (sizes == 1).any() and not problem.cases:
        raise _refusal("it fits some row exactly")
    coefficients = root @ np.transpose(rows) @ projection[:, is_small(sizes)]
    used = (np.abs(coefficients).T * triangle.lengths[:-1] > 1e-7).any(axis=0)
    return [{label: at for label, at in parts.items() if label} for parts in itertools.compress(design.parts, used)]
