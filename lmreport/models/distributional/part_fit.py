"""One part of a model with a zero part, as a model of its own, so that it can be tested and reported like any other."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from lmreport.blocks import Array
from lmreport.models.estimates import Estimator
from lmreport.models.problem import Problem
from lmreport.models.protocols import Fitted


@dataclass(frozen=True, eq=False)
class PartFit(Fitted):
    problem: Problem  # with the part's own design, family and link; it is never fitted
    whole: Fitted
    place: slice

    kind, method = "glm", "likelihood"

    @property
    def columns(self) -> slice:
        return self.place

    @property
    def converged(self) -> bool:  # type: ignore[override]
        return self.whole.converged

    @property
    def kept(self) -> Array:
        kept = self.whole.kept
        return np.asarray(kept[(kept >= self.columns.start) & (kept < self.columns.stop)] - self.columns.start)

    @property
    def estimator(self) -> Estimator:
        whole, at = self.whole.estimator, self.columns

        def own(directions: Array) -> Array:
            scaled = directions * whole.scales[:, None]
            return directions[at][:, np.linalg.norm(scaled[at], axis=0) > 1e-6 * np.linalg.norm(scaled, axis=0)]

        covariance = replace(whole.covariance, root=whole.covariance.root[at])
        return Estimator(whole.beta[at], covariance, whole.scales[at], own(whole.aliased), own(whole.diverging))
