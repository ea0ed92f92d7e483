"""What a report says of a panel. In a balanced one, a difference in differences follows from four means."""

import json
import re

import numpy as np
import pandas as pd
import pytest

import lmreport
from tests.report.reading import NOT_A_NUMBER, build, html_text


def panel():
    data = pd.MultiIndex.from_product([range(40), range(2001, 2005)]).to_frame(index=False, name=["firm", "year"])
    data["treated"], data["post"] = data.firm < 15, data.year > 2002
    noise = np.random.default_rng(1).normal(size=len(data))
    data["y"] = 20 + data.firm / 10 + data.year % 3 + 3 * (data.treated & data.post) + noise
    return data.assign(high=noise > 0)


def difference_in_differences(column, later, first):
    means = panel().groupby([column, "treated"]).y.mean()
    return means[later, True] - means[later, False] - means[first, True] + means[first, False]


def report(folder, formula, language="en", **model):
    build(folder, {"models": {"m": {"formula": formula, **model}}, "language": language}, panel())
    text = html_text(folder)
    assert not NOT_A_NUMBER.search(text)
    return text


@pytest.mark.parametrize("terms", ["treated * post", "post * treated", "treated:post"])
def test_the_summary_states_a_difference_in_differences_once(tmp_path, terms):
    summary = report(tmp_path, f"y ~ {terms} | firm + year").split("Each comparison holds")[0]
    (stated,) = re.findall(r"is yes, net of the same difference where it is no: .*? is ([\d.]+) higher", summary)
    assert float(stated) == pytest.approx(difference_in_differences("post", True, False), abs=0.005)
    assert "cannot be estimated from" not in summary


def test_an_event_study_states_each_year_against_the_first(tmp_path):
    text = report(tmp_path, "y ~ treated * factor(year) | firm + year")
    for year in (2003, 2004):
        stated = re.search(rf"is {year}, net of the same difference where it is 2001: .*? is ([\d.]+) higher", text)
        assert float(stated[1]) == pytest.approx(difference_in_differences("year", year, 2001), abs=0.05)


@pytest.mark.parametrize(("language", "scale"), [("en", "only on the probit scale"), ("pt", "estimada na escala")])
def test_a_difference_in_differences_has_no_probabilities_at_its_ends(tmp_path, language, scale):
    formula = "high ~ treated * post | firm + year"
    assert scale in report(tmp_path, formula, language, family="binomial", link="probit")


@pytest.mark.parametrize(
    ("terms", "severity"), [("treated * post", "note"), ("treated + I(treated & post)", "warning")]
)
def test_absorbed_lower_terms_of_an_interaction_are_only_a_note(tmp_path, terms, severity):
    report(tmp_path, f"y ~ {terms} | firm + year")
    findings = json.loads((tmp_path / "results.json").read_text("utf-8"))["findings"]
    assert [one["severity"] for one in findings if one["code"] == "aliased"] == [severity]


def test_tables_say_what_the_errors_are_clustered_by(tmp_path):
    models = {
        name: {"formula": "y ~ I(treated & post) | firm + year", "std_errors": {"cluster": columns}}
        for name, columns in {"one": "firm", "two": ["firm", "year"]}.items()
    }
    text = html_text(build(tmp_path, {"models": models, "report": {"tables": {"Both": list(models)}}}, panel()))
    assert "one: Standard errors allow for correlation within each of 40 clusters of firm." in text
    assert "clustered two ways, by firm and year. Tests use the smaller number of clusters, 4." in text
    assert "One of the two columns that cluster the standard errors has only 4 clusters" in text
    assert "within each of 4 clusters" not in text


@pytest.mark.parametrize("keys", [{"cluster": "firm"}, {"vcov": "cluster"}, {"std_errors": "cluster"}])
def test_another_programs_way_to_cluster_gets_ours_as_a_hint(tmp_path, keys):
    with pytest.raises(lmreport.LmreportError) as caught:
        report(tmp_path, "y ~ post | firm", **keys)
    assert "`std_errors: {cluster: firm}`" in caught.value.mistakes[0].hint


def test_dummies_tie_with_absorbed_effects(tmp_path):
    models = {"absorbed": "y ~ post | firm", "dummies": "y ~ post + factor(firm)"}
    assert "share the lowest AIC" in html_text(build(tmp_path, {"models": models}, panel()))
