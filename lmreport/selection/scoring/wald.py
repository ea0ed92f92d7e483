"""Smaller models get Wald tests within a batch of fits, with the covariances that the engine would use."""

from __future__ import annotations

from functools import partial

import numpy as np

from lmreport.blocks import Array, sum_by_key
from lmreport.linalg.sandwich import (
    LEVERAGE_ONE,
    adjusted_residuals,
    confined_directions,
    negligible,
    small_sample_factor,
)
from lmreport.models.glm.clusters import clusters_of
from lmreport.models.information import expected_information
from lmreport.selection.scoring.batch import diagonals, dots, inverses, times
from lmreport.selection.scoring.batched_qr import Decompositions
from lmreport.selection.scoring.deviance import Glm, projected
from lmreport.selection.scoring.samples import Samples, Tile, hashed, summed
from lmreport.selection.scoring.scorer import Fits

_SEPARATED = 1e7  # a variance, in an orthonormal basis, that only a diverging coefficient has
_CLUSTER_CELLS = 20_000_000


def wald_statistics(
    samples: Samples, sample: Array, fits: Fits, basis: Array, rows: Array, smaller: Decompositions, nested: Array
) -> tuple[Array, Array]:
    """Each fit named in `rows` gets chi-squared and the denominator's df, or NaN where there is no variance.

    `nested` counts each fit's parameters that are nested in the clusters.
    """
    covariance, model_based, unidentified, df_residual = _covariances(samples, sample, fits, basis, nested)
    roots = samples.roots[sample, :-1]
    axes = basis @ roots
    u = times(axes, times(roots.mT, fits.beta))
    inner = axes[rows] @ (smaller.basis() @ roots[rows]).mT
    tested = np.eye(basis.shape[1]) - inner @ inner.mT
    variances, directions = np.linalg.eigh(np.nan_to_num(tested @ covariance[rows] @ tested, posinf=0, neginf=0))
    df = fits.rank[rows] - smaller.rank
    used = np.less(np.arange(basis.shape[1])[::-1], df[:, None])
    squares = np.where(used, times(directions.mT, times(tested, u[rows])) ** 2 / variances, 0)
    usual = dots(directions.mT, directions.mT @ model_based[rows])
    vanishing = (variances <= 1e-13 * variances.max(axis=1, keepdims=True)) | negligible(variances**0.5, usual**0.5)
    unknown = (used & vanishing).any(axis=1) | np.isnan(fits.objective[rows])
    unknown |= diagonals(tested @ unidentified[rows]).sum(axis=1) > 1
    return np.where(unknown, np.nan, squares.sum(axis=1)), df_residual[rows]


def _covariances(samples: Samples, sample: Array, fits: Fits, basis: Array, nested: Array) -> tuple[Array, ...]:
    """Each model gets its covariance, its model-based one, its unidentified directions and its denominator's df.

    The matrices are in the model's basis. The third exceeds 1 along what is separated, or rests on one row or cluster.
    """
    problem, coordinates = samples.scope.problem, samples.scope.coordinates[:-1, :-1]
    glm, within, n = Glm.of(problem), basis @ coordinates, samples.n[sample]
    models = sample, fits.beta @ coordinates, fits.alpha
    (information,) = summed(samples.rows, partial(_information, glm), *models)
    # Without the ridge, the variance of a diverging coefficient would swamp the others' digits.
    bread = inverses(projected(within, information, 1e-11))
    bread *= within.any(axis=2, keepdims=True)
    unidentified = bread / _SEPARATED * problem.family.discrete
    df_residual = n - fits.rank if problem.family.estimates_dispersion else np.full(len(n), np.inf)
    dispersion = fits.pearson / df_residual if problem.family.estimates_dispersion else np.ones(len(n))
    model_based = bread * dispersion[:, None, None]
    if not problem.robust:
        return model_based, model_based, unidentified, df_residual
    half, clusters = bread @ within, None
    if problem.std_errors == "cluster":
        meat, clusters = _cluster_meat(samples, glm, *models)
        confined = _confined(within, *summed(samples.rows, partial(_marked_information, glm), *models))
        df_residual = clusters - 1
    else:
        meat, exact = summed(samples.rows, partial(_row_meat, glm, problem.std_errors), *models, within.mT @ half)
        confined = half @ exact @ half.mT
    factor = small_sample_factor(problem.std_errors, n, n - fits.rank + nested, clusters, problem.linear)
    unidentified += 1e12 * confined / diagonals(bread).sum(axis=1)[:, None, None]
    return half @ meat @ half.mT * np.reshape(factor, (-1, 1, 1)), model_based, unidentified, df_residual


