"""Comparisons, ANOVA, hypotheses, means and predictions."""

from lmreport.inference.averaging import Averaged, average_coefficients
from lmreport.inference.coefficients import Coefficient, coefficient_table, crude_table
from lmreport.inference.tests import Test, hypothesis_test, wald_test

__all__ = [
    "Averaged",
    "Coefficient",
    "Test",
    "average_coefficients",
    "coefficient_table",
    "crude_table",
    "hypothesis_test",
    "wald_test",
]
