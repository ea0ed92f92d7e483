"""A design holds a model's frozen terms, levels and knots, which turn any table into its model matrix."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design.response import Response
from lmreport.design.variables import Coding, Variable
from lmreport.formula import Formula, Node, Term, evaluate, names_in, term_label

INTERCEPT = "(Intercept)"
ColumnIdentity = frozenset[tuple[str, str | int]]  # each variable that it multiplies, with its level or column


@dataclass(frozen=True, eq=False)
class Block:
    X: Array  # in column order, less the design's shift
    y: Array
    weight: Array
    trials: Array
    offset: Array
    row: Array
    cluster: Array | None  # equal keys for rows of one cluster


@dataclass(frozen=True, eq=False)
class Design:
    """With an intercept, every block's columns are centred by one `shift`, which keeps a timestamp's digits.

    The engine's coefficients belong to the centred columns; only the intercept differs from R's.
    """

    formula: Formula
    response: Response
    variables: Mapping[str, Variable]
    offsets: tuple[Node, ...]
    probe: Table  # a few rows, for the shift
    clusters: tuple[str, ...] = ()
    contrasts: Coding = "treatment"

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.formula.terms

    @property
    def intercept(self) -> bool:
        return self.formula.intercept

    @cached_property
    def predictors(self) -> tuple[str, ...]:
        """The predictors are the columns of the data that the terms are made of."""
        return names_in(*(variable.node for variable in self.variables.values()))

    @property
    def needed_columns(self) -> tuple[str, ...]:
        """A row to predict must have these columns."""
        slopes = (node for term in self.formula.random for node in term.effects.variables.values())
        return tuple(dict.fromkeys((*self.predictors, *names_in(*self.offsets, *slopes, *self.formula.absorbed_nodes))))

    @property
    def optional_columns(self) -> tuple[str, ...]:
        """These columns are used if a row to predict has them."""
        weights = (self.response.weights,) if self.response.weights else ()
        return (*weights, *names_in(*(node for term in self.formula.random for node in term.grouping)))

    @cached_property
    def fitted_columns(self) -> tuple[str, ...]:
        """A fit reads these columns. Its rows may hold those of many other models too."""
        return tuple(
            dict.fromkeys([*self.formula.columns, *self.needed_columns, *self.optional_columns, *self.clusters])
        )

    def with_terms(self, terms: Iterable[Term], intercept: bool | None = None) -> Design:
        """The new design has some of the terms, in this design's order, coded as R would code them alone."""
        chosen = set(terms)
        used = {label for term in chosen for label in term}
        formula = replace(
            self.formula,
            terms=tuple(term for term in self.terms if term in chosen),
            variables={label: node for label, node in self.formula.variables.items() if label in used},
            intercept=self.intercept if intercept is None else intercept,
        )
        return replace(self, formula=formula, variables={label: self.variables[label] for label in formula.variables})

    def with_variable(self, variable: Variable) -> Design:
        return replace(self, variables={**self.variables, variable.label: variable})

    @cached_property
    def codings(self) -> dict[Term, tuple[Coding, ...]]:
        """A factor gets contrasts where the rest of its term is already in the model, and else one column a level."""
        holding: dict[str, set[int]] = {label: set() for label in self.variables}
        needs_constant = not self.intercept
        codings = {}
        for position, term in enumerate(self.terms):
            coded: list[Coding] = []
            for label in term:
                rest = [holding[other] for other in term if other != label]
                spanned = not rest or not self.variables[label].is_factor or bool(set.intersection(*rest))
                if needs_constant and self.variables[label].is_factor:
                    spanned = needs_constant = False
                contrasts: Coding = "polynomial" if self.variables[label].is_ordered else self.contrasts
                coded.append(contrasts if spanned else "indicators")
            codings[term] = tuple(coded)
            for label in term:
                holding[label].add(position)
        return codings

    def coded(self, term: Term) -> list[tuple[Variable, Coding]]:
        return [(self.variables[label], coding) for label, coding in zip(term, self.codings[term])]

    @cached_property
    def spans(self) -> dict[Term, range]:
        """Each term spans these columns of the model matrix."""
        sizes = [math.prod(variable.size(coding) for variable, coding in self.coded(term)) for term in self.terms]
        edges = list(itertools.accumulate(sizes, initial=int(self.intercept)))
        return {term: range(start, stop) for term, start, stop in zip(self.terms, edges, edges[1:])}

    @cached_property
    def width(self) -> int:
        return self.spans[self.terms[-1]].stop if self.terms else int(self.intercept)

    @property
    def listed(self) -> range:
        """These columns are reported. Beside absorbed effects, the intercept is only the mean of those effects."""
        return range(bool(self.formula.absorbed), self.width)

    @property
    def listed_names(self) -> tuple[str, ...]:
        return self.names[self.listed.start :]

    @cached_property
    def names(self) -> tuple[str, ...]:
        names = [INTERCEPT] if self.intercept else []
        for term in self.terms:
            parts = [variable.names(coding) for variable, coding in reversed(self.coded(term))]
            names += [":".join(reversed(combination)) for combination in itertools.product(*parts)]
        return tuple(names)

    @cached_property
    def identities(self) -> tuple[ColumnIdentity, ...]:
        """Columns of two designs are the same exactly where these are equal. Names are only for display."""
        identities: list[ColumnIdentity] = [frozenset()] if self.intercept else []
        for term in self.terms:
            parts = [variable.parts(coding) for variable, coding in reversed(self.coded(term))]
            identities += map(frozenset, itertools.product(*parts))
        return tuple(identities)

    @cached_property
    def parts(self) -> tuple[dict[str, str], ...]:
        """The parts are the identities as results hold them: each variable's level, its column's number, or ""."""
        order = {label: i for i, label in enumerate(self.variables)}
        return tuple(
            {
                label: at if isinstance(at, str) else str(at + 1) if self.variables[label].width > 1 else ""
                for label, at in sorted(identity, key=lambda part: order.get(part[0], -1))
            }
            for identity in self.identities
        )

    @cached_property
    def slopes(self) -> dict[int, Variable]:
        """The slopes are the numeric main effects of one column, keyed by that column's position."""
        mains = ((span.start, self.variables[term[0]]) for term, span in self.spans.items() if len(term) == 1)
        return {column: variable for column, variable in mains if not variable.is_factor and variable.width == 1}

    @cached_property
    def crossed(self) -> set[str]:
        """These labels name the variables that are in some interaction."""
        return {label for term in self.terms if len(term) > 1 for label in term}

    def kept_spans(self, kept: Array) -> dict[Term, slice]:
        """This returns each term's places among the `kept` columns."""
        edges = np.searchsorted(kept, [(span.start, span.stop) for span in self.spans.values()]).tolist()
        return {term: slice(*at) for term, at in zip(self.terms, edges)}

    @cached_property
    def term_of(self) -> tuple[str, ...]:
        """Each column gets the label of its term."""
        labels = tuple(term_label(term) for term, span in self.spans.items() for _ in span)
        return (INTERCEPT, *labels) if self.intercept else labels

    @cached_property
    def shift(self) -> Array:
        shift = np.zeros(self.width)
        for term, span in self.spans.items() if self.intercept else ():
            if not all(self.variables[label].is_factor for label in term):
                values = {label: self.variables[label].values(self.probe) for label in term}
                shift[span.start : span.stop] = self._columns(term, values).sum(axis=1) / len(self.probe)
        return shift

    def centred(self, contrasts: Array) -> Array:
        """Contrasts of R's coefficients become the same contrasts of the centred columns' coefficients."""
        return contrasts - contrasts[:, :1] * self.shift

    def uncentred(self, beta: Array) -> Array:
        """The centred columns' coefficients become R's. They may be a matrix with a set in each column."""
        return np.concatenate([beta[:1] - self.shift @ beta, beta[1:]])

    def values(self, table: Table) -> dict[str, Array]:
        return {label: variable.values(table) for label, variable in self.variables.items()}

    def _columns(self, term: Term, values: Mapping[str, Array]) -> Array:
        """The term's columns are returned as (columns, rows). The first variable varies fastest, as in R."""
        if len(term) == 1 and not self.variables[term[0]].is_factor:
            return values[term[0]]
        columns, *others = (variable.encode(values[variable.label], coding) for variable, coding in self.coded(term))
        for other in others:
            products = other[:, None] * columns
            columns = products.reshape(len(other) * len(columns), products.shape[2])
        return columns

    def matrix(self, values: Mapping[str, Array], n: int) -> Array:
        """The model matrix is centred, and is (n, columns). A variable may have one value for all n rows."""
        columns = np.empty((self.width, n))
        columns[: self.intercept] = 1
        shift = self.shift[:, None]
        for term, span in self.spans.items():
            at = slice(span.start, span.stop)
            np.subtract(self._columns(term, values), shift[at], out=columns[at])
        return columns.T

    def matrix_of(self, table: Table) -> Array:
        return self.matrix(self.values(table), len(table))

    def offset(self, table: Table) -> Array:
        return sum((evaluate(node, table).values for node in self.offsets), np.zeros(len(table)))

    def __call__(self, table: Table) -> Block:
        cluster = table[self.clusters[0]].keys() if self.clusters else None
        return Block(self.matrix_of(table), *self.response(table), self.offset(table), table.row, cluster)
