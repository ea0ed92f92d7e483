"""Results are written as JSON, and read back."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pydantic_core

from lmreport.errors import DataError
from lmreport.results.changes import changes_between
from lmreport.results.types import SCHEMA, Results

RESULTS = "results.json"

Json = dict[str, Any]


def _plain(value: Any) -> Any:
    return dict(value) if isinstance(value, Mapping) else value.tolist()


def to_bytes(results: Results) -> bytes:
    return pydantic_core.to_json(results, indent=2, inf_nan_mode="null", fallback=_plain) + b"\n"


def to_json(results: Results) -> Json:
    return dict(pydantic_core.from_json(to_bytes(results)))


def results_file(path: Path) -> Path:
    """This returns the file that a user means by this path, which may be an output folder."""
    return path / RESULTS if os.path.isdir(path) else path  # noqa: PTH112 - it never raises


def read_results(path: Path) -> Json:
    """The results are read from this file, or from this output folder."""
    path = results_file(path)
    try:
        stored = json.loads(path.read_bytes())
        if stored["schema"] > SCHEMA:
            raise DataError(f"`{path}` was written by a newer lmreport", "upgrade lmreport to read it")
        changes_between(stored, stored)
    except OSError as error:
        raise DataError(f"cannot read `{path}`: {error.strerror}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise DataError(f"`{path}` is not a whole results.json of lmreport") from None
    return dict(stored)


def results_schema() -> Json:
    from pydantic import TypeAdapter
    from pydantic.json_schema import GenerateJsonSchema

    class Nullable(GenerateJsonSchema):
        def float_schema(self, schema: Any) -> Json:
            return {"type": ["number", "null"]}

        def int_schema(self, schema: Any) -> Json:
            return {"type": ["integer", "null"]}  # a confidential run hides some counts

        def default_schema(self, schema: Any) -> Json:
            return self.generate_inner(schema["schema"])

        def field_title_should_be_set(self, schema: Any) -> bool:
            return False

    return {"$schema": Nullable.schema_dialect, **TypeAdapter(Results).json_schema(schema_generator=Nullable)}
