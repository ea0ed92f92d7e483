"""Parts of a report that only some runs have: sliced trends, changes since a baseline, and notebooks of groups."""

import numpy as np
import pandas as pd

import lmreport
from tests.report.reading import build, html_text, plots


def doses():
    """The means are 10 + 2x for one variety, and 10 + 6x − x² for the other, which peaks at 19 where x is 3."""
    variety, x, row = np.indices((2, 5, 2)).reshape(3, -1)
    y = 10 + np.where(variety, 6 * x - x**2, 2 * x) + 0.2 * row - 0.1
    return pd.DataFrame({"variety": np.array(["early", "late"])[variety], "dose": x, "y": y})


def test_each_slice_of_a_trend_has_its_own_equation_and_tests(tmp_path):
    model = {"formula": "y ~ variety * dose", "trends": ["dose | variety"]}
    text = html_text(
        build(tmp_path, {"data": {"columns": {"dose": {"type": "factor"}}}, "models": {"m": model}}, doses())
    )
    assert "ŷ = 10.000 + 2.000 x (" in text
    assert "ŷ = 10.000 + 6.000 x − 1.0000 x² (" in text
    assert "19.00" in text
    assert "1, 10 80.0000 80.0000 4,000.00" in text  # 2 rows × 2² × Σ(x − 2)², over an error of 0.02


def test_changes_name_the_terms_and_the_checks_that_changed(tmp_path):
    search = {"formula": "crop ~ dose * soil + rain", "method": "backward", "criterion": "bic", "resample": False}
    spec = {"selections": {"m": search}, "checks": ["models.m.fit.n > 80"]}
    before = build(tmp_path / "before", spec)
    without_rain = plots()[:60].assign(crop=lambda data: 20 + data.dose + data.noise)
    text = html_text(build(tmp_path / "after", spec, without_rain, baseline=before / "results.json"))
    changes = text.rpartition("What changed")[2].partition("rows were")[0]
    assert "rain" in changes
    assert "models.m.fit.n > 80" in changes


def test_a_notebook_shows_groups_and_many_responses():
    grouped = lmreport.run({"by": "soil", "models": {"m": "crop ~ dose"}}, plots())
    assert "clay 30" in html_text(grouped._repr_html_())
    many = lmreport.run({"models": {"m": "c(crop, area) ~ soil"}}, plots())
    assert "area 90" in html_text(many._repr_html_())
