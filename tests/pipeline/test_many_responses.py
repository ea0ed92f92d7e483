import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control

import lmreport
from lmreport.blocks import Rows
from lmreport.inference.multiple_comparisons import benjamini_hochberg
from lmreport.linalg.many_responses import factorize_many
from lmreport.pipeline.build import Options, build
from lmreport.results.storage import to_bytes


@pytest.fixture(scope="module")
def data():
    random = np.random.default_rng(5)
    block, a, b = np.indices((5, 3, 4)).reshape(3, -1)
    n = len(block)
    frame = pd.DataFrame({"block": block, "a": a, "b": b}).map(lambda code: f"k{code}")
    frame = frame.assign(x=random.normal(size=n), w=random.uniform(1, 3, n))
    for i in range(14):
        frame[f"y{i}"] = 20 + i * a / 9 + random.normal(size=5)[block] + frame.x + random.normal(size=n)
    for i in range(2):
        frame[f"n{i}"] = random.poisson(4, n) * (random.random(n) < 0.7)
    return frame


def results(data, models, **keys):
    return lmreport.run({"models": models, **keys}, data).to_dict()


def numbers(value):
    if isinstance(value, dict):
        return [one for key, item in value.items() if key != "p_adjusted" for one in numbers(item)]
    if isinstance(value, list):
        return [one for item in value for one in numbers(item)]
    return [value] if isinstance(value, int | float) else []


def assert_as_alone(data, responses, right, keys):
    together = results(data, {"m": {"formula": f"c({', '.join(responses)}) ~ {right}", **keys}})
    for response in responses[:3]:
        alone = results(data, {"m": {"formula": f"{response} ~ {right}", **keys}})
        name = f"m/{response}"
        assert numbers(together["models"][name]) == pytest.approx(numbers(alone["models"]["m"]), rel=1e-6, abs=1e-8)
        assert [f["code"] for f in together["findings"] if f["model"] == name] == [f["code"] for f in alone["findings"]]


@pytest.mark.parametrize(
    ("responses", "right", "keys"),
    [
        (["y0", "log(y1)"], "block + a * b", {"means": ["a | b"], "anova": 1}),
        (["y0", "y1"], "0 + a + x + I(2 * x) + offset(w)", {"weights": "w", "std_errors": "hc3"}),
        (["y0", "I(2 * x + 1000)"], "a + x", {}),
        (["y0", "y1"], "a + (1 | block)", {}),
        (["y0", "y1"], "a * b + Error(block/a)", {}),
        (["y0", "y1"], "x | block", {}),
        (["n0", "n1"], "x", {"family": "poisson", "zeros": {"hurdle": "~ x"}}),
        (["cbind(n0, 20 - n0)", "cbind(n1, 25 - n1)"], "x", {"family": "binomial"}),
    ],
)
def test_each_response_gets_what_it_would_alone(data, responses, right, keys):
    assert_as_alone(data, responses, right, keys)


def test_gaps_cost_only_their_own_response_and_warnings_stay(data):
    gappy = data.copy()
    gappy.loc[[0, 11], "y0"] = gappy.loc[[8, 9], "y1"] = np.nan  # 1³ + 12³ = 9³ + 10³
    gappy.loc[20, "y2"] += 6
    assert_as_alone(gappy, [f"y{i}" for i in range(14)], "block + a + x", {})


def test_p_values_are_adjusted_across_the_responses(data):
    models = results(data, {"m": "c(y0, y2, y3, y9) ~ a + b"})["models"].values()
    for term in range(2):
        rows = [model["anova"][term] for model in models]
        expected = false_discovery_control([row["p_value"] for row in rows])
        assert [row["p_adjusted"] for row in rows] == pytest.approx(expected)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=20), st.integers(0, 5))
def test_a_missing_p_value_counts_only_if_told_to(p_values, dropped):
    *found, missing = benjamini_hochberg([*p_values, np.nan])
    assert np.isnan(missing)
    assert found == pytest.approx(false_discovery_control(p_values))
    expected = false_discovery_control(p_values + [1] * dropped)[: len(p_values)]
    assert benjamini_hochberg(p_values, len(p_values) + dropped) == pytest.approx(expected)


