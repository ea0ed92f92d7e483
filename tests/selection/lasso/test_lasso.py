"""Selections by the lasso, through whole runs."""

import re

import numpy as np
import pandas as pd
import pytest

import lmreport
from lmreport.blocks import arithmetic
from lmreport.models.penalized.path import ElasticNet
from lmreport.selection.hierarchy import Hierarchy
from lmreport.selection.lasso.procedure import Lasso
from lmreport.spec import SelectionSpec
from tests.models.penalized.test_path import ANSWERS, TABLE
from tests.report.reading import NOT_A_NUMBER, build, html_text, plots
from tests.support import codes, problem_of, run

FORMULA = "crop ~ dose * soil + rain + noise"
NEW_ROW = {"dose": 10, "rain": 1, "noise": 0, "soil": "sand", "area": 2}


def spec_of(**keys):
    return {"selections": {"s": {"formula": FORMULA, "method": "lasso", "resample": False, **keys}}}


def lasso(data=None, top=None, **keys):
    return lmreport.run(spec_of(**keys) | (top or {}), plots() if data is None else data, jobs=1)


@pytest.mark.parametrize("answer", ANSWERS[1::2])
def test_a_given_penalty_gives_glmnets_coefficients_and_no_errors(answer):
    coefficients = lasso(TABLE[: answer["rows"]], **answer["spec"]).models["s"].coefficients
    assert dict(coefficients.estimate) == pytest.approx(answer["coefficients"], rel=1e-6)
    assert coefficients[["std_error", "p_value", "conf_low"]].isna().all(axis=None)


def test_the_rules_choose_from_the_path_as_defined():
    least, usual = (lasso(penalty=rule).selections["s"] for rule in ("min", "1se"))
    path = usual.path
    best = path.iloc[path.cv_error.argmin()]
    assert least.penalty == best.penalty
    assert usual.penalty == path.penalty[path.cv_error <= best.cv_error + best.cv_std_error].max()


def test_a_factors_reference_level_changes_no_prediction():
    data, formula = plots(), "crop ~ dose + soil + rain"
    tables = data, data.assign(soil=data.soil.replace("clay", "z"))
    first, second = (lasso(table, formula=formula, predict=[NEW_ROW]).models["s"] for table in tables)
    assert "soil" in first.terms
    assert first.predictions.estimate.iloc[0] == pytest.approx(second.predictions.estimate.iloc[0])


def test_an_interaction_may_enter_alone_and_a_refit_adds_its_lower_terms():
    data = plots().assign(crop=lambda d: 5 * d.rain * d.noise + d.area)
    keys = {"formula": "crop ~ rain * noise + dose", "penalty": 1}
    alone, refitted = lasso(data, **keys), lasso(data, **keys, refit=True)
    assert list(alone.selections["s"].terms) == ["rain:noise"]
    assert alone.models["s"].coefficients.estimate["rain"] == 0
    ordinary = run(data, "crop ~ rain * noise").models["m"].coefficients
    np.testing.assert_allclose(refitted.models["s"].coefficients.std_error, ordinary.std_error)


def test_a_frequency_table_gives_the_coefficients_of_its_cases():
    cases = plots(200).assign(rain=lambda d: d.rain.round())[["sick", "rain", "soil"]]
    keys = {"formula": "sick ~ rain + soil", "family": "binomial", "penalty": 0.01}
    table = lasso(cases.value_counts().reset_index(), weights="count", **keys).models["s"].coefficients
    np.testing.assert_allclose(table.estimate, lasso(cases, **keys).models["s"].coefficients.estimate)


def test_a_resample_chooses_what_its_rows_would_choose_alone():
    data, spec = plots().to_dict("list"), SelectionSpec(formula="crop ~ dose + rain + noise + area", method="lasso")
    counts, fold = np.random.default_rng(1).poisson(1, (3, 90)), np.arange(90) % 10

    def chosen(rows, counts):
        problem = problem_of({name: np.asarray(values)[rows] for name, values in data.items()}, spec)
        columns, hierarchy = problem.columns(), Hierarchy.of(problem.design.formula)
        with arithmetic():
            tuned = Lasso(spec, columns, hierarchy, fold[rows] != np.arange(10)[:, None]).tuned(counts)
        return np.c_[tuned.penalties, columns.in_own_units(tuned.solution.beta)]

    alone = [chosen(np.repeat(np.arange(90), own), np.ones((1, own.sum())))[0] for own in counts]
    np.testing.assert_allclose(chosen(np.arange(90), counts), alone, rtol=1e-7)


def test_folds_that_keep_groups_together_are_not_fooled_by_copies():
    random = np.random.default_rng(2)
    noise = pd.DataFrame(random.normal(size=(30, 41))).add_prefix("x").assign(g=range(30))
    data = noise.loc[noise.index.repeat(4)].reset_index(drop=True)
    formula = "x0 ~ " + " + ".join(f"x{i}" for i in range(1, 41))
    apart = lasso(data, formula=formula, resample={"bootstrap": 0}).selections["s"]
    assert apart.validation.cross_validated > 0.8
    for keys in ({"resample": {"bootstrap": 0, "group": "g"}}, {"std_errors": {"cluster": "g"}}):
        together = lasso(data, formula=formula, **{"resample": {"bootstrap": 0}} | keys).selections["s"]
        assert together.validation.cross_validated < 0.1 and len(together.terms) < len(apart.terms) / 2


def test_a_ridge_with_more_columns_than_rows_says_that_nothing_was_checked():
    results = lasso(TABLE[:8], formula=ANSWERS[0]["spec"]["formula"], alpha=0)
    assert len(results.selections["s"].terms) == 8 and "unchecked" in codes(results)


