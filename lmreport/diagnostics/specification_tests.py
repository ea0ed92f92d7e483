"""Auxiliary regressions on a model's columns test for a constant variance and for a missed curve."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design import Block
from lmreport.distributions import chi_squared_p_value
from lmreport.models import Observations, Observed, Observer, Test

_MOST_SQUARES = 3
_SIMULATIONS = 500


@dataclass(frozen=True)
class FaultTest:
    """A warning needs both a test and the size of the fault that it measures."""

    test: Test
    size: float = np.nan
    variable: str | None = None
    tried: int = 1  # how many such tests this one was picked from


SpreadSums = tuple[Array, Array, Array | None]


def spread_sums(residuals: Array, columns: Array, orthonormal: bool = False) -> SpreadSums:
    """The sums are the cross-products of 1, the squared residuals and `columns`, which must span a constant."""
    both = np.array([np.ones(len(columns)), residuals**2])
    return both @ both.T, both @ columns, None if orthonormal else columns.T @ columns


def breusch_pagan(sums: SpreadSums) -> FaultTest:
    """The test has Koenker's (1981) form. Its size is the coefficient of variation of the fitted variances."""
    ((n, total), (_, fourth)), (ones, squares), products = sums
    variance, df = total / n, len(ones) - 1
    if not np.isfinite(squares).all() or (spread := fourth - n * variance**2) <= 1e-12 * fourth:
        return FaultTest(Test("breusch_pagan"))
    projected = squares - variance * ones
    explained = projected @ (projected if products is None else np.linalg.lstsq(products, projected)[0])
    beyond_chance = max(explained - df * spread / n, 0)
    return FaultTest(
        Test.of("breusch_pagan", n * explained / spread, df, np.inf), np.sqrt(beyond_chance / n) / variance
    )


def simulated_p_value(test: Test, hat_root: Array) -> float:
    """Breusch and Pagan's `test` gets its p-value from a scaled χ² that matches its simulated moments.

    The usual one is far too small with few rows for each coefficient, as in a trial of many cultivars, because the
    residuals of one treatment then share much of their size.
    """
    n, errors = len(hat_root), np.random.default_rng(0).normal(size=(_SIMULATIONS, len(hat_root)))
    squares = np.square(errors - (errors @ hat_root) @ hat_root.T)
    squares -= squares.mean(axis=1, keepdims=True)
    statistics = n * np.square(squares @ hat_root).sum(axis=1) / np.square(squares).sum(axis=1)
    scale = statistics.var() / (2 * statistics.mean())
    return float(chi_squared_p_value(test.statistic / scale, statistics.mean() / scale)) if scale > 1e-9 else 1.0


def cook_weisberg(sums: SpreadSums) -> FaultTest:
    """The score test of Cook and Weisberg (1983) equals `car::ncvTest`, and has more power in small samples.

    It assumes normal errors, so one outlier can pass it. The size is zero unless Koenker's form agrees at 5%.
    """
    (n, total), (_, fourth) = sums[0]
    koenker = breusch_pagan(sums)
    statistic = koenker.test.statistic * (n * fourth / total**2 - 1) / 2
    return FaultTest(Test.of("spread_fitted", statistic, 1, np.inf), koenker.size if koenker.test.p_value < 0.05 else 0)


