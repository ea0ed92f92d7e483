"""This module makes the JSON Schema of a spec, for editors."""

from __future__ import annotations

import ast
import inspect
from itertools import pairwise
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from lmreport.spec.fields import SpecSection
from lmreport.spec.top_level import Spec


def _descriptions(section: type[SpecSection]) -> dict[str, str]:
    """A key is described by the docstring under it. Pydantic can find these, but would read the source in every run."""
    found = {}
    for owner in reversed(section.__mro__[: section.__mro__.index(SpecSection)]):
        (definition,) = ast.parse(inspect.getsource(owner)).body
        for statements in pairwise(ast.iter_child_nodes(definition)):
            match statements:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[section.model_fields[name].alias or name] = inspect.cleandoc(text)
    return found


class _Generator(GenerateJsonSchema):
    def model_schema(self, schema: Any) -> dict[str, Any]:
        generated = super().model_schema(schema)
        for key, description in _descriptions(schema["cls"]).items():
            generated["properties"][key]["description"] = description
        return generated

    def field_is_required(self, field: Any, total: bool) -> bool:
        """Any key may come from `extends` or `from` instead."""
        return False

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def spec_schema() -> dict[str, Any]:
    return {"$schema": _Generator.schema_dialect, **Spec.model_json_schema(schema_generator=_Generator)}
