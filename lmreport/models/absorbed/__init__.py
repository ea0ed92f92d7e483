"""This package fits linear models and GLMs whose factors are absorbed, as in `y ~ x | firm + year`."""

from lmreport.models.absorbed.problem import AbsorbedProblem

__all__ = ["AbsorbedProblem"]
