"""This package holds the kinds of model, and the protocols through which the rest of lmreport sees them."""

from lmreport.linalg.contrasts import Contrasts
from lmreport.models.anova import RESIDUALS, AnovaRow
from lmreport.models.criteria import CRITERIA, akaike_weights
from lmreport.models.estimates import Estimates, Estimator, Test
from lmreport.models.groups import (
    GroupEffects,
    GroupInfluence,
    GroupingSummary,
    RandomCorrelation,
    Stratum,
    VarianceComponent,
)
from lmreport.models.observations import Observations, Observer, Working
from lmreport.models.predictor import Predictor
from lmreport.models.problem import Problem
from lmreport.models.protocols import Deviance, Fitted, Likelihood, Mixed, Observed, Obstacle
from lmreport.models.registry import kind_of
from lmreport.models.statistics import FitStatistics

__all__ = [
    "CRITERIA",
    "RESIDUALS",
    "AnovaRow",
    "Contrasts",
    "Deviance",
    "Estimates",
    "Estimator",
    "FitStatistics",
    "Fitted",
    "GroupEffects",
    "GroupInfluence",
    "GroupingSummary",
    "Likelihood",
    "Mixed",
    "Observations",
    "Observed",
    "Observer",
    "Obstacle",
    "Predictor",
    "Problem",
    "RandomCorrelation",
    "Stratum",
    "Test",
    "VarianceComponent",
    "Working",
    "akaike_weights",
    "kind_of",
]
