"""The report's blocks become a Word document, with real headings and editable tables."""

from __future__ import annotations

import io
import math
import zipfile
from collections.abc import Iterable, Sequence
from typing import Any

from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.shared import Emu

from lmreport.messages import strong
from lmreport.report import document as blocks
from lmreport.report.charts.layout import SIZES
from lmreport.report.formats.prose import markdown_paragraphs
from lmreport.report.formats.word_styles import CONTENTS_COLUMNS, blank
from lmreport.report.formats.word_xml import (
    KEEP_WITH_NEXT,
    element,
    frame_element,
    paragraph_xml,
    runs_xml,
    table_element,
)
from lmreport.report.publication import Publication

_PARAGRAPHS = {"text": "Normal", "lead": "Lead", "aside": "Notes", "opening": "Normal"}
_MARKDOWN = {"bullet_list": "ListBullet", "ordered_list": "ListNumber", "fence": "Listing"}


def prepare() -> None:
    """Nothing needs preparing once this module is imported."""


class _DocumentWriter:
    def __init__(self, publication: Publication) -> None:
        self.publication, self.word = publication, blank(publication.printed)
        page = self.word.sections[0]
        self.width = Emu(page.page_width - page.left_margin - page.right_margin)
        self.end = self.word.element.body.sectPr
        sections = (block for block in publication.printed.blocks if isinstance(block, blocks.Section))
        self.bookmarks = {section.name: number for number, section in enumerate(sections, 1)}

    def paragraph(self, text: str, style: str, layout: str = "") -> None:
        self.end.addprevious(element(paragraph_xml(runs_xml(text), style, layout)))

    def bookmark(self, section: blocks.Section) -> None:
        """The bookmark marks the paragraph just written as the start of a section."""
        number = self.bookmarks[section.name]
        for mark in (f'Start w:name="_Toc{number}"', "End"):
            self.end.getprevious().append(element(f'<w:bookmark{mark} w:id="{number}"/>'))

    def contents(self) -> None:
        """The table of contents has fields for its page numbers, since only the reader's program knows the pages."""
        self.paragraph(strong(self.publication.context.words("document.contents")), "Contents", KEEP_WITH_NEXT)
        sections = self.publication.printed.contents
        length = math.ceil(len(sections) / CONTENTS_COLUMNS)
        columns = [sections[i * length : (i + 1) * length] for i in range(CONTENTS_COLUMNS)]
        frame = frame_element(1, self.width.twips, CONTENTS_COLUMNS)
        for cell, own in zip(frame.iter(qn("w:tc")), columns):
            cell.extend([self.entry(section) for section in own] or [element("<w:p/>")])
        self.end.addprevious(frame)
        # Word fills in the fields on opening only if it is asked to. The schema fixes this setting's place.
        following = self.word.settings.element.xpath("w:hdrShapeDefaults | w:footnotePr | w:endnotePr | w:compat")[0]
        following.addprevious(element('<w:updateFields w:val="true"/>'))

    def entry(self, section: blocks.Section) -> Any:
        """An entry is a section's paragraph in the contents. LibreOffice would not fill its field in a TOC field."""
        anchor = f"_Toc{self.bookmarks[section.name]}"
        title = runs_xml(f"{section.label}  {section.title}")
        page = f'<w:r><w:tab/></w:r><w:fldSimple w:instr="PAGEREF {anchor} \\h"><w:r><w:t/></w:r></w:fldSimple>'
        link = f'<w:hyperlink w:anchor="{anchor}">{title}{page}</w:hyperlink>'
        return element(paragraph_xml(link, f"toc{section.level}"))

    def write(self, content: Iterable[blocks.ReportBlock], level: int = 1) -> None:
        for block in content:
            match block:
                case blocks.Section():
                    self.paragraph(f"{block.label}  {block.title}".strip(), f"Heading{min(level, 5)}")
                    self.bookmark(block)
                    self.write(block.blocks, level + 1)
                case blocks.Details():
                    self.paragraph(block.title, f"Heading{min(max(level, 3), 5)}")
                    self.write(block.blocks, level + 1)
                case blocks.ReportTable():
                    self.caption(block)
                    self.end.addprevious(table_element(block, self.width.twips))
                    self.paragraph(" ".join(block.notes), "Notes")
                case blocks.Figure():
                    self.pictures(block)
                case blocks.Paragraph(text, style):
                    self.paragraph(text, _PARAGRAPHS[style], KEEP_WITH_NEXT if style == "opening" else "")
                case blocks.Markdown(source):
                    for container, text in markdown_paragraphs(source):
                        self.paragraph(text, _MARKDOWN.get(container, "Normal"))
                case blocks.Listing(text):
                    self.paragraph(text, "Listing", "<w:keepLines/>" if block.short else "")
                case blocks.Equation(lines, note):
                    for line in lines:
                        text = " ".join(piece.replace(" ", "\xa0") for piece in line)
                        self.paragraph(text, "Equation", KEEP_WITH_NEXT)
                    self.paragraph(note, "Notes")
                case blocks.Statements(items):
                    for subject, sentences in items:
                        self.paragraph(f"{strong(subject + '.')}\u2003{' '.join(sentences[:1])}", "Subject")
                        for sentence in sentences[1:]:
                            self.paragraph(sentence, "Statement")
                case blocks.Tiles(items):
                    tiles = (f"{strong(value)}\xa0{meaning}" for value, meaning in items)
                    self.paragraph("\xa0\xa0·  ".join(tiles), "KeyNumbers")
                case blocks.Alert(severity, title, text):
                    name = self.publication.context.words(f"alerts.{severity}").upper()
                    self.paragraph(f"{name}  {strong(title + '.')} {text}", f"Alert{severity}")

    def caption(self, block: blocks.ReportTable | blocks.Figure) -> None:
        self.paragraph(f"{strong(block.label + '.')} {block.caption}", "Caption")

    def pictures(self, figure: blocks.Figure) -> None:
        """Each row of panels gets a picture of its own, so that a long figure can run on to the next page."""
        artwork, full = self.publication.artwork[figure.name], 2 * SIZES["half"][0]
        self.caption(figure)
        paragraphs = [self.end.getprevious()]
        for row in artwork.rows:
            paragraph = self.word.add_paragraph(style="Picture")
            paragraph.paragraph_format.keep_with_next = len(artwork.rows) == 1 and bool(artwork.notes)
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER if figure.size == "wide" else WD_ALIGN_PARAGRAPH.LEFT
            picture = paragraph.add_run().add_picture(io.BytesIO(row.png), Emu(self.width * row.width // full))
            picture._inline.docPr.set("descr", row.description)
            # LibreOffice would otherwise put margins around it.
            picture._inline.attrib.update(dict.fromkeys(("distT", "distB", "distL", "distR"), "0"))
            paragraphs.append(paragraph._p)
        self.paragraph(" ".join(artwork.notes), "Notes")
        if len(artwork.rows) > 1:
            self.frame([[one] for one in paragraphs[:-1]] + [[paragraphs[-1], self.end.getprevious()]])

    def frame(self, rows: Sequence[Sequence[Any]]) -> None:
        """The paragraphs move into a table without rules, whose first row is repeated on every page that it reaches."""
        frame = frame_element(len(rows), self.width.twips)
        self.end.addprevious(frame)
        for cell, paragraphs in zip(frame.iter(qn("w:tc")), rows):
            cell.extend(paragraphs)
        self.paragraph("", "Picture")  # Word joins two tables that touch


def _undated(archive: io.BytesIO) -> bytes:
    """Each part of the zip file gets a fixed date, in place of the time at which it was written."""
    undated = io.BytesIO()
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(undated, "w") as new:
        for name in old.namelist():
            new.writestr(zipfile.ZipInfo(name), old.read(name), zipfile.ZIP_DEFLATED)
    return undated.getvalue()


def write(publication: Publication) -> bytes:
    document, writer, archive = publication.printed, _DocumentWriter(publication), io.BytesIO()
    writer.paragraph(document.title, "Title")
    if document.authors:
        writer.paragraph(publication.context.words.listing(document.authors), "Subtitle")
    writer.write(filter(None, [document.description]))
    if len(document.sections) > 1:
        writer.contents()
    writer.write(document.sections)
    writer.word.save(archive)
    return _undated(archive)
