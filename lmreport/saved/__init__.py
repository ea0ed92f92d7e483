"""This package has models that score new rows without the spec or the data, and the files that keep them."""

from lmreport.saved.model import Scored, ScoringModel
