"""Selections that the data cannot support are refused with their cause, or give a finding."""

import numpy as np
import pytest

from lmreport import limits
from lmreport.errors import LmreportError
from tests.selection.simulated import data_for, selected

LASSO = {"method": "lasso"}


@pytest.mark.parametrize(
    ("rows", "formula", "keys", "cause"),
    [
        (120, "y ~ a + b", {"keep": ["a", "b"]}, "leaves no term to penalize"),
        (120, "y ~ a + b + twin", {"keep": ["b", "twin"]}, "the data cannot estimate `twin`"),
        (4, "y ~ a + b + c + d + e", {"keep": ["a", "b", "c", "d"]}, "coefficients that have no penalty"),
        (120, "y ~ a + b", {"resample": {"group": "h"}}, "2 groups of `h` are too few"),
        (120, "y ~ a + b + offset(y)", {}, "the same in every row"),
        (5, "y ~ a + b + c + d + e", {"penalty": 1e-6, "alpha": 0.5, "refit": True}, "too many to refit"),
    ],
)
def test_a_lasso_that_the_data_cannot_support_is_refused(rows, formula, keys, cause):
    with pytest.raises(LmreportError, match=cause):
        selected(data_for(1, n=rows), formula, **LASSO, **keys)


def test_a_lasso_past_its_size_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "LASSO_CELLS", 100)
    with pytest.raises(LmreportError, match="holds its data in memory"):
        selected(data_for(1), "y ~ a + b", **LASSO)


def test_without_an_intercept_a_tiny_penalty_gives_each_level_its_mean():
    data = data_for(1)
    fitted = selected(data, "y ~ 0 + g", **LASSO, penalty=1e-9).fitted
    np.testing.assert_allclose(fitted.coefficients.estimate, [data["y"][data["g"] == g].mean() for g in "pqr"], 1e-6)


@pytest.mark.parametrize("most", [0, 3])
def test_too_many_models_to_average_are_refused(monkeypatch, most):
    monkeypatch.setattr(limits, "AVERAGED", most)
    with pytest.raises(LmreportError, match="too many to average"):
        selected(data_for(1), "y ~ a + b + c + d + e", method="best_subset", average={"within": 50})
