"""What changed between two results.json: conclusions first, then the size of each shift."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

Json = Mapping[str, Any]


@dataclass(frozen=True)
class Conclusion:
    """`old` and `new` are, by kind:

    terms: the terms that left and those that came, of the selection `subject`;
    best: the best model of the comparison `subject`;
    sign: the estimates of the coefficient `subject` in `model`;
    check: whether the check `subject` passed;
    warning: nothing, and the message of the finding whose code is `subject`.
    """

    kind: Literal["terms", "best", "sign", "check", "warning"]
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
class Changes:
    conclusions: tuple[Conclusion, ...]
    shifts: tuple[Shift, ...]  # the largest first; those that did not move are left out
    added: tuple[str, ...]  # models and groups
    removed: tuple[str, ...]
    spec_changed: bool
    data_changed: bool
    rows: tuple[int, int]  # read before, and now
    versions: Mapping[str, tuple[str | None, str | None]]  # those that differ


def _by_name(records: list[Json]) -> dict[str, Json]:
    return {record["name"]: record for record in records}


def _both(old: Json, new: Json) -> Iterator[tuple[str, Any, Any]]:
    return ((name, old[name], value) for name, value in new.items() if name in old)


def _coefficients(old: Json, new: Json) -> Iterator[tuple[str, Json, Json]]:
    for model, before, after in _both(old["models"], new["models"]):
        for _, a, b in _both(_by_name(before["coefficients"]), _by_name(after["coefficients"])):
            if a["estimate"] is not None and b["estimate"] is not None:
                yield model, a, b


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
        if _clear_sign(before) * _clear_sign(after) < 0:
            yield Conclusion("sign", after["name"], before["estimate"], after["estimate"], model)
    failed = {check["name"] for check in old["checks"] if check["passed"] is False}
    for check in new["checks"]:
        if (check["name"] in failed) != (check["passed"] is False):
            yield Conclusion("check", check["name"], check["name"] not in failed, check["passed"] is not False)

    def identity(finding: Json) -> tuple[Any, ...]:
        return finding["code"], finding["model"], finding["values"].get("group"), finding["severity"]

    known = set(map(identity, old["findings"]))
    for finding in new["findings"]:
        if finding["severity"] == "warning" and identity(finding) not in known:
            yield Conclusion("warning", finding["code"], None, finding["message"], finding["model"])


def _shifts(old: Json, new: Json) -> Iterator[Shift]:
    for model, before, after in _coefficients(old, new):
        gap, error = after["estimate"] - before["estimate"], before["std_error"]
        if abs(gap) > 1e-9 * (error or abs(before["estimate"])):
            yield Shift(model, after["name"], before["estimate"], after["estimate"], gap / error if error else None)


def changes_between(old: Json, new: Json) -> Changes:
    nothing: Json = {"models": {}, "selections": {}, "comparisons": [], "checks": [], "findings": []}
    scopes = [(None, old, new), *((name, old["groups"].get(name, nothing), one) for name, one in new["groups"].items())]
    shifts = [replace(shift, group=group) for group, a, b in scopes for shift in _shifts(a, b)]
    before, after = ([*results["models"], *results["groups"]] for results in (old, new))
    versions = old["provenance"]["versions"], new["provenance"]["versions"]
    digests = [[file["sha256"] for file in results["data"]["files"]] or results["data"] for results in (old, new)]
    return Changes(
        tuple(replace(conclusion, group=group) for group, a, b in scopes for conclusion in _conclusions(a, b)),
        tuple(sorted(shifts, key=lambda shift: -abs(shift.size or 0))),
        tuple(name for name in after if name not in before),
        tuple(name for name in before if name not in after),
        old["provenance"]["spec_sha256"] != new["provenance"]["spec_sha256"],
        digests[0] != digests[1],
        (old["data"]["rows_read"], new["data"]["rows_read"]),
        {
            name: pair
            for name in versions[0] | versions[1]
            if len(set(pair := (versions[0].get(name), versions[1].get(name)))) > 1
        },
    )
