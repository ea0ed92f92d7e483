"""Mixed models through whole runs: their input, refusals, findings, files and report."""

import numpy as np
import pandas as pd
import pytest

import lmreport
from lmreport import limits
from lmreport.formula import parse_formula
from tests.reference.mixed.designs import HERE
from tests.report.reading import html_text
from tests.support import codes, run

TABLE = pd.read_csv(HERE / "table-1.csv")


def study(groups=30, size=6, seed=4):
    random, g = np.random.default_rng(seed), np.repeat(np.arange(groups), size)
    x = random.normal(size=len(g))
    y = x + random.normal(size=groups)[g] + random.normal(size=len(g))
    return pd.DataFrame({"y": y, "x": x, "g": g, "row": np.arange(len(g)), "size": g % 7, "same": g + 100, "one": "a"})


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("(x | g)", [("x", "g")]),
        ("(x + z || g)", [("1", "g"), ("0 + x", "g"), ("0 + z", "g")]),
        ("(1 | a/b/c)", [("1", "c:b:a"), ("1", "b:a"), ("1", "a")]),
        ("I(x > 0 | z > 0) + (0 + x | a:b)", [("0 + x", "a:b")]),
    ],
)
def test_random_terms_expand_as_in_lme4(text, terms):
    formula = parse_formula(f"y ~ x + {text}")
    assert [(str(term.effects).removeprefix("y ~ "), term.group) for term in formula.random] == terms
    assert str(formula) == f"y ~ x + {text}"


def test_a_dot_leaves_out_the_groupings():
    assert parse_formula("y ~ . + (1 | g)", ["y", "x", "g"]).terms == (("x",),)


@pytest.mark.parametrize(
    ("model", "reason"),
    [
        ("y ~ x + (1 | row)", "each group of `row` has one row"),
        ("y ~ x + (1 | one)", "in one group of `one`"),
        ("y ~ size + (size | g)", "`size` never varies within a group of `g`"),
        ("y ~ x + (1 | g) + (1 | same)", "cannot be told apart"),
        ("y ~ x + (1 | g) + (x | g)", "cannot be told apart"),
        ("y ~ x + (factor(row %% 6) | g)", "cannot be told from the residuals"),
        ("y ~ x + (x + I(2 * x) | g)", "follows from the other effects"),
        ("y ~ factor(g) + (1 | g)", "its own coefficient"),
        ("size ~ x + (1 | g)", "no residual variance"),
        ("y ~ x + (factor(row %% 17) | g)", f"past the limit of {limits.VARIANCES}"),
        ("y ~ x + (1 | 1)", "must name the groups"),
        ("y ~ x + (0 | g)", "has no effects"),
        ({"formula": "y ~ x + (1 | g)", "std_errors": "hc3"}, "no robust form"),
        ({"formula": "y ~ x + (1 | g)", "intervals": "profile"}, "not profiled"),
        ({"formula": "y ~ x + (1 | g)", "reml": False, "df": "kenward_roger"}, "defined for REML"),
        ({"formula": "y ~ x", "reml": False}, "is for linear mixed models"),
    ],
)
def test_what_cannot_be_fitted_is_refused_with_the_reason(model, reason):
    with pytest.raises(lmreport.LmreportError) as refusal:
        run(study(), model)
    assert reason in str(refusal.value)


def test_too_many_effects_for_the_coefficients_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "EFFECTS_BY_COEFFICIENTS", 59)
    with pytest.raises(lmreport.DataError, match="are 60, past the limit of 59"):
        run(study(), "y ~ x + (1 | g)")


def test_labels_that_are_equal_as_numbers_are_different_groups(tmp_path):
    data = study(groups=6)
    names = np.array(["1.1", "1.10", "90071992547409921", "90071992547409922", "07", "7"])
    data.assign(g=names[data.g]).to_csv(tmp_path / "data.csv", index=False)
    results = lmreport.run({"data": str(tmp_path / "data.csv"), "models": {"m": "y ~ x + (1 | g)"}}, jobs=1)
    plain = run(data, "y ~ x + (1 | g)")
    assert results.models["m"].random.variance.tolist() == pytest.approx(plain.models["m"].random.variance.tolist())
    assert results.data.columns.name.tolist() == ["y", "x"]


def test_a_known_group_gets_its_effect_and_any_other_the_populations_value(tmp_path):
    data, rows = study(), [{"x": 1, "g": 3}, {"x": 1, "g": 999}, {"x": 1}]
    spec = {"models": {"m": {"formula": "y ~ x + (1 | g)", "predict": rows}}, "report": {"rows": True}}
    results = lmreport.run(spec, data, tmp_path, formats=["json"], jobs=1)
    model, effects = results.models["m"], pd.read_csv(tmp_path / "effects/m.csv")
    (a, b), (between, within) = model.coefficients.estimate, model.random.variance
    shrunk = (data.y - a - b * data.x).groupby(data.g).mean() * between / (between + within / 6)
    assert effects.estimate.tolist() == pytest.approx(shrunk.tolist())
    assert effects.conditional_sd.tolist() == pytest.approx([(1 / between + 6 / within) ** -0.5] * 30)
    known, new, unnamed = model.predictions.itertuples()
    assert [known.estimate, new.estimate, unnamed.estimate] == pytest.approx([a + b + shrunk[3], a + b, a + b])
    widening = ((new.pred_high - new.estimate) / (new.conf_high - new.estimate)) ** 2
    assert widening == pytest.approx(1 + (between + within) / new.std_error**2)
    assert not codes(results)


