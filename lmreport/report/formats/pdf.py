"""WeasyPrint prints the report's page as a PDF."""

from __future__ import annotations

import contextlib
import io
import logging
import sys
import warnings
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from lmreport.errors import OutputError
from lmreport.report.charts.text_metrics import FONTS
from lmreport.report.formats import html
from lmreport.report.formats.pdf_layout import paginated
from lmreport.report.publication import Publication

_INSTALL = {
    "linux": "on Debian or Ubuntu, run `sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0`",
    "darwin": "run `brew install pango`",
    "win32": (
        "install MSYS2 from https://www.msys2.org, run `pacman -S mingw-w64-ucrt-x86_64-pango` in its UCRT64 shell, "
        r"and set WEASYPRINT_DLL_DIRECTORIES to its `ucrt64\bin` folder unless that is `C:\msys64\ucrt64\bin`"
    ),
}
# The style sheets fall back on these fonts, which come with matplotlib, so a machine needs no fonts of its own.
_FACES = (
    ("DejaVu Sans", "DejaVuSans", "normal", "normal"),
    ("DejaVu Sans", "DejaVuSans-Bold", "bold", "normal"),
    ("DejaVu Sans", "DejaVuSans-Oblique", "normal", "italic"),
    ("DejaVu Sans Mono", "DejaVuSansMono", "normal", "normal"),
    ("DejaVu Serif", "DejaVuSerif", "normal", "normal"),
    ("DejaVu Serif", "DejaVuSerif-Bold", "bold", "normal"),
)


def _weasyprint() -> ModuleType:
    try:
        # Without its libraries, WeasyPrint prints advice of its own before it fails.
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*Expect ugly output")  # of a machine with no fonts
            import weasyprint
    except OSError:
        hint = f"{_INSTALL.get(sys.platform, _INSTALL['linux'])}; or leave `pdf` out of the formats"
        raise OutputError("PDF needs the Pango system library, which was not found", hint) from None
    return weasyprint


def prepare() -> None:
    html.prepare()
    with contextlib.suppress(OutputError):
        _weasyprint()


@contextlib.contextmanager
def _quiet() -> Iterator[None]:
    """This context hides the warning that WeasyPrint logs for each rule that is meant for screens."""
    logger, errors_only = logging.getLogger("weasyprint"), lambda record: record.levelno >= logging.ERROR
    logger.addFilter(errors_only)
    try:
        yield
    finally:
        logger.removeFilter(errors_only)


def _fonts(weasyprint: ModuleType) -> Any:
    """The font configuration has the machine's fonts and DejaVu."""
    fonts = weasyprint.text.fonts.FontConfiguration()
    faces = (
        f'@font-face {{ font-family: "{family}"; font-weight: {weight}; font-style: {style}; '
        f'src: url("{(FONTS / "ttf" / file).as_uri()}.ttf") }}'
        for family, file, weight, style in _FACES
    )
    weasyprint.CSS(string="".join(faces), font_config=fonts)
    return fonts


def write(publication: Publication) -> bytes:
    weasyprint, page = _weasyprint(), html.page(publication, paged=True)
    embedded_only = weasyprint.URLFetcher(allowed_protocols={"data"})
    from lmreport.report.formats.pdf_figures import PanelImage

    images = {url: PanelImage(one) for own in publication.artwork.values() for url, one in own.drawings.items()}
    with _quiet():
        source = weasyprint.HTML(string=page, url_fetcher=embedded_only)
        return bytes(paginated(source, font_config=_fonts(weasyprint), cache=images).write_pdf())
