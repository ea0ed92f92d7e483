"""Log densities against SciPy's, and their derivatives against differences."""

import pickle

import numpy as np
import pytest
from scipy import integrate, special, stats

from lmreport.families import FAMILIES, LINKS, negative_binomial
from lmreport.families.continuous import beta
from lmreport.families.taylor import Taylor, monomials
from lmreport.families.tweedie import tweedie

KEPT = monomials((0, 0, 0), (0, 0, 1), (0, 0, 2), (1, 1), (1, 2), (2, 2))
MU = np.array([0.1, 0.35, 0.6, 0.9])
COUNTS, AMOUNTS = np.array([0.0, 1, 4, 30]), np.array([0.02, 0.5, 0.7, 0.97])


def compound_poisson(y, mu, phi, power):
    """Sums every term of the definition."""
    rate, j = mu ** (2 - power) / (phi * (2 - power)), np.arange(1, 20_000)[:, None]
    amounts = stats.gamma.logpdf(y, j * (2 - power) / (power - 1), scale=phi * (power - 1) * mu ** (power - 1))
    return np.where(y == 0, -rate, special.logsumexp(stats.poisson.logpmf(j, rate) + amounts, axis=0))


CASES = [
    (FAMILIES["gaussian"], AMOUNTS, [0.3], lambda y, mu, phi: stats.norm.logpdf(y, mu, phi**0.5)),
    (FAMILIES["gamma"], AMOUNTS, [-0.4], lambda y, mu, phi: stats.gamma.logpdf(y, 1 / phi, scale=mu * phi)),
    (FAMILIES["gamma"], AMOUNTS, [-3.5], lambda y, mu, phi: stats.gamma.logpdf(y, 1 / phi, scale=mu * phi)),
    (FAMILIES["inverse_gaussian"], AMOUNTS, [1], lambda y, mu, phi: stats.invgauss.logpdf(y, mu * phi, scale=1 / phi)),
    (FAMILIES["binomial"], np.array([0.0, 1, 1, 0]), [], stats.bernoulli.logpmf),
    (FAMILIES["poisson"], COUNTS, [], stats.poisson.logpmf),
    (negative_binomial(2.0), COUNTS, [0.7], lambda y, mu, theta: stats.nbinom.logpmf(y, theta, theta / (theta + mu))),
    (beta(5.0), AMOUNTS, [2], lambda y, mu, phi: stats.beta.logpdf(y, mu * phi, (1 - mu) * phi)),
    (tweedie(1.5), COUNTS / 3, [0.2, -1.5], compound_poisson),
    (tweedie(1.5), COUNTS / 3, [-4, 2.5], compound_poisson),
]


def log_density(family, link, y, eta, *free):
    density = family.density
    own = [p.constrain(Taylor.variable(i + 1, float(free[i]), KEPT)) for i, p in enumerate(density.parameters)]
    return density.kernel(y, link.expand(Taylor.variable(0, eta, KEPT)), *own) + density.normalizer(y, *own), own


@pytest.mark.parametrize("link", LINKS.values(), ids=LINKS)
@pytest.mark.parametrize(("family", "y", "free", "reference"), CASES, ids=[case[0].name for case in CASES])
def test_a_density_and_its_derivatives(family, y, free, reference, link):
    at = [link.link(MU), *free]
    series, own = log_density(family, link, y, *at)
    assert series.value == pytest.approx(reference(y, MU, *(p.value for p in own)), rel=1e-10)
    for lower, last in [((), 0), ((0,), 0), ((0, 0), 0), ((), 1), ((0, 0), 1), ((1,), 1), ((1,), 2), ((2,), 2)]:
        if last < len(at):
            up, down = (
                log_density(family, link, y, *(x + h * (i == last) for i, x in enumerate(at)))[0].derivative(*lower)
                for h in (1e-5, -1e-5)
            )
            assert series.derivative(*lower, last) == pytest.approx((up - down) / 2e-5, rel=1e-5, abs=1e-6)


def test_the_negative_binomial_keeps_its_digits_near_the_poisson_limit():
    series = log_density(negative_binomial(1.0), LINKS["log"], COUNTS, np.log(MU), np.log(1e8))[0]
    excess = ((COUNTS - MU) ** 2 - COUNTS) / 2e8
    assert series.value - stats.poisson.logpmf(COUNTS, MU) == pytest.approx(excess, rel=1e-4)
    assert series.derivative(1) == pytest.approx(-excess, rel=1e-4)


@pytest.mark.parametrize(("phi", "power"), [(1.3, 1.3), (0.004, 1.6)])
def test_the_tweedie_distribution_function_integrates_its_density(phi, power):
    mass = integrate.quad(lambda y: np.exp(compound_poisson(np.array([y]), 2.0, phi, power))[0], 0, 2.1)[0]
    zero = np.exp(compound_poisson(np.zeros(1), 2.0, phi, power))[0]
    assert tweedie(power).cdf(np.array([0, 2.1]), np.full(2, 2.0), 1 / phi) == pytest.approx([zero, zero + mass])


@pytest.mark.parametrize("family", [*FAMILIES.values(), negative_binomial(2.5), tweedie(1.3), beta(7.0)])
def test_pickling_keeps_every_parameter(family):
    copy = pickle.loads(pickle.dumps(family))
    assert (copy.name, copy.parameters) == (family.name, family.parameters)
    assert (copy.variance(MU) == family.variance(MU)).all()


def test_the_inverse_gaussian_distribution_function_is_scipys():
    y, mu, precision = np.array([0.2, 1, 3, 40]), np.array([1, 2, 3, 30]), np.array([0.5, 4, 2000, 10])
    expected = stats.invgauss.cdf(y, mu / precision, scale=precision)
    assert FAMILIES["inverse_gaussian"].cdf(y, mu, precision) == pytest.approx(expected)
