"""This package defines the shape of results.json, its storage, and the changes between two."""

from lmreport.results.changes import Changes, Conclusion, changes_between
from lmreport.results.types import SCHEMA, Check, DataColumn, DataSummary, ModelResult, Preferred, Provenance, Results
