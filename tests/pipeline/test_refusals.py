"""Each mistake in a formula, an expression or a model's keys is refused with its cause."""

import numpy as np
import pandas as pd
import pytest

import lmreport

ROW = np.arange(60)
TABLE = pd.DataFrame({"y": np.sin(ROW), "x": np.cos(ROW), "n": ROW % 4, "g": list("abc") * 20, "one": 1})


def refusal(model, **spec):
    with pytest.raises(lmreport.LmreportError) as caught:
        lmreport.run({"models": {"m": model}, **spec}, TABLE)
    return str(caught.value)


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("y ~ x + offset(g)", "must be one column of numbers"),
        ("poly(y, 2) ~ x", "has several columns"),
        ("y ~ x + (1 | poly(x, 2))", "cannot name groups"),
        ("y ~ log(poly(x, 2))", "can only be a term by itself"),
        ("y ~ poly(x, n)", "must be a constant, not a column"),
        ("y ~ scale(one)", "a constant cannot be scaled"),
        ("y ~ ns(x, knots = 5)", "strictly inside the range"),
        ("y ~ ns(x, 2, Boundary.knots = c(5, 6))", "no value lies between"),
        ("y ~ cut(x, c(0, 0, 1))", "must all differ"),
        ("y ~ cut(x, c(-1, 0, 1), labels = 'a')", "different labels"),
        ("y ~ factor(n, labels = c('a', 'b'))", "`labels` needs `levels`"),
        ("y ~ I(g > 'a')", "whose `levels` are declared"),
        ("y ~ year(x)", "a date is needed"),
        ("y ~ x | offset(n)", "belongs before the `|`"),
        ("y ~ x + (0 | g)", "has no effects"),
        ("y ~ I(0 < x < 1)", "cannot be chained"),
    ],
)
def test_a_formula(formula, words):
    assert words in refusal(formula)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"link": "logit"}, "is for proportions"),
        ({"event": "a"}, "`event` names one of the two outcomes"),
        ({"firth": True}, "Firth's correction is for"),
        ({"intervals": "profile", "std_errors": "hc1"}, "would ignore the robust"),
        ({"reml": False}, "is for linear mixed models"),
        ({"hypotheses": {"h": []}}, "has no equation"),
        ({"hypotheses": {"h": "1 = 1"}}, "says nothing about any coefficient"),
        ({"weights": "g"}, "must be numbers"),
        ({"family": "poisson", "zeros": {"hurdle": "n ~ x"}}, "has no response"),
        ({"family": "poisson", "zeros": {"hurdle": "~ x +"}}, "the text ends"),
        ({"family": "poisson", "zeros": {"hurdle": "~ 0"}}, "has no coefficients"),
    ],
)
def test_a_models_keys(keys, words):
    assert words in refusal({"formula": "n ~ x", **keys})


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ({"checks": "models.m.coefficients[0].estimate > 0"}, "positions count from 1"),
        ({"checks": "passed"}, "a check cannot use `passed`"),
        ({"data": {"derive": {"a": "b + 1", "b": "x"}}}, "is used before it is derived"),
        ({"comparisons": [{"models": ["m", "m"]}]}, "compared with itself"),
    ],
)
def test_the_rest_of_a_spec(spec, words):
    assert words in refusal("y ~ x", **spec)
