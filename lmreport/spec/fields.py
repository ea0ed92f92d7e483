"""A spec has these kinds of value. YAML hands over text as typed, and each key decides what that text means."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Collection
from functools import partial
from pathlib import PurePath
from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    Tag,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import PydanticCustomError

from lmreport.blocks import number_text
from lmreport.errors import suggest

T = TypeVar("T")

# Keys that hold a name or a level, where `null` is text like any other. Elsewhere it leaves the key out.
_NAMING = {"by", "id", "describe_by", "reference", "event", "weights", "cluster", "from", "group", "name", "sheet"}


class Null(str):
    """This text stands for an unquoted `null`."""


def refusal(message: str, hint: str = "") -> PydanticCustomError:
    return PydanticCustomError("refused", "{message}", {"message": message, "hint": hint})


class SpecSection(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _leave_out_nulls(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        known = cls.known_keys()
        return {
            key: value
            for key, value in given.items()
            if key not in known or not (value is None or (isinstance(value, Null) and key not in _NAMING))
        }

    @classmethod
    def known_keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    def gives(self, key: str) -> bool:
        return key in self.model_fields_set


def _form_of(value: Any) -> str:
    if isinstance(value, dict | SpecSection):
        return "<map>"
    return "<list>" if isinstance(value, list | tuple) else "<text>"


# A key that takes several forms is validated as the form that was given, so a mistake is reported for that one alone.
BY_FORM = Discriminator(_form_of)
AsText = Annotated[T, Tag("<text>")]
AsList = Annotated[T, Tag("<list>")]
AsMap = Annotated[T, Tag("<map>")]


def _as_text(value: Any) -> Any:
    """What a Python caller gave is written as it would have been typed."""
    value = value.item() if isinstance(value, np.number | np.bool_) else value
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        return number_text(value)
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    return str(value) if isinstance(value, int | PurePath) or hasattr(value, "isoformat") else value


def _as_whole(value: Any) -> Any:
    try:
        return float(value) if isinstance(value, str) and not value.isdigit() else value
    except ValueError:
        return value


def _one_of(known: Collection[str], value: str) -> str:
    if value not in known:
        raise refusal(f"`{value}` is not one of the choices", suggest(value, known))
    return value


def one_of(known: Collection[str]) -> tuple[AfterValidator, WithJsonSchema]:
    """These annotations limit text to a registry's names."""
    return AfterValidator(partial(_one_of, known)), WithJsonSchema({"enum": list(known)})


def shorthand(expand: Callable[[Any], Any], accepted: Any) -> BeforeValidator:
    """The annotation spells out a short form. The JSON Schema offers the `accepted` types."""
    return BeforeValidator(expand, json_schema_input_type=accepted)


def listed(item: Any) -> BeforeValidator:
    """The annotation lets a list be written as its one item."""
    return shorthand(lambda value: value if isinstance(value, list | tuple) else [value], list[item] | item)


Text = Annotated[str, BeforeValidator(_as_text), WithJsonSchema({"type": ["string", "number", "boolean", "null"]})]
File = Annotated[str, BeforeValidator(lambda value: str(value) if isinstance(value, PurePath) else value)]
Whole = Annotated[int, BeforeValidator(_as_whole)]
Level = Annotated[float, Field(gt=0, lt=1)]
Texts = Annotated[tuple[Text, ...], listed(Text)]
