"""Adaptive Gauss–Hermite quadrature (Liu and Pierce, 1994) measures the error of Laplace's approximation.

With one grouping, the likelihood is a product of one small integral for each group, over effects b = Λu with u standard
normal. Its gradient is the mean of the rows' own gradient over each group's u, given the data.

Of several groupings, each is integrated in turn with the others' effects held at their modes, and the errors add up.
That leaves out how the groupings' errors interact, so it gives only their rough size.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from lmreport.blocks import Array
from lmreport.families.taylor import Taylor, monomials
from lmreport.linalg.grouped import Incidence
from lmreport.models.distributional.laplace import Laplace
from lmreport.models.distributional.likelihood import MEAN, DensityBlock, RowLikelihood
from lmreport.models.distributional.newton import Point
from lmreport.models.mixed.structure import RandomDesign

_NODES = {1: 25, 2: 5, 3: 4}  # along each axis, by the number of effects that a group has
_WELL_KNOWN = 0.25  # of 1 / (1 + a group's information), on average; below it the error is a few percent at most


def _log_densities(rows: RowLikelihood, at: Array, effects: Array, block: DensityBlock) -> Array:
    """This returns each group's kernel at each node, (nodes, groups), given effects of shape (nodes, groups, width)."""
    kernels = (block.weight * rows.kernel(block, at, monomials(), own.ravel()).value for own in effects)
    return np.array([np.bincount(block.groups.cells[0], kernel, effects.shape[1]) for kernel in kernels])


def _scores(
    rows: RowLikelihood, at: Array, effects: Array, posterior: Array, block: DensityBlock
) -> tuple[Array, Array]:
    """This returns the expected gradient in the rows' coordinates, and each node's part of that in the effects."""
    kept, by_effect = monomials((MEAN,), *((variable,) for variable in rows.places)), []
    expected = Taylor({}, kept)
    for own, shares in zip(effects, posterior):
        weighted = rows.kernel(block, at, kept, own.ravel()) * shares[block.groups.cells[0]]
        by_effect.append(block.groups.transposed(block.weight * weighted.derivative(MEAN)))
        expected += weighted
    return rows.sums(block, at, expected)[1], np.reshape(by_effect, effects.shape)


def _exact_gradient(laplace: Laplace, point: Point) -> Array:
    """The exact gradient is that of the true log-likelihood at a point of `laplace`, which has one grouping."""
    structure, modes = laplace.grouped.structure, point.state
    (root,), (gram,) = structure.covariances(laplace.roots(point.at)), modes.elimination.gram
    width = len(root)
    nodes, weights = (
        np.array(list(itertools.product(values, repeat=width)))
        for values in np.polynomial.hermite_e.hermegauss(_NODES[width])
    )
    spread = np.linalg.cholesky(np.linalg.inv(np.eye(width) + root.T @ gram @ root))
    u = modes.reduced.reshape(-1, width) @ root + np.einsum("gab,kb->kga", spread, nodes)
    logs = laplace.blocks.reduce(partial(_log_densities, laplace.rows, point.at, u @ root.T))
    logs += (np.log(weights) + nodes**2 / 2).sum(axis=1)[:, None] - (u**2).sum(axis=2) / 2
    posterior = np.exp(logs - logs.max(axis=0))
    posterior /= posterior.sum(axis=0)
    gradient, by_effect = laplace.blocks.reduce(partial(_scores, laplace.rows, point.at, u @ root.T, posterior))
    by_root, terms = np.einsum("kga,kgb->ab", by_effect, u) * laplace.unit, structure.terms
    return np.r_[gradient, [by_root[terms[t].start + a, terms[t].start + b] for t, a, b in structure.parameters]]


def _with_one_factor(factor: int, other_effects: Array, block: DensityBlock) -> DensityBlock:
    groups, own = block.groups, slice(factor, factor + 1)
    incidence = Incidence(groups.pairs[:1], groups.cell_counts[own], groups.cells[own], groups.columns[own])
    return replace(block, offset=block.offset + groups.times(other_effects), incidence=incidence)


def gradient_error(laplace: Laplace, point: Point, alone: Callable[[int], RandomDesign]) -> Array:
    """The error is the true log-likelihood's gradient less the approximation's. `alone` gives one factor's terms."""
    structure, size, error = laplace.grouped.structure, laplace.rows.size, np.zeros(len(point.at))
    for factor, width in enumerate(structure.layout.widths):
        information = np.maximum(point.state.elimination.gram[factor].trace(axis1=1, axis2=2), 0) / width
        if width not in _NODES or np.mean(1 / (1 + information)) < _WELL_KNOWN:
            continue
        own = np.r_[:size, size + np.flatnonzero([f == factor for f, _ in structure.directions])]
        single, at = laplace, point
        if len(structure.groupings) > 1:
            others = point.state.effects.copy()
            structure.layout.split(others)[factor][:] = 0
            blocks = laplace.blocks.map(partial(_with_one_factor, factor, others)).cache()
            single = replace(laplace, blocks=blocks, grouped=alone(factor))
            at = single(point.at[own])
        if at.exists:
            error[own] += _exact_gradient(single, at) - at.gradient
    return error
