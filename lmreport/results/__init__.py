"""Assembles and serializes what the packages below return."""

from lmreport.results.analysis import Analysis
from lmreport.results.changes import Changes, Conclusion, Shift, changes_between
from lmreport.results.types import SCHEMA, Check, DataColumn, DataSummary, ModelResult, Preferred, Provenance, Results

__all__ = [
    "SCHEMA",
    "Analysis",
    "Changes",
    "Check",
    "Conclusion",
    "DataColumn",
    "DataSummary",
    "ModelResult",
    "Preferred",
    "Provenance",
    "Results",
    "Shift",
    "changes_between",
]
