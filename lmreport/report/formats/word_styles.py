"""An empty Word document gets the report's style. All formatting is in named styles, which a reader can change."""

from __future__ import annotations

from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from lmreport.messages import plain
from lmreport.report.document import Document
from lmreport.report.formats.word_xml import element, paragraph_xml, runs_xml

_INK, _MUTED, _ACCENT = "1C2630", "55616D", "0B5D8F"
_PAPER = {"a4": (210, 297), "letter": (215.9, 279.4)}
_MARGIN = 20
CONTENTS_COLUMNS = 3
# The size, the colour, and the space before and after, in points.
_STYLES = {
    "Normal": (10, _INK, 0, 6),
    "Title": (22, _INK, 0, 6),
    "Subtitle": (11, _MUTED, 0, 8),
    "Heading 1": (15, _INK, 18, 6),
    "Heading 2": (12, _INK, 14, 5),
    "Heading 3": (10.5, _ACCENT, 12, 4),
    "Heading 4": (10, _INK, 10, 4),
    "Heading 5": (10, _MUTED, 10, 4),
    "Caption": (9.5, _INK, 12, 4),
    "Footer": (8, _MUTED, 0, 0),
    "Contents": (9, _ACCENT, 0, 1),
    "toc 1": (8.5, _INK, 1, 0),
    "toc 2": (8.5, _MUTED, 0, 0),
    "Lead": (11, _INK, 0, 8),
    "Notes": (8.5, _MUTED, 4, 10),
    "Equation": (11, _INK, 4, 2),
    "Listing": (8, _INK, 0, 6),
    "Picture": (10, _INK, 0, 0),
    "Table Text": (8.5, _INK, 1.5, 1.5),
    "Table Small": (7.5, _INK, 1.5, 1.5),
    "Key Numbers": (9.5, _ACCENT, 0, 8),
    "Subject": (10, _INK, 2, 3),
    "Statement": (10, _INK, 0, 3),
    **dict.fromkeys(("Alert failure", "Alert warning", "Alert note", "Alert success"), (9, _INK, 6, 6)),
}
_FONTS = {"Title": "Times New Roman", "Equation": "Times New Roman", "Listing": "Courier New", "Code": "Courier New"}
_TONES = {
    "failure": ("B3261E", "FDF0EF"),
    "warning": ("8F5400", "FDF6E7"),
    "note": (_MUTED, "F4F7F9"),
    "success": ("1B6E4B", "EFF8F3"),
}


def _style(word: Any, name: str, kind: Any = WD_STYLE_TYPE.PARAGRAPH) -> Any:
    """The style is returned without the theme's font and rules, which would win over ours."""
    style = word.styles[name] if name in word.styles else word.styles.add_style(name, kind, name.startswith("toc"))
    for old in style.element.xpath(".//w:rFonts | .//w:pBdr | .//w:contextualSpacing"):
        old.getparent().remove(old)
    style.font.name = _FONTS.get(name, "Arial")
    return style


def _set_styles(word: Any) -> None:
    for name, (size, colour, before, after) in _STYLES.items():
        style = _style(word, name)
        style.font.size, style.font.color.rgb = Pt(size), RGBColor.from_string(colour)
        style.font.bold, style.font.italic = name.startswith(("Heading", "Title")), False
        layout = style.paragraph_format
        layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(after), 1.08
        layout.keep_with_next = name.startswith(("Heading", "Caption"))
        layout.keep_together = name.startswith(("Alert", "Notes", "Caption", "Picture"))
    for level, (edge, fill) in _TONES.items():
        spacing = word.styles[f"Alert {level}"].element.pPr.find(qn("w:spacing"))
        rule = f'<w:left w:val="single" w:sz="18" w:space="6" w:color="{edge}"/>'
        spacing.addprevious(element(f"<w:pBdr>{rule}</w:pBdr>"))
        spacing.addprevious(element(f'<w:shd w:val="clear" w:color="auto" w:fill="{fill}"/>'))
    for name in ("Subject", "Statement"):
        word.styles[name].paragraph_format.left_indent = Mm(5)
    word.styles["Subject"].paragraph_format.first_line_indent = -Mm(5)
    equation = word.styles["Equation"].paragraph_format
    equation.left_indent, equation.first_line_indent = Mm(10), -Mm(10)
    word.styles["toc 2"].paragraph_format.left_indent = Mm(3)
    _style(word, "Code", WD_STYLE_TYPE.CHARACTER)


def _set_page(word: Any, document: Document) -> None:
    page = word.sections[0]
    page.page_width, page.page_height = map(Mm, _PAPER[document.paper])
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(_MARGIN)
    page.footer_distance = Mm(_MARGIN / 2)
    for name in ("toc 1", "toc 2"):
        edge, style = (page.page_width - 2 * Mm(_MARGIN)) // CONTENTS_COLUMNS - Mm(6), word.styles[name]
        style.paragraph_format.tab_stops.add_tab_stop(edge, WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
    number = '<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
    footer = element(
        paragraph_xml(runs_xml(plain(document.title) + "  ·  ") + number, "Footer", '<w:jc w:val="right"/>')
    )
    empty = page.footer.paragraphs[0]._p
    empty.getparent().replace(empty, footer)


def blank(document: Document) -> Any:
    word = docx.Document()
    _set_styles(word)
    _set_page(word, document)
    for language in word.styles.element.xpath(".//w:lang"):
        language.set(qn("w:val"), document.language)
    properties = word.core_properties
    del properties._element[:]
    properties.title, properties.author = plain(document.title)[:255], plain("; ".join(document.authors))[:255]
    properties.language = document.language
    return word
