"""Files → row blocks: typed, derived, filtered and checked."""

from lmreport.data.dataset import ColumnInfo, Dataset, FilterStep
from lmreport.data.describe import ColumnSummary, Description, LevelCount, describe
from lmreport.data.files import DataFile
from lmreport.data.new_rows import NewRows
from lmreport.data.review import left_out_findings
from lmreport.data.source import DataSource, open_data
from lmreport.data.write import csv_bytes, number_columns

__all__ = [
    "ColumnInfo",
    "ColumnSummary",
    "DataFile",
    "DataSource",
    "Dataset",
    "Description",
    "FilterStep",
    "LevelCount",
    "NewRows",
    "csv_bytes",
    "describe",
    "left_out_findings",
    "number_columns",
    "open_data",
]
