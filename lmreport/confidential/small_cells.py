"""A model is refused if an estimate rests on one to four rows.

Such an estimate is those rows' mean, and its standard error tells their count. To leave it out would not do, since it
follows from the other estimates, the sums of squares and the overall mean.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.confidential.counts import FEWEST, is_small
from lmreport.design import Design
from lmreport.design.two_part import TwoPartDesign
from lmreport.errors import DataError
from lmreport.formula import Term, term_label
from lmreport.linalg.triangle import Triangle
from lmreport.models import Problem
from lmreport.results import ModelResult

_FEW = "fewer than five"
_ROUNDING = 1e-9


def check_model(name: str, candidates: Problem, fitted: Problem, result: ModelResult) -> None:
    """A selection's `candidates` have all its terms, since its steps, paths and resamples show those too."""
    if (fitted.cases or fitted.n) < FEWEST:
        raise DataError(f"`{name}` has too few rows to be `confidential`", cause=("few_rows", name))
    if cause := next(_causes(candidates, fitted, result), None):
        message = f"the estimates of `{name}` would tell of a few rows, which `confidential` forbids: {cause}"
        hint = "use fewer terms, or pool rare levels under `data.derive`, in a condition that names only common ones"
        raise DataError(message, hint)


def _causes(candidates: Problem, fitted: Problem, result: ModelResult) -> Iterator[str]:
    design = candidates.design
    parts = (design.mean, design.zero) if isinstance(design, TwoPartDesign) else (design,)
    high = _two_valued(candidates)
    discrete = {label for label, variable in design.variables.items() if variable.is_factor or label in high}
    # The factors of each term make a table, and the empty term is that of all rows.
    tables = [dict.fromkeys([(), *(tuple(v for v in term if v in discrete) for term in part.terms)]) for part in parts]
    terms = list(tables[0] | tables[-1])
    # A coefficient or a deviance gives a cell's events exactly if no number adjusts it, or if its term is fitted alone.
    unadjusted = result.selected or bool(result.crude) or discrete == design.variables.keys()
    counts = candidates.tables.reduce(partial(_cell_counts, design, bool(candidates.cases), high, terms))
    for term, (rows, nonzero) in zip(terms, counts):
        where = f"a {'cell' if term[1:] else 'level'} of `{term_label(term)}`" if term else "the data"
        if is_small(rows).any():
            yield f"{where} has {_FEW} rows"
        if len(parts) == 2:
            if is_small(nonzero).any() or (term in tables[1] and is_small(rows - nonzero).any()):
                yield f"{where} has {_FEW} zeros, or {_FEW} other values"
        elif candidates.zero_one and (unadjusted or not term) and is_small(np.r_[nonzero, rows - nonzero]).any():
            yield f"{where} has {_FEW} rows with one of the outcomes"
    if label := _nearly_constant_term(candidates):
        yield f"`{label}` sets {_FEW} rows apart from all the others"
    if not (result.fit.df_residual or fitted.cases) or _fits_few_rows_apart(fitted):
        yield f"it fits {_FEW} rows apart from all the others"


def _cases(design: Design, counted: bool, table: Table) -> Array:
    """Return how many cases each row stands for, which is 1 unless the rows are `counted` by their weights."""
    return design.response(table)[1] if counted else np.ones(len(table))


def _first_distinct(design: Design, labels: Sequence[str], table: Table) -> dict[str, list[float]]:
    return {label: np.unique(design.variables[label].values(table))[:3].tolist() for label in labels}


def _two_valued(problem: Problem) -> dict[str, float]:
    """Return the higher value of each number that takes only two. The first rows rule out most."""
    design = problem.design
    numbers = [label for label, variable in design.variables.items() if not variable.is_factor and variable.width == 1]
    few = [label for label, seen in _first_distinct(design, numbers, problem.frame.probe).items() if len(seen) <= 2]
    found = problem.tables.reduce(partial(_first_distinct, design, few))
    return {label: max(seen) for label, seen in found.items() if len(set(seen)) == 2}


def _cell_counts(
    design: Design, counted: bool, high: Mapping[str, float], terms: Sequence[Term], table: Table
) -> tuple[Array, ...]:
    """Return, for each term, the cases in its cells and those whose response is not zero, as (2, cells)."""
    cases = _cases(design, counted, table)
    weights = cases, cases * (design.response(table)[0] != 0)
    values = {label: design.variables[label].values(table) for label in {label for term in terms for label in term}}
    codes = {label: own[0] == high[label] if label in high else own for label, own in values.items()}
    counts = []
    for term in terms:
        shape = [len(design.variables[label].levels) or 2 for label in term]
        cells = np.ravel_multi_index([codes[label] for label in term], shape) if term else np.zeros(len(table), int)
        counts.append(np.array([np.bincount(cells, own, math.prod(shape)) for own in weights], float))
    return tuple(counts)


def _matrix(design: Design, table: Table) -> Array:
    return design.matrix(design.values(table), len(table))


def _cases_unlike(design: Design, counted: bool, usual: Array, table: Table) -> Array:
    return _cases(design, counted, table) @ ~np.isclose(_matrix(design, table), usual, rtol=1e-12, atol=0)


def _nearly_constant_term(problem: Problem) -> str | None:
    """Return a term with a column that has one value in all but a few rows. That value is the median of any nine."""
    design = problem.design
    usual = np.median(_matrix(design, problem.frame.sample.take(slice(2 * FEWEST - 1))), axis=0)
    unlike = problem.tables.reduce(partial(_cases_unlike, design, bool(problem.cases), usual))
    return next((term for term, count in zip(design.term_of, unlike) if is_small(count)), None)


def _triangle(design: Design, table: Table) -> Triangle:
    return Triangle.of(np.column_stack([_matrix(design, table), np.zeros(len(table))]))


def _high_leverage(design: Design, counted: bool, root: Array, table: Table) -> tuple[list[Array], list[float]]:
    """Return the rows of the orthonormal basis whose leverage is a quarter or more, and their cases."""
    basis = _matrix(design, table) @ root
    high = np.einsum("ij,ij->i", basis, basis) > 1 / (FEWEST - 1) - _ROUNDING
    return list(basis[high]), _cases(design, counted, table)[high].tolist()


def _fits_few_rows_apart(problem: Problem) -> bool:
    """Return whether the columns together single out a few rows, as dummies typed by hand do for their reference.

    The indicator of k such rows is an eigenvector of the hat matrix with eigenvalue 1, so each has a leverage of 1/k or
    more. Among the rows of high leverage, the projection on those eigenvectors then links them to no other row.
    """
    design = problem.design
    if not 0 < design.width < problem.n:  # only a penalized model is wider, and it fits no row exactly
        return False
    root = problem.tables.reduce(partial(_triangle, design)).solve(design.shift).root
    rows, cases = problem.tables.reduce(partial(_high_leverage, design, bool(problem.cases), root))
    if not rows:
        return False
    vectors, singular_values, _ = np.linalg.svd(rows, full_matrices=False)
    exact = vectors[:, singular_values > 1 - _ROUNDING]
    return bool(is_small((np.abs(exact @ exact.T) > 1e-7) @ np.array(cases)).any())
