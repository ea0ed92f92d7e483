"""Compares seeded random searches with R's `step`: python benchmarks/differential_selection.py [SEARCHES]

The two should take the same path except for powers, and for GLMs with an estimated dispersion or θ.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent))

from tests.selection.simulated import data_for, selected  # noqa: E402

TERMS = (
    "a + b + c + d + e",
    "a + b + c + d + g + h",
    "a * g + b * h + c",
    "(a + b + c + h)^2",
    "a * g * h + b",
    "poly(a, 2) + b + c + g",
    "a + b + c + d + g + twin",
)
MODELS = (
    {"family": "gaussian", "link": "identity"},
    {"family": "gaussian", "link": "identity", "weights": "w"},
    {"family": "binomial", "link": "logit"},
    {"family": "binomial", "link": "logit", "weights": "trials"},
    {"family": "binomial", "link": "probit"},
    {"family": "poisson", "link": "log"},
)
WAYS = (
    ({"method": "forward"}, "forward", False),
    ({"method": "backward"}, "backward", True),
    ({"start": "empty"}, "both", False),
    ({"start": "full"}, "both", True),
)


def search(seed: int) -> tuple[dict, tuple[list, list]]:
    """The job for R, and our own steps and values."""
    rng = np.random.default_rng(seed)
    terms, model, (way, direction, full) = (choices[rng.integers(len(choices))] for choices in (TERMS, MODELS, WAYS))
    criterion, keep = str(rng.choice(["aic", "bic"])), ["b"] * (rng.random() < 0.25)
    offset = " + offset(o)" * (rng.random() < 0.25)
    data = data_for(seed, model, int(rng.integers(80, 400)))
    selection = selected(data, f"y ~ {terms}{offset}", **model, **way, criterion=criterion, keep=keep).selection
    data["w"] = data[model["weights"]] if "weights" in model else np.ones(len(data["y"]))
    job = model | {"upper": f"y ~ {terms}{offset}", "lower": f"y ~ {' + '.join(['1', *keep])}{offset}", "full": full}
    job |= {"direction": direction, "criterion": criterion, "data": {name: data[name].tolist() for name in data}}
    steps = [f"{'+' if step.action == 'add' else '-'} {step.term}" for step in selection.steps]
    return job, (steps, [selection.start_value, *(step.value for step in selection.steps)])


def move(step: str) -> tuple[str, set[str]]:
    """R orders an interaction's variables as they entered, and rounding decides between `b` and its twin."""
    return step[0], set(step[2:].replace("twin", "b").split(":"))


def compare(searches: int = 300) -> list[str]:
    """A line for each search on which the two differ."""
    jobs, ours = zip(*map(search, range(searches)))
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "searches.json")).write_text(json.dumps(jobs))
        command = ["Rscript", str(HERE / "differential_selection.R"), str(path)]
        theirs = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return [
        f"seed {seed}: {job['upper']}, {job['family']}: {steps} {values}, but R has {r['steps']} {r['values']}"
        for seed, (job, (steps, values), r) in enumerate(zip(jobs, ours, theirs, strict=True))
        if [*map(move, steps)] != [*map(move, r["steps"])] or not np.allclose(values, r["values"], rtol=1e-8, atol=0)
    ]


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 300
    differences = compare(count)
    print(*differences, f"{count - len(differences)} of {count} searches take the path of R's step", sep="\n")
    sys.exit(bool(differences))
