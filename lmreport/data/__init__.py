"""Files → row blocks: typed, derived, filtered and checked."""

from lmreport.data.dataset import ColumnInfo, Dataset
from lmreport.data.describe import ColumnSummary, Description, LevelCount, describe
from lmreport.data.files import DataFile
from lmreport.data.source import DataSource, open_data
from lmreport.data.write import csv_bytes

__all__ = [
    "ColumnInfo",
    "ColumnSummary",
    "DataFile",
    "DataSource",
    "Dataset",
    "Description",
    "LevelCount",
    "csv_bytes",
    "describe",
    "open_data",
]
