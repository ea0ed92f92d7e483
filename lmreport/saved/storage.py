"""A saved model is kept in a file. docs/model-format.md describes each key, and none is ever renamed or removed."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path

import numpy as np
import pydantic_core

from lmreport.bundled import VERSION
from lmreport.errors import DataError, LmreportError
from lmreport.inference import AveragedPredictor, Predicted
from lmreport.inference.original_units import Bisection, Logarithm, Transformation
from lmreport.saved.columns import read_training, write_training
from lmreport.saved.expressions import read_expression, write_expression
from lmreport.saved.model import ScoringModel
from lmreport.saved.predictors import read_predictor, write_predictor
from lmreport.saved.values import Json, Unknown, floats, texts

FORMAT = 1
_MARK = "lmreport model"
_COPY_AGAIN = "copy it again from the run's `models` folder"
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError, LmreportError)


def _write_original_units(predicted: Predicted) -> Json | None:
    if not (way := predicted.transformation):
        return None
    table = way.innermost
    return {
        "of": way.of,
        "steps": way.steps,
        "table": table and {"expression": write_expression(table.node), "x": table.x.tolist(), "y": table.z.tolist()},
        "logarithm": way.logarithm and {"of": way.logarithm.of, "base": way.logarithm.base},
        "log_smearing": float(predicted.smearing),
    }


def _read_transformation(stored: Json) -> Transformation:
    table, logarithm = stored["table"], stored["logarithm"]
    return Transformation(
        of=stored["of"],
        steps=tuple((str(operation), float(constant)) for operation, constant in stored["steps"]),
        innermost=table
        and Bisection(read_expression(table["expression"]), np.array(floats(table["x"])), np.array(floats(table["y"]))),
        logarithm=logarithm and Logarithm(logarithm["of"], float(logarithm["base"])),
    )


def _write_model(model: ScoringModel) -> Json:
    predicted, averaged, with_groups = model.predicted, model.averaged, not model.confidential
    others = zip(averaged.predictors, averaged.weights) if averaged else ()
    return {
        "name": model.name,
        "formula": model.formula,
        "confidential": model.confidential,
        "group": model.group and dict(zip(("column", "value"), model.group)),
        "needed": model.needed,
        "optional": model.optional,
        "data": write_training(model.training, [*model.needed, *model.optional]),
        "confidence": model.confidence,
        "intervals": bool(np.isfinite(predicted.confidence)),
        "ranges": [{"column": name, "min": low, "max": high} for name, (low, high) in predicted.ranges.items()],
        "original_units": _write_original_units(predicted),
        "predictor": write_predictor(predicted.predictor, with_groups),
        "averaged": [{"weight": w, "predictor": write_predictor(other, with_groups)} for other, w in others],
        "averaged_error_inflation": averaged.error_inflation if averaged else 1.0,
    }


def _read_model(stored: Json) -> ScoringModel:
    original, group, confidence = stored["original_units"], stored["group"], float(stored["confidence"])
    predicted = Predicted(
        predictor=read_predictor(stored["predictor"]),
        confidence=confidence if stored["intervals"] else np.nan,
        transformation=original and _read_transformation(original),
        smearing=float(original["log_smearing"]) if original else np.nan,
        ranges={own["column"]: (float(own["min"]), float(own["max"])) for own in stored["ranges"]},
    )
    averaged = AveragedPredictor(
        predictors=tuple(read_predictor(own["predictor"]) for own in stored["averaged"]),
        weights=tuple(float(own["weight"]) for own in stored["averaged"]),
        error_inflation=float(stored.get("averaged_error_inflation", 1)),
    )
    return ScoringModel(
        name=str(stored["name"]),
        formula=str(stored["formula"]),
        training=read_training(stored["data"]),
        needed=texts(stored["needed"]),
        optional=texts(stored["optional"]),
        predicted=predicted,
        averaged=averaged if averaged.predictors else None,
        confidence=confidence,
        group=(str(group["column"]), str(group["value"])) if group else None,
        confidential=bool(stored["confidential"]),
    )


def _json(value: object, indent: int | None = None) -> bytes:
    return pydantic_core.to_json(value, indent=indent, inf_nan_mode="strings", fallback=np.generic.item)


def _number(text: str) -> float:
    return float(text) + 0.0  # which makes −0 into 0


def checksum(model: Json) -> str:
    """The digest survives a change of spacing, of the keys' order, or of how a number is spelled."""
    plain = json.loads(_json(model), parse_int=_number, parse_float=_number)
    return hashlib.sha256(json.dumps(plain, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def to_bytes(model: ScoringModel) -> bytes:
    stored = _write_model(model)
    head = {"file": _MARK, "format": FORMAT, "lmreport": VERSION, "sha256": checksum(stored)}
    return _json({**head, "model": stored}, indent=1) + b"\n"


def _parsed(path: Path) -> Json:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise DataError(f"cannot read `{path}`: {error.strerror}", "a run writes `models/<model>.json`") from None
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError):
        if _MARK.encode() in content[:200]:
            raise DataError(f"`{path}` is damaged: it is cut short, or is no longer JSON", _COPY_AGAIN) from None
        stored = None
    if not isinstance(stored, dict) or stored.get("file") != _MARK:
        hint = "write `save: true` in the model, and run the spec: it gives `models/<model>.json`"
        raise DataError(f"`{path}` is not a saved model of lmreport", hint)
    return stored


def read_model(path: Path) -> ScoringModel:
    stored = _parsed(path)
    try:
        if stored["format"] > FORMAT:
            raise Unknown(f"format {stored['format']}")
        if checksum(stored["model"]) != stored["sha256"]:
            raise ValueError("its content has changed since it was saved")
        model = _read_model(stored["model"])
        model.check()
    except Unknown as error:
        message = f"`{path}` was saved by a newer lmreport: this version does not know {error}"
        raise DataError(message, "upgrade lmreport to read it") from None
    except _MALFORMED as error:
        cause = f"it lacks the key {error}" if isinstance(error, KeyError) else str(error).partition("\n")[0]
        raise DataError(f"`{path}` is damaged: {cause.removeprefix('error: ')}", _COPY_AGAIN) from None
    return model