@given(st.integers(0, 1000), st.lists(st.integers(0, 9), min_size=1, max_size=4), st.booleans())
def test_one_factorization_gives_each_triangle(seed, sizes, aliased):
    random = np.random.default_rng(seed)
    X, Y = random.normal(size=(sum(sizes), 4)), random.normal(size=(sum(sizes), 3))
    X[:, 3] = X[:, 0] if aliased else 0
    edges = np.cumsum(sizes)[:-1]
    triangles = factorize_many(Rows.of(list(zip(np.split(X, edges), np.split(Y, edges)))), tuple)
    for y, triangle in zip(Y.T, triangles, strict=True):
        both = np.column_stack([X, y])
        assert pytest.approx(both.T @ both, abs=1e-9) == triangle.R.T @ triangle.R


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_processes_change_no_byte(data):
    responses = ", ".join(f"I(y0 + {i} * y1)" for i in range(100))
    spec = {"models": {"m": f"c({responses}) ~ a"}, "comparisons": []}
    alone, forked = (to_bytes(build(spec, Options(jobs=jobs, fork=True), data).results) for jobs in (1, 2))
    assert alone == forked


def test_the_dot_leaves_out_every_response(data):
    found = results(data[["y0", "y1", "a", "x"]], {"m": "c(y0, log(y1)) ~ ."})["models"]
    assert [model["formula"] for model in found.values()] == ["y0 ~ a + x", "log(y1) ~ a + x"]


def test_other_keys_name_the_whole_or_one_response(data):
    found = results(
        data,
        {"big": "c(y0, y9) ~ a + x", "small": "c(y9, log(y0)) ~ x", "other": "y9 ~ b"},
        selections={"each": {"from": "big", "resample": False}, "one": {"from": "big/y9", "resample": False}},
        comparisons=[{"models": ["small", "big"], "name": "a"}, {"models": ["other", "big"]}],
        primary=["small"],
        checks=[
            'models.big.anova["a"].p_adjusted < 0.01',
            'models["big/y0"].fit.n == 60',
            "comparisons.a.models.length == 2",
        ],
    )
    assert list(found["selections"]) == ["each/y0", "each/y9", "one"]
    assert found["models"]["one"]["formula"] == found["models"]["each/y9"]["formula"]
    compared = {one["name"]: {row["name"] for row in one["models"]} for one in found["comparisons"]}
    assert compared == {
        "a/y9": {"small/y9", "big/y9"},
        "a/log(y0)": {"small/log(y0)", "big/y0"},
        "other vs big/y9": {"other", "big/y9"},
    }
    assert [one["name"] for one in found["preferred"]] == ["small/y9", "small/log(y0)"]
    assert [check["passed"] for check in found["checks"]] == [False, True, True, True, True]
    assert found["checks"][0]["name"].endswith("[y0]")


def test_default_comparisons_keep_to_one_response(data):
    models = {"a": "c(y0, y1) ~ a", "b": "c(y0, y1) ~ b", "copy": "same ~ x", "apart": "y2 ~ x"}
    found = results(data.assign(same=data.y1), models)["comparisons"]
    assert [one["name"] for one in found] == ["a/y0 vs b/y0", "a/y1 vs b/y1 vs copy"]


def test_each_response_has_its_own_files(data, tmp_path):
    spec = {"models": {"m": {"formula": "c(y0, log(y1)) ~ x", "save": True}}, "report": {"rows": True}}
    lmreport.run(spec, data, tmp_path, formats=["json"])
    assert lmreport.load(tmp_path / "models/m_log_y1_.json").formula == "log(y1) ~ x"
    assert pd.read_csv(tmp_path / "rows/m_y0.csv").observed.tolist() == pytest.approx(data.y0.tolist())


@pytest.mark.parametrize(
    ("formula", "keys", "message"),
    [
        ("c(y0, y0) ~ x", {}, "listed twice"),
        ("c(y0, z = y1) ~ x", {}, "takes no name"),
        ("c(y0, 'y1') ~ x", {}, "must be a column"),
        ("c() ~ x", {}, "must be a column"),
        ("log(c(y0, y1)) ~ x", {}, "the whole of each response"),
        ("c(y0, x) ~ x", {}, "cannot also be a predictor"),
        ("c(y0, nothing) ~ x", {}, "no column `nothing`"),
        ("c(y0, a) ~ x", {}, "`a` is text"),
        ("c(y0, y1) ~ x", {"primary": "m/y2"}, "no model `m/y2`"),
        ("c(y0, y1) ~ x", {"selections": {"s": {"from": "m/y2"}}}, "no model `m/y2`"),
        ("c(y0, y1) ~ x", {"selections": {"m/y1": {"formula": "y1 ~ a"}}}, "names both"),
        ("c(y0, y1) ~ x", {"comparisons": [{"models": ["m", "n"]}]}, "`n` has no response `y1`"),
    ],
)
def test_mistakes_are_named(data, formula, keys, message):
    with pytest.raises(lmreport.LmreportError, match=message):
        results(data, {"m": formula, "n": "c(y0, y3) ~ a"}, **keys)
