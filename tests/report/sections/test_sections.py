import re

import numpy as np
import pandas as pd
import pytest

import lmreport
from lmreport.report.document import Heading, ReportTable, Row
from tests.report.reading import NOT_A_NUMBER, build, html_text, plots


def test_the_report_has_every_part_of_the_analysis_in_order(full):
    text = html_text(full).partition("1 Summary")[2].partition("1 Summary")[2]
    parts = [
        "Check failed. The check models.line.fit.r_squared > 0.99 failed. models.line.fit.r_squared is 0.",
        "The preferred model is final",
        "(cross-validated)",
        "1 check passed",
        "were held out of every fit",
        "Variables by soil",
        "Correlations between the numeric variables",
        "Models ranked by AIC",
        "Coefficients side by side",
        "Path of the search final",
        "in 20 bootstrap samples",
        "clay (reference)",
        "† This model was chosen by a search",
        "Crude and adjusted",
        "Mean square",
        "Coefficient of variation",
        "no rain rain = 0",
        "Tukey",
        "‡ Outside the range of the data",
        "Predictions of slopes on the held-out rows",
        "Dummy variables",
        "a 95% envelope",
        "Box plot",
        "DFBETAS",
        "Condition number",
        "ordinary least squares",
        "formula: crop ~ dose * soil + rain + area",
    ]
    for part in parts:
        assert part in text
        text = text.partition(part)[2]
    assert not NOT_A_NUMBER.search(html_text(full))


def test_tables_and_figures_are_numbered_in_reading_order(full):
    for kind in ("Table", "Figure"):
        found = [int(n) for n in re.findall(rf"{kind} (\d+)\.", html_text(full))]
        assert found == list(range(1, len(found) + 1))
    assert (full / "report.html").stat().st_size < 1e6


def test_decimal_marks_line_up():
    table = ReportTable("t", "", [Heading("x")], [Row([cell]) for cell in ("1,234", "0.25", "<0.001", "–")])
    assert [row.cells[0] for row in table.shown] == ["1,234\u2008\u2007\u2007\u2007", "0.25\u2007", "<0.001", "–"]


def test_a_model_that_two_names_share_is_shown_once(tmp_path):
    spec = {"models": {"all": "crop ~ dose + rain"}, "selections": {"final": {"from": "all", "resample": False}}}
    text = html_text(build(tmp_path, spec))
    assert "all = final" in text
    assert text.count("Residual checks of") == 1


def test_among_many_models_only_the_preferred_gets_figures(tmp_path):
    models = {f"m{degree}": f"crop ~ poly(dose, {degree})" for degree in range(1, 13)}
    text = html_text(build(tmp_path, {"models": models}))
    assert text.count("Residual checks of") == 1
    assert text.count("Analysis of variance of") == 12
    assert text.count("Coefficients side by side") == 3


MODELS = {
    "aliased": "crop ~ dose + I(2 * dose) + soil",
    "perfect": "I(2 * rain) ~ rain",
    "null": "crop ~ 1",
    "through zero": "crop ~ 0 + soil + ns(dose, 3)",
    "robust": {"formula": "sqrt(crop) ~ dose * rain", "weights": "area", "std_errors": "hc3", "anova": 1},
    "clustered": {"formula": "crop ~ factor(pests) + cut(dose, 3)", "std_errors": {"cluster": "soil"}},
    "inverse": {"formula": "crop ~ dose + soil", "family": "gamma", "link": "inverse", "means": ["soil"]},
    "quasi": {"formula": "pests ~ rain * I(dose > 30)", "family": "quasipoisson"},
    "negative binomial": {"formula": "pests ~ rain", "family": "negative_binomial"},
    "firth": {"formula": "I(rain > 0) ~ rain", "family": "binomial", "firth": True},
    "trials": {"formula": "cbind(pests, pests + 1) ~ I(dose / area)", "family": "binomial"},
    "separated": {"formula": 'I(soil == "sand" | rain > 0) ~ soil + noise', "family": "binomial"},
    "logged": {"formula": "log(crop) ~ dose", "predict": [{"dose": 5}]},
}


