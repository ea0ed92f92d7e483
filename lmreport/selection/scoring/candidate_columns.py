"""The scope of a search is the columns that every candidate is made of.

Dropping a term can recode another: without `a`, the `b` of `0 + a + b` gains a column for its reference level.
Treatment columns are among a factor's indicators, so the scope holds the indicators wherever a candidate may need them.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Self

import numpy as np

from lmreport.blocks import Array
from lmreport.design import Design
from lmreport.design.variables import Coding
from lmreport.formula import Term
from lmreport.linalg.triangle import Triangle, invert_triangular
from lmreport.models import Problem
from lmreport.models.glm import GlmProblem
from lmreport.selection.hierarchy import Hierarchy
from lmreport.selection.scoring.batch import Batch

ABSENT = -1
Codings = dict[Term, tuple[Coding, ...]]


@dataclass(eq=False)
class Candidates(Batch):
    """Candidates are models to fit, each to one sample of the rows.

    `owner` is (models, width). A column's entry is its own number, that of the column it is merged into, or ABSENT.
    """

    sample: Array
    owner: Array


@dataclass(frozen=True, eq=False)
class _Recoded(Design):
    """This design's codings are given, and do not follow from its terms."""

    given: Codings = field(default_factory=dict)

    @cached_property
    def codings(self) -> Codings:
        return self.given


