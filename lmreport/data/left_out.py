"""The findings that list the lines of a file that are not rows."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from pathlib import PurePosixPath

from lmreport.data.files import DataFile, LeftOut
from lmreport.findings import Finding, note, warning


def _variant(entry: LeftOut) -> str:
    return "inferred" if entry.inferred else "summaries" if entry.reason in ("sum", "mean", "sd") else "text"


def _stretches(lines: Sequence[int]) -> list[str]:
    """Returns sorted lines as runs, such as `3` and `7–9`."""
    runs = ([line for _, line in run] for _, run in groupby(enumerate(lines), lambda pair: pair[1] - pair[0]))
    return [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]


def left_out_findings(files: Sequence[DataFile]) -> list[Finding]:
    """Returns one finding for each kind of line. Files that lose the same lines share it."""
    names: dict[tuple[str, tuple[int, ...]], list[str]] = {}
    for file in files:
        for variant in ("inferred", "summaries", "text"):
            if lines := tuple(entry.line for entry in file.left_out if _variant(entry) == variant):
                names.setdefault((variant, lines), []).append(PurePosixPath(file.path).name)
    return [
        (warning if variant == "inferred" else note)(
            "lines_left_out", variant=variant, files=own, count=len(lines), lines=_stretches(lines)
        )
        for (variant, lines), own in names.items()
    ]
