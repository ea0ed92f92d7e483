"""No estimate that is shown rests on one to four rows, however the formula picks them out."""

import re

import numpy as np
import pandas as pd
import pytest

import lmreport
from tests.confidential.test_outputs import texts
from tests.support import leaves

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


def run(table, model, section="models", output=None, confidential=True):
    spec = {"confidential": confidential, section: {"m": model}, "report": {"detail": "full"}}
    return lmreport.run(spec, table, output, jobs=1)


def withheld(table):
    return set(table.name[table.estimate.isna()])


MODELS = [
    ("y ~ x + first", "(Intercept) firstb firstc"),
    ("y ~ 0 + first + x", "firsta"),
    ("y ~ x + last", "last…1"),
    ("y ~ x + last + (1 | site)", "last…1"),
    ("y ~ x + last | site", "last…1"),
    ("y ~ x * last", "last…1 x:last…1"),
    ("y ~ x * first", "(Intercept) x firstb firstc x:firstb x:firstc"),
    ("y ~ sex * arm", "sexM sexM:armq"),
    ("y ~ sex * treated", "sexM:treated"),
    ("y ~ x + exposure", "exposure"),
    ("y ~ x + b + c", "(Intercept) b c"),
    ("y ~ x + poly(dose, 2)", "(Intercept) poly(dose,2)1 poly(dose,2)2"),
    ({"formula": "event ~ sex", "family": "binomial"}, "sexM"),
    ({"formula": "event ~ sex + x", "family": "binomial", "crude": True}, "sexM"),
    ({"formula": "count ~ sex", "family": "poisson", "zeros": "hurdle"}, "sexM"),
]


@pytest.mark.parametrize(("model", "names"), MODELS)
def test_coefficients_of_four_rows_are_withheld_and_the_others_stay(model, names, tmp_path):
    results = run(study(4), model, output=tmp_path)
    shown, whole = results.models["m"].coefficients, run(study(4), model, confidential=False).models["m"].coefficients
    assert {name.replace(" ", "") for name in withheld(shown)} == set(names.split())
    assert shown.estimate.dropna().equals(whole.estimate[shown.estimate.notna().to_numpy()])
    assert results.models["m"].covariance.loc[shown.estimate.isna()].isna().all(axis=None)
    text = " ".join(texts(tmp_path).values())
    assert "Estimates withheld" in text and not re.search(r"\bnan\b", text)
    assert not withheld(run(study(5), model).models["m"].coefficients)


@pytest.mark.parametrize("section", ["models", "selections"])
@pytest.mark.parametrize("factor", ["first", "last"])
def test_a_small_levels_mean_is_in_no_result_or_sentence(factor, section, tmp_path):
    table = study(3).assign(y=lambda t: np.where(ROW < 3, 7300 + ROW, t.y))
    rows = [{factor: level} for level in table[factor].unique()]
    model = {"formula": f"y ~ {factor}", "means": factor, "margins": factor, "crude": True, "predict": rows}
    if section == "selections":
        model |= {"method": "best_subset", "average": True, "resample": {"bootstrap": 20, "folds": 0}}
    results = run(table, model, section, tmp_path)
    numbers = leaves({key: results.to_dict()[key] for key in ("models", "selections")})
    assert not [path for path, value in numbers.items() if isinstance(value, float) and 7290 < abs(value) < 7310]
    assert not re.search(r"(?<![\d.,])7,?(29|30)\d", texts(tmp_path)[(tmp_path / "report.html").as_posix()])
    assert results.models["m"].means[factor].levels.estimate["b"] == pytest.approx(table.y[table[factor] == "b"].mean())
    assert results.models["m"].predictions.estimate.isna().tolist() == [True, False, False]


@pytest.mark.parametrize(
    ("k", "model", "cause"),
    [
        (1, "y ~ x + last", "has one row"),
        (1, "y ~ x + b + c", "fits some row exactly"),
        (4, {"formula": "ill ~ x", "family": "binomial"}, "one outcome has fewer than five rows"),
        (4, {"formula": "y ~ last", "save": True}, "the saved model"),
    ],
)
def test_what_cannot_be_withheld_is_refused(k, model, cause):
    with pytest.raises(lmreport.DataError, match=cause):
        run(study(k), model)


def test_a_frequency_table_is_judged_by_its_cases():
    table = pd.DataFrame({"died": [0, 1, 0, 1], "arm": list("aabb"), "n": [40, 9, 30, 5]})
    model = {"formula": "died ~ arm", "family": "binomial", "weights": "n"}
    assert run(table, model).models["m"].coefficients.estimate["armb"] == pytest.approx(np.log(5 / 30 / (9 / 40)))
    assert withheld(run(table.assign(n=[40, 9, 30, 4]), model).models["m"].coefficients) == {"armb"}


def test_a_lasso_with_more_columns_than_rows_is_not_refused():
    random = np.random.default_rng(1)
    table = pd.DataFrame(random.normal(size=(30, 40))).add_prefix("x").assign(y=lambda t: 3 * t.x0 + t.x1)
    model = {"formula": "y ~ .", "method": "lasso", "penalty": 0.5, "resample": False}
    assert "x0" in run(table, model, "selections").selections["m"].terms
