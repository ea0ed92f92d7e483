import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lmreport.errors import LmreportError
from tests.reference.trials import ANSWERS, BALANCED
from tests.support import Pickling, codes, problem_of, run

SPLIT = "y ~ a * b + Error(block/a)"


@pytest.mark.parametrize("formula", ANSWERS["strata"])
def test_the_table_is_that_of_aov(formula):
    anova = run(BALANCED, {"formula": formula, "anova": 1}).models["m"].anova
    expected = pd.DataFrame(ANSWERS["strata"][formula])
    assert [set(name.split()[0].split(":")) for name in anova.name] == [set(term.split(":")) for term in expected.term]
    for column in ("df", "sum_sq", "p_value"):
        np.testing.assert_allclose(anova[column].astype(float), expected[column].astype(float), rtol=1e-8)


@pytest.mark.parametrize("anova", [2, 3])
def test_every_type_gives_one_table_in_a_balanced_design(anova):
    models = {"first": {"formula": SPLIT, "anova": 1}, "other": {"formula": SPLIT, "anova": anova}}
    first, other = (model.anova for model in run(BALANCED, models).models.values())
    np.testing.assert_allclose(other.sum_sq, first.sum_sq)


def test_means_and_pairs_of_a_strip_plot_mix_the_errors_as_reml_does():
    means = run(BALANCED, {"formula": "y ~ a * b + Error(block/(a * b))", "means": "a | b"}).models["m"].means["a | b"]
    levels, pairs = (pd.DataFrame(ANSWERS["strip_means"][key]) for key in ("levels", "pairs"))
    np.testing.assert_allclose(means.levels[["estimate", "std_error", "df"]], levels[["emmean", "SE", "df"]], rtol=1e-4)
    np.testing.assert_allclose(means.pairs[["std_error", "df", "p_value"]], pairs[["SE", "df", "p.value"]], rtol=1e-3)


@settings(max_examples=15)
@given(st.integers(2, 4), st.integers(2, 3), st.integers(2, 3), st.integers(0, 999))
def test_differences_have_the_textbooks_errors_even_if_the_whole_plots_vary_least(blocks, a, b, seed):
    random = np.random.default_rng(seed)
    cells = random.permutation(np.indices((blocks, a, b)).reshape(3, -1), axis=1)
    data = dict(zip(("block", "a", "b"), np.char.add("k", cells.astype(str)))) | {
        "y": random.normal(9, 1, cells.shape[1])
    }
    model = run(data, {"formula": SPLIT, "means": ["a", "b", "b | a", "a | b"]}).models["m"]
    _, whole, within = model.strata.mean_sq
    variances = [whole / b, within / a, within, (whole + (b - 1) * within) / b]
    for means, variance in zip(model.means.values(), variances):
        np.testing.assert_allclose(means.pairs.std_error, np.sqrt(2 * variance / blocks))
    assert set(model.means["a"].pairs.df) == {(blocks - 1) * (a - 1)}
    np.testing.assert_allclose(model.strata.cv_percent, 100 * np.sqrt(model.strata.mean_sq) / data["y"].mean())


def test_blocks_of_rows_through_pickle_give_the_same_table():
    formula = "y ~ a * b + Error(block/(a + b))"
    whole, pieces = (problem_of(BALANCED, formula, *more).fit().anova(2) for more in ((), (7, Pickling())))
    np.testing.assert_allclose([row.sum_sq for row in pieces], [row.sum_sq for row in whole])


def test_an_unreplicated_whole_plot_factor_gets_no_test_and_no_letters_that_differ():
    results = run(BALANCED, {"formula": "y ~ a * c + Error(a/block)", "means": ["a", "c"]})
    model = results.models["m"]
    assert "no_error_stratum" in codes(results)
    assert np.isnan(model.anova.p_value["a"]) and model.means["a"].pairs.p_value.isna().all()
    assert model.means["c"].pairs.p_value.iloc[0] == pytest.approx(model.anova.p_value["c"])


def test_whole_plots_with_equal_totals_have_no_test_made_of_rounding_error():
    shares = BALANCED.assign(y=BALANCED.y / BALANCED.groupby("plot").y.transform("sum"))
    model = run(shares, {"formula": SPLIT, "means": "a"}).models["m"]
    assert np.isnan(model.anova.p_value["a"]) and model.means["a"].pairs.p_value.isna().all()


def compared(*formulas, **keys):
    models = {f"m{i}": formula for i, formula in enumerate(formulas)}
    return run(BALANCED, models, comparisons=[{"models": [*models], **keys}]).comparisons[0]


def aov(formula):
    return pd.DataFrame(ANSWERS["strata"][formula]).set_index("term")


