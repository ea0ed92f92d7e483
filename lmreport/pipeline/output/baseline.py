"""The baseline is the results that a run is compared with. A run that failed does not become the next one's."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lmreport.errors import DataError
from lmreport.pipeline.output.publish import PRIVATE, locked, write_private
from lmreport.results import SCHEMA, DataSummary, Results
from lmreport.results.storage import RESULTS, Json, read_results, results_file, to_json

# While a folder's results.json is of a run that failed, this file holds the last run that passed or was accepted.
_LAST_GOOD = "baseline.json"


@dataclass(frozen=True)
class Baseline:
    results: Json | None = None  # None if no baseline was asked for, or its file is missing
    name: str = ""  # of the file that was asked for
    misplaced: bool = False  # the file is missing, and is not in the run's own folder
    first: bool = False  # the file is missing, and is the one that this run writes
    replaced: bool = False  # the file is of a run that failed, so `results` are those of an earlier one

    def to_show(self, confidential: bool) -> Json | None:
        """This returns the results if a run may show their values. A confidential run shows only confidential ones."""
        return None if confidential and not (self.results or {}).get("confidential") else self.results


def find_baseline(given: Path | None, output: Path | None) -> Baseline:
    """This reads the baseline that `given` names, which is a results.json or its folder."""
    if given is None:
        return Baseline()
    file = results_file(given)
    if not os.path.exists(file):  # noqa: PTH110 - it never raises
        own = output is not None and output.resolve() in (given.resolve(), file.parent.resolve())
        first = output is not None and given.resolve() in (output.resolve(), output.resolve() / RESULTS)
        return Baseline(name=given.name or RESULTS, misplaced=not own, first=first)
    latest, last_good = read_results(file), file.parent / PRIVATE / _LAST_GOOD
    if latest.get("passed") is not False or file.name != RESULTS or not last_good.exists():
        return Baseline(latest, given.name)
    earlier = read_results(last_good)
    return Baseline(earlier, given.name, replaced=earlier != latest)


def keep_last_good(staging: Path) -> None:
    """The locked folder's results are copied if they passed, before those of a run that failed replace them."""
    file = staging.parents[1] / RESULTS
    with suppress(DataError):
        if read_results(file).get("passed"):
            write_private(staging, _LAST_GOOD, file.read_bytes())


def empty_last_good(staging: Path, results: Results) -> None:
    """The last good copy loses all its values, unless it is confidential like these results.

    The copy itself stays, or a run that failed would become the baseline.
    """
    file = staging.with_name(_LAST_GOOD)
    if file.exists() and not is_confidential(file):
        no_rows = DataSummary(rows_read=0, rows_filtered=0, rows_held_out=0, rows=0, files=())
        empty = to_json(Results(SCHEMA, True, no_rows, results.provenance))
        empty["data"] = {key: None if key.startswith("rows") else value for key, value in empty["data"].items()}
        write_private(staging, _LAST_GOOD, json.dumps(empty).encode())


def is_confidential(file: Path) -> bool:
    with suppress(DataError):
        return bool(read_results(file).get("confidential"))
    return False


def forget_last_good(staging: Path) -> None:
    """The last good copy is removed once the locked folder's own results have passed."""
    staging.with_name(_LAST_GOOD).unlink(missing_ok=True)


def accept(given: Path) -> bool:
    """This makes the run in this folder the baseline, and returns whether it had failed."""
    file = results_file(given)
    if not os.path.exists(file):  # noqa: PTH110 - it never raises
        raise DataError(
            f"there is no `{file}`", "give the output folder of one spec's run, such as `reports/<spec name>`"
        )
    if read_results(file).get("passed"):
        return False
    if file.name != RESULTS:
        raise DataError(f"`{file}` is not the `{RESULTS}` of a run's folder", "give the folder that the run wrote")
    with locked(file.parent) as staging:
        write_private(staging, _LAST_GOOD, file.read_bytes())
    return True
