"""One pass gives a GLM's deviance and its derivatives for many coefficient vectors, in the scope's basis."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import numpy as np

from lmreport.blocks import Array
from lmreport.families import Family, Link
from lmreport.models import Problem
from lmreport.models.information import (
    excess_variance,
    expected_information,
    firth_adjusted,
    log_theta_step,
    theta_derivatives,
)
from lmreport.selection.scoring.batch import Batch, diagonals, dots, inverses
from lmreport.selection.scoring.samples import Samples, Tile, summed

POISSON_ALPHA = 1e-15  # 1/θ at which the negative binomial is Poisson to rounding

# Where the deviance's second derivative in η changes by at most a factor e^|δ| over a step δ (Bach, 2010).
SELF_CONCORDANT = {
    ("binomial", "logit"),
    ("quasibinomial", "logit"),
    ("poisson", "log"),
    ("quasipoisson", "log"),
    ("gamma", "log"),
}


@dataclass(frozen=True)
class Glm:
    family: Family
    link: Link
    inside: float  # a linear predictor whose mean is in the family's range

    @staticmethod
    def of(problem: Problem) -> Glm:
        return Glm(problem.family, problem.link, problem.link.of_typical(problem.mean_response))

    def family_at(self, alpha: Array) -> Family:
        return self.family.at(theta=1 / alpha[:, None]) if self.family.parameters else self.family

    def predict(self, tile: Tile, weights: Array, gamma: Array) -> tuple[Array, Array]:
        """This returns η and μ, (models, rows). A row outside the sample gets a mean within the family's range."""
        eta = gamma @ tile.Q
        if tile.offset.any():
            eta += tile.offset
        if tile.counts is not None and not self.link.for_proportions:
            eta = (eta - self.inside) * (weights > 0) + self.inside
        return eta, self.link.mean(eta)


@dataclass(eq=False)
class Evaluations(Batch):
    deviance: Array  # NaN if a mean is out of range
    pearson: Array
    objective: Array  # the deviance; less Firth's penalty; or, where θ is estimated, −2 log-likelihood
    score: Array  # minus half the gradient
    curvature: Array  # half the Hessian or its expectation, for the models that asked for it
    alpha_step: Array  # toward the best 1/θ
    alpha_decrease: Array  # of the objective, promised by that step


def evaluate(samples: Samples, glm: Glm, sample: Array, gamma: Array, alpha: Array, curved: Array) -> Evaluations:
    models = sample, gamma, alpha, curved
    deviance, pearson, score, curvature, theta_sums = summed(samples.rows, partial(_sums, glm), *models)
    if not glm.family.parameters:
        return Evaluations(deviance, pearson, deviance.copy(), score, curvature, *np.zeros((2, len(sample))))
    constant, *derivatives = theta_sums.T
    return Evaluations(deviance, pearson, deviance - 2 * constant, score, curvature, *_alpha_step(alpha, *derivatives))


def _sums(glm: Glm, tile: Tile, sample: Array, gamma: Array, alpha: Array, curved: Array) -> tuple[Array, ...]:
    family, link, y, weights = glm.family_at(alpha), glm.link, tile.y, tile.weights(sample)
    eta, mu = glm.predict(tile, weights, gamma)
    deviance = dots(family.deviance(y, mu), weights)
    if len(y) and not (link.for_proportions and family.support == "proportion"):
        deviance[~(family.admits(mu.min(axis=1)) & family.admits(mu.max(axis=1)))] = np.nan
    residual = y - mu
    score_weight = weights * residual
    pearson = np.zeros(len(sample))
    if family.estimates_dispersion:
        pearson = dots(score_weight, residual / family.variance(mu))
    theta_sums = _theta_sums(family, y, mu, weights) if family.parameters else np.zeros((len(sample), 0))
    if family.canonical == link.name:
        expected = family.variance(mu)
    else:
        _, factor, expected = expected_information(family, link, eta, mu)
        score_weight *= factor
    hessian_weight = weights * _hessian_weight(family, link, y, mu, expected) if curved.any() else mu
    curvature = tile.gram(hessian_weight if curved.all() else hessian_weight[curved])
    return deviance, pearson, score_weight @ tile.Q.T, curvature, theta_sums