@pytest.mark.parametrize(("name", "language"), list(zip(MODELS, ["en", "pt"] * len(MODELS))))
def test_any_model_renders_without_a_number_that_does_not_exist(tmp_path, name, language):
    page = (build(tmp_path, {"models": {"m": MODELS[name]}, "language": language}) / "report.html").read_text("utf-8")
    assert not NOT_A_NUMBER.search(html_text(page))
    assert not re.search(r'="[^"]*\b(nan|inf)\b', page)


@pytest.mark.parametrize(
    ("selection", "shown"),
    [
        (
            {"method": "best_subset", "average": True},
            ["Terms in the best subsets", "Coefficients for crop, averaged over"],
        ),
        ({"method": "minimal", "merge_levels": True}, ["Merge clay + loam of soil", "removal at p > 0.05"]),
    ],
)
def test_each_kind_of_search_shows_its_own_results(tmp_path, selection, shown):
    search = {"formula": "crop ~ dose + soil + rain + noise", "resample": False, **selection}
    text = html_text(build(tmp_path, {"selections": {"s": search}, "report": {"sections": ["selections"]}}))
    assert [part for part in shown if part not in text] == []


def test_an_empty_holdout_and_a_missing_baseline_are_explained(tmp_path):
    check = "models.m.fit.r_squared >= baseline.models.m.fit.r_squared"
    spec = {"data": {"holdout": "dose < 0"}, "models": {"m": "crop ~ dose"}, "checks": [check]}
    text = html_text(build(tmp_path, spec))
    assert "No row meets the condition of data.holdout" in text
    assert "No baseline was given, so 1 check that needs one was skipped" in text


def test_five_rows_are_enough(tmp_path):
    text = html_text(build(tmp_path, {"models": {"m": "crop ~ dose"}}, plots(5)))
    assert "Residual checks" in text
    assert "the checks can detect little" in text
    assert not NOT_A_NUMBER.search(text)


def test_many_rows_are_drawn_as_the_density_of_a_sample(tmp_path):
    text = html_text(build(tmp_path, {"models": {"m": "crop ~ dose * soil + rain"}}, plots(60_000)))
    assert "a random sample of 5,000 of the 60,000 rows" in text
    assert "a darker cell" in text
    assert (tmp_path / "report.html").stat().st_size < 1e6


def test_what_does_not_fit_is_left_out_in_so_many_words_and_exported_whole(tmp_path):
    data = plots(900).assign(farm=np.resize([f"farm {i}" for i in range(150)], 900))
    text = html_text(build(tmp_path, {"models": {"m": "crop ~ farm"}, "report": {"export": ["csv"]}}, data))
    for part in ("Only 120 of the 152 rows", "149 coefficients, only the 40", "first 40 levels", "130 more levels"):
        assert part in text
    assert len(pd.read_csv(next(tmp_path.glob("tables/*-m-coefficients.csv")))) == 152


def test_groups_stand_side_by_side_and_one_that_failed_is_named(tmp_path):
    data = plots(450).assign(farm=["alone", *np.resize([f"farm {i}" for i in range(45)], 449)])
    spec = {"by": "farm", "models": {"m": "crop ~ dose"}, "checks": ["models.m.fit.r_squared > 0.5"]}
    text = html_text(build(tmp_path, spec, data))
    for part in ("46 groups. The analysis failed in 1", "The group alone", "45 groups, in order", "0.5 failed in"):
        assert part in text
    assert 1 < text.count("Residual checks of") <= 12


def test_a_baseline_adds_what_changed(tmp_path):
    spec = {"models": {"m": "crop ~ dose"}, "report": {"sections": ["changes"]}}
    before = build(tmp_path / "before", spec) / "results.json"
    same = html_text(build(tmp_path / "same", spec, baseline=before))
    assert "No conclusion changed" in same
    after = html_text(build(tmp_path / "after", spec, plots().assign(dose=lambda d: -d.dose), baseline=before))
    assert "A sign reversed. m: dose went from" in after
    assert "Coefficients that moved most" in after


def test_a_notebook_gets_tables_that_style_nothing_around_them():
    fragment = lmreport.run({"models": {"m": "crop ~ dose + soil", "n": "crop ~ dose"}}, plots())._repr_html_()
    assert "clay (reference)" in html_text(fragment)
    assert "<svg" not in fragment
    rules = re.findall(r"([^{}]+)\{", re.sub(r"(?s)/\*.*?\*/", "", fragment.split("style>")[1]))
    assert all(".lmreport" in selector for rule in rules for selector in rule.split(","))
