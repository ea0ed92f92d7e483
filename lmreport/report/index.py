"""The index is a page that lists the outcomes of many specs."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from lmreport.errors import Mistake
from lmreport.messages import Words, code, words_in
from lmreport.report.formats.templating import bundled_environment, speaking
from lmreport.results import Changes, Results

_WORST_FIRST = ("crashed", "unusable", "failed", "passed")
_MOST_REASONS = 3


@dataclass(frozen=True)
class Entry:
    """A spec that has neither `results` nor `mistakes` met a bug."""

    name: str
    results: Results | None
    changes: Changes | None
    links: Mapping[str, str]  # each file's address, by its name
    mistakes: Sequence[Mistake]


def _reason(words: Words, mistake: Mistake) -> str:
    """The index is handed on with the reports, so it gives the place of a wrong cell and not its value."""
    if (place := mistake.place) and place.line and not place.is_code:
        return words("fleet.cell", place=f"{PurePath(place.file).name}:{place.line}")
    return re.sub("`([^`]*)`", code(r"\1"), mistake.message[:1].upper() + mistake.message[1:]) + "."


def _failures(words: Words, results: Results) -> list[str]:
    """Each check or finding that failed the build is listed with the groups in which it did."""
    groups: dict[str, list[str]] = {}
    for name, part in [(None, results), *results.groups.items()]:
        reasons = [words("fleet.check", check=check.name) for check in part.failed_checks]
        reasons += [words.get(f"findings.{code}.title", code) + "." for code in part.failed_on]
        for reason in reasons:
            names = groups.setdefault(reason, [])
            if name is not None:
                names.append(name)
    return [f"{reason} {words('fleet.groups', groups=names)}" if names else reason for reason, names in groups.items()]


def _row(words: Words, entry: Entry) -> dict[str, Any]:
    parts = [entry.results, *entry.results.groups.values()] if entry.results else []
    reasons = [_reason(words, mistake) for mistake in entry.mistakes]
    if entry.results:
        reasons += _failures(words, entry.results)
        outcome = "passed" if entry.results.passed else "failed"
    else:
        outcome = "unusable" if entry.mistakes else "crashed"
    warnings = sum(f.severity == "warning" for part in parts if part.models or part.groups for f in part.findings)
    reasons = list(dict.fromkeys(reasons))
    if len(reasons) > _MOST_REASONS:
        reasons[_MOST_REASONS:] = [words("list.more", count=len(reasons) - _MOST_REASONS)]
    return {
        "name": entry.name,
        "outcome": outcome,
        "reasons": reasons,
        "warnings": warnings if parts else None,
        "changed": len(entry.changes.conclusions) if entry.changes else None,
        "links": entry.links,
    }


def index_html(entries: Sequence[Entry], language: str) -> bytes:
    """The page lists the worst outcomes first."""
    words = words_in(language)
    rows = sorted((_row(words, entry) for entry in entries), key=lambda row: _WORST_FIRST.index(row["outcome"]))
    passed = sum(row["outcome"] == "passed" for row in rows)
    return bundled_environment().get_template("index.html").render(rows=rows, passed=passed, **speaking(words)).encode()