@pytest.mark.parametrize("error", ["Error(block/a)", "Error(block/(a * b))"])
def test_a_sequence_of_models_gets_the_f_tests_of_aov(error):
    tests = compared(*(f"y ~ {terms} + {error}" for terms in ("1", "a", "a + b", "a * b"))).tests
    assert set(tests.test) == {"f"}
    np.testing.assert_allclose(tests.p_value, aov(f"y ~ a * b + {error}").p_value[["a", "b", "a:b"]], rtol=1e-8)


def test_terms_in_two_strata_are_each_set_against_their_own_error():
    (test,), table = compared("y ~ b + Error(block + a:block)", SPLIT).tests.itertuples(), aov(SPLIT)
    _, whole, within = (table.sum_sq / table.df)["Residuals"]
    assert test.statistic == pytest.approx((table.sum_sq["a"] / whole + table.sum_sq["a:b"] / within) / 8)
    assert (test.df, test.df_residual) == (8, pytest.approx(2 + 8 / (2 / (6 - 2) + 6 / (75 - 2))))


def test_models_with_other_errors_get_the_mixed_models_likelihood_ratio():
    formulas = "y ~ a", "y ~ a + b", "y ~ a + b + Error(block)", "y ~ a + b + Error(block/a)", SPLIT
    ours, mixed = compared(*formulas), compared(*(text.replace("Error(", "(1 | ") for text in formulas))
    assert list(ours.tests.test) == ["lrt", "lrt", "lrt", "f"]
    np.testing.assert_allclose(ours.tests.p_value[:3], mixed.tests.p_value[:3])
    np.testing.assert_allclose(ours.models.aic, mixed.models.aic)
    np.testing.assert_allclose(compared(*formulas, test="lrt").tests.p_value, mixed.tests.p_value)
    with pytest.raises(LmreportError, match="differ in their error terms"):
        compared(*formulas[2:], test="f")


def test_a_search_by_tests_uses_each_terms_own_error_and_its_result_keeps_the_strata():
    search = {"found": {"from": "m", "method": "minimal", "resample": {"bootstrap": 3, "folds": 2}}}
    results = run(BALANCED, SPLIT, selections=search)
    selection = results.to_dict()["selections"]["found"]
    dropped = {step["term"]: step["value"] for step in selection["steps"]}
    assert dropped == pytest.approx(aov(SPLIT).p_value[["a:b", "a"]].to_dict())
    assert (selection["criterion"], selection["validation"]["folds"]) == ("f", 2)
    assert list(results.models["found"].strata.name) == ["block", "block:a", "Within"]


@pytest.mark.parametrize(
    ("data", "model", "words"),
    [
        (BALANCED[1:], SPLIT, r"23 in `r1` and 24.*\(1 \| block\) \+ \(1 \| block:a\)"),
        (BALANCED[1:], "y ~ block + a * b + Error(block/a)", r"write `\(1 \| block:a\)` in place"),
        (BALANCED.assign(x=np.arange(96) % 7), "y ~ x + a + Error(block/a)", "not spread evenly"),
        (BALANCED[BALANCED.a.str[1] != BALANCED.block.str[1]].query("block != 'r4'"), "y ~ a + Error(block)", "evenly"),
        (
            BALANCED[BALANCED.a.str[1] != BALANCED.block.str[1]].query("block != 'r4'"),
            "y ~ c + Error(block + a)",
            "cross",
        ),
        (BALANCED, "y ~ block + a + Error(block)", "no error but the residual"),
        (BALANCED, "y ~ block * a * b * c - block:a + Error(block:a)", "no error|no degrees"),
        (BALANCED.query("block == 'r1'"), SPLIT, "single group"),
        (BALANCED, {"formula": SPLIT, "family": "gamma"}, r"takes no `family`.*\(1 \| block\)"),
        (BALANCED, {"formula": SPLIT, "weights": "y"}, "takes no `weights`"),
        (BALANCED, {"formula": SPLIT, "df": "kenward_roger"}, "for random effects"),
        (BALANCED, {"formula": SPLIT, "std_errors": "hc3"}, "no robust form"),
        (BALANCED, "y ~ 0 + a + Error(block)", "intercept"),
        (BALANCED, "y ~ a + Error(block) + (1 | plot)", "no random term"),
        (BALANCED, "y ~ a + Error()", "must name the groups"),
        (BALANCED, "y ~ a + Error(blok)", "no column `blok`"),
    ],
)
def test_what_has_no_exact_analysis_is_refused(data, model, words):
    with pytest.raises(LmreportError, match=f"(?s){words}"):
        run(data, model)
