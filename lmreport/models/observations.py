"""An observer gives each row of a fit its fitted value, its residuals and its influence."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design import Block
from lmreport.families import Family, Link
from lmreport.linalg.triangle import Piece, as_sparse
from lmreport.models.information import expected_information
from lmreport.models.predictor import Predictor


@dataclass(frozen=True, eq=False)
class Working:
    """IRLS works with these values. `residual` is on the link's scale, and `weight` includes the prior weight."""

    eta: Array
    mu: Array
    weight: Array
    residual: Array

    @staticmethod
    def at(family: Family, link: Link, eta: Array, y: Array, prior: Array) -> Working:
        mu = link.mean(eta)
        slope, _, information = expected_information(family, link, eta, mu)
        return Working(eta, mu, prior * information, (y - mu) / slope)

    @staticmethod
    def first(family: Family, link: Link, mean: float, y: Array, prior: Array, guess: Array | None = None) -> Working:
        """IRLS starts at a `guess` of η, or else at means close to the data."""
        eta = link.link(family.start(y, prior)) if guess is None else guess
        # A normal response may be negative under a log link, say; such rows start from the `mean`.
        usable = np.isfinite(eta) & family.admits(link.mean(eta))
        return Working.at(family, link, np.where(usable, eta, link.of_typical(mean)), y, prior)


@dataclass(frozen=True, eq=False)
class Observations:
    """NaN marks what does not exist, such as any residual of a perfect fit, or a measure that the model lacks."""

    block: Block  # whose offset includes the effects of groups
    eta: Array
    fitted: Array
    root_weight: Array
    working_residual: Array
    hat_root: Array  # (rows, rank): over all rows, an orthonormal basis of the weighted columns
    deviance_residual: Array
    pearson_residual: Array
    standardized: Array
    leverage: Array
    deleted_sigma: Array
    studentized: Array
    cooks_distance: Array
    dffits: Array

    @property
    def residual(self) -> Array:
        return np.where(self.leverage == 1, 0, self.block.y - self.fitted)


@dataclass(frozen=True, eq=False)
class Observer:
    """An observer gives the observations of any table of a fit's rows. It pickles, so that workers can call it."""

    predictor: Predictor
    root: Array  # (coefficients, rank), with root @ root.T the inverse of X'WX
    dispersion: float  # NaN if the residuals mean nothing

    projects: ClassVar[bool] = False  # whether the rows have leverages from the fit's own hat matrix
    spans_fit: ClassVar[bool] = True  # false where the fit has effects besides the columns of `hat_root`

    @property
    def weighted(self) -> bool:
        """This is true if the working weights may differ from 1."""
        return True

    def working(self, table: Table) -> tuple[Block, Working]:
        predictor = self.predictor
        contrasts, response = predictor.at(table), predictor.design.response(table)
        block = Block(contrasts.rows, *response, np.broadcast_to(contrasts.constant, len(table)), table.row, None)
        eta = contrasts.at(predictor.estimator.beta)
        return block, Working.at(predictor.family, predictor.link, eta, block.y, block.weight)

    def weighted_piece(self, kept: Array, table: Table) -> Piece:
        block, working = self.working(table)
        return block.X[:, kept], working.residual, working.weight, None

    def term_weights(self, table: Table) -> Array:
        """Each weight is a row's information about the linear predictor of the formula's terms."""
        return self.working(table)[1].weight

    def hat_root(self, block: Block, root_weight: Array | None) -> Array:
        columns = self.root.T @ block.X.T if (sparse := as_sparse(block.X)) is None else (sparse @ self.root).T
        if root_weight is not None:
            columns *= root_weight
        return np.asarray(columns.T)

    def basis(self, table: Table) -> Array:
        """The basis is the `hat_root` of these rows at their working weights, (rows, rank)."""
        block, working = self.working(table)
        return self.hat_root(block, np.sqrt(working.weight))

    def leverage(self, block: Block, hat_root: Array, weight: Array) -> Array:
        return np.asarray(np.einsum("ij,ij->j", hat_root.T, hat_root.T))

    def __call__(self, table: Table) -> Observations:
        block, working = self.working(table)
        root_weight, absent = np.sqrt(working.weight), np.broadcast_to(np.nan, len(table))
        pearson = np.copysign(root_weight * working.residual, block.y - working.mu)
        return Observations(
            block=block,
            eta=working.eta,
            fitted=working.mu,
            root_weight=root_weight,
            working_residual=working.residual,
            hat_root=self.hat_root(block, root_weight if self.weighted else None),
            deviance_residual=pearson,
            pearson_residual=pearson,
            standardized=pearson / np.sqrt(self.dispersion),
            leverage=absent,
            deleted_sigma=absent,
            studentized=absent,
            cooks_distance=absent,
            dffits=absent,
        )

    def even_residuals(self, seen: Observations) -> Array:
        """These residuals have about one variance if the model is right."""
        return seen.deviance_residual

    def dfbetas(self, seen: Observations) -> Array:
        """DFBETAS is (rows, coefficients), or has no columns if the model lacks this measure."""
        return np.zeros((len(seen.eta), 0))

    def cumulative(self, seen: Observations) -> tuple[Array, Array] | None:
        """Each row has P(Y < y) and P(Y ≤ y), unless the family has no distribution."""
        block, family = seen.block, self.predictor.family
        if family.cdf is None:
            return None
        binomial = family.support == "proportion"
        precision = block.trials if binomial else block.weight / self.dispersion
        up_to = family.cdf(block.y, seen.fitted, precision)
        if not family.discrete:
            return up_to, up_to
        step = 1 / block.trials if binomial else 1
        return np.where(block.y > 0, family.cdf(block.y - step, seen.fitted, precision), 0), up_to
