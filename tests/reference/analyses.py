"""Random analyses, and how lmreport's results differ from R's answers to them.

`python -m tests.reference.analyses` writes the tests' tables, analyses.json and answers.json again. It needs R with
jsonlite, car, emmeans, sandwich and lmtest.
"""

import csv
import json
import math
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import lmreport

HERE = Path(__file__).parent
LINKS = {
    "gaussian": ["identity", "identity", "identity", "log", "inverse"],
    "gamma": ["log", "inverse", "identity"],
    "inverse_gaussian": ["log", "inverse"],
    "binomial": ["logit", "probit", "cloglog"],
    "quasibinomial": ["logit"],
    "poisson": ["log", "sqrt", "identity"],
    "quasipoisson": ["log"],
    "negative_binomial": ["log"],
}
RIGHT_SIDES = [
    "x",
    "a",
    "x + z + a",
    "x * a",
    "a * b",
    "a * b + x",
    "x * z + b",
    "a / x",
    "a + b + x + z",
    "(x + a + b)^2",
    "0 + a + x",
    "x + I(x^2) + b",
    "poly(x, 2) + a",
    "ns(z, df = 3) + b",
    "log(z) + scale(x) + a",
    "x + z + total + b",
    "flag + x + a",
]


def draw_table(random, n):
    table = pd.DataFrame(
        {
            "x": random.normal(2, 1, n).round(3),
            "z": random.gamma(6, 1, n).round(3),
            "a": random.choice(["p", "q", "r"], n, p=[0.45, 0.3, 0.25]),
            "b": random.choice(["u", "v"], n),
            "flag": random.integers(0, 2, n),
            "site": [f"s{i}" for i in random.integers(0, 14, n)],
            "w": random.uniform(0.5, 3, n).round(2) * (random.random(n) > 0.04),
            "t": random.uniform(1, 2, n).round(2),
            "trials": random.integers(3, 15, n),
        }
    )
    table["total"] = (table.x + table.z).round(3)
    effect = 0.15 * (table.x - 2) + 0.2 * (table.a == "q") - 0.15 * (table.b == "v") + 0.03 * (table.z - 6)
    mean, chance = 8 * np.exp(effect), 1 / (1 + np.exp(-3 * effect))
    table["amount"] = random.gamma(15, mean / 15).round(3)
    table["count"] = random.poisson(mean * random.gamma(4, 1 / 4, n))
    table["event"] = random.binomial(1, chance)
    table["hits"] = random.binomial(table.trials, chance)
    table["share"] = table.hits / table.trials
    for column in ("x", "b", "amount"):
        table.loc[random.random(n) < 0.03, column] = None
    return table


def draw_model(random):
    def pick(choices):
        return choices[random.integers(len(choices))]

    family = pick([*LINKS, "gaussian", "gaussian"])
    model = {"family": family, "link": pick(LINKS[family]), "anova": pick([1, 2, 2, 3])}
    right = pick(RIGHT_SIDES)
    aliased, response = "total" in right, "count" if "poisson" in family or family == "negative_binomial" else "amount"
    if family in ("binomial", "quasibinomial"):
        response = pick(["event", "cbind(hits, trials - hits)", "share"])
        model |= {"weights": "trials"} if response == "share" else {}
    elif random.random() < 0.3:
        model["weights"] = "w"
    if model["link"] in ("log", "logit", "identity") and random.random() < 0.25:
        right += " + offset(log(t))"
    model["formula"] = f"{response} ~ {right}"
    if aliased:
        model["anova"] = pick([1, 2])
    elif random.random() < 0.3:
        model["std_errors"] = pick(["hc0", "hc1", "hc2", "hc3", {"cluster": "site"}])
    elif model["link"] in ("log", "logit", "probit") and random.random() < 0.25:
        model["intervals"] = "profile"
    words = right.replace("(", " ").replace(")", " ").split()
    if "a" in words and "scale" not in words:
        model["means"] = ["a | b" if "b" in words and random.random() < 0.5 else "a"]
        model["hypotheses"] = {"h": ["aq - 2 * ar = 0.1", "ar = 0"][: pick([1, 2])]}
    model["predict"] = [{"x": 2.5, "z": 5.5, "total": 8.0, "a": "r", "b": "u", "flag": 1, "t": 1.5}]
    return model


def write_analyses(folder, seed, sizes, per_table):
    random, analyses = np.random.default_rng(seed), []
    for i, n in enumerate(sizes):
        draw_table(random, n).to_csv(folder / f"table-{i}.csv", index=False)
        analyses += [{"data": f"table-{i}.csv", "model": draw_model(random)} for _ in range(per_table)]
    (folder / "analyses.json").write_text("[\n" + ",\n".join(map(json.dumps, analyses)) + "\n]\n")
    subprocess.run(["Rscript", HERE / "answers.R", folder / "analyses.json", folder / "answers.json"], check=True)


def read_analyses(folder):
    """Each analysis with R's answer, where R has one."""
    analyses, answers = (json.loads((folder / name).read_text()) for name in ("analyses.json", "answers.json"))
    return [(analysis, answer) for analysis, answer in zip(analyses, answers) if "error" not in answer]


def results_of(folder, analysis):
    spec = {"data": folder / analysis["data"], "models": {"m": analysis["model"]}, "report": {"rows": True}}
    with tempfile.TemporaryDirectory() as output:
        results = lmreport.run(spec, output=output, formats=["json"], jobs=1).to_dict()
        with Path(output, "rows/m.csv").open() as file:
            rows = [
                {k: float(v) if v else None for k, v in r.items()} | {"name": r["row"]} for r in csv.DictReader(file)
            ]
    return results["models"]["m"] | {"rows": rows, "findings": [finding["code"] for finding in results["findings"]]}


# R computes the studentized range's tail to about 8 decimals, and its quantile to 4.
_ABSOLUTE = {"tukey_p_value": ("p_value", 1e-7), "tukey_high": ("conf_high", 0)}


def differences(ours, theirs, path=""):
    if isinstance(theirs, dict):
        for key, value in theirs.items():
            own_key, slack = _ABSOLUTE.get(key, (key, 0))
            if key in ("estimate", "conf_low", "tukey_high"):  # against its own uncertainty, as it may be near zero
                slack = (1e-4 if key == "tukey_high" else 1e-6) * (theirs.get("std_error") or 0)
            if not (
                slack and value is not None and ours.get(own_key) is not None and abs(ours[own_key] - value) <= slack
            ):
                yield from differences(ours.get(own_key), value, f"{path}.{key}")
    elif isinstance(theirs, list) and theirs and isinstance(theirs[0], dict):
        named = {record.get("name", i): record for i, record in enumerate(ours)}
        for i, record in enumerate(theirs):
            yield from differences(named.get(record.get("name", i), {}), record, f"{path}[{record.get('name', i)}]")
    elif isinstance(theirs, float | int) and ours is not None:
        tolerance = 1e-6 * (10 * (1 - math.log(theirs)) if path.endswith("p_value") and theirs > 0 else 1)
        if abs(ours - theirs) > tolerance * abs(theirs) + (0 if path.endswith("p_value") and theirs > 1e-12 else 1e-8):
            yield f"{path}: {ours!r}, and R has {theirs!r}"
    elif ours != theirs:
        yield f"{path}: {ours!r}, and R has {theirs!r}"


if __name__ == "__main__":
    write_analyses(HERE, seed=1, sizes=[70, 130], per_table=45)
