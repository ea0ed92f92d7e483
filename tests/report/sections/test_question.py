"""The report is about what the spec singles out, at the length that it asks for."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lmreport
from lmreport.data.describe import ColumnSummary, LevelCount, standardized_difference
from tests.report.reading import NOT_A_NUMBER, build, html_text, need_pdf, pdf_of, plots, word_text

PIPELINES = Path(__file__).parents[3] / "pipelines"
SICK = {"formula": "sick ~ soil + rain + ns(dose, 2)", "family": "binomial"}
RIVALS = {"good": "crop ~ dose * soil + rain", "skewed": "exp(3 * noise) ~ dose", "poor": "crop ~ area"}


@pytest.fixture
def told(tmp_path):
    def of(models, sections=("summary",), frame=None, report=(), **spec):
        build(tmp_path, {"models": models, "report": {"sections": list(sections), **dict(report)}, **spec}, frame)
        text = html_text(tmp_path)
        assert not NOT_A_NUMBER.search(text)
        return text

    return of


def test_the_primary_model_leads_with_its_focus_and_names_its_adjustments_once(told):
    models = {"short": "crop ~ dose + rain + soil", "planned": {"formula": "crop ~ dose + rain + soil + noise"}}
    models["planned"]["focus"] = "rain"
    text = told(models, primary="planned")
    assert "The primary model is planned" in text
    assert "The estimates are adjusted for dose, soil and noise." in text
    assert text.count("soil") == text.count("Figure") == 1
    assert "For each increase of 1, mean crop is" in text


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"primary": "god"}, "did you mean `good`"),
        ({"primary": ["good", "poor"]}, "same response"),
        ({"report": {"tables": {"Main": ["good", "none"]}}}, "no model `none`"),
        ({"data": {"describe": ["height"]}}, "no column `height`"),
    ],
)
def test_names_that_do_not_exist_are_refused(spec, message):
    with pytest.raises(lmreport.SpecError, match=message):
        lmreport.run({"models": RIVALS} | spec, plots())


def test_a_focus_that_the_search_dropped_is_not_passed_over(told):
    full = {"formula": "crop ~ dose + rain + noise", "margins": "noise"}
    text = told({"full": full}, selections={"s": {"from": "full", "criterion": "bic", "resample": False}})
    assert "The search left out noise, which the study is about" in text


def test_a_focus_is_not_cut_from_a_long_table(told):
    frame = plots(400).assign(site=np.resize([f"s{i}" for i in range(130)], 400))
    text = told({"m": {"formula": "crop ~ site + rain", "focus": "rain"}}, ["models"], frame, {"detail": "full"})
    assert re.search(r" s\d+ [^a-z]+ rain [\d.]+ [^A-Z]+Only 121 of the 133 rows are shown", text)


def test_collinearity_says_whether_it_touches_the_focus():
    frame = plots().assign(twin=lambda d: d.dose + d.noise)
    models = {name: {"formula": "crop ~ dose + twin + rain", "focus": name} for name in ("dose", "rain")}
    found = {f.model: f for f in lmreport.run({"models": models}, frame)._value.findings if f.code == "collinear"}
    assert (found["dose"].severity, found["rain"].severity) == ("warning", "note")
    assert "The study is about `dose`, which is strongly correlated" in found["dose"].message


def test_margins_are_told_with_their_own_numbers(told, tmp_path):
    text = told({"m": SICK | {"margins": ["soil", "rain"]}}, ["summary", "models"])
    margins = json.loads((tmp_path / "results.json").read_text("utf-8"))["models"]["m"]["margins"]
    clay, loam, _ = (100 * row["estimate"] for row in margins["soil"]["levels"])
    assert f"is {loam:.0f}% for loam (against {clay:.0f}% for clay), which is" in text
    assert f"is {100 * margins['rain']['effects'][0]['estimate']:.1f} percentage points higher for each" in text
    assert "odds of" not in text.split("Figure 1.")[0]


def test_the_margins_and_means_of_a_whole_response_are_not_told_as_those_of_a_part(told):
    model = {"formula": "pests ~ soil + rain", "family": "poisson", "zeros": {"hurdle": "~ rain"}}
    text = told({"m": model | {"margins": ["rain"], "means": ["soil"]}}, ["models"])
    assert re.findall(r"Overall, (.*?) is", text) == ["mean pests"]


def test_a_table_for_a_paper_has_ratios_errors_stars_and_adjustments(told, tmp_path):
    models = {"a": SICK | {"focus": "rain"}, "b": {"formula": "crop ~ rain + dose + (1 | soil)"}}
    told(models, ["tables"], report={"tables": {"Main": ["a", "b"]}, "stars": True, "export": ["csv"]})
    table = pd.read_csv(tmp_path / "tables/table-01-main.csv", index_col=0, dtype=str)
    rain = json.loads((tmp_path / "results.json").read_text("utf-8"))["models"]["a"]["coefficients"][3]
    assert table.loc["rain", "a: sick = yes Odds ratio"] == f"{rain['ratio']:.2f}***"
    assert table.loc["rain", "b: crop Estimate"].endswith("***")
    assert table.loc[["dose (spline)", "soil (random)"]].iloc[:, [0, 2]].to_numpy().tolist() == [
        ["Yes", "No"],
        ["No", "Yes"],
    ]


def test_many_models_get_one_column_each(told):
    models = {f"m{i}": f"crop ~ rain + I(dose^{i})" for i in range(1, 7)}
    text = told(models, ["tables"], report={"tables": {"Powers": list(models)}}, comparisons=[])
    assert re.search(r"Term m1 m2 m3 m4 m5 m6 .* rain ([\d.]+ ){6}(\([\d.]+\) ){6}", text)


def test_the_flow_accounts_for_every_row(told):
    frame = plots().assign(i=range(90), rain=lambda d: d.rain.where(d.i < 86), gaps=np.nan)
    frame.loc[:40, "gaps"] = frame.noise
    data = {"filter": {"first": "i >= 10", "second": "i >= 15"}, "holdout": "i < 30", "describe": "gaps"}
    text = told({"m": "crop ~ rain"}, ["data"], frame, data=data)
    steps = "Rows read 90 first: i >= 10 10 80 second: i >= 15 5 75 Held out: i < 30 15 60 Missing values in rain 4 56"
    assert f"{steps} Analysed 56" in text
    assert "gaps 11 49" in text
    assert "describes all 60 rows, of which m analysed 56" in text


def test_standardized_differences():
    def factor(*counts):
        return ColumnSummary(
            "f", 0, sum(counts), levels=tuple(LevelCount(str(i), n) for i, n in enumerate(counts) if n)
        )

    numbers = ColumnSummary("x", 0, 9, mean=1, sd=1), ColumnSummary("x", 0, 90, mean=11, sd=7)
    assert standardized_difference(*numbers) == pytest.approx(2)
    assert standardized_difference(factor(8, 2), factor(5, 5)) == pytest.approx(0.3 / np.sqrt((0.16 + 0.25) / 2))
    assert standardized_difference(factor(1, 2, 7), factor(4, 0, 6)) == pytest.approx(
        standardized_difference(factor(7, 1, 2), factor(6, 4, 0))
    )
    assert standardized_difference(factor(5, 0), factor(0, 5)) == np.inf


def test_held_out_probabilities_lead_with_their_auc(told):
    text = told({"m": SICK}, data={"holdout": "noise > 0.3"})
    assert "AUC on held-out rows" in text
    assert "RMSE" not in text
    assert "Figure 1. Predictions of m on the held-out rows" in text


def test_every_level_of_detail_has_every_warning_and_exports_everything(tmp_path):
    names, paper = {}, {}
    for detail in ("brief", "standard", "full"):
        report = {"detail": detail, "export": ["csv", "svg"]}
        folder = build(tmp_path / detail, {"models": RIVALS, "report": report}, formats=("docx",))
        names[detail] = {re.sub(r"-s?\d+-", "-", path.name, count=1) for path in folder.glob("*/*")}
        paper[detail], findings = (
            word_text(folder),
            json.loads((folder / "results.json").read_text("utf-8"))["findings"],
        )
        warnings = [one["message"].replace("`", "") for one in findings if one["severity"] == "warning"]
        assert warnings
        assert [text for text in warnings if text not in paper[detail]] == []
        assert not re.search(r"(Table|Figure) S\d", paper[detail])
    assert names["brief"] == names["standard"] == names["full"]
    assert len(paper["brief"]) < len(paper["standard"]) < len(paper["full"])


@pytest.mark.parametrize(("detail", "fewest", "most"), [("brief", 2, 4), ("standard", 5, 12)])
def test_four_models_of_fifty_rows_make_a_short_report(tmp_path, detail, fewest, most):
    need_pdf()
    spec = {"extends": PIPELINES / "stepwise.yaml", "report": {"detail": detail}}
    lmreport.run(spec, output=tmp_path, formats=["pdf"])
    pages = pdf_of(tmp_path).pages
    assert fewest <= len(pages) <= most
    assert "Figure 1" in pages[0].extract_text()
