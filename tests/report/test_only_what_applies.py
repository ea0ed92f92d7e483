"""A report's notes, rows and figures are those that its own tables and model call for."""

import numpy as np
import pandas as pd
import pytest

from tests.report.reading import build, html_text, plots, word_xml

NOTE = "Means averaged over an interaction"


def factorial(interaction):
    """Each of the 2 × 3 cells has four rows with the same deviations, so the interaction is exactly as given."""
    a, b, error = np.indices((2, 3, 4)).reshape(3, -1)
    y = 10 + 3 * a + 2 * b + interaction * a * b + np.array([-1, -0.4, 0.4, 1])[error]
    return pd.DataFrame({"a": np.array(["p", "q"])[a], "b": np.array(["r", "s", "t"])[b], "y": y})


def text_of(folder, data, model, **report):
    return html_text(build(folder, {"models": {"m": model}, "report": report}, data))


def test_means_are_said_to_hide_an_interaction_only_if_there_is_one_and_its_slices_are_not_shown(tmp_path):
    model = {"formula": "y ~ a * b", "means": ["a"]}
    assert NOTE in text_of(tmp_path, factorial(4), model, sections=["models"])
    assert NOTE not in text_of(tmp_path, factorial(0), model, sections=["models"])
    assert NOTE not in text_of(tmp_path, factorial(4), model | {"means": ["a", "a | b"]}, sections=["models"])


def test_one_factor_is_pictured_once_with_its_letters_and_its_anova_goes_from_terms_to_residuals(tmp_path):
    text = text_of(tmp_path, factorial(0), {"formula": "y ~ a + b", "means": ["b"]})
    assert "Figure 1. Marginal means by b" in text
    assert text.count("Marginal means by b") == 1
    assert "a has 2 levels with 12 rows each and b has 3 levels with 8 rows each" in text
    assert "Regression" not in text
    assert "Total 23 131.92" in text  # 24 × 1.5² + 16 × 2² + 6 × 2.32
    assert "after adjusting for all the others." in text


def test_unequal_replication_keeps_its_table(tmp_path):
    text = text_of(tmp_path, factorial(0)[1:], {"formula": "y ~ a + b", "means": ["b"]}, sections=["data"])
    assert "Table 2. Categorical variables" in text
    assert "equally replicated" not in text


def test_a_two_way_table_of_letters_comes_before_the_figure(tmp_path):
    text = text_of(tmp_path, factorial(4), {"formula": "y ~ a * b", "means": ["a | b", "b | a"]}, sections=["summary"])
    assert text.index("Table 1. Means of y") < text.index("Figure 1.")


def test_a_figure_says_nothing_of_hidden_factors_if_it_shows_them_all(tmp_path):
    model = {"formula": "crop ~ dose * soil + rain", "focus": ["dose", "soil"]}
    text = text_of(tmp_path, plots(), model, sections=["summary"])
    assert "Numeric predictors that are not shown" in text
    assert "Factors that are not shown" not in text


def test_a_table_without_stars_has_no_key_to_them_and_a_comparison_does_not_repeat_it(tmp_path):
    models = {"crude": "y ~ c", "adjusted": {"formula": "y ~ c + a", "focus": ["c"]}}
    data = factorial(0).assign(c=np.resize(["u", "v", "v", "u"], 24))  # with equal means
    report = {"stars": True, "tables": {"Both": ["crude", "adjusted"]}, "sections": ["tables", "comparisons"]}
    text = html_text(build(tmp_path, {"models": models, "report": report}, data))
    assert "* p < 0.05" not in text
    assert "Table S1. Coefficients side by side" in text


def test_levels_that_have_no_errors_are_pictured_by_their_differences(tmp_path):
    data = plots().assign(farm=np.repeat(np.arange(15), 6))
    model = {"formula": "crop ~ soil + rain | farm", "std_errors": {"cluster": "farm"}, "focus": ["soil"]}
    assert "Figure 1. Coefficients of m" in text_of(tmp_path, data, model, sections=["summary"])


