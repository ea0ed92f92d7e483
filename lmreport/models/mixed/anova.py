"""Each type of ANOVA has its hypotheses as SAS defines them and lmerTest tests them (Kuznetsova et al. 2017).

They come from the model matrix alone. Satterthwaite's pooled degrees of freedom depend on how a hypothesis is written,
so each is scaled as lmerTest scales it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design import Block, Design
from lmreport.formula import Term
from lmreport.formula.tree import Learned
from lmreport.linalg.triangle import Piece, Triangle, factorize
from lmreport.models.glm.problem import GlmProblem


def hypotheses(least_squares: GlmProblem, anova_type: int) -> Iterator[Array]:
    """This yields the rows of each term's hypothesis, (its kept columns, coefficients)."""
    design, kept = least_squares.design, least_squares.solution.kept
    places = {term: np.arange(len(kept))[span] for term, span in design.kept_spans(kept).items()}
    containing = {term: [other for other in design.terms if _contains(design, other, term)] for term in design.terms}
    adjusted = anova_type == 1 or any(containing.values())
    R = _unweighted(least_squares).select(kept).R[:, :-1] if adjusted and anova_type < 3 else None
    expansion = _expansion(least_squares)[kept] if adjusted and anova_type == 3 else None
    identity = np.eye(len(kept))
    for term, own in places.items():
        above = np.concatenate([own[:0], *(places[other] for other in containing[term])])
        rows = identity[own]
        if R is not None and anova_type == 1:
            rows = R[own] / R[own, own][:, None]
        elif R is not None and len(above):
            order = np.r_[np.setdiff1d(np.arange(len(kept)), np.r_[own, above]), own, above]
            at = len(kept) - len(above) - len(own) + np.arange(len(own))
            reordered = Triangle.of(R[:, order]).R
            rows[:, order] = reordered[at] / reordered[at, at][:, None]
        elif expansion is not None and len(above):
            rows[:, above] = -np.linalg.lstsq(expansion[above].T, expansion[own].T)[0].T
        full = np.zeros((len(own), design.width))
        full[:, kept] = rows
        yield full


def _contains(design: Design, larger: Term, smaller: Term) -> bool:
    """A term contains another if it adds only factors to it. `poly` and other learned columns count as factors."""
    added = (design.variables[label] for label in set(larger) - set(smaller))
    return set(larger) > set(smaller) and all(v.is_factor or v.width > 1 or isinstance(v.node, Learned) for v in added)


def _unweighted(least_squares: GlmProblem) -> Triangle:
    weighted = least_squares.design.response.weighted
    return factorize(least_squares.blocks, _unweighted_piece)[0] if weighted else least_squares.triangle


def _unweighted_piece(block: Block) -> Piece:
    return block.X, block.y, None, None


def _expansion(least_squares: GlmProblem) -> Array:
    """The expansion E is such that the model matrix times E has an indicator for every level, and no intercept."""
    design, root = least_squares.design, least_squares.solution.root
    products = least_squares.tables.reduce(partial(_with_indicators, design, replace(design, contrasts="indicators")))
    return np.asarray(root @ (root.T @ products))


def _with_indicators(design: Design, indicators: Design, table: Table) -> Array:
    block = design(table)
    return (block.X.T * block.weight) @ indicators.matrix(design.values(table), len(table))
