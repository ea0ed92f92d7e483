"""This package checks a fitted model's assumptions, and finds the rows that drive it."""

from lmreport.diagnostics.diagnose import Diagnostics, diagnose
from lmreport.diagnostics.influence import row_labels