def test_a_derived_grouping_is_found_from_its_inputs():
    model = {"formula": "y ~ x + (1 | k)", "predict": [{"x": 0, "same": 103}, {"x": 0, "same": 104}]}
    spec = {"data": {"derive": {"k": "same - 100"}}, "models": {"m": model}}
    first, second = lmreport.run(spec, data=study(), jobs=1).models["m"].predictions.estimate
    assert first != second


@pytest.mark.parametrize(
    ("model", "warned"),
    [
        ("y ~ x", True),
        ("y ~ x + (1 | size)", True),
        ("y ~ x + (1 | g)", False),
        ("y ~ x + (1 | same)", False),
        ("y ~ x + factor(g)", False),
        ({"formula": "y ~ x", "std_errors": {"cluster": "size"}}, False),
    ],
)
def test_repeated_ids_warn_unless_something_follows_them(model, warned):
    results = lmreport.run({"data": {"id": "g"}, "models": {"m": model}}, data=study(), jobs=1)
    assert ("repeated_rows" in codes(results, "warning")) == warned


def test_a_curve_between_groups_is_found_although_their_effects_absorb_it():
    data = study().assign(y=lambda data: data.y + 0.6 * (data["size"] - 3) ** 2)
    findings = run(data, "y ~ x + size + (1 | g)").findings
    assert ("nonlinear", "size") in [
        (f.code, f.values["variable"]) for f in findings if f.values.get("variant") == "groups"
    ]
    assert "nonlinear" not in codes(run(data, "y ~ x + size + I(size^2) + (1 | g)"))


@pytest.mark.parametrize("formula", ["y ~ 1 + (1 | g)", "y ~ 1 + offset(x)"])
def test_no_curve_is_sought_in_the_rounding_error_of_a_constant_predictor(formula):
    tests = run(study().assign(y=lambda table: table.y + 23.1), formula).models["m"].diagnostics.tests
    assert np.isnan(tests.p_value.get("reset", np.nan))


def test_a_far_group_is_named_and_few_groups_are_noted():
    data = study()
    findings = run(data.assign(y=data.y + 12 * (data.g == 5)), "y ~ x + (1 | g)").findings
    assert [(f.code, f.severity, f.values["groups"]) for f in findings] == [("outlying_group", "warning", ["5"])]
    assert "few_groups" in codes(run(study(groups=4), "y ~ x + (1 | g)"), "note")


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("en", ["divides the rows into 25 groups", "Kenward and Roger", "restricted maximum likelihood", "Den. df"]),
        ("pt", ["divide as linhas em 25 grupos", "Kenward e Roger", "verossimilhança restrita", "R² condicional"]),
    ],
)
def test_the_report_explains_the_grouping(tmp_path, language, phrases):
    model = {"formula": "y ~ x + a + (x | g) + (1 | h)", "df": "kenward_roger", "means": ["a"]}
    lmreport.run({"language": language, "models": {"m": model}}, TABLE, tmp_path, jobs=1)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert [phrase for phrase in [*phrases, "m-group-lines", "m-group-effects"] if phrase not in page] == []


@pytest.mark.parametrize(("function", "base"), [("log", np.e), ("log10", 10)])
def test_the_mean_of_a_logged_response_in_a_new_group_allows_for_the_groups_variance(function, base):
    table = study().assign(y=lambda table: np.exp(table.y))
    asked = {"formula": f"{function}(y) ~ x + (1 | g)", "predict": [{"x": 0, "g": 3}, {"x": 0}]}
    model = run(table, asked).to_dict()["models"]["m"]
    known, new = (row["mean"] / row["median"] for row in model["predictions"])
    assert new / known == pytest.approx(np.exp(model["random"][0]["variance"] * np.log(base) ** 2 / 2))


def test_scores_say_that_they_keep_the_groups(tmp_path):
    table = study(size=12).assign(high=lambda table: table.y > 0)
    models = {"m": "y ~ x + (1 | g)", "b": {"formula": "high ~ x + (1 | g)", "family": "binomial"}}
    lmreport.run({"models": models, "data": {"holdout": "row %% 4 == 0"}}, table, tmp_path, jobs=1)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert page.count("with the groups alone") == 2
    assert "with no predictors)" not in page
    assert "Calibration and discrimination" not in page


def test_groups_are_not_called_alike_in_a_level_that_is_taken_in_the_year_zero(tmp_path):
    table = study().assign(year=lambda table: 2010 + table.row % 6)
    lmreport.run({"models": {"m": "y ~ x + year + (year || g)"}}, table, tmp_path, jobs=1)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "far outside the data" in page
    assert "intercept varies no more" not in page


@pytest.mark.parametrize(
    ("model", "said", "unsaid"),
    [
        ({"formula": "high ~ x + (1 | g)", "family": "poisson"}, "these intervals are too wide", "hc0"),
        ({"formula": "y ~ x + offset(size) + (1 | g)"}, "beyond the offset", "hc0"),
        (
            {"formula": "high ~ x + a + (1 | g)", "family": "binomial", "means": "a", "margins": "a"},
            "Overall",
            "highest mean",
        ),
    ],
)
def test_what_the_report_says_suits_a_mixed_model(tmp_path, model, said, unsaid):
    table = study().assign(high=lambda table: 1 * (table.y > 0), a=list("pqr") * 60)
    lmreport.run({"models": {"m": model}}, table, tmp_path, jobs=1)
    page = html_text(tmp_path)
    assert said in page
    assert unsaid not in page
