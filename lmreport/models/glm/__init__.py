"""This package fits linear models and GLMs, by least squares and IRLS in passes over row blocks."""

from lmreport.models.glm.fit import GlmFit
from lmreport.models.glm.fitting import means_out_of_range
from lmreport.models.glm.problem import GlmProblem
