"""A factor whose levels are numbers has its test split into polynomial degrees, and a curve through its means."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from lmreport.blocks import Array
from lmreport.data.typing.numbers import COMMA, POINT, notation, read_number
from lmreport.design import Design, Variable
from lmreport.distributions import t_critical
from lmreport.errors import DataError, SpecError, listing
from lmreport.findings import Finding
from lmreport.formula import Formula, term_label
from lmreport.formula.tree import Name
from lmreport.inference.means import Slice, SliceTest, across_interactions, slices
from lmreport.inference.original_units import median_transformation
from lmreport.inference.predictions import on_response_scale, records
from lmreport.inference.requests import Request, parse_request
from lmreport.linalg.triangle import Triangle
from lmreport.models import Contrasts, Fitted

DEGREES = ("linear", "quadratic", "cubic")
LACK_OF_FIT = "lack_of_fit"


@dataclass(frozen=True)
class TrendTest(SliceTest):
    part: str = ""  # the name without the level of b under "a | b"
    within: str | None = None


@dataclass(frozen=True)
class TrendPoint:
    """A point is the marginal mean at one level, on the response's scale."""

    level: float
    estimate: float
    conf_low: float
    conf_high: float


@dataclass(frozen=True, kw_only=True)
class TrendCurve:
    """The polynomial is on the link's scale, and `at_optimum` on the response's. Degree 0 means no clear trend."""

    name: str
    within: str | None
    degree: int
    b0: float
    b1: float = np.nan
    b2: float = np.nan
    b3: float = np.nan
    r_squared: float = np.nan
    optimum: float = np.nan
    optimum_low: float = np.nan
    optimum_high: float = np.nan
    at_optimum: float = np.nan
    median_at_optimum: float = np.nan  # in the original units of a transformed response
    maximum: bool | None = None  # whether the optimum is the highest response, and not the lowest
    points: tuple[TrendPoint, ...] = ()

    @property
    def coefficients(self) -> tuple[float, ...]:
        return (self.b0, self.b1, self.b2, self.b3)[: self.degree + 1]


@dataclass(frozen=True)
class Trend:
    factor: str
    within: str | None
    tests: tuple[TrendTest, ...]
    curves: tuple[TrendCurve, ...]


def parse_trend(text: str, formula: Formula) -> Request:
    request = parse_request(text, formula)
    if len(request.factors) > 1:
        raise SpecError(
            "a trend follows one factor", f"write `{request.factors[0]} | {term_label(request.factors[1:])}`"
        )
    return request


def level_numbers(factor: Variable) -> dict[str, float]:
    """Each level is read as a number. It may have a decimal comma, or all may have one unit, as in `10mg`."""
    written = {level: found for level in factor.levels if (found := notation(level)) and found.digits}
    if others := [level for level in factor.levels if level not in written]:
        message = f"a trend needs levels that are numbers, and `{factor.label}` has the level `{others[0]}`"
        raise DataError(message, "give each level its number under `data.columns`, as in `levels: {low: 0, high: 50}`")
    marks = {found.style for found in written.values()} & {POINT, COMMA}
    numbers = {level: read_number(level.replace("%", ""), min(marks, default=POINT)) or 0.0 for level in written}
    doubtful = [level for level, found in written.items() if found.style and not marks]
    # A number that a program wrote has no zero at its end, and 1.125 beside 750 is more likely 1,125.
    typed = [level for level in doubtful if "," in level or level.endswith("0") or max(numbers.values()) >= 100]
    if len(marks) > 1 or (typed and isinstance(factor.node, Name)):
        message = f"the levels of `{factor.label}` leave their decimal mark in doubt: {listing(typed or factor.levels)}"
        raise DataError(message, f"read the column as a number, and write `factor({factor.label})` in the formula")
    if len({found.unit for level, found in written.items() if numbers[level]}) > 1:
        raise DataError(f"the levels of `{factor.label}` are in different units", "write them all in one")
    if len(set(numbers.values())) < len(numbers):
        raise DataError(f"two levels of `{factor.label}` are the same number", "spell each number in one way")
    return numbers


def check_trend(design: Design, request: Request) -> None:
    for variable in (design.variables[label] for label in request.labels):
        if not variable.is_factor:
            message = f"`trends` split the test of a factor, and `{variable.label}` is a number"
            raise DataError(message, f"write `factor({variable.label})` in the formula, or declare `type: factor`")
    level_numbers(design.variables[request.factors[0]])


