import pickle

import numpy as np
import pytest
import scipy.stats

from lmreport.blocks import stream
from lmreport.inference import coefficient_table
from lmreport.plot_data import summaries
from lmreport.plot_data.associations import association
from lmreport.plot_data.effects import compared_curves, effect, pairings
from lmreport.plot_data.focal_predictors import predictors_of
from lmreport.plot_data.performance import calibration_and_roc
from lmreport.plot_data.residuals import residuals_of
from lmreport.spec import ModelSpec
from tests.report.reading import plots
from tests.support import problem_of

pytestmark = pytest.mark.usefixtures("quiet_arithmetic")


def fitted(formula, data=None, **keys):
    return problem_of(plots() if data is None else data, ModelSpec(formula=formula, **keys)).fit()


def residuals(model, seed=1):
    return residuals_of(model, model.problem.frame.sample.take(slice(3)), predictors_of(model), None, stream(seed))


def test_a_column_is_one_predictor_however_many_terms_it_has():
    model = fitted("crop ~ dose + I(dose^2) + factor(pests) + I(rain / area) + soil:dose")
    predictors = predictors_of(model)
    assert [focal.scale.name for focal in predictors] == ["dose", "factor(pests)", "I(rain/area)", "soil"]
    assert pairings(predictors, predictors) == [
        (predictors[0], predictors[3]),
        (predictors[1], None),
        (predictors[2], None),
    ]


def test_an_effect_is_the_fitted_curve_with_partial_residuals_around_it():
    data, model = plots(), fitted("crop ~ dose + rain")
    found, (b0, b1, b2) = effect(model, predictors_of(model)[0], None, 2, 0.95), model.coefficients.estimate
    (curve,) = found.curves
    assert curve.y == pytest.approx(b0 + b1 * curve.x + b2 * data.rain.mean())
    assert found.points.y == pytest.approx((data.crop - b2 * (data.rain - data.rain.mean())).to_numpy())
    assert (curve.low < curve.y).all()


def test_a_number_with_two_values_is_drawn_as_two_points():
    model = fitted("crop ~ wet", plots().assign(wet=lambda d: 2 + 3 * (d.rain > 0)))
    found, (b0, b1) = effect(model, predictors_of(model)[0], None, 1, 0.95), model.coefficients.estimate
    assert found.scale.levels == ("2", "5")
    assert set(found.points.x) == set(found.curves[0].x) == {0, 1}
    assert found.curves[0].y == pytest.approx([b0 + 2 * b1, b0 + 5 * b1])


def test_with_an_offset_points_and_curve_are_both_per_unit_of_exposure():
    data, model = plots(), fitted("pests ~ rain + offset(log(area))", family="poisson")
    found = effect(model, predictors_of(model)[0], None, 1, 0.95)
    assert found.points.y == pytest.approx((data.pests / data.area).to_numpy())
    assert np.log(found.curves[0].y) == pytest.approx(np.polyval(model.coefficients.estimate[::-1], found.curves[0].x))


def test_groups_are_compared_only_where_both_have_data():
    data = plots().assign(dose=lambda d: d.dose + 40 * (d.soil == "sand"))
    model = fitted("crop ~ dose * soil", data)
    predictors = predictors_of(model)
    found = association(model, predictors[1], predictors, coefficient_table(model, 0.95), (), 0.95)
    places = [contrast.at for contrast in found.contrasts if contrast.end == "sand"]
    assert places
    assert all(data.dose[data.soil == "sand"].min() <= at <= data.dose[data.soil == "clay"].max() for at in places)


def test_rival_curves_share_the_scale_of_the_data():
    fits = {"plain": fitted("crop ~ dose"), "logged": fitted("log(crop) ~ dose"), "flat": fitted("crop ~ 1")}
    found = compared_curves(fits, 0.95)
    logged, flat = (found.effects[name].curves[0] for name in ("logged", "flat"))
    assert found.response == "crop"
    assert logged.y == pytest.approx(np.exp(np.polyval(fits["logged"].coefficients.estimate[::-1], logged.x)))
    assert flat.y == pytest.approx(plots().crop.mean())


@pytest.mark.parametrize(
    ("formula", "family"),
    [("pests ~ rain + offset(log(area))", "poisson"), ("sick ~ rain", "binomial"), ("waiting ~ rain", "gamma")],
)
def test_quantile_residuals_are_standard_normal_under_the_right_family(formula, family):
    data = plots(2000).assign(waiting=lambda d: np.random.default_rng(2).gamma(2, np.exp(d.rain)))
    found = residuals(fitted(formula, data, family=family))
    assert found.kind == "quantile"
    assert scipy.stats.kstest(found.residual, "norm").pvalue > 0.05


def test_the_envelope_holds_normal_residuals_and_not_skewed_ones():
    def inside(errors):
        curve = residuals(fitted("y ~ rain", plots(200).assign(y=errors))).normal
        return ((curve.low <= curve.y) & (curve.y <= curve.high)).mean()

    random = np.random.default_rng(3)
    assert np.mean([inside(random.normal(size=200)) for _ in range(20)]) == pytest.approx(0.95, abs=0.03)
    assert inside(random.exponential(size=200)) < 0.5


def test_exhibits_are_seeded_bounded_and_picklable():
    model = fitted("sick ~ rain", plots(40_000), family="binomial")
    first, again, other = (pickle.dumps(residuals(model, seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert len(first) < 1e6


def test_the_area_under_the_roc_curve_is_the_share_of_concordant_pairs():
    data = plots()
    calibration, roc = calibration_and_roc(fitted("sick ~ rain", family="binomial"), 0.95)
    sick, well = (data.rain[data.sick == outcome].to_numpy() for outcome in ("yes", "no"))
    assert np.trapezoid(roc.y, roc.x) == pytest.approx((sick[:, None] > well).mean())
    assert ((calibration.low <= calibration.y) & (calibration.y <= calibration.high)).all()


def test_boxes_trends_and_proportions_follow_their_definitions():
    box = summaries.boxes(np.zeros(10, int), np.r_[1:10, 50.0], 1)
    assert box.numbers.tolist() == [[1, 3.25, 5.5, 7.75, 9]]
    assert box.outliers.y.tolist() == [50]
    x = 1e9 + np.arange(50.0)
    assert (trend := summaries.trend(x, 2 * x)).y == pytest.approx(2 * trend.x, abs=1e-4)
    share = summaries.proportions(np.zeros(10), np.zeros(10), np.r_[1.0, 1, 1, np.zeros(7)], np.ones(10), 0.95)
    wilson = scipy.stats.binomtest(3, 10).proportion_ci(method="wilson")
    assert (share.low[0], share.high[0]) == pytest.approx(tuple(wilson))


def test_a_trend_stays_with_the_data_beside_a_heap_of_tied_values():
    random = np.random.default_rng(1)
    x = np.r_[np.zeros(372), np.full(10, 12.5), random.uniform(17, 100, 124)]
    with np.errstate(all="ignore"):
        curve = summaries.trend(x, x / 50 + random.normal(size=len(x)))
    assert len(curve.x) > 15
    assert np.abs(curve.y - curve.x / 50).max() < 0.7
