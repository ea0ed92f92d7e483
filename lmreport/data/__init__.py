"""This package turns files into blocks of rows that are typed, derived, filtered and checked."""

from lmreport.data.dataset import Dataset, FilterStep
from lmreport.data.describe import ColumnSummary, LevelCount, describe
from lmreport.data.files import DataFile
from lmreport.data.new_rows import NewRows, advising_on_new_rows
from lmreport.data.review import left_out_findings
from lmreport.data.source import DataSource, open_data
from lmreport.data.write import csv_bytes, number_columns
