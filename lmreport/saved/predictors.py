"""This module writes and reads a `Predictor`. Any kind of model whose predictor has a line in `FORMS` can be saved."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from lmreport.design import Design
from lmreport.design.two_part import TwoPartDesign
from lmreport.families import FAMILIES, LINKS, Family, Link
from lmreport.models import Estimator, Predictor
from lmreport.models.absorbed.predictor import AbsorbedPredictor
from lmreport.models.distributional.two_part import TwoPartPredictor
from lmreport.models.mixed.grouped_fit import GroupedPredictor
from lmreport.saved.designs import read_design, write_design
from lmreport.saved.estimates import read_estimator, write_estimator
from lmreport.saved.groups import read_absorbed, read_random_effects, write_absorbed, write_random_effects
from lmreport.saved.values import Json, known, texts

Shared = tuple[Any, Family, Link, Estimator, float]  # the fields of every predictor, in order


@dataclass(frozen=True)
class StoredForm:
    """A form says how to write and read what one class of predictor adds to the fields that all have."""

    predictor: type[Predictor]
    write: Callable[[Any, bool], Json]  # given the predictor, and whether it may keep each group's effect
    read: Callable[[Json, Shared], Predictor]


FORMS = {
    "linear": StoredForm(Predictor, lambda predictor, with_groups: {}, lambda stored, shared: Predictor(*shared)),
    "random_effects": StoredForm(
        GroupedPredictor,
        lambda predictor, with_groups: write_random_effects(predictor.effects, with_groups),
        lambda stored, shared: GroupedPredictor(*shared, read_random_effects(stored)),
    ),
    "absorbed": StoredForm(
        AbsorbedPredictor, write_absorbed, lambda stored, shared: AbsorbedPredictor(*shared, **read_absorbed(stored))
    ),
    "two_part": StoredForm(
        TwoPartPredictor,
        lambda predictor, with_groups: {"zeros": predictor.zeros, "parts": _write_form(predictor.linear, with_groups)},
        lambda stored, shared: TwoPartPredictor(*shared, stored["zeros"], _read_form(stored["parts"], shared)),
    ),
}
_NAMES = {form.predictor: name for name, form in FORMS.items()}


def _write_form(predictor: Predictor, with_groups: bool) -> Json:
    name = _NAMES[type(predictor)]
    return {"kind": name, **FORMS[name].write(predictor, with_groups)}


def _read_form(stored: Json, shared: Shared) -> Predictor:
    form: StoredForm = known(FORMS, stored["kind"], "kind of model")
    return form.read(stored, shared)


def _write_designs(design: Design) -> Json:
    if isinstance(design, TwoPartDesign):
        return {"design": write_design(design.mean), "zero_design": write_design(design.zero), "extra": design.extra}
    return {"design": write_design(design)}


def _read_designs(stored: Json) -> Design:
    mean = read_design(stored["design"])
    if "zero_design" not in stored:
        return mean
    zero = read_design(stored["zero_design"])
    design = TwoPartDesign(
        formula=replace(mean.formula, zeros=zero.formula),
        response=mean.response,
        variables={**mean.variables, **zero.variables},
        offsets=mean.offsets,
        probe=mean.probe,
        extra=texts(stored["extra"]),
    )
    vars(design).update(mean=mean, zero=zero)
    return design


def write_predictor(predictor: Predictor, with_groups: bool) -> Json:
    return {
        "family": predictor.family.name,
        "parameters": {name: float(value) for name, value in predictor.family.parameters.items()},
        "link": predictor.link.name,
        "dispersion": float(predictor.dispersion),
        **_write_designs(predictor.design),
        "estimates": write_estimator(predictor.estimator),
        "form": _write_form(predictor, with_groups),
    }


def read_predictor(stored: Json) -> Predictor:
    parameters = {name: float(value) for name, value in stored["parameters"].items()}
    family, link = known(FAMILIES, stored["family"], "family").at(**parameters), known(LINKS, stored["link"], "link")
    shared = _read_designs(stored), family, link, read_estimator(stored["estimates"]), float(stored["dispersion"])
    return _read_form(stored["form"], shared)
