"""Both sides of the warnings, by seeded simulation: python -m benchmarks.false_alarms [runs]

Correct models should seldom get a warning (true separation and too few events aside), and planted faults should
get the right one.
"""

import sys

import numpy as np
import pandas as pd

import lmreport

FAMILIES = ("gaussian", "gamma", "binomial", "poisson")
# Each fault, the warning that it should get, and the families that can have it.
FAULTS = {
    "a curve": ("nonlinear", FAMILIES),
    "a spread that triples": ("heteroscedastic", ("gaussian", "gamma")),
    "a gross outlier": ("outlier", FAMILIES),
    "a dispersion of 3": ("overdispersed", ("binomial", "poisson")),
}


def simulate(random, family, n, fault=None):
    """The data and the model. A 0/1 outcome cannot show an outlier or a dispersion, so those faults get 20 trials."""
    x, z, g = random.uniform(-1, 1, n), random.normal(size=n), random.choice(["a", "b", "c"], n)
    signal = x + 0.4 * z + 0.5 * (g == "b") + (3 * (x * x - 1 / 3) if fault == "a curve" else 0)
    spread = 2 + x if fault == "a spread that triples" else 1
    extra, trials = fault == "a dispersion of 3", 20 if fault in ("a gross outlier", "a dispersion of 3") else 1
    if family == "gaussian":
        y = signal + spread * random.normal(size=n)
    elif family == "gamma":
        shape = 20 / spread**2
        y = random.gamma(shape, np.exp(signal / 2) / shape)
    elif family == "poisson":
        mean = np.exp(1 + signal / 2)
        y = random.poisson(random.gamma(mean / 2, 2) if extra else mean)
    else:
        chance = 1 / (1 + np.exp(-signal + 2 * (trials > 1)))
        y = random.binomial(trials, random.beta(8.5 * chance, 8.5 * (1 - chance)) if extra else chance)
    if fault == "a gross outlier":
        at = np.argsort(signal)[n // 2]
        y[at] = {"gaussian": signal[at] + 8, "gamma": 5 * np.exp(signal[at] / 2), "poisson": 25, "binomial": 19}[family]
    response = "cbind(y, 20 - y)" if family == "binomial" and trials > 1 else "y"
    return pd.DataFrame({"y": y, "x": x, "z": z, "g": g}), {"formula": f"{response} ~ x + z + g", "family": family}


def warnings_of(random, family, n, fault=None):
    data, model = simulate(random, family, n, fault)
    findings = lmreport.run({"models": {"m": model | {"anova": 0}}}, data=data, jobs=1).findings
    return {finding.code for finding in findings if finding.severity == "warning"} - {"separation", "few_events"}


def measure(runs=400):
    """Rows of a table: the case, then the share of runs for each family."""
    random, rows = np.random.default_rng(1), []
    for n in (30, 300, 100_000):
        times = runs if n < 1000 else runs // 10
        shares = [np.mean([bool(warnings_of(random, family, n)) for _ in range(times)]) for family in FAMILIES]
        rows.append((f"correct model, n = {n:,}: any warning", shares, max(shares) <= 0.1))
    for fault, (code, families) in FAULTS.items():
        shares = [
            np.mean([code in warnings_of(random, family, 300, fault) for _ in range(runs)])
            if family in families
            else None
            for family in FAMILIES
        ]
        rows.append((f"{fault}, n = 300: `{code}`", shares, min(share for share in shares if share is not None) >= 0.9))
    return rows


if __name__ == "__main__":
    table = measure(*map(int, sys.argv[1:]))
    print("| case |", " | ".join(FAMILIES), "|\n| --- |" + " ---: |" * len(FAMILIES))
    for case, shares, _ in table:
        print(f"| {case} |", " | ".join("" if share is None else f"{share:.1%}" for share in shares), "|")
    sys.exit(not all(holds for _, _, holds in table))