@dataclass(frozen=True, eq=False)
class Scope:
    largest: Problem
    design: Design  # of all the columns that the search can move, in their widest codings
    hierarchy: Hierarchy
    _known: dict[bytes, Array] = field(default_factory=dict)  # the columns of each recoded model seen so far

    @classmethod
    def of(cls, largest: Problem) -> Self:
        design, hierarchy = largest.design, Hierarchy.of(largest.design.formula)
        plain = {part.name: getattr(design, part.name) for part in fields(Design)}
        if (codings := _widest_codings(design, hierarchy)) != design.codings:
            return cls(largest, _Recoded(**plain, given=codings), hierarchy)
        return cls(largest, design if type(design) is Design else Design(**plain), hierarchy)

    @property
    def width(self) -> int:
        return self.design.width

    @property
    def recodes(self) -> bool:
        return isinstance(self.design, _Recoded)

    @property
    def firth(self) -> bool:
        return isinstance(self.largest, GlmProblem) and self.largest.firth

    @cached_property
    def nested(self) -> bool:
        """A scope is nested if no drop adds to a model's span, as one can in R's coding without the lower terms."""
        design = self.largest.design
        rests = (
            tuple(other for other in term if other != label)
            for term in design.terms
            for label, usual, widest in zip(term, design.codings[term], self.design.codings[term])
            if usual != widest
        )
        return all(not rest or rest in design.terms for rest in rests)

    @cached_property
    def sizes(self) -> Array:
        return np.array([len(span) for span in self.design.spans.values()], int)

    @cached_property
    def starts(self) -> Array:
        return np.array([span.start for span in self.design.spans.values()], int)

    @cached_property
    def term_of(self) -> Array:
        """This gives the term of each column after the intercept."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @cached_property
    def factors(self) -> dict[str, tuple[Array, Array]]:
        """Each factor maps to its level in each column (or ABSENT), and to the stride between its levels' columns."""
        variables = self.design.variables.values()
        found = {v.label: (np.full(self.width, ABSENT), np.zeros(self.width, int)) for v in variables if v.is_factor}
        for term, span in self.design.spans.items():
            stride = 1
            for variable, coding in self.design.coded(term):
                if variable.is_factor:
                    levels, strides = found[variable.label]
                    coded = np.array(variable.coded_levels(coding))
                    levels[span], strides[span] = coded[np.arange(len(span)) // stride % len(coded)], stride
                stride *= variable.size(coding)
        return found

    def by_size(self, terms: Array) -> Iterator[tuple[Array, Array]]:
        """`terms` are grouped by their number of columns. Each group gives its positions and columns, (terms, size)."""
        sizes = self.sizes[terms]
        for size in np.flatnonzero(np.bincount(sizes)):
            at = np.flatnonzero(sizes == size)
            yield at, self.starts[terms[at], None] + np.arange(size)

    def columns(self, models: Array) -> Array:
        """This marks the columns of the models with these terms, (models, width)."""
        if self.recodes:
            return np.array([self._recoded(model) for model in models], bool).reshape(len(models), self.width)
        columns = np.ones((len(models), self.width), bool)
        columns[:, self.design.intercept :] = models[:, self.term_of]
        return columns

    def _recoded(self, model: Array) -> Array:
        if (key := model.tobytes()) not in self._known:
            columns = np.r_[np.ones(int(self.design.intercept), bool), model[self.term_of]]
            for term, codings in self.design_of(model).codings.items():
                span = self.design.spans[term]
                for label, coding in zip(term, codings):
                    if label in self.factors and coding != "indicators":
                        columns[span] &= self.factors[label][0][span] != 0
            self._known[key] = columns
        return self._known[key]

    def owners(self, models: Array) -> Array:
        return np.where(self.columns(models), np.arange(self.width), ABSENT)

    def candidates(self, sample: Array, models: Array) -> Candidates:
        return Candidates(sample, self.owners(models))

    def design_of(self, model: Array) -> Design:
        return self.largest.design.with_terms(itertools.compress(self.hierarchy.terms, model))

    def _terms_owned(self, owner: Array) -> Array:
        return np.bincount(self.term_of, owner[self.design.intercept :] != ABSENT, len(self.sizes)) > 0

    def design_owned(self, owner: Array, largest: Design) -> Design:
        """The design is `largest` with one candidate's terms, merged levels and intercept."""
        terms = self._terms_owned(owner)
        intercept = self.design.intercept and owner[0] != ABSENT
        design = largest.with_terms(itertools.compress(self.hierarchy.terms, terms), bool(intercept))
        unmerged = self.columns(terms[None])[0]
        for label, (levels, _) in self.factors.items():
            # A level whose columns are all gone has joined the reference.
            joined = dict.fromkeys(levels[unmerged & (levels != ABSENT)].tolist(), 0)
            present = (owner != ABSENT) & (levels != ABSENT)
            joined.update(zip(levels[present].tolist(), levels[owner[present]].tolist()))
            for level in sorted((level for level in joined if joined[level] != level), reverse=True):
                design = design.with_variable(design.variables[label].merge(joined[level], level))
        return design

    def problem_of(self, owner: Array) -> Problem:
        """This returns one candidate's problem."""
        if (owner == self.owners(np.ones((1, len(self.sizes)), bool))).all():
            return self.largest
        return replace(self.largest, design=self.design_owned(owner, self.largest.design))


@dataclass(frozen=True, eq=False)
class GlmScope(Scope):
    """The scope of a linear model or GLM also has the orthonormal basis in which batches are fitted."""

    largest: GlmProblem

    @cached_property
    def problem(self) -> GlmProblem:
        """This problem has all the scope's columns."""
        return replace(self.largest, design=self.design) if self.recodes else self.largest

    @cached_property
    def coordinates(self) -> Array:
        """This is [X y] in an orthonormal basis of X's span, (width + 1, rank + 1). The last axis has y's residual."""
        triangle, kept = self.problem.triangle, self.problem.solution.kept
        order = np.r_[kept, np.delete(np.arange(self.width), kept)]
        R = triangle.R if len(kept) == self.width else Triangle.of(triangle.R[:, [*order, -1]]).R
        coordinates = np.zeros((self.width + 1, len(kept) + 1))
        coordinates[[*order, -1], :-1] = R[: len(kept)].T
        coordinates[-1, -1] = np.linalg.norm(R[len(kept) :, -1])
        return coordinates

    @cached_property
    def whitening(self) -> Array:
        """The whitening is the matrix W, (width, rank), for which X @ W is the orthonormal basis."""
        kept = self.problem.solution.kept
        whitening = np.zeros((self.width, len(kept)))
        whitening[kept] = invert_triangular(self.coordinates[kept, :-1].T)
        return whitening

    def problem_of(self, owner: Array) -> Problem:
        """This returns one candidate's problem. Unless levels are merged, its triangle is cut from the scope's."""
        problem = super().problem_of(owner)
        if self.recodes and any(variable.is_ordered for variable in problem.design.variables.values()):
            return problem  # its polynomial contrasts may not be among the scope's columns
        if problem is not self.largest and (owner == self.owners(self._terms_owned(owner)[None])).all():
            vars(problem)["triangle"] = self.problem.triangle.select(np.flatnonzero(owner != ABSENT))
        return problem


def _widest_codings(design: Design, hierarchy: Hierarchy) -> Codings:
    """Each term gets its coding in the smallest model that holds it, where it has the most columns."""
    codings = dict(design.codings)
    for term, needs in zip(design.terms, hierarchy.needs):
        if any(design.variables[label].is_factor for label in term):
            codings[term] = design.with_terms([term, *itertools.compress(design.terms, needs)]).codings[term]
    return codings
