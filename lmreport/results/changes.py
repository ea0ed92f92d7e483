"""This module finds what changed between two results.json: conclusions first, then the size of each shift."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from lmreport.design import INTERCEPT

Json = Mapping[str, Any]


@dataclass(frozen=True)
class Conclusion:
    """`old` and `new` are, by kind:

    terms: the terms that left and those that came, of the selection `subject`;
    best: the best model of the comparison `subject`;
    sign: the estimates of the coefficient `subject` in `model`, whose interval excludes zero both times;
    clear, unclear: the same, where it moved far and its interval started, or stopped, excluding zero;
    model_gone, group_gone: nothing; `subject` is what the new results lack;
    check: whether the check `subject` passed;
    warning: nothing, and the finding whose code is `subject`.
    """

    kind: Literal["terms", "best", "sign", "clear", "unclear", "model_gone", "group_gone", "check", "warning"]
    subject: str
    old: Any
    new: Any
    model: str | None = None
    group: str | None = None


@dataclass(frozen=True)
class Shift:
    """`size` is in the old standard errors."""

    model: str
    coefficient: str
    old: float
    new: float
    size: float | None
    group: str | None = None


@dataclass(frozen=True)
class NewReference:
    """A factor has another reference level, or a response another event. Coefficients that it alters are left out."""

    kind: Literal["reference", "event"]
    model: str
    variable: str
    old: str
    new: str
    group: str | None = None


@dataclass(frozen=True)
class Changes:
    conclusions: tuple[Conclusion, ...]
    shifts: tuple[Shift, ...]  # the largest first; those that did not move are left out
    components: tuple[Shift, ...]  # the standard deviations and correlations of mixed models that moved
    references: tuple[NewReference, ...]
    added: tuple[str, ...]  # models and groups
    spec_changed: bool
    data_changed: bool
    rows: tuple[int, int]  # read before, and now
    versions: Mapping[str, tuple[str | None, str | None]]  # those that differ


def _by_name(records: list[Json]) -> dict[str, Json]:
    return {record["name"]: record for record in records}


def _both(old: Mapping[Any, Any], new: Mapping[Any, Any]) -> Iterator[tuple[Any, Any, Any]]:
    """This yields each key that both have, with its old and its new value."""
    return ((name, old[name], value) for name, value in new.items() if name in old)


def _new_references(model: str, old: Json, new: Json) -> Iterator[NewReference]:
    if old["event"] != new["event"] and None not in (old["event"], new["event"]) and old["response"] == new["response"]:
        yield NewReference("event", model, new["response"], old["event"], new["event"])
    for factor, before, after in _both(old["factors"], new["factors"]):
        if before[0]["name"] != after[0]["name"] and after[0]["coefficient"] is None:
            yield NewReference("reference", model, factor, before[0]["name"], after[0]["name"])


def _depends_on(reference: NewReference, term: str, terms: list[str]) -> bool:
    """A reference level defines the intercept, the factor's own terms, and those that the factor multiplies."""
    variables = {*term.split(":"), *reference.variable.split(":")}
    return reference.kind == "event" or term == INTERCEPT or any(variables <= set(t.split(":")) for t in terms)


def _paired(old: list[Json], new: list[Json]) -> Iterator[tuple[Json, Json]]:
    """Each column of the design gives its two records. Results from before `parts` can only be matched by name."""
    structured = all("parts" in row for row in (*old, *new))
    before, after = (
        {frozenset(row["parts"].items()) if structured else row["name"]: row for row in rows} for rows in (old, new)
    )
    return ((a, b) for _, a, b in _both(before, after))


def _coefficients(old: Json, new: Json) -> Iterator[tuple[str, Json, Json]]:
    """This yields the model and both records of each coefficient that means the same in both results."""
    for model, before, after in _both(old["models"], new["models"]):
        references = list(_new_references(model, before, after))
        for a, b in _paired(before["coefficients"], after["coefficients"]):
            redefined = any(_depends_on(reference, b["term"], after["terms"]) for reference in references)
            if a["estimate"] is not None and b["estimate"] is not None and not redefined:
                yield model, a, b


def _moved_far(old: Json, new: Json) -> bool:
    """Estimates moved far if they differ by over two standard errors of their difference, were they independent."""
    errors = old["std_error"], new["std_error"]
    return None not in errors and abs(new["estimate"] - old["estimate"]) > 2 * math.hypot(*errors)


