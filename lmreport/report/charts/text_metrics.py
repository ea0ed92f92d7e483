"""This module measures the width of text in a figure, whose reader may have any fonts.

Text gets the room that it needs in DejaVu Sans, the widest of the usual fallbacks, or in Helvetica if that is more.
An SVG also states each label's width in Helvetica, to which a browser fits any other font. The metrics of both fonts
come with matplotlib. Widths and sizes are in pixels.
"""

from __future__ import annotations

import io
import re
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from PIL import ImageFont

_MATPLOTLIB: Any = find_spec("matplotlib")  # found but not imported, which would take 0.1 s
FONTS = Path(_MATPLOTLIB.origin).parent / "mpl-data" / "fonts"
_UNITS = 2048  # in an em of DejaVu
_UNKNOWN = 1.25  # ems for a character that DejaVu lacks: an ideograph needs 1, and an emoji this
_SYMBOLS = {"−": 0.584, "×": 0.584, "–": 0.556, "…": 1.0, "\xa0": 0.278}  # in Helvetica
_ALPHABETIC = re.compile("[ -\u052f\u1e00-\u22ff]+")  # Latin, Greek, Cyrillic, punctuation and operators


@cache
def _dejavu(bold: bool) -> ImageFont.FreeTypeFont:
    """The file is read whole, because forked processes would share an open file's position."""
    file = FONTS / "ttf" / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    return ImageFont.truetype(io.BytesIO(file.read_bytes()), _UNITS, layout_engine=ImageFont.Layout.BASIC)


@cache
def _helvetica(bold: bool) -> dict[str, float]:
    """This returns the advance in ems of each character of ASCII and of a few symbols."""
    metrics = (FONTS / "pdfcorefonts" / ("Helvetica-Bold.afm" if bold else "Helvetica.afm")).read_text("ascii")
    advances = re.findall(r"\nC (\d+) ; WX (\d+)", metrics)
    return {chr(int(code)): int(width) / 1000 for code, width in advances if int(code) < 127} | _SYMBOLS


@cache
def _advances(character: str, bold: bool) -> tuple[float, float]:
    """This returns the room that a character gets, and its advance in Helvetica, both in ems."""
    wide = _dejavu(bold).getlength(character)
    wide = _UNKNOWN if wide == _dejavu(bold).getlength("\uffff") else wide / _UNITS
    narrow = _helvetica(bold).get(unicodedata.normalize("NFD", character)[0], 0.9 * wide)
    return max(wide, narrow), narrow


@lru_cache(4096)
def width_of(text: str, size: float, bold: bool = False) -> float:
    """The width is the room that the text gets."""
    return size * sum(_advances(character, bold)[0] for character in text)


def helvetica_width(text: str, size: float, bold: bool) -> float | None:
    """The width is None for a script whose letters join or combine, since their advances do not add up."""
    return size * sum(_advances(character, bold)[1] for character in text) if _ALPHABETIC.fullmatch(text) else None


def shortened(text: str, size: float, room: float, bold: bool = False) -> str:
    """Text that does not fit is cut in the middle, because long names often differ only at their ends."""
    keep = min(len(text), int(room))
    cut = text
    while width_of(cut, size, bold) > room and keep > 1:
        keep = min(keep - 1, int(keep * room / width_of(cut, size, bold)) + 1)
        cut = text[: keep - keep // 3].rstrip() + "…" + text[len(text) - keep // 3 :].lstrip()
    return cut


def wrapped(text: str, size: float, room: float, most: int, bold: bool = False) -> list[str]:
    """The text is broken at spaces into at most `most` lines that fit."""
    lines: list[str] = []
    for word in re.findall(r"[^ \n\t]+", text):
        if lines and (len(lines) == most or width_of(f"{lines[-1]} {word}", size, bold) <= room):
            lines[-1] += " " + word
        else:
            lines.append(word)
    return [shortened(line, size, room, bold) for line in lines]
