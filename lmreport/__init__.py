"""lmreport takes linear, generalized and mixed models from a YAML spec to a finished report."""

from typing import TYPE_CHECKING, Any

from lmreport.bundled import VERSION as __version__
from lmreport.errors import ClusterError, DataError, LmreportError, OutputError, SpecError

if TYPE_CHECKING:
    from lmreport.api import Results, SavedModel, load, run

__all__ = [
    "ClusterError",
    "DataError",
    "LmreportError",
    "OutputError",
    "Results",
    "SavedModel",
    "SpecError",
    "__version__",
    "load",
    "run",
]


def __getattr__(name: str) -> Any:
    """NumPy and the rest load on first use, so that `lmreport --help` answers at once."""
    if name not in ("Results", "SavedModel", "load", "run"):
        raise AttributeError(f"module 'lmreport' has no attribute {name!r}")
    from lmreport import api

    return getattr(api, name)
