"""This module defines the keys under `report`."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from lmreport.spec.fields import File, SpecSection, Text, Texts, listed, one_of

FORMATS = ("html", "pdf", "docx", "json")
SECTIONS = ("summary", "changes", "data", "tables", "comparisons", "selections", "models", "methods")

Format = Annotated[str, *one_of(FORMATS)]
SectionName = Annotated[str, *one_of(SECTIONS)]
Export = Annotated[str, *one_of(("svg", "png", "csv", "tex"))]


class ReportSpec(SpecSection):
    """These keys say what is written, and how it looks."""

    formats: Annotated[tuple[Format, ...], listed(Format)] = ("html",)
    """The documents to write. `results.json` is always written."""
    detail: Literal["brief", "standard", "full"] = "standard"
    """The report's length: a handout, the main results with the rest folded in HTML, or everything."""
    tables: dict[Text, Annotated[Texts, Field(min_length=1)]] = {}
    """Tables of any models side by side, each under its caption."""
    stars: bool = False
    """Mark coefficients whose p-values are below 0.05, 0.01 and 0.001."""
    sections: Annotated[tuple[SectionName, ...], listed(SectionName)] = SECTIONS
    """The sections to show, in this order. `changes` appears only with a baseline."""
    rows: bool = False
    """Write each row's fitted value, residuals and influence to `rows/<model>.csv`, and group effects to `effects/`."""
    export: Annotated[tuple[Export, ...], listed(Export)] = ()
    """Write each figure (`svg`, `png`) and table (`csv`, `tex`) as a file of its own."""
    templates: File | None = None
    """A folder whose templates override the bundled ones, file by file."""
    css: File | None = None
    """A style sheet applied after the bundled one."""
    paper: Literal["a4", "letter"] = "a4"
    """The page size of PDF and Word."""
