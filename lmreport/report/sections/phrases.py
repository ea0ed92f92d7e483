"""The sentences about a model share these phrases for values, steps and differences."""

from __future__ import annotations

import math

from lmreport.messages import decimals_for, decimals_of, emphasis
from lmreport.plot_data import Contrast, Scale
from lmreport.report.context import with_unit
from lmreport.report.model_view import ModelView
from lmreport.report.names import is_number

_ANSWERS = ("true", "false", "yes", "no", "sim", "não")


def _amount(model: ModelView, number: str, unit: str) -> str:
    """A change in a percentage is given in points, so that it does not read as a relative change."""
    if unit == "%":
        return model.words("change.points", amount=number, count=1 if number == "1" else 2)
    return with_unit(number, unit)


def is_code(level: str) -> bool:
    """A level such as 1 or "yes" is a code, since it says nothing without its variable's name."""
    return is_number(level) or level.casefold() in _ANSWERS


def value(model: ModelView, scale: Scale, at: str | float) -> str:
    """A level of several words is quoted, so that it does not run into the sentence."""
    text = model.context.value(scale, at)
    return model.words("names.quoted", level=text) if scale.levels and " " in text else text


def per_step(model: ModelView, scale: Scale, step: float) -> str:
    words, names = model.words, model.context.names
    unit = names.unit(scale.name)
    if step == 1 and not scale.date and len(unit) > 3 and unit.endswith("s"):  # a plural, such as "years"
        return words("conditions.one", name=emphasis(names.variable(scale.name, unit=True)))
    key = "days" if scale.date else "step" if unit and step != 1 else "units"
    return words(f"conditions.{key}", amount=_amount(model, words.short(step), unit), step=step)


def difference(model: ModelView, contrast: Contrast, unit: str, clear: bool) -> tuple[str, str, str]:
    """This returns the change and its limits. A clear change has its direction in words, and limits without a sign."""
    words, decimals = model.words, decimals_for(contrast.estimate, contrast.std_error)
    if not model.result.has_errors:  # nothing vouches for a third digit of a shrunken estimate
        decimals = min(decimals, decimals_of(contrast.estimate, 2))
    sign = math.copysign(1, contrast.estimate) if clear else 1
    size, *limits = (sign * number for number in (contrast.estimate, contrast.low, contrast.high))
    low, high = (words.apart(limit, decimals, 0) for limit in sorted(limits))
    amount = _amount(model, words.fixed(size, decimals), unit)
    key = "difference" if not clear else "higher" if sign > 0 else "lower"
    return words(f"change.{key}", amount=amount), low, high