def trend_of(fitted: Fitted, request: Request, confidence: float) -> tuple[Trend, list[Finding]]:
    """A level whose mean has no standard error, as in an empty cell, is left out."""
    tests: list[TrendTest] = []
    curves: list[TrendCurve] = []
    numbers = level_numbers(fitted.design.variables[request.factors[0]])
    for part in slices(fitted, request):
        known = part.take(np.isfinite(fitted.estimate(part.cells).usable_error))
        root = Triangle.of((known.cells.rows @ fitted.estimator.covariance.root).T).R.T if known.names else None
        if root is not None and len(root) > 1 and np.linalg.cond(root) < 1e12:
            polynomials = _Polynomials(
                fitted, known, np.array([numbers[name] for name in known.names]), np.linalg.inv(root)
            )
            tests += (own := polynomials.tests())
            clear = [DEGREES.index(t.part) + 1 for t in own if t.part in DEGREES and t.p_value < 1 - confidence]
            name = request.name if part.within is None else part.within
            curves.append(polynomials.curve(name, max(clear, default=0), confidence))
    trend = Trend(request.factors[0], term_label(request.within) or None, tuple(tests), tuple(curves))
    return trend, across_interactions(fitted, request, "trends")


def _combined(weights: Array, contrasts: Contrasts) -> Contrasts:
    return Contrasts(weights @ contrasts.rows, weights @ np.broadcast_to(contrasts.constant, len(contrasts)))


class _Polynomials:
    """Polynomials are fitted to the means by generalized least squares, in levels that are scaled to [−1, 1]."""

    def __init__(self, fitted: Fitted, means: Slice, levels: Array, whitening: Array) -> None:
        self.fitted, self.means, self.levels = fitted, means, levels
        self.centre, self.reach = (self.levels.max() + self.levels.min()) / 2, np.ptp(self.levels) / 2
        self.powers = np.vander((self.levels - self.centre) / self.reach, min(len(self.levels), 4), increasing=True)
        axes, self.triangle = np.linalg.qr(whitening @ self.powers, "complete")
        self.effects = _combined(axes.T @ whitening, means.cells)  # uncorrelated: one for each degree, then the rest

    def tests(self) -> list[TrendTest]:
        parts = {name: self.effects[i : i + 1] for i, name in enumerate(DEGREES, 1)} | {LACK_OF_FIT: self.effects[4:]}
        means = self.means
        found = {part: SliceTest.of_contrasts(self.fitted, means.named(part), c) for part, c in parts.items() if len(c)}
        return [TrendTest(**vars(test), part=part, within=means.within) for part, test in found.items()]

    def curve(self, name: str, degree: int, confidence: float) -> TrendCurve:
        fitted, size = self.fitted, degree + 1
        contrasts = _combined(np.linalg.inv(self.triangle[:size, :size]), self.effects[:size])
        scaled, means = contrasts.at(fitted.estimator.beta), fitted.estimate(self.means.cells)
        polynomial = np.polynomial.Polynomial(scaled, (self.levels.min(), self.levels.max()))
        residuals = means.estimate - polynomial(self.levels)
        columns = on_response_scale(fitted.link, means.estimate, means.usable_error, *means.interval(confidence))
        del columns["std_error"]
        points = [TrendPoint(**numbers) for numbers in records({"level": self.levels, **columns})]
        curve = TrendCurve(
            name=name,
            within=self.means.within,
            degree=degree,
            **dict(zip(("b0", "b1", "b2", "b3"), polynomial.convert().coef.tolist())),  # type: ignore[arg-type]
            r_squared=float(1 - np.mean(residuals**2) / means.estimate.var()) if degree else np.nan,
            points=tuple(sorted(points, key=lambda point: point.level)),
        )
        if degree == 2 and abs(scaled[1]) <= 2 * abs(scaled[2]):
            return self._with_optimum(curve, contrasts, confidence)
        return curve

    def _with_optimum(self, curve: TrendCurve, contrasts: Contrasts, confidence: float) -> TrendCurve:
        """Fieller's (1954) interval holds the levels at which the curve's slope does not differ from zero."""
        fitted, (b0, b1, b2) = self.fitted, contrasts.at(self.fitted.estimator.beta)
        vertex = -b1 / (2 * b2)
        df = fitted.estimate(_combined(np.array([[0, 1, 2 * vertex]]), contrasts)).each_df[0]
        slope, root = np.array([b1, 2 * b2]), contrasts.rows[1:] @ fitted.estimator.covariance.root * [[1], [2]]
        (c, b), (_, a) = np.outer(slope, slope) - t_critical(confidence, df) ** 2 * root @ root.T
        limits = (-b + np.array([-1, 1]) * np.sqrt(b * b - a * c)) / a if a > 0 else np.full(2, np.nan)
        optimum, low, high = (self.centre + self.reach * np.array([vertex, *limits])).tolist()
        eta = np.array([b0 + b1 * vertex / 2])
        height, transformation = fitted.link.mean(eta), median_transformation(fitted)
        median = transformation.medians(height, height, height)["median"][0] if transformation else np.nan
        return replace(
            curve,
            optimum=optimum,
            optimum_low=low,
            optimum_high=high,
            at_optimum=float(height[0]),
            median_at_optimum=float(median),
            maximum=bool(b2 * fitted.link.slope(eta, height)[0] < 0),
        )