def test_a_missed_curve_is_found():
    data = plots(200).assign(crop=lambda d: d.crop + 3 * d.rain**2)
    assert "nonlinear" in codes(lasso(data), "warning")
    assert not codes(lasso(plots(200)), "warning")


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"formula": "crop ~ dose + (1 | soil)"}, "random effects"),
        ({"formula": "crop ~ dose | soil", "refit": True}, "cannot absorb"),
        ({"formula": "pests ~ dose", "family": "poisson", "zeros": "hurdle"}, "zero part"),
        ({"formula": "pests ~ dose", "family": "negative_binomial"}, "extra parameter"),
        ({"formula": "pests ~ dose", "family": "poisson", "link": "identity"}, "edge of its range"),
        ({"formula": "crop ~ 1"}, "no term to penalize"),
        ({"keep": ["dose:soil", "rain", "noise"]}, "no term to penalize"),
        ({"formula": "crop ~ dose + I(2 * dose) + rain", "keep": ["dose", "I(2 * dose)"]}, "cannot estimate"),
        ({"formula": "I(0 * crop) ~ dose"}, "nothing to explain"),
        ({"hypotheses": {"flat": "dose = 0"}}, "needs standard errors"),
        ({"means": [{"of": "soil", "test": "holm"}]}, "needs standard errors"),
        ({"std_errors": "hc3"}, "needs standard errors"),
        ({"criterion": "bic"}, "searches by steps"),
        ({"penalty": 0}, "above zero"),
        ({"penalty": "best"}, "`1se`, `min`"),
        ({"method": "forward", "alpha": 0.5}, "only for `method: lasso`"),
    ],
)
def test_what_a_lasso_cannot_do_is_refused_with_the_reason(keys, reason):
    with pytest.raises(lmreport.LmreportError, match=reason):
        lasso(**keys)


def test_a_comparison_is_refused_with_the_reason():
    with pytest.raises(lmreport.SpecError, match="penalty"):
        lasso(top={"models": {"m": FORMULA}, "comparisons": [{"models": ["m", "s"]}]})


@pytest.mark.parametrize(
    ("language", "keys", "said"),
    [
        ("en", {}, ["no p-values or intervals", "as the penalty changes", "at each penalty", "How often"]),
        ("pt", {"formula": "pests ~ rain + soil", "family": "poisson", "keep": "soil"}, ["não tem valores-p"]),
    ],
)
def test_the_report_has_estimates_and_reasons_but_no_dashes_and_no_claim_of_checks(tmp_path, language, keys, said):
    asked = {"means": ["soil"], "margins": ["soil"], "predict": [NEW_ROW], "resample": {"bootstrap": 20}}
    spec = spec_of(**asked, **keys) | {"language": language, "report": {"tables": {"Main": ["s"]}, "stars": False}}
    text = html_text(build(tmp_path, spec))
    assert all(words in text for words in said)
    assert not re.search(" – |No warnings|Sem alertas|†|confidence interval|intervalos? de confiança", text)
    assert not NOT_A_NUMBER.search(text)


def test_a_saved_lasso_predicts_as_its_run_did(tmp_path):
    results = lmreport.run(spec_of(save=True, predict=[NEW_ROW]), plots(), tmp_path, formats=("json",))
    again = lmreport.load(tmp_path / "models/s.json").predict(pd.DataFrame([NEW_ROW]))
    assert again.estimate.iloc[0] == pytest.approx(results.models["s"].predictions.estimate.iloc[0])


def test_repeated_ids_are_a_warning_until_the_folds_keep_them_together():
    data, top = plots().assign(farm=np.arange(90) % 15), {"data": {"id": "farm"}}
    (finding,) = (finding for finding in lasso(data, top).findings if finding.code == "repeated_rows")
    assert "resample.group" in finding.message
    assert "repeated_rows" not in codes(lasso(data, top, resample={"group": "farm", "bootstrap": 0, "folds": 0}))


def test_from_leaves_behind_what_needs_standard_errors_unless_the_terms_are_refitted():
    asked = {"hypotheses": {"h": "rain = 0"}, "std_errors": "hc3", "anova": 3, "means": {"of": "soil", "test": "holm"}}
    top = {"models": {"m": {"formula": FORMULA, **asked}}}
    copied, written = lasso(top=top, **{"from": "m"}).models["s"], lasso(means="soil").models["s"]
    assert dict(copied.coefficients.estimate) == dict(written.coefficients.estimate) and len(copied.means) == 1
    assert len(lasso(top=top, refit="true", keep=["rain", "soil"], **{"from": "m"}).models["s"].hypotheses) == 1
    with pytest.raises(lmreport.LmreportError, match="`hypotheses` needs standard errors"):
        lasso(top=top, hypotheses={"h": "rain = 0"}, **{"from": "m"})


@pytest.mark.parametrize(("step", "penalty", "severity"), [(2, "1se", "warning"), (-1, "1se", "note"), (2, 1, "note")])
def test_a_fold_that_does_not_converge_is_reported(monkeypatch, step, penalty, severity):
    follow = ElasticNet.paths

    def with_a_failure(self, *arguments, **keys):
        paths = follow(self, *arguments, **keys)
        assert paths.converged.all()
        paths.converged[0, -1, step] = False
        return paths

    monkeypatch.setattr(ElasticNet, "paths", with_a_failure)
    results = lasso(penalty=penalty)
    (finding,) = (finding for finding in results.findings if finding.code == "unsettled_path")
    assert finding.severity == severity and "at 1 value of the penalty" in finding.message
    assert finding.values["penalty"] == results.selections["s"].path.penalty.iloc[step]
