"""A figure is drawn only if it says something, and on scales that do not mislead."""

import numpy as np
import pytest

from lmreport.report import publication
from lmreport.report.document import Figure
from tests.report.reading import build, plots


@pytest.fixture
def figures_of(tmp_path, monkeypatch):
    """The figures of a report, by the last word of their names. The last of each name wins."""
    documents, original = [], publication.publication_of

    def recorded(context, document, *others):
        documents.append(document)
        return original(context, document, *others)

    def figures(model, data=None, **keys):
        build(tmp_path, {"models": {"m": model}, **keys}, data)
        return {block.name.split("-")[-1]: block for block in documents[-1].blocks if isinstance(block, Figure)}

    monkeypatch.setattr(publication, "publication_of", recorded)
    return figures


def test_levels_without_intervals_or_points_are_left_to_the_plot_of_coefficients(figures_of):
    data = plots(900).assign(farm=np.arange(900) // 9)
    errors = {"std_errors": {"cluster": "farm"}}
    alone = figures_of({"formula": "crop ~ soil | farm", **errors}, data)
    assert "effects" not in alone
    assert len(alone["coefficients"].panels[0].y.categories) == 2
    beside = figures_of({"formula": "crop ~ soil + rain + dose | farm", **errors}, data)["effects"]
    assert [panel.x.label for panel in beside.panels] == ["rain", "dose"]
    assert "1 more predictor is not shown." in beside.notes


@pytest.mark.parametrize(("rows", "shared"), [(90, True), (900, False)])
def test_the_points_of_one_panel_do_not_flatten_the_intervals_of_another(figures_of, rows, shared):
    figure = figures_of("crop ~ soil + rain + dose + noise", plots(rows))["effects"]
    soil, rain, dose, _ = (panel.y.limits for panel in figure.panels)
    assert rain == dose
    assert (soil == rain) == shared
    assert any("scale of their own" in note for note in figure.notes) != shared


@pytest.mark.parametrize(("terms", "drawn"), [("soil", False), ("soil + rain", True)])
def test_a_calibration_that_is_exact_by_construction_is_not_drawn(figures_of, terms, drawn):
    assert ("calibration" in figures_of({"formula": f"sick ~ {terms}", "family": "binomial"})) == drawn


def test_leverage_is_drawn_from_zero(figures_of):
    leverage = figures_of("crop ~ soil", plots(91))["residuals"].panels[3]
    assert leverage.x.limits == pytest.approx((0, 1 / 30))


@pytest.mark.parametrize(("groups", "curves"), [(3, 3), (6, 1)])
def test_many_parallel_curves_become_one(figures_of, groups, curves):
    data = plots().assign(field=np.resize(list("abcdef"[:groups]), 90))
    [panel] = (one for one in figures_of("crop ~ dose + field", data)["effects"].panels if one.x.label == "dose")
    assert sum(mark.kind == "line" for mark in panel.marks) == curves


def test_the_residuals_of_a_lasso_are_expected_to_rise(figures_of):
    keys = {"selections": {"found": {"from": "m", "method": "lasso", "penalty": 2}}, "report": {"sections": ["models"]}}
    assert "residuals rise" not in " ".join(figures_of("crop ~ rain + dose")["residuals"].notes)
    found = figures_of("crop ~ rain + dose", **keys | {"primary": "m"})["residuals"]
    assert "residuals rise" in " ".join(found.notes)


def test_a_trend_by_group_has_a_legend_that_counts_the_curves_left_out(figures_of):
    data = plots(168).assign(level=np.resize([0, 10, 20], 168), field=np.resize(list("abcdefg"), 168))
    [panel] = figures_of({"formula": "crop ~ factor(level) * field", "trends": ["level | field"]}, data)["trend"].panels
    assert [text for text, _ in panel.legend] == ["field", *"abcdef", "and 1 more"]
