"""`lmreport predict` turns a saved model and a file of rows into a file of predictions, block by block."""

from __future__ import annotations

import itertools
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any

from lmreport.blocks import Column, Local, add, arithmetic
from lmreport.blocks.runners import Advance, cores
from lmreport.data import advising_on_new_rows, csv_bytes, left_out_findings
from lmreport.data.write import arrow_table
from lmreport.errors import DataError, OutputError
from lmreport.findings import Finding
from lmreport.inference import caution_findings
from lmreport.saved import Scored, ScoringModel
from lmreport.saved.storage import read_model

# Each thread holds a block as text and as numbers, so these keep any file under 1 GB.
_MOST_JOBS, _BUDGET = 4, 32 * 2**20


@dataclass(frozen=True)
class ScoredFile:
    model: ScoringModel
    tallies: Scored
    findings: tuple[Finding, ...]


def _write_csv(path: Path, blocks: Iterator[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(blocks)


def _as_arrow(columns: dict[str, Column], first: bool) -> Any:
    return arrow_table(columns)


def _write_parquet(path: Path, blocks: Iterator[Any]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    first = next(blocks)
    repeating = [field.name for field in first.schema if not pa.types.is_floating(field.type)]
    with pq.ParquetWriter(path, first.schema, use_dictionary=repeating) as writer:
        for table in filter(len, itertools.chain([first], blocks)):
            try:
                alike = table if table.schema == first.schema else table.cast(first.schema)
            except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
                name = next(own.name for own, other in zip(first.schema, table.schema) if own != other)
                hint = "write the predictions to a `.csv`, or predict the files one at a time"
                raise DataError(f"the files store `{name}` as different types", hint) from None
            writer.write_table(alike)


def _check_output(output: Path, *inputs: Path) -> None:
    if output.suffix.lower() not in (".csv", ".parquet", ".pq"):
        raise OutputError(f"`{output}` is neither a CSV nor a Parquet file", "end its name in `.csv` or `.parquet`")
    if os.path.realpath(output) in map(os.path.realpath, inputs):
        raise OutputError(f"`{output}` is a file that this command reads", "choose another file with `--output`")


@contextmanager
def _replacing(output: Path) -> Iterator[Path]:
    """This yields a file that takes the place of the output once it is whole."""
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".lmreport-", dir=output.parent) as folder:
            yield (staged := Path(folder, output.name))
            staged.replace(output)
    except OSError as error:
        hint = "choose another file with `--output`, or free some space, and close any program that holds it"
        raise OutputError(f"cannot write `{output}`: {error.strerror or error}", hint) from None


def _restricting(model: ScoringModel, data: Path) -> AbstractContextManager[None]:
    """The errors of a confidential model quote no cell."""
    if not model.confidential:
        return nullcontext()
    from lmreport.confidential.errors import restricting, vocabulary

    return restricting(vocabulary([model.formula, *model.training.names, data]))


def score_file(
    saved: Path, data: Path, output: Path, jobs: int | None, stage: Callable[[str], None], advance: Advance
) -> ScoredFile:
    _check_output(output, saved, data)
    model, to_csv = read_model(saved), output.suffix.lower() == ".csv"
    encode, write = (csv_bytes, _write_csv) if to_csv else (_as_arrow, _write_parquet)
    runner = Local(jobs or min(cores(), _MOST_JOBS), advance=advance, budget=_BUDGET)
    with arithmetic(), _restricting(model, data), advising_on_new_rows():
        stage("reading the rows")
        rows, tallies = model.read(data, runner), []
        _check_output(output, *(file.reader.path for file in rows.locator.files if file.reader.path))  # of a folder

        numbers = not to_csv and rows.files[0].format not in ("parquet", "feather")

        def blocks() -> Iterator[Any]:
            for block, own in model.score(rows, encode, numbers):
                tallies.append(own)
                yield block

        stage("scoring")
        with rows.locator.placing(), _replacing(output) as staged:
            write(staged, blocks())
    total = Scored(*reduce(add, tallies))
    findings = [*left_out_findings(rows.files), *caution_findings(total.cautions, "predict")]
    if model.confidential:
        from lmreport.confidential.findings import restricted_finding

        findings = [restricted_finding(finding, "en") for finding in findings]
    return ScoredFile(model, total, tuple(findings))
