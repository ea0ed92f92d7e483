import re

import numpy as np
import pandas as pd
import pytest

import lmreport
from tests.reference.trials import BALANCED
from tests.report.reading import NOT_A_NUMBER, build, html_text
from tests.support import ROOT


def report(folder, data, model, **keys):
    text = html_text(build(folder, {"models": {"m": model}, **keys}, data))
    assert not NOT_A_NUMBER.search(text)
    return text


def summary(folder, data, model):
    return report(folder, data, model, report={"sections": ["summary"]})


def exact_means(**means):
    """Each level has four rows, and a residual SD that makes a difference of 3 significant and one of 0.3 not."""
    return pd.DataFrame(
        {"g": np.repeat(list(means), 4), "y": np.add.outer(list(means.values()), [-1, 0, 0, 1]).ravel()}
    )


def test_both_slices_make_one_table_with_small_letters_in_columns_and_capitals_in_rows(tmp_path):
    data = exact_means(a1b1=10, a1b2=20, a2b1=15, a2b2=20.3)
    data = data.assign(a=data.g.str[:2], b=data.g.str[2:])
    text = report(tmp_path, data, {"formula": "y ~ a * b", "means": ["a | b", "b | a"]}, language="pt")
    assert "a1 10,00 bB 20,00 aA a2 15,00 aB 20,30 aA" in text
    assert "minúscula na coluna e maiúscula na linha, não diferem entre si pelo teste de Tukey, a 5%" in text
    assert "(DMS) na coluna: 1,26." in text  # t(0.975, 12) × √(2 × (2/3) / 4)


def test_dunnetts_test_marks_the_means_that_differ_from_the_control(tmp_path):
    asked = {"of": "g", "test": "dunnett", "control": "water"}
    text = report(
        tmp_path, exact_means(p=13, q=10.3, water=10), {"formula": "y ~ g", "means": [asked]}, confidence=0.99
    )
    assert "p 13.00 * q 10.30 water 10.00" in text
    assert "differs from the control (water) by Dunnett's test at the 1% level" in text


def test_many_levels_are_sorted_and_the_summary_points_to_the_rest(tmp_path):
    data = exact_means(**{f"v{i:02}": 10 + i for i in range(30)})
    text = summary(tmp_path, data, {"formula": "y ~ g", "means": [{"of": "g", "test": "scott_knott"}]})
    assert re.search(r"v29 39\.00 a v28 38\.00 \w", text)
    assert "the 15 largest of 30 means" in text


def test_means_that_do_not_fit_in_the_summary_are_pointed_to(tmp_path):
    text = summary(tmp_path, BALANCED, {"formula": "y ~ a * b * c", "means": ["a | b:c"]})
    assert "has the means by a within each level of b × c" in text


def test_a_trend_has_its_rows_in_the_anova_its_equation_and_its_optimum(tmp_path):
    data = exact_means(**{str(x): 20 + 4 * x - 0.5 * x * x for x in (0, 1, 2, 4, 6)})
    text = report(tmp_path, data, {"formula": "y ~ factor(g)", "trends": ["g"]})
    assert re.search(r"g 4 .* Linear 1 .* Quadratic 1 .* Cubic 1 .* Lack of fit 1 ", text)
    assert re.search(r"ŷ = 20\.0+ \+ 4\.0+ x − 0\.50+ x²", text)
    assert "maximum is 28.00, where g is 4.00" in text


@pytest.mark.parametrize("language", ["en", "pt"])
def test_a_split_plot_has_each_error_under_its_terms_with_its_cv(tmp_path, language):
    text = report(tmp_path, BALANCED, "y ~ a * b + Error(block/a)", language=language)
    error = {"en": "Error", "pt": "Resíduo"}[language]
    assert re.search(rf"block 3 .* a 2 .* {error} \(a\) 6 .* b 3 .* a × b 6 .* {error} \(b\) 75 .* Total 95", text)
    assert "CV (a) =" in text and "CV (b) =" in text


@pytest.mark.parametrize("name", ["blocos", "doses", "split-plot"])
def test_the_pipelines_run_without_a_warning(name):
    results = lmreport.run(ROOT / f"pipelines/{name}.yaml", jobs=1)
    assert [finding.code for finding in results.findings if finding.severity == "warning"] == []