@dataclass(frozen=True, eq=False)
class Curves:
    """A missed curve is sought in the linear predictor's square and cube, and in the squares of some slopes."""

    fitted_centre: float  # of the linear predictor with its offsets
    centre: float
    spread: float
    constant: bool  # whether the linear predictor, less its offsets, varies only by rounding error
    columns: list[int]  # to square: the few that look most curved in the sample
    candidates: int  # that they were chosen from

    @staticmethod
    def of(fit: Observed, sample: Observations) -> Curves:
        design, eta = fit.design, sample.eta - sample.block.offset
        columns = list(design.slopes) if design.intercept else []
        values = sample.block.X[:, columns]
        squares = np.square(values - values.mean(axis=0))
        squares = (squares - squares.mean(axis=0)) * sample.root_weight[:, None]
        scores = np.abs((sample.root_weight * sample.working_residual) @ squares) / np.linalg.norm(squares, axis=0)
        chosen = [columns[i] for i in np.argsort(-scores, kind="stable")[:_MOST_SQUARES]]
        centre = eta.mean() if design.intercept else 0.0
        spread = np.abs(eta - centre).max()
        constant = bool(spread <= 1e-14 * np.abs(sample.eta).max())
        return Curves(sample.eta.mean(), centre, 1.0 if constant else spread, constant, chosen, len(columns))

    def centred(self, block: Block, eta: Array) -> Array:
        """The centred linear predictor has lost its offsets and its centre."""
        return np.zeros(len(eta)) if self.constant else eta - block.offset - self.centre

    def weighted(self, block: Block, eta: Array, root_weight: Array) -> Array:
        """The added columns, (columns, rows), are multiplied by the root of the working weights."""
        eta = self.centred(block, eta) / self.spread
        extra = np.empty((2 + len(self.columns), len(eta)))
        extra[0], extra[1] = eta * eta, eta * eta * eta
        for row, column in zip(extra[2:], self.columns):
            np.square(block.X[:, column], out=row)
        extra *= root_weight
        return extra

    def on(self, observer: Observer, table: Table) -> tuple[Array, Array]:
        block, working = observer.working(table)
        root_weight = np.sqrt(working.weight)
        return self.weighted(block, working.eta, root_weight), root_weight

    def sums(self, seen: Observations) -> tuple[Array, ...]:
        extra = self.weighted(seen.block, seen.eta, seen.root_weight)
        residual = seen.root_weight * seen.working_residual
        squares = np.einsum("ij,ij->i", extra, extra)
        return extra @ seen.hat_root, squares, extra[0] @ extra[1], extra @ residual, residual @ seen.hat_root


def added_columns_test(fit: Observed, name: str, gain: float, df: int, remaining: float, left: int) -> Test:
    """The columns would take `gain` from Pearson's sum of squares, leaving `remaining` on `left` degrees of freedom.

    A GLM gets the score test.
    """
    if df < 1 or left < 1:
        return Test(name)
    if fit.family.estimates_dispersion:
        return Test.of(name, gain / (max(remaining, 1e-16 * gain) / left), df, left)
    # Overdispersion is another fault, and must not pass for this one.
    return Test.of(name, gain / (1 if fit.problem.binary else max(1, remaining / left)), df, np.inf)


def _added(fit: Observed, name: str, gain: float, df: int) -> Test:
    return added_columns_test(fit, name, gain, df, fit.pearson - gain, fit.df_residual - df)


def curvature(fit: Observed, curves: Curves, sums: tuple[Array, ...]) -> list[FaultTest]:
    """The tests are Ramsey's (1969) RESET and each square alone. A size is the share of residual variation."""
    shared, squares, mixed, score, own_score = sums
    score = score - shared @ own_score  # the model's own is zero, except at Firth's estimates
    left = squares - np.square(shared).sum(axis=1)
    if (absorbed := fit.absorbed_products(partial(curves.on, fit.observer))) is not None:
        left, mixed = left - absorbed.diagonal(), mixed - absorbed[0, 1]
    new = left > 1e-9 * squares
    gains = np.where(new, score**2 / left, 0)
    # The cube, less its part along the square.
    along = (mixed - shared[0] @ shared[1]) / left[0] if new[0] else 0
    cube_left = left[1] - along * along * left[0]
    cube_new = bool(cube_left > 1e-9 * squares[1])
    gain = gains[0] + ((score[1] - along * score[0]) ** 2 / cube_left if cube_new else 0)
    return [FaultTest(_added(fit, "reset", gain, int(new[0]) + cube_new), gain / fit.pearson)] + [
        FaultTest(_added(fit, "square", gain, 1), gain / fit.pearson, fit.design.term_of[column], curves.candidates)
        for column, gain, is_new in zip(curves.columns, gains[2:], new[2:])
        if is_new
    ]
