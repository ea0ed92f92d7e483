"""Terms become columns here. This package says which rows a model uses, and makes its matrix on any block of them."""

from lmreport.design.design import INTERCEPT, Block, ColumnIdentity, Design
from lmreport.design.frame import Frame, complete_rows
from lmreport.design.learn import learn_design
from lmreport.design.response import Response
from lmreport.design.variables import AVERAGE, NEW_LEVEL, Variable
