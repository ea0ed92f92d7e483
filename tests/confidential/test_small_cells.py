"""No estimate rests on one to four rows, however the formula picks them out."""

import numpy as np
import pandas as pd
import pytest

import lmreport

N = 120
ROW = np.arange(N)


def study(k):
    """Each column but `x`, `sex`, `site` and the responses sets `k` rows apart."""
    random = np.random.default_rng(5)
    x, few = random.normal(size=N), np.less(ROW, k)
    table = pd.DataFrame({"x": x, "y": x + random.normal(size=N), "sex": np.where(ROW % 2, "F", "M"), "site": ROW % 12})
    return table.assign(
        first=np.where(few, "a", np.where(ROW % 3, "b", "c")),
        last=np.where(few, "z", np.where(ROW % 3, "b", "c")),
        arm=np.where((2 * k > ROW) | ((ROW % 2 == 1) & (ROW > 60)), "p", "q"),  # `k` men are in p
        treated=lambda t: (t.arm == "p") * 1,
        b=lambda t: (t["first"] == "b") * 1,
        c=lambda t: (t["first"] == "c") * 1,
        dose=np.where(few, 5, 1 + ROW % 2),
        exposure=np.where(few, 1.5 + ROW, 0),
        ill=np.isin(ROW, 7 * ROW[:k]) * 1,
        event=((2 * k > ROW) | ((ROW % 2 == 1) & (ROW > 60))) * 1,  # `k` men have it
        count=lambda t: t.event * (1 + ROW % 7),
    )


def run(table, model, section="models"):
    return lmreport.run({"confidential": True, section: {"m": model}}, table)


MODELS = [
    ("y ~ x + first", "a level of `first`"),
    ("y ~ x + last", "a level of `last`"),
    ("y ~ x + last + (1 | site)", "a level of `last`"),
    ("y ~ x + last | site", "a level of `last`"),
    ("y ~ sex * arm", "a cell of `sex:arm`"),
    ("y ~ sex * treated", "a cell of `sex:treated`"),
    ("y ~ x:last", "a level of `last`"),
    ("y ~ x + exposure", "`exposure` sets"),
    ("y ~ x + b + c", "it fits"),
    ("y ~ x + poly(dose, 2)", "it fits"),
    ({"formula": "ill ~ x", "family": "binomial"}, "the data has"),
    ({"formula": "event ~ sex", "family": "binomial"}, "one of the outcomes"),
    ({"formula": "event ~ sex + x", "family": "binomial", "crude": True}, "one of the outcomes"),
    ({"formula": "count ~ sex", "family": "poisson", "zeros": "hurdle"}, "other values"),
]


@pytest.mark.parametrize(("model", "cause"), MODELS)
def test_four_rows_are_refused_and_five_are_not(model, cause):
    with pytest.raises(lmreport.DataError, match=cause):
        run(study(4), model)
    assert run(study(5), model).models["m"].fit.n == N


def test_a_candidate_that_the_search_drops_is_refused_too():
    with pytest.raises(lmreport.DataError, match="`last`"):
        run(study(2), {"formula": "y ~ x + last", "resample": False, "criterion": "bic"}, "selections")


def test_a_frequency_table_is_judged_by_its_cases():
    table = pd.DataFrame({"died": [0, 1, 0, 1], "arm": list("aabb"), "n": [40, 9, 30, 5]})
    model = {"formula": "died ~ arm", "family": "binomial", "weights": "n"}
    assert run(table, model).models["m"].coefficients.estimate["armb"] == pytest.approx(np.log(5 / 30 / (9 / 40)))
    with pytest.raises(lmreport.DataError, match="one of the outcomes"):
        run(table.assign(n=[40, 9, 30, 4]), model)


def test_a_lasso_with_more_columns_than_rows_is_not_refused():
    random = np.random.default_rng(1)
    table = pd.DataFrame(random.normal(size=(30, 40))).add_prefix("x").assign(y=lambda t: 3 * t.x0 + t.x1)
    model = {"formula": "y ~ .", "method": "lasso", "penalty": 0.5, "resample": False}
    assert "x0" in run(table, model, "selections").selections["m"].terms
