"""This package parses formulas, expressions, hypotheses and checks into trees, and evaluates a tree on a table."""

from lmreport.formula.evaluate import evaluate, freeze
from lmreport.formula.functions import check_functions, factor_columns, simulating
from lmreport.formula.hypotheses import parse_hypothesis
from lmreport.formula.parser import parse
from lmreport.formula.terms import Formula, RandomTerm, Term, parse_formula, power_of, term_label
from lmreport.formula.tree import Node, deparse, names_in, quote, walk
