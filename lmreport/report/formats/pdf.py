"""The same page through WeasyPrint."""

from __future__ import annotations

import contextlib
import io
import logging
from collections.abc import Iterator
from types import ModuleType

from lmreport.errors import OutputError
from lmreport.report.formats import html
from lmreport.report.publication import Publication

_INSTALL = (
    "on Debian or Ubuntu, run `sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0`; "
    "on macOS, `brew install pango`; or leave `pdf` out of the formats"
)


def _weasyprint() -> ModuleType:
    try:
        # Without its libraries, WeasyPrint prints advice of its own before it fails.
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError:
        raise OutputError("PDF needs the Pango system library, which was not found", _INSTALL) from None
    return weasyprint


def prepare() -> None:
    html.prepare()
    with contextlib.suppress(OutputError):
        _weasyprint()


@contextlib.contextmanager
def _quiet() -> Iterator[None]:
    """WeasyPrint logs a warning for each rule that is meant for screens."""
    logger, errors_only = logging.getLogger("weasyprint"), lambda record: record.levelno >= logging.ERROR
    logger.addFilter(errors_only)
    try:
        yield
    finally:
        logger.removeFilter(errors_only)


def write(publication: Publication) -> bytes:
    weasyprint, page = _weasyprint(), html.page(publication, paged=True)
    embedded_only = weasyprint.URLFetcher(allowed_protocols={"data"})
    with _quiet():
        return bytes(weasyprint.HTML(string=page, url_fetcher=embedded_only).write_pdf())
