"""The spec's keys are pydantic models, which are read from YAML with each value's file and line.

The docstrings of those models become the JSON Schema's descriptions and docs/spec.md.
"""

from lmreport.spec.data import ColumnSpec, DataSpec
from lmreport.spec.load import load_spec
from lmreport.spec.models import MeansSpec, ModelSpec
from lmreport.spec.selections import ComparisonSpec, SelectionSpec
from lmreport.spec.source import Source
from lmreport.spec.top_level import Spec
