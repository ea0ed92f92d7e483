"""`lmreport init` writes a first spec, from a data file or from a bundled example."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import yaml

from lmreport import bundled
from lmreport.blocks import Local, Table, sample
from lmreport.data import ColumnSummary, DataSource, describe, open_data
from lmreport.design.frame import SAMPLE_ROWS
from lmreport.design.response import assumed_event
from lmreport.errors import DataError, OutputError, SpecError, suggest
from lmreport.formula import quote
from lmreport.spec import DataSpec, Source

_MOST_LEVELS = 20
_MOST_MISSING = 0.2
_ROWS_PER_COEFFICIENT = 5
_ROWS_PER_PLANNED_COEFFICIENT = 1.5  # an experiment is designed to estimate its blocks and treatments from few rows
_ID_NAME = re.compile(r"(^|[\W_]|study|subj|subject|patient|person|case)id$", re.IGNORECASE)
_BLOCK_NAME = re.compile(
    r"(?<![^\W\d_])(blocks?|blk|blocos?|bloque|reps?|replicate|replication|repeti[cç][aã]o|batch|lote)(?![^\W\d_])",
    re.IGNORECASE,
)

_SPEC = """\
# Run it with: lmreport run {file}
title: {title}

data:
  path: {path}
{id}  # filter: {example}      # the rows to keep
  # columns:                   # labels, units, levels and limits
  #   {response}: {{label: A name for the report, unit: kg}}

models:
  full:
    formula: {formula}
{family}{left_out}{selection}
# checks:                      # a false one gives exit status 1
#   - models.full.fit.n >= {rows}

report:
  formats: [html]              # also pdf and docx
"""
_SELECTION = """
# Search among the terms of `full`. The search is repeated on resamples, to show how far to trust it.
selections:
  final:
    from: full
    method: stepwise           # or forward, backward, minimal, best_subset
    criterion: aic
"""


def examples() -> list[str]:
    return sorted(path.stem for path in bundled.PIPELINES.glob("*.yaml"))


def _create(files: Mapping[Path, bytes]) -> None:
    try:
        for path, content in files.items():
            if path.exists() and path.read_bytes() != content:
                raise OutputError(f"`{path}` already exists", "move it away, or choose another place with `--output`")
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    except OSError as error:
        raise OutputError(f"cannot write `{error.filename}`: {error.strerror}") from None


def _target(output: Path | None, stem: str) -> Path:
    return output if output and output.suffix in (".yaml", ".yml") else (output or Path()) / f"{stem}.yaml"


def copy_example(name: str, output: Path | None) -> Path:
    if name not in examples():
        raise SpecError(f"there is no example `{name}`", suggest(name, examples(), "examples"))
    target, text = _target(output, name), (bundled.PIPELINES / f"{name}.yaml").read_text("utf-8")
    paths = re.findall(r"\.\./examples/data/\S+", text)
    data = {target.with_name(Path(path).name): (bundled.PIPELINES / path).read_bytes() for path in paths}
    _create({target: text.replace("../examples/data/", "").encode(), **data})
    return target


def _yaml(value: str) -> str:
    """The value is written as YAML, without quotes if it reads back the same that way."""
    try:
        plain = yaml.safe_load(f"key: {value}") == {"key": value}
    except (yaml.YAMLError, ValueError):
        plain = False
    return value if plain else json.dumps(value, ensure_ascii=False)


def _readable(data: DataSource, names: list[str], reasons: dict[str, str]) -> list[str]:
    """The columns that load are found by halving, and returned. The others' mistakes go into `reasons`."""
    try:
        data.load(names, seed=1)
    except DataError as error:
        if len(names) > 1:
            half = len(names) // 2
            return _readable(data, names[:half], reasons) + _readable(data, names[half:], reasons)
        reasons[names[0]] = error.mistakes[0].message
        return []
    return names


def _family(response: ColumnSummary, values: Table) -> str:
    outcomes = list(values[response.name].counts())
    if len(outcomes) == 2:
        known = assumed_event(outcomes) or outcomes == ["0", "1"]
        event = f"    event: {_yaml(max(outcomes))}      # the outcome to count; or {min(outcomes)!r}\n"
        return "    family: binomial\n" + ("" if known else event)
    if response.n_levels or len(outcomes) < 2:
        raise DataError(f"a response holds numbers that vary, or two outcomes, and `{response.name}` does not")
    counts = response.min >= 0 and not (values[response.name].values % 1 > 0).any()
    others = "for counts: poisson or negative_binomial" if counts else "if positive and skewed: gamma"
    return f"    family: gaussian           # {others}\n"


