"""This section says what changed since the baseline: conclusions first, then the size of each shift."""

from __future__ import annotations

from collections.abc import Iterator

from lmreport.messages import ABSENT, code, strong
from lmreport.report.context import Context
from lmreport.report.document import Alert, Paragraph, ReportBlock, ReportTable, Row
from lmreport.report.without_errors import without_empty_columns
from lmreport.results import Changes, Conclusion

_MOST = 20


def _conclusion(context: Context, change: Conclusion) -> Alert:
    words = context.words
    values = {"subject": change.subject, "old": change.old, "new": change.new}
    if change.kind == "terms":
        sides = (("left", change.old), ("came", change.new))
        text = " ".join(words(f"changes.{key}", subject=change.subject, terms=terms) for key, terms in sides if terms)
    elif change.kind == "check":
        text = words("changes.passes" if change.new else "changes.fails", **values)
    elif change.kind == "best":
        text = words("changes.best", subject=change.subject, old=change.old or ABSENT, new=change.new or ABSENT)
    elif change.kind == "warning":
        text = words.get(f"findings.{change.subject}.title", change.subject) + "."
    else:
        text = words(f"changes.{change.kind}", **values)
    return Alert("warning", words(f"changes.titles.{change.kind}"), _placed(context, change.group, change.model, text))


def _placed(context: Context, group: str | None, model: str | None, text: str) -> str:
    where = ", ".join(filter(None, [group and context.group(group), model and code(model)]))
    return f"{where}: {text}" if where else text


def _inputs(context: Context, changes: Changes) -> Iterator[str]:
    words = context.words
    yield words("changes.spec_changed" if changes.spec_changed else "changes.spec_same")
    changed = "changes.data_uncounted" if context.spec.confidential or None in changes.rows else "changes.data_changed"
    yield words(changed if changes.data_changed else "changes.data_same", old=changes.rows[0], new=changes.rows[1])
    versions = [f"{name} {old or ABSENT} → {new or ABSENT}" for name, (old, new) in changes.versions.items()]
    for key, items in (("versions", versions), ("added", changes.added)):
        if items:
            yield words(f"changes.{key}", items=items)


def _shifts(context: Context, changes: Changes) -> ReportTable:
    words, rows = context.words, []
    for shift in (*changes.shifts[:_MOST], *changes.components[:_MOST]):
        model = shift.model if shift.group is None else f"{context.group(shift.group)}: {shift.model}"
        size = words.fixed(shift.size, 2)
        numbers = [words.number(shift.old, 4), words.number(shift.new, 4)]
        rows.append(Row([model, shift.coefficient, *numbers, strong(size) if abs(shift.size or 0) > 1 else size]))
    columns = context.headings("model", "term", "before", "now", "shift")
    notes = []
    if changes.shifts:
        notes.append(words("changes.shifts_note", shown=min(_MOST, len(changes.shifts)), count=len(changes.shifts)))
    if changes.components:
        notes.append(words("changes.components_note"))
    return without_empty_columns(ReportTable("shifts", words("changes.shifts"), columns, rows, notes))


def blocks(context: Context) -> Iterator[ReportBlock]:
    words, changes = context.words, context.changes
    if changes is None:
        return
    yield from (_conclusion(context, change) for change in changes.conclusions[:_MOST])
    if len(changes.conclusions) > _MOST:
        yield Paragraph(words("changes.more", count=len(changes.conclusions) - _MOST))
    if not changes.conclusions:
        yield Alert("success", words("changes.none_title"), words("changes.none"))
    for new in changes.references[:_MOST]:
        text = words(f"changes.{new.kind}", subject=new.variable, old=new.old, new=new.new)
        yield Paragraph(_placed(context, new.group, new.model, text))
    yield Paragraph(" ".join(_inputs(context, changes)))
    moved = changes.shifts or changes.components
    yield _shifts(context, changes) if moved else Paragraph(words("changes.no_shifts"))
