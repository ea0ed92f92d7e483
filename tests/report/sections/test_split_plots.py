"""A split plot with several responses, with and without a lost plot."""

import numpy as np
import pandas as pd
import pytest

import lmreport
from lmreport.errors import LmreportError, listing
from tests.report.reading import build, html_text

MIXED = "a * b + (1 | plot)"


def trial(lost=False):
    random = np.random.default_rng(2)
    a, replicate, b = np.indices((4, 3, 4)).reshape(3, -1)
    plot = 3 * a + replicate
    noise = random.normal(size=(2, 12))[:, plot] + random.normal(size=(2, 48))
    data = pd.DataFrame({"a": [f"a{i}" for i in a], "b": [f"b{i}" for i in b], "plot": [f"p{i}" for i in plot]})
    data = data.assign(crossed=20 + 3 * a * b + noise[0], added=20 + a + b + noise[1], x=b)
    return data.assign(added=data.added.mask(data.index == 5)) if lost else data


def report(folder, models, lost=False, **keys):
    return html_text(build(folder, {"models": models, **keys}, trial(lost)))


@pytest.mark.parametrize("lost", [False, True])
def test_equal_replication_is_not_claimed_of_the_rows_left_after_a_loss(tmp_path, lost):
    text = report(tmp_path, {"m": {"formula": f"added ~ {MIXED}", "means": ["a"]}}, lost)
    assert ("Each factor's levels are equally replicated" in text) != lost
    assert ("Counting the rows that were left out of the fit" in text) == lost


def test_a_mixed_model_says_what_its_cv_and_its_mean_squares_are(tmp_path):
    text = report(tmp_path, {"m": {"formula": f"c(added, crossed) ~ {MIXED}", "means": ["a"]}}, lost=True)
    assert "Within-group CV (%)" in text
    assert "A mean square is F times the residual variance" in text


@pytest.mark.parametrize("response", ["added", "c(added, crossed)"])
@pytest.mark.parametrize(("kept", "noted"), [("b", True), ("a", False)])  # 8 and 32 degrees of freedom
def test_a_comparison_on_few_whole_plots_is_called_liberal(tmp_path, response, kept, noted):
    models = {"small": f"{response} ~ {kept} + (1 | plot)", "large": f"{response} ~ a + b + (1 | plot)"}
    assert ("gives p-values that are too small" in report(tmp_path, models, lost=True)) == noted


@pytest.mark.parametrize(("means", "noted"), [(["a"], True), (["a", "a | b"], False)])
def test_the_table_of_all_responses_names_those_whose_means_hide_an_interaction(tmp_path, means, noted):
    text = report(tmp_path, {"m": {"formula": "c(added, crossed) ~ a * b + Error(plot)", "means": means}})
    assert ("For crossed, these means average over a significant interaction" in text) == noted


def test_transformed_responses_are_named_by_their_labels_in_the_means_and_the_methods(tmp_path):
    formula = "c(sqrt(added + 0.5), asin(sqrt(crossed/100)), 1/added, crossed) ~ a * b + Error(plot)"
    data = {"columns": {"added": {"label": "Pulgões"}, "crossed": {"label": "Dano"}}}
    text = report(tmp_path, {"m": {"formula": formula, "means": ["a"]}}, data=data, language="pt")
    names = "sqrt(Pulgões + 0,5), asin(sqrt(Dano/100)) e 1/Pulgões."
    assert f"obtidas da análise de {names}" in text
    assert f"foram analisadas como {names}" in text


@pytest.mark.parametrize(("terms", "variant"), [("a + b", "factors"), ("a + x", "no_link")])
def test_advice_on_curvature_suits_factors_and_strata(terms, variant):
    findings = lmreport.run({"models": {"m": f"crossed ~ {terms} + Error(plot)"}}, trial()).findings
    (found,) = (one for one in findings if one.code == "nonlinear")
    assert found.values["variant"] == variant


def test_strata_are_not_advised_a_family_that_they_refuse():
    data = pd.concat(trial().assign(plot=lambda table, i=i: table["plot"] + f"-{i}") for i in range(4))
    data["y"] = np.exp(data.x + np.random.default_rng(1).normal(0, 0.3, len(data)))
    findings = lmreport.run({"models": {"m": "y ~ a * b + Error(plot)"}}, data.reset_index(drop=True)).findings
    (found,) = (one for one in findings if one.code == "heteroscedastic")
    assert "log(y)" in found.message and "gamma" not in found.message


def test_a_name_in_backticks_is_quoted_once():
    spec = {"models": {"m": {"formula": "added ~ `dose (g)`", "means": ["`dose (g)`"]}}}
    with pytest.raises(LmreportError, match=r"and `dose \(g\)` is a number"):
        lmreport.run(spec, trial().rename(columns={"x": "dose (g)"}))
    assert listing(["`a b`", "c"]) == "`a b`, `c`"
