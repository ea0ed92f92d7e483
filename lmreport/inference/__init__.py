"""This package asks any fitted model for coefficients, hypotheses, means, predictions and comparisons."""

from lmreport.inference.averaging import Averaged, average_coefficients
from lmreport.inference.coefficients import Coefficient, coefficient_table, crude_table
from lmreport.inference.comparable import jacobians
from lmreport.inference.comparisons import Comparison, check_test, compare
from lmreport.inference.groups import Level, Line, factor_levels, group_lines
from lmreport.inference.holdout import Holdout, score_holdout
from lmreport.inference.hypotheses import Hypothesis, UnknownCoefficient, hypothesis_contrasts, hypothesis_test
from lmreport.inference.means import Mean, Means, Pair, check_means, marginal_means
from lmreport.inference.original_units import Logarithm, Transformation, transformation_of
from lmreport.inference.predictions import (
    AveragedPredictor,
    Predicted,
    Prediction,
    caution_findings,
    on_response_scale,
    prediction_rows,
)
from lmreport.inference.reference_grid import nesting_of, possible, reference_predictions, typical_table
from lmreport.inference.requests import Request, means_by_name, parse_request, request_name
from lmreport.inference.trends import Trend, TrendCurve, check_trend, parse_trend, trend_of
