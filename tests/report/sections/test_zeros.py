"""The report of a model with a zero part, against its own coefficients and predictions."""

import re

import numpy as np
import pandas as pd
import pytest

import lmreport
from tests.reference.distributional import stored
from tests.report.reading import NOT_A_NUMBER, html_text

TABLE = stored()[0].assign(b=lambda table: np.where(table.x > 0, "u", "t"))


def report(folder, model, **spec):
    results = lmreport.run({"models": {"m": model}, **spec}, TABLE, folder)
    return results.models["m"], html_text(folder)


def test_both_parts_are_told_and_then_the_whole(tmp_path):
    model, text = report(tmp_path, {"formula": "amount0 ~ b", "family": "gamma", "zeros": {"hurdle": "~ b"}})
    effects = text[text.index("The probability of a zero") :]
    odds, above, whole = re.findall(r"compared with t, (.*?) (?:is|are) (.*?) \(", effects)[:3]
    t, u = (TABLE.amount0[TABLE.b == level] for level in "tu")
    assert odds == ("the odds of amount0 = 0", f"{np.exp(model.coefficients.estimate['zero_bu']):.2f} times as high")
    assert above == ("mean amount0 above zero", f"{u[u > 0].mean() / t[t > 0].mean() - 1:.0%} higher")
    assert whole[0] == "mean amount0"
    assert re.search(
        rf"Both parts together .*?(ratio {u.mean() / t.mean():.2f}|{u.mean() / t.mean() - 1:.0%})", effects
    )


def test_a_part_says_when_it_tells_only_some_of_its_contrasts(tmp_path):
    data = TABLE.assign(year=[f"y{i % 7}" for i in range(len(TABLE))])
    model = {"formula": "amount0 ~ year + x", "family": "gamma", "zeros": {"hurdle": "~ year + x"}}
    lmreport.run({"models": {"m": model}}, data, tmp_path)
    zero_part = re.search("The probability of a zero(.*?)The values above zero", html_text(tmp_path))[1]
    assert zero_part.count("compared with y0") == 2
    assert "only the lowest and the highest are given" in zero_part


def test_a_proportion_is_told_by_its_mean_and_not_by_odds(tmp_path):
    text = report(tmp_path, {"formula": "share ~ b", "family": "beta"})[1]
    assert "mean share is 0." in text
    assert "the odds of" not in text


@pytest.mark.parametrize(("language", "words"), [("en", "hanging rootogram"), ("pt", "rootograma suspenso")])
def test_a_mixed_hurdle_of_counts_has_a_whole_report(tmp_path, language, words):
    model = {"formula": "clumped0 ~ x + a + (1 | g)", "family": "negative_binomial", "zeros": {"hurdle": "~ x + b"}}
    text = report(tmp_path, model | {"means": ["b"], "crude": True}, language=language)[1]
    assert words in text
    assert not NOT_A_NUMBER.search(text)
    assert "zero_" not in text


def test_the_rates_behind_a_hurdle_do_not_depend_on_the_unit_of_the_exposure():
    random, b = np.random.default_rng(0), np.repeat(["t", "u"], 200)
    hours = random.uniform(1, 3, 400)
    counts = random.poisson(hours * np.where(b == "u", 8, 4)) * (random.random(400) < 0.7)
    table = pd.DataFrame({"y": counts, "b": b, "hours": hours})

    def rates(exposure):
        model = {"formula": f"y ~ b + offset(log({exposure}))", "family": "poisson", "zeros": "hurdle", "means": "b"}
        levels = lmreport.run({"models": {"m": model}}, table).to_dict()["models"]["m"]["means"]["b"]["levels"]
        return np.array([row["estimate"] for row in levels])

    assert 3600 * rates("3600 * hours") == pytest.approx(rates("hours"))
    assert rates("hours") == pytest.approx([0.7 * 4, 0.7 * 8], rel=0.1)
