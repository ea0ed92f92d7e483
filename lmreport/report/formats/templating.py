"""Jinja renders the bundled templates and, in its sandbox, a user's own. Autoescape is on."""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.loaders import split_template_path
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup, escape

from lmreport import bundled
from lmreport.errors import Place, SpecError, listing
from lmreport.messages import CODE, EMPHASIS, STRONG, Words, plain, runs
from lmreport.report.formats.prose import markdown_html

_LONG_WORD = re.compile(r"\S{18}")
_TEMPLATE_SUFFIXES = (".html", ".htm", ".css", ".svg", ".j2", ".jinja", ".jinja2")
_TAGS = {CODE: "code", EMPHASIS: "em", STRONG: "strong"}


def _rich(text: str) -> Markup:
    pieces = []
    for part, styles in runs(text):
        piece = str(escape(part))
        for mark, tag in _TAGS.items():
            piece = f"<{tag}>{piece}</{tag}>" if mark in styles else piece
        pieces.append(piece)
    return Markup("".join(pieces))


class _Sandbox(ImmutableSandboxedEnvironment):
    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        """Templates read data. The methods of our values are out of reach, as one of NumPy's can write a file."""
        harmless = not callable(value) or type(obj).__module__.startswith(("builtins", "markupsafe", "jinja2"))
        return harmless and super().is_safe_attribute(obj, attr, value)


class _TemplatesOnly(jinja2.FileSystemLoader):
    """A user's folder may also hold data or keys, or links to them, which no template may copy into a report."""

    def get_source(self, environment: Any, template: str) -> Any:
        file = Path(self.searchpath[0], *split_template_path(template))
        if file.is_file() and file.resolve().suffix.lower() not in _TEMPLATE_SUFFIXES:
            message = f"`{template}` is not a template or a style sheet, or is a link to a file that is not"
            hint = f"a template's file ends in {listing(_TEMPLATE_SUFFIXES)}"
            raise SpecError(message, hint, key=("report", "templates"))
        return super().get_source(environment, template)


def speaking(words: Words) -> dict[str, Any]:
    """A template gets these values and functions of the report's language."""
    return {"words": words.__call__, "language": words.language} | {
        name: getattr(words, name) for name in ("listing", "number", "fixed", "percent", "p_value")
    }


def environment(folder: Path | None) -> jinja2.Environment:
    """A user's template takes the place of the bundled one of its name, and can extend it as `bundled/<name>`."""
    loader: jinja2.BaseLoader = jinja2.FileSystemLoader(bundled.TEMPLATES)
    if folder:
        loader = jinja2.ChoiceLoader([_TemplatesOnly(folder), loader, jinja2.PrefixLoader({"bundled": loader})])
    # The sandbox's checks take a third of a page's time, and the bundled templates need none.
    made = (_Sandbox if folder else jinja2.Environment)(
        loader=loader,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,  # folding constants takes longer than it saves in one page
    )
    made.filters |= {"rich": _rich, "plain": plain, "markdown": lambda source: Markup(markdown_html(source))}
    made.tests["unbroken"] = _LONG_WORD.search
    return made


@cache
def bundled_environment() -> jinja2.Environment:
    return environment(None)


@contextmanager
def blaming_templates(folder: Path | None) -> Iterator[None]:
    """An error inside a user's template becomes a `SpecError` at that file and line."""
    try:
        yield
    except SpecError:
        raise
    except Exception as error:
        frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, jinja2.TemplateSyntaxError):
            frames.append((error.filename or "", error.lineno))
        own = [(Path(file), line or 1) for file, line in frames if folder and Path(file).is_relative_to(folder)]
        if folder and isinstance(error, UnicodeDecodeError) and not own:
            raise SpecError("a template is not UTF-8 text", "save it as UTF-8", key=("report", "templates")) from None
        if not (folder and own):
            raise
        file, line = own[-1]
        text = "".join(file.read_text("utf-8").splitlines()[line - 1 : line])
        place = Place(file.relative_to(folder.parent).as_posix(), line, text=text, is_code=True)
        missing = isinstance(error, jinja2.TemplateNotFound)
        cause = f"there is no template `{error}`" if missing else str(error).split("\n")[0]
        hint = 'to build on a bundled template, write `{% extends "bundled/report.html" %}`'
        raise SpecError(f"the template cannot be rendered: {cause}", hint, place=place) from None
