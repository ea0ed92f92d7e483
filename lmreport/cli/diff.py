"""A diff says what changed between two results, in Markdown that reads well in a terminal and in a pull request."""

from __future__ import annotations

from lmreport.cli.summary import logged_message
from lmreport.findings import Finding
from lmreport.results import Changes, Conclusion

_MOST_SHIFTS = 15


def _code(text: object) -> str:
    """A user's text is set as code, so that Markdown leaves it alone."""
    line = " ".join(str(text).split())
    return f"`` {line} ``" if "`" in line else f"`{line}`"


def _sentence(change: Conclusion) -> str:
    subject, model = _code(change.subject), f" in {_code(change.model)}" if change.model else ""
    old, new = change.old, change.new
    match change.kind:
        case "terms":
            moves = (f"{verb} {', '.join(map(_code, own))}" for verb, own in (("drops", old), ("adds", new)) if own)
            return f"The selection {subject} now {' and '.join(moves)}."
        case "best":
            return f"The best model of {subject} is now {_code(new or 'none')}; it was {_code(old or 'none')}."
        case "sign":
            return f"The coefficient {subject}{model} changed sign, from {old:.4g} to {new:.4g}."
        case "clear" | "unclear":
            interval = f"its interval now {'excludes' if change.kind == 'clear' else 'includes'} zero"
            return f"The coefficient {subject}{model} moved from {old:.4g} to {new:.4g}, and {interval}."
        case "model_gone" | "group_gone":
            return f"The {change.kind.removesuffix('_gone')} {subject} is gone."
        case "check":
            return f"The check {subject} now {'passes' if new else 'fails'}."
    finding = Finding(change.subject, "warning", values=new["values"], message=new["message"])
    return f"New warning {subject}{model}: {logged_message(finding, 'en')}"


def _item(change: Conclusion) -> str:
    return "- " + ("" if change.group is None else f"Group {_code(change.group)}: ") + _sentence(change)


def _model(name: str, group: str | None) -> str:
    return _code(name) + ("" if group is None else f" in {_code(group)}")


def _shifts(changes: Changes) -> list[str]:
    if not (changes.shifts or changes.components):
        return ["No coefficient moved."]
    lines = [
        "| model | coefficient | before | after | shift in standard errors |",
        "| --- | --- | ---: | ---: | ---: |",
    ]
    for shift in (*changes.shifts[:_MOST_SHIFTS], *changes.components):
        size = "" if shift.size is None else f"{shift.size:+.2f}" if abs(shift.size) >= 0.005 else "under 0.01"
        cells = _model(shift.model, shift.group), _code(shift.coefficient), f"{shift.old:.4g}", f"{shift.new:.4g}", size
        lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    if len(changes.shifts) > _MOST_SHIFTS:
        lines += ["", f"{len(changes.shifts) - _MOST_SHIFTS:,} more moved by less."]
    return lines


def diff_text(changes: Changes) -> str:
    if count := len(changes.conclusions):
        heading = f"**{count} {'conclusions' if count > 1 else 'conclusion'} changed.**"
        lines = [heading, "", *map(_item, changes.conclusions), ""]
    else:
        lines = ["**No conclusion changed.**", ""]
    for new in changes.references:
        what = "reference level" if new.kind == "reference" else "event"
        lines += [
            f"In {_model(new.model, new.group)}, the {what} of {_code(new.variable)} was {_code(new.old)} and is now "
            f"{_code(new.new)}. The coefficients that depend on it were not compared.",
            "",
        ]
    lines += [*_shifts(changes), ""]
    if changes.added:
        lines.append(f"- New: {', '.join(map(_code, changes.added))}")
    rows = "" if len(set(changes.rows)) == 1 or None in changes.rows else " ({:,} rows, now {:,})".format(*changes.rows)
    versions = ", ".join(f"{name} {old} to {new}" for name, (old, new) in changes.versions.items())
    lines += [
        f"- Spec: {'changed' if changes.spec_changed else 'same'}",
        f"- Data: {'changed' + rows if changes.data_changed else 'same'}",
        f"- Versions: {versions or 'same'}",
    ]
    return "\n".join(lines)
