"""The JSON Schema of a spec, for editors."""

from __future__ import annotations

from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from lmreport.spec.models import Spec


class _Generator(GenerateJsonSchema):
    def field_is_required(self, field: Any, total: bool) -> bool:
        """Any key may come from `extends` or `from` instead."""
        return False

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def spec_schema() -> dict[str, Any]:
    return {"$schema": _Generator.schema_dialect, **Spec.model_json_schema(schema_generator=_Generator)}
