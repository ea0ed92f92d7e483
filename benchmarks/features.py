"""Every feature on a small and a large table, through the command and through Python.

python -m benchmarks.features [words] runs those whose names hold the words.
"""

import contextlib
import sys
import time

import numpy as np
import pandas as pd
import pyreadstat

import lmreport
from benchmarks.timing import DATA, once, ours

SMALL, LARGE = 500, 200_000
RIGHT = "x1 + x2 + x3 + x4 + x5 + x6 + a + b"
WRITERS = {
    "csv": lambda d, path: d.to_csv(path, index=False),
    "csv.gz": lambda d, path: d.to_csv(path, index=False),
    "br.csv": lambda d, path: d.to_csv(path, index=False, sep=";", decimal=",", encoding="cp1252"),
    "parquet": lambda d, path: d.to_parquet(path),
    "feather": lambda d, path: d.to_feather(path),
    "xlsx": lambda d, path: d.to_excel(path, index=False),
    "sav": lambda d, path: pyreadstat.write_sav(d, str(path)),
    "dta": lambda d, path: pyreadstat.write_dta(d, str(path)),
}


def frame(n, columns):
    random = np.random.default_rng(n)
    d = pd.DataFrame(
        random.gamma(3, 1 / 3, (n, columns)).round(4), columns=[f"x{i + 1}" for i in range(columns)]
    ).copy()
    for name, levels in (("a", 4), ("b", 3), ("fifty", 50), ("many", min(2000, n // 10))):
        d[name] = [f"é{level}" for level in random.integers(levels, size=n)]
    mean = np.exp(0.3 * d.x1 - 0.2 * d.x2 + 0.2 * (d.a == "é1"))
    counts = random.poisson(random.gamma(2, mean))
    return d.assign(y=random.gamma(8, mean / 8).round(4), n=counts, event=random.binomial(1, mean / (1 + mean)))


def file(n, suffix="csv", columns=6):
    if not (path := DATA / f"mixed-{n}-{columns}.{suffix}").exists():
        WRITERS[suffix](frame(n, columns), path)
    return path.name


def model(response="y", right=RIGHT, **keys):
    return {"models": {"m": {"formula": f"{response} ~ {right}", **keys}}}


def searched(spec, **keys):
    return spec | {"selections": {"s": {"from": "m", **keys}}}


LOGISTIC = model("event", family="binomial")
# Each feature's spec; and, where they are not the usual, its file's kind, its large size, its columns and its formats.
FEATURES = {
    "gaussian": (model(), {}),
    **{family: (model(family=family), {}) for family in ("gamma", "inverse_gaussian")},
    **{family: (model("n", family=family), {}) for family in ("poisson", "quasipoisson", "negative_binomial")},
    "binomial": (LOGISTIC, {}),
    "probit": (model("event", family="binomial", link="probit"), {}),
    "Firth": (model("event", family="binomial", firth=True), {}),
    "profile intervals": (model("event", family="binomial", intervals="profile"), {}),
    "HC3 errors": (model(std_errors="hc3"), {}),
    "clustered errors": (model(std_errors={"cluster": "many"}), {}),
    "splines, type 3, crude": (model(right="ns(x1, 4) + poly(x2, 3) + a * b", anova=3, crude=True), {}),
    "means over 50 levels": (model(right="x1 + fifty", means=["fifty"]), {}),
    "up to 2,000 levels": (model(right="x1 + many"), {"large": 50_000}),
    "up to 1,000 columns": (
        model(right=". - a - b - fifty - many - n - event"),
        {"large": 20_000, "columns": (100, 1000)},
    ),
    "20 models": ({"models": {f"m{i}": f"y ~ poly(x1, {i // 4 + 1}) + x{i % 4 + 2} + a" for i in range(20)}}, {}),
    "stepwise": (searched(model()), {}),
    "stepwise, binomial": (searched(LOGISTIC), {}),
    "best subset, averaged": (searched(model(), method="best_subset", average=True), {}),
    "holdout, rows": (model() | {"data": {"holdout": "x6 > 1.5"}, "report": {"rows": True}}, {}),
    "`by`, 50 groups": (model(right="x1 + x2") | {"by": "fifty"}, {}),
    **{
        f"from {kind}": (model(), {"suffix": kind, "large": 50_000 if kind == "xlsx" else LARGE})
        for kind in [*WRITERS][1:]
    },
    "PDF": (model(), {"formats": ["pdf"]}),
    "Word": (model(), {"formats": ["docx"]}),
}


def timed(spec, large=LARGE, suffix="csv", columns=(6, 6), formats=("html",)):
    """Seconds on each size: of the command with its report, and of Python with results only."""
    seconds = []
    for n, width in zip((SMALL, large), columns):
        whole = spec | {"data": spec.get("data", {}) | {"path": file(n, suffix, width)}}
        cost = once(ours("feature", whole, *formats))
        with contextlib.chdir(DATA):
            start = time.perf_counter()
            lmreport.run(whole)
            seconds += [cost.seconds, time.perf_counter() - start]
    return large, *seconds, cost.megabytes


def measure(*words):
    DATA.mkdir(exist_ok=True)
    timed(model(), large=SMALL)  # so that no feature pays for Python's imports
    for name, (spec, keys) in FEATURES.items():
        if not words or any(word in name for word in words):
            yield name, *timed(spec, **keys)


if __name__ == "__main__":
    for name, rows, *costs in measure(*sys.argv[1:]):
        print(f"{name:26} {rows:>8,}", *(f"{cost:8.2f}" for cost in costs), flush=True)
