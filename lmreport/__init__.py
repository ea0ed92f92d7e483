"""Linear models and GLMs, from a YAML spec to a finished report."""

from lmreport.errors import DataError, LmreportError, OutputError, SpecError

__version__ = "0.1.0"
__all__ = ["DataError", "LmreportError", "OutputError", "SpecError", "__version__"]