def _clear_sign(coefficient: Json) -> int:
    return ((coefficient["conf_low"] or 0) > 0) - ((coefficient["conf_high"] or 0) < 0)


def _conclusions(old: Json, new: Json) -> Iterator[Conclusion]:
    for name, before, after in _both(old["selections"], new["selections"]):
        left, came = ([t for t in a["terms"] if t not in b["terms"]] for a, b in ((before, after), (after, before)))
        if left or came:
            yield Conclusion("terms", name, left, came)
    for name, before, after in _both(_by_name(old["comparisons"]), _by_name(new["comparisons"])):
        if before["best"] != after["best"]:
            yield Conclusion("best", name, before["best"], after["best"])
    for model, before, after in _coefficients(old, new):
        was, now = _clear_sign(before), _clear_sign(after)
        if was * now < 0:
            yield Conclusion("sign", after["name"], before["estimate"], after["estimate"], model)
        elif was != now and _moved_far(before, after):
            yield Conclusion("clear" if now else "unclear", after["name"], before["estimate"], after["estimate"], model)
    for name in old["models"]:
        if name not in new["models"]:
            yield Conclusion("model_gone", name, None, None)
    for name in old.get("groups", ()):
        if name not in new["groups"]:
            # A group may seem gone because it now has too few rows to be named.
            unnamed = new.get("confidential") and any(other.startswith("…") for other in new["groups"])
            yield Conclusion("group_gone", "…" if unnamed else name, None, None)
    failed = {check["name"] for check in old["checks"] if check["passed"] is False}
    for check in new["checks"]:
        if (check["name"] in failed) != (check["passed"] is False):
            yield Conclusion("check", check["name"], check["name"] not in failed, check["passed"] is not False)

    def identity(finding: Json) -> tuple[Any, ...]:
        return finding["code"], finding["model"], finding["values"].get("group"), finding["severity"]

    known = set(map(identity, old["findings"]))
    for finding in new["findings"]:
        if finding["severity"] == "warning" and identity(finding) not in known:
            yield Conclusion("warning", finding["code"], None, finding, finding["model"])


def _shifts(old: Json, new: Json) -> Iterator[Shift]:
    for model, before, after in _coefficients(old, new):
        gap, error = after["estimate"] - before["estimate"], before["std_error"]
        if abs(gap) > 1e-9 * (error or abs(before["estimate"])):
            yield Shift(model, after["name"], before["estimate"], after["estimate"], gap / error if error else None)


def _components(old: Json, new: Json) -> Iterator[Shift]:
    for model, before, after in _both(old["models"], new["models"]):
        for key, value, label in (("random", "std_dev", "sd"), ("random_correlations", "estimate", "cor")):
            for name, a, b in _both(_by_name(before.get(key, [])), _by_name(after.get(key, []))):
                if None not in (a[value], b[value]) and not math.isclose(a[value], b[value], rel_tol=1e-6):
                    yield Shift(model, f"{label}({name})", a[value], b[value], size=None)


def changes_between(old: Json, new: Json) -> Changes:
    nothing: Json = {"models": {}, "selections": {}, "comparisons": [], "checks": [], "findings": []}
    scopes = [(None, old, new), *((name, old["groups"].get(name, nothing), one) for name, one in new["groups"].items())]
    shifts = [replace(shift, group=group) for group, a, b in scopes for shift in _shifts(a, b)]
    before, after = ([*results["models"], *results["groups"]] for results in (old, new))
    was, now = old["provenance"]["versions"], new["provenance"]["versions"]
    digests = [[file["sha256"] for file in results["data"]["files"]] or results["data"] for results in (old, new)]
    references = [
        replace(reference, group=group)
        for group, a, b in scopes
        for model in _both(a["models"], b["models"])
        for reference in _new_references(*model)
    ]
    return Changes(
        conclusions=tuple(replace(found, group=group) for group, a, b in scopes for found in _conclusions(a, b)),
        shifts=tuple(sorted(shifts, key=lambda shift: -abs(shift.size or 0))),
        components=tuple(replace(shift, group=group) for group, a, b in scopes for shift in _components(a, b)),
        references=tuple(references),
        added=tuple(name for name in after if name not in before),
        spec_changed=old["provenance"]["spec_sha256"] != new["provenance"]["spec_sha256"],
        data_changed=digests[0] != digests[1],
        rows=(old["data"]["rows_read"], new["data"]["rows_read"]),
        versions={name: (was.get(name), now.get(name)) for name in was | now if was.get(name) != now.get(name)},
    )
