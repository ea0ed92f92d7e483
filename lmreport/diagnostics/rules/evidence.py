"""The evidence is all that the rules know of one model."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lmreport.diagnostics.box_cox import box_cox, transformation_for
from lmreport.diagnostics.collinearity import Inflation
from lmreport.diagnostics.residual_sums import ResidualSums
from lmreport.diagnostics.specification_tests import Curves, FaultTest
from lmreport.findings import Finding
from lmreport.formula.tree import Name
from lmreport.models import Observations, Observed, Test, kind_of
from lmreport.spec import ModelSpec

LISTED = 10  # rows or names in one finding


@dataclass(frozen=True, eq=False)
class Evidence:
    """The evidence holds a model's tests and measures. `models` counts the models of its response."""

    fit: Observed
    model: ModelSpec
    sums: ResidualSums
    sample: Observations
    extremes: Observations
    labels: Sequence[str]  # of the extremes
    tests: Mapping[str, Test]
    spread: Sequence[FaultTest]
    added: Curves  # the columns that `curves` test
    curves: Sequence[FaultTest]
    group_curves: Sequence[FaultTest]
    codes: Sequence[FaultTest]
    vif: Sequence[Inflation]
    models: int
    focus: Sequence[str]
    box_cox: Mapping[str, float] | None

    @property
    def level(self) -> float:
        """Each of about five checks of each model gets a share of the report's chance of a false warning."""
        return 0.015 / self.models

    @property
    def robust(self) -> bool:
        return self.fit.problem.robust

    @property
    def allowed_dispersion(self) -> float:
        """Robust errors allow a family of fixed dispersion this many times its variance."""
        fixed = self.robust and not self.fit.family.extra_parameters and not self.fit.problem.binary
        return max(1.0, self.fit.pearson / max(self.fit.df_residual, 1)) if fixed else 1.0

    @cached_property
    def shifts(self) -> np.ndarray:
        """Leaving out each extreme row would move some listed coefficient by this many of its standard errors."""
        fit, seen = self.fit, self.extremes
        moves = (fit.design.uncentred(fit.observer.root) / fit.coefficients.std_error[:, None])[fit.design.listed]
        scaled = seen.pearson_residual / (1 - np.nan_to_num(seen.leverage))
        if fit.problem.cases:
            scaled /= np.sqrt(seen.block.weight)
        return np.asarray(np.nan_to_num(np.abs(seen.hat_root @ moves.T * scaled[:, None])).max(axis=1, initial=0))

    @property
    def movements(self) -> np.ndarray:
        """Leaving out each extreme row would move the results by at most this many standard errors.

        Cook's distance tells, unless the errors are robust, or it includes absorbed effects, which are no result.
        """
        if self.robust or self.fit.absorbed_rank:
            return self.shifts
        return np.sqrt(self.extremes.cooks_distance * self.fit.mean_rank)

    @cached_property
    def power_advice(self) -> dict[str, object]:
        """The advice names the transformation that Box–Cox's λ points to. Counts with zeros get 1 added first."""
        response, y, estimate = self.fit.design.response.label, self.sample.block.y, self.box_cox
        if not isinstance(self.fit.design.formula.response, Name):
            return {}
        if y.min() == 0 and not (y % 1).any():
            response, estimate = f"{response} + 1", box_cox(self.fit, self.sample, 0.95, shift=1)
        transformed = transformation_for(estimate, response)
        return {"transformation": transformed, "power": estimate["lambda"]} if estimate and transformed else {}

    def allows(self, **keys: object) -> bool:
        """Advice may name these keys only if this kind of model takes them."""
        formula, changed = self.fit.design.formula, self.model.model_copy(update=keys)
        return not any(kind_of(formula, changed).mistakes(formula, changed))

    def rows(self, chosen: np.ndarray, by: np.ndarray) -> dict[str, list]:
        """The first chosen rows are named by their labels, for the report, and by their numbers, for logs."""
        first = [i for i in np.argsort(-by, kind="stable") if chosen[i]][:LISTED]
        return {"rows": [self.labels[i] for i in first], "row_numbers": self.extremes.block.row[first].tolist()}


Findings = Iterator[Finding]
