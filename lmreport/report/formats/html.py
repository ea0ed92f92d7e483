"""The HTML report is one file that needs no network and no script."""

from __future__ import annotations

from pathlib import Path

from markupsafe import Markup

from lmreport.errors import SpecError
from lmreport.report.context import Context
from lmreport.report.formats.templating import blaming_templates, bundled_environment, environment, speaking
from lmreport.report.publication import Publication


def prepare() -> None:
    """This compiles the templates of a report."""
    for name in set(bundled_environment().list_templates(["html", "css"])) - {"index.html", "notebook.html"}:
        bundled_environment().get_template(name)


def _templates(context: Context) -> Path | None:
    typed, key = context.spec.report.templates, ("report", "templates")
    if typed is None:
        return None
    if not (folder := context.source.path(key, typed)).is_dir():
        raise SpecError(f"there is no folder `{typed}`", "a path is relative to the spec that names it", key=key)
    return folder.resolve()


def _house_css(context: Context) -> Markup:
    typed, key = context.spec.report.css, ("report", "css")
    if not typed:
        return Markup()
    try:
        file = context.source.path(key, typed).resolve()
        if file.suffix.lower() != ".css" or not file.is_file():
            message = f"`{typed}` is not a style sheet, or is a link to a file that is not"
            raise SpecError(message, "name a file that ends in `.css`", key=key)
        css = file.read_text("utf-8-sig")
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", "it is not UTF-8 text")
        hint = "a path is relative to the spec that names it"
        raise SpecError(f"cannot read the style sheet `{typed}`: {reason}", hint, key=key) from None
    # In CSS this escape is the same character, and it cannot end the <style> element.
    return Markup(css.replace("</", "<\\/"))


def page(publication: Publication, paged: bool) -> str:
    context, folder = publication.context, _templates(publication.context)
    values = {
        "document": publication.printed if paged else publication.document,
        "results": context.results,
        **speaking(context.words),
        "house_css": _house_css(context),
        "paged": paged,
        "artwork": publication.artwork,
    }
    with blaming_templates(folder):
        return (environment(folder) if folder else bundled_environment()).get_template("report.html").render(values)


def write(publication: Publication) -> bytes:
    return page(publication, paged=False).encode()
