"""What must not change a result."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lmreport
from lmreport.data import sizes
from lmreport.pipeline import build
from tests.reference.analyses import draw_model, draw_table
from tests.support import REFERENCE, Pickling, approximately, leaves, run

EVERYTHING = {
    "data": {
        "path": REFERENCE / "table-1.csv",
        "derive": {"c": "z - mean(z)"},
        "holdout": "t > 1.9",
        "describe_by": "a",
    },
    "models": {
        "linear": {"formula": "amount ~ ns(x, 2) + a * b + poly(c, 2)", "means": ["a | b"], "anova": 3},
        "logged": {"formula": "log(amount) ~ x * c", "predict": [{"x": 1, "z": 5}], "crude": True},
        "clustered": {"formula": "z ~ x + a", "weights": "w", "std_errors": {"cluster": "site"}},
        "counts": {"formula": "count ~ x + a + offset(log(t))", "family": "negative_binomial", "std_errors": "hc3"},
        "firth": {"formula": "event ~ x + b", "family": "binomial", "firth": True},
        "profiled": {"formula": "cbind(hits, trials - hits) ~ x + a", "family": "binomial", "intervals": "profile"},
        "separated": {"formula": "flag ~ x + I(flag * t > 1.8)", "family": "binomial"},
    },
    "selections": {
        "stepped": {"from": "linear", "resample": {"bootstrap": 10, "folds": 3}},
        "best": {
            "from": "profiled",
            "method": "best_subset",
            "average": True,
            "resample": {"bootstrap": 5, "folds": 2},
        },
    },
    "report": {"rows": True},
}


def test_seven_row_blocks_through_pickle_give_the_results_of_one_block(monkeypatch, tmp_path):
    whole = lmreport.run(EVERYTHING, output=tmp_path / "whole", formats=["json"]).to_dict()
    monkeypatch.setattr(sizes, "MOST_ROWS", 7)
    monkeypatch.setattr(build, "Local", lambda *arguments: Pickling())
    pieces = lmreport.run(EVERYTHING, output=tmp_path / "pieces", formats=["json"]).to_dict()
    assert leaves(pieces) == approximately(whole)
    rows = [
        np.genfromtxt(tmp_path / name / "rows/linear.csv", delimiter=",", skip_header=1) for name in ("whole", "pieces")
    ]
    np.testing.assert_allclose(*rows, atol=1e-9)


def conclusions(table, model, **keys):
    result = run(table, model, **keys).models["m"]
    return np.r_[result.fit.deviance, result.anova.statistic, result.predictions.estimate]


@given(st.integers(0, 10**6), st.sampled_from(["rows", "scale", "reference", "blocks"]))
def test_fits_and_tests_of_terms_do_not_depend_on_order_units_reference_or_blocks(seed, change):
    random = np.random.default_rng(seed)
    table, model = draw_table(random, 120), draw_model(random) | {"hypotheses": {}, "intervals": "wald"}
    model["link"] = None
    expected, keys = conclusions(table, model), {}
    with pytest.MonkeyPatch.context() as patch:
        if change == "rows":
            table = table.sample(frac=1, random_state=seed)
        elif change == "scale":
            table[["x", "z", "total"]] *= 1e6
            model["predict"] = [{k: v * 1e6 if k in ("x", "z", "total") else v for k, v in model["predict"][0].items()}]
        elif change == "reference":
            keys = {"data": {"columns": {"a": {"reference": "r"}, "b": {"reference": "v"}}}}
        else:
            patch.setattr(sizes, "MOST_ROWS", 31)
        np.testing.assert_allclose(conclusions(table, model, **keys), expected, rtol=1e-6, atol=1e-8)


def test_adding_a_model_changes_no_other_models_random_numbers():
    spec = {"data": REFERENCE / "table-0.csv", "models": {"m": "z ~ t + w + flag"}, "selections": {"s": {"from": "m"}}}
    more = spec | {"selections": {"first": {"from": "m", "criterion": "bic"}, "s": {"from": "m"}}}
    assert lmreport.run(spec).to_dict()["selections"]["s"] == lmreport.run(more).to_dict()["selections"]["s"]
