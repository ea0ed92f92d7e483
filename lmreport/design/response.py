"""The response becomes numbers with weights, whichever way it was given."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import numpy as np

from lmreport.blocks import Array, Moments, Table, level_counts, number_text
from lmreport.design.frame import Frame
from lmreport.errors import DataError, SpecError, listing, suggest
from lmreport.families import FAMILIES, Family
from lmreport.formula import Formula, Node, deparse, evaluate, freeze
from lmreport.hints import as_yaml
from lmreport.spec import ModelSpec

_YES_AND_NO = {"true": "false", "yes": "no", "sim": "não"}
_ROUNDED = 0.005  # a proportion typed with two decimals is this far from successes / trials


@dataclass(frozen=True, eq=False)
class Response:
    label: str
    nodes: tuple[Node, ...]  # two for successes and failures
    weights: str | None = None
    event: str | None = None
    hurdle: bool = False  # whether a zero is allowed in a family that has none

    @property
    def weighted(self) -> bool:
        return self.weights is not None or len(self.nodes) == 2

    def __call__(self, table: Table) -> tuple[Array, Array, Array]:
        """A call returns y, the prior weights, and the trials behind a proportion."""
        weight = table[self.weights].values if self.weights else np.ones(len(table))
        first = evaluate(self.nodes[0], table)
        if len(self.nodes) == 2:
            trials = first.values + evaluate(self.nodes[1], table).values
            return first.values / trials, weight * trials, trials
        return first.values if self.event is None else first.codes((self.event,)) + 1.0, weight, weight

    def cases(self, table: Table, counted: bool) -> Array:
        """Each row stands for one case, unless the rows are `counted` by their weights."""
        return self(table)[1] if counted else np.ones(len(table))


def learn_response(formula: Formula, model: ModelSpec, frame: Frame) -> Response:
    family, label = FAMILIES[model.family], deparse(formula.response)
    if model.weights and frame.probe[model.weights].kind != "number":
        raise DataError(f"the weights `{model.weights}` must be numbers")
    nodes = tuple(freeze(node, frame.rows) for node in formula.responses)
    columns = [evaluate(node, frame.probe) for node in nodes]
    span = formula.response.span
    if any(column.values.ndim > 1 for column in columns):
        raise SpecError(f"the response `{label}` has several columns", span=span)
    event = None
    if family.support == "proportion" and len(nodes) == 1 and (columns[0].kind != "number" or model.event is not None):
        counts = level_counts(frame.rows, partial(evaluate, nodes[0]), most=100)
        event = _event(label, [level for level in counts if counts[level]], model.event)
    elif any(column.kind == "factor" for column in columns):
        hint = f'for two outcomes, set `family: binomial`, or count one of them: `I({label} == "level")`'
        raise DataError(f"the response `{label}` is text, and the {family.name} family needs numbers", hint, span=span)
    response = Response(label, nodes, model.weights, event, hurdle=bool(formula.zeros))
    moments = frame.rows.reduce(partial(checked_moments, response, family))
    if moments.low == moments.high and not (family.discrete and (formula.offsets or moments.low % 1)):
        value = "the same" if event else number_text(moments.low)
        message = f"the response `{label}` is {value} in all {frame.n:,} usable rows, so there is nothing to explain"
        raise DataError(message, span=span, cause=("constant", label))
    return response


def assumed_event(outcomes: list[str]) -> str | None:
    folded = {outcome.casefold().replace("nao", "não"): outcome for outcome in outcomes}
    return next((folded[yes] for yes, no in _YES_AND_NO.items() if set(folded) == {yes, no}), None)


def _event(label: str, outcomes: list[str], named: str | None) -> str:
    if len(outcomes) > 2:
        hint = f'to set one against the rest, write the response as `I({label} == "{outcomes[-1]}")`'
        raise DataError(f"a binomial response has two outcomes, and `{label}` has {listing(outcomes, 5)}", hint)
    folded = {outcome.casefold(): outcome for outcome in outcomes}
    if named is not None:
        if named not in outcomes and named.casefold() not in folded:
            raise DataError(f"the event `{named}` never occurs in `{label}`", suggest(named, outcomes, "outcomes"))
        return named if named in outcomes else folded[named.casefold()]
    if (assumed := assumed_event(outcomes)) or len(outcomes) == 1:
        return assumed or outcomes[0]
    hint = f"add `event: {as_yaml(outcomes[1])}` or `event: {as_yaml(outcomes[0])}` to the model"
    raise SpecError(f"it is not clear which outcome of `{label}` the model should count", hint)


def checked_moments(response: Response, family: Family, table: Table) -> Moments:
    """This checks that the response is within its family's range, and returns its moments."""

    def refuse(wrong: Array, values: Array, what: str, rule: str, hint: str = "") -> None:
        if wrong.any():
            at = wrong.argmax()
            raise DataError(f"{what} is {number_text(values[at])} here, but {rule}", hint, row=int(table.row[at]))

    y, _, trials = response(table)
    name, exact = f"the response `{response.label}`", family.log_likelihood is not None
    if response.weights:
        given = table[response.weights].values
        refuse(given < 0, given, f"the weight `{response.weights}`", "a weight cannot be negative")
    extreme = ~(np.abs(y) < 1e60) | ((np.abs(y) < 1e-60) & (family.support == "positive") & (y > 0))
    refuse(extreme, y, name, "that is too large or too small to fit", "rescale it under `data.derive`")
    zeros, any_number = "zeros need `zeros: hurdle`", "`family: gaussian` takes any number"
    if family.support == "positive":
        refuse(y < 0, y, name, f"the {family.name} family needs values above zero", any_number)
        hint = f"{zeros} with `family: gamma`; `family: tweedie` and `quasipoisson` also allow them"
        refuse((y == 0) & (not response.hurdle), y, name, f"the {family.name} family needs values above zero", hint)
    elif family.support == "nonnegative":
        refuse(y < 0, y, name, f"the {family.name} family has no negative values", any_number)
    elif family.support == "unit_interval":
        rule = f"the {family.name} family needs values between 0 and 1"
        refuse(y < 0, y, name, rule, any_number)
        hint = "divide a percentage by 100, as in `I(cover / 100)`; for amounts, use `family: gamma`"
        refuse(y > 1, y, name, rule, hint)
        hint = f"`family: quasibinomial` allows 0 and 1; or model `I(1 - {response.label})` with `zeros: hurdle`"
        refuse(y == 1, y, name, rule + ", and neither of those", hint)
        hint = f"{zeros}; `family: quasibinomial` also allows them"
        refuse((y == 0) & (not response.hurdle), y, name, rule + ", and neither of those", hint)
    elif family.support == "count":
        refuse(y < 0, y, name, "a count cannot be negative")
        hint = "for a rate, model the count with `offset(log(exposure))`; or use `family: tweedie` or `quasipoisson`"
        refuse(exact & (np.abs(y - np.round(y)) > 1e-7), y, name, "a count must be a whole number", hint)
    elif family.support == "proportion":
        if len(response.nodes) == 2:
            for node in response.nodes:
                count = evaluate(node, table).values
                refuse(count < 0, count, f"`{deparse(node)}`", "a count cannot be negative")
        hint = "for two codes such as 1 and 2, name the `event`; for counts, write `cbind(successes, failures)`"
        refuse((y < 0) | (y > 1), y, name, "a binomial response lies between 0 and 1", hint)
        hint = "give a proportion's number of trials as `weights`; or use `family: beta` or `quasibinomial`"
        broken = np.abs(trials - np.round(trials)) > 1e-6
        refuse(exact & broken, trials, "the number of trials", "it must be a whole number", hint)
        broken = np.abs(y - np.round(y * trials) / trials) > (_ROUNDED if len(response.nodes) == 1 else 1e-9)
        refuse(exact & broken, y, name, "that is not a whole number of successes", hint)
    return Moments.of(y)
