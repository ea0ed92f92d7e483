"""This package holds data as blocks of rows, and runs functions over them."""

from lmreport.blocks.profile import Profile
from lmreport.blocks.rows import Rows, add
from lmreport.blocks.runners import Local, Runner, arithmetic
from lmreport.blocks.summaries import Moments, Smallest, level_counts, quantiles, sample, stream, sum_by_key
from lmreport.blocks.table import Array, Column, Kind, Table, level_order, number_text
