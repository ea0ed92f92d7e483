"""This module prints the few lines that end `lmreport predict`."""

from __future__ import annotations

import sys
from pathlib import Path

from lmreport.cli.terminal import say
from lmreport.messages import finding_message
from lmreport.pipeline.score_file import ScoredFile


def _rows(count: int) -> str:
    return f"{count:,} row{'' if count == 1 else 's'}"


def show_scored(scored: ScoredFile, output: Path) -> None:
    model, tallies = scored.model, scored.tallies
    say("model:", f"{model.name}: {model.formula}")
    warnings = [f"{finding_message(finding, 'en')} [{finding.code}]" for finding in scored.findings]
    if model.group and tallies.others:
        column, value = model.group
        warnings.append(f"The model is for `{column}` = {value}, so the output leaves out {_rows(tallies.others)}.")
    if tallies.empty:
        causes = "a missing value, a new level, or a combination that the model cannot estimate"
        warnings.append(f"There is no estimate for {_rows(tallies.empty)} with {causes}.")
    for text in warnings:
        say("warning:", text, "yellow", sys.stderr)
    say("wrote:", f"{output}, with {_rows(tallies.rows)}", "green")