def test_word_gives_the_key_numbers_one_paragraph(tmp_path):
    spec = {"models": {"m": "crop ~ dose"}, "report": {"sections": ["summary"]}}
    (paragraph,) = [one for one in word_xml(build(tmp_path, spec, formats=["docx"])).split("</w:p>") if "KeyN" in one]
    assert "variation explained" in paragraph
    assert "rows analysed" in paragraph


def test_the_methods_name_the_models_that_absorb_each_set_of_effects(tmp_path):
    data = plots().assign(farm=np.repeat(np.arange(15), 6))
    models = {"a": "crop ~ rain | farm + soil", "b": "dose ~ rain | farm + soil", "c": "crop ~ rain | soil"}
    text = html_text(build(tmp_path, {"models": models, "report": {"sections": ["methods"]}}, data))
    assert "In a and c, crop was analysed with a linear model" in text
    assert "In a and b, fixed effects were absorbed for farm (15 groups) and soil" in text
    assert "In c, fixed effects were absorbed for soil" in text


def test_codes_that_the_formula_makes_a_factor_are_described_by_their_levels(tmp_path):
    grade = [1] * 2 + [2] * 4 + [10] * 2 + [1] * 4 + [10] * 4  # with the same mean rank, but not the same shares
    data = plots(16).assign(arm=np.repeat(["a", "b"], 8), grade=grade)
    spec = {"data": {"describe_by": "arm"}, "models": {"m": "crop ~ arm + factor(grade)"}}
    text = html_text(build(tmp_path, spec | {"report": {"sections": ["data"]}}, data))
    # Yang and Dalton's distance between the shares (¼, ½, ¼) and (½, 0, ½) is √2.
    assert "grade 1 6 (37.5%) 2 (25.0%) 4 (50.0%) 1.41 2 4 (25.0%) 4 (50.0%) 0 (0.0%) 10 6 (37.5%)" in text


def test_a_frequency_table_counts_its_cases_overall_as_it_does_in_each_group(tmp_path):
    data = pd.DataFrame({"arm": ["a", "a", "b", "b"], "ill": [0, 1, 0, 1], "count": [30, 10, 35, 25]})
    model = {"formula": "ill ~ arm", "family": "binomial", "weights": "count"}
    spec = {"data": {"describe_by": "arm"}, "models": {"m": model}, "report": {"sections": ["data"]}}
    assert "Cases 100 40 60" in html_text(build(tmp_path, spec, data))


@pytest.mark.parametrize("rows", [90, 91])
@pytest.mark.parametrize("response", ["crop", "c(crop, noise)"])
def test_a_report_that_fails_a_check_gives_no_all_clear(tmp_path, response, rows):
    spec = {"models": {"m": f"{response} ~ dose * soil + rain"}, "checks": [f"data.rows == {rows}"]}
    assert ("No warnings" in html_text(build(tmp_path, spec))) == (rows == 90)


def test_means_across_a_numeric_interaction_are_not_told_to_split_by_it(tmp_path):
    data = factorial(3).assign(b=lambda table: table.b.map({"r": 0.0, "s": 1.5, "t": 3.0}))
    text = text_of(tmp_path, data, {"formula": "y ~ a * b", "means": ["a"]})
    assert "at only one value of b" in text
    assert "| other" not in text


def test_the_tables_of_one_comparison_share_its_focus(tmp_path):
    data = factorial(0).assign(**dict(zip("uvwx", np.random.default_rng(0).normal(size=(4, 24)))))
    models = {name: f"y ~ a + b + {name}" for name in "uvwx"} | {"m": {"formula": "y ~ a + b", "focus": ["a"]}}
    text = html_text(build(tmp_path, {"models": models, "report": {"sections": ["comparisons"]}}, data))
    assert text.count("Coefficients side by side") == 2
    assert "Intercept" not in text
