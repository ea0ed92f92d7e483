"""A file or a dict becomes a Spec, through `extends`, `--set` and `from`."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from pathlib import Path, PurePath
from typing import Any

from pydantic import TypeAdapter, ValidationError

from lmreport import limits
from lmreport.encoding import detect_encoding
from lmreport.errors import Key, Mistake, Place, SpecError, suggest
from lmreport.spec.explain import explain
from lmreport.spec.fields import Null
from lmreport.spec.models import ModelSpec
from lmreport.spec.source import Origin, Source, YamlDocument
from lmreport.spec.top_level import Spec
from lmreport.spec.yaml_reader import read_yaml

Origins = dict[Key, Origin]
Layer = tuple[dict[str, Any], Origins]
_INFERENCE = ("hypotheses", "trends", "crude", "anova", "intervals")


def load_spec(
    spec: str | os.PathLike[str] | Mapping[str, Any], settings: Sequence[str] = ()
) -> tuple[Spec, Source, list[Mistake]]:
    """This returns the spec without any key that is wrong, and the mistakes in those keys.

    Leaving them out lets the caller go on to find the mistakes that need the data. Where that is not possible,
    this raises.
    """
    texts: list[bytes] = []
    if isinstance(spec, Mapping):
        name, folder = "spec", Path()
        texts.append(json.dumps(_copy(spec), default=str).encode())
        layer = _extended(_spelled_out((_copy(spec), {})), folder, (), texts)
    else:
        name, folder = Path(spec).stem, Path(spec).parent
        layer = _read(Path(spec), (), None, texts)
    digest = hashlib.sha256(b"\0".join([*texts, *map(os.fsencode, settings)])).hexdigest()
    for setting in settings:
        layer = _merged(layer, _setting(setting, layer[0]))
    content, origins = _copy(layer[0]), layer[1]
    source = Source(name, folder.absolute(), origins, layer[0], digest)
    mistakes = [source.locate(mistake) for mistake in _copy_from_models(content, origins)]
    for _ in range(2):
        try:
            return Spec.model_validate(content), source, mistakes
        except ValidationError as error:
            found = explain(error, source)
        mistakes += found
        if not all([_remove(content, mistake.key or ()) for mistake in found]):  # noqa: C419
            break
    raise SpecError.of(mistakes)


def _copy(value: Any, depth: int = 0) -> Any:
    if depth > limits.SPEC_DEPTH:
        raise SpecError(f"the spec is nested more than {limits.SPEC_DEPTH} deep")
    if isinstance(value, Mapping):
        return {str(key): _copy(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_copy(item, depth + 1) for item in value]
    return str(value) if isinstance(value, PurePath) else value


def _remove(content: Any, key: tuple[Any, ...]) -> bool:
    """This removes the innermost key that holds a mistake, and returns whether the spec can do without it.

    A model keeps an empty formula, so that its name is known.
    """
    key = tuple(takewhile(lambda step: isinstance(step, str), key))
    if key in ((), ("data",)):
        return False
    whole_model = key[0] in ("models", "selections") and len(key) > 1 and key[2:] in ((), ("formula",))
    key = key[:2] if whole_model else key
    for step in key[:-1]:
        content = content.get(step) if isinstance(content, dict) else None
    if isinstance(content, dict) and whole_model:
        content[key[-1]] = {"formula": ""}
    elif isinstance(content, dict):
        content.pop(key[-1], None)
    return True


def _read(path: Path, visiting: tuple[Path, ...], named_at: Place | None, texts: list[bytes]) -> Layer:
    try:
        with path.open("rb") as file:
            raw = file.read(limits.SPEC_BYTES + 1)
    except (OSError, ValueError) as error:
        raise SpecError(f"cannot read the spec `{path}`: {getattr(error, 'strerror', error)}", place=named_at) from None
    if path.resolve() in visiting or len(visiting) > limits.EXTENDS_DEPTH:
        chain = " → ".join(file.name for file in (*visiting, path))
        raise SpecError(f"`extends` goes round in a circle, or too deep: {chain}", place=named_at)
    if len(raw) > limits.SPEC_BYTES:
        raise SpecError(f"`{path}` is past the limit of {limits.SPEC_BYTES:,} bytes for a spec")
    texts.append(raw)
    if not (encoding := detect_encoding(raw)):
        raise SpecError(f"`{path}` is not text", "save the spec as UTF-8")
    text = re.sub(r"\r\n?", "\n", raw.decode(encoding).removeprefix("\ufeff")).replace("\N{NO-BREAK SPACE}", " ")
    content, origins = read_yaml(YamlDocument(str(path), text, path.parent.absolute()))
    if not isinstance(content, dict):
        raise SpecError(
            f"`{path}` is not a spec", "a spec has the keys `data:` and `models:`; `lmreport init` writes one"
        )
    return _extended(_spelled_out((content, origins)), path.parent, (*visiting, path.resolve()), texts)


def _section(content: dict[str, Any], key: str) -> dict[str, Any]:
    return content[key] if isinstance(content.get(key), dict) else {}


def _spelled_out(layer: Layer) -> Layer:
    """`data: file` and `name: formula` are expanded, so that they merge with the long forms."""
    content, origins = layer
    models = _section(content, "models")
    short: list[tuple[dict[str, Any], Key, str]] = [(content, ("data",), "path")]
    for holder, key, long in short + [(models, ("models", name), "formula") for name in models]:
        if isinstance(value := holder.get(str(key[-1])), str) and not isinstance(value, Null):
            holder[str(key[-1])] = {long: value}
            if key in origins:
                origins[(*key, long)] = origins[key]
    return layer


def _extended(layer: Layer, folder: Path, visiting: tuple[Path, ...], texts: list[bytes]) -> Layer:
    content, origins = layer
    if not isinstance(base := content.get("extends"), str) or isinstance(base, Null):
        return layer
    del content["extends"]
    origin = origins.get(("extends",))
    return _merged(_read(folder / base, visiting, origin.place() if origin else None, texts), layer)


def _merged(base: Layer, over: Layer) -> Layer:
    def merge(old: Any, new: Any, key: Key) -> Any:
        if not (isinstance(old, dict) and isinstance(new, dict)):
            return new
        both = old | {name: merge(old.get(name), value, (*key, name)) for name, value in new.items()}
        # An empty value takes away what the base had.
        return {name: value for name, value in both.items() if not (name in old and value is None)}

    def replaced(key: Key) -> bool:
        """A key is replaced if it is within a list that gave way to one item, written without its list."""
        lists = (key[:i] for i, step in enumerate(key) if isinstance(step, int))
        return any(own in over[1] and over[1][own].scalar is not None for own in lists)

    kept = {key: origin for key, origin in base[1].items() if not replaced(key)}
    return merge(base[0], over[0], ()), kept | over[1]


def _setting(text: str, content: dict[str, Any]) -> Layer:
    """`--set a.b=value` becomes a layer. A number picks a list's item, from 1; quotes keep a name's dots."""
    dotted, equals, value = text.partition("=")
    steps = [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|([^.]+)', dotted.strip())]
    if not (equals and steps) or steps[0] == "extends":
        raise SpecError(f"`--set {text}` sets nothing", "write `--set key.path=value`, for any key but `extends`")
    key: list[Any] = []
    holders: list[Any] = [content]
    for step in steps:
        holder = holders[-1]
        if isinstance(holder, list) and not (step.isdecimal() and 1 <= int(step) <= len(holder)):
            raise SpecError(f"`--set {text}` picks no item of the list", f"number them from 1 to {len(holder)}")
        key.append(int(step) - 1 if isinstance(holder, list) else step)
        holders.append(
            holder[key[-1]] if isinstance(holder, list) else holder.get(step) if isinstance(holder, dict) else None
        )
    new, origins = read_yaml(YamlDocument(f"--set {dotted}", value, Path.cwd()), tuple(key))
    for length in range(len(key) - 1, -1, -1):
        at, holder = key[length], holders[length]
        if isinstance(at, int):
            item = _merged(({"": holder[at]}, {}), ({"": new}, {}))[0].get("")
            new = [*holder[:at], item, *holder[at + 1 :]]
        else:
            new = {at: new}
        if length and holder is None:
            origins[tuple(key[:length])] = origins[tuple(key)]
    return _spelled_out((new, origins))


def _is_penalized(selection: dict[str, Any]) -> bool:
    """A selection's result is penalized if it is a lasso that is not refitted. A wrong `refit` is reported later."""
    try:
        return selection.get("method") == "lasso" and not TypeAdapter(bool).validate_python(selection.get("refit") or 0)
    except ValidationError:
        return False


