"""Pydantic's errors are put into the words of someone who writes specs."""

from __future__ import annotations

import re
from typing import Any, get_args, get_origin

from pydantic import ValidationError

from lmreport.errors import Key, Mistake, suggest
from lmreport.spec.fields import Null, SpecSection
from lmreport.spec.source import Source
from lmreport.spec.top_level import Spec

_NEEDS = {
    "string_type": "one value",
    "bool": "`true` or `false`",
    "int": "a whole number",
    "float": "a number",
    "finite_number": "a number",
    "dict_type": "a map of `name: value`",
    "model_type": "a map of `key: value`",
    "tuple_type": "a list",
    "too_short": "a list of at least {min_length}",
    "greater_than": "above {gt:,g}",
    "greater_than_equal": "at least {ge:,}",
    "less_than": "below {lt:,g}",
    "less_than_equal": "at most {le:,}",
}
_CLUSTERING = "for clustered errors, write `std_errors: {cluster: firm}` or `std_errors: {cluster: [firm, year]}`"


def explain(error: ValidationError, source: Source) -> list[Mistake]:
    return [source.locate(_mistake(item), item["type"] in ("extra_forbidden", "missing")) for item in error.errors()]


def _mistake(item: Any) -> Mistake:
    key = tuple(step for step in item["loc"] if step not in ("<map>", "<list>", "<text>"))
    name = next((step for step in reversed(key) if isinstance(step, str)), "spec")
    kind, given, context = item["type"], item["input"], item.get("ctx", {})
    if kind == "extra_forbidden":
        known = _keys_at(Spec, key[:-1])
        hint = _CLUSTERING if name in ("cluster", "vcov") and "std_errors" in known else suggest(name, known, "keys")
        return Mistake(f"there is no key `{name}` here", hint, key)
    if kind == "missing":
        hint = "give one, or name a model with `from`" if key[0] == "selections" and name == "formula" else ""
        if key[0] == "models" and name == "formula":
            hint = f"give `{key[1]}` one; or, if it should be a model of the spec or its base, correct its name"
        return Mistake(f"the key `{name}` is missing", hint, key)
    if kind == "refused":
        return Mistake(f"`{name}`: {context['message']}", context["hint"], key)
    if kind == "literal_error" and isinstance(given, str):
        choices = re.findall(r"'([^']*)'", context["expected"])
        hint = suggest(given, choices)
        if name == "std_errors" and not hint.endswith("?"):
            hint += f"; {_CLUSTERING}"
        return Mistake(f"`{name}`: `{given}` is not one of the choices", hint, key)
    if isinstance(given, Null):
        return Mistake(f"`{name}` cannot be `null`", "to take a key away, leave it empty or write `~`", key)
    need = _NEEDS.get(kind) or _NEEDS.get(kind.partition("_")[0])
    found = {dict: "a map", list: "a list", type(None): "empty"}.get(type(given), f"`{given}`")
    if need is None:
        return Mistake(f"`{name}` cannot be {found}", key=key)
    hint = "put quotes around text that holds `: `" if kind == "string_type" and isinstance(given, dict) else ""
    subject = f"an item of `{name}`" if kind == "model_type" and key and isinstance(key[-1], int) else f"`{name}`"
    return Mistake(f"{subject} must be {need.format(**context)}, not {found}", hint, key)


def _keys_at(annotation: Any, key: Key) -> list[str]:
    if isinstance(annotation, type) and issubclass(annotation, SpecSection):
        if not key:
            return annotation.known_keys()
        return _keys_at(annotation.model_fields[str(key[0])].annotation, key[1:])
    inner = key[1:] if get_origin(annotation) in (dict, tuple) else key
    return [name for argument in get_args(annotation) for name in _keys_at(argument, inner)]