def _marked_information(glm: Glm, tile: Tile, sample: Array, gamma: Array, alpha: Array) -> tuple[Array, ...]:
    """This returns the information with each row weighted by 1, by its cluster's mark, and by that mark squared."""
    assert tile.cluster is not None
    weights, marks = tile.copies(sample) * _working(glm, tile, sample, gamma, alpha)[1], 1 + hashed(tile.cluster)
    return tuple(tile.gram(weights * marks**power) for power in range(3))


def _confined(within: Array, *products: Array) -> Array:
    """This returns the sum of dd' over each model's directions d that change the fit in one cluster only."""
    information, first, second = (np.nan_to_num(within @ part @ within.mT, posinf=0, neginf=0) for part in products)
    values, axes = np.linalg.eigh(information)
    roots = axes / np.sqrt(np.where(values > 1e-7 * values[:, -1:], values, np.inf))[:, None]
    confined = np.zeros_like(roots)
    for i, root in enumerate(roots):
        directions = root @ confined_directions(root.T @ first[i] @ root, root.T @ second[i] @ root)
        confined[i] = directions @ directions.T
    return confined


def _working(glm: Glm, tile: Tile, sample: Array, gamma: Array, alpha: Array) -> tuple[Array, Array]:
    """This returns the score and the information of one copy of each row, both (models, rows)."""
    eta, mu = glm.predict(tile, tile.weights(sample), gamma)
    _, factor, expected = expected_information(glm.family_at(alpha), glm.link, eta, mu)
    return tile.weight * factor * (tile.y - mu), tile.weight * expected


def _information(glm: Glm, tile: Tile, sample: Array, gamma: Array, alpha: Array) -> tuple[Array, ...]:
    return (tile.gram(tile.copies(sample) * _working(glm, tile, sample, gamma, alpha)[1]),)


def _row_meat(
    glm: Glm, std_errors: str, tile: Tile, sample: Array, gamma: Array, alpha: Array, inverse: Array
) -> tuple[Array, ...]:
    score, information = _working(glm, tile, sample, gamma, alpha)
    copies, leverage = tile.copies(sample), information * tile.quadratic_forms(inverse)
    exact = (copies > 0) & (leverage > LEVERAGE_ONE)
    meat = tile.gram(copies * adjusted_residuals(std_errors, score, leverage) ** 2)
    return meat, tile.gram(exact * information) if exact.any() else np.zeros_like(meat)


def _cluster_sums(glm: Glm, sample: Array, gamma: Array, alpha: Array, tile: Tile) -> tuple[Array, Array]:
    """Each cluster's scores, copies and rows are summed. A cluster drawn twice counts as two, hence the square root."""
    assert tile.cluster is not None
    copies = tile.copies(sample).astype(float)
    score = np.sqrt(copies) * _working(glm, tile, sample, gamma, alpha)[0]
    parts = [score.T[:, :, None] * tile.Q.T[:, None], copies.T[:, :, None], np.ones((*copies.T.shape, 1))]
    return sum_by_key(tile.cluster, np.concatenate(parts, axis=2))


def _merge_clusters(a: tuple[Array, Array], b: tuple[Array, Array]) -> tuple[Array, Array]:
    return sum_by_key(np.concatenate([a[0], b[0]]), np.concatenate([a[1], b[1]]))


def _cluster_meat(samples: Samples, glm: Glm, sample: Array, gamma: Array, alpha: Array) -> tuple[Array, Array]:
    problem, meat, clusters = samples.scope.problem, [], []
    clusters_of(problem)  # which refuses a single cluster
    held, done = problem.n, 0  # the most rows or clusters whose scores are in memory at once
    while done < len(sample):
        some = slice(done, done := done + max(1, _CLUSTER_CELLS // (held * (gamma.shape[1] + 2))))
        of_block = partial(_cluster_sums, glm, sample[some], gamma[some], alpha[some])
        sums = samples.rows.reduce(of_block, _merge_clusters)[1].transpose(1, 2, 0)
        meat.append(sums[:, :-2] @ sums[:, :-2].mT)
        clusters.append(dots(sums[:, -2], 1 / sums[:, -1]))
        held = held if len(samples.rows.parts) == 1 else sums.shape[2] + problem.frame.largest
    return np.concatenate(meat), np.concatenate(clusters)
