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
