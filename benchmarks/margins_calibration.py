"""How often the margins of mixed models cover the population's average, by seeded simulation.

python -m benchmarks.margins_calibration [runs]
"""

import itertools
import sys

import numpy as np
import pandas as pd
from scipy.special import expit

import lmreport

# Each family has its inverse link, its intercept, and a draw given the means.
FAMILIES = {
    "gaussian": (np.positive, 0, lambda random, mu: mu + random.normal(size=len(mu))),
    "binomial": (expit, -1, lambda random, mu: random.binomial(1, mu)),
    "poisson": (np.exp, 0.5, lambda random, mu: random.poisson(mu)),
}
MEASURES = ("a level's mean", "a difference within groups", "a difference between groups", "a slope")
NODES, WEIGHTS = np.polynomial.hermite_e.hermegauss(40)


def _coverage(family, groups, sd, runs):
    """`a` and `x` vary within the groups of ten rows, and `t` between them."""
    (mean, intercept, draw), random, g = FAMILIES[family], np.random.default_rng(1), np.repeat(np.arange(groups), 10)
    rows = {"a": np.arange(len(g)) % 2, "t": g % 2, "x": random.normal(size=len(g))}

    def predictor(a, t, x):
        return intercept + 0.5 * a + 0.5 * t + 0.3 * x

    def average(**changed):
        return np.average(mean(predictor(**rows | changed)[:, None] + sd * NODES), 1, WEIGHTS).mean()

    slope = (average(x=rows["x"] + 1e-4) - average()) / 1e-4
    truths = average(a=0), average(a=1) - average(a=0), average(t=1) - average(t=0), slope
    spec = {"models": {"m": {"formula": "y ~ a + t + x + (1 | g)", "family": family, "margins": list(rows)}}}
    for _ in range(runs):
        y = draw(random, mean(predictor(**rows) + sd * random.normal(size=groups)[g]))
        margins = lmreport.run(spec, data=pd.DataFrame({"y": y, "g": g, **rows}), jobs=1).models["m"].margins
        found = margins["a"].levels, *(margins[name].effects for name in rows)
        yield [one.conf_low.iloc[0] < truth < one.conf_high.iloc[0] for one, truth in zip(found, truths)]


def measure(runs=400):
    """Each row has a design, and the share of runs that cover each of `MEASURES`."""
    for family, groups, sd in itertools.product(FAMILIES, (10, 50), (0.5, 1)):
        yield f"{family}, {groups} groups, SD {sd}", np.mean(list(_coverage(family, groups, sd, runs)), axis=0)


if __name__ == "__main__":
    print("design", *MEASURES, sep=" | ")
    for name, shares in measure(*map(int, sys.argv[1:])):
        print(name, *(f"{share:.1%}" for share in shares), sep=" | ", flush=True)