def _reason_to_omit(column: ColumnSummary, rows: int) -> str:
    if column.missing > _MOST_MISSING * rows:
        return f"{column.missing:,} missing values"
    if column.n_levels == 1 or column.min == column.max:
        return "the same in every row"
    return f"{column.n_levels:,} levels" if column.n_levels > min(_MOST_LEVELS, rows / 2) else ""


def _is_numbered_category(column: ColumnSummary, drawn: Table) -> bool:
    """Repeated whole numbers stand for blocks if the column's name says so, or they are a balanced run 1, 2, 3."""
    values = drawn[column.name]
    if values.kind != "number":
        return False
    codes, counts = np.unique(values.values[~values.missing()], return_counts=True)
    if len(codes) < 3 or (codes % 1).any() or counts.mean() < 2:
        return False
    balanced_run = len(codes) <= _MOST_LEVELS and codes[0] == 1 and codes[-1] == len(codes) and np.ptp(counts) == 0
    return bool(balanced_run or _BLOCK_NAME.search(column.name))


def _terms(
    columns: Sequence[ColumnSummary], drawn: Table, rows: int, reasons: dict[str, str]
) -> tuple[list[str], list[str]]:
    """This returns the formula's terms, and those that are blocks. `reasons` gets why other columns are left out."""
    terms: list[str] = []
    blocks, width = [], 1
    has_blocks = any(_BLOCK_NAME.search(column.name) for column in columns)
    for column in columns:
        numbered = _is_numbered_category(column, drawn)
        counts = list(drawn[column.name].counts().values()) if numbered or column.n_levels else []
        is_block = bool(counts and _BLOCK_NAME.search(column.name))
        planned = bool(counts) and (has_blocks or len(set(counts)) == 1)
        size = max(1, len(counts) - 1)
        reason = _reason_to_omit(column, rows)
        needed = (width + size) * (_ROWS_PER_PLANNED_COEFFICIENT if planned else _ROWS_PER_COEFFICIENT)
        if not reason and (terms or numbered) and needed > rows:
            reason = "too few rows for more terms"
        if reason:
            reasons[column.name] = reason
            continue
        terms.append(f"factor({quote(column.name)})" if numbered else quote(column.name))
        width += size
        if is_block:
            blocks.append(terms[-1])
    return terms, blocks


def _path_from(folder: Path, file: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # on Windows, no relative path leads to another drive
        return file.absolute().as_posix()


def write_starter(file: Path, response: str, output: Path | None) -> Path:
    target = _target(output, re.sub(r"[^\w-]+", "-", file.name.split(".")[0]).strip("-") or "spec")
    data = open_data(DataSpec(path=str(file)), Source("", Path(), {}, {}), [response], Local(1))
    if response not in data.names:
        raise DataError(f"the data has no column `{response}`", suggest(response, data.names, "columns"))
    data.load([response], seed=1)
    reasons: dict[str, str] = {}
    dataset = data.load(_readable(data, list(data.names), reasons), seed=1)
    rows = dataset.rows_read
    drawn = sample(dataset.rows, rows, SAMPLE_ROWS, seed=1)
    columns = describe(dataset.rows, list(dataset.columns), rows, drawn, None).overall
    family = _family(columns.pop(response), drawn)
    label = next((name for name, column in columns.items() if _labels_rows(column, drawn, rows)), None)
    terms, blocks = _terms([column for name, column in columns.items() if name != label], drawn, rows, reasons)
    keep = f"    keep: {json.dumps(blocks, ensure_ascii=False)}\n" if blocks else ""
    text = _SPEC.format(
        file=target.name,
        title=_yaml(f"What explains {response}"),
        path=_yaml(_path_from(target.parent, file)),
        id=f"  id: {_yaml(label)}      # labels rows in figures and findings\n" if label else "",
        example=json.dumps(f"!is.na({quote(response)})", ensure_ascii=False),
        response=_yaml(response),
        formula=_yaml(f"{quote(response)} ~ {' + '.join(terms) or '1'}"),
        family=family,
        left_out="".join(
            "    # " + " ".join(f"Left out {name}: {reason}".split()) + "\n" for name, reason in reasons.items()
        ),
        selection=_SELECTION + keep if len(terms) - len(blocks) > 1 else "",
        rows=rows // 2,
    )
    _create({target: text.encode()})
    return target


def _labels_rows(column: ColumnSummary, drawn: Table, rows: int) -> bool:
    """A column labels rows if it differs in every row, and is text, or whole numbers under a name such as `id`."""
    values = drawn[column.name]
    if values.kind == "number" and _ID_NAME.search(column.name):
        return len(np.unique(values.values)) == len(drawn) and not (values.values % 1).any()
    counted = (column.min, column.max) == (1, rows) and re.search(r"(^|[\W_])(row|obs)$", column.name, re.IGNORECASE)
    return column.n_levels >= min(rows, SAMPLE_ROWS) or bool(counted)
