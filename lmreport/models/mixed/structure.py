"""On a frame's rows, a formula's random terms give the groupings, the columns of Z, and the variance parameters.

Each term's columns are whitened, so that their mean cross-product is the identity. Units and origins, such as those of
calendar years, therefore never reach the optimizer. The parameters ψ are the lower triangles of the terms' whitened
covariance matrices, term by term and row by row.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from lmreport import limits
from lmreport.blocks import Array, Table
from lmreport.design import Design, Frame
from lmreport.design.groupings import Grouping, codes_of, grouping_of
from lmreport.design.learn import learn_variable
from lmreport.errors import DataError, SpecError
from lmreport.formula import RandomTerm, freeze
from lmreport.linalg.elimination import Direction, Eliminator
from lmreport.linalg.grouped import Cellwise, Incidence, Layout
from lmreport.linalg.triangle import Piece, factorize


@dataclass(frozen=True, eq=False)
class VaryingTerm:
    """This is one random term, as learned from the rows."""

    source: RandomTerm
    design: Design  # of the left of the bar
    whitening: Array  # the design's centred columns times this are the term's columns of Z
    factor: int = 0
    start: int = 0  # of its columns among those of its factor

    @property
    def width(self) -> int:
        return self.design.width

    @property
    def span(self) -> slice:
        return slice(self.start, self.start + self.width)

    @cached_property
    def basis(self) -> Array:
        """The basis times the whitened effects gives the effects of the columns as written."""
        return self.design.uncentred(self.whitening)

    def as_written(self, whitened: Array) -> Array:
        """The covariance matrix of the whitened effects becomes that of the effects as written."""
        return self.basis @ whitened @ self.basis.T

    def columns(self, table: Table) -> Array:
        """This returns the term's columns of Z on these rows, (width, rows)."""
        if not self.design.terms:
            return np.ones((1, len(table)))
        return self.whitening.T @ self.design.matrix_of(table).T


