"""Residuals, influence, and tests of a model's assumptions."""

from lmreport.diagnostics.diagnose import Diagnosis, Diagnostics, diagnose
from lmreport.diagnostics.influence import Cutoffs, Influence, Observations, row_labels

__all__ = ["Cutoffs", "Diagnosis", "Diagnostics", "Influence", "Observations", "diagnose", "row_labels"]