def _without_inference(model: dict[str, Any]) -> dict[str, Any]:
    """The model loses the keys that need standard errors. Clusters stay, since they shape the folds."""
    kept = {key: value for key, value in model.items() if key not in _INFERENCE}
    if not isinstance(kept.get("std_errors"), dict):
        kept.pop("std_errors", None)
    if means := kept.get("means"):
        listed = means if isinstance(means, list | tuple) else [means]
        kept["means"] = [asked.get("of", asked) if isinstance(asked, dict) else asked for asked in listed]
    return kept


def _copy_from_models(content: dict[str, Any], origins: Origins) -> list[Mistake]:
    """Each selection gets the keys of the model that it is `from`, and their origins."""
    models, selections = _section(content, "models"), _section(content, "selections")
    mistakes = []
    for name, selection in selections.items():
        if not isinstance(selection, dict) or not isinstance(base := selection.get("from"), str):
            continue
        if base not in models:  # it may be one response of a model, which is checked with the formulas
            base = max((whole for whole in models if base.startswith(f"{whole}/")), key=len, default=base)
        if not isinstance(model := models.get(base), dict):
            message, hint = f"there is no model `{base}` to select from", suggest(base, models, "models")
            if base in selections and base != name:
                message = f"`{base}` is a selection, and `from` names a model"
                hint = "put the largest formula under `models`, and select from that"
            mistakes.append(Mistake(message, hint, ("selections", name, "from")))
            selection.setdefault("formula", "")
            continue
        if _is_penalized(selection):
            model = _without_inference(model)
        for key in ModelSpec.known_keys():
            if key in model and key not in selection and key != "description":
                selection[key] = _copy(model[key])
                copied = [(old, origin) for old, origin in origins.items() if old[:3] == ("models", base, key)]
                origins.update({("selections", name, *old[2:]): origin for old, origin in copied})
    return mistakes