@dataclass(frozen=True, eq=False)
class RandomStructure:
    """The structure holds the random terms, without their rows. Terms that share a grouping share a factor."""

    groupings: tuple[Grouping, ...]  # the one with the most effects first
    terms: tuple[VaryingTerm, ...]  # factor by factor
    layout: Layout

    def codes(self, table: Table) -> tuple[Array, ...]:
        return codes_of(self.groupings, table)

    def columns(self, table: Table) -> list[Array]:
        """This returns each factor's columns of Z, (width, rows)."""
        parts = ([term.columns(table) for term in self.terms if term.factor == f] for f in range(len(self.groupings)))
        return [np.vstack(part) if len(part) > 1 else part[0] for part in parts]

    def __call__(self, table: Table) -> Incidence:
        """This returns Z on some rows of the frame that the structure was learned from."""
        return self.layout.incidence(self.codes(table), self.columns(table))

    @cached_property
    def parameters(self) -> list[tuple[int, int, int]]:
        """Each entry of ψ belongs to a term, and to a row and a column of its covariance matrix."""
        return [(t, a, b) for t, term in enumerate(self.terms) for a in range(term.width) for b in range(a + 1)]

    @cached_property
    def directions(self) -> list[Direction]:
        """Each entry of ψ has a factor, and the derivative of that factor's Ψ."""
        found = []
        for t, a, b in self.parameters:
            term = self.terms[t]
            change = np.zeros((self.layout.widths[term.factor],) * 2)
            change[term.start + a, term.start + b] = change[term.start + b, term.start + a] = 1
            found.append((term.factor, change))
        return found

    @cached_property
    def changes(self) -> list[Array]:
        """Each factor's derivatives of Ψ are stacked here, (parameters, width, width)."""
        return [np.array([change for g, change in self.directions if g == f]) for f in range(len(self.groupings))]

    @cached_property
    def term_slices(self) -> list[slice]:
        """Each term has this part of ψ."""
        edges = itertools.accumulate((term.width * (term.width + 1) // 2 for term in self.terms), initial=0)
        return list(itertools.starmap(slice, itertools.pairwise(edges)))

    def outer_factors(self, factor: int) -> list[int]:
        """The outer factors are the others that `factor` is nested in."""
        pairs, levels = zip(self.layout.pairs, self.layout.cell_counts), self.layout.levels[factor]
        return [f + g - factor for (f, g), cells in pairs if f != g and factor in (f, g) and cells == levels]

    def covariances(self, by_term: Sequence[Array]) -> list[Array]:
        """This returns each factor's Ψ, which is block diagonal in its terms' matrices."""
        found = [np.zeros((width, width)) for width in self.layout.widths]
        for term, matrix in zip(self.terms, by_term):
            found[term.factor][term.span, term.span] = matrix
        return found

    def matrices(self, psi: Array) -> list[Array]:
        """This returns each term's symmetric matrix, given ψ."""
        found = [np.empty((term.width, term.width)) for term in self.terms]
        for (t, a, b), value in zip(self.parameters, psi):
            found[t][a, b] = found[t][b, a] = value
        return found

    def psi_gradient(self, by_factor: Sequence[Array]) -> Array:
        """The gradient in ψ follows from the gradient in each factor's Ψ."""
        return np.array([np.vdot(by_factor[f], change) for f, change in self.directions])


@dataclass(frozen=True, eq=False)
class RandomDesign:
    """This holds what all models with the same random terms on one frame share."""

    structure: RandomStructure
    eliminator: Eliminator
    gram: Cellwise  # Z′Z, without weights
    sizes: tuple[Array, ...]  # for each factor, the rows of each level
    varies: tuple[Array, ...]  # for each term, which of its columns as written vary within some group


def learn_groups(design: Design, frame: Frame) -> RandomDesign:
    """The random terms are learned from the frame, and cached for comparisons and searches to reuse."""
    known, key = frame.learned, ("random", *((term.written, term.group) for term in design.formula.random))
    if key not in known:
        structure = _learn_structure(design, frame)
        eliminator = Eliminator(structure.layout)
        gram, sizes, sums = frame.rows.reduce(partial(_group_sums, structure))
        totals = structure.layout.split(sums)
        varies = tuple(_varies(term, totals[term.factor], sizes[term.factor]) for term in structure.terms)
        known[key] = RandomDesign(structure, eliminator, gram, sizes, varies)
    return known[key]


def _group_sums(structure: RandomStructure, table: Table) -> tuple[Cellwise, tuple[Array, ...], Array]:
    incidence = structure(table)
    sizes = tuple(np.bincount(codes, minlength=m) for codes, m in zip(incidence.cells, structure.layout.levels))
    return incidence.gram(), sizes, incidence.transposed(np.ones(len(table)))


def _varies(term: VaryingTerm, totals: Array, sizes: Array) -> Array:
    """A term's column varies within groups if its sum of squares is not all between them."""
    unwhitening = np.linalg.inv(term.whitening)
    between = np.square(totals[:, term.span] @ unwhitening).T @ (1 / sizes)
    return np.asarray(between < (1 - 1e-11) * sizes.sum() * np.square(unwhitening).sum(axis=0))


def _learn_structure(design: Design, frame: Frame) -> RandomStructure:
    sources = design.formula.random
    terms = [_learn_term(source, design, frame) for source in sources]
    if (count := sum(term.width * (term.width + 1) // 2 for term in terms)) > limits.VARIANCES:
        message = f"the random terms have {count:,} variances and covariances, past the limit of {limits.VARIANCES:,}"
        raise SpecError(message, "leave out slopes; for a factor `f` with many levels, write `(1 | g) + (1 | g:f)`")
    sharing: dict[frozenset[object], list[VaryingTerm]] = {}
    for term in terms:
        sharing.setdefault(frozenset(term.source.grouping), []).append(term)
    factors = []
    for own in sharing.values():
        source = own[0].source
        grouping = grouping_of(frame, source.grouping, source.group)
        if len(grouping) < 2:
            message = f"all {frame.n:,} usable rows are in one group of `{source.group}`, so groups cannot vary"
            hint = f"remove `{source.written}` from the formula, or keep more rows"
            raise DataError(message, hint, span=source.grouping[0].span, cause=("constant", source.group))
        factors.append((grouping, sum(term.width for term in own), own))
    factors.sort(key=lambda factor: -len(factor[0]) * factor[1])
    groupings, widths, _ = zip(*factors)
    placed = [
        replace(term, factor=f, start=sum(earlier.width for earlier in own[:i]))
        for f, (_, _, own) in enumerate(factors)
        for i, term in enumerate(own)
    ]
    layout = Layout.learn([*map(len, groupings)], widths, frame.rows.map(partial(codes_of, groupings)))
    return RandomStructure(groupings, tuple(placed), layout)


def _learn_term(source: RandomTerm, fixed: Design, frame: Frame) -> VaryingTerm:
    nodes = source.effects.variables
    variables = {label: learn_variable(label, freeze(node, frame.rows), frame)[0] for label, node in nodes.items()}
    design = Design(source.effects, fixed.response, variables, (), frame.probe)
    if not design.terms or design.width > limits.VARIANCES:
        return VaryingTerm(source, design, np.ones((1, 1)))
    solution = factorize(frame.rows, partial(_term_piece, design))[0].solve(design.shift)
    if len(solution.kept) < design.width:
        name = design.names[np.setdiff1d(np.arange(design.width), solution.kept)[0]]
        message = f"in `{source.written}`, `{name}` is constant or follows from the other effects"
        raise DataError(message, "remove it from the random term", span=next(iter(nodes.values())).span)
    return VaryingTerm(source, design, np.ascontiguousarray(solution.root * np.sqrt(frame.n)))


def _term_piece(design: Design, table: Table) -> Piece:
    return design.matrix_of(table), np.zeros(len(table)), None, None
