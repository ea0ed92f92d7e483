"""A few lines end each run. They go into logs, so they name a row by its number and never by its id."""

from __future__ import annotations

import sys
import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from lmreport.cli.terminal import say
from lmreport.errors import listing
from lmreport.findings import Finding
from lmreport.messages import exists, finding_message
from lmreport.pipeline.build import Built
from lmreport.results import Check, Results

_MOST_LINES = 10

_REASONS = {"primary": "primary", "selection": "selected", "criterion": "ranked best", "test": "preferred by the tests"}


def logged_message(finding: Finding, language: str) -> str:
    """A logged message names no group, and names rows by number. Older results lack the numbers."""
    if isinstance(groups := finding.values.get("groups"), list | tuple) and "grouping" in finding.values:
        return finding_message(replace(finding, values={**finding.values, "groups": ["…"] * len(groups)}), language)
    if not isinstance(finding.values.get("rows"), list | tuple):
        return finding.message
    numbers = finding.values.get("row_numbers") or ["?"] * len(finding.values["rows"])
    return finding_message(replace(finding, values={**finding.values, "rows": numbers}), language)


def _fit_line(results: Results, name: str) -> str:
    fit, selection = results.models[name].fit, results.selections.get(name)
    parts = [f"n = {fit.n:,}"]
    if fit.converged and exists(fit.deviance_explained):
        linear = exists(fit.r_squared)
        parts.append(f"R² = {fit.r_squared:.3f}" if linear else f"deviance explained = {fit.deviance_explained:.3f}")
    if fit.converged and exists(fit.r_squared_within):
        parts.append(f"within R² = {fit.r_squared_within:.3f}")
    if exists(fit.r_squared_conditional):
        parts.append(f"R² = {fit.r_squared_marginal:.3f} marginal and {fit.r_squared_conditional:.3f} conditional")
    if selection and selection.validation and exists(validated := selection.validation.cross_validated):
        metric = "R² = " if selection.validation.metric == "r_squared" else "deviance explained = "
        parts.append(f"{'' if parts[1:] else metric}{validated:.3f} when the search is cross-validated")
    return ", ".join(parts)


def _show_models(results: Results) -> None:
    many: dict[str, list[str]] = {}
    for name, model in results.models.items():
        if model.declared_as:
            many.setdefault(model.declared_as, []).append(name)
    for name, own in many.items():
        sizes = sorted({results.models[one].fit.n for one in own})
        responses = listing((results.models[one].response for one in own), 5)
        say("model:", f"{name}, for {len(own):,} {'responses' if own[1:] else 'response'}: {responses}")
        say("fit:", f"n = {sizes[0]:,}" + (f" to {sizes[-1]:,}" if sizes[1:] else ""))
    single = [one for one in results.preferred if not results.models[one.name].declared_as]
    for preferred in single[:_MOST_LINES]:
        why = _REASONS.get(preferred.reason)
        formula = textwrap.shorten(results.models[preferred.name].formula, 200, placeholder=" …")
        say("model:", f"{preferred.name}{f' ({why})' if why else ''}: {formula}")
        say("fit:", _fit_line(results, preferred.name))
    if len(single) > _MOST_LINES:
        say("model:", f"and those of {len(single) - _MOST_LINES:,} more responses, in the results")
    if results.groups:
        fitted = sum(bool(group.models) for group in results.groups.values())
        say("groups:", f"{fitted:,} of {len(results.groups):,} fitted")


def _check_text(check: Check, confidential: bool) -> str:
    absent = "hidden or missing" if confidential else "missing"
    values = (
        f"{path} is {absent if value is None else f'{value:.6g}' if isinstance(value, float) else value}"
        for path, value in check.values.items()
    )
    return f"{check.name} ({'; '.join(values)})"


def _problems(results: Results, language: str, where: str = "") -> tuple[list[str], list[str]]:
    """This returns what failed the build, and the other warnings. Models with the same finding share a line."""
    failures = [f"{where}check {_check_text(check, results.confidential)}" for check in results.failed_checks]
    warnings: list[str] = []
    models: dict[tuple[str, str], list[str]] = {}
    for finding in results.findings:
        if finding.severity == "warning" or finding.code in results.failed_on:
            names = models.setdefault((finding.code, logged_message(finding, language)), [])
            names += [finding.model] if finding.model else []
    for (code, message), names in models.items():
        more = f" and {len(names) - _MOST_LINES:,} more" if names[_MOST_LINES:] else ""
        shown = ", ".join(names[:_MOST_LINES]) + more
        line = f"{where}{shown + ': ' if names else ''}{message} [{code}]"
        (failures if code in results.failed_on else warnings).append(line)
    return failures, warnings


def _group_warnings(results: Results) -> list[str]:
    warned: dict[str, dict[str, None]] = {}
    for name, group in results.groups.items():
        for finding in group.findings if group.models else ():
            if finding.severity == "warning" and finding.code not in group.failed_on:
                warned.setdefault(finding.code, {})[name] = None
    return [f"[{code}] in {len(names):,} of the groups: {listing(names, 5)}" for code, names in warned.items()]


def _show_lines(label: str, style: str, lines: Sequence[str], prefix: str) -> None:
    for line in lines[:_MOST_LINES]:
        say(label, prefix + line, style, sys.stderr)
    if len(lines) > _MOST_LINES:
        say(label, f"{prefix}and {len(lines) - _MOST_LINES:,} more, in the results", style, sys.stderr)


def show_moved(moved: Mapping[str, str], output: Path) -> None:
    for name, kept in moved.items():
        text = f"{output / name} was edited, or not written by lmreport, and is now {output / kept}"
        say("kept:", text, "yellow", sys.stderr)


def show_problems(built: Built, output: Path, quiet: bool, prefix: str = "") -> None:
    """This prints warnings and failures. `quiet` drops the warnings, except that of a missing baseline."""
    results = built.results
    failures, warnings = _problems(results, built.language)
    for name, group in results.groups.items():
        if group.models:
            failures += _problems(group, built.language, f"group {name}: ")[0]
    no_baseline = [line for line in warnings if line.endswith("[no_baseline]")]
    others = [] if quiet else [line for line in warnings if line not in no_baseline] + _group_warnings(results)
    _show_lines("warning:", "yellow", no_baseline + others, prefix)
    _show_lines("failed:", "red", failures, prefix)
    show_moved(built.moved_aside, output)


def show_summary(built: Built, output: Path, quiet: bool) -> None:
    results = built.results
    if not quiet:
        _show_models(results)
    show_problems(built, output, quiet)
    if quiet:
        return
    outcomes = Counter(check.passed for part in (results, *results.groups.values()) for check in part.checks)
    if outcomes:
        words = {True: "passed", False: "failed", None: "skipped"}
        say("checks:", ", ".join(f"{outcomes[key]:,} {word}" for key, word in words.items() if outcomes[key]))
    for finding in results.findings:
        if (finding.code, finding.severity) == ("no_baseline", "note"):
            say("baseline:", finding.message)
    if built.changes:
        since = " since the last run that passed or was accepted" if built.baseline_replaced else ""
        say("baseline:", f"{len(built.changes.conclusions) or 'none'} of the conclusions changed{since}")
    more = f" and {extra:,} more" if (extra := len(built.written) - len(built.main_files)) else ""
    say("wrote:", ", ".join(str(output / name) for name in built.main_files) + more, "green")
