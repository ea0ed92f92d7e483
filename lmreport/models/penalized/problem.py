"""This module defines a linear model or GLM with an elastic net's penalty, and the keys that it cannot honour."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lmreport.blocks import Array
from lmreport.design import Design, Frame
from lmreport.errors import DataError, SpecError
from lmreport.formula import Formula, Term
from lmreport.models.penalized.columns import Columns
from lmreport.models.penalized.fit import ObservedPenalizedFit, PenalizedFit
from lmreport.models.penalized.path import ElasticNet
from lmreport.models.penalized.solver import PenalizedSolution
from lmreport.models.problem import Problem
from lmreport.spec import ModelSpec


@dataclass(frozen=True, eq=False)
class PenalizedProblem(Problem):
    penalty: float = 0.1  # on glmnet's scale; a selection puts its choice here
    alpha: float = 1.0
    keep: tuple[Term, ...] = ()

    @classmethod
    def of(cls, design: Design, frame: Frame, model: ModelSpec) -> Self:
        """The lasso has no standard errors, so clusters only keep their rows together in the folds."""
        return replace(super().of(design, frame, model), std_errors="model")

    @classmethod
    def mistakes(cls, formula: Formula, model: ModelSpec) -> Iterator[SpecError]:
        asked = {
            "hypotheses": (model.hypotheses, "{}"),
            "trends": (model.trends, "[]"),
            "crude": (model.crude, "false"),
            "anova": (model.gives("anova") and model.anova, "0"),
            "intervals": (model.intervals != "wald", "wald"),
            "std_errors": (isinstance(model.std_errors, str) and model.std_errors != "model", "model"),
        }
        reason = "and the lasso's shrunken coefficients have none"
        for key, (given, neutral) in asked.items():
            if given:
                hint = f"set `{key}: {neutral}` in the selection, or `refit: true` for an ordinary fit of its terms"
                yield SpecError(f"`{key}` needs standard errors, {reason}", hint, key=(key,))
        for i, means in enumerate(model.means):
            if means.gives("test") or means.gives("control"):
                hint = "name the factor alone for its means, or set `refit: true` for an ordinary fit of the terms"
                yield SpecError(f"a test of means needs standard errors, {reason}", hint, key=("means", i))

    @property
    def has_enough_rows(self) -> bool:
        return True

    def columns(self) -> Columns:
        return Columns.of(self, np.array([term in self.keep for term in self.design.terms], bool))

    def fit(self) -> PenalizedFit:
        columns = self.columns()
        net = ElasticNet(columns, self.alpha, columns.weight[None, None])
        return self.fitted(columns, net, net.down_to(self.penalty))

    def fitted(
        self, columns: Columns, net: ElasticNet, solution: PenalizedSolution, terms: Array | None = None
    ) -> PenalizedFit:
        """This returns the fit whose coefficients are the first `solution`.

        Its design has only the marked `terms`, which must include every one with a coefficient.
        """
        if not np.isfinite(solution.loss[0]):
            message = f"the {self.link.name} link gives means outside the range of the {self.family.name} family"
            raise DataError(message, "use the family's default link")
        problem, beta, total = self, columns.in_own_units(solution.beta[0]), 2 * columns.weight.sum()
        if terms is not None:
            smaller = self.with_terms(term for term, held in zip(self.design.terms, terms) if held)
            found = {identity: value for identity, value in zip(self.design.identities, beta) if value}
            # Without its neighbours, an ordered factor may be coded by other columns.
            if found.keys() <= set(smaller.design.identities):
                penalized = sum(len(span) for term, span in smaller.design.spans.items() if term not in self.keep)
                factor = (smaller.design.width - columns.intercept) / penalized if penalized else 1
                problem = replace(smaller, penalty=self.penalty * columns.penalty_factor / factor)
                beta = np.array([found.get(identity, 0.0) for identity in smaller.design.identities])
        kind = ObservedPenalizedFit if 0 < problem.design.width < self.n - 1 else PenalizedFit
        return kind(
            problem=problem,
            converged=bool(solution.converged[0]),
            beta=beta,
            deviance=max(float(solution.loss[0] * total), 0.0),
            null_deviance=float(net.null.loss[0] * total),
        )
