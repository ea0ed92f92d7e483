"""Numbers, labels and page breaks suit a reader who has not seen the spec."""

import re

from lmreport.report.document import Heading, ReportTable, Row
from lmreport.report.formats.word_xml import table_element
from tests.report.reading import build, html_text, plots


def test_a_shrunken_effect_is_told_with_two_digits(tmp_path):
    spec = {"selections": {"found": {"method": "lasso", "formula": "crop ~ rain + dose"}}}
    text = html_text(build(tmp_path, spec))
    amounts = re.findall(r"mean crop is ([\d.]+) (?:higher|lower)\.", text)
    assert amounts
    assert {len(amount.replace(".", "").lstrip("0")) for amount in amounts} == {2}


def test_a_prediction_names_its_group_by_the_label(tmp_path):
    model = {"formula": "crop ~ dose + (1 | soil)", "predict": [{"soil": "clay", "dose": 5}]}
    spec = {"data": {"columns": {"soil": {"label": "Ground"}}}, "models": {"mixed": model}}
    table = html_text(build(tmp_path, spec, plots())).split("Predictions of mixed")[1].split("clay")[0]
    assert "Ground" in table


def test_word_keeps_a_table_of_half_a_page_whole():
    def free_rows(count):
        table = ReportTable("table", "", [Heading("x")], [Row(["1"])] * count, ["A note."])
        return len(table_element(table, 9000).xpath("w:tr[not(.//w:keepNext)]"))

    assert free_rows(20) == 0
    assert free_rows(60) > 50


def test_shares_of_deviance_are_not_offered_as_a_ranking_of_families(tmp_path):
    def text(family):
        first = {"formula": "pests ~ rain", "family": "poisson"}
        models = {"first": first, "second": {"formula": "pests ~ rain + dose", "family": family}}
        return html_text(build(tmp_path / family, {"models": models}))

    assert "cannot rank models of different families" in text("negative_binomial")
    assert "cannot rank models of different families" not in text("poisson")


def test_the_methods_tell_how_each_search_was_validated(tmp_path):
    searches = {name: {"formula": "crop ~ rain + dose + noise", "criterion": name} for name in ("aic", "bic")}
    text = html_text(build(tmp_path, {"selections": searches}))
    assert "In aic and bic, the stability of the selection was assessed" in text
    assert text.count("Predictive performance was estimated") == 1


def test_a_robust_f_is_not_passed_off_as_a_ratio_of_mean_squares(tmp_path):
    for errors, told in (("hc3", True), ("model", False)):
        spec = {"models": {"m": {"formula": "crop ~ dose + rain", "std_errors": errors}}}
        assert ("not a ratio of the mean squares" in html_text(build(tmp_path / errors, spec))) == told


def test_models_side_by_side_show_which_has_a_random_slope(tmp_path):
    models = {"level": "crop ~ dose + (1 | soil)", "slope": "crop ~ dose + (dose | soil)"}
    text = html_text(build(tmp_path, {"models": models}))
    assert "soil (random) Yes Yes soil (random slope of dose) No Yes" in text
