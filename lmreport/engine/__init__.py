"""Least squares, IRLS and covariances, as passes over row blocks."""

from lmreport.engine.constrained import Constraint, constrained_objectives
from lmreport.engine.criteria import CRITERIA, akaike_weights
from lmreport.engine.estimator import Estimator
from lmreport.engine.fit import Fit, fit, means_out_of_range
from lmreport.engine.problem import Model, Problem, Working
from lmreport.engine.robust import LEVERAGE_ONE
from lmreport.engine.triangle import Solution, Triangle, factorize, null_space

__all__ = [
    "CRITERIA",
    "LEVERAGE_ONE",
    "Constraint",
    "Estimator",
    "Fit",
    "Model",
    "Problem",
    "Solution",
    "Triangle",
    "Working",
    "akaike_weights",
    "constrained_objectives",
    "factorize",
    "fit",
    "means_out_of_range",
    "null_space",
]
