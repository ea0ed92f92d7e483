"""Searches over a formula's terms, and resampling of a whole search."""

from lmreport.selection.check import check_selection
from lmreport.selection.outcome import (
    Action,
    ChosenModel,
    Inclusion,
    Move,
    Outcome,
    Selection,
    Spread,
    Step,
    Subset,
    Validation,
)
from lmreport.selection.run import select

__all__ = [
    "Action",
    "ChosenModel",
    "Inclusion",
    "Move",
    "Outcome",
    "Selection",
    "Spread",
    "Step",
    "Subset",
    "Validation",
    "check_selection",
    "select",
]