def pearson_sums(glm: Glm, tile: Tile, sample: Array, gamma: Array) -> tuple[Array, ...]:
    weights = tile.weights(sample)
    mu = glm.predict(tile, weights, gamma)[1]
    return (dots(np.where(tile.y == mu, 0, (tile.y - mu) ** 2 / glm.family.variance(mu)), weights),)


def _hessian_weight(family: Family, link: Link, y: Array, mu: Array, expected: Array) -> Array:
    """The weight is the observed information where that is always positive, which speeds Newton's method."""
    if (family.name, link.name) == ("gamma", "log"):
        return y / mu
    if family.name == "negative_binomial" and link.name == "log":
        return expected * (y + family.parameters["theta"]) / (mu + family.parameters["theta"])
    return expected


def _theta_sums(family: Family, y: Array, mu: Array, weights: Array) -> Array:
    """The sums are the saturated log-likelihood, two derivatives in log θ and two moments of the excess variance.

    The shape is (models, 5). The derivatives are those at μ = y, whose gamma functions are taken once for each distinct
    count, plus those of minus half the deviance.
    """
    theta = np.asarray(family.parameters["theta"])
    counts, place = np.unique(y, return_inverse=True)
    places = np.arange(len(weights))[:, None] * len(counts) + place
    shares = np.bincount(places.ravel(), weights.ravel(), len(weights) * len(counts)).reshape(len(weights), len(counts))
    first, second = theta_derivatives(theta, counts, counts)
    gap = (y - mu) / (mu + theta)
    slope = theta[:, 0] * dots(np.log1p(gap) - gap, weights)
    curvature = slope + theta[:, 0] ** 2 * dots(gap * gap / (y + theta), weights)
    constant = dots(family.constant(counts, np.ones(1), counts), shares)
    moments = (dots(part, weights) for part in excess_variance(y, mu))
    return np.column_stack([constant, dots(first, shares) + slope, dots(second, shares) + curvature, *moments])


def _alpha_step(alpha: Array, first: Array, second: Array, excess: Array, squares: Array) -> tuple[Array, Array]:
    """This returns a step in 1/θ, and the decrease that it predicts.

    It is Newton's in log θ, except to and from the Poisson limit, where the derivatives vanish and moments are used.
    """
    step = log_theta_step(first, second)
    limit, moment = alpha < 10 * POISSON_ALPHA, excess / squares
    jump = np.where(moment > 1e-7, limit, limit | (first > 0))
    target = np.where(jump, np.where(moment > 1e-7, moment, POISSON_ALPHA), alpha * np.exp(-step))
    return target - alpha, np.where(jump, np.abs((target - alpha) * excess) / 2, first * step)


def with_firth(
    samples: Samples, glm: Glm, sample: Array, gamma: Array, penalized: Array, plain: Evaluations
) -> Evaluations:
    """Firth's (1993) penalty, of the models whose bases are `penalized`, is added to the `plain` evaluations."""
    information = projected(penalized, plain.curvature)
    inverse = penalized.mT @ inverses(information) @ penalized
    plain.score, plain.curvature = summed(samples.rows, partial(_firth_sums, glm), sample, gamma, inverse)
    plain.objective -= np.linalg.slogdet(information)[1]
    return plain


def _firth_sums(glm: Glm, tile: Tile, sample: Array, gamma: Array, inverse: Array) -> tuple[Array, ...]:
    weights = tile.weights(sample)
    mu = glm.predict(tile, weights, gamma)[1]
    variance = glm.family.variance(mu)
    successes, trials = firth_adjusted(tile.y, weights, weights * variance * tile.quadratic_forms(inverse))
    return (successes - trials * mu) @ tile.Q.T, tile.gram(trials * variance)


def projected(basis: Array, curvature: Array, ridge: float = 1e-14) -> Array:
    """The curvature is projected on each model's basis, (models, k, k), with a ridge that makes it safe to invert."""
    within = basis @ curvature @ basis.mT
    diagonal = diagonals(within)
    within[~np.isfinite(diagonal.sum(axis=1))] = 0
    diagonal += np.where(diagonal > 0, ridge * diagonal.max(axis=1, initial=0, keepdims=True), 1)
    return np.asarray(within)
